//! What a user says that the characters of a drawing mean.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// What a drawing's characters mean, where that is not what Warren would take them for.
///
/// Any part may be left out. With `wall`, which may be several characters, all that is no wall, end
/// or piece is floor. An end or a fox that is named replaces its known letters.
///
/// ```
/// let mut recipe = warren::maze::Recipe::default();
/// recipe.marks = "wall=0,entry=P,exit=*".parse()?;
/// assert_eq!(recipe.read("P1011\n01110\n000*0")?.solve().to_string(), "ESEES");
/// # Ok::<(), warren::maze::ReadError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Marks {
    /// Empty if none is named.
    pub(crate) wall: String,
    pub(crate) entry: Option<char>,
    pub(crate) exit: Option<char>,
    pub(crate) fox: Option<char>,
}

impl Marks {
    pub(crate) fn is_letter(&self, symbol: char) -> bool {
        [self.entry, self.exit, self.fox].contains(&Some(symbol))
    }
}

impl FromStr for Marks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut marks = Self::default();
        for part in text.split(',').filter(|part| !part.trim().is_empty()) {
            let (name, symbols) = part.split_once('=').ok_or(Error::MarksSyntax)?;
            let symbols = symbols.trim();
            for symbol in symbols.chars() {
                if marks.wall.contains(symbol) || marks.is_letter(symbol) {
                    return Err(Error::MarkedTwice(symbol));
                }
            }
            if symbols.is_empty() || symbols.contains(char::is_whitespace) {
                return Err(Error::MarksSyntax);
            }
            let letter = match name.trim() {
                "wall" => {
                    marks.wall += symbols;
                    continue;
                }
                "entry" if marks.entry.is_none() => &mut marks.entry,
                "exit" if marks.exit.is_none() => &mut marks.exit,
                "fox" if marks.fox.is_none() => &mut marks.fox,
                _ => return Err(Error::MarksSyntax),
            };
            *letter = Some(symbols.parse().map_err(|_| Error::MarksSyntax)?);
        }
        Ok(marks)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if !self.wall.is_empty() {
            parts.push(format!("wall={}", self.wall));
        }
        for (name, letter) in [("entry", self.entry), ("exit", self.exit), ("fox", self.fox)] {
            if let Some(letter) = letter {
                parts.push(format!("{name}={letter}"));
            }
        }
        f.pad(&parts.join(","))
    }
}

//! What a user says that the characters of a drawing mean.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// What a drawing's characters mean, where that is not what Warren would take them for.
///
/// Any part may be left out. With `wall`, which may be several characters, all that is no wall, end
/// or piece is floor. An end or a piece that is named replaces its known letters.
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
    /// The characters for each of [`PIECES`], which are none if it is not named.
    pub(crate) pieces: [String; PIECES.len()],
}

/// The kinds of piece that can be named, each with the most characters that it takes. A kind has
/// the name that a legend gives it.
const PIECES: [(&str, usize); 4] = [("fox", 1), ("moss", 1), ("snare", 1), ("burrows", 3)];

impl Marks {
    pub(crate) fn is_letter(&self, symbol: char) -> bool {
        [self.entry, self.exit].contains(&Some(symbol))
            || self.pieces.iter().any(|symbols| symbols.contains(symbol))
    }

    /// The characters for the pieces that a legend calls this.
    pub(crate) fn of_piece(&self, legend: &str) -> &str {
        kind_of(legend).map_or("", |kind| &self.pieces[kind])
    }

    /// Adds a character for the pieces that a legend calls this.
    pub(crate) fn name_piece(&mut self, legend: &str, symbol: char) {
        if let Some(kind) = kind_of(legend) {
            self.pieces[kind].push(symbol);
        }
    }

    fn set(&mut self, name: &str, symbols: &str) -> Result<(), Error> {
        let only = symbols.parse::<char>().ok();
        match name {
            "wall" => self.wall += symbols,
            "entry" if self.entry.is_none() && only.is_some() => self.entry = only,
            "exit" if self.exit.is_none() && only.is_some() => self.exit = only,
            _ => {
                let kind = kind_of(name).ok_or(Error::MarksSyntax)?;
                let (_, most) = PIECES[kind];
                if !self.pieces[kind].is_empty() || symbols.chars().count() > most {
                    return Err(Error::MarksSyntax);
                }
                self.pieces[kind] += symbols;
            }
        }
        Ok(())
    }
}

/// Its place in [`PIECES`], whether the name is singular or plural.
fn kind_of(name: &str) -> Option<usize> {
    PIECES.iter().position(|(kind, _)| kind.trim_end_matches('s') == name.trim_end_matches('s'))
}

impl FromStr for Marks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut marks = Self::default();
        for part in text.split(',').filter(|part| !part.trim().is_empty()) {
            let (name, symbols) = part.split_once('=').ok_or(Error::MarksSyntax)?;
            let symbols = symbols.trim();
            for (index, symbol) in symbols.char_indices() {
                let is_repeated = name.trim() != "wall" && symbols[..index].contains(symbol);
                if is_repeated || marks.wall.contains(symbol) || marks.is_letter(symbol) {
                    return Err(Error::MarkedTwice(symbol));
                }
            }
            if symbols.is_empty() || symbols.contains(char::is_whitespace) {
                return Err(Error::MarksSyntax);
            }
            marks.set(name.trim(), symbols)?;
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
        for (name, letter) in [("entry", self.entry), ("exit", self.exit)] {
            if let Some(letter) = letter {
                parts.push(format!("{name}={letter}"));
            }
        }
        for ((name, _), symbols) in PIECES.iter().zip(&self.pieces) {
            if !symbols.is_empty() {
                parts.push(format!("{name}={symbols}"));
            }
        }
        f.pad(&parts.join(","))
    }
}

//! The characters of a drawing that are no walls: all its letters, and a few of each other kind.

use std::collections::BTreeMap;

use super::letters::{self, Alphabet, Meaning};
use super::text::Letter;
use crate::import::ReadError;

/// A drawing has a few letters, or a few for each of many exits.
const MOST_LETTERS: usize = 100_000;
/// Any more kinds of character than these include one that has no meaning.
const MOST_KINDS: usize = 100;
/// Two marks may each fill a cell of two characters by two.
const MOST_OF_A_MARK: usize = 8;
const ARROWS: &str = "^v<>←↑→↓⇦⇧⇨⇩";

#[derive(Debug, Default)]
pub(super) struct Census {
    /// The ends and the pieces.
    pub(super) letters: Vec<Letter>,
    /// The first of each other character: one more than a mark can have, where there are so many.
    others: BTreeMap<char, Vec<Letter>>,
}

impl Census {
    pub(super) fn add(&mut self, found: Letter, meaning: Meaning) -> Result<(), ReadError> {
        match meaning {
            Meaning::Wall => {}
            Meaning::Letter if self.letters.len() == MOST_LETTERS => {
                let fault = format!(
                    "a drawing can have at most {MOST_LETTERS} ends and pieces: write its floor as `.`"
                );
                return Err(ReadError::misdrawn(found.at, fault));
            }
            Meaning::Letter => self.letters.push(found),
            Meaning::Floor | Meaning::Unknown => {
                if let Some(places) = self.others.get_mut(&found.symbol) {
                    if places.len() <= MOST_OF_A_MARK {
                        places.push(found);
                    }
                } else if self.others.len() < MOST_KINDS {
                    self.others.insert(found.symbol, vec![found]);
                }
            }
        }
        Ok(())
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Letter> {
        self.letters.iter_mut().chain(self.others.values_mut().flatten())
    }

    /// The first of a character that is no letter.
    pub(super) fn first(&self, symbol: char) -> Option<Letter> {
        self.others.get(&symbol)?.first().copied()
    }

    /// Refuses the first character that has no meaning. Beside a wall that is named, it is floor.
    pub(super) fn check_known(&self, alphabet: &Alphabet) -> Result<(), ReadError> {
        let firsts = self.others.values().map(|places| places[0]);
        let unknown = firsts.filter(|first| alphabet.meaning(first.symbol) == Meaning::Unknown);
        match unknown.min_by_key(|first| (first.symbol != letters::LONG_CELL, first.at)) {
            Some(first) if alphabet.marks.wall.is_empty() => Err(letters::unknown(first)),
            _ => Ok(()),
        }
    }

    /// The commonest character, which in a tiny drawing is as rare as a mark.
    fn floor(&self) -> Option<char> {
        let is_usual = |symbol: char| " .01".contains(symbol);
        let (&symbol, places) =
            self.others.iter().max_by_key(|&(&symbol, places)| (places.len(), is_usual(symbol)))?;
        if places.len() > 1 || is_usual(symbol) { Some(symbol) } else { None }
    }

    /// The first of each character that stands out from the floor in just one cell or two, as the
    /// mark of an end would. They are in reading order.
    pub(super) fn lone_marks(&self) -> Vec<Letter> {
        let floor = self.floor();
        let (mut lone, mut has_trail) = (Vec::new(), false);
        for (&symbol, places) in &self.others {
            let mut cells: Vec<_> = places.iter().map(|it| it.cell).collect();
            cells.sort_unstable();
            cells.dedup();
            let is_rare = places.len() <= MOST_OF_A_MARK && cells.len() <= 2;
            if is_rare && Some(symbol) != floor && symbol != ' ' && symbol != letters::SPACE {
                lone.push(places[0]);
            } else {
                has_trail |= is_arrow(symbol);
            }
        }
        // A path of arrows may turn some way only once.
        lone.retain(|mark| !(has_trail && is_arrow(mark.symbol)));
        lone.sort_by_key(|mark| mark.at);
        lone
    }
}

pub(super) fn is_arrow(symbol: char) -> bool {
    ARROWS.contains(symbol)
}

//! The words under a picture, and what the walker learns of a state by reading them.

use std::fmt::Write;

use super::{Facts, PagePicture};
use crate::draw::{DrawnMap, Mark};
use crate::maze::{Cell, Direction};
use crate::puzzle::{Key, KeySet, Rules};
use crate::words::PAGE_WIDTH;

/// Begins every legend, by which a reader finds the map on a page.
pub(super) const LEGEND: &str = "@ you";
const PLAYER_AT: &str = "You are at ";
const FOX_AT: &str = "The fox is at ";
const HOLDING: &str = "You hold ";
const KEY_TAKEN: &str = " lay here, and you now hold it.";

/// Which symbols a map can have, besides the player and the start.
#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is an entry of its own")]
pub(super) struct Legend {
    pub(super) finish: bool,
    pub(super) fox: bool,
    pub(super) keys: bool,
    pub(super) arrows: bool,
    pub(super) fog: bool,
    pub(super) cut: bool,
}

impl Legend {
    pub(super) fn add_to(self, map: &mut String) {
        let entries = [
            (true, "s start", "s start"),
            (self.finish, "t finish", "t finish"),
            (self.fox, "F fox", "F fox"),
            (self.keys, "a key   A its door", "a key  A door"),
            (self.arrows, "> your way", "> way"),
            (self.fog, ". unseen", ". unseen"),
            (self.cut, ": cut edge", ": cut"),
        ];
        let shown = entries.iter().filter(|(is_shown, ..)| *is_shown);
        let width = LEGEND.len() + shown.clone().map(|(_, full, _)| 3 + full.len()).sum::<usize>();
        map.push_str(LEGEND);
        for &(_, full, brief) in shown {
            map.extend(if width <= PAGE_WIDTH { ["   ", full] } else { ["  ", brief] });
        }
        map.push('\n');
    }
}

/// Sentences on one line.
#[derive(Debug, Default)]
pub(super) struct Sentences(String);

impl Sentences {
    pub(super) fn add(&mut self, sentence: std::fmt::Arguments<'_>) {
        if self.0.is_empty() {
            self.0.reserve(PAGE_WIDTH);
        } else {
            self.0.push(' ');
        }
        // Writing to a string cannot fail.
        self.0.write_fmt(sentence).ok();
    }

    pub(super) fn add_player(&mut self, cell: Cell) {
        self.add(format_args!("{PLAYER_AT}{cell}."));
    }

    pub(super) fn add_fox(&mut self, cell: Cell) {
        self.add(format_args!("{FOX_AT}{cell}."));
    }

    /// `You hold keys a, b and c.`
    pub(super) fn add_keys(&mut self, held: KeySet) {
        let letters: Vec<String> = held.iter().map(|key| key.to_string()).collect();
        match letters.split_last() {
            None => self.add(format_args!("{HOLDING}no key.")),
            Some((only, [])) => self.add(format_args!("{HOLDING}key {only}.")),
            Some((last, rest)) => {
                self.add(format_args!("{HOLDING}keys {} and {last}.", rest.join(", ")));
            }
        }
    }

    /// `The finish lies 3 east and 10 north.`
    pub(super) fn add_bearing(&mut self, from: Cell, to: Cell) {
        let across = if to.x < from.x { Direction::West } else { Direction::East };
        let down = if to.y < from.y { Direction::North } else { Direction::South };
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 0) => {}
            (x, 0) => self.add(format_args!("The finish lies {x} {across}.")),
            (0, y) => self.add(format_args!("The finish lies {y} {down}.")),
            (x, y) => self.add(format_args!("The finish lies {x} {across} and {y} {down}.")),
        }
    }

    pub(super) fn into_line(self) -> String {
        self.0
    }
}

/// The remark in a key's cell, which is true however often the player has been there.
pub(super) fn key_taken(key: Key) -> String {
    format!("Key {key}{KEY_TAKEN}")
}

/// What a picture tells of its state.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Clues<'a> {
    picture: &'a PagePicture,
    facts: &'a Facts,
}

impl<'a> Clues<'a> {
    pub(crate) fn new(picture: &'a PagePicture, facts: &'a Facts) -> Self {
        Self { picture, facts }
    }

    pub(crate) fn map(self) -> Option<DrawnMap<'a>> {
        if !self.facts.view.has_map() {
            return None;
        }
        Some(DrawnMap::new(self.facts.style, &self.picture.art, self.facts.window.height()))
    }

    pub(crate) fn player(self) -> Option<Cell> {
        self.cell_of(Mark::Player, PLAYER_AT)
    }

    pub(crate) fn fox(self) -> Option<Cell> {
        if self.facts.rules == Rules::Chase { self.cell_of(Mark::Fox, FOX_AT) } else { None }
    }

    pub(crate) fn held(self) -> KeySet {
        let mut held = KeySet::default();
        if self.facts.keys == 0 {
            return held;
        }
        let list = self.after(HOLDING).unwrap_or_default();
        for &key in Key::ALL.iter().take(self.facts.keys) {
            if list.split([' ', ',']).any(|word| word == key.to_string()) {
                held = held.with(key);
            }
        }
        held
    }

    /// The key whose cell this is.
    pub(crate) fn key_taken(self) -> Option<Key> {
        let mut keys = Key::ALL.iter().copied().take(self.facts.keys);
        keys.find(|&key| self.picture.remarks.starts_with(&key_taken(key)))
    }

    /// A whole map shows where a mark is. Under a window, the caption says.
    fn cell_of(self, mark: Mark, opening: &str) -> Option<Cell> {
        let cell = if self.facts.is_windowed() {
            self.after(opening)?.parse().ok()?
        } else {
            self.map()?.find(mark.symbol())?
        };
        Some(cell).filter(|&cell| self.facts.size.contains(cell))
    }

    /// The rest of the caption's sentence that opens so.
    fn after(self, opening: &str) -> Option<String> {
        let caption = self.picture.caption.replace('\n', " ");
        Some(caption.split_once(opening)?.1.split_once('.')?.0.to_owned())
    }
}

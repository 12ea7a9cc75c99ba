//! The words under a picture, and what the walker learns of a state by reading them.

use super::{Facts, PagePicture};
use crate::draw::{DrawnMap, Mark, prose};
use crate::maze::Cell;
use crate::puzzle::{Key, State};
use crate::words::PAGE_WIDTH;

/// Begins every legend, by which a reader finds the map on a page.
pub(super) const LEGEND: &str = "@ you";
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
        self.cell_of(Mark::Player)
    }

    /// The state that it shows, with the player in this cell.
    pub(crate) fn state(self, player: Cell) -> State {
        let (game, mut state) = (self.facts.game, State::at(player));
        if game.has_fox() {
            state.fox = self.cell_of(Mark::Fox);
        }
        if game.has_keys() {
            let list = self.after(prose::HOLDING).unwrap_or_default();
            let words: Vec<&str> = list.split([' ', ',']).collect();
            state.held = game.keys().filter(|key| words.contains(&&*key.to_string())).collect();
        }
        state
    }

    /// The key whose cell this is.
    pub(crate) fn key_taken(self) -> Option<Key> {
        self.facts.game.keys().find(|&key| self.picture.remarks.starts_with(&key_taken(key)))
    }

    /// A whole map shows where a mark is. Under a window, the caption says.
    fn cell_of(self, mark: Mark) -> Option<Cell> {
        let cell = if self.facts.is_windowed() {
            self.after(&prose::place_opening(mark)?)?.parse().ok()?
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

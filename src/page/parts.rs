//! The named parts of a room's page. No style or dialect shows in them.
//!
//! Each text here is a run of lines that all end in a line feed, and may be empty.

use super::{Dialect, Item, Label, LinkRole, Target, wording};
use crate::address::Address;
use crate::maze::Direction;
use crate::puzzle::{Board, Key, State};

#[derive(Debug)]
pub(crate) struct Page<'a> {
    /// The operator's art, with a blank line after it. Only a level's first page has any.
    pub(crate) banner: &'a str,
    /// The title, the level, and the target or the distance from the start.
    pub(crate) heading: Vec<Item<'a>>,
    pub(crate) ending: Option<Ending>,
    /// In the order of `Move::ALL`.
    pub(crate) moves: Vec<MoveLink<'a>>,
    /// Clockwise from north.
    pub(crate) locked: Vec<LockedDoor>,
    /// The operator's prose: an intro, a room's words, a find, the win text.
    pub(crate) words: String,
    pub(crate) picture: PagePicture,
    /// Where its link "Hint" leads.
    pub(crate) hint: Option<Target<'a>>,
}

/// What a page announces.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The exit of the last level, and its finish code if the site has one.
    Won { code: Option<String> },
    /// The exit of an earlier level, and where the next begins.
    Down(Target<'static>),
    /// In the words of the piece that has caught the player.
    Caught(&'static str),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MoveLink<'a> {
    pub(crate) label: Label,
    pub(crate) target: Target<'a>,
}

/// A passage that is not offered, for want of a key.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LockedDoor {
    pub(crate) side: Direction,
    pub(crate) key: Key,
}

impl LockedDoor {
    /// Those beside the player, clockwise from north.
    pub(crate) fn around(board: &Board<'_>, state: State) -> Vec<Self> {
        let mut doors = Vec::new();
        for side in board.grid.passages(state.player) {
            if let Some(key) = board.locked_door(state, side) {
                doors.push(Self { side, key });
            }
        }
        doors
    }
}

/// All that a page shows of its state, in Warren's own words and drawing.
#[derive(Debug, Default)]
pub(crate) struct PagePicture {
    /// Above the art of a level's first page.
    pub(crate) rule: String,
    /// Above the art: that a key lay here, or where the fox caught the player.
    pub(crate) remarks: String,
    /// A map, with its legend unless that is in a Gopher page's caption; or the view ahead.
    pub(crate) art: String,
    /// The way that the view ahead faces.
    pub(crate) facing: Option<Direction>,
    /// The art in words, on one line with no line feed, in the dialects that have a place for it.
    pub(crate) description: String,
    /// The board drawn for a browser, if the level has such.
    pub(crate) svg: String,
    /// Below the art, or in the text view instead of it.
    pub(crate) caption: String,
}

/// What the pages of a level have round their own parts.
#[derive(Debug)]
pub(crate) struct Frame {
    /// The level's first page.
    pub(crate) start: Address,
    pub(crate) home: Option<Target<'static>>,
    /// Whether the link home leads to an archive's other days.
    pub(crate) is_day: bool,
    /// What the level's exit says that it can be done in.
    pub(crate) fewest_moves: u32,
    /// The lines that a page has above its picture, unless it needs more.
    pub(crate) head_lines: usize,
}

impl Frame {
    pub(crate) fn add_footer<'a>(&'a self, dialect: Dialect, items: &mut Vec<Item<'a>>) {
        let start = Target::inside(self.start.as_str());
        items.push(Item::link_as(LinkRole::Start, "Start again", start));
        let about = Target::inside(dialect.first_syntax().about_name());
        items.push(Item::link_as(LinkRole::About, "About this maze", about));
        items.extend(self.home_link(LinkRole::Page));
    }

    pub(crate) fn home_link(&self, role: LinkRole) -> Option<Item<'_>> {
        let label = if self.is_day { wording::ALL_DAYS } else { wording::HOME };
        Some(Item::link_as(role, label, self.home.as_ref()?.borrowed()))
    }
}

//! The named parts of a room's page. No style or dialect shows in them.
//!
//! Each text here is a run of lines that all end in a line feed, and may be empty.

use super::{Facts, Item, Label, Line, Role, Target, names, wording};
use crate::address::Address;
use crate::maze::{Direction, Directions};
use crate::puzzle::{Board, Key, State};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Page<'a> {
    /// The operator's art, with a blank line after it. Only a level's first page has any.
    pub(crate) banner: String,
    /// The title, the level, and the target or the distance from the start.
    pub(crate) heading: String,
    /// The fewest moves from the start, if the heading tells them.
    pub(crate) depth: Option<u32>,
    pub(crate) ending: Option<Ending<'a>>,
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
pub(crate) enum Ending<'a> {
    /// The exit of the last level, and its finish code if the site has one.
    Won {
        code: Option<String>,
    },
    /// The exit of an earlier level, and where the next begins.
    Down(Target<'a>),
    Caught,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MoveLink<'a> {
    pub(crate) label: Label,
    pub(crate) target: Target<'a>,
}

/// A passage that is not offered, for want of a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct PagePicture {
    /// Above the art: the rule, that a key lay here, or where the fox caught the player.
    pub(crate) remarks: String,
    /// A map and its legend, or the view ahead.
    pub(crate) art: String,
    /// The art in words, on one line with no line feed, in the dialects that have a place for it.
    pub(crate) description: String,
    /// The map drawn for a browser, if the level has such.
    pub(crate) svg: String,
    /// Below the art, or in the text view instead of it.
    pub(crate) caption: String,
}

impl Page<'_> {
    /// The link that leads towards the start.
    pub(crate) fn back(&self) -> Option<&MoveLink<'_>> {
        self.moves.iter().find(|link| link.label.is_back())
    }

    /// The way that its link "back" goes.
    pub(crate) fn way_back(&self) -> Option<Direction> {
        self.back()?.label.step.direction()
    }

    /// The page of its hint, if its link leads where hints lie.
    pub(crate) fn hint_address(&self) -> Option<Address> {
        names::waypoint(self.hint.as_ref()?.as_inside()?)
    }

    /// The sides that it says have no wall.
    pub(crate) fn passages(&self) -> Directions {
        let offered = self.moves.iter().filter_map(|link| link.label.step.direction());
        offered.chain(self.locked.iter().map(|door| door.side)).collect()
    }
}

impl Ending<'_> {
    pub(crate) fn into_owned(self) -> Ending<'static> {
        match self {
            Self::Won { code } => Ending::Won { code },
            Self::Down(target) => Ending::Down(target.into_owned()),
            Self::Caught => Ending::Caught,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Footer {
    /// The level's first page.
    start: Address,
    about: &'static str,
    home: Option<Target<'static>>,
    home_label: &'static str,
}

impl Footer {
    pub(crate) fn new(facts: &Facts, start: Address, home: Option<Target<'static>>) -> Self {
        let home_label = if facts.day { wording::ALL_DAYS } else { wording::HOME };
        Self { start, about: facts.dialect.first_syntax().about_name(), home, home_label }
    }

    pub(crate) fn add_to<'a>(&'a self, items: &mut Vec<Item<'a>>) {
        items.push(Item::link(wording::START_AGAIN, Target::inside(self.start.as_str())));
        items.push(Item::link_as(Role::Document, wording::ABOUT, Target::inside(self.about)));
        items.extend(self.home_link(Role::Page));
    }

    pub(super) fn home_link(&self, role: Role) -> Option<Item<'_>> {
        Some(Item::link_as(role, self.home_label, self.home.as_ref()?.borrowed()))
    }

    /// The lines before the footer of a page, and where its link home leads. `None` if the page
    /// does not end in the links that this one's level has.
    pub(crate) fn split_off<'s, 'a>(
        &self,
        lines: &'s [Line<'a>],
        has_home: bool,
    ) -> Option<(&'s [Line<'a>], Option<&'s Target<'a>>)> {
        let (body, footer) = lines.split_at(lines.len().checked_sub(2 + usize::from(has_home))?);
        let expected = [(wording::START_AGAIN, self.start.as_str()), (wording::ABOUT, self.about)];
        for (line, (label, path)) in footer.iter().zip(expected) {
            let link = line.as_link()?;
            if link.label != label || link.target.as_inside() != Some(path) {
                return None;
            }
        }
        match footer.get(2) {
            Some(line) => Some((body, Some(&line.as_link()?.target))),
            None => Some((body, None)),
        }
    }

    /// The same footer with this link home.
    pub(crate) fn with_home(&self, home: Option<&Target<'_>>) -> Self {
        Self { home: home.cloned().map(Target::into_owned), ..self.clone() }
    }

    pub(crate) fn start(&self) -> &Address {
        &self.start
    }
}

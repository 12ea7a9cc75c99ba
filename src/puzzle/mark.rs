//! The marks by which pictures show a state, and the words for those that are pieces.

use super::{Board, Key, State};
use crate::maze::{Cell, Direction, Route};

/// What a map shows in the middle of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `@`
    Player,
    /// `s`
    Start,
    /// `t`
    Finish,
    /// The move that leaves the cell: `^`, `>`, `v` or `<`.
    Arrow(Direction),
    /// `o`: a search has been here.
    Searched,
    /// `F`
    Fox,
    /// `a` to `e`
    Key(Key),
    /// `A` to `E`: the door that this key opens.
    Door(Key),
}

impl Mark {
    /// Its ASCII character.
    pub fn symbol(self) -> char {
        match self {
            Self::Player => '@',
            Self::Start => 's',
            Self::Finish => 't',
            Self::Arrow(direction) => ['^', '>', 'v', '<'][direction as usize],
            Self::Searched => 'o',
            Self::Fox => 'F',
            Self::Key(key) => key.letter(),
            Self::Door(key) => key.door_letter(),
        }
    }

    /// What a sentence calls it, if it is a piece.
    pub(crate) fn name(self) -> Option<String> {
        match self {
            Self::Fox => Some("The fox".to_owned()),
            Self::Key(key) => Some(format!("Key {key}")),
            Self::Door(key) => Some(format!("Door {}", key.door_letter())),
            Self::Player | Self::Start | Self::Finish | Self::Arrow(_) | Self::Searched => None,
        }
    }

    /// How a sentence opens that says where a piece is seen: `Key a lies`.
    pub(crate) fn in_sight(self) -> Option<String> {
        let name = self.name()?;
        match self {
            Self::Fox => Some(format!("{name} stands")),
            Self::Key(_) => Some(format!("{name} lies")),
            Self::Door(key) => Some(format!("{name}, which wants key {key}, stands")),
            Self::Player | Self::Start | Self::Finish | Self::Arrow(_) | Self::Searched => None,
        }
    }

    /// The words on its sign, in a view that has no map.
    pub(crate) fn sign(self) -> Option<String> {
        match self {
            Self::Finish => Some("EXIT".to_owned()),
            Self::Fox => Some("FOX".to_owned()),
            Self::Key(key) => Some(format!("KEY {key}")),
            Self::Door(key) => Some(format!("DOOR {}", key.door_letter())),
            Self::Player | Self::Start | Self::Arrow(_) | Self::Searched => None,
        }
    }

    /// A route's marks: `s`, an arrow in each cell between, and `t`.
    pub fn along(route: &Route) -> impl Iterator<Item = (Cell, Self)> {
        let arrows = route.crossings().skip(1).map(|wall| (wall.cell, Self::Arrow(wall.side)));
        arrows.chain([(route.start(), Self::Start), (route.end(), Self::Finish)])
    }

    /// The pieces of a state: the keys that are not yet held, their doors, and the fox. A door that
    /// has been opened is floor like the rest.
    pub fn pieces(board: &Board<'_>, state: State) -> impl Iterator<Item = (Cell, Self)> + use<> {
        let mut pieces = Vec::new();
        for (key, lock) in board.locks() {
            if !state.held.contains(key) {
                pieces.extend([(lock.key, Self::Key(key)), (lock.door, Self::Door(key))]);
            }
        }
        if let Some(fox) = state.fox {
            pieces.push((fox, Self::Fox));
        }
        pieces.into_iter()
    }
}

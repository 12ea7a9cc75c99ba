//! The marks by which pictures show a state, and the words for those that are pieces.

use super::{Board, Key, KeySet, State};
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
    pub(crate) fn in_sight(self, held: KeySet) -> Option<String> {
        let name = self.name()?;
        match self {
            Self::Fox => Some(format!("{name} stands")),
            Self::Key(_) => Some(format!("{name} lies")),
            Self::Door(key) if held.contains(key) => {
                Some(format!("{name}, which you can open, stands"))
            }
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

    /// The pieces of a state: the keys that are not yet held, the doors, and the fox.
    pub fn pieces(board: &Board<'_>, state: State) -> impl Iterator<Item = (Cell, Self)> + use<> {
        let mut pieces = Vec::new();
        for (key, lock) in board.locks() {
            let is_locked = !state.held.contains(key);
            if is_locked {
                pieces.push((lock.key, Self::Key(key)));
            }
            // Where a door stops a slide or the fox, one that is open must not look as if it could.
            if is_locked || board.game().can_undo() {
                pieces.push((lock.door, Self::Door(key)));
            }
        }
        if let Some(fox) = state.fox {
            pieces.push((fox, Self::Fox));
        }
        pieces.into_iter()
    }

    /// The ends, the pieces and the player, each after those that it covers.
    pub fn of_state(board: &Board<'_>, state: State) -> impl Iterator<Item = (Cell, Self)> + use<> {
        let ends = [(board.entry, Self::Start), (board.exit, Self::Finish)];
        // A fox that has caught the player stands in their place.
        let is_caught = state.fox == Some(state.player);
        let player = if is_caught { None } else { Some((state.player, Self::Player)) };
        ends.into_iter().chain(Self::pieces(board, state)).chain(player)
    }
}

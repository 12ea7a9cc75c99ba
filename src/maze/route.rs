//! A way through a maze.

use std::fmt;

use super::{Cell, Direction, Directions, Wall};

/// A first cell and the moves from it. Prints as the moves' letters: `ESSE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    start: Cell,
    moves: Vec<Direction>,
}

impl Route {
    pub(crate) fn new(start: Cell, moves: Vec<Direction>) -> Self {
        Self { start, moves }
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.moves.iter().fold(self.start, |cell, &direction| cell.step(direction))
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// Every cell on the way, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.start).chain(self.crossings().map(Wall::beyond))
    }

    /// How many moves differ from the one before.
    pub fn turns(&self) -> u32 {
        self.moves.windows(2).filter(|pair| pair[0] != pair[1]).count() as u32
    }

    /// The number of moves.
    pub(crate) fn len(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Each move, with the cell that it leaves.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = Wall> {
        self.moves.iter().scan(self.start, |cell, &side| {
            let crossing = Wall::new(*cell, side);
            *cell = crossing.beyond();
            Some(crossing)
        })
    }

    pub(crate) fn directions(&self) -> Directions {
        self.moves.iter().copied().collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.moves.iter().map(|direction| direction.letter()).collect::<String>())
    }
}

//! A way through a maze.

use std::fmt;

use super::{Cell, Direction, Directions, Wall};

/// A first cell and the moves from it. Through a burrow it goes on from the far end. Prints as the
/// moves' letters: `ESSE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    start: Cell,
    moves: Vec<Direction>,
    /// In their order. Only a puzzle's route can have any.
    jumps: Vec<Jump>,
}

/// After so many moves, a route goes on from another cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Jump {
    moves: usize,
    to: Cell,
}

impl Route {
    pub(crate) fn new(start: Cell, moves: Vec<Direction>) -> Self {
        Self { start, moves, jumps: Vec::new() }
    }

    pub(crate) fn push(&mut self, way: Direction) {
        self.moves.push(way);
    }

    pub(crate) fn jump_to(&mut self, to: Cell) {
        self.jumps.push(Jump { moves: self.moves.len(), to });
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        let last = self.jumps.last().copied().unwrap_or(Jump { moves: 0, to: self.start });
        self.moves[last.moves..].iter().fold(last.to, |cell, &direction| cell.step(direction))
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The first cell, and each that a move enters.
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
        let (mut cell, mut jumps) = (self.start, self.jumps.iter().peekable());
        self.moves.iter().enumerate().map(move |(made, &side)| {
            if let Some(jump) = jumps.next_if(|jump| jump.moves == made) {
                cell = jump.to;
            }
            let crossing = Wall::new(cell, side);
            cell = crossing.beyond();
            crossing
        })
    }

    pub(super) fn directions(&self) -> Directions {
        self.moves.iter().copied().collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.moves.iter().map(|direction| direction.letter()).collect::<String>())
    }
}

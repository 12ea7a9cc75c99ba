//! All that play depends on: the walls, the ends, the rules and where the pieces begin.

use super::{Chase, Ice, Key, Keys, Move, Rule, Rules, State, Status, Walk};
use crate::maze::{Cell, Grid, Maze, Route};

/// The cells of a key and of the door that it opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Where the key lies.
    pub key: Cell,
    /// The cell that can be entered only with it.
    pub door: Cell,
}

/// A view of a [`Puzzle`](super::Puzzle), or of a plain maze, that can be played.
#[derive(Debug, Clone, Copy)]
pub struct Board<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) entry: Cell,
    pub(crate) exit: Cell,
    pub(crate) rules: Rules,
    pub(crate) fox: Option<Cell>,
    pub(crate) locks: &'a [Lock],
}

impl<'a> Board<'a> {
    /// A plain maze, with no pieces.
    pub fn of(maze: &'a Maze) -> Self {
        let (grid, entry, exit) = (maze.grid(), maze.entry(), maze.exit());
        Self { grid, entry, exit, rules: Rules::Walk, fox: None, locks: &[] }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the fox begins, in a chase.
    pub fn fox(&self) -> Option<Cell> {
        self.fox
    }

    /// Each key with its cell and its door's, `a` first.
    pub fn locks(&self) -> impl Iterator<Item = (Key, Lock)> + use<'a> {
        Key::ALL.iter().copied().zip(self.locks.iter().copied())
    }

    /// The state before the first move.
    pub fn start(&self) -> State {
        self.rule().start(self)
    }

    /// The state that a move leads to, or `None` if the move is not offered.
    pub fn after(&self, state: State, step: Move) -> Option<State> {
        self.rule().after(self, state, step)
    }

    /// Whether a state is won or lost.
    pub fn status(&self, state: State) -> Status {
        self.rule().status(self, state)
    }

    /// Each move that a state offers, with the state that it leads to.
    pub fn moves(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        Move::ALL.iter().filter_map(move |&step| Some((step, self.after(state, step)?)))
    }

    /// The start, and the state after each of these moves, up to the first that is not offered.
    pub fn replay(&self, moves: &[Move]) -> impl Iterator<Item = State> {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.start()), move |&state| self.after(state, *moves.next()?))
    }

    /// The cells that these moves pass: each cell of a slide, and none for a wait.
    pub(crate) fn route(&self, moves: &[Move]) -> Route {
        let mut steps = Vec::new();
        let mut cell = self.entry;
        for (step, state) in moves.iter().zip(self.replay(moves).skip(1)) {
            let Some(way) = step.direction() else { continue };
            while cell != state.player {
                steps.push(way);
                cell = cell.step(way);
            }
        }
        Route::new(self.entry, steps)
    }

    /// Whether it is a maze and no more, so that its states are its cells.
    pub fn is_plain(&self) -> bool {
        self.rules == Rules::Walk && self.locks.is_empty()
    }

    /// The key that begins in a cell.
    pub(crate) fn key_at(&self, cell: Cell) -> Option<Key> {
        self.locks().find(|(_, lock)| lock.key == cell).map(|(key, _)| key)
    }

    /// The key that a cell wants, if it is a door.
    pub(crate) fn door_at(&self, cell: Cell) -> Option<Key> {
        self.locks().find(|(_, lock)| lock.door == cell).map(|(key, _)| key)
    }

    fn rule(&self) -> &'static dyn Rule {
        match self.rules {
            Rules::Walk if self.locks.is_empty() => &Walk,
            Rules::Walk => &Keys,
            Rules::Ice => &Ice,
            Rules::Chase => &Chase,
        }
    }
}

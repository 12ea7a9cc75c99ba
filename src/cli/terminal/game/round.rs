//! The play of one puzzle, with the history that undoes it.

use warren::puzzle::{Key, Move, Puzzle, State, Status};

#[derive(Debug)]
pub(super) struct Round {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Vec<Move>,
    pub(super) state: State,
    /// The state before each move.
    history: Vec<State>,
}

impl Round {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        let (solution, state) = (puzzle.solve(), puzzle.board().start());
        Self { puzzle, solution, state, history: Vec::new() }
    }

    pub(super) fn status(&self) -> Status {
        self.puzzle.board().status(self.state)
    }

    pub(super) fn moves(&self) -> u64 {
        self.history.len() as u64
    }

    /// A move that is not offered costs nothing, and none follows the end of the game.
    pub(super) fn play(&mut self, step: Move) {
        if self.status() == Status::Playing
            && let Some(next) = self.puzzle.board().after(self.state, step)
        {
            self.history.push(self.state);
            self.state = next;
        }
    }

    pub(super) fn undo(&mut self) {
        if let Some(earlier) = self.history.pop() {
            self.state = earlier;
        }
    }

    pub(super) fn restart(&mut self) {
        self.history.clear();
        self.state = self.puzzle.board().start();
    }

    /// The key whose lack bars this move.
    pub(super) fn key_wanted(&self, step: Move) -> Option<Key> {
        self.puzzle.board().locked_door(self.state, step.direction()?)
    }
}

//! The rules as release 2 gave them, a type each. Nothing takes one, so they are hidden from the
//! docs, and stay only so that programs which name them go on working. [`Board`] plays the moves.

use super::{Board, Move, Rules, State, Status};

#[doc(hidden)]
pub trait Rule {
    fn start(&self, board: &Board<'_>) -> State {
        State::at(board.entry)
    }

    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State>;

    fn status(&self, board: &Board<'_>, state: State) -> Status {
        board.status(State::at(state.player))
    }
}

#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct Walk;

#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct Keys;

#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct Ice;

#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct Chase;

impl Rule for Walk {
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        Keys.after(&Board { locks: &[], ..*board }, state, step)
    }
}

impl Rule for Keys {
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        Board { rules: Rules::Walk, ..*board }.after(state, step)
    }
}

impl Rule for Ice {
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        Board { rules: Rules::Ice, locks: &[], ..*board }.after(State::at(state.player), step)
    }
}

impl Rule for Chase {
    fn start(&self, board: &Board<'_>) -> State {
        board.start()
    }

    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        Board { rules: Rules::Chase, locks: &[], ..*board }.after(state, step)
    }

    fn status(&self, board: &Board<'_>, state: State) -> Status {
        board.status(state)
    }
}

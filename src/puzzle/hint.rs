//! What to tell a player who is stuck.

use std::fmt;

use super::{Board, Move, State, StateTree, Status};
use crate::distances::{Hop, distances};
use crate::maze::Direction::{East, North, South, West};

/// Advice for one state. Prints as a sentence: `Try North.`
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    /// This move begins a shortest way to win.
    Try(Move),
    /// No moves win.
    NoWay,
}

impl Hint {
    pub(crate) const ALL: [Self; 6] = [
        Self::Try(Move::Go(North)),
        Self::Try(Move::Go(East)),
        Self::Try(Move::Go(South)),
        Self::Try(Move::Go(West)),
        Self::Try(Move::Wait),
        Self::NoWay,
    ];

    /// The same sentence as it prints. It is part of the site format.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Try(Move::Go(North)) => "Try North.",
            Self::Try(Move::Go(East)) => "Try East.",
            Self::Try(Move::Go(South)) => "Try South.",
            Self::Try(Move::Go(West)) => "Try West.",
            Self::Try(Move::Wait) => "Try waiting.",
            Self::NoWay => "There is no way to win from here.",
        }
    }

    /// What scripts know it by.
    pub(crate) fn phrase(self) -> &'static str {
        self.words().trim_end_matches('.')
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words())
    }
}

impl Board<'_> {
    /// The hint for a state, unless it is won or lost. Each call solves the board from there.
    pub fn hint(&self, state: State) -> Option<Hint> {
        if self.status(state) != Status::Playing || !self.grid.size().contains(state.player) {
            return None;
        }
        match StateTree::starting_at(self, state).solution(self).as_deref() {
            Some([first, ..]) => Some(Hint::Try(*first)),
            _ => Some(Hint::NoWay),
        }
    }
}

/// The hint for every state of a tree, by its number, from one search back from the win. A state that
/// is won or offers no move has none.
pub(crate) fn all_hints(board: &Board<'_>, tree: &StateTree) -> Vec<Option<Hint>> {
    let number = |state| tree.number(state).unwrap_or_default();
    let (mut wins, mut hops) = (Vec::new(), Vec::new());
    for state in tree.states() {
        let from = number(state) as u32;
        if board.status(state) == Status::Won {
            wins.push(from);
        }
        for (_, next) in board.moves(state) {
            hops.push(Hop { from, to: number(next) as u32, moves: 1 }.reversed());
        }
    }
    let to_win = distances(tree.numbering().len(), &wins, hops);

    let mut hints = vec![None; to_win.len()];
    for state in tree.states().filter(|&state| board.status(state) == Status::Playing) {
        let best = board.moves(state).min_by_key(|&(_, next)| to_win[number(next)]);
        let Some((step, next)) = best else { continue };
        let is_nearer = to_win[number(next)] < to_win[number(state)];
        hints[number(state)] = Some(if is_nearer { Hint::Try(step) } else { Hint::NoWay });
    }
    hints
}

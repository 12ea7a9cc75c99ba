//! The one solver: a breadth-first tree of the states that can be reached.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{Board, Move, Numbering, State, Status};
use crate::maze::{Cell, Route, Tree};

/// The depth of a state that the tree does not reach.
const UNREACHED: u32 = u32::MAX;

/// One way from the start to each state that it reaches.
///
/// The vectors go by a state's number. One vector of structs would pad 9 bytes a state to 12.
#[derive(Debug, Clone)]
pub(crate) struct StateTree {
    numbering: Numbering,
    parents: Vec<u32>,
    /// The move from the parent.
    arrivals: Vec<Option<Move>>,
    depths: Vec<u32>,
}

impl StateTree {
    /// A shortest way to every state of a board.
    pub(crate) fn of(board: &Board<'_>) -> Self {
        Self::starting_at(board, board.start())
    }

    /// A shortest way to every state that can follow this one.
    pub(super) fn starting_at(board: &Board<'_>, start: State) -> Self {
        let numbering = Numbering::new(board.game, board.grid.size());
        let mut tree =
            Self { numbering, parents: Vec::new(), arrivals: Vec::new(), depths: Vec::new() };
        let first = tree.make_room_for(start);
        tree.depths[first] = 0;
        let mut queue = VecDeque::from([(start, first)]);
        while let Some((state, parent)) = queue.pop_front() {
            for (step, next) in board.moves(state) {
                if tree.number(next).is_none() {
                    let child = tree.make_room_for(next);
                    tree.parents[child] = parent as u32;
                    tree.arrivals[child] = Some(step);
                    tree.depths[child] = tree.depths[parent] + 1;
                    queue.push_back((next, child));
                }
            }
        }
        tree
    }

    fn make_room_for(&mut self, state: State) -> usize {
        let number = self.numbering.add(state);
        self.parents.resize(self.numbering.len(), 0);
        self.arrivals.resize(self.numbering.len(), None);
        self.depths.resize(self.numbering.len(), UNREACHED);
        number
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// The number of a state that the tree reaches.
    #[inline]
    pub(crate) fn number(&self, state: State) -> Option<usize> {
        self.numbering.number(state).filter(|&number| self.depths[number] != UNREACHED)
    }

    /// The moves from the start.
    pub(crate) fn depth(&self, state: State) -> Option<u32> {
        Some(self.depths[self.number(state)?])
    }

    /// The state before this one, and the move from there.
    pub(crate) fn parent(&self, state: State) -> Option<(State, Move)> {
        let number = self.number(state)?;
        Some((self.numbering.state(self.parents[number] as usize), self.arrivals[number]?))
    }

    /// Whether the tree's way to a state ends with this move from this one.
    pub(crate) fn is_reached_by(&self, state: State, parent: State, step: Move) -> bool {
        self.number(state).is_some_and(|number| {
            self.arrivals[number] == Some(step)
                && self.number(parent) == Some(self.parents[number] as usize)
        })
    }

    /// The states on the way to this one, each with the move that left it, last first.
    pub(crate) fn way_back(&self, state: State) -> impl Iterator<Item = (State, Move)> {
        std::iter::successors(self.parent(state), |&(earlier, _)| self.parent(earlier))
    }

    /// Every state that the tree reaches, in the order of their numbers.
    pub(crate) fn states(&self) -> impl Iterator<Item = State> {
        let reached = (0..self.depths.len()).filter(|&number| self.depths[number] != UNREACHED);
        reached.map(|number| self.numbering.state(number))
    }

    /// The states that the tree reaches with the player in this cell.
    pub(crate) fn states_at(&self, cell: Cell) -> impl Iterator<Item = State> {
        let reached =
            self.numbering.numbers_at(cell).filter(|&number| self.depths[number] != UNREACHED);
        reached.map(|number| self.numbering.state(number))
    }

    /// See [`Puzzle::dead_ends`](super::Puzzle::dead_ends).
    pub(crate) fn dead_ends(&self, board: &Board<'_>) -> Vec<Cell> {
        let mut dead_ends = Vec::new();
        for cell in board.grid.size().cells() {
            let is_an_end = cell == board.entry || cell == board.exit;
            if board.grid.is_dead_end(cell)
                && !is_an_end
                && let Some(moves) = self.moves_to(board, cell)
            {
                dead_ends.push((cell, moves));
            }
        }
        // The sort is stable, which keeps equals in reading order.
        dead_ends.sort_by_key(|&(_, moves)| Reverse(moves));
        dead_ends.into_iter().map(|(cell, _)| cell).collect()
    }

    /// The fewest moves after which the player stands in a cell, and is not caught.
    fn moves_to(&self, board: &Board<'_>, cell: Cell) -> Option<u32> {
        let safe = self.states_at(cell).filter(|&state| board.status(state) != Status::Lost);
        safe.filter_map(|state| self.depth(state)).min()
    }

    /// The moves of a shortest win, if there is one.
    pub(crate) fn solution(&self, board: &Board<'_>) -> Option<Vec<Move>> {
        let wins = self.states_at(board.exit).filter(|&state| board.status(state) == Status::Won);
        let nearest = wins.min_by_key(|&state| self.depth(state))?;
        let mut moves: Vec<Move> = self.way_back(nearest).map(|(_, step)| step).collect();
        moves.reverse();
        Some(moves)
    }
}

impl Board<'_> {
    /// The moves of a shortest solution.
    pub(crate) fn solve(&self) -> Vec<Move> {
        if self.is_plain() {
            // The maze's own solver finds the same way, in a ninth of the memory.
            return steps_of(&Tree::of(self.grid, self.entry).route_to(self.exit));
        }
        StateTree::of(self).solution(self).unwrap_or_default()
    }

    /// The moves that take a route. In a puzzle only the solution's can be told, since a route shows
    /// no waits.
    pub(crate) fn moves_along(&self, route: &Route) -> Option<Vec<Move>> {
        if self.is_plain() {
            return Some(steps_of(route));
        }
        let solution = self.solve();
        if self.route(&solution) == *route { Some(solution) } else { None }
    }
}

fn steps_of(route: &Route) -> Vec<Move> {
    route.moves().iter().copied().map(Move::Go).collect()
}

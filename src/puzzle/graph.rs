//! Every state of a small board with all its moves, for questions that one tree cannot answer.
//!
//! It searches by itself, and not with a [`StateTree`](super::StateTree), because the two want
//! opposite things: that must be small enough for millions of states, and this quick to use again.

#![expect(clippy::inline_always, reason = "a search plays millions of moves")]

use super::{Board, Game, Move, Numbering, Rules, State, Status};
use crate::maze::Size;

/// The place of a state that the graph does not hold.
const ABSENT: u32 = u32::MAX;

/// A state that can be reached. Other nodes are named by their places in the graph.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    pub(super) state: State,
    pub(super) status: Status,
    /// The number of shortest ways here from the start. It stops at the most that it can count.
    shortest_ways: u32,
    number: u32,
    depth: u32,
    parent: u32,
    /// Where each of [`Move::ALL`] leads.
    links: [u32; Move::ALL.len()],
}

impl Node {
    /// The places that its moves lead to.
    pub(super) fn links(&self) -> impl Iterator<Item = usize> {
        self.links.iter().filter(|&&place| place != ABSENT).map(|&place| place as usize)
    }
}

/// The states of a board, in the solver's order: the start is at place 0.
///
/// A search explores thousands of boards of one size, so a graph is made to be used again.
#[derive(Debug)]
pub(super) struct StateGraph {
    nodes: Vec<Node>,
    numbering: Numbering,
    /// The place of each state, by its number.
    places: Vec<u32>,
}

impl StateGraph {
    pub(super) fn new(game: Game, size: Size) -> Self {
        Self { nodes: Vec::new(), numbering: Numbering::new(game, size), places: Vec::new() }
    }

    /// Makes this the graph of a board of its size. Gives up, and says false, past so many states.
    pub(super) fn explore(&mut self, board: &Board<'_>, most_states: u32) -> bool {
        // The chase has the longest searches. Where its game is a constant, the compiler can leave the
        // other games' rules out of each move.
        let game = Game { rules: Rules::Chase, ..Game::default() };
        if board.game == game {
            return self.explore_until(&Board { game, ..*board }, most_states, |_| false);
        }
        self.explore_until(board, most_states, |_| false)
    }

    /// The moves of a shortest win, if it has at most so many. It explores no further than that takes.
    pub(super) fn solve_within(&mut self, board: &Board<'_>, most_moves: u32) -> Option<u32> {
        // A board that has lost a piece can have more states than any puzzle may.
        let most_states = board.game.most_states(board.grid.size()).saturating_mul(10);
        self.explore_until(board, most_states, |next| {
            next.depth >= most_moves || next.status == Status::Won
        });
        self.fewest_moves()
    }

    /// `is_enough` is asked of each state before its moves are played.
    #[inline(always)]
    fn explore_until(
        &mut self,
        board: &Board<'_>,
        most_states: u32,
        is_enough: impl Fn(&Node) -> bool,
    ) -> bool {
        for node in self.nodes.drain(..) {
            self.places[node.number as usize] = ABSENT;
        }
        self.numbering.clear();
        self.place_of(board, board.start(), 0, 0);
        self.nodes[0].shortest_ways = 1;
        let mut place = 0;
        while let Some(node) = self.nodes.get(place).filter(|node| !is_enough(node)) {
            let Node { state, depth, shortest_ways, .. } = *node;
            for step in board.ways_to_try(state) {
                let Some(next) = board.after(state, step) else { continue };
                let link = self.place_of(board, next, place as u32, depth + 1);
                self.nodes[place].links[step.index()] = link;
                let next = &mut self.nodes[link as usize];
                if next.depth == depth + 1 {
                    next.shortest_ways = next.shortest_ways.saturating_add(shortest_ways);
                }
            }
            if self.nodes.len() > most_states as usize {
                return false;
            }
            place += 1;
        }
        true
    }

    /// Finds a state, or else adds it with this parent and depth.
    #[inline(always)]
    fn place_of(&mut self, board: &Board<'_>, state: State, parent: u32, depth: u32) -> u32 {
        let number = self.numbering.add(state);
        if self.places.len() <= number {
            self.places.resize(self.numbering.len(), ABSENT);
        }
        if self.places[number] == ABSENT {
            self.places[number] = self.nodes.len() as u32;
            let (status, number, links) =
                (board.status(state), number as u32, [ABSENT; Move::ALL.len()]);
            self.nodes.push(Node { state, status, shortest_ways: 0, number, depth, parent, links });
        }
        self.places[number]
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The places on the way to the nearest win, from the start to the win itself.
    pub(super) fn solution(&self) -> Option<Vec<usize>> {
        let mut place = self.nodes.iter().position(|node| node.status == Status::Won)?;
        let mut places = vec![0; self.nodes[place].depth as usize + 1];
        while place != 0 {
            places[self.nodes[place].depth as usize] = place;
            place = self.nodes[place].parent as usize;
        }
        Some(places)
    }

    /// The moves of a shortest win, if there is one.
    pub(super) fn fewest_moves(&self) -> Option<u32> {
        Some(self.nodes.iter().find(|node| node.status == Status::Won)?.depth)
    }

    /// How many wins are as short as the first, which is at this place. On foot, a spare key can
    /// make several states of the exit.
    pub(super) fn shortest_solutions(&self, first_win: usize) -> u32 {
        let depth = self.nodes[first_win].depth;
        let mut solutions = 0_u32;
        for node in self.nodes[first_win..].iter().take_while(|node| node.depth == depth) {
            if node.status == Status::Won {
                solutions = solutions.saturating_add(node.shortest_ways);
            }
        }
        solutions
    }

    /// How many states no moves can turn into a win.
    pub(super) fn unwinnable(&self) -> u32 {
        self.winnable().into_iter().filter(|can_win| !can_win).count() as u32
    }

    /// For each place, whether some moves win from there.
    pub(super) fn winnable(&self) -> Vec<bool> {
        let mut can_win: Vec<bool> =
            self.nodes.iter().map(|node| node.status == Status::Won).collect();
        let mut doubtful: Vec<usize> = (0..self.nodes.len()).filter(|&at| !can_win[at]).collect();
        // The sweeps go up and down in turn, since a way to win may lead in either direction.
        loop {
            let before = doubtful.len();
            doubtful.reverse();
            doubtful.retain(|&place| {
                can_win[place] = self.nodes[place].links().any(|next| can_win[next]);
                !can_win[place]
            });
            if doubtful.len() == before {
                return can_win;
            }
        }
    }
}

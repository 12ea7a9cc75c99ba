//! How much thought a puzzle takes, as the false steps of players who have none and only try.
//!
//! A trier opens states one at a time, goes back for free, never makes a losing move, and stops at a
//! state that has a winning one. Its false steps are the states that it opened and that are not on its
//! way there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Move, StateGraph, Status};
use crate::maze::{Cell, CellMap, Random};

/// The trier that goes at random counts as its mean over so many runs.
const RUNS: u32 = 30;

/// The triers of a graph that can be won.
#[derive(Debug)]
pub(super) struct Triers {
    /// By their places in the graph.
    options: Vec<Options>,
    /// The states that they have opened between them, which is the measure of their work.
    pub(super) opened: u64,
}

/// What a trier sees on opening a state.
#[derive(Debug, Clone, Copy)]
struct Options {
    player: Cell,
    has_win: bool,
    /// Where the moves lead that do not end the game, in the order of [`Move::ALL`].
    onward: Places,
}

#[derive(Debug, Clone, Copy, Default)]
struct Places {
    places: [u32; Move::ALL.len()],
    count: u8,
}

impl Places {
    /// It takes no branch, since whether a place is wanted cannot be predicted.
    fn push_if(&mut self, place: u32, is_wanted: bool) {
        self.places[usize::from(self.count)] = place;
        self.count += u8::from(is_wanted);
    }

    fn as_slice(&self) -> &[u32] {
        &self.places[..self.count.into()]
    }
}

impl Triers {
    pub(super) fn of(graph: &StateGraph) -> Self {
        let nodes = graph.nodes();
        let mut options = Vec::with_capacity(nodes.len());
        for node in nodes {
            let (mut has_win, mut onward) = (false, Places::default());
            for next in node.links() {
                has_win |= nodes[next].status == Status::Won;
                onward.push_if(next as u32, nodes[next].status == Status::Playing);
            }
            options.push(Options { player: node.state.player, has_win, onward });
        }
        Self { options, opened: 0 }
    }

    /// Those of each trier: the one who opens the state that is nearest the exit on foot, the one who
    /// goes as the crow flies, and the one who goes at random. A puzzle's figure is the least.
    pub(super) fn false_steps(&mut self, exit: Cell, on_foot: &CellMap<u32>) -> [u32; 3] {
        [
            self.nearest_first(|cell| on_foot[cell]),
            self.nearest_first(|cell| cell.steps_to(exit)),
            self.at_random(),
        ]
    }

    fn nearest_first(&mut self, distance: impl Fn(Cell) -> u32) -> u32 {
        /// A state that has been found, with the moves that it was found by.
        #[derive(Clone, Copy)]
        struct Found {
            place: u32,
            moves: u32,
        }
        let mut is_found = vec![false; self.options.len()];
        is_found[0] = true;
        let mut found = vec![Found { place: 0, moves: 0 }];
        // Of states that are equally near, the earliest found comes first.
        let mut nearest = BinaryHeap::from([Reverse((0, 0))]);
        let mut opened = 0;
        while let Some(Reverse((_, index))) = nearest.pop() {
            let Found { place, moves } = found[index as usize];
            let options = &self.options[place as usize];
            if options.has_win {
                self.opened += u64::from(opened);
                return opened - moves;
            }
            opened += 1;
            for &next in options.onward.as_slice() {
                if !is_found[next as usize] {
                    is_found[next as usize] = true;
                    let player = self.options[next as usize].player;
                    nearest.push(Reverse((distance(player), found.len() as u32)));
                    found.push(Found { place: next, moves: moves + 1 });
                }
            }
        }
        opened
    }

    /// The false steps of the one who goes depth first. Its dice are the same for every puzzle.
    fn at_random(&mut self) -> u32 {
        let mut random = Random::for_purpose("warren 4 trier", &"".into());
        let mut is_opened = vec![false; self.options.len()];
        let mut way = Vec::new();
        let mut false_steps = 0_u64;
        for _ in 0..RUNS {
            is_opened.fill(false);
            is_opened[0] = true;
            way.push(0);
            while let Some(options) = way.last().map(|&place| &self.options[place as usize])
                && !options.has_win
            {
                let mut fresh = Places::default();
                for &next in options.onward.as_slice() {
                    fresh.push_if(next, !is_opened[next as usize]);
                }
                if let Some(next) = random.pick(fresh.as_slice()) {
                    is_opened[next as usize] = true;
                    way.push(next);
                } else {
                    way.pop();
                    false_steps += 1;
                }
            }
            self.opened += way.len() as u64;
            way.clear();
        }
        self.opened += false_steps;
        ((false_steps + u64::from(RUNS / 2)) / u64::from(RUNS)) as u32
    }
}

//! The way from the start to a state. Asking whether it passes a cell takes a time that does not
//! grow with its length.

use std::sync::OnceLock;

use crate::maze::{Cell, Direction};
use crate::puzzle::{Board, Move, State, StateTree};

/// The places that a state and all those below it take in a depth-first listing of the tree.
/// One state is on the way to another if its span holds the other's place.
#[derive(Debug, Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

/// The way from the start to every state, which is all that a page knows of where a player has been.
#[derive(Debug)]
pub struct Trails {
    pub(crate) tree: StateTree,
    /// By a state's number. Only fog and a drawn trail need them.
    spans: OnceLock<Vec<Span>>,
}

/// The way to one state.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trail<'a> {
    tree: &'a StateTree,
    spans: &'a [Span],
    place: u32,
}

impl Trails {
    /// A shortest way to each state of a board.
    pub fn of(board: &Board<'_>) -> Self {
        Self { tree: StateTree::of(board), spans: OnceLock::new() }
    }

    /// A state that the tree does not reach has an empty trail.
    pub(super) fn to(&self, state: State) -> Trail<'_> {
        let spans = self.spans.get_or_init(|| spans_of(&self.tree));
        let place = self.tree.number(state).map_or(u32::MAX, |number| spans[number].start);
        Trail { tree: &self.tree, spans, place }
    }
}

fn spans_of(tree: &StateTree) -> Vec<Span> {
    let numbering = tree.numbering();
    let mut order: Vec<u32> =
        tree.states().filter_map(|state| Some(tree.number(state)? as u32)).collect();
    order.sort_unstable_by_key(|&number| tree.depth(numbering.state(number as usize)));

    // From the leaves up, each span gets its length, and its offset within its parent's.
    let mut spans = vec![Span::default(); numbering.len()];
    for number in order.iter().rev().map(|&number| number as usize) {
        spans[number].end += 1;
        if let Some(parent) = parent_of(tree, number) {
            spans[number].start = spans[parent].end + 1;
            spans[parent].end += spans[number].end;
        }
    }
    // From the root down, each moves to its parent's start.
    for number in order.iter().map(|&number| number as usize) {
        spans[number].start += parent_of(tree, number).map_or(0, |parent| spans[parent].start);
        spans[number].end += spans[number].start;
    }
    spans
}

fn parent_of(tree: &StateTree, number: usize) -> Option<usize> {
    let (parent, _) = tree.parent(tree.numbering().state(number))?;
    tree.number(parent)
}

impl Trail<'_> {
    /// The number of the last state on the trail that has the player in this cell.
    fn last_visit(self, cell: Cell) -> Option<usize> {
        let visits = self.tree.numbering().numbers_at(cell).filter(|&number| self.holds(number));
        // A span begins after those that hold it.
        visits.max_by_key(|&number| self.spans[number].start)
    }

    fn holds(self, number: usize) -> bool {
        let Span { start, end } = self.spans[number];
        (start..end).contains(&self.place)
    }

    pub(super) fn passes(self, cell: Cell) -> bool {
        self.tree.numbering().numbers_at(cell).any(|number| self.holds(number))
    }

    /// The way that the trail last left a cell.
    pub(super) fn way_out(self, cell: Cell) -> Option<Direction> {
        let (tree, numbering) = (self.tree, self.tree.numbering());
        let here = numbering.state(self.last_visit(cell)?);
        for way in Direction::ALL {
            for next in numbering.numbers_at(cell.step(way)) {
                if self.holds(next)
                    && tree.parent(numbering.state(next)) == Some((here, Move::Go(way)))
                {
                    return Some(way);
                }
            }
        }
        None
    }
}

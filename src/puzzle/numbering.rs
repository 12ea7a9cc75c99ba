//! Gives states small numbers, so that what is known of them can lie in plain vectors.
//!
//! The states that share one arrangement of the pieces are a layer, with a number for each cell.
//! A plain maze has one layer, and so pays nothing for the generality.

use foldhash::HashMap;

use super::{KeySet, State};
use crate::maze::{Cell, Size};

/// A state without its player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Pieces {
    fox: Option<Cell>,
    held: KeySet,
}

impl Pieces {
    fn of(state: State) -> Self {
        Self { fox: state.fox, held: state.held }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Numbering {
    size: Size,
    /// In the order that they were met, so the start's is the first.
    layers: Vec<Pieces>,
    later_layers: HashMap<Pieces, usize>,
}

impl Numbering {
    pub(crate) fn new(size: Size, start: State) -> Self {
        Self { size, layers: vec![Pieces::of(start)], later_layers: HashMap::default() }
    }

    /// One more than the highest number so far.
    pub(crate) fn len(&self) -> usize {
        self.layers.len() * self.cells()
    }

    /// `None` if the player is outside the grid, or no state with these pieces has been added.
    pub(crate) fn number(&self, state: State) -> Option<usize> {
        if !self.size.contains(state.player) {
            return None;
        }
        let pieces = Pieces::of(state);
        let layer = if pieces == self.layers[0] { 0 } else { *self.later_layers.get(&pieces)? };
        Some(layer * self.cells() + self.size.index(state.player))
    }

    /// The number of a state whose player is inside the grid. A new layer raises [`Self::len`].
    pub(crate) fn add(&mut self, state: State) -> usize {
        if let Some(number) = self.number(state) {
            return number;
        }
        let number = self.len() + self.size.index(state.player);
        self.later_layers.insert(Pieces::of(state), self.layers.len());
        self.layers.push(Pieces::of(state));
        number
    }

    pub(crate) fn state(&self, number: usize) -> State {
        let Pieces { fox, held } = self.layers[number / self.cells()];
        let (index, width) = ((number % self.cells()) as u32, self.size.width());
        State { player: Cell::new(index % width, index / width), fox, held }
    }

    /// The numbers of the states whose player is in this cell, earliest layer first.
    pub(crate) fn numbers_at(&self, cell: Cell) -> impl DoubleEndedIterator<Item = usize> {
        let layers = if self.size.contains(cell) { self.layers.len() } else { 0 };
        (0..layers).map(move |layer| layer * self.cells() + self.size.index(cell))
    }

    fn cells(&self) -> usize {
        self.size.area() as usize
    }
}

//! Gives states small numbers, so that what is known of them can lie in plain vectors.

use rustc_hash::FxHashMap;

use super::{Extra, Game, Key, State};
use crate::maze::{Cell, Size};

/// The states that share one arrangement of the pieces are a layer, with a number for each cell. A plain
/// maze has one layer, and so pays nothing for the generality.
///
/// Two foxes have too many arrangements for that, each with few states. Then a layer is one state.
#[derive(Debug, Clone)]
pub(crate) struct Numbering {
    size: Size,
    /// A state of each layer, in the order that they were met.
    layers: Vec<State>,
    first_numbers: FirstNumbers,
}

/// The first number of each layer that has been met.
#[derive(Debug, Clone)]
enum FirstNumbers {
    /// No piece moves or is taken, so there is one layer.
    Zero,
    ByArrangement(Vec<Option<u32>>),
    ByState(FxHashMap<State, u32>),
}

impl Numbering {
    pub(crate) fn new(game: Game, size: Size) -> Self {
        let first_numbers = if game.with.contains(Extra::TwoFoxes) {
            FirstNumbers::ByState(FxHashMap::default())
        } else if game.has_changing_pieces() {
            FirstNumbers::ByArrangement(Vec::new())
        } else {
            FirstNumbers::Zero
        };
        Self { size, layers: Vec::new(), first_numbers }
    }

    /// Forgets every state, and keeps the memory.
    pub(super) fn clear(&mut self) {
        match &mut self.first_numbers {
            FirstNumbers::Zero => {}
            FirstNumbers::ByArrangement(numbers) => {
                for &state in &self.layers {
                    numbers[arrangement(self.size, state)] = None;
                }
            }
            FirstNumbers::ByState(numbers) => numbers.clear(),
        }
        self.layers.clear();
    }

    /// One more than the highest number so far.
    pub(crate) fn len(&self) -> usize {
        self.layers.len() * self.numbers_a_layer()
    }

    /// `None` if the player is outside the grid, or no state of its layer has been added.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a build asks this many times for each page")]
    pub(crate) fn number(&self, state: State) -> Option<usize> {
        match &self.first_numbers {
            _ if !self.size.contains(state.player) => None,
            FirstNumbers::Zero => self.layers.first().map(|_| self.size.index(state.player)),
            FirstNumbers::ByArrangement(numbers) => {
                let first = (*numbers.get(arrangement(self.size, state))?)?;
                Some(first as usize + self.size.index(state.player))
            }
            FirstNumbers::ByState(numbers) => Some(*numbers.get(&state)? as usize),
        }
    }

    /// The number of a state that lies inside the grid. A new layer raises [`Self::len`].
    #[inline]
    pub(crate) fn add(&mut self, state: State) -> usize {
        self.number(state).unwrap_or_else(|| self.add_layer(state))
    }

    fn add_layer(&mut self, state: State) -> usize {
        let first = self.len();
        self.layers.push(state);
        match &mut self.first_numbers {
            FirstNumbers::Zero => self.size.index(state.player),
            FirstNumbers::ByArrangement(numbers) => {
                let arrangement = arrangement(self.size, state);
                if numbers.len() <= arrangement {
                    numbers.resize(arrangement + 1, None);
                }
                numbers[arrangement] = Some(first as u32);
                first + self.size.index(state.player)
            }
            FirstNumbers::ByState(numbers) => {
                numbers.insert(state, first as u32);
                first
            }
        }
    }

    pub(crate) fn state(&self, number: usize) -> State {
        if self.is_by_state() {
            return self.layers[number];
        }
        let (cells, width) = (self.numbers_a_layer(), self.size.width());
        let index = (number % cells) as u32;
        State { player: Cell::new(index % width, index / width), ..self.layers[number / cells] }
    }

    /// The numbers of the states whose player is in this cell.
    pub(crate) fn numbers_at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let layers = if self.size.contains(cell) { self.layers.len() } else { 0 };
        (0..layers).filter_map(move |layer| {
            if self.is_by_state() {
                (self.layers[layer].player == cell).then_some(layer)
            } else {
                Some(layer * self.numbers_a_layer() + self.size.index(cell))
            }
        })
    }

    fn is_by_state(&self) -> bool {
        matches!(self.first_numbers, FirstNumbers::ByState(_))
    }

    fn numbers_a_layer(&self) -> usize {
        if self.is_by_state() { 1 } else { self.size.area() as usize }
    }
}

/// A number for the keys that are held and the place of a lone fox.
#[inline]
fn arrangement(size: Size, State { player: _, foxes, held }: State) -> usize {
    let fox = foxes.iter().next().map_or(0, |fox| size.index(fox) + 1);
    (fox << Key::ALL.len()) + usize::from(held.bits())
}

//! The two algorithms that walk at random, and so favour no maze over another.
//!
//! A walk needs time that grows with the square of a narrow shape's length. Each has a budget of
//! steps, and tells whether it finished within it.

use super::canvas::{Canvas, CellIndex, CellState};
use crate::maze::{Direction, Random};

pub(super) fn wilson(canvas: &mut Canvas, random: &mut Random) -> bool {
    let mut stroll = Stroll::new(canvas);
    canvas.plant(random);
    for cell in canvas.size().cells() {
        // A cell remembers only the last way that the walk left it, which erases the loops.
        let mut here = canvas.index_of(cell);
        while canvas.is(here, CellState::Fresh) {
            let Some(way) = stroll.next_way(canvas, random, here) else { return false };
            canvas.set_heading(here, way);
            here = canvas.beside(here, way);
        }
        here = canvas.index_of(cell);
        while canvas.is(here, CellState::Fresh) {
            canvas.set_state(here, CellState::Carved);
            here = canvas.toggle(here, canvas.heading(here));
        }
    }
    true
}

pub(super) fn aldous_broder(canvas: &mut Canvas, random: &mut Random) -> bool {
    let mut stroll = Stroll::new(canvas);
    let mut uncarved = canvas.free_cells().count() - 1;
    let mut here = canvas.plant(random);
    while uncarved > 0 {
        let Some(way) = stroll.next_way(canvas, random, here) else { return false };
        let next = canvas.beside(here, way);
        if canvas.is(next, CellState::Fresh) {
            canvas.carve(here, way);
            uncarved -= 1;
        }
        here = next;
    }
    true
}

/// A random walk.
struct Stroll {
    steps_left: u64,
}

impl Stroll {
    /// Covering the largest square takes some 370 steps a cell. A shape with just one maze needs
    /// none, since Kruskal's algorithm makes the same.
    fn new(canvas: &Canvas) -> Self {
        let budget = 200_000_000 + 800 * u64::from(canvas.size().area());
        Self { steps_left: if canvas.has_one_maze() { 0 } else { budget } }
    }

    /// A random way to a cell that is not solid. `None` once the budget is spent.
    #[inline]
    fn next_way(
        &mut self,
        canvas: &Canvas,
        random: &mut Random,
        here: CellIndex,
    ) -> Option<Direction> {
        while self.steps_left > 0 {
            self.steps_left -= 1;
            let way = Direction::ALL[random.below(4)];
            if !canvas.is(canvas.beside(here, way), CellState::Solid) {
                return Some(way);
            }
        }
        None
    }
}

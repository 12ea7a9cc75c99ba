//! The two algorithms that walk at random, and so favour no maze over another.
//!
//! A walk needs time that grows with the square of a narrow shape's length. Each has a budget of
//! moves, and tells whether it finished within it.

use super::canvas::{Canvas, Spot, State};
use crate::maze::{Direction, Random};

pub(super) fn wilson(canvas: &mut Canvas, random: &mut Random) -> bool {
    let mut walk = Walk::new(canvas);
    canvas.plant(random);
    for cell in canvas.size().cells() {
        // A cell remembers only the last way that the walk left it, which erases the loops.
        let mut spot = canvas.spot(cell);
        while canvas.is(spot, State::Fresh) {
            let Some(way) = walk.next_move(canvas, random, spot) else { return false };
            canvas.set_heading(spot, way);
            spot = canvas.beside(spot, way);
        }
        spot = canvas.spot(cell);
        while canvas.is(spot, State::Fresh) {
            canvas.set_state(spot, State::Carved);
            spot = canvas.toggle(spot, canvas.heading(spot));
        }
    }
    true
}

pub(super) fn aldous_broder(canvas: &mut Canvas, random: &mut Random) -> bool {
    let mut walk = Walk::new(canvas);
    let mut uncarved = canvas.free_spots().count() - 1;
    let mut spot = canvas.plant(random);
    while uncarved > 0 {
        let Some(way) = walk.next_move(canvas, random, spot) else { return false };
        if canvas.is(canvas.beside(spot, way), State::Fresh) {
            canvas.carve(spot, way);
            uncarved -= 1;
        }
        spot = canvas.beside(spot, way);
    }
    true
}

struct Walk {
    moves_left: u64,
}

impl Walk {
    /// Covering the largest square takes some 370 moves a cell.
    fn new(canvas: &Canvas) -> Self {
        let budget = 200_000_000 + 800 * u64::from(canvas.size().area());
        Self { moves_left: if canvas.is_corridor() { 0 } else { budget } }
    }

    #[inline]
    fn next_move(&mut self, canvas: &Canvas, random: &mut Random, spot: Spot) -> Option<Direction> {
        loop {
            self.moves_left = self.moves_left.checked_sub(1)?;
            let way = Direction::ALL[random.below(4)];
            if !canvas.is(canvas.beside(spot, way), State::Solid) {
                return Some(way);
            }
        }
    }
}

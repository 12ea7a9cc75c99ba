//! Tells a grid of two characters from its opposite, in which the walls are floor and the floor walls.

use super::ends;
use super::sketch::Sketch;
use crate::import::{Drawn, ReadError};
use crate::maze::{Cell, largest_piece};
use crate::puzzle::Plan;

/// One way to read a grid, and what speaks for it.
#[derive(Debug)]
pub(super) struct Trial {
    pub(super) drawn: Result<Drawn, ReadError>,
    /// Whether it has an outer wall, with no more gaps than a maze has ends.
    is_framed: bool,
    /// Whether that wall has a gap only if both ends are shown, and floor fills a good part of it.
    pub(super) is_enclosed: bool,
    /// Whether a way joins two ends that the grid gives reason to believe in.
    is_joined: bool,
    /// How many signs of a maze it has, of [`ALL_SIGNS`].
    pub(super) signs: u8,
}

pub(super) const ALL_SIGNS: u8 = 5;

impl Trial {
    pub(super) fn of(sketch: Sketch, plan: &Plan) -> Self {
        let (size, floor) = (sketch.grid.size(), sketch.floor);
        let takes_turns = !sketch.has_a_cell_a_block;
        let gaps = sketch.gaps.len();
        let is_framed = (takes_turns || sketch.off_grid.is_some()) && gaps <= 2;
        let piece = largest_piece(size, |cell| sketch.grid.passages(cell)).map_or(0, |it| it.cells);
        // The few walls of an open field are framed by its floor too, but they fill little of it.
        let is_filled = piece * if takes_turns { 2 } else { 4 } >= size.area();
        let drawn = ends::settle(sketch, plan);

        let shows_its_ends = matches!(drawn, Ok(Drawn { lacks_an_end: false, .. }));
        let is_joined = match &drawn {
            Ok(Drawn { fault: Some(_), .. }) | Err(_) => false,
            Ok(_) if shows_its_ends => true,
            Ok(_) if is_framed => is_filled && piece * 2 > floor,
            Ok(Drawn { maze, .. }) => [maze.entry(), maze.exit()] == [Cell::new(0, 0), size.last()],
        };
        let signs: [bool; ALL_SIGNS as usize] = [
            is_joined,
            is_filled && piece == floor,
            is_framed,
            is_filled && takes_turns,
            is_filled && is_framed && (takes_turns || (shows_its_ends && is_joined)),
        ];
        let is_enclosed = is_framed && (gaps == 0 || shows_its_ends) && floor * 4 >= size.area();
        let signs = signs.into_iter().map(u8::from).sum();
        Self { drawn, is_framed, is_enclosed, is_joined, signs }
    }

    /// This reading, which is the usual one, or else its opposite. `None` if it could be either.
    pub(super) fn or_opposite(self, opposite: impl FnOnce() -> Option<Self>) -> Option<Self> {
        if self.signs == ALL_SIGNS {
            return Some(self);
        }
        let Some(other) = opposite() else { return Some(self) };
        if other.is_enclosed && other.signs >= self.signs + 2 {
            return Some(other);
        }
        // A maze whose way is blocked can often be won along its walls, and is refused as it is.
        let is_blocked =
            matches!(self.drawn, Ok(Drawn { fault: Some(_), lacks_an_end: false, .. }));
        let is_rival = if self.is_framed && (self.is_joined || is_blocked) {
            other.is_framed && other.signs > self.signs
        } else {
            other.is_enclosed
                || (other.signs >= self.signs && (other.is_joined || other.signs >= 2))
        };
        if is_rival { None } else { Some(self) }
    }
}

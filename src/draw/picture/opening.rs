//! The gaps that a picture can have in its outer wall.

use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, End, Grid, Wall};

/// A gap in an end's wall, and the solid cells between it and the edge, which are left blank.
#[derive(Debug)]
pub(super) struct Opening {
    wall: Wall,
    /// The last cell before the edge: the end itself, unless solid cells lie round the maze.
    outermost: Cell,
}

impl Opening {
    /// The shortest straight way to the edge that crosses no other part of the maze.
    pub(super) fn at(grid: &Grid, end: End, cell: Cell) -> Option<Self> {
        // In a corner, the way in is from the top and the way out at the bottom.
        let sides = match end {
            End::Entry => [North, West, East, South],
            End::Exit => [South, East, West, North],
        };
        let openings = sides.into_iter().filter_map(|side| Self::of(grid, Wall::new(cell, side)));
        openings.min_by_key(|opening| cell.steps_to(opening.outermost))
    }

    fn of(grid: &Grid, wall: Wall) -> Option<Self> {
        let mut outermost = wall.cell;
        while grid.size().contains(outermost.step(wall.side)) {
            outermost = outermost.step(wall.side);
            if !grid.is_solid(outermost) {
                return None;
            }
        }
        Some(Self { wall, outermost })
    }

    /// Whether this is its wall, named from either side.
    pub(super) fn removes(&self, wall: Wall) -> bool {
        self.wall == wall || self.wall == Wall::new(wall.beyond(), wall.side.opposite())
    }

    pub(super) fn clears(&self, cell: Cell) -> bool {
        let (first, last) = (self.wall.cell, self.outermost);
        (first.x.min(last.x)..=first.x.max(last.x)).contains(&cell.x)
            && (first.y.min(last.y)..=first.y.max(last.y)).contains(&cell.y)
    }
}

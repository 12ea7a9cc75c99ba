//! Plays the making of a maze back, a wall at a time.

use super::{Cell, Grid, Wall};

/// A maze part way through its making; see [`Recipe::carving`](super::Recipe::carving).
#[derive(Debug, Clone)]
pub struct Carving {
    grid: Grid,
    /// The walls still to be opened or closed, next one last.
    changes: Vec<Wall>,
}

impl Carving {
    /// `changes` took the algorithm to `carved`. What difficulty and loops then altered follows.
    pub(super) fn new(carved: &Grid, mut changes: Vec<Wall>, finished: &Grid) -> Self {
        for wall in Wall::all(carved.size()) {
            if carved.is_open(wall.cell, wall.side) != finished.is_open(wall.cell, wall.side) {
                changes.push(wall);
            }
        }
        // Undoing every change gives the walls as they were before the first.
        changes.reverse();
        let mut grid = finished.clone();
        for &wall in &changes {
            grid.flip(wall);
        }
        Self { grid, changes }
    }

    /// The walls as they now stand.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or closes the next wall, and tells a cell beside it. `None` once the maze is finished.
    pub fn step(&mut self) -> Option<Cell> {
        let wall = self.changes.pop()?;
        self.grid.flip(wall);
        Some(wall.beyond())
    }
}

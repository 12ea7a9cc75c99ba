//! Kruskal's algorithm, which also finishes what another algorithm leaves in pieces.

use super::canvas::{Canvas, CellState};
use crate::maze::{Direction, DisjointSets, Random};

/// Opens walls in random order, each only if it joins two pieces.
pub(super) fn join_pieces(canvas: &mut Canvas, random: &mut Random) {
    let mut pieces = DisjointSets::new(canvas.index_bound());
    let mut walls = Vec::new();
    for here in canvas.free_cells() {
        for side in [Direction::East, Direction::South] {
            let beyond = canvas.beside(here, side);
            if canvas.passages(here).contains(side) {
                pieces.join(here.get(), beyond.get());
            } else if !canvas.is(beyond, CellState::Solid) {
                walls.push((here, side));
            }
        }
    }
    random.shuffle(&mut walls);
    for (here, side) in walls {
        if pieces.join(here.get(), canvas.beside(here, side).get()) {
            canvas.toggle(here, side);
        }
    }
}

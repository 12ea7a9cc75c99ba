//! Kruskal's algorithm, which also finishes what another algorithm leaves in pieces.

use super::canvas::{Canvas, State};
use crate::maze::{Direction, DisjointSets, Random};

/// Opens walls in random order, each only if it joins two pieces.
pub(super) fn join_pieces(canvas: &mut Canvas, random: &mut Random) {
    let mut pieces = DisjointSets::new(canvas.spot_count());
    let mut walls = Vec::new();
    for spot in canvas.free_spots() {
        for side in [Direction::East, Direction::South] {
            let beyond = canvas.beside(spot, side);
            if canvas.passages(spot).contains(side) {
                pieces.join(spot.index(), beyond.index());
            } else if !canvas.is(beyond, State::Solid) {
                walls.push((spot, side));
            }
        }
    }
    random.shuffle(&mut walls);
    for (spot, side) in walls {
        if pieces.join(spot.index(), canvas.beside(spot, side).index()) {
            canvas.toggle(spot, side);
        }
    }
}

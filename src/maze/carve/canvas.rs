//! The algorithms' work surface: a byte a cell, framed with solid cells so that looking at a
//! neighbour needs no test for the border.

use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Mask, Random, Size, Wall};

/// A cell's place on the canvas. Spots sort in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(u32);

impl Spot {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What an algorithm has done with a cell: bits 4 and 5 of its byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Fresh = 0x00,
    Frontier = 0x10,
    Carved = 0x20,
    Solid = 0x30,
}

// The low four bits are the passages, and the top two a direction for the algorithm's own use.
const STATE_BITS: u8 = 0x30;
const HEADING_SHIFT: u8 = 6;

#[derive(Debug)]
pub(super) struct Canvas {
    size: Size,
    /// One solid column serves as both the left and the right frame.
    stride: u32,
    offsets: [u32; 4],
    bytes: Vec<u8>,
    changes: Option<Vec<Wall>>,
}

impl Canvas {
    pub(super) fn new(mask: &Mask, record: bool) -> Self {
        let size = mask.size();
        let stride = size.width() + 1;
        let mut canvas = Self {
            size,
            stride,
            offsets: [stride.wrapping_neg(), 1, stride, u32::MAX],
            bytes: vec![State::Solid as u8; (stride * (size.height() + 2)) as usize],
            changes: record.then(Vec::new),
        };
        mask.free_cells().for_each(|cell| canvas.set_state(canvas.spot(cell), State::Fresh));
        canvas
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn is_corridor(&self) -> bool {
        self.size.width() == 1 || self.size.height() == 1
    }

    /// One more than the highest index of a spot.
    pub(super) fn spot_count(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn spot(&self, cell: Cell) -> Spot {
        Spot((cell.y + 1) * self.stride + cell.x)
    }

    /// The spots that are not solid, in reading order.
    pub(super) fn free_spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.bytes.len() as u32).map(Spot).filter(|&spot| !self.is(spot, State::Solid))
    }

    /// Marks a random cell as carved, for a maze to grow from.
    pub(super) fn plant(&mut self, random: &mut Random) -> Spot {
        loop {
            let spot = Spot(random.below(self.bytes.len()) as u32);
            if !self.is(spot, State::Solid) {
                self.set_state(spot, State::Carved);
                return spot;
            }
        }
    }

    pub(super) fn beside(&self, spot: Spot, direction: Direction) -> Spot {
        Spot(spot.0.wrapping_add(self.offsets[direction as usize]))
    }

    pub(super) fn is(&self, spot: Spot, state: State) -> bool {
        self.bytes[spot.index()] & STATE_BITS == state as u8
    }

    pub(super) fn set_state(&mut self, spot: Spot, state: State) {
        let byte = &mut self.bytes[spot.index()];
        *byte = *byte & !STATE_BITS | state as u8;
    }

    /// The ways to neighbours in this state.
    pub(super) fn around(&self, spot: Spot, state: State) -> Directions {
        Directions::matching(|direction| self.is(self.beside(spot, direction), state))
    }

    pub(super) fn heading(&self, spot: Spot) -> Direction {
        Direction::ALL[usize::from(self.bytes[spot.index()] >> HEADING_SHIFT)]
    }

    pub(super) fn set_heading(&mut self, spot: Spot, direction: Direction) {
        let byte = &mut self.bytes[spot.index()];
        *byte = *byte & !(3 << HEADING_SHIFT) | (direction as u8) << HEADING_SHIFT;
    }

    pub(super) fn passages(&self, spot: Spot) -> Directions {
        Directions::from_bits(self.bytes[spot.index()])
    }

    /// Opens a standing wall, or closes a passage, between two free cells. Gives the far one.
    #[inline]
    pub(super) fn toggle(&mut self, spot: Spot, side: Direction) -> Spot {
        let beyond = self.beside(spot, side);
        self.bytes[spot.index()] ^= Directions::NONE.with(side).bits();
        self.bytes[beyond.index()] ^= Directions::NONE.with(side.opposite()).bits();
        if let Some(changes) = &mut self.changes {
            changes
                .push(Wall::new(Cell::new(spot.0 % self.stride, spot.0 / self.stride - 1), side));
        }
        beyond
    }

    /// Toggles a wall unless a solid cell is on either side of it.
    pub(super) fn toggle_if_free(&mut self, wall: Wall) {
        let spot = self.spot(wall.cell);
        if !self.is(spot, State::Solid) && !self.is(self.beside(spot, wall.side), State::Solid) {
            self.toggle(spot, wall.side);
        }
    }

    /// Opens a wall into an uncarved cell, and gives that cell.
    #[inline]
    pub(super) fn carve(&mut self, spot: Spot, side: Direction) -> Spot {
        let beyond = self.toggle(spot, side);
        self.set_state(beyond, State::Carved);
        beyond
    }

    /// Opens every wall between free cells, as the state that a recording starts from.
    pub(super) fn clear(&mut self) {
        let changes = self.changes.take();
        Wall::all(self.size).for_each(|wall| self.toggle_if_free(wall));
        self.changes = changes;
    }

    pub(super) fn to_grid(&self) -> Grid {
        Grid::from_passages(CellMap::from_fn(self.size, |cell| self.passages(self.spot(cell))))
    }

    pub(super) fn into_changes(self) -> Vec<Wall> {
        self.changes.unwrap_or_default()
    }
}

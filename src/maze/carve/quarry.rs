//! The algorithms' work surface: a byte a cell, framed with solid cells so that looking at a
//! neighbour needs no test for the border.

use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Mask, Random, Size, Wall};

/// Which byte of the quarry is a cell's. It is quicker to move than a [`Cell`], and sorts in
/// reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellIndex(u32);

impl CellIndex {
    pub(super) fn get(self) -> usize {
        self.0 as usize
    }
}

/// What an algorithm has done with a cell: bits 4 and 5 of its byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum CellState {
    /// Nothing yet.
    Fresh = 0x00,
    /// Beside a carved cell, and waiting its turn.
    Frontier = 0x10,
    Carved = 0x20,
    Solid = 0x30,
}

// The low four bits are the passages, and the top two a direction for the algorithm's own use.
const STATE_BITS: u8 = 0x30;
const HEADING_SHIFT: u8 = 6;

#[derive(Debug)]
pub(super) struct Quarry {
    size: Size,
    /// One solid column serves as both the left and the right frame.
    stride: u32,
    /// What a move in each direction adds to an index. North and west wrap round, and so subtract.
    offsets: [u32; 4],
    bytes: Vec<u8>,
    /// Each wall that was opened or closed, if a record is kept.
    pub(super) changes: Option<Vec<Wall>>,
}

impl Quarry {
    pub(super) fn new(mask: &Mask) -> Self {
        let size = mask.size();
        let stride = size.width() + 1;
        let mut quarry = Self {
            size,
            stride,
            offsets: [stride.wrapping_neg(), 1, stride, u32::MAX],
            bytes: vec![CellState::Solid as u8; (stride * (size.height() + 2)) as usize],
            changes: None,
        };
        // Here and in `clear`, a loop a row is much faster than one over all cells.
        for y in 0..size.height() {
            for cell in size.row(y).filter(|&cell| mask.is_free(cell)) {
                quarry.set_state(quarry.index_of(cell), CellState::Fresh);
            }
        }
        quarry
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// Whether the free cells leave no choice: a maze must join every two that touch.
    pub(super) fn has_one_maze(&self) -> bool {
        let (mut cells, mut pairs) = (0, 0);
        for here in self.free_cells() {
            cells += 1;
            for way in [Direction::North, Direction::West] {
                pairs += u32::from(!self.is(self.beside(here, way), CellState::Solid));
            }
            // So many pairs of neighbours among so few cells must make a loop.
            if pairs >= cells {
                return false;
            }
        }
        true
    }

    /// One more than the highest index.
    pub(super) fn index_bound(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn index_of(&self, cell: Cell) -> CellIndex {
        CellIndex((cell.y + 1) * self.stride + cell.x)
    }

    /// The cells that are not solid, in reading order.
    pub(super) fn free_cells(&self) -> impl Iterator<Item = CellIndex> {
        (0..self.bytes.len() as u32).map(CellIndex).filter(|&here| !self.is(here, CellState::Solid))
    }

    /// Marks a random cell as carved, for a maze to grow from.
    pub(super) fn plant(&mut self, random: &mut Random) -> CellIndex {
        loop {
            let here = CellIndex(random.below(self.bytes.len()) as u32);
            if !self.is(here, CellState::Solid) {
                self.set_state(here, CellState::Carved);
                return here;
            }
        }
    }

    pub(super) fn beside(&self, here: CellIndex, direction: Direction) -> CellIndex {
        CellIndex(here.0.wrapping_add(self.offsets[direction as usize]))
    }

    pub(super) fn is(&self, here: CellIndex, state: CellState) -> bool {
        self.bytes[here.get()] & STATE_BITS == state as u8
    }

    pub(super) fn set_state(&mut self, here: CellIndex, state: CellState) {
        let byte = &mut self.bytes[here.get()];
        *byte = *byte & !STATE_BITS | state as u8;
    }

    /// The ways to neighbours in this state.
    pub(super) fn around(&self, here: CellIndex, state: CellState) -> Directions {
        Directions::matching(|direction| self.is(self.beside(here, direction), state))
    }

    pub(super) fn heading(&self, here: CellIndex) -> Direction {
        Direction::ALL[usize::from(self.bytes[here.get()] >> HEADING_SHIFT)]
    }

    pub(super) fn set_heading(&mut self, here: CellIndex, direction: Direction) {
        let byte = &mut self.bytes[here.get()];
        *byte = *byte & !(3 << HEADING_SHIFT) | (direction as u8) << HEADING_SHIFT;
    }

    pub(super) fn passages(&self, here: CellIndex) -> Directions {
        Directions::from_bits(self.bytes[here.get()])
    }

    /// Opens a standing wall, or closes a passage, between two free cells. Gives the far one.
    #[inline]
    pub(super) fn toggle(&mut self, here: CellIndex, side: Direction) -> CellIndex {
        let beyond = self.beside(here, side);
        self.bytes[here.get()] ^= Directions::NONE.with(side).bits();
        self.bytes[beyond.get()] ^= Directions::NONE.with(side.opposite()).bits();
        if let Some(changes) = &mut self.changes {
            let cell = Cell::new(here.0 % self.stride, here.0 / self.stride - 1);
            changes.push(Wall::new(cell, side));
        }
        beyond
    }

    /// Toggles a wall unless a solid cell is on either side of it.
    pub(super) fn toggle_if_free(&mut self, wall: Wall) {
        let here = self.index_of(wall.cell);
        if !self.is(here, CellState::Solid)
            && !self.is(self.beside(here, wall.side), CellState::Solid)
        {
            self.toggle(here, wall.side);
        }
    }

    /// Opens a wall into an uncarved cell, and gives that cell.
    #[inline]
    pub(super) fn carve(&mut self, here: CellIndex, side: Direction) -> CellIndex {
        let beyond = self.toggle(here, side);
        self.set_state(beyond, CellState::Carved);
        beyond
    }

    /// Opens every wall between free cells, as the state that a recording starts from.
    pub(super) fn clear(&mut self) {
        let changes = self.changes.take();
        for y in 0..self.size.height() {
            for cell in self.size.row(y) {
                self.toggle_if_free(Wall::new(cell, Direction::East));
                self.toggle_if_free(Wall::new(cell, Direction::South));
            }
        }
        self.changes = changes;
    }

    pub(super) fn to_grid(&self) -> Grid {
        Grid::from_passages(CellMap::from_fn(self.size, |cell| self.passages(self.index_of(cell))))
    }
}

//! Tiles read as walls and cells that take turns, across and down.

use super::mosaic::Mosaic;
use crate::maze::{Cell, Direction, Directions, Wall};

/// How thick a wall and a cell are along one axis, in tiles.
#[derive(Debug, Clone, Copy)]
struct Rhythm {
    wall: u32,
    cell: u32,
}

impl Rhythm {
    const EVEN: Self = Self { wall: 1, cell: 1 };

    /// Those that fill so many tiles and end in a wall, the shortest first.
    fn filling(tiles: u32) -> impl Iterator<Item = Self> {
        const KNOWN: [(u32, u32); 8] =
            [(1, 1), (1, 2), (2, 2), (1, 3), (1, 4), (2, 4), (3, 3), (1, 5)];
        let known = KNOWN.into_iter().map(|(wall, cell)| Self { wall, cell });
        known
            .filter(move |rhythm| tiles > rhythm.period() && tiles % rhythm.period() == rhythm.wall)
    }

    fn period(self) -> u32 {
        self.wall + self.cell
    }

    /// Bands take turns: wall 0, cell 0, wall 1 and so on. So a cell's band is odd.
    fn band_at(self, tile: u32) -> u32 {
        2 * (tile / self.period()) + u32::from(tile % self.period() >= self.wall)
    }

    fn first_tile(self, band: u32) -> u32 {
        band / 2 * self.period() + band % 2 * self.wall
    }
}

/// A way to read tiles as walls and cells that take turns.
#[derive(Debug)]
pub(super) struct Lattice {
    across: Rhythm,
    down: Rhythm,
    /// The bands of the east wall and of the south wall.
    last: Cell,
}

impl Lattice {
    /// The lattice that the tiles keep to, if there is one.
    pub(super) fn fitting(tiles: &Mosaic) -> Option<Self> {
        // A wide passage also reads as narrow ones with their posts left out, so posts come first.
        for needs_posts in [true, false] {
            for down in Rhythm::filling(tiles.height) {
                for across in Rhythm::filling(tiles.width) {
                    let lattice = Self::new(tiles, across, down);
                    if tiles.all().all(|tile| lattice.fits(tiles, tile, needs_posts)) {
                        return Some(lattice);
                    }
                }
            }
        }
        None
    }

    /// The first and the last tile that break the plainest lattice. If only the drawing's size
    /// does, both are its last tile.
    pub(super) fn misfits(tiles: &Mosaic) -> [Cell; 2] {
        let plainest = Self::new(tiles, Rhythm::EVEN, Rhythm::EVEN);
        let mut misfits = tiles.all().filter(|&tile| !plainest.fits(tiles, tile, false));
        let first = misfits.next().unwrap_or(Cell::new(tiles.width - 1, tiles.height - 1));
        [first, misfits.last().unwrap_or(first)]
    }

    fn new(tiles: &Mosaic, across: Rhythm, down: Rhythm) -> Self {
        let last = Cell::new(across.band_at(tiles.width - 1), down.band_at(tiles.height - 1));
        Self { across, down, last }
    }

    /// The width and the height of the maze.
    pub(super) fn cells(&self) -> [u32; 2] {
        [self.last.x / 2, self.last.y / 2]
    }

    pub(super) fn tile_of(&self, wall: Wall) -> Cell {
        self.first_tile(Cell::new(2 * wall.cell.x + 1, 2 * wall.cell.y + 1).step(wall.side))
    }

    /// The cell that a tile lies in, or is a gap into. `None` between two cells.
    pub(super) fn cell_at(&self, tile: Cell) -> Option<Cell> {
        let bands = self.bands_at(tile);
        let (x, y) = (bands.x.clamp(1, self.last.x - 1), bands.y.clamp(1, self.last.y - 1));
        if x % 2 == 1 && y % 2 == 1 { Some(Cell::new(x / 2, y / 2)) } else { None }
    }

    fn bands_at(&self, tile: Cell) -> Cell {
        Cell::new(self.across.band_at(tile.x), self.down.band_at(tile.y))
    }

    fn first_tile(&self, bands: Cell) -> Cell {
        Cell::new(self.across.first_tile(bands.x), self.down.first_tile(bands.y))
    }

    /// A wall, a cell or a post must be solid or free throughout. A passage must have free cells at
    /// its ends, and a post may be left out only where no wall meets it.
    fn fits(&self, tiles: &Mosaic, tile: Cell, needs_posts: bool) -> bool {
        let bands = self.bands_at(tile);
        if tiles.is_free(tile) != tiles.is_free(self.first_tile(bands)) {
            return false;
        }
        if !tiles.is_free(tile) {
            return true;
        }
        let (mut solid, mut outside) = (Directions::NONE, Directions::NONE);
        for way in Direction::ALL {
            let next = bands.step(way);
            if next.x > self.last.x || next.y > self.last.y {
                outside = outside.with(way);
            } else if !tiles.is_free(self.first_tile(next)) {
                solid = solid.with(way);
            }
        }
        match (bands.x % 2 == 1, bands.y % 2 == 1) {
            (true, true) => true,
            (false, true) => !solid.contains(Direction::East) && !solid.contains(Direction::West),
            (true, false) => !solid.contains(Direction::North) && !solid.contains(Direction::South),
            (false, false) => !needs_posts && solid.is_empty() && outside.is_empty(),
        }
    }
}

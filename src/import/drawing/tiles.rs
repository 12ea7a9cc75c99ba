//! Makes cells of a grid of blocks.
//!
//! Mostly walls and cells take turns, across and down. Where they do not, each free character is
//! a cell.

use super::census::Census;
use super::letters::{Alphabet, Meaning};
use super::sketch::{self, Sketch};
use super::text::{self, BlockStyle, Drawing};
use crate::import::ReadError;
use crate::maze::{Cell, Direction, Directions, Marks, TextPosition, Wall};

pub(super) fn trace(
    drawing: &Drawing,
    style: &BlockStyle,
    marks: &Marks,
) -> Result<Sketch, ReadError> {
    let alphabet = Alphabet::of_blocks(marks, &style.wall);
    let tiles = Tiles::of(drawing, style, &alphabet)?;
    let Some(lattice) = Lattice::fitting(&tiles) else {
        let misfits = Lattice::misfits(&tiles);
        tiles.check_rows(misfits)?;
        let last = Cell::new(tiles.width - 1, tiles.height - 1);
        return trace_each_tile(tiles, misfits.map_or(last, |[first, _]| first), alphabet);
    };
    // A letter between two cells shows that each tile is meant to be a cell.
    let mut lettered = tiles.census.letters.iter().map(|letter| letter.cell);
    match lettered.find(|&tile| lattice.is_between_cells(tile)) {
        Some(misfit) => trace_each_tile(tiles, misfit, alphabet),
        None => trace_lattice(tiles, &lattice, alphabet),
    }
}

fn trace_lattice(tiles: Tiles, lattice: &Lattice, alphabet: Alphabet) -> Result<Sketch, ReadError> {
    let (width, height) = (lattice.last.x / 2, lattice.last.y / 2);
    let mut sketch = Sketch::new(width as usize, height as usize, alphabet)?;
    for cell in sketch.grid.size().cells() {
        sketch.floor += u32::from(tiles.is_free(lattice.first_tile(bands_of(cell))));
        for side in Direction::ALL {
            let tile = lattice.first_tile(bands_of(cell).step(side));
            if tiles.is_free(tile) {
                sketch.open(Wall::new(cell, side), tiles.position(tile));
            }
        }
    }
    sketch.census = tiles.census;
    for found in sketch.census.all_mut() {
        found.gap = lattice.outer_wall_at(found.cell);
        found.cell = lattice.cell_near(found.cell);
    }
    Ok(sketch)
}

fn trace_each_tile(tiles: Tiles, misfit: Cell, alphabet: Alphabet) -> Result<Sketch, ReadError> {
    let mut sketch = Sketch::new(tiles.width as usize, tiles.height as usize, alphabet)?;
    let size = sketch.grid.size();
    sketch.has_a_cell_a_block = true;
    // A grid that is open at its first and last corner is meant to be crossed from one to the other.
    let is_crossed = tiles.has_passage(Cell::new(0, 0)) && tiles.has_passage(size.last());
    let has_gaps = tiles.style.is_walled && !is_crossed;
    if has_gaps {
        sketch.off_grid = Some(tiles.position(misfit));
    }
    for cell in size.cells().filter(|&cell| tiles.is_free(cell)) {
        sketch.floor += 1;
        for side in Direction::ALL {
            let wall = Wall::new(cell, side);
            let is_open = if size.contains(wall.beyond()) {
                tiles.is_free(wall.beyond())
            } else {
                // Free tiles side by side in the outer wall are one gap, so only the leftmost counts,
                // as seen from inside.
                has_gaps && !tiles.is_free(cell.step(side.turned(3)))
            };
            if is_open {
                sketch.open(wall, tiles.position(cell));
            }
        }
    }
    sketch.census = tiles.census;
    Ok(sketch)
}

/// A tile is one character of the drawing. It is named by a [`Cell`], from the frame's corner.
#[derive(Debug)]
struct Tiles<'a> {
    drawing: &'a Drawing<'a>,
    style: &'a BlockStyle,
    width: u32,
    height: u32,
    is_free: Vec<bool>,
    /// The `cell` of each of its characters is a tile.
    census: Census,
}

impl<'a> Tiles<'a> {
    fn of(
        drawing: &'a Drawing,
        style: &'a BlockStyle,
        alphabet: &Alphabet,
    ) -> Result<Self, ReadError> {
        let (sides, spacing) = (drawing.sides, style.spacing);
        let (width, height) = (sides.width() / spacing + 1, drawing.lines.len());
        drawing.check_size(spacing)?;
        let (mut is_free, mut census) = (Vec::with_capacity(width * height), Census::default());
        for (line, y) in drawing.lines.iter().zip(0..) {
            let row = line.symbols();
            // Beside an outer wall, arrows and words may stand. With none, they would be cells.
            row.check_margins(sides, |symbol| match alphabet.meaning(symbol) {
                Meaning::Wall => true,
                _ => symbol != ' ' && !style.is_walled,
            })?;
            for (column, x) in sides.columns(spacing).zip(0..) {
                let meaning = alphabet.meaning(row.at(column));
                is_free.push(meaning != Meaning::Wall);
                census.add(row.letter(column, Cell::new(x, y)), meaning)?;
                let mut between = column + 1..sides.right.min(column + spacing);
                if let Some(stray) = between.find(|&column| row.at(column) != ' ') {
                    let fault = "this lies between two columns: line it up with the other rows";
                    return Err(row.misdrawn(stray, fault));
                }
            }
        }
        Ok(Self { drawing, style, width: width as u32, height: height as u32, is_free, census })
    }

    /// False outside the drawing.
    fn is_free(&self, Cell { x, y }: Cell) -> bool {
        x < self.width && y < self.height && self.is_free[(y * self.width + x) as usize]
    }

    fn has_passage(&self, tile: Cell) -> bool {
        self.is_free(tile) && Direction::ALL.iter().any(|&way| self.is_free(tile.step(way)))
    }

    fn position(&self, tile: Cell) -> TextPosition {
        let column = self.drawing.sides.left + tile.x as usize * self.style.spacing;
        TextPosition { line: self.drawing.lines[tile.y as usize].number, column: column + 1 }
    }

    /// Refuses a row that has lost a character, and an empty line that may be a row or part two
    /// mazes. To read each character as a cell would hide them.
    fn check_rows(&self, misfits: Option<[Cell; 2]>) -> Result<(), ReadError> {
        let lines = self.drawing.lines;
        let step = text::line_step(lines);
        let right = self.drawing.sides.right;
        let could_be_lattice = self.style.is_walled && self.width % 2 == 1 && self.height % 2 == 1;
        for (y, line) in lines.iter().enumerate() {
            // An editor trims a row that ends in a gap too, but that one breaks no lattice around it.
            let is_near = |tile: &Cell| tile.y.abs_diff(y as u32) <= 1;
            let breaks_lattice =
                could_be_lattice && misfits.is_some_and(|both| both.iter().all(is_near));
            let is_short = line.extent.right < right;
            if is_short && (!self.style.has_spaces || (breaks_lattice && line.length <= right)) {
                let fault = "this row is shorter than the others: line it up with them";
                return Err(line.symbols().misdrawn(line.extent.right + 1, fault));
            }
            if y == 0 || line.number <= lines[y - 1].number + step {
                continue;
            }
            if self.style.is_loose() {
                let fault = "the empty line above may be a row: fill it with `.`, or delete it";
                return Err(line.symbols().misdrawn(self.drawing.sides.left, fault));
            }
            if self.could_be_outer_wall(y - 1) && self.could_be_outer_wall(y) {
                return Err(line.symbols().misdrawn(self.drawing.sides.left, sketch::SECOND_MAZE));
            }
        }
        Ok(())
    }

    /// Whether a row has no more gaps than a maze has ends.
    fn could_be_outer_wall(&self, y: usize) -> bool {
        (0..self.width).filter(|&x| self.is_free(Cell::new(x, y as u32))).count() <= 2
    }

    fn all(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)))
    }
}

/// How thick a wall and a cell are along one axis, in tiles.
#[derive(Debug, Clone, Copy)]
struct Rhythm {
    wall: u32,
    cell: u32,
}

impl Rhythm {
    const EVEN: Self = Self { wall: 1, cell: 1 };

    /// The usual ones that fill so many tiles, the shortest first.
    fn filling(tiles: u32) -> impl Iterator<Item = Self> {
        const KNOWN: [(u32, u32); 8] =
            [(1, 1), (1, 2), (2, 2), (1, 3), (1, 4), (2, 4), (3, 3), (1, 5)];
        let known = KNOWN.into_iter().map(|(wall, cell)| Self { wall, cell });
        known.filter(move |rhythm| rhythm.fills(tiles))
    }

    /// Whether so many tiles hold a cell, and end in a wall.
    fn fills(self, tiles: u32) -> bool {
        tiles > self.period() && tiles % self.period() == self.wall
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

fn bands_of(cell: Cell) -> Cell {
    Cell::new(2 * cell.x + 1, 2 * cell.y + 1)
}

/// A way to read tiles as walls and cells that take turns.
#[derive(Debug)]
struct Lattice {
    across: Rhythm,
    down: Rhythm,
    /// The bands of the east wall and of the south wall.
    last: Cell,
}

impl Lattice {
    /// The lattice that the tiles keep to, if there is one.
    fn fitting(tiles: &Tiles) -> Option<Self> {
        // A wide passage also reads as narrow ones with their posts left out, so posts come first.
        for needs_posts in [true, false] {
            for down in Rhythm::filling(tiles.height) {
                for across in Rhythm::filling(tiles.width) {
                    let lattice = Self::new(tiles, across, down);
                    if tiles.all().all(|tile| lattice.fits(tiles, tile, needs_posts)) {
                        let is_a_room = lattice.is_a_room(tiles, needs_posts);
                        return if is_a_room { None } else { Some(lattice) };
                    }
                }
            }
        }
        None
    }

    /// Whether the tiles are only an open room, which fits any lattice with wide cells or missing posts.
    /// A real lattice has over a third of its inner posts, and an inner wall or several posts.
    fn is_a_room(&self, tiles: &Tiles, has_all_posts: bool) -> bool {
        if has_all_posts && [self.across, self.down].iter().all(|rhythm| rhythm.wall == rhythm.cell)
        {
            return false;
        }
        let (mut has_wall, mut posts, mut standing) = (false, 0, 0);
        for y in 1..self.last.y {
            for x in 1..self.last.x {
                let stands = !tiles.is_free(self.first_tile(Cell::new(x, y)));
                if x % 2 == 0 && y % 2 == 0 {
                    posts += 1;
                    standing += u32::from(stands);
                } else {
                    has_wall |= stands;
                }
            }
        }
        // Rooms of dots with a door between them are far likelier than a wide maze of four cells.
        let is_too_small = posts <= 1 && !tiles.style.has_spaces;
        is_too_small || standing * 3 <= posts || !(has_wall || standing > 1)
    }

    /// The first and the last tile that break the plainest lattice, if any does.
    fn misfits(tiles: &Tiles) -> Option<[Cell; 2]> {
        let plainest = Self::new(tiles, Rhythm::EVEN, Rhythm::EVEN);
        let mut misfits = tiles.all().filter(|&tile| !plainest.fits(tiles, tile, false));
        let first = misfits.next()?;
        Some([first, misfits.last().unwrap_or(first)])
    }

    fn new(tiles: &Tiles, across: Rhythm, down: Rhythm) -> Self {
        let last = Cell::new(across.band_at(tiles.width - 1), down.band_at(tiles.height - 1));
        Self { across, down, last }
    }

    fn is_between_cells(&self, tile: Cell) -> bool {
        self.inner_bands_at(tile) != bands_of(self.cell_near(tile))
    }

    /// The cell that a tile lies in or is a gap into, or else the next one.
    fn cell_near(&self, tile: Cell) -> Cell {
        let bands = self.inner_bands_at(tile);
        Cell::new(bands.x / 2, bands.y / 2)
    }

    /// A gap in the outer wall counts as the cell inside it.
    fn inner_bands_at(&self, tile: Cell) -> Cell {
        let bands = self.bands_at(tile);
        Cell::new(bands.x.clamp(1, self.last.x - 1), bands.y.clamp(1, self.last.y - 1))
    }

    /// The side whose outer wall a tile lies in.
    fn outer_wall_at(&self, tile: Cell) -> Option<Direction> {
        let (bands, inner) = (self.bands_at(tile), self.inner_bands_at(tile));
        Direction::ALL.into_iter().find(|&side| inner.step(side) == bands)
    }

    fn bands_at(&self, tile: Cell) -> Cell {
        Cell::new(self.across.band_at(tile.x), self.down.band_at(tile.y))
    }

    fn first_tile(&self, bands: Cell) -> Cell {
        Cell::new(self.across.first_tile(bands.x), self.down.first_tile(bands.y))
    }

    /// A wall, a cell or a post must be solid or free throughout. A passage must have free cells at
    /// its ends, and a post may be left out only where no wall meets it.
    fn fits(&self, tiles: &Tiles, tile: Cell, needs_posts: bool) -> bool {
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

//! Drawings made of one solid character, such as `#` or `█`:
//!
//! ```text
//! #####    ##########
//! #S  #    ##S     ##
//! ### #    ######  ##
//! #E  #    ##E     ##
//! #####    ##########
//! ```
//!
//! Mostly walls and cells take turns, across and down. Where they do not, each free character is
//! a cell.

use super::letters::{self, Letter};
use super::sketch::Sketch;
use super::text::{Drawing, Sides, TextLine};
use super::{sketch, text};
use crate::maze::{Cell, Direction, Directions, Error, ReadError, Size, TextPosition, Wall};

/// Characters that draw lines or write hex digits, and so cannot be a block.
const NEVER_SOLID: &str = "|-_=.023456789ABCDEFabcdef";

pub(super) fn find<'a>(lines: &'a [TextLine<'a>]) -> Option<Drawing<'a>> {
    let solid = solid_of(lines)?;
    let drawn = lines.iter().filter(|line| is_all_blocks(line, solid));
    let sides = Sides::usual(drawn.filter_map(|line| line.sides(solid)))?;
    // A line that is a little too long or too short is a slip in the drawing, and no title.
    let span = text::span(lines, |line| {
        line.sides(solid).is_some_and(|own| {
            own == sides || (is_all_blocks(line, solid) && own.width() * 4 >= sides.width() * 3)
        })
    })?;
    let lines = &lines[span];
    // Rules or fences above and below another kind of drawing are not its walls.
    let is_drawn = |symbol| symbol == solid || is_free(symbol, solid) || letters::is_known(symbol);
    let drawn = lines.iter().filter(|line| line.trimmed().chars().all(is_drawn)).count();
    if lines.len() < 3 || drawn * 2 <= lines.len() { None } else { Some(Drawing { lines, sides }) }
}

/// The character that most lines both begin and end with.
fn solid_of(lines: &[TextLine]) -> Option<char> {
    text::commonest(lines.iter().filter_map(|line| {
        let first = line.trimmed().chars().next()?;
        let is_edge = line.trimmed().ends_with(first) && !NEVER_SOLID.contains(first);
        if is_edge { Some(first) } else { None }
    }))
}

fn is_all_blocks(line: &TextLine, solid: char) -> bool {
    line.trimmed().chars().all(|symbol| symbol == solid || is_free(symbol, solid))
}

fn is_free(symbol: char, solid: char) -> bool {
    // `#` draws a path only between thin walls. Here it would be a second kind of block.
    (sketch::is_mark(symbol) && symbol != '#')
        || symbol.is_whitespace()
        || (solid, symbol) == ('1', '0')
}

pub(super) fn trace(drawing: &Drawing) -> Result<Sketch, ReadError> {
    let solid = solid_of(drawing.lines).unwrap_or('#');
    let tiles = Mosaic::of(drawing, solid)?;
    let mut marked = Vec::new();
    for (line, y) in drawing.lines.iter().zip(0..) {
        let row = line.symbols();
        row.check_margins(drawing.sides, solid.encode_utf8(&mut [0; 4]))?;
        for column in drawing.sides.left..row.len().min(drawing.sides.right + 1) {
            let symbol = row.at(column);
            if symbol == solid {
                continue;
            }
            if letters::is_known(symbol) {
                let tile = tiles.at_column(column, y);
                marked.push(Letter { symbol, cell: tile, at: row.position(column) });
            } else if !is_free(symbol, solid) {
                return Err(row.unexpected(column, sketch::IN_A_CELL));
            }
        }
    }
    tiles.check_outer_walls()?;
    if let Some(lattice) = Lattice::fitting(&tiles) {
        return trace_lattice(&tiles, &lattice, marked);
    }
    let misfits = Lattice::misfits(&tiles);
    check_for_short_row(drawing, misfits)?;
    trace_each_tile(&tiles, misfits[0], marked)
}

/// If all that breaks the lattice lies in or beside a row that ends early, that row has lost a
/// character. Reading each character as a cell would hide the slip.
fn check_for_short_row(drawing: &Drawing, [first, last]: [Cell; 2]) -> Result<(), ReadError> {
    for (line, y) in drawing.lines.iter().zip(0_u32..) {
        if y.abs_diff(first.y) > 1 || y.abs_diff(last.y) > 1 {
            continue;
        }
        let row = line.symbols();
        if row.len() <= drawing.sides.right {
            let doubt = "this row is shorter than the others: line it up with them";
            return Err(row.ambiguous(row.len(), doubt));
        }
    }
    Ok(())
}

/// The `marked` letters name tiles, and are moved to the cells that those lie in.
fn trace_lattice(
    tiles: &Mosaic,
    lattice: &Lattice,
    marked: Vec<Letter>,
) -> Result<Sketch, ReadError> {
    let [width, height] = lattice.cells();
    let mut sketch = Sketch::new(width as usize, height as usize)?;
    for cell in sketch.grid.size().cells() {
        for side in Direction::ALL {
            let wall = Wall::new(cell, side);
            let tile = lattice.tile_of(wall);
            if tiles.is_free(tile) {
                sketch.open(wall, tiles.position(tile));
            }
        }
    }
    for Letter { symbol, cell: tile, at } in marked {
        let doubt = sketch::MARK_BETWEEN_CELLS;
        let cell = lattice.cell_at(tile).ok_or(ReadError::Ambiguous { at, doubt })?;
        sketch.letters.push(Letter { symbol, cell, at });
    }
    Ok(sketch)
}

fn trace_each_tile(tiles: &Mosaic, misfit: Cell, marked: Vec<Letter>) -> Result<Sketch, ReadError> {
    let size = tiles.size()?;
    let mut sketch = Sketch::new(size.width() as usize, size.height() as usize)?;
    (sketch.letters, sketch.off_grid) = (marked, Some(tiles.position(misfit)));
    for cell in size.cells().filter(|&cell| tiles.is_free(cell)) {
        for side in Direction::ALL {
            let wall = Wall::new(cell, side);
            let is_open = if size.contains(wall.beyond()) {
                tiles.is_free(wall.beyond())
            } else {
                // Free tiles side by side in the outer wall are one gap.
                !tiles.is_free(cell.step(side.turned(3)))
            };
            if is_open {
                sketch.open(wall, tiles.position(cell));
            }
        }
    }
    Ok(sketch)
}

/// The largest maze has four tiles a cell, and one more wall each way.
const MOST_TILES: usize = 5 * Size::MAX_CELLS as usize;

/// A tile is one character of the drawing. It is named by a [`Cell`], from the frame's corner.
#[derive(Debug)]
struct Mosaic<'a> {
    drawing: &'a Drawing<'a>,
    /// The columns from one tile to the next: 2 where a space follows each, as in `# # #`.
    spacing: usize,
    width: u32,
    height: u32,
    is_free: Vec<bool>,
}

impl<'a> Mosaic<'a> {
    fn of(drawing: &'a Drawing<'a>, solid: char) -> Result<Self, Error> {
        let columns = drawing.sides.left..=drawing.sides.right;
        if (drawing.sides.width() + 1).saturating_mul(drawing.lines.len()) > MOST_TILES {
            return Err(Error::TooLarge);
        }
        let is_spaced = drawing.lines.iter().all(|line| {
            let row = line.symbols();
            columns.clone().skip(1).step_by(2).all(|column| row.at(column) == ' ')
        });
        let spacing = if is_spaced { 2 } else { 1 };
        let mut is_free = Vec::new();
        for line in drawing.lines {
            let row = line.symbols();
            is_free.extend(columns.clone().step_by(spacing).map(|column| row.at(column) != solid));
        }
        let width = (drawing.sides.width() / spacing + 1) as u32;
        Ok(Self { drawing, spacing, width, height: drawing.lines.len() as u32, is_free })
    }

    /// The size of a maze with a cell for each tile.
    fn size(&self) -> Result<Size, Error> {
        sketch::size(self.width as usize, self.height as usize)
    }

    /// False outside the drawing.
    fn is_free(&self, Cell { x, y }: Cell) -> bool {
        x < self.width && y < self.height && self.is_free[(y * self.width + x) as usize]
    }

    fn at_column(&self, column: usize, y: u32) -> Cell {
        Cell::new(((column - self.drawing.sides.left) / self.spacing) as u32, y)
    }

    fn position(&self, tile: Cell) -> TextPosition {
        let column = self.drawing.sides.left + tile.x as usize * self.spacing;
        TextPosition { line: self.drawing.lines[tile.y as usize].number, column: column + 1 }
    }

    /// Refuses a drawing whose first or last line is a row of cells, as when it is cut short.
    fn check_outer_walls(&self) -> Result<(), ReadError> {
        for y in [0, self.height - 1] {
            let free = (0..self.width).filter(|&x| self.is_free(Cell::new(x, y))).count();
            if free * 2 > self.width as usize {
                let doubt = "the outer wall is missing here: draw a line of blocks";
                return Err(ReadError::Ambiguous { at: self.position(Cell::new(0, y)), doubt });
            }
        }
        Ok(())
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
struct Lattice {
    across: Rhythm,
    down: Rhythm,
    /// The bands of the east wall and of the south wall.
    last: Cell,
}

impl Lattice {
    /// The lattice that the tiles keep to, if there is one.
    fn fitting(tiles: &Mosaic) -> Option<Self> {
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
    fn misfits(tiles: &Mosaic) -> [Cell; 2] {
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
    fn cells(&self) -> [u32; 2] {
        [self.last.x / 2, self.last.y / 2]
    }

    fn tile_of(&self, wall: Wall) -> Cell {
        self.first_tile(Cell::new(2 * wall.cell.x + 1, 2 * wall.cell.y + 1).step(wall.side))
    }

    /// The cell that a tile lies in, or is a gap into. `None` between two cells.
    fn cell_at(&self, tile: Cell) -> Option<Cell> {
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

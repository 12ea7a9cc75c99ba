//! Reads back a picture that Warren drew. Its text chunks, which `draw/picture/png.rs` writes, say where
//! its cells lie. The walls and the ends are taken from the pixels, so that it may be painted over.

use super::pixels::{Hue, Pixels, Png};
use crate::import::{Drawn, ReadError};
use crate::ink::Ink;
use crate::maze::Direction::{North, West};
use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Maze, Size, Wall};

/// The colours of Warren's walls, and of the faint lines that only a puzzle has.
const PUZZLE_INKS: [Ink; 2] = [Ink::Wall, Ink::Grid];

/// `None` unless the picture is Warren's, and still has its cells where it says.
pub(super) fn read(mut png: Png) -> Result<Option<Drawn>, ReadError> {
    if let Some(rules) = png.text("Warren rules") {
        return Err(a_puzzle(&format!("a puzzle (rules: {rules})")));
    }
    let Some(board) = Place::of(&png) else { return Ok(None) };
    let seen = board.look(&mut png)?;
    let ([entry], [exit]) = (&seen.green[..], &seen.red[..]) else { return Ok(None) };
    let mut grid = Grid::closed(board.size);
    for cell in board.size.cells().filter(|&cell| !seen.is_solid[cell]) {
        for side in seen.open_sides[cell] {
            match seen.is_solid.get(cell.step(side)) {
                Some(false) => grid.open(Wall::new(cell, side)),
                None if cell != *entry && cell != *exit => {
                    return Err(ReadError::UnclearPicture(format!(
                        "the outer wall is open at {cell}, which is not an end: close it, or export the \
                         maze again without --openings"
                    )));
                }
                _ => {}
            }
        }
    }
    let mut drawn = Drawn::from(Maze::new(grid, *entry, *exit));
    drawn.fault = drawn.maze.connect(&[]).err();
    let ends = format!("entry {entry} (green), exit {exit} (red)");
    drawn.reading = Some(format!("{}, a picture of Warren's; {ends}", board.size));
    Ok(Some(drawn))
}

/// Refuses a puzzle's picture that has no text chunks, as one that an editor has saved may not.
pub(super) fn check_no_puzzle(pixels: &Pixels) -> Result<(), ReadError> {
    let has_ink = |ink: &Ink| pixels.size.cells().any(|cell| pixels.at(cell).rgb == ink.rgb());
    if PUZZLE_INKS.iter().all(has_ink) { Err(a_puzzle("a puzzle")) } else { Ok(()) }
}

fn a_puzzle(what: &str) -> ReadError {
    ReadError::UnclearPicture(format!(
        "this is a picture of {what}, and only a plain maze is read from one: export it again with \
         --format text, and read that"
    ))
}

/// Where a board lies in its picture, in pixels.
struct Place {
    size: Size,
    corner: Cell,
    side: u32,
}

/// What the middle of each cell and of each wall shows.
struct Seen {
    open_sides: CellMap<Directions>,
    is_solid: CellMap<bool>,
    /// Up to two cells of each.
    green: Vec<Cell>,
    red: Vec<Cell>,
}

impl Place {
    /// Reads a chunk such as `16x10 at 100,100 by 100 in 1800,1200`.
    fn of(png: &Png) -> Option<Self> {
        let words: Vec<&str> = png.text("Warren board")?.split(' ').collect();
        let [size, "at", corner, "by", side, "in", extent] = words[..] else { return None };
        let place = Self {
            size: size.parse().ok()?,
            corner: corner.parse().ok()?,
            side: side.parse().ok()?,
        };
        let (Cell { x, y }, [width, height]) = (place.corner, png.extent_in_rows()?);
        let fits = |start: u32, cells: u32, length: u32| {
            start > 0
                && u64::from(start) + u64::from(cells) * u64::from(place.side) <= length.into()
        };
        let is_as_drawn = extent.parse() == Ok(Cell::new(width, height))
            && place.side > 2
            && fits(x, place.size.width(), width)
            && fits(y, place.size.height(), height);
        is_as_drawn.then_some(place)
    }

    /// Samples each wall one pixel before its grid line, which even the thinnest wall covers.
    fn look(&self, png: &mut Png) -> Result<Seen, ReadError> {
        let Self { size, corner, side } = *self;
        let mut seen = Seen {
            open_sides: CellMap::filled(size, Directions::NONE),
            is_solid: CellMap::filled(size, false),
            green: Vec::new(),
            red: Vec::new(),
        };
        for _ in 1..corner.y {
            png.next_row()?;
        }
        for depth in 0..=size.height() * side {
            let (row, y) = (png.next_row()?, depth / side);
            let pixel = |x: u32, offset: u32| row.at((corner.x - 1 + x * side + offset) as usize);
            let middle = side / 2 + 1;
            if depth % side == 0 {
                for x in (0..size.width()).filter(|&x| !pixel(x, middle).is_dark()) {
                    seen.open(Cell::new(x, y), North);
                }
            } else if depth % side == middle {
                for x in (0..=size.width()).filter(|&x| !pixel(x, 0).is_dark()) {
                    seen.open(Cell::new(x, y), West);
                }
                for x in 0..size.width() {
                    let (cell, pixel) = (Cell::new(x, y), pixel(x, middle));
                    match pixel.hue() {
                        Hue::Green if seen.green.len() < 2 => seen.green.push(cell),
                        Hue::Red if seen.red.len() < 2 => seen.red.push(cell),
                        _ => seen.is_solid[cell] = pixel.is_dark(),
                    }
                }
            }
        }
        Ok(seen)
    }
}

impl Seen {
    /// Records a missing wall for both its cells, of which one may be outside the grid.
    fn open(&mut self, cell: Cell, side: Direction) {
        for (cell, side) in [(cell, side), (cell.step(side), side.opposite())] {
            if let Some(&sides) = self.open_sides.get(cell) {
                self.open_sides[cell] = sides.with(side);
            }
        }
    }
}

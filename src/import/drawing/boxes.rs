//! Drawings in box-drawing characters of any weight. A row has its own lines, or none:
//!
//! ```text
//! ┌───────┐    ┏━━━┓
//! │ S     │    ┣━╸ ┃
//! ├───╴   │    ┗━━━┛
//! │ E     │
//! └───────┘
//! ```

use super::letters::{Alphabet, Meaning};
use super::sketch::{self, Sketch};
use super::text::{self, Drawing, Kind, Sides, Symbols, TextLine};
use crate::import::ReadError;
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction, Directions, Wall};

/// The distances from post to post that are tried, the likeliest first.
const PITCHES_ACROSS: [usize; 5] = [4, 6, 5, 3, 2];
const PITCHES_DOWN: [usize; 2] = [2, 3];
/// So many junctions do not all keep to a wider pitch by chance.
const ENOUGH_JUNCTIONS: usize = 12;

/// The ways in which a character's lines leave it.
fn arms(symbol: char) -> Directions {
    let ways: &[Direction] = match symbol {
        '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '╼' | '╾' => {
            &[East, West]
        }
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '╽' | '╿' => {
            &[North, South]
        }
        '┌'..='┏' | '╒'..='╔' | '╭' => &[East, South],
        '┐'..='┓' | '╕'..='╗' | '╮' => &[South, West],
        '└'..='┗' | '╘'..='╚' | '╰' => &[North, East],
        '┘'..='┛' | '╛'..='╝' | '╯' => &[North, West],
        '├'..='┣' | '╞'..='╠' => &[North, East, South],
        '┤'..='┫' | '╡'..='╣' => &[North, South, West],
        '┬'..='┳' | '╤'..='╦' => &[East, South, West],
        '┴'..='┻' | '╧'..='╩' => &[North, East, West],
        '┼'..='╋' | '╪'..='╬' => &Direction::ALL,
        '╵' | '╹' => &[North],
        '╶' | '╺' => &[East],
        '╷' | '╻' => &[South],
        '╴' | '╸' => &[West],
        _ => &[],
    };
    ways.iter().copied().collect()
}

fn is_line(symbol: char) -> bool {
    !arms(symbol).is_empty()
}

/// Some draw a `+` at every post.
fn is_line_or_post(symbol: char) -> bool {
    is_line(symbol) || symbol == '+'
}

/// Whether a character is a piece of a straight wall that runs this way.
fn runs(symbol: char, way: Direction) -> bool {
    arms(symbol) == Directions::NONE.with(way).with(way.opposite())
}

pub(super) fn find<'a>(lines: &'a [TextLine<'a>]) -> Option<Drawing<'a>> {
    let has_lines = |line: &TextLine| line.trimmed().contains(is_line);
    // An empty line parts a boxed title from the maze.
    let step = text::line_step(lines);
    let boxes = lines.chunk_by(|above, below| {
        has_lines(above) && has_lines(below) && below.number == above.number + step
    });
    let lines = boxes.max_by_key(|lines| lines.len()).filter(|lines| lines.len() > 1)?;
    // Among other walls, such characters are a path; and one that stands alone is a block.
    let framed = lines.iter().filter(|line| line.trimmed().starts_with(is_line_or_post)).count();
    let has_sides = lines.iter().any(|line| line.trimmed().contains(|symbol| runs(symbol, South)));
    let has_corner =
        lines[0].trimmed().starts_with(|first| arms(first).len() == 2 && !runs(first, East));
    if framed * 2 < lines.len() || !(has_sides || has_corner) || is_title(lines) {
        return None;
    }
    let sides = Sides::usual(lines.iter().filter_map(|line| line.sides(is_line_or_post)))?;
    Some(Drawing { lines, sides, kind: Kind::Boxes })
}

/// Refuses another box as large as the drawing, which was the last of the tallest.
pub(super) fn check_is_alone(lines: &[TextLine], drawing: &Drawing) -> Result<(), ReadError> {
    let above = &lines[..lines.partition_point(|line| line.number < drawing.lines[0].number)];
    match find(above) {
        Some(other) if other.lines.len() == drawing.lines.len() => {
            Err(drawing.lines[0].symbols().misdrawn(drawing.sides.left, sketch::SECOND_MAZE))
        }
        _ => Ok(()),
    }
}

/// Whether a box holds a word, and no wall leaves its sides.
fn is_title(lines: &[TextLine]) -> bool {
    let mut has_word = false;
    for text in lines.iter().map(TextLine::trimmed) {
        if text.contains(|symbol| arms(symbol).len() > 2) {
            return false;
        }
        has_word |= text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 2);
    }
    has_word
}

pub(super) fn trace(drawing: &Drawing, alphabet: Alphabet) -> Result<Sketch, ReadError> {
    drawing.check_size(1)?;
    let boxes = BoxGrid::of(drawing);
    let Sides { left, right } = drawing.sides;
    for outer in [&boxes.rows[0], &boxes.rows[boxes.rows.len() - 1]] {
        let across = |&column: &usize| arms(outer.at(column)).contains(East);
        if (left..right).filter(across).count() * 3 < drawing.sides.width() {
            return Err(outer.misdrawn(left, "the outer wall is missing here: draw it"));
        }
    }
    let (width, height) = (drawing.sides.width(), boxes.rows.len() - 1);
    let mut sketch = Sketch::new(width / boxes.across, height / boxes.down, alphabet)?;
    for (y, row) in boxes.rows.iter().enumerate() {
        row.check_margins(drawing.sides, is_line)?;
        for x in 0..=width {
            boxes.read(&mut sketch, Spot { x, y })?;
        }
    }
    let last = sketch.grid.size().last();
    for cell in sketch.grid.size().cells() {
        boxes.trace_wall(&mut sketch, Wall::new(cell, North))?;
        boxes.trace_wall(&mut sketch, Wall::new(cell, West))?;
        if cell.x == last.x {
            boxes.trace_wall(&mut sketch, Wall::new(cell, East))?;
        }
        if cell.y == last.y {
            boxes.trace_wall(&mut sketch, Wall::new(cell, South))?;
        }
    }
    Ok(sketch)
}

/// A character's place, from the drawing's top left corner.
#[derive(Debug, Clone, Copy)]
struct Spot {
    x: usize,
    y: usize,
}

/// A drawing's characters, and how far apart its posts stand.
struct BoxGrid {
    rows: Vec<Symbols>,
    left: usize,
    across: usize,
    down: usize,
}

impl BoxGrid {
    fn of(drawing: &Drawing) -> Self {
        let rows: Vec<Symbols> = drawing.lines.iter().map(TextLine::symbols).collect();
        let mut boxes = Self { rows, left: drawing.sides.left, across: 1, down: 1 };
        let last = Spot { x: drawing.sides.width(), y: boxes.rows.len() - 1 };
        boxes.across = boxes.pitch(last, East, &PITCHES_ACROSS);
        boxes.down = boxes.pitch(last, South, &PITCHES_DOWN);
        boxes
    }

    /// The distance between posts along one way. All but a straight wall that runs that way is in
    /// line with them.
    fn pitch(&self, last: Spot, way: Direction, pitches: &[usize]) -> usize {
        let along = |spot: Spot| if way == East { spot.x } else { spot.y };
        let (mut posts, mut junctions) = (vec![0; along(last)], vec![0; along(last)]);
        for y in 0..=last.y {
            for spot in (0..=last.x).map(|x| Spot { x, y }) {
                let (symbol, offset) = (self.at(spot), along(spot));
                let is_inner = 0 < offset && offset < along(last);
                if is_inner && is_line_or_post(symbol) && !runs(symbol, way) {
                    posts[offset] += 1;
                }
                if is_inner && arms(symbol).len() > 2 {
                    junctions[offset] += 1;
                }
            }
        }
        // A path that is drawn in lines too would pass for more walls, but it has no junctions.
        let all_junctions: usize = junctions.iter().sum();
        let fits_junctions = |pitch: usize| {
            all_junctions >= ENOUGH_JUNCTIONS
                && junctions.iter().step_by(pitch).sum::<usize>() == all_junctions
        };
        let mut dividing = pitches.to_vec();
        dividing.retain(|&pitch| along(last).is_multiple_of(pitch));
        for &pitch in &dividing {
            if text::keep_to(&posts, pitch) || fits_junctions(pitch) {
                return pitch;
            }
        }
        // Every character is a post only if most places have one. Otherwise, a wall has slipped.
        let is_dense = posts.iter().filter(|&&count| count > 0).count() * 2 + 1 >= along(last);
        match dividing.first() {
            Some(&likeliest) if !is_dense => likeliest,
            _ => 1,
        }
    }

    fn at(&self, spot: Spot) -> char {
        self.rows[spot.y].at(self.left + spot.x)
    }

    fn misdrawn(&self, spot: Spot, fault: &'static str) -> ReadError {
        self.rows[spot.y].misdrawn(self.left + spot.x, fault)
    }

    /// Reads a character in a cell, and checks one on a post. The others belong to a wall.
    fn read(&self, sketch: &mut Sketch, spot: Spot) -> Result<(), ReadError> {
        let symbol = self.at(spot);
        match (spot.x % self.across, spot.y % self.down) {
            (0, 0) if is_line(symbol) || sketch.alphabet.meaning(symbol) == Meaning::Floor => {
                Ok(())
            }
            (0, 0) => Err(self.misdrawn(spot, "this mark is on a corner: move it into a cell")),
            (0, _) | (_, 0) => Ok(()),
            _ if is_line(symbol) => {
                let fault = "this line is inside a cell: line it up with the walls, or remove it";
                Err(self.misdrawn(spot, fault))
            }
            _ => {
                let cell = Cell::new((spot.x / self.across) as u32, (spot.y / self.down) as u32);
                let (row, column) = (&self.rows[spot.y], self.left + spot.x);
                // A block is no path here, since the lines may be only a frame round a maze of blocks.
                sketch.read_cell(cell, row, column..column + 1)
            }
        }
    }

    fn trace_wall(&self, sketch: &mut Sketch, wall: Wall) -> Result<(), ReadError> {
        let x = (wall.cell.x as usize + usize::from(wall.side == East)) * self.across;
        let y = (wall.cell.y as usize + usize::from(wall.side == South)) * self.down;
        let (way, pitch) = match wall.side {
            North | South => (East, self.across),
            East | West => (South, self.down),
        };
        let spot =
            |step| if way == East { Spot { x: x + step, y } } else { Spot { x, y: y + step } };
        let drawn = (1..pitch).filter(|&step| runs(self.at(spot(step)), way)).count();
        if 0 < drawn && drawn < pitch - 1 {
            return Err(self.misdrawn(spot(1), sketch::PARTLY_DRAWN_WALL));
        }
        if drawn > 0 || (pitch == 1 && are_joined(self.at(spot(0)), way, self.at(spot(1)))) {
            return Ok(());
        }
        sketch.open(wall, self.rows[spot(1).y].position(self.left + spot(1).x));
        for between in (1..pitch).map(spot) {
            let symbol = self.at(between);
            // A stroke through a gap is an arrow.
            if arms(symbol).contains(way) || arms(symbol).contains(way.opposite()) {
                return Err(self.misdrawn(between, sketch::PARTLY_DRAWN_WALL));
            } else if !is_line(symbol) {
                sketch.read_opening(wall, &self.rows[between.y], self.left + between.x)?;
            }
        }
        Ok(())
    }
}

/// Whether a wall joins two posts that have no character between them. Where a program has no half
/// strokes, a wall ends in a whole one or in none, so a straight stroke alone proves nothing.
fn are_joined(first: char, way: Direction, second: char) -> bool {
    match (arms(first).contains(way), arms(second).contains(way.opposite())) {
        (true, true) => true,
        (true, false) => !runs(first, way) && second == ' ',
        (false, true) => !runs(second, way) && first == ' ',
        (false, false) => false,
    }
}

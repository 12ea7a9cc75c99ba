//! Drawings with a post at each corner, and cells of any one width:
//!
//! ```text
//! +---+---+    o--o--o
//! | s     |    |S    |
//! +---+   +    o--o  o
//! | t     |    |G    |
//! +---+---+    o--o--o
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::letters::{self, Alphabet};
use super::sketch::{self, Sketch, is_bar, wall_before};
use super::text::{self, Drawing, Kind, Sides, Symbols, TextLine};
use crate::import::ReadError;
use crate::maze::{Cell, Direction, Wall};

const POSTS: &str = "+oO";
const DASHES: &str = "-=_–—─";

pub(super) fn find<'a>(lines: &'a [TextLine<'a>]) -> Option<Drawing<'a>> {
    let post = post_of(lines)?;
    let is_post = |symbol| symbol == post;
    let fences = lines.iter().filter(|line| is_fence(line, post));
    let sides = Sides::usual(fences.filter_map(|line| line.sides(is_post)))?;
    let mut span =
        text::span(lines, |line| is_fence(line, post) && line.sides(is_post) == Some(sides))?;
    // A row beyond these has lost its outer wall, or that wall has a slip. Both must be refused.
    if lines[..span.start].last().is_some_and(is_row) {
        span.start = span.start.saturating_sub(2);
    }
    if lines.get(span.end).is_some_and(is_row) {
        span.end = lines.len().min(span.end + 2);
    }
    (span.len() >= 2).then(|| Drawing { lines: &lines[span], sides, kind: Kind::Posts })
}

fn post_of(lines: &[TextLine]) -> Option<char> {
    let dashed = lines.iter().map(TextLine::trimmed).filter(|text| text.contains(is_dash));
    let firsts = dashed.filter_map(|text| text.chars().next());
    text::commonest(firsts.filter(|&first| POSTS.contains(first)))
}

fn is_dash(symbol: char) -> bool {
    DASHES.contains(symbol)
}

fn is_row(line: &TextLine) -> bool {
    line.trimmed().starts_with('|')
}

/// A fence is a line of posts, with the walls between them.
fn is_fence(line: &TextLine, post: char) -> bool {
    line.trimmed().starts_with(post) && !line.trimmed().contains('|')
}

pub(super) fn trace(drawing: &Drawing, alphabet: Alphabet) -> Result<Sketch, ReadError> {
    let columns = Columns::of(drawing);
    let lines = drawing.lines;
    let fences: Vec<usize> =
        (0..lines.len()).filter(|&place| is_fence(&lines[place], columns.post)).collect();
    for &place in &fences {
        columns.check_posts(&lines[place].symbols())?;
    }
    for outer in [lines[0], lines[lines.len() - 1]] {
        if !is_fence(&outer, columns.post) {
            let fault = "the outer wall is missing here: draw a line of posts and walls";
            return Err(outer.symbols().misdrawn(drawing.sides.left, fault));
        }
    }
    let mut sketch = Sketch::new(columns.cells(), fences.len().saturating_sub(1), alphabet)?;
    columns.trace_fence(&mut sketch, &lines[0].symbols(), 0, Direction::North)?;
    for (pair, y) in fences.windows(2).zip(0..) {
        let (above, below) = (lines[pair[0]], lines[pair[1]]);
        match lines[pair[0] + 1..pair[1]].split_first() {
            Some((first, others)) => {
                columns.trace_row(&mut sketch, &first.symbols(), y, None)?;
                for line in others {
                    columns.trace_row(&mut sketch, &line.symbols(), y, Some(&first.symbols()))?;
                }
            }
            None => columns.trace_blank_row(&mut sketch, above, below, y)?,
        }
        columns.trace_fence(&mut sketch, &below.symbols(), y, Direction::South)?;
    }
    Ok(sketch)
}

/// Where a drawing's posts stand.
struct Columns {
    post: char,
    sides: Sides,
    /// The distance from one post to the next.
    pitch: usize,
}

impl Columns {
    fn of(drawing: &Drawing) -> Self {
        let post = post_of(drawing.lines).unwrap_or('+');
        let fences = drawing.lines.iter().filter(|line| is_fence(line, post));
        let between_posts = fences.flat_map(|line| line.trimmed().split(post));
        let widths = between_posts.map(|wall| wall.chars().count()).filter(|&width| width > 0);
        // Some leave out the posts in a straight wall, so of equally common widths the least wins.
        let width = text::commonest(widths.map(Reverse)).map_or(1, |width| width.0);
        Self { post, sides: drawing.sides, pitch: width + 1 }
    }

    fn cells(&self) -> usize {
        self.sides.width() / self.pitch
    }

    /// The column of the posts on the west side of these cells.
    fn west_of(&self, x: usize) -> usize {
        self.sides.left + x * self.pitch
    }

    fn inside(&self, x: usize) -> Range<usize> {
        self.west_of(x) + 1..self.west_of(x + 1)
    }

    fn check_posts(&self, fence: &Symbols) -> Result<(), ReadError> {
        for column in 0..fence.len() {
            let is_corner = (self.sides.left..=self.sides.right).contains(&column)
                && (column - self.sides.left).is_multiple_of(self.pitch);
            let symbol = fence.at(column);
            if symbol == self.post && !is_corner && column <= self.sides.right + self.pitch {
                let fault = "this post is out of line with the others: give every cell one width";
                return Err(fence.misdrawn(column, fault));
            }
            let is_floor = symbol == '#' || letters::is_floor(symbol);
            if is_corner && symbol != self.post && !is_dash(symbol) && !is_floor {
                return Err(fence.unexpected(column, "a post, as at the other corners"));
            }
        }
        if fence.at(self.sides.right) != self.post {
            return Err(fence.unexpected(self.sides.right, "a post, where the other lines end"));
        }
        Ok(())
    }

    /// Reads the walls on one side of a row.
    fn trace_fence(
        &self,
        sketch: &mut Sketch,
        fence: &Symbols,
        y: u32,
        side: Direction,
    ) -> Result<(), ReadError> {
        for x in 0..self.cells() {
            let dashes = fence.count(self.inside(x), DASHES);
            if dashes == self.inside(x).len() {
                continue;
            }
            if dashes > 0 {
                return Err(fence.misdrawn(self.inside(x).start, sketch::PARTLY_DRAWN_WALL));
            }
            let wall = Wall::new(Cell::new(x as u32, y), side);
            sketch.open(wall, fence.position(self.inside(x).start));
            for column in self.inside(x) {
                sketch.read_opening(wall, fence, column)?;
            }
        }
        Ok(())
    }

    /// Reads a line of cells. In a tall row, the lines after the `first` must have its walls.
    fn trace_row(
        &self,
        sketch: &mut Sketch,
        row: &Symbols,
        y: u32,
        first: Option<&Symbols>,
    ) -> Result<(), ReadError> {
        for x in 0..=self.cells() {
            let (wall, column) = (wall_before(x, y), self.west_of(x));
            let stands = row.at(column) == '|';
            if !stands {
                sketch.read_opening(wall, row, column)?;
            }
            match first {
                None if !stands => sketch.open(wall, row.position(column)),
                Some(first) if stands != (first.at(column) == '|') => {
                    let fault = "the line above has other walls: put a line of posts between them";
                    return Err(row.misdrawn(column, fault));
                }
                _ => {}
            }
            if x < self.cells() {
                sketch.read_cell(Cell::new(x as u32, y), row, self.inside(x))?;
            }
        }
        row.check_margins(self.sides, is_bar)
    }

    /// Between two fences, a blank line is a row with no walls, or the space between two mazes.
    fn trace_blank_row(
        &self,
        sketch: &mut Sketch,
        above: TextLine,
        below: TextLine,
        y: u32,
    ) -> Result<(), ReadError> {
        let fence = below.symbols();
        let is_open_across = fence.count(self.sides.left..self.sides.right, " ") > self.pitch;
        let is_only_row = sketch.grid.size().height() == 1;
        if below.number == above.number + 1 || !(is_only_row || is_open_across) {
            let fault = "there is no row of cells above these posts: draw one, or put each maze in its own file";
            return Err(fence.misdrawn(self.sides.left, fault));
        }
        for x in 0..=self.cells() {
            let mut at = fence.position(self.west_of(x));
            at.line -= 1;
            sketch.open(wall_before(x, y), at);
        }
        Ok(())
    }
}

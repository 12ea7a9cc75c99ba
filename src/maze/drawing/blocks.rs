//! Finds a grid that is made of one solid character, such as `#` or `█`, among other text:
//!
//! ```text
//! #####    ##########    S..#    1 0 1
//! #S  #    ##S     ##    .#..    0 0 1
//! ### #    ######  ##    ..#E    1 0 0
//! #E  #    ##E     ##
//! #####    ##########
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::letters::{self, Alphabet, Letter, Marks, Meaning};
use super::text::{self, Drawing, Kind, Sides, Symbols, TextLine};
use crate::maze::Cell;
use crate::words;

/// Characters that draw lines or write hex digits, and so are a block only if they are named.
const NEVER_SOLID: &str = "|-_=.␣023456789ABCDEFabcdef";
/// Characters that are taken for a block even where they frame nothing, the likeliest first.
const USUAL_WALLS: &str = "#█1X%■▓⬛*x";
/// Prose has more different characters than this, and a grid has not.
const MOST_SYMBOLS: usize = 14;

/// How a grid is written.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) wall: String,
    /// The columns from one tile to the next: 2 where a space follows each, as in `# # #`.
    pub(super) spacing: usize,
    /// Whether spaces are floor, so that a row may end early.
    pub(super) has_spaces: bool,
    /// Whether each of its four sides is at least half wall.
    pub(super) is_walled: bool,
}

impl Layout {
    /// Whether neither a wall nor a floor that can be seen shows where the grid ends.
    pub(super) fn is_loose(&self) -> bool {
        self.has_spaces && !self.is_walled
    }
}

pub(super) fn find<'a>(lines: &'a [TextLine<'a>], marks: &Marks) -> Option<Drawing<'a>> {
    if !marks.wall.is_empty() {
        let search = Search::new(lines, Alphabet::of_blocks(marks, &marks.wall))?;
        return Some(search.drawing(search.rows()?));
    }
    let frame = frame_of(lines);
    let others = USUAL_WALLS.chars().filter(|&wall| Some(wall) != frame);
    let mut best: Option<((usize, bool), Drawing)> = None;
    for wall in frame.into_iter().chain(others).filter(|&wall| !marks.is_letter(wall)) {
        let alphabet = Alphabet::of_blocks(marks, &wall.to_string());
        let Some(search) = Search::new(lines, alphabet) else { continue };
        let Some(rows) = search.rows() else { continue };
        let drawing = search.drawing(rows);
        let is_walled = matches!(&drawing.kind, Kind::Blocks(layout) if layout.is_walled);
        // What is mostly floor is a wall only if it frames the grid, and no usual wall is in that.
        let has_usual_wall = |line: &TextLine| {
            line.extent() == search.usual
                && line
                    .trimmed()
                    .contains(|symbol| USUAL_WALLS.contains(symbol) && !letters::is_floor(symbol))
        };
        let is_floor_too = letters::is_floor(wall) || letters::is_end(wall);
        let is_likely = USUAL_WALLS.contains(wall)
            || !is_floor_too
            || (is_walled && !lines.iter().any(has_usual_wall));
        // Rules or fences above and below another kind of drawing are not its walls.
        let plain: Vec<_> = drawing.lines.iter().filter(|line| search.is_plain(line)).collect();
        let rows_with_walls = plain.iter().filter(|line| search.has_wall(line)).count();
        let rank = (rows_with_walls, is_walled);
        if is_likely
            && plain.len() * 2 > drawing.lines.len()
            && (rows_with_walls > 1 || wall == '#')
            && best.as_ref().is_none_or(|(other, _)| rank > *other)
        {
            best = Some((rank, drawing));
        }
    }
    best.map(|(_, drawing)| drawing)
}

/// The character that most lines both begin and end with.
fn frame_of(lines: &[TextLine]) -> Option<char> {
    text::commonest(lines.iter().filter_map(|line| {
        let first = line.trimmed().chars().next()?;
        let is_edge = line.trimmed().ends_with(first) && !NEVER_SOLID.contains(first);
        if is_edge { Some(first) } else { None }
    }))
}

/// With no outer wall, a grid shows its size if spaces fill its rows to one length, as a table's empty
/// cells do. Gives the text with `␣` for each, so that its empty rows and columns count too.
pub(super) fn with_floor_shown(drawing: &Drawing, text: &str, is_table: bool) -> Option<String> {
    let Kind::Blocks(layout @ Layout { has_spaces: true, .. }) = &drawing.kind else { return None };
    let lines: Vec<&str> = words::lines(text).collect();
    let rows = &lines[drawing.lines.first()?.number - 1..drawing.lines.last()?.number];
    let length = |line: &str| line.chars().count();
    let is_full = |line: &&str| length(line) == length(rows[0]);
    let full: Vec<&str> = lines.iter().copied().filter(is_full).collect();
    // Spaces that every line ends in are an editor's, and a spaced grid has them between its tiles.
    let ends_elsewhere = |line: &&str| length(line.trim_end()) != length(rows[0].trim_end());
    let is_padded = is_table || (layout.spacing == 1 && full.iter().any(ends_elsewhere));
    // Part of such a grid may look like an outer wall, but then there are rows to spare.
    let with_walls =
        |lines: &[&str]| lines.iter().filter(|line| line.contains(&layout.wall)).count();
    let has_more_rows = rows.len() > drawing.lines.len() || with_walls(&full) > with_walls(rows);
    if !(is_padded && rows.iter().all(is_full) && (layout.is_loose() || has_more_rows)) {
        return None;
    }
    let mut shown = Vec::new();
    for line in &lines {
        shown.push(if is_full(line) { line.replace(' ', "␣") } else { line.to_string() });
    }
    if shown == lines { None } else { Some(shown.join("\n")) }
}

/// For a grid that [`find`] does not know: its likeliest wall, and the character that stands in the way.
pub(super) fn likeliest_wall(lines: &[TextLine], marks: &Marks) -> Option<(char, Letter)> {
    let usual = Sides::usual(lines.iter().map(TextLine::extent))?;
    let rows: Vec<&TextLine> = lines.iter().filter(|line| line.extent() == usual).collect();
    let text: String = rows.iter().map(|row| row.trimmed()).collect();
    let symbols: BTreeSet<char> = text.chars().collect();
    if rows.len() < 3 || symbols.len() > MOST_SYMBOLS {
        return None;
    }
    let is_common = |symbol: char| text.matches(symbol).nth(1).is_some();
    let is_candidate = |symbol| !letters::is_floor(symbol) && !marks.is_letter(symbol);
    if symbols.contains(&'|') {
        return None;
    }
    let common: Vec<char> =
        symbols.into_iter().filter(|&symbol| is_common(symbol) && is_candidate(symbol)).collect();
    let usual_wall = USUAL_WALLS.chars().find(|&wall| is_common(wall) && !marks.is_letter(wall));
    let is_strange = |symbol| common.contains(&symbol) && Some(symbol) != usual_wall;
    for row in rows.iter().map(|row| row.symbols()) {
        if let Some(column) = (0..row.len()).find(|&column| is_strange(row.at(column))) {
            let (symbol, at) = (row.at(column), row.position(column));
            return Some((
                usual_wall.unwrap_or(symbol),
                Letter { symbol, cell: Cell::new(0, 0), at },
            ));
        }
    }
    None
}

/// The search for a grid with one kind of wall.
struct Search<'a> {
    lines: &'a [TextLine<'a>],
    alphabet: Alphabet,
    /// The first and the last column of most rows.
    usual: Sides,
    /// The characters of those rows, and below how they are set.
    symbols: BTreeSet<char>,
    spacing: usize,
    has_spaces: bool,
}

impl<'a> Search<'a> {
    fn new(lines: &'a [TextLine<'a>], alphabet: Alphabet) -> Option<Self> {
        let (usual, symbols) = (Sides { left: 0, right: 0 }, BTreeSet::new());
        let mut search = Self { lines, alphabet, usual, symbols, spacing: 1, has_spaces: true };
        let mut rows: Vec<&TextLine> =
            lines.iter().filter(|line| search.may_be_row(line)).collect();
        search.usual = Sides::usual(rows.iter().map(|row| row.extent()))?;
        rows.retain(|row| row.extent() == search.usual);
        search.spacing = spacing_of(rows.iter().copied(), search.usual);
        let mut is_full = true;
        for row in rows.iter().map(|row| row.symbols()) {
            is_full &= search.columns(search.usual).all(|column| row.at(column) != ' ');
            search.symbols.extend((search.usual.left..row.len()).map(|column| row.at(column)));
        }
        let is_seen_floor = |&symbol: &char| {
            symbol != ' '
                && matches!(search.alphabet.meaning(symbol), Meaning::Floor | Meaning::Unknown)
        };
        search.has_spaces = !(is_full && search.symbols.iter().any(is_seen_floor));
        Some(search)
    }

    fn may_be_row(&self, line: &TextLine) -> bool {
        let is_wall_named = !self.alphabet.marks.wall.is_empty();
        self.has_wall(line) && (is_wall_named || self.is_plain(line))
    }

    fn has_wall(&self, line: &TextLine) -> bool {
        self.alphabet.wall.chars().any(|wall| line.trimmed().contains(wall))
    }

    /// Whether each of its characters has a meaning, and they spell no word.
    fn is_plain(&self, line: &TextLine) -> bool {
        let is_known = |symbol: char| {
            symbol.is_whitespace() || self.alphabet.meaning(symbol) != Meaning::Unknown
        };
        line.trimmed().chars().all(is_known) && !self.has_word(line)
    }

    /// Whether it has three letters in a row that are neither walls nor floor, nor all the same.
    fn has_word(&self, line: &TextLine) -> bool {
        let may_spell = |symbol: char| {
            symbol.is_alphabetic()
                && match self.alphabet.meaning(symbol) {
                    Meaning::Wall | Meaning::Floor => false,
                    Meaning::Letter => true,
                    Meaning::Unknown => !self.symbols.contains(&symbol),
                }
        };
        let is_word =
            |run: &str| run.chars().count() >= 3 && !run.chars().all(|c| run.starts_with(c));
        line.trimmed().split(|symbol| !may_spell(symbol)).any(is_word)
    }

    fn walls_of(&self, line: &TextLine) -> Option<Sides> {
        line.sides(|symbol| self.alphabet.is_wall(symbol))
    }

    fn columns(&self, sides: Sides) -> impl Iterator<Item = usize> + use<> {
        (sides.left..=sides.right).step_by(self.spacing)
    }

    /// The places of the grid's lines.
    fn rows(&self) -> Option<Range<usize>> {
        let mut rows = text::span(self.lines, |line| {
            // A line that is a little too long or too short is a slip in the drawing, and no title.
            let is_near = line.extent().width() * 4 >= self.usual.width() * 3;
            self.walls_of(line) == Some(self.usual)
                || (self.may_be_row(line) && line.extent() == self.usual)
                || (self.has_wall(line) && is_near && self.is_plain(line))
        })?;
        let grid = &self.lines[rows.clone()];
        let is_loose = self.has_spaces && !self.is_walled(grid, self.usual);
        let step = text::line_step(if grid.len() > 1 { grid } else { self.lines });
        let joins = |place: usize, beside: usize| {
            let (line, beside) = (&self.lines[place], &self.lines[beside]);
            if is_loose {
                self.count_own(line).foreign == 0 && !self.has_word(line)
            } else {
                line.number.abs_diff(beside.number) == step && self.is_open_row(line, beside)
            }
        };
        while rows.start > 0 && joins(rows.start - 1, rows.start) {
            rows.start -= 1;
        }
        while rows.end < self.lines.len() && joins(rows.end, rows.end - 1) {
            rows.end += 1;
        }
        if rows.len() < 2 { None } else { Some(rows) }
    }

    /// Whether a line above or below the grid is one more row, though it has few walls or none.
    fn is_open_row(&self, line: &TextLine, beside: &TextLine) -> bool {
        let (row, beside) = (line.symbols(), beside.symbols());
        let is_wall_beside = |column| self.alphabet.is_wall(beside.at(column));
        if self.columns(self.usual).all(is_wall_beside) || self.has_word(line) {
            return false;
        }
        let Tally { own, foreign } = self.count_own(line);
        if line.extent() == self.usual {
            return foreign == 0 || own > foreign;
        }
        // A letter over a gap only labels it, and a digit may be a size.
        let marks_a_cell = |column| {
            let symbol = row.at(column);
            self.alphabet.meaning(symbol) == Meaning::Letter
                && !symbol.is_ascii_digit()
                && is_wall_beside(column)
        };
        // A run of walls that ends early underlines a title.
        let is_rule = line.trimmed().chars().all(|symbol| self.alphabet.is_wall(symbol))
            && line.extent().right != self.usual.right;
        let has_walls = self.has_spaces && self.has_wall(line) && !is_rule;
        foreign == 0 && (has_walls || self.columns(self.usual).any(marks_a_cell))
    }

    fn count_own(&self, line: &TextLine) -> Tally {
        let mut tally = Tally { own: 0, foreign: 0 };
        for symbol in line.trimmed().chars() {
            let is_used = self.symbols.contains(&symbol);
            match self.alphabet.meaning(symbol) {
                _ if symbol.is_whitespace() => {
                    tally.foreign += usize::from(!self.has_spaces && self.spacing == 1);
                }
                Meaning::Letter => {}
                Meaning::Unknown if !is_used => tally.foreign += 1,
                Meaning::Wall | Meaning::Floor | Meaning::Unknown => tally.own += 1,
            }
        }
        tally
    }

    fn is_walled(&self, lines: &[TextLine], sides: Sides) -> bool {
        let is_half_wall = |symbols: Vec<char>| {
            symbols.iter().filter(|&&symbol| self.alphabet.is_wall(symbol)).count() * 2
                >= symbols.len()
        };
        let [top, _, .., bottom] = lines else { return false };
        let across = |row: Symbols| self.columns(sides).map(|column| row.at(column)).collect();
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for row in lines.iter().map(TextLine::symbols) {
            left.push(row.at(sides.left));
            right.push(row.at(sides.right));
        }
        [across(top.symbols()), across(bottom.symbols()), left, right].into_iter().all(is_half_wall)
    }

    fn drawing(&self, rows: Range<usize>) -> Drawing<'a> {
        let lines = &self.lines[rows];
        let walls: Vec<Option<Sides>> = lines.iter().map(|line| self.walls_of(line)).collect();
        // Floor that can be seen beside an outer wall is a margin only if nothing leads into it.
        let frame = Sides::usual(walls.iter().flatten().copied()).filter(|&frame| {
            let is_closed = walls.iter().all(|&own| own == Some(frame));
            (self.has_spaces || is_closed || frame == self.usual) && self.is_walled(lines, frame)
        });
        let mut sides = frame.unwrap_or(self.usual);
        if self.has_spaces && frame.is_none() {
            for extent in lines.iter().map(TextLine::extent) {
                sides = Sides {
                    left: sides.left.min(extent.left),
                    right: sides.right.max(extent.right),
                };
            }
        }
        let spacing = if self.has_spaces { spacing_of(lines.iter(), sides) } else { self.spacing };
        let (wall, has_spaces) = (self.alphabet.wall.clone(), self.has_spaces);
        let is_walled = frame.is_some() || (!has_spaces && self.is_walled(lines, sides));
        Drawing {
            lines,
            sides,
            kind: Kind::Blocks(Layout { wall, spacing, has_spaces, is_walled }),
        }
    }
}

/// How many of a line's characters are a grid's walls or floor, and how many it does not have.
struct Tally {
    own: usize,
    foreign: usize,
}

/// The widest step from the left side that meets every character.
fn spacing_of<'a>(lines: impl Iterator<Item = &'a TextLine<'a>>, sides: Sides) -> usize {
    let mut spacing = sides.width();
    for row in lines.map(TextLine::symbols) {
        for offset in (1..sides.width()).filter(|offset| row.at(sides.left + offset) != ' ') {
            spacing = greatest_common_divisor(spacing, offset);
        }
        if spacing == 1 {
            break;
        }
    }
    spacing
}

fn greatest_common_divisor(first: usize, second: usize) -> usize {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

//! Finds a grid that is made of one solid character, such as `#` or `█`, among other text:
//!
//! ```text
//! #####    ##########    S..#    1 0 1
//! #S  #    ##S     ##    .#..    0 0 1
//! ### #    ######  ##    ..#E    1 0 0
//! #E  #    ##E     ##
//! #####    ##########
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::letters::{self, Alphabet, Meaning};
use super::text::{self, BlockStyle, Drawing, Kind, Letter, Sides, Symbols, TextLine};
use crate::maze::{Cell, Marks};
use crate::words;

/// Characters that draw lines or write hex digits, and so are a block only if they are named.
const NEVER_SOLID: &str = "|-_=.023456789ABCDEFabcdef";
/// Characters that are taken for a block even where they frame nothing, the likeliest first.
const USUAL_WALLS: &str = "#█1X%■▓⬛*x";
/// Prose has more different characters than this, and a grid has not.
const MOST_SYMBOLS: usize = 14;

pub(super) fn find<'a>(lines: &'a [TextLine<'a>], marks: &Marks) -> Option<Drawing<'a>> {
    if !marks.wall.is_empty() {
        return Search::new(lines, Alphabet::of_blocks(marks, &marks.wall))?.drawing();
    }
    let frame = frame_of(lines);
    let others = USUAL_WALLS.chars().filter(|&wall| Some(wall) != frame);
    let (mut best, mut most_rows) = (None, 0);
    for wall in frame.into_iter().chain(others).filter(|&wall| !marks.is_letter(wall)) {
        let alphabet = Alphabet::of_blocks(marks, &wall.to_string());
        if let Some(search) = Search::new(lines, alphabet)
            && let Some(drawing) = search.drawing()
        {
            let rows = search.rows_that_vouch(wall, &drawing);
            if rows > most_rows {
                (best, most_rows) = (Some(drawing), rows);
            }
        }
    }
    best
}

/// The character that most lines both begin and end with.
fn frame_of(lines: &[TextLine]) -> Option<char> {
    text::commonest(lines.iter().filter_map(|line| {
        let first = line.trimmed().chars().next()?;
        let is_stand_in = [letters::SPACE, letters::LONG_CELL].contains(&first);
        let is_edge =
            line.trimmed().ends_with(first) && !NEVER_SOLID.contains(first) && !is_stand_in;
        if is_edge { Some(first) } else { None }
    }))
}

/// A loose grid shows its size if spaces fill its rows to one length. Gives the text with something
/// to see in their place, so that its empty rows and columns count too.
pub(super) fn with_floor_shown(drawing: &Drawing, text: &str) -> Option<String> {
    let style = drawing.block_style()?;
    let first = drawing.lines.first()?;
    // Spaces that every row ends in are an editor's, and a spaced grid has them between its tiles.
    let is_padded = drawing.lines.iter().all(|row| row.length == first.length)
        && drawing.lines.iter().any(|row| row.extent.right != first.extent.right);
    if !(style.is_loose() && style.spacing == 1 && is_padded) {
        return None;
    }
    let mut shown = String::new();
    for line in words::lines(text) {
        let space = if line.chars().count() == first.length { letters::SPACE } else { ' ' };
        shown.extend(line.chars().map(|symbol| if symbol == ' ' { space } else { symbol }));
        shown.push('\n');
    }
    if words::lines(&shown).eq(words::lines(text)) { None } else { Some(shown) }
}

/// A grid that [`find`] does not know.
#[derive(Debug)]
pub(super) struct UnknownGrid {
    /// The first character that is in the way.
    pub(super) stranger: Letter,
    /// The characters that could be its wall.
    pub(super) walls: Vec<char>,
}

impl UnknownGrid {
    pub(super) fn find(lines: &[TextLine], marks: &Marks) -> Option<Self> {
        let usual = Sides::usual(lines.iter().map(|line| line.extent))?;
        let rows: Vec<&TextLine> = lines.iter().filter(|line| line.extent == usual).collect();
        let mut counts = BTreeMap::new();
        for symbol in rows.iter().flat_map(|row| row.trimmed().chars()) {
            *counts.entry(symbol).or_insert(0_usize) += 1;
            // Thin walls that were read as blocks would let the player through at their corners.
            if counts.len() > MOST_SYMBOLS || symbol == '|' {
                return None;
            }
        }
        // What stands only once is an end.
        counts.retain(|&symbol, count| *count > 1 && !marks.is_letter(symbol));
        let usual_wall = USUAL_WALLS.chars().find(|wall| counts.contains_key(wall));
        counts.retain(|&symbol, _| Some(symbol) != usual_wall && !letters::is_floor(symbol));
        let stranger = rows.iter().map(|row| row.symbols()).find_map(|row| {
            let column = (0..row.len()).find(|&column| counts.contains_key(&row.at(column)))?;
            Some(row.letter(column, Cell::new(0, 0)))
        })?;
        let mut walls = Vec::from_iter(usual_wall);
        if usual_wall.is_none_or(|wall| wall == '1') {
            walls.extend(counts.into_keys());
        }
        if rows.len() < 3 { None } else { Some(Self { stranger, walls }) }
    }
}

/// The search for a grid with one kind of wall.
struct Search<'a> {
    lines: &'a [TextLine<'a>],
    alphabet: Alphabet,
    /// The first and the last column of most rows. The fields below tell of those rows.
    usual: Sides,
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
        search.usual = Sides::usual(rows.iter().map(|row| row.extent))?;
        rows.retain(|row| row.extent == search.usual);
        search.spacing = spacing_of(rows.iter().copied(), search.usual);
        let mut is_full = true;
        for row in rows.iter().map(|row| row.symbols()) {
            is_full &= search.columns(search.usual).all(|column| row.at(column) != ' ');
            search.symbols.extend((search.usual.left..row.len()).map(|column| row.at(column)));
        }
        let is_seen_floor = |&symbol: &char| {
            let meaning = search.alphabet.meaning(symbol);
            symbol != ' ' && matches!(meaning, Meaning::Floor | Meaning::Unknown)
        };
        search.has_spaces = !(is_full && search.symbols.iter().any(is_seen_floor));
        Some(search)
    }

    fn drawing(&self) -> Option<Drawing<'a>> {
        let lines = &self.lines[self.rows()?];
        let outer_wall = self.outer_wall(lines);
        let mut sides = outer_wall.unwrap_or(self.usual);
        if self.has_spaces && outer_wall.is_none() {
            for line in lines {
                sides.left = sides.left.min(line.extent.left);
                sides.right = sides.right.max(line.extent.right);
            }
        }
        let style = BlockStyle {
            wall: self.alphabet.wall.clone(),
            spacing: if self.has_spaces { spacing_of(lines.iter(), sides) } else { self.spacing },
            has_spaces: self.has_spaces,
            is_walled: outer_wall.is_some(),
        };
        Some(Drawing { lines, sides, kind: Kind::Blocks(style) })
    }

    /// How many rows speak for a guess at the wall. None do if the guess is not to be believed.
    fn rows_that_vouch(&self, wall: char, drawing: &Drawing) -> usize {
        // Rules or fences above and below another kind of drawing are not its walls.
        let plain: Vec<_> = drawing.lines.iter().filter(|line| self.is_plain(line)).collect();
        if plain.len() * 2 <= drawing.lines.len() {
            return 0;
        }
        let rows = plain.iter().filter(|line| self.has_wall(line)).count();
        let is_rival = |symbol: char| symbol != wall && USUAL_WALLS.contains(symbol);
        if USUAL_WALLS.contains(wall) {
            // A lone `1` among `*` is a mark.
            let is_mark = rows == 1 && self.symbols.iter().copied().any(is_rival);
            return if is_mark { 0 } else { rows };
        }
        // Rows of `O` or `·` may frame a grid too, and are then its floor.
        let has_rival = |line: &TextLine| {
            self.has_wall(line)
                && !self.has_word(line)
                && line.trimmed().contains(|symbol| is_rival(symbol) && !letters::is_floor(symbol))
        };
        let is_walled = drawing.block_style().is_some_and(|style| style.is_walled);
        let may_be_floor = letters::is_floor(wall) || letters::is_end(wall);
        if rows == 1 || (may_be_floor && (!is_walled || self.lines.iter().any(has_rival))) {
            0
        } else {
            rows
        }
    }

    /// The places of the grid's lines.
    fn rows(&self) -> Option<Range<usize>> {
        let mut rows = text::span(self.lines, |line| {
            // A line that is a little too long or too short is a slip in the drawing, and no title.
            let is_near = line.extent.width() * 4 >= self.usual.width() * 3;
            self.walls_of(line) == Some(self.usual)
                || (self.may_be_row(line) && line.extent == self.usual)
                || (self.has_wall(line) && is_near && self.is_plain(line))
        })?;
        let grid = &self.lines[rows.clone()];
        let is_loose = self.has_spaces && self.outer_wall(grid).is_none();
        let step = text::line_step(if grid.len() > 1 { grid } else { self.lines });
        let joins = |place: usize, beside: usize| {
            let (line, beside) = (&self.lines[place], &self.lines[beside]);
            if is_loose {
                self.count_strangers(line) == 0 && !self.has_word(line)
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
        let strangers = self.count_strangers(line);
        if line.extent == self.usual {
            let is_tile =
                |&column: &usize| self.alphabet.meaning(row.at(column)) != Meaning::Letter;
            return strangers == 0
                || strangers * 2 < self.columns(self.usual).filter(is_tile).count();
        }
        // A shorter row has lost the spaces at its ends, and `1 1` names a cell.
        if strangers > 0 || !self.has_spaces || self.alphabet.has_digits() {
            return false;
        }
        let is_filled_up = line.length == self.usual.right + 1;
        if self.has_wall(line) {
            let is_underline = line.trimmed().chars().all(|symbol| self.alphabet.is_wall(symbol));
            return is_filled_up || !is_underline;
        }
        // A letter over a gap only labels it. In a line that is not filled up, `A` or `Go` is a title.
        let marks_a_cell = |column: usize| {
            let symbol = row.at(column);
            let is_end = letters::is_end(symbol) || self.alphabet.marks.is_letter(symbol);
            self.alphabet.meaning(symbol) == Meaning::Letter
                && is_wall_beside(column)
                && (is_filled_up
                    || (is_end
                        && line.trimmed().split_whitespace().all(|word| word.chars().count() == 1)))
        };
        self.columns(self.usual).any(marks_a_cell)
    }

    /// How many of a line's characters are neither letters, nor dots, nor the grid's own.
    fn count_strangers(&self, line: &TextLine) -> usize {
        let is_own = |symbol: char| {
            let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
            self.symbols.contains(&symbol)
                || (symbol == ' ' && self.has_spaces)
                || symbol == '.'
                || self.alphabet.meaning(symbol) == Meaning::Letter
        };
        line.trimmed().chars().filter(|&symbol| !is_own(symbol)).count()
    }

    fn may_be_row(&self, line: &TextLine) -> bool {
        let is_wall_named = !self.alphabet.marks.wall.is_empty();
        self.has_wall(line) && !is_ruler(line) && (is_wall_named || self.is_plain(line))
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

    /// Whether it numbers the columns, or has a run of letters of which three differ and are no tiles.
    fn has_word(&self, line: &TextLine) -> bool {
        let is_no_tile = |&symbol: &char| match self.alphabet.meaning(symbol) {
            Meaning::Wall | Meaning::Floor => false,
            Meaning::Letter => true,
            Meaning::Unknown => !self.symbols.contains(&symbol),
        };
        let is_word =
            |run: &str| run.chars().filter(is_no_tile).collect::<BTreeSet<_>>().len() >= 3;
        let ends_run = |symbol: char| !symbol.is_alphabetic() || self.alphabet.is_wall(symbol);
        is_ruler(line) || line.trimmed().split(ends_run).any(|run| run.len() >= 3 && is_word(run))
    }

    fn walls_of(&self, line: &TextLine) -> Option<Sides> {
        line.sides(|symbol| self.alphabet.is_wall(symbol))
    }

    fn columns(&self, sides: Sides) -> impl Iterator<Item = usize> + use<> {
        (sides.left..=sides.right).step_by(self.spacing)
    }

    /// The sides of the wall round these rows, if they have one.
    fn outer_wall(&self, lines: &[TextLine]) -> Option<Sides> {
        let [top, _, .., bottom] = lines else { return None };
        let walls: Vec<Option<Sides>> = lines.iter().map(|line| self.walls_of(line)).collect();
        let frame = Sides::usual(walls.iter().flatten().copied())?;
        // Floor that can be seen beside the wall is a margin only if nothing leads into it.
        let is_closed = walls.iter().all(|&own| own == Some(frame));
        let sides = if self.has_spaces || is_closed { frame } else { self.usual };

        let across = |row: Symbols| self.columns(sides).map(|column| row.at(column)).collect();
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for row in lines.iter().map(TextLine::symbols) {
            left.push(row.at(sides.left));
            right.push(row.at(sides.right));
        }
        for side in [across(top.symbols()), across(bottom.symbols()), left, right] {
            if side.iter().filter(|&&symbol| self.alphabet.is_wall(symbol)).count() * 2 < side.len()
            {
                return None;
            }
        }
        Some(sides)
    }
}

fn is_ruler(line: &TextLine) -> bool {
    line.trimmed().chars().filter(|symbol| !symbol.is_whitespace()).take(4).eq("0123".chars())
}

/// The widest step from the left side that meets every character.
fn spacing_of<'a>(lines: impl Iterator<Item = &'a TextLine<'a>>, sides: Sides) -> usize {
    let mut spacing = sides.width();
    for row in lines.map(TextLine::symbols) {
        for column in (sides.left..sides.right.min(row.len())).filter(|&at| row.at(at) != ' ') {
            spacing = greatest_common_divisor(spacing, column - sides.left);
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

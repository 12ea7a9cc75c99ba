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

use super::letters::{self, Alphabet, Meaning, USUAL_WALLS};
use super::text::{self, BlockStyle, Drawing, Kind, Sides, TextLine};
use crate::maze::Marks;

/// Characters that draw lines or write hex digits, and so are a block only if they are named.
const NEVER_SOLID: &str = "|-_=.023456789ABCDEFabcdef";

/// Unless the marks name the wall, each likely one is tried, and the one with most rows wins.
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
            let rows = search.credible_rows(wall, &drawing);
            if rows > most_rows {
                (best, most_rows) = (Some(drawing), rows);
            }
        }
    }
    best
}

/// The character that most lines both begin and end with.
fn frame_of(lines: &[TextLine]) -> Option<char> {
    text::commonest(lines.iter().filter_map(|line| edge_of(line.trimmed())))
}

fn edge_of(line: &str) -> Option<char> {
    let first = line.chars().next()?;
    let is_stand_in = [letters::SPACE, letters::LONG_CELL].contains(&first);
    (line.ends_with(first) && !NEVER_SOLID.contains(first) && !is_stand_in).then_some(first)
}

/// The search for a grid with one kind of wall.
struct Search<'a> {
    lines: &'a [TextLine<'a>],
    alphabet: Alphabet,
    /// The first and the last column of most rows. The fields below tell of those rows.
    usual: Sides,
    symbols: BTreeSet<char>,
    spacing: usize,
    /// Whether spaces are floor, as they are unless the rows are full and show some other floor.
    has_spaces: bool,
}

impl<'a> Search<'a> {
    fn new(lines: &'a [TextLine<'a>], alphabet: Alphabet) -> Option<Self> {
        let mut rows: Vec<_> = lines.iter().filter(|line| may_be_row(line, &alphabet)).collect();
        let usual = Sides::usual(rows.iter().map(|row| row.extent))?;
        rows.retain(|row| row.extent == usual);
        let spacing = spacing_of(rows.iter().copied(), usual);
        let (mut symbols, mut is_full) = (BTreeSet::new(), true);
        for row in rows.iter().map(|row| row.symbols()) {
            is_full &= usual.columns(spacing).all(|column| row.at(column) != ' ');
            symbols.extend((usual.left..row.len()).map(|column| row.at(column)));
        }
        let shows_floor = symbols.iter().any(|&symbol| {
            symbol != ' ' && matches!(alphabet.meaning(symbol), Meaning::Floor | Meaning::Unknown)
        });
        let has_spaces = !(is_full && shows_floor);
        Some(Self { lines, alphabet, usual, symbols, spacing, has_spaces })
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

    /// How many rows support the guess that this is the wall, or 0 if it is more likely something else.
    fn credible_rows(&self, wall: char, drawing: &Drawing) -> usize {
        let plain: Vec<_> =
            drawing.lines.iter().filter(|line| is_plain(line, &self.alphabet)).collect();
        // Rules or fences above and below another kind of drawing are not its walls.
        if plain.len() * 2 <= drawing.lines.len() {
            return 0;
        }
        let rows = plain.iter().filter(|line| has_wall(line, &self.alphabet)).count();
        let is_credible = if USUAL_WALLS.contains(wall) {
            // A lone `1` among `*` is a mark.
            rows > 1 || !self.symbols.iter().any(|&symbol| self.is_rival_wall(symbol))
        } else if letters::is_floor(wall) || letters::is_end(wall) {
            // Rows of `O` or `·` may frame a grid too, and are then its floor.
            let is_walled = drawing.block_style().is_some_and(|style| style.is_walled);
            rows > 1 && is_walled && !self.lines.iter().any(|line| self.has_likelier_wall(line))
        } else {
            rows > 1
        };
        if is_credible { rows } else { 0 }
    }

    fn is_rival_wall(&self, symbol: char) -> bool {
        USUAL_WALLS.contains(symbol) && !self.alphabet.is_wall(symbol)
    }

    fn has_likelier_wall(&self, line: &TextLine) -> bool {
        let mut rivals = line.trimmed().chars().filter(|&symbol| self.is_rival_wall(symbol));
        has_wall(line, &self.alphabet)
            && !self.is_caption(line)
            && rivals.any(|rival| !letters::is_floor(rival))
    }

    /// The places of the grid's lines: the sure rows, and any with few walls that adjoin them.
    fn rows(&self) -> Option<Range<usize>> {
        let mut rows = text::span(self.lines, |line| self.is_sure_row(line))?;
        let grid = &self.lines[rows.clone()];
        let is_loose = self.has_spaces && self.outer_wall(grid).is_none();
        let step = text::line_step(if grid.len() > 1 { grid } else { self.lines });
        let joins = |place: usize, edge: usize| {
            let (line, edge) = (&self.lines[place], &self.lines[edge]);
            let is_next = line.number.abs_diff(edge.number) == step;
            let fits = if is_loose {
                self.count_strangers(line) == 0
            } else {
                is_next && self.is_open_row(line, edge)
            };
            fits && !self.is_caption(line)
        };
        while rows.start > 0 && joins(rows.start - 1, rows.start) {
            rows.start -= 1;
        }
        while rows.end < self.lines.len() && joins(rows.end, rows.end - 1) {
            rows.end += 1;
        }
        if rows.len() < 2 { None } else { Some(rows) }
    }

    fn is_sure_row(&self, line: &TextLine) -> bool {
        // A line that is a little too long or too short is a slip in the drawing, and no title.
        let is_near = line.extent.width() * 4 >= self.usual.width() * 3;
        self.walls_of(line) == Some(self.usual)
            || (line.extent == self.usual && may_be_row(line, &self.alphabet))
            || (is_near && has_wall(line, &self.alphabet) && is_plain(line, &self.alphabet))
    }

    /// Whether a line beyond the grid's first or last row, its `edge`, is one more row.
    fn is_open_row(&self, line: &TextLine, edge: &TextLine) -> bool {
        let (row, edge) = (line.symbols(), edge.symbols());
        let (walls, gaps): (Vec<usize>, Vec<usize>) =
            self.usual.columns(self.spacing).partition(|&at| self.alphabet.is_wall(edge.at(at)));
        // Nothing would lead into it.
        if gaps.is_empty() {
            return false;
        }
        let strangers = self.count_strangers(line);
        // A full row with a few unknown characters is kept, so that those are refused and not skipped.
        if line.extent == self.usual {
            let symbols = self.usual.columns(self.spacing).map(|column| row.at(column));
            let tiles = symbols.filter(|&symbol| !self.alphabet.is_letter(symbol)).count();
            return strangers == 0 || strangers * 2 < tiles;
        }
        // A row can be shorter only if it has lost spaces. Among digits, `1 1` is a cell's coordinates.
        if strangers > 0 || !self.has_spaces || self.alphabet.has_digits() {
            return false;
        }
        let is_padded = line.length == self.usual.right + 1;
        if has_wall(line, &self.alphabet) {
            let is_underline = line.trimmed().chars().all(|symbol| self.alphabet.is_wall(symbol));
            return is_padded || !is_underline;
        }
        // A letter over a gap only labels the gap, so one must stand over a wall.
        let mut over_walls = walls.into_iter().map(|column| row.at(column));
        over_walls.any(|symbol| {
            self.alphabet.is_letter(symbol) && (is_padded || self.is_lone_end(symbol, line))
        })
    }

    /// Whether a letter marks an end, where a title such as `A` or `Go` would not.
    fn is_lone_end(&self, letter: char, line: &TextLine) -> bool {
        (letters::is_end(letter) || self.alphabet.marks.is_letter(letter))
            && line.trimmed().split_whitespace().all(|word| word.chars().count() == 1)
    }

    /// How many of a line's characters are neither letters, nor dots, nor the grid's own.
    fn count_strangers(&self, line: &TextLine) -> usize {
        line.trimmed().chars().filter(|&symbol| !self.is_own(symbol)).count()
    }

    fn is_own(&self, symbol: char) -> bool {
        if symbol.is_whitespace() {
            return self.has_spaces || self.symbols.contains(&' ');
        }
        symbol == '.' || self.symbols.contains(&symbol) || self.alphabet.is_letter(symbol)
    }

    fn is_caption(&self, line: &TextLine) -> bool {
        is_ruler(line) || has_word(line, &self.alphabet, &self.symbols)
    }

    fn walls_of(&self, line: &TextLine) -> Option<Sides> {
        line.sides(|symbol| self.alphabet.is_wall(symbol))
    }

    /// The sides of the wall round these rows, if they have one.
    fn outer_wall(&self, lines: &[TextLine]) -> Option<Sides> {
        let [top, _, .., bottom] = lines else { return None };
        let walls: Vec<Option<Sides>> = lines.iter().map(|line| self.walls_of(line)).collect();
        let frame = Sides::usual(walls.iter().flatten().copied())?;
        // Floor that can be seen beside the wall is a margin only if nothing leads into it.
        let is_closed = walls.iter().all(|&own| own == Some(frame));
        let sides = if self.has_spaces || is_closed { frame } else { self.usual };

        let [top, bottom] = [top, bottom].map(TextLine::symbols).map(|row| {
            sides.columns(self.spacing).map(|column| row.at(column)).collect::<Vec<_>>()
        });
        let rows = lines.iter().map(TextLine::symbols);
        let (left, right) = rows.map(|row| (row.at(sides.left), row.at(sides.right))).unzip();
        [top, bottom, left, right].iter().all(|side| self.is_half_wall(side)).then_some(sides)
    }

    fn is_half_wall(&self, side: &[char]) -> bool {
        side.iter().filter(|&&symbol| self.alphabet.is_wall(symbol)).count() * 2 >= side.len()
    }
}

fn may_be_row(line: &TextLine, alphabet: &Alphabet) -> bool {
    let is_wall_named = !alphabet.marks.wall.is_empty();
    has_wall(line, alphabet) && !is_ruler(line) && (is_wall_named || is_plain(line, alphabet))
}

fn has_wall(line: &TextLine, alphabet: &Alphabet) -> bool {
    alphabet.wall.chars().any(|wall| line.trimmed().contains(wall))
}

/// Whether each of its characters has a meaning, and it is no caption.
fn is_plain(line: &TextLine, alphabet: &Alphabet) -> bool {
    let mut symbols = line.trimmed().chars().filter(|symbol| !symbol.is_whitespace());
    symbols.all(|symbol| alphabet.meaning(symbol) != Meaning::Unknown)
        && !is_ruler(line)
        && !has_word(line, alphabet, &BTreeSet::new())
}

/// Whether a run of letters has three different ones that are neither floor nor among the grid's `tiles`.
fn has_word(line: &TextLine, alphabet: &Alphabet, tiles: &BTreeSet<char>) -> bool {
    let runs =
        line.trimmed().split(|symbol: char| !symbol.is_alphabetic() || alphabet.is_wall(symbol));
    runs.filter(|run| run.len() >= 3).any(|run| {
        let letters = run.chars().filter(|&symbol| match alphabet.meaning(symbol) {
            Meaning::Wall | Meaning::Floor => false,
            Meaning::Letter => true,
            Meaning::Unknown => !tiles.contains(&symbol),
        });
        letters.collect::<BTreeSet<_>>().len() >= 3
    })
}

/// Whether a line numbers the columns.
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

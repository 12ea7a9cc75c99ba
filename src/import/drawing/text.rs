//! The lines of a text, and the rectangle among them that a drawing fills.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use crate::import::ReadError;
use crate::import::error::{MOST_BYTES, MOST_LINES};
use crate::import::rules_line::RulesLine;
use crate::maze::{Cell, Direction, Error, Size, TextPosition};
use crate::words;

const TAB_STOP: usize = 8;

/// What a terminal would show of a text, with any `rules:` line left blank.
pub(super) fn visible(text: &str) -> Result<Cow<'_, str>, ReadError> {
    let (mut shown, mut bytes) = (String::new(), 0);
    let mut is_changed = false;
    for (line, number) in words::lines(text).zip(1..) {
        // Escapes can make a line many times as long, so it is measured before and after.
        if number > MOST_LINES || line.chars().nth(MOST_LINES).is_some() {
            return Err(ReadError::TooMuchText);
        }
        let is_rules = RulesLine::of(line, number)?.is_some();
        let seen = if is_rules { "".into() } else { words::without_escapes(line) };
        bytes += seen.len() + (TAB_STOP - 1) * seen.matches('\t').count();
        if bytes > MOST_BYTES || seen.chars().nth(MOST_LINES).is_some() {
            return Err(ReadError::TooMuchText);
        }
        is_changed |= seen != line;
        shown.extend([&seen, "\n"]);
    }
    Ok(if is_changed { shown.into() } else { text.into() })
}

/// A line that is not blank.
#[derive(Debug, Clone, Copy)]
pub(super) struct TextLine<'a> {
    /// From 1, counting blank lines too.
    pub(super) number: usize,
    text: &'a str,
    /// The first and the last column that are not blank.
    pub(super) extent: Sides,
    /// Its characters, with any spaces that it ends in.
    pub(super) length: usize,
}

impl<'a> TextLine<'a> {
    pub(super) fn all(text: &'a str) -> Vec<Self> {
        let mut lines = Vec::new();
        for (text, number) in words::lines(text).zip(1..) {
            let (length, text) = (text.chars().count(), text.trim_end());
            if let Some(extent) = Symbols::of(text, number).sides(|symbol| symbol != ' ') {
                lines.push(Self { number, text, extent, length });
            }
        }
        lines
    }

    /// The text without its indent.
    pub(super) fn trimmed(&self) -> &'a str {
        self.text.trim_start()
    }

    pub(super) fn symbols(&self) -> Symbols {
        Symbols::of(self.text, self.number)
    }

    /// The first and the last column that hold such a character.
    pub(super) fn sides(&self, is_wall: impl Fn(char) -> bool) -> Option<Sides> {
        self.symbols().sides(is_wall)
    }
}

/// A character that tells something of a cell, and where the text has it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Letter {
    pub(super) symbol: char,
    pub(super) cell: Cell,
    pub(super) at: TextPosition,
    /// The side of its cell, if it stands in the outer wall there.
    pub(super) gap: Option<Direction>,
}

/// A line by columns, counted from 0.
#[derive(Debug)]
pub(super) struct Symbols {
    line: usize,
    columns: Vec<char>,
}

impl Symbols {
    /// A character for each column, with plain spaces for tabs and for any other kind of space.
    fn of(text: &str, line: usize) -> Self {
        let mut columns = Vec::with_capacity(text.len());
        for symbol in text.chars() {
            if symbol == '\t' {
                columns.resize((columns.len() + 1).next_multiple_of(TAB_STOP), ' ');
            } else {
                columns.push(if symbol.is_whitespace() { ' ' } else { symbol });
            }
        }
        // A drawing in box lines keeps all its rows, and a tab may have doubled the room.
        columns.shrink_to_fit();
        Self { line, columns }
    }

    fn sides(&self, is_wall: impl Fn(char) -> bool) -> Option<Sides> {
        let left = self.columns.iter().position(|&symbol| is_wall(symbol))?;
        let right = self.columns.iter().rposition(|&symbol| is_wall(symbol))?;
        Some(Sides { left, right })
    }

    /// A space past the end of the line, since editors trim those.
    pub(super) fn at(&self, column: usize) -> char {
        self.columns.get(column).copied().unwrap_or(' ')
    }

    pub(super) fn len(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn position(&self, column: usize) -> TextPosition {
        TextPosition { line: self.line, column: column + 1 }
    }

    /// The character in a column, as one that belongs to this cell.
    pub(super) fn letter(&self, column: usize, cell: Cell) -> Letter {
        Letter { symbol: self.at(column), cell, at: self.position(column), gap: None }
    }

    /// How many of these columns hold one of these characters.
    pub(super) fn count(&self, columns: Range<usize>, symbols: &str) -> usize {
        columns.filter(|&column| symbols.contains(self.at(column))).count()
    }

    pub(super) fn unexpected(&self, column: usize, expected: &'static str) -> ReadError {
        Error::Symbol { at: self.position(column), found: self.at(column), expected }.into()
    }

    pub(super) fn misdrawn(&self, column: usize, fault: &'static str) -> ReadError {
        ReadError::misdrawn(self.position(column), fault)
    }

    /// Refuses what looks like a wall outside the drawing. Arrows and words may stand there.
    pub(super) fn check_margins(
        &self,
        sides: Sides,
        is_wall: impl Fn(char) -> bool,
    ) -> Result<(), ReadError> {
        for column in (0..sides.left).chain(sides.right + 1..self.len()) {
            if is_wall(self.at(column)) {
                let fault = "this lies outside the other rows: line the row up with them";
                return Err(self.misdrawn(column, fault));
            }
        }
        Ok(())
    }
}

/// The columns of a left and a right wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sides {
    pub(super) left: usize,
    pub(super) right: usize,
}

impl Sides {
    /// What most lines agree on, so that a line with a gap or a slip does not set the width.
    pub(super) fn usual(found: impl Iterator<Item = Self>) -> Option<Self> {
        let found = found.filter(|sides| sides.width() >= 2);
        commonest(found.map(|sides| (sides.width(), sides))).map(|(_, sides)| sides)
    }

    /// The distance from the one wall to the other.
    pub(super) fn width(self) -> usize {
        self.right - self.left
    }

    /// The columns of a row's tiles, from the one wall to the other.
    pub(super) fn columns(self, spacing: usize) -> impl Iterator<Item = usize> {
        (self.left..=self.right).step_by(spacing)
    }
}

/// A drawing's lines, from its top wall to its bottom one, and its side walls.
#[derive(Debug)]
pub(super) struct Drawing<'a> {
    pub(super) lines: &'a [TextLine<'a>],
    pub(super) sides: Sides,
    pub(super) kind: Kind,
}

impl Drawing<'_> {
    /// The numbers of its lines in the text.
    pub(super) fn numbers(&self) -> RangeInclusive<usize> {
        self.lines[0].number..=self.lines[self.lines.len() - 1].number
    }

    /// Refuses a rectangle too large to go through, which a few long lines and many short ones make.
    pub(super) fn check_size(&self, spacing: usize) -> Result<(), Error> {
        // The largest maze has four characters a cell, and one more wall each way.
        const MOST: usize = 5 * Size::MAX_CELLS as usize;
        let characters = (self.sides.width() / spacing + 1).saturating_mul(self.lines.len());
        if characters > MOST { Err(Error::TooLarge) } else { Ok(()) }
    }

    /// `None` for a drawing in lines.
    pub(super) fn block_style(&self) -> Option<&BlockStyle> {
        match &self.kind {
            Kind::Blocks(style) => Some(style),
            Kind::Boxes | Kind::Posts | Kind::Compact => None,
        }
    }
}

#[derive(Debug)]
pub(super) enum Kind {
    Boxes,
    Posts,
    Compact,
    Blocks(BlockStyle),
}

/// How a grid is written.
#[derive(Debug)]
pub(super) struct BlockStyle {
    pub(super) wall: String,
    /// The columns from one tile to the next: 2 where a space follows each, as in `# # #`.
    pub(super) spacing: usize,
    /// Whether spaces are floor, so that a row may end early.
    pub(super) has_spaces: bool,
    /// Whether each of its four sides is at least half wall.
    pub(super) is_walled: bool,
}

impl BlockStyle {
    /// Whether neither a wall nor a floor that can be seen shows where the grid ends.
    pub(super) fn is_loose(&self) -> bool {
        self.has_spaces && !self.is_walled
    }
}

/// How far each line's number is from the next one's: 2 if an empty line follows every line.
pub(super) fn line_step(lines: &[TextLine]) -> usize {
    lines.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1)
}

/// Whether walls, counted at each offset, stand at multiples of a pitch. A fifth may not, so that one
/// slip does not change the pitch.
pub(super) fn keep_to(counts: &[usize], pitch: usize) -> bool {
    let (all, in_line): (usize, usize) = (counts.iter().sum(), counts.iter().step_by(pitch).sum());
    (all - in_line) * 5 <= all
}

/// The places from the first line that `belongs` to the last. A line between them that does not
/// is kept, so that it is refused and not skipped.
pub(super) fn span(
    lines: &[TextLine],
    belongs: impl Fn(&TextLine) -> bool,
) -> Option<Range<usize>> {
    Some(lines.iter().position(&belongs)?..lines.iter().rposition(&belongs)? + 1)
}

/// The value that occurs most often; of equals, the greatest.
pub(super) fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0_usize) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

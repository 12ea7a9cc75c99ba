//! Finds a grid that has no known wall, so that the refusal can point to it and propose marks.

use std::collections::BTreeMap;

use super::letters::{self, USUAL_WALLS};
use super::table;
use super::text::{Letter, Sides, TextLine};
use crate::maze::{Cell, Marks};

/// Prose has more different characters than this, and a grid has not.
const MOST_SYMBOLS: usize = 14;

#[derive(Debug)]
pub(super) struct UnknownGrid {
    /// The first character that has no known meaning.
    pub(super) stranger: Letter,
    /// The characters that could be its wall.
    pub(super) walls: Vec<char>,
}

impl UnknownGrid {
    pub(super) fn find(text: &str, marks: &Marks) -> Option<Self> {
        let table = table::as_blocks(text, table::separator(text), marks);
        Self::among(&TextLine::all(&table), marks)
            .or_else(|| Self::among(&TextLine::all(text), marks))
    }

    fn among(lines: &[TextLine], marks: &Marks) -> Option<Self> {
        let usual = Sides::usual(lines.iter().map(|line| line.extent))?;
        let rows: Vec<&TextLine> = lines.iter().filter(|line| line.extent == usual).collect();
        if rows.len() < 3 {
            return None;
        }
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
        // Any other digit is as likely a wall as `1` is.
        if usual_wall.is_none_or(|wall| wall == '1') {
            walls.extend(counts.into_keys());
        }
        Some(Self { stranger, walls })
    }
}

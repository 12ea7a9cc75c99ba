//! Decides which cells the operator's rooms and finds go in.

use std::collections::HashMap;

use super::layout::Layout;
use super::operator_text::OperatorText;
use super::{Mismatch, Note, Options};
use crate::maze::Cell;
use crate::puzzle::Puzzle;

/// The words of each cell that has any.
#[derive(Debug)]
pub(super) struct Story {
    words: HashMap<Cell, Vec<String>>,
    pub(super) notes: Vec<Note>,
}

impl Story {
    pub(super) fn new(
        text: &OperatorText,
        layout: &Layout<'_>,
        level: usize,
    ) -> Result<Self, Mismatch> {
        let mut notes = Vec::new();
        let board = &layout.board;
        for &(cell, _) in &text.rooms {
            let size = board.grid.size();
            if !size.contains(cell) {
                return Err(Mismatch::RoomOutside { level, cell, size });
            } else if board.grid.is_solid(cell) {
                return Err(Mismatch::RoomSolid { level, cell });
            } else if layout.rooms_for_words(cell).next().is_none() {
                notes.push(Note::WordsWithoutPage { level, x: cell.x, y: cell.y });
            }
        }
        let rooms = text.rooms.iter().cloned();
        let (words, placed) = place(rooms, &text.finds, || layout.tree().dead_ends(board));
        if text.finds.len() > placed {
            notes.push(Note::SpareFinds { level, finds: text.finds.len(), dead_ends: placed });
        }
        Ok(Self { words, notes })
    }

    /// The cells that have words.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words.keys().copied()
    }

    pub(super) fn words_at(&self, cell: Cell) -> &[String] {
        self.words.get(&cell).map_or(&[], Vec::as_slice)
    }
}

impl Options {
    /// The words of the rooms and the finds, by the cell whose pages have them and in their order there.
    pub fn words_by_cell(&self, puzzle: &Puzzle) -> HashMap<Cell, Vec<String>> {
        place(self.rooms.clone(), &self.finds, || puzzle.dead_ends()).0
    }
}

/// Gives the number of finds that had a place, too.
fn place(
    rooms: impl IntoIterator<Item = (Cell, String)>,
    finds: &[String],
    dead_ends: impl FnOnce() -> Vec<Cell>,
) -> (HashMap<Cell, Vec<String>>, usize) {
    let mut words: HashMap<Cell, Vec<String>> = HashMap::new();
    for (cell, text) in rooms {
        words.insert(cell, vec![text]);
    }
    // Looking for dead ends takes a pass over the whole maze.
    let dead_ends = if finds.is_empty() { Vec::new() } else { dead_ends() };
    for (&cell, find) in dead_ends.iter().zip(finds) {
        words.entry(cell).or_default().push(find.clone());
    }
    (words, finds.len().min(dead_ends.len()))
}

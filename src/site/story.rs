//! Decides which cells the operator's rooms and finds go in.

use std::collections::HashMap;

use super::layout::Layout;
use super::operator_text::OperatorText;
use super::{Mismatch, Note};
use crate::maze::Cell;

/// The words of each cell that has any.
#[derive(Debug, Default)]
pub(super) struct Story {
    words: HashMap<Cell, String>,
    pub(super) notes: Vec<Note>,
}

impl Story {
    pub(super) fn new(
        text: &OperatorText,
        layout: &Layout<'_>,
        level: usize,
    ) -> Result<Self, Mismatch> {
        let mut story = Self::default();
        let board = &layout.board;
        for (cell, words) in &text.rooms {
            let (cell, size) = (*cell, board.grid.size());
            if !size.contains(cell) {
                return Err(Mismatch::RoomOutside { level, cell, size });
            } else if board.grid.is_solid(cell) {
                return Err(Mismatch::RoomSolid { level, cell });
            } else if !layout.has_page_for_words(cell) {
                story.notes.push(Note::WordsWithoutPage { level, x: cell.x, y: cell.y });
            }
            story.words.insert(cell, words.clone());
        }

        // Looking for dead ends takes a pass over the whole maze.
        if text.finds.is_empty() {
            return Ok(story);
        }
        let dead_ends = layout.tree.dead_ends(board);
        if text.finds.len() > dead_ends.len() {
            story.notes.push(Note::SpareFinds {
                level,
                finds: text.finds.len(),
                dead_ends: dead_ends.len(),
            });
        }
        for (cell, find) in dead_ends.into_iter().zip(&text.finds) {
            story.words.entry(cell).or_default().push_str(find);
        }
        Ok(story)
    }

    pub(super) fn words_at(&self, cell: Cell) -> &str {
        self.words.get(&cell).map_or("", String::as_str)
    }
}

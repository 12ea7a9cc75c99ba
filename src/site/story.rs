//! Decides which cells the operator's rooms and finds go in.

use std::collections::{HashMap, HashSet};

use super::layout::{self, Layout};
use super::operator_text::OperatorText;
use super::{Error, Note, Options};
use crate::maze::{Cell, Size};
use crate::puzzle::{Puzzle, StateTree};

/// The words of each cell that has any.
#[derive(Debug)]
pub(super) struct Story {
    words: HashMap<Cell, String>,
    pub(super) notes: Vec<Note>,
}

impl Story {
    pub(super) fn new(
        text: &OperatorText,
        layout: &Layout<'_>,
        level: usize,
    ) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let board = &layout.board;
        check_rooms(text, board.grid.size(), |cell| board.grid.is_solid(cell), level)?;
        for &(cell, _) in &text.rooms {
            if layout.rooms_for_words(cell).next().is_none() {
                notes.push(Note::WordsWithoutPage { level, cell });
            }
        }
        let mut words: HashMap<Cell, String> = text.rooms.iter().cloned().collect();
        let places = place_finds(&text.finds, &words, || layout.tree().dead_ends(board));
        if text.finds.len() > places.len() {
            let (finds, dead_ends) = (text.finds.len(), places.len());
            notes.push(Note::SpareFinds { level, finds, dead_ends });
        }
        words.extend(places.into_iter().zip(text.finds.iter().cloned()));
        Ok(Self { words, notes })
    }

    /// The cells that have words.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words.keys().copied()
    }

    pub(super) fn words_at(&self, cell: Cell) -> &str {
        self.words.get(&cell).map_or("", String::as_str)
    }
}

/// Refuses words for a cell that no maze of this shape has.
pub(super) fn check_rooms(
    text: &OperatorText,
    size: Size,
    is_solid: impl Fn(Cell) -> bool,
    level: usize,
) -> Result<(), Error> {
    for &(cell, _) in &text.rooms {
        if !size.contains(cell) {
            return Err(Error::RoomOutside { level, cell, size });
        } else if is_solid(cell) {
            return Err(Error::RoomSolid { level, cell });
        }
    }
    Ok(())
}

impl Options {
    /// The words of the rooms and the finds, by the cell whose pages have them. A find shares no cell
    /// with a room, so each has one text.
    pub fn words_by_cell(&self, puzzle: &Puzzle) -> HashMap<Cell, String> {
        let mut words = self.rooms.clone();
        words.extend(self.cells_of_finds(puzzle).into_iter().zip(self.finds.iter().cloned()));
        words
    }

    /// The cell of each find, in their order, until there is no dead end left.
    pub fn cells_of_finds(&self, puzzle: &Puzzle) -> Vec<Cell> {
        place_finds(&self.finds, &self.rooms, || puzzle.dead_ends())
    }

    /// The cells that have a page on which a room's words would appear.
    pub fn cells_for_words(&self, puzzle: &Puzzle) -> HashSet<Cell> {
        let board = puzzle.board();
        let mut cells = HashSet::new();
        for state in StateTree::of(&board).states() {
            if layout::takes_words(&board, self.stride, state) {
                cells.insert(state.player);
            }
        }
        cells
    }
}

fn place_finds(
    finds: &[String],
    rooms: &HashMap<Cell, String>,
    dead_ends: impl FnOnce() -> Vec<Cell>,
) -> Vec<Cell> {
    // Looking for dead ends takes a pass over the whole maze.
    let mut places = if finds.is_empty() { Vec::new() } else { dead_ends() };
    places.retain(|cell| !rooms.contains_key(cell));
    places.truncate(finds.len());
    places
}

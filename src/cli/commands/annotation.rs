//! What `show --annotate` adds: where words can go, and where those of the level land.

use std::collections::HashSet;

use warren::draw::{Map, Mark, Style};
use warren::maze::{Cell, Route};
use warren::puzzle::Puzzle;
use warren::site::Options;

use crate::cli::console;

#[derive(Debug)]
pub(super) struct Annotation<'a> {
    puzzle: &'a Puzzle,
    options: Options,
    cells_for_words: HashSet<Cell>,
}

impl<'a> Annotation<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, options: Options) -> Self {
        Self { puzzle, cells_for_words: options.cells_for_words(puzzle), options }
    }

    pub(super) fn map(&self, style: Style, route: Option<&Route>) -> String {
        let board = self.puzzle.board();
        let mut map = Map::whole(board.grid()).with_style(style);
        map.extend(self.cells_for_words.iter().map(|&cell| (cell, Mark::Searched)));
        match route {
            Some(route) => map.extend(Mark::along(route)),
            None => map.extend([(board.entry(), Mark::Start), (board.exit(), Mark::Finish)]),
        }
        map.extend(Mark::pieces(&board, board.start()));
        map.to_text_with_rulers()
    }

    /// The legend, and a line for each room and each find.
    pub(super) fn list(&self) -> String {
        let mut lines = vec![self.legend()];
        let mut rooms: Vec<(&Cell, &String)> = self.options.rooms.iter().collect();
        rooms.sort_by_key(|(cell, _)| (cell.y, cell.x));
        for (cell, words) in rooms {
            let fate = if self.cells_for_words.contains(cell) { "" } else { " has no page" };
            lines.push(entry(&format!("room {cell}{fate}"), words));
        }
        let cells = self.options.cells_of_finds(self.puzzle);
        for (index, words) in self.options.finds.iter().enumerate() {
            let fate = match cells.get(index) {
                Some(cell) => format!("at {cell}"),
                None => "has no dead end".to_owned(),
            };
            lines.push(entry(&format!("find {} {fate}", index + 1), words));
        }
        lines.join("\n") + "\n"
    }

    /// A letter hides its cell's mark, so those whose cells would lack one are named.
    fn legend(&self) -> String {
        let board = self.puzzle.board();
        let mut pageless = Vec::new();
        for (cell, piece) in Mark::pieces(&board, board.start()) {
            if !self.cells_for_words.contains(&cell) {
                pageless.push(piece.symbol().to_string());
            }
        }
        let legend = "A cell is X,Y: across, then down. Those with o or a letter can take words";
        if pageless.is_empty() {
            format!("{legend}.")
        } else {
            format!("{legend},\nexcept those of {}.", pageless.join(", "))
        }
    }
}

fn entry(place: &str, words: &str) -> String {
    format!("  {place:24}{}", console::printable(&console::excerpt(words)))
}

//! Sets one picture out: as large as its boards, or on a sheet of paper.

use super::Picture;
use super::composition::Composition;
use super::shapes::{Align, CELL, Canvas, MM, Paragraph};
use super::sheet::{Panel, Sheet, TEXT_SIZE, target_in_words};
use super::stage::Stage;
use crate::puzzle::state::in_fives;

impl Picture<'_> {
    /// A puzzle's page. There is none for a plain maze, or if the cells would be too small to play.
    pub(super) fn sheet(&self) -> Option<Canvas> {
        let paper = self.paper?;
        if self.board.is_plain() {
            return None;
        }
        let mut panels = Vec::new();
        for stage in Stage::all_of(self) {
            let heading = match stage.moves_before {
                0 => format!("It {}.", target_in_words(self.board.solve().len(), self.grade)),
                before => format!("From move {}", before + 1),
            };
            panels.push(Panel::of(stage, heading));
        }
        let mut sheet = Sheet::new(paper.sheet_for(self.bare_extent()), TEXT_SIZE);
        sheet.write_title(&self.title);
        sheet.fill(&panels);
        if sheet.slots.iter().any(|slot| slot.side < MM) {
            return None;
        }
        Some(sheet.into_canvas())
    }

    /// That of one board, with a margin of one cell.
    fn bare_extent(&self) -> [u32; 2] {
        let size = self.board.grid.size();
        [size.width(), size.height()].map(|cells| (cells + 2) * CELL)
    }

    /// The title, the boards and a puzzle's answer. Each takes a whole number of cells, so that walls
    /// fall on pixels alike with a title and without.
    pub(super) fn canvas(&self) -> Canvas {
        let stages = Stage::all_of(self);
        let (mut canvas, boards) = self.words_and_boards(&stages);
        for board in boards {
            board.draw(&mut canvas);
        }
        canvas
    }

    /// The same, with the boards still to be drawn. They are set in rows, about as many each way.
    pub(super) fn words_and_boards<'a>(
        &self,
        stages: &'a [Stage<'a>],
    ) -> (Canvas, Vec<Composition<'a>>) {
        let mut canvas = Canvas::default();
        let columns = (stages.len() as u32).isqrt();
        let rows = (stages.len() as u32).div_ceil(columns);
        // Neighbours share the margin between them.
        let [across, down] = self.bare_extent().map(|length| length - CELL);
        let (width, mut height) = (columns * across + CELL, rows * down + CELL);

        // About forty characters fit across, unless the maze is very small or a thin strip.
        let font_size = (width / 24).min(height / 2).max(CELL / 2);
        let title = Paragraph::new(&self.title, width - CELL, font_size);
        let title_height = title.height().next_multiple_of(CELL);
        canvas.write(title, [width / 2, CELL / 2], Align::Middle);
        if !self.board.is_plain() {
            let letters = self.letters([width - CELL, height], font_size);
            let letters_height = letters.height().next_multiple_of(CELL);
            canvas.write(letters, [width / 2, title_height + height - CELL / 2], Align::Middle);
            height += letters_height;
        }
        canvas.extent = [width, title_height + height];

        let mut boards = Vec::new();
        for (stage, index) in stages.iter().zip(0..) {
            let (left, top) = (index % columns * across, index / columns * down + title_height);
            boards.push(Composition::new(stage, [left + CELL, top + CELL], CELL));
        }
        (canvas, boards)
    }

    /// Its answer in fives. A long one is written smaller, to take about a third of the room.
    fn letters(&self, [width, height]: [u32; 2], largest: u32) -> Paragraph {
        // With its share of the spaces, a letter takes about a square of the font's size.
        let area = u64::from(width) * u64::from(height) / 3;
        let font_size = (area / self.answer.len().max(1) as u64).isqrt().clamp(1, largest.into());
        Paragraph::new(&in_fives(&self.answer), width, font_size as u32)
    }
}

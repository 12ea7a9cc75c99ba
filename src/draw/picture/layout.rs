//! Says where boards and words go: on a picture as large as its board, or on a sheet of paper.

use super::composition::{Composition, WALL_REACH, draw_mark};
use super::shapes::{Align, CELL, Canvas, Paragraph, Point, text_width};
use super::{PAGE_MARGIN, Paper, Picture};
use crate::maze::Size;
use crate::puzzle::state::in_fives;
use crate::words::count;

/// A millimetre on a sheet.
pub(super) const MM: u32 = CELL;
const TITLE_SIZE: u32 = 6 * MM;
/// Nine points, at which the longest rule takes two lines of an upright sheet.
const TEXT_SIZE: u32 = 32 * MM / 10;
const LEGEND_CELL: u32 = 5 * MM;
const LARGEST_CELL: u32 = 25 * MM;
/// Between two paragraphs, or a paragraph and a board.
const GAP: u32 = 2 * MM;
/// Between two puzzles.
const GUTTER: u32 = 6 * MM;

impl Picture<'_> {
    /// A puzzle's page. There is none for a plain maze, or if the cells would be too small to play.
    pub(super) fn sheet(&self) -> Option<Canvas> {
        let paper = self.paper?;
        if self.board.is_plain() {
            return None;
        }
        let target = count(self.board.solve().len() as u64, "move");
        let heading = format!("It can be done in {target}.");
        let panels = [Panel { picture: self.clone(), heading, intro: String::new() }];
        let extent = sheet_extent(paper, self.bare_extent());
        let sheet = Sheet::new(extent, &self.title, &panels, Tiling::WHOLE);
        if sheet.slots.iter().any(|slot| slot.side() < MM) {
            return None;
        }
        Some(sheet.into_canvas())
    }

    /// That of its board, with a margin of one cell.
    fn bare_extent(&self) -> [u32; 2] {
        let size = self.board.grid.size();
        [size.width(), size.height()].map(|cells| (cells + 2) * CELL)
    }

    /// The title, the board and a puzzle's answer. Each takes a whole number of cells, so that walls
    /// fall on pixels alike with a title and without.
    pub(super) fn canvas(&self) -> Canvas {
        let (mut canvas, board) = self.words_and_board();
        board.draw(&mut canvas);
        canvas
    }

    /// The same, with the board still to be drawn.
    pub(super) fn words_and_board(&self) -> (Canvas, Composition<'_>) {
        let mut canvas = Canvas::default();
        let [width, mut height] = self.bare_extent();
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
        (canvas, Composition::new(self, [CELL, title_height + CELL], CELL))
    }

    /// Its answer in fives. A long one is written smaller, to take about a third of the room.
    fn letters(&self, [width, height]: [u32; 2], largest: u32) -> Paragraph {
        // With its share of the spaces, a letter takes about a square of the font's size.
        let area = u64::from(width) * u64::from(height) / 3;
        let font_size = (area / self.answer.len().max(1) as u64).isqrt().clamp(1, largest.into());
        Paragraph::new(&in_fives(&self.answer), width, font_size as u32)
    }
}

/// What lies within a page's margins, with the page turned to suit this shape.
pub(super) fn sheet_extent(paper: Paper, shape: [u32; 2]) -> [u32; 2] {
    paper.page_for(shape).map(|tenths| (tenths - 2 * PAGE_MARGIN) * MM / 10)
}

/// A puzzle or an answer, with the words that go above it.
#[derive(Debug, Clone)]
pub(super) struct Panel<'a> {
    pub(super) picture: Picture<'a>,
    pub(super) heading: String,
    pub(super) intro: String,
}

/// How panels share a sheet.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tiling {
    pub(super) columns: u32,
    pub(super) rows: u32,
}

impl Tiling {
    pub(super) const WHOLE: Self = Self { columns: 1, rows: 1 };

    pub(super) fn count(self) -> usize {
        (self.columns * self.rows) as usize
    }
}

/// A sheet with its words written. Its boards wait, since one may prove too fine to draw.
pub(super) struct Sheet<'a> {
    pub(super) canvas: Canvas,
    pub(super) slots: Vec<Slot<'a>>,
}

/// The room that a board has on a sheet, inside its outer wall.
pub(super) struct Slot<'a> {
    pub(super) picture: &'a Picture<'a>,
    corner: Point,
    pub(super) room: [u32; 2],
}

impl Slot<'_> {
    pub(super) fn size(&self) -> Size {
        self.picture.board.grid.size()
    }

    /// The side of a cell.
    pub(super) fn side(&self) -> u32 {
        let [width, height] = self.room;
        (width / self.size().width()).min(height / self.size().height()).min(LARGEST_CELL)
    }
}

impl<'a> Sheet<'a> {
    /// It takes as many of the panels as it has slots for.
    pub(super) fn new(
        extent: [u32; 2],
        title: &str,
        panels: &'a [Panel<'a>],
        tiling: Tiling,
    ) -> Self {
        let Tiling { columns, rows } = tiling;
        let panels = &panels[..panels.len().min(tiling.count())];
        let mut sheet = Self { canvas: Canvas { extent, ..Canvas::default() }, slots: Vec::new() };
        let [width, height] = extent;
        let mut rules = Vec::new();
        for panel in panels {
            rules.push(panel.picture.board.game.on_paper());
        }
        let shared_rule = rules.first().filter(|&first| rules.iter().all(|rule| rule == first));

        let mut top = sheet.write(title, [0, 0], width, TITLE_SIZE);
        top = sheet.write(shared_rule.map_or("", String::as_str), [0, top], width, TEXT_SIZE);
        top = sheet.write(&how_to_read_answers(panels), [0, top], width, TEXT_SIZE);
        sheet.draw_legend(panels, top);
        top += LEGEND_CELL;

        let panel_width = (width + GUTTER) / columns - GUTTER;
        let row_height = (height - top) / rows;
        for ((panel, rule), index) in panels.iter().zip(&rules).zip(0..) {
            let left = index % columns * (panel_width + GUTTER);
            let mut depth = top + index / columns * row_height + GUTTER;
            let bottom = depth + row_height - GUTTER;
            let heading = Paragraph::new(&panel.heading, panel_width, TEXT_SIZE);
            depth =
                sheet.canvas.write(heading, [left + panel_width / 2, depth], Align::Middle) + GAP;
            depth = sheet.write(&panel.intro, [left, depth], panel_width, TEXT_SIZE);
            // Levels may differ in their games, and then each has its own rule.
            if shared_rule.is_none() && panel.picture.answer.is_empty() {
                depth = sheet.write(rule, [left, depth], panel_width, TEXT_SIZE);
            }
            sheet.place(&panel.picture, [left, depth], [panel_width, bottom.saturating_sub(depth)]);
        }
        sheet
    }

    /// Writes a paragraph, and gives the depth at which the next can begin.
    fn write(&mut self, text: &str, corner: Point, width: u32, font_size: u32) -> u32 {
        let end = self.canvas.write(Paragraph::new(text, width, font_size), corner, Align::Start);
        if text.is_empty() { end } else { end.saturating_add(GAP) }
    }

    /// A row with the first mark of each kind, and its name.
    fn draw_legend(&mut self, panels: &[Panel<'_>], top: u32) {
        let (mut named, mut left) = (Vec::new(), 0);
        for panel in panels {
            for (_, mark) in panel.picture.scene().marks {
                let name = mark.look().legend;
                if !named.contains(&name) {
                    named.push(name);
                    let centre = [left, top].map(|length| length + LEGEND_CELL / 2);
                    draw_mark(&mut self.canvas, mark, centre, LEGEND_CELL);
                    let width = text_width(name.len() + 2, TEXT_SIZE);
                    left += LEGEND_CELL + MM / 2;
                    self.write(name, [left, top + MM / 4], width, TEXT_SIZE);
                    left += width;
                }
            }
        }
    }

    /// Keeps room for a board, and writes its answer under that.
    fn place(&mut self, picture: &'a Picture<'a>, [left, top]: Point, [width, height]: [u32; 2]) {
        let letters = picture.letters([width, height], TEXT_SIZE);
        let below = if picture.answer.is_empty() { 0 } else { GAP + letters.height() };
        let corner = [left, top].map(|length| length.saturating_add(WALL_REACH));
        let room = [width, height.saturating_sub(below)];
        let room = room.map(|length| length.saturating_sub(2 * WALL_REACH));
        let slot = Slot { picture, corner, room };
        let bottom = corner[1].saturating_add(slot.side() * slot.size().height() + GAP);
        self.canvas.write(letters, [left + width / 2, bottom], Align::Middle);
        self.slots.push(slot);
    }

    /// Draws each board at the top of its room, in the middle.
    pub(super) fn into_canvas(mut self) -> Canvas {
        for slot in &self.slots {
            let ([left, top], side) = (slot.corner, slot.side());
            let indent = (slot.room[0] - side * slot.size().width()) / 2;
            Composition::new(slot.picture, [left + indent, top], side).draw(&mut self.canvas);
        }
        self.canvas
    }
}

/// Empty unless the panels have answers.
fn how_to_read_answers(panels: &[Panel<'_>]) -> String {
    let mut games = Vec::new();
    for Panel { picture, .. } in panels {
        if !picture.answer.is_empty() {
            games.push(picture.board.game);
        }
    }
    let mut sentences = Vec::new();
    if !games.is_empty() {
        sentences.push("N is up, E right, S down and W left.");
    }
    if games.iter().any(|game| game.can_wait()) {
        sentences.push("Z is a wait.");
    }
    if games.iter().any(|game| !game.is_plain()) {
        sentences.push("A number stands where that move ends.");
    }
    sentences.join(" ")
}

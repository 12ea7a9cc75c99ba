//! Says where words and boards go on a sheet of paper, from the top down.

use super::composition::{Composition, WALL_REACH, draw_mark};
use super::shapes::{Align, Canvas, MM, Paragraph, Point, text_width};
use super::stage::Stage;
use crate::maze::{Difficulty, Size};
use crate::puzzle::Game;
use crate::puzzle::state::in_fives;
use crate::words::count;

const TITLE_SIZE: u32 = 6 * MM;
/// Nine points, at which the longest rule takes two lines of an upright sheet of A4.
pub(super) const TEXT_SIZE: u32 = 32 * MM / 10;
const LEGEND_CELL: u32 = 5 * MM;
/// Between two paragraphs, or a paragraph and a board.
const GAP: u32 = MM;
/// Between two panels.
pub(super) const GUTTER: u32 = 4 * MM;

/// `can be done in 24 moves (hard)`
pub(super) fn target_in_words(moves: usize, grade: Difficulty) -> String {
    let target = format!("can be done in {}", count(moves as u64, "move"));
    if grade == Difficulty::Raw { target } else { format!("{target} ({grade})") }
}

/// A board, with the words that go above it.
#[derive(Debug)]
pub(super) struct Panel<'a> {
    pub(super) size: Size,
    pub(super) game: Game,
    /// `None` keeps the room for a puzzle that is not made yet.
    pub(super) stage: Option<Stage<'a>>,
    pub(super) heading: String,
    pub(super) intro: &'a str,
}

impl<'a> Panel<'a> {
    pub(super) fn of(stage: Stage<'a>, heading: String) -> Self {
        let board = stage.picture.board;
        Self { size: board.grid.size(), game: board.game, stage: Some(stage), heading, intro: "" }
    }

    /// The moves that it shows, in fives.
    fn letters(&self) -> String {
        self.stage.as_ref().map_or_else(String::new, |stage| in_fives(stage.moves))
    }

    /// Whether it has numbers, and cells of this side are too small for them.
    fn loses_numbers(&self, side: u32, font_size: u32) -> bool {
        let Some(stage) = &self.stage else { return false };
        !self.game.is_on_foot() && !stage.moves.is_empty() && side < stage.least_side(font_size)
    }

    /// Empty unless it shows an answer.
    fn how_to_read(&self) -> String {
        if self.stage.as_ref().is_none_or(|stage| stage.moves.is_empty()) {
            return String::new();
        }
        let mut sentences = vec!["N is up, E right, S down and W left."];
        if self.game.can_wait() {
            sentences.push("Z is a wait.");
        }
        if !self.game.is_on_foot() {
            sentences.push("A number stands where that move ends.");
        }
        if self.game.has_fox() {
            sentences.push("Dots show a fox's way: it runs to F7 after move 7, and is stuck on a move with no F.");
        }
        if !self.game.is_plain() {
            sentences.push("A long answer goes on in the next board.");
        }
        sentences.join(" ")
    }
}

/// The place of a panel's board.
#[derive(Debug, Clone)]
pub(super) struct Slot<'a> {
    pub(super) panel: &'a Panel<'a>,
    origin: Point,
    /// The most that a board could take, inside its outer wall.
    room: [u32; 2],
    /// The side of a cell.
    pub(super) side: u32,
}

impl Slot<'_> {
    /// The most cells across and down that could be played in it. A pencil needs room between the
    /// walls, and a piece more for its letter.
    pub(super) fn most_cells(&self) -> [u32; 2] {
        let least_side = if self.panel.game.is_plain() { 2 * MM } else { 4 * MM };
        self.room.map(|length| length / least_side)
    }

    pub(super) fn fits(&self) -> bool {
        let [across, down] = self.most_cells();
        self.panel.size.width() <= across && self.panel.size.height() <= down
    }
}

/// A sheet with its words written. Its boards wait, since one may prove too fine to draw.
#[derive(Debug, Clone)]
pub(super) struct Sheet<'a> {
    pub(super) canvas: Canvas,
    pub(super) slots: Vec<Slot<'a>>,
    /// How far down it has been filled.
    pub(super) depth: u32,
    text_size: u32,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(extent: [u32; 2], text_size: u32) -> Self {
        let canvas = Canvas { extent, ..Canvas::default() };
        Self { canvas, slots: Vec::new(), depth: 0, text_size }
    }

    pub(super) fn write_title(&mut self, title: &str) {
        self.write(title, TITLE_SIZE);
    }

    /// Writes a paragraph across the sheet.
    fn write(&mut self, text: &str, font_size: u32) {
        if !text.is_empty() {
            let paragraph = Paragraph::new(text, self.canvas.extent[0], font_size);
            let end = self.canvas.write(paragraph, [0, self.depth], Align::Start);
            self.depth = end.saturating_add(GAP);
        }
    }

    /// Writes the rule of a panel's game, and how to read any answer in it.
    pub(super) fn write_rule(&mut self, panel: &Panel<'_>) {
        self.write(&panel.game.on_paper(), self.text_size);
        self.write(&panel.how_to_read(), self.text_size);
    }

    /// Draws a mark of each kind that these panels have, with its name.
    pub(super) fn draw_legend(&mut self, panels: &[Panel<'_>]) {
        let (mut named, mut left) = (Vec::new(), 0);
        for mark in panels.iter().flat_map(|panel| panel.game.kinds_of_mark()) {
            let name = mark.look().legend;
            if named.contains(&name) {
                continue;
            }
            named.push(name);
            let width = LEGEND_CELL + text_width(name.len() + 1, self.text_size);
            if left + width > self.canvas.extent[0] {
                (left, self.depth) = (0, self.depth.saturating_add(LEGEND_CELL));
            }
            let middle = self.depth.saturating_add(LEGEND_CELL / 2);
            draw_mark(&mut self.canvas, mark, [left + LEGEND_CELL / 2, middle], LEGEND_CELL);
            let corner = [left + LEGEND_CELL + MM / 2, middle - self.text_size * 2 / 3];
            self.canvas.write(Paragraph::new(name, width, self.text_size), corner, Align::Start);
            left += width + MM;
        }
        self.depth = self.depth.saturating_add(LEGEND_CELL);
    }

    /// Gives the rest of the sheet to these panels, in as many columns as make their boards largest.
    /// Words that all of them share go across the sheet, and leave the boards alike.
    pub(super) fn fill(&mut self, panels: &'a [Panel<'a>]) {
        let [first, others @ ..] = panels else { return };
        let shares_rule = others.iter().all(|other| other.game.on_paper() == first.game.on_paper());
        let shares_intro = others.iter().all(|other| other.intro.is_empty());
        if shares_intro {
            self.write(first.intro, self.text_size);
        }
        if shares_rule {
            self.write_rule(first);
        }
        self.draw_legend(panels);

        let mut words = Vec::new();
        for panel in panels {
            let intro = if shares_intro { "" } else { panel.intro };
            let rule = if shares_rule { String::new() } else { panel.game.on_paper() };
            words.push(format!("{intro}\n{rule}").trim().to_owned());
        }
        let tilings = (1..=panels.len()).map(|columns| self.tiled(panels, &words, columns as u32));
        if let Some(best) = tilings.max_by_key(|sheet| (sheet.fits(), sheet.area())) {
            *self = best;
        }
    }

    /// `words` go under the heading of each panel.
    fn tiled(&self, panels: &'a [Panel<'a>], words: &[String], columns: u32) -> Self {
        let mut sheet = self.clone();
        let rows = (panels.len() as u32).div_ceil(columns);
        let width = self.column_width(columns);
        let pitch = self.canvas.extent[1].saturating_sub(self.depth) / rows;
        for ((panel, words), index) in panels.iter().zip(words).zip(0..) {
            let top = self.depth.saturating_add(index / columns * pitch + GUTTER);
            let corner = [index % columns * (width + GUTTER), top];
            sheet.place(panel, words, corner, [width, pitch.saturating_sub(GUTTER)]);
        }
        sheet
    }

    pub(super) fn column_width(&self, columns: u32) -> u32 {
        ((self.canvas.extent[0] + GUTTER) / columns).saturating_sub(GUTTER)
    }

    /// Sets a panel in the middle of a box, with its board as large as that allows.
    pub(super) fn place(
        &mut self,
        panel: &'a Panel<'a>,
        words: &str,
        [left, top]: Point,
        [width, height]: [u32; 2],
    ) {
        let text = self.text_of(panel, words, width);
        let room = [width.saturating_sub(2 * WALL_REACH), height.saturating_sub(text.height())];
        let side = (room[0] / panel.size.width()).min(room[1] / panel.size.height());
        if words.is_empty() && panel.loses_numbers(side, self.canvas.least_font_size) {
            let apology = "This board is too fine for numbers.";
            return self.place(panel, apology, [left, top], [width, height]);
        }
        let [across, down] = [panel.size.width(), panel.size.height()].map(|cells| cells * side);
        let middle = left + width / 2;

        let mut depth = top.saturating_add((room[1] - down) / 2);
        depth = self.canvas.write(text.heading, [middle, depth], Align::Middle);
        depth = self.canvas.write(text.words, [left, depth], Align::Start);
        let origin = [middle - across / 2, depth.saturating_add(GAP + WALL_REACH)];
        let bottom = origin[1].saturating_add(down + WALL_REACH);
        self.canvas.write(text.letters, [middle, bottom], Align::Middle);
        self.slots.push(Slot { panel, origin, room, side });
    }

    pub(super) fn text_of(&self, panel: &Panel<'_>, words: &str, width: u32) -> PanelText {
        let paragraph = |text: &str| Paragraph::new(text, width, self.text_size);
        let mut letters = paragraph(&panel.letters());
        // Thousands of letters would leave no room for the board, which tells the same.
        if letters.height() > self.canvas.extent[1] / 4 {
            letters = paragraph("");
        }
        PanelText { heading: paragraph(&panel.heading), words: paragraph(words), letters }
    }

    pub(super) fn fits(&self) -> bool {
        self.slots.iter().all(Slot::fits)
    }

    /// That of its boards.
    pub(super) fn area(&self) -> u64 {
        let mut area = 0;
        for Slot { panel, side, .. } in &self.slots {
            area += u64::from(panel.size.area()) * u64::from(*side).pow(2);
        }
        area
    }

    pub(super) fn into_canvas(mut self) -> Canvas {
        for Slot { panel, origin, side, .. } in &self.slots {
            if let Some(stage) = &panel.stage {
                Composition::new(stage, *origin, *side).draw(&mut self.canvas);
            }
        }
        self.canvas
    }
}

/// A panel's words in lines: two paragraphs above its board, and one below.
pub(super) struct PanelText {
    heading: Paragraph,
    words: Paragraph,
    letters: Paragraph,
}

impl PanelText {
    /// All of the panel's height but that of its cells.
    pub(super) fn height(&self) -> u32 {
        let lines = self.heading.height() + self.letters.height();
        self.words.height().saturating_add(lines + GAP + 2 * WALL_REACH)
    }
}

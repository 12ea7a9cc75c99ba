//! Many puzzles on sheets, and then their answers.

use unicode_normalization::UnicodeNormalization;

use super::composition::labels;
use super::layout::{MM, Panel, Sheet, Slot, Tiling, sheet_extent};
use super::shapes::Canvas;
use super::{Paper, Picture, PictureError, clean_title, on_one_line, pdf};
use crate::keyword::keyword_enum;
use crate::maze::Size;
use crate::words::{self, count};

keyword_enum! {
    /// How many puzzles share a sheet.
    pub enum PerPage {
        /// Each has its own.
        #[default]
        One = "1",
        /// One above the other.
        Two = "2",
        /// Two rows of two.
        Four = "4",
        /// Three rows of two.
        Six = "6",
    }
}

impl PerPage {
    fn tiling(self) -> Tiling {
        match self {
            Self::One => Tiling::WHOLE,
            Self::Two => Tiling { columns: 1, rows: 2 },
            Self::Four => Tiling { columns: 2, rows: 2 },
            Self::Six => Tiling { columns: 2, rows: 3 },
        }
    }
}

/// From the fullest.
const ANSWER_TILINGS: [Tiling; 6] = [
    Tiling { columns: 3, rows: 4 },
    Tiling { columns: 2, rows: 4 },
    Tiling { columns: 2, rows: 3 },
    Tiling { columns: 2, rows: 2 },
    Tiling { columns: 1, rows: 2 },
    Tiling::WHOLE,
];

/// Shapes that stand a page upright, and turn it on its side.
const TALL: [u32; 2] = [1, 2];
const WIDE: [u32; 2] = [2, 1];

/// Five and a half points, below which the number of a move is a smudge.
const LEAST_FONT_SIZE: u32 = 19 * MM / 10;

/// Numbered puzzles and their answers, to be written as a PDF.
///
/// ```
/// use warren::draw::{Booklet, PerPage, Picture};
/// use warren::puzzle::Board;
///
/// let maze = warren::maze::Recipe::seeded("acorn").generate()?;
/// let mut booklet = Booklet::default();
/// (booklet.title, booklet.per_page) = ("Friday".to_owned(), PerPage::Two);
/// booklet.add(Picture::of(Board::of(&maze)), "It is dark down here.");
/// assert!(booklet.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Booklet<'a> {
    /// It heads each sheet, unless it is empty.
    pub title: String,
    /// The size of the sheets.
    pub paper: Paper,
    /// How many puzzles share a sheet. Answers share as many as they can.
    pub per_page: PerPage,
    /// Leaves the answers out.
    pub no_answers: bool,
    puzzles: Vec<Panel<'a>>,
    answers: Vec<Panel<'a>>,
}

impl<'a> Booklet<'a> {
    /// Adds a puzzle, with any words to go above it. The picture's own title, paper and route are
    /// not used.
    pub fn add(&mut self, picture: Picture<'a>, intro: &str) {
        let intro = words::without_escapes(intro);
        let lines: Vec<String> = words::lines(intro.trim()).map(on_one_line).collect();
        // The font has accented letters, but no accents to put on plain ones.
        let intro = lines.join("\n").nfc().collect();
        let solution = picture.board.solve();
        let (number, target) = (self.puzzles.len() + 1, count(solution.len() as u64, "move"));

        let heading = format!("Puzzle {number}: can be done in {target}");
        self.puzzles.push(Panel { picture: picture.clone().with_route(None), heading, intro });
        let route = Some(picture.board.route(&solution));
        let picture = Picture { route, answer: solution, ..picture };
        let heading = format!("Answer {number}: {target}");
        self.answers.push(Panel { picture, heading, intro: String::new() });
    }

    /// A PDF file, which is the same each time.
    ///
    /// # Errors
    /// If a puzzle is too fine for its place, the title is too long, or the font lacks a letter.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PictureError> {
        let title: String = clean_title(&self.title)?.nfc().collect();
        pdf::check_letters(&title, "the title")?;
        for (puzzle, number) in self.puzzles.iter().zip(1..) {
            pdf::check_letters(&puzzle.intro, &format!("the intro of puzzle {number}"))?;
        }
        let mut sheets = self.puzzle_sheets(&title, self.per_page);
        if let Some((index, slot)) = first_misfit(&sheets) {
            return Err(self.refusal(index, slot, &title));
        }
        let extent = sheets.first().ok_or(PictureError::NoPuzzles)?.canvas.extent;
        if !self.no_answers {
            let title =
                if title.is_empty() { "Answers".to_owned() } else { format!("{title}: answers") };
            sheets.extend(lay_out(extent, &title, &self.answers, &ANSWER_TILINGS));
        }
        let canvases: Vec<Canvas> = sheets.into_iter().map(Sheet::into_canvas).collect();
        Ok(pdf::document(&title, &canvases))
    }

    /// They stand upright, unless a wide maze that has a sheet to itself does not fit so.
    fn puzzle_sheets(&self, title: &str, per_page: PerPage) -> Vec<Sheet<'_>> {
        let tilings = [per_page.tiling()];
        let upright = lay_out(sheet_extent(self.paper, TALL), title, &self.puzzles, &tilings);
        if let Some((_, slot)) = first_misfit(&upright)
            && per_page == PerPage::One
            && slot.size().width() > slot.size().height()
        {
            return lay_out(sheet_extent(self.paper, WIDE), title, &self.puzzles, &tilings);
        }
        upright
    }

    /// Names the most puzzles a page at which all fit, and the size that would fit as it is.
    fn refusal(&self, index: usize, slot: &Slot<'_>, title: &str) -> PictureError {
        let mut fixes = Vec::new();
        for &per_page in PerPage::ALL.iter().rev() {
            let is_fewer = per_page.tiling().count() < self.per_page.tiling().count();
            if is_fewer && first_misfit(&self.puzzle_sheets(title, per_page)).is_none() {
                fixes.push(format!("use --per-page {per_page}"));
                break;
            }
        }
        // No size fits if words have filled the place.
        let least = least_side(slot.picture);
        if let Ok(most) = Size::new(slot.room[0] / least, slot.room[1] / least) {
            fixes.push(format!("make it at most {most} instead of {}", slot.size()));
        }
        if !self.puzzles[index].intro.is_empty() {
            fixes.push("shorten its intro".to_owned());
        }
        PictureError::TooFine { number: index + 1, fix: fixes.join(", or ") }
    }
}

/// Each sheet has the first of the tilings in which its boards fit, or else the last.
fn lay_out<'a>(
    extent: [u32; 2],
    title: &str,
    mut panels: &'a [Panel<'a>],
    tilings: &[Tiling],
) -> Vec<Sheet<'a>> {
    let mut sheets = Vec::new();
    while !panels.is_empty() {
        let mut sheet = Sheet::new(extent, title, panels, tilings[0]);
        for &tiling in &tilings[1..] {
            if sheet.slots.iter().all(fits) {
                break;
            }
            sheet = Sheet::new(extent, title, panels, tiling);
        }
        panels = &panels[sheet.slots.len()..];
        sheets.push(sheet);
    }
    sheets
}

/// The first board whose cells would be too small, with the number of boards before it.
fn first_misfit<'a>(sheets: &'a [Sheet<'a>]) -> Option<(usize, &'a Slot<'a>)> {
    sheets.iter().flat_map(|sheet| &sheet.slots).enumerate().find(|(_, slot)| !fits(slot))
}

fn fits(slot: &Slot<'_>) -> bool {
    slot.side() >= least_side(slot.picture)
}

/// The side of the smallest cell in which a puzzle can be played, or an answer read.
fn least_side(picture: &Picture<'_>) -> u32 {
    if picture.board.is_plain() {
        // A pencil needs more room between the walls than a printed line.
        return if picture.answer.is_empty() { 2 * MM } else { 3 * MM / 2 };
    }
    // A piece's letter must be read.
    let mut side = 4 * MM;
    for label in labels(&picture.scene(), &picture.answer) {
        side = side.max(LEAST_FONT_SIZE * 100 / label.font_size);
    }
    side
}

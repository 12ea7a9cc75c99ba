//! Many puzzles on sheets, and then their answers.

use unicode_normalization::UnicodeNormalization;

use super::composition::labels;
use super::layout::{MM, Panel, Sheet, Tiling, sheet_extent};
use super::shapes::Canvas;
use super::{Paper, Picture, PictureError, clean_title, on_one_line, pdf};
use crate::keyword::keyword_enum;
use crate::maze::{Route, Size};
use crate::puzzle::Move;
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
const ANSWER_TILINGS: [Tiling; 5] = [
    Tiling { columns: 3, rows: 4 },
    Tiling { columns: 2, rows: 4 },
    Tiling { columns: 2, rows: 3 },
    Tiling { columns: 2, rows: 2 },
    Tiling { columns: 1, rows: 2 },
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
    entries: Vec<Entry<'a>>,
}

/// A puzzle with its solution, which is searched for only once.
#[derive(Debug, Clone)]
struct Entry<'a> {
    picture: Picture<'a>,
    intro: String,
    solution: Vec<Move>,
    route: Route,
}

/// A board whose cells would be too small.
#[derive(Debug)]
struct Misfit {
    index: usize,
    size: Size,
    /// The most that its place holds. There is none if words have filled that.
    most: Option<Size>,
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
        let route = picture.board.route(&solution);
        self.entries.push(Entry { picture: picture.with_route(None), intro, solution, route });
    }

    /// A PDF file, which is the same each time.
    ///
    /// # Errors
    /// If a puzzle is too fine for its place, the title is too long, or the font lacks a letter.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PictureError> {
        let title: String = clean_title(&self.title)?.nfc().collect();
        pdf::check_letters(&title, "the title")?;
        let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
        for (Entry { picture, intro, solution, route }, number) in self.entries.iter().zip(1..) {
            pdf::check_letters(intro, &format!("the intro of puzzle {number}"))?;
            let solved =
                Picture { route: Some(route), answer: solution.clone(), ..picture.clone() };
            let target = count(solution.len() as u64, "move");
            let heading = format!("Puzzle {number}: can be done in {target}");
            puzzles.push(Panel { picture: picture.clone(), heading, intro });
            let heading = format!("Answer {number}: {target}");
            answers.push(Panel { picture: solved, heading, intro: "" });
        }
        let mut sheets = self
            .puzzle_sheets(&title, &puzzles, self.per_page)
            .map_err(|misfit| self.refusal(&misfit, &title, &puzzles))?;
        let extent = sheets.first().ok_or(PictureError::NoPuzzles)?.canvas.extent;
        if !self.no_answers {
            sheets.extend(answer_sheets(extent, &title, &answers));
        }
        let canvases: Vec<Canvas> = sheets.into_iter().map(Sheet::into_canvas).collect();
        Ok(pdf::document(&title, &canvases))
    }

    /// They stand upright, unless a wide maze that has a sheet to itself does not fit so.
    fn puzzle_sheets<'p>(
        &self,
        title: &str,
        puzzles: &'p [Panel<'p>],
        per_page: PerPage,
    ) -> Result<Vec<Sheet<'p>>, Misfit> {
        let upright = sheet_extent(self.paper, TALL);
        let sheets = lay_out(upright, title, puzzles, per_page.tiling());
        let Some(misfit) = first_misfit(&sheets) else { return Ok(sheets) };
        if per_page != PerPage::One || misfit.size.width() <= misfit.size.height() {
            return Err(misfit);
        }
        let sheets = lay_out(sheet_extent(self.paper, WIDE), title, puzzles, Tiling::WHOLE);
        match first_misfit(&sheets) {
            Some(misfit) => Err(misfit),
            None => Ok(sheets),
        }
    }

    /// Names the most puzzles a page at which all fit, and the size that would fit as it is.
    fn refusal(&self, misfit: &Misfit, title: &str, puzzles: &[Panel<'_>]) -> PictureError {
        let mut fixes = Vec::new();
        for &per_page in PerPage::ALL.iter().rev() {
            let is_fewer = per_page.tiling().count() < self.per_page.tiling().count();
            if is_fewer && self.puzzle_sheets(title, puzzles, per_page).is_ok() {
                fixes.push(format!("use --per-page {per_page}"));
                break;
            }
        }
        if let Some(most) = misfit.most {
            fixes.push(format!("make it at most {most} instead of {}", misfit.size));
        }
        if !puzzles[misfit.index].intro.is_empty() {
            fixes.push("shorten its intro".to_owned());
        }
        PictureError::TooFine { number: misfit.index + 1, fix: fixes.join(", or ") }
    }
}

fn answer_sheets<'p>(extent: [u32; 2], title: &str, answers: &'p [Panel<'p>]) -> Vec<Sheet<'p>> {
    let title = if title.is_empty() { "Answers".to_owned() } else { format!("{title}: answers") };
    let (mut sheets, mut rest) = (Vec::new(), answers);
    while !rest.is_empty() {
        let sheet = fullest_sheet(extent, &title, rest);
        rest = &rest[sheet.places.len()..];
        sheets.push(sheet);
    }
    sheets
}

/// A sheet with as many of the first answers as can be read on it, and at least one.
fn fullest_sheet<'p>(extent: [u32; 2], title: &str, answers: &'p [Panel<'p>]) -> Sheet<'p> {
    for tiling in ANSWER_TILINGS {
        let sheet = Sheet::new(extent, title, answers, tiling);
        if sheet.places.iter().all(|place| place.side() >= least_side(place.picture)) {
            return sheet;
        }
    }
    Sheet::new(extent, title, answers, Tiling::WHOLE)
}

fn lay_out<'p>(
    extent: [u32; 2],
    title: &str,
    panels: &'p [Panel<'p>],
    tiling: Tiling,
) -> Vec<Sheet<'p>> {
    let mut sheets = Vec::new();
    for panels in panels.chunks(tiling.count()) {
        sheets.push(Sheet::new(extent, title, panels, tiling));
    }
    sheets
}

fn first_misfit(sheets: &[Sheet<'_>]) -> Option<Misfit> {
    for (index, place) in sheets.iter().flat_map(|sheet| &sheet.places).enumerate() {
        let least = least_side(place.picture);
        if place.side() < least {
            let most = Size::new(place.room[0] / least, place.room[1] / least).ok();
            return Some(Misfit { index, size: place.size(), most });
        }
    }
    None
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

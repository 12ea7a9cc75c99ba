//! A maze or a puzzle as a picture to print.
//!
//! A [`Picture`] is one board, or a `stage` of its answer on each of several. `layout` and `sheet` say
//! where those go, and `composition` puts them on a canvas as shapes and captions, which `svg`, `png`
//! and `pdf` only write down. So the formats are one picture.

#[cfg(feature = "pdf")]
mod booklet;
mod composition;
#[cfg(any(feature = "pdf", feature = "png"))]
mod font;
mod layout;
mod opening;
mod paper;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod shapes;
mod sheet;
mod stage;
mod svg;

use unicode_normalization::UnicodeNormalization;

#[cfg(feature = "pdf")]
pub use self::booklet::{Booklet, PerPage};
use self::opening::Opening;
pub use self::paper::Paper;
#[cfg(feature = "png")]
pub use self::png::png;
use super::Scene;
use crate::maze::{Cell, Difficulty, End, Route};
use crate::puzzle::{Board, Move};

/// A board, with its pieces where they begin, to be written as an SVG or a PNG.
///
/// ```
/// use warren::draw::{Paper, Picture};
/// use warren::puzzle::Board;
///
/// let maze = warren::maze::Recipe::seeded("acorn").generate()?;
/// let picture = Picture::of(Board::of(&maze)).with_openings().with_paper(Paper::A4);
/// let svg = picture.with_title("Cats & mice")?.to_svg();
/// assert!(svg.contains(">Cats &amp; mice</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    board: Board<'a>,
    route: Option<Route>,
    /// The route's moves. It is empty for a puzzle's route that is not its solution.
    answer: Vec<Move>,
    /// Empty for none.
    title: String,
    has_openings: bool,
    paper: Option<Paper>,
    grade: Difficulty,
}

impl<'a> Picture<'a> {
    /// The most characters in a title.
    pub const MAX_TITLE: usize = 200;

    /// The board alone, with its outer wall closed.
    pub fn of(board: Board<'a>) -> Self {
        Self {
            board,
            route: None,
            answer: Vec::new(),
            title: String::new(),
            has_openings: false,
            paper: None,
            grade: Difficulty::Raw,
        }
    }

    /// Draws a route too, if one is given. Its ends are marked in place of the board's.
    /// A puzzle's solution is drawn move by move, on several boards if it is long, and spelled out.
    #[must_use]
    pub fn with_route(self, route: Option<&Route>) -> Self {
        // A route from another maze could lead off the paper.
        let size = self.board.grid.size();
        let route = route.filter(|route| route.cells().all(|cell| size.contains(cell)));
        let answer = route.and_then(|route| self.board.moves_along(route)).unwrap_or_default();
        Self { route: route.cloned(), answer, ..self }
    }

    /// Leaves a gap in the outer wall at each end that lies on it.
    #[must_use]
    pub fn with_openings(self) -> Self {
        Self { has_openings: true, ..self }
    }

    /// Fits the picture to a page with margins. A puzzle's page has its rule, a legend and its target
    /// too.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper: Some(paper), ..self }
    }

    /// Names its grade beside its target on a sheet, unless that is [`Difficulty::Raw`].
    #[must_use]
    pub fn with_grade(self, grade: Difficulty) -> Self {
        Self { grade, ..self }
    }

    /// Writes a title above the maze. Control characters count as spaces.
    ///
    /// # Errors
    /// If it has more than [`MAX_TITLE`](Self::MAX_TITLE) characters.
    pub fn with_title(self, title: &str) -> Result<Self, PictureError> {
        Ok(Self { title: clean_title(title)?, ..self })
    }

    /// The ends that do not lie on the outer wall, and so can have no opening.
    pub fn inner_ends(&self) -> impl Iterator<Item = (End, Cell)> {
        let is_inner =
            |&(end, cell): &(End, Cell)| Opening::at(self.board.grid, end, cell).is_none();
        self.ends().into_iter().filter(is_inner)
    }

    /// They are the scene's, in which a route's ends may stand in for the board's.
    fn ends(&self) -> [(End, Cell); 2] {
        let board = self.scene().board;
        [(End::Entry, board.entry), (End::Exit, board.exit)]
    }

    fn scene(&self) -> Scene<'_> {
        Scene::before_play(&self.board, self.route.as_ref())
    }
}

fn clean_title(title: &str) -> Result<String, PictureError> {
    let title = on_one_line(title);
    if title.chars().count() > Picture::MAX_TITLE {
        return Err(PictureError::LongTitle);
    }
    Ok(title)
}

/// It also joins each accent to its letter, since the font cannot put one on the other.
fn on_one_line(text: &str) -> String {
    let words: Vec<&str> = text.split(parts_words).filter(|word| !word.is_empty()).collect();
    words.join(" ").nfc().collect()
}

/// The last two are the only characters besides controls that XML cannot hold.
fn parts_words(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}')
}

/// Why a picture cannot be made. Each message names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A title of more than [`Picture::MAX_TITLE`] characters.
    #[error("a title can have at most {} characters: give a shorter --title", Picture::MAX_TITLE)]
    LongTitle,
    /// Text that is neither the name of a paper nor a size that can be printed on.
    #[error(
        "write a4, a5, letter, or a width and a height such as 6x9in or 148x210mm, \
         each from 100 to 1200 mm"
    )]
    UnknownPaper,
    /// So many cells that a PNG of the page could not show their walls.
    #[error(
        "the maze has too many cells to print on {paper} paper: drop the paper, or save an SVG"
    )]
    TooLargeForPaper {
        /// The paper asked for.
        paper: Paper,
    },
    /// A title or an intro with characters that a PNG or a PDF cannot show.
    #[error(
        "the font cannot show {letters} in {place}: use others; it has most of Latin, Greek and Cyrillic"
    )]
    MissingLetters {
        /// Each of them, quoted.
        letters: String,
        /// The first title or intro that has any.
        place: String,
        /// The puzzle of a booklet above which that stands, from 1.
        puzzle: Option<usize>,
    },
    /// A puzzle of a booklet whose cells would be too small to draw in.
    #[error("puzzle {number} is too fine for its place on the sheet: {fix}")]
    TooFine {
        /// Its place in the booklet, from 1.
        number: usize,
        /// The number a page, or the size, that would do.
        fix: String,
    },
    /// A booklet with nothing in it.
    #[error("a booklet needs a puzzle: add one")]
    NoPuzzles,
    /// The PNG encoder failed, or the font could not be read or cut down.
    #[error(transparent)]
    Encoder(#[from] std::io::Error),
}

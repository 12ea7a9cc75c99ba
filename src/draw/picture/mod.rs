//! A maze or a puzzle as a picture to print.
//!
//! `layout` and `composition` put a [`Picture`] on a canvas as shapes and captions, which `svg`, `png`
//! and `pdf` only write down. So the formats are one picture.

#[cfg(feature = "pdf")]
mod booklet;
mod composition;
mod layout;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod shapes;
mod svg;

#[cfg(feature = "pdf")]
pub use self::booklet::{Booklet, PerPage};
use self::composition::Opening;
#[cfg(feature = "png")]
pub use self::png::png;
use super::Scene;
use crate::keyword::keyword_enum;
use crate::maze::{Cell, End, Route};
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
        }
    }

    /// Draws a route too, if one is given. Its ends are marked in place of the board's.
    /// A puzzle's solution is drawn move by move, and spelled out.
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

    /// Fits the picture to a page with margins, turned whichever way suits it. A puzzle's page has its
    /// rule, a legend and its target too.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper: Some(paper), ..self }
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

fn on_one_line(text: &str) -> String {
    let words: Vec<&str> = text.split(parts_words).filter(|word| !word.is_empty()).collect();
    words.join(" ")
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
    #[error("a picture's title can have at most {} characters: shorten it", Picture::MAX_TITLE)]
    LongTitle,
    /// A title with a character that the font of a PNG lacks.
    #[error("a PNG's title cannot show {character:?}: use Latin letters, or save an SVG")]
    MissingLetter {
        /// The first such character.
        character: char,
    },
    /// So many cells that a PNG of the page could not show their walls.
    #[error(
        "the maze has too many cells to print on {paper} paper: drop the paper, or save an SVG"
    )]
    TooLargeForPaper {
        /// The paper asked for.
        paper: Paper,
    },
    /// A title or an intro with characters that the font of a PDF lacks.
    #[error("a PDF cannot show {letters} in {place}: use the letters of Western Europe")]
    MissingLetters {
        /// Each of them, quoted.
        letters: String,
        /// The title, or the first intro that has any.
        place: String,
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
    /// The PNG encoder failed.
    #[error(transparent)]
    Encoder(#[from] std::io::Error),
}

/// In tenths of a millimetre. It is wide enough for any printer, and for a hole punch.
const PAGE_MARGIN: u32 = 150;

keyword_enum! {
    /// A size of page.
    pub enum Paper {
        /// 210 by 297 millimetres.
        #[default]
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    /// The page's width and height in tenths of a millimetre, on its side if the picture is wider
    /// than it is tall.
    fn page_for(self, [width, height]: [u32; 2]) -> [u32; 2] {
        let [short, long] = match self {
            Self::A4 => [2100, 2970],
            Self::Letter => [2159, 2794],
        };
        if width > height { [long, short] } else { [short, long] }
    }
}

//! A maze or a puzzle as a picture to print.
//!
//! `composition` lays a [`Picture`]'s scene out as shapes and captions, which `svg` and `png` only
//! write down. So the two formats are one picture.

mod composition;
#[cfg(feature = "png")]
mod png;
mod shapes;
mod svg;

use self::composition::Opening;
#[cfg(feature = "png")]
pub use self::png::png;
pub use self::svg::svg;
use super::{Mark, Scene};
use crate::keyword::keyword_enum;
use crate::maze::{Cell, End, Route};
use crate::puzzle::{Board, State};

/// A board, with its pieces where they begin or in any state, to be written as an SVG or a PNG.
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
    /// `None` for the board before play.
    state: Option<State>,
    route: Option<&'a Route>,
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
            state: None,
            route: None,
            title: String::new(),
            has_openings: false,
            paper: None,
        }
    }

    /// Draws the player too, and the pieces as they stand in this state of the board.
    #[must_use]
    pub fn with_state(self, state: State) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Draws a route too, if one is given. With no state, its ends are marked in place of the board's.
    #[must_use]
    pub fn with_route(self, route: Option<&'a Route>) -> Self {
        // A route from another maze could lead off the paper.
        let size = self.board.grid.size();
        Self { route: route.filter(|route| route.cells().all(|cell| size.contains(cell))), ..self }
    }

    /// Leaves a gap in the outer wall at each end that lies on it.
    #[must_use]
    pub fn with_openings(self) -> Self {
        Self { has_openings: true, ..self }
    }

    /// Fits the picture to a page with margins, turned whichever way suits it.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper: Some(paper), ..self }
    }

    /// Writes a title above the maze. Control characters count as spaces.
    ///
    /// # Errors
    /// If it has more than [`MAX_TITLE`](Self::MAX_TITLE) characters.
    pub fn with_title(self, title: &str) -> Result<Self, PictureError> {
        let words: Vec<&str> = title.split(parts_words).filter(|word| !word.is_empty()).collect();
        let title = words.join(" ");
        if title.chars().count() > Self::MAX_TITLE {
            return Err(PictureError::LongTitle);
        }
        Ok(Self { title, ..self })
    }

    /// The ends that do not lie on the outer wall, and so can have no opening.
    pub fn inner_ends(&self) -> impl Iterator<Item = (End, Cell)> {
        let is_inner =
            |&(end, cell): &(End, Cell)| Opening::at(self.board.grid, end, cell).is_none();
        self.ends().into_iter().filter(is_inner)
    }

    fn ends(&self) -> Vec<(End, Cell)> {
        let mut ends = Vec::new();
        for (cell, mark) in self.scene().marks {
            if mark == Mark::Start {
                ends.push((End::Entry, cell));
            } else if mark == Mark::Finish {
                ends.push((End::Exit, cell));
            }
        }
        ends
    }

    fn scene(&self) -> Scene<'a> {
        match self.state {
            Some(state) => Scene::of(&self.board, state).with_route(self.route),
            None => Scene::before_play(&self.board, self.route),
        }
    }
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
    #[non_exhaustive]
    MissingLetter {
        /// The first such character.
        character: char,
    },
    /// So many cells that a PNG of the page could not show their walls.
    #[error(
        "the maze has too many cells to print on {paper} paper: drop the paper, or save an SVG"
    )]
    #[non_exhaustive]
    TooLargeForPaper {
        /// The paper asked for.
        paper: Paper,
    },
    /// The PNG encoder failed.
    #[error(transparent)]
    Encoder(#[from] std::io::Error),
}

/// Wide enough for any printer, and for a hole punch.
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
    /// The page's width and height, on its side if the picture is wider than it is tall.
    fn page_for(self, [width, height]: [u32; 2]) -> [u32; 2] {
        let [short, long] = match self {
            Self::A4 => [2100, 2970],
            Self::Letter => [2159, 2794],
        };
        if width > height { [long, short] } else { [short, long] }
    }
}

//! What there is to see of one state. Every picture is drawn from a scene: the text maps, the view
//! ahead, the description in words, SVG and PNG.

use super::map::Tiles;
use super::trail::{Seen, Trail};
use super::{Mark, Style, Window};
use crate::keyword::keyword_enum;
use crate::maze::{Cell, Direction, Directions, Grid, Route, Size};
use crate::puzzle::{Board, State};

keyword_enum! {
    /// What a page shows of the maze.
    pub enum View {
        /// The map, with the player on it.
        #[default]
        Map = "map",
        /// The map of only what the player has seen.
        Fog = "fog",
        /// The corridor ahead, in perspective.
        FirstPerson = "first-person",
        /// A few sentences and no picture, for screen readers.
        Text = "text",
    }
}

impl View {
    pub(crate) fn has_map(self) -> bool {
        matches!(self, Self::Map | Self::Fog)
    }

    /// The way that a first-person page faces: on from where the player came in, or with no way
    /// back, down an open passage.
    pub(crate) fn facing(self, back: Option<Direction>, passages: Directions) -> Option<Direction> {
        if self != Self::FirstPerson {
            return None;
        }
        back.map(Direction::opposite).or(passages.first())
    }
}

/// A board in one state: the cells in view, their walls, what is seen, and the marks on them.
///
/// ```
/// use warren::draw::{Scene, Style};
/// use warren::maze::{Direction, Maze, Size};
/// use warren::puzzle::{Board, Move};
///
/// let corridor = Maze::from_hex("D557\n\n0,0\n3,0")?;
/// let board = Board::of(&corridor);
/// let state = board.after(board.start(), Move::Go(Direction::East)).ok_or("a wall")?;
/// let scene = Scene::of(&board, state).within(Size::new(3, 1)?);
/// assert_eq!(scene.to_text(Style::Compact), " ___________\n|_s___@_____:\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) state: State,
    pub(super) finish: Cell,
    pub(super) view: View,
    /// The side by which the player came in. A plain map does not tell, and the start has none.
    pub(super) came_from: Option<Direction>,
    pub(super) window: Window,
    /// `None` unless there is fog.
    pub(super) seen: Option<Seen>,
    /// Each comes after those that it covers. Words can tell of those outside the window too.
    pub(super) marks: Vec<(Cell, Mark)>,
    /// These two lie under the marks.
    pub(super) route: Option<&'a Route>,
    trail: Option<Trail<'a>>,
}

impl<'a> Scene<'a> {
    /// The map of the whole board, with its ends, its pieces and the player.
    pub fn of(board: &Board<'a>, state: State) -> Self {
        Self {
            grid: board.grid,
            state,
            finish: board.exit,
            view: View::Map,
            came_from: None,
            window: Window::whole(board.grid.size()),
            seen: None,
            marks: Mark::of_state(board, state).collect(),
            route: None,
            trail: None,
        }
    }

    /// The board as it is set out, with no player on it. A route's ends stand in for the board's.
    pub(super) fn before_play(board: &Board<'a>, route: Option<&'a Route>) -> Self {
        let mut board = *board;
        if let Some(route) = route {
            (board.entry, board.exit) = (route.start(), route.end());
        }
        Self::of(&board, board.start()).with_route(route).without(Mark::Player)
    }

    pub(crate) fn without(mut self, unwanted: Mark) -> Self {
        self.marks.retain(|&(_, mark)| mark != unwanted);
        self
    }

    /// Shows at most so many cells, around the player.
    #[must_use]
    pub fn within(self, most: Size) -> Self {
        Self { window: Window::around(self.grid.size(), self.state.player, most), ..self }
    }

    /// Shows a route too, if one is given.
    #[must_use]
    pub fn with_route(self, route: Option<&'a Route>) -> Self {
        Self { route, ..self }
    }

    pub(crate) fn set_view(&mut self, view: View, came_from: Option<Direction>) {
        (self.view, self.came_from) = (view, came_from);
    }

    /// Shows the way that the player has come.
    pub(crate) fn show_trail(&mut self, trail: Trail<'a>) {
        self.trail = Some(trail);
    }

    /// Hides all of the window that cannot be seen from this trail.
    pub(crate) fn add_fog(&mut self, trail: Trail<'_>) {
        self.seen = Some(Seen::from(trail, self.grid, self.window));
    }

    pub(crate) fn has_trail(&self) -> bool {
        self.trail.is_some()
    }

    pub(crate) fn has_fog(&self) -> bool {
        self.seen.is_some()
    }

    /// Whether a cell is in view, and not in the fog.
    pub fn shows(&self, cell: Cell) -> bool {
        self.window.contains(cell) && self.seen.as_ref().is_none_or(|seen| seen.contains(cell))
    }

    /// As lines of text. Each ends in a line feed, and none has trailing spaces.
    pub fn to_text(&self, style: Style) -> String {
        let mut tiles = Tiles::new(self.grid, self.window, self.seen.as_ref());
        if let Some(trail) = self.trail {
            for cell in self.window.cells() {
                if let Some(way) = trail.way_out(cell) {
                    tiles.mark(cell, Mark::Arrow(way));
                }
            }
        }
        if let Some(route) = self.route {
            // The last cell has an arrow too, which shows where no end covers it.
            let ways = route.moves().iter().chain(route.moves().last());
            for (cell, &way) in route.cells().zip(ways) {
                tiles.mark(cell, Mark::Arrow(way));
            }
        }
        for &(cell, mark) in &self.marks {
            tiles.mark(cell, mark);
        }
        tiles.to_text(style)
    }
}

//! What there is to see of one state. Every picture is drawn from a scene: the text maps, the view
//! ahead, the description in words, SVG, PNG and PDF.

use super::trail::{Trail, Trails};
use super::{Mark, Window};
use crate::keyword::keyword_enum;
use crate::maze::{Cell, Direction, Directions, Route, Size, Wall};
use crate::puzzle::{Board, Move, State};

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
    /// Whether it has a map, whole or in fog.
    pub fn has_map(self) -> bool {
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
    pub(crate) board: Board<'a>,
    pub(crate) state: State,
    pub(super) view: View,
    /// The side by which the player came in. A plain map does not tell, and the start has none.
    pub(super) came_from: Option<Direction>,
    pub(crate) window: Window,
    /// Each comes after those that it covers. Words can tell of those outside the window too.
    pub(crate) marks: Vec<(Cell, Mark)>,
    /// These two lie under the marks.
    pub(super) route: Option<&'a Route>,
    trail: Option<Trail<'a>>,
    /// Whether each empty cell has a dot, so that a slide or the fox's steps can be counted.
    pub(crate) has_dots: bool,
}

impl<'a> Scene<'a> {
    /// The map of the whole board, with its ends, its pieces and the player.
    pub fn of(board: &Board<'a>, state: State) -> Self {
        let mut marks = Vec::with_capacity(4);
        marks.extend([(board.entry, Mark::Start), (board.exit, Mark::Finish)]);
        marks.extend(Mark::pieces(board, state));
        // What has caught the player stands in their place.
        if board.catcher(state).is_none() {
            marks.push((state.player, Mark::Player));
        }
        Self {
            board: *board,
            state,
            view: View::Map,
            came_from: None,
            window: Window::whole(board.grid.size()),
            marks,
            route: None,
            trail: None,
            has_dots: !board.game.is_on_foot(),
        }
    }

    /// The scene after a move, with arrows in the cells that a slide or a fox has just crossed.
    pub fn after(board: &Board<'a>, before: State, step: Move) -> Self {
        let Some(course) = board.play(before, step) else { return Self::of(board, before) };
        let mut scene = Self::of(board, course.after);
        let mut tracks = Vec::new();
        // A single step needs no telling.
        if board.game.slides() || course.is_through_a_burrow() {
            tracks.extend(course.route().crossings());
        }
        // The first marks lie under the others.
        for track in tracks.into_iter().chain(course.fox_tracks()) {
            scene.marks.insert(0, (track.cell, Mark::Arrow(track.side)));
        }
        scene
    }

    /// The board as it is set out, with no player and no dots on it. A route's ends stand in for the
    /// board's.
    pub(crate) fn before_play(board: &Board<'a>, route: Option<&'a Route>) -> Self {
        let mut board = *board;
        if let Some(route) = route {
            (board.entry, board.exit) = (route.start(), route.end());
        }
        Self { has_dots: false, route, ..Self::of(&board, board.start()) }.without(Mark::Player)
    }

    pub(crate) fn without(mut self, unwanted: Mark) -> Self {
        self.marks.retain(|&(_, mark)| mark != unwanted);
        self
    }

    /// Shows at most so many cells, around the player.
    #[must_use]
    pub fn within(self, most: Size) -> Self {
        Self { window: Window::around(self.board.grid.size(), self.state.player, most), ..self }
    }

    /// Shows a route too, if one is given.
    #[must_use]
    pub fn with_route(self, route: Option<&'a Route>) -> Self {
        Self { route, ..self }
    }

    /// Shows what a page in this view does, with or without the way from the start on its map. Fog
    /// covers the window, so set that first.
    #[must_use]
    pub fn in_view(mut self, view: View, trails: &'a Trails, has_trail: bool) -> Self {
        if view != View::Map {
            let arrival = trails.tree.parent(self.state).and_then(|(_, step)| step.direction());
            (self.view, self.came_from) = (view, arrival.map(Direction::opposite));
        }
        // At the exit the fog lifts, and shows the way that led there.
        let fog_lifts = view == View::Fog && self.state.player == self.board.exit;
        if view == View::Fog && !fog_lifts {
            let trail = trails.to(self.state);
            self.window.add_fog(self.board.grid, |cell| trail.passes(cell));
        }
        if fog_lifts || (has_trail && view.has_map()) {
            self.trail = Some(trails.to(self.state));
        }
        self
    }

    pub(crate) fn has_trail(&self) -> bool {
        self.trail.is_some()
    }

    /// Whether a cell is in view, and not in the fog.
    pub fn shows(&self, cell: Cell) -> bool {
        self.window.shows(cell)
    }

    /// The passages of each cell in the window, row by row, as far as the fog shows walls.
    pub(crate) fn rows(&self) -> Vec<&[Directions]> {
        self.window.rows().map(|y| self.window.row(self.board.grid, y)).collect()
    }

    /// Each cell of its trail and then of its route, with the side that the way leaves it by.
    pub(crate) fn steps(&self) -> Vec<Wall> {
        let mut steps = Vec::new();
        if let Some(trail) = self.trail {
            for cell in self.window.cells() {
                if let Some(way) = trail.way_out(cell) {
                    steps.push(Wall::new(cell, way));
                }
            }
        }
        if let Some(route) = self.route {
            steps.extend(route.crossings());
        }
        steps
    }
}

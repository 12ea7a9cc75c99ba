//! Lays a picture out: the title, and below it the maze with its pieces.

use super::Picture;
use super::shapes::{CELL, Caption, Ink, Outline, Point, Shape};
use crate::draw::{Mark, Scene};
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction, End, Grid, Route, Wall};

const MARGIN: u32 = CELL;
/// From the middle of a cell down to the baseline of its letter.
const LETTER_DROP: u32 = 2;

pub(super) struct Composition<'a> {
    scene: Scene<'a>,
    title: Vec<Caption>,
    /// A whole number of cells, so that walls fall on pixels alike with a title and without.
    title_height: u32,
    openings: Vec<Opening>,
}

/// How a mark is drawn.
struct Look {
    ink: Ink,
    outline: Outline,
    radius: u32,
    /// The ink and the size of its symbol, if that is written on it.
    letter: Option<(Ink, u32)>,
}

impl Look {
    fn of(mark: Mark) -> Self {
        let (ink, outline, radius, letter) = match mark {
            Mark::Start => (Ink::Start, Outline::Disc, 3, None),
            Mark::Finish => (Ink::Finish, Outline::Box, 3, None),
            Mark::Arrow(_) | Mark::Searched => (Ink::Route, Outline::Disc, 1, None),
            Mark::Player => (Ink::Wall, Outline::Disc, 4, Some((Ink::Paper, 6))),
            Mark::Key(_) => (Ink::Key, Outline::Disc, 4, Some((Ink::Wall, 6))),
            Mark::Door(_) => (Ink::Door, Outline::Box, 4, Some((Ink::Paper, 6))),
            // The fox's letter must stay below its ears.
            Mark::Fox => (Ink::Fox, Outline::FoxHead, 4, Some((Ink::Paper, 5))),
        };
        Self { ink, outline, radius, letter }
    }
}

impl<'a> Composition<'a> {
    pub(super) fn of(picture: &Picture<'a>) -> Self {
        let mut composition = Self {
            scene: picture.scene(),
            title: Vec::new(),
            title_height: 0,
            openings: Vec::new(),
        };
        if picture.has_openings {
            for (end, cell) in picture.ends() {
                composition.openings.extend(Opening::at(picture.board.grid, end, cell));
            }
        }
        if !picture.title.is_empty() {
            composition.set_title(&picture.title);
        }
        composition
    }

    fn set_title(&mut self, title: &str) {
        let [width, height] = self.extent();
        // About forty characters fit across, unless the maze is very small or a thin strip.
        let font_size = (width / 24).min(height / 2).max(5);
        let columns = (width - MARGIN) * 5 / (font_size * 3);
        let line_height = font_size * 13 / 10;
        let mut baseline = MARGIN / 2 + font_size;
        for line in textwrap::wrap(title, columns as usize) {
            let anchor = [width / 2, baseline];
            self.title.push(Caption { ink: Ink::Wall, text: line.into_owned(), anchor, font_size });
            baseline += line_height;
        }
        self.title_height = (self.title.len() as u32 * line_height).next_multiple_of(CELL);
    }

    /// The width and the height, margins included.
    pub(super) fn extent(&self) -> [u32; 2] {
        let size = self.scene.board.grid.size();
        [size.width() * CELL + 2 * MARGIN, size.height() * CELL + 2 * MARGIN + self.title_height]
    }

    /// Every shape, from back to front.
    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape> {
        let mut markers = Vec::new();
        for (centre, mark) in self.marks() {
            let Look { ink, outline, radius, .. } = Look::of(mark);
            markers.push(Shape::around(ink, outline, centre, radius));
        }
        let walls = self.walls(Direction::North).chain(self.walls(Direction::West));
        self.solid_cells().chain(self.route()).chain(walls).chain(markers)
    }

    /// The text that goes on top of the shapes.
    pub(super) fn captions(&self) -> Vec<Caption> {
        let mut captions = self.title.clone();
        for ([x, y], mark) in self.marks() {
            if let Some((ink, font_size)) = Look::of(mark).letter {
                let text = mark.symbol().to_string();
                captions.push(Caption { ink, text, anchor: [x, y + LETTER_DROP], font_size });
            }
        }
        captions
    }

    /// The topmost mark of each cell, with the cell's centre.
    fn marks(&self) -> Vec<(Point, Mark)> {
        let mut marks: Vec<(Point, Mark)> = Vec::new();
        for &(cell, mark) in self.scene.marks.iter().filter(|&&(cell, _)| self.scene.shows(cell)) {
            let centre = self.centre(cell);
            marks.retain(|&(covered, _)| covered != centre);
            marks.push((centre, mark));
        }
        marks
    }

    fn solid_cells(&self) -> impl Iterator<Item = Shape> {
        let cells = self.scene.board.grid.size().cells().filter(|&cell| self.is_filled(cell));
        cells.map(|cell| Shape::around(Ink::Solid, Outline::Box, self.centre(cell), CELL / 2))
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.scene.board.grid.is_solid(cell)
            && !self.openings.iter().any(|opening| opening.clears(cell))
    }

    fn route(&self) -> impl Iterator<Item = Shape> {
        let moves = self.scene.route.into_iter().flat_map(Route::crossings);
        moves.map(|wall| {
            Shape::spanning(Ink::Route, self.centre(wall.cell), self.centre(wall.beyond()), 1)
        })
    }

    /// The walls on the north or the west side of cells, each straight run as one shape.
    fn walls(&self, side: Direction) -> impl Iterator<Item = Shape> {
        let size = self.scene.board.grid.size();
        let corners =
            (0..=size.height()).flat_map(move |y| (0..=size.width()).map(move |x| Cell::new(x, y)));
        corners.filter_map(move |cell| self.run_from(cell, side))
    }

    /// `None` unless a run of walls begins at this cell's top left corner.
    fn run_from(&self, first: Cell, side: Direction) -> Option<Shape> {
        let along = if side == Direction::North { Direction::East } else { Direction::South };
        if !self.stands(first, side) || self.stands(first.step(along.opposite()), side) {
            return None;
        }
        let mut end = first;
        while self.stands(end, side) {
            end = end.step(along);
        }
        Some(Shape::spanning(Ink::Wall, self.corner(first), self.corner(end), 1))
    }

    /// Cells outside the grid count as solid, so the border needs no case of its own.
    fn stands(&self, cell: Cell, side: Direction) -> bool {
        let grid = self.scene.board.grid;
        !grid.is_open(cell, side)
            && (!grid.is_solid(cell) || !grid.is_solid(cell.step(side)))
            && !self.openings.iter().any(|opening| opening.removes(Wall::new(cell, side)))
    }

    fn corner(&self, cell: Cell) -> Point {
        [MARGIN + cell.x * CELL, self.title_height + MARGIN + cell.y * CELL]
    }

    fn centre(&self, cell: Cell) -> Point {
        self.corner(cell).map(|length| length + CELL / 2)
    }
}

/// A gap in an end's wall, and the solid cells between it and the edge, which are left blank.
#[derive(Debug)]
pub(super) struct Opening {
    wall: Wall,
    /// The last cell before the edge: the end itself, unless solid cells lie round the maze.
    outermost: Cell,
}

impl Opening {
    /// The shortest straight way to the edge that crosses no other part of the maze.
    pub(super) fn at(grid: &Grid, end: End, cell: Cell) -> Option<Self> {
        // In a corner, the way in is from the top and the way out at the bottom.
        let sides = match end {
            End::Entry => [North, West, East, South],
            End::Exit => [South, East, West, North],
        };
        let openings = sides.into_iter().filter_map(|side| Self::of(grid, Wall::new(cell, side)));
        openings.min_by_key(|opening| cell.steps_to(opening.outermost))
    }

    fn of(grid: &Grid, wall: Wall) -> Option<Self> {
        let mut outermost = wall.cell;
        while grid.size().contains(outermost.step(wall.side)) {
            outermost = outermost.step(wall.side);
            if !grid.is_solid(outermost) {
                return None;
            }
        }
        Some(Self { wall, outermost })
    }

    /// Whether this is its wall, named from either side.
    fn removes(&self, wall: Wall) -> bool {
        self.wall == wall || self.wall == Wall::new(wall.beyond(), wall.side.opposite())
    }

    fn clears(&self, cell: Cell) -> bool {
        let (first, last) = (self.wall.cell, self.outermost);
        (first.x.min(last.x)..=first.x.max(last.x)).contains(&cell.x)
            && (first.y.min(last.y)..=first.y.max(last.y)).contains(&cell.y)
    }
}

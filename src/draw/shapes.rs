//! A maze as shapes, so that the SVG and the PNG are one picture.

use crate::maze::{Cell, Direction, Maze, Route};

/// Lengths are in tenths of a cell.
pub(super) const CELL: u32 = 10;
const MARGIN: u32 = CELL;

/// The colours differ in lightness too, for printing in grey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Paper,
    Solid,
    Route,
    Wall,
    Start,
    Finish,
}

impl Ink {
    pub(super) const ALL: [Self; 6] =
        [Self::Paper, Self::Solid, Self::Route, Self::Wall, Self::Start, Self::Finish];

    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Paper => [0xff, 0xff, 0xff],
            Self::Solid => [0x55, 0x5b, 0x66],
            Self::Route => [0xf2, 0xa5, 0x41],
            Self::Wall => [0x1b, 0x1e, 0x23],
            Self::Start => [0x1f, 0x9d, 0x55],
            Self::Finish => [0xb3, 0x1b, 0x2c],
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub(super) ink: Ink,
    pub(super) left: u32,
    pub(super) top: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    /// The disc inside the box, not the box.
    pub(super) round: bool,
}

impl Shape {
    /// The box from one point to another, grown by `pad` all round.
    fn spanning(ink: Ink, [ax, ay]: [u32; 2], [bx, by]: [u32; 2], pad: u32) -> Self {
        let (width, height) = (ax.abs_diff(bx) + 2 * pad, ay.abs_diff(by) + 2 * pad);
        Self { ink, left: ax.min(bx) - pad, top: ay.min(by) - pad, width, height, round: false }
    }
}

/// The paper's width and height.
pub(super) fn extent(maze: &Maze) -> [u32; 2] {
    [maze.size().width(), maze.size().height()].map(|cells| cells * CELL + 2 * MARGIN)
}

fn corner(cell: Cell) -> [u32; 2] {
    [cell.x, cell.y].map(|at| MARGIN + at * CELL)
}

fn centre(cell: Cell) -> [u32; 2] {
    corner(cell).map(|at| at + CELL / 2)
}

/// Every shape, from back to front. The start is a disc and the finish a square.
pub(super) fn shapes<'a>(maze: &'a Maze, route: Option<&'a Route>) -> impl Iterator<Item = Shape> {
    let spot = |ink, cell, pad| Shape::spanning(ink, centre(cell), centre(cell), pad);
    // A route from another maze could lead off the paper.
    let route = route.filter(|route| route.cells().all(|cell| maze.size().contains(cell)));
    let solids = maze.size().cells().filter(|&cell| maze.grid().is_solid(cell));
    let moves = route.into_iter().flat_map(Route::crossings);
    let (start, finish) =
        route.map_or((maze.entry(), maze.exit()), |route| (route.start(), route.end()));
    solids
        .map(move |cell| spot(Ink::Solid, cell, CELL / 2))
        .chain(
            moves.map(|wall| {
                Shape::spanning(Ink::Route, centre(wall.cell), centre(wall.beyond()), 1)
            }),
        )
        .chain(walls(maze, Direction::North))
        .chain(walls(maze, Direction::West))
        .chain([Shape { round: true, ..spot(Ink::Start, start, 3) }, spot(Ink::Finish, finish, 3)])
}

/// The walls on the north or the west side of cells, each straight run as one shape.
fn walls(maze: &Maze, side: Direction) -> impl Iterator<Item = Shape> {
    let (grid, last) = (maze.grid(), maze.size().last());
    let along = if side == Direction::North { Direction::East } else { Direction::South };
    // Cells outside the grid count as solid, so the border needs no case of its own.
    let stands = move |cell: Cell| {
        !grid.is_open(cell, side) && (!grid.is_solid(cell) || !grid.is_solid(cell.step(side)))
    };
    let corners =
        (0..=last.y + 1).flat_map(move |y| (0..=last.x + 1).map(move |x| Cell::new(x, y)));
    corners.filter(move |&cell| stands(cell) && !stands(cell.step(along.opposite()))).map(
        move |first| {
            let mut end = first;
            while stands(end) {
                end = end.step(along);
            }
            Shape::spanning(Ink::Wall, corner(first), corner(end), 1)
        },
    )
}

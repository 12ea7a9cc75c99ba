//! Lays a picture out: the title, and below it the maze with its pieces.

use super::Picture;
use super::opening::Opening;
use super::shapes::{CELL, Caption, Ink, Outline, Point, Shape};
use crate::draw::Mark;
use crate::maze::{Cell, Direction, Route, Wall};

const MARGIN: u32 = CELL;
const END_RADIUS: u32 = 3;
const PIECE_RADIUS: u32 = 4;
const PIECE_FONT_SIZE: u32 = 6;

pub(super) struct Composition<'a> {
    picture: &'a Picture<'a>,
    title: Vec<Caption>,
    /// A whole number of cells, so that walls fall on pixels alike with a title and without.
    title_height: u32,
    openings: Vec<Opening>,
}

/// The fox, a key or a door.
struct Piece {
    cell: Cell,
    ink: Ink,
    outline: Outline,
    letter: char,
}

impl<'a> Composition<'a> {
    pub(super) fn of(picture: &'a Picture<'a>) -> Self {
        let mut composition =
            Self { picture, title: Vec::new(), title_height: 0, openings: Vec::new() };
        if picture.has_openings {
            for (end, cell) in picture.ends() {
                composition.openings.extend(Opening::at(picture.board.grid, end, cell));
            }
        }
        if !picture.title.is_empty() {
            composition.set_title();
        }
        composition
    }

    fn set_title(&mut self) {
        let [width, height] = self.extent();
        // About forty characters fit across, unless the maze is very small or a thin strip.
        let font_size = (width / 24).min(height / 2).max(5);
        let columns = (width - MARGIN) * 5 / (font_size * 3);
        let line_height = font_size * 13 / 10;
        let mut baseline = MARGIN / 2 + font_size;
        for line in textwrap::wrap(&self.picture.title, columns as usize) {
            let anchor = [width / 2, baseline];
            self.title.push(Caption { ink: Ink::Wall, text: line.into_owned(), anchor, font_size });
            baseline += line_height;
        }
        self.title_height = (self.title.len() as u32 * line_height).next_multiple_of(CELL);
    }

    /// The width and the height, margins included.
    pub(super) fn extent(&self) -> [u32; 2] {
        let size = self.picture.board.grid.size();
        [size.width() * CELL + 2 * MARGIN, size.height() * CELL + 2 * MARGIN + self.title_height]
    }

    /// Every shape, from back to front. The start is a disc and the finish a square.
    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape> {
        let [(_, start), (_, finish)] = self.picture.ends();
        let mut markers = vec![
            Shape::around(Ink::Start, Outline::Disc, self.centre(start), END_RADIUS),
            Shape::around(Ink::Finish, Outline::Box, self.centre(finish), END_RADIUS),
        ];
        for Piece { cell, ink, outline, .. } in self.pieces() {
            markers.push(Shape::around(ink, outline, self.centre(cell), PIECE_RADIUS));
        }
        let walls = self.walls(Direction::North).chain(self.walls(Direction::West));
        self.solid_cells().chain(self.route()).chain(walls).chain(markers)
    }

    /// The text that goes on top of the shapes.
    pub(super) fn captions(&self) -> Vec<Caption> {
        let mut captions = self.title.clone();
        for piece in self.pieces() {
            let [x, y] = self.centre(piece.cell);
            captions.push(Caption {
                ink: if piece.ink == Ink::Key { Ink::Wall } else { Ink::Paper },
                text: piece.letter.to_string(),
                anchor: [x, y + PIECE_FONT_SIZE / 3],
                // The fox's letter must stay below its ears.
                font_size: if piece.ink == Ink::Fox {
                    PIECE_FONT_SIZE - 1
                } else {
                    PIECE_FONT_SIZE
                },
            });
        }
        captions
    }

    fn pieces(&self) -> Vec<Piece> {
        let board = &self.picture.board;
        let mut pieces = Vec::new();
        for (cell, mark) in Mark::pieces(board, board.start()) {
            let (ink, outline) = match mark {
                Mark::Key(_) => (Ink::Key, Outline::Disc),
                Mark::Door(_) => (Ink::Door, Outline::Box),
                _ => (Ink::Fox, Outline::FoxHead),
            };
            pieces.push(Piece { cell, ink, outline, letter: mark.symbol() });
        }
        pieces
    }

    fn solid_cells(&self) -> impl Iterator<Item = Shape> {
        let cells = self.picture.board.grid.size().cells().filter(|&cell| self.is_filled(cell));
        cells.map(|cell| Shape::around(Ink::Solid, Outline::Box, self.centre(cell), CELL / 2))
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.picture.board.grid.is_solid(cell)
            && !self.openings.iter().any(|opening| opening.clears(cell))
    }

    fn route(&self) -> impl Iterator<Item = Shape> {
        let moves = self.picture.route.into_iter().flat_map(Route::crossings);
        moves.map(|wall| {
            Shape::spanning(Ink::Route, self.centre(wall.cell), self.centre(wall.beyond()), 1)
        })
    }

    /// The walls on the north or the west side of cells, each straight run as one shape.
    fn walls(&self, side: Direction) -> impl Iterator<Item = Shape> {
        let size = self.picture.board.grid.size();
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
        let grid = self.picture.board.grid;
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

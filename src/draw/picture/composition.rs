//! Draws a board at any place and size: its walls, its pieces, and its route or its answer.

use std::collections::BTreeMap;

use super::Picture;
use super::shapes::{Align, Canvas, Caption, Point, Shape};
use crate::draw::{Mark, Scene};
use crate::ink::{Ink, Outline};
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction, End, Grid, Wall};
use crate::puzzle::Move;
use crate::puzzle::mark::Print;

/// The most that a wall reaches to each side of its line. In large cells a tenth would waste ink.
pub(super) const WALL_REACH: u32 = 70;

/// Clockwise from north.
const ARROWHEADS: [Outline; 4] = [
    Outline::Polygon(&[[6, 0], [12, 12], [0, 12]]),
    Outline::Polygon(&[[12, 6], [0, 12], [0, 0]]),
    Outline::Polygon(&[[6, 12], [0, 0], [12, 0]]),
    Outline::Polygon(&[[0, 6], [12, 0], [12, 12]]),
];

/// Draws a mark as it would fill a cell of this side.
pub(super) fn draw_mark(canvas: &mut Canvas, mark: Mark, [x, y]: Point, side: u32) {
    let Print { ink, outline, radius, letter } = mark.look().print;
    canvas.shapes.push(Shape::around(ink, outline, [x, y], side * radius / 100));
    if let Some((ink, font_size)) = letter {
        let (text, anchor) = (mark.symbol().to_string(), [x, y + side / 5]);
        let font_size = side * font_size / 100;
        canvas.captions.push(Caption { ink, text, anchor, align: Align::Middle, font_size });
    }
}

pub(super) struct Composition<'a> {
    scene: Scene<'a>,
    /// Empty unless it is a puzzle's, since a line tells all of a plain maze's.
    answer: &'a [Move],
    openings: Vec<Opening>,
    /// The board's top left corner.
    pub(super) origin: Point,
    /// The side of a cell.
    side: u32,
}

impl<'a> Composition<'a> {
    pub(super) fn new(picture: &'a Picture<'a>, origin: Point, side: u32) -> Self {
        let mut openings = Vec::new();
        if picture.has_openings {
            for (end, cell) in picture.ends() {
                openings.extend(Opening::at(picture.board.grid, end, cell));
            }
        }
        let answer = if picture.board.is_plain() { &[] } else { picture.answer.as_slice() };
        Self { scene: picture.scene(), answer, openings, origin, side }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        self.draw_board(&mut |shape| canvas.shapes.push(shape));
        self.draw_marks(canvas);
    }

    /// Hands over one shape at a time, since those of the largest maze would not fit in memory.
    pub(super) fn draw_board(&self, paint: &mut impl FnMut(Shape)) {
        if !self.scene.board.is_plain() {
            self.draw_grid(paint);
        }
        self.draw_solid_cells(paint);
        if self.answer.is_empty() {
            self.draw_route(paint);
        } else {
            self.draw_arrows(paint);
        }
        self.draw_walls(paint, North);
        self.draw_walls(paint, West);
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas) {
        let labels = labels(&self.scene, self.answer);
        for &(cell, mark) in &self.scene.marks {
            if labels.iter().any(|label| label.cell == cell) {
                // It shrinks into a corner, to make room.
                let corner = self.centre(cell).map(|length| length - self.part(25));
                draw_mark(canvas, mark, corner, self.part(40));
            } else {
                draw_mark(canvas, mark, self.centre(cell), self.side);
            }
        }
        for label in labels {
            self.draw_label(canvas, label);
        }
    }

    /// Faint lines, by which a slide or the fox's steps can be counted.
    fn draw_grid(&self, paint: &mut impl FnMut(Shape)) {
        let size = self.scene.board.grid.size();
        let across = (1..size.height()).map(|y| [Cell::new(0, y), Cell::new(size.width(), y)]);
        let down = (1..size.width()).map(|x| [Cell::new(x, 0), Cell::new(x, size.height())]);
        let reach = self.wall_reach().div_ceil(5);
        for [from, to] in across.chain(down) {
            let line = Shape::spanning(Ink::Grid, self.corner(from), self.corner(to), reach);
            paint(line);
        }
    }

    fn draw_solid_cells(&self, paint: &mut impl FnMut(Shape)) {
        let grid = self.scene.board.grid;
        for cell in grid.size().cells() {
            if grid.is_solid(cell) && !self.openings.iter().any(|opening| opening.clears(cell)) {
                let far_corner = self.corner(cell.step(East).step(South));
                paint(Shape::spanning(Ink::Solid, self.corner(cell), far_corner, 0));
            }
        }
    }

    fn draw_route(&self, paint: &mut impl FnMut(Shape)) {
        let Some(route) = self.scene.route else { return };
        for wall in route.crossings() {
            let (from, to) = (self.centre(wall.cell), self.centre(wall.beyond()));
            paint(Shape::spanning(Ink::Route, from, to, self.part(10)));
        }
    }

    /// An arrow for each move. It keeps to the right, so that a way back lies beside the way there.
    fn draw_arrows(&self, paint: &mut impl FnMut(Shape)) {
        let (gap, head) = (self.part(24), self.part(11));
        for course in self.scene.board.courses(self.answer) {
            let Some(way) = course.step.direction() else { continue };
            let [start, end] = [course.before.player, course.reached]
                .map(|cell| moved(self.centre(cell), way.turned(1), head));
            let (tail, neck) = (moved(start, way, gap), moved(end, way.opposite(), gap + head));
            paint(Shape::spanning(Ink::Route, tail, neck, self.part(4)));
            paint(Shape::around(Ink::Route, ARROWHEADS[way as usize], neck, head));
        }
    }

    fn draw_label(&self, canvas: &mut Canvas, label: MoveNumbers) {
        let MoveNumbers { cell, rows, font_size } = label;
        let shift = if is_marked(&self.scene, cell) { self.part(8) } else { 0 };
        let [x, y] = self.centre(cell).map(|length| length + shift);
        let font_size = self.part(font_size);
        let mut baseline = y + font_size / 3 - (rows.len() as u32 - 1) * font_size / 2;
        for text in rows {
            let (ink, anchor) = (Ink::Wall, [x, baseline]);
            canvas.captions.push(Caption { ink, text, anchor, align: Align::Middle, font_size });
            baseline += font_size;
        }
    }

    /// The walls on the north or the west side of cells, each straight run as one shape.
    fn draw_walls(&self, paint: &mut impl FnMut(Shape), side: Direction) {
        let size = self.scene.board.grid.size();
        for y in 0..=size.height() {
            for x in 0..=size.width() {
                if let Some(run) = self.run_from(Cell::new(x, y), side) {
                    paint(run);
                }
            }
        }
    }

    /// `None` unless a run of walls begins at this cell's top left corner.
    fn run_from(&self, first: Cell, side: Direction) -> Option<Shape> {
        let along = if side == North { East } else { South };
        if !self.stands(first, side) || self.stands(first.step(along.opposite()), side) {
            return None;
        }
        let mut end = first;
        while self.stands(end, side) {
            end = end.step(along);
        }
        Some(Shape::spanning(Ink::Wall, self.corner(first), self.corner(end), self.wall_reach()))
    }

    /// Cells outside the grid count as solid, so the border needs no case of its own.
    fn stands(&self, cell: Cell, side: Direction) -> bool {
        let grid = self.scene.board.grid;
        !grid.is_open(cell, side)
            && (!grid.is_solid(cell) || !grid.is_solid(cell.step(side)))
            && !self.openings.iter().any(|opening| opening.removes(Wall::new(cell, side)))
    }

    fn wall_reach(&self) -> u32 {
        self.part(10).min(WALL_REACH)
    }

    /// So many hundredths of a cell.
    fn part(&self, hundredths: u32) -> u32 {
        self.side * hundredths / 100
    }

    fn corner(&self, cell: Cell) -> Point {
        [self.origin[0] + cell.x * self.side, self.origin[1] + cell.y * self.side]
    }

    fn centre(&self, cell: Cell) -> Point {
        self.corner(cell).map(|length| length + self.side / 2)
    }
}

/// The numbers of the moves that end in one cell.
pub(super) struct MoveNumbers {
    cell: Cell,
    rows: Vec<String>,
    /// In hundredths of the cell.
    pub(super) font_size: u32,
}

impl MoveNumbers {
    /// In up to three rows. Waits follow one another in one cell, and are written as a range.
    fn of(cell: Cell, numbers: &[usize]) -> Self {
        let mut visits = Vec::new();
        for visit in numbers.chunk_by(|number, next| number + 1 == *next) {
            visits.push(match visit {
                [first, .., last] => format!("{first}-{last}"),
                _ => visit[0].to_string(),
            });
        }
        let (mut rows, mut longest) = (Vec::new(), 1);
        for row in visits.chunks(visits.len().div_ceil(3)) {
            let row = row.join(",");
            longest = longest.max(row.len() as u32);
            rows.push(row);
        }
        // The rows fill at most 72 hundredths each way, and so keep clear of the walls.
        let font_size = (120 / longest).min(72 / rows.len() as u32).clamp(1, 44);
        Self { cell, rows, font_size }
    }
}

/// The labels of a puzzle's answer.
pub(super) fn labels(scene: &Scene<'_>, answer: &[Move]) -> Vec<MoveNumbers> {
    let is_a_walk = scene.board.game.is_on_foot();
    // A picture must come out the same each time.
    let mut numbers: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (number, state) in scene.board.replay(answer).enumerate().skip(1) {
        // A walk has too many moves to number each. Its letters come in fives, and its pieces are
        // landmarks as they are.
        if !is_a_walk || (number % 5 == 0 && !is_marked(scene, state.player)) {
            numbers.entry(state.player).or_default().push(number);
        }
    }
    numbers.into_iter().map(|(cell, numbers)| MoveNumbers::of(cell, &numbers)).collect()
}

fn is_marked(scene: &Scene<'_>, cell: Cell) -> bool {
    scene.marks.iter().any(|&(marked, _)| marked == cell)
}

fn moved([x, y]: Point, way: Direction, length: u32) -> Point {
    match way {
        North => [x, y - length],
        East => [x + length, y],
        South => [x, y + length],
        West => [x - length, y],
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

//! Draws a board at any place and size: its walls, its pieces, and its route or a stage of its answer.

use std::ops::Range;

use super::opening::Opening;
use super::shapes::{Align, Canvas, Caption, Point, Shape, text_width};
use super::stage::{Item, Stage};
use crate::draw::Mark;
use crate::ink::{Ink, Outline};
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction, Grid, Wall};
use crate::puzzle::Course;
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
        write_on(canvas, [x, y], ink, mark.symbol().to_string(), side * font_size / 100);
    }
}

/// Writes round a point, and no smaller than the canvas allows.
fn write_on(canvas: &mut Canvas, [x, y]: Point, ink: Ink, text: String, font_size: u32) {
    let font_size = font_size.max(canvas.least_font_size);
    let anchor = [x, y + font_size * 36 / 100];
    canvas.captions.push(Caption { ink, text, anchor, align: Align::Middle, font_size });
}

pub(super) struct Composition<'a> {
    stage: &'a Stage<'a>,
    grid: &'a Grid,
    openings: Vec<Opening>,
    /// The board's top left corner.
    pub(super) origin: Point,
    /// The side of a cell.
    side: u32,
}

impl<'a> Composition<'a> {
    pub(super) fn new(stage: &'a Stage<'a>, origin: Point, side: u32) -> Self {
        let (picture, grid) = (stage.picture, stage.picture.board.grid);
        let mut openings = Vec::new();
        if picture.has_openings {
            for (end, cell) in picture.ends() {
                openings.extend(Opening::at(grid, end, cell));
            }
        }
        Self { stage, grid, openings, origin, side }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        self.draw_board(0..u32::MAX, &mut |shape| canvas.shapes.push(shape));
        self.draw_items(canvas);
    }

    /// Hands over one shape at a time, since those of the largest maze would not fit in memory. It may
    /// leave out what does not reach into the band between these depths.
    pub(super) fn draw_board(&self, band: Range<u32>, paint: &mut impl FnMut(Shape)) {
        let [top, bottom] =
            [band.start, band.end].map(|depth| depth.saturating_sub(self.origin[1]) / self.side);
        // A wall reaches a little into the rows on either side of it.
        let rows =
            top.saturating_sub(1)..bottom.saturating_add(2).min(self.grid.size().height() + 1);
        if !self.stage.picture.board.is_plain() {
            self.draw_grid(paint);
        }
        self.draw_solid_cells(rows.clone(), paint);
        self.draw_route(paint);
        for course in &self.stage.courses {
            self.draw_arrow(course, paint);
        }
        for track in self.stage.courses.iter().flat_map(Course::fox_tracks) {
            self.draw_fox_track(track, paint);
        }
        self.draw_walls(North, &rows, paint);
        self.draw_walls(West, &rows, paint);
    }

    /// Where cells are too small for numbers, the arrows and the letters must tell the answer.
    pub(super) fn draw_items(&self, canvas: &mut Canvas) {
        let has_room = self.side >= self.stage.least_side(canvas.least_font_size);
        for (&cell, items) in &self.stage.items {
            let [x, y] = self.centre(cell);
            if has_room && let [.., upper, lower] = items[..] {
                self.draw_item(canvas, upper, [x, y - self.part(21)], self.part(54));
                self.draw_item(canvas, lower, [x, y + self.part(21)], self.part(54));
                continue;
            }
            for &item in items {
                if has_room || matches!(item, Item::Mark(_)) {
                    self.draw_item(canvas, item, [x, y], self.side);
                }
            }
        }
    }

    /// A mark is drawn as it would fill a cell of `mark_side`.
    fn draw_item(&self, canvas: &mut Canvas, item: Item, [x, y]: Point, mark_side: u32) {
        if let Item::Mark(mark) = item {
            return draw_mark(canvas, mark, [x, y], mark_side);
        }
        let label = item.label();
        let font_size = self.part(36).min(self.part(130) / label.len() as u32);
        let font_size = font_size.max(canvas.least_font_size);
        if let Item::Fox(_) = item {
            let (reach, pad) = (text_width(label.len(), font_size) / 2, font_size / 10);
            let rise = font_size * 2 / 5;
            let corners = ([x - reach, y - rise], [x + reach, y + rise]);
            canvas.shapes.push(Shape::spanning(Ink::Fox, corners.0, corners.1, pad));
            write_on(canvas, [x, y], Ink::Paper, label, font_size);
        } else {
            write_on(canvas, [x, y], Ink::Wall, label, font_size);
        }
    }

    /// Faint lines, by which a slide or the fox's steps can be counted.
    fn draw_grid(&self, paint: &mut impl FnMut(Shape)) {
        let size = self.grid.size();
        let across = (1..size.height()).map(|y| [Cell::new(0, y), Cell::new(size.width(), y)]);
        let down = (1..size.width()).map(|x| [Cell::new(x, 0), Cell::new(x, size.height())]);
        let reach = self.wall_reach().div_ceil(5);
        for [from, to] in across.chain(down) {
            let line = Shape::spanning(Ink::Grid, self.corner(from), self.corner(to), reach);
            paint(line);
        }
    }

    fn draw_solid_cells(&self, rows: Range<u32>, paint: &mut impl FnMut(Shape)) {
        let size = self.grid.size();
        for y in rows.start..rows.end.min(size.height()) {
            for cell in size.row(y).filter(|&cell| self.grid.is_solid(cell)) {
                if !self.openings.iter().any(|opening| opening.clears(cell)) {
                    let far_corner = self.corner(cell.step(East).step(South));
                    paint(Shape::spanning(Ink::Solid, self.corner(cell), far_corner, 0));
                }
            }
        }
    }

    fn draw_route(&self, paint: &mut impl FnMut(Shape)) {
        let Some(route) = self.stage.route else { return };
        for wall in route.crossings() {
            let (from, to) = (self.centre(wall.cell), self.centre(wall.beyond()));
            paint(Shape::spanning(Ink::Route, from, to, self.part(10)));
        }
    }

    /// It keeps to the right, so that a way back lies beside the way there. A wait has none.
    fn draw_arrow(&self, course: &Course, paint: &mut impl FnMut(Shape)) {
        let Some(way) = course.step.direction() else { return };
        // A walk has no numbers to keep clear of, and its small cells need bolder arrows.
        let sizes =
            if self.stage.picture.board.game.is_on_foot() { [6, 15, 6] } else { [24, 11, 4] };
        let [gap, head, shaft] = sizes.map(|hundredths| self.part(hundredths));
        let [start, end] = [course.before.player, course.reached]
            .map(|cell| moved(self.centre(cell), way.turned(1), self.part(14)));
        let (tail, neck) = (moved(start, way, gap), moved(end, way.opposite(), gap + head));
        paint(Shape::spanning(Ink::Route, tail, neck, shaft));
        paint(Shape::around(Ink::Route, ARROWHEADS[way as usize], neck, head));
    }

    /// Dots from the middle of one cell to that of the next, between the arrows' two lanes. They
    /// leave the middle itself free for a number.
    fn draw_fox_track(&self, track: Wall, paint: &mut impl FnMut(Shape)) {
        for distance in [32, 50, 68] {
            let centre = moved(self.centre(track.cell), track.side, self.part(distance));
            paint(Shape::around(Ink::Fox, Outline::Disc, centre, self.part(5)));
        }
    }

    /// The walls on the north or the west side of the cells in these rows, each straight run as one shape.
    fn draw_walls(&self, side: Direction, rows: &Range<u32>, paint: &mut impl FnMut(Shape)) {
        let along = if side == North { East } else { South };
        let stands = |cell: Cell| rows.contains(&cell.y) && self.stands(cell, side);
        for y in rows.clone() {
            for x in 0..=self.grid.size().width() {
                let first = Cell::new(x, y);
                if !stands(first) || stands(first.step(along.opposite())) {
                    continue;
                }
                let mut end = first;
                while stands(end) {
                    end = end.step(along);
                }
                let [from, to] = [first, end].map(|cell| self.corner(cell));
                paint(Shape::spanning(Ink::Wall, from, to, self.wall_reach()));
            }
        }
    }

    /// Cells outside the grid count as solid, so the border needs no case of its own.
    fn stands(&self, cell: Cell, side: Direction) -> bool {
        let grid = self.grid;
        !grid.is_open(cell, side)
            && (!grid.is_solid(cell) || !grid.is_solid(cell.step(side)))
            && !self.openings.iter().any(|opening| opening.removes(Wall::new(cell, side)))
    }

    /// An answer's walls are thinner, to leave room for its numbers.
    fn wall_reach(&self) -> u32 {
        self.part(if self.stage.courses.is_empty() { 10 } else { 5 }).min(WALL_REACH)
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

fn moved([x, y]: Point, way: Direction, length: u32) -> Point {
    match way {
        North => [x, y - length],
        East => [x + length, y],
        South => [x, y + length],
        West => [x - length, y],
    }
}

//! A map, seen from above.
//!
//! The floor and the walls are measured in cells, which keeps them short, and the stylesheet scales
//! them up. All else is in units of which a cell has [`CELL`], as the stylesheet and the script
//! know too. Both count from the maze's top left corner.

use super::{OPENING, PATH_END, USUAL_BYTES};
use crate::draw::{Mark, Scene};
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction, Directions};
use crate::page::names;
use crate::puzzle::{Course, Move};
use crate::words::Append;

const CELL: u32 = 22;
/// Room for the outer wall.
const MARGIN: u32 = 2;

pub(in crate::page) fn map(scene: &Scene<'_>) -> String {
    let (columns, rows) = (scene.window.columns(), scene.window.rows());
    let mut text = String::with_capacity(USUAL_BYTES);
    text += OPENING;
    for edge in [columns.start * CELL, rows.start * CELL] {
        text.words(if edge < MARGIN { "-" } else { "" }).number(edge.abs_diff(MARGIN)).words(" ");
    }
    let [width, height] = [columns.len(), rows.len()].map(|cells| cells as u32 * CELL + 2 * MARGIN);
    text.number(width).words(" ").number(height).words("\">");
    let mut svg = Svg { text, scene, rows: &scene.rows(), ends: Vec::new() };
    svg.add_ground();
    svg.add_walls();
    // What has caught the player stands over them.
    if scene.board.catcher(scene.state).is_some() {
        svg.add_mark(scene.state.player, Mark::Player);
    }
    for &(cell, mark) in &scene.marks {
        if scene.shows(cell) {
            svg.add_mark(cell, mark);
        }
    }
    svg.text + "</svg>"
}

struct Svg<'a> {
    text: String,
    scene: &'a Scene<'a>,
    rows: &'a [&'a [Directions]],
    /// Kept between rows, to save allocating it.
    ends: Vec<u32>,
}

impl Svg<'_> {
    fn add_ground(&mut self) {
        let scene = self.scene;
        let size = scene.window.size();
        let floor = if scene.board.game.slides() { "floor slippery" } else { "floor" };
        self.add_path(floor, |svg| {
            add_line(&mut svg.text, scene.window.global(Cell::new(0, 0)), East, size.width());
            svg.text.words("v").number(size.height()).words("h-").number(size.width());
        });
        if scene.has_dots {
            self.add_path("grid", |svg| svg.add_edges(Directions::NONE));
        }
        // Most windows have no solid cell.
        if self.rows.iter().any(|row| row.contains(&Directions::NONE)) {
            self.add_path("solid", |svg| {
                svg.add_cells(|cell| scene.board.grid.is_solid(cell) && scene.shows(cell));
            });
        }
        if scene.window.has_fog() {
            self.add_path("fog", |svg| svg.add_cells(|cell| !scene.shows(cell)));
        }
        self.add_path("trail", |svg| {
            for step in scene.steps() {
                add_line(&mut svg.text, step.cell, step.side, 1);
            }
        });
    }

    fn add_walls(&mut self) {
        let (scene, grid) = (self.scene, self.scene.board.grid);
        self.add_path("walls", |svg| svg.add_edges(Directions::ALL));
        let (columns, rows) = (scene.window.columns(), scene.window.rows());
        let cut = scene.window.cut_edges(grid.size());
        self.add_path("cut", |svg| {
            for (side, y) in [(North, rows.start), (South, rows.end)] {
                if cut.contains(side) {
                    add_line(
                        &mut svg.text,
                        Cell::new(columns.start, y),
                        East,
                        columns.len() as u32,
                    );
                }
            }
            for (side, x) in [(West, columns.start), (East, columns.end)] {
                if cut.contains(side) {
                    add_line(&mut svg.text, Cell::new(x, rows.start), South, rows.len() as u32);
                }
            }
        });
    }

    fn add_mark(&mut self, cell: Cell, mark: Mark) {
        let Scene { board, state, .. } = *self.scene;
        self.text.extend(["<path class=\"", &mark.class()]);
        if mark == Mark::Snare && cell == state.player {
            self.text += " shut";
        } else if mark == Mark::Fox {
            self.add_fox_runs(cell);
        } else if mark == Mark::Player && board.game.jumps() {
            self.add_ends(|course| course.is_through_a_burrow().then_some(course.reached));
        }
        let [x, y] = middle(cell);
        self.text.words("\" d=\"M").number(x).words(" ").number(y);
        self.text.extend(mark.look().path);
        self.text += PATH_END;
    }

    /// Each move of the player's, with the way that the fox then goes first. The next page says where
    /// it ends, so the script can show it turn a corner and need know no rule.
    fn add_fox_runs(&mut self, fox: Cell) {
        let run_in =
            |course: &Course| course.fox_runs.into_iter().flatten().find(|run| run.from == fox);
        let scene = self.scene;
        self.text += "\" data-steps=\"";
        for course in scene.board.courses_from(scene.state) {
            if let Some(way) = run_in(&course).and_then(|run| run.steps[0]) {
                self.text.extend([names::room(course.step), names::room(Move::Go(way)), " "]);
            }
        }
        if scene.state.foxes.iter().count() > 1 {
            self.add_ends(|course| Some(run_in(course)?.to));
        }
    }

    /// Each move of the player's, with where a piece's way then ends, if the next page cannot tell that.
    fn add_ends(&mut self, end_in: impl Fn(&Course) -> Option<Cell>) {
        let scene = self.scene;
        self.text += "\" data-ends=\"";
        for course in scene.board.courses_from(scene.state) {
            if let Some([x, y]) = end_in(&course).map(middle) {
                self.text.words(names::room(course.step)).number(x).words(",").number(y).words(" ");
            }
        }
    }

    /// A path with nothing in it is left out.
    fn add_path(&mut self, class: &str, draw: impl FnOnce(&mut Self)) {
        let before = self.text.len();
        self.text.extend(["<path class=\"", class, "\" d=\""]);
        draw(self);
        if self.text.ends_with('"') {
            self.text.truncate(before);
        } else {
            self.text += PATH_END;
        }
    }

    /// A line along the top of these cells, which the stylesheet makes a cell thick.
    fn add_cells(&mut self, is_wanted: impl Fn(Cell) -> bool) {
        let columns = self.scene.window.columns();
        for y in self.scene.window.rows() {
            let row = columns.clone().map(|x| is_wanted(Cell::new(x, y)));
            self.add_runs(Cell::new(columns.start, y), East, row);
        }
    }

    /// The edges of the cells, less the passages on these sides. Each is taken once, as one cell's side.
    fn add_edges(&mut self, gaps: Directions) {
        let (window, rows) = (&self.scene.window, self.rows);
        let (width, height) = (window.size().width(), window.size().height());
        let gap_on = |side| gaps.without_all(Directions::ALL.without(side)).bits();
        for y in 0..=height {
            let (row, gap) = if y < height { (y, gap_on(North)) } else { (y - 1, gap_on(South)) };
            let wanted = rows[row as usize].iter().map(move |passages| passages.bits() & gap == 0);
            self.add_runs(window.global(Cell::new(0, y)), East, wanted);
        }
        for x in 0..=width {
            let (column, gap) = if x < width { (x, gap_on(West)) } else { (x - 1, gap_on(East)) };
            let wanted = rows.iter().map(move |row| row[column as usize].bits() & gap == 0);
            self.add_runs(window.global(Cell::new(x, 0)), South, wanted);
        }
    }

    /// One line for each run of wanted cells, going east or south from the first.
    fn add_runs(
        &mut self,
        first: Cell,
        way: Direction,
        wanted: impl ExactSizeIterator<Item = bool>,
    ) {
        // Walls are random, so the ends of the runs are gathered with no branch on them.
        let cells = wanted.len();
        self.ends.resize(cells + 1, 0);
        let (ends, mut found, mut is_in_run) = (&mut self.ends[..], 0, false);
        for (along, is_wanted) in wanted.enumerate() {
            ends[found] = along as u32;
            found += usize::from(is_wanted != is_in_run);
            is_in_run = is_wanted;
        }
        ends[found] = cells as u32;
        let ([[start, end], later @ ..], _) = ends[..=found].as_chunks() else { return };
        let [x, y] = if way == East { [*start, 0] } else { [0, *start] };
        add_line(&mut self.text, Cell::new(first.x + x, first.y + y), way, end - start);
        // The others are placed from the end of the one before, which takes fewer digits.
        let mut pen = *end;
        for &[start, end] in later {
            if way == East {
                self.text.words("m").number(start - pen).words(" 0h").number(end - start);
            } else {
                self.text.words("m0 ").number(start - pen).words("v").number(end - start);
            }
            pen = end;
        }
    }
}

fn add_line(outline: &mut String, from: Cell, way: Direction, length: u32) {
    outline.words("M").number(from.x).words(" ").number(from.y);
    match way {
        North => outline.words("v-"),
        East => outline.words("h"),
        South => outline.words("v"),
        West => outline.words("h-"),
    };
    outline.number(length);
}

fn middle(cell: Cell) -> [u32; 2] {
    [cell.x, cell.y].map(|at| at * CELL + CELL / 2)
}

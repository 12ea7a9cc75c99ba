//! A map as one line of SVG for a web page. It has shapes and classes alone, since the stylesheet
//! gives it its size and its colours.
//!
//! The floor and the walls are measured in cells, which keeps them short, and the stylesheet scales
//! them up. All else is in units of which a cell has [`CELL`], as the stylesheet and the script
//! know too. Both count from the maze's top left corner.

use super::names;
use crate::draw::{Mark, Scene};
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction};
use crate::puzzle::Move;

const CELL: u32 = 22;
/// Room for the outer wall.
const MARGIN: u32 = 2;
const PATH_END: &str = "\"></path>";
const USUAL_BYTES: usize = 1024;

/// All that can stand before a quoted value.
const OPENINGS: [&str; 7] = [
    "<svg display=",
    " aria-hidden=",
    " viewBox=",
    "><path class=",
    "></path><path class=",
    " data-steps=",
    " d=",
];

/// Whether a line has only a map's elements and attributes. The walker cannot draw every page again,
/// and must find added markup even so.
pub(super) fn is_map(line: &str) -> bool {
    let Some(attributes) = line.strip_suffix("\"></path></svg>") else { return false };
    let mut pieces = attributes.split('"');
    while let Some(opening) = pieces.next() {
        if !OPENINGS.contains(&opening) || pieces.next().is_none() {
            return false;
        }
    }
    true
}

pub(super) fn map(scene: &Scene<'_>) -> String {
    let (columns, rows) = (scene.window.columns(), scene.window.rows());
    let [left, top] =
        [columns.start, rows.start].map(|at| i64::from(at * CELL) - i64::from(MARGIN));
    let [width, height] = [columns.len(), rows.len()].map(|cells| cells as u32 * CELL + 2 * MARGIN);
    // With no stylesheet, or with an older one from a cache, it stays hidden and the text shows.
    let mut text = format!(
        "<svg display=\"none\" aria-hidden=\"true\" viewBox=\"{left} {top} {width} {height}\">"
    );
    text.reserve(USUAL_BYTES);
    let mut svg = Svg { text, scene };
    svg.add_ground();
    svg.add_walls();
    // A fox that has caught the player stands over them.
    if scene.state.fox == Some(scene.state.player) {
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
}

impl Svg<'_> {
    fn add_ground(&mut self) {
        let scene = self.scene;
        let size = scene.window.size();
        self.add_path(
            if scene.board.game().slides() { "floor slippery" } else { "floor" },
            |svg| {
                svg.add_line(scene.window.global(Cell::new(0, 0)), East, size.width());
                svg.add_number("v", size.height());
                svg.add_number("h-", size.width());
            },
        );
        if scene.has_dots {
            self.add_path("grid", |svg| svg.add_edges(|_, _| true));
        }
        self.add_path("solid", |svg| {
            svg.add_cells(|cell| scene.board.grid.is_solid(cell) && scene.shows(cell));
        });
        if scene.has_fog() {
            self.add_path("fog", |svg| svg.add_cells(|cell| !scene.shows(cell)));
        }
        self.add_path("trail", |svg| {
            for step in scene.steps() {
                svg.add_line(step.cell, step.side, 1);
            }
        });
    }

    fn add_walls(&mut self) {
        let (scene, grid) = (self.scene, self.scene.board.grid);
        self.add_path("walls", |svg| {
            svg.add_edges(|cell, side| {
                !grid.is_open(cell, side) && (scene.shows(cell) || scene.shows(cell.step(side)))
            });
        });
        // These are the edges beyond which the maze goes on.
        let (columns, rows) = (scene.window.columns(), scene.window.rows());
        self.add_path("cut", |svg| {
            for y in [rows.start, rows.end] {
                if (1..grid.size().height()).contains(&y) {
                    svg.add_line(Cell::new(columns.start, y), East, columns.len() as u32);
                }
            }
            for x in [columns.start, columns.end] {
                if (1..grid.size().width()).contains(&x) {
                    svg.add_line(Cell::new(x, rows.start), South, rows.len() as u32);
                }
            }
        });
    }

    fn add_mark(&mut self, cell: Cell, mark: Mark) {
        let (class, shape) = look(mark);
        self.text.extend(["<path class=\"", &class]);
        if mark == Mark::Fox {
            self.add_first_steps(cell);
        }
        self.add_number("\" d=\"M", cell.x * CELL + CELL / 2);
        self.add_number(" ", cell.y * CELL + CELL / 2);
        self.text.extend(shape);
        self.text += PATH_END;
    }

    /// Each move of the player's, with the way that the piece then goes first. The next page says
    /// where it ends, so the script can show it turn a corner and need know no rule.
    fn add_first_steps(&mut self, piece: Cell) {
        self.text += "\" data-steps=\"";
        for &step in Move::ALL {
            let tracks = self.scene.board.tracks(self.scene.state, step);
            if let Some(track) = tracks.iter().find(|track| track.cell == piece) {
                self.text.extend([names::room(step), names::room(Move::Go(track.side)), " "]);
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
        let window = self.scene.window;
        for y in window.rows() {
            self.add_runs(Cell::new(window.columns().start, y), East, &is_wanted);
        }
    }

    /// An edge is named as the north or the west side of a cell, which may lie past the window.
    fn add_edges(&mut self, is_wanted: impl Fn(Cell, Direction) -> bool) {
        let (columns, rows) = (self.scene.window.columns(), self.scene.window.rows());
        for y in rows.start..=rows.end {
            self.add_runs(Cell::new(columns.start, y), East, |cell| is_wanted(cell, North));
        }
        for x in columns.start..=columns.end {
            self.add_runs(Cell::new(x, rows.start), South, |cell| is_wanted(cell, West));
        }
    }

    /// One line for each run of wanted cells, right across the window.
    fn add_runs(&mut self, mut cell: Cell, way: Direction, is_wanted: impl Fn(Cell) -> bool) {
        let size = self.scene.window.size();
        let (mut first, mut length) = (cell, 0);
        for _ in 0..if way == East { size.width() } else { size.height() } {
            if is_wanted(cell) {
                length += 1;
            } else {
                self.add_line(first, way, length);
                (first, length) = (cell.step(way), 0);
            }
            cell = cell.step(way);
        }
        self.add_line(first, way, length);
    }

    fn add_line(&mut self, from: Cell, way: Direction, length: u32) {
        if length > 0 {
            self.add_number("M", from.x);
            self.add_number(" ", from.y);
            let command = match way {
                North => "v-",
                East => "h",
                South => "v",
                West => "h-",
            };
            self.add_number(command, length);
        }
    }

    /// A page has hundreds of numbers, and `write!` would take longer over them than all else.
    fn add_number(&mut self, before: &str, number: u32) {
        self.text += before;
        self.text += itoa::Buffer::new().format(number);
    }
}

// These begin in the middle of a cell. They run clockwise, so that no line cuts a hole in a fill.
const DOT: &str = "h0";
const FLAG: &str = "m-5 8v-16l13 5-13 5m-3 6h6";
const RABBIT: &str =
    "m-5 0c-3-4-3-9 0-9s4 3 4 7h2c0-4 1-7 4-7s3 5 0 9a7 5 0 1 1-10 0zm2 2v1m6-1v1m-3 2h0";
const FOX: &str = "m-8-8 5 4h6l5-4v9l-8 8-8-8zm4 7 2 2m6-2-2 2m-2 4v1";
const KEY: &str = "m2-2h7v7h-3v-3h-3a6 6 0 1 1-1-4zm-5 2";
const DOOR: &str = "m-8 9v-10a8 8 0 0 1 16 0v10zm8-8";
// Letters are drawn, since a text browser would print them astray if they were text.
const KEY_LETTERS: [&str; 5] = [
    "m2-2v4m0-2a2 2 0 1 1 0-.1",
    "m-2-4v7m0-2a2 2 0 1 1 0 .1",
    "m2 2a3 3 0 1 1 0-4",
    "m2-4v7m0-2a2 2 0 1 1 0-.1",
    "m2 2a3 3 0 1 1 1-2h-6",
];
const DOOR_LETTERS: [&str; 5] = [
    "m-3 4 3-8 3 8m-1-2h-4",
    "m-2 4v-8c6 0 6 4 0 4 7 0 7 4 0 4",
    "m3 3a4 4 0 1 1 0-6",
    "m-2 4v-8c7 0 7 8 0 8",
    "m3 4h-5v-8h5m-1 4h-4",
];

/// A mark's class, and its outline with any letter on that.
fn look(mark: Mark) -> (String, [&'static str; 2]) {
    match mark {
        Mark::Player => ("player".into(), [RABBIT, ""]),
        Mark::Start | Mark::Arrow(_) | Mark::Searched => ("dot".into(), [DOT, ""]),
        Mark::Finish => ("finish".into(), [FLAG, ""]),
        Mark::Fox => ("fox".into(), [FOX, ""]),
        Mark::Key(key) => (format!("key-{key}"), [KEY, KEY_LETTERS[key.index()]]),
        Mark::Door(key) => (format!("door-{key}"), [DOOR, DOOR_LETTERS[key.index()]]),
    }
}

//! A small worked example of each rule. The real rule plays its move, so the picture cannot lie.

use crate::draw::{Map, Mark, Style};
use crate::maze::Direction::{East, South, West};
use crate::maze::{Cell, Grid, Size, Wall};
use crate::puzzle::{Board, Lock, Move, Rules, State};

pub(super) struct Example {
    pub(super) words: &'static str,
    /// The bottom right cell.
    corner: Cell,
    /// The only walls inside the border.
    walls: Vec<Wall>,
    entry: Cell,
    exit: Cell,
    rules: Rules,
    fox: Option<Cell>,
    locks: Vec<Lock>,
    step: Move,
}

pub(super) fn ice() -> Example {
    Example {
        words: "Here East slides three cells, to the wall. South would then win.",
        corner: Cell::new(4, 1),
        walls: vec![Wall::new(Cell::new(3, 0), East), Wall::new(Cell::new(0, 1), East)],
        entry: Cell::new(0, 0),
        exit: Cell::new(3, 1),
        rules: Rules::Ice,
        fox: None,
        locks: Vec::new(),
        step: Move::Go(East),
    }
}

pub(super) fn chase() -> Example {
    Example {
        words: "Here you go South. The fox steps west and meets a wall. It is in your row, so it \
                has no reason to go north or south, and is stuck.",
        corner: Cell::new(3, 2),
        walls: vec![Wall::new(Cell::new(2, 1), West)],
        entry: Cell::new(0, 0),
        exit: Cell::new(0, 2),
        rules: Rules::Chase,
        fox: Some(Cell::new(3, 1)),
        locks: Vec::new(),
        step: Move::Go(South),
    }
}

pub(super) fn keys() -> Example {
    Example {
        words: "Here door A bars the way east. West takes key a, and then the door lets you through.",
        corner: Cell::new(3, 0),
        walls: Vec::new(),
        entry: Cell::new(1, 0),
        exit: Cell::new(3, 0),
        rules: Rules::Walk,
        fox: None,
        locks: vec![Lock { key: Cell::new(0, 0), door: Cell::new(2, 0) }],
        step: Move::Go(West),
    }
}

impl Example {
    /// The board before and after its move, side by side.
    pub(super) fn draw(&self, style: Style) -> String {
        let size = Size::new(self.corner.x + 1, self.corner.y + 1).unwrap_or_default();
        let mut grid = Grid::closed(size);
        for wall in Wall::all(size) {
            grid.open(wall);
        }
        for &wall in &self.walls {
            grid.close(wall);
        }
        let Self { entry, exit, rules, fox, .. } = *self;
        let board = Board { grid: &grid, entry, exit, rules, fox, locks: &self.locks };
        let before = map(&board, board.start(), style);
        let after =
            map(&board, board.after(board.start(), self.step).unwrap_or(board.start()), style);

        let mut text = format!("{:26}after\n", "before");
        for (left, right) in before.lines().zip(after.lines()) {
            text.extend([format!("{left:26}").as_str(), right, "\n"]);
        }
        text
    }
}

fn map(board: &Board<'_>, state: State, style: Style) -> String {
    let mut map = Map::whole(board.grid).with_style(style);
    map.extend(Mark::pieces(board, state));
    map.extend([(board.exit, Mark::Finish), (state.player, Mark::Player)]);
    map.to_text()
}

//! The longest and the twistiest route of a maze, each in linear time.

use super::{Cell, CellMap, Direction, Grid, Route, Tree};

/// Two sweeps: on a tree, the cell farthest from any cell is one end of a longest route.
pub(super) fn longest(grid: &Grid) -> Route {
    let sweep = |from| {
        let mut farthest = from;
        let tree = Tree::search(grid.size(), from, |cell| {
            farthest = cell;
            grid.passages(cell)
        });
        tree.route_to(farthest)
    };
    sweep(sweep(first_cell(grid)).end())
}

/// The twistiest way down the tree from a cell that was entered by its parent's move.
#[derive(Debug, Clone, Copy)]
struct Descent {
    score: Score,
    end: Cell,
}

/// Turns decide; among equals the longer route wins, so both ends are dead ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Score {
    turns: u32,
    moves: u32,
}

impl Score {
    fn joined(self, other: Self, turning: bool) -> Self {
        Self {
            turns: self.turns + other.turns + u32::from(turning),
            moves: self.moves + other.moves,
        }
    }
}

/// Every route in a tree has one cell nearest the root, and is one or two descents from it.
pub(super) fn twistiest(grid: &Grid) -> Route {
    const ONE_MOVE: Score = Score { turns: 0, moves: 1 };
    let tree = Tree::of(grid, first_cell(grid));
    let order: Vec<Cell> = tree.preorder(tree.root()).collect();
    let mut descents = CellMap::from_fn(grid.size(), |end| Descent { score: ONE_MOVE, end });
    let (mut best, mut ends) = (Score::default(), [tree.root(); 2]);
    for &cell in order.iter().rev() {
        let children = tree.children(cell);
        for way in children {
            let below = descents[cell.step(way)];
            let mut offer = |score, other_end| {
                if score > best {
                    (best, ends) = (score, [other_end, below.end]);
                }
            };
            offer(below.score, cell);
            for other_way in children.into_iter().filter(|&other_way| other_way < way) {
                let other = descents[cell.step(other_way)];
                offer(below.score.joined(other.score, way != other_way.opposite()), other.end);
            }
            let score =
                ONE_MOVE.joined(below.score, tree.back(cell).map(Direction::opposite) != Some(way));
            if score > descents[cell].score {
                descents[cell] = Descent { score, end: below.end };
            }
        }
    }
    Tree::of(grid, ends[0]).route_to(ends[1])
}

fn first_cell(grid: &Grid) -> Cell {
    grid.open_cells().next().unwrap_or(Cell::new(0, 0))
}

//! Finds a maze's longest and its twistiest route, each in linear time.

use super::{Cell, CellMap, Direction, Grid, Route, Tree};

/// On a tree, the cell farthest from any cell is one end of a longest route.
pub(super) fn longest(grid: &Grid) -> Route {
    let one_end = route_to_farthest(grid, first_cell(grid)).end();
    route_to_farthest(grid, one_end)
}

fn route_to_farthest(grid: &Grid, from: Cell) -> Route {
    // The search comes to the farthest cell last.
    let mut farthest = from;
    let tree = Tree::search(grid.size(), from, |cell, _| {
        farthest = cell;
        grid.passages(cell)
    });
    tree.route_to(farthest)
}

/// Turns decide; among equals the longer route wins, so both ends are dead ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Twistiness {
    turns: u32,
    moves: u32,
}

impl Twistiness {
    const ONE_MOVE: Self = Self { turns: 0, moves: 1 };

    fn joined(self, other: Self, turns_between: bool) -> Self {
        Self {
            turns: self.turns + other.turns + u32::from(turns_between),
            moves: self.moves + other.moves,
        }
    }
}

/// The twistiest route that enters a cell from its parent and goes on away from the root.
#[derive(Debug, Clone, Copy)]
struct Descent {
    twistiness: Twistiness,
    end: Cell,
}

/// Every route in a tree has one cell nearest the root, and is one or two descents from that cell.
pub(super) fn twistiest(grid: &Grid) -> Route {
    let tree = Tree::of(grid, first_cell(grid));
    let order: Vec<Cell> = tree.preorder(tree.root()).collect();
    let mut descents =
        CellMap::from_fn(grid.size(), |end| Descent { twistiness: Twistiness::ONE_MOVE, end });
    let (mut best, mut ends) = (Twistiness::default(), [tree.root(); 2]);
    // Backwards, so that the descents of a cell's children are known before its own.
    for &cell in order.iter().rev() {
        let children = tree.children(cell);
        let way_in = tree.back(cell).map(Direction::opposite);
        for way in children {
            let descent = descents[cell.step(way)];
            if descent.twistiness > best {
                (best, ends) = (descent.twistiness, [cell, descent.end]);
            }
            for other_way in children.into_iter().filter(|&other_way| other_way < way) {
                let other = descents[cell.step(other_way)];
                let both = descent.twistiness.joined(other.twistiness, way != other_way.opposite());
                if both > best {
                    (best, ends) = (both, [other.end, descent.end]);
                }
            }
            let extended = Twistiness::ONE_MOVE.joined(descent.twistiness, way_in != Some(way));
            if extended > descents[cell].twistiness {
                descents[cell] = Descent { twistiness: extended, end: descent.end };
            }
        }
    }
    Tree::of(grid, ends[0]).route_to(ends[1])
}

fn first_cell(grid: &Grid) -> Cell {
    grid.open_cells().next().unwrap_or(Cell::new(0, 0))
}

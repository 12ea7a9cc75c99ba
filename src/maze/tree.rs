//! Spanning trees: the breadth-first search that makes one, and the questions asked of it.

use std::collections::VecDeque;

use super::{Cell, CellMap, Direction, Directions, Grid, Route, Size};

/// One way back to a root from each cell that the tree reaches.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    root: Cell,
    back: CellMap<Option<Direction>>,
}

impl Tree {
    /// A tree of the root alone.
    pub(crate) fn new(size: Size, root: Cell) -> Self {
        Self { root, back: CellMap::filled(size, None) }
    }

    /// The shortest ways from `root` through a grid.
    pub(crate) fn of(grid: &Grid, root: Cell) -> Self {
        Self::search(grid.size(), root, |cell, _| grid.passages(cell))
    }

    /// Searches breadth first. `ways` is asked once for each cell, nearest cells first, and is told
    /// its distance. It must not lead out of the grid.
    pub(crate) fn search(
        size: Size,
        root: Cell,
        mut ways: impl FnMut(Cell, u32) -> Directions,
    ) -> Self {
        let mut tree = Self::new(size, root);
        let mut queue = VecDeque::from([root]);
        let (mut distance, mut as_near) = (0, 1);
        while let Some(cell) = queue.pop_front() {
            if as_near == 0 {
                (distance, as_near) = (distance + 1, queue.len() + 1);
            }
            as_near -= 1;
            // The way back leads to nothing new, and leaving it out saves a mispredicted branch.
            let mut onward = ways(cell, distance);
            if let Some(back) = tree.back(cell) {
                onward = onward.without(back);
            }
            for direction in onward {
                let next = cell.step(direction);
                if !tree.reaches(next) {
                    tree.back[next] = Some(direction.opposite());
                    queue.push_back(next);
                }
            }
        }
        tree
    }

    /// The steps from `root` to each cell, or `u32::MAX` where no way leads.
    ///
    /// It builds no tree, since the search for a puzzle on ice spends much of its time here.
    pub(crate) fn distances(grid: &Grid, root: Cell) -> CellMap<u32> {
        let mut distances = CellMap::filled(grid.size(), u32::MAX);
        distances[root] = 0;
        let mut queue = VecDeque::from([root]);
        while let Some(cell) = queue.pop_front() {
            let farther = distances[cell] + 1;
            for way in grid.passages(cell) {
                let next = cell.step(way);
                if distances[next] == u32::MAX {
                    distances[next] = farther;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    pub(crate) fn root(&self) -> Cell {
        self.root
    }

    pub(crate) fn reaches(&self, cell: Cell) -> bool {
        self.back(cell).is_some() || cell == self.root
    }

    /// The move towards the root.
    pub(crate) fn back(&self, cell: Cell) -> Option<Direction> {
        self.back.get(cell).copied().flatten()
    }

    pub(crate) fn parent(&self, cell: Cell) -> Option<Cell> {
        self.back(cell).map(|back| cell.step(back))
    }

    /// The moves away from the root.
    pub(crate) fn children(&self, cell: Cell) -> Directions {
        Directions::matching(|way| self.back(cell.step(way)) == Some(way.opposite()))
    }

    /// The moves that led from the root to `cell`, last first.
    pub(crate) fn moves_before(&self, mut cell: Cell) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let back = self.back(cell)?;
            cell = cell.step(back);
            Some(back.opposite())
        })
    }

    pub(crate) fn route_to(&self, cell: Cell) -> Route {
        let mut moves: Vec<_> = self.moves_before(cell).collect();
        moves.reverse();
        Route::new(self.root, moves)
    }

    /// `top` and the cells that hang from it: each cell, and straight after it all below it.
    pub(crate) fn preorder(&self, top: Cell) -> impl Iterator<Item = Cell> {
        let mut stack = vec![top];
        std::iter::from_fn(move || {
            let cell = stack.pop()?;
            stack.extend(self.children(cell).into_iter().map(|way| cell.step(way)));
            Some(cell)
        })
    }
}

/// The first cell, in reading order, of the piece with most cells; of equals, the earliest.
/// `ways` tells which neighbours a cell joins. `None` if no cell joins another.
pub(super) fn largest(size: Size, ways: impl Fn(Cell) -> Directions) -> Option<Cell> {
    let mut is_counted = CellMap::filled(size, false);
    let mut largest = None;
    let mut most_cells = 1;
    let mut waiting = Vec::new();
    for first in size.cells() {
        if is_counted[first] {
            continue;
        }
        is_counted[first] = true;
        waiting.push(first);
        let mut cells = 0;
        while let Some(cell) = waiting.pop() {
            cells += 1;
            for way in ways(cell) {
                let next = cell.step(way);
                if !is_counted[next] {
                    is_counted[next] = true;
                    waiting.push(next);
                }
            }
        }
        if cells > most_cells {
            (largest, most_cells) = (Some(first), cells);
        }
    }
    largest
}

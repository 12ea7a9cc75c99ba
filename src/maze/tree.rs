//! What connects to what: a spanning tree from a breadth-first search, and the pieces of a grid.

use std::collections::VecDeque;

use super::{Cell, CellMap, Direction, Directions, Grid, Route, Size, Wall};

/// One way back to a root from each cell that the tree reaches.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    root: Cell,
    back: CellMap<Option<Direction>>,
}

impl Tree {
    /// The shortest ways from `root` through a grid.
    pub(crate) fn of(grid: &Grid, root: Cell) -> Self {
        Self::search(grid.size(), root, |cell, _| grid.passages(cell))
    }

    /// Searches breadth first. `ways` is asked once for each cell, nearest cells first, and is told
    /// its distance. It must not lead out of the grid.
    pub(super) fn search(
        size: Size,
        root: Cell,
        mut ways: impl FnMut(Cell, u32) -> Directions,
    ) -> Self {
        let mut tree = Self { root, back: CellMap::filled(size, None) };
        let mut queue = VecDeque::from([root]);
        // `as_near` counts the cells still in the queue that lie at this distance.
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
        let mut queue = Vec::with_capacity(grid.size().area() as usize);
        queue.push(root);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            let farther = distances[cell] + 1;
            for way in grid.passages(cell) {
                let next = cell.step(way);
                if distances[next] == u32::MAX {
                    distances[next] = farther;
                    queue.push(next);
                }
            }
            done += 1;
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

    pub(crate) fn route_to(&self, mut cell: Cell) -> Route {
        let mut moves = Vec::new();
        while let Some(back) = self.back(cell) {
            moves.push(back.opposite());
            cell = cell.step(back);
        }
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

/// Cells that all connect.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Piece {
    /// In reading order.
    pub(crate) first: Cell,
    pub(crate) cells: u32,
}

/// The piece with most cells; of equals, the earliest. `ways` tells which neighbours a cell joins.
/// `None` if no cell joins another.
pub(crate) fn largest_piece(size: Size, ways: impl Fn(Cell) -> Directions) -> Option<Piece> {
    let mut is_counted = CellMap::filled(size, false);
    let mut largest: Option<Piece> = None;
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
        if cells > largest.map_or(1, |piece| piece.cells) {
            largest = Some(Piece { first, cells });
        }
    }
    largest
}

/// A grid with each of these passages, in turn, unless it would make a loop.
pub(super) fn without_loops(size: Size, passages: impl Iterator<Item = Wall>) -> Grid {
    let mut grid = Grid::closed(size);
    let mut pieces = DisjointSets::new(size.area() as usize);
    for wall in passages {
        if pieces.join(size.index(wall.cell), size.index(wall.beyond())) {
            grid.open(wall);
        }
    }
    grid
}

/// Sets of the numbers below a bound, for joining pieces of a maze without making a loop.
#[derive(Debug)]
pub(super) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub(super) fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect() }
    }

    /// The member that stands for this one's set.
    pub(super) fn find(&mut self, mut member: usize) -> usize {
        // Each member that is passed is hung on its grandparent, which shortens the next search.
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    /// Joins two members' sets, and tells whether they were apart.
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}

//! Random chains of keys and doors, in which each key lies behind the door before its own.

use crate::maze::{Cell, CellMap, Grid, Random, Tree};
use crate::puzzle::Lock;

/// A maze as its entry sees it: what lies behind each cell, and where a door would have no way
/// round it.
#[derive(Debug)]
pub(super) struct Branches {
    tree: Tree,
    exit: Cell,
    at: CellMap<Branch>,
    dead_ends: Vec<Cell>,
}

/// A cell and all that hangs from it in the tree. In preorder they have consecutive numbers.
#[derive(Debug, Clone, Copy, Default)]
struct Branch {
    first: u32,
    cells: u32,
    /// The lowest and the highest number that a passage leads to, the way to the entry aside.
    lowest: u32,
    highest: u32,
}

impl Branch {
    fn holds(self, number: u32) -> bool {
        (self.first..self.first + self.cells).contains(&number)
    }

    fn reach(&mut self, number: u32) {
        self.lowest = self.lowest.min(number);
        self.highest = self.highest.max(number);
    }

    /// Whether the only way in is through its first cell.
    fn is_sealed(self) -> bool {
        self.holds(self.lowest) && self.holds(self.highest)
    }
}

impl Branches {
    pub(super) fn of(grid: &Grid, entry: Cell, exit: Cell) -> Self {
        let tree = Tree::of(grid, entry);
        let order: Vec<Cell> = tree.preorder(entry).collect();
        let mut branches = CellMap::filled(grid.size(), Branch::default());
        for (&cell, first) in order.iter().zip(0..) {
            branches[cell] = Branch { first, cells: 1, lowest: first, highest: first };
        }
        for &cell in order.iter().rev() {
            let mut branch = branches[cell];
            for way in grid.passages(cell).into_iter().filter(|&way| Some(way) != tree.back(cell)) {
                let next = branches[cell.step(way)];
                if tree.parent(cell.step(way)) == Some(cell) {
                    branch.cells += next.cells;
                    branch.reach(next.lowest);
                    branch.reach(next.highest);
                } else {
                    branch.reach(next.first);
                }
            }
            branches[cell] = branch;
        }
        let dead_ends = order[1..].iter().copied().filter(|&cell| grid.is_dead_end(cell)).collect();
        Self { tree, exit, at: branches, dead_ends }
    }

    /// A chain of so many locks, `a` first, unless chance left no room for one.
    ///
    /// It is built from its end: a door before the exit, a key on the near side of that door, a
    /// door before that key, and so on.
    pub(super) fn chain(&self, keys: u8, random: &mut Random) -> Option<Vec<Lock>> {
        let mut locks: Vec<Lock> = Vec::new();
        let mut dead_ends = self.dead_ends.clone();
        let mut unlocked = self.at[self.tree.root()].cells;
        let mut goal = self.exit;
        for keys_left in (1..=u32::from(keys)).rev() {
            // Each door should open about as much of the maze as the others. The doors open more
            // and more, so this picks from the later half of those that do not open too much.
            let share = unlocked / (keys_left + 1);
            let doors = self.doors_before(goal);
            let fair =
                doors.partition_point(|&door| self.cells_opened(door, &locks) <= share * 3 / 2);
            let door = random.pick(&doors[fair / 2..doors.len().min(fair.max(1))])?;
            unlocked -= self.cells_opened(door, &locks);
            dead_ends.retain(|&cell| !self.is_behind(cell, door));
            let key = random.pick(&dead_ends)?;
            locks.push(Lock { key, door });
            goal = key;
        }
        locks.reverse();
        Some(locks)
    }

    /// The cells on the way to `goal` that have no way round them, nearest the goal first.
    fn doors_before(&self, goal: Cell) -> Vec<Cell> {
        let way = std::iter::successors(self.tree.parent(goal), |&cell| self.tree.parent(cell));
        way.filter(|&cell| cell != self.tree.root() && self.at[cell].is_sealed()).collect()
    }

    /// The cells behind a door that are not also behind one of these others.
    fn cells_opened(&self, door: Cell, others: &[Lock]) -> u32 {
        let mut cells = self.at[door].cells;
        for other in others.iter().map(|lock| lock.door) {
            let is_nested =
                others.iter().any(|outer| outer.door != other && self.is_behind(other, outer.door));
            if self.is_behind(other, door) && !is_nested {
                cells -= self.at[other].cells;
            }
        }
        cells
    }

    /// Whether the way to a cell passes this door. A door is behind itself.
    pub(super) fn is_behind(&self, cell: Cell, door: Cell) -> bool {
        self.at[door].holds(self.at[cell].first)
    }
}

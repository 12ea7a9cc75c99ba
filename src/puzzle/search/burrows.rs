//! The search for a maze's burrows, on foot. It cuts the maze into parts that only burrows join, with
//! one part that leads nowhere, and keeps the cutting that plays best.
//!
//! Cuts and doors share the tree of shortest ways out into zones. A burrow joins the two zones that
//! its cut has parted, so every key is needed as it was before.

use crate::maze::{Cell, CellMap, Random, Tree};
use crate::puzzle::{Burrow, Mark, Pieces, Puzzle, Rules, StateTree};

/// How many puzzles are played, at most, and how many may be drawn up for each of them.
const PLAYS: usize = 60;
const DRAWS_A_PLAY: usize = 10;

/// The puzzle with burrows, if it has room for one. If its walls must stay, they are short cuts.
pub(in crate::puzzle) fn dig(
    puzzle: &Puzzle,
    may_cut: bool,
    min_steps: Option<u32>,
    random: &mut Random,
) -> Option<Puzzle> {
    let digger = Digger::new(puzzle);
    let moves_before = puzzle.solve().len() as u32;
    let wanted = min_steps.unwrap_or(moves_before);
    for burrows in (1..=Burrow::ALL.len()).rev() {
        let drawn = (0..PLAYS * DRAWS_A_PLAY).filter_map(|_| digger.draw(burrows, may_cut, random));
        let mut best: Option<(Dullness, Puzzle)> = None;
        for (dug, smallest_part) in drawn.take(PLAYS) {
            let board = dug.board();
            let Some(solution) = StateTree::of(&board).solution(&board) else { continue };
            let moves = solution.len() as u32;
            // With no cut, it is only by a burrow that the solution can have changed.
            if !may_cut && moves == moves_before {
                continue;
            }
            let dullness = Dullness {
                moves_short: wanted.saturating_sub(moves),
                cells_beside_smallest_part: puzzle.maze.size().area() - smallest_part,
            };
            if best.as_ref().is_none_or(|(least, _)| dullness < *least) {
                best = Some((dullness, dug));
            }
        }
        if let Some((_, dug)) = best {
            return Some(dug);
        }
    }
    None
}

/// Less is better, and the first field weighs most.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Dullness {
    /// The moves that it lacks of `min_steps`, or of those that it had with no burrows.
    moves_short: u32,
    /// A tiny part is seen through at a glance.
    cells_beside_smallest_part: u32,
}

#[derive(Debug)]
struct Digger<'a> {
    puzzle: &'a Puzzle,
    tree: Tree,
    /// Each cell comes before those that hang from it.
    order: Vec<Cell>,
    /// The cells whose way to the entry could be cut: those before the exit, and the first of each branch
    /// that leads to nothing.
    before_exit: Vec<Cell>,
    astray: Vec<Cell>,
    /// The free cells from which nothing hangs. A burrow there is in nobody's way.
    leaves: Vec<Cell>,
}

impl<'a> Digger<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let maze = &puzzle.maze;
        let tree = Tree::of(maze.grid(), maze.entry());
        let order: Vec<Cell> = tree.preorder(maze.entry()).collect();
        let mut is_needed = CellMap::filled(maze.size(), false);
        for goal in puzzle.pieces.iter().map(|(cell, _)| cell).chain([maze.exit()]) {
            for cell in tree.route_to(goal).cells() {
                is_needed[cell] = true;
            }
        }
        let (mut astray, mut leaves) = (Vec::new(), Vec::new());
        for &cell in &order[1..] {
            if cell == maze.exit() || puzzle.pieces.at(cell).is_some() {
                continue;
            }
            if tree.children(cell).is_empty() {
                leaves.push(cell);
            } else if !is_needed[cell] && tree.parent(cell).is_some_and(|parent| is_needed[parent])
            {
                astray.push(cell);
            }
        }
        let mut before_exit: Vec<Cell> = tree.route_to(maze.exit()).cells().skip(1).collect();
        before_exit.retain(|&cell| cell != maze.exit() && puzzle.pieces.at(cell).is_none());
        Self { puzzle, tree, order, before_exit, astray, leaves }
    }

    /// A puzzle with so many burrows, and the cells of its smallest part; unless chance left no room.
    fn draw(&self, burrows: usize, may_cut: bool, random: &mut Random) -> Option<(Puzzle, u32)> {
        let mut cuts = Vec::new();
        for index in 0..burrows {
            // Of several, the second leads astray.
            let cut = random.pick(if index == 1 { &self.astray } else { &self.before_exit })?;
            if cuts.contains(&cut) {
                return None;
            }
            cuts.push(cut);
        }
        // The numbers must not tell the order.
        random.shuffle(&mut cuts);
        let maze = &self.puzzle.maze;
        let is_in_the_way = |cell| cell == maze.exit() || self.puzzle.pieces.at(cell).is_some();
        let zones = self.share_out(|cell| cuts.contains(&cell) || is_in_the_way(cell));

        let mut pieces: Vec<(Cell, Mark)> = self.puzzle.pieces.iter().collect();
        for (&cut, burrow) in cuts.iter().zip(Burrow::ALL) {
            for zone in [zones[self.tree.parent(cut)?], cut] {
                let is_free = |leaf: &Cell| pieces.iter().all(|(cell, _)| cell != leaf);
                let mut leaves = self.leaves.clone();
                leaves.retain(|leaf| zones[*leaf] == zone && is_free(leaf));
                pieces.push((random.pick(&leaves)?, Mark::Burrow(burrow)));
            }
        }
        let mut dug = Puzzle::new(maze.clone(), Rules::Walk, Pieces::new(maze.size(), pieces));
        dug.notes.clone_from(&self.puzzle.notes);
        let parts = self.share_out(|cell| cuts.contains(&cell));
        if may_cut {
            for wall in maze.grid().open_walls() {
                if parts[wall.cell] != parts[wall.beyond()] {
                    dug.maze.grid.close(wall);
                }
            }
        }
        cuts.push(maze.entry());
        let cells_in =
            |&part: &Cell| self.order.iter().filter(|&&cell| parts[cell] == part).count();
        Some((dug, cuts.iter().map(cells_in).min()? as u32))
    }

    /// For each cell, the nearest on its way to the entry that begins a share, or else the entry.
    fn share_out(&self, begins_a_share: impl Fn(Cell) -> bool) -> CellMap<Cell> {
        let mut shares = CellMap::filled(self.puzzle.maze.size(), self.tree.root());
        for &cell in &self.order {
            shares[cell] = match self.tree.parent(cell) {
                Some(parent) if !begins_a_share(cell) => shares[parent],
                _ => cell,
            };
        }
        shares
    }
}

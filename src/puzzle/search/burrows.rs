//! The search for a maze's burrows, on foot. It cuts the maze into parts that only burrows join, with
//! one part that leads nowhere, and keeps the cutting that plays best.
//!
//! Cuts and doors share the tree of shortest ways out into zones. A burrow joins the two zones that
//! its cut has parted, so every key is needed as it was before.

use std::cmp::Reverse;

use super::keys::carve_and_lock;
use crate::maze::{Cell, CellMap, Difficulty, Error, Random, Recipe, Tree};
use crate::puzzle::{Burrow, Mark, Pieces, Puzzle, Rules, StateTree};

/// How many puzzles are played on one maze, at most, and how many may be drawn up for each of them.
const PLAYS: usize = 60;
const DRAWS_A_PLAY: usize = 10;
/// A small maze may have too few dead ends for its burrows, or lose its difficulty to each cutting.
const CARVINGS: usize = 20;

/// A new maze with its keys and burrows, if it has room for them.
pub(in crate::puzzle) fn carve_and_dig(
    recipe: &Recipe,
    keys: u8,
    random: &mut Random,
) -> Result<Option<Puzzle>, Error> {
    let difficulty = recipe.final_difficulty();
    let mut best: Option<Played> = None;
    for _ in 0..CARVINGS {
        let Some(locked) = carve_and_lock(recipe, keys, random)? else { break };
        let played = Digger::new(&locked, true).best(difficulty, recipe.min_steps, random);
        if let Some(played) = played
            && best.as_ref().is_none_or(|best| played.dullness < best.dullness)
        {
            best = Some(played);
        }
        // The burrows cannot be blamed for what the maze lacked without them.
        let goals_missed = locked.lacks_on_foot(difficulty).len();
        if let Some(Played { dullness, .. }) = &best
            && dullness.moves_short == 0
            && dullness.goals_missed <= goals_missed
        {
            break;
        }
    }
    let Some(Played { mut puzzle, .. }) = best else { return Ok(None) };
    let lacks = puzzle.lacks_on_foot(difficulty);
    puzzle.maze.notes.retain(|note| note.goal().is_empty());
    puzzle.maze.notes.extend(lacks);
    Ok(Some(puzzle))
}

/// The puzzle with burrows that change its solution, if it has room for them. Its walls stay.
pub(in crate::puzzle) fn dig(
    puzzle: &Puzzle,
    recipe: &Recipe,
    random: &mut Random,
) -> Option<Puzzle> {
    let difficulty = recipe.difficulty.unwrap_or(Difficulty::Raw);
    Some(Digger::new(puzzle, false).best(difficulty, recipe.min_steps, random)?.puzzle)
}

#[derive(Debug)]
struct Played {
    puzzle: Puzzle,
    dullness: Dullness,
}

/// Less is better, and the first field weighs most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Dullness {
    /// The moves that it lacks of `min_steps`.
    moves_short: u32,
    /// Those of its difficulty.
    goals_missed: usize,
    /// The moves that the burrows have taken off its solution.
    moves_lost: u32,
    /// A tiny part is seen through at a glance.
    smallest_part: Reverse<usize>,
}

#[derive(Debug)]
struct Digger<'a> {
    puzzle: &'a Puzzle,
    /// Otherwise the burrows are only short cuts.
    may_cut: bool,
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
    fn new(puzzle: &'a Puzzle, may_cut: bool) -> Self {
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
            if is_taken(puzzle, cell) {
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
        before_exit.retain(|&cell| !is_taken(puzzle, cell));
        Self { puzzle, may_cut, tree, order, before_exit, astray, leaves }
    }

    /// The best of those with the most burrows that there is room for.
    fn best(
        &self,
        difficulty: Difficulty,
        min_steps: Option<u32>,
        random: &mut Random,
    ) -> Option<Played> {
        let moves_before = self.puzzle.solve().len() as u32;
        for burrows in (1..=Burrow::ALL.len()).rev() {
            let drawn = (0..PLAYS * DRAWS_A_PLAY).filter_map(|_| self.draw(burrows, random));
            let mut played = Vec::new();
            for (puzzle, smallest_part) in drawn.take(PLAYS) {
                let board = puzzle.board();
                let Some(solution) = StateTree::of(&board).solution(&board) else { continue };
                let moves = solution.len() as u32;
                // With no cut, it is only by a burrow that the solution can have changed.
                if self.may_cut || moves != moves_before {
                    let dullness = Dullness {
                        moves_short: min_steps.unwrap_or(0).saturating_sub(moves),
                        goals_missed: puzzle.lacks_on_foot(difficulty).len(),
                        moves_lost: moves_before.saturating_sub(moves),
                        smallest_part: Reverse(smallest_part),
                    };
                    played.push(Played { puzzle, dullness });
                }
            }
            if !played.is_empty() {
                return played.into_iter().min_by_key(|played| played.dullness);
            }
        }
        None
    }

    /// A puzzle with so many burrows, and the cells of its smallest part; unless chance left no room.
    fn draw(&self, burrows: usize, random: &mut Random) -> Option<(Puzzle, usize)> {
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
        let zones = self.share_out(|cell| cuts.contains(&cell) || is_taken(self.puzzle, cell));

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
        let parts = self.share_out(|cell| cuts.contains(&cell));
        if self.may_cut {
            for wall in maze.grid().open_walls() {
                if parts[wall.cell] != parts[wall.beyond()] {
                    dug.maze.grid.close(wall);
                }
            }
        }
        cuts.push(maze.entry());
        let cells_in =
            |&part: &Cell| self.order.iter().filter(|&&cell| parts[cell] == part).count();
        Some((dug, cuts.iter().map(cells_in).min()?))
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

/// Whether a cell has the exit or a piece, and so can have neither a cut nor a burrow.
fn is_taken(puzzle: &Puzzle, cell: Cell) -> bool {
    cell == puzzle.maze.exit() || puzzle.pieces.at(cell).is_some()
}

//! The search for a maze's keys and doors: try many chains, in which each key lies behind the door
//! before its own, and keep the one that plays best.

use super::grade::span;
use crate::maze::{Cell, CellMap, Difficulty, Error, Grid, Maze, Random, Recipe, Tree, Wall};
use crate::puzzle::{Board, Key, Lock, Mark, MissedGoal, Pieces, Puzzle, Rules, StateTree};

/// The cells that the chains of one maze may cover between them.
const WORK: u32 = 10_000;

/// A chain, and what came of playing it.
#[derive(Debug)]
struct PlayedChain {
    puzzle: Puzzle,
    moves: u32,
    /// The moves that it lacks of `min_steps`, which weigh more than any dullness.
    moves_short: u32,
    dullness: u32,
}

/// The best chain on a maze's own walls, if it has room for one.
pub(in crate::puzzle) fn lock(
    maze: &Maze,
    recipe: &Recipe,
    keys: u8,
    random: &mut Random,
) -> Option<Puzzle> {
    Some(best_chain(maze, &[], recipe, keys, random)?.puzzle)
}

/// A new maze with a chain, if it has room for one.
///
/// In a small grid, a difficulty's long route can leave no dead ends. The keys were asked for
/// outright, so the difficulty gives way to them.
pub(in crate::puzzle) fn carve_and_lock(
    recipe: &Recipe,
    keys: u8,
    random: &mut Random,
) -> Result<Option<Puzzle>, Error> {
    let wanted = recipe.final_difficulty();
    let mut recipe = recipe.clone();
    loop {
        let reached = recipe.final_difficulty();
        if let Some(mut puzzle) = carve_until_locked(&recipe, keys, random)? {
            if reached != wanted {
                puzzle.notes.push(MissedGoal::EasierWalls { wanted, reached });
            }
            return Ok(Some(puzzle));
        }
        recipe.difficulty = Some(match reached {
            Difficulty::Hard | Difficulty::Fiendish => Difficulty::Normal,
            Difficulty::Normal => Difficulty::Easy,
            Difficulty::Easy => Difficulty::Raw,
            Difficulty::Raw => return Ok(None),
        });
    }
}

/// Carves mazes until one has room for a chain that is long enough, or else gives the longest.
fn carve_until_locked(
    recipe: &Recipe,
    keys: u8,
    random: &mut Random,
) -> Result<Option<Puzzle>, Error> {
    let mut best: Option<PlayedChain> = None;
    // The minimum is for the whole solution, so the direct route is lengthened only at need.
    let mut direct_steps = None;
    for _ in 0..(5 * WORK / recipe.final_size().area()).clamp(3, 40) {
        let seed = Some(random.seed());
        let maze = match (Recipe { seed, min_steps: direct_steps, ..recipe.clone() }).generate() {
            Ok(maze) => maze,
            Err(error) if direct_steps.is_none() => return Err(error),
            // The longer route was only this search's idea, so it asks for less next time.
            Err(_) => {
                direct_steps = direct_steps.map(|steps| steps * 3 / 4);
                continue;
            }
        };
        let Some(chain) = best_chain(&maze, &loops_of(&maze), recipe, keys, random) else {
            continue;
        };
        if chain.moves_short == 0 {
            return Ok(Some(chain.puzzle));
        }
        let most = maze.grid().open_cells().count() as u32 * 2 / 3;
        direct_steps = Some(maze.solve().len().saturating_add(chain.moves_short / 2).min(most));
        if best.as_ref().is_none_or(|best| chain.moves > best.moves) {
            best = Some(chain);
        }
    }
    Ok(best.map(|chain| chain.puzzle))
}

/// Each of the `spare` passages is closed if it stands in a chain's way.
fn best_chain(
    maze: &Maze,
    spare: &[Wall],
    recipe: &Recipe,
    keys: u8,
    random: &mut Random,
) -> Option<PlayedChain> {
    let mut bare = maze.grid().clone();
    for &wall in spare {
        bare.close(wall);
    }
    let branches = Branches::of(&bare, maze.entry(), maze.exit());
    let wanted = (WORK / maze.size().area()).clamp(4, 60) as usize;
    // A chain is cheap to draw and dear to play, so many may fail for each that is played.
    let chains = (0..wanted * 20).filter_map(|_| branches.chain(keys, random));
    let mut played = Vec::new();
    for locks in chains.take(wanted) {
        let mut maze = maze.clone();
        maze.grid.clone_from(&bare);
        for &wall in spare.iter().filter(|&&wall| is_harmless(wall, &locks, &branches)) {
            maze.grid.open(wall);
        }
        let mut pieces = Vec::new();
        for (lock, &key) in locks.iter().zip(Key::ALL) {
            pieces.extend([(lock.key, Mark::Key(key)), (lock.door, Mark::Door(key))]);
        }
        let pieces = Pieces::new(maze.size(), pieces);
        played.extend(play(Puzzle::new(maze, Rules::Walk, pieces), recipe));
    }
    played.into_iter().min_by_key(|chain| (chain.moves_short, chain.dullness))
}

/// The passages that the shortest ways from the entry do without.
fn loops_of(maze: &Maze) -> Vec<Wall> {
    let tree = Tree::of(maze.grid(), maze.entry());
    let mut spare = Vec::new();
    for wall in maze.grid().open_walls() {
        let (near, far) = (wall.cell, wall.beyond());
        if tree.parent(near) != Some(far) && tree.parent(far) != Some(near) {
            spare.push(wall);
        }
    }
    spare
}

/// Whether a passage here leaves every key in a dead end, and leads round no door.
fn is_harmless(wall: Wall, locks: &[Lock], branches: &Branches) -> bool {
    let cells = [wall.cell, wall.beyond()];
    locks.iter().all(|lock| {
        let [near, far] = cells.map(|cell| branches.is_behind(cell, lock.door));
        near == far && !cells.contains(&lock.key) && !cells.contains(&lock.door)
    })
}

fn play(puzzle: Puzzle, recipe: &Recipe) -> Option<PlayedChain> {
    let board = puzzle.board();
    let solution = StateTree::of(&board).solution(&board)?;
    let cells: Vec<Cell> = board.replay(&solution).map(|state| state.player).collect();
    let moves = solution.len() as u32;
    let moves_short = recipe.min_steps.unwrap_or(0).saturating_sub(moves);
    let dullness = dullness(&board, &cells, recipe.difficulty.unwrap_or_default());
    Some(PlayedChain { puzzle, moves, moves_short, dullness })
}

/// How far a solution is from this: each key is an errand that befits the difficulty, no key lies
/// beside its own door, and the exit comes soon after the last door.
fn dullness(board: &Board<'_>, cells: &[Cell], difficulty: Difficulty) -> u32 {
    let span = span(board.grid.size());
    let errand = match difficulty {
        Difficulty::Raw => return 0,
        Difficulty::Easy => span / 8,
        Difficulty::Normal => span / 4,
        Difficulty::Hard | Difficulty::Fiendish => span / 2,
    };
    let mut dullness = 0;
    let mut last_door = 0;
    for (_, lock) in board.locks() {
        let taken = cells.iter().position(|&cell| cell == lock.key).unwrap_or(0);
        last_door = cells.iter().position(|&cell| cell == lock.door).unwrap_or(taken);
        // The errand is as deep as the way out of it retraces the way in.
        let steps = cells[..taken].iter().rev().zip(&cells[taken + 1..]);
        let depth = steps.take_while(|(way_in, way_out)| way_in == way_out).count() as u32;
        dullness += 2 * errand.saturating_sub(depth) + depth.saturating_sub(errand);
        dullness += (2 * errand).saturating_sub((last_door - taken) as u32);
    }
    let walk_home = (cells.len() - 1 - last_door) as u32;
    dullness + 2 * walk_home.saturating_sub(span / 3)
}

/// A maze as its entry sees it: what lies behind each cell, and where a door would have no way
/// round it.
#[derive(Debug)]
struct Branches {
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
    fn of(grid: &Grid, entry: Cell, exit: Cell) -> Self {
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
    fn chain(&self, keys: u8, random: &mut Random) -> Option<Vec<Lock>> {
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
    fn is_behind(&self, cell: Cell, door: Cell) -> bool {
        self.at[door].holds(self.at[cell].first)
    }
}

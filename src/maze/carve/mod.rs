//! Carves a perfect maze, which has one route between any two cells.

mod quarry;

use std::collections::BTreeSet;
use std::ops::Range;

use self::quarry::{CellIndex, CellState, Quarry};
use super::Direction::{East, North, South, West};
use super::{Algorithm, Cell, Direction, DisjointSets, Grid, Mask, Random, Wall};

/// An algorithm's own output.
#[derive(Debug)]
pub(super) struct Carved {
    pub(super) grid: Grid,
    /// Each wall that was opened or closed, in order, if that was asked for.
    pub(super) changes: Vec<Wall>,
    /// A random walk ran out of moves, and Kruskal's algorithm finished the maze.
    pub(super) cut_short: bool,
}

/// Whether to keep a list of the walls that an algorithm changes, for playing it back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Recording {
    Off,
    On,
}

/// Carves the free cells of a mask, which are one piece.
pub(super) fn carve(
    algorithm: Algorithm,
    mask: &Mask,
    random: &mut Random,
    recording: Recording,
) -> Carved {
    let mut quarry = Quarry::new(mask);
    if recording == Recording::On {
        quarry.changes = Some(Vec::new());
    }
    let mut finished = true;
    match algorithm {
        Algorithm::Prim => prim(&mut quarry, random),
        Algorithm::Backtracker => backtracker(&mut quarry, random),
        Algorithm::HuntAndKill => hunt_and_kill(&mut quarry, random),
        Algorithm::GrowingTree => growing_tree(&mut quarry, random),
        Algorithm::Kruskal => join_pieces(&mut quarry, random),
        Algorithm::Wilson => finished = wilson(&mut quarry, random),
        Algorithm::AldousBroder => finished = aldous_broder(&mut quarry, random),
        Algorithm::Eller => eller(&mut quarry, random),
        Algorithm::Sidewinder => sidewinder(&mut quarry, random),
        Algorithm::BinaryTree => binary_tree(&mut quarry, random),
        Algorithm::Division => divide(&mut quarry, random),
    }
    // These four know only rectangles, so solid cells leave their maze in pieces.
    let rectangular = matches!(
        algorithm,
        Algorithm::Eller | Algorithm::Sidewinder | Algorithm::BinaryTree | Algorithm::Division
    );
    if !finished || (rectangular && mask.has_solid_cells()) {
        join_pieces(&mut quarry, random);
    }
    let cut_short = !finished && !quarry.has_one_maze();
    Carved { grid: quarry.to_grid(), changes: quarry.changes.unwrap_or_default(), cut_short }
}

fn prim(quarry: &mut Quarry, random: &mut Random) {
    let mut frontier = Vec::new();
    let mut here = quarry.plant(random);
    loop {
        for way in quarry.around(here, CellState::Fresh) {
            let next = quarry.beside(here, way);
            quarry.set_state(next, CellState::Frontier);
            frontier.push(next);
        }
        if frontier.is_empty() {
            return;
        }
        here = frontier.swap_remove(random.below(frontier.len()));
        if let Some(way) = random.pick(quarry.around(here, CellState::Carved).members()) {
            quarry.carve(quarry.beside(here, way), way.opposite());
        }
    }
}

/// Each cell's heading is the way back, so the search needs no stack.
fn backtracker(quarry: &mut Quarry, random: &mut Random) {
    let root = quarry.plant(random);
    let mut here = root;
    loop {
        if let Some(way) = random.pick(quarry.around(here, CellState::Fresh).members()) {
            here = quarry.carve(here, way);
            quarry.set_heading(here, way.opposite());
        } else if here == root {
            return;
        } else {
            here = quarry.beside(here, quarry.heading(here));
        }
    }
}

/// The hunt goes on in reading order from where the walk got stuck, and wraps around. It looks
/// only at cells that the walk left with a fresh neighbour to spare, so no shape makes it quadratic.
fn hunt_and_kill(quarry: &mut Quarry, random: &mut Random) {
    let mut here = quarry.plant(random);
    let mut unfinished = BTreeSet::new();
    loop {
        let ways = quarry.around(here, CellState::Fresh);
        if ways.len() > 1 {
            unfinished.insert(here);
        }
        if let Some(way) = random.pick(ways.members()) {
            here = quarry.carve(here, way);
        } else if let Some(&found) = unfinished.range(here..).next().or(unfinished.first()) {
            unfinished.remove(&found);
            here = found;
        } else {
            return;
        }
    }
}

fn growing_tree(quarry: &mut Quarry, random: &mut Random) {
    let mut active = vec![quarry.plant(random)];
    while !active.is_empty() {
        let newest = active.len() - 1;
        let chosen = if random.one_in(2) { newest } else { random.below(active.len()) };
        let here = active[chosen];
        match random.pick(quarry.around(here, CellState::Fresh).members()) {
            Some(way) => active.push(quarry.carve(here, way)),
            // The second newest fills the gap, so that the newest stays last.
            None if chosen < newest => {
                active.swap(chosen, newest - 1);
                active.swap_remove(newest - 1);
            }
            None => active.truncate(newest),
        }
    }
}

fn wilson(quarry: &mut Quarry, random: &mut Random) -> bool {
    let mut walk = RandomWalk::new(quarry);
    quarry.plant(random);
    for cell in quarry.size().cells() {
        // A cell remembers only the last way that the walk left it, which erases the loops.
        let mut here = quarry.index_of(cell);
        while quarry.is(here, CellState::Fresh) {
            let Some(way) = walk.next_way(quarry, random, here) else { return false };
            quarry.set_heading(here, way);
            here = quarry.beside(here, way);
        }
        here = quarry.index_of(cell);
        while quarry.is(here, CellState::Fresh) {
            quarry.set_state(here, CellState::Carved);
            here = quarry.toggle(here, quarry.heading(here));
        }
    }
    true
}

fn aldous_broder(quarry: &mut Quarry, random: &mut Random) -> bool {
    let mut walk = RandomWalk::new(quarry);
    let mut uncarved = quarry.free_cells().count() - 1;
    let mut here = quarry.plant(random);
    while uncarved > 0 {
        let Some(way) = walk.next_way(quarry, random, here) else { return false };
        let next = quarry.beside(here, way);
        if quarry.is(next, CellState::Fresh) {
            quarry.carve(here, way);
            uncarved -= 1;
        }
        here = next;
    }
    true
}

/// Favours no maze over another, but needs time that grows with the square of a narrow shape's
/// length. So it has a budget of steps, and its algorithms tell whether they finished within it.
struct RandomWalk {
    steps_left: u64,
}

impl RandomWalk {
    /// Covering the largest square takes some 370 steps a cell. A shape with just one maze needs
    /// none, since Kruskal's algorithm makes the same.
    fn new(quarry: &Quarry) -> Self {
        let budget = 200_000_000 + 800 * u64::from(quarry.size().area());
        Self { steps_left: if quarry.has_one_maze() { 0 } else { budget } }
    }

    /// A random way to a cell that is not solid. `None` once the budget is spent.
    #[inline]
    fn next_way(
        &mut self,
        quarry: &Quarry,
        random: &mut Random,
        here: CellIndex,
    ) -> Option<Direction> {
        while self.steps_left > 0 {
            self.steps_left -= 1;
            let way = Direction::ALL[random.below(4)];
            if !quarry.is(quarry.beside(here, way), CellState::Solid) {
                return Some(way);
            }
        }
        None
    }
}

fn binary_tree(quarry: &mut Quarry, random: &mut Random) {
    for cell in quarry.size().cells().skip(1) {
        let north = cell.x == 0 || (cell.y > 0 && random.one_in(2));
        quarry.toggle_if_free(Wall::new(cell, if north { North } else { West }));
    }
}

fn sidewinder(quarry: &mut Quarry, random: &mut Random) {
    let last = quarry.size().last();
    let mut run = 0;
    for cell in quarry.size().cells() {
        run += 1;
        if cell.x < last.x && (cell.y == 0 || random.one_in(2)) {
            quarry.toggle_if_free(Wall::new(cell, East));
        } else {
            // The run ends here, and one of its cells opens upward.
            let x = cell.x - random.below(run) as u32;
            run = 0;
            quarry.toggle_if_free(Wall::new(Cell::new(x, cell.y), North));
        }
    }
}

/// The sets hold columns: those whose cells in the current row already connect.
fn eller(quarry: &mut Quarry, random: &mut Random) {
    let size = quarry.size();
    let mut sets = DisjointSets::new(size.width() as usize);
    for y in 0..size.height() {
        let is_last_row = y == size.last().y;
        for x in 1..size.width() {
            if (is_last_row || random.one_in(2)) && sets.join(x as usize - 1, x as usize) {
                quarry.toggle_if_free(Wall::new(Cell::new(x, y), West));
            }
        }
        if !is_last_row {
            sets = open_downward(quarry, random, y, sets);
        }
    }
}

/// Opens at least one cell of each set into the next row, and gives that row's sets.
fn open_downward(
    quarry: &mut Quarry,
    random: &mut Random,
    y: u32,
    mut sets: DisjointSets,
) -> DisjointSets {
    let width = quarry.size().width() as usize;
    let mut below = DisjointSets::new(width);
    // For each set, the first of its columns to go down.
    let mut first_down = vec![None; width];
    let mut columns: Vec<usize> = (0..width).collect();
    random.shuffle(&mut columns);
    // Half the cells go down, and then one of each set that would be cut off.
    for is_forced in [false, true] {
        for &x in &columns {
            let first = &mut first_down[sets.find(x)];
            let goes_down = if is_forced { first.is_none() } else { random.one_in(2) };
            if goes_down {
                below.join(*first.get_or_insert(x), x);
                quarry.toggle_if_free(Wall::new(Cell::new(x as u32, y), South));
            }
        }
    }
    below
}

/// Kruskal's algorithm: opens walls in random order, each only if it joins two pieces. So it also
/// finishes what another algorithm leaves in pieces.
fn join_pieces(quarry: &mut Quarry, random: &mut Random) {
    let mut pieces = DisjointSets::new(quarry.index_bound());
    let mut walls = Vec::new();
    for here in quarry.free_cells() {
        for side in [East, South] {
            let beyond = quarry.beside(here, side);
            if quarry.passages(here).contains(side) {
                pieces.join(here.get(), beyond.get());
            } else if !quarry.is(beyond, CellState::Solid) {
                walls.push((here, side));
            }
        }
    }
    random.shuffle(&mut walls);
    for (here, side) in walls {
        if pieces.join(here.get(), quarry.beside(here, side).get()) {
            quarry.toggle(here, side);
        }
    }
}

struct Chamber {
    columns: Range<u32>,
    rows: Range<u32>,
}

/// Recursive division, with a stack of chambers in place of the recursion.
fn divide(quarry: &mut Quarry, random: &mut Random) {
    quarry.clear();
    let size = quarry.size();
    let mut chambers = vec![Chamber { columns: 0..size.width(), rows: 0..size.height() }];
    while let Some(Chamber { columns, rows }) = chambers.pop() {
        if columns.len() < 2 || rows.len() < 2 {
            continue;
        }
        // A chamber is likelier to be cut across its longer side.
        if random.below(columns.len() + rows.len()) < columns.len() {
            let x = pick(random, columns.start + 1..columns.end);
            build_wall(quarry, random, rows.clone(), |y| Wall::new(Cell::new(x, y), West));
            chambers.push(Chamber { columns: x..columns.end, rows: rows.clone() });
            chambers.push(Chamber { columns: columns.start..x, rows });
        } else {
            let y = pick(random, rows.start + 1..rows.end);
            build_wall(quarry, random, columns.clone(), |x| Wall::new(Cell::new(x, y), North));
            chambers.push(Chamber { columns: columns.clone(), rows: y..rows.end });
            chambers.push(Chamber { columns, rows: rows.start..y });
        }
    }
}

/// Closes a line of walls but for one gap.
fn build_wall(
    quarry: &mut Quarry,
    random: &mut Random,
    line: Range<u32>,
    wall: impl Fn(u32) -> Wall,
) {
    let gap = pick(random, line.clone());
    for place in line {
        if place != gap {
            quarry.toggle_if_free(wall(place));
        }
    }
}

fn pick(random: &mut Random, range: Range<u32>) -> u32 {
    range.start + random.below(range.len()) as u32
}

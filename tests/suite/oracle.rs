//! Slow and plain answers, which share no code with the library's.

use std::collections::{HashMap, VecDeque};

use warren::maze::{Algorithm, Cell, Difficulty, Direction, Maze, Recipe};

/// The difficulties that every game can have.
pub(crate) const UP_TO_HARD: &[Difficulty] =
    &[Difficulty::Raw, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

pub(crate) fn recipe(
    size: &str,
    seed: impl std::fmt::Display,
    algorithm: Algorithm,
    difficulty: Difficulty,
) -> Recipe {
    let mut recipe = Recipe::seeded(seed.to_string());
    recipe.size = Some(size.parse().unwrap());
    (recipe.algorithm, recipe.difficulty) = (Some(algorithm), Some(difficulty));
    recipe
}

pub(crate) fn ways(maze: &Maze, cell: Cell) -> Vec<Direction> {
    Direction::ALL.into_iter().filter(|&way| maze.grid().is_open(cell, way)).collect()
}

pub(crate) fn cells(maze: &Maze) -> Vec<Cell> {
    maze.size().cells().filter(|&cell| !ways(maze, cell).is_empty()).collect()
}

/// A shortest way to each cell that can be reached without the banned move.
pub(crate) fn routes(
    maze: &Maze,
    from: Cell,
    banned: Option<Direction>,
) -> HashMap<Cell, Vec<Direction>> {
    let mut routes = HashMap::from([(from, Vec::new())]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for way in ways(maze, cell).into_iter().filter(|&way| Some(way) != banned) {
            if !routes.contains_key(&cell.step(way)) {
                routes.insert(cell.step(way), [&routes[&cell][..], &[way]].concat());
                queue.push_back(cell.step(way));
            }
        }
    }
    routes
}

/// Checks every rule of the hex format, and gives the number of loops.
pub(crate) fn assert_valid(maze: &Maze) -> usize {
    let mut passages = 0;
    for cell in maze.size().cells() {
        for way in ways(maze, cell) {
            assert!(maze.size().contains(cell.step(way)), "open border at {cell}");
            assert!(
                maze.grid().is_open(cell.step(way), way.opposite()),
                "one-sided wall at {cell}"
            );
            passages += 1;
        }
        let inner = |dx, dy, way| maze.grid().is_open(Cell::new(cell.x + dx, cell.y + dy), way);
        let is_hall = (0..3)
            .all(|a| (0..2).all(|b| inner(b, a, Direction::East) && inner(a, b, Direction::South)));
        assert!(!is_hall, "open 3x3 at {cell}");
    }
    let routes = routes(maze, maze.entry(), None);
    assert_eq!(routes.len(), cells(maze).len(), "not connected");

    let solution = maze.solve();
    assert_eq!(solution.moves().len(), routes[&maze.exit()].len(), "not a shortest solution");
    assert!(
        solution.cells().zip(solution.moves()).all(|(cell, &way)| maze.grid().is_open(cell, way))
    );
    assert_eq!((solution.start(), solution.end()), (maze.entry(), maze.exit()));
    passages / 2 + 1 - routes.len()
}

/// Two ways out of the start, and no shortest solution that lacks a direction or has too few moves.
pub(crate) fn assert_hard_enough(maze: &Maze, moves: usize) {
    let fewest =
        |banned| routes(maze, maze.entry(), banned).get(&maze.exit()).map_or(usize::MAX, Vec::len);
    assert!(ways(maze, maze.entry()).len() >= 2, "one way out:\n{}", maze.to_hex());
    assert!(fewest(None) >= moves, "too short:\n{}", maze.to_hex());
    for way in Direction::ALL {
        assert!(fewest(Some(way)) > fewest(None), "no need to go {way}:\n{}", maze.to_hex());
    }
}

//! A difficulty holds for every seed, or says what it dropped.

use std::collections::HashSet;
use std::fmt::Write;

use warren::maze::{Algorithm, Cell, Deviation, Difficulty, Ends, Error, Maze, Recipe};

use crate::oracle::{assert_hard_enough, assert_valid, recipe};
use crate::snapshot;

#[test]
fn the_default_maze_is_hard_enough_and_varies() {
    let mut lengths = HashSet::new();
    for seed in 0..500 {
        let maze = Recipe::seeded(seed.to_string()).generate().unwrap();
        assert_hard_enough(&maze, 42);
        lengths.insert(maze.solve().moves().len());
    }
    assert!(lengths.len() >= 4, "{lengths:?}");
}

const SEEDS: u32 = 100;

/// The figures of `SEEDS` mazes, added up.
#[derive(Default)]
struct Totals {
    moves: u32,
    deep_forks: u32,
    effort: u64,
}

impl Totals {
    /// Each maze must also meet its difficulty in full.
    fn of(algorithm: Algorithm, difficulty: Difficulty, fewest_moves: usize) -> Self {
        let mut totals = Self::default();
        for seed in 0..SEEDS {
            let maze = recipe("16x10", seed, algorithm, difficulty).generate().unwrap();
            assert_eq!(maze.notes(), []);
            assert_hard_enough(&maze, fewest_moves);
            let stats = maze.stats();
            totals.moves += stats.moves;
            totals.deep_forks += stats.deep_forks;
            totals.effort += stats.effort.unwrap();
        }
        totals
    }

    fn means(&self) -> String {
        let moves = f64::from(self.moves) / f64::from(SEEDS);
        let deep_forks = f64::from(self.deep_forks) / f64::from(SEEDS);
        let effort = self.effort / u64::from(SEEDS);
        format!("{moves:6.1}{deep_forks:12.1}{effort:8}")
    }
}

/// Also pins the table in `docs/mazes.md`.
#[test]
fn effort_rises_with_difficulty_and_hard_has_more_deep_forks() {
    let mut table = String::from("algorithm      level    moves  deep forks  effort\n");
    for &algorithm in Algorithm::ALL {
        let easy = Totals::of(algorithm, Difficulty::Easy, 0);
        let normal = Totals::of(algorithm, Difficulty::Normal, 42);
        let hard = Totals::of(algorithm, Difficulty::Hard, 72);
        assert!(easy.effort < normal.effort && normal.effort < hard.effort, "{algorithm}");
        assert!(hard.deep_forks > normal.deep_forks * 3 / 2, "{algorithm}");
        for (level, totals) in [("easy", easy), ("normal", normal), ("hard", hard)] {
            writeln!(table, "{algorithm:15}{level:8}{}", totals.means()).unwrap();
        }
    }
    snapshot("difficulty_means", &table);
}

#[test]
fn long_solutions_are_built_for_any_seed_and_differ() {
    for (size, moves, seeds) in [("16x10", 120, 20), ("25x25", 400, 5), ("100x100", 5000, 1)] {
        let mut solutions = HashSet::new();
        for (&algorithm, seed) in Algorithm::ALL
            .iter()
            .flat_map(|algorithm| (0..seeds).map(move |seed| (algorithm, seed)))
        {
            let mut recipe = recipe(size, seed, algorithm, Difficulty::Normal);
            recipe.min_steps = Some(moves);
            let maze = recipe.generate().unwrap();
            let (stats, solution) = (maze.stats(), maze.solve().to_string());
            assert_eq!((maze.notes(), stats.loops), (&[][..], 0));
            assert!(stats.moves >= moves);
            // A comb or a spiral is long straight runs with few turns.
            assert!(stats.turns * 3 > stats.moves, "{algorithm}: {solution}");
            assert!(solutions.insert(solution));
        }
    }
}

#[test]
fn a_preset_with_no_room_says_what_it_dropped() {
    let notes = |size, exit: Option<Cell>| {
        let mut recipe = recipe(size, 1, Algorithm::Prim, Difficulty::Normal);
        recipe.exit = exit;
        let maze = recipe.generate().unwrap();
        assert_valid(&maze);
        maze.notes().to_vec()
    };
    assert_eq!(
        notes("1x9", None),
        [
            Deviation::OneWayOut,
            Deviation::FewDirections,
            Deviation::FewMoves { wanted: 14, reached: 8 }
        ]
    );
    assert_eq!(
        notes("2x2", None),
        [Deviation::FewDirections, Deviation::FewMoves { wanted: 4, reached: 2 }]
    );
    assert_eq!(notes("16x10", Some(Cell::new(1, 0))), [Deviation::OneWayOut]);
}

#[test]
fn min_steps_outranks_the_preset_up_to_the_last_cell() {
    let with = |min_steps| {
        let mut recipe = Recipe::seeded("full");
        (recipe.size, recipe.min_steps) = ("5x5".parse().ok(), Some(min_steps));
        recipe.generate()
    };
    assert_eq!(with(24).unwrap().notes(), [Deviation::OneWayOut]);
    assert_eq!(with(25), Err(Error::TooManySteps { wanted: 25, most: 24 }));
}

#[test]
fn biased_algorithms_and_chosen_ends_default_to_raw() {
    for (algorithm, ends) in [
        (Algorithm::BinaryTree, Ends::Corners),
        (Algorithm::Sidewinder, Ends::Corners),
        (Algorithm::Prim, Ends::Longest),
    ] {
        let mut recipe = recipe("16x10", 1, algorithm, Difficulty::Raw);
        recipe.ends = Some(ends);
        let raw = recipe.generate().unwrap();
        recipe.difficulty = None;
        assert_eq!(recipe.generate().unwrap(), raw);
        recipe.min_steps = Some(90);
        assert!(recipe.generate().unwrap().stats().moves >= 90);
    }
}

#[test]
fn stats_match_a_maze_worked_by_hand() {
    // +---+---+---+---+---+---+
    // | s                     |    Five wrong cells leave the start, and four the next cell.
    // +   +---+---+---+---+---+
    // |                   |###|
    // +   +---+---+---+---+---+
    // |     t     |###|###|###|
    let stats = Maze::from_hex("955557\n85557F\nC57FFF\n\n0,0\n1,2\n").unwrap().stats();
    assert_eq!((stats.cells, stats.moves, stats.turns), (14, 3, 1));
    assert_eq!((stats.forks, stats.deep_forks, stats.dead_ends, stats.loops), (2, 1, 3, 0));
    // Crossing a passage with k cells behind takes 2k - 1 moves: k is 6, 11 and 12.
    assert_eq!(stats.effort, Some(11 + 21 + 23));
}

/// The expected moves from a cell are one more than the mean of its neighbours'.
#[test]
fn effort_is_the_hitting_time_of_a_random_walk() {
    let maze = recipe("5x4", "walk", Algorithm::Wilson, Difficulty::Raw).generate().unwrap();
    let mut expected = [[0.0_f64; 5]; 4];
    for _ in 0..5000 {
        for cell in maze.size().cells().filter(|&cell| cell != maze.exit()) {
            let next: Vec<Cell> =
                crate::oracle::ways(&maze, cell).into_iter().map(|way| cell.step(way)).collect();
            let sum: f64 = next.iter().map(|next| expected[next.y as usize][next.x as usize]).sum();
            expected[cell.y as usize][cell.x as usize] = 1.0 + sum / f64::from(next.len() as u32);
        }
    }
    assert!((expected[0][0] - f64::from(maze.stats().effort.unwrap() as u32)).abs() < 0.01);
}

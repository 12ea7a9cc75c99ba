//! What a puzzle of keys and doors promises, as the simulator finds it.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use warren::maze::{Algorithm, Difficulty, Ends, Recipe};
use warren::puzzle::{MissedGoal, Plan, Puzzle};

use super::simulator::Game;
use super::{CAVE, GRADES, letters, sized, with_keys};
use crate::oracle;

#[track_caller]
fn assert_chain(puzzle: &Puzzle, keys: u8) {
    let game = Game::of(puzzle);
    let maze = puzzle.maze();
    oracle::assert_valid(maze);
    assert_eq!(game.letters.len(), 2 * usize::from(keys), "pieces share a cell");
    assert!(!game.letters.contains_key(&maze.entry()) && !game.letters.contains_key(&maze.exit()));
    assert_eq!(game.win().unwrap().moves, letters(puzzle).len());
    assert!(game.is_won(game.replay(&letters(puzzle)).last().unwrap()));
    assert!(game.explore().len() <= usize::from(keys + 1) * oracle::cells(maze).len());

    let direct_route: HashSet<_> = maze.solve().cells().collect();
    for (taken, (_, lock)) in puzzle.board().locks().enumerate() {
        assert_eq!(oracle::ways(maze, lock.key).len(), 1, "a key is not in a dead end");
        assert!(!direct_route.contains(&lock.key));
        // Without this key, the door shuts off the exit and every later key.
        let mut robbed = game.clone();
        robbed.letters.remove(&lock.key);
        assert!(robbed.win().is_none(), "a key is not needed");
        assert_eq!(robbed.explore().keys().map(|position| position.held.len()).max(), Some(taken));
    }
}

#[test]
fn every_grade_holds_on_200_seeds_and_sends_the_player_on_longer_errands() {
    let mut last_errands = 0;
    for grade in GRADES {
        let (mut walls, mut errands) = (HashSet::new(), 0);
        for seed in 0..200 {
            let keys = 1 + seed % 5;
            let puzzle = with_keys(keys, grade, seed).generate().unwrap();
            assert_chain(&puzzle, keys);
            assert_eq!(oracle::cells(puzzle.maze()).len(), 160);
            assert!(walls.insert(puzzle.maze().to_hex()), "seed {seed} repeats a puzzle");
            errands += puzzle.solve().len() - puzzle.maze().solve().moves().len();
        }
        assert!(errands > last_errands * 5 / 4, "{grade}: {errands} after {last_errands}");
        last_errands = errands;
    }
}

proptest! {
    #![proptest_config(crate::seeded(80))]

    #[test]
    fn no_loop_leads_round_a_door_in_any_shape(
        (width, height, seed) in (9..20, 7..14, any::<u32>()),
        (keys, loops) in (1..=5u8, select(&[0, 30, 100u8][..])),
        algorithm in select(Algorithm::ALL),
        difficulty in select(super::UP_TO_HARD),
        is_masked: bool,
    ) {
        let mut plan = sized(with_keys(keys, difficulty, seed), &format!("{width}x{height}"));
        (plan.maze.algorithm, plan.maze.loops) = (Some(algorithm), loops);
        if is_masked {
            plan.maze.mask = Some(CAVE.parse().unwrap());
        }
        assert_chain(&plan.generate().unwrap(), keys);
    }
}

#[test]
fn in_a_small_grid_the_difficulty_gives_way_to_the_keys() {
    let puzzle = sized(with_keys(3, Difficulty::Hard, 0), "6x5").generate().unwrap();
    assert_chain(&puzzle, 3);
    assert!(matches!(puzzle.notes(), [MissedGoal::EasierWalls { wanted: Difficulty::Hard, .. }]));
}

#[test]
fn the_loops_that_do_no_harm_are_kept() {
    let mut plan = with_keys(2, Difficulty::Normal, "acorn");
    plan.maze.loops = 100;
    assert!(oracle::assert_valid(plan.generate().unwrap().maze()) >= 10);
}

#[test]
fn the_ends_may_be_those_of_the_longest_route() {
    let mut plan = with_keys(3, Difficulty::Raw, "acorn");
    plan.maze.ends = Some(Ends::Longest);
    let puzzle = plan.generate().unwrap();
    assert_chain(&puzzle, 3);
    assert_eq!(puzzle.maze().solve().moves().len(), puzzle.maze().longest().moves().len());
}

#[test]
fn min_steps_counts_the_errands_too() {
    for (keys, moves) in [(1, 120), (3, 170), (5, 200)] {
        let mut plan = with_keys(keys, Difficulty::Normal, "acorn");
        plan.maze.min_steps = Some(moves);
        let puzzle = plan.generate().unwrap();
        assert_chain(&puzzle, keys);
        assert!(puzzle.figures().moves >= moves);
    }
}

#[test]
fn a_maze_that_is_read_keeps_its_walls_and_its_loops() {
    for seed in 0..20 {
        let mut recipe = Recipe::seeded(seed.to_string());
        recipe.loops = 10;
        let maze = recipe.generate().unwrap();
        let mut plan = Plan::default();
        plan.keys = 2;
        let puzzle = plan.adapt(maze.clone()).unwrap();
        assert_eq!(*puzzle.maze(), maze);
        assert_chain(&puzzle, 2);
        assert_eq!(plan.adapt(maze).unwrap(), puzzle);
    }
}

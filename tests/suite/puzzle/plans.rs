//! Plans on mazes that are read, and the plans that are refused.

use std::fmt::Write;

use warren::Setting;
use warren::maze::{Difficulty, Maze, Recipe};
use warren::puzzle::{MissedGoal, Plan, Rules};

use super::simulator::Game;
use super::{letters, plan, rules_alone, sized};
use crate::common::Sandbox;

/// A corridor with a side turning to the exit, which every slide passes by.
const SIDE_TURNING: &str = "D17\nFEF\n\n0,0\n1,1\n";

#[test]
fn a_plan_with_no_rules_is_just_its_recipe() {
    let recipe = Recipe::seeded("acorn");
    let puzzle = Plan::from(recipe.clone()).generate().unwrap();
    assert_eq!(*puzzle.maze(), recipe.generate().unwrap());
    assert_eq!(puzzle.route(), puzzle.maze().solve());
    assert_eq!(letters(&puzzle), puzzle.route().to_string());
    assert_eq!((puzzle.figures().states, puzzle.figures().moves_away), (160, 0));
}

#[test]
fn a_fresh_seed_is_told_and_gives_the_same_puzzle_again() {
    let puzzle = rules_alone(Rules::Ice).generate().unwrap();
    let again = plan(Rules::Ice, Difficulty::Normal, puzzle.maze().seed().unwrap());
    assert_eq!(again.generate().unwrap(), puzzle);
}

#[test]
fn a_route_passes_each_cell_of_a_slide_and_none_for_a_wait() {
    for rules in [Rules::Ice, Rules::Chase] {
        for seed in 0..10 {
            let puzzle = plan(rules, Difficulty::Normal, seed).generate().unwrap();
            let (maze, route) = (puzzle.maze(), puzzle.route());
            assert!(
                route.cells().zip(route.moves()).all(|(at, &way)| maze.grid().is_open(at, way))
            );
            assert_eq!((route.start(), route.end()), (maze.entry(), maze.exit()));
            let mut steps: Vec<char> = route.to_string().chars().collect();
            if rules == Rules::Ice {
                steps.dedup();
            }
            assert_eq!(String::from_iter(steps), letters(&puzzle).replace('Z', ""));
        }
    }
}

#[test]
fn a_maze_that_is_read_keeps_its_walls_and_can_meet_its_grade() {
    for rules in [Rules::Ice, Rules::Chase] {
        let made = plan(rules, Difficulty::Hard, "acorn").generate().unwrap();
        let mut plan = rules_alone(rules);
        for difficulty in [None, Some(Difficulty::Hard)] {
            plan.maze.difficulty = difficulty;
            let puzzle = plan.adapt(made.maze().clone()).unwrap();
            assert_eq!((puzzle.maze(), puzzle.notes()), (made.maze(), &[][..]));
            assert_eq!(Game::of(&puzzle).win().unwrap().moves, letters(&puzzle).len());
        }
    }
}

#[test]
fn a_fox_that_cannot_be_put_in_the_way_gets_a_note() {
    let maze = Maze::from_hex("D53\nD56\n\n0,0\n1,0\n").unwrap();
    assert_eq!(rules_alone(Rules::Chase).adapt(maze).unwrap().notes(), [MissedGoal::HarmlessFox]);
}

#[test]
fn a_refusal_names_its_settings_as_data() {
    let too_large = sized(rules_alone(Rules::Chase), "51x50");
    assert_eq!(too_large.check().unwrap_err().settings(), [Setting::Size, Setting::Rules]);
    assert_eq!(sized(too_large, "50x50").check(), Ok(()));
    let mut too_many = Plan::default();
    too_many.keys = 6;
    assert_eq!(too_many.generate().unwrap_err().settings()[0], Setting::Keys);
}

#[test]
fn what_makes_no_sense_or_has_no_room_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("turning.txt", SIDE_TURNING);
    sandbox.write("corridor.txt", "D557\n\n0,0\n3,0\n");
    sandbox.write("corridor.mask", ".....");
    sandbox.run("export --seed a --size 60x60 --format hex --output large.txt").succeeds();
    sandbox.run("export --seed a --size 12x12 --loops 50 --output loops.txt").succeeds();
    let mut messages = String::new();
    for options in [
        "--rules ice --keys 4",
        "--rules chase --loops 20",
        "--rules ice --algorithm wilson",
        "--rules chase --ends longest",
        "--rules ice --size 101x100",
        "--rules chase --size 5000x5000",
        "--rules chase --maze large.txt",
        "--keys 1 --size 501x500",
        "--rules ice --min-steps 96",
        "--rules ice --size 3x3 --min-steps 8",
        "--keys 1 --min-steps 4294967295",
        "--rules chase --size 2x1",
        "--rules chase --mask corridor.mask",
        "--keys 5 --size 3x3",
        "--rules ice --entry 12,0",
        "--rules ice --maze turning.txt",
        "--rules chase --maze corridor.txt",
        "--keys 2 --maze turning.txt",
        "--rules ice --maze corridor.txt --min-steps 2",
        "--rules ice --maze-file saved.txt",
        "--rules chase --size 50x50 --min-steps 100000",
        "--rules chase --maze loops.txt --difficulty normal",
        "--rules chase --keys 3 --size 3x2",
        "--rules ice --keys 1 --maze turning.txt",
        "--rules ice --keys 1 --loops 20",
    ] {
        let seed = if options.contains("--maze ") { "" } else { "--seed acorn" };
        let run = sandbox.shell_within(1024, &format!("warren show {seed} {options}")).exits(2);
        assert_eq!(run.stdout, "");
        writeln!(messages, "$ warren show {options}\n{}", run.stderr).unwrap();
    }
    crate::snapshot("puzzle_refusals", &messages);
}

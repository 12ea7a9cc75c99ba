//! A seed's puzzle is a promise: these snapshots must never be updated.

use std::fmt::Write;

use warren::draw::Mark;
use warren::maze::{Cell, Difficulty, Recipe};
use warren::puzzle::{Plan, Puzzle, Rules};

use super::{CAVE, EXTRAS, UP_TO_HARD, letters, mixed, plan, sized, with, with_keys};

/// The walls and the ends in hex, the pieces, and the solution.
fn describe(name: &str, puzzle: &Puzzle, text: &mut String) {
    let hex = puzzle.maze().to_hex();
    let (walls, ends) = hex.split_once("\n\n").unwrap();
    let ends: Vec<&str> = ends.lines().take(2).collect();
    write!(text, "{name}\n  {}\n  from {} to {}", walls.replace('\n', " "), ends[0], ends[1])
        .unwrap();
    for fox in puzzle.board().cells_of(Mark::Fox) {
        write!(text, "; fox {fox}").unwrap();
    }
    for (key, lock) in puzzle.board().locks() {
        write!(text, "; key {key} {}, door {}", lock.key, lock.door).unwrap();
    }
    for (cell, piece) in Mark::pieces(&puzzle.board(), puzzle.board().start()) {
        if !piece.symbol().is_alphabetic() {
            write!(text, "; {} {cell}", piece.symbol()).unwrap();
        }
    }
    writeln!(text, "\n  {}", letters(puzzle)).unwrap();
}

/// The plan as it is, and with each kind of setting that steers a search.
fn variations(plan: &Plan) -> Vec<(&'static str, Plan)> {
    let [mut shaped, mut long] = [plan.clone(), plan.clone()];
    shaped.maze.mask = Some(CAVE.parse().unwrap());
    shaped.maze.entry = Some(Cell::new(5, 2));
    long.maze.min_steps = Some(if plan.rules == Rules::Walk { 170 } else { 30 });
    vec![
        ("small", sized(plan.clone(), "4x3")),
        ("large", sized(plan.clone(), "14x12")),
        ("shaped", shaped),
        ("long", long),
    ]
}

#[test]
fn a_seed_gives_the_same_large_chase_in_every_release() {
    let plan = sized(plan(Rules::Chase, Difficulty::Normal, "acorn"), "20x16");
    let mut text = String::new();
    describe("chase, normal, 20x16", &plan.generate().unwrap(), &mut text);
    crate::snapshot("golden_large_chase", &text);
}

#[test]
fn a_seed_gives_the_same_puzzle_in_every_release() {
    let mut text = String::new();
    for &grade in UP_TO_HARD {
        for (name, plan) in [
            ("ice", plan(Rules::Ice, grade, "acorn")),
            ("chase", plan(Rules::Chase, grade, "acorn")),
            ("two keys", with_keys(2, grade, "acorn")),
        ] {
            describe(&format!("{name}, {grade}"), &plan.generate().unwrap(), &mut text);
            if grade == Difficulty::Normal {
                for (variation, plan) in variations(&plan) {
                    describe(&format!("{name}, {variation}"), &plan.generate().unwrap(), &mut text);
                }
            }
        }
    }
    let mut looped = with_keys(5, Difficulty::Normal, "acorn");
    looped.maze.loops = 50;
    describe("five keys, loops", &looped.generate().unwrap(), &mut text);
    let maze = Recipe::seeded("acorn").generate().unwrap();
    for (name, rules, keys) in [("chase, read", Rules::Chase, 0), ("keys, read", Rules::Walk, 3)] {
        let mut plan = Plan::default();
        (plan.rules, plan.keys) = (rules, keys);
        describe(name, &plan.adapt(maze.clone()).unwrap(), &mut text);
    }
    crate::snapshot("golden_puzzles", &text);
}

#[test]
fn a_seed_gives_the_same_keys_on_ice_and_in_the_chase_in_every_release() {
    let mut text = String::new();
    for rules in [Rules::Ice, Rules::Chase] {
        for keys in 1..=3 {
            for &grade in UP_TO_HARD {
                let puzzle = mixed(rules, keys, grade, "acorn").generate().unwrap();
                describe(&format!("{rules}, keys {keys}, {grade}"), &puzzle, &mut text);
            }
        }
        for (variation, plan) in variations(&mixed(rules, 1, Difficulty::Normal, "acorn")) {
            describe(&format!("{rules}, {variation}"), &plan.generate().unwrap(), &mut text);
        }
        let maze = plan(rules, Difficulty::Normal, "acorn").generate().unwrap().maze().clone();
        let mut plan = Plan::default();
        (plan.rules, plan.keys) = (rules, 2);
        describe(&format!("{rules}, read"), &plan.adapt(maze).unwrap(), &mut text);
    }
    crate::snapshot("golden_mixed_puzzles", &text);
}

#[test]
fn a_seed_gives_the_same_extras_and_fiendish_puzzles_in_every_release() {
    let mut plans = Vec::new();
    for (rules, extra) in EXTRAS {
        for grade in [Difficulty::Raw, Difficulty::Normal, Difficulty::Fiendish] {
            plans.push(with(plan(rules, grade, "acorn"), extra));
        }
    }
    for (rules, all) in
        [(Rules::Ice, "moss,snares,burrows"), (Rules::Chase, "snares,burrows,two-foxes")]
    {
        plans.push(plan(rules, Difficulty::Fiendish, "acorn"));
        plans.push(sized(mixed(rules, 1, Difficulty::Fiendish, "acorn"), "10x7"));
        plans.push(with(mixed(rules, 2, Difficulty::Hard, "acorn"), all));
    }
    for keys in [0, 3] {
        plans.push(with(with_keys(keys, Difficulty::Normal, "acorn"), "burrows"));
    }
    let mut text = String::new();
    for plan in plans {
        let (puzzle, grade) = (plan.generate().unwrap(), plan.maze.difficulty.unwrap());
        let false_steps = puzzle.figures().false_steps;
        let name = format!("{} with {}, keys {}, {grade}", plan.rules, plan.with, plan.keys);
        describe(&format!("{name}: {false_steps} false steps"), &puzzle, &mut text);
    }
    crate::snapshot("golden_extras", &text);
}

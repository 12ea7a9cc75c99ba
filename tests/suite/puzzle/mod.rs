//! Puzzles: their rules, their grades and their seeds.

mod drawn;
mod extras;
mod golden;
mod grades;
mod keys;
mod plans;
mod shown;
mod simulator;
mod sites;

use std::fmt::Display;

use warren::maze::{Difficulty, Recipe};
use warren::puzzle::{Plan, Puzzle, Rules};

use crate::oracle::UP_TO_HARD;

const GRADES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
/// Each piece of `--with`, under each of the rules that have a search.
const EXTRAS: [(Rules, &str); 6] = [
    (Rules::Ice, "moss"),
    (Rules::Ice, "snares"),
    (Rules::Ice, "burrows"),
    (Rules::Chase, "snares"),
    (Rules::Chase, "burrows"),
    (Rules::Chase, "two-foxes"),
];

/// A shape with a pillar, a notch and a corridor.
const CAVE: &str = "\
    ....#....\n\
    .........\n\
    ..##.....\n\
    ..##...##\n\
    .........\n\
    #.....#..\n\
    #.....#..";

fn plan(rules: Rules, difficulty: Difficulty, seed: impl Display) -> Plan {
    let mut plan = Plan::from(Recipe::seeded(seed.to_string()));
    plan.rules = rules;
    plan.maze.difficulty = Some(difficulty);
    plan
}

fn rules_alone(rules: Rules) -> Plan {
    let mut plan = Plan::default();
    plan.rules = rules;
    plan
}

fn with_keys(keys: u8, difficulty: Difficulty, seed: impl Display) -> Plan {
    mixed(Rules::Walk, keys, difficulty, seed)
}

fn mixed(rules: Rules, keys: u8, difficulty: Difficulty, seed: impl Display) -> Plan {
    let mut plan = plan(rules, difficulty, seed);
    plan.keys = keys;
    plan
}

fn with(mut plan: Plan, extras: &str) -> Plan {
    plan.with = extras.parse().unwrap();
    plan
}

fn sized(mut plan: Plan, size: &str) -> Plan {
    plan.maze.size = Some(size.parse().unwrap());
    plan
}

fn letters(puzzle: &Puzzle) -> String {
    puzzle.solve().iter().map(|step| step.letter()).collect()
}

//! Puzzles as `warren show` draws them.

use std::fmt::Write;

use crate::common::Sandbox;

#[test]
fn show_draws_the_pieces_and_spells_the_solution() {
    let sandbox = Sandbox::new();
    let mut shown = String::new();
    for options in [
        "--rules ice --path solution",
        "--rules chase",
        "--rules chase --style classic --path solution",
        "--keys 2 --path solution",
        "--size 6x4 --style compact --path longest",
    ] {
        let run = sandbox.run(&format!("show --seed acorn {options}")).succeeds();
        writeln!(shown, "$ warren show --seed acorn {options}\n{}", run.stdout).unwrap();
    }
    crate::snapshot("show_puzzles", &shown);
}

#[test]
fn a_puzzle_has_no_path_but_its_solution() {
    let sandbox = Sandbox::new();
    sandbox.run("show --rules ice --path longest").exits(2).says("--rules ice and this --path");
    sandbox
        .run("show --keys 1 --path twistiest --animate")
        .exits(2)
        .says("--keys 1 and this --path");
}

//! Puzzles as `warren show` and the library draw them.

use std::fmt::Write;

use warren::draw::{Picture, Scene, Style};
use warren::maze::{Cell, Difficulty, Size};
use warren::puzzle::Rules;

use super::simulator::Game;
use super::{letters, plan, with_keys};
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
        assert!(run.stdout.lines().all(|line| line.len() < 80), "{}", run.stdout);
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

/// The cell in which a compact map has this symbol.
fn cell_of(map: &str, symbol: char) -> Option<Cell> {
    let (row, line) = map.lines().skip(1).enumerate().find(|(_, line)| line.contains(symbol))?;
    Some(Cell::new(line.find(symbol)? as u32 / 4, row as u32))
}

#[test]
fn a_scene_and_its_picture_show_each_state_of_a_solution() {
    for plan in [plan(Rules::Chase, Difficulty::Easy, 1), with_keys(2, Difficulty::Easy, 1)] {
        let puzzle = plan.generate().unwrap();
        let (board, game) = (puzzle.board(), Game::of(&puzzle));
        let mut pictures = Vec::new();
        for (state, position) in board.replay(&puzzle.solve()).zip(game.replay(&letters(&puzzle))) {
            let scene = Scene::of(&board, state);
            let map = scene.to_text(Style::Compact);
            assert_eq!(cell_of(&map, '@'), Some(position.player), "{map}");
            assert_eq!(cell_of(&map, 'F'), position.fox, "{map}");
            assert_eq!(map.contains('b'), plan.keys > 0 && !position.held.contains(&'b'), "{map}");

            let close = scene.within(Size::new(3, 3).unwrap());
            assert!(close.shows(position.player));
            assert_eq!(puzzle.maze().size().cells().filter(|&cell| close.shows(cell)).count(), 9);

            let picture = Picture::of(board).with_state(state).to_svg();
            assert!(!pictures.contains(&picture), "two states have one picture");
            pictures.push(picture);
        }
    }
}

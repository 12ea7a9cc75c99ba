//! Puzzles as `warren show` and the library draw them.

use std::collections::BTreeMap;
use std::fmt::Write;

use warren::draw::{Picture, Scene, Style};
use warren::maze::{Cell, Difficulty, Size};
use warren::puzzle::Rules;

use super::simulator::Game;
use super::{letters, mixed, plan, with_keys};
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
fn a_scene_shows_each_state_of_a_solution() {
    for plan in [plan(Rules::Chase, Difficulty::Easy, 1), with_keys(2, Difficulty::Easy, 1)] {
        let puzzle = plan.generate().unwrap();
        let (board, game) = (puzzle.board(), Game::of(&puzzle));
        for (state, position) in board.replay(&puzzle.solve()).zip(game.replay(&letters(&puzzle))) {
            let scene = Scene::of(&board, state);
            let map = scene.to_text(Style::Compact);
            assert_eq!(cell_of(&map, '@'), Some(position.player), "{map}");
            assert_eq!(cell_of(&map, 'F'), position.foxes.first().copied(), "{map}");
            assert_eq!(map.contains('b'), plan.keys > 0 && !position.held.contains(&'b'), "{map}");

            let close = scene.within(Size::new(3, 3).unwrap());
            assert!(close.shows(position.player));
            assert_eq!(puzzle.maze().size().cells().filter(|&cell| close.shows(cell)).count(), 9);
        }
    }
}

/// Each text of an SVG, with its anchor in hundredths of a cell.
fn texts_of(svg: &str) -> Vec<([f64; 2], &str)> {
    let mut texts = Vec::new();
    for element in svg.lines().filter_map(|line| line.strip_prefix("<text ")) {
        let parts: Vec<&str> = element.split('"').collect();
        let (_, text) = element.strip_suffix("</text>").unwrap().split_once('>').unwrap();
        texts.push(([parts[1], parts[3]].map(|length| length.parse().unwrap()), text));
    }
    texts
}

#[test]
fn an_answers_numbers_stand_where_its_moves_end() {
    let (mut ranges, mut lists) = (0, 0);
    for (rules, keys, interval) in
        [(Rules::Ice, 0, 1), (Rules::Ice, 2, 1), (Rules::Chase, 0, 1), (Rules::Walk, 2, 5)]
    {
        for seed in 0..4 {
            let puzzle = mixed(rules, keys, Difficulty::Hard, seed).generate().unwrap();
            let (route, letters) = (puzzle.route(), letters(&puzzle));
            let svg = Picture::of(puzzle.board()).with_route(Some(&route)).to_svg();
            let (mut numbered, mut fives) = (BTreeMap::new(), Vec::new());
            for ([x, y], text) in texts_of(&svg) {
                if y > f64::from(100 + 100 * puzzle.maze().size().height()) {
                    fives.extend(text.split(' '));
                } else if text.starts_with(|first: char| first.is_ascii_digit()) {
                    ranges += text.matches('-').count();
                    lists += text.matches(',').count();
                    for visit in text.split(',') {
                        let (first, last) = visit.split_once('-').unwrap_or((visit, visit));
                        for number in first.parse::<usize>().unwrap()..=last.parse().unwrap() {
                            let cell = [x, y].map(|length| (length / 100.0).floor() - 1.0);
                            assert_eq!(numbered.insert(number, cell), None);
                        }
                    }
                }
            }
            let mut expected = BTreeMap::new();
            let game = Game::of(&puzzle);
            let positions = game.replay(&letters);
            for number in (interval..positions.len()).step_by(interval) {
                let cell = positions[number].player;
                let is_an_end = [puzzle.maze().entry(), puzzle.maze().exit()].contains(&cell);
                if interval == 1 || !(is_an_end || game.letters.contains_key(&cell)) {
                    expected.insert(number, [cell.x, cell.y].map(f64::from));
                }
            }
            assert_eq!(numbered, expected, "{rules} {seed}");
            assert_eq!(fives.concat(), letters);
            assert!(fives[..fives.len() - 1].iter().all(|five| five.len() == 5), "{fives:?}");
        }
    }
    assert!(ranges > 0 && lists > 0, "no answer waited, or none came back twice");
}

#[test]
fn a_puzzles_page_has_its_rule_its_legend_and_its_target() {
    let sandbox = Sandbox::new();
    let mut pages = String::new();
    for game in
        ["--rules ice", "--rules ice --keys 1", "--keys 1", "--rules chase --keys 1 --path", ""]
    {
        let run = sandbox.run(&format!("export --seed acorn {game} --paper a4 --format svg"));
        writeln!(pages, "$ {}", format!("export --paper a4 {game}").trim_end()).unwrap();
        for (_, text) in texts_of(&run.succeeds().stdout) {
            if text.len() > 1 && text.contains(char::is_alphabetic) {
                writeln!(pages, "{text}").unwrap();
            }
        }
    }
    crate::snapshot("export_rules", &pages);
}

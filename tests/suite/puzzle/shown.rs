//! Puzzles as `warren show` and the library draw them.

use std::collections::{BTreeMap, BTreeSet};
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
fn texts_of(svg: &str) -> Vec<([u32; 2], &str)> {
    let mut texts = Vec::new();
    for element in svg.lines().filter_map(|line| line.strip_prefix("<text ")) {
        let parts: Vec<&str> = element.split('"').collect();
        let (_, text) = element.strip_suffix("</text>").unwrap().split_once('>').unwrap();
        texts.push(([parts[1], parts[3]].map(|length| length.parse().unwrap()), text));
    }
    texts
}

/// The cell of each number in an answer's SVG, on whichever board, and the letters below.
fn read_answer(svg: &str, size: Size) -> (BTreeSet<(String, Cell)>, Vec<&str>) {
    let (mut labels, mut fives) = (BTreeSet::new(), Vec::new());
    let mut in_each_cell: BTreeMap<[u32; 2], usize> = BTreeMap::new();
    for (anchor, text) in texts_of(svg) {
        let [x, y] = anchor.map(|length| length / 100 - 1);
        if text.ends_with(|last: char| last.is_ascii_digit()) {
            let cell = Cell::new(x % (size.width() + 1), y % (size.height() + 1));
            assert!(labels.insert((text.to_owned(), cell)), "{text} is twice in {cell}");
            *in_each_cell.entry([x, y]).or_default() += 1;
        } else if text.chars().all(|letter| "NESWZ ".contains(letter)) {
            fives.extend(text.split(' '));
        }
    }
    assert!(in_each_cell.values().all(|&labels| labels <= 2), "{in_each_cell:?}");
    (labels, fives)
}

#[test]
fn an_answers_numbers_stand_where_the_player_and_the_fox_stop_and_at_most_two_in_a_cell() {
    for (rules, keys) in [(Rules::Ice, 0), (Rules::Ice, 2), (Rules::Chase, 0), (Rules::Chase, 1)] {
        for seed in 0..4 {
            let puzzle = mixed(rules, keys, Difficulty::Hard, seed).generate().unwrap();
            let (route, letters) = (puzzle.route(), letters(&puzzle));
            let svg = Picture::of(puzzle.board()).with_route(Some(&route)).to_svg();
            let (labels, fives) = read_answer(&svg, puzzle.maze().size());

            let mut expected = BTreeSet::new();
            let positions = Game::of(&puzzle).replay(&letters);
            for number in 1..letters.len() {
                let (before, after) = (&positions[number - 1], &positions[number]);
                expected.insert((number.to_string(), after.player));
                for &fox in after.foxes.difference(&before.foxes) {
                    expected.insert((format!("F{number}"), fox));
                }
            }
            assert_eq!(labels, expected, "{rules} {seed}");
            assert_eq!(fives.concat(), letters);
            assert!(fives[..fives.len() - 1].iter().all(|five| five.len() == 5), "{fives:?}");
        }
    }
}

#[test]
fn each_board_of_an_answer_has_the_fox_where_the_last_left_it() {
    let puzzle = plan(Rules::Chase, Difficulty::Hard, 1).generate().unwrap();
    let svg = Picture::of(puzzle.board()).with_route(Some(&puzzle.route())).to_svg();
    // For each board of 8x6 cells, in reading order: its first move, and its fox.
    let (mut first_moves, mut foxes) = (BTreeMap::new(), BTreeMap::new());
    for (anchor, text) in texts_of(&svg) {
        let [x, y] = anchor.map(|length| length / 100 - 1);
        let board = [y / 7, x / 9];
        if let Ok(number) = text.parse::<usize>() {
            let first = first_moves.entry(board).or_insert(number);
            *first = number.min(*first);
        } else if text == "F" {
            foxes.insert(board, Cell::new(x % 9, y % 7));
        }
    }
    assert!(first_moves.len() > 1 && first_moves.values().is_sorted(), "{first_moves:?}");
    let positions = Game::of(&puzzle).replay(&letters(&puzzle));
    for (board, first) in first_moves {
        assert_eq!(foxes.get(&board), positions[first - 1].foxes.first(), "from move {first}");
    }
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
            if text.matches(char::is_alphabetic).count() > 1 {
                writeln!(pages, "{text}").unwrap();
            }
        }
    }
    crate::snapshot("export_rules", &pages);
}

//! What each view shows, and what it keeps back.

use std::collections::HashSet;

use proptest::prelude::*;
use warren::maze::{Algorithm, Cell, Difficulty, Direction, Maze};
use warren::site::{Options, Site, Style, View};

use super::shown;
use crate::common::{Sandbox, address, solution};
use crate::oracle::recipe;
use crate::{seeded, snapshot};

#[test]
fn a_page_of_each_view() {
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("trail", "--trail"),
        ("window", "--window 4x3"),
        ("fog", "--view fog"),
        ("fog_window", "--view fog --trail --window 4x3"),
        ("first_person", "--view first-person --trail"),
        ("text", "--view text --trail"),
    ] {
        let report = sandbox.build(&format!("--seed acorn --size 8x5 --style classic {options}"));
        let moves = solution(&report);
        let pages = [0, 7, moves.len() - 1, moves.len()].map(|depth| {
            shown(&sandbox.read(&format!("out/{}gophermap", address(&moves[..depth]))))
        });
        snapshot(&format!("view_{name}"), &pages.join("\n"));
    }
    sandbox.build("--seed acorn --size 8x5 --style classic --view first-person --stride fork");
    snapshot("view_first_person_fork", &shown(&sandbox.read("out/e/gophermap")));
}

#[test]
fn first_person_sees_four_cells_ahead() {
    let sandbox = Sandbox::new();
    sandbox.build("--size 6x1 --view first-person");
    assert!(!sandbox.read("out/gophermap").contains("EXIT"));
    assert!(sandbox.read("out/e/gophermap").contains("[EXIT]"));
}

#[test]
fn pages_fit_the_narrowest_client_and_first_person_fits_lynx() {
    let sandbox = Sandbox::new();
    for &view in View::ALL {
        sandbox.build(&format!(
            "--seed wide --size 24x12 --view {view} --trail --stride fork --home /"
        ));
        for (path, content) in
            sandbox.files("out").into_iter().filter(|(path, _)| path != ".warren")
        {
            let Some(text) = content.map(|bytes| String::from_utf8(bytes).unwrap()) else {
                continue;
            };
            let skip = usize::from(path != "about.txt");
            let lines: Vec<&str> =
                text.lines().map(|line| &line.split('\t').next().unwrap()[skip..]).collect();
            assert!(lines.iter().all(|line| line.len() <= 67), "{text}");
            let is_plain_page = path != "about.txt" && !text.contains(crate::common::WON);
            assert!(view != View::FirstPerson || !is_plain_page || lines.len() <= 18, "{text}");
        }
    }
}

#[test]
fn the_text_view_has_no_art_even_with_a_spoiler() {
    let sandbox = Sandbox::new();
    sandbox.build("--view text --spoiler --trail");
    let pages = sandbox
        .files("out")
        .into_iter()
        .filter(|(path, _)| path != ".warren")
        .filter_map(|(_, content)| content);
    assert!(pages.flatten().all(|byte| !b"+|*_@".contains(&byte)));
}

#[test]
fn a_page_costs_the_same_in_a_maze_a_hundred_times_larger() {
    let sandbox = Sandbox::new();
    for &view in View::ALL {
        let bytes_a_page = |size| {
            let report = sandbox.build(&format!("--seed cost --size {size} --algorithm backtracker --view {view} --trail --max-selector 60 --dry-run"));
            report["bytes"].as_u64().unwrap() / report["pages"].as_u64().unwrap()
        };
        let (small, large) = (bytes_a_page("20x12"), bytes_a_page("200x120"));
        assert!(large < small * 5 / 4, "{view}: {small} and {large}");
    }
}

/// The cells that lie in a straight, open line from any on the way to a room. At the exit the fog
/// lifts.
fn seen_on_the_way(maze: &Maze, room: &str) -> HashSet<Cell> {
    let mut here = maze.entry();
    let mut way = vec![here];
    for name in room.split_terminator('/') {
        here = here.step(Direction::ALL["nesw".find(name).unwrap()]);
        way.push(here);
    }
    if here == maze.exit() {
        return maze.size().cells().collect();
    }

    let mut seen = HashSet::new();
    for stop in way {
        seen.insert(stop);
        for direction in Direction::ALL {
            let mut cell = stop;
            while maze.grid().is_open(cell, direction) {
                cell = cell.step(direction);
                seen.insert(cell);
            }
        }
    }
    seen
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn fog_shows_just_what_was_seen(seed: u32, loops in 0..60_u8) {
        let mut recipe = recipe("8x6", seed, Algorithm::Kruskal, Difficulty::Easy);
        recipe.loops = loops;
        let maze = recipe.generate().unwrap();
        let sandbox = Sandbox::new();
        let mut options = Options::default();
        (options.view, options.style) = (View::Fog, Style::Classic);
        Site::new(&maze, &options).unwrap().build(sandbox.path("out")).unwrap();

        for room in sandbox.files("out").keys().filter_map(|path| path.strip_suffix("gophermap")) {
            let seen = seen_on_the_way(&maze, room);
            let page = shown(&sandbox.read(&format!("out/{room}gophermap")));
            let map: Vec<&str> = page.lines().rev().skip_while(|line| !line.starts_with("@ you")).skip(1).take(13).collect();
            let symbol = |line: u32, column: u32| map[12 - line as usize].chars().nth(column as usize).unwrap_or(' ');
            for cell in maze.size().cells() {
                let (line, column) = (2 * cell.y + 1, 4 * cell.x + 2);
                prop_assert_eq!(symbol(line, column) != '.', seen.contains(&cell), "{}", page);
                let sides = [symbol(line - 1, column), symbol(line, column + 2), symbol(line + 1, column), symbol(line, column - 2)];
                for (side, drawn) in Direction::ALL.into_iter().zip(sides) {
                    let is_seen = seen.contains(&cell) || seen.contains(&cell.step(side));
                    prop_assert_eq!(drawn != ' ', is_seen && !maze.grid().is_open(cell, side), "{}", page);
                }
            }
            prop_assert_eq!(page.contains("t finish"), seen.contains(&maze.exit()));
        }
    }
}

//! Where the operator's intro, rooms and finds go, and the finish code.

use warren::maze::{Cell, Maze};
use warren::site::{Dialect, Options, Site, Style, View};

use super::shown;
use crate::common::{Sandbox, WON, address, solution};

/// ```text
///  _______________
/// | s      _______|
/// |___|_________t_|
/// ```
const MAZE: &str = "9157\nEC57\n\n0,0\n3,1\n";

/// The rooms whose page has these words.
fn rooms_with(sandbox: &Sandbox, words: &str) -> Vec<String> {
    let mut rooms = Vec::new();
    for path in sandbox.holding("out", words) {
        rooms.push(path[..path.rfind('/').map_or(0, |slash| slash + 1)].to_owned());
    }
    rooms.dedup();
    rooms
}

#[test]
fn words_are_in_their_rooms_in_every_style_view_and_dialect() {
    let maze = Maze::from_hex(MAZE).unwrap();
    let mut options = Options::default();
    options.intro = Some("A door shuts.".to_owned());
    options.rooms.insert(Cell::new(1, 1), "@ you   You are 9 moves from the start".to_owned());
    options.finds = vec!["A bent coin.".to_owned(), "Old bones.".to_owned()];
    for &dialect in Dialect::ALL {
        for &style in Style::ALL {
            for &view in View::ALL {
                let sandbox = Sandbox::new();
                (options.dialect, options.style, options.view) = (dialect, style, view);
                Site::new(&maze, &options).unwrap().build(sandbox.path("out")).unwrap();
                let placed = ["A door shuts.", "9 moves", "A bent coin.", "Old bones."]
                    .map(|words| rooms_with(&sandbox, words));
                assert_eq!(
                    placed,
                    [[""], ["e/s/"], ["e/e/e/"], ["s/"]],
                    "{dialect} {style} {view}"
                );
            }
        }
    }
}

#[test]
fn words_come_straight_after_the_moves_and_those_with_no_place_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", MAZE);
    let words =
        "finds = ['One.', 'Two.', 'Three.']\nrooms = { '2,0' = 'A draught.', '1,0' = 'A fork.' }";
    sandbox.write(
        "warren.toml",
        format!("maze = 'maze.txt'\nstride = 'fork'\nstyle = 'compact'\n{words}\n"),
    );
    sandbox
        .run("build")
        .succeeds()
        .says("room 2,0 in level 1 are left out")
        .says("more finds (3) than free dead ends (2)");
    assert_eq!(shown(&sandbox.read("out/e/gophermap")).lines().nth(5), Some("  A fork."));
}

#[test]
fn the_finish_code_is_keyed_by_the_seed_and_is_only_on_the_winning_page() {
    let sandbox = Sandbox::new();
    let mut codes = Vec::new();
    for options in
        ["--seed acorn", "--seed acorn --style compact --title Other", "--seed beech --spoiler"]
    {
        let report = sandbox.build(&format!("--finish-code {options}"));
        let code = report["finish_code"].as_str().unwrap().to_owned();
        assert_eq!(rooms_with(&sandbox, &code), [address(solution(&report))]);
        assert_eq!(rooms_with(&sandbox, &code), rooms_with(&sandbox, WON));
        codes.push(code);
    }
    sandbox.run("build --finish-code --spoiler").succeeds().says("the code proves nothing");
    assert_eq!(codes[0], codes[1]);
    assert_ne!(codes[0], codes[2]);
    assert_eq!(codes[0].split('-').map(str::len).collect::<Vec<_>>(), [4, 4, 4]);
}

#[test]
fn one_of_several_levels_does_not_lend_the_site_its_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "size = '6x4'\n[[level]]\n[[level]]\nseed = 'throwaway'\n");
    let report = sandbox.run("build --json").succeeds().says("seed").json();
    assert_ne!(report["seed"], "throwaway");
    assert_eq!(report["levels"][1]["seed"], "throwaway");
}

//! Drawings and other formats.

use super::reds::Reds;
use crate::common::{Sandbox, solution};
use crate::snapshot;

const MAZE: &str = "--seed acorn --size 9x7 --stamp 42 --difficulty raw";

#[test]
fn drawings() {
    let sandbox = Sandbox::new();
    let show = |path| sandbox.run(&format!("show {MAZE} {path}")).succeeds().stdout;
    snapshot(
        "show",
        &["", "--path solution", "--path longest", "--path twistiest"].map(show).join("\n"),
    );
    let exported = sandbox.run(&format!("export {MAZE} --format text --path")).stdout;
    assert_eq!(show("--path solution").strip_prefix(&exported).unwrap().lines().count(), 1);
    assert_eq!(show("--animate"), show("--path solution"), "a pipe gets the last frame");
    snapshot(
        "export_json",
        &sandbox.run(&format!("export {MAZE} --format json --path longest")).stdout,
    );
    snapshot(
        "export_svg",
        &sandbox.run("export --seed acorn --size 3x2 --format svg --path solution").stdout,
    );
}

#[test]
fn the_png_has_each_wall_and_the_path_in_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "D3\nFE\n\n0,0\n1,1\n");
    let picture = Reds::export(&sandbox, "--maze maze.txt --path solution");
    assert_eq!(picture.size(), (400, 400));
    assert_eq!(picture.samples(), [" +++++ ", " +s..+ ", " +++.+ ", " ##+t+ ", "   +++ "]);
}

#[test]
fn a_configs_title_is_left_out_of_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("config.txt", "TITLE=The Cellar\n");
    for format in ["svg", "png"] {
        let [titled, bare] = ["--config config.txt", ""].map(|config| {
            sandbox.run(&format!("export {MAZE} --path {config} -o a.{format}")).succeeds();
            std::fs::read(sandbox.path(&format!("a.{format}"))).unwrap()
        });
        assert!(titled == bare, "{format}");
    }
}

#[test]
fn openings_lead_from_the_ends_to_the_edge() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "D3\nFE\n\n0,0\n1,1\n");
    let picture = Reds::export(&sandbox, "--maze maze.txt --openings");
    assert_eq!(picture.samples(), [" + +++ ", " +s  + ", " +++ + ", " ##+t+ ", "   + + "]);

    sandbox.write("maze.txt", "FFFF\nFD7F\nFFFF\n\n1,1\n2,1\n");
    let picture = Reds::export(&sandbox, "--maze maze.txt --openings");
    assert_eq!([picture.ink(250, 150), picture.ink(250, 200)], [' ', ' ']);
    assert_eq!([picture.ink(350, 150), picture.ink(350, 200)], ['#', '+']);
    assert_eq!([picture.ink(350, 300), picture.ink(350, 350)], [' ', ' ']);

    let inner = "export --size 5x5 --exit 2,2 --openings --format svg";
    sandbox.run(inner).succeeds().says("the exit 2,2 is not on the outer wall");
}

#[test]
fn a_title_is_shown_as_text() {
    let sandbox = Sandbox::new();
    let options = "--seed acorn --size 3x2 --title '</text> & Zoë\u{1b}\u{ffff}x' --openings";
    let svg = sandbox.run(&format!("export {options} --paper letter --format svg")).succeeds();
    snapshot("export_svg_page", &svg.stdout);

    let plain = Reds::export(&sandbox, MAZE);
    let titled = Reds::export(&sandbox, &format!("{MAZE} --title 'Zoë’s maze'"));
    let (title, maze) = titled.values.split_at(titled.values.len() - plain.values.len());
    assert!(maze[50 * plain.width..] == plain.values[50 * plain.width..], "the maze has changed");
    assert!(title.iter().filter(|&&red| red != 0xff).count() > 1000, "no title is to be seen");

    let decomposed = Reds::export(&sandbox, &format!("{MAZE} --title 'Zoe\u{308}’s maze'"));
    assert!(decomposed.values == titled.values);
    let [greek, cyrillic] =
        ["λ", "ж"].map(|it| Reds::export(&sandbox, &format!("{MAZE} --title {it}")));
    assert!(greek.values != cyrillic.values);
}

#[test]
fn a_picture_fills_its_page_within_the_margins() {
    const MARGIN: usize = 177;
    let sandbox = Sandbox::new();
    for (options, page) in [
        ("--size 40x28 --paper a4", (3508, 2480)),
        ("--size 12x30 --paper a4 --title Tall", (2480, 3508)),
        ("--size 20x20 --paper LETTER", (2550, 3300)),
        ("--size 20x20 --paper a5", (1748, 2480)),
        ("--size 40x28 --paper '6 x 9 in'", (1800, 2700)),
        ("--rules ice --paper 29.7cmx21cm", (3508, 2480)),
        ("--rules chase --paper a4 --path --title Wide", (3508, 2480)),
        ("--keys 1 --size 300x4 --difficulty raw --paper a4", (3508, 2480)),
    ] {
        let picture = Reds::export(&sandbox, &format!("--seed 1 {options}"));
        assert_eq!(picture.size(), page);
        let [left, right, top, bottom] = picture.inked();
        let least = [left, page.0 - right, top, page.1 - bottom].into_iter().min().unwrap();
        assert!((MARGIN..2 * MARGIN).contains(&least), "{options}: {least}");
    }
}

#[test]
fn a_puzzles_pieces_are_drawn_in_their_cells_with_their_letters() {
    let sandbox = Sandbox::new();
    for options in ["--seed acorn --keys 2", "--seed acorn --rules chase"] {
        let json = sandbox.run(&format!("export {options} --path --format json")).succeeds().json();
        assert_eq!(json["path"]["moves"], json["solution"]);
        let keys = &json["keys"];
        let pieces = if json["fox"].is_null() {
            vec![
                (&keys[0]["key"], 'k', 'a'),
                (&keys[0]["door"], 'D', 'A'),
                (&keys[1]["key"], 'k', 'b'),
                (&keys[1]["door"], 'D', 'B'),
            ]
        } else {
            vec![(&json["fox"], 'F', 'F')]
        };
        let picture = Reds::export(&sandbox, options);
        let svg = sandbox.run(&format!("export {options} --format svg")).stdout;
        for (cell, ink, letter) in pieces {
            let [x, y] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize);
            let (across, down) = (150 + 100 * x, 150 + 100 * y);
            assert_eq!(picture.ink(across - 30, down), ink, "{letter} at {cell}");
            let is_lettered = (across - 20..across + 20).any(|x| picture.ink(x, down) != ink);
            assert!(is_lettered, "{letter} at {cell}");
            let drop = if letter == 'F' { 18 } else { 21 };
            let start = format!("<text x=\"{across}\" y=\"{}\"", down + drop);
            let text = svg.lines().find(|line| line.starts_with(&start)).unwrap();
            assert!(text.ends_with(&format!(">{letter}</text>")), "{text}");
        }
    }
}

#[test]
fn a_puzzle_has_a_grid_and_its_arrows_keep_to_the_right() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "+-+-+-+-+\n|a s A t|\n+-+-+-+-+\n");
    let picture = Reds::export(&sandbox, "--maze maze.txt");
    assert_eq!([200, 300, 400].map(|x| picture.ink(x, 150)), [':'; 3]);

    let picture = Reds::export(&sandbox, "--maze maze.txt --path");
    let (westward, eastward) = (136, 164);
    assert_eq!([200, 300, 400].map(|x| picture.ink(x, westward)), ['.', ':', ':']);
    assert_eq!([200, 300, 400].map(|x| picture.ink(x, eastward)), ['.'; 3]);
    // A head is wider than its shaft, and lies at the end where the move ends.
    assert_eq!([184, 206].map(|x| picture.ink(x, westward - 9)), ['.', ' ']);
    assert_eq!([394, 416].map(|x| picture.ink(x, eastward + 9)), [' ', '.']);
}

#[test]
fn a_text_export_can_be_edited_and_read_back() {
    let sandbox = Sandbox::new();
    let hex = sandbox.run(&format!("export {MAZE}")).succeeds().stdout;
    for (style, corner) in [("classic", "+---+"), ("compact", " ____")] {
        sandbox
            .run(&format!("export {MAZE} --style {style} --format text --force -o a.txt"))
            .succeeds();
        assert!(sandbox.read("a.txt").starts_with(corner));
        assert_eq!(sandbox.run("export --maze a.txt").succeeds().stdout, hex);
        sandbox.write("a.txt", sandbox.read("a.txt").replace('s', "G").replace('t', "S"));
        let swapped = sandbox.run("export --maze a.txt --format json").succeeds().json();
        assert_eq!(swapped["entry"], serde_json::json!([8, 6]));
    }
}

#[test]
fn a_puzzle_as_text_shows_its_pieces_and_its_solution() {
    let sandbox = Sandbox::new();
    let drawings =
        ["--rules ice", "--rules chase", "--keys 2 --size 8x5 --style classic"].map(|rules| {
            sandbox
                .run(&format!("export --seed acorn {rules} --format text --path"))
                .succeeds()
                .stdout
        });
    snapshot("export_puzzles", &drawings.join("\n"));
}

#[test]
fn what_a_format_cannot_show_is_refused() {
    let sandbox = Sandbox::new();
    for (options, reason) in [
        ("--openings", "--openings is for pictures"),
        ("--rules ice", "a hex file holds no rules"),
        ("--keys 1 --path longest --format svg", "only path is its solution"),
        ("--title A --format json", "--title is for pictures"),
        ("--paper a4 --format text", "--paper is for pictures"),
        ("--per-page 2 --format svg", "--per-page is for booklets"),
        ("--no-answers", "--no-answers is for booklets"),
        ("--per-page 3 --format pdf", "1, 2, 4, 6"),
        ("--paper 6x9 --format pdf", "a width and a height such as 6x9in"),
        ("--paper 6x9mm --format pdf", "each from 100 to 1200 mm"),
        ("--paper nanxinfmm --format pdf", "each from 100 to 1200 mm"),
        ("--path longest --format pdf", "a PDF shows a path only in its answers"),
        ("--path --no-answers --format pdf", "a PDF shows a path only in its answers"),
        ("--title 迷路 --format png", "cannot show '路', '迷' in the title"),
        (&format!("--title {} --format svg", "a".repeat(201)), "at most 200"),
        ("--size 700x2 --difficulty raw --paper a4 --format png", "too many cells"),
    ] {
        sandbox.run(&format!("export {options} -o maze")).exits(2).says(reason);
    }
    assert!(sandbox.files("").is_empty());
}

#[test]
fn a_maze_that_is_read_can_have_its_ends_moved_and_loops_opened() {
    let sandbox = Sandbox::new();
    sandbox.run("export --seed 1 --entry 3,3 --exit 8,5 -o maze.txt").succeeds();
    let json = |options: &str| {
        sandbox
            .run(&format!("export --maze maze.txt --format json --path longest {options}"))
            .succeeds()
            .json()
    };
    assert_eq!(json("--ends corners")["exit"], serde_json::json!([15, 9]));
    assert_eq!(json("--exit 0,1")["entry"], serde_json::json!([3, 3]));
    assert_eq!(json("--ends longest")["solution"], json("")["path"]["moves"]);
    assert!(json("--loops 50")["loops"].as_u64().unwrap() > 10);
    assert_eq!(json("--loops 50"), json("--loops 50"));
}

#[test]
fn a_puzzles_turns_are_those_of_its_own_solution() {
    let sandbox = Sandbox::new();
    let mut waits = 0;
    for game in ["", "--rules ice", "--rules chase --difficulty hard", "--keys 2"] {
        for seed in 1..=3 {
            let json = sandbox.run(&format!("export --seed {seed} {game} --format json")).json();
            let mut runs: Vec<char> = solution(&json).replace('Z', "").chars().collect();
            runs.dedup();
            assert_eq!(json["turns"], runs.len() - 1, "{json}");
            waits += solution(&json).matches('Z').count();
        }
    }
    assert!(waits > 0);
}

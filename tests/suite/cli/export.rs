//! Drawings and other formats.

use crate::common::Sandbox;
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
    assert_eq!(
        sandbox.run(&format!("export {MAZE} --format text --path")).stdout,
        show("--path solution")
    );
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
    sandbox.run("export --maze maze.txt --path solution -o maze.png").succeeds();
    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(sandbox.path("maze.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (400, 400));

    // A sample every half cell, named by its red.
    let ink = |x: usize, y: usize| match pixels[(y * 400 + x) * 3] {
        0xff => ' ',
        0x1b => '+',
        0x55 => '#',
        0xf2 => '.',
        0x1f => 's',
        0xb3 => 't',
        red => panic!("red {red} at {x},{y}"),
    };
    let rows: Vec<String> = (2..7).map(|y| (1..8).map(|x| ink(x * 50, y * 50)).collect()).collect();
    assert_eq!(rows, [" +++++ ", " +s..+ ", " +++.+ ", " ##+t+ ", "   +++ "]);
}

#[test]
fn export_never_saves_over_its_own_input() {
    let sandbox = Sandbox::new();
    sandbox.run("export --seed 1 -o maze.txt").succeeds();
    let maze = sandbox.read("maze.txt");
    sandbox
        .run("export --maze maze.txt --format svg -o maze.txt")
        .exits(2)
        .says("which this command also uses");
    assert_eq!(sandbox.run("export --maze maze.txt").stdout, maze);
}

#[test]
fn the_maze_being_read_and_standard_output_are_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "d7\nd7\n\n0,0\n1,0\n");
    sandbox.run("show --maze maze.txt --maze-file ./maze.txt").succeeds().says("not saved over");
    assert!(sandbox.read("maze.txt").starts_with("d7\nd7"));
    sandbox.shell("echo kept > log; warren export --size 2x1 -o /dev/stdout >> log").succeeds();
    assert_eq!(sandbox.read("log"), "kept\nD7\n\n0,0\n1,0\nE\n");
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

//! Grids as other programs write them: with no outer wall, other marks, commas or box lines.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::maze::{Algorithm, Cell, Difficulty, Direction, Error, Marks, Maze, ReadError, Recipe};
use warren::puzzle::{Plan, Rules};

use super::pictures::{png, read_png};
use crate::common::Sandbox;
use crate::oracle::recipe;
use crate::{seeded, snapshot};

/// Walls and cells in turn. It is `3x2 0,0 ESE`.
const BLOCKS: &str = "#######\n#S  # #\n### # #\n#    E#\n#######\n";
const BOXES: &str = "┌───────┬───┐\n│ S     │   │\n├───╴   ╵   │\n│         E │\n└───────────┘\n";

fn with_marks(marks: &str) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.marks = marks.parse().unwrap();
    recipe
}

/// The size, the entry and a solution.
pub(super) fn outline(maze: &Maze) -> String {
    format!("{} {} {}", maze.size(), maze.entry(), maze.solve())
}

#[track_caller]
fn assert_reads(text: &str, marks: &str, expected: &str) {
    let maze = with_marks(marks).read(text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert_eq!(outline(&maze), expected, "\n{text}");
}

fn parted(text: &str, separator: &str) -> String {
    let row = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(separator);
    text.lines().map(|line| row(line) + "\n").collect()
}

#[test]
fn a_character_that_was_not_decoded_is_refused_in_a_drawing_and_ignored_around_it() {
    const LOST: &str = "\u{fffd}";
    let posts = "+---+---+\n| S     |\n+---+   +\n| E     |\n+---+---+\n";
    let compact = " _______\n|_s_    |\n|_t_____|\n";
    let table = parted(&BLOCKS.replace(' ', "."), ",");
    for marks in ["", "wall=#"] {
        let read = |text: &str| with_marks(marks).read(text);
        for text in [BLOCKS, BOXES, posts, compact, &table, "S..#\n.#..\n..#E\n"] {
            let framed = format!("# The caf{LOST}\n{text}{LOST} Zo{LOST} and Ren{LOST}e\n");
            assert_eq!(read(&framed).unwrap(), read(text).unwrap(), "{framed}");
            for (at, symbol) in text.char_indices() {
                let mut spoilt = text.to_owned();
                let replaced = if symbol == '\n' { 0 } else { symbol.len_utf8() };
                spoilt.replace_range(at..at + replaced, LOST);
                assert!(read(&spoilt).is_err(), "{marks}\n{spoilt}");
            }
        }
    }
    for marks in ["", "wall=\u{fffd}"] {
        let refusal = with_marks(marks).read(&BLOCKS.replace('#', LOST)).unwrap_err();
        assert!(refusal.to_string().starts_with("line 1, column 1: this character"), "{refusal}");
    }
}

#[test]
fn a_row_with_no_wall_belongs_to_the_grid_if_a_gap_leads_into_it() {
    for (text, expected) in [
        ("S....\n###.#\n#E..#\n#####", "5x4 0,0 EEESSWW"),
        ("S    \n### #\n#E  #\n#####", "5x4 0,0 EEESSWW"),
        ("A    \n### #\n#B  #\n#####", "5x4 0,0 EEESSWW"),
        ("S\n### #\n#E  #\n#####", "5x4 0,0 EEESSWW"),
        ("#####\n#S..#\n###.#\nE....", "5x4 1,1 EESSWWW"),
        (".....\n#.#.#\n#S#E#\n#####", "5x4 1,2 NNEESS"),
        ("S....\n.....\n###.#\n#E..#\n#####", "5x5 0,0 EEESSSWW"),
        ("#####\n#S  #\n### #\n#   #\n# # #\n  E##", "5x6 1,1 EESSWWSSE"),
    ] {
        assert_reads(text, "", expected);
    }
    let gaps = "# #####\n#   # #\n### # #\n#     #\n##### #\n";
    for text in [
        format!(".......\n{BLOCKS}.......\n"),
        format!(" S\n{gaps}     E\n"),
        format!(" S     \n v\n{gaps}"),
        format!(".......\n\n{gaps}"),
        format!("My maze\n{gaps}"),
        format!("Go\n{gaps}"),
        format!("A\n{gaps}"),
        format!("*******\n{gaps}~~~~~~~"),
        format!("Level 1\n{}1,1\n3,3", gaps.replace('#', "o")),
        format!("Maze\n####\n{gaps}"),
        format!("5 7\n1 0\n10 12\n{}", gaps.replace('#', "*")),
    ] {
        assert_reads(&text, "", "3x2 0,0 ESE");
    }
}

#[test]
fn a_room_has_a_cell_for_each_character() {
    let room = |inside: [&str; 5]| format!("#######\n#{}#\n#######", inside.join("#\n#"));
    for (inside, entry) in [
        (["S    ", "     ", "     ", "     ", "    E"], "1,1"),
        (["S    ", "     ", "  #  ", "     ", "    E"], "1,1"),
        (["S    ", " #   ", "     ", "     ", "    E"], "1,1"),
        (["     ", "  S  ", "     ", "     ", "    E"], "3,2"),
    ] {
        let maze = Maze::from_text(&room(inside)).unwrap();
        assert_eq!(format!("{} {}", maze.size(), maze.entry()), format!("7x7 {entry}"));
    }
    assert_reads("#########\n#S..#..E#\n###.#.###\n#.......#\n#########", "", "4x2 0,0 ESENE");
    assert_reads("#########\n#..S#E..#\n#...#...#\n#.......#\n#########", "", "9x5 3,1 SSEENN");
    assert_reads(&BLOCKS.replace("S ", " S"), "", "7x5 2,1 ESSEE");
    // A corridor, and a loop whose post is left out, are still walls and cells in turn.
    assert_reads("#######\n#S   E#\n#######", "", "3x1 0,0 EE");
    assert_reads("#######\n#S    #\n###   #\n#E    #\n#######", "", "3x2 0,0 ESW");
}

#[test]
fn a_grid_needs_no_outer_wall() {
    for (text, expected) in [
        ("S.#\n#..\n##E", "3x3 0,0 ESES"),
        ("3 3\n001\n100\n110", "3x3 0,0 ESES"),
        ("3 3\n0 0 1\n1 0 0\n1 1 0", "3x3 0,0 ESES"),
        ("3\n0  0  1\n1  0  0\n1  1  0", "3x3 0,0 ESES"),
        ("SOX\nXOO\nXXE", "3x3 0,0 ESES"),
        ("##   #\n#B # #\n#### #\nA\n######", "6x5 0,3 EEEENNNWWSW"),
        // Spaces that fill the rows to one length are floor.
        (" S#  \n ##E \n     ", "5x3 1,0 WSSEEEN"),
    ] {
        assert_reads(text, "", expected);
    }
}

#[test]
fn other_marks_are_known_or_named() {
    let digits = BLOCKS.replace('#', "1").replace(' ', "0");
    let posts = "+--+--+--+\n|p    | ?|\n+--+  +  +\n|       g|\n+--+--+--+";
    for (text, marks) in [
        (BLOCKS.replace('E', "F"), ""),
        (BLOCKS.replace('S', "A").replace('E', "B"), ""),
        (BLOCKS.replace('S', "A").replace('E', "B"), "entry=A"),
        (digits.replace('S', "2").replace('E', "3"), ""),
        (digits.replace('1', "#").replace('0', "1").replace('#', "0"), "wall=0"),
        (BLOCKS.replace('S', "?").replace('E', "S").replace('?', "E"), "entry=E,exit=S"),
        (BLOCKS.replace("S  ", "ST "), "exit=E"),
        (BLOCKS.replace('S', "o").replace('E', "*"), "entry=o, exit=*"),
        (BLOCKS.replace(' ', "X"), "wall=#"),
        (format!("type octile\nwidth 7\n{}", BLOCKS.replace('#', "@")), "wall=@"),
        (BLOCKS.replacen("###", "TWT", 2), "wall=#TW"),
        (posts.to_owned(), "wall=|,entry=p"),
    ] {
        assert_reads(&text, marks, "3x2 0,0 ESE");
    }
    let plan = Plan::from(with_marks("entry=T,fox=M"));
    let chase = plan.read("XXXXXXXX\nXM  TFGX\nXXXXXXXX").unwrap();
    assert_eq!(
        (chase.board().start().foxes.iter().next(), chase.solve().len()),
        (Some(Cell::new(1, 1)), 2)
    );
}

#[test]
fn marks_are_checked_and_print_as_they_are_typed() {
    let all = "wall=+-|,entry=A,exit==,fox=é";
    assert_eq!(all.parse::<Marks>().unwrap().to_string(), all);
    assert_eq!("".parse(), Ok(Marks::default()));
    for text in ["wall", "wall=", "entry=AB", "start=A", "exit=A,exit=B", "wall=a b", "entry=,"] {
        assert_eq!(text.parse::<Marks>(), Err(Error::MarksSyntax), "{text}");
    }
    assert_eq!("wall=0,exit=0".parse::<Marks>(), Err(Error::MarkedTwice('0')));
}

#[test]
fn a_table_reads_as_its_cells() {
    let digits = BLOCKS.replace('#', "1").replace(' ', "0");
    let bits = digits.replace(['S', 'E'], "0");
    let commas = parted(&digits, ",");
    let empty_floor = parted(BLOCKS, ",").replace(' ', "");
    for text in [
        commas.clone(),
        parted(&digits, ";"),
        parted(&digits, "\t"),
        parted(&digits, ", "),
        commas.replace('\n', ",\n"),
        commas.replace('1', "1.0").replace('S', "\"S\""),
        format!("[[{}]]", commas.trim().replace('\n', "],\n [")),
        format!("sep=,\n5,7,,,,,\nV1,V2,V3,V4,V5,V6,V7\n{commas}"),
        format!(",,,,,,,\n,{}", empty_floor.trim().replace('\n', "\n,")),
        parted(&bits, " ").replace('1', "1.0e+00"),
        format!("[[{}]]", parted(&bits, " ").trim().replace('\n', "]\n [")),
        format!(",0,1,2,3,4,5,6\n0,{}", commas.trim().replace('\n', "\n4,")),
        // These commas are floor.
        parted(&BLOCKS.replace(' ', ","), " "),
        BLOCKS.replace(' ', ","),
    ] {
        assert_reads(&text, "", "3x2 0,0 ESE");
    }
    assert_reads("4,3,,\n,S,X,\n,X,X,E\n,,,\n", "", "4x3 1,0 WSSEEEN");
    assert_reads(",,,\nS,X,E,\n,X,,\n", "", "4x3 0,1 NEES");
    assert_reads("0,1,2,3\n0,1,0,0\n0,0,0,1\n1,1,0,0", "", "4x3 0,0 SEESE");
    assert_reads("0,0,0,0\n2,0,0,3\n0,1,1,0", "", "4x3 0,1 EEE");
}

#[test]
fn box_lines_of_any_weight_and_colours_read_alike() {
    let weights = ["━┃┏┓┗┛┣┳╸╹", "═║╔╗╚╝╠╦═║", "─│╭╮╰╯├┬╴╵"];
    for weight in weights {
        let mut text = BOXES.to_owned();
        for (light, other) in "─│┌┐└┘├┬╴╵".chars().zip(weight.chars()) {
            text = text.replace(light, &other.to_string());
        }
        assert_reads(&text, "", "3x2 0,0 ESE");
    }
    for text in [
        format!("┌──────┐\n│ Maze │\n└──────┘\n\n{BOXES}"),
        "┌──────┐\n│ Maze │\n└──────┘\n _____\n|_  | |\n|_____|".to_owned(),
        "┌───┬─┐\n├─╴ ╵ │\n└─────┘".to_owned(),
        "┌─┬┐\n├╴╵│\n└──┘".to_owned(),
        BOXES.replace(['┌', '┐', '└', '┘', '├', '┬', '╴', '╵'], "+"),
        BOXES.replace('│', "\u{1b}[1;34m│\u{1b}[0m"),
        BLOCKS.replace('#', "\u{1b}[41m#\u{1b}[m"),
    ] {
        assert_reads(&text, "", "3x2 0,0 ESE");
    }
}

#[test]
fn a_wall_of_0_is_known_by_its_frame_and_a_grid_that_could_be_either_is_refused() {
    let spelt = |text: &str, [wall, floor]: [&str; 2]| text.replace('#', wall).replace(' ', floor);
    let gaps = "# #####\n#   # #\n### # #\n#     #\n##### #\n";
    let cave = "######\n#S  ##\n## #E#\n##   #\n######\n";
    let digits = BLOCKS.replace('S', "2").replace('E', "3");
    for (text, expected) in [
        (BLOCKS, "3x2 0,0 ESE"),
        (&digits, "3x2 0,0 ESE"),
        (&BLOCKS.replace(['S', 'E'], " "), "3x2 0,0 ESE"),
        (gaps, "3x2 0,0 ESE"),
        (cave, "6x5 1,1 ESSEEN"),
    ] {
        for separator in ["", " ", ","] {
            assert_reads(&parted(&spelt(text, ["0", "1"]), separator), "", expected);
            assert_reads(&parted(&spelt(text, ["1", "0"]), separator), "", expected);
        }
    }
    // Programs for numbers write many zeros in each cell.
    for decimals in [".00", ".000000000000000000e+00", "E+00"] {
        for separator in [" ", ",", "\t"] {
            let mut table = parted(&spelt(&digits, ["0", "1"]), separator);
            table = table.split_inclusive(char::is_numeric).collect::<Vec<_>>().join(decimals);
            assert_reads(&table, "", "3x2 0,0 ESE");
        }
    }
    let padded = parted(&spelt(&digits, ["0", "1"]), ",0").replace("\n0", "\n00");
    assert_reads(&format!("0{padded}"), "", "3x2 0,0 ESE");
    // Open fields, whose floor is all round them.
    assert_reads("00000\n02000\n00110\n00030\n00000", "", "5x5 1,1 SSEE");
    assert_reads("00000\n00100\n00100\n00000\n00000", "", "5x5 0,0 EEEESSSS");

    let blocked = BLOCKS.replace("### #", "#####");
    let blocked_room = "########\n#S  #  #\n# # #E #\n#   #  #\n########";
    for text in [
        spelt(&blocked, ["0", "1"]),
        spelt(&blocked, ["1", "0"]),
        spelt(blocked_room, ["0", "1"]),
        spelt(&gaps.replace("#     #", "      #"), ["0", "1"]),
        "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1".to_owned(),
    ] {
        assert!(Maze::from_text(&text).is_err(), "\n{text}");
    }
}

/// The marks that a refusal proposes.
#[track_caller]
fn proposed(text: &str, marks: &str, rules: Rules) -> String {
    let mut plan = Plan::from(with_marks(marks));
    plan.rules = rules;
    let Err(ReadError::Unmarked { marks, .. }) = plan.read(text) else { panic!("\n{text}") };
    marks.iter().map(Marks::to_string).collect::<Vec<_>>().join(" or ")
}

#[test]
fn a_lone_mark_is_not_passed_over_for_a_corner_or_a_gap() {
    let lone = BLOCKS.replace('S', "*").replace('E', "o");
    let gaps = "# #####\n#   # #\n### # #\n#     #\n##### #\n";
    let posts = "+---+---+\n| o     |\n+---+   +\n| *     |\n+---+---+\n";
    for (text, marks, expected) in [
        (lone.as_str(), "", "entry=o,exit=*"),
        (&lone.replace(' ', "."), "", "entry=o,exit=*"),
        (&parted(&lone.replace(' ', "0").replace('#', "1"), ","), "", "wall=1,entry=o,exit=*"),
        (posts, "", "entry=o,exit=*"),
        ("#####\n#o.*#\n#####", "", "entry=o,exit=*"),
        (&posts.replace(" o ", "oo "), "", "entry=o,exit=*"),
        (&BLOCKS.replace('E', "x"), "", "exit=x"),
        (&BLOCKS.replace('S', ">"), "", "entry=>"),
        (&gaps.replace("#   #", "#o *#"), "", "entry=o,exit=*"),
        (&lone, "entry=o", "entry=o,exit=*"),
        (&BLOCKS.replace('S', "P"), "wall=#", "wall=#,entry=P"),
        // Marks cannot tell two ends apart that are drawn alike.
        (&BLOCKS.replace(['S', 'E'], "*"), "", ""),
    ] {
        assert_eq!(proposed(text, marks, Rules::Walk), expected, "\n{text}");
    }
    assert_reads(&BLOCKS.replace("S  ", "So*"), "", "3x2 0,0 ESE");
    assert_reads(&gaps.replacen("# #", "#v#", 1), "", "3x2 0,0 ESE");
    assert_reads("# #####\n#***# #\n###*# #\n#  ***#\n##### #", "", "3x2 0,0 ESE");
    assert_reads("#####\n#...#\n#####", "", "2x1 0,0 E");
    let mut recipe = Recipe::default();
    (recipe.entry, recipe.exit) = (Some(Cell::new(0, 0)), Some(Cell::new(2, 1)));
    assert!(recipe.read(&lone).is_ok());
}

#[test]
fn marks_are_proposed_only_if_they_win_and_never_inside_out() {
    let rocks = "__0____\n+____0_\n___=___\n_0____0\n____0__\n";
    assert_eq!(proposed(rocks, "", Rules::Ice), "wall=0,entry=+,exit==");
    let spelt = |text: &str| text.replace('#', "W").replace(' ', "-").replace('S', "P");
    assert_eq!(proposed(&spelt(BLOCKS), "", Rules::Walk), "wall=W,entry=P");
    // Only a walk on its walls would win this one.
    assert_eq!(proposed(&spelt(&BLOCKS.replace("### #", "#####")), "", Rules::Walk), "");
    assert_eq!(
        proposed(&spelt("########\n#  S#  #\n# # #E #\n#   #  #\n########"), "", Rules::Walk),
        ""
    );
    let past_the_turn = "#######\n#P    #\n### ###\n###$###\n#######";
    assert_eq!(proposed(past_the_turn, "", Rules::Walk), "entry=P,exit=$");
    // On ice it is won only the other way round.
    assert_eq!(proposed(past_the_turn, "", Rules::Ice), "entry=$,exit=P");
    assert_eq!(proposed(&past_the_turn.replace('P', "S"), "", Rules::Ice), "");
}

#[test]
fn a_second_maze_is_refused_at_its_line() {
    let (blocks, boxes) = (BLOCKS.replace(['S', 'E'], " "), BOXES.to_owned());
    for text in [parted(&blocks.replace(' ', "."), ","), blocks, boxes] {
        let refusal = Maze::from_text(&format!("{text}\n{text}")).unwrap_err().to_string();
        assert!(refusal.starts_with("line 7, column 1: a second maze"), "{refusal}");
    }
}

#[test]
fn a_few_long_lines_and_many_short_ones_are_too_large() {
    for (wall, side) in [("─", "│\n"), ("#", "#\n")] {
        let long = wall.repeat(50_000) + "\n";
        let text = [long.as_str(), &side.repeat(50_000), &long].concat();
        assert_eq!(Maze::from_text(&text), Err(Error::TooLarge.into()));
    }
}

#[test]
fn each_reading_and_each_refusal_is_told_in_a_line() {
    let sandbox = Sandbox::new();
    let mut told = Vec::new();
    for (text, options) in [
        (format!("Title\n=====\n{BLOCKS}The end\n"), ""),
        (BOXES.to_owned(), "--entry 1,0"),
        (BLOCKS.to_owned(), "--ends longest"),
        ("S.#\n#..\n##E".to_owned(), ""),
        ("1 1 0\n0 1 0\n0 1 1".to_owned(), ""),
        ("1 1 0\n0 1 0\n0 1 1".to_owned(), "--marks wall=0"),
        (BLOCKS.replace('S', "P").replace('E', "$"), ""),
        (BLOCKS.replace(' ', "-"), ""),
        (BLOCKS.replace('#', "0").replace('S', "m"), ""),
        (BOXES.replace("     │", " ? ? │"), ""),
        (BLOCKS.to_owned(), "--marks entry=P"),
        (BLOCKS.to_owned(), "--marks wall=%"),
        (BLOCKS.to_owned(), "--marks start=S"),
        ("S..#\n.#.\n#..E".to_owned(), ""),
        ("S..#\n.#...\n#..E".to_owned(), ""),
        ("S  #\n #\n\n#  E".to_owned(), ""),
        ("1,1,1,1\n1,-1,0,1\n1,1,1,1".to_owned(), ""),
        ("TRUE,TRUE,TRUE\nTRUE,FALSE,FALSE\nTRUE,TRUE,TRUE".to_owned(), ""),
        ("┌───────┐\n│S..#...│\n│.#.#.#.│\n│.#...#E│\n└───────┘".to_owned(), ""),
        ("255 255 255\n255 0 255\n0 0 255".to_owned(), ""),
        ("1111\n1001\n1111\n\n1,1\n2,1".to_owned(), ""),
        (BOXES.replace("├───╴", "├─ ─╴"), ""),
        (BOXES.replace("S     │", "S    │ "), ""),
        (BOXES.replace("\n└───────────┘", ""), ""),
    ] {
        sandbox.write("m", &text);
        let run = sandbox.run(&format!("export --maze m {options}"));
        told.push(format!("{}\n$ {options}\n{}", text.trim_end(), run.stderr));
        // What a refusal proposes must read the drawing.
        if let Some((_, marks)) = run.stderr.trim_end().split_once("as with ") {
            for marks in marks.split(" or ") {
                sandbox.shell(&format!("warren export --maze m {marks}")).succeeds();
            }
        }
    }
    snapshot("grid_readings", &told.join("\n"));
}

#[test]
fn marks_serve_a_level_and_verify_and_need_a_maze() {
    let sandbox = Sandbox::new();
    sandbox.run("show --marks wall=0").exits(2).says("name the drawing with --maze");
    sandbox.write("m.txt", BLOCKS.replace('#', "0"));
    sandbox.write("m.png", png(BLOCKS, [&[4], &[4]]));
    sandbox.run("init --maze m.txt --marks wall=0").succeeds();
    assert_eq!(sandbox.build("")["solution"], "ESE");
    sandbox.run("verify out --maze m.txt --marks wall=0").succeeds().says("read m.txt as 3x2");
    sandbox.run("verify out --maze m.png").succeeds().says("read m.png as 3x2");

    sandbox.write("warren.toml", "marks = 'wall=0'\n[[level]]\n[[level]]\nmaze = 'm.txt'\n");
    assert_eq!(sandbox.build("")["levels"][1]["solution"], "ESE");
}

/// The hex maze that has a cell for each character of a grid of `#`, `.`, `S` and `E`.
fn cell_for_cell(rows: &[Vec<char>], [entry, exit]: [Cell; 2]) -> Result<Maze, Error> {
    let is_free = |cell: Cell| {
        rows.get(cell.y as usize)
            .and_then(|row| row.get(cell.x as usize))
            .is_some_and(|&c| c != '#')
    };
    let mut hex = String::new();
    for (row, y) in rows.iter().zip(0..) {
        for cell in (0..row.len() as u32).map(|x| Cell::new(x, y)) {
            let mut walls = 0;
            for (way, bit) in Direction::ALL.into_iter().zip([1, 2, 4, 8]) {
                walls += if is_free(cell) && is_free(beside(cell, way)) { 0 } else { bit };
            }
            hex.extend(char::from_digit(walls, 16));
        }
        hex.push('\n');
    }
    Maze::from_hex(&format!("{hex}\n{entry}\n{exit}\n"))
}

fn beside(Cell { x, y }: Cell, way: Direction) -> Cell {
    match way {
        Direction::North => Cell::new(x, y.wrapping_sub(1)),
        Direction::East => Cell::new(x + 1, y),
        Direction::South => Cell::new(x, y + 1),
        Direction::West => Cell::new(x.wrapping_sub(1), y),
    }
}

/// A maze in box lines, with posts so many characters apart.
fn in_boxes(maze: &Maze, [across, down]: [u32; 2]) -> String {
    const BY_ARMS: [char; 16] =
        [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
    let (width, height) = (maze.size().width(), maze.size().height());
    let is_open = |x, y, way| x < width && y < height && maze.grid().is_open(Cell::new(x, y), way);
    // Whether a wall runs east, or south, from a character.
    let east = |x: u32, y: u32| {
        y.is_multiple_of(down)
            && x < width * across
            && !is_open(x / across, y / down, Direction::North)
    };
    let south = |x: u32, y: u32| {
        x.is_multiple_of(across)
            && y < height * down
            && !is_open(x / across, y / down, Direction::West)
    };
    let mut text = String::new();
    for y in 0..=height * down {
        for x in 0..=width * across {
            let arms =
                [south(x, y.wrapping_sub(1)), east(x, y), south(x, y), east(x.wrapping_sub(1), y)];
            text.push(
                BY_ARMS[arms
                    .iter()
                    .zip([1, 2, 4, 8])
                    .map(|(&has, bit)| usize::from(has) * bit)
                    .sum::<usize>()],
            );
        }
        text.push('\n');
    }
    text
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_random_grid_in_any_form_reads_back_equal_or_is_refused(
        (width, height) in (4..12_usize, 3..10_usize),
        tiles in "(#|[.]|[.]){108}",
        ends: [Index; 2],
        (alphabet, marks) in select(&[
            ("#.SE", ""), ("# SE", ""), ("10SF", ""), ("1023", ""), ("XOAB", ""), ("█·sg", ""),
            ("01SE", "wall=0"), ("W-P*", "wall=W,entry=P,exit=*"), ("#.ES", "entry=E,exit=S"),
        ][..]),
        separator in select(&["", " ", ",", ";", "\t", ", "][..]),
        heading in select(&["", "{h} {w}\n", "Level one\n\n", "\u{1b}[31m"][..]),
        block in 1..5_usize,
    ) {
        let mut tiles: Vec<char> = tiles.chars().take(width * height).collect();
        let places = ends.map(|end| end.index(tiles.len()));
        (tiles[places[0]], tiles[places[1]]) = ('S', 'E');
        let ends = places.map(|place| Cell::new((place % width) as u32, (place / width) as u32));
        let rows: Vec<Vec<char>> = tiles.chunks(width).map(<[char]>::to_vec).collect();
        // A row or a column of only spaces may be a margin, and so may floor beyond a closed wall.
        let has_line_of = |tile: char| {
            rows.iter().any(|row| row.iter().all(|&own| own == tile))
                || (0..width).any(|x| rows.iter().all(|row| row[x] == tile))
        };
        prop_assume!(!has_line_of('#') && ends[0] != ends[1]);
        prop_assume!(alphabet != "# SE" || !(has_line_of('.') || separator == " "));
        let expected = cell_for_cell(&rows, ends);

        let plain: String = rows.iter().map(|row| String::from_iter(row) + "\n").collect();
        let spell = |tile| "#.SE".find(tile).and_then(|place| alphabet.chars().nth(place)).unwrap_or(tile);
        let grid = parted(&plain.chars().map(spell).collect::<String>(), separator);
        let text = heading.replace("{h}", &height.to_string()).replace("{w}", &width.to_string()) + &grid;
        match with_marks(marks).read(&text) {
            Ok(maze) => prop_assert_eq!(Ok(maze), expected.clone(), "\n{}", text),
            // A grid of spaces may not show where it ends, nor one with few walls what they are.
            // Among digits, either may be the wall.
            Err(ReadError::Unmarked { marks, .. }) if alphabet.starts_with("10") && !marks.is_empty() => {}
            Err(error) => prop_assert!(
                expected.is_err() || alphabet == "# SE" || rows.iter().filter(|row| row.contains(&'#')).count() < 2,
                "{}:\n{}", error, text
            ),
        }
        let mut recipe = Recipe::default();
        [recipe.entry, recipe.exit] = ends.map(Some);
        if let Ok(maze) = read_png(&png(&plain, [&[block], &[block]]), recipe) {
            prop_assert_eq!(Ok(maze), expected, "\n{}", plain);
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_maze_in_box_lines_reads_back_equal(
        (width, height) in (5..14_u32, 5..12_u32),
        seed: u32,
        loops in select(&[0, 50][..]),
        algorithm in select(Algorithm::ALL),
        pitch in select(&[[4, 2], [3, 2], [2, 2], [2, 1], [3, 1], [1, 1], [6, 3]][..]),
    ) {
        let mut recipe = recipe(&format!("{width}x{height}"), seed, algorithm, Difficulty::Raw);
        recipe.loops = loops;
        let maze = recipe.generate().unwrap();
        let text = in_boxes(&maze, pitch);
        prop_assert_eq!(Maze::from_text(&text), Ok(maze), "\n{}", text);
    }
}

//! The hex format, as Warren and as other programs write it.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::maze::{
    Algorithm, Cell, Deviation, Difficulty, Direction, End, Error, Maze, TextPosition,
};

use crate::oracle::recipe;
use crate::seeded;

const CLEAN: &str = "D53\n956\nC57\n\n0,0\n2,2\nEESWWSEE\n";

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    for text in [
        CLEAN.to_lowercase(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \n"),
        format!("\u{feff}{CLEAN}\n\n"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace("EESW", "EESW\n"),
        format!("{CLEAN}routes tried: 1\n"),
        format!("{CLEAN}new\n"),
        CLEAN.replace("EESWWSEE", "made on a Tuesday"),
        "D53\n956\nC57\n\n(0, 0)\n[2, 2]\n".to_owned(),
    ] {
        let maze = Maze::from_hex(&text).unwrap();
        assert_eq!((maze.to_hex().as_str(), maze.notes()), (CLEAN, &[][..]), "{text:?}");
    }
}

#[test]
fn a_doubtful_file_is_read_with_a_note() {
    let notes = |text: &str| Maze::from_hex(text).unwrap().notes().to_vec();
    let (entry, exit) = (Cell::new(0, 0), Cell::new(1, 0));
    assert_eq!(notes("D53\n956\nC57\n\n1,1\n2,1\nE\n"), []);
    assert_eq!(
        notes("D53\n93A\nEC6\n\n1,1\n2,1\nE\n"),
        [Deviation::PathCountsFromOne { entry, exit }]
    );
    assert_eq!(
        notes("D53\n93A\nEC6\n\n1,1\n2,1\nE\nroutes tried: 1\n"),
        [Deviation::PathCountsFromOne { entry, exit }]
    );
    for path in ["SS", "EESWWSEEW", "EESXWSEE", "SS\nroutes tried: 1"] {
        assert_eq!(notes(&CLEAN.replace("EESWWSEE", path)), [Deviation::PathDoesNotFit], "{path}");
    }
    assert_eq!(
        notes("D7\nD7\n\n0,0\n1,0\n"),
        [Deviation::Unreachable { cells: 2, first: Cell::new(0, 1) }]
    );
    assert_eq!(notes("913\n802\nC46\n\n0,0\n1,0\n"), [Deviation::OpenArea(entry)]);
}

#[test]
fn a_broken_file_is_refused_at_its_place() {
    let refusal = |text: &str| Maze::from_hex(text).unwrap_err();
    let (first, second) = (Cell::new(0, 0), Cell::new(0, 1));
    assert_eq!(refusal(""), Error::NoRows);
    assert_eq!(refusal("D7\n\n0,0\n"), Error::MissingEnd(End::Exit));
    assert_eq!(refusal("D7\n\n0,0\n1,x\n"), Error::EndSyntax { line: 4, end: End::Exit });
    assert_eq!(refusal("D7\n\n0 0\n1 0\n"), Error::EndSyntax { line: 3, end: End::Entry });
    assert_eq!(
        refusal("57\n\n0,0\n1,0\n"),
        Error::OpenBorder { cell: first, side: Direction::West }
    );
    assert_eq!(
        refusal("DF\n\n0,0\n1,0\n"),
        Error::WallsDisagree { cell: first, side: Direction::East }
    );
    assert_eq!(refusal("D7\nD7\n\n0,0\n0,1\n"), Error::NoWayOut { entry: first, exit: second });
    assert_eq!(refusal("D7\nFF\n\n0,0\n0,1\n"), Error::EndSolid { end: End::Exit, cell: second });
    assert!(matches!(refusal("D7\n\n0,0\n2,0\n"), Error::EndOutside { end: End::Exit, .. }));
    let stray = refusal("DG\n\n0,0\n1,0\n");
    assert!(matches!(stray, Error::Symbol { at: TextPosition { line: 1, column: 2, .. }, .. }));
}

#[test]
fn a_second_maze_is_refused_at_its_line() {
    let no_path = CLEAN.replace("EESWWSEE\n", "");
    for (text, line) in [
        (format!("{CLEAN}\n{CLEAN}"), 9),
        (format!("{CLEAN}{CLEAN}"), 8),
        (format!("{no_path}{}", CLEAN.to_lowercase()), 7),
        (format!("{CLEAN}\nMaze 2\nD7\n\n0,0\n1,0\n"), 10),
        (format!("{CLEAN}\nB\nE\n"), 9),
    ] {
        assert_eq!(Maze::from_text(&text), Err(Error::SecondMaze { line }.into()), "{text}");
    }
    assert!(Maze::from_text(&format!("{CLEAN}9137\n")).is_ok());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn hex_round_trips(width in 1..14_u32, height in 2..12_u32, seed: u32, loops in 0..=100_u8, algorithm in select(Algorithm::ALL)) {
        let mut recipe = recipe(&format!("{width}x{height}"), seed, algorithm, Difficulty::Raw);
        (recipe.loops, recipe.stamp) = (loops, "4".parse().ok());
        let maze = recipe.generate().unwrap();
        let read = Maze::from_hex(&maze.to_hex()).unwrap();
        prop_assert_eq!((read.to_hex(), read.notes()), (maze.to_hex(), &[][..]));
        prop_assert_eq!(read, maze);
    }

    #[test]
    fn any_damage_is_refused_or_gives_a_solvable_maze(at: Index, cut in 0..4_usize, junk in "[0-9A-F,\n-]{0,12}|\\PC{0,4}") {
        let mut text = CLEAN.to_owned();
        let at = at.index(text.len());
        text.replace_range(at..text.len().min(at + cut), &junk);
        match Maze::from_hex(&text) {
            Ok(maze) => prop_assert_eq!(maze.solve().end(), maze.exit()),
            Err(error) => prop_assert!(error.to_string().contains([':', ','])),
        }
    }
}

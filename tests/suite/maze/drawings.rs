//! Mazes that are drawn in text, as Warren, people and other programs draw them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::draw::{self, Style};
use warren::maze::{Algorithm, Cell, Deviation, Difficulty, End, Error, Maze, ReadError, Recipe};
use warren::puzzle::Board;

use crate::oracle::recipe;
use crate::{seeded, snapshot};

/// One maze, and below it that maze in each kind of drawing.
const HEX: &str = "D3B\nD46\n\n0,0\n2,1\nESE\n";
const POSTS: &str = "+---+---+---+\n| s     |   |\n+---+   +   +\n|         t |\n+---+---+---+\n";
const COMPACT: &str = " ___________\n|_s_    |   |\n|_________t_|\n";
const BLOCKS: &str = "#######\n#S  # #\n### # #\n#    E#\n#######\n";

fn read(text: &str) -> Maze {
    Maze::from_text(text).unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

#[track_caller]
fn assert_reads_as_hex(text: &str) {
    let maze = read(text);
    assert_eq!((maze.to_hex().as_str(), maze.notes()), (HEX, &[][..]), "\n{text}");
}

fn ends(maze: &Maze) -> String {
    format!("{} to {}", maze.entry(), maze.exit())
}

#[test]
fn each_kind_of_drawing_reads_as_the_same_maze() {
    for text in [
        HEX,
        POSTS,
        "o---o---o---o\n| S     |   |\no---o   o   o\n|         G |\no---o---o---o",
        "+--+--+--+\n|@    |  |\n+--+  +  +\n|       E|\n+--+--+--+",
        "+-+-+-+\n|S  | |\n+-+ + +\n|    E|\n+-+-+-+",
        "+--+--+--+\n|S    |  |\n|     |  |\n+--+  +  +\n|        |\n|       E|\n+--+--+--+",
        "+-------+---+\n| s     |   |\n+---+   +   +\n|         t |\n+---+---+---+",
        COMPACT,
        COMPACT.trim(),
        "   ___\n|_  | |\n|____ |",
        BLOCKS,
        &BLOCKS.replace('#', "█"),
        &BLOCKS.replace('#', "X").replace(' ', "."),
        &BLOCKS.replace('#', "*"),
        &BLOCKS.replace('#', "1").replace(' ', "0"),
        &BLOCKS.replace(' ', "  ").replace('#', "██").replace('S', "S ").replace('E', "EE"),
        &BLOCKS.chars().flat_map(|symbol| [symbol, ' ']).collect::<String>().replace("\n ", "\n"),
        "#############\n# S     #   #\n#####   #   #\n#         E #\n#############",
    ] {
        assert_reads_as_hex(text);
    }
}

#[test]
fn what_surrounds_a_drawing_changes_nothing() {
    for drawing in [POSTS, COMPACT, BLOCKS] {
        for text in [
            format!("My maze\n=======\n\n{drawing}"),
            format!("# Level 1 #\n{drawing}\ns start, t finish\n"),
            format!("2018\n```\n{drawing}```\n"),
            format!("\u{feff}\n\n{drawing}\n\n"),
            drawing.replace('\n', "\r\n"),
            drawing.replace('\n', "  \n\n"),
            drawing.replace(' ', "\u{a0}"),
            format!("\n{drawing}").replace('\n', "\n\t"),
        ] {
            assert_reads_as_hex(&text);
        }
    }
}

#[test]
fn path_marks_change_nothing() {
    for text in [
        "+---+---+---+\n| s * * |   |\n+---+ * +   +\n|     * * t |\n+---+---+---+",
        "o---o---o---o\n| S   o |   |\no---o   o   o\n|     o   G |\no---o---o---o",
        " ___________\n|_s_  v |   |\n|_____>___t_|",
        "#######\n#S..# #\n###.# #\n#  ..E#\n#######",
    ] {
        assert_reads_as_hex(text);
    }
}

#[test]
fn gaps_in_the_outer_wall_are_the_ends() {
    for text in [
        "+   +---+---+\n|       |   |\n+---+   +   +\n|           |\n+---+---+   +",
        "+---+---+---+\n        |   |\n+---+   +   +\n|\n+---+---+---+",
        "   +---+---+---+\n-> S       |   |\n   +---+   +   +\n   |             ->\n   +---+---+---+",
        "# #####\n#   # #\n### # #\n#     #\n##### #",
        "#######\n    # #\n### # #\n#\n#######",
        "#S#####\n#   # #\n### # #\n#     E\n#######",
    ] {
        assert_reads_as_hex(text);
    }
    assert_eq!(ends(&read("#E###\n#   #\n### #")), "1,0 to 0,0");
    assert_eq!(ends(&read("+--+--+\n\n+--+--+")), "0,0 to 1,0");
}

#[test]
fn the_exit_is_the_nearest_of_several_and_a_start_outranks_the_player() {
    assert_eq!(ends(&read(&BLOCKS.replace("# #\n###", "#G#\n###"))), "0,0 to 2,1");
    assert_eq!(ends(&read(&POSTS.replace("s    ", "s   @"))), "0,0 to 2,1");
    let spare_gap = read(&BLOCKS.replace("#    E", "     E"));
    assert!(matches!(spare_gap.notes(), [Deviation::GapsClosed { gaps: 1, .. }]));
    assert_eq!(spare_gap, read(HEX));
}

#[test]
fn ends_that_are_not_drawn_are_given_or_else_the_corners() {
    let bare = BLOCKS.replace(['S', 'E'], " ");
    let maze = read(&bare);
    assert_eq!(maze, read(HEX));
    assert!(matches!(
        maze.notes(),
        [
            Deviation::EndNotDrawn { end: End::Entry, .. },
            Deviation::EndNotDrawn { end: End::Exit, .. }
        ]
    ));

    let mut recipe = Recipe::default();
    (recipe.entry, recipe.exit) = (Some(Cell::new(2, 0)), Some(Cell::new(0, 1)));
    for text in [bare.as_str(), BLOCKS, &BLOCKS.replace('E', "S")] {
        let maze = recipe.read(text).unwrap();
        assert_eq!((ends(&maze).as_str(), maze.notes()), ("2,0 to 0,1", &[][..]));
    }

    // An end that is given leaves the other at its own gap.
    let gaps = "# #####\n#   # #\n### # #\n#     #\n##### #";
    for (entry, exit, expected) in
        [(Some(Cell::new(1, 0)), None, "1,0 to 2,1"), (None, Some(Cell::new(1, 1)), "0,0 to 1,1")]
    {
        let mut recipe = Recipe::default();
        (recipe.entry, recipe.exit) = (entry, exit);
        assert_eq!(ends(&recipe.read(gaps).unwrap()), expected);
    }

    // The corners are those of the largest piece, and given ends may choose another piece.
    let two_pieces = "#######\n#   # #\n# ### #\n#   # #\n#######";
    assert_eq!(ends(&read(two_pieces)), "0,0 to 1,1");
    recipe.exit = None;
    assert_eq!(ends(&recipe.read(two_pieces).unwrap()), "2,0 to 2,1");
}

#[test]
fn blocks_off_the_grid_are_read_a_character_a_cell() {
    let maze = read("######\n#S  ##\n## #E#\n##   #\n######");
    assert_eq!(
        (maze.size().to_string(), maze.solve().to_string()),
        ("6x5".into(), "ESSEEN".into())
    );
    assert!(matches!(maze.notes(), [Deviation::BlocksOffGrid { .. }]));
}

#[test]
fn what_is_ambiguous_is_refused_at_its_place() {
    let texts = [
        POSTS.replace("s     |", "s    | "),
        POSTS.replace("s     |", "s      |"),
        POSTS.replace("+---+   +", "+---+ - +"),
        POSTS.replace("+---+   +", "+--+    +"),
        POSTS.replacen("+---+---+---+", "+---+---+--+", 1),
        POSTS.replace("+---+   +   +\n", ""),
        POSTS.replace("t |\n+---+---+---+", "t |"),
        POSTS.replace("s    ", "s   S"),
        POSTS.replace("s    ", "s   F"),
        POSTS.replace(" s  ", "   s"),
        POSTS.replace("|   |", "|###|"),
        format!("{POSTS}\n{POSTS}"),
        COMPACT.replace("_s_", "_s "),
        COMPACT.repeat(2),
        BLOCKS.replace("### # #", "### # ##"),
        BLOCKS.replace("### # #", "## # #"),
        BLOCKS.replace('E', "B"),
        "# # ###\n#   # #\n### # #\n#     #\n##### #".to_owned(),
        BLOCKS.replace("### #", "#####"),
        "Dear diary,\nno maze today.".to_owned(),
    ];
    let refusals = texts.map(|text| {
        let error = Maze::from_text(&text).unwrap_err();
        format!("{}\n=> {error}\n", text.trim_end())
    });
    snapshot("drawing_refusals", &refusals.join("\n"));
}

#[test]
fn a_broken_hex_maze_is_refused_as_hex_whatever_it_looks_like() {
    for text in ["111\n101\n111\n\n0,0\n1,0", "FFF\nF0F\nFFF", &format!("{POSTS}{HEX}"), "D7\n"] {
        assert_eq!(Maze::from_text(text), Err(ReadError::Maze(Maze::from_hex(text).unwrap_err())));
    }
    let cut_off = Maze::from_text("#######\n#S  #E#\n##### #\n#     #\n#######");
    assert!(matches!(cut_off, Err(ReadError::Maze(Error::NoWayOut { .. }))));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_text_export_reads_back_equal(
        (width, height) in (1..14_u32, 1..12_u32).prop_filter("two cells", |&size| size != (1, 1)),
        seed: u32,
        loops in select(&[0, 30, 100][..]),
        algorithm in select(Algorithm::ALL),
        ends: [Index; 2],
    ) {
        let mut recipe = recipe(&format!("{width}x{height}"), seed, algorithm, Difficulty::Raw);
        let cells: Vec<Cell> = recipe.final_size().cells().collect();
        [recipe.entry, recipe.exit] = ends.map(|end| Some(*end.get(&cells)));
        prop_assume!(recipe.entry != recipe.exit);
        (recipe.loops, recipe.stamp) = (loops, "4".parse().ok());
        if width > 2 && height > 2 && seed % 2 == 0 {
            (recipe.entry, recipe.exit, recipe.mask) = (None, None, "#..\n..#\n#..".parse().ok());
        }
        let maze = recipe.generate().unwrap();
        for route in [None, Some(&maze.solve())] {
            for &style in Style::ALL {
                let read = read(&draw::text_in(style, &Board::of(&maze), route));
                prop_assert_eq!((&read, read.notes()), (&maze, &[][..]));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_damage_is_refused_or_gives_a_solvable_maze(
        drawing in select(&[
            POSTS, COMPACT, BLOCKS, "", "#", "S..#\n.#..\n..#E", "S #  \n #  #\n   E ", "2,0,1\n1,0,0\n1,1,3",
            "┌───┬───┐\n│ S   E │\n└───┴───┘", "┌─┬┐\n├╴╵│\n└──┘",
        ][..]),
        marks in select(&["", "", "wall=#", "wall=0|", "entry=o,exit=.", "wall=\x7f"][..]),
        damage in prop::collection::vec((any::<Index>(), 0..5_usize, "[-+o|_# \n\tSE@.,01─│┼\x1b]{0,9}|\\PC{0,2}"), 1..5),
        given in prop::option::weighted(0.2, (0..4_u32, 0..3_u32)),
    ) {
        let mut symbols: Vec<char> = drawing.chars().collect();
        for (at, cut, junk) in damage {
            let at = at.index(symbols.len() + 1);
            symbols.splice(at..symbols.len().min(at + cut), junk.chars());
        }
        let mut recipe = Recipe::default();
        recipe.marks = marks.parse().unwrap();
        recipe.exit = given.map(|(x, y)| Cell::new(x, y));
        match recipe.read(&String::from_iter(symbols)) {
            Ok(maze) => prop_assert_eq!(Maze::from_hex(&maze.to_hex()), Ok(maze)),
            Err(error) => prop_assert!(error.to_string().contains([':', ',']), "{error}"),
        }
    }
}

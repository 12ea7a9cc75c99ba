//! Puzzles that are drawn with their pieces, against the simulator.

use std::collections::HashMap;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::draw::{self, Mark, Style};
use warren::maze::{Cell, Difficulty, Direction, Maze, Size};
use warren::puzzle::{Key, Plan, Puzzle, ReadError, Role, Rules};
use warren::site::{Site, Stride, View, Walker};

use super::simulator::{Game, LETTERS, Layout, Position};
use super::sites::{any_options, assert_agrees};
use super::{CAVE, GRADES, mixed, rules_alone, sized};
use crate::common::{Sandbox, WON};
use crate::{seeded, snapshot};

const FOX_AND_KEY: &str = "\
+---+---+---+---+---+---+
|       |             t |
+   +   +   +---+---+   +
|   | F               A |
+   +   +---+---+   +---+
|       |           |   |
+   +---+   +   +---+   +
|     a     |     s     |
+---+---+---+---+---+---+
";

/// Key `b` opens a side room, and nothing else.
const SPARE_KEY: &str = " _______________________
|_b_  B |_a_     _A_  t |
|_________s_____|_______|
";

/// Door `A` must stop a slide, and a first move east takes its key.
const KEY_IS_A_TRAP: &str = " ___________________
| s   a             |
|        ___        |
|         t         |
|_____________A_____|
rules: ice
";

/// A corridor with these letters, a cell each.
pub(super) fn corridor(letters: &str) -> String {
    let cells: Vec<String> = letters.chars().map(|letter| format!(" {letter} ")).collect();
    let fence = "+---".repeat(cells.len()) + "+\n";
    format!("{fence}|{}|\n{fence}", cells.join(" "))
}

/// The walls are east and south of each cell in reading order.
fn drawing(width: u32, walls: &[(bool, bool)], letters: &HashMap<Cell, char>) -> String {
    let mut text = "+---".repeat(width as usize) + "+\n";
    let rows: Vec<&[(bool, bool)]> = walls.chunks_exact(width as usize).collect();
    for (row, y) in rows.iter().zip(0..) {
        let (mut cells, mut fence) = ("|".to_owned(), "+".to_owned());
        for (&(east, south), x) in row.iter().zip(0..) {
            let letter = letters.get(&Cell::new(x, y)).unwrap_or(&' ');
            write!(cells, " {letter} {}", if east || x + 1 == width { '|' } else { ' ' }).unwrap();
            fence += if south || y as usize + 1 == rows.len() { "---+" } else { "   +" };
        }
        writeln!(text, "{cells}\n{fence}").unwrap();
    }
    text
}

/// The open sides of each cell of that drawing.
fn ways(width: u32, walls: &[(bool, bool)]) -> HashMap<Cell, Vec<Direction>> {
    let size = Size::new(width, walls.len() as u32 / width).unwrap();
    let mut ways: HashMap<Cell, Vec<Direction>> =
        size.cells().map(|cell| (cell, Vec::new())).collect();
    for (cell, &(east, south)) in size.cells().zip(walls) {
        for (way, stands) in [(Direction::East, east), (Direction::South, south)] {
            if !stands && size.contains(cell.step(way)) {
                ways.entry(cell).or_default().push(way);
                ways.entry(cell.step(way)).or_default().push(way.opposite());
            }
        }
    }
    ways
}

fn check_review(puzzle: &Puzzle, game: &Game) {
    let (review, win) = (puzzle.review().unwrap(), game.win().unwrap());
    assert_eq!(puzzle.solve().len(), win.moves);
    assert_eq!(u64::from(review.shortest_solutions), win.ways);
    let spare_keys: Vec<char> = review.spare_keys.iter().map(Key::letter).collect();
    assert_eq!(spare_keys, game.spare_keys());
    let is_harmless =
        game.rules == Rules::Chase && game.on_foot().win().unwrap().moves == win.moves;
    assert_eq!(review.has_harmless_fox, is_harmless);

    let on_foot = game.maze.distances();
    let exit = game.maze.exit;
    let greedy = [
        game.false_steps(|cell| on_foot.get(&cell).copied().unwrap_or(usize::MAX)),
        game.false_steps(|cell| (cell.x.abs_diff(exit.x) + cell.y.abs_diff(exit.y)) as usize),
    ];
    assert!(greedy.iter().all(|&greedy| puzzle.figures().false_steps as usize <= greedy));
}

fn check_roles(puzzle: &Puzzle, game: &Game) {
    let (to_win, moves) = (game.moves_to_win(), game.win().unwrap().moves);
    let mut untold = game.letters.clone();
    untold.retain(|_, letter| !"ABCDE".contains(*letter));
    for piece in puzzle.roles() {
        let letter = untold[&piece.cell];
        let (cells, without) = if letter.is_ascii_digit() {
            (game.cells_of(letter), game.without(letter))
        } else {
            ([piece.cell].into(), game.without_piece_at(piece.cell))
        };
        untold.retain(|cell, _| !cells.contains(cell));
        let loses_by_it = |position: &Position| {
            let mut courses = LETTERS.iter().filter_map(|&way| game.play_in_full(position, way));
            !position.held.contains(&letter)
                && courses.any(|(next, entered)| {
                    !to_win.contains_key(&next) && entered.iter().any(|cell| cells.contains(cell))
                })
        };
        let moves_without = without.win().map(|win| win.moves as u32);
        let role = if moves_without != Some(moves as u32) {
            Role::Needed { moves_without }
        } else if letter != 'F' && to_win.keys().any(loses_by_it) {
            Role::Trap
        } else {
            Role::Idle
        };
        assert_eq!(piece.role, role, "{piece:?}");
    }
    assert_eq!(untold, HashMap::new());
}

fn check_refusal(error: ReadError, game: &Game) {
    let ReadError::Unwinnable { reason, marks, .. } = error else { panic!("{error}") };
    let mut safe: Vec<_> = game.explore().into_keys().collect();
    safe.retain(|position| !position.is_caught());
    for &cell in game.maze.ways.keys() {
        let is_reached = safe.iter().any(|position| position.player == cell);
        assert_eq!(marks.contains(&(cell, Mark::Searched)), is_reached, "{cell}");
    }
    for (cell, key) in game.letters.iter().filter(|(_, letter)| letter.is_lowercase()) {
        let is_held = safe.iter().any(|position| position.held.contains(key));
        let words = format!("key {key} at {cell} cannot be reached");
        assert_eq!(reason.contains(&words), !is_held, "{reason}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_board_with_pieces_anywhere_is_played_or_refused_as_the_simulator_has_it(
        (width, height) in (4..8_u32, 3..6_u32),
        walls in prop::collection::vec((prop::bool::weighted(0.3), prop::bool::weighted(0.3)), 35),
        (rules, keys) in (select(Rules::ALL), 0..=5_usize),
        (moss, snares, burrows, foxes) in (0..3_usize, 0..3_usize, 0..4_usize, 1..3_usize),
        places: [Index; 24],
        (view, stride, trail) in (select(View::ALL), select(Stride::ALL), any::<bool>()),
        mut options in any_options(),
    ) {
        let keys = if rules != Rules::Walk { keys % 4 } else if burrows == 0 { keys.max(1) } else { keys };
        let mut pieces = format!("st{}{}", &"aAbBcCdDeE"[..2 * keys], &"112233"[..2 * burrows]);
        pieces += &"F".repeat(if rules == Rules::Chase { foxes } else { 0 });
        pieces += &"!".repeat(if rules == Rules::Walk { 0 } else { snares });
        pieces += &"%".repeat(if rules == Rules::Ice { moss } else { 0 });
        let mut free: Vec<Cell> = Size::new(width, height)?.cells().collect();
        prop_assume!(pieces.len() <= free.len());
        let mut letters = HashMap::new();
        for (letter, place) in pieces.chars().zip(places) {
            letters.insert(free.swap_remove(place.index(free.len())), letter);
        }
        let walls = &walls[..(width * height) as usize];
        let text = drawing(width, walls, &letters);
        let read = rules_alone(rules).read(&text);

        let pieces: HashMap<Cell, char> = letters.extract_if(|_, letter| !"st".contains(*letter)).collect();
        let end = |wanted| *letters.iter().find(|&(_, &letter)| letter == wanted).unwrap().0;
        let (entry, exit) = (end('s'), end('t'));
        let game = Game::new(Layout { ways: ways(width, walls).into(), entry, exit }, rules, pieces);
        if game.win().is_none() {
            check_refusal(read.unwrap_err(), &game);
            return Ok(());
        }
        let puzzle = read.unwrap();
        let as_read = Game::of(&puzzle);
        prop_assert_eq!(&as_read.letters, &game.letters);
        prop_assert_eq!(puzzle.solve().len(), game.win().unwrap().moves);
        prop_assert!(game.is_won(game.replay(&super::letters(&puzzle)).last().unwrap()));
        prop_assert_eq!(puzzle.route().end(), exit);
        check_review(&puzzle, &as_read);
        check_roles(&puzzle, &as_read);
        if rules == Rules::Walk && burrows == 0 {
            (options.view, options.stride, options.trail) = (view, stride, trail);
        }
        assert_agrees(&puzzle, &options);

        // The walker must find no fault with the pages alone, either.
        let directory = tempfile::tempdir()?;
        Site::of_puzzle(&puzzle, &options)?.build(&directory)?;
        let verdict = Walker::new().check_directory(&directory)?;
        prop_assert_eq!(verdict.faults, [], "\n{}", text);
        let shows_all = options.view == View::Map && options.window == warren::site::WindowSize::Full && !options.trail;
        prop_assert!(verdict.unchecked == 0 || !shows_all, "\n{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_text_export_of_a_puzzle_reads_back_as_the_same_with_its_grade(
        (rules, keys) in (select(Rules::ALL), 0..=5_u8),
        (grade, seed, is_masked) in (select(&GRADES[..]), any::<u32>(), any::<bool>()),
    ) {
        let keys = if rules == Rules::Walk { keys.max(1) } else { keys % 3 };
        let mut plan = sized(mixed(rules, keys, grade, seed), "9x7");
        plan.maze.mask = if is_masked { CAVE.parse().ok() } else { None };
        let puzzle = plan.generate()?;
        // Only ice must be asked for.
        let reader = rules_alone(if rules == Rules::Ice { rules } else { Rules::Walk });
        for route in [None, Some(&puzzle.route())] {
            for &style in Style::ALL {
                let read = reader.read(&draw::text_in(style, &puzzle.board(), route))?;
                prop_assert_eq!(read.board(), puzzle.board());
                prop_assert!(read.notes().is_empty() && read.maze().notes().is_empty());
            }
        }
        if puzzle.notes().is_empty() && puzzle.maze().notes().is_empty() {
            let reviewed = puzzle.review().unwrap().grade;
            let rank = |grade| Difficulty::ALL.iter().position(|&other| other == grade);
            prop_assert!(rank(reviewed) >= rank(grade), "{reviewed}");
        }
    }
}

#[test]
fn a_letter_is_an_end_or_a_piece_by_what_else_is_drawn() {
    for (letters, exit, keys, has_fox) in [
        ("S  F", 3, 0, false),
        ("A  B", 3, 0, false),
        ("AB F", 1, 0, true),
        ("SE F", 1, 0, true),
        ("aSAF", 3, 1, false),
        ("aSAE", 3, 1, false),
        ("abcdSABCDE", 9, 4, false),
        ("abcdeSABCDEt", 11, 5, false),
        ("abcdeSABCDEF", 11, 5, false),
    ] {
        let puzzle = Puzzle::from_text(&corridor(letters)).unwrap();
        let board = puzzle.board();
        let read = (board.exit().x, board.locks().count(), !board.start().foxes.is_empty());
        assert_eq!(read, (exit, keys, has_fox), "{letters}");
    }
    let mut plan = Plan::default();
    plan.maze.exit = Some(Cell::new(1, 0));
    assert_eq!(
        plan.read(&corridor("S  F")).unwrap().board().cells_of(Mark::Fox).next(),
        Some(Cell::new(3, 0))
    );

    let blocks = "# Cage #\n#########\n#a S A t#\n#########";
    assert_eq!(Puzzle::from_text(blocks), Puzzle::from_text(&corridor("aSAt")));
    assert!(Maze::from_text(blocks).unwrap_err().to_string().contains("as a puzzle"));
}

#[test]
fn what_cannot_be_a_puzzle_is_refused_with_its_place_or_a_map() {
    let (sandbox, mut messages) = (Sandbox::new(), String::new());
    for (text, options) in [
        (corridor("as t"), ""),
        (corridor("sA t"), ""),
        (corridor("bsBt"), ""),
        (corridor("aesAEt"), ""),
        (corridor("asAAt"), ""),
        (corridor("FstFF"), ""),
        (corridor("s1 t"), ""),
        (corridor("s111t"), ""),
        (corridor("s! t"), ""),
        (corridor("s! t"), "--rules ice"),
        (corridor("s1t1"), "--with snares --rules ice"),
        (corridor("s1t1"), "--with none"),
        (corridor("1s1t"), "--maze-file m.hex"),
        (corridor("asAt").replace(" a ", "aF "), ""),
        (corridor("asAt"), "--entry 0,0"),
        (corridor("abcdsABCDt"), "--rules ice"),
        (corridor("asAt"), "--rules chase"),
        (corridor("asAt"), "--keys 2"),
        (corridor("asAt"), "--keys 0"),
        (corridor("asAt"), "--min-steps 5"),
        (corridor("asAt"), "--difficulty easy"),
        (corridor("Fst"), "--rules ice"),
        (corridor("Fst"), "--rules walk"),
        (corridor("Fst"), "--keys 1"),
        (corridor("Fst"), "--maze-file m.hex"),
        (corridor("Fst"), "--count 2"),
        (FOX_AND_KEY.to_owned(), "--difficulty hard"),
        (corridor("sAat"), ""),
        (corridor("asBAbt"), ""),
        (corridor("s Ft"), ""),
        (corridor("Fs t").replace("s    ", "s |  "), ""),
        (corridor("s Aat"), "--rules ice"),
    ] {
        sandbox.write("m.txt", &text);
        let run = sandbox.run(&format!("export --format text --maze m.txt {options}")).exits(2);
        let rows: Vec<&str> = text.lines().filter(|line| line.starts_with('|')).collect();
        writeln!(messages, "{} {options}\n{}", rows.join("\n"), run.stderr).unwrap();
    }
    snapshot("drawn_refusals", &messages);
}

#[test]
fn show_and_the_report_give_the_solvers_findings() {
    let (sandbox, mut shown) = (Sandbox::new(), String::new());
    for text in [FOX_AND_KEY, SPARE_KEY, &corridor("F  st"), KEY_IS_A_TRAP] {
        sandbox.write("m.txt", text);
        let run = sandbox.run("show --maze m.txt").succeeds();
        let report = sandbox.run("build --maze m.txt").succeeds().stdout;
        for finding in run.stdout.lines().filter(|line| line.ends_with('.')).skip(1) {
            assert!(report.contains(finding), "{report}");
        }
        writeln!(shown, "{}{}", run.stdout, run.stderr).unwrap();
    }
    snapshot("drawn_findings", &shown);
    assert!(shown.contains("Key a is a trap"));

    // Only `show` takes a difficulty for a question.
    sandbox.write("m.txt", FOX_AND_KEY);
    let asked = sandbox.run("show --maze m.txt --difficulty hard").succeeds();
    asked.prints("For hard it lacks a solution of at least 32 moves (it has 12).");
    sandbox.run("build --maze m.txt --difficulty hard").exits(2);

    sandbox.write("m.txt", SPARE_KEY);
    let report = sandbox.build("--maze m.txt");
    assert_eq!((&report["spare_keys"][0], &report["harmless_fox"]), (&"b".into(), &false.into()));
    assert_eq!((&report["shortest_solutions"], &report["grade"]), (&1.into(), &"raw".into()));
    // One page is reached with key b and without, so it cannot say which are held.
    let win = sandbox.nearest_page("gophermap", WON);
    assert!(!sandbox.read(&format!("out/{win}")).contains("You hold"));
}

#[test]
fn a_puzzle_of_too_many_states_is_refused_before_it_is_built() {
    // In an open field, five keys can be had in any order.
    let mut letters = HashMap::new();
    for (letter, place) in "staAbBcCdDeE".chars().zip(0..) {
        letters.insert(Cell::new(2 * place, 2 * place), letter);
    }
    let field = drawing(220, &vec![(false, false); 220 * 220], &letters);
    assert_eq!(Puzzle::from_text(&field), Err(ReadError::TooManyStates(1_500_000)));
}

#[test]
fn verify_holds_a_site_against_the_drawn_pieces() {
    let sandbox = Sandbox::new();
    let on_ice = corridor("a s A t");
    for (text, options, other) in [
        (FOX_AND_KEY, "", FOX_AND_KEY.replace(" a     |  ", "     a |  ")),
        (SPARE_KEY, "--view text --stride fork", SPARE_KEY.replace("_b_  B", "_B_  b")),
        (&on_ice, "--rules ice", corridor(" as A t")),
    ] {
        sandbox.write("m.txt", text);
        sandbox.build(&format!("--maze m.txt {options}"));
        let told = sandbox.run("verify out --maze m.txt").succeeds().stderr;
        assert!(told.starts_with("note: read m.txt as") && told.lines().count() == 1, "{told}");
        sandbox.write("m.txt", other);
        sandbox.run("verify out --maze m.txt").exits(1).prints("out/");
    }
}

/// It is left through the east wall of its last row.
const GAP: &str = "\
+---+---+---+---+
| s           F |
+   +---+---+   +
|           |   |
+   +---+   +   +
|               |
+   +   +---+   +
|
+---+---+---+---+
";

/// The size, the entry, the exit, any fox, and the fewest moves.
fn outline(plan: &Plan, text: &str) -> String {
    let puzzle = plan.read(text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    let (maze, moves) = (puzzle.maze(), puzzle.solve().len());
    let fox = puzzle
        .board()
        .cells_of(Mark::Fox)
        .next()
        .map(|fox| format!(" F {fox}"))
        .unwrap_or_default();
    format!("{} {} {}{fox} {moves}", maze.size(), maze.entry(), maze.exit())
}

#[test]
fn under_ice_and_the_chase_an_exit_in_the_outer_wall_is_a_cell_outside_it() {
    let lettered = GAP.replace("|\n+---+---+---+---+", "|               t\n+---+---+---+---+");
    let (walk, ice, chase) = (Rules::Walk, Rules::Ice, Rules::Chase);
    for (text, rules, expected) in [
        (GAP, chase, "5x4 0,0 4,3 F 3,0 9"),
        (&format!("{GAP}rules: chase"), walk, "5x4 0,0 4,3 F 3,0 9"),
        (&lettered, walk, "5x4 0,0 4,3 F 3,0 9"),
        (GAP, walk, "4x4 0,0 3,0 3"),
        (&lettered.replace('F', " "), walk, "4x4 0,0 3,3 6"),
        // Each side, in each kind of drawing.
        ("+---+   +\n| s     |\n+---+---+", ice, "2x2 0,1 1,0 2"),
        ("+---+---+\n| s     |\n+---+ t +", ice, "2x2 0,0 1,1 2"),
        (" _______\n|    _s_|\nt_______|\n|_______|", ice, "3x3 2,0 0,1 3"),
        ("#####\nE  S#\n#####", ice, "3x1 2,0 0,0 1"),
        ("# ###\n#   #\n### #", ice, "2x2 0,0 1,1 2"),
        ("┌───────┐\n│ s      \n└───────┘", ice, "3x1 0,0 2,0 1"),
        ("###########\n   S     F#\n###########", chase, "6x1 2,0 0,0 F 5,0 2"),
        // A letter in a cell is the exit, and a gap is a cell already where each block is one.
        ("+---+---+\n| s   t  \n+---+---+", ice, "2x1 0,0 1,0 1"),
        ("######\n#S   E\n######", ice, "6x3 1,1 5,1 1"),
        ("#####\n#S  F\n#####", ice, "3x1 0,0 2,0 1"),
    ] {
        assert_eq!(outline(&rules_alone(rules), text), expected, "\n{text}");
    }
    // The ends that are given count in the drawing's own cells.
    let mut plan = rules_alone(ice);
    plan.maze.entry = Some(Cell::new(1, 0));
    assert_eq!(outline(&plan, "#####\n    #\n#####"), "3x1 2,0 0,0 1");
    plan.maze.exit = Some(Cell::new(0, 0));
    assert_eq!(outline(&plan, "#####\n    #\n#####"), "2x1 1,0 0,0 1");
}

#[test]
fn a_site_verifies_against_the_drawing_that_it_is_left_by_a_gap_in() {
    let sandbox = Sandbox::new();
    let (bare, stated) = (GAP.replace('F', " "), format!("{}rules: ice\n", GAP.replace('F', " ")));
    for (text, options) in [
        (GAP, "--rules chase"),
        (GAP, "--rules ice"),
        (GAP, ""),
        (&bare, "--rules chase"),
        (&bare, "--rules ice"),
        (&bare, ""),
        (&stated, ""),
    ] {
        sandbox.write("m.txt", text);
        sandbox.build(&format!("--maze m.txt {options}"));
        sandbox.run("verify out --maze m.txt").succeeds().prints("is whole");
        sandbox.write("m.txt", text.replace("+   +   +---+", "+   +   +   +"));
        sandbox.run("verify out --maze m.txt").exits(1);
    }
}

#[test]
fn a_line_gives_the_rules_and_a_text_export_of_ice_has_one() {
    let (posts, table) = (corridor("s  t"), "1,1,1,1,1\n1,2,0,3,1\n1,1,1,1,1\n");
    for text in [
        format!("{posts}rules: ice\n"),
        format!("{posts}\n  Rules = \"Ice\"\r\n"),
        format!("rules: ice\n{posts}"),
        format!("{table}rules: ice,,,,\n"),
        "D557\n\n0,0\n3,0\nEEE\nrules: ice\n".to_owned(),
    ] {
        assert_eq!(Puzzle::from_text(&text).unwrap().board().rules(), Rules::Ice, "{text}");
        assert!(Maze::from_text(&text).unwrap_err().to_string().contains("as a puzzle"));
    }
    for prose in ["Rules: find the way out", "Rules: walk to the exit"] {
        assert!(Maze::from_text(&format!("{posts}{prose}")).is_ok());
    }
    for (text, rules, fault) in [
        (
            format!("{posts}rules: icy"),
            Rules::Walk,
            "line 4, column 1: these rules are not known: did you mean `ice`?",
        ),
        (format!("{posts}rules: ice and keys"), Rules::Walk, "write just `rules: ice`"),
        (format!("{posts}rules: ice\nrules: chase"), Rules::Walk, "line 4 gives other rules"),
        (format!("{posts}rules: ice"), Rules::Chase, "line 4 says `rules: ice`"),
        (corridor("Fst") + "rules: ice", Rules::Walk, "these rules have no fox"),
        (format!("{posts}rules: chase"), Rules::Walk, "these rules need a fox"),
    ] {
        let refusal = rules_alone(rules).read(&text).unwrap_err().to_string();
        assert!(refusal.contains(fault), "{refusal}");
    }

    let sandbox = Sandbox::new();
    for options in ["--style classic", "--keys 1 --path"] {
        let export = format!("export --seed 1 --rules ice --size 6x5 --format text {options}");
        let text = sandbox.run(&export).succeeds().stdout;
        sandbox.write("m.txt", &text);
        sandbox.run(&format!("export --maze m.txt --format text {options}")).prints(&text);
        let two = sandbox.run(&format!("{export} --count 2")).succeeds().stdout;
        assert_eq!(two.matches("\nrules: ice\n").count(), 2);
        sandbox.write("m.txt", two);
        sandbox.run("show --maze m.txt").exits(2).says("put each maze in its own file");
    }
}

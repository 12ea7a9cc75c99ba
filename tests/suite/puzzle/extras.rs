//! The pieces of `--with`, and the grade `fiendish`.

use std::collections::HashSet;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use warren::draw::{self, Style};
use warren::maze::{Cell, Difficulty, Recipe};
use warren::puzzle::{Extra, MissedGoal, Plan, Puzzle, Rules};
use warren::site::{Options, Site, Walker};

use super::drawn::corridor;
use super::grades::assert_graded;
use super::simulator::Game;
use super::sites::{any_options, assert_agrees};
use super::{CAVE, EXTRAS, GRADES, UP_TO_HARD, mixed, plan, rules_alone, sized, with};
use crate::common::Sandbox;
use crate::{seeded, snapshot};

#[track_caller]
fn assert_each_kind_matters(puzzle: &Puzzle, plan: &Plan) {
    let game = Game::of(puzzle);
    assert_eq!((puzzle.board().extras(), game.keys().len()), (plan.with, plan.keys.into()));
    assert_eq!(game.spare_keys(), []);
    let mut robbed = Vec::new();
    for extra in plan.with.iter() {
        match extra.name() {
            "moss" => robbed.push(game.without('%')),
            "snares" => robbed.push(game.without('!')),
            "burrows" => robbed.push(game.without('1').without('2').without('3')),
            _ => {
                robbed.extend(game.cells_of('F').into_iter().map(|fox| game.without_piece_at(fox)));
            }
        }
    }
    let moves = game.win().unwrap().moves;
    for without in robbed {
        assert_ne!(without.win().map(|win| win.moves), Some(moves), "{plan:?}");
    }
}

#[test]
fn each_grade_holds_with_each_piece_and_the_piece_matters() {
    for (rules, extra) in EXTRAS {
        for (grade, on_ice, in_a_chase) in [
            (Difficulty::Easy, 8..=12, 14..=22),
            (Difficulty::Normal, 16..=22, 26..=38),
            (Difficulty::Hard, 28..=usize::MAX, 48..=usize::MAX),
        ] {
            let band = if rules == Rules::Ice { on_ice } else { in_a_chase };
            let pages = if grade == Difficulty::Hard { 480 } else { 240 };
            let pages = if extra == "two-foxes" { 2 * pages } else { pages };
            for seed in 0..10 {
                let plan = with(plan(rules, grade, seed), extra);
                let puzzle = plan.generate().unwrap();
                assert_graded(&puzzle, grade, &band, pages);
                assert_each_kind_matters(&puzzle, &plan);
            }
        }
    }
}

/// `make bench` holds it to 100 seeds.
#[test]
fn fiendish_meets_its_floor_alone_and_with_each_piece() {
    for (rules, extra) in EXTRAS.into_iter().chain([(Rules::Ice, "none"), (Rules::Chase, "none")]) {
        let (floor, fewest_moves) = if rules == Rules::Ice { (30, 16) } else { (120, 26) };
        let plan = with(plan(rules, Difficulty::Fiendish, extra), extra);
        let puzzle = plan.generate().unwrap();
        let (game, exit) = (Game::of(&puzzle), puzzle.maze().exit());
        let on_foot = game.maze.distances();
        for false_steps in [
            puzzle.figures().false_steps as usize,
            game.false_steps(|cell| on_foot[&cell]),
            game.false_steps(|cell| (cell.x.abs_diff(exit.x) + cell.y.abs_diff(exit.y)) as usize),
        ] {
            assert!(false_steps >= floor, "{rules} with {extra}: {false_steps}");
        }
        assert!(game.win().unwrap().moves >= fewest_moves && game.explore().len() <= 1000);
        assert_eq!(
            (puzzle.notes(), puzzle.review().unwrap().grade),
            (&[][..], Difficulty::Fiendish)
        );
        assert_each_kind_matters(&puzzle, &plan);
    }
}

#[test]
fn fiendish_says_what_it_dropped_and_is_refused_on_foot() {
    let puzzle = sized(plan(Rules::Ice, Difficulty::Fiendish, 1), "9x1").generate().unwrap();
    let note = MissedGoal::FewFalseSteps { wanted: 3, reached: 0 };
    assert!(puzzle.notes().contains(&note), "{:?}", puzzle.notes());

    let sandbox = Sandbox::new();
    sandbox.write("m.txt", corridor("asAt"));
    for options in ["", "--keys 1", "--with burrows", "--maze m.txt"] {
        let run = sandbox.run(&format!("show --difficulty fiendish {options}"));
        run.exits(2).says("ask for hard, or for other --rules");
    }
}

#[test]
fn the_false_steps_of_the_other_grades_are_those_that_the_manual_gives() {
    for (rules, medians) in [(Rules::Ice, [2, 6, 6]), (Rules::Chase, [5, 31, 54])] {
        for (grade, median) in GRADES.into_iter().zip(medians) {
            let false_steps =
                |seed| plan(rules, grade, seed).generate().unwrap().figures().false_steps;
            let mut figures: Vec<u32> = (0..50).map(false_steps).collect();
            figures.sort_unstable();
            assert_eq!((figures[24] + figures[25]).div_ceil(2), median, "{rules}, {grade}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_mix_of_pieces_is_generated_written_and_read_back(
        (rules, keys) in (select(&[Rules::Ice, Rules::Chase][..]), 0..=2_u8),
        (grade, seed, is_masked) in (select(&UP_TO_HARD[..2]), any::<u32>(), any::<bool>()),
        is_wanted: [bool; 6],
        options in any_options(),
    ) {
        let mut extras = Vec::new();
        for ((fitting, extra), is_wanted) in EXTRAS.into_iter().zip(is_wanted) {
            if fitting == rules && is_wanted {
                extras.push(extra);
            }
        }
        let mut plan = with(sized(mixed(rules, keys, grade, seed), "9x7"), &extras.join(","));
        plan.maze.mask = if is_masked { CAVE.parse().ok() } else { None };
        assert_sound(&plan, &options);
    }

    #[test]
    fn on_foot_burrows_join_parts_that_no_passage_does_and_one_leads_astray(
        (keys, grade, seed) in (0..=5_u8, select(UP_TO_HARD), any::<u32>()),
        loops in select(&[0, 30, 100_u8][..]),
        options in any_options(),
    ) {
        let mut plan = with(mixed(Rules::Walk, keys, grade, seed), "burrows");
        plan.maze.loops = loops;
        let puzzle = assert_sound(&plan, &options);
        let game = Game::of(&puzzle);
        prop_assert!(!game.maze.distances().contains_key(&game.maze.entry));
        prop_assert_eq!(game.unwinnable(), 0);
        let is_as_graded = puzzle.lacks(grade, None).is_empty();
        prop_assert!(is_as_graded || (loops > 0 && !puzzle.maze().notes().is_empty()));
        let is_idle = |&burrow: &char| game.without(burrow).win().is_some();
        prop_assert_eq!(puzzle.board().burrows().count(), 3);
        prop_assert_eq!(['1', '2', '3'].into_iter().filter(is_idle).count(), 1);
        prop_assert_eq!(puzzle.maze().stats().effort, None);
        prop_assert!(loops > 0 || puzzle.maze().stats().loops == 0);
    }
}

/// Its pieces matter, its site is the game's, the walker can tell that from the pages, and its drawing
/// reads back.
fn assert_sound(plan: &Plan, options: &Options) -> Puzzle {
    let puzzle = plan.generate().unwrap();
    assert_each_kind_matters(&puzzle, plan);
    assert_agrees(&puzzle, options);
    let directory = tempfile::tempdir().unwrap();
    Site::of_puzzle(&puzzle, options).unwrap().build(&directory).unwrap();
    let verdict = Walker::new().check_directory(&directory).unwrap();
    assert_eq!(verdict.faults, []);
    assert_eq!(verdict.unchecked == 0, options.window == warren::site::WindowSize::Full);
    for &style in Style::ALL {
        let text = draw::text_in(style, &puzzle.board(), Some(&puzzle.route()));
        let read = rules_alone(plan.rules).read(&text).unwrap();
        assert_eq!(Game::of(&read).letters, Game::of(&puzzle).letters, "{text}");
        assert_eq!(read.solve(), puzzle.solve());
    }
    puzzle
}

#[test]
fn pieces_are_placed_on_the_walls_of_a_maze_that_is_read() {
    for (rules, extra) in EXTRAS.into_iter().chain([(Rules::Walk, "burrows")]) {
        let maze = match rules {
            Rules::Walk => Recipe::seeded("acorn").generate().unwrap(),
            _ => with(plan(rules, Difficulty::Normal, "acorn"), extra)
                .generate()
                .unwrap()
                .maze()
                .clone(),
        };
        let plan = with(rules_alone(rules), extra);
        let puzzle = plan.adapt(maze.clone()).unwrap();
        assert_eq!(puzzle.maze(), &maze);
        assert_each_kind_matters(&puzzle, &plan);
    }
}

/// Where the player and the foxes stand after these moves in a corridor, and what has caught the player.
fn outcome(letters: &str, rules: Rules, moves: &str) -> String {
    let puzzle = rules_alone(rules).read(&corridor(letters)).unwrap();
    let board = puzzle.board();
    let mut state = board.start();
    for letter in moves.chars() {
        let Some((_, next)) = board.moves(state).find(|(step, _)| step.letter() == letter) else {
            return "not offered".to_owned();
        };
        state = next;
    }
    let mut words = state.player.x.to_string();
    for fox in state.foxes.iter() {
        write!(words, " F{}", fox.x).unwrap();
    }
    words.extend(board.catcher(state).map(|catcher| format!(" by {}", catcher.symbol())));
    words
}

#[test]
fn each_piece_does_what_the_manual_says() {
    let (walk, ice, chase) = (Rules::Walk, Rules::Ice, Rules::Chase);
    for (letters, rules, moves, expected) in [
        ("ts %  ", ice, "E", "3"),
        ("ts %  ", ice, "EE", "5"),
        ("ts ! ", ice, "E", "3 by !"),
        ("ts ! ", ice, "EW", "not offered"),
        // A fox crosses a snare and stops on one. The game ends before it moves.
        ("t s  ! F", chase, "Z", "2 F5"),
        ("ts!   F", chase, "E", "2 F6 by !"),
        ("ts! F", chase, "ZE", "2 F2 by F"),
        // The move ends at the twin, even on ice, and is offered though it changes nothing.
        ("s 1 1  t", ice, "E", "4"),
        ("s11t", walk, "EW", "2"),
        // To a fox a burrow is floor. On either end it catches a player who enters.
        ("ts1 1   F", chase, "ZZE", "4 F4 by F"),
        ("ts1 F 1", chase, "ZE", "2 F2 by F"),
        ("t 1s1        F", chase, "EZ", "2 F9"),
        ("ts    FF", chase, "Z", "1 F4 F5"),
        ("ts FF", chase, "Z", "1 F1 F2 by F"),
        ("tsFF", chase, "Z", "1 F1 by F"),
    ] {
        assert_eq!(outcome(letters, rules, moves), expected, "{letters}: {moves}");
    }
}

#[test]
fn in_a_grid_only_marks_that_are_named_are_pieces() {
    let read = |text: &str, marks: &str| {
        let mut plan = rules_alone(Rules::Ice);
        plan.maze.marks = marks.parse().unwrap();
        assert_eq!(plan.maze.marks.to_string(), marks);
        let mut letters = Vec::from_iter(Game::of(&plan.read(text)?).letters);
        letters.sort_unstable();
        Ok::<String, warren::puzzle::ReadError>(letters.iter().map(|&(_, letter)| letter).collect())
    };
    let blocks = "###########\n#x S 7 7 t#\n###########";
    assert_eq!(read(blocks, "snare=x,burrows=7").unwrap(), "!11");
    assert_eq!(read(&blocks.replace('7', "~"), "moss=~,snare=x").unwrap(), "!%%");
    assert_eq!(read(blocks, "burrows=87").unwrap(), "22");
    assert!(read(&blocks.replace('7', "1"), "").is_err());
    assert_eq!(read(&blocks.replace('7', "1"), "wall=#").unwrap(), "");

    assert_eq!(read(&corridor("!s11t"), "").unwrap(), "!11");
    assert_eq!(read(&corridor("!s11t"), "wall=|").unwrap(), "");
    assert_eq!(read(&corridor("xs11t"), "snare=x").unwrap(), "!11");
    assert_eq!(read(&corridor("!1 2"), "entry=1,exit=2").unwrap(), "!");
    for marks in ["snare=xy", "burrows=1234", "burrows=11", "snare=x,fox=x", "burrows=1,burrows=2"]
    {
        assert!(marks.parse::<warren::maze::Marks>().is_err(), "{marks}");
    }
}

#[test]
fn the_marks_that_an_error_proposes_keep_the_pieces() {
    for (text, marks) in [
        ("###########\n#! S % % t#\n###########".to_owned(), "--marks 'moss=%,snare=!'"),
        ("###########\n#S 1 1   t#\n###########".to_owned(), "--marks burrows=1"),
        (corridor("s1Q1t"), "--marks 'wall=|,burrows=1'"),
    ] {
        let refusal = rules_alone(Rules::Ice).read(&text).unwrap_err().to_string();
        assert!(refusal.ends_with(marks), "{refusal}");
    }
}

/// The line of a first page on which its map's legend stands, from 1.
fn legend_line(page: &str) -> usize {
    page.lines().position(|line| line.contains("@ you")).unwrap() + 1
}

#[test]
fn a_first_page_teaches_each_piece_and_fits_the_first_screen() {
    let (sandbox, mut pages) = (Sandbox::new(), String::new());
    let mut games = vec![(Rules::Walk, "burrows".to_owned())];
    for rules in [Rules::Ice, Rules::Chase] {
        let all = EXTRAS.iter().filter(|&&(fitting, _)| fitting == rules).map(|&(_, extra)| extra);
        games.push((rules, all.collect::<Vec<_>>().join(",")));
    }
    for (rules, extras) in games {
        for keys in [1, 0] {
            sandbox.build(&format!("--seed acorn --rules {rules} --with {extras} --keys {keys}"));
            let page = sandbox.read("out/gophermap");
            // With a key as well, the map still fits, though its legend may not.
            assert!(legend_line(&page) <= 18 + keys, "{page}");
            let lines = page.lines().map(|line| &line.split('\t').next().unwrap()[1..]);
            assert!(lines.clone().all(|line| line.len() <= 67), "{page}");
            writeln!(pages, "{}\n", lines.collect::<Vec<_>>().join("\n")).unwrap();
        }
        let about = sandbox.read("out/about.txt");
        pages += &about[about.find("HOW TO PLAY").unwrap()..about.find("HOW IT WORKS").unwrap()];
    }
    snapshot("puzzle_extras", &pages);
}

#[test]
fn a_page_tells_of_a_piece_that_its_map_hides() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", corridor("t 1s1  ! F"));
    sandbox.build("--maze m.txt");
    let page = sandbox.read("out/e/gophermap");
    assert!(page.contains("A snare lies under the fox. Burrow 1 lies under you."), "{page}");
}

#[test]
fn a_snares_page_is_known_by_its_words_and_no_other_may_have_them() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", corridor("t s!   F"));
    sandbox.build("--maze m.txt");
    sandbox.edit("out/e/gophermap", "A snare caught you", "The fox caught you");
    sandbox.run("verify out").exits(1).prints("out/e/gophermap: is wrong about whether");
    sandbox.write("banner", "A snare caught you");
    sandbox.run("build --maze m.txt --banner banner -o other").exits(2).says("A snare caught you");
    sandbox.run("build --rules chase --size 5x4 --banner banner -o other").succeeds();
}

#[test]
fn verify_takes_the_drawing_of_a_site_whose_pages_hide_its_pieces() {
    let sandbox = Sandbox::new();
    let text = corridor("!  s 1 1 t");
    sandbox.write("m.txt", &text);
    sandbox.build("--maze m.txt --rules ice --window 3x1");
    sandbox.run("verify out --maze m.txt").succeeds().prints("is whole");
    sandbox.write("m.txt", text.replace("!    ", "    !"));
    sandbox.run("verify out --maze m.txt").exits(1);
}

#[test]
fn json_has_the_cells_of_each_kind_of_piece_and_what_each_does() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", corridor("t1  !1s     F F"));
    let report = sandbox.build("--maze m.txt");
    for (key, value) in [
        ("fox", json!([12, 0])),
        ("foxes", json!([[12, 0], [14, 0]])),
        ("moss", json!([])),
        ("snares", json!([[4, 0]])),
        ("burrows", json!([[[1, 0], [5, 0]]])),
        ("false_steps", json!(0)),
    ] {
        assert_eq!(report[key], value, "{key}");
    }
    let roles = report["roles"].as_array().unwrap();
    assert_eq!(roles[1], json!({ "mark": "1", "cell": [1, 0], "role": "needed" }));
    assert_eq!(roles.len(), 4);
}

#[test]
fn a_list_of_pieces_is_the_same_however_it_is_given() {
    let sandbox = Sandbox::new();
    let show = |options: &str| {
        sandbox
            .run(&format!("show --seed 1 --rules chase --difficulty easy {options}"))
            .succeeds()
            .stdout
    };
    sandbox.write("text.toml", "with = 'Burrows, snares'");
    sandbox.write("array.toml", "with = ['snares', 'burrows']");
    let shown: HashSet<String> = [
        "--with snares,burrows",
        "--with snare --with burrows",
        "--project text.toml",
        "--project array.toml",
    ]
    .map(show)
    .into();
    assert_eq!(shown.len(), 1);
    assert_eq!(show("--project array.toml --with none"), show(""));
    assert!(!shown.contains(&show("")));
}

#[test]
fn what_a_piece_does_not_go_with_is_refused_before_any_search() {
    let (sandbox, mut messages) = (Sandbox::new(), String::new());
    for options in [
        "--with snares",
        "--with moss --rules chase",
        "--with two-foxes --rules ice",
        "--with burows",
        "--with none --with burrows",
        "--with burrows --view fog",
        "--with burrows --stride fork",
        "--with burrows --trail",
        "--with burrows --ends longest",
        "--with burrows --size 101x100",
        "--with burrows --size 2x1",
        "--with burrows --maze-file m.hex",
        "--with snares,burrows --rules ice --size 2x2",
    ] {
        let run = sandbox.run(&format!("build {options}")).exits(2);
        writeln!(messages, "{options}\n{}", run.stderr).unwrap();
    }
    snapshot("puzzle_extras_refusals", &messages);
    assert_eq!(Extra::ALL.len(), HashSet::from(EXTRAS.map(|(_, extra)| extra)).len());
}

#[test]
fn two_foxes_on_the_largest_board_are_solved_or_refused_in_little_memory() {
    let mut recipe = Recipe::seeded("acorn");
    (recipe.size, recipe.loops) = (Some("50x50".parse().unwrap()), 100);
    let maze = recipe.generate().unwrap();
    let mut map = draw::Map::whole(maze.grid());
    map.extend([(maze.entry(), draw::Mark::Start), (maze.exit(), draw::Mark::Finish)]);
    map.extend([Cell::new(40, 3), Cell::new(3, 40)].map(|cell| (cell, draw::Mark::Fox)));
    let refusal = Puzzle::from_text(&map.to_text()).unwrap_err().to_string();
    assert!(refusal.contains("over 100000 pages"), "{refusal}");

    let snares = corridor(&format!("ts{}", "!".repeat(101)));
    let refusal = rules_alone(Rules::Ice).read(&snares).unwrap_err().to_string();
    assert!(refusal.contains("at most 100"), "{refusal}");
}

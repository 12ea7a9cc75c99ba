//! The walker passes every good site, and fails any change to one line of it.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::gopher::Dialect;
use warren::maze::{Algorithm, Difficulty};
use warren::puzzle::{Plan, Rules};
use warren::site::{Options, Site, Stride, Style, View, Walker};

use super::damage::small_site;
use crate::common::{Change, Sandbox};
use crate::oracle::recipe;
use crate::seeded;

#[test]
fn debris_and_the_users_top_files_are_no_faults() {
    let sandbox = small_site("");
    for path in [
        "e/gophermap~",
        "e/.gophermap.swp",
        "s/.DS_Store",
        "e/s/.cache.pygopherd.dir",
        "phlog/gophermap",
        "w/gophermap",
    ] {
        sandbox.write(&format!("out/{path}"), "");
    }
    sandbox.run("verify out").succeeds();
    sandbox.remove("out/.warren");
    sandbox.run("verify out").succeeds();
}

#[test]
fn a_site_of_another_maze_fails_against_this_one() {
    let sandbox = small_site("");
    sandbox.run("verify out --maze maze.txt").succeeds();
    let not_its_start = "out/gophermap: is not the start of the given maze, which is";
    for (other, fault) in [
        ("953\nC7E\n\n0,0\n2,1\n", "gophermap: its move to the south does not match the maze"),
        ("917\nEC7\n\n0,0\n2,0\n", "gophermap: says that it is the exit, which is elsewhere"),
        ("917\nEC7\n\n1,0\n2,1\n", &format!("{not_its_start} 3x2 with its entry at 1,0")),
        ("D7\n\n0,0\n1,0\n", &format!("{not_its_start} 2x1 with its entry at 0,0")),
    ] {
        sandbox.write("other.txt", other);
        sandbox.run("verify out --maze other.txt").exits(1).prints(fault);
    }
}

#[test]
fn waypoints_are_held_to_the_limit_and_hidden() {
    let damages: [(&str, Change); 4] = [
        ("out/deep/gophermap: is missing", |site| site.remove("out/deep/gophermap")),
        ("out/deep/aaaaaaaaaaaaaaaa: is a room that no link", |site| {
            site.write("out/deep/aaaaaaaaaaaaaaaa/gophermap", "");
        }),
        ("over the site's limit of 28 bytes", |site| {
            site.edit("out/.warren", "max-selector 30", "max-selector 28");
        }),
        ("out/e/index.gph: does not say the same", |site| {
            site.edit("out/e/index.gph", "East", "West");
        }),
    ];
    for (fault, damage) in damages {
        let sandbox = Sandbox::new();
        sandbox.build("--size 30x1 --max-selector 30 --dialect both");
        damage(&sandbox);
        sandbox.run("verify out").exits(1).prints(fault);
    }
}

prop_compose! {
    fn any_options()(
        view in select(View::ALL),
        stride in select(Stride::ALL),
        dialect in select(Dialect::ALL),
        style in select(Style::ALL),
        trail: bool,
        window in select(&["1x1", "3x2", "5x4", "16x10"][..]),
        max_selector in select(&[27, 32, 250][..]),
    ) -> Options {
        let mut options = Options::default();
        (options.view, options.stride, options.dialect, options.trail) = (view, stride, dialect, trail);
        options.style = Some(style);
        (options.window, options.max_selector) = (window.parse().ok(), max_selector);
        (options.base, options.win_text) = ("/b".parse().unwrap(), Some("Yes.\n\nYes!".to_owned()));
        options
    }
}

/// Every page but that of `deep/`, which is no room.
fn pages_of_rooms(sandbox: &Sandbox) -> Vec<String> {
    let mut pages = Vec::new();
    for path in sandbox.files("").into_keys() {
        let (directory, name) = path.rsplit_once('/').unwrap_or(("", &path));
        if directory != "deep" && (name == "gophermap" || name.starts_with("index.")) {
            pages.push(path);
        }
    }
    pages
}

/// Makes one line of one page the same line of another, and gives that page's path. Where that
/// might be no damage, the line becomes nonsense instead.
fn change_a_line(sandbox: &Sandbox, [page, line, donor]: [Index; 3]) -> String {
    let pages = pages_of_rooms(sandbox);
    let path = page.get(&pages);
    let text = sandbox.read(path);
    let mut lines: Vec<&str> = text.lines().collect();

    // "Yes" marks the operator's win text. That may be anything, so a change to it is no fault.
    let has_win_text = text.contains("Yes");
    let mut number = line.index(lines.len());
    if lines[number].contains("Yes") {
        number = lines.len() - 1;
    }

    let donor = sandbox.read(donor.get::<String>(&pages));
    lines[number] = match donor.lines().nth(number) {
        Some(donated) if donated != lines[number] && !has_win_text => donated,
        _ => "damage",
    };
    sandbox.write(path, lines.join("\n") + "\n");
    path.clone()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_combination_passes_until_one_line_changes(
        options in any_options(),
        (width, height) in (1..11_u32, 2..9_u32),
        seed: u32,
        algorithm in select(Algorithm::ALL),
        loops in select(&[0, 30, 100][..]),
        picks: [Index; 3],
    ) {
        let mut recipe = recipe(&format!("{width}x{height}"), seed, algorithm, Difficulty::Raw);
        (recipe.loops, recipe.stamp) = (loops, "4".parse().ok());
        let maze = recipe.generate().unwrap();
        let sandbox = Sandbox::new();
        let report = Site::new(&maze, &options).unwrap().build(sandbox.path("")).unwrap();
        let verdict = Walker::new().check_directory(sandbox.path("")).unwrap();
        prop_assert_eq!((verdict.faults, verdict.pages), (vec![], report.pages.into()));
        let is_fully_checked = options.stride == Stride::Cell || (options.view == View::Map && !options.trail);
        prop_assert!(!is_fully_checked || verdict.unchecked == 0);

        let path = change_a_line(&sandbox, picks);
        let faults = Walker::new().against(&maze).check_directory(sandbox.path("")).unwrap().faults;
        let room = sandbox.path(&path).with_file_name("");
        prop_assert!(faults.iter().any(|fault| std::path::Path::new(fault.path()).starts_with(&room)), "{path}: {faults:?}");
        if options.stride == Stride::Cell {
            prop_assert!(!Walker::new().check_directory(sandbox.path("")).unwrap().faults.is_empty(), "{path}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_puzzle_passes_until_one_line_changes(
        mut options in any_options(),
        (rules, keys) in select(&[(Rules::Ice, 0), (Rules::Chase, 0), (Rules::Walk, 1), (Rules::Walk, 2), (Rules::Ice, 2), (Rules::Chase, 1)][..]),
        seed: u32,
        picks: [Index; 3],
    ) {
        let mut plan = Plan::from(warren::maze::Recipe::seeded(seed.to_string()));
        (plan.rules, plan.keys) = (rules, keys);
        (plan.maze.size, plan.maze.difficulty) = ("6x5".parse().ok(), Some(Difficulty::Easy));
        if rules == Rules::Walk {
            plan.maze.loops = (seed % 2 * 40) as u8;
        } else {
            (options.view, options.stride, options.trail) = (View::Map, Stride::Cell, false);
        }
        let puzzle = plan.generate().unwrap();
        let sandbox = Sandbox::new();
        let report = Site::of_puzzle(&puzzle, &options).unwrap().build(sandbox.path("")).unwrap();
        for walker in [Walker::new(), Walker::new().against(puzzle.maze())] {
            let verdict = walker.check_directory(sandbox.path("")).unwrap();
            prop_assert_eq!((verdict.faults, verdict.pages), (vec![], report.pages.into()));
            let is_fully_checked = options.stride == Stride::Cell && options.window == "16x10".parse().ok();
            prop_assert!(!is_fully_checked || verdict.unchecked == 0);
        }

        let path = change_a_line(&sandbox, picks);
        let verdict = Walker::new().against_puzzle(&puzzle).check_directory(sandbox.path("")).unwrap();
        prop_assert!(!verdict.faults.is_empty(), "{path}:\n{}", sandbox.read(&path));
    }
}

#[test]
fn damage_is_found_where_the_pages_tell_only_part_of_the_maze() {
    let cases: [(&str, Change); 4] = [
        ("--view fog --window 2x1", |site| site.edit("out/e/gophermap", "---", "   ")),
        ("--view first-person --stride fork", |site| {
            site.edit("out/e/gophermap", "1Start", "i\t/\tnull.host\t1\n1Start");
        }),
        ("--view text --stride fork", |site| {
            site.edit(
                "out/e/e/gophermap",
                "1East (4 moves)\t/e/e/",
                "i(wall to the east)\t/\tnull.host\t1",
            );
        }),
        ("--home /", |site| site.edit("out/e/gophermap", "the maze\t/", "the maze\t/elsewhere")),
    ];
    for (options, damage) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("ring.txt", "D513\nFFC6\n\n0,0\n1,0\n");
        sandbox.build(&format!("--maze ring.txt {options}"));
        damage(&sandbox);
        sandbox.run("verify out").exits(1).prints("e/gophermap: ");
    }
}

//! The walker passes every good site, and fails any harm to a link or a picture. Words may change.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::maze::{Algorithm, Difficulty, Size};
use warren::puzzle::{Plan, Puzzle, Rules};
use warren::site::{Dialect, Options, Site, Stride, Style, View, Walker, WindowSize};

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
        ("953\nC7E\n\n0,0\n2,1\n", "gophermap: its south link, or the lack of one, does not match"),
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
        ("out/e/index.gph: does not have the same links", |site| {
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
        options.style = style;
        (options.window, options.max_selector) = (window.parse().unwrap(), max_selector);
        (options.base, options.win_text) = ("/b".parse().unwrap(), Some("Yes.\n\nYes!".to_owned()));
        options
    }
}

fn pages(sandbox: &Sandbox) -> Vec<String> {
    let mut pages = Vec::new();
    for path in sandbox.files("").into_keys() {
        let name = path.rsplit('/').next().unwrap();
        if name == "gophermap" || name.starts_with("index.") {
            pages.push(path);
        }
    }
    pages
}

fn is_link(line: &str) -> bool {
    ["0About", "1", "[", "=> ", "<a "].iter().any(|start| line.starts_with(start))
}

/// A line of a picture with one of its walls changed, unless it is no such line.
fn redrawn(line: &str) -> Option<String> {
    let changes =
        [(" d=\"M", " d=\"M1"), ("|", " "), ("+-", "+ "), ("___", "_ _"), ("runs ", "runs 1")];
    let (old, new) = changes.into_iter().find(|(old, _)| line.contains(old))?;
    let is_description = line.starts_with("```") || line.starts_with("<pre");
    if is_link(line) || is_description { None } else { Some(line.replacen(old, new, 1)) }
}

/// Drops a link of some page, makes it a link of another page, or redraws a line of the picture.
/// Gives the path of that page.
fn harm_a_line(sandbox: &Sandbox, [page, line, donor]: [Index; 3]) -> String {
    let pages = pages(sandbox);
    let path = page.get(&pages);
    let (text, donor) = (sandbox.read(path), sandbox.read(donor.get::<String>(&pages)));
    let mut harms = Vec::new();
    for (number, line) in text.lines().enumerate() {
        if is_link(line) {
            harms.push((number, String::new()));
            let donated =
                donor.lines().nth(number).filter(|&other| is_link(other) && other != line);
            harms.extend(donated.map(|other| (number, format!("{other}\n"))));
        }
        harms.extend(redrawn(line).map(|line| (number, line + "\n")));
    }
    let (number, harmed) = line.get(&harms);
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines[*number] = harmed;
    sandbox.write(path, lines.concat());
    path.clone()
}

/// A sound site passes, and is whole just if it shows its board. After a harm the walker names the
/// page if it is given the board, and without that still fails a site that was whole.
fn assert_passes_until_harmed(
    puzzle: &Puzzle,
    options: &Options,
    shows_its_board: bool,
    picks: [Index; 3],
) -> Result<(), TestCaseError> {
    let sandbox = Sandbox::new();
    let report = Site::of_puzzle(puzzle, options).unwrap().build(sandbox.path("")).unwrap();
    let walk = |walker: Walker<'_>| walker.check_directory(sandbox.path("")).unwrap();
    for walker in
        [Walker::new(), Walker::new().against(&[warren::puzzle::Board::of(puzzle.maze())])]
    {
        let verdict = walk(walker);
        prop_assert_eq!((verdict.faults, verdict.pages), (vec![], report.pages.into()));
    }
    prop_assert_eq!(walk(Walker::new()).unchecked == 0, shows_its_board);

    let path = harm_a_line(&sandbox, picks);
    let faults = walk(Walker::new().against(&[puzzle.board()])).faults;
    let room = sandbox.path(&path).with_file_name("");
    let is_named = faults.iter().any(|fault| Path::new(fault.path()).starts_with(&room));
    prop_assert!(is_named, "{path}: {faults:?}\n{}", sandbox.read(&path));
    prop_assert!(!shows_its_board || !walk(Walker::new()).faults.is_empty(), "{path}");
    Ok(())
}

fn has_whole_map(options: &Options, size: Size) -> bool {
    let WindowSize::Cells(window) = options.window else { panic!("each case has a window") };
    options.view == View::Map && window.width() >= size.width() && window.height() >= size.height()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_maze_passes_until_a_link_or_a_picture_is_harmed(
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
        let shows_its_board = options.stride == Stride::Cell || has_whole_map(&options, maze.size());
        assert_passes_until_harmed(&maze.into(), &options, shows_its_board, picks)?;
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_puzzle_passes_until_a_link_or_a_picture_is_harmed(
        mut options in any_options(),
        (rules, keys) in select(&[(Rules::Ice, 0), (Rules::Chase, 0), (Rules::Walk, 1), (Rules::Walk, 2), (Rules::Ice, 2), (Rules::Chase, 1)][..]),
        seed: u32,
        hints: bool,
        picks: [Index; 3],
    ) {
        let mut plan = Plan::from(warren::maze::Recipe::seeded(seed.to_string()));
        (plan.rules, plan.keys, options.hints) = (rules, keys, hints);
        (plan.maze.size, plan.maze.difficulty) = ("6x5".parse().ok(), Some(Difficulty::Easy));
        if rules == Rules::Walk {
            plan.maze.loops = (seed % 2 * 40) as u8;
        } else {
            (options.view, options.stride, options.trail) = (View::Map, Stride::Cell, false);
        }
        let puzzle = plan.generate().unwrap();
        let shows_its_board = has_whole_map(&options, puzzle.maze().size());
        assert_passes_until_harmed(&puzzle, &options, shows_its_board, picks)?;
    }
}

/// Between them they change every heading, legend, caption and remark, and the labels of the footer.
const REWORDINGS: [(&str, &str); 17] = [
    ("The Warren", "Der Bau"),
    (" from the start", " weit"),
    ("can be done in", "geht in"),
    ("level ", "Ebene "),
    ("@ you", "@ du"),
    (" start", " Anfang"),
    (" finish", " Ziel"),
    ("F fox", "F Fuchs"),
    ("the fox", "der Fuchs"),
    ("(wall to the", "(Wand im"),
    ("(locked door", "(Tor"),
    ("You hold", "Du hast"),
    ("You are", "Du bist"),
    ("the way down", "den Abstieg"),
    ("Start again", "Von vorn"),
    ("About this maze", "Hilfe"),
    ("Leave the maze", "Ausgang"),
];

#[test]
fn a_site_with_every_heading_and_legend_reworded_is_whole_and_gets_only_a_warning() {
    let levels = "seed = 'a'\nsize = '6x5'\nhome = '/'\nhints = true\nmax-selector = 40\n\
        [[level]]\n[[level]]\nview = 'fog'\nwindow = '4x3'\n[[level]]\nview = 'first-person'\n\
        [[level]]\nview = 'text'\n[[level]]\nkeys = 1\nstyle = 'classic'\n\
        [[level]]\nrules = 'ice'\n[[level]]\nrules = 'chase'\ndifficulty = 'easy'\n";
    for dialect in ["both", "gemini", "html"] {
        let sandbox = Sandbox::new();
        sandbox.write("levels.toml", levels);
        sandbox.build(&format!("--project levels.toml --dialect {dialect}"));
        let mut unused = Vec::from(REWORDINGS);
        for path in pages(&sandbox) {
            let mut page = sandbox.read(&path);
            for (old, new) in REWORDINGS {
                unused.retain(|&(words, _)| words != old || !page.contains(old));
                page = page.replace(old, new);
            }
            assert_ne!(page, sandbox.read(&path));
            sandbox.write(&path, page);
        }
        unused.retain(|&(words, _)| dialect != "html" || words != "@ you");
        assert_eq!(unused, []);
        sandbox.run("verify out").succeeds().prints("is whole").says("warning: out plays");
        if dialect == "both" {
            let server = sandbox.serve("out");
            let remote = format!("verify {} --rate 9999", server.url("/"));
            sandbox.run(&remote).succeeds().prints("is whole");
        }
    }
}

#[test]
fn a_given_maze_takes_its_pieces_from_the_first_page_and_a_given_puzzle_must_have_the_sites() {
    let sandbox = Sandbox::new();
    let chase = "--rules chase --difficulty easy --seed";
    sandbox.build(&format!("{chase} a"));
    for (seed, is_its_own) in [("a", true), ("b", false)] {
        let drawing =
            sandbox.run(&format!("export {chase} {seed} --format text")).succeeds().stdout;
        for text in [drawing.clone(), drawing.replace("_F_", "___").replace('F', " ")] {
            sandbox.write("given.txt", text);
            let run = sandbox.run("verify out --maze given.txt").exits((!is_its_own).into());
            assert_eq!(run.stdout.contains("is whole"), is_its_own);
        }
    }
    sandbox.run("export --size 8x6 --keys 1 --format text -o keys.txt").succeeds();
    sandbox.run("verify out --maze keys.txt").exits(1).prints("which has other pieces");
}

#[test]
fn a_puzzle_that_hides_its_pieces_is_still_held_against_the_walls_of_a_given_maze() {
    for (game, pages) in [
        ("--keys 1", "--view fog"),
        ("--keys 2 --loops 30", "--view text --stride fork"),
        ("--rules chase", "--window 4x3"),
        ("--rules ice --keys 1", "--window 4x3"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.build(&format!("--seed a {game} {pages} --max-selector 40"));
        for (seed, status) in [("a", 0), ("b", 1)] {
            let export = format!("export --seed {seed} {game} --format json");
            let puzzle = sandbox.run(&export).succeeds().json();
            let walls: Vec<String> = serde_json::from_value(puzzle["walls"].clone()).unwrap();
            let exit = &puzzle["exit"];
            sandbox.write(
                "walls.hex",
                format!("{}\n\n0,0\n{},{}\n", walls.join("\n"), exit[0], exit[1]),
            );
            sandbox.run("verify out --maze walls.hex").exits(status).says("tells too little");
        }
    }
}

#[test]
fn damage_is_found_where_the_pages_tell_only_part_of_the_maze() {
    let cases: [(&str, Change); 4] = [
        ("--view fog --window 2x1", |site| site.edit("out/e/gophermap", "___", "   ")),
        ("--view first-person --stride fork", |site| {
            site.edit("out/e/gophermap", "1Start", "1South (right, 2 moves)\t/\n1Start");
        }),
        ("--view text --stride fork", |site| {
            site.edit("out/e/e/gophermap", "1East (4 moves)\t/e/e/\n", "");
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

/// The taking of a key cannot be undone, so such a waypoint has no way back, and several ways in.
#[test]
fn a_key_may_lie_on_a_waypoint() {
    let sandbox = Sandbox::new();
    let drawing = "\
+---+---+---+---+
|   | b   A   t |
+---+   +   +---+
|     c         |
+---+   +   +   +
| a   C     |   |
+   +   +---+   +
|               |
+   +---+---+   +
|     B         |
+   +   +   +---+
| s |   |   |   |
+---+---+---+---+
";
    sandbox.write("keys.txt", drawing);
    for limit in [25, 27, 29, 31] {
        for stride in ["cell", "fork"] {
            sandbox.build(&format!("--maze keys.txt --max-selector {limit} --stride {stride}"));
            sandbox.run("verify").succeeds().prints("is whole");
        }
    }
}

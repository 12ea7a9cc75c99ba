//! The walker passes every good site, and names the place of each kind of damage.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warren::gopher::Dialect;
use warren::maze::{Algorithm, Difficulty};
use warren::site::{Options, Site, Stride, View, Walker};

use crate::common::{Change, Sandbox, WON};
use crate::oracle::recipe;
use crate::{seeded, snapshot};

/// ```text
/// +---+---+---+
/// | s         |
/// +   +   +---+
/// |   |     t |
/// +---+---+---+
/// ```
const SMALL: &str = "917\nEC7\n\n0,0\n2,1\n";

fn small_site() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", SMALL);
    sandbox.build("--maze maze.txt");
    sandbox
}

fn swap(sandbox: &Sandbox, a: &str, b: &str) {
    let (first, second) = (sandbox.read(a), sandbox.read(b));
    sandbox.write(a, second);
    sandbox.write(b, first);
}

#[test]
fn each_kind_of_damage_is_named() {
    let damages: [(&str, Change); 20] = [
        ("a room removed", |site| site.remove("out/e/e")),
        ("the exit removed", |site| site.remove("out/e/s")),
        ("a page removed", |site| site.remove("out/e/gophermap")),
        ("the about page removed", |site| site.remove("out/about.txt")),
        ("a page cut mid-line", |site| {
            site.write("out/e/gophermap", &site.read("out/e/gophermap")[..200]);
        }),
        ("a page cut at a line", |site| {
            site.edit("out/s/gophermap", "0About this maze\t/about.txt\n", "");
        }),
        ("two pages swapped", |site| swap(site, "out/s/gophermap", "out/e/e/gophermap")),
        ("a room behind a wall", |site| {
            site.write("out/s/e/gophermap", site.read("out/e/s/gophermap"));
        }),
        ("a room outside the grid", |site| {
            site.write("out/n/gophermap", site.read("out/s/gophermap"));
        }),
        ("a bent link", |site| site.edit("out/e/gophermap", "\t/e/e/", "\t/s/")),
        ("a bent way back", |site| site.edit("out/e/e/gophermap", "(back)\t/e/", "(back)\t/s/")),
        ("a link through a wall", |site| {
            site.edit("out/s/gophermap", "i(wall to the east)\t/\tnull.host\t1", "1East\t/e/s/");
        }),
        ("an erased wall", |site| site.edit("out/s/gophermap", "+   +   +---+", "+   +   +   +")),
        ("the player moved", |site| site.edit("out/e/gophermap", "@     |", "    @ |")),
        ("a second exit", |site| {
            site.edit(
                "out/s/gophermap",
                "i\t",
                &format!("i\t/\tnull.host\t1\ni{WON}, in 1 move!\t/\tnull.host\t1\ni\t"),
            );
        }),
        ("a directive", |site| site.edit("out/s/gophermap", "1Start", "=date\n1Start")),
        ("a private page", |site| site.chmod("out/e/gophermap", 0o600)),
        ("an executable page", |site| site.chmod("out/gophermap", 0o755)),
        ("a writable room", |site| site.chmod("out/e/s", 0o777)),
        ("three at once", |site| {
            site.remove("out/e/e");
            site.write("out/e/notes.txt", "");
            site.edit("out/s/gophermap", "| @ |", "| @  ");
        }),
    ];
    let reports = damages.map(|(name, damage)| {
        let sandbox = small_site();
        damage(&sandbox);
        sandbox.run("verify out --maze maze.txt").exits(1);
        format!("{name}\n{}", sandbox.run("verify out").exits(1).stdout)
    });
    snapshot("walker_faults", &reports.join("\n"));
}

#[test]
fn debris_and_the_users_top_files_are_no_faults() {
    let sandbox = small_site();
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
    let sandbox = small_site();
    sandbox.run("verify out --maze maze.txt").succeeds();
    for other in [
        "953\nC7E\n\n0,0\n2,1\n",
        "917\nEC7\n\n0,0\n2,0\n",
        "917\nEC7\n\n1,0\n2,1\n",
        "D7\n\n0,0\n1,0\n",
    ] {
        sandbox.write("other.txt", other);
        sandbox.run("verify out --maze other.txt").exits(1).says("gophermap: ");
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
        sandbox.run("verify out").exits(1).says(fault);
    }
}

prop_compose! {
    fn any_options()(
        view in select(View::ALL),
        stride in select(Stride::ALL),
        dialect in select(Dialect::ALL),
        trail: bool,
        window in select(&["1x1", "3x2", "5x4", "16x10"][..]),
        max_selector in select(&[27, 32, 250][..]),
    ) -> Options {
        let mut options = Options::default();
        (options.view, options.stride, options.dialect, options.trail) = (view, stride, dialect, trail);
        (options.window, options.max_selector) = (window.parse().ok(), max_selector);
        (options.base, options.win_text) = ("/b".parse().unwrap(), Some("Yes.\n\nYes!".to_owned()));
        options
    }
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
        (page, line, donor) in any::<(Index, Index, Index)>(),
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

        // One line of one page becomes the same line of another.
        let is_page = |path: &String| (path.ends_with("gophermap") || path.ends_with("index.gph")) && path.rfind('/') != Some("deep".len());
        let pages: Vec<String> = sandbox.files("").into_keys().filter(is_page).collect();
        let (path, donor) = (page.get(&pages), sandbox.read(&pages[donor.index(pages.len())]));
        let before = sandbox.read(path);
        let mut lines: Vec<&str> = before.lines().collect();
        let line = line.index(lines.len());
        let replacement = donor.lines().nth(line).filter(|&new| new != lines[line] && !before.contains("Yes"));
        lines[line] = replacement.unwrap_or("damage");
        sandbox.write(path, lines.join("\n") + "\n");
        let faults = Walker::new().against(&maze).check_directory(sandbox.path("")).unwrap().faults;
        let room = sandbox.path(path).with_file_name("");
        prop_assert!(faults.iter().any(|fault| std::path::Path::new(fault.path()).starts_with(&room)), "{path}:{line}: {faults:?}");
        if options.stride == Stride::Cell {
            prop_assert!(!Walker::new().check_directory(sandbox.path("")).unwrap().faults.is_empty(), "{path}:{line}");
        }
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
        sandbox.run("verify out").exits(1).says("e/gophermap: ");
    }
}

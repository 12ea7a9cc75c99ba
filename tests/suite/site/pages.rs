//! What is written: the pages, their bytes, and the tree that they lie in.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;

use proptest::prelude::*;
use proptest::sample::select;
use warren::maze::{Algorithm, Difficulty, Route};
use warren::site::{Options, Site};

use super::shown;
use crate::common::{SECRET, Sandbox, WON, address, solution};
use crate::oracle::{recipe, routes};
use crate::{seeded, snapshot};

#[test]
fn pages_in_both_dialects() {
    let sandbox = Sandbox::new();
    let report =
        sandbox.build("--seed acorn --size 6x4 --style classic --dialect both --base /~ada/maze");
    let files = sandbox.files("out");
    let is_dead_end = |path: &&String| {
        path.ends_with("/gophermap")
            && sandbox.read(&format!("out/{path}")).matches("(wall").count() == 3
    };
    let dead_end = files.keys().find(is_dead_end).unwrap().trim_end_matches("gophermap").to_owned();
    let moves = solution(&report);
    for (name, room) in [
        ("start", String::new()),
        ("middle", address(&moves[..5])),
        ("dead_end", dead_end),
        ("exit", address(moves)),
    ] {
        snapshot(&format!("page_{name}_gophermap"), &sandbox.read(&format!("out/{room}gophermap")));
        snapshot(&format!("page_{name}_gph"), &sandbox.read(&format!("out/{room}index.gph")));
    }
}

#[test]
fn a_small_site_with_a_waypoint() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed acorn --size 5x4 --max-selector 25");
    snapshot("site_tree", &sandbox.files("out").into_keys().collect::<Vec<_>>().join("\n"));
    snapshot("site_about", &sandbox.read("out/about.txt"));
    let marker = sandbox.read("out/.warren");
    let lines = marker.split_inclusive('\n').filter(|line| !line.starts_with("# digest "));
    snapshot("site_marker", &lines.collect::<String>());
    snapshot("site_deep_page", &sandbox.read("out/deep/gophermap"));
}

#[test]
fn tabs_and_line_ends_are_exact() {
    let sandbox = Sandbox::new();
    sandbox.build("--size 2x1 --style classic --dialect both --base m");
    let text = |line: &str| format!("i{line}\t/\n");
    let above = ["The Warren: 0 moves from the start", "(wall to the north)"];
    let below = [
        "(wall to the south)",
        "(wall to the west)",
        "",
        "",
        "",
        "+---+---+",
        "| @   t |",
        "+---+---+",
        "@ you   s start   t finish",
    ];
    assert_eq!(
        sandbox.read("out/gophermap"),
        format!(
            "{}1East\t/m/e/\n{}1Start again\t/m/\n0About this maze\t/m/about.txt\n",
            above.map(text).concat(),
            below.map(text).concat()
        )
    );
    let text = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!(" {line}\n") };
    assert_eq!(
        sandbox.read("out/index.gph"),
        format!(
            "{}[1|East|/m/e/|server|port]\n{}[1|Start again|/m/|server|port]\n[0|About this maze|/m/about.txt|server|port]\n",
            above.map(text).concat(),
            below.map(text).concat()
        )
    );

    sandbox.build("--size 2x1 --dialect both --base / --host example.org --port 7070");
    assert!(sandbox.read("out/gophermap").contains("\n1East\t/e/\texample.org\t7070\n"));
    assert!(sandbox.read("out/index.gph").contains("\n[1|East|/e/|example.org|7070]\n"));
    sandbox.build("--size 2x1 --dialect both --port none");
    assert!(sandbox.read("out/gophermap").contains("\n1East\t/e/\texample.org\n"));
    assert!(sandbox.read("out/index.gph").contains("\n[1|East|/e/|example.org|port]\n"));
}

#[test]
fn the_report_counts_what_is_on_disk_and_the_site_keeps_its_secrets() {
    let sandbox = Sandbox::new();
    let options = "--seed hidden-seed --size 25x25 --algorithm backtracker --dialect both --base /a/b --max-selector 100";
    let mut dry = sandbox.build(&format!("{options} --dry-run"));
    assert!(sandbox.files("").is_empty());
    let report = sandbox.build(options);
    dry["outcome"] = "written".into();
    dry["outputs"][0]["outcome"] = "written".into();
    assert_eq!(dry, report);

    let files = sandbox.files("out");
    let texts: Vec<String> =
        files.values().flatten().map(|bytes| String::from_utf8(bytes.clone()).unwrap()).collect();
    assert_eq!(report["files"], texts.len());
    assert_eq!(report["directories"], files.len() - texts.len());
    assert_eq!(report["bytes"], texts.iter().map(String::len).sum::<usize>());
    let longest = files
        .iter()
        .filter(|(_, content)| content.is_none())
        .map(|(path, _)| "/a/b/".len() + path.len() + 1)
        .max();
    assert_eq!((&report["longest_selector"], longest), (&99.into(), Some(99)));
    assert!(texts.iter().all(|text| text.is_ascii()
        && !text.contains("hidden-seed")
        && !text.contains(&solution(&report)[..20])));
    assert_eq!(texts.iter().filter(|text| text.contains(WON)).count(), 2);
}

#[test]
fn waypoints_depend_on_the_seed_and_come_only_when_needed() {
    let sandbox = Sandbox::new();
    let waypoints = |options: &str| {
        sandbox.build(&format!("--size 300x1 {options}"));
        let names = sandbox
            .files("out")
            .into_keys()
            .filter_map(|path| Some(path.strip_prefix("deep/")?.split_once('/')?.0.to_owned()));
        names.collect::<BTreeSet<_>>()
    };
    let (first, second) = (waypoints("--seed a"), waypoints("--seed b"));
    assert_eq!((first.len(), second.len()), (2, 2));
    assert!(first.is_disjoint(&second));
    assert!(waypoints("--max-selector 599").is_empty());
    assert_eq!(waypoints("--max-selector 598").len(), 1);
}

#[test]
fn a_long_corridor_builds_and_verifies_with_few_open_files() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("ulimit -n 64; warren build --size 5000x1 && warren verify out")
        .succeeds()
        .prints("5000 pages, no faults");
    // Deeper than any path that one system call takes; the second build removes it.
    let deep = "ulimit -n 64; warren build --size 2500x1 --max-selector 9999 && warren verify out && warren build --size 2x1";
    sandbox.shell(deep).succeeds().prints("2500 pages, no faults");
    assert_eq!(sandbox.files("out").len(), 5);
}

#[test]
fn modes_are_servable_whatever_the_umask() {
    let sandbox = Sandbox::new();
    for umask in ["000", "077"] {
        sandbox
            .shell(&format!(
                "umask {umask}; warren build --size 30x1 --max-selector 30 -o {umask}/site"
            ))
            .succeeds();
        for (path, content) in sandbox.files(umask) {
            let mode = sandbox.path(umask).join(&path).metadata().unwrap().mode() & 0o7777;
            assert_eq!(mode, if content.is_some() { 0o644 } else { 0o755 }, "{path}");
        }
    }
}

#[test]
fn a_fork_stride_fits_a_small_quota() {
    let sandbox = Sandbox::new();
    for seed in 0..20 {
        let report = sandbox
            .build(&format!("--seed {seed} --algorithm backtracker --stride fork --dry-run"));
        assert!(report["pages"].as_u64().unwrap() < 64);
    }
}

#[test]
fn a_corridor_may_loop_back_to_its_own_fork() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", "D513\nFFC6\n\n0,0\n1,0\n");
    sandbox.build("--maze ring.txt --stride fork");
    let page = shown(&sandbox.read("out/e/e/gophermap"));
    assert!(
        page.contains(
            "East (4 moves) -> /e/e/\nSouth (4 moves) -> /e/e/\nWest (back, 1 move) -> /e/\n"
        ),
        "{page}"
    );
    sandbox.run("verify out").succeeds().prints("3 pages");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_directories_are_the_spanning_tree(width in 1..8_u32, height in 2..8_u32, seed: u32, algorithm in select(Algorithm::ALL)) {
        let maze = recipe(&format!("{width}x{height}"), seed, algorithm, Difficulty::Easy).generate().unwrap();
        let sandbox = Sandbox::new();
        Site::new(&maze, &Options::default()).unwrap().build(sandbox.path("out")).unwrap();
        let pages: BTreeSet<String> = sandbox.files("out").into_keys().filter(|path| path.ends_with("gophermap")).collect();
        let page_of = |moves: Vec<_>| address(&moves.into_iter().map(warren::maze::Direction::letter).collect::<String>()) + "gophermap";
        prop_assert_eq!(pages, routes(&maze, maze.entry(), None).into_values().map(page_of).collect::<BTreeSet<_>>());
        let exit = format!("out/{}gophermap", address(&Route::to_string(&maze.solve())));
        prop_assert!(sandbox.read(&exit).contains(WON));
    }
}

#[test]
fn a_host_named_like_the_gph_placeholder_and_the_longest_base_verify() {
    let sandbox = Sandbox::new();
    for options in ["--dialect both --host server", "--dialect gph --host server --port 70"] {
        sandbox.build(options);
        sandbox.run("verify out").succeeds();
    }
    sandbox.write("secret", SECRET);
    let base = format!("/{}", "b".repeat(894));
    for date in ["2020-01-01", "2020-01-02"] {
        let options = format!("--base {base} --max-selector 990 --date {date} -o days");
        assert!(
            !sandbox
                .run(&format!("daily --secret-file secret {options}"))
                .succeeds()
                .stderr
                .contains("damaged")
        );
    }
    sandbox.run("verify days").succeeds();
    let about = sandbox.read("days/2020-01-01/about.txt");
    assert!(
        about.contains("The archive's index links to it") && !about.contains("written nowhere")
    );
}

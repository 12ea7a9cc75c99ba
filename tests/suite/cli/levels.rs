//! The example project: its levels, its words, its outputs and its secrets.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::links::label;
use crate::common::{Sandbox, WON, address, solution};

const EXAMPLE: &str = include_str!("../../../docs/example/warren.toml");
const EARTH: &str = include_str!("../../../docs/example/earth.txt");
const SEED: &str = "under the bakery";
const BASE: &str = "/~ada/bakery/";

fn built(project: &str) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", project);
    sandbox.write("earth.txt", EARTH);
    let run = sandbox.run("build --json").succeeds();
    let mut told = "note: using warren.toml\n".to_owned();
    if project.contains("earth.txt") {
        told += "note: read earth.txt as 7x5, with walls of `-` and `|`; entry 0,0 (`s`), exit 6,0 (`t`)\n";
    }
    assert_eq!(run.stderr, told);
    (sandbox, run.json())
}

/// Plays the Gopher copy by its links, and gives the address of each level's start and exit.
fn play(sandbox: &Sandbox, report: &Value) -> Vec<(String, String)> {
    let mut levels = Vec::new();
    let mut here = String::new();
    for level in report["levels"].as_array().unwrap() {
        if !levels.is_empty() {
            here = follow(sandbox, &here, 'D');
        }
        let start = here.clone();
        for letter in solution(level).chars() {
            here = follow(sandbox, &here, letter);
        }
        levels.push((start, here.clone()));
    }
    levels
}

fn follow(sandbox: &Sandbox, here: &str, letter: char) -> String {
    let label = format!("1{}", label(letter));
    let page = page(sandbox, here);
    let link = page.lines().find(|line| line.starts_with(&label));
    let selector = link.unwrap_or_else(|| panic!("no {label} in\n{page}")).split('\t').nth(1);
    selector.unwrap().strip_prefix(BASE).unwrap().to_owned()
}

fn page(sandbox: &Sandbox, address: &str) -> String {
    sandbox.read(&format!("out/gopher/{address}gophermap"))
}

fn addresses(sandbox: &Sandbox) -> BTreeSet<String> {
    sandbox.files("out").into_keys().collect()
}

#[test]
fn the_example_is_played_from_its_first_page_to_its_code() {
    let (sandbox, report) = built(EXAMPLE);
    let levels = play(&sandbox, &report);
    assert_eq!(levels.len(), 4);
    assert_eq!(levels[0].1, address(solution(&report)));
    for ((start, _), intro) in levels.iter().zip(["flour", "ice house", "vaults", "Daylight"]) {
        assert!(page(&sandbox, start).contains(intro), "{intro}");
    }
    let last_page = [format!("{}gophermap", levels[3].1)];
    let code = report["finish_code"].as_str().unwrap();
    assert_eq!(sandbox.holding("out/gopher", code), last_page);
    assert_eq!(sandbox.holding("out/gopher", &format!("i{WON}")), last_page);
    assert_eq!(sandbox.holding("out", code).len(), 3);
    assert_eq!(sandbox.holding("out", "plum jam").len(), 3);

    let dialects: Vec<&Value> =
        report["outputs"].as_array().unwrap().iter().map(|it| &it["dialect"]).collect();
    assert_eq!(dialects, ["gophermap", "gemini", "html"]);
    assert_eq!(report["pages"], report["outputs"][0]["pages"]);
    assert_eq!(sandbox.run("verify").succeeds().stdout.matches(" is whole").count(), 3);
}

#[test]
fn no_file_holds_a_seed_and_only_the_exit_before_a_level_holds_its_address() {
    let (sandbox, report) = built(EXAMPLE);
    assert_eq!(report["seed"], SEED);
    // The last level is drawn, and has none.
    for level in &report["levels"].as_array().unwrap()[..3] {
        assert_eq!(sandbox.holding("out", level["seed"].as_str().unwrap()), [""; 0]);
    }
    let levels = play(&sandbox, &report);
    for ((_, exit_before), (start, _)) in levels.iter().zip(&levels[1..]) {
        let name = start.strip_prefix("deep/").unwrap().trim_end_matches('/');
        for (output, file) in
            [("gopher", "gophermap"), ("gemini", "index.gmi"), ("html", "index.html")]
        {
            let mut outside = sandbox.holding(&format!("out/{output}"), name);
            outside.retain(|path| !path.starts_with(start));
            assert_eq!(outside, [format!("{exit_before}{file}")]);
        }
    }
}

#[test]
fn editing_words_moves_no_address() {
    let (sandbox, report) = built(EXAMPLE);
    let before = addresses(&sandbox);
    sandbox.edit("warren.toml", "Under the Bakery", "Beneath the Bakery");
    sandbox.edit("warren.toml", "\"4,2\"", "\"0,1\" = \"New.\", \"5,2\"");
    sandbox.edit("warren.toml", "finds = [", "finds = [\"Another.\",");
    sandbox.edit("warren.toml", "intro = \"The old ice", "# intro = \"The old ice");
    let again = sandbox.build("");
    assert_eq!(
        (&again["outcome"], &again["finish_code"]),
        (&"written".into(), &report["finish_code"])
    );
    assert_eq!(addresses(&sandbox), before);
}

#[test]
fn editing_one_level_moves_no_address_in_another() {
    let (sandbox, report) = built(EXAMPLE);
    let (second, _) = play(&sandbox, &report).swap_remove(1);
    let before = addresses(&sandbox);
    for (old, new) in
        [("size = \"10x6\"", "size = \"9x7\""), ("with = \"moss\"", "seed = \"its own\"")]
    {
        sandbox.edit("warren.toml", old, new);
        sandbox.build("");
        let moved: Vec<String> =
            addresses(&sandbox).symmetric_difference(&before).cloned().collect();
        assert!(!moved.is_empty() && moved.iter().all(|path| path.contains(&second)), "{moved:?}");
    }
}

#[test]
fn a_level_is_chosen_by_number_and_a_typed_option_applies_to_all() {
    let (sandbox, report) = built(EXAMPLE);
    for (level, number) in report["levels"].as_array().unwrap().iter().zip(1..) {
        let exported = sandbox.run(&format!("export --format json --level {number}")).succeeds();
        assert_eq!(exported.json()["solution"], level["solution"]);
    }
    sandbox.run("show --level 5").exits(2).says("warren.toml has 4 levels");
    for level in sandbox.build("--size 9x6")["levels"].as_array().unwrap() {
        assert_eq!(level["width"], 9);
    }
}

#[test]
fn a_level_may_be_read_from_a_file_beside_the_projects_seed_and_size() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "D7\n\n0,0\n1,0\n");
    sandbox
        .write("warren.toml", "seed = 'a'\nsize = '5x4'\n[[level]]\nmaze = 'm.txt'\n[[level]]\n");
    let report = sandbox.build("");
    assert_eq!((solution(&report), &report["seed"]), ("E", &"a".into()));
    assert_eq!(report["pages"], 22);
}

/// By forks and with no map, the pages do not tell where the corridors run.
const HIDDEN: &str = "seed = 'a'\nview = 'text'\nstride = 'fork'\nsize = '9x6'\n\
                      [[level]]\nkeys = 2\n[[level]]\nkeys = 1\n";
const UNCHECKED: &str = "the site tells too little of its maze";

#[test]
fn verify_holds_each_level_against_the_projects_puzzle_where_the_pages_tell_too_little() {
    let (sandbox, _) = built(HIDDEN);
    let server = sandbox.serve("out");
    let remote = format!("verify {} --rate 9999", server.url("/"));
    for verify in ["verify", "verify out", &remote] {
        assert_eq!(
            sandbox.run(verify).succeeds().prints("is whole").stderr,
            "note: using warren.toml\n"
        );
    }
    let alone = sandbox.run("verify --no-project").succeeds().says(UNCHECKED).says("--project");
    assert!(!alone.prints("not checked in full").stdout.contains("whole"));

    let pages = sandbox.holding("out", "a passage runs");
    let in_level_2 = pages.iter().find(|path| path.starts_with("deep/")).unwrap();
    for page in ["gophermap", pages.last().unwrap(), in_level_2] {
        let page = format!("out/{page}");
        let whole = sandbox.read(&page);
        sandbox.edit(&page, "a passage runs", "a tunnel runs");
        sandbox.run("verify out --no-project").succeeds();
        for verify in ["verify", "verify ./out"] {
            sandbox.run(verify).exits(1).prints(&page).says("has 1 fault").says("--no-project");
        }
        sandbox.run(&format!("{remote} --project warren.toml")).exits(1).says("has 1 fault");
        sandbox.write(&page, whole);
    }
}

#[test]
fn a_whole_site_is_not_faulted_for_a_project_that_is_not_its_own() {
    let (sandbox, _) = built(HIDDEN);
    sandbox.build("--seed b --out other");
    sandbox.edit("other/gophermap", "The Warren", "Mine");
    sandbox.run("verify other").succeeds().says("does not have the puzzles that warren.toml");
    for (old, new) in [("seed = 'a'", "seed = 'b'"), ("9x6", "9x7"), ("seed = 'b'", "")] {
        sandbox.edit("warren.toml", old, new);
        sandbox.run("verify").succeeds().says(UNCHECKED);
    }
    sandbox.write("warren.toml", HIDDEN.replace("9x6", "9x7"));
    sandbox.edit("out/gophermap", "The Warren", "Mine");
    sandbox.run("verify").succeeds().says(UNCHECKED);
    sandbox.write("warren.toml", "broken");
    sandbox.run("verify out").succeeds().says("cannot use the project's puzzles: warren.toml:1");
}

#[test]
fn the_days_of_an_archive_are_not_held_against_the_project_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 'a'\nsize = '6x4'\nkeys = 1\nview = 'fog'\n");
    sandbox.write("secret", crate::common::SECRET);
    sandbox.run("daily --project warren.toml --secret-file secret --date 2020-01-01").succeeds();
    sandbox.run("verify").succeeds().says("verify such a day by itself");
}

#[test]
fn every_web_and_gemini_page_has_a_title() {
    let (sandbox, _) = built(EXAMPLE);
    let files = sandbox.files("out");
    assert!(files.contains_key("html/deep/index.html"));
    for path in files.keys() {
        let marks: &[&str] = match path.rsplit_once('.') {
            Some((_, "html")) => &["\n<title>", "\n<h1>"],
            Some((_, "gmi")) => &["\n# "],
            _ => continue,
        };
        let page = format!("\n{}", sandbox.read(&format!("out/{path}")));
        assert!(marks.iter().all(|mark| page.contains(mark)), "{path}");
    }
}

#[test]
fn a_level_that_would_repeat_a_pinned_one_is_refused_with_the_line_that_parts_them() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 'a'\n[[level]]\n[[level]]\n");
    let pin = format!("seed = {}", sandbox.build("")["levels"][1]["seed"]);
    let project = |inserted: &str| {
        format!("seed = 'a'\n[[level]]\n[[level]]\n{inserted}\n[[level]]\n{pin}\n")
    };

    sandbox.write("warren.toml", project(""));
    let refusal =
        sandbox.run("build").exits(2).says("warren.toml:3: level 2").says("level 3 is pinned");
    // Another size gives another maze, and a repeat that is spelled out is meant.
    for inserted in [refusal.stderr.rsplit_once("the line ").unwrap().1, "size = '7x7'", &pin] {
        sandbox.write("warren.toml", project(inserted));
        let levels = &sandbox.build("")["levels"];
        assert_eq!(levels[1]["solution"] == levels[2]["solution"], inserted == pin);
    }
}

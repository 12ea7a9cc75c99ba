//! Release 1's pages, byte for byte, and release 2's addresses, links and codes. Commit 37e2001
//! wrote `snapshots/golden_pages.snap` and commit 905ea1e `snapshots/golden_links.snap`. Neither may
//! ever be updated.

use std::fmt::Write;

use super::dialects::client::Shown;
use crate::common::links::MOVES;
use crate::common::{SECRET, Sandbox};
use crate::snapshot;

const VIEWS: [&str; 4] = ["map", "fog", "first-person", "text"];
const STRIDES: [&str; 2] = ["cell", "fork"];
const DIALECTS: [&str; 3] = ["gophermap", "gph", "both"];
const SHAPES: [&str; 3] = [
    "--size 7x5",
    "--size 11x9 --stamp 42 --loops 60 --trail --window 5x4 --base /~ada/m --max-selector 36",
    "--size 6x6 --loops 100 --entry 3,2 --exit 1,1 --max-selector 25 --spoiler --home /",
];
const WORDS: [&str; 5] = [
    "--banner banner.txt --title 'The Cellar' --win-text 'Well done.\n\nWrite to me.'",
    "--title 'A title that is so long that it leaves no room for the distance'",
    "--title 'A well-worn title which runs on and on, past the edge-of-the-page, and further'",
    "--win-text 'Tell everyone at gopher://example.org/1/~ada/a-guest-book-with-a-long-name now'",
    "--host example.org --port 7070 --dialect both --window full --size 18x3",
];

/// One hash of every path and page. The marker is no page, and may gain lines.
fn fingerprint(sandbox: &Sandbox, is_archive: bool) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, content) in sandbox.files("out") {
        let mut text = String::from_utf8(content.unwrap_or_default()).unwrap();
        if path.ends_with(".warren") {
            continue;
        }
        // Release 1 wrongly told a day's players that its solution is written nowhere.
        if is_archive && let Some((before, answer)) = text.split_once("What is the solution?") {
            text = [before, answer.split_once("\n\n").unwrap().1].concat();
        }
        hasher.update(format!("{path}\0{text}\0").as_bytes());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

fn site_options() -> Vec<String> {
    let mut options = Vec::from(WORDS.map(str::to_owned));
    for shape in SHAPES {
        for view in VIEWS {
            for stride in STRIDES {
                for dialect in DIALECTS {
                    options.push(format!(
                        "{shape} --view {view} --stride {stride} --dialect {dialect}"
                    ));
                }
            }
        }
    }
    options
}

#[test]
fn a_released_command_gives_the_released_pages() {
    let mut table = String::new();
    for options in site_options() {
        let sandbox = Sandbox::new();
        sandbox.write("banner.txt", "=\tWelcome\n\n  (wall to the north)\n");
        sandbox.build(&format!("--seed golden {options}"));
        writeln!(table, "{} build {options:?}", fingerprint(&sandbox, false)).unwrap();
    }
    for options in ["", "--dialect both --stride fork --view fog --loops 50 --base /d --home /"] {
        let sandbox = Sandbox::new();
        sandbox.write("secret", SECRET);
        for day in 1..=4 {
            let daily = format!("daily --size 6x5 --keep 3 --date 2020-01-0{day} {options}");
            sandbox.run(&format!("{daily} --secret-file secret")).succeeds();
            writeln!(table, "{} {daily:?}", fingerprint(&sandbox, true)).unwrap();
        }
    }
    snapshot("golden_pages", &table);
}

#[test]
fn the_default_view_is_as_release_1_stored_it() {
    let sandbox = Sandbox::new();
    sandbox.copy_release("1/map", "stored");
    let mut released = sandbox.files("stored");
    sandbox.run("verify stored").succeeds();

    sandbox.build("--seed acorn --size 5x4");
    let mut built = sandbox.files("out");
    released.remove(".warren");
    built.remove(".warren");
    assert_eq!(built, released);
}

/// Each kind of game, at each stride that it has, with waypoints and without.
const GAMES: [&str; 9] = [
    "--style compact --size 7x5 --loops 40 --max-selector 30",
    "--rules ice",
    "--rules ice --difficulty hard --max-selector 30",
    "--rules chase --difficulty easy --style classic",
    "--rules chase --max-selector 40 --base /~ada/m",
    "--keys 1 --size 7x5 --view first-person",
    "--keys 3 --size 9x6 --loops 50 --max-selector 40",
    "--keys 2 --size 9x6 --stride fork --view fog --max-selector 26",
    "--project every-page.toml",
];

/// The number of rooms, one hash of their addresses and of the links between them, and the finish
/// codes. The words of a page may change, so of a label only the first counts.
fn links_and_codes(sandbox: &Sandbox, page_name: &str) -> String {
    let mut hasher = blake3::Hasher::new();
    let (mut rooms, mut codes) = (0, Vec::new());
    for (path, content) in sandbox.files("out") {
        let Some(address) = path.strip_suffix(page_name) else { continue };
        let shown = Shown::of(page_name, &String::from_utf8(content.unwrap()).unwrap());
        let mut links = Vec::new();
        for (label, target) in &shown.links {
            let word = label.split(' ').next().unwrap();
            if word == "Down" || MOVES.iter().any(|&(_, name)| name == word) {
                links.push(format!("{word} {target}"));
            }
        }
        links.sort();
        hasher.update(format!("{address}\0{}\0", links.join("\0")).as_bytes());
        rooms += 1;
        if let Some((_, rest)) = shown.text.split_once("Your finish code: ") {
            codes.push(rest[..14].to_owned());
        }
    }
    format!("{rooms} {} {}", &hasher.finalize().to_hex()[..32], codes.join(" "))
}

#[test]
fn a_command_of_release_2_gives_the_released_addresses_links_and_codes() {
    let mut table = String::new();
    for (dialect, page_name) in
        [("gophermap", "gophermap"), ("gemini", "index.gmi"), ("html", "index.html")]
    {
        let sandbox = Sandbox::new();
        sandbox.copy_release("2", "");
        for game in GAMES {
            let options = format!("{game} --dialect {dialect}");
            sandbox.build(&format!("--seed golden --finish-code -o out {options}"));
            writeln!(table, "{} build {options:?}", links_and_codes(&sandbox, page_name)).unwrap();
        }
        sandbox.remove("out");
        for day in 6..=12 {
            let daily = format!("daily --rotate --dialect {dialect} --date 2020-01-{day:02}");
            sandbox
                .run(&format!("{daily} --keep 1 --finish-code --secret-file secret.txt"))
                .succeeds();
            writeln!(table, "{} {daily:?}", links_and_codes(&sandbox, page_name)).unwrap();
        }
    }
    snapshot("golden_links", &table);
}

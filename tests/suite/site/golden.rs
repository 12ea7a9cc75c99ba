//! A seed's addresses, links and codes. Commit 905ea1e wrote `snapshots/golden_links.snap`, and commit
//! d017e6d `snapshots/golden_maze_links.snap`. Neither may ever be updated, and nor may `golden_codes.snap`.

use std::fmt::Write;

use super::dialects::client::Shown;
use crate::common::links::MOVES;
use crate::common::{SECRET, Sandbox};
use crate::snapshot;

const SHAPES: [&str; 3] = [
    "--size 7x5",
    "--size 11x9 --stamp 42 --loops 60 --trail --window 5x4 --base /~ada/m --max-selector 36",
    "--size 6x6 --loops 100 --entry 3,2 --exit 1,1 --max-selector 25 --spoiler --home /",
];

#[test]
fn a_plain_maze_keeps_its_addresses_and_links() {
    let mut table = String::new();
    for stride in ["cell", "fork"] {
        for shape in SHAPES {
            for view in ["map", "fog", "first-person", "text"] {
                let options = format!("{shape} --view {view} --stride {stride}");
                let sandbox = Sandbox::new();
                sandbox.build(&format!("--seed golden {options}"));
                let links = links_and_codes(&sandbox, "gophermap");
                writeln!(table, "{links}build {options:?}").unwrap();
            }
        }
        let sandbox = Sandbox::new();
        sandbox.write("secret", SECRET);
        for day in 1..=4 {
            let daily =
                format!("daily --size 6x5 --loops 50 --stride {stride} --date 2020-01-0{day}");
            sandbox.run(&format!("{daily} --keep 3 --secret-file secret")).succeeds();
            writeln!(table, "{}{daily:?}", links_and_codes(&sandbox, "gophermap")).unwrap();
        }
    }
    snapshot("golden_maze_links", &table);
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

/// The days in which the week of those snapshots differs from that of `--rotate`. The changelog gives
/// such a project to whoever wants to keep it.
const FORMER_WEEK: &str = "day = [
    { on = 'thursday', rules = 'ice', difficulty = 'normal' },
    { on = 'friday', rules = 'chase', difficulty = 'normal' },
    { on = 'saturday', rules = 'ice', difficulty = 'hard' },
    { on = 'sunday', rules = 'chase', difficulty = 'hard' },
]";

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
fn each_game_keeps_its_addresses_links_and_codes() {
    let mut table = String::new();
    for (dialect, page_name) in
        [("gophermap", "gophermap"), ("gemini", "index.gmi"), ("html", "index.html")]
    {
        let sandbox = Sandbox::new();
        sandbox.copy_release("2", "");
        for game in GAMES {
            let options = format!("{game} --dialect {dialect}");
            sandbox.build(&format!("--seed golden --finish-code --base / -o out {options}"));
            writeln!(table, "{} build {options:?}", links_and_codes(&sandbox, page_name)).unwrap();
        }
        sandbox.remove("out");
        sandbox.write("week.toml", FORMER_WEEK);
        for day in 6..=12 {
            let daily = format!("daily --rotate --dialect {dialect} --date 2020-01-{day:02}");
            sandbox
                .run(&format!(
                    "{daily} --keep 1 --finish-code --secret-file secret.txt --project week.toml"
                ))
                .succeeds();
            writeln!(table, "{} {daily:?}", links_and_codes(&sandbox, page_name)).unwrap();
        }
    }
    // That snapshot has the codes of a release in which the seed alone decided them.
    let (_, released) =
        include_str!("../../../snapshots/golden_links.snap").rsplit_once("---\n").unwrap();
    let (links, codes) = part_links_from_codes(&table);
    assert_eq!(links, part_links_from_codes(released).0);
    snapshot("golden_codes", &codes);
}

/// Each row of a table without its code, and each code with its command.
fn part_links_from_codes(table: &str) -> (Vec<String>, String) {
    let (mut links, mut codes) = (Vec::new(), String::new());
    for row in table.lines() {
        let [rooms, hash, code, command] = row.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("not a row: {row}");
        };
        links.push(format!("{rooms} {hash} {command}"));
        writeln!(codes, "{code} {command}").unwrap();
    }
    (links, codes)
}

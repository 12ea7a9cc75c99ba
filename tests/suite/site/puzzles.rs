//! The pages of a puzzle teach its rule, and say only what is true of their state.

use super::shown;
use crate::common::{Sandbox, WON, address, solution};
use crate::snapshot;

/// The first page, in the order of their paths, that has these words.
fn page_with(sandbox: &Sandbox, words: &str) -> String {
    let path = sandbox.holding("out", words).into_iter().find(|path| path.ends_with("gophermap"));
    let path = path.unwrap_or_else(|| panic!("no page says {words:?}"));
    shown(&sandbox.read(&format!("out/{path}")))
}

#[test]
fn the_pages_of_each_rule() {
    let sandbox = Sandbox::new();
    let start = ": 0 moves";
    let cases: [(&str, &str, &[&str]); 10] = [
        ("ice", "--rules ice --difficulty easy", &[start, WON]),
        ("chase", "--rules chase --difficulty easy", &[start, "The fox caught you", WON]),
        (
            "chase_classic",
            "--rules chase --difficulty easy --style classic --window 5x3",
            &[start, "The fox caught you"],
        ),
        ("keys", "--keys 2 --size 8x5", &[start, "locked door", "Key b lay here"]),
        (
            "keys_classic_fork",
            "--keys 2 --size 8x5 --style classic --stride fork --view fog",
            &["locked door", "Key a lay here"],
        ),
        ("keys_first_person", "--keys 1 --size 8x5 --view first-person", &["[KEY a]", "[DOOR A]"]),
        (
            "keys_text",
            "--keys 1 --size 8x5 --view text",
            &["Key a lies", "which wants key a", "Key a lay here"],
        ),
        ("ice_keys", "--rules ice --keys 2 --difficulty easy", &[start, "locked door", WON]),
        ("chase_keys", "--rules chase --keys 2 --difficulty easy", &[start, "Key a lay here"]),
        (
            "chase_keys_classic",
            "--rules chase --keys 2 --difficulty easy --style classic --window 5x3",
            &[start],
        ),
    ];
    for (name, options, pages) in cases {
        sandbox.build(&format!("--seed acorn {options}"));
        let pages: Vec<String> = pages.iter().map(|words| page_with(&sandbox, words)).collect();
        snapshot(&format!("puzzle_{name}"), &pages.join("\n"));
    }
}

#[test]
fn the_about_page_gives_each_rule_once_with_an_example() {
    let sandbox = Sandbox::new();
    let levels = "[[level]]\nrules = 'ice'\n[[level]]\nrules = 'chase'\n[[level]]\nkeys = 1\n[[level]]\nrules = 'ice'\n";
    sandbox.write(
        "warren.toml",
        format!("seed = 'acorn'\ndifficulty = 'easy'\nfinish-code = true\n{levels}"),
    );
    sandbox.build("");
    snapshot("puzzle_about", sandbox.read("out/about.txt").split("level-2-").next().unwrap());
}

#[test]
fn keys_on_ice_and_in_the_chase_are_taught_and_make_a_site_format_3() {
    let sandbox = Sandbox::new();
    let levels = "[[level]]\nrules = 'ice'\nkeys = 1\n[[level]]\nrules = 'chase'\nkeys = 1\n";
    sandbox.write("warren.toml", format!("seed = 'acorn'\ndifficulty = 'easy'\n{levels}"));
    sandbox.build("");
    let about = sandbox.read("out/about.txt");
    snapshot("puzzle_about_mixed", about.split("HOW IT WORKS").next().unwrap());
    assert!(about.contains("\nformat 3\n"));
    sandbox.run("verify out").succeeds();
}

#[test]
fn a_key_that_the_fox_stands_on_is_told_of() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed b --rules chase --keys 2 --difficulty easy");
    snapshot("puzzle_covered_key", &page_with(&sandbox, "under the fox"));
}

#[test]
fn fog_hides_a_key_until_it_is_seen_and_a_held_key_leaves_the_map() {
    let sandbox = Sandbox::new();
    let report = sandbox.build("--seed acorn --keys 1 --view fog");
    let moves = solution(&report);
    let mut shows_key = Vec::new();
    for depth in 0..moves.len() {
        let page = shown(&sandbox.read(&format!("out/{}gophermap", address(&moves[..depth]))));
        let map: Vec<&str> = page.lines().take_while(|line| !line.starts_with("@ you")).collect();
        shows_key
            .push((map[map.len() - 10..].concat().contains('a'), page.contains("You hold key a.")));
    }
    shows_key.dedup();
    assert_eq!(shows_key, [(false, false), (true, false), (false, true)]);
}

#[test]
fn ice_and_the_chase_refuse_other_views_by_name() {
    let sandbox = Sandbox::new();
    for rules in ["ice", "chase"] {
        for option in ["--view fog", "--stride fork", "--trail"] {
            let name = option.split(' ').next().unwrap();
            sandbox
                .run(&format!("build --rules {rules} {option}"))
                .exits(2)
                .says(&format!("--rules {rules} and {name} cannot"));
        }
    }
    sandbox.run("build --rules chase --title 'The fox caught you'").exits(2).says("--title says");
    sandbox.run("build --rules chase --size 5000x5000").exits(2).says("such as 50x50");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn a_chase_in_which_the_fox_can_catch_the_player_on_the_exit() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed b --rules chase --difficulty easy --exit 1,1");
    sandbox.run("verify out").succeeds();
}

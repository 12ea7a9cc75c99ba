//! The pages of a puzzle teach its rule, and say only what is true of their state.

use std::collections::BTreeSet;

use super::shown;
use crate::common::{Sandbox, WON, address, solution};
use crate::snapshot;

/// The page nearest to the start that has these words.
fn page_with(sandbox: &Sandbox, words: &str) -> String {
    let path = sandbox.nearest_page("gophermap", words);
    shown(&sandbox.read(&format!("out/{path}")))
}

#[test]
fn the_pages_of_each_rule() {
    let sandbox = Sandbox::new();
    let start = "";
    let cases: [(&str, &str, &[&str]); 10] = [
        ("ice", "--rules ice --difficulty easy", &[start, WON]),
        (
            "chase",
            "--rules chase --difficulty easy",
            &[start, "is stuck", "The fox caught you", WON],
        ),
        (
            "chase_classic",
            "--rules chase --difficulty easy --style classic --window 5x3",
            &[start, "is stuck", "The fox caught you"],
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
    snapshot("puzzle_about", &sandbox.read("out/about.txt"));
}

#[test]
fn keys_on_ice_and_in_the_chase_are_taught() {
    let sandbox = Sandbox::new();
    let levels = "[[level]]\nrules = 'ice'\nkeys = 1\n[[level]]\nrules = 'chase'\nkeys = 1\n";
    sandbox.write("warren.toml", format!("seed = 'acorn'\ndifficulty = 'easy'\n{levels}"));
    sandbox.build("");
    let about = sandbox.read("out/about.txt");
    snapshot("puzzle_about_mixed", about.split("HOW IT WORKS").next().unwrap());
    sandbox.run("verify out").succeeds();
}

#[test]
fn a_key_that_the_fox_stands_on_is_told_of() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed b --rules chase --keys 2 --difficulty easy");
    snapshot("puzzle_covered_key", &page_with(&sandbox, "under the fox"));
}

/// The line on which each room's map ends, and the last line before its links to other pages.
fn map_places(sandbox: &Sandbox, page_name: &str) -> (BTreeSet<usize>, usize) {
    let (mut legends, mut lowest) = (BTreeSet::new(), 0);
    for path in sandbox.holding("out", "@ you").iter().filter(|path| path.ends_with(page_name)) {
        let page = sandbox.read(&format!("out/{path}"));
        legends.extend(page.lines().position(|line| line.contains("@ you")));
        lowest = lowest.max(page.lines().position(|line| line.contains("Start again")).unwrap());
    }
    (legends, lowest)
}

#[test]
fn the_map_stays_in_place_on_every_page_and_by_default_fits_the_first_screen() {
    let sandbox = Sandbox::new();
    for game in [
        "--rules ice",
        "--rules chase",
        "--keys 3",
        "--rules ice --keys 2",
        "--rules chase --keys 1",
    ] {
        for (options, page_name) in [
            ("--dialect gemini", "index.gmi"),
            ("--style classic --dialect gophermap", "gophermap"),
            ("--style compact", "gophermap"),
        ] {
            sandbox.build(&format!("--seed acorn --finish-code {game} {options}"));
            assert_eq!(map_places(&sandbox, page_name).0.len(), 1, "{game} {options}");
        }
        assert!(map_places(&sandbox, "gophermap").1 <= 18, "{game}");
    }
}

#[test]
fn words_move_the_map_only_if_they_would_push_it_off_the_first_screen() {
    let sandbox = Sandbox::new();
    let project = |win_lines: usize| {
        let words = "intro = \"One.\\nTwo.\\nThree.\"\nrooms = { '1,0' = \"Cold.\\nDark.\" }";
        let win_text = "Well done.\\n".repeat(win_lines);
        let text = format!("seed = 'acorn'\nrules = 'chase'\n{words}\nwin-text = \"{win_text}\"\n");
        sandbox.write("warren.toml", text);
        sandbox.build("");
        map_places(&sandbox, "gophermap").0
    };
    assert_eq!(project(7), BTreeSet::from([16]));
    assert_eq!(project(12), BTreeSet::from([16, 22]));
}

#[test]
fn a_board_is_drawn_whole_where_it_fits_and_else_there_is_a_warning() {
    let sandbox = Sandbox::new();
    for (options, window) in [
        ("--size 12x14", "12x14"),
        ("--size 20x14", "16x10"),
        ("--size 20x14 --dialect gemini", "16x10"),
        ("--size 20x14 --dialect html", "20x14"),
        ("--size 20x14 --dialect html --window 16x10", "16x10"),
        ("--size 12x14 --window 16x10", "12x10"),
    ] {
        let run = sandbox.run(&format!("build --seed a --rules ice {options}")).succeeds();
        let is_whole = options.contains(&format!("--size {window}"));
        let fact = format!("{} {window}", if is_whole { "size" } else { "window" });
        let marker = sandbox.read("out/.warren");
        assert!(marker.contains(&fact) && marker.contains("window") != is_whole, "{options}");
        assert_eq!(run.stderr.contains("the window cuts the"), !is_whole, "{options}");
    }
    let run = sandbox.run("build --size 20x14 --keys 1 --dialect html").succeeds();
    assert!(sandbox.read("out/.warren").contains("window 16x10") && !run.stderr.contains("cuts"));
}

#[test]
fn no_page_claims_to_know_what_the_player_did() {
    let sandbox = Sandbox::new();
    for view in ["map", "fog", "first-person", "text"] {
        for keys in [0, 2] {
            let options =
                format!("--size 8x5 --view {view} --keys {keys} --trail --dialect gemini");
            sandbox.build(&format!("--seed acorn {options}"));
            for claim in ["out, in ", "unseen", "not seen", "ou came", "your way", "Your last"] {
                assert_eq!(sandbox.holding("out", claim), [""; 0], "{claim}: {options}");
            }
            assert_eq!(sandbox.holding("out", "It can be done in").len(), 1);
        }
    }
}

#[test]
fn the_about_page_names_only_the_keys_that_its_game_and_its_dialect_have() {
    let sandbox = Sandbox::new();
    for (options, expected) in [
        ("--rules ice", [true, false, false]),
        ("--rules chase --dialect gemini", [false, false, false]),
        ("--rules ice --dialect html", [false, true, false]),
        ("--rules chase --dialect html", [false, true, true]),
    ] {
        sandbox.build(options);
        let about = sandbox.read("out/about.txt");
        assert_eq!(["lynx", "arrow keys", "Z waits"].map(|key| about.contains(key)), expected);
        assert!(about.contains("To return to your game"), "{about}");
    }
}

#[test]
fn a_directory_at_the_top_is_taken_for_a_room_only_if_its_page_has_a_target() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed acorn --rules ice");
    sandbox.write("out/n/gophermap", "iThe job can be done in a day, if we move fast.\n");
    sandbox.run("verify out").succeeds();
    sandbox.write("out/n/gophermap", sandbox.read("out/e/gophermap"));
    sandbox.run("verify out").exits(1).prints("out/n: is a room that no link leads to");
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

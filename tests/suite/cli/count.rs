//! Several puzzles of the same options: `--count`, and a level's `count` in a site.

use std::collections::HashSet;

use serde_json::Value;

use crate::common::Sandbox;

/// A site of three small levels, of which the first has these keys.
fn project(first: &str) -> String {
    format!(
        "seed = 'acorn'\nsize = '6x5'\nmax-selector = 30\nhints = true\nfinish-code = true\n\
         [[level]]\n{first}\n[[level]]\nrules = 'ice'\ndifficulty = 'easy'\n[[level]]\ncount = 2\n"
    )
}

fn exported(sandbox: &Sandbox, options: &str) -> Vec<Value> {
    let run = sandbox.run(&format!("export --format json {options}")).succeeds();
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn seeds(puzzles: &[Value]) -> Vec<&str> {
    puzzles.iter().map(|puzzle| puzzle["seed"].as_str().unwrap()).collect()
}

#[test]
fn a_count_gives_the_seeds_that_it_always_has() {
    let puzzles = exported(&Sandbox::new(), "--seed a --count 4");
    let released = ["a", "dfd0a59e669f7b3af71b", "3e54b4beb0c3f3891ca0", "08008eaf7b802bb00c2a"];
    assert_eq!(seeds(&puzzles), released);
}

#[test]
fn no_maze_comes_twice_and_a_higher_count_only_adds_to_a_lower() {
    let sandbox = Sandbox::new();
    let puzzles = exported(&sandbox, "--seed 1 --size 4x4 --count 30");
    assert_eq!(puzzles.iter().map(|it| it["walls"].to_string()).collect::<HashSet<_>>().len(), 30);
    for count in [1, 2, 12, 29] {
        let fewer = exported(&sandbox, &format!("--seed 1 --size 4x4 --count {count}"));
        assert_eq!(fewer, puzzles[..count]);
    }
    let last = exported(&sandbox, &format!("--size 4x4 --seed {}", seeds(&puzzles)[29]));
    assert_eq!(last, puzzles[29..]);
}

#[test]
fn too_few_mazes_are_refused_with_how_many_there_are() {
    let sandbox = Sandbox::new();
    let options = "--seed 1 --size 2x2 --difficulty raw";
    let run = sandbox.run(&format!("export {options} --count 5 -o mazes")).exits(2);
    run.says("too few different mazes: 4 of the 5");
    assert!(sandbox.files("").is_empty());
    assert_eq!(exported(&sandbox, &format!("{options} --count 4")).len(), 4);
}

#[test]
fn the_first_search_to_fail_is_the_one_that_is_told() {
    let sandbox = Sandbox::new();
    let slow = "[[level]]\nrules = 'ice'\nsize = '2x2'\nkeys = 3\ncount = 20\n";
    sandbox.write("warren.toml", format!("seed = 1\n{slow}[[level]]\nsize = '2x2'\nkeys = 3\n"));
    sandbox.run("build").exits(2).says("level 1: keys = 3 and size");
}

#[test]
fn a_levels_puzzles_follow_one_another_in_a_site_and_its_words_come_once() {
    let sandbox = Sandbox::new();
    let words = "title = 'Attic'\nintro = 'Dust.'\nfinds = ['A doll.']\nwin-text = 'A stair.'";
    sandbox.write("warren.toml", project(&format!("count = 3\n{words}")));
    let run = sandbox.run("build").succeeds().prints("maze of 6 levels");
    run.prints("level 1.3 ").prints("level 2 ").prints("level 3.2 ");
    let report = sandbox.build("");
    let mut each = Vec::new();
    for level in 1..=3 {
        each.extend(exported(&sandbox, &format!("--level {level}")));
    }
    assert_eq!(seeds(report["levels"].as_array().unwrap()), seeds(&each));
    sandbox.run("verify").succeeds().prints(" is whole");

    for (words, level) in [("Dust.", 1), ("A doll.", 1), ("A stair.", 3)] {
        let [page] = &sandbox.holding("out", words)[..] else { panic!("{words}") };
        let page = sandbox.read(&format!("out/{page}"));
        assert!(page.contains(&format!("Attic: level {level} of 6")), "{page}");
    }
    for seed in seeds(&each) {
        assert_eq!(sandbox.holding("out", seed), [""; 0]);
    }
}

#[test]
fn a_count_moves_no_maze_and_no_address_of_another_puzzle() {
    let sandbox = Sandbox::new();
    let mut before = HashSet::new();
    for count in [1, 3, 4] {
        sandbox.write("warren.toml", project(&format!("count = {count}")));
        assert_eq!(sandbox.run("build").succeeds().stderr.matches("changes the maze").count(), 0);
        let after: HashSet<String> = sandbox.files("out").into_keys().collect();
        assert!(after.len() > before.len() && after.is_superset(&before), "{count}");
        before = after;
    }
    sandbox.write("warren.toml", project("count = 2"));
    let run = sandbox.run("build").succeeds().says("changes the maze in");
    assert!(!run.stderr.contains("replaces the maze"), "{}", run.stderr);
}

#[test]
fn a_message_names_a_level_by_its_place_in_the_file() {
    let sandbox = Sandbox::new();
    let with_words = |words: &str| sandbox.write("warren.toml", project("count = 3") + words);
    with_words("rooms = { '9,9' = 'Nowhere.' }");
    sandbox.run("build").exits(2).says("warren.toml:13: level 3: ");
    with_words("");
    sandbox.build("--max-selector 250");
    with_words("seed = 'another'");
    let run =
        sandbox.run("build --max-selector 250").succeeds().says("replaces the maze of level 3");
    assert_eq!(run.stderr.matches("replaces the maze").count(), 1);
}

#[test]
fn a_count_is_refused_where_there_can_be_only_one_puzzle_or_fewer() {
    let sandbox = Sandbox::new();
    sandbox.write("drawn", "#####\n#S E#\n#####\n");
    for (project, command, refusal) in [
        ("count = 51", "build", "at most 50 puzzles"),
        ("count = 5\nsize = '1000x1000'", "build", "5000000 cells in all"),
        ("count = 2\nmaze = 'drawn'", "build", "p:1: count is for mazes that are generated"),
        ("count = 2", "export -o maze.svg", "a picture holds one maze: give --count 1"),
        ("count = 2", "daily --secret-file drawn", "p:1: a day is one puzzle"),
    ] {
        sandbox.write("p", project);
        sandbox.run(&format!("{command} --project p")).exits(2).says(refusal);
    }
    sandbox.write("p", "seed = 1\ncount = 2\n[[level]]\n[[level]]\nmaze = 'drawn'");
    assert_eq!(sandbox.build("--project p")["levels"].as_array().unwrap().len(), 3);
}

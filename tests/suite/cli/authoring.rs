//! The author's loop: choosing a maze, keeping it, placing words, and watching the project.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use serde_json::Value;

use crate::common::{Sandbox, Server, wait_until};
use crate::snapshot;

const LEVEL: &str = "[[level]]\nsize = '6x4'\ndifficulty = 'easy'\n";

fn project(levels: &[&str]) -> String {
    let levels: Vec<String> = levels.iter().map(|keys| format!("{LEVEL}{keys}\n")).collect();
    format!("seed = 'acorn'\n{}", levels.concat())
}

fn with_levels(levels: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", project(levels));
    sandbox
}

#[test]
fn each_candidate_is_made_again_by_its_seed_alone_or_in_a_level() {
    let sandbox = with_levels(&["", "rules = 'chase'"]);
    for options in ["", "--seed b"] {
        let command = format!("show --level 2 {options}");
        let shown = sandbox.run(&format!("{command} --count 4")).succeeds().stdout;
        assert_eq!(sandbox.run(&format!("{command} --count 4")).stdout, shown);
        assert!(shown.starts_with(&sandbox.run(&command).succeeds().stdout));

        let candidates: Vec<&str> = shown.trim_end().split("\n\n").collect();
        assert_eq!(candidates.len(), 4);
        for candidate in candidates {
            assert_eq!(shown.matches(candidate).count(), 1);
            let (map, seed_line) = candidate.rsplit_once('\n').unwrap();
            let pasted = with_levels(&["", "", &format!("rules = 'chase'\n{seed_line}")]);
            pasted.run("show --level 3").prints(candidate);
            let seed = seed_line.strip_prefix("seed = ").unwrap();
            let alone = "show --no-project --rules chase --size 6x4 --difficulty easy --seed";
            sandbox.run(&format!("{alone} {seed}")).prints(map);
        }
    }
}

#[test]
fn under_level_a_fresh_site_seed_is_not_the_one_that_is_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", LEVEL.repeat(2));
    let run = sandbox.run("show --level 2").succeeds();
    assert!(!run.stderr.contains("seed"), "{run:#?}");
    let seed_line = run.stdout.lines().last().unwrap();
    with_levels(&["", seed_line]).run("show --level 2").prints(&run.stdout);
}

#[test]
fn export_counts_as_show_does_and_says_which_level_it_took() {
    let sandbox = with_levels(&["", ""]);
    let run = sandbox.run("export --format json --count 3").succeeds().says("this is the first");
    let shown = sandbox.run("show --count 3").stdout;
    assert_eq!(run.stdout.lines().count(), 3);
    for line in run.stdout.lines() {
        let seed = &serde_json::from_str::<Value>(line).unwrap()["seed"];
        assert!(shown.contains(&format!("seed = {seed}\n")), "{shown}");
    }
    let text = sandbox.run("export --format text --count 3 --level 1").succeeds();
    assert_eq!((text.stdout.split("\n\n").count(), text.stderr.matches("seed ").count()), (3, 3));
    assert!(!text.stderr.contains("the first"));
    sandbox.run("export --format svg --count 2").exits(2).says("holds one maze");
    sandbox.run("show --count 201").exits(2).says("200");
    sandbox.run("show --count 200 --size 1000x1000").exits(2).says("cells in all");
}

/// Builds, and gives the levels that the build says it replaces, each with any line that pins it.
fn replaced(sandbox: &Sandbox, project: &str) -> Vec<(usize, String)> {
    sandbox.write("warren.toml", project);
    let mut levels = Vec::new();
    for note in sandbox.run("build").succeeds().stderr.lines() {
        if let Some((_, rest)) = note.split_once("replaces the maze of level ") {
            let line = rest.split_once("the line ").unwrap_or_default().1;
            levels.push((rest[..1].parse().unwrap(), line.to_owned()));
        }
    }
    levels
}

#[test]
fn a_rebuild_names_each_level_whose_maze_it_replaces_and_its_lines_pin_them() {
    let sandbox = with_levels(&["", "keys = 1", "rules = 'ice'"]);
    let before = sandbox.build("")["levels"].clone();
    let named = replaced(&sandbox, &project(&["", "rules = 'chase'", "keys = 1", "rules = 'ice'"]));
    let [(2, second), (3, third)] = &named[..] else { panic!("{named:?}") };

    let pinned = [format!("keys = 1\n{second}"), format!("rules = 'ice'\n{third}")];
    sandbox.write("warren.toml", project(&["", "rules = 'chase'", &pinned[0], &pinned[1]]));
    let after = &sandbox.build("")["levels"];
    assert_eq!([&after[0], &after[2], &after[3]], [&before[0], &before[1], &before[2]]);

    // Pinned mazes move with their levels, and are not replaced.
    let moved = project(&["", "rules = 'chase'", "", &pinned[0], &pinned[1]]);
    assert_eq!(replaced(&sandbox, &moved), []);
}

#[test]
fn a_rebuild_names_no_level_that_keeps_its_maze() {
    let sandbox = with_levels(&["", "", "", "seed = 'own'"]);
    sandbox.build("");
    let numbers = |project: &str| -> Vec<usize> {
        replaced(&sandbox, project).into_iter().map(|(number, _)| number).collect()
    };
    // These levels differ in nothing but their mazes.
    let edited = project(&["", "seed = 'other'", "", "seed = 'own'"]);
    assert_eq!(replaced(&sandbox, &edited), [(2, String::new())], "it is pinned already");
    assert_eq!(numbers(&format!("stride = 'fork'\n{edited}")), [0; 0]);
    assert_eq!(numbers(&edited), [0; 0]);
    assert_eq!(numbers(&format!("max-selector = 30\n{edited}")), [0; 0]);
    assert_eq!(numbers(&edited), [0; 0]);

    sandbox.write("warren.toml", edited.clone() + LEVEL);
    assert_eq!(sandbox.run("build").succeeds().stderr, "note: using warren.toml\n");
    assert_eq!(numbers(&(edited.replace("acorn", "oak") + LEVEL)), [1, 3, 5]);
}

#[test]
fn annotate_tells_where_the_build_puts_each_text() {
    let words = "rooms = { '1,0' = 'In a corridor.', '2,0' = 'In a dead end.', '1,2' = \"A\\u001b[2J\" }\n\
                 finds = ['First.', 'Second.', 'Third.']";
    let games = ["style = 'classic'\nstride = 'fork'", "rules = 'ice'\nkeys = 1"];
    let levels = games.map(|game| format!("{game}\n{words}"));
    let sandbox = with_levels(&[&levels[0], &levels[1]]);
    let shown = [1, 2].map(|level| sandbox.run(&format!("show --annotate --level {level}")).stdout);
    snapshot("show_annotate", &shown.join("\n"));

    let build = sandbox.run("build").succeeds();
    let left_out = shown.concat().matches("has no page").count();
    assert!(left_out > 0);
    assert_eq!(build.stderr.matches("--annotate` marks the cells").count(), left_out);
    // The dead end at 2,0 would have had the second find.
    let room =
        sandbox.read(&format!("out/{}", sandbox.nearest_page("gophermap", "In a dead end.")));
    assert!(!room.contains("Second.") && sandbox.holding("out", "Second.").is_empty(), "{room}");
}

/// Starts `serve --watch` with its temporary directory in `tmp`, and its messages in `log`.
fn watch(sandbox: &Sandbox, options: &str) -> Server {
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let mut command = sandbox.command(&format!("serve --watch --port 0 {options}"));
    command.env("TMPDIR", sandbox.path("tmp")).stderr(File::create(sandbox.path("log")).unwrap());
    Server::start(&mut command)
}

fn save_by_renaming(sandbox: &Sandbox, path: &str, content: &str) {
    sandbox.write("new.tmp", content);
    fs::rename(sandbox.path("new.tmp"), sandbox.path(path)).unwrap();
}

#[test]
fn watch_follows_saves_by_renaming_outlives_a_mistake_and_touches_no_output() {
    let sandbox = Sandbox::new();
    let drawing = " ___________________\n|_a___s___A_______t_|\n";
    let project = "seed = 'a'\n[[level]]\nmaze = 'm.txt'\n\
                   [[level]]\nsize = '4x3'\nmaze-file = 'saved.hex'\n";
    sandbox.write("m.txt", drawing);
    sandbox.write("warren.toml", project);
    sandbox.build("");
    sandbox.remove("saved.hex");
    let live = sandbox.files("out");
    let mut server = watch(&sandbox, "");
    let shows = |words: &str| wait_until(words, || server.fetch("/").contains(words));
    shows("done in 5 moves");

    save_by_renaming(&sandbox, "m.txt", &drawing.replace("____t", "t____"));
    shows("done in 4 moves");
    save_by_renaming(&sandbox, "m.txt", &drawing.replace('A', "_"));
    wait_until("it tells the error", || sandbox.read("log").contains("key a has no door"));
    shows("done in 4 moves");
    save_by_renaming(&sandbox, "m.txt", drawing);
    shows("done in 5 moves");

    // An input that the project comes to name is watched too, even before it is there.
    save_by_renaming(&sandbox, "warren.toml", &format!("banner = 'b.txt'\n{project}"));
    wait_until("it misses the banner", || sandbox.read("log").contains("b.txt"));
    sandbox.write("b.txt", "Mind the step");
    shows("Mind the step");

    Command::new("kill").args(["-INT", &server.child.id().to_string()]).status().unwrap();
    server.child.wait().unwrap();
    assert_eq!((sandbox.files("out"), sandbox.files("tmp").len()), (live, 0));
    assert!(!sandbox.path("saved.hex").exists() && !sandbox.read("log").contains("bookmarks"));
}

#[test]
fn watch_makes_its_directory_again_as_private_and_uses_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 'a'\nsize = '4x3'\ntitle = 'One'");
    let server = watch(&sandbox, "");
    let private = format!("tmp/{}", sandbox.files("tmp").pop_first().unwrap().0);
    sandbox.remove(&private);
    sandbox.edit("warren.toml", "One", "Two");
    wait_until("it is built again", || server.fetch("/").contains("Two"));
    assert_eq!(sandbox.path(&private).metadata().unwrap().mode() & 0o777, 0o700);

    sandbox.chmod(&private, 0o755);
    sandbox.edit("warren.toml", "Two", "Three");
    wait_until("it refuses", || sandbox.read("log").contains("is no longer private"));
    assert!(server.fetch("/").contains("Two"));
}

#[test]
fn watch_builds_the_output_of_its_dialect_and_keeps_the_mazes_of_a_project_with_no_seed() {
    let sandbox = Sandbox::new();
    sandbox.run("serve --watch").exits(2).says("warren init");
    sandbox.run("serve out --watch").exits(2);
    let project = "dry-run = true\n[[output]]\nout = 'web'\ndialect = 'html'\ntitle = 'Web'\n\
                   [[output]]\nout = 'hole'\ntitle = 'Hole'\n";
    sandbox.write("warren.toml", project);
    let server = watch(&sandbox, "--dialect gophermap");
    let first = server.fetch("/");
    assert!(first.contains("Hole"), "{first}");
    sandbox.edit("warren.toml", "'Hole'", "'Cave'");
    wait_until("only the title changes", || server.fetch("/") == first.replace("Hole", "Cave"));
    // By the time of a third build, the second has said all that it had to.
    sandbox.edit("warren.toml", "'Cave'", "'Lair'");
    wait_until("it is built a third time", || server.fetch("/").contains("Lair"));
    assert_eq!(sandbox.read("log").matches("has no seed").count(), 1);
    assert!(!sandbox.path("hole").exists() && !sandbox.path("web").exists());
}

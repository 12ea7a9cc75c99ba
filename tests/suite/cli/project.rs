//! `warren init`, and how commands find and read `warren.toml`.

use std::os::unix::fs::PermissionsExt;

use crate::common::Sandbox;
use crate::common::nobody::give_to_nobody;
use crate::snapshot;

fn with_project(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", text);
    sandbox
}

#[test]
fn init_writes_a_private_file_and_never_replaces_one() {
    let sandbox = Sandbox::new();
    let options = r#"--seed 007 --size 9x5 --loops 20% --trail --title 'Ada'\''s "maze" \ 1'"#;
    sandbox.run(&format!("init {options}")).succeeds();
    let text = sandbox.read("warren.toml");
    snapshot("init", &text);
    assert_eq!(sandbox.path("warren.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    sandbox.run("init").exits(2).says("exists already");
    assert_eq!((sandbox.read("warren.toml"), sandbox.files("").len()), (text, 1));

    sandbox.build("");
    sandbox.build(&format!("--no-project --style compact {options} -o typed"));
    assert_eq!(sandbox.files("out"), sandbox.files("typed"));
}

#[test]
fn the_commented_example_and_the_manuals_build() {
    let sandbox = Sandbox::new();
    sandbox.run("init").succeeds();
    let text = sandbox.read("warren.toml");
    let (head, example) = text.split_at(text.find("# [[level]]\n").unwrap());
    let manual = include_str!("../../../docs/projects.md").split("```toml\n").nth(1).unwrap();
    for project in
        [&format!("{head}{}", example.replace("# ", "")), manual.split("```").next().unwrap()]
    {
        sandbox.write("warren.toml", project);
        let report = sandbox.shell("warren build --json").succeeds().json();
        assert_eq!(report["levels"][1]["rules"], "chase");
        assert!(sandbox.read("public_gemini/maze/index.gmi").contains("The trapdoor shuts"));
    }
}

#[test]
fn after_init_bare_commands_mean_the_same_site() {
    let sandbox = Sandbox::new();
    sandbox.run("init --size 7x4 --base /m --out site").succeeds();
    let report = sandbox.run("build --json").succeeds().says("using warren.toml").json();
    assert_eq!(report["seed"].as_str().unwrap().len(), 20);
    assert_eq!(sandbox.build("")["outcome"], "unchanged");
    assert_eq!(sandbox.run("export --format json").json()["solution"], report["solution"]);
    sandbox.run("verify").succeeds().prints("site is whole: 28 pages");

    let shown = sandbox.run("show").succeeds().stdout;
    let last_row = shown.lines().nth(4).unwrap();
    assert!(last_row.contains('t') && sandbox.serve("").fetch("/m").contains(last_row), "{shown}");
}

#[test]
fn the_command_line_chooses_the_file_and_paths_start_from_it() {
    let sandbox = with_project("size = '5x5'");
    sandbox.write("c.txt", "SIZE=6x6");
    sandbox.write("other/p.toml", "seed = 1\nmask = 'shape.txt'\nmaze-file = 'kept/m.txt'");
    sandbox.write("other/shape.txt", ".......\n.......\n");
    for (options, width) in [
        ("", 5),
        ("--size 4x4", 4),
        ("--config c.txt", 6),
        ("--project other/p.toml", 7),
        ("--no-project", 16),
    ] {
        assert_eq!(sandbox.build(options)["width"], width, "{options}");
    }
    assert!(sandbox.path("other/kept/m.txt").exists());
    sandbox.run("verify --project other/p.toml").succeeds().prints("other/out is whole: 14 pages");

    sandbox.write("warren.toml", "broken");
    assert_eq!(sandbox.run("verify out").succeeds().stderr, "");
}

#[test]
fn the_reports_command_builds_the_same_site_beside_any_project() {
    let levels = "trail = true\n[[level]]\nsize = '5x4'\n[[level]]\nsize = '6x4'\n";
    let sandbox = with_project(format!("seed = 'a'\n{levels}"));
    sandbox.write("seedless.toml", levels);
    sandbox.write("c.txt", "SIZE=6x6");
    for options in [
        "",
        "--no-trail --seed b",
        "--seed random",
        "--project seedless.toml",
        "--no-project",
        "--config c.txt",
    ] {
        let report = sandbox.build(options);
        let site = sandbox.files("out");
        sandbox.remove("out");
        sandbox.shell(report["command"].as_str().unwrap()).succeeds();
        assert_eq!(sandbox.files("out"), site, "{options}");
    }
    sandbox.run("build --project seedless.toml").succeeds().says("seedless.toml has no seed");
}

#[test]
fn the_way_the_file_is_saved_changes_nothing() {
    let clean = "seed = 'säed'\nsize = '5x4'\nintro = '''\nOne.\nTwo.'''\n";
    let build = |text: String| {
        let sandbox = with_project(text);
        sandbox.build("");
        sandbox.files("out")
    };
    assert_eq!(build(format!("\u{feff}{}", clean.replace('\n', "\r\n"))), build(clean.into()));
}

#[test]
fn the_file_is_refused_inside_any_output_and_outputs_may_not_overlap() {
    for (outputs, refusal) in [
        (["a", "."], "the project file warren.toml lies inside the site"),
        (["a", "a/b"], "overlap"),
        (["a", "./a"], "overlap"),
    ] {
        let sandbox =
            with_project(outputs.map(|out| format!("[[output]]\nout = '{out}'\n")).concat());
        sandbox.run("build").exits(2).says(refusal);
        assert_eq!(sandbox.files("").len(), 1);
    }
}

#[test]
fn no_output_is_replaced_unless_all_can_be() {
    let sandbox =
        with_project("seed = 1\n[[output]]\nout = 'a'\n[[output]]\nout = 'b'\ndialect = 'html'");
    sandbox.build("");
    sandbox.write("b/e/mine.txt", "mine");
    let before = sandbox.files("");
    sandbox.run("build --seed 2").exits(2).says("b/e/mine.txt");
    assert_eq!(sandbox.files(""), before);
    assert_eq!(sandbox.build("--out c")["outputs"].as_array().unwrap().len(), 1);
}

#[test]
fn daily_reads_only_a_named_project_and_takes_no_seed_from_it() {
    let sandbox = with_project("seed = 'a'\nsize = '5x4'\nout = 'days'\n");
    sandbox.write("secret", "s");
    let daily = |options: &str| {
        sandbox.run(&format!("daily --secret-file secret --date 2020-01-01 --json {options}"))
    };
    assert_eq!(daily("--dry-run").succeeds().json()["width"], 16);
    let report = daily("--project warren.toml").succeeds().json();
    assert_eq!(report["solution"], daily("--size 5x4").json()["solution"]);
    assert_eq!(sandbox.files("days"), sandbox.files("out"));

    sandbox.write("warren.toml", "\n[[level]]\n");
    daily("--project warren.toml").exits(2).says("warren.toml:2: daily does not take levels");
}

#[test]
fn mistakes_get_the_file_the_line_and_the_fix() {
    let mistakes = [
        "size = 8x5",
        "title = “The Cellar”",
        "title = 'a'\ntitle = 'b'",
        "tilte = 'a'",
        "finish_code = true",
        "colour = 'red'",
        "rotate = true",
        "size = 8",
        "size = '8'",
        "trail = 'yes'",
        "keys = '2'",
        "keys = 9",
        "entry = [3, 4]",
        "out = ''",
        "[level]",
        "[level]\n[level]",
        "[output]\n[[output]]",
        "[[levels]]",
        "[[level]]\nbase = '/a'",
        "[[output]]\nsize = '5x5'",
        "intro = 'a'\n[[level]]",
        "finds = 'a'",
        "finds = [\n  'a',\n  2,\n]",
        "rooms = { hall = 'a' }",
        "rooms = { '1,1' = 'a', '1, 1' = 'b' }",
        "[[level]]\n[[level]]\nsize = '5x5'\n[level.rooms]\n'1,1' = 'a'\n'5,1' = 'b'",
        "stamp = 'I'\nrooms = { '7,4' = 'a' }",
        "[[level]]\n[[level]]\nintro = 'You found the way out'",
        "[[level]]\n[[level]]\nexit = '16,10'",
        "view = 'fog'\n[[level]]\n[[level]]\nrules = 'ice'",
        "[[level]]\n[[level]]\nmask = 'absent.txt'",
        "maze-file = 'm.txt'\n[[level]]\n[[level]]",
        "size = '2000x2000'\n[[level]]\n[[level]]",
        "[[output]]\n[[output]]\nout = 'b'\nport = 70",
    ];
    let mut messages = Vec::new();
    for mistake in mistakes {
        let sandbox = with_project(format!("seed = 1\n{mistake}\n"));
        let run = sandbox.run("build --project warren.toml").exits(2);
        assert_eq!(sandbox.files("").len(), 1);
        messages.push(format!("seed = 1\n{mistake}\n{}", run.says("error: warren.toml:").stderr));
    }
    snapshot("project_messages", &messages.join("\n"));

    with_project("[[level]]\n".repeat(51))
        .run("show")
        .exits(2)
        .says(":51: a project can have at most 50");
    with_project("#".repeat((1 << 20) + 1)).run("show").exits(2).says("over 1 MiB");
}

#[test]
fn a_working_directory_that_may_not_be_searched_has_no_project() {
    let sandbox = with_project("size = '5x5'");
    std::fs::create_dir(sandbox.path("shut")).unwrap();
    give_to_nobody(&sandbox.path("shut"));
    let run = sandbox.shell_as_nobody("cd shut && chmod 0 . && warren export --seed 1");
    sandbox.chmod("shut", 0o755);
    assert_eq!(run.succeeds().stdout, sandbox.run("export --seed 1 --no-project").stdout);
}

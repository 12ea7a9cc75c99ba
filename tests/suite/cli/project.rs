//! `warren init`, and how commands find and read `warren.toml`.

use std::fmt::Write;
use std::os::unix::fs::PermissionsExt;

use crate::common::nobody::give_to_nobody;
use crate::common::{SECRET, Sandbox};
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
fn no_command_is_promised_where_a_typed_seed_would_replace_a_levels_own() {
    let levels = "[[level]]\n[[level]]\nseed = 'own'\n";
    let sandbox = with_project(levels);
    assert!(sandbox.build("")["command"].is_null());
    assert!(!sandbox.run("show --level 2").succeeds().stderr.contains("seed:"));
    let run = sandbox.run("build").succeeds();
    assert!(!run.stdout.contains("same site again"), "{run:#?}");

    let advice = run.stderr.split_once(" add ").unwrap().1.split_once(" at its top").unwrap().0;
    sandbox.write("warren.toml", format!("{advice}\n{levels}"));
    let report = sandbox.build("");
    assert_eq!(
        (&report["outcome"], &report["command"]),
        (&"unchanged".into(), &"warren build".into())
    );
}

#[test]
fn daily_blames_the_line_of_the_output_at_fault() {
    for (options, right, wrong) in [
        ("", "max-selector = 250", "max-selector = 30"),
        ("", "spoiler = false", "spoiler = true"),
        ("", "max-files = 400", "max-files = 400\ndialect = 'both'"),
        ("--rotate", "trail = false", "trail = true"),
        ("--rules chase", "title = 'a'", "title = 'The fox caught you'"),
    ] {
        let sandbox =
            with_project(format!("[[output]]\n{right}\n[[output]]\nout = 'b'\n{wrong}\n"));
        sandbox.write("secret", SECRET);
        let daily = format!("daily --project warren.toml --secret-file secret {options}");
        sandbox.run(&daily).exits(2).says("error: warren.toml:5: ");
    }
}

#[test]
fn a_host_that_is_taken_for_a_path_gets_one_warning() {
    let outputs = "[[output]]\ndialect = 'html'\n[[output]]\nout = 'b'\ndialect = 'gemini'";
    let sandbox = with_project(format!("seed = 1\nhome = 'www.example.org/ada'\n{outputs}"));
    let run = sandbox.run("build").succeeds().says("warren.toml:2: home takes www.example.org");
    assert_eq!(run.stderr.matches("warning").count(), 1);
    assert!(sandbox.read("b/index.gmi").contains("=> /www.example.org/ada"));

    for (options, is_doubted) in [
        ("--home example.org", true),
        ("--home localhost:70/1/ada", true),
        ("--base //example.org/maze", true),
        ("--home /www.example.org/ada --base /example.org", false),
        ("--home ~ada.l/about.txt --base games/v1.2", false),
    ] {
        let run = sandbox.run(&format!("build --no-project --dry-run -o new {options}")).succeeds();
        assert_eq!(run.stderr.contains("and not for a host"), is_doubted, "{run:#?}");
    }
}

#[test]
fn warnings_of_one_kind_are_counted_after_the_first_twenty() {
    let mut project = "seed = 1\nsize = '40x40'\nstride = 'fork'\n[rooms]\n".to_owned();
    for cell in 0..1600 {
        writeln!(project, "'{},{}' = 'a'", cell % 40, cell / 40).unwrap();
    }
    let sandbox = with_project(project);
    let run = sandbox.run("build --json").succeeds();
    let without_a_page = 1600 - run.json()["pages"].as_u64().unwrap();
    let run = run.says(&format!("warning: not shown: {} more like", without_a_page - 20));
    assert_eq!(run.stderr.matches("warning").count(), 21);

    let keys: Vec<String> = (0..1000).map(|key| format!("K{key:0900}=1\n")).collect();
    sandbox.write("c.txt", keys.concat());
    assert!(sandbox.run("show --config c.txt").succeeds().says("and 980 more").stderr.len() < 2000);
}

#[test]
fn the_most_levels_and_outputs_share_their_words_and_their_layouts() {
    let mut outputs = String::new();
    for (number, dialect) in (0..16).zip(["gophermap", "html"].iter().cycle()) {
        writeln!(outputs, "[[output]]\nout = 'o{number}'\ndialect = '{dialect}'").unwrap();
    }
    let (title, levels) = ("word ".repeat(180_000), "[[level]]\n".repeat(50));
    let wordy = format!("seed = 1\nsize = '2x1'\ntitle = '{title}'\n{levels}{outputs}");
    let large =
        format!("seed = 1\nsize = '1500x1500'\ndifficulty = 'raw'\nview = 'fog'\n{outputs}");
    for project in [wordy, large] {
        let sandbox = with_project(project);
        // This stops the build once every output is laid out.
        sandbox.write("o0/mine.txt", "mine");
        sandbox.shell_within(300, "warren build").exits(2).says("o0/mine.txt");
        sandbox.shell_within(300, "warren build --max-files 10").exits(2).says("--max-files is 10");
    }
}

#[test]
fn each_output_is_what_it_would_be_alone() {
    let top = "seed = 1\nview = 'fog'\nwin-text = 'Zoë wins.'\nsize = '8x6'\n\
               title = 'A well-worn title which runs on and on, past the edge-of-the-page, and further'\n";
    let outputs = [
        "",
        "dialect = 'html'",
        "style = 'compact'",
        "stride = 'fork'",
        "max-selector = 30",
        "max-selector = 30\nbase = '/a'\nmax-files = 9999",
        "title = 'Zoë wins.'\nview = 'text'",
    ];
    for levels in ["", "[[level]]\n[[level]]\nkeys = 1\nwin-text = 'Other.'\n"] {
        let mut project = format!("{top}{levels}");
        for (number, output) in outputs.iter().enumerate() {
            writeln!(project, "[[output]]\nout = 'o{number}'\n{output}").unwrap();
        }
        let together = with_project(project);
        together.build("");
        for (number, output) in outputs.iter().enumerate() {
            let alone = with_project(format!("{top}{levels}[[output]]\n{output}"));
            alone.build("");
            assert!(alone.files("out") == together.files(&format!("o{number}")), "{output}");
        }
    }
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
        "date = '2027-01-01'",
        "[[output]]\nrotate = true",
        "stamp = 4_a",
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
        "max-files = 10",
        "[[output]]\nmax-files = 400\n[[output]]\nout = 'b'\ndialect = 'both'\nmax-files = 400",
        "rules = 'chase'\n[[output]]\ntitle = 'a'\n[[output]]\nout = 'b'\ntitle = 'The fox caught you'",
        "[[level]]\ntitle = 'a'\n[[level]]\ntitle = 'You found the way out'",
        "[[level]]\nname = 'Cellar'",
        "[[level]]\nhots = 'example.org'",
        "[[level]]\nintor = 'a'",
        "[[output]]\nsise = '5x5'",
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

#[test]
fn a_project_takes_back_a_port_with_none() {
    let sandbox = Sandbox::new();
    sandbox.run("build --host example.org --port 7070").succeeds();
    sandbox.run("init --port none").succeeds();
    sandbox.run("build").succeeds();
    let menu = sandbox.read("out/gophermap");
    assert!(menu.contains("example.org") && !menu.contains("\t7070"), "{menu}");
}

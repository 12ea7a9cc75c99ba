//! A report gives advice once, and only when it is news.

use std::fs::File;

use crate::common::{Run, SECRET, Sandbox, Server, wait_until};
use crate::snapshot;

const OUTPUTS: &str = "[[output]]\nout = 'a'\nbase = '/maze'\n\
                       [[output]]\nout = 'b'\ndialect = 'gemini'\n";

fn run(sandbox: &Sandbox, command: &str) -> Run {
    sandbox.run(command).succeeds()
}

/// All that a command prints, less the sizes on disk, which depend on the filesystem.
fn transcript(sandbox: &Sandbox, command: &str) -> String {
    let run = run(sandbox, command);
    let mut lines = vec![format!("$ warren {command}")];
    for line in run.stderr.lines().chain(run.stdout.lines()) {
        if line.ends_with("iB") {
            lines.push(line.rsplit_once(", ").unwrap().0.to_owned());
        } else if !line.contains("disk block") {
            lines.push(line.to_owned());
        }
    }
    lines.join("\n") + "\n\n"
}

#[test]
fn a_first_build_reads_as_one_build_and_one_upload() {
    snapshot("report", &transcript(&Sandbox::new(), "build --seed acorn"));
}

#[test]
fn a_default_build_reports_in_twelve_lines() {
    for options in ["", "--base /~ada/maze"] {
        let run = run(&Sandbox::new(), &format!("build {options}")).prints("must be served at /");
        assert!(run.stdout.lines().count() + run.stderr.lines().count() <= 12, "{run:#?}");
    }
}

#[test]
fn the_commands_and_the_menu_line_of_a_report_work_as_they_are() {
    let sandbox = Sandbox::new();
    run(&sandbox, "build --size 5x4");
    // Another base is news, though the directory is not new.
    let report = run(&sandbox, "build --size 5x4 --base /~ada/maze").stdout;
    let after = |words: &str| report.split_once(words).unwrap().1.lines().next().unwrap();
    sandbox.shell(after("its options: ")).succeeds();
    run(&sandbox, "build").prints("Nothing to change");

    let server = sandbox.serve("out");
    let selector = after("\n1Get lost in my maze\t");
    assert!(server.fetch(selector).contains("0 moves from the start"));

    run(&sandbox, "build --base /m --dialect gph --host example.org -o gph")
        .prints("\n[1|Get lost in my maze|/m/|example.org|port]\n");
    run(&sandbox, "build --base /m --host example.org --port 7070 -o port")
        .prints("\n1Get lost in my maze\t/m/\texample.org\t7070\n");
}

#[test]
fn the_example_is_built_then_left_alone_then_changed_in_one_output() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", include_str!("../../../docs/example/warren.toml"));
    sandbox.write("earth.txt", include_str!("../../../docs/example/earth.txt"));
    let mut told = transcript(&sandbox, "build --dry-run");
    told += &transcript(&sandbox, "build");
    told += &transcript(&sandbox, "build");
    sandbox.edit("warren.toml", "dialect = \"gemini\"", "dialect = \"gemini\"\ntitle = \"Other\"");
    told += &transcript(&sandbox, "build");
    snapshot("report_of_outputs", &told);
}

#[test]
fn the_command_that_builds_it_again_is_told_only_if_the_seed_would_be_lost() {
    let sandbox = Sandbox::new();
    run(&sandbox, "export --seed 1 --size 4x3 -o maze.txt");
    sandbox.write("seedless.toml", "size = '4x3'");
    sandbox.write("seeded.toml", "size = '4x3'\nseed = 'a'");
    for (options, is_told) in [
        ("", true),
        ("--dry-run", true),
        ("--seed random", true),
        ("--maze maze.txt --finish-code", true),
        ("--project seeded.toml --seed random", true),
        ("--seed a", false),
        ("--maze maze.txt", false),
        ("--project seeded.toml", false),
        // Its warning tells the line to add.
        ("--project seedless.toml", false),
    ] {
        let report = run(&sandbox, &format!("build {options}")).stdout;
        let commands = ["options: warren init --seed ", "same site again:\n  warren build "];
        assert_eq!(commands.iter().any(|command| report.contains(command)), is_told, "{options}");
    }
    // Every seed gives this one maze, so the site stays as it is.
    let corridor = "build --size 2x1 --difficulty raw";
    run(&sandbox, corridor);
    run(&sandbox, corridor).prints("Nothing to change").prints("--seed ");
}

#[test]
fn a_rebuild_gets_the_upload_command_and_no_other_advice() {
    let sandbox = Sandbox::new();
    let build = |options: &str| run(&sandbox, &format!("build --seed a {options}"));
    build("").prints("warren serve out").prints("front page");
    assert_eq!(build("").stdout, "Nothing to change: out already holds this 16x10 maze.\n");
    let again = build("--title Other").prints("warren upload out --to ");
    for advice in ["warren init", "warren serve", "front page"] {
        assert!(!again.stdout.contains(advice), "{again:#?}");
    }
}

#[test]
fn daily_gives_advice_on_its_first_day_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.chmod("secret", 0o600);
    sandbox.write("days.toml", format!("size = '6x4'\nfinish-code = true\n{OUTPUTS}"));
    let mut told = String::new();
    for day in ["1", "1", "2 --keep 1", "2 --keep 1 --size 7x4"] {
        let daily = format!("daily --secret-file secret --project days.toml --date 2020-01-0{day}");
        told += &transcript(&sandbox, &daily);
    }
    snapshot("report_of_days", &told);
}

#[test]
fn watch_tells_the_figures_only_when_they_change() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 'a'\nsize = '4x3'\n");
    let mut command = sandbox.command("serve --watch --port 0");
    command.env("TMPDIR", sandbox.path("")).stdout(File::create(sandbox.path("log")).unwrap());
    let _server = Server { child: command.spawn().unwrap(), port: 0 };
    let ends_with = |words: &str| wait_until(words, || sandbox.read("log").ends_with(words));
    wait_until("it is built", || sandbox.read("log").contains("12 cells"));

    sandbox.edit("warren.toml", "size", "# A comment.\nsize");
    ends_with("Built again, and no page has changed.\n");
    sandbox.edit("warren.toml", "# A comment.", "title = 'Other'");
    ends_with("Built again; reload to see it.\n");
    sandbox.edit("warren.toml", "4x3", "5x3");
    wait_until("it tells the new figures", || sandbox.read("log").contains("15 cells"));
    assert_eq!(sandbox.read("log").matches("12 cells").count(), 1);
}

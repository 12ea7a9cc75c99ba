//! Help, reports, refusals and exit statuses.

use std::process::Stdio;

use crate::common::Sandbox;
use crate::snapshot;

#[test]
fn help() {
    let sandbox = Sandbox::new();
    snapshot("help", &sandbox.run("--help").succeeds().stdout);
    snapshot("help_build", &sandbox.run("build --help").succeeds().stdout);
    snapshot("help_verify", &sandbox.run("verify --help").succeeds().stdout);
}

#[test]
fn the_report_and_its_command_which_builds_the_same_site() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("build --seed acorn").succeeds();
    assert_eq!(report.stderr, "");
    // Disk blocks depend on the filesystem.
    snapshot(
        "report",
        &report
            .stdout
            .lines()
            .filter(|line| !line.contains("disk block"))
            .collect::<Vec<_>>()
            .join("\n"),
    );

    sandbox.write("c.txt", "PERFECT=no\nWIDTH=9\nHEIGHT=8\nTRAIL=yes\nWIN_TEXT=-it's $HOME\n");
    let report = sandbox.build("--config c.txt --base '~ada/a maze' -o again");
    let files = sandbox.files("again");
    sandbox.remove("again");
    sandbox.remove("c.txt");
    sandbox.shell(report["command"].as_str().unwrap()).succeeds();
    assert_eq!(sandbox.files("again"), files);
}

#[test]
fn a_fresh_seed_is_fresh_and_told() {
    let sandbox = Sandbox::new();
    let seeds = ["", "--seed ''", "--seed random", "--seed NONE"].map(|seed| {
        let run = sandbox.run(&format!("export {seed}")).succeeds();
        let seed = run.stderr.strip_prefix("seed: ").unwrap().trim_end().to_owned();
        assert_eq!(sandbox.run(&format!("export --seed {seed}")).stdout, run.stdout);
        seed
    });
    assert!(
        seeds.iter().all(
            |seed| seed.len() >= 16 && seeds.iter().filter(|&other| other == seed).count() == 1
        )
    );
}

#[test]
fn bad_input_is_refused_in_little_memory_and_creates_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "D7\n\n0,0\n1,0\n");
    sandbox.write("pieces.txt", "..#.\n");
    sandbox.write("notes.txt", "mine");
    sandbox.write("empty.txt", "");
    sandbox.chmod("notes.txt", 0o600);
    let before = sandbox.files("");
    let refusals = [
        "build --size 0x5",
        "build --size 16",
        "build --size 1x1",
        "build --size 99999999999x2",
        "show --size 65536x65536",
        "show --size 5001x5000",
        "build --size 2001x2000",
        "build --exit 16,10",
        "build --entry -1,0",
        "build --entry 15,9",
        "build --algorithm kruksal",
        "build --min-steps 159",
        "build --loops 101",
        "build --seed 1 --difficulty raw --min-steps 100",
        "build --ends longest --entry 1,1",
        "build --ends twistiest --difficulty hard",
        "build --maze maze.txt --algorithm prim",
        "build --maze maze.txt --difficulty easy",
        "build --maze notes.txt",
        "build --maze absent.txt",
        "build --mask pieces.txt",
        "build --config /dev/zero",
        "build --stamp '4?'",
        "build --maze-file notes.txt",
        "build --maze-file absent/maze.txt",
        "build --base /a/../b",
        "build --base 'a\tb'",
        "build --base gopher://example.org/1/maze",
        "build --base /a/long/base --max-selector 30",
        "build --host 'a b'",
        "build --port 70",
        "build --title 'You found the way out'",
        "build -o notes.txt/site",
        "export -o maze.pdf",
        "daily --secret-file empty.txt",
        "daily --secret-file notes.txt --seed 1",
        "daily --secret-file notes.txt --spoiler",
        "daily --secret-file notes.txt --date 2027-02-30",
        "verify absent",
        "verify gopher://127.0.0.1/~ada",
        "serve absent",
        "play",
    ];
    let messages = refusals.map(|command| {
        let run =
            sandbox.shell(&format!("ulimit -v 1048576 2>/dev/null; warren {command}")).exits(2);
        assert_eq!(run.stdout, "");
        format!(
            "$ warren {command}\n{}",
            run.stderr.replace("\nFor more information, try '--help'.\n", "")
        )
    });
    assert_eq!(sandbox.files(""), before);
    snapshot("refusals", &messages.join("\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    for command in [
        "show --seed 1 --size 200x200",
        "export --seed 1 --format png",
        "man",
        "completions bash",
        "--help",
        "build --seed 1",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            sandbox.command(command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), ""),
            "{command}"
        );
    }
}

#[test]
fn the_man_page_and_completions_know_every_commands_options() {
    let sandbox = Sandbox::new();
    let man = sandbox.run("man").succeeds().stdout.replace('\\', "");
    for option in ["--max-selector", "--secret-file", "--animate", "--rate", "--format"] {
        assert!(man.contains(option), "{option}");
        for shell in ["bash", "zsh", "fish"] {
            sandbox
                .run(&format!("completions {shell}"))
                .succeeds()
                .says(&option[2..])
                .says("hunt-and-kill");
        }
    }
}

#[test]
fn a_selector_that_a_daemon_would_not_serve_gets_a_warning() {
    let sandbox = Sandbox::new();
    for option in ["--base", "--home"] {
        let build = |selector| sandbox.run(&format!("build {option} {selector}")).succeeds();
        build(".maze").says(&format!("{option} has a name that begins with a dot"));
        assert!(!build("/v1.0/maze").stderr.contains("warning"));
    }
    sandbox.run("build --base /m --max-selector 255 --size 200x1").succeeds().says("stops at 254");
}

#[test]
fn a_tilde_means_home_in_a_path_and_is_questioned_in_a_base() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("warren build --out=~/public_gopher/maze")
        .succeeds()
        .says("add --base '/~USER/maze'");
    assert!(sandbox.path("public_gopher/maze/gophermap").exists() && !sandbox.path("~").exists());
    sandbox.shell("warren build --base ~/maze").succeeds().says("did the shell expand a ~?");
    assert_eq!(sandbox.shell("warren build --base /~ada/maze -o ~/public_gopher/maze").stderr, "");
}

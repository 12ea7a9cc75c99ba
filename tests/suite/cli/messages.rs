//! Help, reports, refusals and exit statuses.

use std::process::Stdio;

use super::{COMMANDS, options_in, options_of};
use crate::common::{SECRET, Sandbox, WON, address, solution};
use crate::snapshot;

#[test]
fn help() {
    let sandbox = Sandbox::new();
    snapshot("help", &sandbox.run("--help").succeeds().stdout);
    snapshot("help_build", &sandbox.run("build --help").succeeds().stdout);
    snapshot("help_verify", &sandbox.run("verify --help").succeeds().stdout);
}

#[test]
fn short_help_fits_in_about_thirty_lines_and_points_to_the_rest() {
    let sandbox = Sandbox::new();
    snapshot("help_build_short", &sandbox.run("build -h").succeeds().stdout);
    for name in COMMANDS {
        let piped = sandbox.run(&format!("{name} -h")).succeeds().stdout;
        let narrow = sandbox.shell(&format!("COLUMNS=80 warren {name} -h")).succeeds().stdout;
        assert!(piped.lines().count() <= 33 && narrow.lines().count() <= 33, "{narrow}");
        assert!(narrow.lines().all(|line| line.len() <= 80), "{narrow}");

        let (shown, all) = (options_in(&piped), options_of(&sandbox, name));
        let has_all = all.iter().all(|option| shown.contains(&option.as_str()));
        assert_eq!(piped.contains(&format!("`warren {name} --help` has the rest")), !has_all);
    }
}

#[test]
fn the_reports_command_builds_the_same_site() {
    let sandbox = Sandbox::new();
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
        "build --home gopher://example.org/1/~ada",
        "build --dialect html --home 'javascript:alert(1)'",
        "build --dialect html --home ftp://example.org/",
        "build --rules ice --view fog",
        "build --rules chase --maze-file saved.txt",
        "build --keys 6",
        "build --maze maze.txt --seed 1",
        "build --config empty.txt --project empty.txt",
        "build --project absent.toml",
        "init --rules chase --stride fork",
        "init --out .",
        "show --level 2",
        "export -o maze.gif",
        "export --per-page 3 -o book.pdf",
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
        let run = sandbox.shell_within(1024, &format!("warren {command}")).exits(2);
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
    let roff = sandbox.run("man").succeeds().stdout;
    let title = shlex::split(roff.lines().next().unwrap()).unwrap();
    assert_eq!(
        title[..5],
        [".TH", "WARREN", "1", "", concat!("Warren ", env!("CARGO_PKG_VERSION"))]
    );
    // A change of font may touch an option's name.
    let man = roff.replace("\\fB", " ").replace("\\fR", " ").replace('\\', "");
    for section in ["\"PROJECT FILE\"", "\"CONFIG FILES\"", "UPLOADING", "\"SEE ALSO\""] {
        assert!(man.contains(&format!("\n.SH {section}\n")), "{section}");
    }
    // `-h` leaves this option out, and the man page must still say what it does.
    assert!(man.contains("The share of dead ends to open into loops"));
    let mut texts = vec![("man", man)];
    for shell in ["bash", "zsh", "fish"] {
        let run = sandbox.run(&format!("completions {shell}")).succeeds().prints("hunt-and-kill");
        // fish declares a long option as `-l name`.
        texts.push((shell, run.stdout.replace(" -l ", " --")));
    }
    for command in COMMANDS {
        let options = options_of(&sandbox, command);
        for (name, text) in &texts {
            let known = options_in(text);
            for option in &options {
                assert!(known.contains(&option.as_str()), "{name} lacks {command} {option}");
            }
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
fn a_gopher_base_that_a_url_must_encode_gets_one_warning() {
    const WARNING: &str = "will not open in sacc";
    for (options, warnings) in [
        ("--base '/a maze'", 1),
        ("--base /café --dialect gph", 1),
        ("--base '/~ada/a-maze_(1)'", 0),
        ("--base '/a maze' --dialect gemini", 0),
    ] {
        let sandbox = Sandbox::new();
        for command in [&format!("init {options}"), "build"] {
            let run = sandbox.run(command).succeeds();
            assert_eq!(run.stderr.matches(WARNING).count(), warnings, "{command} {options}");
        }
    }

    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.chmod("secret", 0o600);
    let daily = "daily --secret-file secret --date 2020-01-06 --base '/a maze'";
    assert_eq!(sandbox.run(daily).succeeds().stderr.matches(WARNING).count(), 1);
    // Cron would mail this, each time that there is nothing to build.
    assert_eq!(sandbox.run(daily).succeeds().stderr, "");
}

#[test]
fn init_refuses_a_site_that_is_over_its_budget() {
    let sandbox = Sandbox::new();
    sandbox.run("init --max-files 10").exits(2).says("--max-files is 10");
    assert!(!sandbox.path("warren.toml").exists());
}

#[test]
fn a_tilde_means_home_in_a_path_and_is_questioned_in_a_base() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("warren build --out=~/public_gopher/maze")
        .succeeds()
        .says("add --base '/~USER/maze'");
    assert!(sandbox.path("public_gopher/maze/gophermap").exists() && !sandbox.path("~").exists());
    sandbox.shell("warren build --base ~/maze").exits(2).says("did the shell expand a ~?");
    sandbox.shell("warren build --base ${HOME#/}/maze && warren build").succeeds();
    assert_eq!(sandbox.shell("warren build --base /~ada/maze -o ~/public_gopher/new").stderr, "");
}

#[test]
fn a_tilde_is_refused_where_the_home_is_no_full_path() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "OUT=~/maze\n");
    sandbox.write("p.toml", "out = '~/maze'\n");
    sandbox.run("build -o site").succeeds();
    let before = sandbox.files("");
    for home in ["HOME=nowhere", "'HOME=~'"] {
        for command in [
            "build --out=~/maze",
            "build --config c.txt",
            "build --project p.toml",
            "export --output=~/maze.txt",
            "upload site --to=~/maze",
        ] {
            sandbox.shell(&format!("env {home} warren {command}")).exits(2).says("set HOME");
        }
    }
    assert_eq!(sandbox.files(""), before);
    sandbox.shell("env -u HOME warren build --out other --base /maze").succeeds();
}

#[test]
fn a_puzzles_report_has_its_pieces_and_its_figures() {
    let sandbox = Sandbox::new();
    let chase = sandbox.build("--seed 1 --rules chase");
    assert_eq!((&chase["rules"], &chase["keys"]), (&"chase".into(), &serde_json::json!([])));
    assert_eq!(chase["fox"].as_array().unwrap().len(), 2);
    assert_eq!(chase["moves"], solution(&chase).len());
    assert!(sandbox.read(&format!("out/{}gophermap", address(solution(&chase)))).contains(WON));
    let (moves, away) = (&chase["moves"], &chase["moves_away"]);
    sandbox
        .run("build --seed 1 --rules chase --dry-run")
        .prints(&format!("chase, with {} pages that cannot win", chase["unwinnable"]))
        .prints(&format!("{moves} moves, {away} of them away from the exit"))
        .prints(&format!("{} pages, ", chase["pages"]));

    let keys = sandbox.build("--seed 1 --keys 2");
    assert_eq!((&keys["rules"], &keys["fox"]), (&"walk".into(), &serde_json::Value::Null));
    assert_eq!(keys["keys"].as_array().unwrap().len(), 2);
    assert_ne!(
        keys["keys"][1]["key"].as_array().unwrap(),
        keys["keys"][1]["door"].as_array().unwrap()
    );
}

#[test]
fn a_seed_may_stand_beside_a_maze_file_to_key_its_code() {
    let sandbox = Sandbox::new();
    sandbox.run("export --seed 1 -o maze.txt").succeeds();
    sandbox.write("c.txt", "SEED=a\nMAZE=maze.txt\n");
    let code =
        |options: &str| sandbox.build(&format!("--finish-code {options}"))["finish_code"].clone();
    assert_eq!(code("--maze maze.txt --seed a"), code("--config c.txt"));
    assert_ne!(code("--maze maze.txt --seed a"), code("--config c.txt --seed b"));

    let fresh = sandbox.build("--finish-code --maze maze.txt");
    assert_ne!(fresh["finish_code"], code("--maze maze.txt"));
    sandbox
        .shell(fresh["command"].as_str().unwrap())
        .prints(fresh["finish_code"].as_str().unwrap());
}

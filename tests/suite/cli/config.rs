//! Configs, A-Maze-ing's among them.

use crate::common::{Run, Sandbox};
use crate::snapshot;

const CLEAN: &str =
    "WIDTH=11\nHEIGHT=9\nENTRY=0,1\nEXIT=10,8\nOUTPUT_FILE=Maze.txt\nPERFECT=True\nSEED=Säed\n";
const SAME: &str = "--size 11x9 --entry 0,1 --exit 10,8 --seed Säed --algorithm backtracker --difficulty raw --stamp 42";

fn export(config: impl AsRef<[u8]>, options: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", config);
    sandbox.run(&format!("export --config c.txt {options}"))
}

#[test]
fn an_a_maze_ing_config_writes_its_output_file() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", CLEAN);
    let expected = sandbox.run(&format!("export {SAME}")).stdout;
    for command in ["show", "build"] {
        assert_eq!(sandbox.run(&format!("{command} --config c.txt")).succeeds().stderr, "");
        assert_eq!(sandbox.read("Maze.txt"), expected);
        sandbox.write("Maze.txt", "D7\n\n0,0\n9,9\n");
    }
    sandbox.write("c.txt", "OUTPUT_FILE=./c.txt\n");
    sandbox.run("show --config c.txt").exits(2).says("would replace c.txt");
    assert_eq!(sandbox.read("c.txt"), "OUTPUT_FILE=./c.txt\n");
}

#[test]
fn the_way_a_file_is_typed_or_saved_changes_nothing() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let typed = "# size\n width = 11 # cells\nHeight='9'\n\nentry = (0, 1)\nEXIT=[10,8]\n\
                 perfect=YES\nalgo=\"DFS\"\nseed = \"Säed\"  \nWIDTH=11";
    let expected = export(CLEAN, "").stdout;
    for config in [
        typed.into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        format!("\u{feff}{CLEAN}").into(),
        [b"# caf\xe9\n", CLEAN.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let run = export(&config, "").succeeds();
        assert_eq!(
            (run.stdout.as_str(), run.stderr.as_str()),
            (expected.as_str(), ""),
            "{config:?}"
        );
    }
}

#[test]
fn the_command_line_wins_and_what_is_asked_for_outranks_a_default() {
    let plain = |options: &str| Sandbox::new().run(&format!("export {options}")).succeeds().stdout;
    assert_eq!(
        export(CLEAN, "--seed 2 --stamp none").stdout,
        plain(&format!("{SAME} --seed 2 --stamp none"))
    );
    assert_eq!(
        export(CLEAN.replace("True", "False"), "").stdout,
        plain(&format!("{SAME} --loops 100"))
    );
    assert_eq!(
        export("SEED=1\nENTRY=3,3\n", "--ends longest").stdout,
        plain("--seed 1 --ends longest")
    );
    for (config, typed) in [
        ("DIFFICULTY=hard", "--ends longest"),
        ("ENDS=longest", "--difficulty hard"),
        ("MIN_STEPS=99", "--difficulty raw"),
    ] {
        assert_eq!(
            export(format!("SEED=1\n{config}"), typed).stdout,
            plain(&format!("--seed 1 {typed}"))
        );
    }
    assert_eq!(export("SEED=1\nVIEW=fog\nTRAIL=true\nOUT=x\n", "").stdout, plain("--seed 1"));
    assert!(
        export(format!("{CLEAN}MIN_STEPS=60"), "--format json").json()["moves"].as_u64().unwrap()
            >= 60
    );
}

#[test]
fn warnings_and_refusals_name_the_file_the_line_and_the_fix() {
    let cases = [
        ("SEED=1\nCOLOUR=red\nWIDHT=5\nFPS=60\n", 0),
        ("SEED=1\nPERFECT=1\nWIDTH=8\n", 0),
        ("SEED=1\n\njust words\n", 2),
        ("SEED=1\nseed=2\n", 2),
        ("ALGO=prim\nALGORITHM=eller\n", 2),
        ("ALGORITHM=Kruksal\n", 2),
        ("WIDTH=ten\n", 2),
        ("WIDTH=9000\nHEIGHT=9000\n", 2),
        ("SIZE=5x5\nWIDTH=6\n", 2),
        ("PERFECT=maybe\n", 2),
        ("PERFECT=true\nLOOPS=20\n", 2),
        ("WIDTH=11\nHEIGHT=11\nEXIT=11,11\n", 2),
        ("OUTPUT_FILE=\n", 2),
        ("CONFIG=other.txt\n", 2),
        ("MASK=absent.txt\n", 2),
        ("OUTPUT_FILE=c.txt\n", 2),
    ];
    let messages = cases
        .map(|(config, status)| format!("{config}{}", export(config, "").exits(status).stderr));
    snapshot("config_messages", &messages.join("\n"));
}

#[test]
fn a_value_that_is_overruled_is_not_judged() {
    let plain = export(CLEAN, "--algorithm prim").stdout;
    let numbered = format!("{CLEAN}ALGORITHM=1\n");
    assert_eq!(export(&numbered, "--algorithm prim").succeeds().stdout, plain);
    export(&numbered, "").exits(2).says("c.txt:8: ALGORITHM cannot be");
    for (config, typed) in [
        ("WIDTH=ten\nHEIGHT=5", "--size 5x5"),
        ("SEED=1\nSEED=2", "--seed 3"),
        ("PERFECT=true\nLOOPS=20", "--loops 5"),
    ] {
        export(config, "").exits(2);
        export(config, typed).succeeds();
    }
}

#[test]
fn the_directory_of_a_configs_output_file_is_made_but_not_in_a_dry_run() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", CLEAN.replace("Maze.txt", "results/new/m.txt"));
    sandbox.run("build --config c.txt --dry-run").succeeds();
    assert_eq!(sandbox.files("").len(), 1);
    sandbox.run("show --config c.txt").succeeds();
    assert_eq!(sandbox.read("results/new/m.txt"), export(CLEAN, "").stdout);
}

#[test]
fn each_switch_of_a_config_can_be_turned_off() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("build --seed 1").succeeds().stdout;
    let site = sandbox.files("out");
    sandbox.remove("out");
    sandbox
        .write("c.txt", "SEED=1\nSPOILER=yes\nTRAIL=on\nDRY_RUN=1\nFORCE=1\nNO_VERIFY=1\nJSON=1");
    let off = "--no-spoiler --no-trail --no-dry-run --no-force --verify --no-json";
    assert_eq!(sandbox.run(&format!("build --config c.txt {off}")).succeeds().stdout, plain);
    assert_eq!(sandbox.files("out"), site);
    for (typed, is_on) in [("--trail --no-trail", false), ("--no-trail --trail", true)] {
        assert_eq!(sandbox.build(typed)["command"].to_string().contains("--trail"), is_on);
    }
}

#[test]
fn a_key_that_gives_way_to_another_option_gets_a_note() {
    let run = export("SEED=1\nDIFFICULTY=hard\n", "--ends longest").succeeds();
    let note = "note: c.txt:2: DIFFICULTY is left out, because --ends longest overrules it\n";
    assert_eq!(run.stderr, note);
    assert_eq!(export("SEED=1\nDIFFICULTY=hard\n", "--difficulty easy").stderr, "");
}

#[test]
fn another_programs_config_may_have_keys_of_its_own_with_the_names_of_options() {
    let run = export(format!("{CLEAN}STYLE=neon\nKEYS=wasd\nRULES=ice\n"), "").succeeds();
    assert_eq!(run.stdout, export(CLEAN, "").stdout);
    assert_eq!(run.says("ignored KEYS, RULES, STYLE").says("PERFECT").stderr.lines().count(), 1);
}

#[test]
fn a_config_may_lie_in_the_site_if_its_seed_is_a_fresh_one_however_it_is_padded() {
    let sandbox = Sandbox::new();
    sandbox.build("");
    sandbox.write("out/c.txt", "SEED=' random '");
    sandbox.build("--config out/c.txt");
    sandbox.write("out/c.txt", "SEED=' acorn '");
    sandbox.run("build --config out/c.txt").exits(2).says("lies inside the site");
}

#[test]
fn perfect_agrees_with_no_loops_however_zero_is_written() {
    let sandbox = Sandbox::new();
    for zero in ["0", "00%", "+0", "0 %"] {
        sandbox.write("c.txt", format!("PERFECT=true\nLOOPS={zero}\n"));
        sandbox.run("export --config c.txt").succeeds();
    }
}

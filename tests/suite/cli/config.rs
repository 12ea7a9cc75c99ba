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
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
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
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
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

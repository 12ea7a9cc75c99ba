//! Each setting has the same effect from the command line, a project and a config.

use warren::Setting;

use crate::common::{Files, SECRET, Sandbox};

/// Where a setting may stand, besides the command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Top,
    Level,
    Output,
    Config,
    /// One with `PERFECT`.
    ForeignConfig,
}

use Place::{Config, ForeignConfig, Level, Output, Top};

const MAZE: &[Place] = &[Top, Level, Config, ForeignConfig];
const SITE: &[Place] = &[Top, Output, Config, ForeignConfig];
const PAGE: &[Place] = &[Top, Level, Output, Config, ForeignConfig];
const RUN: &[Place] = &[Top, Config, ForeignConfig];
const STORY: &[Place] = &[Top, Level];
const OWN_MAZE: &[Place] = &[Top, Level, Config];
const OWN_PAGE: &[Place] = &[Top, Level, Output, Config];
const OWN_TOP: &[Place] = &[Top, Config];

const BUILD: &str = "build --seed a --size 7x7";
const DAILY: &str = "daily --secret-file secret --size 5x4 --date 2020-01-06";

/// A setting, a value as a project has it, a command that it makes a difference to, and its places.
const CASES: [(Setting, &str, &str, &[Place]); Setting::ALL.len()] = [
    (Setting::Size, "'5x4'", "build --seed a", MAZE),
    (Setting::Seed, "'Acorn'", "build --size 5x4", MAZE),
    (Setting::Rules, "'ice'", BUILD, OWN_MAZE),
    (Setting::Keys, "1", BUILD, OWN_MAZE),
    (Setting::With, "'burrows'", BUILD, OWN_MAZE),
    (Setting::Difficulty, "'hard'", BUILD, MAZE),
    (Setting::Algorithm, "'wilson'", BUILD, MAZE),
    (Setting::Entry, "'1,0'", BUILD, MAZE),
    (Setting::Exit, "'0,6'", BUILD, MAZE),
    (Setting::Ends, "'longest'", BUILD, MAZE),
    (Setting::MinSteps, "36", BUILD, MAZE),
    (Setting::Loops, "50", BUILD, MAZE),
    (Setting::Stamp, "'I'", BUILD, MAZE),
    (Setting::Mask, "'mask'", BUILD, MAZE),
    (Setting::Maze, "'drawing'", "build", MAZE),
    (Setting::Marks, "'exit=Q'", "build --maze marked", OWN_MAZE),
    (Setting::MazeFile, "'Saved'", BUILD, MAZE),
    (Setting::Out, "'Site'", BUILD, SITE),
    (Setting::Base, "'/Maze'", BUILD, SITE),
    (Setting::Dialect, "'gemini'", BUILD, SITE),
    (Setting::Host, "'example.org'", BUILD, SITE),
    (Setting::Port, "7070", "build --seed a --size 5x4 --host example.org", SITE),
    (Setting::MaxSelector, "25", BUILD, SITE),
    (Setting::MaxFiles, "10", BUILD, SITE),
    (Setting::Home, "'/Hole'", BUILD, SITE),
    (Setting::Spoiler, "true", BUILD, SITE),
    (Setting::FinishCode, "true", BUILD, OWN_TOP),
    (Setting::Style, "'classic'", BUILD, OWN_PAGE),
    (Setting::View, "'fog'", BUILD, PAGE),
    (Setting::Window, "'3x3'", BUILD, PAGE),
    (Setting::Trail, "true", BUILD, PAGE),
    (Setting::Stride, "'fork'", BUILD, PAGE),
    (Setting::Hints, "true", BUILD, OWN_PAGE),
    (Setting::Title, "'(Cellar)'", BUILD, PAGE),
    (Setting::Banner, "'words'", BUILD, PAGE),
    (Setting::WinText, "'Bravo'", BUILD, PAGE),
    (Setting::Intro, "'Welcome'", BUILD, STORY),
    (Setting::Rooms, "{ '1,1' = 'Damp' }", BUILD, STORY),
    (Setting::Finds, "['Bones']", BUILD, STORY),
    (Setting::DryRun, "true", BUILD, RUN),
    (Setting::Force, "true", "build --seed a --size 5x4 -o busy", RUN),
    (Setting::NoVerify, "true", BUILD, RUN),
    (Setting::Json, "true", BUILD, RUN),
    (Setting::SecretFile, "'secret'", "daily --size 5x4 --date 2020-01-06", OWN_TOP),
    (Setting::Zone, "'Asia/Tokyo'", DAILY, OWN_TOP),
    (Setting::News, "'words'", DAILY, OWN_TOP),
    (Setting::Rotate, "true", DAILY, OWN_TOP),
    (
        Setting::Keep,
        "1",
        "daily --secret-file secret --size 5x4 --date 2020-01-06 -o days",
        OWN_TOP,
    ),
    (Setting::Until, "'2020-01-06'", DAILY, OWN_TOP),
    (
        Setting::Answers,
        "'end'",
        "daily --secret-file secret --size 5x4 --date 2020-01-06 --until 2020-01-09",
        OWN_TOP,
    ),
    (Setting::Url, "'gopher://example.org/'", DAILY, &[Top, Output, Config]),
    (Setting::On, "'2020-01-07'", DAILY, &[]),
    (Setting::Date, "'2020-01-06'", "daily --secret-file secret --size 5x4", &[]),
    (Setting::UploadTo, "'Hole'", "upload --dry-run", &[Top, Output, Config]),
    (Setting::Level, "2", "show --seed a", &[]),
    (Setting::Count, "2", "show --seed a --size 5x4", &[Top, Level]),
    (Setting::Config, "'absent'", BUILD, &[]),
    (Setting::Project, "'absent'", BUILD, &[]),
    (Setting::NoProject, "true", "build --seed a --project busy/mine", &[]),
];

#[derive(Debug, PartialEq, Eq)]
struct Effect {
    status: Option<i32>,
    /// The first two words of the report, and all that `show` prints. The advice depends on the file.
    report: String,
    files: Files,
}

/// Runs a command, beside a file `options` with this text. Gives its effect and its messages.
fn run(command: &str, options: &str) -> (Effect, String) {
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("mask", "#......\n.......\n"),
        ("drawing", "#####\n#S E#\n#####\n"),
        ("marked", "#####\n#S Q#\n#####\n"),
        ("words", "Hello\n"),
        ("busy/mine", ""),
        ("secret", SECRET),
        ("options", options),
    ] {
        sandbox.write(file, text);
    }
    if command.contains("-o days") {
        sandbox.run("daily --secret-file secret --size 5x4 --date 2020-01-05 -o days").succeeds();
    }
    if command.starts_with("upload") {
        sandbox.run(BUILD).succeeds();
    }
    let run = sandbox.run(command);
    sandbox.remove("options");
    let words = if command.starts_with("show") { usize::MAX } else { 2 };
    let report = run.stdout.split([' ', ':']).take(words).collect();
    (Effect { status: run.status, report, files: sandbox.files("") }, run.stderr)
}

fn option(setting: Setting, value: &str) -> String {
    if value == "true" { setting.to_string() } else { format!("{setting} {value}") }
}

fn config_line(setting: Setting, value: &str) -> String {
    format!("{}={value}\n", setting.name().to_uppercase().replace('-', "_"))
}

#[test]
fn each_setting_has_one_effect_wherever_it_may_stand_and_is_told_of_elsewhere() {
    assert_eq!(CASES.map(|(setting, ..)| setting), Setting::ALL);
    for (setting, value, command, places) in CASES {
        let line = format!("{} = {value}\n", setting.name());
        let in_a_project = |header: &str| {
            run(&format!("{command} --project options"), &(header.to_owned() + &line))
        };
        let typed = run(&format!("{command} {}", option(setting, value)), "");
        let is_story = places == STORY && setting != Setting::Count;
        let wanted = if is_story || setting == Setting::On {
            assert!(typed.1.contains("unexpected argument"), "{setting}: {}", typed.1);
            in_a_project(if is_story { "" } else { "[[day]]\n" })
        } else {
            typed
        };
        assert_ne!(wanted.0, run(command, "").0, "{setting} does nothing");

        for (place, header) in [(Top, ""), (Level, "[[level]]\n"), (Output, "[[output]]\n")] {
            let (effect, messages) = in_a_project(header);
            if places.contains(&place) {
                assert_eq!(effect, wanted.0, "{header}{line}{messages}");
            } else {
                assert!(messages.starts_with("error: options:"), "{header}{line}{messages}");
            }
        }
    }
}

#[test]
fn a_day_takes_the_keys_of_a_level_but_for_its_count_and_no_others() {
    for (setting, value, _, places) in CASES {
        let day = format!("[[day]]\non = 2020-01-06\n{} = {value}\n", setting.name());
        let (_, messages) = run("daily --secret-file secret --project options --dry-run", &day);
        let is_taken = !messages.contains("error: options:3: ");
        let is_for_a_day = places.contains(&Level) && setting != Setting::Count;
        assert_eq!(is_taken, is_for_a_day, "{day}{messages}");
    }
}

#[test]
fn a_config_takes_every_key_unless_it_is_another_programs() {
    for (setting, value, command, places) in CASES {
        if matches!(setting, Setting::Config | Setting::NoProject) {
            continue;
        }
        let command = format!("{command} --config options");
        for (place, head) in [(Config, ""), (ForeignConfig, "PERFECT=yes\n")] {
            // It would contradict PERFECT=yes.
            let head =
                if setting == Setting::Loops { head.replace("yes", "no") } else { head.into() };
            let line = config_line(setting, value);
            let (effect, messages) = run(&command, &format!("{head}{line}"));
            assert_eq!(
                messages.contains("options: ignored"),
                !places.contains(&place),
                "{head}{line}{messages}"
            );
            let mut same = command.clone();
            if places.contains(&place) {
                same = format!("{command} {}", option(setting, value));
            }
            assert_eq!(effect, run(&same, &head).0, "{head}{line}{messages}");
        }
    }
}

#[test]
fn init_keeps_every_key_of_a_config() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "SEED=a\nRULES=ice\nKEYS=1\nHINTS=yes\nSTYLE=classic\nKEEP=24\n");
    sandbox.run("init --config c.txt").succeeds();
    assert!(sandbox.read("warren.toml").contains("\nkeep = 24\n"));
    assert_eq!(sandbox.build("")["rules"], "ice");
    sandbox.build("--no-project --seed a --rules ice --keys 1 --hints --style classic -o typed");
    assert_eq!(sandbox.files("out"), sandbox.files("typed"));
}

#[test]
fn a_configs_finish_code_keeps_a_seed_beside_a_maze() {
    let sandbox = Sandbox::new();
    sandbox.write("drawing", "#####\n#S E#\n#####\n");
    let typed = sandbox.build("--maze drawing --seed a --finish-code");
    for (keys, options) in [("SEED=a", "--maze drawing"), ("MAZE=drawing", "--seed a")] {
        sandbox.write("c.txt", format!("FINISH_CODE=yes\n{keys}"));
        let report = sandbox.build(&format!("--config c.txt {options}"));
        assert_eq!((&report["finish_code"], &report["moves"]), (&typed["finish_code"], &1.into()));
    }
}

#[test]
fn an_error_spells_each_setting_as_it_was_given() {
    let sandbox = Sandbox::new();
    sandbox.write("p", "seed = 1\n[[level]]\n[[level]]\nrules = 'ice'\nloops = 5\n");
    sandbox.write("c", "SEED=1\nRULES=ice\nMIN_STEPS=900\n");
    sandbox.write("drawn", "[[level]]\n[[level]]\nmaze = 'marked'\n");
    sandbox.write("marked", "#####\n#S Q#\n#####\n");
    sandbox.write("top", "maze = 'marked'\n");
    sandbox.write("ice", "[[level]]\n[[level]]\nrules = 'ice'\n");
    sandbox.write("days", "secret-file = 'c'\nrotate = true\nmaze-file = 'm'\n");
    for (command, words) in [
        ("build --project p", "p:5: level 2: rules = \"ice\" and loops cannot both hold"),
        ("build --project p --rules chase", "p:5: level 2: --rules chase and loops cannot"),
        ("build --config c", "c:3: RULES=ice and MIN_STEPS=900 cannot"),
        ("init --config c", "c:3: RULES=ice and MIN_STEPS=900 cannot"),
        ("build --project drawn", "as with marks = \"exit=Q\"\n"),
        ("show --project top", "top:1: marked: line 2"),
        ("export --project ice --level 2", "ice:3: rules = \"ice\" and --format hex cannot"),
        ("daily --project days", "days:3: rotate and maze-file cannot"),
    ] {
        sandbox.run(command).exits(2).says(words);
    }
}

#[test]
fn a_word_that_begins_like_a_number_needs_quotes_and_is_told_those_that_keep_its_maze() {
    let sandbox = Sandbox::new();
    for (written, read) in [("2027_fall", "2027fall"), ("1_2_b", "12b"), ("2027_a-b", "2027a-b")] {
        sandbox.write("warren.toml", format!("seed = {written}"));
        let run = sandbox.run("export").exits(2).says("warren.toml:1: seed is neither");
        sandbox.write("warren.toml", run.stderr.rsplit_once("write ").unwrap().1);
        let wanted = sandbox.run(&format!("export --seed={read}")).succeeds().stdout;
        assert_eq!(sandbox.run("export").succeeds().stdout, wanted);
    }
    sandbox.write("warren.toml", "seed = 2_027");
    assert_eq!(sandbox.run("export --format json").succeeds().json()["seed"], "2027");
}

//! An organiser's own tools: the mistakes of a season's file, and rehearsing its days.

use std::fs::File;

use crate::common::{Sandbox, Server, wait_until};
use crate::site::season::with_project;
use crate::snapshot;

const EXAMPLE: &str = include_str!("../../../docs/example/season.toml");

#[test]
fn a_mistake_in_any_day_is_found_on_the_first_with_its_file_and_line() {
    let last_days = [
        "on = 2020-12-01",
        "on = 'monday'\n[[day]]\non = 'MONDAY'",
        "title = 'When?'",
        "date = 2020-12-20",
        "on = 'mon'",
        "on = '20.12.2020'",
        "on = 2020-02-30",
        "on = 2020-12-20T10:00:00",
        "on = 20",
        "on = 2020-12-20\n[[level]]",
        "on = 2020-12-20\nuntil = 2020-12-24",
        "on = 2020-12-20\nmaze = 'absent.txt'",
        "on = 2020-12-20\nmaze = 'pond.txt'\nview = 'fog'",
        "on = 2020-12-20\nmaze = 'pond.txt'\nrooms = { '7,0' = 'a' }",
        "on = 2020-12-20\nrules = 'chase'\nsize = '60x60'",
        "on = 2020-12-20\nrules = 'ice'\nexit = '12,0'",
        "on = 2020-12-20\nsize = '4x4'\nmin-steps = 16",
        "on = 2020-12-20\nstamp = 'I'\nrooms = { '7,4' = 'a' }",
        "on = 2020-12-20\nbanner = 'absent.txt'",
        "on = 'sunday'\nintro = 'You found the way out'",
    ];
    let tops = [
        "until = 2020-11-30",
        "until = 'soon'",
        "answers = 'end'\nrotate = true",
        "answers = 'never'",
        "maze = 'pond.txt'",
        "on = 2020-12-01",
        "url = 'example.org/advent'",
        "url = 'gopher://example.org/advent'",
        "url = 'https://example.org/advent/atom.xml'",
        "url = 'https://ada:password@example.org/'",
    ];
    let (head, first) = ("secret-file = 'secret'", "[[day]]\non = 2020-12-01");
    let mut projects = Vec::new();
    projects.extend(last_days.map(|day| (day, format!("{head}\n{first}\n[[day]]\n{day}"))));
    projects.extend(tops.map(|top| (top, format!("{head}\n{top}\n{first}"))));
    let mut transcript = String::new();
    for (mistake, project) in projects {
        let sandbox = with_project(&project);
        let run = sandbox.run("daily --project warren.toml --date 2020-12-01").exits(2);
        assert!(run.stderr.starts_with("error: warren.toml:") && !sandbox.path("out").exists());
        transcript.extend([mistake, "\n", &run.stderr, "\n"]);
    }
    snapshot("season_messages", &transcript);
}

#[test]
fn only_a_dry_run_searches_for_a_day_to_come() {
    let sandbox = with_project(
        "secret-file = 'secret'\n[[day]]\non = 2020-12-01\n\
         [[day]]\non = 2020-12-20\nrules = 'chase'\nsize = '3x1'\n",
    );
    let daily = "daily --project warren.toml --date 2020-12-01";
    sandbox.run(daily).succeeds();
    sandbox.run(&format!("{daily} --dry-run")).exits(2).says("warren.toml:7: day 2020-12-20: ");
}

#[test]
fn any_date_is_shown_and_exported_as_it_will_be_published() {
    let weekly = "secret-file = 'secret'\nsize = '7x5'\n[[day]]\non = 'friday'\nkeys = 1\n";
    for (project, options, dates) in [
        (EXAMPLE, "", ["20", "21", "22", "24"]),
        (weekly, "--rotate", ["21", "22", "23", "24"]),
        ("secret-file = 'secret'\nseed = 'unused'\nsize = '5x4'\n", "", ["20", "21", "22", "23"]),
    ] {
        // These dates have the weekdays of the example's.
        let sandbox = with_project(&project.replace("2027-", "2021-"));
        for date in dates.map(|day| format!("--date 2021-12-{day}")) {
            let daily = format!("daily --project warren.toml --json {options} {date}");
            let built = sandbox.run(&daily).succeeds().json();
            let shown = sandbox.run(&format!("export --format json {date}")).succeeds().json();
            for key in ["seed", "solution", "rules", "keys", "cells"] {
                assert_eq!(shown[key], built[key], "{date}: {key}");
            }
            sandbox
                .run(&format!("show {date}"))
                .succeeds()
                .prints(&format!("{} moves", built["moves"]));
            sandbox.run(&format!("play {date}")).says("needs a terminal");
            let play = built["play"].as_str().unwrap().replace(" --view fog", "");
            let again = sandbox.shell(&play.replace("play", "export --format json")).succeeds();
            assert_eq!(again.json()["solution"], built["solution"]);
        }
    }
}

#[test]
fn a_date_with_no_puzzle_says_where_the_next_is_and_a_season_is_no_site() {
    let sandbox = with_project(EXAMPLE);
    sandbox.run("show --date 2027-12-23").exits(2).says("give --date 2027-12-24");
    sandbox.run("show --date 2027-12-25").exits(2).says("serve --watch --date 2027-12-25");
    sandbox.run("build").exits(2).says("use `warren daily --project`");
    sandbox.run("serve --date 2027-12-25").exits(2).says("--watch");
    sandbox.run("show --no-project --date 2027-12-20").exits(2).says("needs a secret");
    sandbox.run("show --maze pond.txt").succeeds().prints("7x5 ice");
    sandbox.run("show --seed a").succeeds().prints("16x10 walk");
    // One day can be drawn while another is still to be.
    sandbox.remove("pond.txt");
    sandbox.run("show --date 2027-12-20").succeeds();
    assert!(!sandbox.path("out").exists());
}

/// Starts `serve --watch`, with all that it prints in `log`.
fn watch(sandbox: &Sandbox, options: &str) -> Server {
    let mut command = sandbox.command(&format!("serve --watch --port 0 {options}"));
    command.env("TMPDIR", sandbox.path("")).stdout(File::create(sandbox.path("log")).unwrap());
    let child = command.spawn().unwrap();
    wait_until("it serves", || sandbox.read("log").contains("No output is touched"));
    let log = sandbox.read("log");
    let (_, address) = log.split_once("127.0.0.1:").unwrap();
    Server { child, port: address.split('/').next().unwrap().parse().unwrap() }
}

#[test]
fn watch_previews_the_archive_of_a_date_follows_edits_to_any_day_and_touches_no_output() {
    let sandbox = with_project(&EXAMPLE.replace("2027-", "9027-"));
    sandbox.run("daily --project warren.toml").succeeds();
    let live = sandbox.files("out");
    let server = watch(&sandbox, "--date 9027-12-22");
    let index = || server.fetch("/~ada/presents/");
    assert!(index().contains("Today: Saturday 9027-12-22: The Cellar"), "{}", index());
    assert!(index().contains("The Attic") && !index().contains("Hen House"));
    assert!(!server.fetch("/~ada/presents/solutions.txt").contains("finish code"));

    sandbox.edit("warren.toml", "The Attic", "The Loft");
    wait_until("a past day is built again", || index().contains("The Loft"));
    sandbox.edit("warren.toml", "9027-12-24", "9027-12-19");
    sandbox.edit("warren.toml", "on = 9027-12-22", "on = 9027-12-18");
    wait_until("it is the day after the end", || index().contains("The season is over"));
    assert_eq!(server.fetch("/~ada/presents/solutions.txt").matches("finish code").count(), 4);
    assert!(sandbox.files("out") == live);
}

#[test]
fn the_ending_of_a_season_with_no_dates_is_rehearsed_with_its_last_week() {
    let project = "secret-file = 'secret'\nsize = '5x4'\nuntil = 9027-12-24\nanswers = 'end'\n";
    let sandbox = with_project(project);
    let server = watch(&sandbox, "--date 9027-12-25");
    assert_eq!(server.fetch("/solutions.txt").matches("9027-12-").count(), 7);
}

#[test]
fn watch_prints_the_new_url_when_the_base_or_the_dialect_moves_the_site() {
    for keys in ["seed = 'a'", "secret-file = 'secret'\n[[day]]\non = 'monday'"] {
        let sandbox = with_project(&format!("base = '/one'\nsize = '4x3'\n{keys}"));
        let server = watch(&sandbox, "");
        let prints = |words: &str| wait_until(words, || sandbox.read("log").contains(words));
        sandbox.edit("warren.toml", "/one", "/two");
        prints(&format!("It has moved to {}\n", server.url("/two/")));
        assert!(server.fetch("/two/").contains("The Warren"));
        sandbox.edit("warren.toml", "size", "dialect = 'html'\nsize");
        prints(" at http://127.0.0.1:");
        assert_eq!(sandbox.read("log").matches("It has moved").count(), 1);
        sandbox.edit("warren.toml", "'/two'\ndialect = 'html'", "'/one'");
        prints(&format!("It has moved to {}\n", server.url("/one/")));
    }
}

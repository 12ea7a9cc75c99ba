//! A daily archive of puzzles, with codes, and in the other dialects.

use jiff::civil::date;
use warren::puzzle::{Move, Plan, Rules};
use warren::site::{Daily, DailyReport, Dialect, Options};

use super::dialects::client::Shown;
use super::{in_utc, shown};
use crate::common::links::room_behind;
use crate::common::{SECRET, Sandbox, WON};
use crate::snapshot;

/// A run on a day of April 2030, which begins on a Monday.
fn run(sandbox: &Sandbox, dialect: Dialect, today: i8, day: i8) -> DailyReport {
    let mut daily = Daily::new(SECRET).unwrap();
    (daily.now, daily.date, daily.rotate) =
        (in_utc(date(2030, 4, today).into()), Some(date(2030, 4, day)), Some(true));
    let mut options = Options::default();
    (options.dialect, options.finish_code) = (dialect, true);
    let out = sandbox.path("out");
    daily.build(&Plan::default(), &[(&options, &out)], &()).unwrap().remove(0)
}

fn with_secret() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.chmod("secret", 0o600);
    sandbox
}

#[test]
fn each_weekday_has_its_puzzle_and_the_index_names_it() {
    let sandbox = Sandbox::new();
    let (ice, chase) = (Rules::Ice, Rules::Chase);
    let week = [
        (ice, 8..=12),
        (chase, 14..=22),
        (Rules::Walk, 1..=999),
        (ice, 16..=22),
        (chase, 26..=38),
        (ice, 16..=999),
        (chase, 26..=999),
    ];
    let floors = [0, 0, 0, 0, 0, 30, 120];
    for (((rules, moves), floor), day) in week.into_iter().zip(floors).zip(1..) {
        let puzzle = run(&sandbox, Dialect::Gophermap, day, day).built.unwrap().puzzle;
        assert_eq!(puzzle.board().rules(), rules);
        assert!(moves.contains(&puzzle.solve().len()), "day {day}");
        assert!(puzzle.figures().false_steps >= floor, "day {day}");
    }
    let wednesday = sandbox.read("out/2030-04-03/.warren");
    for fact in ["keys 2", "view fog", "stride fork", "style compact"] {
        assert!(wednesday.contains(fact), "{fact}");
    }
    snapshot("daily_week_index", &shown(&sandbox.read("out/gophermap")));
    snapshot("daily_week_solutions", &sandbox.read("out/solutions.txt"));
    sandbox.run("verify out").succeeds();
}

#[test]
fn only_past_days_answers_are_told_and_on_a_page_of_their_own() {
    for (dialect, page) in [
        (Dialect::Both, "solutions.txt"),
        (Dialect::Gemini, "solutions.gmi"),
        (Dialect::Html, "solutions.html"),
    ] {
        let sandbox = Sandbox::new();
        let reports =
            [(1, 1), (2, 2), (2, 5), (2, 4)].map(|(today, day)| run(&sandbox, dialect, today, day));
        for (index, report) in reports.iter().enumerate() {
            let solution: String = report
                .built
                .as_ref()
                .unwrap()
                .puzzle
                .solve()
                .into_iter()
                .map(Move::letter)
                .collect();
            let fives = format!(" {} {}", &solution[..5], &solution[5..8]);
            let told: &[&str] = if index == 0 { &[page] } else { &[] };
            assert_eq!(sandbox.holding("out", &fives), told);

            let mut code = sandbox.holding("out", report.finish_code.as_ref().unwrap().as_str());
            let count = code.len();
            code.retain(|path| !sandbox.read(&format!("out/{path}")).contains(WON));
            assert!(code == told && count > code.len(), "{code:?}");
        }
        sandbox.run("verify out").succeeds();
    }
}

#[test]
fn the_gemini_index_is_a_feed_and_the_html_one_has_its_stylesheet() {
    for (dialect, name) in [(Dialect::Gemini, "index.gmi"), (Dialect::Html, "index.html")] {
        let sandbox = Sandbox::new();
        for day in 1..=3 {
            run(&sandbox, dialect, day, day);
        }
        let solutions = sandbox.read(&format!("out/{}", name.replace("index", "solutions")));
        let pages = sandbox.read(&format!("out/{name}")) + "\n" + &solutions;
        snapshot(&format!("daily_index_{dialect}"), &pages);
        assert_eq!(sandbox.path("out/warren.css").exists(), dialect == Dialect::Html);
        assert_eq!(run(&sandbox, dialect, 3, 3).outcome, warren::site::Outcome::Unchanged);
    }
}

#[test]
fn every_run_reports_its_days_code_even_if_the_secret_has_changed() {
    let sandbox = with_secret();
    let daily = "daily --secret-file secret --size 6x4 --finish-code --date";
    let code = |day: &str| {
        let report = sandbox.run(&format!("{daily} {day} --json")).succeeds().json();
        report["finish_code"].as_str().unwrap().to_owned()
    };
    let first = code("2020-01-01");
    sandbox.write("secret", "quite another secret");
    assert_eq!(code("2020-01-01"), first);
    sandbox.run(&format!("{daily} 2020-01-01")).prints("Nothing to change").prints(&first);
    assert_ne!(code("2020-01-02"), first);
    assert!(sandbox.read("out/solutions.txt").contains(&first));

    let server = sandbox.serve("out");
    assert!(server.fetch("/solutions.txt").contains(&first));
    sandbox.run(&format!("verify {} --rate 9999", server.url("/"))).succeeds().prints("48 pages");
}

#[test]
fn an_archive_of_release_1_goes_on_with_a_rotation() {
    let sandbox = with_secret();
    sandbox.copy_release("1/archive", "out");
    let old_day = sandbox.files("out/2026-01-02");
    let run =
        sandbox.run("daily --secret-file secret --rotate --date 2026-01-03 --keep 2").succeeds();
    assert!(sandbox.files("out/2026-01-02") == old_day);
    // With no digest, nothing shows that the expired day holds no edit.
    run.says("kept aside in out/warren-aside-1");
    assert!(!sandbox.path("out/2026-01-01").exists());
    assert!(sandbox.path("out/warren-aside-1/2026-01-01/gophermap").exists());
    let index = shown(&sandbox.read("out/gophermap"));
    assert!(
        index.contains("Saturday 2026-01-03 (ice, fiendish), ")
            && index.contains("Friday 2026-01-02 (maze), 9 moves ->")
    );
    assert!(sandbox.read("out/solutions.txt").contains("EEESW WSEE"));
    sandbox.run("verify out").succeeds();
}

#[test]
fn a_daily_takes_any_puzzle_but_a_rotation_refuses_what_some_day_could_not_have() {
    let sandbox = with_secret();
    let daily = "daily --secret-file secret --date 2020-01-01";
    for option in [
        "--rules ice",
        "--keys 1",
        "--difficulty hard",
        "--view fog",
        "--trail",
        "--loops 9",
        "--style classic",
        "--exit 3,3",
    ] {
        let name = option.split(' ').next().unwrap();
        sandbox
            .run(&format!("{daily} --rotate {option}"))
            .exits(2)
            .says(&format!("--rotate and {name}"));
    }
    sandbox.run(&format!("{daily} --rotate --size 60x60")).exits(2).says("chase");
    assert!(!sandbox.path("out").exists());

    let report = sandbox.run(&format!("{daily} --rules chase --json")).succeeds().json();
    assert_eq!(report["rules"], "chase");
    assert!(sandbox.read("out/gophermap").contains("Wednesday 2020-01-01 (chase), "));
}

#[test]
fn a_days_winning_page_offers_all_the_puzzles_first() {
    for (dialect, page_name) in [
        (Dialect::Gophermap, "gophermap"),
        (Dialect::Gemini, "index.gmi"),
        (Dialect::Html, "index.html"),
    ] {
        let sandbox = Sandbox::new();
        // Wednesday's exit has moves too.
        run(&sandbox, dialect, 3, 3);
        let exit = &sandbox.holding("out", WON)[0];
        let links = Shown::of(page_name, &sandbox.read(&format!("out/{exit}"))).links;
        assert_eq!(links[0].0, "Back to all the puzzles");
        assert_eq!(links.first(), links.last());
        assert_eq!(room_behind(exit.trim_end_matches(page_name), &links[0].1), "");
    }
}

#[test]
fn the_report_gives_a_command_for_the_very_puzzle_or_none() {
    let sandbox = with_secret();
    sandbox.write("a shape.txt", "......\n..#...\n......\n......\n.....#\n");
    sandbox.write("days.toml", "mask = 'a shape.txt'\nentry = '1,0'\ntitle = 'Days'\n");
    let daily = "daily --secret-file secret --project days.toml --rotate --date";
    for day in ["2020-01-06", "2020-01-07", "2020-01-08"] {
        let report = sandbox.run(&format!("{daily} {day} --json")).succeeds().json();
        let play = report["play"].as_str().unwrap();
        sandbox.shell(play).says("needs a terminal");
        sandbox.run(&format!("{daily} {day}")).prints("Nothing to change").prints(play);

        assert_eq!(play.contains("--view fog"), day == "2020-01-08");
        let same = sandbox.build(&format!("{} -o same", play.trim_start_matches("warren play")));
        for key in ["seed", "solution", "rules", "fox", "keys", "cells"] {
            assert_eq!(same[key], report[key], "{day}: {key}");
        }
    }
    sandbox.write("secret", "quite another secret");
    assert!(sandbox.run(&format!("{daily} 2020-01-08 --json")).json()["play"].is_null());
}

#[test]
fn an_earlier_date_takes_no_answer_off_the_index() {
    for options in
        ["--size 6x4", "--keys 2 --stride fork --loops 50", "--rules chase --dialect html"]
    {
        let sandbox = with_secret();
        let daily = |more: &str| {
            sandbox.run(&format!("daily --secret-file secret {options} --date 2020-01-0{more}"))
        };
        for quiet in ["1", "2", "4", "2 --dry-run", "3"] {
            assert_eq!(daily(quiet).succeeds().stderr, "", "{quiet}");
        }
        let before = sandbox.files("out");
        daily("2").succeeds().prints("Nothing to change");
        assert!(sandbox.files("out") == before);
    }
}

#[test]
fn the_news_is_on_the_index_alone_and_stays_text() {
    for dialect in ["gophermap", "gph", "gemini", "html"] {
        let sandbox = with_secret();
        let daily =
            format!("daily --secret-file secret --size 6x4 --date 2020-01-01 --dialect {dialect}");
        sandbox.run(&format!("{daily} -o quiet")).succeeds();
        sandbox.write("news", "\u{feff}Won by Ada\tand Bo\r\n\r\n=> <b>x</b>\r\n[1|x|/|h|70]\r\n");
        sandbox.run(&format!("{daily} --news news")).succeeds();
        assert!(sandbox.files("out/2020-01-01") == sandbox.files("quiet/2020-01-01"));
        assert!(sandbox.read("out/.warren").contains("# format 4\n"));
        let [index] = &sandbox.holding("out", "Won by Ada      and Bo")[..] else { panic!() };
        let page = sandbox.read(&format!("out/{index}"));
        assert!(page.contains("  [1|x|/|h|70]") && !page.contains(['\r', '\u{feff}']), "{page}");
        assert_eq!(page.contains("  => <b>x</b>"), dialect != "html", "{page}");

        sandbox.write("news", "Won by Cy");
        sandbox.run(&format!("{daily} --news news")).prints("Brought the index");
        sandbox.run(&format!("{daily} --news news")).prints("Nothing to change");
        sandbox.run("verify out").succeeds();
    }
    let sandbox = with_secret();
    sandbox.write("news.png", b"\x89PNG\r\n");
    for (news, cause) in [("none", "cannot read"), ("news.png", "a PNG"), ("secret", "the secret")]
    {
        sandbox.run(&format!("daily --secret-file secret --news {news}")).exits(2).says(cause);
    }
    assert!(!sandbox.path("out").exists());
}

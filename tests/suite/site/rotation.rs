//! A daily archive of puzzles, with codes, and in the other dialects.

use jiff::civil::date;
use warren::gopher::Dialect;
use warren::puzzle::{Move, Plan, Rules};
use warren::site::{Daily, DailyReport, Options};

use super::shown;
use crate::common::{SECRET, Sandbox, WON};
use crate::snapshot;

/// A run on a day of April 2030, which begins on a Monday.
fn run(sandbox: &Sandbox, dialect: Dialect, today: i8, day: i8) -> DailyReport {
    let mut daily = Daily::new(SECRET).unwrap();
    (daily.today, daily.date, daily.rotate) =
        (date(2030, 4, today), Some(date(2030, 4, day)), true);
    let mut options = Options::default();
    (options.dialect, options.finish_code) = (dialect, true);
    let out = sandbox.path("out");
    daily.build_all(&Plan::default(), &[(&options, &out)], &()).unwrap().remove(0)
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
        (ice, 28..=999),
        (chase, 48..=999),
    ];
    for ((rules, moves), day) in week.into_iter().zip(1..) {
        let puzzle = run(&sandbox, Dialect::Gophermap, day, day).puzzle.unwrap();
        assert_eq!(puzzle.board().rules(), rules);
        assert!(moves.contains(&puzzle.solve().len()), "day {day}");
    }
    let wednesday = sandbox.read("out/2030-04-03/.warren");
    for fact in ["keys 2", "view fog", "stride fork", "style compact"] {
        assert!(wednesday.contains(&format!("# {fact}\n")), "{fact}");
    }
    snapshot("daily_week_index", &shown(&sandbox.read("out/gophermap")));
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
            let solution: String =
                report.puzzle.as_ref().unwrap().solve().into_iter().map(Move::letter).collect();
            let told: &[&str] = if index == 0 { &[page] } else { &[] };
            assert_eq!(sandbox.holding("out", &format!(" {solution}\n")), told);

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
        snapshot(&format!("daily_index_{dialect}"), &sandbox.read(&format!("out/{name}")));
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
    assert_eq!(run.stderr, "");
    assert!(sandbox.files("out/2026-01-02") == old_day);
    assert!(
        !sandbox.path("out/2026-01-01").exists() && !sandbox.path("out/warren-aside-1").exists()
    );
    let index = shown(&sandbox.read("out/gophermap"));
    assert!(
        index.contains("maze of 2026-01-03 (ice, hard) ->")
            && index.contains("maze of 2026-01-02 ->")
    );
    assert!(sandbox.read("out/solutions.txt").contains("EEESWWSEE"));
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
    assert!(sandbox.read("out/gophermap").contains("maze of 2020-01-01 (chase)"));
}

//! The daily archive.

use jiff::civil::{Date, date};
use warren::maze::Recipe;
use warren::site::{Daily, DailyReport, Options, Outcome};

use super::{in_utc, shown};
use crate::common::{SECRET, Sandbox};
use crate::snapshot;

fn march(day: i8) -> Date {
    date(2030, 3, day)
}

/// A run on the clock's `today`, for `day`.
fn run(sandbox: &Sandbox, today: i8, day: i8, keep: u32) -> DailyReport {
    let mut daily = Daily::new(SECRET).unwrap();
    (daily.now, daily.date, daily.keep) =
        (in_utc(march(today).into()), Some(march(day)), keep.try_into().ok());
    let mut recipe = Recipe::default();
    recipe.size = "6x4".parse().ok();
    let mut options = Options::default();
    (options.base, options.home) = ("/daily".parse().unwrap(), "/".parse().ok());
    daily.build(&recipe.into(), &[(&options, &sandbox.path("out"))], &()).unwrap().remove(0)
}

fn solution(report: &DailyReport) -> String {
    report.built.as_ref().unwrap().puzzle.maze().solve().to_string()
}

#[test]
fn the_index_has_today_first_and_the_solutions_of_past_days_only() {
    let sandbox = Sandbox::new();
    let solutions = [1, 2, 3].map(|day| solution(&run(&sandbox, day, day, 7)));
    let index = || shown(&sandbox.read("out/gophermap"));
    let shown_solutions = || {
        let told = sandbox.read("out/solutions.txt").replace(' ', "");
        solutions.each_ref().map(|solution| told.contains(&format!("\n{solution}\n")))
    };
    snapshot("daily_index", &index());
    assert_eq!(shown_solutions(), [true, true, false]);

    run(&sandbox, 3, 5, 7);
    assert_eq!(shown_solutions(), [true, true, false], "building ahead");
    assert!(index().contains("\n\nToday: Sunday 2030-03-03") && !index().contains("2030-03-05"));
    run(&sandbox, 3, 2, 7);
    assert_eq!(shown_solutions(), [true, true, false], "going back");
    assert!(!index().contains("2030-03-05"));
    sandbox.run("verify out").succeeds().prints("96 pages");
}

#[test]
fn a_second_run_changes_nothing() {
    let sandbox = Sandbox::new();
    run(&sandbox, 1, 1, 7);
    run(&sandbox, 2, 2, 7);
    let modified = || sandbox.path("out").metadata().unwrap().modified().unwrap();
    let before = (sandbox.files("out"), modified());
    assert_eq!(run(&sandbox, 2, 2, 7).outcome, Outcome::Unchanged);
    assert_eq!((sandbox.files("out"), modified()), before);
}

#[test]
fn old_days_expire_but_never_today_or_what_is_foreign() {
    let sandbox = Sandbox::new();
    for day in 1..=3 {
        run(&sandbox, day, day, 3);
    }
    sandbox.write("out/2030-03-02/e/notes.txt", "mine");
    sandbox.build("-o out/2029-01-01");
    let report = run(&sandbox, 3, 9, 1);
    assert_eq!((report.days, report.removed), (vec![march(2), march(3), march(9)], vec![march(1)]));
    assert!(!sandbox.path("out/2030-03-01").exists());
    assert_eq!(sandbox.read("out/2030-03-02/e/notes.txt"), "mine");
    sandbox.run("verify out/2029-01-01").succeeds();
}

#[test]
fn a_published_day_stays_and_keeps_its_solution_when_options_and_secret_change() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    let daily =
        |options: &str| sandbox.run(&format!("daily --secret-file secret --json {options}"));
    let first = daily("--date 2020-01-01 --max-selector 50").succeeds().json();
    let day = sandbox.files("out/2020-01-01");
    sandbox.write("secret", "quite another secret");
    daily("--date 2020-01-01 --size 5x5").succeeds();
    daily("--date 2020-01-02 --size 5x5").succeeds();
    assert_eq!(sandbox.files("out/2020-01-01"), day);
    let told = sandbox.read("out/solutions.txt").replace([' ', '\n'], "");
    assert!(told.contains(crate::common::solution(&first)));
    sandbox.remove("out/2020-01-02/e");
    daily("--date 2020-01-02").succeeds().says("out/2020-01-02 is damaged");
    daily("--base /elsewhere").exits(2).says("published for --base /");
    sandbox.run("build").exits(2).says("out/.warren");
}

#[test]
fn the_secret_decides_each_day_and_is_nowhere_in_the_site() {
    let sandbox = Sandbox::new();
    let maze = |secret: &str, date: &str| {
        sandbox.write("secret", secret);
        sandbox
            .run(&format!("daily --secret-file secret --date {date} --dry-run --json"))
            .succeeds()
            .json()["solution"]
            .clone()
    };
    let first = maze(SECRET, "2020-01-01");
    assert_eq!(first, maze(&format!("\u{feff}{SECRET}\r\n"), "2020-01-01"));
    assert_ne!(first, maze("another secret", "2020-01-01"));
    assert_ne!(first, maze(SECRET, "2020-01-02"));

    let report = sandbox.run("daily --secret-file secret --json").succeeds().json();
    for content in
        sandbox.files("out").into_values().flatten().map(|bytes| String::from_utf8(bytes).unwrap())
    {
        assert!(!content.contains(SECRET) && !content.contains(report["seed"].as_str().unwrap()));
    }
}

#[test]
fn days_built_ahead_push_out_no_past_day() {
    let sandbox = Sandbox::new();
    for day in 1..=3 {
        run(&sandbox, day, day, 3);
    }
    for day in 4..=8 {
        assert_eq!(run(&sandbox, 3, day, 3).removed, []);
    }
    assert_eq!(run(&sandbox, 4, 4, 3).days, [2, 3, 4, 5, 6, 7, 8].map(march));
}

#[test]
fn an_expiring_day_that_was_edited_is_kept_aside() {
    let sandbox = Sandbox::new();
    for day in 1..=2 {
        run(&sandbox, day, day, 2);
    }
    sandbox.edit("out/2030-03-01/e/gophermap", "The Warren", "Mine");
    let edited = sandbox.files("out/2030-03-01");
    assert_eq!(run(&sandbox, 3, 3, 1).days, [march(3)]);
    assert_eq!(sandbox.files("out/warren-aside-1/2030-03-01"), edited);
    assert!(!sandbox.path("out/warren-aside-1/2030-03-02").exists());
}

#[test]
fn force_takes_back_the_days_of_an_archive_that_lost_its_marker() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    let daily = "daily --secret-file secret --size 6x4 --date";
    for out in ["out", "whole"] {
        for day in ["2020-01-01", "2020-01-02"] {
            sandbox.run(&format!("{daily} {day} -o {out}")).succeeds();
        }
    }
    sandbox.run(&format!("{daily} 2020-01-03 -o whole")).succeeds();
    sandbox.remove("out/.warren");
    sandbox.build("--size 6x4 -o out/2019-12-31");
    sandbox.run(&format!("{daily} 2020-01-03")).exits(2).says("no .warren marker");

    let rehearsal =
        sandbox.run(&format!("{daily} 2020-01-03 --zone UTC --force --dry-run")).succeeds();
    let rehearsal = rehearsal.says("would move out/gophermap").says("would move out/solutions.txt");
    assert_eq!(rehearsal.stderr.matches("would move").count(), 2);

    let forced = sandbox.run(&format!("{daily} 2020-01-03 --zone UTC --force")).succeeds();
    forced.says("2 days").says("out/2019-12-31 is left out");
    assert_eq!(sandbox.read("out/gophermap"), sandbox.read("whole/gophermap"));
    sandbox.run("verify out").succeeds().prints("72 pages");
}

const DIALECTS: [(&str, &str, &str); 3] = [
    ("gophermap", "gophermap", "solutions.txt"),
    ("gemini", "index.gmi", "solutions.gmi"),
    ("html", "index.html", "solutions.html"),
];

/// An archive of an easy ice on Monday the 6th and a chase on the 7th, and the command that keeps it.
fn two_days(dialect: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.chmod("secret", 0o600);
    let daily = format!("daily --secret-file secret --rotate --finish-code --dialect {dialect}");
    for day in ["06", "07"] {
        sandbox.run(&format!("{daily} --date 2020-01-{day}")).succeeds();
    }
    (sandbox, format!("{daily} --date 2020-01-07"))
}

#[test]
fn a_run_with_nothing_to_do_reads_no_room_and_reports_as_one_that_does() {
    for (dialect, ..) in DIALECTS {
        let (sandbox, daily) = two_days(dialect);
        let daily = format!("{daily} --json");
        let idle = sandbox.run(&daily).succeeds().json();
        assert_eq!(idle["outcome"], "unchanged");
        assert!(idle["play"].is_string() && idle["finish_code"].is_string(), "{idle}");

        let marker = sandbox.read("out/.warren");
        sandbox.edit("out/.warren", "# stamp ", "# stamp 0");
        let mut walked = sandbox.run(&daily).succeeds().json();
        assert_eq!(sandbox.read("out/.warren"), marker);
        walked["outcome"] = idle["outcome"].clone();
        walked["outputs"][0]["outcome"] = idle["outcome"].clone();
        assert_eq!(walked, idle);

        // A run that read any room would now warn.
        sandbox.shell("rm -r out/2020-01-0[67]/[nesw]").succeeds();
        let run = sandbox.run(&daily).succeeds();
        assert_eq!((run.json(), run.stderr.as_str()), (idle, ""));
        sandbox.run("verify out").exits(1);
    }
}

#[test]
fn a_run_does_not_take_a_stale_index_for_one_with_nothing_to_do() {
    for (harm, options) in [
        ("true", "--title Another"),
        ("echo Ada won > news", "--news news"),
        ("true", "--zone Asia/Tokyo"),
        ("true", "--url gopher://example.org/1/"),
        ("true", "--until 2020-01-09 --answers end"),
        ("true", "--keep 1"),
        ("true", "--host example.org"),
        ("rm out/solutions.txt", ""),
        ("chmod 600 out/gophermap", ""),
        ("echo mine >> out/gophermap", "--force"),
        ("rm -r out/2020-01-06", ""),
        ("warren clean out/2020-01-06", ""),
    ] {
        let (sandbox, daily) = two_days("gophermap");
        sandbox.shell(harm).succeeds();
        let daily = format!("{daily} --json {options}");
        assert_eq!(sandbox.run(&daily).succeeds().json()["outcome"], "written", "{harm} {options}");
        assert_eq!(
            sandbox.run(&daily).succeeds().json()["outcome"],
            "unchanged",
            "{harm} {options}"
        );
    }
}

#[test]
fn a_day_from_another_place_fails_verify_is_warned_of_and_tells_no_answer() {
    let harms = [
        "rm -r out/2020-01-06 && cp -Rp out/2020-01-07 out/2020-01-06",
        // A shell's star leaves the marker out, so the old one stays, and only a run with work to do sees it.
        "rm -r out/2020-01-06/* && cp -Rp out/2020-01-07/* out/2020-01-06 && rm out/index.* out/gophermap -f",
        "rm out/2020-01-06/.warren",
        "warren build --dialect DIALECT --base /elsewhere -o out/2020-01-06",
        "warren build --dialect gph --base /2020-01-06 -o out/2020-01-06",
    ];
    for (dialect, index, solutions) in DIALECTS {
        for harm in harms {
            let (sandbox, daily) = two_days(dialect);
            sandbox.run("verify out").succeeds().prints("is whole");
            sandbox.shell(&harm.replace("DIALECT", dialect)).succeeds();
            sandbox.run("verify out").exits(1).prints("out/2020-01-06");

            sandbox.run(&daily).succeeds().says("warning: out/2020-01-06 is damaged");
            let index = sandbox.read(&format!("out/{index}"));
            let link = index.lines().find(|line| line.contains("2020-01-06")).unwrap();
            assert!(!link.contains('(') && !link.contains("moves"), "{harm}: {link}");
            assert!(!sandbox.path("out").join(solutions).exists(), "{harm}");
        }
    }
}

#[test]
fn a_day_that_build_wrote_in_its_place_is_listed_as_what_it_is() {
    for (dialect, index, _) in DIALECTS {
        let (sandbox, daily) = two_days(dialect);
        let place = format!("--dialect {dialect} --base /2020-01-06 -o out/2020-01-06");
        let report = sandbox.build(&format!("--seed a --rules chase --keys 1 {place}"));
        sandbox.run("verify out").succeeds();
        assert_eq!(sandbox.run(&daily).succeeds().stderr, "");
        let listing = format!(" (chase with 1 key), {} moves", report["moves"]);
        assert!(sandbox.read(&format!("out/{index}")).contains(&listing), "{dialect}");
    }
}

#[test]
fn a_day_keeps_its_answer_unless_the_damage_is_on_the_way_to_its_exit() {
    let (sandbox, daily) = two_days("gophermap");
    let answers = sandbox.read("out/solutions.txt");
    sandbox.write("out/2020-01-06/e/notes.txt", "mine");
    // A run that changes the archive finds the damage, and each later run warns until it is mended.
    let daily = format!("{daily} --keep 9");
    sandbox.run(&daily).succeeds().says("is damaged");
    sandbox.run(&daily).succeeds().says("is damaged");
    assert_eq!(sandbox.read("out/solutions.txt"), answers);

    let exit = sandbox.holding("out/2020-01-06", crate::common::WON).remove(0);
    sandbox.edit(&format!("out/2020-01-06/{exit}"), "@", ".");
    sandbox.run(&daily).succeeds().says("is damaged");
    assert!(!sandbox.path("out/solutions.txt").exists());
}

#[test]
fn a_day_in_fog_is_checked_in_full_as_the_manual_says() {
    let (sandbox, daily) = two_days("gophermap");
    let daily = daily.replace("01-07", "01-08");
    sandbox.run(&daily).succeeds();
    sandbox.run("verify out").succeeds().prints("not checked in full").says("--maze");
    let report = sandbox.run(&format!("{daily} --dry-run --json")).succeeds().json();
    let play = report["play"].as_str().unwrap().replace(" --view fog", "");
    sandbox.shell(&play.replace("play", "export --format text -o day.txt")).succeeds();
    sandbox.run("verify out/2020-01-08 --maze day.txt").succeeds().prints("is whole");
}

#[test]
fn a_past_days_answer_is_the_solvers_even_among_waypoints_and_equal_ways() {
    for game in ["--size 9x7 --loops 100", "--rules chase --difficulty easy"] {
        for secret in 0..4 {
            let sandbox = Sandbox::new();
            sandbox.write("secret", format!("{SECRET} {secret}"));
            let daily =
                format!("daily --secret-file secret {game} --max-selector 38 --json --date");
            let first = sandbox.run(&format!("{daily} 2020-01-01")).succeeds().json();
            sandbox.run(&format!("{daily} 2020-01-02")).succeeds();
            let told = sandbox.read("out/solutions.txt").replace([' ', '\n'], "");
            assert!(told.ends_with(&format!("moves{}", crate::common::solution(&first))), "{told}");
        }
    }
}

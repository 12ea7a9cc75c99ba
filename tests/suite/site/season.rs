//! A season, run day by day: what is public when, and its feed.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::Value;

use super::dialects::client::Shown;
use super::shown;
use crate::common::{Run, SECRET, Sandbox, WON, address};
use crate::snapshot;

const SEASON: &str = "\
secret-file = 'secret'
title = 'Advent'
size = '8x5'
finish-code = true
answers = 'end'
[[output]]
out = 'hole'
base = '/advent'
url = 'gopher://example.org/1/advent'
[[output]]
out = 'web'
dialect = 'html'
url = 'https://example.org/advent'
[[day]]
on = 2020-12-01
title = 'Attic'
[[day]]
on = 2020-12-02
title = 'Pond'
maze = 'pond.txt'
[[day]]
on = '2020-12-03'
title = 'Cellar'
seed = 'pinned'
[[day]]
on = 2020-12-06
title = 'Coop'
rules = 'chase'
";

/// A project beside a secret and the example's drawn day.
pub(crate) fn with_project(project: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.chmod("secret", 0o600);
    sandbox.write("pond.txt", include_str!("../../../docs/example/pond.txt"));
    sandbox.write("warren.toml", project);
    sandbox
}

/// A run on a day of December 2020, which begins on a Tuesday.
fn daily(sandbox: &Sandbox, day: u8, options: &str) -> Run {
    sandbox.run(&format!("daily --project warren.toml --date 2020-12-{day:02} {options}"))
}

/// The days of a dry run, by date.
fn listed(sandbox: &Sandbox, day: u8) -> BTreeMap<String, Value> {
    let report = daily(sandbox, day, "--dry-run --json").succeeds().json();
    let days = report["season"].as_array().unwrap().iter();
    days.map(|day| (day["date"].as_str().unwrap().to_owned(), day.clone())).collect()
}

fn days(run: Run) -> Vec<u8> {
    let report = run.succeeds().json();
    let dates = report["days"].as_array().unwrap().iter();
    dates.map(|date| date.as_str().unwrap()[8..].parse().unwrap()).collect()
}

/// The id and the title of each entry.
fn entries(feed: &str) -> Vec<[String; 2]> {
    let mut entries = Vec::new();
    for entry in feed.split("<entry>").skip(1) {
        entries.push(["id", "title"].map(|name| {
            let (_, rest) = entry.split_once(&format!("<{name}>")).unwrap();
            rest.split_once('<').unwrap().0.to_owned()
        }));
    }
    entries
}

/// The files of an archive that hold some text, whatever spaces part its letters.
fn telling(sandbox: &Sandbox, archive: &str, text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (path, content) in sandbox.files(archive) {
        let content = String::from_utf8(content.unwrap_or_default()).unwrap();
        if content.replace([' ', '\n'], "").contains(text) {
            paths.push(path);
        }
    }
    paths
}

/// Looks through every public file for each day's solution and code, and for the titles of days to come.
fn assert_tells_only_its_due(sandbox: &Sandbox, today: u8, is_over: bool) {
    let season = listed(sandbox, today);
    assert_eq!(season.len(), 4);
    for (archive, page, answers) in
        [("hole", "gophermap", "solutions.txt"), ("web", "index.html", "solutions.html")]
    {
        for (date, day) in &season {
            let [solution, code, title] =
                ["solution", "finish_code", "title"].map(|key| day[key].as_str().unwrap());
            let told = Vec::from_iter(is_over.then(|| answers.to_owned()));
            assert_eq!(telling(sandbox, archive, solution), told, "{date} on the {today}");

            let mut with_code = told;
            if day["state"] == "published" {
                let exit = format!("{date}/{}{page}", address(solution));
                assert!(sandbox.read(&format!("{archive}/{exit}")).contains(WON));
                with_code.insert(0, exit);
            } else {
                assert_eq!(sandbox.holding(archive, title), [""; 0], "{date} on the {today}");
                assert!(!sandbox.path(archive).join(date).exists());
            }
            // In a chase, several pages may be won.
            let mut found = telling(sandbox, archive, code);
            found.retain(|path| with_code.contains(path) || !path.starts_with(date));
            assert_eq!(found, with_code, "{date} on the {today}");
        }
    }
}

#[test]
fn a_season_runs_day_by_day_and_tells_no_answer_before_its_end() {
    let sandbox = with_project(SEASON);
    // The 1st is then before the season, and the days are out of order.
    sandbox.edit("warren.toml", "12-01", "12-04");
    let (mut indexes, mut seen) = (String::new(), Vec::new());
    // The night of the 3rd is missed, and the 5th has no puzzle.
    for today in [1, 2, 4, 5, 6, 7] {
        if today == 4 {
            let published = sandbox.files("hole/2020-12-02");
            sandbox.edit("warren.toml", "'Pond'\nmaze = 'pond.txt'", "'Puddle'");
            sandbox.edit("warren.toml", "'Coop'", "'Barn'\ndifficulty = 'easy'");
            daily(&sandbox, today, "").succeeds().prints("also built        2020-12-03");
            assert!(sandbox.files("hole/2020-12-02") == published);
        }
        daily(&sandbox, today, "").succeeds();
        daily(&sandbox, today, "").succeeds().prints("Nothing to change");
        sandbox.run("verify").succeeds().prints("hole is whole").prints("web is whole");
        assert_tells_only_its_due(&sandbox, today, today == 7);

        let index = shown(&sandbox.read("hole/gophermap"));
        let web = Shown::of("index.html", &sandbox.read("web/index.html")).text;
        for line in index.lines().skip(1) {
            assert!(web.contains(line.split(" -> ").next().unwrap()), "{line}\n{web}");
        }
        write!(indexes, "--- 2020-12-0{today}\n{index}").unwrap();
        let now = entries(&sandbox.read("web/atom.xml"));
        assert!(now.ends_with(&seen) && now.len() == sandbox.holding("web", "# kind site").len());
        seen = now;
    }
    snapshot("season_indexes", &indexes);
    snapshot("season_feed", &sandbox.read("hole/atom.xml"));
    snapshot("season_dry_run", &daily(&sandbox, 7, "--dry-run").succeeds().stdout);

    // Neither a later run nor one for an earlier day changes anything.
    for day in [8, 31, 2, 5] {
        daily(&sandbox, day, "").succeeds().prints("Nothing to change");
    }
}

#[test]
fn by_default_an_answer_is_told_on_the_next_day_even_if_that_has_no_puzzle() {
    let sandbox = with_project(&SEASON.replace("answers = 'end'\n", ""));
    let told = |day| {
        daily(&sandbox, day, "").succeeds();
        let path = sandbox.path("hole/solutions.txt");
        std::fs::read_to_string(path).unwrap_or_default().matches("finish code").count()
    };
    assert_eq!([1, 2, 3, 4, 3, 5, 6, 7, 1].map(told), [0, 1, 2, 3, 3, 3, 3, 4, 4]);
}

#[test]
fn a_season_of_dates_is_never_built_ahead_and_says_when_it_begins() {
    let sandbox = with_project(&SEASON.replace("2020-", "9020-"));
    let run = "daily --project warren.toml";
    sandbox.run(run).succeeds().prints("the next is on 9020-12-01");
    assert!(sandbox.read("web/index.html").contains("The season begins on Friday 9020-12-01"));
    let before = sandbox.files("");
    for date in ["9020-12-01", "9020-12-07"] {
        sandbox.run(&format!("{run} --date {date}")).exits(2).says("serve --watch --date");
        sandbox.run(&format!("{run} --date {date} --dry-run")).succeeds();
    }
    sandbox.run("daily --secret-file secret --until 9020-12-24 --date 9020-12-01").exits(2);
    assert!(sandbox.files("") == before);
    let server = sandbox.serve("hole");
    sandbox.run(&format!("verify {} --same-as hole", server.url("/advent"))).succeeds();
}

#[test]
fn a_date_outranks_a_weekday_which_outranks_the_rotation_and_the_top() {
    let days = "secret-file = 'secret'\nsize = '7x5'\n\
                [[day]]\non = 'Wednesday'\nkeys = 1\n[[day]]\non = 2020-12-09\nrules = 'ice'\n";
    for (top, others) in
        [("", ["maze"; 2]), ("rotate = true\n", ["chase, easy", "ice with moss, normal"])]
    {
        let sandbox = with_project(&format!("{top}until = 2020-12-16\n{days}"));
        let season = listed(&sandbox, 1);
        assert_eq!(season.len(), 16);
        let kinds =
            [2, 9, 16, 1, 3].map(|day| season[&format!("2020-12-{day:02}")]["puzzle"].clone());
        assert_eq!(kinds, ["1 key", "ice", "1 key", others[0], others[1]]);
    }
    // Only a day with a date is made up.
    assert_eq!(self::days(daily(&with_project(days), 17, "--json")), [9, 17]);
}

#[test]
fn a_seed_pins_a_days_puzzle_but_its_code_and_its_secret_addresses_need_the_secret() {
    let [first, second] = [SECRET, "quite another secret"].map(|secret| {
        let sandbox = with_project(&format!("max-selector = 48\nhints = true\n{SEASON}"));
        sandbox.write("secret", secret);
        daily(&sandbox, 3, "").succeeds();
        let mut names = sandbox.files("hole");
        names.retain(|path, _| path.contains("/deep/") && path.len() > 32);
        assert!(names.keys().any(|path| path.starts_with("2020-12-02")));
        (listed(&sandbox, 3), names)
    });
    for (date, day) in &first.0 {
        let is_pinned = ["2020-12-02", "2020-12-03"].contains(&date.as_str());
        assert_eq!(day["solution"] == second.0[date]["solution"], is_pinned, "{date}");
        assert_ne!(day["finish_code"], second.0[date]["finish_code"]);
    }
    assert!(first.1.keys().all(|path| !second.1.contains_key(path)));
    let alone = Sandbox::new().build("--seed pinned --size 8x5");
    assert_eq!(alone["solution"], first.0["2020-12-03"]["solution"]);
}

#[test]
fn a_season_keeps_all_its_days_unless_it_is_given_keep() {
    let mut project = "secret-file = 'secret'\nsize = '5x4'\n".to_owned();
    for day in 1..=10 {
        writeln!(project, "[[day]]\non = 2020-12-{day:02}").unwrap();
    }
    let sandbox = with_project(&project);
    assert_eq!(days(daily(&sandbox, 12, "--json")).len(), 10);

    let bare = "daily --secret-file secret --size 5x4 --json --date 2020-12";
    sandbox.run(&format!("{bare}-13")).exits(2).says("name the project with --project");
    assert_eq!(days(sandbox.run(&format!("{bare}-13 --until none"))).len(), 10);
    assert_eq!(days(sandbox.run(&format!("{bare}-14"))).len(), 10);

    // A day that has expired is not taken for one that was missed.
    assert_eq!(days(daily(&sandbox, 5, "--json --keep 2 -o short")), [4, 5]);
    daily(&sandbox, 5, "-o short").succeeds().prints("Nothing to change");
}

#[test]
fn a_run_with_nothing_to_do_gives_the_code_of_a_day_that_the_project_has_lost() {
    let sandbox = with_project(SEASON);
    let code = || daily(&sandbox, 3, "--json").succeeds().json()["finish_code"].clone();
    let published = code();
    assert!(published.is_string());
    let cellar = "[[day]]\non = '2020-12-03'\ntitle = 'Cellar'\nseed = 'pinned'\n";
    sandbox.write("warren.toml", SEASON.replace(cellar, ""));
    assert_eq!(code(), published);
    // Whatever that run had to change, this one has nothing to do.
    assert_eq!(code(), published);
}

#[test]
fn a_run_by_hand_keeps_the_end_the_time_for_answers_and_the_feed() {
    let sandbox = with_project("secret-file = 'secret'\nsize = '5x4'\nfinish-code = true\n");
    let given = "--until 2020-12-04 --answers end --url gopher://example.org/1/";
    daily(&sandbox, 1, given).succeeds();
    daily(&sandbox, 2, "").succeeds().prints(given).prints("--until none, or --answers next-day");
    assert!(!sandbox.path("out/solutions.txt").exists());
    assert_eq!(entries(&sandbox.read("out/atom.xml")).len(), 2);

    daily(&sandbox, 2, "--until none").exits(2).says("needs a last day");
    daily(&sandbox, 2, "--until 2019-12-04").exits(2).says("out/2020-12-02 is published");
    sandbox.remove("out/.warren");
    daily(&sandbox, 3, "--force --zone UTC").exits(2).says("needs a last day");
    daily(&sandbox, 3, &format!("--force --zone UTC {given}")).succeeds();
    assert!(!sandbox.path("out/solutions.txt").exists());

    assert_eq!(days(daily(&sandbox, 9, "--json")), [1, 2, 3]);
    assert_eq!(sandbox.read("out/solutions.txt").matches("finish code").count(), 3);
    daily(&sandbox, 9, "--until 2020-12-24").succeeds().says("no longer shows the solutions");
    daily(&sandbox, 9, "--url none").succeeds();
    assert!(
        !sandbox.path("out/atom.xml").exists() && !sandbox.read("out/gophermap").contains("atom")
    );
}

#[test]
fn a_run_that_forgets_the_project_or_a_slip_in_it_publishes_nothing() {
    for end in ["", "until = 2020-12-06\n", "until = 2020-12-06\nrotate = true\n"] {
        let sandbox = with_project(&format!("{end}{SEASON}"));
        daily(&sandbox, 1, "").succeeds();
        let before = sandbox.files("hole");
        let by_hand = "daily --secret-file secret -o hole --date 2020-12-02 --until 2020-12-06";
        sandbox.run(by_hand).exits(2).says("name the project with --project");
        assert!(sandbox.files("hole") == before);
    }
    let sandbox = with_project(SEASON);
    daily(&sandbox, 3, "").succeeds();
    sandbox.write("warren.toml", SEASON.rsplit_once("[[day]]").unwrap().0);
    daily(&sandbox, 4, "").exits(2).says("add --until 2020-12-03");
    assert!(!sandbox.path("hole/solutions.txt").exists());
    daily(&sandbox, 4, "--until 2020-12-03").succeeds();
    assert!(sandbox.path("hole/solutions.txt").exists());
}

#[test]
fn answers_that_were_taken_off_stay_off_when_the_marker_is_lost() {
    let held_back = "--until 2020-12-24 --answers end";
    for is_lost_first in [true, false] {
        let sandbox = with_project("secret-file = 'secret'\nsize = '5x4'\nzone = 'UTC'\n");
        for day in [1, 2] {
            daily(&sandbox, day, "--url gopher://example.org").succeeds();
        }
        if !is_lost_first {
            daily(&sandbox, 2, held_back).succeeds();
        }
        sandbox.remove("out/.warren");
        if !is_lost_first {
            daily(&sandbox, 2, "--force").exits(2).says("needs a last day");
        }
        let rehearsal = daily(&sandbox, 2, &format!("--force --dry-run {held_back}"));
        rehearsal.succeeds().says("would move out/atom.xml aside");
        daily(&sandbox, 2, &format!("--force {held_back}")).succeeds();
        assert!(
            !sandbox.path("out/solutions.txt").exists() && !sandbox.path("out/atom.xml").exists()
        );
        daily(&sandbox, 25, "--url gopher://example.org").succeeds();
        assert!(sandbox.read("out/solutions.txt").contains("2020-12-02"));
    }
}

#[test]
fn an_entry_outlasts_a_move_and_damage_and_goes_with_its_day() {
    let sandbox = with_project(SEASON);
    daily(&sandbox, 3, "").succeeds();
    let before = entries(&sandbox.read("web/atom.xml"));
    sandbox.edit("warren.toml", "https://example.org/advent", "https://example.net/a&b");
    sandbox.edit("warren.toml", "'Advent'", "'Yule'\nzone = 'Asia/Tokyo'");
    sandbox.remove("web/2020-12-02/e");
    daily(&sandbox, 3, "").succeeds().says("is damaged");
    let feed = sandbox.read("web/atom.xml");
    assert_eq!(entries(&feed), before);
    assert!(feed.contains("href=\"https://example.net/a&amp;b/2020-12-03/\""), "{feed}");

    sandbox.run("clean --force web/2020-12-02").succeeds();
    assert_eq!(entries(&sandbox.read("web/atom.xml")), [before[0].clone(), before[2].clone()]);
    sandbox.run("verify web").succeeds();
    daily(&sandbox, 3, "").succeeds();
    assert_eq!(entries(&sandbox.read("web/atom.xml")), before);
}

#[test]
fn a_url_at_which_the_archive_would_not_play_is_warned_of() {
    for (options, fits) in [
        ("--base /a --url gopher://example.org:7070/1/a", true),
        ("--url gopher://example.org/1/a", false),
        ("--dialect gemini --url GEMINI://example.org/a", true),
        ("--dialect html --url gemini://example.org/a", false),
    ] {
        let run = daily(&with_project("secret-file = 'secret'"), 1, options).succeeds();
        assert_eq!(run.stderr.contains("correct the url"), !fits, "{options}");
    }
}

#[test]
fn verify_checks_the_feed_on_disk_and_through_a_daemon() {
    let sandbox = with_project(SEASON);
    daily(&sandbox, 1, "").succeeds();
    let server = sandbox.serve("hole");
    let remote = format!("verify {} --rate 9999", server.url("/advent"));
    sandbox.run(&remote).succeeds();
    sandbox.edit("hole/atom.xml", "</feed>", "");
    for missing in [false, true] {
        if missing {
            sandbox.remove("hole/atom.xml");
        }
        sandbox.run("verify hole").exits(1).prints("hole/atom.xml");
        sandbox.run(&remote).exits(1).prints("/advent/atom.xml");
    }
}

#[test]
fn a_feed_of_the_users_own_is_never_replaced_or_removed() {
    let sandbox = with_project("secret-file = 'secret'\nsize = '5x4'\nkeep = 1\n");
    daily(&sandbox, 1, "").succeeds();
    let own = ["out/atom.xml", "out/2020-12-01/atom.xml"];
    for path in own {
        sandbox.write(path, "mine");
    }
    daily(&sandbox, 2, "").succeeds().says("kept an expired day");
    daily(&sandbox, 2, "--url gopher://example.org").exits(2).says("atom.xml was not written");
    assert_eq!(own.map(|path| sandbox.read(path)), ["mine"; 2]);
}

#[test]
fn a_days_title_stays_text_in_the_index_the_feed_and_its_marker() {
    let title = "a, format 9, base /x | <b>&]\\ 100% \u{e9}\u{ffff}";
    for (dialect, index) in [
        ("gophermap", "gophermap"),
        ("gph", "index.gph"),
        ("gemini", "index.gmi"),
        ("html", "index.html"),
    ] {
        let sandbox = with_project(&format!(
            "secret-file = 'secret'\ndialect = '{dialect}'\nurl = 'https://example.org'\n\
             [[day]]\non = 2020-12-01\ntitle = '{title}'\n\
             [[day]]\non = 2020-12-02\ntitle = \"two\\nlines\\t{}\"\n\
             [[day]]\non = 2020-12-03\ntitle = ' '\n",
            "long ".repeat(500)
        ));
        for day in [1, 2] {
            daily(&sandbox, day, "").succeeds();
        }
        sandbox.run("verify").succeeds();
        let season = listed(&sandbox, 2);
        assert_eq!(season["2020-12-01"]["title"], title);
        assert!(season["2020-12-03"]["title"].is_null());
        let cut = season["2020-12-02"]["title"].as_str().unwrap();
        assert!(cut.starts_with("two lines long") && cut.len() == 60, "{cut}");

        let page = sandbox.read(&format!("out/{index}"));
        if dialect == "gph" {
            assert!(page.contains(&title.replace('|', "/")), "{page}");
        } else {
            assert!(Shown::of(index, &page).text.contains(title), "{page}");
        }
        let [_, escaped] = entries(&sandbox.read("out/atom.xml")).pop().unwrap();
        assert!(escaped.contains("| &lt;b&gt;&amp;]\\ 100% \u{e9}\u{fffd} (maze)"), "{escaped}");
    }
}

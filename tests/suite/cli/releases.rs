//! What each release stored still opens. Never change `tests/releases/`; add to it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::mem::discriminant;

use serde_json::Value;

use crate::common::{SECRET, Sandbox};
use crate::site::dialects::client::Shown;

/// A sandbox with a copy of the files that a format's release stored.
fn stored(format: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_release(format, "");
    sandbox
}

#[test]
fn format_1s_config_and_its_hex_maze_give_the_same_maze() {
    let release = stored("1");
    let maze = release.read("maze.txt");
    assert_eq!(release.run("export --config config.txt").succeeds().stdout, maze);
    assert_eq!(release.run("export --maze maze.txt").succeeds().stdout, maze);
}

#[test]
fn format_1s_site_verifies_is_served_and_can_be_built_over() {
    let release = stored("1");
    release.run("verify site").succeeds();
    release.run("verify site --maze maze.txt").succeeds();
    let server = release.serve("site");
    release.run(&format!("verify {} --rate 9999", server.url("/m"))).succeeds();
    // With no digest, nothing shows that the old rooms hold no edit.
    let rooms = release.files("site/e");
    release.run("build --seed new -o site").succeeds().says("kept aside in site/warren-aside-1");
    assert_eq!(release.files("site/warren-aside-1/e"), rooms);
    release.remove("site/warren-aside-1");
    release.build("--seed new --base /m --dialect both -o fresh");
    assert_eq!(release.files("site"), release.files("fresh"));
}

#[test]
fn format_1s_archive_verifies_and_goes_on() {
    let release = stored("1");
    release.run("verify archive").succeeds();
    let daily = |options: &str| {
        release
            .run(&format!("daily --secret-file secret.txt --size 4x3 --json {options}"))
            .succeeds()
            .json()
    };
    let kept = release.files("archive/2026-01-02");
    let report = daily("-o archive --date 2026-01-03 --keep 2");
    assert_eq!(report["removed"], serde_json::json!(["2026-01-01"]));
    assert_eq!(release.files("archive/2026-01-02"), kept);
    release.run("verify archive").succeeds();

    let again = daily("-o fresh --date 2026-01-02");
    let solutions = release.read("archive/solutions.txt").replace(' ', "");
    assert!(solutions.contains(crate::common::solution(&again)), "the secret gives the same day");
}

/// The sites that format 2 stored, and the options that wrote each.
const FORMAT_2_SITES: [(&str, &str); 10] = [
    ("compact", "--style compact --size 4x3 --dialect both --max-selector 25 --loops 50"),
    ("ice", "--rules ice --difficulty easy --size 6x4"),
    ("chase", "--rules chase --difficulty raw --size 4x3 --style classic"),
    ("keys", "--keys 1 --size 5x3 --difficulty raw --view fog --trail --stride fork"),
    (
        "gemini",
        "--dialect gemini --size 3x3 --difficulty raw --view first-person --home gemini://example.org/",
    ),
    ("html", "--dialect html --size 3x3 --difficulty raw --finish-code --spoiler"),
    ("levels", "--project project.toml"),
    ("every-page-gopher", "--project every-page.toml --dialect both"),
    ("every-page-gemini", "--project every-page.toml --dialect gemini"),
    ("every-page-html", "--project every-page.toml --dialect html"),
];

/// The same for format 3.
const FORMAT_3_SITES: [(&str, &str); 15] = [
    ("classic", "--size 4x3 --difficulty raw --style classic"),
    ("keys", "--keys 2 --size 5x3 --difficulty raw"),
    ("ice", "--rules ice --size 6x4 --difficulty easy"),
    ("ice-keys", "--rules ice --keys 1 --size 6x4 --difficulty easy"),
    ("chase", "--rules chase --size 4x3 --difficulty raw"),
    ("chase-keys", "--rules chase --keys 1 --size 4x3 --difficulty raw"),
    ("hints", "--rules ice --size 6x4 --difficulty easy --hints --style classic --dialect gph"),
    ("drawn", "--maze drawn.txt"),
    (
        "html",
        "--dialect html --rules chase --keys 1 --size 4x3 --difficulty raw --hints --finish-code --spoiler",
    ),
    ("levels-gopher", "--project levels.toml --dialect both"),
    ("levels-gemini", "--project levels.toml --dialect gemini"),
    ("levels-html", "--project levels.toml --dialect html"),
    (
        "every-page-gopher",
        "--project every-page.toml --dialect both --host example.org --port 7070",
    ),
    ("every-page-gemini", "--project every-page.toml --dialect gemini"),
    ("every-page-html", "--project every-page.toml --dialect html"),
];

/// The same for format 4.
const FORMAT_4_SITES: [(&str, &str); 8] = [
    ("compact", "--size 4x3 --difficulty raw"),
    ("moss", "--rules ice --with moss --size 5x4 --difficulty raw"),
    ("snares", "--rules ice --with snares --size 5x4 --difficulty raw --dialect gph"),
    ("burrows", "--with burrows --keys 1 --size 6x4 --difficulty raw --dialect gemini"),
    (
        "two-foxes",
        "--rules chase --with two-foxes --size 4x3 --difficulty raw --dialect html --finish-code",
    ),
    (
        "every-page-gopher",
        "--project every-page.toml --dialect both --host example.org --port 7070",
    ),
    ("every-page-gemini", "--project every-page.toml --dialect gemini"),
    ("every-page-html", "--project every-page.toml --dialect html"),
];

const STORED_SITES: [(&str, &[(&str, &str)]); 3] =
    [("2", &FORMAT_2_SITES), ("3", &FORMAT_3_SITES), ("4", &FORMAT_4_SITES)];

#[test]
fn stored_sites_verify_and_are_rebuilt_at_the_same_addresses_with_nothing_kept_aside() {
    for (format, sites) in STORED_SITES {
        let release = stored(format);
        for (site, options) in sites {
            let verified = release.run(&format!("verify {site}")).succeeds();
            assert!(!verified.stderr.contains("warning"), "{verified:?}");
            // A typed seed would replace those of a project's levels, and a drawing takes none.
            let is_seeded = options.starts_with("--project") || options.starts_with("--maze");
            let seed = if is_seeded { "" } else { "--seed stored" };
            let stored = release.files(site);
            let run = release.run(&format!("build {seed} {options} -o {site}")).succeeds();
            assert!(!run.stderr.contains("aside") && !run.stderr.contains("bookmarks"), "{run:?}");
            let built = release.files(site);
            assert!(built.keys().eq(stored.keys()), "{format}: {site}");
            for (path, content) in built.iter().filter(|(path, _)| path.ends_with("gophermap")) {
                let [old, new] = [&stored[path], content].map(|page| {
                    let page = String::from_utf8(page.clone().unwrap()).unwrap();
                    let links = page.lines().filter(|line| !line.starts_with('i'));
                    links.map(str::to_owned).collect::<BTreeSet<_>>()
                });
                assert_eq!(old, new, "{format}: {site}/{path}");
            }
            assert!(release.read(&format!("{site}/.warren")).contains("# format 4\n"), "{site}");
        }
    }
}

#[test]
fn stored_sites_can_be_built_over() {
    for (format, sites) in STORED_SITES {
        let release = stored(format);
        release.build("--seed new -o fresh");
        for (site, _) in sites {
            release
                .build(&format!("--seed new --base / --dialect gophermap --host none -o {site}"));
            assert_eq!(release.files(site), release.files("fresh"), "{format}: {site}");
        }
    }
}

#[test]
fn format_2s_rotating_archive_verifies_and_goes_on() {
    let release = stored("2");
    release.run("verify archive").succeeds();
    let daily = |options: &str| {
        let command = format!(
            "daily --secret-file secret.txt --rotate --finish-code --size 6x4 --json {options}"
        );
        release.run(&command).succeeds().json()
    };
    let kept = release.files("archive/2026-01-07");
    assert_eq!(
        daily("-o archive --date 2026-01-08 --keep 2")["removed"],
        serde_json::json!(["2026-01-05"])
    );
    assert_eq!(release.files("archive/2026-01-07"), kept);
    release.run("verify archive").succeeds();
    assert!(release.read("archive/2026-01-08/.warren").contains("# format 4\n"));

    let again = daily("-o fresh --date 2026-01-07");
    assert!(release.files("fresh/2026-01-07").keys().eq(kept.keys()));
    let label = format!("Wednesday 2026-01-07 (fog with 2 keys), {} moves", again["moves"]);
    assert!(release.read("archive/gophermap").contains(&label));
    let published = daily("-o archive --date 2026-01-07");
    let code = published["finish_code"].as_str().unwrap();
    assert!(release.read("archive/solutions.txt").contains(code));
    assert_eq!(release.holding("archive/2026-01-07", code).len(), 1);
}

#[test]
fn format_2s_archives_verify_and_go_on_in_every_dialect() {
    let release = stored("2");
    for (name, dialect) in [("gopher", "both"), ("gemini", "gemini"), ("html", "html")] {
        let archive = format!("archive-{name}");
        release.run(&format!("verify {archive}")).succeeds();
        let kept = release.files(&format!("{archive}/2026-01-06"));
        let options = format!("--rules ice --finish-code --dialect {dialect} -o {archive}");
        let daily = format!("daily --secret-file secret.txt {options} --date 2026-01-07 --keep 2");
        let report = release.run(&format!("{daily} --json")).succeeds().json();
        assert_eq!(report["removed"], serde_json::json!(["2026-01-05"]));
        assert_eq!(release.files(&format!("{archive}/2026-01-06")), kept);
        assert!(!release.path(&format!("{archive}/warren-aside-1")).exists());
        release.run(&format!("verify {archive}")).succeeds();
    }
}

#[test]
fn format_3s_archive_verifies_and_goes_on_in_the_zone_that_it_recorded() {
    let release = stored("3");
    release.run("verify archive").succeeds();
    let kept = release.files("archive/2026-01-06");
    let options = "--rules ice --size 6x4 --difficulty easy --finish-code --news news.txt";
    let daily = format!("daily --secret-file secret.txt {options} --json -o archive");
    let again = release.run(&format!("{daily} --date 2026-01-06")).succeeds().json();
    assert!(again["play"].is_string(), "the secret gives the same day: {again}");

    let next = release.run(&format!("{daily} --date 2026-01-07 --keep 2")).succeeds().json();
    assert_eq!(next["removed"], serde_json::json!(["2026-01-05"]));
    assert_eq!(release.files("archive/2026-01-06"), kept);
    assert!(release.read("archive/gophermap").contains("midnight (Pacific/Auckland)"));
    assert!(release.read("archive/solutions.txt").contains(again["finish_code"].as_str().unwrap()));
    release.run("verify archive").succeeds();
}

#[test]
fn format_4s_season_goes_on_to_its_end_and_only_then_tells_its_answers() {
    let release = stored("4");
    let seasons = ["season-gopher", "season-gemini", "season-html"];
    let kept = seasons.map(|season| release.files(&format!("{season}/2026-01-06")));
    for (day, is_over) in [(7, false), (8, true)] {
        release.run(&format!("daily --project season.toml --date 2026-01-0{day}")).succeeds();
        for (season, kept) in seasons.iter().zip(&kept) {
            release.run(&format!("verify {season}")).succeeds().prints("is whole");
            assert_eq!(release.files(&format!("{season}/2026-01-06")), *kept);
            assert_eq!(release.read(&format!("{season}/atom.xml")).matches("<entry>").count(), 3);
            for code in ["Y60V-AHAG-Z6Q7", "KPX4-WK8G-HWRQ", "3JWE-TDSJ-HGMD"] {
                let pages = release.holding(season, code);
                assert!(pages.iter().any(|path| path.contains('/')), "{season}: {code}");
                assert_eq!(pages.iter().any(|path| !path.contains('/')), is_over, "{season}");
            }
        }
    }
}

#[test]
fn format_4s_project_keeps_its_finish_code_and_its_picture_is_its_maze() {
    let release = stored("4");
    let released: Value = serde_json::from_str(&release.read("reports/build.json")).unwrap();
    assert!(released["finish_code"].is_string());
    assert_eq!(release.build("--project every-page.toml")["finish_code"], released["finish_code"]);
    release.run("verify --project every-page.toml").succeeds().prints("every-page-html is whole");
    assert_eq!(release.run("export --maze maze.png").succeeds().stdout, release.read("maze.txt"));
}

/// A day of January 2026, the links that win it, and its finish code if it has one.
type Answer = (u8, &'static str, &'static str);

const MONDAYS_CODE: &str = "4R40-RTE3-6CG3";
const TUESDAYS_CODE: &str = "JTGX-A7G0-9CEE";
const WEDNESDAYS_CODE: &str = "22PK-2KZF-9R2Z";
const TWO_DAYS_ON_ICE: &[Answer] = &[(5, "ES", MONDAYS_CODE), (6, "SE", TUESDAYS_CODE)];
const THREE_WEEKDAYS: &[Answer] =
    &[(5, "SES", MONDAYS_CODE), (6, "ZEEES S", TUESDAYS_CODE), (7, "EWSSN E", WEDNESDAYS_CODE)];

/// Each stored archive with its dialect, and the answers that its own release gave.
const ARCHIVES: [(&str, &str, &[Answer]); 11] = [
    ("1/archive", "gophermap", &[(1, "S", ""), (2, "EEESW WSEE", "")]),
    ("2/archive", "gophermap", &[(5, "ESE", MONDAYS_CODE), (7, "SNESW EEES", WEDNESDAYS_CODE)]),
    ("2/archive-gopher", "both", TWO_DAYS_ON_ICE),
    ("2/archive-gemini", "gemini", TWO_DAYS_ON_ICE),
    ("2/archive-html", "html", TWO_DAYS_ON_ICE),
    ("3/archive", "gophermap", &[(5, "ESE", MONDAYS_CODE), (6, "SES", TUESDAYS_CODE)]),
    ("3/archive-classic", "gophermap", &[(5, "E", ""), (6, "E", "")]),
    ("3/archive-gopher", "both", THREE_WEEKDAYS),
    ("3/archive-gemini", "gemini", THREE_WEEKDAYS),
    ("3/archive-html", "html", THREE_WEEKDAYS),
    (
        "4/archive",
        "gophermap",
        &[(5, "SES", "0AVQ-50K7-VSGD"), (6, "SZEEN EESSS", "EJPM-H3T6-X9RC")],
    ),
];

#[test]
fn every_stored_archive_can_be_given_days_an_end_and_a_feed() {
    for (archive, _, answers) in ARCHIVES {
        let sandbox = Sandbox::new();
        sandbox.copy_release(archive, "out");
        sandbox.write("secret", SECRET);
        let mut project = "secret-file = 'secret'\nsize = '4x3'\nanswers = 'end'\n".to_owned();
        for day in 11..=19 {
            writeln!(project, "[[day]]\non = 2026-01-{day}").unwrap();
        }
        sandbox.write("warren.toml", project);
        let stored = sandbox.files("out");
        let daily =
            "daily --project warren.toml --no-rotate --url https://example.org --date 2026-01";
        for (day, is_over) in [(19, false), (20, true)] {
            sandbox.run(&format!("{daily}-{day}")).succeeds();
            sandbox.run("verify out").succeeds();
            for (_, _, code) in answers.iter().filter(|(_, _, code)| !code.is_empty()) {
                let told = sandbox.holding("out", code).iter().any(|path| !path.contains('/'));
                assert_eq!(told, is_over, "{archive}");
            }
        }
        let files = sandbox.files("out");
        for (path, content) in stored.iter().filter(|(path, _)| path.starts_with("2026")) {
            assert!(files[path] == *content, "{archive}/{path}");
        }
        assert_eq!(sandbox.read("out/atom.xml").matches("<entry>").count(), answers.len() + 9);
        assert!(!sandbox.holding("out", "The season is over").is_empty());
    }
}

#[test]
fn every_stored_archive_goes_on_with_its_old_answers_and_codes_even_under_another_secret() {
    for (archive, dialect, answers) in ARCHIVES {
        let sandbox = Sandbox::new();
        sandbox.copy_release(archive, "out");
        sandbox.write("secret", SECRET);
        sandbox.chmod("secret", 0o600);
        let stored = sandbox.files("out");
        let daily =
            format!("daily --secret-file secret --size 4x3 --finish-code --dialect {dialect}");
        let run = sandbox
            .run(&format!("{daily} --no-rotate --difficulty raw --date 2026-01-20"))
            .succeeds();
        assert_eq!(run.stderr, "", "{archive}");
        sandbox.run("verify out").succeeds();

        let files = sandbox.files("out");
        for (path, content) in stored.iter().filter(|(path, _)| path.starts_with("2026")) {
            assert!(files[path] == *content, "{archive}/{path}");
        }
        let name = files.keys().find(|name| name.starts_with("solutions.")).unwrap();
        let mut solutions = sandbox.read(&format!("out/{name}"));
        if name != "solutions.txt" {
            solutions = Shown::of(name, &solutions).text;
        }
        for (day, links, code) in answers {
            let (_, entry) = solutions.split_once(&format!("2026-01-0{day} (")).unwrap();
            let entry = entry.split("2026-").next().unwrap();
            assert!(entry.lines().any(|line| line.trim() == *links), "{archive}: {entry}");
            assert_eq!(entry.contains("finish code"), !code.is_empty(), "{archive}: {entry}");
            assert!(entry.contains(code), "{archive}: {entry}");
        }
    }
}

/// The path of each site and archive in `tests/releases/`.
fn all_stored() -> Vec<String> {
    let mut paths = Vec::new();
    for format in ["1", "2", "3", "4"] {
        for path in stored(format).files("").keys() {
            if let Some((name, ".warren")) = path.split_once('/') {
                paths.push(format!("{format}/{name}"));
            }
        }
    }
    assert!(paths.len() > 40);
    paths
}

#[test]
fn every_stored_site_and_archive_verifies_and_is_served() {
    for path in all_stored() {
        let sandbox = Sandbox::new();
        sandbox.copy_release(&path, "out");
        let run = sandbox.run("verify out").succeeds();
        assert!(!run.stderr.contains("warning"), "{path}: {run:?}");
        if sandbox.path("out/index.gmi").exists() {
            // Gemini needs TLS, so that is left to a real server.
            sandbox.run("serve out").succeeds().prints("agate");
            continue;
        }
        let server = sandbox.serve("out");
        if sandbox.path("out/index.html").exists() {
            let reply = server.fetch("GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n");
            assert!(reply.ends_with(&sandbox.read("out/index.html")), "{path}");
        } else {
            let url = server.url(if path == "1/site" { "/m" } else { "/" });
            sandbox.run(&format!("verify {url} --rate 9999 --same-as out")).succeeds();
        }
    }
}

#[test]
fn a_stored_site_is_whole_if_its_board_shows_and_it_is_drawn_as_today() {
    for (path, is_whole) in [
        ("1/site", true),
        ("1/map", true),
        ("2/compact", true),
        ("2/gemini", true),
        ("2/html", true),
        ("2/levels", true),
        ("2/chase", false),
        ("2/keys", false),
        ("3/chase-keys", true),
        ("3/drawn", true),
        ("3/hints", true),
        ("3/html", true),
        ("4/compact", true),
        ("4/moss", true),
        ("4/snares", true),
        ("4/burrows", true),
        ("4/two-foxes", true),
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_release(path, "out");
        let run = sandbox.run("verify out").succeeds();
        assert_eq!(run.stdout.contains("is whole"), is_whole, "{path}: {run:?}");
        assert_eq!(run.stderr.is_empty(), is_whole, "{path}: {run:?}");
    }
}

#[test]
fn every_stored_site_and_archive_is_cleaned() {
    for path in all_stored() {
        let sandbox = Sandbox::new();
        sandbox.copy_release(&path, "out");
        let run = sandbox.run("clean out").succeeds();
        // With no digest, nothing shows that the rooms hold no edit.
        if path.starts_with("1/") {
            run.says("kept aside in out/warren-aside-1");
            sandbox.remove("out/warren-aside-1");
        } else {
            assert_eq!(run.stderr, "", "{path}");
        }
        assert!(sandbox.files("out").is_empty(), "{path}");
    }
}

/// These depend on the machine, on the wording of the pages, or now on the boards too.
const MAY_DIFFER: [&str; 5] = ["finish_code", "rsync", "bytes", "blocks", "block_size"];

/// Every key that a release printed is still there, with its value. More may have come.
#[track_caller]
fn assert_holds_all_of(today: &Value, released: &Value, path: &str) {
    match released {
        Value::Object(keys) => {
            for (key, value) in keys {
                let found = today.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                // Release 2 gave a puzzle the turns of the way on foot.
                let is_corrected =
                    path.starts_with("2/") && key == "turns" && keys.contains_key("moves_away");
                if is_corrected || MAY_DIFFER.contains(&key.as_str()) {
                    assert_eq!(discriminant(found), discriminant(value), "{path}.{key}");
                } else {
                    assert_holds_all_of(found, value, &format!("{path}.{key}"));
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(today.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_holds_all_of(&today[index], item, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(today, released, "{path}"),
    }
}

fn assert_prints_as_stored(release: &Sandbox, format: &str, report: &str, command: &str) {
    let released = serde_json::from_str(&release.read(&format!("reports/{report}.json"))).unwrap();
    let today = release.run(command).succeeds().json();
    assert_holds_all_of(&today, &released, &format!("{format}/{report}"));
}

#[test]
fn release_2s_reports_keep_their_keys_and_values() {
    let release = stored("2");
    for site in ["every-page-gopher", "every-page-gemini", "every-page-html"] {
        release.remove(site);
    }
    let daily = "daily --json --secret-file secret.txt --rotate --finish-code --date 2026-01-07";
    for (report, command) in [
        ("build", "build --json --project every-page.toml"),
        ("build-plain", "build --json --seed stored --size 4x3"),
        ("export", "export --format json --seed stored --rules chase --path solution"),
        ("daily", &format!("{daily} -o days")),
    ] {
        assert_prints_as_stored(&release, "2", report, command);
    }
}

#[test]
fn release_3s_reports_keep_their_keys_and_values() {
    let release = stored("3");
    for site in ["levels-gopher", "levels-gemini", "levels-html"] {
        release.remove(site);
    }
    let daily = "daily --json --secret-file secret.txt --rules ice --keys 1 --date 2026-01-07";
    for (report, command) in [
        ("build", "build --json --project levels.toml"),
        ("export", "export --format json --maze drawn.txt --path solution"),
        ("daily", &format!("{daily} --zone Pacific/Auckland -o days")),
    ] {
        assert_prints_as_stored(&release, "3", report, command);
    }
}

#[test]
fn release_4s_reports_keep_their_keys_and_values() {
    let release = stored("4");
    for dialect in ["gopher", "gemini", "html"] {
        release.remove(&format!("every-page-{dialect}"));
        release.remove(&format!("season-{dialect}"));
    }
    let daily = "daily --json --project season.toml --date 2026-01-06";
    for (report, command) in [
        ("build", "build --json --project every-page.toml"),
        ("export", "export --format json --maze drawn.txt --path solution"),
        ("daily", daily),
        ("season", &format!("{daily} --dry-run")),
    ] {
        assert_prints_as_stored(&release, "4", report, command);
    }
}

//! `warren clean` takes down what Warren wrote, and loses nothing else.

use crate::common::{SECRET, Sandbox, WON};

const SITE: &str = "build --seed acorn --dialect html --max-selector 40";
const DAILY: &str = "daily --secret-file secret --size 5x4 --dialect html --finish-code --date";

/// A site and an archive, each with the directory of a first page.
fn both() -> [(Sandbox, &'static str); 2] {
    let (site, archive) = (Sandbox::new(), Sandbox::new());
    site.run(SITE).succeeds();
    archive.write("secret", SECRET);
    for day in ["2020-01-01", "2020-01-02"] {
        archive.run(&format!("{DAILY} {day}")).succeeds();
    }
    [(site, "out"), (archive, "out/2020-01-02")]
}

/// The content of each file that is left.
fn left(sandbox: &Sandbox) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (path, content) in sandbox.files("out") {
        files.extend(content.map(|content| (path, String::from_utf8(content).unwrap())));
    }
    files
}

#[test]
fn only_the_users_files_at_the_top_are_left() {
    for (sandbox, start) in both() {
        let mine = ["2019-12-31/index.html", "gophermap", "notes.txt", "w/index.html"];
        for path in mine {
            sandbox.write(&format!("out/{path}"), "mine");
        }
        sandbox.write(&format!("{start}/e/.DS_Store"), "debris");
        let before = sandbox.files("");
        sandbox
            .run("clean --dry-run")
            .succeeds()
            .prints("would go from out: ")
            .prints("warren.css");
        assert!(sandbox.files("") == before);

        assert_eq!(sandbox.run("clean").succeeds().prints("down from out: ").stderr, "");
        assert_eq!(left(&sandbox), mine.map(|path| (path.to_owned(), "mine".to_owned())));
        assert_eq!(sandbox.files("out").len(), mine.len() + 2);
        sandbox.run("clean").succeeds().prints("Nothing to remove");
    }
}

#[test]
fn what_stops_a_build_stops_it_unless_that_is_moved_aside() {
    for case in 0..3 {
        for (sandbox, start) in both() {
            let (written, named) = match case {
                0 => (format!("{start}/e/photos/index.html"), format!("{start}/e/photos")),
                1 => ("out/warren.css".to_owned(), "out/warren.css was edited".to_owned()),
                _ => (format!("{start}/index.html"), format!("{start}/index.html was edited")),
            };
            sandbox.write(&written, "mine");
            let before = sandbox.files("");
            sandbox.run("clean out").exits(2).says(&named).says("--force");
            sandbox.run("clean out --dry-run").exits(2).says(&named);
            sandbox.run("clean out --dry-run --force").succeeds().says("would move out/");
            assert!(sandbox.files("") == before, "{written}");

            sandbox.run("clean out --force").succeeds().says("aside to out/warren-aside-1/");
            let kept = written.replacen("out", "warren-aside-1", 1);
            assert_eq!(left(&sandbox), [(kept, "mine".to_owned())]);
            sandbox.run("clean out").succeeds();
        }
    }
}

#[test]
fn an_edited_room_is_kept_aside_with_any_foreign_file_beside_it() {
    for force in ["", "--force"] {
        for (sandbox, start) in both() {
            let page = format!("{start}/e/index.html");
            sandbox.edit(&page, "The Warren", "my own words");
            if !force.is_empty() {
                sandbox.write(&format!("{start}/e/notes.txt"), "my own words");
            }
            let mut mine = sandbox.holding("out", "my own words");
            sandbox.run(&format!("clean --dry-run {force}")).succeeds().says("would move out/");
            sandbox.run(&format!("clean {force}")).succeeds().says("kept aside in out/warren-");
            for path in &mut mine {
                path.insert_str(0, "warren-aside-1/");
            }
            assert_eq!(sandbox.holding("out", "my own words"), mine);
            assert!(sandbox.files("out").keys().all(|path| path.starts_with("warren-aside-1")));
        }
    }
}

#[test]
fn an_added_room_is_kept_aside() {
    for (sandbox, start) in both() {
        let page = format!("{start}/e/z/index.html");
        sandbox.write(&page, "mine");
        sandbox.run("clean").succeeds().says("kept aside in out/warren-aside-1");
        assert_eq!(sandbox.holding("out", "mine"), [page.replacen("out", "warren-aside-1", 1)]);
    }
}

#[test]
fn a_symlink_under_a_rooms_name_is_not_followed() {
    let [(sandbox, _), _] = both();
    sandbox.shell("mv out/e elsewhere && ln -s ../elsewhere out/e").succeeds();
    let elsewhere = sandbox.files("elsewhere");
    sandbox.run("clean").exits(2).says("out/e was not written by Warren");
    sandbox.run("clean --force").succeeds();
    assert!(sandbox.files("elsewhere") == elsewhere);
    assert!(sandbox.path("out/warren-aside-1/e").is_symlink());
}

#[test]
fn a_day_that_has_lost_its_marker_is_not_deleted() {
    let [_, (sandbox, start)] = both();
    sandbox.remove(&format!("{start}/.warren"));
    let day = sandbox.files(start);
    sandbox.run("clean").exits(2).says(start);
    sandbox.run("clean --force").succeeds();
    assert!(sandbox.files("out/warren-aside-1/2020-01-02") == day);
}

#[test]
fn one_day_goes_off_its_archives_pages_at_once_and_an_edit_is_kept_outside_it() {
    for dialect in ["both", "gemini", "html"] {
        let sandbox = Sandbox::new();
        sandbox.write("secret", SECRET);
        let daily =
            |day: u8| sandbox.run(&format!("{DAILY} 2020-01-0{day} --dialect {dialect} --keep 9"));
        for day in 1..=4 {
            daily(day).succeeds();
        }
        let page = sandbox.holding("out/2020-01-02", WON).remove(0);
        sandbox.edit(&format!("out/2020-01-02/{page}"), "Warren", "Burrow");
        sandbox.write("out/2020-01-04/winners.txt", "Burrow");
        let before = sandbox.files("out");
        sandbox.run("clean out/2020-01-02 --dry-run").succeeds().says("would move");
        sandbox.run("clean out/2020-01-04").exits(2).says("winners.txt");
        assert!(sandbox.files("out") == before);

        for day in ["2020-01-01", "2020-01-02", "2020-01-04"] {
            sandbox.run(&format!("clean out/{day} --force")).succeeds();
            assert!(!sandbox.path(&format!("out/{day}")).exists());
            assert!(
                sandbox.holding("out", day).iter().all(|path| path.starts_with("warren-aside-"))
            );
            sandbox.run("verify").succeeds();
        }
        let kept = [
            format!("warren-aside-1/2020-01-02/{page}"),
            "warren-aside-2/2020-01-04/winners.txt".into(),
        ];
        assert_eq!(sandbox.holding("out", "Burrow"), kept);
        assert!(!daily(4).succeeds().stderr.contains("damaged"));
        sandbox.run("verify").succeeds().prints("40 pages");
    }
}

#[test]
fn a_day_of_each_releases_archive_can_be_taken_down() {
    for stored in
        ["1/archive", "2/archive-html", "2/archive-gemini", "3/archive-html", "3/archive-gopher"]
    {
        let sandbox = Sandbox::new();
        sandbox.copy_release(stored, "out");
        let mut days: Vec<String> = sandbox.files("out").into_keys().collect();
        days.retain(|path| path.starts_with("20") && !path.contains('/'));
        sandbox.run(&format!("clean out/{}", days[0])).succeeds();
        sandbox.run("verify out").succeeds();
        let tells_of = |day: &str| {
            let mut files = sandbox.holding("out", day);
            files.retain(|path| !path.contains('/'));
            files
        };
        assert_eq!(tells_of(&format!("{}/", days[0])), [""; 0], "{stored}");
        assert!(tells_of(&days[1]).len() > 1, "{stored}");
    }
}

#[test]
fn an_output_that_cannot_be_written_stops_all() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 1\n[[output]]\nout = 'a'\n[[output]]\nout = 'b'");
    sandbox.chmod("", 0o777);
    sandbox.shell_as_nobody("warren build && chmod 555 b").succeeds();
    let before = sandbox.files("a");
    let run = sandbox.shell_as_nobody("warren clean");
    sandbox.chmod("b", 0o755);
    run.exits(1).says("cannot write in b");
    assert!(sandbox.files("a") == before);
}

#[test]
fn without_a_usable_marker_nothing_goes_even_by_force() {
    let [(sandbox, _), _] = both();
    sandbox.edit("out/.warren", "format 4", "format 99");
    let mut before = sandbox.files("out");
    sandbox.run("clean --force").exits(2).says("upgrade Warren");
    assert!(sandbox.files("out") == before);

    sandbox.remove("out/.warren");
    before.remove(".warren");
    sandbox.run("clean out --force").exits(2).says("out has no .warren marker");
    assert!(sandbox.files("out") == before);
    sandbox.run("clean absent").succeeds().prints("Nothing to remove");
    assert!(!sandbox.path("absent").exists());
}

#[test]
fn it_takes_every_output_of_the_project_or_none() {
    let sandbox = Sandbox::new();
    let outputs = "[[output]]\nout = 'a'\n[[output]]\nout = 'b'\ndialect = 'gemini'\n";
    sandbox.write("warren.toml", format!("seed = 1\n[[level]]\n[[level]]\n{outputs}"));
    sandbox.build("");
    sandbox.build("--out other");
    sandbox.write("b/deep/mine.txt", "mine");
    let before = sandbox.files("");
    sandbox.run("clean").exits(2).says("b/deep/mine.txt");
    assert!(sandbox.files("") == before);

    sandbox.remove("b/deep/mine.txt");
    sandbox.run("clean").succeeds().prints("down from a").prints("down from b");
    assert!(sandbox.files("a").is_empty() && sandbox.files("b").is_empty());
    sandbox.run("verify other").succeeds();

    sandbox.write("warren.toml", "broken");
    assert_eq!(sandbox.run("clean other").succeeds().stderr, "");
}

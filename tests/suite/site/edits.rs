//! A user's words are never lost: an edited page or an added room is kept aside.

use std::os::unix::fs::MetadataExt;

use crate::common::{Change, Sandbox};

const FIRST: &str = "build --seed first --size 6x4";
const SECOND: &str = "build --seed second --size 6x4";
const ASIDE: &str = "out/warren-aside-1";

fn old_site(options: &str) -> Sandbox {
    let site = Sandbox::new();
    site.run(&format!("{FIRST} {options}")).succeeds();
    site
}

fn kept_files(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.files(ASIDE).into_iter().filter(|(_, content)| content.is_some());
    files.map(|(path, _)| path).collect()
}

/// Copies a page into a new room north of `e`, gives it words, and links to it.
fn add_copy(site: &Sandbox, of: &str) {
    let page = site.read(&format!("out/{of}/gophermap"));
    site.write("out/e/n/gophermap", page.replacen("The Warren", "mine", 1));
    site.edit("out/e/gophermap", "1East", "1North\t/e/n/\n1East");
}

#[test]
fn an_added_room_is_kept_aside_however_well_it_hides() {
    let additions: [Change; 6] = [
        |site| {
            site.write("out/e/n/gophermap", "mine");
            site.remove("out/e/e/s/w");
        },
        |site| add_copy(site, "e"),
        |site| add_copy(site, "e/e"),
        |site| {
            add_copy(site, "e/e");
            site.remove("out/e/e/s/w");
        },
        |site| {
            add_copy(site, "e/e");
            site.edit("out/e/n/gophermap", "1West (back)", "1South (back)");
        },
        |site| site.write("out/e/n/gophermap", site.read("out/e/e/gophermap") + "imine\n"),
    ];
    for add in additions {
        for build in [FIRST, SECOND] {
            let site = old_site("");
            add(&site);
            let page = site.read("out/e/n/gophermap");
            site.run(build).succeeds().says(ASIDE);
            assert_eq!(site.read(&format!("{ASIDE}/e/n/gophermap")), page);
            assert_eq!(site.run("verify out").succeeds().stderr, "");
        }
    }
}

#[test]
fn an_added_waypoint_is_kept_aside() {
    for build in [FIRST, SECOND] {
        let site = old_site("--max-selector 28");
        let page = "deep/abcdefghijklmnop/gophermap";
        site.write(&format!("out/{page}"), "mine");
        site.run(&format!("{build} --max-selector 28")).succeeds().says(ASIDE);
        assert_eq!(site.holding("out", "mine"), [format!("warren-aside-1/{page}")]);
    }
}

#[test]
fn the_same_build_keeps_just_the_pages_that_were_edited() {
    let site = old_site("--win-text Bravo");
    let is_exit = |path: &String| {
        path.ends_with("/gophermap") && site.read(&format!("out/{path}")).contains("Bravo")
    };
    let exit = site.files("out").into_keys().find(is_exit).unwrap();
    site.edit(&format!("out/{exit}"), "Bravo", "Bravi");
    site.edit("out/e/gophermap", "The Warren", "My Burrow");
    site.write("out/e/e/gophermap", "");

    let build = format!("{FIRST} --win-text Bravo");
    site.run(&build).succeeds().says(&format!("kept as {ASIDE}/e/gophermap"));
    let mut expected = ["e/gophermap".to_owned(), exit.clone()];
    expected.sort();
    assert_eq!(kept_files(&site), expected);
    assert!(site.read(&format!("{ASIDE}/{exit}")).contains("Bravi"));
    assert_eq!(site.path(ASIDE).metadata().unwrap().mode() & 0o777, 0o700);
    assert_eq!(site.run("verify out").succeeds().stderr, "");
    site.run(&build).succeeds().prints("Nothing to change");
}

#[test]
fn another_maze_keeps_all_the_old_rooms_if_one_was_edited() {
    let edits: [Change; 5] = [
        |site| {
            for path in site.files("out").into_keys().filter(|path| path.ends_with("/gophermap")) {
                site.edit(&format!("out/{path}"), "The Warren", "My Burrow");
            }
        },
        |site| site.edit("out/e/e/gophermap", "The Warren", "My Burrow"),
        |site| site.edit("out/e/e/gophermap", "1Start", "iA note of mine\t/\n1Start"),
        |site| site.edit("out/e/e/gophermap", "2 moves", "2 hops"),
        |site| site.write("out/e/e/gophermap", "mine"),
    ];
    for edit in edits {
        let site = old_site("");
        edit(&site);
        let rooms = site.files("out/e");
        site.run(&format!("{SECOND} --dry-run")).succeeds();
        site.run(SECOND).succeeds().says(&format!("kept aside in {ASIDE}"));
        assert!(site.files(&format!("{ASIDE}/e")) == rooms);
        site.run("verify out").succeeds();
    }
}

#[test]
fn the_digest_notices_a_win_text_that_no_walk_could() {
    let site = old_site("--win-text Bravo");
    site.shell("grep -rl Bravo out | while read f; do sed s/Bravo/Bravi/ $f > t; cat t > $f; done")
        .succeeds();
    site.run(SECOND).succeeds().says(ASIDE);
    site.shell(&format!("grep -r Bravi {ASIDE}")).succeeds();
}

#[test]
fn nothing_is_kept_where_nothing_was_edited() {
    let mishaps: [(&str, Change); 4] = [
        (SECOND, |site| site.write("out/e/gophermap~", "debris")),
        (SECOND, |site| site.chmod("out/e/gophermap", 0o600)),
        (FIRST, |site| site.remove("out/e/e")),
        (FIRST, |site| site.write("out/e/gophermap", "")),
    ];
    for (build, mishap) in mishaps {
        let site = old_site("--dialect both --max-selector 28");
        mishap(&site);
        site.run(&format!("{build} --dialect both --max-selector 28")).succeeds();
        assert!(!site.path(ASIDE).exists());
    }
}

#[test]
fn with_no_digest_all_the_old_rooms_are_kept_even_by_the_same_build() {
    let site = old_site("");
    let marker = site.read("out/.warren");
    let digest = marker.split_inclusive('\n').find(|line| line.starts_with("# digest ")).unwrap();
    site.edit("out/.warren", digest, "");
    site.edit("out/e/gophermap", "The Warren", "My Burrow");
    let rooms = site.files("out/e");
    site.run(FIRST).succeeds().says(&format!("kept aside in {ASIDE}"));
    assert!(site.files(&format!("{ASIDE}/e")) == rooms);
}

#[test]
fn a_rebuild_says_what_it_changes() {
    let site = old_site("--base /m");
    let retitled = site.run(&format!("{FIRST} --base /m --title Other --view fog")).succeeds();
    assert_eq!(retitled.stderr, "");
    let moved = site
        .run(&format!("{FIRST} --base /"))
        .succeeds()
        .says("changes the base of out from /m/ to /");
    assert!(!moved.stderr.contains("maze"), "{}", moved.stderr);
    site.run(&format!("{FIRST} --dialect gph --dry-run"))
        .succeeds()
        .says("dialect of out from gophermap to gph");
    site.run(SECOND).succeeds().says("changes the maze in out");
}

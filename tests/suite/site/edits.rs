//! A user's words are never lost: an added room stops a build, and an edited page is kept aside.

use std::os::unix::fs::MetadataExt;

use crate::common::{Change, Sandbox};

const FIRST: &str = "build --seed first --size 6x4";
const SECOND: &str = "build --seed second --size 6x4";
const ASIDE: &str = "out/warren-aside-1";

/// A site whose marker has a digest, and the same as release 1 wrote it, which has none.
fn old_sites(options: &str) -> [Sandbox; 2] {
    let sites = [Sandbox::new(), Sandbox::new()];
    for site in &sites {
        site.run(&format!("{FIRST} {options}")).succeeds();
    }
    let marker = sites[1].read("out/.warren");
    let digest = marker.split_inclusive('\n').find(|line| line.starts_with("# digest ")).unwrap();
    sites[1].edit("out/.warren", digest, "");
    sites
}

fn kept_files(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.files(ASIDE).into_iter().filter(|(_, content)| content.is_some());
    files.map(|(path, _)| path).collect()
}

/// Copies a page into a new room north of `e`, gives it words, and links to it.
fn add_copy(site: &Sandbox, of: &str) {
    let page = site.read(&format!("out/{of}/gophermap"));
    site.write("out/e/n/gophermap", page.replacen("The Warren", "mine", 1));
    site.edit("out/e/gophermap", "i(wall to the north)\t/\tnull.host\t1", "1North\t/e/n/");
}

#[test]
fn an_added_room_is_refused_by_name_however_well_it_hides() {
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
        for site in old_sites("") {
            add(&site);
            let before = site.files("out");
            for build in [FIRST, SECOND] {
                site.run(build)
                    .exits(2)
                    .says("wrote:\n  out/e/n was not written by Warren\nChoose");
            }
            assert!(site.files("out") == before);
            site.run(&format!("{SECOND} --force")).succeeds().says("moved out/e/n aside");
            assert!(site.read(&format!("{ASIDE}/e/n/gophermap")).contains("mine"));
            site.run("verify out").succeeds();
        }
    }
}

#[test]
fn an_added_waypoint_is_refused_by_name() {
    for site in old_sites("--max-selector 28") {
        let room = "out/deep/abcdefghijklmnop";
        site.write(&format!("{room}/gophermap"), site.read("out/e/gophermap"));
        site.run(SECOND).exits(2).says(&format!("{room} was not written"));
    }
}

#[test]
fn the_same_build_keeps_just_the_pages_that_were_edited() {
    for site in old_sites("--win-text Bravo") {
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
        for site in old_sites("") {
            edit(&site);
            let rooms = site.files("out/e");
            site.run(&format!("{SECOND} --dry-run")).succeeds();
            site.run(SECOND).succeeds().says(&format!("kept aside in {ASIDE}"));
            assert!(site.files(&format!("{ASIDE}/e")) == rooms);
            site.run("verify out").succeeds();
        }
    }
}

#[test]
fn the_digest_notices_a_win_text_that_no_walk_could() {
    let [site, _] = old_sites("--win-text Bravo");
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
        for site in old_sites("--dialect both --max-selector 28") {
            mishap(&site);
            site.run(&format!("{build} --dialect both --max-selector 28")).succeeds();
            assert!(!site.path(ASIDE).exists());
        }
    }
}

#[test]
fn a_site_of_release_1_needs_no_rebuild_for_its_digest() {
    let [_, site] = old_sites("");
    site.run(FIRST).succeeds().prints("Nothing to change");
}

#[test]
fn a_rebuild_says_what_it_changes() {
    for site in old_sites("--base /m") {
        let retitled = site.run(&format!("{FIRST} --base /m --title Other --view fog")).succeeds();
        assert_eq!(retitled.stderr, "");
        let moved = site.run(FIRST).succeeds().says("changes the base of out from /m/ to /");
        assert!(!moved.stderr.contains("maze"), "{}", moved.stderr);
        site.run(&format!("{FIRST} --dialect gph --dry-run"))
            .succeeds()
            .says("dialect of out from gophermap to gph");
        site.run(SECOND).succeeds().says("changes the maze in out");
    }
}

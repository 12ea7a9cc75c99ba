//! Warren replaces only what it wrote.

use std::os::unix::fs::{MetadataExt, symlink};

use crate::common::nobody::give_to_nobody;
use crate::common::{Change, Run, Sandbox};

const FIRST: &str = "--seed first --size 6x4";
const SECOND: &str = "--seed second --size 6x4";

fn built() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.build(FIRST);
    sandbox
}

#[test]
fn a_rebuild_equals_a_fresh_build_and_keeps_the_users_top_files() {
    let sandbox = Sandbox::new();
    sandbox.build("--entry 15,9 --exit 0,0 --max-selector 40 --dialect both");
    for debris in ["n/gophermap~", "n/.gophermap.swp", "w/.DS_Store", "deep/.cache.pygopherd.dir"] {
        sandbox.write(&format!("out/{debris}"), "");
    }
    sandbox.build(&format!("{SECOND} -o fresh"));
    for site in ["out", "fresh"] {
        sandbox.write(&format!("{site}/phlog/gophermap"), "mine");
        sandbox.write(&format!("{site}/.profile"), "mine");
    }
    sandbox.build(&format!("{SECOND} --dialect gophermap"));
    assert_eq!(sandbox.files("out"), sandbox.files("fresh"));
}

/// The path that follows these words in each of a run's notes, sorted.
fn paths_after<'a>(words: &str, run: &'a Run) -> Vec<&'a str> {
    let mut paths = Vec::new();
    for line in run.stderr.lines() {
        if let Some((_, rest)) = line.split_once(words) {
            paths.push(rest.split(' ').next().unwrap());
        }
    }
    paths.sort_unstable();
    paths
}

#[test]
fn what_is_foreign_stops_a_build_by_name_and_force_only_moves_it() {
    let cases: [(&str, Change); 7] = [
        ("e/notes.txt", |site| site.write("out/e/notes.txt", "mine")),
        ("e/drafts", |site| site.write("out/e/drafts/gophermap", "mine")),
        ("e/index.gph", |site| site.write("out/e/index.gph", "mine")),
        ("deep", |site| site.write("out/deep/thoughts.txt", "mine")),
        ("gophermap", |site| site.write("out/gophermap", "mine")),
        ("about.txt", |site| site.write("out/about.txt", "mine")),
        (".warren", |site| site.write("out/.warren", "mine")),
    ];
    for (name, meddle) in cases {
        let sandbox = built();
        meddle(&sandbox);
        let before = sandbox.files("out");
        let build = "build --seed second --max-selector 40";
        sandbox.run(build).exits(2).says(&format!("out/{name} ")).says("--force");
        sandbox.run(&format!("{build} --dry-run")).exits(2);
        let rehearsal = sandbox.run(&format!("{build} --dry-run --force")).succeeds();
        assert_eq!(sandbox.files("out"), before);

        let forced = sandbox
            .run(&format!("{build} --force"))
            .succeeds()
            .says(&format!("out/{name} aside to out/warren-aside-1/{name}"));
        assert_eq!(paths_after("would move ", &rehearsal), paths_after("moved ", &forced));
        let kept = sandbox.files("out/warren-aside-1");
        assert!(
            kept.iter().any(
                |(path, content)| path.starts_with(name) && content.as_deref() == Some(b"mine")
            ),
            "{name}"
        );
        sandbox.run("verify out").succeeds();
    }
}

#[test]
fn a_directory_with_no_marker_is_refused_unless_nothing_shows_in_it() {
    let sandbox = Sandbox::new();
    sandbox.write("hole/gophermap", "my front page");
    sandbox.write("hole/cv.txt", "mine");
    sandbox.run("build -o hole").exits(2).says("hole/cv.txt");
    let rehearsal = sandbox.run("build -o hole --force --dry-run").succeeds();
    assert_eq!(paths_after("would move ", &rehearsal), ["hole/gophermap"]);
    assert_eq!(sandbox.files("hole").len(), 2);
    sandbox.build("-o hole --force");
    assert_eq!(
        [sandbox.read("hole/cv.txt"), sandbox.read("hole/warren-aside-1/gophermap")],
        ["mine", "my front page"]
    );

    sandbox.write("private/.ssh", "mine");
    sandbox.chmod("private", 0o700);
    sandbox.run("build -o private").succeeds().says("chmod 755 private");
    assert_eq!(sandbox.path("private").metadata().unwrap().mode() & 0o777, 0o700);
}

#[test]
fn a_symlink_in_a_site_is_never_followed() {
    for room in ["out/e", "out/e/n"] {
        let sandbox = built();
        sandbox.write("elsewhere/gophermap", "mine");
        std::fs::remove_dir_all(sandbox.path(room)).ok();
        symlink(sandbox.path("elsewhere"), sandbox.path(room)).unwrap();
        sandbox.run(&format!("build {SECOND}")).exits(2).says(room);
        sandbox.build(&format!("{SECOND} --force"));
        assert_eq!(sandbox.read("elsewhere/gophermap"), "mine");
    }
}

#[test]
fn a_marker_cannot_claim_what_warren_never_writes_or_come_from_the_future() {
    for (old, new, reason) in [
        ("# owns e\n", "# owns ../elsewhere\n", "`owns` line"),
        ("# format 4", "# format 999", "upgrade Warren"),
    ] {
        let sandbox = built();
        sandbox.edit("out/.warren", old, new);
        sandbox.run("build").exits(2).says("out/.warren");
        sandbox.run("verify out").exits(1).says("marker cannot be used").says(reason);
    }
}

#[test]
fn the_directory_may_be_a_symlink_the_current_one_or_in_a_read_only_parent() {
    let sandbox = Sandbox::new();
    sandbox.write("parent/real/.gitkeep", "");
    symlink("parent/real", sandbox.path("link")).unwrap();
    sandbox.chmod("parent", 0o555);
    let inode = sandbox.path("parent/real").metadata().unwrap().ino();
    give_to_nobody(&sandbox.path("parent/real"));
    sandbox.shell_as_nobody("mkdir parent/beside").exits(1);
    sandbox.shell_as_nobody("warren build -o link").succeeds();
    sandbox.shell_as_nobody("cd link && warren build -o . && warren verify .").succeeds();
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(sandbox.path("parent/real").metadata().unwrap().ino(), inode);
    sandbox.chmod("parent", 0o755);
}

#[test]
fn a_build_that_would_change_nothing_touches_nothing() {
    let sandbox = built();
    sandbox.write("out/e/gophermap~", "");
    let stamps = || {
        let paths = sandbox.files("out").into_keys().chain([String::new()]);
        paths
            .map(|path| sandbox.path("out").join(path).metadata().unwrap())
            .map(|found| (found.ino(), found.ctime(), found.ctime_nsec()))
            .collect::<Vec<_>>()
    };
    let before = stamps();
    assert_eq!(sandbox.build(FIRST)["outcome"], "unchanged");
    assert_eq!(stamps(), before);
}

#[test]
fn the_same_build_mends_a_damaged_site() {
    let damages: [Change; 4] = [
        |site| site.remove("out/s"),
        |site| site.remove("out/gophermap"),
        |site| site.edit("out/e/gophermap", "@", " "),
        |site| site.chmod("out/e", 0o700),
    ];
    for damage in damages {
        let sandbox = built();
        damage(&sandbox);
        assert_eq!(sandbox.build(FIRST)["outcome"], "written");
        sandbox.run("verify out").succeeds();
    }
}

#[test]
fn a_file_that_gives_the_maze_away_may_not_lie_in_the_site() {
    let sandbox = built();
    sandbox.write("out/seeded.conf", "SEED=1\n");
    sandbox.write("out/fresh.conf", "SEED=random\n");
    sandbox.write("out/secret", "a secret");
    sandbox.run("export -o out/maze.txt").exits(2).says("inside the site");
    sandbox.shell("warren export > out/maze.txt").succeeds();
    symlink("out", sandbox.path("alias")).unwrap();
    for command in [
        "build --maze-file out/new.txt",
        "build --maze-file alias/../out/e/new.txt",
        "build --maze alias/maze.txt",
        "build --config out/seeded.conf",
        "daily --secret-file out/secret",
    ] {
        sandbox.run(command).exits(2).says("lies inside the site");
    }
    sandbox.build("--config out/fresh.conf --maze-file out.txt");
}

#[test]
fn the_budget_is_for_all_the_levels_together() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", "seed = 'a'\nsize = '6x4'\n[[level]]\n[[level]]\n");
    // Of the 48 rooms all but the first have a directory. Then come `deep/` with its page, the
    // about page and the marker.
    sandbox.run("build --max-files 98").exits(2).says("needs 99 files and directories");
    assert!(!sandbox.path("out").exists());
    sandbox.build("--max-files 99");
    assert_eq!(sandbox.files("out").len(), 99);
}

#[test]
fn the_budget_counts_files_and_directories() {
    let sandbox = Sandbox::new();
    sandbox.run("build --max-files 320").exits(2).says("needs 321 files and directories");
    assert!(sandbox.files("").is_empty());
    sandbox.build("--max-files 321");
    assert_eq!(sandbox.files("out").len(), 321);
}

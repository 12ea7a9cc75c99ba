//! The plain rsync command that a report gives to scripts.

use std::os::unix::fs::MetadataExt;

use crate::common::{SECRET, Sandbox};
use crate::daemon::{Daemon, upload};
use crate::require;

#[test]
fn a_second_upload_clears_the_old_rooms_and_nothing_else() {
    let sandbox = Sandbox::new();
    for path in ["phlog/gophermap", "phlog/e/gophermap", "cv.txt", ".plan", "index.gph"] {
        sandbox.write(&format!("hole/{path}"), "mine");
    }
    let mut expected = sandbox.files("hole");
    upload(&sandbox, "build --seed acorn --entry 15,9 --exit 0,0 --max-selector 40 -o first", "");
    sandbox.write("hole/n/.DS_Store", "debris");
    sandbox.write("out/.private", "not for the hole");
    // The same pages again would have the same sizes, and perhaps the same second.
    upload(&sandbox, "build --seed a", "");
    sandbox.write("hole/w/gophermap", "mine, under a name that no longer is the site's");
    expected.extend(sandbox.files("hole").into_iter().filter(|(path, _)| path.starts_with('w')));
    upload(&sandbox, "build --seed b", "");

    expected.extend(sandbox.files("out").into_iter().filter(|(path, _)| path != ".private"));
    assert_eq!(sandbox.files("hole"), expected);
}

#[test]
fn an_uploaded_archive_loses_its_expired_days_and_plays() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    sandbox.write("secret", SECRET);
    sandbox.write("hole/daily/2019-12-31/gophermap", "mine");
    let mut expected = sandbox.files("hole/daily");
    for day in 1..=3 {
        upload(
            &sandbox,
            &format!(
                "daily --secret-file secret --base /daily --max-selector 60 --keep 2 --date 2020-01-0{day}"
            ),
            "/daily",
        );
    }
    expected.extend(sandbox.files("out"));
    assert_eq!(sandbox.files("hole/daily"), expected);
    sandbox
        .run(&format!("verify {} --rate 9999", server.url("/daily")))
        .succeeds()
        .prints("320 pages");
}

#[test]
fn each_kind_of_site_uploads_over_any_other() {
    let sandbox = Sandbox::new();
    sandbox.write("hole/phlog/index.html", "mine");
    let mine = sandbox.files("hole");
    for dialect in ["html", "gemini", "gophermap", "html"] {
        upload(
            &sandbox,
            &format!(
                "build --rules chase --difficulty hard --seed a --max-selector 60 --dialect {dialect}"
            ),
            "",
        );
        let mut expected = mine.clone();
        expected.extend(sandbox.files("out"));
        assert!(expected.keys().any(|path| path.ends_with("/z")), "no room is reached by waiting");
        assert!(sandbox.files("hole") == expected, "{dialect}");
    }
    upload(&sandbox, "build --seed acorn --size 6x4", "");
    assert_eq!(sandbox.files("hole").len(), mine.len() + sandbox.files("out").len());
}

#[test]
fn a_rotating_archive_uploads_in_every_dialect() {
    for dialect in ["gophermap", "gemini", "html"] {
        let sandbox = Sandbox::new();
        sandbox.write("secret", SECRET);
        for day in 6..=8 {
            let daily = "daily --secret-file secret --rotate --finish-code --keep 2";
            upload(&sandbox, &format!("{daily} --dialect {dialect} --date 2020-01-0{day}"), "");
            assert!(sandbox.files("hole") == sandbox.files("out"), "{dialect}, day {day}");
        }
    }
}

/// rsync 3 stands in for rsync 2 here, as it takes the same symbolic modes.
#[test]
fn the_command_for_rsync_2_uploads_a_site_with_the_right_modes() {
    require("rsync");
    let sandbox = Sandbox::new();
    sandbox.write("old/rsync", "#!/bin/sh\necho 'rsync  version 2.6.9  protocol version 29'\n");
    sandbox.chmod("old/rsync", 0o755);
    sandbox.write("hole/cv.txt", "mine");
    let mine = sandbox.files("hole");
    for seed in ["a", "b"] {
        let build = format!("PATH=$PWD/old:$PATH warren build --seed {seed} --json");
        let report = sandbox.shell(&build).succeeds().json();
        let rsync = report["rsync"].as_str().unwrap().replace("USER@HOST:DIRECTORY", "hole");
        assert!(rsync.contains(" --chmod=Du=rwx,"), "{rsync}");
        // With these modes at the source, only the command can have given the right ones.
        sandbox.shell("chmod -R u=rwx,go= out").succeeds();
        assert_eq!(sandbox.shell(&format!("umask 077; {rsync}")).succeeds().stderr, "");

        let mut expected = mine.clone();
        expected.extend(sandbox.files("out"));
        assert!(sandbox.files("hole") == expected, "{seed}");
        for (path, content) in sandbox.files("out") {
            let mode = sandbox.path("hole").join(&path).metadata().unwrap().mode() & 0o777;
            assert_eq!(mode, if content.is_some() { 0o644 } else { 0o755 }, "{path}");
        }
        sandbox.run("verify hole").succeeds();
        sandbox.remove("out");
    }
}

//! The upload commands that a report gives: rsync, and the tar pipe.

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

#[test]
fn the_tar_pipe_sends_only_the_site_and_only_once() {
    let sandbox = Sandbox::new();
    sandbox.write("out/.private", "not for the hole");
    sandbox.chmod("out", 0o700);
    sandbox.write("hole/cv.txt", "mine");
    sandbox.chmod("hole", 0o751);
    let tar = tar_pipe(&sandbox, "build --seed acorn --size 50x40 --max-selector 40");
    let mut expected = sandbox.files("hole");
    expected.extend(sandbox.files("out").into_iter().filter(|(path, _)| path != ".private"));

    sandbox.shell(&format!("umask 077; {tar}")).succeeds();
    assert!(sandbox.files("hole") == expected);
    assert_eq!(sandbox.path("hole").metadata().unwrap().mode() & 0o777, 0o751);
    sandbox.run("verify hole").succeeds();
    sandbox.shell(&tar).exits(1).says("A site is there already");
    assert!(sandbox.files("hole") == expected);
}

#[test]
fn the_tar_pipe_fails_and_leaves_no_marker_if_pages_are_left_out() {
    require("paxtar");
    let sandbox = Sandbox::new();
    let build = "build --seed acorn --size 50x40 --difficulty hard";
    let ustar = |tar: String| tar.replace(" tar -cf", " paxtar -cf");
    let tar = ustar(tar_pipe(&sandbox, build));
    for _ in 0..2 {
        sandbox.shell(&tar).exits(1).says("count of pages is wrong").says("--max-selector 80");
        assert!(!sandbox.path("hole/.warren").exists());
    }
    sandbox.remove("hole");
    // The site keeps its entries and its count of pages, so the same pipe serves.
    sandbox.run(&format!("{build} --max-selector 80")).succeeds();
    sandbox.shell(&tar).succeeds();
    assert!(sandbox.files("hole") == sandbox.files("out"));
}

#[test]
fn the_tar_pipe_sends_an_archive_to_one_whose_shell_is_csh() {
    require("tcsh");
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    let daily = "daily --secret-file secret --size 40x30 --dialect both --date";
    sandbox.run(&format!("{daily} 2020-01-01")).succeeds();
    // Only a new archive gets advice. With no marker this one passes for new, and keeps its day.
    sandbox.remove("out/.warren");
    let tar =
        tar_pipe(&sandbox, &format!("{daily} 2020-01-02 --force")).replace("| sh -c", "| tcsh -c");
    assert!(tar.contains(" 2020-01-01 2020-01-02 "), "{tar}");
    sandbox.remove("out/warren-aside-1");
    sandbox.shell(&tar).succeeds();
    assert!(sandbox.files("hole") == sandbox.files("out"));
}

/// Runs a command, and gives the pipe that it prints. The server is a shell on this machine.
fn tar_pipe(sandbox: &Sandbox, command: &str) -> String {
    let report = sandbox.run(command).succeeds().stdout;
    let tar = report.lines().find(|line| line.contains(" tar -cf ")).unwrap();
    tar.replace("ssh USER@HOST", "sh -c").replace("DIRECTORY", "hole")
}

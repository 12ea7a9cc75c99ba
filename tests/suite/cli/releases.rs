//! What each release stored still opens. Never change `tests/releases/`; add to it.

use std::path::Path;

use crate::common::{Sandbox, files};

/// A sandbox for each release, with a copy of its files.
fn releases() -> Vec<Sandbox> {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases").read_dir().unwrap();
    let copy = |release: std::io::Result<std::fs::DirEntry>| {
        let sandbox = Sandbox::new();
        for (path, content) in files(&release.unwrap().path()) {
            content.inspect(|content| sandbox.write(&path, content));
        }
        sandbox
    };
    let releases: Vec<Sandbox> = stored.map(copy).collect();
    assert!(!releases.is_empty());
    releases
}

#[test]
fn its_config_and_its_hex_maze_give_the_same_maze() {
    for release in releases() {
        let maze = release.read("maze.txt");
        assert_eq!(release.run("export --config config.txt").succeeds().stdout, maze);
        assert_eq!(release.run("export --maze maze.txt").succeeds().stdout, maze);
    }
}

#[test]
fn its_site_verifies_is_served_and_can_be_built_over() {
    for release in releases() {
        release.run("verify site").succeeds();
        release.run("verify site --maze maze.txt").succeeds();
        let server = release.serve("site");
        release.run(&format!("verify {} --rate 9999", server.url("/m"))).succeeds();
        release.build("--seed new -o site");
        release.build("--seed new -o fresh");
        assert_eq!(release.files("site"), release.files("fresh"));
    }
}

#[test]
fn its_archive_verifies_and_goes_on() {
    for release in releases() {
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
        assert!(
            release.read("archive/gophermap").contains(crate::common::solution(&again)),
            "the secret gives the same day"
        );
    }
}

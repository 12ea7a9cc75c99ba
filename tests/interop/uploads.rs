//! rsync, and the remote walker on real daemons.

use crate::common::{Sandbox, Server};
use crate::daemon::{Daemon, upload};

fn verify(sandbox: &Sandbox, server: &Server, selector: &str) -> crate::common::Run {
    sandbox.run(&format!("verify {} --rate 9999", server.url(selector)))
}

#[test]
fn a_second_upload_clears_the_old_rooms_and_nothing_else() {
    let sandbox = Sandbox::new();
    for path in ["phlog/gophermap", "phlog/e/gophermap", "cv.txt", ".plan", "index.gph"] {
        sandbox.write(&format!("hole/{path}"), "mine");
    }
    let mut expected = sandbox.files("hole");
    upload(&sandbox, "build --entry 15,9 --exit 0,0 --max-selector 40 -o first", "");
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
    sandbox.write("secret", "a secret that is long enough");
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
    verify(&sandbox, &server, "/daily").succeeds().says("320 pages");
}

/// The reason for the warning that such a base gets.
#[test]
fn gophernicus_serves_no_base_that_begins_with_a_dot() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    upload(&sandbox, "build --base /.maze", "/.maze");
    sandbox.run("verify hole/.maze").succeeds();
    verify(&sandbox, &server, "/.maze").exits(1).says("there is no Warren site here");
}

#[test]
fn the_remote_walker_passes_every_view_on_every_daemon() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        for view in ["map", "fog --trail", "first-person", "text --stride fork"] {
            upload(
                &sandbox,
                &format!(
                    "build --size 9x7 --dialect both --base /m --max-selector 40 --loops 30 --home / --view {view}"
                ),
                "/m",
            );
            assert!(
                !verify(&sandbox, &server, "/m").succeeds().stderr.contains("warning"),
                "{daemon:?}"
            );
        }
    }
}

#[test]
fn the_remote_walker_names_each_mistake_on_every_daemon() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        let (right, wrong) =
            (daemon.dialect(), if daemon == Daemon::Phd { "gophermap" } else { "gph" });
        let build = |place: &str, options: &str| {
            drop(upload(
                &sandbox,
                &format!("build --seed a --size 6x4 --base {place} {options}"),
                place,
            ))
        };

        build("/base", &format!("--dialect {right} --base /"));
        verify(&sandbox, &server, "/base").exits(1).says("build again with --base /base/");

        build("/dialect", &format!("--dialect {wrong}"));
        verify(&sandbox, &server, "/dialect")
            .exits(1)
            .says(&format!("build again with --dialect {right},"));

        build("/listing", &format!("--dialect {right}"));
        sandbox.remove(if daemon == Daemon::Phd {
            "hole/listing/e/index.gph"
        } else {
            "hole/listing/e/gophermap"
        });
        verify(&sandbox, &server, "/listing")
            .exits(1)
            .says("/listing/e/: is a directory listing in place of a page");

        build("/half", &format!("--dialect {right}"));
        sandbox.remove("hole/half/s");
        verify(&sandbox, &server, "/half")
            .exits(1)
            .says("/half/s/: is not served")
            .says("half-finished");

        verify(&sandbox, &server, "/nowhere").exits(1).says("there is no Warren site here");
    }
}

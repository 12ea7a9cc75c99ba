//! `verify` passes a good upload on real daemons, and names the true cause of each mistake.

use crate::common::{Run, Sandbox, Server};
use crate::daemon::{Daemon, upload};

fn verify(sandbox: &Sandbox, server: &Server, selector: &str) -> Run {
    sandbox.run(&format!("verify {} --rate 9999", server.url(selector)))
}

#[test]
fn every_daemon_serves_compact_puzzles_and_same_as_knows_yesterdays_upload() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        let build =
            format!("build --seed a --size 6x5 --max-selector 40 --dialect {}", daemon.dialect());
        let same_as = format!("verify {} --rate 9999 --same-as out", server.url("/"));
        for options in ["--rules chase", "--keys 1 --view fog --title Café --home /phlog"] {
            upload(&sandbox, &format!("{build} {options} --win-text Hooray"), "");
            sandbox.run(&same_as).succeeds();
            sandbox.run(&format!("{build} {options} --win-text Hurrah")).succeeds();
            verify(&sandbox, &server, "/").succeeds();
            sandbox.run(&same_as).exits(1).prints("another build");
        }
    }
}

#[test]
fn an_editors_spaces_are_named_and_its_crlf_is_harmless_or_named() {
    for daemon in Daemon::ALL.into_iter().filter(|&daemon| daemon != Daemon::Phd) {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        upload(&sandbox, "build --seed a --size 6x4", "");
        let [east, south] = ["hole/e/gophermap", "hole/s/gophermap"];
        sandbox.write(east, sandbox.read(east).replace('\n', "\r\n"));
        let run = verify(&sandbox, &server, "/");
        assert!(run.status == Some(0) || run.stdout.contains("CRLF"), "{daemon:?}: {run:?}");
        sandbox.write(south, sandbox.read(south).replace('\t', "    "));
        verify(&sandbox, &server, "/").exits(1).prints("/s/: has spaces where its tabs were");
    }
}

#[test]
fn mototlis_two_traps_are_named() {
    let sandbox = Sandbox::new();
    upload(&sandbox, "build --seed acorn --dialect both", "");
    let server = Daemon::Mototli.start(&sandbox);
    verify(&sandbox, &server, "/").exits(1).prints("build again with --dialect gophermap");

    sandbox.remove("hole/index.gph");
    let server = Daemon::MototliWithGopherPlus.start(&sandbox);
    verify(&sandbox, &server, "/").exits(1).prints("--no-gopher-plus");
}

/// The reason for the warning that such a base gets.
#[test]
fn gophernicus_serves_no_base_that_begins_with_a_dot() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    upload(&sandbox, "build --seed acorn --base /.maze", "/.maze");
    sandbox.run("verify hole/.maze").succeeds();
    verify(&sandbox, &server, "/.maze").exits(1).prints("there is no Warren site here");
}

#[test]
fn the_remote_walker_passes_every_view_on_every_daemon() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        // mototli reads an index.gph as if it were a gophermap.
        let dialect = if daemon == Daemon::Mototli { "gophermap" } else { "both" };
        for view in ["map", "fog --trail", "first-person", "text --stride fork"] {
            upload(
                &sandbox,
                &format!(
                    "build --seed acorn --size 9x7 --dialect {dialect} --base /m --max-selector 40 --loops 30 --home / --view {view}"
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
        verify(&sandbox, &server, "/base").exits(1).prints("build again with --base /base/");

        build("/dialect", &format!("--dialect {wrong}"));
        verify(&sandbox, &server, "/dialect")
            .exits(1)
            .prints(&format!("build again with --dialect {right},"));

        build("/listing", &format!("--dialect {right}"));
        sandbox.remove(if daemon == Daemon::Phd {
            "hole/listing/e/index.gph"
        } else {
            "hole/listing/e/gophermap"
        });
        verify(&sandbox, &server, "/listing")
            .exits(1)
            .prints("/listing/e/: is a directory listing in place of a page");

        build("/half", &format!("--dialect {right}"));
        sandbox.remove("hole/half/s");
        verify(&sandbox, &server, "/half")
            .exits(1)
            .prints("/half/s/: is not served")
            .prints("half-finished");

        verify(&sandbox, &server, "/nowhere").exits(1).prints("there is no Warren site here");
    }
}

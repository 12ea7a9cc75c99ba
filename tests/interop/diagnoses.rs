//! `verify` names the true cause, on the daemons where each mistake is made.

use crate::common::{Run, Sandbox, Server};
use crate::daemon::{Daemon, upload};

fn verify(sandbox: &Sandbox, server: &Server, options: &str) -> Run {
    sandbox.run(&format!("verify {} --rate 9999 {options}", server.url("/")))
}

#[test]
fn every_daemon_serves_compact_puzzles_and_same_as_knows_yesterdays_upload() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        let build =
            format!("build --seed a --size 6x5 --max-selector 40 --dialect {}", daemon.dialect());
        for options in ["--rules chase", "--keys 1 --view fog --title Café --home /phlog"] {
            upload(&sandbox, &format!("{build} {options} --win-text Hooray"), "");
            verify(&sandbox, &server, "--same-as out").succeeds();
            sandbox.run(&format!("{build} {options} --win-text Hurrah")).succeeds();
            verify(&sandbox, &server, "").succeeds();
            verify(&sandbox, &server, "--same-as out").exits(1).prints("another build");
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
        let run = verify(&sandbox, &server, "");
        assert!(run.status == Some(0) || run.stdout.contains("CRLF"), "{daemon:?}: {run:?}");
        sandbox.write(south, sandbox.read(south).replace('\t', "    "));
        verify(&sandbox, &server, "").exits(1).prints("/s/: has spaces where its tabs were");
    }
}

#[test]
fn mototlis_two_traps_are_named() {
    let sandbox = Sandbox::new();
    upload(&sandbox, "build --dialect both", "");
    let server = Daemon::Mototli.start(&sandbox);
    verify(&sandbox, &server, "").exits(1).prints("build again with --dialect gophermap");

    sandbox.remove("hole/index.gph");
    let server = Daemon::MototliWithGopherPlus.start(&sandbox);
    verify(&sandbox, &server, "").exits(1).prints("--no-gopher-plus");
}

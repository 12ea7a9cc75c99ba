//! What is said of the rsync that is installed. `make interop` runs the real one.

use crate::common::{Run, Sandbox};

const APPLE: &str = "echo 'openrsync: protocol version 29'; echo 'rsync version 2.6.9 compatible'";
const OPENBSD: &str = "echo 'openrsync: protocol version 27' >&2";

/// Runs beside a site, on a machine whose `rsync` runs this line, or that has no rsync.
fn run(rsync: Option<&str>, command: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.build("--size 6x4");
    if let Some(line) = rsync {
        sandbox.write("script", format!("#!/bin/sh\n{line}\n"));
        // A file that this process wrote may still be open in a fork, and then cannot be run.
        sandbox.shell("mkdir bin && install script bin/rsync").succeeds();
    }
    let mut command = sandbox.command(command);
    command.env("PATH", sandbox.path("bin"));
    Run::of(command)
}

#[test]
fn only_rsync_2_gets_symbolic_modes_in_the_plain_command() {
    let old = "echo 'rsync  version 2.6.9  protocol version 29'";
    run(Some(old), "build --json").succeeds().prints(" --chmod=Du=rwx,Dgo=rx,Fu=rw,Fgo=r ");
    for rsync in [Some("echo 'rsync  version 3.2.7'"), Some(APPLE), Some(OPENBSD), None] {
        run(rsync, "build --json").succeeds().prints(" --chmod=D755,F644 ");
    }
}

#[test]
fn an_upload_names_an_rsync_that_is_missing_or_unfit() {
    for rsync in [APPLE, OPENBSD] {
        run(Some(rsync), "upload --to hole")
            .exits(1)
            .says("is openrsync")
            .says("brew install rsync");
    }
    run(None, "upload --to hole").exits(1).says("rsync, which is not installed");
    let failing = "[ $1 = --version ] || { echo 'filter rules are too modern' >&2; exit 2; }";
    run(Some(failing), "upload --to hole").exits(1).says("may be openrsync").says("too modern");
}

#[test]
fn an_upload_needs_a_site_and_a_destination() {
    run(None, "upload").exits(2).says("add --to USER@HOST:DIRECTORY");
    run(None, "upload --to ada@example.org").exits(2).says("write USER@HOST:DIRECTORY");
    run(None, "upload elsewhere --to hole").exits(2).says("there is no directory elsewhere");
}

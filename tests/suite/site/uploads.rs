//! The upload command suits the rsync that is installed. `make interop` runs it.

use crate::common::{Run, Sandbox};

const OCTAL: &str = "--chmod=D755,F644";
const TAR: &str =
    "  COPYFILE_DISABLE=1 tar -cf - -C out about.txt e gophermap s .warren | ssh USER@HOST ";

/// Builds on a machine whose `rsync --version` runs this line, or that has no rsync.
fn build(version: Option<&str>, options: &str) -> Run {
    let sandbox = Sandbox::new();
    if let Some(version) = version {
        sandbox.write("bin/rsync", format!("#!/bin/sh\n{version}\n"));
        sandbox.chmod("bin/rsync", 0o755);
    }
    let mut command = sandbox.command(&format!("build --seed first --size 6x4 {options}"));
    command.env("PATH", sandbox.path("bin"));
    Run::of(command).succeeds()
}

#[test]
fn rsync_3_gets_the_released_command_and_tar_only_for_a_large_site() {
    let version = Some("echo 'rsync  version 3.2.7  protocol version 31'");
    let report = build(version, "").prints(OCTAL).stdout;
    assert!(!report.contains("tar ") && !report.contains("needs rsync"), "{report}");
    build(version, "--size 50x40").prints(OCTAL).prints("  COPYFILE_DISABLE=1 tar -cf - -C out ");
}

#[test]
fn rsync_2_gets_symbolic_modes() {
    let version = Some("echo 'rsync  version 2.6.9  protocol version 29'");
    for options in ["", "--json"] {
        build(version, options).prints(" --chmod=Du=rwx,Dgo=rx,Fu=rw,Fgo=r ");
    }
}

#[test]
fn openrsync_gets_the_reason_and_tar_and_only_a_command_that_it_refuses() {
    let apple = "echo 'openrsync: protocol version 29'; echo 'rsync version 2.6.9 compatible'";
    let openbsd = "echo 'openrsync: protocol version 27' >&2";
    for version in [apple, openbsd] {
        build(Some(version), "").prints(OCTAL).prints("brew install rsync").prints(TAR);
    }
    build(None, "").prints("rsync 3, which is not installed").prints(TAR);
}

//! A hang-up, which a dropped connection sends.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::hang_up::exec_heeding_hang_ups;
use crate::common::{Sandbox, WARREN, wait_until};

/// Starts a rebuild from a shell with the words `exec`, and hangs up on it twice as it writes.
fn hang_up(sandbox: &Sandbox, exec: &str, size: &str) -> ExitStatus {
    let mut build = Command::new("sh")
        .args(["-c", &format!("{exec} \"$0\" build --seed new --size {size}"), WARREN])
        .current_dir(sandbox.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("the build has a stage", || {
        assert_eq!(build.try_wait().unwrap(), None, "the build ended before its stage was seen");
        let mut entries = sandbox.path("out").read_dir().unwrap().flatten();
        entries.any(|entry| entry.file_name().to_string_lossy().starts_with(".warren-stage-"))
    });
    for _ in 0..2 {
        kill_process(Pid::from_child(&build), Signal::HUP).unwrap();
    }
    build.wait().unwrap()
}

#[test]
fn a_hang_up_stops_a_build_tidily() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed old");
    let old = sandbox.files("out");
    // So large a site is still being written when the signal comes, even on a busy machine.
    let status = hang_up(&sandbox, exec_heeding_hang_ups(), "300x300");
    assert_eq!(status.signal(), Some(Signal::HUP.as_raw()));
    assert_eq!(sandbox.files("out"), old);
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_that_was_told_to_ignore_hang_ups_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed old");
    assert!(hang_up(&sandbox, "trap '' HUP; exec", "50x40").success());
    sandbox.run("verify").succeeds().prints("2000 pages");
}

//! Builds that are killed, fail or collide lose nothing. The swap itself is cut short in the unit
//! tests of `store::stage`.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustix::process::{Pid, Signal, kill_process};
use warren::maze::Recipe;
use warren::site::{Error, Options, Progress, Site};

use crate::common::{Files, Sandbox, wait_until};

const OLD: &str = "--seed old --size 20x20";
const NEW: &str = "--seed new --size 30x20";

/// An old site with a file of the user's beside it, and what the new site would be.
fn scene() -> (Sandbox, [Files; 2]) {
    let sandbox = Sandbox::new();
    sandbox.build(NEW);
    sandbox.write("out/mine.txt", "mine");
    let new = sandbox.files("out");
    sandbox.build(OLD);
    let old = sandbox.files("out");
    (sandbox, [old, new])
}

fn start(sandbox: &Sandbox, options: &str) -> Child {
    sandbox
        .command(&format!("build {options}"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn stage(sandbox: &Sandbox) -> Option<std::path::PathBuf> {
    let mut paths = sandbox.path("out").read_dir().unwrap().flatten().map(|entry| entry.path());
    paths.find(|path| path.to_string_lossy().contains(".warren-stage-"))
}

#[test]
fn a_killed_build_leaves_a_whole_site_and_the_next_clears_up() {
    let (sandbox, sites) = scene();
    let mut stages_left = 0;
    // Each kill waits for a later sign of progress, and then a little longer.
    for sign in ["", "new/gophermap", "new/e", "new/s", "ready"] {
        for delay in [0, 2, 10, 30] {
            let mut build = start(&sandbox, NEW);
            wait_until("the build gets there", || {
                stage(&sandbox).is_some_and(|stage| stage.join(sign).exists())
                    || build.try_wait().unwrap().is_some()
            });
            std::thread::sleep(std::time::Duration::from_millis(delay));
            build.kill().unwrap();
            build.wait().unwrap();

            let left = stage(&sandbox);
            stages_left += u32::from(left.is_some());
            if !left.is_some_and(|stage| stage.join("ready/.warren").exists()) {
                let mut files = sandbox.files("out");
                files.retain(|path, _| !path.starts_with(".warren-stage-"));
                assert!(sites.contains(&files), "neither site after a kill at {sign:?}");
            }
            sandbox.build(OLD);
            assert!(sandbox.files("out") == sites[0], "debris after a kill at {sign:?}");
        }
    }
    assert!(stages_left > 0, "no kill came in time");
}

#[test]
fn ctrl_c_leaves_the_old_site_and_no_debris() {
    let (sandbox, [old, _]) = scene();
    let mut build = start(&sandbox, "--size 300x300");
    wait_until("the build is writing", || stage(&sandbox).is_some());
    kill_process(Pid::from_child(&build), Signal::INT).unwrap();
    assert_eq!(build.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(sandbox.files("out") == old);
}

#[test]
fn a_build_cancelled_in_any_phase_leaves_the_old_site() {
    struct Countdown(AtomicU32, u32);
    impl Progress for Countdown {
        fn is_cancelled(&self) -> bool {
            self.0.fetch_add(1, Relaxed) >= self.1
        }
    }
    let (sandbox, [old, _]) = scene();
    let maze = Recipe::seeded("new").generate().unwrap();
    // The old site has 399 rooms to inspect; the new one 159 to write and 160 to verify.
    for checks in [0, 200, 399, 500, 600, 718] {
        let countdown = Countdown(AtomicU32::new(0), checks);
        let built = Site::new(&maze, &Options::default())
            .unwrap()
            .with_progress(&countdown)
            .build(sandbox.path("out"));
        assert!(matches!(built, Err(Error::Cancelled)), "{checks}: {built:?}");
        assert!(sandbox.files("out") == old);
    }
}

#[test]
fn a_failed_write_leaves_the_old_site_and_no_debris() {
    let (sandbox, [old, _]) = scene();
    // The first limit stops the top pages; the second only the exit's, which is the longest.
    let long = "word ".repeat(4000);
    for blocks in [1, 16] {
        sandbox
            .shell(&format!("ulimit -f {blocks}; warren build {NEW} --win-text '{long}'"))
            .exits(1)
            .says("cannot write out/");
        assert!(sandbox.files("out") == old);
    }
}

#[test]
fn builds_at_once_do_not_mix() {
    let (sandbox, sites) = scene();
    for _ in 0..3 {
        for mut build in [NEW, OLD, NEW, OLD].map(|options| start(&sandbox, options)) {
            assert!(build.wait().unwrap().success());
        }
        assert!(sites.contains(&sandbox.files("out")));
    }
}

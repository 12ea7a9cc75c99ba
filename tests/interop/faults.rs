//! strace makes each filesystem call of a small build fail in turn, and hangs up at each. The old or
//! the new site must then be whole, unless the message says otherwise, and the next run must mend all.

use std::collections::BTreeMap;
use std::fs;

use crate::common::hang_up::exec_heeding_hang_ups;
use crate::common::{Files, Run, SECRET, Sandbox, WARREN};
use crate::require;

/// Every call that names a file, and those on an open one that can fail.
const CALLS: &str = "%file,read,write,getdents64,fstat,fchmod,flock,copy_file_range";
/// Its top rooms have other names than those of a maze with the usual ends.
const OLD_SHAPE: &str = "--size 3x2 --entry 2,1 --exit 0,0 --algorithm kruskal";
const DAILY: &str = "daily --secret-file secret --size 2x2 --keep 2 --no-verify --date";

struct Sweep {
    sandbox: Sandbox,
    command: String,
    /// The user's own words, which must be somewhere in the directory whatever happens.
    words: Option<&'static str>,
}

impl Sweep {
    /// `sandbox` holds the scene, which is set again before each run.
    fn run(sandbox: Sandbox, command: &str, words: Option<&'static str>) {
        require("strace");
        let sweep = Self { sandbox, command: command.to_owned(), words };
        let scene = sweep.sandbox.path("out").exists().then(|| sweep.sandbox.files("out"));
        let old = sweep.site();
        sweep.trace(&format!("-e trace={CALLS}")).succeeds();
        let new = sweep.site();
        let is_cleaning = command.starts_with("clean");
        if is_cleaning {
            assert!(new.is_empty());
        } else {
            sweep.sandbox.run("verify out").succeeds();
        }

        let (mut errors_felt, mut hang_ups_felt) = (0, 0);
        for (call, number) in sweep.calls() {
            for fault in ["error=EIO", "signal=HUP"] {
                // A hang-up can leave no other state than it would at the next call that writes.
                if fault == "signal=HUP" && !changes_the_disk(&call) {
                    continue;
                }
                sweep.restore(scene.as_ref());
                let injection = format!("-e trace={call} -e inject={call}:{fault}:when={number}");
                let run = sweep.trace(&injection);
                if fault == "signal=HUP" && is_cleaning {
                    // A cleaning that has begun to write goes on to its end.
                    hang_ups_felt += u32::from(sweep.sandbox.read("trace").contains("--- SIGHUP"));
                } else if fault == "signal=HUP" {
                    // strace dies of the signal that its child died of, and so has no status.
                    hang_ups_felt += u32::from(run.status.is_none());
                } else {
                    errors_felt += u32::from(run.status != Some(0));
                }
                sweep.check(&run, &old, &new, fault);
            }
        }
        assert!(errors_felt > 50, "only {errors_felt} of the errors were felt");
        assert!(hang_ups_felt > 10, "only {hang_ups_felt} of the hang-ups were felt");
    }

    fn check(&self, run: &Run, old: &Files, new: &Files, fault: &str) {
        assert!(!run.stderr.contains("panicked"), "{run:#?}");
        let site = self.site();
        if run.status == Some(0) {
            assert!(site == *new, "success with a wrong site: {run:#?}");
        } else if fault == "signal=HUP" || !run.stderr.contains("half swapped") {
            assert!(site == *old || site == *new, "neither site: {run:#?}");
        }
        self.assert_has_words(run);

        let again = self.sandbox.run(&self.command);
        assert_eq!(again.status, Some(0), "{again:#?} after {run:#?}");
        assert!(self.site() == *new, "not mended after {run:#?}");
        let files = self.sandbox.files("out");
        assert!(!files.keys().any(|path| path.contains(".warren-stage-")), "{run:#?}");
        self.assert_has_words(run);
    }

    fn assert_has_words(&self, run: &Run) {
        let Some(words) = self.words else { return };
        assert!(!self.sandbox.holding("out", words).is_empty(), "words lost after {run:#?}");
    }

    /// With so few files allowed the build keeps to one thread, so its calls can be numbered.
    fn trace(&self, options: &str) -> Run {
        let (exec, command) = (exec_heeding_hang_ups(), &self.command);
        self.sandbox
            .shell(&format!("ulimit -n 19; {exec} strace -o trace {options} {WARREN} {command}"))
    }

    /// Each traced call from the first that names the site on, with its number among its kind.
    fn calls(&self) -> Vec<(String, u32)> {
        let mut counts = BTreeMap::new();
        let mut calls = Vec::new();
        let mut has_begun = false;
        for line in self.sandbox.read("trace").lines() {
            let Some((call, _)) = line.split_once('(') else { continue };
            if call.starts_with("---") {
                continue;
            }
            let count = counts.entry(call.to_owned()).or_insert(0);
            *count += 1;
            has_begun |= line.contains("\"out");
            if has_begun {
                calls.push((call.to_owned(), *count));
            }
        }
        calls
    }

    /// What a player can reach, and so neither a stage, nor what was put aside, nor a stray note.
    fn site(&self) -> Files {
        if !self.sandbox.path("out").exists() {
            return Files::new();
        }
        let mut files = self.sandbox.files("out");
        files.retain(|path, _| !path.contains("warren-") && !path.ends_with("notes.txt"));
        files
    }

    fn restore(&self, scene: Option<&Files>) {
        self.sandbox.remove("out");
        for (path, content) in scene.into_iter().flatten() {
            match content {
                Some(content) => self.sandbox.write(&format!("out/{path}"), content),
                None => fs::create_dir_all(self.sandbox.path("out").join(path)).unwrap(),
            }
        }
    }
}

fn changes_the_disk(call: &str) -> bool {
    ["mkdir", "rename", "unlink", "rmdir", "write", "chmod"].iter().any(|name| call.contains(name))
}

fn with_site() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.build(&format!("--seed old {OLD_SHAPE}"));
    sandbox
}

/// The other sweeps leave out the walk of the new site, whose calls are the same as here.
#[test]
fn a_first_build() {
    Sweep::run(Sandbox::new(), "build --seed new --size 3x2", None);
}

#[test]
fn a_rebuild() {
    Sweep::run(with_site(), "build --seed new --size 3x2 --no-verify", None);
}

#[test]
fn a_forced_build() {
    let sandbox = with_site();
    sandbox.write("out/gophermap", "my own words");
    let room = sandbox.files("out").into_keys().find(|path| path.len() == 1).unwrap();
    sandbox.write(&format!("out/{room}/notes.txt"), "mine");
    Sweep::run(sandbox, "build --seed new --size 3x2 --force --no-verify", Some("my own words"));
}

#[test]
fn a_rebuild_over_an_edited_page() {
    for seed in ["old", "new"] {
        let sandbox = with_site();
        let page =
            sandbox.files("out").into_keys().find(|path| path.ends_with("/gophermap")).unwrap();
        sandbox.edit(&format!("out/{page}"), "The Warren", "my own words");
        let command = format!("build --seed {seed} {OLD_SHAPE} --no-verify");
        Sweep::run(sandbox, &command, Some("my own words"));
    }
}

#[test]
fn a_daily_run_that_adds_a_day_and_removes_one() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    for day in ["2020-01-01", "2020-01-02"] {
        sandbox.run(&format!("{DAILY} {day}")).succeeds();
    }
    Sweep::run(sandbox, &format!("{DAILY} 2020-01-03"), None);
}

#[test]
fn a_cleaning_over_an_edited_page_and_a_foreign_file() {
    let sandbox = with_site();
    let page = sandbox.files("out").into_keys().find(|path| path.ends_with("/gophermap")).unwrap();
    sandbox.write(&format!("out/{}", page.replace("gophermap", "notes.txt")), "mine");
    sandbox.edit(&format!("out/{page}"), "The Warren", "my own words");
    Sweep::run(sandbox, "clean --force", Some("my own words"));
}

#[test]
fn a_cleaning_of_an_archive() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.run(&format!("{DAILY} 2020-01-01")).succeeds();
    Sweep::run(sandbox, "clean", None);
}

#[test]
fn a_swap_that_can_be_neither_finished_nor_undone_says_so() {
    let sandbox = with_site();
    let inject = "strace -o trace -e inject=/^rename:error=EIO:when=4+";
    let build = "warren build --seed new --size 3x2";
    sandbox.shell(&format!("{inject} {build}")).exits(1).says("out is half swapped");
    sandbox.shell(build).succeeds().says("completed a build in out");
    sandbox.run("verify out").succeeds();
}

#[test]
fn a_filesystem_without_locks_gets_a_warning() {
    require("strace");
    for error in ["ENOLCK", "EOPNOTSUPP", "EBADF"] {
        let sandbox = Sandbox::new();
        let build = format!("strace -o trace -e inject=flock:error={error} warren build");
        sandbox.shell(&build).succeeds().says("warning: cannot lock out");
        sandbox.run("verify out").succeeds();
    }
}

#[test]
fn a_umask_that_shuts_out_even_the_owner() {
    let sandbox = Sandbox::new();
    sandbox.chmod("", 0o777);
    let build = "umask 177; warren build -o new/out";
    sandbox.shell_as_nobody(build).succeeds();
    sandbox.write("new/out/gophermap", "mine");
    sandbox.shell_as_nobody(&format!("{build} --force")).succeeds();
    assert_eq!(sandbox.read("new/out/warren-aside-1/gophermap"), "mine");
    sandbox.run("verify new/out").succeeds();
}

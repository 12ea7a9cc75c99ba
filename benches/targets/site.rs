//! Whole runs of the binary, beside the floor, `cp -r` and rsync.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use warren::site::RSYNC_OPTIONS;

use crate::Result;
use crate::floor::Floor;
use crate::measure::{self, Table, run, seconds};

/// Nothing is deleted until a section ends: ext4 is slow to reuse inodes that were just freed.
struct Scratch {
    directory: TempDir,
    used: u32,
}

impl Scratch {
    fn new() -> Result<Self> {
        // In memory unless told otherwise: a disk adds its own noise, and is slow to clear.
        let in_memory = std::env::var_os("TMPDIR").is_none().then(|| TempDir::new_in("/dev/shm"));
        Ok(Self { directory: in_memory.unwrap_or_else(TempDir::new)?, used: 0 })
    }

    /// A new path, once the last run's writes are on disk.
    fn fresh(&mut self) -> PathBuf {
        rustix::fs::sync();
        self.used += 1;
        self.directory.path().join(self.used.to_string())
    }
}

fn warren(size: &str, out: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
    command
        .args(["build", "--seed", "bench", "--difficulty", "raw", "--size", size, "--out"])
        .arg(out);
    command
}

pub(crate) fn build(table: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let model = scratch.fresh();
    run(&mut warren("200x200", &model))?;
    let rooms = Floor::load(&model)?;
    let [floor, unverified, verified, copy] = measure::race(7, |contender| {
        let out = scratch.fresh();
        seconds(|| match contender {
            0 => rooms.write(&out),
            1 => run(warren("200x200", &out).arg("--no-verify")),
            2 => run(&mut warren("200x200", &out)),
            _ => run(Command::new("cp").arg("-r").arg(&model).arg(&out)),
        })
    })?;
    for (name, time) in [
        ("the floor", floor),
        ("build --no-verify", unverified),
        ("build", verified),
        ("cp -r", copy),
    ] {
        Table::figure(&format!("{name}, 200x200"), time, "s");
    }
    Table::figure("the floor against cp -r", floor / copy, "x");
    table.at_most("build --no-verify against the floor", unverified / floor, "x", 1.25);
    table.at_most("build --no-verify against cp -r", unverified / copy, "x", 0.30);
    table.at_most("build against cp -r", verified / copy, "x", 0.70);

    Ok(())
}

pub(crate) fn rebuild(_: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let site = scratch.fresh();
    run(&mut warren("200x200", &site))?;
    let unchanged = seconds(|| run(&mut warren("200x200", &site)))?;
    Table::figure("a build that changes nothing, 200x200", unchanged, "s");
    let replaced = seconds(|| run(warren("200x200", &site).args(["--title", "Another"])))?;
    Table::figure("a build over another site, 200x200", replaced, "s");
    Ok(())
}

pub(crate) fn scale(table: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let [small, large] = measure::race(3, |contender| {
        let out = scratch.fresh();
        seconds(|| run(&mut warren(["200x200", "800x500"][contender], &out)))
    })?;
    table.at_most("time a page at ten times the cells", large / small / 10.0, "x", 1.2);
    Ok(())
}

pub(crate) fn rsync(_: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    for limit in ["250", "120"] {
        let site = scratch.fresh();
        run(warren("200x200", &site).args(["--max-selector", limit]))?;
        let [first] = measure::race(3, |_| {
            let hole = scratch.fresh();
            seconds(|| run(Command::new("rsync").args(RSYNC_OPTIONS).arg(site.join("")).arg(hole)))
        })?;
        Table::figure(&format!("first upload, 200x200, --max-selector {limit}"), first, "s");
    }
    Ok(())
}

pub(crate) fn memory(table: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let peak = measure::peak_memory(&mut warren("1000x1000", &scratch.fresh()))?;
    table.at_most("peak memory, 1000x1000, verified", peak, "MiB", 64.0);
    Ok(())
}

//! Whole runs of the binary, beside the floor, `cp -r` and rsync.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use warren::site::rsync_options;

use crate::Result;
use crate::floor::Floor;
use crate::measure::{self, Table, run, seconds, warren};
use crate::scratch::Scratch;

fn raw_build(size: &str, out: &Path) -> Command {
    let mut command = warren("build --no-project --seed bench --difficulty raw");
    command.args(["--size", size, "--out"]).arg(out);
    command
}

/// The median seconds of each way to make one site.
struct Times {
    write_floor: f64,
    read_floor: f64,
    unverified: f64,
    verified: f64,
}

impl Times {
    fn measure(
        scratch: &mut Scratch,
        size: &str,
        options: &[&str],
        page_name: &'static str,
        rounds: usize,
    ) -> Result<Self> {
        let model = scratch.fresh();
        run(raw_build(size, &model).args(options).arg("--no-verify"))?;
        let floor = Floor::load(&model, page_name)?;
        let mut readings = Vec::new();
        let [write_floor, unverified, verified] = measure::race(rounds, |contender| {
            let out = scratch.fresh();
            let time = seconds(|| match contender {
                0 => floor.write(&out),
                1 => run(raw_build(size, &out).args(options).arg("--no-verify")),
                _ => run(raw_build(size, &out).args(options)),
            })?;
            // Straight after writing, as a build reads it.
            if contender == 0 {
                readings.push(seconds(|| floor.read(&out))?);
            }
            Ok(time)
        })?;
        Ok(Self { write_floor, read_floor: measure::median(readings), unverified, verified })
    }

    fn report(&self, name: &str, table: &mut Table) {
        Table::figure(&format!("{name}: the floor for writing"), self.write_floor, "s");
        Table::figure(&format!("{name}: the floor for reading"), self.read_floor, "s");
        Table::figure(&format!("{name}: build --no-verify"), self.unverified, "s");
        Table::figure(&format!("{name}: build"), self.verified, "s");
        let unverified = self.unverified / self.write_floor;
        table.at_most(&format!("{name}: --no-verify against its floor"), unverified, "x", 1.25);
        let verified = self.verified / (self.write_floor + self.read_floor);
        table.at_most(&format!("{name}: build against both floors"), verified, "x", 1.25);
    }
}

pub(crate) fn build(table: &mut Table) -> Result {
    for style in ["classic", "compact"] {
        let (mut scratch, options) = (Scratch::new()?, ["--style", style]);
        let times = Times::measure(&mut scratch, "200x200", &options, "gophermap", 7)?;
        times.report(style, table);

        let model = scratch.fresh();
        run(raw_build("200x200", &model).args(options))?;
        let [copy] = measure::race(3, |_| {
            let out = scratch.fresh();
            seconds(|| run(Command::new("cp").arg("-r").arg(&model).arg(out)))
        })?;
        Table::figure(&format!("{style}: cp -r"), copy, "s");
        table.at_most(
            &format!("{style}: --no-verify against cp -r"),
            times.unverified / copy,
            "x",
            0.30,
        );
        table.at_most(&format!("{style}: build against cp -r"), times.verified / copy, "x", 0.70);
    }
    Ok(())
}

/// The kernel only samples where time is spent, so one run can be a tenth out, and all are added up.
pub(crate) fn user_time(_: &mut Table) -> Result {
    const ROUNDS: u32 = 12;
    for [option, name] in [["--style", "classic"], ["--style", "compact"], ["--dialect", "html"]] {
        let mut total = 0.0;
        for _ in 0..ROUNDS {
            let mut scratch = Scratch::new()?;
            total +=
                measure::user_seconds(raw_build("200x200", &scratch.fresh()).args([option, name]))?;
        }
        Table::figure(&format!("{name}: build"), total / f64::from(ROUNDS), "s");
    }
    Ok(())
}

pub(crate) fn html(table: &mut Table) -> Result {
    against_floors("html", "index.html", table)
}

pub(crate) fn dialects(table: &mut Table) -> Result {
    against_floors("gph", "index.gph", table)?;
    against_floors("gemini", "index.gmi", table)
}

fn against_floors(dialect: &str, page_name: &'static str, table: &mut Table) -> Result {
    Times::measure(&mut Scratch::new()?, "200x200", &["--dialect", dialect], page_name, 7)?
        .report(dialect, table);
    Ok(())
}

pub(crate) fn fog(table: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let [map, fog] = measure::race(9, |contender| {
        let out = scratch.fresh();
        seconds(|| run(raw_build("200x200", &out).args(["--view", ["map", "fog"][contender]])))
    })?;
    Table::figure("200x200 in fog, verified", fog, "s");
    table.at_most("the same against the map", fog / map, "x", 1.2);
    Ok(())
}

/// A disk's own times say more of the kernel than of Warren, so only their ratios have targets.
pub(crate) fn disk(table: &mut Table) -> Result {
    let mut scratch = Scratch::on_disk()?;
    for (size, rounds) in [("200x200", 5), ("800x500", 1)] {
        Times::measure(&mut scratch, size, &[], "gophermap", rounds)?.report(size, table);
    }
    Ok(())
}

pub(crate) fn rebuild(_: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let site = scratch.fresh();
    run(&mut raw_build("200x200", &site))?;
    let unchanged = seconds(|| run(&mut raw_build("200x200", &site)))?;
    Table::figure("a build that changes nothing, 200x200", unchanged, "s");
    let replaced = seconds(|| run(raw_build("200x200", &site).args(["--title", "Another"])))?;
    Table::figure("a build over another site, 200x200", replaced, "s");
    Ok(())
}

pub(crate) fn scale(table: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let [small, large] = measure::race(3, |contender| {
        let out = scratch.fresh();
        seconds(|| run(&mut raw_build(["200x200", "800x500"][contender], &out)))
    })?;
    table.at_most("time a page at ten times the cells", large / small / 10.0, "x", 1.2);
    Ok(())
}

fn upload(site: &Path, hole: &Path) -> Command {
    let mut command = warren("upload");
    command.arg(site).arg("--to").arg(hole);
    command
}

pub(crate) fn rsync(_: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    for limit in ["250", "120"] {
        let site = scratch.fresh();
        run(raw_build("100x100", &site).args(["--max-selector", limit]))?;
        let [plain, first] = measure::race(3, |contender| {
            let hole = scratch.fresh();
            if contender == 0 {
                seconds(|| {
                    run(Command::new("rsync").args(rsync_options()).arg(site.join("")).arg(hole))
                })
            } else {
                seconds(|| run(&mut upload(&site, &hole)))
            }
        })?;
        let hole = scratch.fresh();
        run(&mut upload(&site, &hole))?;
        let again = seconds(|| run(&mut upload(&site, &hole)))?;
        for (name, time) in
            [("plain rsync", plain), ("first upload", first), ("nothing to change", again)]
        {
            Table::figure(&format!("{name}, 100x100, --max-selector {limit}"), time, "s");
        }
    }
    Ok(())
}

pub(crate) fn memory(table: &mut Table) -> Result {
    let mut scratch = Scratch::new()?;
    let peak = measure::peak_memory(&mut raw_build("1000x1000", &scratch.fresh()))?;
    table.at_most("peak memory, 1000x1000, verified", peak, "MiB", 64.0);
    Ok(())
}

/// Each project has 16 outputs with bases of their own, and only the last has a budget.
pub(crate) fn refusals(table: &mut Table) -> Result {
    let mut outputs = String::new();
    for number in 1..=16 {
        writeln!(outputs, "[[output]]\nout = '{number}'\nbase = '/{}'", "x".repeat(number))?;
    }
    let wordy = format!("title = '{}'\n{}", "word ".repeat(180_000), "[[level]]\n".repeat(50));
    for (name, keys) in [("2000x2000", "size = '2000x2000'"), ("50 levels, 900 KB title", &wordy)] {
        let scratch = Scratch::new()?;
        let project = format!("seed = 'bench'\n{keys}\n{outputs}max-files = 10\n");
        std::fs::write(scratch.path().join("warren.toml"), project)?;
        let mut build = warren("build");
        build.current_dir(scratch.path());
        let [time] = measure::race(3, |_| {
            seconds(|| {
                let message = String::from_utf8(build.output()?.stderr)?;
                if message.contains("max-files is 10") { Ok(()) } else { Err(message.into()) }
            })
        })?;
        table.at_most(&format!("over --max-files, {name}"), time, "s", 2.0);
    }
    Ok(())
}

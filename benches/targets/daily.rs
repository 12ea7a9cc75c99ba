//! Whole runs of `warren daily`.

use std::fmt::Write;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::Result;
use crate::measure::{Table, race, run, seconds, warren};
use crate::scratch::Scratch;

const FIRST_DAY: Date = date(2020, 1, 1);

fn with_secret() -> Result<Scratch> {
    let scratch = Scratch::new()?;
    let secret = scratch.path().join("secret");
    std::fs::write(&secret, "the secret of the benchmark")?;
    std::fs::set_permissions(&secret, Permissions::from_mode(0o600))?;
    Ok(scratch)
}

fn daily(directory: &Path, options: &str) -> Result<f64> {
    seconds(|| run(warren(&format!("daily {options}")).current_dir(directory)))
}

/// Plain mazes are the quickest to make, so with them the days that are kept count for most.
pub(crate) fn idle(table: &mut Table) -> Result {
    let scratch = with_secret()?;
    let mut hourly_runs = Vec::new();
    for days in [7, 365] {
        let mut options = String::new();
        for date in FIRST_DAY.series(1.day()).take(days) {
            options = format!("--secret-file secret --keep {days} --out {days} --date {date}");
            daily(scratch.path(), &format!("{options} --finish-code"))?;
        }
        hourly_runs.push(options + " --finish-code");
    }
    let [week, year] = race(101, |contender| daily(scratch.path(), &hourly_runs[contender]))?;
    Table::figure("nothing to do, 7 days", 1000.0 * week, "ms");
    Table::figure("nothing to do, 365 days", 1000.0 * year, "ms");
    table.at_most("365 days against 7", year / week, "x", 2.0);
    Ok(())
}

/// Each day has a date, and they take turns at five kinds of puzzle.
pub(crate) fn season(_: &mut Table) -> Result {
    let kinds = ["", "rules = 'ice'", "rules = 'chase'", "keys = 2", "difficulty = 'hard'"];
    for days in [24, 366] {
        let scratch = with_secret()?;
        let mut project = "secret-file = 'secret'\nanswers = 'end'\n".to_owned();
        for (date, keys) in FIRST_DAY.series(1.day()).zip(kinds.iter().cycle()).take(days) {
            writeln!(project, "[[day]]\non = {date}\n{keys}")?;
        }
        std::fs::write(scratch.path().join("warren.toml"), project)?;
        daily(scratch.path(), "--project warren.toml --out whole")?;
        let mut runs = 0;
        let times: [f64; 4] = race(3, |contender| {
            runs += 1;
            let options = match contender {
                0 => format!("--out {runs} --date {FIRST_DAY}"),
                1 => format!("--out {runs} --date {FIRST_DAY} --dry-run"),
                2 => format!("--out {runs}"),
                _ => "--out whole".to_owned(),
            };
            daily(scratch.path(), &format!("--project warren.toml {options}"))
        })?;
        let names = ["the first day", "a dry run", "all days at once", "nothing to do at the end"];
        for (name, time) in names.into_iter().zip(times) {
            Table::figure(&format!("{name}, {days} days"), time, "s");
        }
    }
    Ok(())
}

//! Timing, peak memory, and the table of results.

use std::fmt::Display;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use crate::Result;

/// The program, with these arguments between spaces.
pub(crate) fn warren(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
    command.args(arguments.split(' '));
    command
}

pub(crate) fn seconds(work: impl FnOnce() -> Result) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// The processor time that a command spends outside the kernel. Needs Linux's `/proc`.
pub(crate) fn user_seconds(command: &mut Command) -> Result<f64> {
    let of_children = || -> Result<f64> {
        let stat = std::fs::read_to_string("/proc/self/stat")?;
        // `cutime` is the 14th field after the program's name, in hundredths of a second.
        let ticks = stat.rsplit_once(") ").and_then(|(_, fields)| fields.split(' ').nth(13));
        Ok(ticks.ok_or("/proc/self/stat is cut short")?.parse::<f64>()? / 100.0)
    };
    let before = of_children()?;
    run(command)?;
    Ok(of_children()? - before)
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median seconds of each contender. They take turns, so a slow spell falls on all alike.
pub(crate) fn race<const N: usize>(
    rounds: usize,
    mut run: impl FnMut(usize) -> Result<f64>,
) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for round in 0..rounds {
        for contender in (0..N).map(|turn| (turn + round) % N) {
            times[contender].push(run(contender)?);
        }
    }
    Ok(times.map(median))
}

pub(crate) fn run(command: &mut Command) -> Result {
    let status =
        command.stdout(Stdio::null()).status().map_err(|error| format!("{command:?}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?}: {status}").into()) }
}

/// The high-water mark of a process's resident memory, in MiB. Needs Linux's `/proc`.
pub(crate) fn resident_peak(process: impl Display) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kib.trim().parse::<f64>().ok()? / 1024.0)
}

/// Runs a command, reading its high-water mark every few milliseconds.
pub(crate) fn peak_memory(command: &mut Command) -> Result<f64> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    loop {
        peak = resident_peak(child.id()).or(peak);
        match child.try_wait()? {
            Some(status) if status.success() => {
                return Ok(peak.ok_or("no /proc to read memory from")?);
            }
            Some(status) => return Err(format!("{command:?}: {status}").into()),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Table {
    missed: u32,
}

impl Table {
    pub(crate) fn figure(name: &str, value: f64, unit: &str) {
        println!("  {name:52}{value:9.3} {unit}");
    }

    pub(crate) fn at_most(&mut self, name: &str, value: f64, unit: &str, target: f64) {
        self.judge(name, value, unit, &format!("at most {target}"), value <= target);
    }

    pub(crate) fn at_least(&mut self, name: &str, value: f64, unit: &str, target: f64) {
        self.judge(name, value, unit, &format!("at least {target}"), value >= target);
    }

    fn judge(&mut self, name: &str, value: f64, unit: &str, target: &str, met: bool) {
        self.missed += u32::from(!met);
        Self::figure(
            name,
            value,
            &format!("{unit:4} {target:14} {}", if met { "met" } else { "MISSED" }),
        );
    }

    pub(crate) fn finish(self) -> ExitCode {
        println!("\ntargets missed: {}", self.missed);
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

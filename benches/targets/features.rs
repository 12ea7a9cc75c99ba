//! Each feature through the command line, at its usual size and with ten times the cells.

use std::process::Stdio;

use crate::Result;
use crate::measure::{Table, median, peak_memory, run, seconds, warren};
use crate::scratch::Scratch;

type Sizes = [&'static str; 2];

const MAZE: Sizes = ["16x10", "50x32"];
const ICE: Sizes = ["12x8", "38x25"];
const CHASE: Sizes = ["8x6", "25x19"];

/// Each is a row of commands, of which the last is timed. `MAZE` stands for a seed and a size.
const FEATURES: [(&str, Sizes); 25] = [
    ("build MAZE", MAZE),
    ("build MAZE --difficulty hard --loops 30", MAZE),
    ("build MAZE --view fog --trail", MAZE),
    ("build MAZE --view first-person", MAZE),
    ("build MAZE --view text", MAZE),
    ("build MAZE --hints --stride fork", MAZE),
    ("build MAZE --dialect gemini", MAZE),
    ("build MAZE --dialect html", MAZE),
    ("build MAZE --keys 3", MAZE),
    ("build MAZE --with burrows", MAZE),
    ("build MAZE --rules ice", ICE),
    ("build MAZE --rules ice --difficulty fiendish", ICE),
    ("build MAZE --rules chase", CHASE),
    ("build MAZE --rules chase --with two-foxes", CHASE),
    ("build MAZE; build MAZE --title Another", MAZE),
    ("build MAZE; verify", MAZE),
    ("build MAZE; clean", MAZE),
    ("show MAZE --path solution", MAZE),
    ("export MAZE --format json", MAZE),
    ("export MAZE --path solution -o a.svg", MAZE),
    ("export MAZE --path solution -o a.png", MAZE),
    ("export MAZE --count 20 -o a.pdf", MAZE),
    ("export MAZE -o a.txt; show --maze a.txt", MAZE),
    ("export MAZE --format text -o a; show --maze a", MAZE),
    ("export MAZE -o a.png; show --maze a.png", MAZE),
];

pub(crate) fn at_two_sizes(_: &mut Table) -> Result {
    for (commands, sizes) in FEATURES {
        for size in sizes {
            let mut times = Vec::new();
            for seed in 1..=5 {
                times.push(time(
                    &commands.replace("MAZE", &format!("--seed {seed} --size {size}")),
                )?);
            }
            Table::figure(&commands.replace("MAZE", size), 1000.0 * median(times), "ms");
        }
    }
    Ok(())
}

/// The seconds of the last of these commands.
fn time(commands: &str) -> Result<f64> {
    let (scratch, mut last) = (Scratch::new()?, 0.0);
    for command in commands.split("; ") {
        last = seconds(|| run(warren(command).current_dir(scratch.path()).stderr(Stdio::null())))?;
    }
    Ok(last)
}

/// The maze is `raw`, since giving one so large a difficulty takes more memory than its picture does.
pub(crate) fn largest_png(table: &mut Table) -> Result {
    let scratch = Scratch::new()?;
    let mut export = warren("export --seed bench --size 5000x5000 --difficulty raw -o maze.png");
    let mut peak = 0.0;
    let time = seconds(|| {
        peak = peak_memory(export.current_dir(scratch.path()).stderr(Stdio::null()))?;
        Ok(())
    })?;
    Table::figure("a PNG of 5000x5000", time, "s");
    table.at_most("its peak memory", peak, "MiB", 128.0);
    Ok(())
}

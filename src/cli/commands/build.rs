//! `warren build`

use std::path::Path;

use warren::puzzle::Puzzle;
use warren::site::{self, Level, Mismatch, Options, Site};

use super::build_report::{BuildReport, Built};
use crate::cli::console::{self, Reporter};
use crate::cli::invocation::{Invocation, Output, PuzzleSource};

/// Make a maze or a puzzle, write it as a site, verify that, and report
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
A switch that a file turns on is turned off by its opposite, such as --no-trail or --verify.

Examples:
  warren build --style compact --base '/~ada/maze' --out ~/public_gopher/maze
  warren build --rules ice --difficulty hard --finish-code
  warren build --keys 2 --view fog --dialect html --out ~/public_html/maze";

pub(super) fn run(invocation: &Invocation) -> anyhow::Result<()> {
    let outputs = invocation.outputs()?;
    let sources = invocation.levels()?;
    let puzzles = make_puzzles(&sources, &outputs)?;
    let seed = invocation.site_seed().or(puzzles[0].maze().seed());
    let command = invocation.build_command(seed)?;

    console::catch_signals()?;
    let reporter = Reporter::new();
    let mut sites = Vec::new();
    for output in &outputs {
        sites.push(lay_out(&puzzles, output)?.with_progress(&reporter));
    }
    let places: Vec<(&Site<'_>, &Path)> =
        sites.iter().zip(&outputs).map(|(site, output)| (site, &*output.directory)).collect();
    let mut built = Vec::new();
    for (report, output) in Site::build_all(&places)?.into_iter().zip(&outputs) {
        built.push(Built { output, report });
    }
    let finish_code = sites[0].finish_code().cloned();
    // The progress bar goes with the reporter, and must be gone before the report is printed.
    drop(sites);
    drop(reporter);

    if !outputs[0].options.dry_run {
        for (source, puzzle) in sources.iter().zip(&puzzles) {
            source.save(puzzle)?;
        }
    }
    if let Some(warning) = seed.and(invocation.missing_seed()) {
        console::warn(warning);
    }
    let report = BuildReport { puzzles: &puzzles, built, seed, finish_code, command };
    console::print(if invocation.wants_json() { report.json() } else { report.text() })
}

/// Refuses what a build would, short of looking at its directories.
pub(super) fn check(invocation: &Invocation) -> anyhow::Result<()> {
    let outputs = invocation.outputs()?;
    let puzzles = make_puzzles(&invocation.levels()?, &outputs)?;
    for output in &outputs {
        lay_out(&puzzles, output)?;
    }
    Ok(())
}

/// Checks every level against every output first, since making one can take seconds.
fn make_puzzles(sources: &[PuzzleSource], outputs: &[Output]) -> anyhow::Result<Vec<Puzzle>> {
    for output in outputs {
        output.check(sources)?;
    }
    let cells: u32 = sources.iter().map(|source| source.size().area()).sum();
    if cells > Options::MAX_CELLS {
        return Err(site::Error::from(Mismatch::TooManyCells(cells)).into());
    }
    sources.iter().map(PuzzleSource::make).collect()
}

fn lay_out<'a>(puzzles: &'a [Puzzle], output: &Output) -> Result<Site<'a>, site::Error> {
    let mut levels = Vec::new();
    for (puzzle, options) in puzzles.iter().zip(output.options_of_levels()) {
        levels.push(Level::new(puzzle, options));
    }
    Site::of_levels(&levels)
}

//! `warren build`

use std::collections::BTreeMap;
use std::path::Path;

use warren::Setting;
use warren::maze::Seed;
use warren::puzzle::Puzzle;
use warren::site::{self, Level, Note, Options, Outcome, Site};

use super::advice;
use super::build_report::BuildReport;
use super::summary::{self, Built};
use crate::cli::console::{self, Reporter};
use crate::cli::failure::{bad_input, refuse};
use crate::cli::invocation::{Invocation, Output, PuzzleSource, Series, Unique};

/// Make a maze or a puzzle, write it as a site, verify that, and report
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
A switch that a file turns on is turned off by its opposite, such as --no-trail or --verify.

Examples:
  warren build --base '/~ada/maze' --out ~/public_gopher/maze
  warren build --rules ice --difficulty hard --finish-code
  warren build --keys 2 --view fog --dialect html --out ~/public_html/maze";

pub(super) fn run(invocation: &Invocation) -> anyhow::Result<()> {
    let outputs = invocation.outputs()?;
    let sources = invocation.levels()?;
    let levels = make_puzzles(&sources, &outputs)?;
    let seed = invocation.site_seed().or(levels[0].first().maze().seed());
    let command = invocation.build_command(seed)?;
    let report = publish(&levels, &outputs, seed)?;

    if !outputs[0].options.dry_run {
        for level in &levels {
            level.source.save(level.first())?;
        }
    }
    if report.built.iter().any(|built| built.report.outcome != Outcome::Unchanged) {
        tell_readings(&levels);
    }
    if let Some(warning) = invocation.missing_seed() {
        console::warn(warning);
    }
    if invocation.settings.is_on(Setting::Json) {
        return console::print(report.json(command.as_deref()));
    }
    let mut text = report.text();
    for output in &outputs {
        text += &summary::recalled_lines(output, &output.recalled);
    }
    let written = report.written();
    text += &advice::next_steps(&written);
    // This comes last, since the steps may have asked for another base.
    if let Some(seed) = seed {
        text += &how_to_keep(invocation, seed, command, &written)?;
    }
    console::print(text)
}

/// The progress bar is gone once this returns, so the report can be printed.
fn publish<'a>(
    levels: &'a [Series<'a>],
    outputs: &'a [Output],
    seed: Option<&'a Seed>,
) -> anyhow::Result<BuildReport<'a>> {
    let reporter = Reporter::new();
    let sites = lay_out_all(levels, outputs, &reporter).inspect_err(|_| tell_readings(levels))?;
    // Until now there was nothing to tidy up, and a signal could end the program at once.
    console::catch_signals()?;
    let places: Vec<(&Site<'_>, &Path)> =
        sites.iter().zip(outputs).map(|(site, output)| (site, &*output.directory)).collect();
    let reports = Site::build_all(&places).map_err(|error| Output::blame_one_of(outputs, error))?;
    let built =
        outputs.iter().zip(reports).map(|(output, report)| Built { output, report }).collect();
    Ok(BuildReport { levels, built, seed, finish_code: sites[0].finish_code().cloned() })
}

/// How to get the same site again, after a first build or one whose seed would be lost.
fn how_to_keep(
    invocation: &Invocation,
    seed: &Seed,
    command: Option<String>,
    written: &[&Output],
) -> anyhow::Result<String> {
    // A project that lacks a seed has had a warning, which says more.
    let would_be_lost = invocation.draws_a_seed() && invocation.missing_seed().is_none();
    let is_first = written.iter().any(|output| output.record.is_none());
    Ok(match (invocation.init_command(seed)?, command) {
        (Some(init), _) if would_be_lost || is_first => {
            format!("To keep this maze and its options: {init}\n")
        }
        (_, Some(command)) if would_be_lost => {
            format!("The seed is a fresh one. To build the same site again:\n  {command}\n")
        }
        _ => String::new(),
    })
}

/// Refuses and warns as a build would, short of looking at its directories.
pub(super) fn check(invocation: &Invocation) -> anyhow::Result<()> {
    let outputs = invocation.outputs()?;
    let sources = invocation.levels()?;
    let levels = make_puzzles(&sources, &outputs)?;
    tell_readings(&levels);
    let reporter = Reporter::new();
    for site in lay_out_all(&levels, &outputs, &reporter)? {
        site.announce();
    }
    Ok(())
}

/// Writes the private site of `serve --watch`, and saves no maze file.
/// Gives the rows of its levels, or `None` if no page has changed.
pub(super) fn preview(invocation: &Invocation, output: Output) -> anyhow::Result<Option<String>> {
    let (sources, outputs) = (invocation.levels()?, [output]);
    let levels = make_puzzles(&sources, &outputs)?;
    let (reporter, directory) = (Reporter::new(), &outputs[0].directory);
    // Nobody has bookmarks into this site.
    reporter.withhold(&Note::OtherMaze(directory.clone()));
    let sites =
        lay_out_all(&levels, &outputs, &reporter).inspect_err(|_| tell_readings(&levels))?;
    if sites[0].build(directory)?.outcome == Outcome::Unchanged {
        return Ok(None);
    }
    tell_readings(&levels);
    Ok(Some(summary::levels_rows(&levels)))
}

/// Checks every level against every output first, since making one can take seconds.
fn make_puzzles<'a>(
    sources: &'a [PuzzleSource],
    outputs: &[Output],
) -> anyhow::Result<Vec<Series<'a>>> {
    for output in outputs {
        output.check(sources)?;
    }
    let puzzles: usize = sources.iter().map(|source| source.count).sum();
    if puzzles > Level::MAX {
        refuse!(
            "a site can have at most {} puzzles, and the levels have {puzzles}: lower a count",
            Level::MAX
        );
    }
    let cells: u32 = sources.iter().map(|source| source.count as u32 * source.size().area()).sum();
    if cells > Options::MAX_CELLS {
        return Err(site::Error::TooManyCells(cells).into());
    }
    let levels = Series::make_all(sources, Unique::InItsLevel)?;
    check_no_repeat(&levels)?;
    Ok(levels)
}

/// A level with no seed gets one from its number. A pinned level that has moved may hold that same seed.
fn check_no_repeat(levels: &[Series<'_>]) -> anyhow::Result<()> {
    for level in levels.iter().filter(|level| !level.source.is_pinned) {
        for pinned in levels.iter().filter(|level| level.source.is_pinned) {
            let twin = pinned.first().maze();
            let mut mazes = level.puzzles.iter().map(Puzzle::maze);
            if mazes.any(|maze| maze.seed() == twin.seed() && maze == twin) {
                let message = format!(
                    "it would repeat the maze that level {} is pinned to: for another maze, give \
                     this [[level]] the line seed = \"{}\"",
                    pinned.source.number(),
                    Seed::fresh()
                );
                return Err(level.source.blame(bad_input(message)));
            }
        }
    }
    Ok(())
}

/// Tells how each drawing was read. That can also explain an error, such as a room outside its maze.
fn tell_readings(levels: &[Series<'_>]) {
    for level in levels {
        level.source.tell_reading();
    }
}

/// A site for each output, in their order. The tightest budget is tried first, so that its refusal
/// does not wait for the other outputs' layouts.
fn lay_out_all<'a>(
    levels: &'a [Series<'_>],
    outputs: &[Output],
    reporter: &'a Reporter,
) -> anyhow::Result<Vec<Site<'a>>> {
    let mut order: Vec<usize> = (0..outputs.len()).collect();
    order.sort_by_key(|&index| outputs[index].options.max_files.unwrap_or(u64::MAX));
    let mut sites = BTreeMap::new();
    let mut earlier = None;
    for index in order {
        let output = &outputs[index];
        let site = lay_out(levels, output, earlier)?.with_progress(reporter);
        site.check_budget().map_err(|error| output.blame(error))?;
        sites.insert(index, site);
        earlier = sites.get(&index);
    }
    Ok(sites.into_values().collect())
}

/// `earlier` is the site that was laid out last, whose work this one shares.
fn lay_out<'a>(
    levels: &'a [Series<'_>],
    output: &Output,
    earlier: Option<&Site<'a>>,
) -> anyhow::Result<Site<'a>> {
    let mut all = Vec::new();
    for (index, level) in levels.iter().enumerate() {
        all.extend(Level::each_of(&level.puzzles, &output.options_of_level(index)?));
    }
    Site::of_levels_beside(&all, earlier).map_err(|error| output.blame(error))
}

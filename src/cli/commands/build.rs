//! `warren build`

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use warren::maze::Seed;
use warren::puzzle::Puzzle;
use warren::site;
use warren::site::{FinishCode, Level, Mismatch, Note, Options, Outcome, Report, Site};

use super::summary;
use super::summary::row;
use crate::cli::console::Reporter;
use crate::cli::invocation::{Invocation, Output, PuzzleSource};
use crate::cli::json::Object;
use crate::cli::{console, json, upload};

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

    let reporter = Reporter::new();
    let sites = lay_out_all(&puzzles, &outputs, &reporter)?;
    // Until now there was nothing to tidy up, and a signal could end the program at once.
    console::catch_signals()?;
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
    console::print(if invocation.is_on("json") { report.json() } else { report.text() })
}

/// Refuses what a build would, short of looking at its directories.
pub(super) fn check(invocation: &Invocation) -> anyhow::Result<()> {
    let outputs = invocation.outputs()?;
    let puzzles = make_puzzles(&invocation.levels()?, &outputs)?;
    for output in &outputs {
        lay_out(&puzzles, output, None)?;
    }
    Ok(())
}

/// Writes an output that nobody has bookmarks into, and saves no maze file.
/// Gives the puzzles of its levels.
pub(super) fn preview(invocation: &Invocation, output: Output) -> anyhow::Result<Vec<Puzzle>> {
    let outputs = [output];
    let puzzles = make_puzzles(&invocation.levels()?, &outputs)?;
    let (reporter, directory) = (Reporter::new(), &outputs[0].directory);
    reporter.withhold(&Note::OtherMaze(directory.clone()));
    lay_out_all(&puzzles, &outputs, &reporter)?[0].build(directory)?;
    Ok(puzzles)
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

/// A site for each output, in their order. The tightest budget is tried first, so that its refusal
/// does not wait for the other outputs' layouts.
fn lay_out_all<'a>(
    puzzles: &'a [Puzzle],
    outputs: &[Output],
    reporter: &'a Reporter,
) -> anyhow::Result<Vec<Site<'a>>> {
    let mut order: Vec<usize> = (0..outputs.len()).collect();
    order.sort_by_key(|&index| outputs[index].options.max_files.unwrap_or(u64::MAX));
    let mut sites = BTreeMap::new();
    let mut earlier = None;
    for index in order {
        let output = &outputs[index];
        let site = lay_out(puzzles, output, earlier)?.with_progress(reporter);
        site.check_budget().map_err(|error| output.blame(error))?;
        sites.insert(index, site);
        earlier = sites.get(&index);
    }
    Ok(sites.into_values().collect())
}

/// `earlier` is the site that was laid out last.
fn lay_out<'a>(
    puzzles: &'a [Puzzle],
    output: &Output,
    earlier: Option<&Site<'a>>,
) -> anyhow::Result<Site<'a>> {
    let mut levels = Vec::new();
    for (puzzle, options) in puzzles.iter().zip(output.options_of_levels()) {
        levels.push(Level::new(puzzle, &options));
    }
    Site::of_levels_beside(&levels, earlier).map_err(|error| output.blame(error))
}

#[derive(Debug)]
struct BuildReport<'a> {
    /// A puzzle for each level.
    puzzles: &'a [Puzzle],
    /// One for each output.
    built: Vec<Built<'a>>,
    seed: Option<&'a Seed>,
    finish_code: Option<FinishCode>,
    /// The command that builds the same again, if one can.
    command: Option<String>,
}

#[derive(Debug)]
pub(super) struct Built<'a> {
    pub(super) output: &'a Output,
    pub(super) report: Report,
}

impl BuildReport<'_> {
    /// The keys at the top describe the first level and the first output.
    fn json(&self) -> String {
        let levels: Vec<Value> = self.puzzles.iter().map(json::puzzle).collect();
        let outputs: Vec<Value> = self.built.iter().map(Built::json).collect();
        let mut object = Object::default().with(levels[0].clone()).with(outputs[0].clone());
        if self.puzzles[0].maze().seed().is_none() {
            object = object.with(json!({ "seed": self.seed.map_or("", Seed::as_str) }));
        }
        let rest = json!({
            "command": self.command,
            "finish_code": self.finish_code.as_ref().map(FinishCode::as_str),
            "levels": levels,
            "outputs": outputs,
        });
        object.with(rest).into_line()
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (index, built) in self.built.iter().enumerate() {
            text += &self.headline(built);
            if index == 0 {
                text += &self.game_rows();
            }
            text += &summary::site_rows(&built.report);
        }
        if let Some(command) = &self.command {
            text = format!("{text}\nBuild the same site again:\n  {command}\n");
        }
        for Built { output, .. } in &self.built {
            if output.options.dry_run {
                break;
            }
            if self.built.len() > 1 || self.command.is_none() {
                text.push('\n');
            }
            text += &upload::next_steps(&output.directory, &output.options);
        }
        text
    }

    fn headline(&self, built: &Built<'_>) -> String {
        let place = built.output.directory.display();
        let what = match self.puzzles {
            [only] => format!("{} maze", only.maze().size()),
            levels => format!("maze of {} levels", levels.len()),
        };
        match built.report.outcome {
            Outcome::DryRun => {
                format!("Dry run: wrote nothing. The {what} would take this in {place}:\n")
            }
            Outcome::Unchanged => {
                format!("Nothing to change: {place} already holds this {what}.\n")
            }
            _ if built.output.options.verify => {
                format!("Built and verified the {what} in {place}.\n")
            }
            _ => format!("Built the {what} in {place}.\n"),
        }
    }

    /// The rows that are the same for every output.
    fn game_rows(&self) -> String {
        let mut rows = String::new();
        if let Some(seed) = self.seed {
            rows += &row("seed", &console::printable(seed.as_str()));
        }
        if let Some(code) = &self.finish_code {
            rows += &row("finish code", code.as_str());
        }
        rows + &summary::puzzles_rows(self.puzzles)
    }
}

impl Built<'_> {
    fn json(&self) -> Value {
        let Output { directory, options, .. } = self.output;
        let rest = json!({
            "outcome": json::outcome(self.report.outcome),
            "out": directory.to_string_lossy(),
            "dialect": options.dialect.name(),
            "rsync": upload::rsync(directory),
        });
        Object::default().with(json::site(&self.report)).with(rest).into()
    }
}

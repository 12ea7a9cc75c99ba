//! `warren build`

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use warren::Setting;
use warren::internal::count;
use warren::maze::Seed;
use warren::puzzle::Puzzle;
use warren::site;
use warren::site::{FinishCode, Level, Note, Options, Outcome, Site};

use super::advice;
use super::summary::{self, Built, row};
use crate::cli::console::Reporter;
use crate::cli::failure::{BadInput, refuse};
use crate::cli::invocation::{Invocation, Output, PuzzleSource, Series, Unique};
use crate::cli::{console, json};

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

    let reporter = Reporter::new();
    // A room that its maze lacks may come of how a drawing was read.
    let sites =
        lay_out_all(&levels, &outputs, &reporter).inspect_err(|_| tell_readings(&sources))?;
    // Until now there was nothing to tidy up, and a signal could end the program at once.
    console::catch_signals()?;
    let places: Vec<(&Site<'_>, &Path)> =
        sites.iter().zip(&outputs).map(|(site, output)| (site, &*output.directory)).collect();
    let (mut built, mut written) = (Vec::new(), Vec::new());
    let reports =
        Site::build_all(&places).map_err(|error| Output::blame_one_of(&outputs, error))?;
    for (report, output) in reports.into_iter().zip(&outputs) {
        built.push(Built { output, report });
        if report.outcome == Outcome::Written {
            written.push(output);
        }
    }
    let finish_code = sites[0].finish_code().cloned();
    // The progress bar goes with the reporter, and must be gone before the report is printed.
    drop(sites);
    drop(reporter);

    if !outputs[0].options.dry_run {
        for level in &levels {
            level.source.save(level.first())?;
        }
    }
    if built.iter().any(|built| built.report.outcome != Outcome::Unchanged) {
        tell_readings(&sources);
    }
    let missing_seed = invocation.missing_seed();
    if let Some(warning) = &missing_seed {
        console::warn(warning);
    }
    let report = BuildReport { levels: &levels, built, seed, finish_code };
    if invocation.settings.is_on(Setting::Json) {
        return console::print(report.json(command.as_deref()));
    }
    let mut text = report.text();
    for output in &outputs {
        text += &summary::recalled_lines(output, &output.recalled);
    }
    text += &advice::next_steps(&written);
    // This comes last, since the steps may have asked for another base.
    if let Some(seed) = seed {
        // Unless the seed was drawn, the command is what was typed. For a project the warning says more.
        let would_be_lost = invocation.draws_a_seed() && missing_seed.is_none();
        let is_first = written.iter().any(|output| output.record.is_none());
        if let Some(init) = invocation.init_command(seed)?
            && (would_be_lost || is_first)
        {
            text.extend(["To keep this maze and its options: ", &init, "\n"]);
        } else if would_be_lost && let Some(command) = command {
            text.extend([
                "The seed is a fresh one. To build the same site again:\n  ",
                &command,
                "\n",
            ]);
        }
    }
    console::print(text)
}

/// Refuses and warns as a build would, short of looking at its directories.
pub(super) fn check(invocation: &Invocation) -> anyhow::Result<()> {
    let outputs = invocation.outputs()?;
    let sources = invocation.levels()?;
    let levels = make_puzzles(&sources, &outputs)?;
    tell_readings(&sources);
    let reporter = Reporter::new();
    for site in lay_out_all(&levels, &outputs, &reporter)? {
        site.announce();
    }
    Ok(())
}

/// Writes an output that nobody has bookmarks into, and saves no maze file.
/// Gives the rows of its levels, or `None` if no page has changed.
pub(super) fn preview(invocation: &Invocation, output: Output) -> anyhow::Result<Option<String>> {
    let (sources, outputs) = (invocation.levels()?, [output]);
    let levels = make_puzzles(&sources, &outputs)?;
    let (reporter, directory) = (Reporter::new(), &outputs[0].directory);
    reporter.withhold(&Note::OtherMaze(directory.clone()));
    let sites =
        lay_out_all(&levels, &outputs, &reporter).inspect_err(|_| tell_readings(&sources))?;
    if sites[0].build(directory)?.outcome == Outcome::Unchanged {
        return Ok(None);
    }
    tell_readings(&sources);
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

/// A level with no seed takes that of its number, which a pinned level may have had before it moved.
fn check_no_repeat(levels: &[Series<'_>]) -> anyhow::Result<()> {
    for level in levels.iter().filter(|level| !level.source.is_pinned) {
        for pinned in levels.iter().filter(|level| level.source.is_pinned) {
            let twin = pinned.first().maze();
            let mut mazes = level.puzzles.iter().map(Puzzle::maze);
            if mazes.any(|maze| maze.seed() == twin.seed() && maze == twin) {
                let message = format!(
                    "it would repeat the maze that level {} is pinned to: to part them, give this \
                     [[level]] the line seed = \"{}\"",
                    pinned.source.number(),
                    Seed::fresh()
                );
                return Err(level.source.blame(BadInput { setting: None, message }.into()));
            }
        }
    }
    Ok(())
}

fn tell_readings(sources: &[PuzzleSource]) {
    for source in sources {
        source.tell_reading();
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

/// `earlier` is the site that was laid out last.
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

#[derive(Debug)]
struct BuildReport<'a> {
    levels: &'a [Series<'a>],
    /// One for each output.
    built: Vec<Built<'a>>,
    seed: Option<&'a Seed>,
    finish_code: Option<FinishCode>,
}

impl BuildReport<'_> {
    fn puzzles(&self) -> Vec<&Puzzle> {
        self.levels.iter().flat_map(|level| &level.puzzles).collect()
    }

    /// The keys at the top describe the first level and the first output.
    fn json(&self, command: Option<&str>) -> String {
        let levels: Vec<Value> = self.puzzles().into_iter().map(json::puzzle).collect();
        let outputs: Vec<Value> = self.built.iter().map(output_json).collect();
        let mut object = levels[0].clone();
        json::add(&mut object, outputs[0].clone());
        if self.levels[0].first().maze().seed().is_none() {
            object["seed"] = self.seed.map_or("", Seed::as_str).into();
        }
        object["command"] = command.into();
        object["finish_code"] = self.finish_code.as_ref().map(FinishCode::as_str).into();
        object["levels"] = levels.into();
        object["outputs"] = outputs.into();
        format!("{object}\n")
    }

    /// An output that has not changed gets a line, and the others share a headline and figures.
    fn text(&self) -> String {
        let what = match &self.puzzles()[..] {
            [only] => format!("{} maze", only.maze().size()),
            levels => format!("maze of {} levels", levels.len()),
        };
        let mut text = String::new();
        let mut changed = Vec::new();
        for &built in &self.built {
            if built.report.outcome == Outcome::Unchanged {
                let place = built.output.directory.display();
                text = format!("{text}Nothing to change: {place} already holds this {what}.\n");
            } else {
                changed.push(built);
            }
        }
        // Building again is how an operator looks the code up, to check a player's claim.
        let code = self.finish_code.as_ref().map(|code| row("finish code", code.as_str()));
        let code = code.unwrap_or_default();
        let Some(Built { output: Output { options, .. }, report }) = changed.first() else {
            return text + &code;
        };
        let places = summary::places(changed.iter().map(|built| built.output));
        let pages = count(report.pages, "page");
        let headline = if options.dry_run {
            format!("Dry run: wrote nothing. The {what} would take this in {places}:\n")
        } else if options.verify {
            format!("Built and verified the {what} in {places}: {pages}.\n")
        } else {
            format!("Built the {what} in {places}: {pages}.\n")
        };
        text += &headline;
        if let Some(seed) = self.seed {
            text += &row("seed", &console::printable(seed.as_str()));
        }
        let rows = match self.puzzles()[..] {
            [only] => summary::built_puzzle_rows(only, &changed),
            _ => summary::levels_rows(self.levels),
        };
        text + &code + &rows + &summary::dry_run_rows(&changed)
    }
}

fn output_json(built: &Built<'_>) -> Value {
    let Output { directory, options, .. } = built.output;
    let mut object = json::site(&built.report);
    object["outcome"] = json::outcome(built.report.outcome).into();
    object["out"] = directory.to_string_lossy().into();
    object["dialect"] = options.dialect.name().into();
    object["rsync"] = advice::rsync(directory).into();
    object
}

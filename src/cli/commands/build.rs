//! `warren build`

use serde_json::json;
use warren::maze::Seed;
use warren::site::{Outcome, Site};

use super::summary;
use crate::cli::args::{MazeArgs, SiteArgs};
use crate::cli::console::{self, Reporter};
use crate::cli::invocation::Invocation;
use crate::cli::json::{self, Object};
use crate::cli::maze_source::MazeSource;

/// Generate a maze, write it as a Gopher site, verify that, and report
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    site: SiteArgs,
}

const EXAMPLES: &str = "\
Examples:
  warren build --base '/~ada/maze' --out ~/public_gopher/maze
  warren build --size 25x25 --difficulty hard --view fog --trail
  warren build --algorithm backtracker --stride fork --max-files 500";

pub(in crate::cli) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    let out = &args.site.out;
    let options = args.site.options()?;
    let source = MazeSource::new(&args.maze)?;
    source.check_outside_site(out, invocation)?;
    options.check(source.size())?;
    let maze = source.make()?;
    console::catch_signals()?;
    let report = Site::new(&maze, &options)?.with_progress(&Reporter::new()).build(out)?;
    if !options.dry_run {
        source.save(&maze)?;
    }

    let seed = maze.seed().map(Seed::as_str);
    let again = invocation.repeatable(seed);
    let command =
        summary::shell(["warren", "build"].into_iter().chain(again.iter().map(String::as_str)));
    if args.site.json {
        let rest = json!({ "outcome": json::outcome(report.outcome), "command": command, "rsync": summary::rsync(out) });
        return console::print(
            Object::default()
                .with(json::maze(&maze))
                .with(json::site(&report))
                .with(rest)
                .into_line(),
        );
    }
    let (size, place) = (maze.size(), out.display());
    let headline = match report.outcome {
        Outcome::DryRun => {
            format!("Dry run: wrote nothing. The {size} maze would take this in {place}:")
        }
        Outcome::Unchanged => format!("Nothing to change: {place} already holds this {size} maze."),
        _ if options.verify => format!("Built and verified the {size} maze in {place}."),
        _ => format!("Built the {size} maze in {place}."),
    };
    let next_steps = (!options.dry_run).then(|| summary::next_steps(out, &options.base));
    console::print(format!(
        "{headline}\n{}{}\nBuild the same site again:\n  {command}\n{}",
        seed.map(|seed| summary::row("seed", &console::printable(seed))).unwrap_or_default(),
        summary::figures(&maze, &report),
        next_steps.unwrap_or_default(),
    ))
}

//! `warren daily`

use std::num::NonZeroU32;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use anyhow::Context;
use jiff::civil::Date;
use serde_json::json;
use warren::site::{Daily, DailyReport, Options, Outcome};

use super::summary;
use crate::cli::args::values::{path, whole};
use crate::cli::args::{MazeArgs, SiteArgs};
use crate::cli::console::{self, Reporter};
use crate::cli::failure::refuse;
use crate::cli::files;
use crate::cli::invocation::Invocation;
use crate::cli::json::{self, Object};
use crate::cli::maze_source::MazeSource;
use crate::cli::text_file::{self, Kind};

/// Build today's maze into an archive with an index, for cron
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("seed", |arg| arg.hide(true)), mut_arg("spoiler", |arg| arg.hide(true)), mut_arg("maze", |arg| arg.hide(true)))]
pub(in crate::cli) struct Args {
    /// A file of any text, which decides every day's maze; keep it private
    #[arg(long, value_name = "FILE", value_parser = path())]
    secret_file: PathBuf,

    /// The day to build [default: today in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<Date>,

    /// How many of the newest days to keep
    #[arg(long, value_name = "N", default_value_t = Daily::DEFAULT_KEEP, value_parser = whole::<NonZeroU32>(1..=u32::MAX.into()))]
    keep: NonZeroU32,

    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    site: SiteArgs,
}

const EXAMPLES: &str = "\
The secret decides each maze, so --seed, --maze and --spoiler are refused.

Examples:
  (umask 077; head -c 32 /dev/urandom | base64 > ~/.warren-secret)
  warren daily --secret-file ~/.warren-secret --base '/~ada/daily' --out ~/public_gopher/daily";

fn date(text: &str) -> Result<Date, &'static str> {
    let date = text.parse::<Date>().ok().filter(|date| date.to_string() == text);
    date.ok_or("write a day of the calendar as YYYY-MM-DD, such as 2027-01-31")
}

pub(in crate::cli) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    let (out, secret_file) = (&args.site.out, &args.secret_file);
    if args.maze.maze.is_some() {
        refuse!("daily does not take --maze: each day's maze comes from the secret; drop it");
    }
    let options = args.site.options()?;
    let source = MazeSource::new(&args.maze)?;
    source.check_outside_site(out, invocation)?;
    files::check_outside_site(secret_file, "the secret file", out)?;
    let mut daily = Daily::new(&text_file::read(secret_file, Kind::Secret)?)
        .with_context(|| secret_file.display().to_string())?;
    (daily.date, daily.keep) = (args.date, args.keep);
    if secret_file.metadata().is_ok_and(|found| found.is_file() && found.mode() & 0o004 != 0) {
        console::warn(format_args!("other users can read {}; chmod 600 it", secret_file.display()));
    }

    console::catch_signals()?;
    let report = daily.build(&source.recipe, &options, out, &Reporter::new())?;
    if let Some((maze, _)) = &report.built {
        maze.notes().iter().for_each(console::warn);
        if !options.dry_run {
            source.save(maze)?;
        }
    } else if args.maze.maze_file.is_some() {
        console::tell("note", "the day was already published, so no maze file is saved");
    }
    console::print(if args.site.json {
        as_json(&report, args)
    } else {
        as_text(&report, args, &options)
    })
}

fn spelled(days: &[Date]) -> Vec<String> {
    days.iter().map(Date::to_string).collect()
}

fn as_json(report: &DailyReport, args: &Args) -> String {
    let object = Object::default().with(json!({
        "outcome": json::outcome(report.outcome),
        "date": report.date.to_string(),
        "days": spelled(&report.days),
        "removed": spelled(&report.removed),
        "rsync": summary::rsync(&args.site.out),
    }));
    match &report.built {
        Some((maze, site)) => object.with(json::maze(maze)).with(json::site(site)).into_line(),
        None => object.into_line(),
    }
}

fn as_text(report: &DailyReport, args: &Args, options: &Options) -> String {
    let (date, place) = (report.date, args.site.out.display());
    let headline = match (report.outcome, &report.built) {
        (Outcome::Unchanged, _) => {
            return format!(
                "Nothing to change: {date} is already published in {place}, and stays as it is.\n\
                 New options apply from the next day, or once you remove that day's directory.\n"
            );
        }
        (Outcome::DryRun, _) => {
            format!("Dry run: wrote nothing. The archive in {place} would be this on {date}:")
        }
        (_, Some(_)) => format!("Built the maze of {date} in {place}."),
        (_, None) => {
            format!("Brought the index of {place} up to date; {date} is already published.")
        }
    };
    let figures = report.built.as_ref().map(|(maze, site)| summary::figures(maze, site));
    let archive = summary::row("archive", &console::count(report.days.len() as u64, "day"));
    let removed = (!report.removed.is_empty())
        .then(|| summary::row("removed", &spelled(&report.removed).join(", ")));
    let next_steps = (!options.dry_run)
        .then(|| format!("\n{}", summary::next_steps(&args.site.out, &options.base)));
    [Some(headline + "\n"), figures, Some(archive), removed, next_steps]
        .into_iter()
        .flatten()
        .collect()
}

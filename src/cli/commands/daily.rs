//! `warren daily`

use std::num::NonZeroU32;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::civil::Date;
use serde_json::{Value, json};
use warren::internal::count;
use warren::puzzle::Plan;
use warren::site::{Daily, DailyReport, FinishCode, Options, Outcome};

use super::summary;
use super::summary::row;
use crate::cli::args::values::{path, whole};
use crate::cli::console::Reporter;
use crate::cli::failure::refuse;
use crate::cli::inputs::Kind;
use crate::cli::invocation::{Invocation, Output};
use crate::cli::json::Object;
use crate::cli::{console, inputs, json, paths, upload};

/// Build today's maze into an archive with an index, for cron
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file of any text, which decides every day's maze; keep it private
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub(super) secret_file: PathBuf,

    /// The day to build [default: today in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<Date>,

    /// Give each weekday its own puzzle: ice, chase or keys, harder towards Sunday
    #[arg(long)]
    rotate: bool,

    /// How many of the newest days to keep, besides any built ahead
    #[arg(long, value_name = "N", default_value_t = Daily::DEFAULT_KEEP, value_parser = whole::<NonZeroU32>(1..=u32::MAX.into()))]
    keep: NonZeroU32,
}

const EXAMPLES: &str = "\
The secret decides each maze, so --seed, --maze and --spoiler are refused.

Examples:
  (umask 077; openssl rand -base64 32 > ~/.warren-secret)
  warren daily --secret-file ~/.warren-secret --base '/~ada/daily' --out ~/public_gopher/daily
  warren daily --secret-file ~/.warren-secret --rotate --finish-code --dialect gemini";

fn date(text: &str) -> Result<Date, &'static str> {
    let date = text.parse::<Date>().ok().filter(|date| date.to_string() == text);
    date.ok_or("write a day of the calendar as YYYY-MM-DD, such as 2027-01-31")
}

pub(super) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    if invocation.sets("maze") {
        refuse!("daily does not take --maze: each day's maze comes from the secret; drop it");
    }
    if args.rotate && invocation.sets("maze-file") {
        refuse!(
            "--rotate and --maze-file cannot both hold: a hex file holds no rules and no pieces; \
             drop one of them"
        );
    }
    let outputs = invocation.outputs()?;
    let source = invocation.level()?;
    for output in &outputs {
        paths::check_outside_site(&args.secret_file, "the secret file", &output.directory)?;
    }
    let mut daily = read_secret(&args.secret_file)?;
    (daily.date, daily.keep, daily.rotate) = (args.date, args.keep, args.rotate);

    console::catch_signals()?;
    let reports = build(&daily, &source.plan(), &outputs)?;
    if let Some(puzzle) = reports.iter().find_map(|report| report.puzzle.as_ref()) {
        console::tell_notes(puzzle);
        if !outputs[0].options.dry_run {
            source.save(puzzle)?;
        }
    } else if invocation.sets("maze-file") {
        console::note("the day was already published, so no maze file is saved");
    }
    console::print(if invocation.is_on("json") {
        json(&reports, &outputs)
    } else {
        text(&reports, &outputs)
    })
}

/// The progress bar goes with the reporter, and is gone when this returns.
fn build(daily: &Daily, plan: &Plan, outputs: &[Output]) -> anyhow::Result<Vec<DailyReport>> {
    let reporter = Reporter::new();
    let archives: Vec<(&Options, &Path)> =
        outputs.iter().map(|output| (&output.options, &*output.directory)).collect();
    daily.build_all(plan, &archives, &reporter).map_err(|error| {
        match outputs.iter().find(|output| reporter.is_at_fault(&output.directory)) {
            Some(output) => output.blame(error),
            None => error.into(),
        }
    })
}

fn read_secret(file: &Path) -> anyhow::Result<Daily> {
    let secret = inputs::read(file, Kind::Secret)?;
    let daily = Daily::new(&secret).with_context(|| file.display().to_string())?;
    if paths::look(file)?.is_some_and(|found| found.is_file() && found.mode() & 0o004 != 0) {
        console::warn(format_args!("other users can read {}; chmod 600 it", file.display()));
    }
    Ok(daily)
}

/// The keys at the top describe the first output.
pub(super) fn json(reports: &[DailyReport], outputs: &[Output]) -> String {
    let mut archives = Vec::new();
    for (report, output) in reports.iter().zip(outputs) {
        archives.push(archive_json(report, output));
    }
    let mut object = Object::default().with(archives[0].clone());
    if let Some(puzzle) = &reports[0].puzzle {
        object = object.with(json::puzzle(puzzle));
    }
    object.with(json!({ "outputs": archives })).into_line()
}

fn archive_json(report: &DailyReport, output: &Output) -> Value {
    let mut object = Object::default().with(json!({
        "outcome": json::outcome(report.outcome),
        "date": report.date.to_string(),
        "days": spelled(&report.days),
        "removed": spelled(&report.removed),
        "rsync": upload::rsync(&output.directory),
        "finish_code": report.finish_code.as_ref().map(FinishCode::as_str),
        "out": output.directory.to_string_lossy(),
        "dialect": output.options.dialect.to_string(),
    }));
    if let Some((_, site)) = &report.built {
        object = object.with(json::site(site));
    }
    object.into()
}

pub(super) fn text(reports: &[DailyReport], outputs: &[Output]) -> String {
    let mut archives = Vec::new();
    for (report, output) in reports.iter().zip(outputs) {
        archives.push(archive_text(report, output));
    }
    archives.join("\n")
}

fn archive_text(report: &DailyReport, output: &Output) -> String {
    let mut text = headline(report, output);
    if let Some(code) = &report.finish_code {
        text += &row("finish code", code.as_str());
    }
    if report.outcome == Outcome::Unchanged {
        return text;
    }
    if let (Some(puzzle), Some((_, site))) = (&report.puzzle, &report.built) {
        text += &summary::figures(puzzle, site);
    }
    text += &row("archive", &count(report.days.len() as u64, "day"));
    if !report.removed.is_empty() {
        text += &row("removed", &spelled(&report.removed).join(", "));
    }
    if !output.options.dry_run {
        text.push('\n');
        text += &upload::next_steps(&output.directory, &output.options);
    }
    text
}

fn headline(report: &DailyReport, output: &Output) -> String {
    let (date, place) = (report.date, output.directory.display());
    match report.outcome {
        Outcome::Unchanged => format!(
            "Nothing to change: {date} is already published in {place}, and stays as it is.\n\
             New options apply from the next day, or once you remove that day's directory.\n"
        ),
        Outcome::DryRun => {
            format!("Dry run: wrote nothing. The archive in {place} would be this on {date}:\n")
        }
        _ if report.built.is_some() => format!("Built the maze of {date} in {place}.\n"),
        _ => format!("Brought the index of {place} up to date; {date} is already published.\n"),
    }
}

fn spelled(days: &[Date]) -> Vec<String> {
    days.iter().map(Date::to_string).collect()
}

//! `warren daily`

use std::num::NonZeroU32;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use warren::internal::{count, nearest};
use warren::puzzle::Plan;
use warren::site::{Daily, DailyReport, FinishCode, Options, Outcome};

use super::summary::{self, Built, row};
use super::upload::{self, Upload};
use crate::cli::args::values::{path, whole};
use crate::cli::console::Reporter;
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, Output};
use crate::cli::{console, files, inputs, json};

/// Build today's maze into an archive with an index, for cron
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file of any text, which decides every day's maze; keep it private
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub(super) secret_file: PathBuf,

    /// The day to build [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<Date>,

    /// Where a day begins at midnight, such as Europe/Berlin [default: the archive's, or UTC]
    #[arg(long, value_name = "NAME", value_parser = zone)]
    zone: Option<TimeZone>,

    /// Your own lines for the index, such as yesterday's winners
    #[arg(long, value_name = "FILE", value_parser = path())]
    news: Option<PathBuf>,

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

fn zone(text: &str) -> Result<TimeZone, String> {
    // The database also answers to `Etc/Unknown`, with a zone that has no name to record.
    if let Ok(zone) = TimeZone::get(text)
        && zone.iana_name().is_some()
    {
        return Ok(zone);
    }
    let names: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    let city = format!("/{}", text.to_lowercase().replace(' ', "_"));
    let mut meant =
        names.iter().map(String::as_str).find(|name| name.to_lowercase().ends_with(&city));
    // A short name such as PST is a slip away from zones that are hours from it.
    if meant.is_none() && text.contains('/') {
        meant = nearest(text, names.iter().map(String::as_str), 2);
    }
    match meant {
        Some(name) => Err(format!("no time zone has that name: did you mean {name}?")),
        None => Err("write an IANA time zone, such as Europe/Berlin or America/Chicago".to_owned()),
    }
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
        files::check_outside_site(&args.secret_file, "the secret file", &output.directory)?;
    }
    let mut daily = read_secret(&args.secret_file)?;
    (daily.date, daily.keep, daily.rotate) = (args.date, args.keep, args.rotate);
    daily.zone.clone_from(&args.zone);
    if let Some(news) = &args.news {
        if files::is_same(news, &args.secret_file)? {
            refuse!("--news names the secret file, which the index would show: choose another");
        }
        daily.news = Some(inputs::news(news)?);
    }

    console::catch_signals()?;
    let mut uploads: Vec<Upload<'_>> = outputs.iter().map(Upload::before_build).collect();
    let reports = build(&daily, &source.plan, &outputs)?;
    if let Some(puzzle) = reports.iter().find_map(|report| report.puzzle.as_ref()) {
        console::tell_notes("", puzzle);
        if !outputs[0].options.dry_run {
            source.save(puzzle)?;
        }
    } else if invocation.sets("maze-file") {
        console::note("the day was already published, so no maze file is saved");
    }
    let play = reports[0].replay.as_ref().map(|(plan, view)| invocation.play_command(plan, *view));
    if invocation.is_on("json") {
        return console::print(json(&reports, &outputs, play.as_deref()));
    }
    let mut text = text(&reports, &outputs);
    if let Some(play) = play {
        text = format!("{text}Play this day's puzzle here; keep its seed to yourself:\n  {play}\n");
    }
    // The later days come from cron, and need no advice.
    uploads.retain(|upload| upload.is_first() && !upload.output.options.dry_run);
    console::print(text + &upload::next_steps(&uploads))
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
    let secret = inputs::read(file, "secret")?;
    let daily = Daily::new(&secret).with_context(|| file.display().to_string())?;
    if files::look(file)?.is_some_and(|found| found.is_file() && found.mode() & 0o004 != 0) {
        console::warn(format_args!("other users can read {}; chmod 600 it", file.display()));
    }
    Ok(daily)
}

/// The keys at the top describe the first output.
fn json(reports: &[DailyReport], outputs: &[Output], play: Option<&str>) -> String {
    let mut archives = Vec::new();
    for (report, output) in reports.iter().zip(outputs) {
        archives.push(archive_json(report, output));
    }
    let mut object = archives[0].clone();
    if let Some(puzzle) = &reports[0].puzzle {
        json::add(&mut object, json::puzzle(puzzle));
    }
    object["play"] = play.into();
    object["outputs"] = archives.into();
    format!("{object}\n")
}

fn archive_json(report: &DailyReport, output: &Output) -> Value {
    let mut object = json!({
        "outcome": json::outcome(report.outcome),
        "date": report.date.to_string(),
        "days": spelled(&report.days),
        "removed": spelled(&report.removed),
        "rsync": upload::rsync(&output.directory),
        "finish_code": report.finish_code.as_ref().map(FinishCode::as_str),
        "out": output.directory.to_string_lossy(),
        "dialect": output.options.dialect.to_string(),
    });
    if let Some((_, site)) = &report.built {
        json::add(&mut object, json::site(site));
    }
    object
}

/// Neighbouring archives that fared alike share a headline and their rows.
fn text(reports: &[DailyReport], outputs: &[Output]) -> String {
    let mut text = String::new();
    let mut outputs = outputs.iter();
    for alike in reports.chunk_by(fared_alike) {
        let outputs: Vec<&Output> = outputs.by_ref().take(alike.len()).collect();
        let first = &alike[0];
        text += &headline(first, &summary::places(outputs.iter().copied()));
        if let Some(code) = &first.finish_code {
            text += &row("finish code", code.as_str());
        }
        if first.outcome == Outcome::Unchanged {
            continue;
        }
        let mut sites = Vec::new();
        for (report, output) in alike.iter().zip(outputs) {
            if let Some((_, report)) = report.built {
                sites.push(Built { output, report });
            }
        }
        if let Some(puzzle) = &first.puzzle {
            text += &summary::built_rows(std::slice::from_ref(puzzle), &sites);
        }
        text += &row("archive", &count(first.days.len() as u64, "day"));
        if !first.removed.is_empty() {
            text += &row("removed", &spelled(&first.removed).join(", "));
        }
    }
    text
}

fn fared_alike(a: &DailyReport, b: &DailyReport) -> bool {
    (a.outcome, a.built.is_some()) == (b.outcome, b.built.is_some())
        && (a.date, &a.finish_code) == (b.date, &b.finish_code)
        && (&a.days, &a.removed) == (&b.days, &b.removed)
}

fn headline(report: &DailyReport, places: &str) -> String {
    let date = report.date;
    match report.outcome {
        Outcome::Unchanged if report.replay.is_some() => {
            format!(
                "Nothing to change: {date} is already published in {places}, and stays as it is.\n"
            )
        }
        Outcome::Unchanged => format!(
            "Nothing to change: {date} is already published in {places}, with another puzzle.\n\
             New options apply from the next day, or once you remove that day's directory.\n"
        ),
        Outcome::DryRun => {
            format!("Dry run: wrote nothing. The archive in {places} would be this on {date}:\n")
        }
        _ if report.built.is_some() => format!("Built the maze of {date} in {places}.\n"),
        _ => format!("Brought the index of {places} up to date; {date} is already published.\n"),
    }
}

fn spelled(days: &[Date]) -> Vec<String> {
    days.iter().map(Date::to_string).collect()
}

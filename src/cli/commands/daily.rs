//! `warren daily`

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::Context;
use jiff::civil::Date;
use serde_json::{Value, json};
use warren::Setting;
use warren::internal::count;
use warren::puzzle::Plan;
use warren::site::{Daily, DailyReport, FinishCode, NewDay, Options, Outcome};

use super::advice;
use super::summary::{self, Built, row};
use crate::cli::console::Reporter;
use crate::cli::failure::{bad_option, refuse};
use crate::cli::invocation::{Invocation, Output, memory};
use crate::cli::settings::{Choices, Layer};
use crate::cli::{console, files, inputs, json};

/// Build today's maze into an archive with an index, for cron
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
The secret decides each maze, so --seed, --maze and --spoiler are refused.

Examples:
  (umask 077; openssl rand -base64 32 > ~/.warren-secret)
  warren daily --secret-file ~/.warren-secret --base '/~ada/daily' --out ~/public_gopher/daily
  warren daily --secret-file ~/.warren-secret --rotate --finish-code --dialect gemini";

pub(super) fn run(invocation: &Invocation) -> anyhow::Result<()> {
    let settings = &invocation.settings;
    if settings.has(Setting::Maze) {
        let message = "daily does not take --maze: each day's maze comes from the secret; drop it";
        return Err(bad_option(Setting::Maze, invocation.spell(message)?));
    }
    let outputs = invocation.outputs()?;
    let mut recalled = Vec::new();
    for output in &outputs {
        let mut layer = output.recalled.clone();
        if let Some(record) = &output.record {
            layer.overlay(&memory::recall_for_daily(record, settings))?;
        }
        recalled.push(layer);
    }
    let rotates = recalled.iter().chain([settings]).any(|layer| layer.is_on(Setting::Rotate));
    if rotates && settings.has(Setting::MazeFile) {
        let message = "--rotate and --maze-file cannot both hold: a hex file holds no rules and no \
                       pieces; drop the second, or give --no-rotate";
        return Err(bad_option(Setting::MazeFile, invocation.spell(message)?));
    }
    let source = invocation.level()?;
    let daily = todays_run(settings)?;

    console::catch_signals()?;
    let reports = build(&daily, &source.plan, &outputs)?;
    if let Some(NewDay { puzzle, .. }) = reports.iter().find_map(|report| report.built.as_ref()) {
        source.tell_notes("", puzzle);
        if !outputs[0].options.dry_run {
            source.save(puzzle)?;
        }
    } else if settings.has(Setting::MazeFile) {
        console::note("the day was already published, so no maze file is saved");
    }
    let play = reports[0].replay.as_ref().map(|(plan, view)| invocation.play_command(plan, *view));
    if settings.is_on(Setting::Json) {
        return console::print(json(&reports, &outputs, play.as_deref()));
    }
    let mut text = text(&reports, &outputs);
    for (output, recalled) in outputs.iter().zip(&recalled) {
        text += &summary::recalled_lines(output, recalled);
    }
    if let Some(play) = play {
        text = format!("{text}Play this day's puzzle here; keep its seed to yourself:\n  {play}\n");
    }
    // The later days come from cron, and need no advice.
    let mut new: Vec<&Output> = outputs.iter().collect();
    new.retain(|output| output.record.is_none() && !output.options.dry_run);
    console::print(text + &advice::next_steps(&new))
}

/// The progress bar goes with the reporter, and is gone when this returns.
fn build(daily: &Daily, plan: &Plan, outputs: &[Output]) -> anyhow::Result<Vec<DailyReport>> {
    let reporter = Reporter::new();
    let archives: Vec<(&Options, &Path)> =
        outputs.iter().map(|output| (&output.options, &*output.directory)).collect();
    daily.build(plan, &archives, &reporter).map_err(|error| Output::blame_one_of(outputs, error))
}

/// Reads the secret and the news.
fn todays_run(settings: &Layer) -> anyhow::Result<Daily> {
    let Some(secret) = settings.path(Setting::SecretFile) else {
        refuse!("daily needs --secret-file FILE: `warren daily --help` shows how to make one");
    };
    let name = secret.display();
    let mut daily = Daily::new(inputs::secret(&secret)?).with_context(|| name.to_string())?;
    if files::look(&secret)?.is_some_and(|found| found.is_file() && found.mode() & 0o004 != 0) {
        console::warn(format_args!("other users can read {name}; chmod 600 it"));
    }
    let Choices { date, zone, keep, rotate, .. } = settings.choices()?;
    (daily.date, daily.zone, daily.keep, daily.rotate) = (date, zone, keep, rotate);
    if let Some(news) = settings.path(Setting::News) {
        daily.news = Some(inputs::words(&news, Setting::News)?);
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
    if let Some(NewDay { puzzle, .. }) = &reports[0].built {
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
        "rsync": advice::rsync(&output.directory),
        "finish_code": report.finish_code.as_ref().map(FinishCode::as_str),
        "out": output.directory.to_string_lossy(),
        "dialect": output.options.dialect.to_string(),
    });
    if let Some(day) = &report.built {
        json::add(&mut object, json::site(&day.report));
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
            if let Some(NewDay { report, .. }) = report.built {
                sites.push(Built { output, report });
            }
        }
        if let Some(NewDay { puzzle, .. }) = &first.built {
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
             New options apply from the next day, or once `warren clean` has taken that day down.\n"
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

//! What a run of `daily` did, in words or as JSON.

use jiff::civil::Date;
use serde_json::{Value, json};
use warren::internal::{count, in_fives};
use warren::site::{DailyReport, FinishCode, Listing, NewDay, Outcome};

use super::advice;
use super::summary::{self, Built, row};
use crate::cli::invocation::Output;
use crate::cli::json;

/// The keys at the top describe the first output.
pub(super) fn json(reports: &[DailyReport], outputs: &[Output], play: Option<&str>) -> String {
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
        "added": spelled(&added(report)),
        "rsync": advice::rsync(&output.directory),
        "finish_code": report.finish_code.as_ref().map(FinishCode::as_str),
        "out": output.directory.to_string_lossy(),
        "dialect": output.options.dialect.to_string(),
    });
    if let Some(day) = &report.built {
        json::add(&mut object, json::site(&day.report));
    }
    if report.outcome == Outcome::DryRun {
        object["season"] = report.listings.iter().map(|day| day_json(day, report)).collect();
    }
    object
}

fn day_json(day: &Listing, report: &DailyReport) -> Value {
    let solution = day.solution.as_ref();
    let links = solution.map(|it| it.links.iter().map(|step| step.letter()).collect::<String>());
    json!({
        "date": day.date.to_string(),
        "state": state(day, report),
        "title": day.title,
        "puzzle": day.puzzle,
        "moves": solution.map(|solution| solution.moves),
        "solution": links,
        "finish_code": solution.and_then(|it| it.code.as_ref()).map(FinishCode::as_str),
    })
}

/// Neighbouring archives that fared alike share a headline and their rows.
pub(super) fn text(reports: &[DailyReport], outputs: &[Output]) -> String {
    let mut text = String::new();
    let mut outputs = outputs.iter();
    for alike in reports.chunk_by(fared_alike) {
        let outputs: Vec<&Output> = outputs.by_ref().take(alike.len()).collect();
        let first = &alike[0];
        text += &headline(first, &summary::places(outputs.iter().copied()));
        if let Some(code) = &first.finish_code {
            text += &row("finish code", code.as_str());
        }
        if first.outcome != Outcome::Unchanged {
            text += &rows(alike, &outputs);
        }
    }
    text
}

/// What changed in some archives that fared alike.
fn rows(alike: &[DailyReport], outputs: &[&Output]) -> String {
    let first = &alike[0];
    let mut sites = Vec::new();
    for (report, output) in alike.iter().zip(outputs) {
        if let Some(NewDay { report, .. }) = report.built {
            sites.push(Built { output, report });
        }
    }
    let mut text = String::new();
    if let Some(NewDay { puzzle, .. }) = &first.built {
        text += &summary::built_puzzle_rows(puzzle, &sites);
        text += &summary::dry_run_rows(&sites);
    }
    for day in &first.missed {
        text += &row("also built", &day.date.to_string());
    }
    text += &row("archive", &count(first.days.len() as u64, "day"));
    if !first.removed.is_empty() {
        text += &row("removed", &spelled(&first.removed).join(", "));
    }
    if first.outcome == Outcome::DryRun && !first.listings.is_empty() {
        text += "The days and their answers, which are for you alone:\n";
        text += &day_lines(first);
    }
    text
}

/// A line for each day: whether it is published, its code, its name, and the links that win it.
pub(super) fn day_lines(report: &DailyReport) -> String {
    let mut lines = String::new();
    for day in &report.listings {
        let mut parts = vec![format!("{} {:9}", day.date.strftime("%F %a"), state(day, report))];
        let solution = day.solution.as_ref();
        parts.extend(solution.and_then(|it| it.code.as_ref()).map(ToString::to_string));
        parts.push(day.name());
        if let Some(solution) = solution {
            parts.push(format!("{}: {}", count(solution.moves, "move"), in_fives(&solution.links)));
        }
        lines.extend(["  ", &parts.join("  "), "\n"]);
    }
    lines
}

fn state(day: &Listing, report: &DailyReport) -> &'static str {
    if report.new_days().any(|new| new.date == day.date) {
        "due"
    } else if report.days.contains(&day.date) {
        "published"
    } else {
        "coming"
    }
}

fn added(report: &DailyReport) -> Vec<Date> {
    report.new_days().map(|day| day.date).collect()
}

/// A day keeps the code that it was published with, so that may differ from archive to archive.
fn fared_alike(a: &DailyReport, b: &DailyReport) -> bool {
    a.outcome == b.outcome
        && added(a) == added(b)
        && a.days == b.days
        && a.removed == b.removed
        && a.finish_code == b.finish_code
        && (a.outcome != Outcome::DryRun || day_lines(a) == day_lines(b))
}

fn headline(report: &DailyReport, places: &str) -> String {
    let date = report.date;
    let no_puzzle = match report.next {
        Some(next) => format!("{date} has no puzzle, and the next is on {next}"),
        None => format!("{date} has no puzzle, and no more are to come"),
    };
    let has_puzzle = report.days.contains(&date);
    match report.outcome {
        Outcome::Unchanged if !has_puzzle => {
            format!("Nothing to change in {places}: {no_puzzle}.\n")
        }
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
        _ if !has_puzzle => format!("Brought the index of {places} up to date; {no_puzzle}.\n"),
        _ if report.built.is_some() => format!("Built the maze of {date} in {places}.\n"),
        _ => format!("Brought the index of {places} up to date; {date} is already published.\n"),
    }
}

fn spelled(days: &[Date]) -> Vec<String> {
    days.iter().map(Date::to_string).collect()
}

//! What `daily` prints, as text or as JSON. There is a report for each output.

use jiff::civil::Date;
use serde_json::{Value, json};
use warren::internal::count;
use warren::site::{DailyReport, FinishCode, Outcome};

use super::summary::{self, row};
use crate::cli::invocation::Output;
use crate::cli::json::{self, Object};
use crate::cli::upload;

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

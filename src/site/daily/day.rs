//! A day of an archive: one that is about to be written, and one that is published.

use std::path::Path;

use jiff::civil::Date;

use super::rotation::Fare;
use crate::draw::Style;
use crate::page::{Format, SiteFacts};
use crate::puzzle::Move;
use crate::site::operator_text::OperatorText;
use crate::site::{Error, FinishCode, Note, Options, Progress, Stride, Walker};
use crate::store::Marker;

/// Begins the line of a day's marker that has its puzzle's name. The facts lack the difficulty.
pub(super) const PUZZLE_LINE: &str = "puzzle ";

/// A day lies below the archive's base, has its date in its title, and links back to the index.
pub(super) fn options(archive: &Options, date: Date, fare: Option<Fare>) -> Result<Options, Error> {
    let base = archive.base.to_directory();
    let title = OperatorText::new(archive, Format::One, Style::Classic)?.title;
    let mut day = Options {
        base: base.join(&date.to_string()),
        title: Some(format!("{title}, {date}")),
        home: Some(base),
        // Its code must be keyed by its own seed, or every day would have the same.
        seed: None,
        is_day: true,
        ..archive.clone()
    };
    if let Some(fare) = fare {
        fare.set_options(&mut day);
    }
    Ok(day)
}

/// The marker of a published day. `None` unless the directory has that of a site.
pub(super) fn marker_of(path: &Path) -> Result<Option<Marker>, Error> {
    Ok(Marker::load(path)?.ok().filter(|marker| marker.facts().is_some()))
}

/// What the index says of a day.
#[derive(Debug)]
pub(super) struct IndexEntry {
    pub(super) date: Date,
    pub(super) puzzle: Option<String>,
    pub(super) format: Format,
    /// Only a past day has one.
    pub(super) answer: Option<DayAnswer>,
}

impl IndexEntry {
    /// A day that has lost its marker is still listed.
    pub(super) fn new(date: Date, marker: Option<&Marker>) -> Self {
        let puzzle = marker.and_then(|marker| marker.line_after(PUZZLE_LINE)).map(str::to_owned);
        let format = marker.and_then(Marker::facts).map_or(Format::One, |facts| facts.first.format);
        Self { date, puzzle, format, answer: None }
    }
}

/// It is read from the day's own pages, so it is right even if the options or the secret have changed.
#[derive(Debug)]
pub(super) struct DayAnswer {
    pub(super) links: Vec<Move>,
    pub(super) stride: Stride,
    pub(super) code: Option<FinishCode>,
}

impl DayAnswer {
    /// Walks a published day, and warns if it is damaged, as one without its marker is.
    pub(super) fn read(
        path: &Path,
        facts: Option<&SiteFacts>,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, Error> {
        progress.go_on()?;
        let Some(facts) = facts else {
            progress.note(Note::DayDamaged(path.to_owned()));
            return Ok(None);
        };
        let verdict = Walker::new().check_directory(path)?;
        if !verdict.faults.is_empty() {
            progress.note(Note::DayDamaged(path.to_owned()));
        }
        let Some(links) = verdict.solution else { return Ok(None) };
        let code = verdict.finish_code.map(FinishCode::as_read);
        Ok(Some(Self { links, stride: facts.first.stride, code }))
    }
}

//! What the index, the feed and a report tell of a day. It comes from the day's own marker and pages,
//! so it stays right when the options or the secret change.

use jiff::civil::Date;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::rotation;
use crate::page::{BuildId, Facts, Plain};
use crate::puzzle::Move;
use crate::site::FinishCode;
use crate::site::payload::NewSite;
use crate::store::Marker;
use crate::walk::Answer;
use crate::words::count;

// These begin lines of a day's marker. The facts have no title and no difficulty.
const PUZZLE_LINE: &str = "puzzle ";
const TITLE_LINE: &str = "title ";
const BUILD_LINE: &str = "build ";
/// In a marker, a comma would begin another fact.
const ESCAPED: &AsciiSet = &CONTROLS.add(b',').add(b'%');
/// A link's label cannot be wrapped, so it has no more of a title than this.
const TITLE_CHARACTERS: usize = 60;

/// One day of an archive.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Listing {
    /// Its date.
    pub date: Date,
    /// The start of its own title, if it has one.
    pub title: Option<String>,
    /// What its puzzle is called, such as `ice, easy`. `None` if its marker is lost or another day's.
    pub puzzle: Option<String>,
    /// `None` if it is too damaged to tell, or is yet to come and was not searched for.
    pub solution: Option<Solution>,
    /// That of its pages, if they are for the web and have one.
    pub(super) build: Option<BuildId>,
}

/// How a day is won.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solution {
    /// The fewest moves that win.
    pub moves: u32,
    /// The links that make those moves.
    pub links: Vec<Move>,
    /// The code on its winning page, if it has one.
    pub code: Option<FinishCode>,
    /// Those of its first level.
    pub(super) facts: Facts,
}

impl Listing {
    pub(super) fn new(date: Date, title: Option<String>, puzzle: Option<String>) -> Self {
        let mut listing = Self { date, title, puzzle, solution: None, build: None };
        if let Some(title) = &mut listing.title
            && title.chars().count() > TITLE_CHARACTERS
        {
            *title = title.chars().take(TITLE_CHARACTERS - 3).collect::<String>() + "...";
        }
        listing
    }

    /// The lines from which a day's marker gives its title, its puzzle's name and its build again.
    pub(super) fn marker_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(puzzle) = &self.puzzle {
            lines.push(format!("{PUZZLE_LINE}{puzzle}"));
        }
        if let Some(title) = &self.title {
            lines.push(format!("{TITLE_LINE}{}", utf8_percent_encode(title, ESCAPED)));
        }
        if let Some(BuildId(number)) = self.build {
            lines.push(format!("{BUILD_LINE}{number}"));
        }
        lines
    }

    /// It is read from its marker as a published day is, so that the next run lists it alike.
    pub(super) fn of_new_day(day: &NewSite<'_>) -> Self {
        let (site, marker) = (day.content.site, &day.content.marker);
        let first = &site.levels[0];
        let (links, moves) = (first.layout.winning_links(), first.frame.fewest_moves);
        let code = site.finish_code().map(ToString::to_string);
        Self::of_marker(day.date, marker, Some(Answer { links, moves, code }))
    }

    pub(super) fn of_marker(date: Date, marker: &Marker, answer: Option<Answer>) -> Self {
        let Some(facts) = marker.facts() else { return Self::new(date, None, None) };
        let facts = facts.first.clone();
        let title = marker.line_after(TITLE_LINE).map(percent_decode_str);
        let title = title.map(|title| Plain::line(title.decode_utf8_lossy()).into_string());
        let puzzle = match marker.line_after(PUZZLE_LINE) {
            Some(name) => Plain::line(name).into_string(),
            // A day that `build` wrote has no such line.
            None => rotation::name(facts.game, facts.view, None),
        };
        let mut listing = Self::new(date, title, Some(puzzle));
        listing.build = marker.line_after(BUILD_LINE).and_then(|id| id.parse().ok()).map(BuildId);
        if let Some(Answer { links, moves, code }) = answer {
            let code = code.map(FinishCode::as_read);
            listing.solution = Some(Solution { moves, links, code, facts });
        }
        listing
    }

    /// Its title and its puzzle, as far as they are known: `The Cellar (ice, easy)`.
    pub fn name(&self) -> String {
        let mut parts = Vec::from_iter(self.title.clone());
        parts.extend(self.puzzle.as_ref().map(|puzzle| format!("({puzzle})")));
        parts.join(" ")
    }

    /// Its name after its date, however that is spelled.
    pub(super) fn name_after(&self, date: &str) -> String {
        let colon = if self.title.is_some() { ":" } else { "" };
        format!("{date}{colon} {}", self.name())
    }

    /// The same and the target. A day that is too damaged to tell its answer has its date alone.
    pub(super) fn label(&self, date: &str) -> String {
        match &self.solution {
            Some(solution) => {
                format!("{}, {}", self.name_after(date), count(solution.moves, "move"))
            }
            None => date.to_owned(),
        }
    }
}

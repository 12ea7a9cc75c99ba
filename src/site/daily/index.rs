//! The page above an archive's days, and the page of past days' answers.

use jiff::civil::Date;

use super::calendar::Calendar;
use super::rotation;
use crate::draw::Style;
use crate::page::{Dialect, Facts, Item, LinkRole, Target, TextRole, View, wording};
use crate::puzzle::Move;
use crate::site::content::Content;
use crate::site::operator_text::OperatorText;
use crate::site::page_writer::PageWriter;
use crate::site::{FinishCode, Options, Stride};
use crate::store::{Marker, Top, TopFile};
use crate::walk::Answer;
use crate::words::count;

/// Begins the line of a day's marker that has its puzzle's name. The facts lack the difficulty.
pub(super) const PUZZLE_LINE: &str = "puzzle ";

/// What the index tells of a day. All of it is known to be of one site.
#[derive(Debug)]
pub(super) struct DayListing {
    /// Its puzzle's name.
    name: String,
    /// Those of its first level.
    pub(super) facts: Facts,
    /// The fewest moves that win.
    moves: u32,
    /// The links that make those moves.
    links: Vec<Move>,
    pub(super) code: Option<FinishCode>,
}

impl DayListing {
    pub(super) fn of_new_day(day: &Content<'_>) -> Self {
        let first = &day.site.levels[0];
        Self {
            name: name_of(&day.marker, &first.facts),
            facts: first.facts.clone(),
            moves: first.frame.fewest_moves,
            links: first.layout.winning_links(),
            code: day.site.finish_code().cloned(),
        }
    }

    /// `None` if the marker is no site's.
    pub(super) fn of_published_day(marker: &Marker, answer: Answer) -> Option<Self> {
        let facts = marker.facts()?.first.clone();
        let Answer { links, moves, code } = answer;
        let (name, code) = (name_of(marker, &facts), code.map(FinishCode::as_read));
        Some(Self { name, facts, moves, links, code })
    }

    /// Its letters and its code, indented.
    fn answer(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.facts.stride == Stride::Fork {
            let links = count(self.links.len() as u64, "link");
            lines.push(format!("  Each link follows its corridor, so that is {links}:"));
        }
        lines.extend(wording::spell(&self.links));
        if let Some(code) = &self.code {
            lines.push(format!("  finish code {code}"));
        }
        lines
    }
}

/// A day that `build` wrote has no name in its marker.
fn name_of(marker: &Marker, facts: &Facts) -> String {
    match marker.line_after(PUZZLE_LINE) {
        Some(name) => name.to_owned(),
        None => rotation::name(facts.game, facts.view, None),
    }
}

#[derive(Debug)]
pub(super) struct IndexEntry {
    pub(super) date: Date,
    /// A day that is too damaged to tell its answer is listed by its date alone.
    pub(super) listing: Option<DayListing>,
}

impl IndexEntry {
    /// What follows its date in a label: ` (ice, easy), 9 moves`.
    fn puzzle_and_target(&self) -> String {
        match &self.listing {
            Some(listing) => format!(" ({}), {}", listing.name, count(listing.moves, "move")),
            None => String::new(),
        }
    }

    fn weekday(&self) -> String {
        self.date.strftime("%A").to_string()
    }

    fn label(&self) -> String {
        format!("{} {}{}", self.weekday(), self.date, self.puzzle_and_target())
    }

    fn target(&self) -> Target<'static> {
        Target::inside(format!("{}/", self.date))
    }
}

struct PastDay<'a> {
    day: &'a IndexEntry,
    listing: &'a DayListing,
}

pub(super) struct Index<'a> {
    pub(super) options: &'a Options,
    pub(super) calendar: &'a Calendar,
    /// The newest day that has come. The days before it are past.
    pub(super) newest: Date,
    /// Lines that each end in a line feed.
    pub(super) news: Option<&'a str>,
    /// Oldest first.
    pub(super) days: &'a [IndexEntry],
}

impl Index<'_> {
    pub(super) fn top(&self) -> Top {
        // The classic style keeps a title of any length in the heading, and an index has no moves
        // for it to push down.
        let text = OperatorText::new(self.options, Style::Classic);
        let page_writer = PageWriter::new(self.options);
        let mut files = Vec::new();

        let mut items = Vec::new();
        if !text.banner.is_empty() {
            items.push(Item::figure(&text.banner, ""));
        }
        items.extend(heading(&text, "a new maze every day"));
        self.add_days(&mut items);
        let past_days = self.past_days();
        if !past_days.is_empty() {
            let name = self.options.dialect.solutions_name();
            let content = self.solutions_page(&text, &past_days, &page_writer);
            files.push(TopFile { name, content });
            let (label, target) = ("Solutions of past days", Target::inside(name));
            items.extend([Item::blank(), Item::link_as(LinkRole::Document, label, target)]);
        }
        items.push(Item::blank());
        items.extend(self.kinds().into_iter().map(Item::text));
        if let Some(home) = self.options.home_target() {
            items.extend([Item::blank(), Item::link(wording::HOME, home)]);
        }

        files.extend(page_writer.top_files(&items));
        Top { files, directories: self.days.iter().map(|day| day.date.to_string()).collect() }
    }

    /// Newest first.
    fn listed_days(&self) -> impl Iterator<Item = &IndexEntry> {
        self.days.iter().rev().filter(|day| self.calendar.has_come(day.date))
    }

    /// Today's maze, the news, and the archive. The newest day stands in for a missing today.
    fn add_days<'i>(&'i self, items: &mut Vec<Item<'i>>) {
        let (mut first, mut earlier) = (None, Vec::new());
        for day in self.listed_days() {
            if day.date == self.newest {
                first = Some(Item::link_as(LinkRole::Today, self.label(day), day.target()));
            } else {
                earlier.push(Item::link(self.label(day), day.target()));
            }
        }
        items.push(Item::blank());
        items.extend(first);
        let zone = self.calendar.zone_name();
        items.push(Item::text(format!("The next puzzle comes at midnight ({zone}).")));
        if let Some(news) = self.news.filter(|news| !news.is_empty()) {
            items.push(Item::blank());
            items.extend(Item::lines_as(TextRole::Story, news));
        }
        if !earlier.is_empty() {
            items.extend([Item::blank(), Item::heading("Archive")]);
            items.extend(earlier);
        }
    }

    fn label(&self, day: &IndexEntry) -> String {
        if self.options.dialect == Dialect::Gemini {
            // A feed reader takes a link whose label begins with a date for an entry, and would take
            // a label that changed at midnight for an update.
            format!("{} {}{}", day.date, day.weekday(), day.puzzle_and_target())
        } else if day.date == self.calendar.today {
            format!("Today: {}", day.label())
        } else {
            day.label()
        }
    }

    /// A line for each kind of puzzle that is listed.
    fn kinds(&self) -> Vec<&'static str> {
        let mut lines = Vec::new();
        for listing in self.listed_days().filter_map(|day| day.listing.as_ref()) {
            let Facts { game, view, .. } = listing.facts;
            lines.extend(game.lessons().iter().map(|lesson| lesson.in_a_line));
            if game.is_plain() {
                lines.push("Maze: find the way from the start to the finish.");
            } else if view == View::Fog {
                lines.push("Fog: most of the map is hidden.");
            }
        }
        // In the order of the alphabet, they keep their places from day to day.
        lines.sort_unstable();
        lines.dedup();
        lines.push("Beside each day are the fewest moves that win it.");
        lines
    }

    /// Newest first.
    fn past_days(&self) -> Vec<PastDay<'_>> {
        let mut past_days = Vec::new();
        for day in self.days.iter().rev().filter(|day| day.date < self.newest) {
            if let Some(listing) = &day.listing {
                past_days.push(PastDay { day, listing });
            }
        }
        past_days
    }

    /// On Gopher it is plain text, since a directory can have only one menu.
    fn solutions_page(
        &self,
        text: &OperatorText,
        past_days: &[PastDay<'_>],
        page_writer: &PageWriter,
    ) -> String {
        let has_waits = past_days.iter().any(|past| past.listing.links.contains(&Move::Wait));
        let waiting = if has_waits { ", Z wait" } else { "" };
        let mut items = heading(text, "solutions of past days");
        items.push(Item::text(format!(
            "Each letter is a link: N north, E east, S south, W west{waiting}."
        )));
        for PastDay { day, listing } in past_days {
            items.extend([
                Item::blank(),
                Item::link_as(LinkRole::Solved, day.label(), day.target()),
            ]);
            for line in listing.answer() {
                items.push(Item::text_as(TextRole::Solution, line));
            }
        }
        if self.options.dialect.is_gopher() {
            return plain_text(&items);
        }
        items.extend([Item::blank(), Item::link(wording::ALL_DAYS, Target::inside(""))]);
        page_writer.document(&items)
    }
}

fn heading<'a>(text: &'a OperatorText, subject: &str) -> Vec<Item<'a>> {
    text.heading(subject.to_owned(), subject.len())
}

fn plain_text(items: &[Item<'_>]) -> String {
    let mut file = String::new();
    for item in items {
        match item {
            Item::Text(text) => file.extend([&text.line(), "\n"]),
            Item::Art(art) => file.push_str(art.lines.as_str()),
            Item::Link(link) => file.extend([&link.label, "\n"]),
        }
    }
    file
}

/// A file at the top of an archive, less what it tells of a day. The options that worded it are not
/// known, so it cannot be made anew.
pub(super) fn without_day(file: TopFile, day: Date, dialect: Dialect) -> TopFile {
    let TopFile { name, content } = file;
    // The index has a line for each day, and the page of solutions a paragraph below its heading.
    let (end, sign) = if name == dialect.solutions_name() {
        ("\n\n", day.to_string())
    } else {
        ("\n", format!("{day}/"))
    };
    let mut rest = String::new();
    for part in content.split_inclusive(end) {
        if rest.is_empty() || !part.contains(&sign) {
            rest += part;
        }
    }
    TopFile { name, content: rest }
}

//! The page above an archive's days, and the page of past days' answers.

use jiff::civil::Date;

use super::archive::PUZZLE_LINE;
use super::calendar::Calendar;
use crate::draw::Style;
use crate::page::{Dialect, Format, Item, Role, SiteFacts, Target, View, names, wording};
use crate::puzzle::Move;
use crate::site::content::{Content, PageWriter};
use crate::site::operator_text::OperatorText;
use crate::site::{Error, FinishCode, Options, Stride};
use crate::store::{Marker, Top, TopFile};
use crate::words::count;

/// What is known of a day. One that is damaged, or has lost its marker, is still listed.
#[derive(Debug)]
pub(super) struct IndexEntry {
    pub(super) date: Date,
    /// Its puzzle's name, unless it is a plain maze.
    name: Option<String>,
    pub(super) facts: Option<SiteFacts>,
    /// The fewest moves that win.
    pub(super) moves: Option<u32>,
    /// The links that make those moves.
    pub(super) links: Option<Vec<Move>>,
    pub(super) code: Option<FinishCode>,
}

impl IndexEntry {
    pub(super) fn new(date: Date, marker: Option<&Marker>) -> Self {
        let name = marker.and_then(|marker| marker.line_after(PUZZLE_LINE)).map(str::to_owned);
        let facts = marker.and_then(Marker::facts).cloned();
        Self { date, name, facts, moves: None, links: None, code: None }
    }

    pub(super) fn of_new_day(date: Date, day: &Content<'_>) -> Self {
        let moves = Some(day.site.levels[0].layout.fewest_moves());
        Self { moves, code: day.site.finish_code().cloned(), ..Self::new(date, Some(&day.marker)) }
    }

    fn is_by_forks(&self) -> bool {
        self.facts.as_ref().is_some_and(|facts| facts.first.stride == Stride::Fork)
    }

    /// What follows its date in a label: ` (ice, easy), 9 moves`.
    fn puzzle_and_target(&self) -> String {
        let name = self.name.as_deref().unwrap_or("maze");
        match self.moves {
            Some(moves) => format!(" ({name}), {}", count(moves, "move")),
            None => format!(" ({name})"),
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

/// A past day, and the links that win it.
struct Answer<'a> {
    day: &'a IndexEntry,
    links: &'a [Move],
}

pub(super) struct Index<'a> {
    pub(super) options: &'a Options,
    pub(super) calendar: &'a Calendar,
    pub(super) style: Style,
    /// Lines that each end in a line feed.
    pub(super) news: Option<&'a str>,
    /// Oldest first.
    pub(super) days: &'a [IndexEntry],
}

impl Index<'_> {
    /// An archive that release 1 could have written stays format 1.
    pub(super) fn format(&self) -> Format {
        let mut facts = self.days.iter().filter_map(|day| day.facts.as_ref());
        let is_as_released = facts.all(|facts| facts.first.format == Format::One)
            && self.style == Style::Classic
            && self.options.dialect.is_gopher()
            && !self.options.finish_code
            && self.news.is_none()
            && self.calendar.zone_line().is_none();
        if is_as_released { Format::One } else { Format::Three }
    }

    pub(super) fn top(&self) -> Result<Top, Error> {
        // The classic style keeps a title of any length in the heading, and an index has no moves
        // for it to push down.
        let text = OperatorText::new(self.options, self.format(), Style::Classic)?;
        let page_writer = PageWriter::new(self.options, self.style, self.format());
        let mut files = Vec::new();

        let mut items = Vec::new();
        if !text.banner.is_empty() {
            items.push(Item::art(&text.banner, "", ""));
        }
        items.extend(heading(&text, "a new maze every day"));
        self.add_days(&mut items);
        let answers = self.answers();
        if self.format() == Format::One {
            add_answers_as_released(&answers, &mut items);
        } else {
            if !answers.is_empty() {
                let name = names::solutions(self.options.dialect);
                let content = self.solutions_page(&text, &answers, &page_writer);
                files.push(TopFile { name, content });
                let (label, target) = ("Solutions of past days", Target::inside(name));
                items.extend([Item::blank(), Item::link_as(Role::Document, label, target)]);
            }
            items.push(Item::blank());
            items.extend(self.kinds().into_iter().map(Item::text));
        }
        if let Some(home) = self.options.home_target() {
            items.extend([Item::blank(), Item::link(wording::HOME, home)]);
        }

        files.extend(page_writer.top_files(&items));
        Ok(Top { files, directories: self.days.iter().map(|day| day.date.to_string()).collect() })
    }

    /// Newest first.
    fn listed_days(&self) -> impl Iterator<Item = &IndexEntry> {
        self.days.iter().rev().filter(|day| self.calendar.is_listed(day.date))
    }

    /// Today's maze, the news, and the archive. The day that was asked for stands in for a missing
    /// today, and in format 1 follows it.
    fn add_days<'i>(&'i self, items: &mut Vec<Item<'i>>) {
        let format = self.format();
        let has_today = self.days.iter().any(|day| day.date == self.calendar.today);
        let (mut first, mut earlier) = (Vec::new(), Vec::new());
        for day in self.listed_days() {
            let label = self.label(day, format);
            if day.date == self.calendar.today {
                first.insert(0, Item::link_as(Role::Today, label, day.target()));
            } else if day.date == self.calendar.date && (format == Format::One || !has_today) {
                first.push(Item::link_as(Role::Today, label, day.target()));
            } else {
                earlier.push(Item::link(label, day.target()));
            }
        }
        items.push(Item::blank());
        items.extend(first);
        if format != Format::One {
            let zone = self.calendar.zone_name();
            items.push(Item::text(format!("The next puzzle comes at midnight ({zone}).")));
        }
        if let Some(news) = self.news.filter(|news| !news.is_empty()) {
            items.push(Item::blank());
            items.extend(news.lines().map(Item::text));
        }
        if !earlier.is_empty() {
            items.extend([Item::blank(), Item::heading("Archive")]);
            items.extend(earlier);
        }
    }

    fn label(&self, day: &IndexEntry, format: Format) -> String {
        let (date, is_today) = (day.date, day.date == self.calendar.today);
        match format {
            Format::One if is_today => format!("Today: the maze of {date}"),
            Format::One => format!("The maze of {date}"),
            // A feed reader takes a link whose label begins with a date for an entry, and would take
            // a label that changed at midnight for an update.
            _ if self.options.dialect == Dialect::Gemini => {
                format!("{date} {}{}", day.weekday(), day.puzzle_and_target())
            }
            _ if is_today => format!("Today: {}", day.label()),
            _ => day.label(),
        }
    }

    /// A line for each kind of puzzle that is listed.
    fn kinds(&self) -> Vec<&'static str> {
        let mut lines = Vec::new();
        for facts in self.listed_days().filter_map(|day| day.facts.as_ref()) {
            let (game, view) = (facts.first.game, facts.first.view);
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
    fn answers(&self) -> Vec<Answer<'_>> {
        let mut answers = Vec::new();
        for day in self.days.iter().rev().filter(|day| self.calendar.is_past(day.date)) {
            if let Some(links) = &day.links {
                answers.push(Answer { day, links });
            }
        }
        answers
    }

    /// On Gopher it is plain text, since a directory can have only one menu.
    fn solutions_page(
        &self,
        text: &OperatorText,
        answers: &[Answer<'_>],
        page_writer: &PageWriter,
    ) -> String {
        const SUBJECT: &str = "solutions of past days";
        let has_waits = answers.iter().any(|answer| answer.links.contains(&Move::Wait));
        let waiting = if has_waits { ", Z wait" } else { "" };
        let key = format!("Each letter is a link: N north, E east, S south, W west{waiting}.");
        if self.options.dialect.is_gopher() {
            let mut file = text.heading(SUBJECT, SUBJECT.len()) + &key + "\n";
            for answer in answers {
                file.extend(["\n", &answer.day.label(), "\n", &answer.lines().join("\n"), "\n"]);
            }
            return file;
        }
        let mut items = heading(text, SUBJECT);
        items.push(Item::text(key));
        for answer in answers {
            let link = Item::link_as(Role::Solved, answer.day.label(), answer.day.target());
            items.extend([Item::blank(), link]);
            items.extend(answer.lines().into_iter().map(Item::text));
        }
        items.extend([Item::blank(), Item::link(wording::ALL_DAYS, Target::inside(""))]);
        page_writer.document(&items)
    }
}

impl Answer<'_> {
    /// Its letters and its code, indented.
    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.day.is_by_forks() {
            let links = count(self.links.len() as u64, "link");
            lines.push(format!("  Each link follows its corridor, so that is {links}:"));
        }
        lines.extend(wording::spell(self.links, Format::Three));
        if let Some(code) = &self.day.code {
            lines.push(format!("  finish code {code}"));
        }
        lines
    }
}

/// Format 1 has the answers in the index itself.
fn add_answers_as_released(answers: &[Answer<'_>], items: &mut Vec<Item<'_>>) {
    if !answers.is_empty() {
        items.extend([Item::blank(), Item::text("Solutions")]);
    }
    for Answer { day, links } in answers {
        let noun = if day.is_by_forks() { "link" } else { "move" };
        items.push(Item::text(format!("{}, in {}:", day.date, count(links.len() as u64, noun))));
        items.extend(wording::spell(links, Format::One).into_iter().map(Item::text));
    }
}

fn heading<'a>(text: &OperatorText, subject: &str) -> Vec<Item<'a>> {
    let heading = text.heading(subject, subject.len());
    heading.lines().map(|line| Item::heading(line.to_owned())).collect()
}

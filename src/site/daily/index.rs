//! The page above an archive's days, and the page of past days' answers.

use jiff::ToSpan;
use jiff::civil::Date;

use super::calendar::spelled;
use super::feed::Feed;
use super::listing::{Listing, Solution};
use super::season::Season;
use crate::draw::Style;
use crate::page::{Dialect, Facts, Item, LinkRole, Target, TextRole, View, Whole, names, wording};
use crate::puzzle::Move;
use crate::site::operator_text::OperatorText;
use crate::site::page_writer::PageWriter;
use crate::site::{Answers, ArchiveUrl, Error, Options, Stride};
use crate::store::{Top, TopFile};
use crate::words::count;

struct ToldDay<'a> {
    day: &'a Listing,
    solution: &'a Solution,
}

pub(super) struct Index<'a> {
    pub(super) options: &'a Options,
    pub(super) season: &'a Season<'a>,
    /// The date that it speaks for.
    pub(super) as_of: Date,
    /// The first URL that the archive had.
    pub(super) feed_id: Option<&'a ArchiveUrl>,
    /// Lines that each end in a line feed.
    pub(super) news: Option<&'a str>,
    /// Oldest first.
    pub(super) days: &'a [Listing],
}

impl Index<'_> {
    pub(super) fn top(&self) -> Result<Top, Error> {
        // The classic style keeps a title of any length in the heading, and an index has no moves
        // for it to push down.
        let text = OperatorText::new(self.options, Style::Classic);
        let zone = self.season.calendar.zone_name().to_owned();
        let page_writer = PageWriter::new(self.options, Some(Whole::Archive { zone }));
        let mut files = Vec::new();

        let mut items = Vec::new();
        if !text.banner.is_empty() {
            items.push(Item::figure(&text.banner, ""));
        }
        let has_end = self.season.last_day().is_some();
        let subject = if has_end { "a season of puzzles" } else { "a new maze every day" };
        items.extend(heading(&text, subject));
        self.add_days(&mut items);

        let mut links = Vec::new();
        let told_days = self.told_days();
        if !told_days.is_empty() {
            let name = self.options.dialect.solutions_name();
            let content = self.solutions_page(&text, &told_days, &page_writer);
            files.push(TopFile { name, content });
            links.push(link_to_file("Solutions of past days", name));
        }
        if let (Some(url), Some(id)) = (&self.options.url, self.feed_id) {
            let feed = Feed { url, id, title: &text.title, calendar: &self.season.calendar };
            files.push(feed.file(&self.listed_days())?);
            links.push(link_to_file("Subscribe: an Atom feed of the puzzles", names::FEED));
        }
        add_paragraph(links, &mut items);
        add_paragraph(self.kinds().into_iter().map(Item::text).collect(), &mut items);
        if let Some(home) = self.options.home_target() {
            items.extend([Item::blank(), Item::link(wording::HOME, home)]);
        }

        files.extend(page_writer.top_files(&items));
        Ok(Top { files, directories: self.days.iter().map(|day| day.date.to_string()).collect() })
    }

    /// Newest first.
    fn listed_days(&self) -> Vec<&Listing> {
        self.days.iter().rev().filter(|day| self.season.calendar.has_come(day.date)).collect()
    }

    /// Today's maze, what is to come, the news, and the archive. The newest day stands in for a missing
    /// today.
    fn add_days<'i>(&'i self, items: &mut Vec<Item<'i>>) {
        let listed = self.listed_days();
        items.push(Item::blank());
        if let Some(newest) = listed.first() {
            let role = LinkRole::NewestDay(newest.build);
            items.push(Item::link_as(role, self.label(newest), target(newest)));
        }
        items.extend(self.outlook(!listed.is_empty()).into_iter().map(Item::text));
        if let Some(news) = self.news.filter(|news| !news.is_empty()) {
            items.push(Item::blank());
            items.extend(Item::lines_as(TextRole::Story, news));
        }
        if listed.len() > 1 {
            items.extend([Item::blank(), Item::heading("Archive")]);
        }
        for day in listed.iter().skip(1) {
            items.push(Item::link_as(
                LinkRole::EarlierDay(day.build),
                self.label(day),
                target(day),
            ));
        }
    }

    /// When the next puzzle comes, and the answers. Of a day to come it tells only the date.
    fn outlook(&self, has_begun: bool) -> Vec<String> {
        let (season, zone) = (self.season, self.season.calendar.zone_name());
        let Some(last) = season.last_day() else {
            return vec![format!("The next puzzle comes at midnight ({zone}).")];
        };
        if season.is_over_on(self.as_of) {
            return vec![format!("{}is over. Its puzzles can still be played.", wording::SEASON)];
        }
        let next = match season.next_after(self.as_of).map(spelled) {
            Some(next) if has_begun => format!("The next puzzle comes on {next}."),
            Some(first) => format!("{}begins on {first}.", wording::SEASON),
            None => "There are no more puzzles to come.".to_owned(),
        };
        let answers = if season.answers == Some(Answers::End) {
            format!("The answers are told on {}.", spelled(last.saturating_add(1.day())))
        } else {
            "Each answer is told on the day after its puzzle.".to_owned()
        };
        let end = format!("The last day is {}.", spelled(last));
        vec![next, end, answers, format!("A day begins at midnight ({zone}).")]
    }

    fn label(&self, day: &Listing) -> String {
        if self.options.dialect == Dialect::Gemini {
            // A feed reader takes a link whose label begins with a date for an entry, and would take
            // a label that changed at midnight for an update.
            day.label(&day.date.strftime("%F %A").to_string())
        } else if self.options.dialect.is_gopher() && day.date == self.season.calendar.today {
            format!("Today: {}", label(day))
        } else {
            // A browser may keep a page past midnight, so on the web the script says which is today.
            label(day)
        }
    }

    /// A line for each kind of puzzle that is listed.
    fn kinds(&self) -> Vec<&'static str> {
        let mut lines = Vec::new();
        for solution in self.listed_days().iter().filter_map(|day| day.solution.as_ref()) {
            let Facts { game, view, .. } = solution.facts;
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
        if !lines.is_empty() {
            lines.push("Beside each day are the fewest moves that win it.");
        }
        lines
    }

    /// Newest first.
    fn told_days(&self) -> Vec<ToldDay<'_>> {
        let mut told_days = Vec::new();
        for day in self.days.iter().rev().filter(|day| self.season.is_told(day.date, self.as_of)) {
            if let Some(solution) = &day.solution {
                told_days.push(ToldDay { day, solution });
            }
        }
        told_days
    }

    /// On Gopher it is plain text, since a directory can have only one menu.
    fn solutions_page(
        &self,
        text: &OperatorText,
        told_days: &[ToldDay<'_>],
        page_writer: &PageWriter,
    ) -> String {
        let has_waits = told_days.iter().any(|told| told.solution.links.contains(&Move::Wait));
        let waiting = if has_waits { ", Z wait" } else { "" };
        let mut items = heading(text, "solutions of past days");
        items.push(Item::text(format!(
            "Each letter is a link: N north, E east, S south, W west{waiting}."
        )));
        for ToldDay { day, solution } in told_days {
            items.extend([Item::blank(), Item::link_as(LinkRole::Solved, label(day), target(day))]);
            for line in answer(solution) {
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

fn label(day: &Listing) -> String {
    day.label(&spelled(day.date))
}

fn target(day: &Listing) -> Target<'static> {
    Target::inside(format!("{}/", day.date))
}

fn link_to_file(label: &'static str, name: &'static str) -> Item<'static> {
    Item::link_as(LinkRole::Document, label, Target::inside(name))
}

fn add_paragraph<'a>(paragraph: Vec<Item<'a>>, items: &mut Vec<Item<'a>>) {
    if !paragraph.is_empty() {
        items.push(Item::blank());
        items.extend(paragraph);
    }
}

/// Its letters and its code, indented.
fn answer(solution: &Solution) -> Vec<String> {
    let mut lines = Vec::new();
    if solution.facts.stride == Stride::Fork {
        let links = count(solution.links.len() as u64, "link");
        lines.push(format!("  Each link follows its corridor, so that is {links}:"));
    }
    lines.extend(wording::spell(&solution.links));
    if let Some(code) = &solution.code {
        lines.push(format!("  finish code {code}"));
    }
    lines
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
    // The index and the feed have a line for each day, and the page of solutions a paragraph below
    // its heading.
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

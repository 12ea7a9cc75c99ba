//! The page above an archive's days, and the page of past days' answers.

use jiff::civil::Date;

use super::archive::IndexEntry;
use crate::draw::Style;
use crate::page::{Dialect, Format, Item, Link, Role, Target, names, wording};
use crate::site::content::PageWriter;
use crate::site::operator_text::OperatorText;
use crate::site::{Error, Options, Stride};
use crate::store::{Top, TopFile};
use crate::words::count;

pub(super) struct Index<'a> {
    pub(super) options: &'a Options,
    pub(super) style: Style,
    /// Oldest first.
    pub(super) days: &'a [IndexEntry],
    pub(super) today: Date,
    /// The day that was asked for.
    pub(super) date: Date,
}

impl Index<'_> {
    /// The lowest format that can hold the index and every day.
    pub(super) fn format(&self) -> Format {
        let own = if self.hides_answers() { Format::Two } else { Format::One };
        self.days.iter().map(|day| day.format).fold(own, Format::max)
    }

    /// The classic index shows the answers itself, as it always has.
    fn hides_answers(&self) -> bool {
        let mut answers = self.days.iter().filter_map(|day| day.answer.as_ref());
        let has_codes = self.options.finish_code || answers.any(|answer| answer.code.is_some());
        self.style != Style::Classic || !self.options.dialect.is_gopher() || has_codes
    }

    pub(super) fn top(&self) -> Result<Top, Error> {
        // The classic style keeps a title of any length in the heading, and an index has no moves
        // for it to push down.
        let text = OperatorText::new(self.options, self.format(), Style::Classic)?;
        let page_writer = PageWriter::new(self.options, self.style);
        let mut files = Vec::new();

        let mut items = Vec::new();
        if !text.banner.is_empty() {
            items.push(Item::art(&text.banner, ""));
        }
        items.extend(heading(&text, "a new maze every day"));
        self.add_days(&mut items);
        let answers = self.answers();
        if !answers.is_empty() && self.hides_answers() {
            let name = names::solutions(self.options.dialect);
            files.push(TopFile {
                name,
                content: self.solutions_page(&text, &answers, &page_writer),
            });
            let link = Link {
                role: Role::Document,
                label: "Solutions of past days".into(),
                target: Target::inside(name),
            };
            items.extend([Item::blank(), Item::Link(link)]);
        } else if !answers.is_empty() {
            items.extend([Item::blank(), Item::text("Solutions")]);
            items.extend(answers.iter().map(Item::text));
        }
        if let Some(home) = self.options.home_target() {
            items.extend([Item::blank(), Item::link(wording::HOME, home)]);
        }

        files.extend(page_writer.top_files(&items));
        Ok(Top { files, directories: self.days.iter().map(|day| day.date.to_string()).collect() })
    }

    /// Today's maze, then the one asked for if that is another, then the archive. Days that were
    /// built further ahead are not listed yet.
    fn add_days(&self, items: &mut Vec<Item<'_>>) {
        let (mut first, mut earlier) = (Vec::new(), Vec::new());
        for day in self.days.iter().rev() {
            if day.date == self.today {
                first.insert(0, self.link(day));
            } else if day.date == self.date {
                first.push(self.link(day));
            } else if day.date < self.today.max(self.date) {
                earlier.push(self.link(day));
            }
        }
        items.push(Item::blank());
        items.extend(first);
        if !earlier.is_empty() {
            items.extend([Item::blank(), Item::heading("Archive")]);
            items.extend(earlier);
        }
    }

    fn link(&self, day: &IndexEntry) -> Item<'static> {
        let date = day.date;
        let puzzle = day.puzzle.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let label = if self.options.dialect == Dialect::Gemini {
            // A feed reader takes a link whose label begins with a date for an entry, and would take
            // a label that changed at midnight for an update.
            format!("{date} Maze of the day{puzzle}")
        } else if date == self.today {
            format!("Today: the {}{puzzle}", wording::day(date))
        } else {
            format!("The {}{puzzle}", wording::day(date))
        };
        Item::link(label, Target::inside(format!("{date}/")))
    }

    /// The lines that give each past day's solution and code, newest first.
    fn answers(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for day in self.days.iter().rev() {
            let Some(answer) = &day.answer else { continue };
            let noun = if answer.stride == Stride::Cell { "move" } else { "link" };
            lines.push(format!("{}, in {}:", day.date, count(answer.links.len() as u64, noun)));
            lines.extend(wording::spell(&answer.links));
            if let Some(code) = &answer.code {
                lines.push(format!("  finish code {code}"));
            }
        }
        lines
    }

    /// On Gopher it is plain text, since a directory can have only one menu.
    fn solutions_page(
        &self,
        text: &OperatorText,
        answers: &[String],
        page_writer: &PageWriter,
    ) -> String {
        const SUBJECT: &str = "solutions of past days";
        const KEY: &str = "N, E, S and W are the four ways, and Z is a wait.";
        let answers = answers.join("\n") + "\n";
        if self.options.dialect.is_gopher() {
            return format!("{}{KEY}\n\n{answers}", text.heading(SUBJECT, SUBJECT.len()));
        }
        let mut items = heading(text, SUBJECT);
        items.extend([
            Item::text(KEY),
            Item::art(&answers, ""),
            Item::link("To the archive", Target::inside("")),
        ]);
        page_writer.document(&items)
    }
}

fn heading<'a>(text: &OperatorText, subject: &str) -> Vec<Item<'a>> {
    let heading = text.heading(subject, subject.len());
    heading.lines().map(|line| Item::heading(line.to_owned())).collect()
}

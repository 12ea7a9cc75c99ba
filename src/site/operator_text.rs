//! The operator's own words, made into lines that are safe on a page.
//!
//! Each text here is a run of lines that all end in a line feed, and may be empty.

use std::collections::HashMap;
use std::sync::Arc;

use textwrap::core::display_width;
use twox_hash::XxHash3_128;

use super::{Note, Options};
use crate::draw::Style;
use crate::maze::Cell;
use crate::page::{Dialect, Item, Plain, TextRole, Wrapping};
use crate::words::PAGE_WIDTH;
use crate::{Setting, page, words};

const DEFAULT_TITLE: &str = "The Warren";

/// gophernicus reads a gophermap about 1,000 bytes at a time, and would take the rest of a longer
/// line for a line of its own, which could be a directive.
const LINE_BYTES: usize = 900;

#[derive(Debug)]
pub(super) struct OperatorText {
    /// On one line, however long, and with no line feed.
    pub(super) title: Arc<str>,
    /// Measured only where a heading needs it: on Gopher, for a title of one line.
    title_width: Option<usize>,
    /// The title as a heading has it.
    title_lines: Arc<str>,
    /// A title so long that the compact style sets it under the moves instead.
    pub(super) long_title: Arc<str>,
    /// Ends in a blank line, unless it is empty.
    pub(super) banner: Arc<str>,
    pub(super) intro: String,
    /// In reading order.
    pub(super) rooms: Vec<(Cell, String)>,
    pub(super) finds: Vec<String>,
    pub(super) win_text: Arc<str>,
    pub(super) notes: Vec<Note>,
    wrapping: Wrapping,
}

/// The texts that have been cleaned so far. Every level of every output may have the same title,
/// banner and win text, of a megabyte each.
pub(super) type CleanTexts = HashMap<TextKey, CleanText>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct TextKey {
    part: Part,
    wrapping: Wrapping,
    /// Of the text as it was given.
    hash: u128,
}

#[derive(Debug, Clone)]
pub(super) struct CleanText {
    pub(super) text: Arc<str>,
    pub(super) notes: Vec<Note>,
}

/// The fields of [`OperatorText`] that are shared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Title,
    TitleLines,
    LongTitle,
    Banner,
    WinText,
}

impl OperatorText {
    pub(super) fn new(options: &Options, style: Style) -> Self {
        Self::sharing(options, style, &mut CleanTexts::new())
    }

    pub(super) fn sharing(options: &Options, style: Style, done: &mut CleanTexts) -> Self {
        let wrapping = options.dialect.wrapping();
        let mut cleaner = TextCleaner { wrapping, notes: Vec::new() };
        let title = cleaner.shared(Part::Title, options.title.as_deref(), done);
        let mut title_lines = cleaner.shared(Part::TitleLines, Some(&title), done);
        let mut long_title = Arc::default();
        if style == Style::Compact && title_lines.lines().nth(1).is_some() {
            title_lines = Arc::default();
            long_title = cleaner.shared(Part::LongTitle, Some(&title), done);
        }
        let is_unbroken = cleaner.is_for_gopher() && title_lines.strip_suffix('\n') == Some(&title);
        let banner = cleaner.shared(Part::Banner, options.banner.as_deref(), done);
        let win_text = cleaner.shared(Part::WinText, options.win_text.as_deref(), done);
        let intro = cleaner.prose(Setting::Intro, options.intro.as_deref().unwrap_or_default());
        let mut rooms = Vec::new();
        for (&cell, words) in &options.rooms {
            rooms.push((cell, cleaner.prose(Setting::Rooms, words)));
        }
        rooms.sort_by_key(|&(cell, _)| cell);
        let finds = options.finds.iter().map(|find| cleaner.prose(Setting::Finds, find)).collect();

        let notes = cleaner.notes;
        Self {
            title_width: if is_unbroken { Some(display_width(&title)) } else { None },
            title,
            title_lines,
            long_title,
            banner,
            intro,
            rooms,
            finds,
            win_text,
            notes,
            wrapping,
        }
    }

    /// The title alone, which spares cleaning a banner and a story.
    pub(super) fn title_of(options: &Options) -> String {
        let mut cleaner = TextCleaner { wrapping: options.dialect.wrapping(), notes: Vec::new() };
        cleaner.title(options.title.as_deref().unwrap_or_default())
    }

    /// Prose for an archive's index, with what there is to say about it.
    pub(super) fn news(news: &str, dialect: Dialect) -> CleanText {
        let mut cleaner = TextCleaner { wrapping: dialect.wrapping(), notes: Vec::new() };
        CleanText { text: cleaner.prose(Setting::News, news).into(), notes: cleaner.notes }
    }

    /// The first setting whose words hold this phrase. The win text is looked at last.
    pub(super) fn setting_that_says(&self, phrase: &str) -> Option<Setting> {
        let mut texts: Vec<(Setting, &str)> = vec![
            (Setting::Title, &self.title),
            (Setting::Banner, &self.banner),
            (Setting::Intro, &self.intro),
        ];
        texts.extend(self.rooms.iter().map(|(_, words)| (Setting::Rooms, words.as_str())));
        texts.extend(self.finds.iter().map(|find| (Setting::Finds, find.as_str())));
        texts.push((Setting::WinText, &self.win_text));
        texts.into_iter().find(|(_, text)| text.contains(phrase)).map(|(setting, _)| setting)
    }

    /// The title and what follows it: on one line if `room` columns after the title fit the page,
    /// or else under it.
    pub(super) fn heading(&self, rest: String, room: usize) -> Vec<Item<'_>> {
        let fits = self.wrapping == Wrapping::Never
            || self.title_width.is_some_and(|width| width + 2 + room <= PAGE_WIDTH);
        if fits {
            return vec![Item::detailed(TextRole::Heading, &*self.title, rest)];
        }
        Item::lines_as(TextRole::Heading, &self.title_lines).chain([Item::heading(rest)]).collect()
    }
}

/// Cleans and breaks text, and keeps what there is to say about it.
struct TextCleaner {
    wrapping: Wrapping,
    notes: Vec<Note>,
}

impl TextCleaner {
    fn shared(&mut self, part: Part, given: Option<&str>, done: &mut CleanTexts) -> Arc<str> {
        let (wrapping, given) = (self.wrapping, given.unwrap_or_default());
        let key = TextKey { part, wrapping, hash: XxHash3_128::oneshot(given.as_bytes()) };
        let clean = done.entry(key).or_insert_with(|| {
            let mut cleaner = Self { wrapping, notes: Vec::new() };
            CleanText { text: cleaner.part(part, given).into(), notes: cleaner.notes }
        });
        for note in &clean.notes {
            self.note(note.clone());
        }
        Arc::clone(&clean.text)
    }

    fn part(&mut self, part: Part, given: &str) -> String {
        match part {
            Part::Title => self.title(given),
            Part::TitleLines => self.joined(self.wrapping.wrap(given)),
            Part::LongTitle => self.prose(Setting::Title, given),
            Part::Banner => self.banner(given),
            Part::WinText => self.prose(Setting::WinText, given),
        }
    }

    fn title(&mut self, title: &str) -> String {
        let lines = self.clean(Setting::Title, title).join(" ");
        let words: Vec<&str> = lines.split_whitespace().collect();
        if words.is_empty() { DEFAULT_TITLE.to_owned() } else { words.join(" ") }
    }

    fn banner(&mut self, banner: &str) -> String {
        let lines = self.clean(Setting::Banner, banner);
        let Some(columns) = lines.iter().map(|line| display_width(line)).max() else {
            return String::new();
        };
        if columns > PAGE_WIDTH && self.is_for_gopher() {
            self.note(Note::TooWide { setting: Setting::Banner, columns });
        }
        self.joined(lines) + "\n"
    }

    /// Wrapped and indented.
    fn prose(&mut self, setting: Setting, prose: &str) -> String {
        let paragraphs = self.clean(setting, prose);
        let lines =
            self.joined(paragraphs.iter().flat_map(|line| self.wrapping.wrap_indented(line)));
        let indented: Vec<String> = lines.lines().map(page::indent).collect();
        match indented.join("\n").trim_matches('\n') {
            "" => String::new(),
            text => format!("{text}\n"),
        }
    }

    /// The lines of a text, without escape sequences, control characters or blank lines at the end.
    fn clean(&mut self, setting: Setting, text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for line in words::lines(text) {
            if line.contains(words::ESCAPE) {
                self.note(Note::EscapesRemoved(setting));
            }
            let line = words::without_escapes(line).into_owned();
            if line.contains(|c: char| c.is_control() && c != '\t') {
                self.note(Note::ControlCharacters(setting));
            }
            lines.push(Plain::line(line).into_string());
        }
        if self.is_for_gopher() && !lines.iter().all(|line| line.is_ascii()) {
            self.note(Note::NotAscii(setting));
        }
        while lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        lines
    }

    /// The lines as one text, with any that a daemon could not read whole cut in pieces.
    fn joined(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let mut text = String::new();
        for line in lines {
            let mut piece_start = text.len();
            for character in line.as_ref().chars() {
                if text.len() - piece_start >= LINE_BYTES && self.is_for_gopher() {
                    text.truncate(piece_start + text[piece_start..].trim_end().len());
                    text.push('\n');
                    piece_start = text.len();
                }
                text.push(character);
            }
            text.push('\n');
        }
        text
    }

    fn is_for_gopher(&self) -> bool {
        self.wrapping != Wrapping::Never
    }

    fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

//! The operator's own words, made into lines that are safe on a page.

use textwrap::core::display_width;

use super::wording::{self, PAGE_WIDTH};
use super::{Error, Note, Options};
use crate::gopher::{Item, Line};
use crate::words;

pub(super) const DEFAULT_TITLE: &str = "The Warren";

/// gophernicus reads a gophermap about 1,000 bytes at a time, and would take the rest of a longer
/// line for a line of its own, which could be a directive.
const LINE_BYTES: usize = 900;

#[derive(Debug)]
pub(super) struct OperatorText {
    /// On one line, however long.
    pub(super) title: String,
    pub(super) title_lines: Vec<Item>,
    /// Ends in a blank line, unless it is empty.
    pub(super) banner: Vec<Item>,
    pub(super) win_text: Vec<Item>,
    pub(super) notes: Vec<Note>,
}

impl OperatorText {
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let title = clean("--title", options.title.as_deref(), &mut notes).join(" ");
        let title = match title.split_whitespace().collect::<Vec<_>>().join(" ") {
            title if title.is_empty() => DEFAULT_TITLE.to_owned(),
            title => title,
        };
        let mut banner = clean("--banner", options.banner.as_deref(), &mut notes);
        let win_text = clean("--win-text", options.win_text.as_deref(), &mut notes);

        if title.contains(wording::WON) {
            return Err(Error::ClaimsTheExit("--title"));
        }
        if banner.iter().any(|line| line.contains(wording::WON)) {
            return Err(Error::ClaimsTheExit("--banner"));
        }
        if let Some(columns) = banner.iter().map(|line| display_width(line)).max() {
            notes.extend(
                (columns > PAGE_WIDTH).then_some(Note::TooWide { option: "--banner", columns }),
            );
            banner.push(String::new());
        }
        Ok(Self {
            title_lines: items(wording::wrap(&title)),
            banner: items(banner),
            win_text: items(win_text.iter().flat_map(|paragraph| wording::wrap(paragraph))),
            title,
            notes,
        })
    }

    /// The title and what follows it: on one line if that fits, or else under it.
    pub(super) fn heading(&self, rest: String, menu: &mut Vec<Item>) {
        let width = display_width(&self.title) + 2 + rest.len();
        if width <= PAGE_WIDTH && self.title_lines.len() == 1 {
            menu.push(Item::text([&self.title, ": ", &rest].concat()));
        } else {
            menu.extend_from_slice(&self.title_lines);
            menu.push(Item::text(rest));
        }
    }
}

/// The lines of a text, without control characters or blank lines at the end.
fn clean(option: &'static str, text: Option<&str>, notes: &mut Vec<Note>) -> Vec<String> {
    let raw = || words::lines(text.unwrap_or_default());
    if raw().any(|line| line.chars().any(|c| c.is_control() && c != '\t')) {
        notes.push(Note::ControlCharacters(option));
    }
    let mut lines: Vec<String> =
        raw().map(|line| Line::new(line.to_owned()).as_str().to_owned()).collect();
    if !lines.iter().all(|line| line.is_ascii()) {
        notes.push(Note::NotAscii(option));
    }
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn items(lines: impl IntoIterator<Item = String>) -> Vec<Item> {
    let mut items = Vec::new();
    for line in lines {
        let mut piece = String::new();
        for character in line.chars() {
            if piece.len() >= LINE_BYTES {
                items.push(Item::text(std::mem::take(&mut piece)));
            }
            piece.push(character);
        }
        items.push(Item::text(piece));
    }
    items
}

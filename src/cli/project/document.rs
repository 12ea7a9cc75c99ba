//! A TOML text whose keys and values know their lines.

use toml::de::{DeTable, DeValue};

use crate::cli::console::excerpt;
use crate::cli::failure::refuse;
use crate::cli::settings::values::DATE_FIX;
use crate::cli::settings::{FileLine, KeyStyle};
use crate::cli::text_file::TextFile;

#[derive(Debug)]
pub(super) struct Document<'a> {
    file: &'a TextFile,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
}

/// One `key = value`, or one item of that key's list.
#[derive(Debug)]
pub(super) struct KeyValue<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a DeValue<'a>,
    pub(super) place: FileLine,
    document: &'a Document<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn new(file: &'a TextFile) -> Self {
        Self { file, line_ends: file.text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    pub(super) fn parse(&self) -> anyhow::Result<DeTable<'a>> {
        let error = match DeTable::parse(&self.file.text) {
            Ok(table) => return Ok(table.into_inner()),
            Err(error) => error,
        };
        let place = self.place(error.span().map_or(0, |span| span.start));
        let line = self.file.text.lines().nth(place.line - 1).unwrap_or_default();
        self.file.check(line, place.line)?;
        refuse!("{place}: {}: {}", error.message(), syntax_fix(error.message(), line))
    }

    fn place(&self, offset: usize) -> FileLine {
        let line = self.line_ends.partition_point(|&end| end < offset) + 1;
        FileLine { file: self.file.path.clone(), line, style: KeyStyle::Project }
    }

    /// A table's entries in the order of the file, so that its first mistake is the one reported.
    pub(super) fn entries<'t>(&'t self, table: &'t DeTable<'t>) -> Vec<KeyValue<'t>> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let place = self.place(key.span().start);
            entries.push(KeyValue {
                key: key.get_ref(),
                value: value.get_ref(),
                place,
                document: self,
            });
        }
        entries.sort_by_key(|entry| entry.place.line);
        entries
    }
}

impl<'a> KeyValue<'a> {
    /// The entries of a table, or the items of a list.
    pub(super) fn parts(&self) -> Vec<Self> {
        let Self { key, document, .. } = *self;
        let mut parts = Vec::new();
        match self.value {
            DeValue::Table(table) => parts = document.entries(table),
            DeValue::Array(items) => {
                for item in items {
                    let place = document.place(item.span().start);
                    parts.push(Self { key, value: item.get_ref(), place, document });
                }
            }
            _ => {}
        }
        parts
    }

    /// The text in its quotes. An error calls it `what`.
    pub(super) fn text(&self, what: &str) -> anyhow::Result<&'a str> {
        let DeValue::String(text) = self.value else {
            refuse!("{}: {what} cannot be {}: write text in quotes", self.place, self.describe());
        };
        self.check(text)?;
        Ok(text)
    }

    /// Refuses its key, or a text of its value, if that had bytes which are not text.
    pub(super) fn check(&self, used: &str) -> anyhow::Result<()> {
        Ok(self.document.file.check(used, self.place.line)?)
    }

    /// A value of the wrong type, in words.
    pub(super) fn describe(&self) -> String {
        match self.value {
            DeValue::String(text) => format!("the text {}", excerpt(text)),
            DeValue::Integer(number) => format!("the number {number}"),
            DeValue::Float(number) => format!("the number {number}"),
            DeValue::Boolean(is_on) => is_on.to_string(),
            DeValue::Datetime(_) => "a date".to_owned(),
            DeValue::Array(_) => "a list".to_owned(),
            DeValue::Table(_) => "a table".to_owned(),
        }
    }
}

/// How to write several tables of one name.
pub(super) fn header_fix(name: &str) -> String {
    format!("begin each {name} with the line [[{name}]], in two pairs of brackets")
}

/// The parser says what it expected. This says what people who are new to TOML most likely meant.
fn syntax_fix(message: &str, line: &str) -> String {
    let header = line.trim_start().strip_prefix('[').and_then(|rest| rest.split(']').next());
    let fix = if message.contains("duplicate") {
        match header.map(|header| header.trim_matches(['[', ' '])) {
            Some(name @ ("level" | "day" | "output")) => return header_fix(name),
            _ => "keep one of them",
        }
    } else if line.contains(['“', '”', '‘', '’']) && !line.contains('"') {
        "write straight quotes, as in title = \"The Cellar\""
    } else if message.contains("escape") {
        "write a backslash twice, or put the text in 'single quotes'"
    } else if message.contains("date") {
        DATE_FIX
    } else if header.is_some() {
        "write [[level]], [[day]] or [[output]] on a line of its own"
    } else {
        "write key = value, with text in quotes, as in size = \"8x5\"; \
         text of several lines goes between \"\"\" and \"\"\""
    };
    fix.to_owned()
}

//! A TOML text whose keys know their lines.

use std::path::Path;

use toml::de::{DeTable, DeValue};

use crate::cli::args::FileLine;
use crate::cli::failure::refuse;

#[derive(Debug)]
pub(super) struct Document<'a> {
    text: &'a str,
    file: &'a Path,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
}

/// One `key = value`.
#[derive(Debug)]
pub(super) struct KeyValue<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a DeValue<'a>,
    pub(super) place: FileLine,
}

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str, file: &'a Path) -> Self {
        Self { text, file, line_ends: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    pub(super) fn parse(&self) -> anyhow::Result<DeTable<'a>> {
        let error = match DeTable::parse(self.text) {
            Ok(table) => return Ok(table.into_inner()),
            Err(error) => error,
        };
        let place = self.place(error.span().map_or(0, |span| span.start));
        let line = self.text.lines().nth(place.line - 1).unwrap_or_default();
        refuse!("{place}: {}: {}", error.message(), syntax_fix(error.message(), line))
    }

    pub(super) fn place(&self, offset: usize) -> FileLine {
        let line = self.line_ends.partition_point(|&end| end < offset) + 1;
        FileLine { file: self.file.to_owned(), line }
    }

    /// A table's entries in the order of the file, so that its first mistake is the one reported.
    pub(super) fn entries<'t>(&self, table: &'t DeTable<'t>) -> Vec<KeyValue<'t>> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let place = self.place(key.span().start);
            entries.push(KeyValue { key: key.get_ref(), value: value.get_ref(), place });
        }
        entries.sort_by_key(|entry| entry.place.line);
        entries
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
            Some(name @ ("level" | "output")) => return header_fix(name),
            _ => "keep one of them",
        }
    } else if line.contains(['“', '”', '‘', '’']) && !line.contains('"') {
        "write straight quotes, as in title = \"The Cellar\""
    } else if message.contains("escape") {
        "write a backslash twice, or put the text in 'single quotes'"
    } else if header.is_some() {
        "write [[level]] or [[output]] on a line of its own"
    } else {
        "write key = value, with text in quotes, as in size = \"8x5\"; \
         text of several lines goes between \"\"\" and \"\"\""
    };
    fix.to_owned()
}

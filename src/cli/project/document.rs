//! A TOML text whose keys know their lines, and the form that an option's value takes in it.

use std::path::Path;

use clap::Arg;
use toml::de::{DeTable, DeValue};

use crate::cli::args::{Argument, FileLine, SharedArgs, Value};
use crate::cli::console::excerpt;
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
    /// It knows the lines of what lies inside the value.
    pub(super) document: &'a Document<'a>,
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

/// What an option takes. The name that its help gives the value tells which.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ValueShape {
    Switch,
    Number,
    Path,
    Text,
}

impl ValueShape {
    fn of(option: &Arg) -> Self {
        if !option.get_action().takes_values() {
            return Self::Switch;
        }
        match value_name(option) {
            "N" | "PERCENT" | "BYTES" | "PORT" => Self::Number,
            "FILE" | "DIR" => Self::Path,
            _ => Self::Text,
        }
    }
}

fn value_name(option: &Arg) -> &str {
    option.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
}

/// The option that a key sets, once its value has passed that option's own parser.
pub(super) fn argument(entry: &KeyValue<'_>) -> anyhow::Result<Argument> {
    let KeyValue { key, value, place, .. } = entry;
    let option = SharedArgs::option(key).unwrap_or_default();
    let shape = ValueShape::of(&option);
    let value = match (shape, value) {
        (ValueShape::Switch, DeValue::Boolean(is_on)) => Value::Switch(*is_on),
        (ValueShape::Path | ValueShape::Text, DeValue::String(text)) => Value::text(text.as_ref()),
        (ValueShape::Number, DeValue::Integer(number)) if number.radix() == 10 => {
            Value::text(number.as_str())
        }
        // These two are any text, and often nothing but digits.
        (ValueShape::Text, DeValue::Integer(number))
            if matches!(*key, "seed" | "stamp") && number.radix() == 10 =>
        {
            Value::text(number.as_str())
        }
        _ => refuse!("{place}: {key} cannot be {}: {}", describe(value), fix(key, &option)),
    };
    let mut argument = Argument::new(key, value).at(place.clone());
    let text = argument.text().unwrap_or_default().into_owned();
    if let Err(fix) = argument.check() {
        refuse!("{place}: {key} cannot be {}: {fix}", excerpt(&text));
    }
    if shape == ValueShape::Path && !Path::new(&text).starts_with("~") {
        argument.value = Value::text(place.file.with_file_name("").join(text));
    }
    Ok(argument)
}

/// A value of the wrong type, in words.
pub(super) fn describe(value: &DeValue<'_>) -> String {
    match value {
        DeValue::String(text) => format!("the text {}", excerpt(text)),
        DeValue::Integer(number) => format!("the number {number}"),
        DeValue::Float(number) => format!("the number {number}"),
        DeValue::Boolean(is_on) => is_on.to_string(),
        DeValue::Datetime(_) => "a date".to_owned(),
        DeValue::Array(_) => "a list".to_owned(),
        DeValue::Table(_) => "a table".to_owned(),
    }
}

fn fix(key: &str, option: &Arg) -> String {
    match ValueShape::of(option) {
        ValueShape::Switch => "write true or false, without quotes".to_owned(),
        ValueShape::Number => "write a whole number, without quotes".to_owned(),
        ValueShape::Path | ValueShape::Text => {
            format!("write text in quotes, as {key} = \"{}\"", value_name(option))
        }
    }
}

/// The line of a project file that sets an option.
pub(super) fn line(argument: &Argument) -> anyhow::Result<String> {
    let name = &argument.name;
    let shape = ValueShape::of(&SharedArgs::option(name).unwrap_or_default());
    let value = match &argument.value {
        Value::Switch(is_on) => toml::Value::Boolean(*is_on),
        Value::Text(text) => {
            let Some(text) = text.to_str() else {
                refuse!("--{name} is not UTF-8, which a project file must be: rename it");
            };
            match text.trim_end_matches('%').trim().parse() {
                Ok(number) if shape == ValueShape::Number => toml::Value::Integer(number),
                _ => toml::Value::String(text.to_owned()),
            }
        }
    };
    Ok(format!("{name} = {value}\n"))
}

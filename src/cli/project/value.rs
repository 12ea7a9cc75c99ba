//! The form that each kind of value takes in TOML.

use std::collections::HashMap;
use std::path::Path;

use toml::de::DeValue;
use warren::Setting;
use warren::maze::Cell;

use super::document::KeyValue;
use crate::cli::console::excerpt;
use crate::cli::failure::refuse;
use crate::cli::settings::{Form, KeyStyle, RoomWords, Row, Value, ValueKind};

/// The value of a key, once it has passed its option's own parser.
pub(super) fn read(entry: &KeyValue<'_>, row: &Row) -> anyhow::Result<Value> {
    let KeyValue { key, value, place, .. } = entry;
    let joined;
    let text = match (row.kind, value) {
        (ValueKind::Switch(_), DeValue::Boolean(is_on)) => return Ok(Value::Switch(*is_on)),
        (ValueKind::Finds, DeValue::Array(_)) => return finds(entry),
        (ValueKind::Rooms, DeValue::Table(_)) => return rooms(entry),
        (ValueKind::Text(Form::Number | Form::Label, _), DeValue::Integer(number))
            if number.radix() == 10 =>
        {
            digits(entry, row.setting, number.as_str())?
        }
        (ValueKind::Text(Form::Calendar, _), DeValue::Datetime(written)) => {
            joined = written.to_string();
            &joined
        }
        (ValueKind::Text(Form::List(_), _), DeValue::Array(_)) => {
            joined = list(entry)?;
            &joined
        }
        // Some numbers have a word in their place, as in `port = "none"`.
        (ValueKind::Text(Form::Number, _), DeValue::String(word))
            if word.contains(char::is_alphabetic) && Value::parse(row.setting, &**word).is_ok() =>
        {
            word
        }
        (ValueKind::Text(Form::Number, _), _) => refuse!("{}", wrong_type(entry, row)),
        (ValueKind::Text(..) | ValueKind::Input | ValueKind::Output, DeValue::String(_)) => {
            entry.text(key)?
        }
        _ => refuse!("{}", wrong_type(entry, row)),
    };
    match Value::parse(row.setting, text) {
        Ok(Value::Path(path)) if !path.starts_with("~") => {
            Ok(Value::Path(place.file.parent().unwrap_or(Path::new("")).join(path)))
        }
        Ok(value) => Ok(value),
        Err(fix) => refuse!("{place}: {key} cannot be {}: {fix}", excerpt(text)),
    }
}

/// The TOML parser takes a word such as `2027_fall` for a number, and drops its underscores. That would
/// silently change a seed, so it is refused.
fn digits<'a>(entry: &KeyValue<'_>, setting: Setting, number: &'a str) -> anyhow::Result<&'a str> {
    if !number.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit())
        && Value::parse(setting, number).is_ok()
    {
        refuse!(
            "{}: {} is neither a number nor text in quotes: to keep the maze that it has given so \
             far, write {}",
            entry.place,
            entry.key,
            KeyStyle::Project.line(setting, number)
        );
    }
    Ok(number)
}

fn wrong_type(entry: &KeyValue<'_>, row: &Row) -> String {
    let (key, placeholder) = (entry.key, row.placeholder);
    let fix = match row.kind {
        ValueKind::Switch(_) => "true or false, without quotes".to_owned(),
        ValueKind::Text(Form::Number, _) => "a whole number, without quotes".to_owned(),
        ValueKind::Text(Form::Calendar, _) => format!("one day, as {key} = {placeholder}"),
        ValueKind::Finds | ValueKind::Rooms => format!("{key} = {placeholder}"),
        _ => format!("text in quotes, as {key} = \"{placeholder}\""),
    };
    format!("{}: {key} cannot be {}: write {fix}", entry.place, entry.describe())
}

fn list(entry: &KeyValue<'_>) -> anyhow::Result<String> {
    let mut words = Vec::new();
    for word in entry.parts() {
        words.push(word.text(entry.key)?.to_owned());
    }
    Ok(words.join(","))
}

fn finds(entry: &KeyValue<'_>) -> anyhow::Result<Value> {
    let mut finds = Vec::new();
    for find in entry.parts() {
        finds.push(find.text("a find")?.to_owned());
    }
    Ok(Value::Finds(finds.into()))
}

fn rooms(entry: &KeyValue<'_>) -> anyhow::Result<Value> {
    let mut rooms: HashMap<Cell, RoomWords> = HashMap::new();
    for room in entry.parts() {
        let KeyValue { key, place, .. } = &room;
        room.check(key)?;
        let cell = match key.parse::<Cell>() {
            Ok(cell) => cell,
            // Below a line `[level.rooms]`, every key is taken for a room.
            Err(fix) => refuse!("{place}: a room cannot be {}: {fix}", excerpt(key)),
        };
        if let Some(first) = rooms.get(&cell) {
            let line = first.place.line;
            refuse!("{place}: the room {cell} has words on line {line} too: keep one");
        }
        let words = room.text("a room's words")?.to_owned();
        rooms.insert(cell, RoomWords { words, place: room.place });
    }
    Ok(Value::Rooms(rooms.into()))
}

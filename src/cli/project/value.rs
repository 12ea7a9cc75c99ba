//! Between an option's value and its form in TOML.

use std::path::Path;

use clap::Arg;
use toml::de::DeValue;

use super::document::KeyValue;
use crate::cli::args::{Argument, SharedArgs, Value};
use crate::cli::console::excerpt;
use crate::cli::failure::refuse;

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
    let KeyValue { key, value, place } = entry;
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

//! One option with its value, from the command line or from a file.

use std::borrow::Cow;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;

use clap::Parser;

use super::SharedArgs;

#[derive(Debug, Clone)]
pub(in crate::cli) struct Argument {
    /// The long name, without its dashes.
    pub(in crate::cli) name: String,
    pub(in crate::cli) value: Value,
    /// The line that gave it, unless it was typed or is a default.
    pub(in crate::cli) place: Option<FileLine>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::cli) enum Value {
    Switch(bool),
    /// Not a `String`, since a path need not be UTF-8.
    Text(OsString),
}

impl Value {
    pub(in crate::cli) fn text(text: impl AsRef<OsStr>) -> Self {
        Self::Text(text.as_ref().to_owned())
    }
}

/// A line of a file. Prints as `FILE:LINE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::cli) struct FileLine {
    pub(in crate::cli) file: PathBuf,
    pub(in crate::cli) line: usize,
}

impl fmt::Display for FileLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

impl Argument {
    pub(in crate::cli) fn new(name: &str, value: Value) -> Self {
        Self { name: name.to_owned(), value, place: None }
    }

    pub(in crate::cli) fn at(self, place: FileLine) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Its value, unless it is a switch.
    pub(in crate::cli) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Text(text) => Some(text.to_string_lossy()),
            Value::Switch(_) => None,
        }
    }

    /// The one word that gives it on a command line. A switch that is off needs none.
    pub(super) fn word(&self) -> Option<OsString> {
        let mut word = OsString::from(format!("--{}", self.name));
        match &self.value {
            Value::Switch(false) => return None,
            Value::Switch(true) => {}
            Value::Text(text) => word.extend([OsStr::new("="), text]),
        }
        Some(word)
    }

    /// The words that a person would type for it.
    pub(in crate::cli) fn spelling(&self) -> Vec<String> {
        let option = format!("--{}", self.name);
        match self.text() {
            Some(text) if text.starts_with('-') => vec![format!("{option}={text}")],
            Some(text) => vec![option, text.into_owned()],
            None if self.value == Value::Switch(true) => vec![option],
            None => opposite(&self.name).into_iter().map(|off| format!("--{off}")).collect(),
        }
    }

    /// Puts the value to its option's own parser. The error says what to write.
    pub(in crate::cli) fn check(&self) -> Result<(), String> {
        let Err(error) = SharedArgs::try_parse_from(self.word()) else { return Ok(()) };
        Err(match error.source() {
            Some(fix) => fix.to_string(),
            None => "give it a value, or remove the line".to_owned(),
        })
    }
}

/// The switch that turns this one off again, for those that a file can turn on.
pub(super) fn opposite(switch: &str) -> Option<&'static str> {
    Some(match switch {
        "trail" => "no-trail",
        "spoiler" => "no-spoiler",
        "finish-code" => "no-finish-code",
        "dry-run" => "no-dry-run",
        "force" => "no-force",
        "no-verify" => "verify",
        "json" => "no-json",
        _ => return None,
    })
}

//! How a setting is written: as an option, or as a key of either kind of file.

use std::fmt;

use warren::Setting;

use super::layer::{Argument, KeyStyle, Layer, SetAside, Value};
use super::row::{Form, Role, ValueKind};
use super::table::{row, row_named};

impl Argument {
    /// The words that a person would type for it.
    pub(crate) fn words(&self) -> Vec<String> {
        let option = self.setting.to_string();
        match (self.text(), row(self.setting).opposite) {
            (Some(text), _) if text.starts_with('-') => vec![format!("{option}={text}")],
            (Some(text), _) => vec![option, text.into_owned()],
            (None, Some(off)) if self.value == Value::Switch(false) => vec![format!("--{off}")],
            (None, _) => vec![option],
        }
    }
}

/// Tells of a key that gave way to what was typed.
impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Argument { setting, place, .. } = &self.loser;
        match place {
            Some(place) => write!(f, "{place}: {}", place.style.key(setting.name()))?,
            None => write!(f, "{setting}")?,
        }
        write!(f, " is left out, because {} overrules it", self.winner.words().join(" "))
    }
}

impl KeyStyle {
    pub(crate) fn key(self, name: &str) -> String {
        match self {
            Self::Project => name.to_owned(),
            Self::Config => name.to_uppercase().replace('-', "_"),
        }
    }

    /// The line that gives a setting this value, as it would be typed.
    pub(crate) fn line(self, setting: Setting, text: &str) -> String {
        let key = self.key(setting.name());
        if self == Self::Config {
            return format!("{key}={text}");
        }
        match (row(setting).kind, text.trim_end_matches('%').trim().parse::<u64>()) {
            (ValueKind::Text(Form::Number, _), Ok(number)) => format!("{key} = {number}"),
            _ => format!("{key} = {}", toml::Value::from(text)),
        }
    }

    /// The library knows of no files, and names each setting as `--name` or `--name value`. This
    /// spells them as keys, except those that were typed.
    pub(crate) fn respell(self, message: &str, settings: &Layer) -> String {
        let mut words = message.split(' ').peekable();
        let mut respelled = Vec::new();
        while let Some(word) = words.next() {
            let (name, punctuation) = without_punctuation(word);
            let Some(setting) = key_for(name).filter(|&setting| !settings.is_typed(setting)) else {
                respelled.push(word.to_owned());
                continue;
            };
            match words.next_if(|next| punctuation.is_empty() && is_a_value(setting, next)) {
                Some(next) => {
                    let (value, punctuation) = without_punctuation(next);
                    respelled.push(self.line(setting, value.trim_matches('\'')) + punctuation);
                }
                None => respelled.push(self.key(setting.name()) + punctuation),
            }
        }
        respelled.join(" ")
    }
}

/// A key as the table would name it, however it was written: `Win_Text` is `win-text`.
pub(crate) fn name_of_key(written: &str) -> String {
    written.to_lowercase().replace(['_', ' '], "-")
}

/// The setting of an option that a file would hold. A switch for one run is better typed.
fn key_for(option: &str) -> Option<Setting> {
    let row = row_named(option.strip_prefix("--")?)?;
    (row.role.is_key() && row.role != Role::Run).then_some(row.setting)
}

/// Whether the word after an option is its value, and not the rest of the sentence.
fn is_a_value(setting: Setting, word: &str) -> bool {
    let value = without_punctuation(word).0.trim_matches('\'');
    let could_be = match row(setting).kind {
        ValueKind::Text(Form::Word([_, ..]) | Form::List(_), _) => true,
        ValueKind::Text(..) => !value.chars().all(char::is_alphabetic),
        _ => false,
    };
    could_be && Value::parse(setting, value).is_ok()
}

/// A word, and the marks that end its clause.
fn without_punctuation(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches([',', ':', ';']).len())
}

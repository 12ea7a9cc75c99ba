//! What each key of a config means, and how its value is read.

use anyhow::bail;
use warren::Setting;
use warren::internal::nearest;
use warren::maze::{Algorithm, Size};

use crate::cli::settings::values::whole;
use crate::cli::settings::{Form, KeyStyle, Role, Value, ValueKind, name_of_key, row};

/// A setting, or one of the keys of A-Maze-ing that stand for a part of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ConfigKey {
    Setting(Setting),
    Width,
    Height,
    Perfect,
}

/// Every name that a key may have.
fn names() -> Vec<(&'static str, ConfigKey)> {
    let mut names = vec![
        ("output-file", ConfigKey::Setting(Setting::MazeFile)),
        ("algo", ConfigKey::Setting(Setting::Algorithm)),
    ];
    let settings = Setting::ALL.iter().copied().map(ConfigKey::Setting);
    for key in settings.chain([ConfigKey::Width, ConfigKey::Height, ConfigKey::Perfect]) {
        names.push((key.name(), key));
    }
    names
}

/// The key that an unknown one is likeliest a typo for, as configs write it.
pub(super) fn suggestion(written: &str) -> Option<String> {
    let mut names = names();
    names.retain(|&(_, key)| key.why_ignored().is_none());
    names.sort_unstable();
    let most_typos = if written.len() > 5 { 2 } else { 1 };
    let near = nearest(&name_of_key(written), names.iter().map(|&(name, _)| name), most_typos)?;
    Some(KeyStyle::Config.key(near))
}

impl ConfigKey {
    pub(super) fn find(written: &str) -> Option<Self> {
        let wanted = name_of_key(written);
        names().into_iter().find(|&(name, _)| name == wanted).map(|(_, key)| key)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Setting(setting) => setting.name(),
            Self::Width => "width",
            Self::Height => "height",
            Self::Perfect => "perfect",
        }
    }

    /// Its name as configs usually write it.
    pub(super) fn spelling(self) -> String {
        KeyStyle::Config.key(self.name())
    }

    /// The setting that it decides.
    pub(super) fn setting(self) -> Setting {
        match self {
            Self::Setting(setting) => setting,
            Self::Width | Self::Height => Setting::Size,
            Self::Perfect => Setting::Loops,
        }
    }

    /// Why no config can have it, and what to do instead.
    pub(super) fn why_ignored(self) -> Option<&'static str> {
        match row(self.setting()).role {
            Role::Story => Some("a story can be only in warren.toml, which `warren init` writes"),
            Role::Day => Some("days can be only in warren.toml, which `warren init` writes"),
            Role::Count => Some("give --count on the command line, or put count in warren.toml"),
            Role::Part | Role::File => {
                Some("Warren takes that only as an option on the command line")
            }
            _ => None,
        }
    }

    /// Reads its value, or says what to write.
    pub(super) fn value(self, text: &str) -> anyhow::Result<Value> {
        let setting = match self {
            Self::Perfect => return switch(text),
            Self::Width | Self::Height => {
                return Ok(Value::text(whole::<u32>(&tidy(text), 1..=Size::MAX_CELLS.into())?));
            }
            // It is kept under its main name, so that two spellings of one algorithm do not conflict.
            Self::Setting(Setting::Algorithm) => {
                return Ok(Value::text(tidy(text).parse::<Algorithm>()?));
            }
            Self::Setting(setting) => setting,
        };
        match row(setting).kind {
            ValueKind::Switch(_) => switch(text),
            ValueKind::Text(Form::Number | Form::Figures | Form::Word(_), _) => {
                Value::parse(setting, tidy(text))
            }
            _ => Value::parse(setting, text),
        }
    }
}

fn switch(text: &str) -> anyhow::Result<Value> {
    match tidy(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(Value::Switch(true)),
        "false" | "no" | "off" | "0" => Ok(Value::Switch(false)),
        _ => bail!("write true or false"),
    }
}

/// Drops brackets, spaces around commas, and letter case: `(3, 4)` is `3,4`.
fn tidy(text: &str) -> String {
    let bare = text.trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']);
    let parts: Vec<&str> = bare.split(',').map(str::trim).collect();
    parts.join(",").to_lowercase()
}

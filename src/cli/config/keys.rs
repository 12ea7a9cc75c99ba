//! What each key of a config means, and whether its value will do.

use clap::Args;
use warren::maze::{Algorithm, Size};

use crate::cli::args::values::whole;
use crate::cli::args::{MazeArgs, SiteArgs};

/// Keys of A-Maze-ing that are not options.
pub(super) const WIDTH: &str = "width";
pub(super) const HEIGHT: &str = "height";
pub(super) const PERFECT: &str = "perfect";
const ALIASES: [(&str, &str); 2] = [("output-file", "maze-file"), ("algo", "algorithm")];

/// The kinds of value that keep their letter case and their brackets.
const VERBATIM: [&str; 4] = ["TEXT", "FILE", "DIR", "SELECTOR"];

/// Every MAZE and SITE option is a key, under its long name.
pub(super) struct Keys {
    options: clap::Command,
}

/// A value that has passed its option's own parser.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Value {
    Switch(bool),
    Text(String),
}

impl Keys {
    pub(super) fn new() -> Self {
        let command = clap::Command::new("config").no_binary_name(true);
        Self { options: SiteArgs::augment_args(MazeArgs::augment_args(command)) }
    }

    fn spellings(&self) -> impl Iterator<Item = (&str, &str)> {
        let options = self
            .options
            .get_arguments()
            .filter_map(clap::Arg::get_long)
            .filter(|&long| long != "help");
        options.chain([WIDTH, HEIGHT, PERFECT]).map(|name| (name, name)).chain(ALIASES)
    }

    /// The name that a key stands for, or else the nearest spelling if one is close.
    pub(super) fn find(&self, key: &str) -> Result<String, Option<String>> {
        let key = key.to_lowercase().replace(['_', ' '], "-");
        let distances = self
            .spellings()
            .map(|(spelling, name)| (strsim::damerau_levenshtein(&key, spelling), spelling, name));
        match distances.min() {
            Some((0, _, name)) => Ok(name.to_owned()),
            Some((distance, spelling, _)) if distance <= 1 + usize::from(key.len() > 5) => {
                Err(Some(spell(spelling)))
            }
            _ => Err(None),
        }
    }

    /// Checks a value, or says what to write.
    pub(super) fn check(&self, name: &str, text: &str) -> Result<Value, String> {
        let option = self.options.get_arguments().find(|option| option.get_long() == Some(name));
        let kind = option.and_then(clap::Arg::get_value_names).and_then(<[_]>::first);
        let is_switch =
            option.map_or(name == PERFECT, |option| !option.get_action().takes_values());
        let text = if !is_switch && kind.is_some_and(|kind| VERBATIM.contains(&kind.as_str())) {
            text.to_owned()
        } else {
            let bare = text.trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']);
            bare.split(',').map(str::trim).collect::<Vec<_>>().join(",").to_lowercase()
        };
        match name {
            "config" => Err("one config cannot name another: copy its lines here".to_owned()),
            _ if is_switch => match text.as_str() {
                "true" | "yes" | "on" | "1" => Ok(Value::Switch(true)),
                "false" | "no" | "off" | "0" => Ok(Value::Switch(false)),
                _ => Err("write true or false".to_owned()),
            },
            WIDTH | HEIGHT => whole(1..=Size::MAX_CELLS.into())(&text).map(Value::Text),
            _ => match self.options.clone().try_get_matches_from([format!("--{name}={text}")]) {
                // Its own name for it, so that two spellings of one algorithm agree.
                Ok(_) if name == "algorithm" => Ok(Value::Text(
                    text.parse::<Algorithm>().map_or(text, |known| known.to_string()),
                )),
                Ok(_) => Ok(Value::Text(text)),
                Err(error) => Err(std::error::Error::source(&error).map_or_else(
                    || "give it a value, or remove the line".to_owned(),
                    ToString::to_string,
                )),
            },
        }
    }
}

/// A name as configs usually write it.
pub(super) fn spell(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

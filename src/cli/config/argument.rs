//! One option with its value, from the command line or from a config.

use std::fmt;

use warren::maze::{Difficulty, Ends};

use super::keys::Value;

/// The options that only a generated maze can have.
const CARVING: [&str; 5] = ["size", "seed", "algorithm", "stamp", "mask"];
/// A config's ends and goals were meant for its own maze, not for one that is read.
const SHAPING: [&str; 6] = ["entry", "exit", "ends", "difficulty", "min-steps", "loops"];

/// Prints as one word of a command line.
#[derive(Debug, Clone)]
pub(in crate::cli) struct Argument {
    /// The long name, without its dashes.
    pub(in crate::cli) name: String,
    /// `None` for a flag.
    pub(in crate::cli) value: Option<String>,
}

impl Argument {
    pub(in crate::cli) fn new(name: &str, value: Option<&str>) -> Self {
        Self { name: name.to_owned(), value: value.map(str::to_owned) }
    }

    pub(super) fn from_setting(name: &str, value: &Value) -> Option<Self> {
        match value {
            Value::Switch(is_on) => is_on.then(|| Self::new(name, None)),
            Value::Text(text) => Some(Self::new(name, Some(text))),
        }
    }

    /// Whether this, typed, displaces a config's setting: it is the same option, or both cannot hold.
    pub(super) fn overrules(&self, setting: &Self) -> bool {
        self.name == setting.name
            || self.clashes_with(setting)
            || setting.clashes_with(self)
            || (self.name == "maze" && SHAPING.contains(&setting.name.as_str()))
    }

    fn clashes_with(&self, other: &Self) -> bool {
        let is_raw = |argument: &Self| argument.parsed() == Some(Difficulty::Raw);
        match (self.name.as_str(), other.name.as_str()) {
            ("maze", name) => CARVING.contains(&name),
            ("ends", "entry" | "exit") => true,
            ("ends", "difficulty") => self.parsed() != Some(Ends::Corners) && !is_raw(other),
            ("min-steps", "difficulty") => is_raw(other),
            _ => false,
        }
    }

    fn parsed<T: std::str::FromStr>(&self) -> Option<T> {
        self.value.as_deref()?.parse().ok()
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name)?;
        self.value.iter().try_for_each(|value| write!(f, "={value}"))
    }
}

//! Options with their values, from the command line or from a file, and how one set is laid over
//! another.

use std::borrow::Cow;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use clap::{CommandFactory, Parser};
use warren::Setting;
use warren::maze::Recipe;
use warren::site::Options;

use super::SharedArgs;
use super::values::expand_home;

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
    /// A path need not be UTF-8. The text is shared, since a title of any length can hold for every
    /// level of every output.
    Text(Rc<OsStr>),
}

impl Value {
    pub(in crate::cli) fn text(text: impl AsRef<OsStr>) -> Self {
        Self::Text(text.as_ref().into())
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

    /// Its value as a path, unless it is a switch.
    pub(in crate::cli) fn path(&self) -> Option<PathBuf> {
        match &self.value {
            Value::Text(text) => Some(expand_home(text.into())),
            Value::Switch(_) => None,
        }
    }

    /// A message about it, after the line that gave it, if one did.
    pub(in crate::cli) fn with_place(&self, message: String) -> String {
        match &self.place {
            Some(place) => format!("{place}: {message}"),
            None => message,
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
        "hints" => "no-hints",
        "finish-code" => "no-finish-code",
        "dry-run" => "no-dry-run",
        "force" => "no-force",
        "no-verify" => "verify",
        "json" => "no-json",
        _ => return None,
    })
}

/// Ends and goals were meant for the maze that they came with, not for one that is read instead.
const SHAPING: [Setting; 6] = [
    Setting::Entry,
    Setting::Exit,
    Setting::Ends,
    Setting::Difficulty,
    Setting::MinSteps,
    Setting::Loops,
];

/// Options with their values, each at most once.
#[derive(Debug, Clone, Default)]
pub(in crate::cli) struct Arguments(Vec<Argument>);

/// An argument that gave way to another option.
#[derive(Debug)]
pub(in crate::cli) struct SetAside {
    pub(in crate::cli) loser: Argument,
    pub(in crate::cli) winner: Argument,
}

impl SetAside {
    /// Tells of it, with the key spelled as its file spells keys.
    pub(in crate::cli) fn describe(&self, key: &str) -> String {
        let winner = self.winner.spelling().join(" ");
        self.loser.with_place(format!("{key} is left out, because {winner} overrules it"))
    }
}

impl Arguments {
    pub(in crate::cli) fn iter(&self) -> impl Iterator<Item = &Argument> {
        self.0.iter()
    }

    pub(in crate::cli) fn in_order_of_help(&self) -> Vec<&Argument> {
        let definition = SharedArgs::command();
        definition.get_arguments().filter_map(|option| self.get(option.get_long()?)).collect()
    }

    pub(in crate::cli) fn get(&self, name: &str) -> Option<&Argument> {
        self.iter().find(|argument| argument.name == name)
    }

    pub(in crate::cli) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub(in crate::cli) fn is_on(&self, switch: &str) -> bool {
        self.get(switch).is_some_and(|argument| argument.value == Value::Switch(true))
    }

    pub(in crate::cli) fn set(&mut self, argument: Argument) {
        self.remove(&argument.name);
        self.0.push(argument);
    }

    pub(in crate::cli) fn remove(&mut self, name: &str) -> Option<Argument> {
        let index = self.iter().position(|argument| argument.name == name)?;
        Some(self.0.remove(index))
    }

    /// It leaves out the title and the win text. They can be long, and need no parsing.
    pub(in crate::cli) fn parse(&self) -> Result<SharedArgs, clap::Error> {
        let words = [Setting::Title.name(), Setting::WinText.name()];
        let others = self.iter().filter(|argument| !words.contains(&argument.name.as_str()));
        SharedArgs::try_parse_from(others.filter_map(Argument::word))
    }

    /// Adds what [`parse`](Self::parse) leaves out.
    pub(in crate::cli) fn add_words_to(&self, options: &mut Options) {
        let text = |setting: Setting| Some(self.get(setting.name())?.text()?.into_owned());
        options.title = text(Setting::Title);
        options.win_text = text(Setting::WinText);
    }

    /// The argument here that leaves no use for an option, whatever that option's value.
    pub(in crate::cli) fn overruling(&self, name: &str) -> Option<&Argument> {
        if let Some(same) = self.get(name) {
            return Some(same);
        }
        let mut for_carving = Recipe::CARVING.to_vec();
        // A finish code needs a seed, whatever the maze comes from.
        if self.is_on(Setting::FinishCode.name()) {
            for_carving.retain(|&setting| setting != Setting::Seed);
        }
        if name == Setting::Maze.name() {
            return for_carving.iter().find_map(|setting| self.get(setting.name()));
        }
        if for_carving.iter().chain(&SHAPING).any(|setting| setting.name() == name) {
            return self.get(Setting::Maze.name());
        }
        None
    }

    /// Lays `upper` over these. It replaces the same options, and sets aside those that cannot
    /// hold beside it.
    pub(in crate::cli) fn overlay(&mut self, upper: &Self) -> Result<Vec<SetAside>, clap::Error> {
        let mut set_aside = Vec::new();
        for argument in std::mem::take(&mut self.0) {
            match upper.overruling(&argument.name) {
                None => self.0.push(argument),
                Some(winner) if winner.name == argument.name => {}
                Some(winner) => {
                    set_aside.push(SetAside { loser: argument, winner: winner.clone() });
                }
            }
        }
        self.0.extend(upper.iter().cloned());
        for [first, second] in self.parse()?.maze.plan().maze.rivals() {
            let (winner, loser) = match (upper.get(first.name()), upper.get(second.name())) {
                (Some(winner), None) => (winner.clone(), second),
                (None, Some(winner)) => (winner.clone(), first),
                // Rivals from one source are left for the library to judge.
                _ => continue,
            };
            if let Some(loser) = self.remove(loser.name()) {
                set_aside.push(SetAside { loser, winner });
            }
        }
        Ok(set_aside)
    }
}

impl FromIterator<Argument> for Arguments {
    fn from_iter<T: IntoIterator<Item = Argument>>(arguments: T) -> Self {
        let mut all = Self::default();
        for argument in arguments {
            all.set(argument);
        }
        all
    }
}

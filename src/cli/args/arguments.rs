//! Options with their values, from the command line or from a file, and how one set is laid over
//! another.

use std::borrow::Cow;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use clap::{CommandFactory, Parser};
use warren::maze::{Recipe, Seed};
use warren::site::Options;

use super::SharedArgs;
use super::maze::FRESH_SEED;
use super::values::{expand_home, is_one_of};

#[derive(Debug, Clone)]
pub(crate) struct Argument {
    /// The long name, without its dashes.
    pub(crate) name: String,
    pub(crate) value: Value,
    /// The line that gave it, unless it was typed or is a default.
    pub(crate) place: Option<FileLine>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Value {
    Switch(bool),
    /// A path need not be UTF-8. The text is shared, since a title of any length can hold for every
    /// level of every output.
    Text(Rc<OsStr>),
}

impl Value {
    pub(crate) fn text(text: impl AsRef<OsStr>) -> Self {
        Self::Text(text.as_ref().into())
    }
}

/// A line of a file. Prints as `FILE:LINE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileLine {
    pub(crate) file: PathBuf,
    pub(crate) line: usize,
}

impl fmt::Display for FileLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

impl Argument {
    pub(crate) fn new(name: &str, value: Value) -> Self {
        Self { name: name.to_owned(), value, place: None }
    }

    pub(crate) fn at(self, place: FileLine) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Its value, unless it is a switch.
    pub(crate) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Text(text) => Some(text.to_string_lossy()),
            Value::Switch(_) => None,
        }
    }

    /// Its value as a path, unless it is a switch.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        match &self.value {
            Value::Text(text) => Some(expand_home(text.into())),
            Value::Switch(_) => None,
        }
    }

    /// A message about it, after the line that gave it, if one did.
    pub(crate) fn with_place(&self, message: String) -> String {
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
    pub(crate) fn spelling(&self) -> Vec<String> {
        let option = format!("--{}", self.name);
        match self.text() {
            Some(text) if text.starts_with('-') => vec![format!("{option}={text}")],
            Some(text) => vec![option, text.into_owned()],
            None if self.value == Value::Switch(true) => vec![option],
            None => opposite(&self.name).into_iter().map(|off| format!("--{off}")).collect(),
        }
    }

    /// Puts the value to its option's own parser. The error says what to write.
    pub(crate) fn check(&self) -> Result<(), String> {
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
const SHAPING: [&str; 6] = ["entry", "exit", "ends", "difficulty", "min-steps", "loops"];

/// Options with their values, each at most once.
#[derive(Debug, Clone, Default)]
pub(crate) struct Arguments(Vec<Argument>);

/// An argument that gave way to another option.
#[derive(Debug)]
pub(crate) struct SetAside {
    pub(crate) loser: Argument,
    pub(crate) winner: Argument,
}

impl SetAside {
    /// Tells of it, with the key spelled as its file spells keys.
    pub(crate) fn describe(&self, key: &str) -> String {
        let winner = self.winner.spelling().join(" ");
        self.loser.with_place(format!("{key} is left out, because {winner} overrules it"))
    }
}

impl Arguments {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Argument> {
        self.0.iter()
    }

    pub(crate) fn in_order_of_help(&self) -> Vec<&Argument> {
        let definition = SharedArgs::command();
        definition.get_arguments().filter_map(|option| self.get(option.get_long()?)).collect()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Argument> {
        self.iter().find(|argument| argument.name == name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub(crate) fn is_on(&self, switch: &str) -> bool {
        self.get(switch).is_some_and(|argument| argument.value == Value::Switch(true))
    }

    /// The seed, unless there is none or it asks for a fresh one.
    pub(crate) fn chosen_seed(&self) -> Option<Seed> {
        let text = self.get("seed")?.text()?;
        if is_one_of(FRESH_SEED, &text) { None } else { Some(text.as_ref().into()) }
    }

    pub(crate) fn set(&mut self, argument: Argument) {
        self.remove(&argument.name);
        self.0.push(argument);
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<Argument> {
        let index = self.iter().position(|argument| argument.name == name)?;
        Some(self.0.remove(index))
    }

    /// It leaves out the title and the win text. They can be long, and need no parsing.
    pub(crate) fn parse(&self) -> Result<SharedArgs, clap::Error> {
        let others = self.iter().filter(|it| !matches!(it.name.as_str(), "title" | "win-text"));
        SharedArgs::try_parse_from(others.filter_map(Argument::word))
    }

    /// Adds what [`parse`](Self::parse) leaves out.
    pub(crate) fn add_words_to(&self, options: &mut Options) {
        options.title = self.get("title").and_then(Argument::text).map(Cow::into_owned);
        options.win_text = self.get("win-text").and_then(Argument::text).map(Cow::into_owned);
    }

    /// The argument here that leaves no use for an option, whatever that option's value.
    pub(crate) fn overruling(&self, name: &str) -> Option<&Argument> {
        if let Some(same) = self.get(name) {
            return Some(same);
        }
        let mut for_carving: Vec<&str> = Recipe::CARVING.iter().map(|it| it.name()).collect();
        // A finish code needs a seed, whatever the maze comes from.
        if self.is_on("finish-code") {
            for_carving.retain(|&name| name != "seed");
        }
        if name == "maze" {
            return for_carving.iter().find_map(|name| self.get(name));
        }
        if for_carving.contains(&name) || SHAPING.contains(&name) {
            return self.get("maze");
        }
        None
    }

    /// Lays `upper` over these. It replaces the same options, and sets aside those that cannot
    /// hold beside it.
    pub(crate) fn overlay(&mut self, upper: &Self) -> Result<Vec<SetAside>, clap::Error> {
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

//! The values that one source gives, and how one source is laid over another.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use warren::Setting;
use warren::maze::{Cell, Recipe, Seed};
use warren::puzzle::Plan;
use warren::site::Remote;

use super::row::{Choices, Role, ValueKind};
use super::table::row;
use super::values::{expand_home, seed};

#[derive(Debug, Clone)]
pub(crate) struct Argument {
    pub(crate) setting: Setting,
    pub(crate) value: Value,
    /// The line that gave it, unless it was typed or is a default.
    pub(crate) place: Option<FileLine>,
}

/// Words are shared, since a title of any length can hold for every level of every output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Value {
    Switch(bool),
    Text(Arc<str>),
    /// As it was written, with any `~`.
    Path(PathBuf),
    Finds(Arc<[String]>),
    Rooms(Arc<HashMap<Cell, RoomWords>>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RoomWords {
    pub(crate) words: String,
    pub(crate) place: FileLine,
}

/// A line of a file. Prints as `FILE:LINE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileLine {
    pub(crate) file: PathBuf,
    pub(crate) line: usize,
    pub(crate) style: KeyStyle,
}

/// How a kind of file writes its keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyStyle {
    Project,
    Config,
}

impl fmt::Display for FileLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

impl Value {
    /// Reads the value of any setting but a switch. The error says what to write.
    pub(crate) fn parse(setting: Setting, given: impl AsRef<OsStr>) -> anyhow::Result<Self> {
        let given = given.as_ref();
        if let ValueKind::Text(_, read) = row(setting).kind {
            let text = given.to_str().context("write it in UTF-8")?;
            read(&mut Choices::default(), text)?;
            return Ok(Self::Text(text.into()));
        }
        if given.is_empty() {
            bail!("give it a path, or leave it out");
        }
        expand_home(given.into())?;
        Ok(Self::Path(given.into()))
    }

    /// A value that the program gives itself.
    pub(crate) fn text(value: impl fmt::Display) -> Self {
        Self::Text(value.to_string().into())
    }
}

impl Argument {
    pub(crate) fn new(setting: Setting, value: Value) -> Self {
        Self { setting, value, place: None }
    }

    pub(crate) fn role(&self) -> Role {
        row(self.setting).role
    }

    /// Its value, if that is a text or a path.
    pub(crate) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Text(text) => Some(Cow::Borrowed(text)),
            Value::Path(path) => Some(path.to_string_lossy()),
            Value::Switch(_) | Value::Finds(_) | Value::Rooms(_) => None,
        }
    }

    pub(crate) fn path(&self) -> Option<PathBuf> {
        let Value::Path(path) = &self.value else { return None };
        // `Value::parse` has refused a `~` that cannot be expanded.
        expand_home(path.clone()).ok()
    }

    /// A message about it, after the line that gave it, if one did.
    pub(crate) fn with_place(&self, message: &str) -> String {
        match &self.place {
            Some(place) => format!("{place}: {message}"),
            None => message.to_owned(),
        }
    }

    fn apply(&self, choices: &mut Choices) -> anyhow::Result<()> {
        match (row(self.setting).kind, &self.value) {
            (ValueKind::Switch(Some(set)), &Value::Switch(is_on)) => set(choices, is_on),
            (ValueKind::Text(_, read), Value::Text(text)) => read(choices, text)?,
            (_, Value::Finds(finds)) => choices.options.finds = finds.to_vec(),
            (_, Value::Rooms(rooms)) => {
                for (&cell, room) in rooms.iter() {
                    choices.options.rooms.insert(cell, room.words.clone());
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// At most one value for each setting, in the order of the table.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layer(BTreeMap<Setting, Argument>);

/// An argument that gave way to one for another setting.
#[derive(Debug)]
pub(crate) struct SetAside {
    pub(super) loser: Argument,
    pub(super) winner: Argument,
}

impl Layer {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Argument> {
        self.0.values()
    }

    pub(crate) fn get(&self, setting: Setting) -> Option<&Argument> {
        self.0.get(&setting)
    }

    pub(crate) fn has(&self, setting: Setting) -> bool {
        self.0.contains_key(&setting)
    }

    pub(crate) fn is_on(&self, switch: Setting) -> bool {
        self.get(switch).is_some_and(|argument| argument.value == Value::Switch(true))
    }

    /// Whether it has a value for a setting that came from no file.
    pub(crate) fn is_typed(&self, setting: Setting) -> bool {
        self.get(setting).is_some_and(|argument| argument.place.is_none())
    }

    pub(crate) fn path(&self, setting: Setting) -> Option<PathBuf> {
        self.get(setting)?.path()
    }

    /// Where it is uploaded to. A local path may have `~`, and in a project is relative to that file.
    pub(crate) fn remote(&self) -> anyhow::Result<Option<Remote>> {
        let Some(remote) = self.choices()?.remote else { return Ok(None) };
        let Some(path) = remote.local_path() else { return Ok(Some(remote)) };
        let mut path = expand_home(path.to_owned())?;
        if let Some(Argument { place: Some(place), .. }) = self.get(Setting::UploadTo)
            && place.style == KeyStyle::Project
        {
            path = place.file.with_file_name("").join(path);
        }
        Ok(Some(path.into()))
    }

    /// The arguments that name a file to be read.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = Argument> {
        self.iter().filter(|it| matches!(row(it.setting).kind, ValueKind::Input)).cloned()
    }

    /// The seed, unless there is none or it asks for a fresh one.
    pub(crate) fn chosen_seed(&self) -> Option<Seed> {
        seed(&self.get(Setting::Seed)?.text()?)
    }

    pub(crate) fn insert(&mut self, argument: Argument) {
        self.0.insert(argument.setting, argument);
    }

    /// Sets a value that no line gave.
    pub(crate) fn set(&mut self, setting: Setting, value: Value) {
        self.insert(Argument::new(setting, value));
    }

    pub(crate) fn remove(&mut self, setting: Setting) -> Option<Argument> {
        self.0.remove(&setting)
    }

    /// Those of its arguments whose roles pass a test.
    pub(crate) fn only(&self, is_wanted: impl Fn(Role) -> bool) -> Self {
        let mut layer = self.clone();
        layer.0.retain(|_, argument| is_wanted(argument.role()));
        layer
    }

    pub(crate) fn choices(&self) -> anyhow::Result<Choices> {
        let mut choices = Choices::default();
        for argument in self.iter() {
            argument.apply(&mut choices)?;
        }
        Ok(choices)
    }

    /// The plan without its mask, which has to be read from a file.
    pub(crate) fn plan(&self) -> anyhow::Result<Plan> {
        Ok(self.only(|role| role == Role::Maze).choices()?.plan)
    }

    /// The argument of an upper layer that leaves no use for a setting here, whatever its value.
    pub(crate) fn overruled_by<'a>(
        &self,
        upper: &'a Self,
        setting: Setting,
    ) -> Option<&'a Argument> {
        if let Some(same) = upper.get(setting) {
            return Some(same);
        }
        let mut for_carving = Recipe::CARVING.to_vec();
        // A finish code needs a seed, whatever the maze comes from.
        let decides_the_code = if upper.has(Setting::FinishCode) { upper } else { self };
        if decides_the_code.is_on(Setting::FinishCode) {
            for_carving.retain(|&other| other != Setting::Seed);
        }
        if setting == Setting::Maze {
            return for_carving.into_iter().find_map(|other| upper.get(other));
        }
        if for_carving.contains(&setting) || row(setting).is_for_its_maze {
            return upper.get(Setting::Maze);
        }
        None
    }

    /// Lays `upper` over this. It replaces the same settings, and sets aside those that cannot hold
    /// beside it.
    pub(crate) fn overlay(&mut self, upper: &Self) -> anyhow::Result<Vec<SetAside>> {
        let mut set_aside = Vec::new();
        for loser in self.iter().filter(|argument| !upper.has(argument.setting)) {
            if let Some(winner) = self.overruled_by(upper, loser.setting) {
                set_aside.push(SetAside { loser: loser.clone(), winner: winner.clone() });
            }
        }
        for SetAside { loser, .. } in &set_aside {
            self.remove(loser.setting);
        }
        self.0.extend(upper.0.clone());
        for [first, second] in self.plan()?.maze.rivals() {
            let (winner, loser) = match (upper.get(first), upper.get(second)) {
                (Some(winner), None) => (winner.clone(), second),
                (None, Some(winner)) => (winner.clone(), first),
                // Rivals from one source are left for the library to judge.
                _ => continue,
            };
            if let Some(loser) = self.remove(loser) {
                set_aside.push(SetAside { loser, winner });
            }
        }
        Ok(set_aside)
    }
}

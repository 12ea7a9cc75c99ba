//! A set of options, and how one set is laid over another.

use clap::{CommandFactory, Parser};
use warren::Setting;
use warren::maze::Recipe;

use super::{Argument, SharedArgs, Value};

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
        let place = self.loser.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        format!("{place}{key} is left out, because {winner} overrules it")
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

    pub(in crate::cli) fn parse(&self) -> Result<SharedArgs, clap::Error> {
        SharedArgs::try_parse_from(self.iter().filter_map(Argument::word))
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

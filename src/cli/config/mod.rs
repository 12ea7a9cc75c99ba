//! Reads a config into the command-line options that it stands for.

mod argument;
mod keys;
mod syntax;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use warren::maze::Size;

pub(super) use self::argument::Argument;
use self::keys::{HEIGHT, Keys, PERFECT, Value, WIDTH, spell};
use self::syntax::Line;
use super::failure::refuse;

/// What a file with `PERFECT` gets unless it, or the command line, says otherwise.
const A_MAZE_ING_DEFAULTS: [(&str, &str); 3] =
    [("algorithm", "backtracker"), ("difficulty", "raw"), ("stamp", "42")];

/// A line of a config. Prints as `FILE:LINE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Place {
    file: PathBuf,
    line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

#[derive(Debug, Clone)]
struct Setting {
    value: Value,
    place: Place,
}

#[derive(Debug)]
pub(super) struct Config {
    file: PathBuf,
    /// By the option's long name.
    settings: BTreeMap<String, Setting>,
    is_a_maze_ing: bool,
    pub(super) warnings: Vec<String>,
}

impl Config {
    pub(super) fn parse(text: &str, file: &Path) -> anyhow::Result<Self> {
        let keys = Keys::new();
        let mut config = Self {
            file: file.to_owned(),
            settings: BTreeMap::new(),
            is_a_maze_ing: false,
            warnings: Vec::new(),
        };
        let mut unknown = BTreeMap::new();
        for (text, line) in text.lines().zip(1..) {
            let place = Place { file: file.to_owned(), line };
            match syntax::parse(text) {
                Line::Blank => {}
                Line::Malformed => {
                    refuse!(
                        "{place}: {} is not KEY=VALUE: add a key and `=`, or start the line with `#`",
                        excerpt(text)
                    );
                }
                Line::Pair { key, value } => match keys.find(key) {
                    Ok(name) => match keys.check(&name, value) {
                        Ok(value) => config.set(name, Setting { value, place })?,
                        Err(fix) => refuse!("{place}: {key} cannot be {}: {fix}", excerpt(value)),
                    },
                    Err(near) => drop(unknown.insert(key, near)),
                },
            }
        }
        if !unknown.is_empty() {
            let describe = |(key, near): (&str, Option<String>)| {
                near.map_or_else(|| key.to_owned(), |near| format!("{key} (did you mean {near}?)"))
            };
            let keys: Vec<String> = unknown.into_iter().map(describe).collect();
            config
                .warn(format_args!("ignored keys that Warren does not know: {}", keys.join(", ")));
        } else if config.settings.is_empty() {
            config.warn("it sets nothing, so the defaults apply");
        }
        config.join_size()?;
        config.apply_perfect()?;
        Ok(config)
    }

    fn warn(&mut self, warning: impl fmt::Display) {
        self.warnings.push(format!("{}: {warning}", self.file.display()));
    }

    fn set(&mut self, name: String, new: Setting) -> anyhow::Result<()> {
        if let Some(old) = self.settings.get(&name).filter(|old| old.value != new.value) {
            refuse!(
                "{}: {} was given another value on line {}: keep one of them",
                new.place,
                spell(&name),
                old.place.line
            );
        }
        self.settings.insert(name, new);
        Ok(())
    }

    /// `WIDTH` and `HEIGHT` become `SIZE`.
    fn join_size(&mut self) -> anyhow::Result<()> {
        let (width, height) = (self.settings.remove(WIDTH), self.settings.remove(HEIGHT));
        let Some(place) = height.as_ref().or(width.as_ref()).map(|side| side.place.clone()) else {
            return Ok(());
        };
        let given = self.text("size").and_then(|size| size.parse::<Size>().ok());
        let rest = given.unwrap_or_default();
        let mut side = |name, setting: Option<Setting>, default: u32| {
            if let Some(Setting { value: Value::Text(length), .. }) = setting {
                return length;
            }
            if given.is_none() {
                self.warn(format_args!("{} is missing, so it is {default}", spell(name)));
            }
            default.to_string()
        };
        let size =
            format!("{}x{}", side(WIDTH, width, rest.width()), side(HEIGHT, height, rest.height()));
        if let Err(error) = size.parse::<Size>() {
            refuse!("{place}: the size cannot be {size}: {error}");
        }
        self.set("size".to_owned(), Setting { value: Value::Text(size), place })
    }

    /// `PERFECT` becomes `LOOPS`.
    fn apply_perfect(&mut self) -> anyhow::Result<()> {
        let Some(Setting { value, place }) = self.settings.remove(PERFECT) else { return Ok(()) };
        self.is_a_maze_ing = true;
        let is_perfect = value == Value::Switch(true);
        match self.text("loops").map(|loops| loops.trim_matches(['0', '%']).is_empty()) {
            Some(has_none) if has_none != is_perfect => {
                refuse!(
                    "{place}: PERFECT and LOOPS cannot both hold, since a perfect maze is one without loops: keep one of them"
                )
            }
            None if !is_perfect => self
                .set("loops".to_owned(), Setting { value: Value::Text("100".to_owned()), place }),
            _ => Ok(()),
        }
    }

    fn text(&self, name: &str) -> Option<&str> {
        match &self.settings.get(name)?.value {
            Value::Text(text) => Some(text),
            Value::Switch(_) => None,
        }
    }

    /// Where the config sets an option.
    pub(super) fn place_of(&self, name: &str) -> Option<&Place> {
        self.settings.get(name).map(|setting| &setting.place)
    }

    /// Whether the file gives the maze away.
    pub(super) fn has_seed(&self) -> bool {
        self.text("seed").is_some_and(|seed| {
            !super::args::FRESH_SEED.iter().any(|word| word.eq_ignore_ascii_case(seed))
        })
    }

    /// Drops what the command line overrules, and gives the rest as its arguments.
    pub(super) fn arguments(&mut self, typed: &[Argument]) -> Vec<Argument> {
        let is_typed = |name: &str| typed.iter().any(|argument| argument.name == name);
        let mut arguments: Vec<Argument> = (self.settings.iter())
            .filter_map(|(name, setting)| Argument::from_setting(name, &setting.value))
            .filter(|argument| !typed.iter().any(|typed| typed.overrules(argument)))
            .collect();
        let is_set =
            |name: &str| is_typed(name) || arguments.iter().any(|argument| argument.name == name);
        if !self.is_a_maze_ing || is_set("maze") {
            return arguments;
        }
        for (name, default) in
            [("size", "16x10"), ("entry", "the top left, 0,0"), ("exit", "the bottom right")]
        {
            if !is_set(name) && !is_set("mask") && (name == "size" || !is_set("ends")) {
                self.warn(format_args!("{} is missing, so it is {default}", spell(name)));
            }
        }
        let applies = |name: &str| !is_set(name) && (name != "difficulty" || !is_set("min-steps"));
        let defaults = A_MAZE_ING_DEFAULTS.into_iter().filter(|(name, _)| applies(name));
        let defaults: Vec<_> =
            defaults.map(|(name, value)| Argument::new(name, Some(value))).collect();
        arguments.extend(defaults);
        arguments
    }
}

/// The start of some text, in quotes.
fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", text.trim().chars().take(SHOWN).collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_read_or_refused_at_a_line(
            text in "((WIDTH|height|Size|ENTRY|perfect|LOOPS|seed|STAMP|trail|base|\\PC{0,3}) ?=? ?[-0-9x,%#'\"“”(\\[ aé]{0,8}\n){0,6}",
        ) {
            match Config::parse(&text, Path::new("c")) {
                Ok(mut config) => prop_assert!(config.arguments(&[]).iter().all(|argument| argument.name != "width")),
                Err(error) => prop_assert!(error.to_string().starts_with("c:"), "{error}"),
            }
        }
    }
}

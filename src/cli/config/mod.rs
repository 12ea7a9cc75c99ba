//! Reads a config into the command-line options that it stands for.

mod a_maze_ing;
mod keys;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use self::keys::{ConfigKey, HEIGHT, PERFECT, WIDTH, spell};
use super::args::{Argument, Arguments, FileLine, Value};
use super::console::excerpt;
use super::failure::refuse;
use super::{console, inputs};

#[derive(Debug)]
pub(super) struct Config {
    file: PathBuf,
    pub(super) arguments: Arguments,
    /// Values that will not do. They are refused only if the command line does not replace them.
    faults: Vec<BadLine>,
    /// Whether it has A-Maze-ing's key `PERFECT`, and so that program's defaults.
    is_a_maze_ing: bool,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct BadLine {
    /// The option that the value was for.
    option: &'static str,
    place: FileLine,
    message: String,
}

impl Config {
    pub(super) fn read(file: &Path) -> anyhow::Result<Self> {
        Self::parse(&inputs::read(file, "config")?, file)
    }

    fn parse(text: &str, file: &Path) -> anyhow::Result<Self> {
        let mut config = Self {
            file: file.to_owned(),
            arguments: Arguments::default(),
            faults: Vec::new(),
            is_a_maze_ing: false,
            warnings: Vec::new(),
        };
        let mut unknown = BTreeMap::new();
        let mut for_projects = BTreeSet::new();
        for (text, line) in text.lines().zip(1..) {
            let place = FileLine { file: file.to_owned(), line };
            match parse_line(text) {
                ConfigLine::Blank => {}
                ConfigLine::Malformed => refuse!(
                    "{place}: {} is not KEY=VALUE: add a key and `=`, or start the line with `#`",
                    excerpt(text)
                ),
                ConfigLine::Pair { key, value } => match keys::find(key) {
                    ConfigKey::Known(name) => config.read_pair(name, key, value, place),
                    ConfigKey::ForProjects => {
                        for_projects.insert(key);
                    }
                    ConfigKey::Unknown { near } => {
                        unknown.insert(key, near);
                    }
                },
            }
        }
        config.warn_of_ignored(&unknown, for_projects);
        config.join_size();
        config.apply_perfect();
        Ok(config)
    }

    fn read_pair(&mut self, name: &'static str, key: &str, text: &str, place: FileLine) {
        self.is_a_maze_ing |= name == PERFECT;
        match keys::value(name, text) {
            Ok(value) => self.set(name, value, place),
            Err(fix) => {
                self.fault(name, place, format!("{key} cannot be {}: {fix}", excerpt(text)));
            }
        }
    }

    fn set(&mut self, name: &'static str, value: Value, place: FileLine) {
        if let Some(Argument { value: old, place: Some(first), .. }) = self.arguments.get(name)
            && *old != value
        {
            let (key, line) = (spell(name), first.line);
            let message = format!("{key} was given another value on line {line}: keep one of them");
            self.fault(name, place, message);
        } else {
            self.arguments.set(Argument::new(name, value).at(place));
        }
    }

    fn fault(&mut self, name: &'static str, place: FileLine, message: String) {
        let option = match name {
            WIDTH | HEIGHT => "size",
            PERFECT => "loops",
            _ => name,
        };
        self.faults.push(BadLine { option, place, message });
    }

    fn warn_of_ignored(
        &mut self,
        unknown: &BTreeMap<&str, Option<String>>,
        for_projects: BTreeSet<&str>,
    ) {
        let mut keys = Vec::new();
        for (&key, near) in unknown.iter().take(console::MOST_ALIKE) {
            keys.push(match near {
                Some(near) => format!("{key} (did you mean {near}?)"),
                None => console::shortened(key),
            });
        }
        if unknown.len() > keys.len() {
            keys.push(format!("and {} more", unknown.len() - keys.len()));
        }
        let has_ignored = !keys.is_empty() || !for_projects.is_empty();
        if !for_projects.is_empty() {
            let keys = Vec::from_iter(for_projects).join(", ");
            self.warnings.push(format!(
                "ignored {keys}: Warren takes such keys only from warren.toml, which `warren init` writes"
            ));
        }
        if !keys.is_empty() {
            self.warnings
                .push(format!("ignored keys that Warren does not know: {}", keys.join(", ")));
        }
        if !has_ignored && self.arguments.iter().next().is_none() && self.faults.is_empty() {
            self.warnings.push("it sets nothing, so the defaults apply".to_owned());
        }
    }

    /// The options in effect once those that were typed are laid over these. It tells of what is
    /// ignored, missing or set aside.
    pub(super) fn under(&self, typed: &Arguments) -> anyhow::Result<Arguments> {
        if let Some(fault) = self.faults.iter().find(|it| typed.overruling(it.option).is_none()) {
            refuse!("{}: {}", fault.place, fault.message);
        }
        let mut arguments = self.arguments.clone();
        let set_aside = arguments.overlay(typed)?;
        let mut warnings = self.warnings.clone();
        if self.is_a_maze_ing && !arguments.has("maze") {
            warnings.extend(a_maze_ing::missing_keys(&arguments));
            a_maze_ing::add_defaults(&mut arguments);
        }
        for warning in warnings {
            console::warn(format_args!("{}: {warning}", self.file.display()));
        }
        for note in set_aside {
            console::note(note.describe(&spell(&note.loser.name)));
        }
        Ok(arguments)
    }
}

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Debug, PartialEq, Eq)]
enum ConfigLine<'a> {
    Blank,
    Pair {
        key: &'a str,
        value: &'a str,
    },
    /// It has no `=`, or nothing before it.
    Malformed,
}

fn parse_line(line: &str) -> ConfigLine<'_> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if line.is_empty() || line.starts_with('#') {
        return ConfigLine::Blank;
    }
    match line.split_once('=') {
        Some((key, value)) if !key.is_empty() && uncommented(key) == key.trim() => {
            ConfigLine::Pair { key: unquoted(key), value: unquoted(value) }
        }
        _ => ConfigLine::Malformed,
    }
}

/// Quotes count only around a whole value, so an apostrophe in a title is just text.
fn unquoted(text: &str) -> &str {
    for (open, close) in QUOTES {
        let Some(inner) = text.trim_start().strip_prefix(open) else { continue };
        for (at, quote) in inner.match_indices(close) {
            let rest = inner[at + quote.len()..].trim_start();
            if rest.is_empty() || rest.starts_with('#') {
                return &inner[..at];
            }
        }
    }
    uncommented(text)
}

fn uncommented(text: &str) -> &str {
    for (at, _) in text.match_indices('#') {
        if text[..at].ends_with(char::is_whitespace) {
            return text[..at].trim();
        }
    }
    text.trim()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(text: &str) -> anyhow::Result<Arguments> {
        Config::parse(text, Path::new("c"))?.under(&Arguments::default())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_options_that_parse_or_is_refused_at_a_line_that_it_has(
            text in "((WIDTH|height|Size|ENTRY|perfect|LOOPS|seed|STAMP|trail|base|\\PC{0,3}) ?=? ?[-0-9x,%#'\"“”(\\[ aé]{0,8}\n){0,6}",
        ) {
            match read(&text) {
                Ok(arguments) => prop_assert!(arguments.parse().is_ok()),
                Err(error) => {
                    let line: usize = error.to_string().split(':').nth(1).unwrap().parse().unwrap();
                    prop_assert_ne!(parse_line(text.lines().nth(line - 1).unwrap()), ConfigLine::Blank);
                }
            }
        }

        #[test]
        fn values_arrive_as_written_and_a_bad_line_is_named_wherever_it_stands(
            (width, height, seed) in (1..500u32, 1..500u32, "[A-Z][0-9a-zé=]{0,6}[0-9]"),
            order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
            bad in "just words|LOOPS=101|TRAIL=maybe|ENTRY=\\(1\\)",
            at in 0..=4usize,
        ) {
            let lines =
                [format!("width = {width}"), format!("HEIGHT='{height}'"), format!("Seed={seed} # mine"), String::new()];
            let mut lines: Vec<&str> = order.iter().map(|&index| lines[index].as_str()).collect();
            let recipe = read(&lines.join("\n")).unwrap().parse().unwrap().maze.plan().maze;
            prop_assert_eq!(recipe.size, Some(warren::maze::Size::new(width, height).unwrap()));
            prop_assert_eq!(recipe.seed, Some(seed.into()));

            lines.insert(at, &bad);
            let error = read(&lines.join("\n")).unwrap_err().to_string();
            prop_assert!(error.starts_with(&format!("c:{}: ", at + 1)), "{error}");
        }
    }

    #[test]
    fn values_lose_their_quotes_and_comments_and_nothing_else() {
        for (line, value) in [
            ("K = a b  ", "a b"),
            ("K=a # note", "a"),
            ("K= # note", ""),
            ("K=#1", "#1"),
            ("K=a#b", "a#b"),
            ("K=a=b", "a=b"),
            ("K=\"a # b\" # it's \"so\"", "a # b"),
            ("K=' a '", " a "),
            ("K=“a”", "a"),
            ("K=Ada's maze # Bo's", "Ada's maze"),
            ("K='Tis a maze", "'Tis a maze"),
        ] {
            assert_eq!(parse_line(line), ConfigLine::Pair { key: "K", value }, "{line}");
        }
    }

    #[test]
    fn a_line_needs_a_key_and_an_equals_sign_outside_its_comment() {
        for line in ["WIDTH 5", "=5", "[maze]", "WIDTH # =5"] {
            assert_eq!(parse_line(line), ConfigLine::Malformed, "{line}");
        }
        assert_eq!(parse_line("  # WIDTH=5"), ConfigLine::Blank);
    }
}

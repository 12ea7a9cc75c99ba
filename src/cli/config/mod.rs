//! Reads a config into the settings that it stands for.

mod a_maze_ing;
mod keys;
mod lines;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use warren::Setting;

use self::keys::ConfigKey;
use self::lines::{Pair, pairs};
use super::console::excerpt;
use super::failure::refuse;
use super::settings::{Argument, FileLine, Layer, Value, row};
use super::text_file::TextFile;
use super::{console, inputs};

#[derive(Debug, Default)]
pub(super) struct Config {
    file: PathBuf,
    values: BTreeMap<ConfigKey, Argument>,
    /// Values that are wrong. They are refused only if the command line does not replace them.
    faults: Vec<BadValue>,
    /// Whether it has A-Maze-ing's key `PERFECT`, and so that program's keys and defaults.
    has_perfect: bool,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct BadValue {
    setting: Setting,
    /// It begins with the file and the line.
    message: String,
}

impl Config {
    pub(super) fn read(file: &Path) -> anyhow::Result<Self> {
        Self::parse(&inputs::text(file, Setting::Config)?)
    }

    fn parse(file: &TextFile) -> anyhow::Result<Self> {
        let pairs = pairs(file)?;
        let has_perfect =
            pairs.iter().any(|pair| ConfigKey::find(pair.key) == Some(ConfigKey::Perfect));
        let mut config = Self { file: file.path.clone(), has_perfect, ..Self::default() };
        let mut unknown = BTreeSet::new();
        let mut ignored: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for pair in &pairs {
            let Some(key) = ConfigKey::find(pair.key) else {
                unknown.insert(pair.key);
                continue;
            };
            if key == ConfigKey::Setting(Setting::Config) {
                refuse!("{}: one config cannot name another: copy its lines here", pair.place);
            }
            if let Some(reason) = key.why_ignored() {
                ignored.entry(reason).or_default().insert(pair.key);
            } else if has_perfect && !row(key.setting()).holds_with_perfect {
                ignored.entry(a_maze_ing::WHY_IGNORED).or_default().insert(pair.key);
            } else {
                config.read_pair(key, pair, file);
            }
        }
        for (reason, keys) in ignored {
            config.warnings.push(format!("ignored {}: {reason}", Vec::from_iter(keys).join(", ")));
        }
        if !unknown.is_empty() {
            config.warnings.push(warning_of_unknown(&unknown));
        }
        if pairs.is_empty() {
            config.warnings.push("it sets nothing, so the defaults apply".to_owned());
        }
        config.join_size();
        config.apply_perfect();
        Ok(config)
    }

    fn read_pair(&mut self, key: ConfigKey, pair: &Pair<'_>, file: &TextFile) {
        let Pair { value: text, place, .. } = pair;
        if let Err(error) = file.check(text, place.line) {
            return self.fault(key, error.message);
        }
        match key.value(text) {
            Ok(value) => self.set(key, value, place.clone()),
            Err(fix) => {
                let message = format!("{place}: {} cannot be {}: {fix}", pair.key, excerpt(text));
                self.fault(key, message);
            }
        }
    }

    fn set(&mut self, key: ConfigKey, value: Value, place: FileLine) {
        if let Some(Argument { value: old, place: Some(first), .. }) = self.values.get(&key)
            && *old != value
        {
            let (name, line) = (key.spelling(), first.line);
            let problem = format!("{name} was given another value on line {line}");
            self.fault(key, format!("{place}: {problem}: keep one of them"));
        } else {
            self.values.insert(key, Argument { setting: key.setting(), value, place: Some(place) });
        }
    }

    fn fault(&mut self, key: ConfigKey, message: String) {
        self.faults.push(BadValue { setting: key.setting(), message });
    }

    /// What the file alone sets.
    pub(super) fn layer(&self) -> Layer {
        let mut layer = Layer::default();
        for (key, argument) in &self.values {
            if matches!(key, ConfigKey::Setting(_)) {
                layer.insert(argument.clone());
            }
        }
        layer
    }

    /// The settings in effect once those that were typed are laid over these. It tells of what is
    /// ignored, missing or set aside.
    pub(super) fn under(&self, typed: &Layer) -> anyhow::Result<Layer> {
        let mut settings = self.layer();
        for fault in &self.faults {
            if settings.overruled_by(typed, fault.setting).is_none() {
                refuse!("{}", fault.message);
            }
        }
        let set_aside = settings.overlay(typed)?;
        let mut warnings = self.warnings.clone();
        if self.has_perfect && !settings.has(Setting::Maze) {
            warnings.extend(a_maze_ing::missing_keys(&settings));
            a_maze_ing::add_defaults(&mut settings);
        }
        for warning in warnings {
            console::warn(format_args!("{}: {warning}", self.file.display()));
        }
        for loser in &set_aside {
            console::note(loser);
        }
        Ok(settings)
    }
}

fn warning_of_unknown(unknown: &BTreeSet<&str>) -> String {
    let mut keys = Vec::new();
    for key in unknown.iter().take(console::MOST_ALIKE) {
        keys.push(match keys::suggestion(key) {
            Some(near) => format!("{key} (did you mean {near}?)"),
            None => console::shortened(key),
        });
    }
    if unknown.len() > keys.len() {
        keys.push(format!("and {} more", unknown.len() - keys.len()));
    }
    format!("ignored keys that Warren does not know: {}", keys.join(", "))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(text: &str) -> anyhow::Result<Layer> {
        Config::parse(&TextFile::decode(text.as_bytes(), Path::new("c"), Setting::Config))?
            .under(&Layer::default())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_options_that_parse_or_is_refused_at_a_line_that_it_has(
            text in "((WIDTH|height|Size|ENTRY|perfect|LOOPS|seed|STAMP|trail|base|\\PC{0,3}) ?=? ?[-0-9x,%#'\"“”(\\[ aé]{0,8}\n){0,6}",
        ) {
            match read(&text) {
                Ok(settings) => prop_assert!(settings.choices().is_ok()),
                Err(error) => {
                    let line: usize = error.to_string().split(':').nth(1).unwrap().parse().unwrap();
                    let named = text.lines().nth(line - 1).unwrap().trim();
                    prop_assert!(!named.is_empty() && !named.starts_with('#'));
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
            let recipe = read(&lines.join("\n")).unwrap().plan().unwrap().maze;
            prop_assert_eq!(recipe.size, Some(warren::maze::Size::new(width, height).unwrap()));
            prop_assert_eq!(recipe.seed, Some(seed.into()));

            lines.insert(at, &bad);
            let error = read(&lines.join("\n")).unwrap_err().to_string();
            prop_assert!(error.starts_with(&format!("c:{}: ", at + 1)), "{error}");
        }
    }
}

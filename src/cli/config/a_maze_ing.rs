//! The keys and the defaults of the 42 school's A-Maze-ing project, whose configs work as they are.

use std::fmt::Display;

use warren::Setting;
use warren::maze::{Algorithm, Difficulty, Size};

use super::Config;
use super::keys::ConfigKey;
use crate::cli::settings::{Argument, Layer, Value};

const SIZE: ConfigKey = ConfigKey::Setting(Setting::Size);
const LOOPS: ConfigKey = ConfigKey::Setting(Setting::Loops);

/// Why a config with `PERFECT` cannot have some of Warren's own keys.
pub(super) const WHY_IGNORED: &str = "a config with PERFECT is another program's, where that may mean \
                                      something else; give it on the command line, or remove PERFECT";

impl Config {
    /// `WIDTH` and `HEIGHT` become `SIZE`.
    pub(super) fn join_size(&mut self) {
        let last = self.values.get(&ConfigKey::Height).or(self.values.get(&ConfigKey::Width));
        let Some(place) = last.and_then(|side| side.place.clone()) else { return };
        let size = format!(
            "{}x{}",
            self.side(ConfigKey::Width, Size::width),
            self.side(ConfigKey::Height, Size::height)
        );
        match Value::parse(Setting::Size, &size) {
            Ok(value) => self.set(SIZE, value, place),
            Err(fix) => self.fault(SIZE, format!("{place}: the size cannot be {size}: {fix}")),
        }
    }

    /// The length of one side: as given, or else as in `SIZE`, or else the default.
    fn side(&mut self, key: ConfigKey, of: fn(Size) -> u32) -> String {
        if let Some(length) = self.values.get(&key).and_then(Argument::text) {
            return length.into_owned();
        }
        if let Some(size) = self.values.get(&SIZE).and_then(Argument::text)
            && let Ok(size) = size.parse()
        {
            return of(size).to_string();
        }
        let default = of(Size::default());
        self.warnings.push(missing(key, default));
        default.to_string()
    }

    /// `PERFECT` becomes `LOOPS`.
    pub(super) fn apply_perfect(&mut self) {
        let Some(Argument { value, place: Some(place), .. }) =
            self.values.remove(&ConfigKey::Perfect)
        else {
            return;
        };
        let is_perfect = value == Value::Switch(true);
        let Some(loops) = self.values.get(&LOOPS).and_then(Argument::text) else {
            if !is_perfect {
                self.set(LOOPS, Value::text(100), place);
            }
            return;
        };
        let has_loops = loops.contains(|digit| matches!(digit, '1'..='9'));
        if has_loops == is_perfect {
            let message = format!(
                "{place}: PERFECT and LOOPS cannot both hold, since a perfect maze is one without \
                 loops: keep one of them"
            );
            self.fault(LOOPS, message);
        }
    }
}

/// A warning for each key that A-Maze-ing requires, and that nothing stands in for.
pub(super) fn missing_keys(settings: &Layer) -> Vec<String> {
    let mut warnings = Vec::new();
    if settings.has(Setting::Mask) {
        return warnings;
    }
    if !settings.has(Setting::Size) {
        warnings.push(missing(SIZE, Size::default()));
    }
    for (end, default) in
        [(Setting::Entry, "the top left, 0,0"), (Setting::Exit, "the bottom right")]
    {
        if !settings.has(end) && !settings.has(Setting::Ends) {
            warnings.push(missing(ConfigKey::Setting(end), default));
        }
    }
    warnings
}

fn missing(key: ConfigKey, default: impl Display) -> String {
    format!("{} is missing, so it is {default}", key.spelling())
}

/// Adds what a file with `PERFECT` gets unless it, or the command line, says otherwise.
pub(super) fn add_defaults(settings: &mut Layer) {
    let mut defaults =
        vec![(Setting::Algorithm, Algorithm::Backtracker.name()), (Setting::Stamp, "42")];
    if !settings.has(Setting::MinSteps) {
        defaults.push((Setting::Difficulty, Difficulty::Raw.name()));
    }
    for (setting, value) in defaults {
        if !settings.has(setting) {
            settings.set(setting, Value::text(value));
        }
    }
}

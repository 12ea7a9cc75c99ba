//! The keys and the defaults of the 42 school's A-Maze-ing project, whose configs work as they are.

use warren::maze::Size;

use super::Config;
use super::keys::{HEIGHT, PERFECT, WIDTH, spell};
use crate::cli::args::{Argument, Arguments, Value};

impl Config {
    /// `WIDTH` and `HEIGHT` become `SIZE`.
    pub(super) fn join_size(&mut self) {
        let (width, height) = (self.arguments.remove(WIDTH), self.arguments.remove(HEIGHT));
        let Some(place) = height.as_ref().or(width.as_ref()).and_then(|side| side.place.clone())
        else {
            return;
        };
        let size = format!(
            "{}x{}",
            self.side(WIDTH, width.as_ref(), Size::width),
            self.side(HEIGHT, height.as_ref(), Size::height)
        );
        match size.parse::<Size>() {
            Ok(_) => self.set("size", Value::text(size), place),
            Err(error) => self.fault("size", place, format!("the size cannot be {size}: {error}")),
        }
    }

    /// The length of one side: as given, or else as in `SIZE`, or else the default.
    fn side(&mut self, name: &str, given: Option<&Argument>, of: fn(Size) -> u32) -> String {
        if let Some(length) = given.and_then(Argument::text) {
            return length.into_owned();
        }
        if let Some(size) = self.arguments.get("size").and_then(Argument::text)
            && let Ok(size) = size.parse()
        {
            return of(size).to_string();
        }
        let default = of(Size::default());
        self.warnings.push(format!("{} is missing, so it is {default}", spell(name)));
        default.to_string()
    }

    /// `PERFECT` becomes `LOOPS`.
    pub(super) fn apply_perfect(&mut self) {
        let Some(Argument { value, place: Some(place), .. }) = self.arguments.remove(PERFECT)
        else {
            return;
        };
        let is_perfect = value == Value::Switch(true);
        let Some(loops) = self.arguments.get("loops").and_then(Argument::text) else {
            if !is_perfect {
                self.set("loops", Value::text("100"), place);
            }
            return;
        };
        let has_loops = !loops.trim_matches(['0', '%']).is_empty();
        if has_loops == is_perfect {
            let message = "PERFECT and LOOPS cannot both hold, since a perfect maze is one without \
                           loops: keep one of them";
            self.fault("loops", place, message.to_owned());
        }
    }
}

/// A warning for each key that A-Maze-ing requires, and that nothing stands in for.
pub(super) fn missing_keys(arguments: &Arguments) -> Vec<String> {
    if arguments.has("mask") {
        return Vec::new();
    }
    let mut required = vec![("size", "16x10")];
    if !arguments.has("ends") {
        required.extend([("entry", "the top left, 0,0"), ("exit", "the bottom right")]);
    }
    required.retain(|(name, _)| !arguments.has(name));
    let mut warnings = Vec::new();
    for (name, default) in required {
        warnings.push(format!("{} is missing, so it is {default}", spell(name)));
    }
    warnings
}

/// Adds what a file with `PERFECT` gets unless it, or the command line, says otherwise.
pub(super) fn add_defaults(arguments: &mut Arguments) {
    let mut defaults = vec![("algorithm", "backtracker"), ("stamp", "42")];
    if !arguments.has("min-steps") {
        defaults.push(("difficulty", "raw"));
    }
    for (name, value) in defaults {
        if !arguments.has(name) {
            arguments.set(Argument::new(name, Value::text(value)));
        }
    }
}

//! What each key of a config means, and whether its value will do.

use warren::internal::nearest;
use warren::maze::{Algorithm, Size};

use crate::cli::args::values::whole;
use crate::cli::args::{Argument, SharedArgs, Value};

/// The options that are keys. The list is closed: other programs' configs have a `STYLE` or `KEYS`
/// of their own, and must go on meaning what they did.
const OPTIONS: &str = "size seed algorithm entry exit ends difficulty min-steps loops stamp mask \
    config maze maze-file out base dialect host port max-selector view window trail stride title \
    banner win-text home spoiler max-files dry-run force no-verify json";

/// Keys of A-Maze-ing that are not options.
pub(super) const WIDTH: &str = "width";
pub(super) const HEIGHT: &str = "height";
pub(super) const PERFECT: &str = "perfect";
const ALIASES: [(&str, &str); 2] = [("output-file", "maze-file"), ("algo", "algorithm")];

/// The kinds of value that keep their letter case and their brackets.
const VERBATIM: [&str; 4] = ["TEXT", "FILE", "DIR", "SELECTOR"];

/// What a key stands for.
#[derive(Debug)]
pub(super) enum ConfigKey {
    /// The option, or the key of A-Maze-ing, of this name.
    Known(&'static str),
    /// A setting that only a project file can hold.
    ForProjects,
    Unknown {
        /// A key that is spelled nearly so.
        near: Option<String>,
    },
}

pub(super) fn find(key: &str) -> ConfigKey {
    let key = key.to_lowercase().replace(['_', ' '], "-");
    let mut names: Vec<&str> = OPTIONS.split(' ').chain([WIDTH, HEIGHT, PERFECT]).collect();
    if let Some(&name) = names.iter().find(|&&name| name == key) {
        return ConfigKey::Known(name);
    } else if let Some(&(_, name)) = ALIASES.iter().find(|(alias, _)| *alias == key) {
        return ConfigKey::Known(name);
    } else if SharedArgs::option(&key).is_some() || matches!(&*key, "intro" | "rooms" | "finds") {
        return ConfigKey::ForProjects;
    }
    names.extend(ALIASES.map(|(alias, _)| alias));
    names.sort_unstable();
    let most_slips = if key.len() > 5 { 2 } else { 1 };
    ConfigKey::Unknown { near: nearest(&key, names, most_slips).map(spell) }
}

/// Reads a known key's value, or says what to write.
pub(super) fn value(name: &str, text: &str) -> Result<Value, String> {
    let Some(option) = SharedArgs::option(name) else {
        return match name {
            PERFECT => switch(text),
            WIDTH | HEIGHT => {
                whole::<String>(1..=Size::MAX_CELLS.into())(&tidy(text)).map(Value::text)
            }
            _ => Err("one config cannot name another: copy its lines here".to_owned()),
        };
    };
    if !option.get_action().takes_values() {
        return switch(text);
    }
    let kinds = option.get_value_names().unwrap_or_default();
    let is_verbatim = kinds.iter().any(|kind| VERBATIM.iter().any(|name| kind.starts_with(name)));
    let mut text = if is_verbatim { text.to_owned() } else { tidy(text) };
    // An algorithm takes its own name, so that two spellings of it agree.
    if name == "algorithm"
        && let Ok(algorithm) = text.parse::<Algorithm>()
    {
        text = algorithm.to_string();
    }
    let argument = Argument::new(name, Value::text(text));
    argument.check()?;
    Ok(argument.value)
}

fn switch(text: &str) -> Result<Value, String> {
    match tidy(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(Value::Switch(true)),
        "false" | "no" | "off" | "0" => Ok(Value::Switch(false)),
        _ => Err("write true or false".to_owned()),
    }
}

/// Drops brackets, spaces around commas, and letter case: `(3, 4)` is `3,4`.
fn tidy(text: &str) -> String {
    let bare = text.trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']);
    let parts: Vec<&str> = bare.split(',').map(str::trim).collect();
    parts.join(",").to_lowercase()
}

/// A name as configs usually write it.
pub(super) fn spell(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

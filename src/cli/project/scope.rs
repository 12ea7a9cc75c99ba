//! Which keys may stand in which part of the file.

use clap::CommandFactory;
use warren::internal::nearest;

use super::document::KeyValue;
use super::story::StoryKeys;
use crate::cli::args::{FOR_ONE_RUN, MazeArgs, SharedArgs, options_of};
use crate::cli::console::excerpt;
use crate::cli::failure::refuse;

/// The site options that a level may set, beside the maze options and its words.
const PAGE_KEYS: [&str; 8] =
    ["style", "view", "window", "trail", "stride", "title", "banner", "win-text"];

/// Options that are a command's own, or that choose the file.
const TYPED_ONLY: [&str; 8] =
    ["config", "project", "no-project", "secret-file", "date", "keep", "rotate", "format"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Top,
    Level,
    Output,
}

impl Scope {
    /// Refuses a key that is unknown, or that belongs elsewhere.
    pub(super) fn admit(self, entry: &KeyValue<'_>) -> anyhow::Result<()> {
        let KeyValue { key, place, .. } = entry;
        let is_story = StoryKeys::KEYS.contains(key);
        if !is_story && SharedArgs::option(key).is_none() {
            refuse!("{place}: unknown key {}: {}", excerpt(key), fix_for_unknown(key));
        }
        let is_maze = options_of::<MazeArgs>().iter().any(|option| option.get_long() == Some(key));
        let is_for_whole_build = *key == "finish-code" || FOR_ONE_RUN.contains(key);
        let move_up = "move it to the top of the file, above the first [[level]] or [[output]]";
        match self {
            Self::Level if !is_story && !is_maze && !PAGE_KEYS.contains(key) => {
                refuse!("{place}: {key} is the same for every level: {move_up}")
            }
            Self::Output if is_story || is_maze || is_for_whole_build => {
                refuse!("{place}: {key} is the same for every output: {move_up}")
            }
            _ => Ok(()),
        }
    }
}

fn fix_for_unknown(key: &str) -> String {
    let tidied = key.to_lowercase().replace(['_', ' '], "-");
    if TYPED_ONLY.contains(&tidied.as_str()) {
        return format!("give --{tidied} on the command line");
    }
    if matches!(tidied.as_str(), "width" | "height") {
        return "write size = \"WIDTHxHEIGHT\"".to_owned();
    }
    let definition = SharedArgs::command();
    let options = definition.get_arguments().filter_map(clap::Arg::get_long);
    let mut names: Vec<&str> = options.chain(StoryKeys::KEYS).chain(["level", "output"]).collect();
    names.sort_unstable();
    match nearest(&tidied, names, 2) {
        Some(name @ ("level" | "output")) => format!("did you mean [[{name}]]?"),
        Some(name) => format!("did you mean {name}?"),
        None => {
            "the keys are the options of `warren build --help`, and intro, rooms and finds".into()
        }
    }
}

//! Reads `warren.toml`: options for the whole site, then its levels and its outputs.

mod document;
mod story;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Context;
use clap::CommandFactory;
use toml::de::DeValue;
use warren::internal::nearest;
use warren::site::Level;

use self::document::{Document, KeyValue, header_fix};
pub(super) use self::story::StoryKeys;
use super::args::{Arguments, FOR_ONE_RUN, FileLine, SharedArgs, is_maze_option};
use super::console::excerpt;
use super::failure::refuse;
use super::inputs;

/// The file that commands look for in the working directory.
pub(super) const FILE_NAME: &str = "warren.toml";

const MOST_OUTPUTS: usize = 16;

/// Whether the working directory has a project file that this user could open. In one that may not
/// be searched, as `sudo -u` often leaves, no file can be opened, and commands work without one.
pub(super) fn is_here() -> anyhow::Result<bool> {
    match fs::symlink_metadata(FILE_NAME) {
        Ok(_) => Ok(true),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {
            Ok(false)
        }
        Err(error) => Err(error).with_context(|| format!("cannot look for {FILE_NAME}")),
    }
}

#[derive(Debug)]
pub(super) struct Project {
    pub(super) file: PathBuf,
    pub(super) top: Table,
    pub(super) levels: Vec<Table>,
    pub(super) outputs: Vec<Table>,
}

/// The keys at the top of the file, or those of one level or one output.
#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    /// The line of its `[[level]]` or `[[output]]`.
    pub(super) header: Option<FileLine>,
    pub(super) arguments: Arguments,
    /// Shared, since every output has the same.
    pub(super) story: Rc<StoryKeys>,
}

impl Project {
    pub(super) fn read(file: &Path) -> anyhow::Result<Self> {
        Self::parse(&inputs::read(file, "project")?, file)
    }

    pub(super) fn parse(text: &str, file: &Path) -> anyhow::Result<Self> {
        let document = Document::new(text, file);
        let root = document.parse()?;
        let mut project = Self {
            file: file.to_owned(),
            top: Table::default(),
            levels: Vec::new(),
            outputs: Vec::new(),
        };
        for entry in document.entries(&root) {
            match entry.key {
                "level" => project.levels = tables(&entry, Scope::Level, Level::MAX)?,
                "output" => {
                    project.outputs = tables(&entry, Scope::Output, MOST_OUTPUTS)?;
                }
                _ => project.top.read(&entry, Scope::Top)?,
            }
        }
        if let Some(place) = project.top.story.first_place()
            && !project.levels.is_empty()
        {
            refuse!(
                "{place}: in a file with levels, words belong to one: move them under a [[level]]"
            );
        }
        Ok(project)
    }
}

/// Reads every `[[level]]`, or every `[[output]]`.
fn tables(entry: &KeyValue<'_>, scope: Scope, most: usize) -> anyhow::Result<Vec<Table>> {
    let KeyValue { key, place, value, document } = entry;
    let fix = header_fix(key);
    let DeValue::Array(items) = value else { refuse!("{place}: {fix}") };
    let mut tables = Vec::new();
    for item in items {
        let header = document.place(item.span().start);
        let DeValue::Table(keys) = item.get_ref() else { refuse!("{header}: {fix}") };
        if tables.len() == most {
            refuse!(
                "{header}: a project can have at most {most} {key}s: remove those from here on"
            );
        }
        let mut table = Table { header: Some(header), ..Table::default() };
        for entry in document.entries(keys) {
            table.read(&entry, scope)?;
        }
        tables.push(table);
    }
    Ok(tables)
}

impl Table {
    fn read(&mut self, entry: &KeyValue<'_>, scope: Scope) -> anyhow::Result<()> {
        scope.admit(entry)?;
        if StoryKeys::KEYS.contains(&entry.key) {
            return Rc::make_mut(&mut self.story).read(entry);
        }
        self.arguments.set(document::argument(entry)?);
        Ok(())
    }
}

/// The site options that a level may set, beside the maze options and its words.
const PAGE_KEYS: [&str; 9] =
    ["style", "view", "window", "trail", "stride", "hints", "title", "banner", "win-text"];

/// Options that are a command's own, or that choose the file.
const TYPED_ONLY: [&str; 10] = [
    "config",
    "project",
    "no-project",
    "secret-file",
    "date",
    "zone",
    "news",
    "keep",
    "rotate",
    "format",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    Top,
    Level,
    Output,
}

impl Scope {
    /// Refuses a key that is unknown, or that belongs elsewhere.
    fn admit(self, entry: &KeyValue<'_>) -> anyhow::Result<()> {
        let KeyValue { key, place, .. } = entry;
        if !StoryKeys::KEYS.contains(key) && SharedArgs::option(key).is_none() {
            refuse!("{place}: unknown key {}: {}", excerpt(key), self.fix_for_unknown(key));
        }
        if !self.takes(key) {
            let each = if self == Self::Level { "level" } else { "output" };
            refuse!(
                "{place}: {key} is the same for every {each}: \
                 move it to the top of the file, above the first [[level]] or [[output]]"
            );
        }
        Ok(())
    }

    /// Whether a known key may stand here.
    fn takes(self, key: &str) -> bool {
        let is_story = StoryKeys::KEYS.contains(&key);
        let is_maze = is_maze_option(key);
        let is_for_whole_build = key == "finish-code" || FOR_ONE_RUN.contains(&key);
        match self {
            Self::Top => true,
            Self::Level => is_story || is_maze || PAGE_KEYS.contains(&key),
            Self::Output => !is_story && !is_maze && !is_for_whole_build,
        }
    }

    fn fix_for_unknown(self, key: &str) -> String {
        let tidied = key.to_lowercase().replace(['_', ' '], "-");
        match tidied.as_str() {
            typed if TYPED_ONLY.contains(&typed) => {
                return format!("give --{typed} on the command line");
            }
            "width" | "height" if self.takes("size") => {
                return "write size = \"WIDTHxHEIGHT\"".to_owned();
            }
            "name" => return "did you mean title?".to_owned(),
            _ => {}
        }
        let definition = SharedArgs::command();
        let options = definition.get_arguments().filter_map(clap::Arg::get_long);
        let mut names: Vec<&str> = options.chain(StoryKeys::KEYS).collect();
        if self == Self::Top {
            names.extend(["level", "output"]);
        }
        // Of equals, one that may stand here comes first.
        names.sort_by_cached_key(|&name| (!self.takes(name), name));
        match nearest(&tidied, names, 2).filter(|name| self.takes(name)) {
            Some(name @ ("level" | "output")) => format!("did you mean [[{name}]]?"),
            Some(name) => format!("did you mean {name}?"),
            None => self.keys_in_words(),
        }
    }

    fn keys_in_words(self) -> String {
        let options = "options of `warren build --help`";
        match self {
            Self::Top => format!("the keys are the {options}, and intro, rooms and finds"),
            Self::Level => format!(
                "a level's keys are the maze {options}, and {}, intro, rooms and finds",
                PAGE_KEYS.join(", ")
            ),
            Self::Output => format!("an output's keys are the site and page {options}"),
        }
    }
}

const HEAD: &str = "\
# `warren build` makes a site from this file. Every maze and site option is a key.
# Keep it private, and keep the seed: it decides every maze, address and finish code.

";

const EXAMPLE: &str = r#"
# For a story, levels or more copies, take the # from the lines that you want.
# Keys for the whole site stay above the first [[level]] or [[output]].

# [[level]]
# size = "8x5"
# intro = "The trapdoor shuts above you."
# finds = ["A bent coin.", "Old bones."]
# rooms = { "3,1" = "A cold draught." }

# [[level]]
# rules = "chase"

# [[output]]
# out = "~/public_gopher/maze"

# [[output]]
# dialect = "gemini"
# out = "~/public_gemini/maze"
"#;

/// A project with these options, the seed first, and a commented example.
pub(super) fn template(arguments: &Arguments) -> anyhow::Result<String> {
    let mut arguments = arguments.in_order_of_help();
    arguments.sort_by_key(|argument| argument.name != "seed");
    let mut text = HEAD.to_owned();
    for argument in arguments {
        text += &document::line(argument)?;
    }
    Ok(text + EXAMPLE)
}

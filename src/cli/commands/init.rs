//! `warren init`

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use warren::Setting;
use warren::maze::Seed;
use warren::site::Style;

use super::build;
use crate::cli::config::Config;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::Invocation;
use crate::cli::project::{self, FILE_NAME, Project};
use crate::cli::settings::{Argument, KeyStyle, Layer, Role, Value};

/// Write warren.toml: a fresh seed and these options, for later commands to share
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
Examples:
  warren init --base '/~ada/maze' --out ~/public_gopher/maze
  warren init --rules ice --title 'The Ice House' --finish-code";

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
# count = 3

# [[output]]
# out = "gopher"
# upload-to = "ada@example.org:public_gopher/maze"

# [[output]]
# dialect = "gemini"
# out = "~/public_gemini/maze"
"#;

pub(super) fn run(typed: &Layer) -> anyhow::Result<()> {
    let file = Path::new(FILE_NAME);
    if project::is_here()? {
        return exists_already();
    }
    let settings = settings_to_keep(typed)?;
    let text = template(&settings)?;

    // What `build` would refuse is refused now, before there is a file to mend.
    let empty = Project { file: file.to_owned(), ..Project::default() };
    build::check(&Invocation::of_project(&settings, empty)?)?;

    match save_new(file, &text) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return exists_already(),
        saved => saved.with_context(|| format!("cannot write {FILE_NAME}"))?,
    }
    console::print(format!(
        "Wrote {FILE_NAME}. It holds the seed, so keep it, and keep it private.\n\
         Edit it to add a story or levels. In this directory, these now mean the same site:\n  \
         warren build    write it\n  \
         warren serve    preview it\n  \
         warren play     play it in this terminal\n"
    ))
}

/// The options given, with a seed and a style.
fn settings_to_keep(typed: &Layer) -> anyhow::Result<Layer> {
    let given = match typed.path(Setting::Config) {
        Some(path) => Config::read(&path)?.under(typed)?,
        None => typed.clone(),
    };
    let mut settings = given.only(|role| role.is_key() && role != Role::Run);
    if settings.chosen_seed().is_none() {
        settings.set(Setting::Seed, Value::text(Seed::fresh()));
    }
    if !settings.has(Setting::Style) {
        settings.set(Setting::Style, Value::text(Style::Compact));
    }
    Ok(settings)
}

/// A project with these options, the seed first, and a commented example.
fn template(settings: &Layer) -> anyhow::Result<String> {
    let mut arguments: Vec<&Argument> = settings.iter().collect();
    arguments.sort_by_key(|argument| argument.setting != Setting::Seed);
    let mut text = HEAD.to_owned();
    for argument in arguments {
        let setting = argument.setting;
        let line = match &argument.value {
            Value::Switch(is_on) => format!("{} = {is_on}", setting.name()),
            Value::Path(path) if path.to_str().is_none() => {
                refuse!("{setting} is not UTF-8, which a project file must be: rename it")
            }
            _ => KeyStyle::Project.line(setting, &argument.text().unwrap_or_default()),
        };
        text.extend([&line, "\n"]);
    }
    Ok(text + EXAMPLE)
}

/// A temporary file is made with mode 0600, and is whole before it gets its name.
fn save_new(file: &Path, text: &str) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(".")?;
    new.write_all(text.as_bytes())?;
    new.persist_noclobber(file)?;
    Ok(())
}

fn exists_already() -> anyhow::Result<()> {
    refuse!(
        "{FILE_NAME} exists already, and holds a seed that a new one would lose: \
         edit it, or run this in another directory"
    )
}

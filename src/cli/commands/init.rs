//! `warren init`

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use warren::maze::Seed;

use super::build;
use crate::cli::args::{Argument, Arguments, CommandLine, FOR_ONE_RUN, Value};
use crate::cli::config::Config;
use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::Invocation;
use crate::cli::project::{self, FILE_NAME, Project};

/// Write warren.toml: a fresh seed and these options, for later commands to share
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
Examples:
  warren init --base '/~ada/maze' --out ~/public_gopher/maze
  warren init --rules ice --title 'The Ice House' --finish-code";

pub(super) fn run(typed: &CommandLine) -> anyhow::Result<()> {
    let file = Path::new(FILE_NAME);
    if project::is_here()? {
        return exists_already();
    }
    let arguments = options(typed)?;
    let text = project::template(&arguments)?;

    // What `build` would refuse is refused now, before there is a file to mend.
    let as_typed = CommandLine { arguments, ..CommandLine::default() };
    build::check(&Invocation::of_project(&as_typed, Project::parse("", file)?)?)?;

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
fn options(typed: &CommandLine) -> anyhow::Result<Arguments> {
    let mut arguments = match &typed.config {
        Some(path) => Config::read(path)?.under(&typed.arguments)?,
        None => typed.arguments.clone(),
    };
    for name in FOR_ONE_RUN {
        arguments.remove(name);
    }
    if arguments.chosen_seed().is_none() {
        arguments.set(Argument::new("seed", Value::text(Seed::fresh().as_str())));
    }
    if !arguments.has("style") {
        arguments.set(Argument::new("style", Value::text("compact")));
    }
    Ok(arguments)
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

//! The command line, and the promises made of it.

mod authoring;
mod booklet;
mod config;
mod count;
mod encodings;
mod export;
mod guard;
mod inputs;
mod levels;
mod manual;
mod messages;
mod project;
mod reds;
mod releases;
mod reports;
mod season;
mod settings;
mod sheets;
mod signals;

use crate::common::Sandbox;

/// The commands that take options.
const COMMANDS: [&str; 10] =
    ["init", "build", "upload", "verify", "export", "show", "play", "serve", "daily", "clean"];

/// Each long option that some text names.
fn options_in(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c != '-' && !c.is_ascii_alphanumeric());
    words.filter(|word| word.starts_with("--") && *word != "--help").collect()
}

fn options_of(sandbox: &Sandbox, command: &str) -> Vec<String> {
    let help = sandbox.run(&format!("{command} --help")).succeeds().stdout;
    let options = options_in(&help);
    assert!(!options.is_empty(), "the help of {command} names no option:\n{help}");
    options.into_iter().map(str::to_owned).collect()
}

//! The standard streams. Results go to standard output, and all else to standard error.

mod reporter;
mod signals;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use warren::puzzle::Puzzle;

pub(super) use self::reporter::Reporter;
pub(super) use self::signals::{catch_signals, interrupt, is_interrupted, pass_on_signal};

/// Writes a result. A reader that has gone away is not an error.
pub(super) fn print(result: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a message, which may quote a file or a name and so has its control characters escaped.
pub(super) fn tell(kind: &str, message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    writeln!(io::stderr(), "{kind}: {}", lines.join("\n")).ok();
}

pub(super) fn warn(message: impl Display) {
    tell("warning", message);
}

pub(super) fn note(message: impl Display) {
    tell("note", message);
}

/// Tells what had to be dropped in making a puzzle.
pub(super) fn tell_notes(puzzle: &Puzzle) {
    tell_notes_of("", puzzle);
}

/// The same, with words before each note that say which puzzle it is about.
pub(super) fn tell_notes_of(which: &str, puzzle: &Puzzle) {
    for note in puzzle.maze().notes() {
        warn(format_args!("{which}{note}"));
    }
    for note in puzzle.notes() {
        warn(format_args!("{which}{note}"));
    }
}

pub(super) fn printable(text: &str) -> String {
    let mut printable = String::new();
    for c in text.chars() {
        if c.is_control() {
            printable.extend(c.escape_default());
        } else {
            printable.push(c);
        }
    }
    printable
}

/// The start of some text, in quotes.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", text.trim().chars().take(SHOWN).collect::<String>())
}

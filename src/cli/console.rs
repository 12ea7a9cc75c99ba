//! The standard streams. Results go to standard output, and all else to standard error.

use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::io::{IsTerminal, Write};
use std::mem::discriminant;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use warren::internal::for_shell;
use warren::site::{Note, Phase, Progress};

/// Whether a terminal here can only print lines, and would show escape codes as they are.
pub(super) fn is_dumb() -> bool {
    std::env::var_os("TERM").is_none_or(|name| name.is_empty() || name == "dumb")
}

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

/// The start of some text.
pub(super) fn shortened(text: &str) -> String {
    const SHOWN: usize = 40;
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    text.trim().chars().take(SHOWN).collect::<String>() + ellipsis
}

/// The same, in quotes.
pub(super) fn excerpt(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// A command, spelled so that it can be pasted into a shell.
pub(super) fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words: Vec<String> =
        words.into_iter().map(|word| for_shell(word.as_ref()).into_owned()).collect();
    words.join(" ")
}

/// A path that no program takes for an option or for a remote host.
pub(super) fn plain_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if path.is_relative() && (text.starts_with('-') || text.contains(':')) {
        return format!("./{text}");
    }
    text.into_owned()
}

/// How many warnings of one kind are shown. The rest are counted.
pub(super) const MOST_ALIKE: usize = 20;

/// Work that is over sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_secs(1);

/// Shows how far some work has got: only on a terminal, and once it has taken a second.
pub(super) struct Bar {
    drawn: Option<ProgressBar>,
    started: Instant,
    is_shown: AtomicBool,
}

impl Bar {
    /// `units` are what it counts, such as `pages`.
    pub(super) fn new(units: &str) -> Self {
        Self { drawn: hidden_bar(units), started: Instant::now(), is_shown: AtomicBool::new(false) }
    }

    pub(super) fn begin(&self, work: impl Display, length: u64) {
        if let Some(bar) = &self.drawn {
            bar.set_position(0);
            bar.set_length(length);
            bar.set_message(work.to_string());
        }
    }

    pub(super) fn advance(&self) {
        if let Some(bar) = &self.drawn {
            if !self.is_shown.load(Relaxed)
                && self.started.elapsed() > QUIET_TIME
                && !self.is_shown.swap(true, Relaxed)
            {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
    }

    fn clear(&self) {
        if let Some(bar) = &self.drawn {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

/// A bar that is not drawn yet, or none where there is no terminal to draw it on.
fn hidden_bar(units: &str) -> Option<ProgressBar> {
    if !io::stderr().is_terminal() || is_dumb() {
        return None;
    }
    let template = "{msg:10} [{wide_bar}] {human_pos}/{human_len} ".to_owned() + units;
    let style = ProgressStyle::with_template(&template).ok()?;
    Some(ProgressBar::hidden().with_style(style.progress_chars("=> ")))
}

/// Shows the library's notes, and a bar for its pages.
pub(super) struct Reporter {
    bar: Bar,
    /// In the order in which they first came.
    kinds: Mutex<Vec<NotesOfAKind>>,
}

struct NotesOfAKind {
    first: Note,
    all: HashSet<Note>,
}

impl Reporter {
    pub(super) fn new() -> Self {
        Self { bar: Bar::new("pages"), kinds: Mutex::default() }
    }

    /// Takes a note as told, so that it is not shown when it comes.
    pub(super) fn withhold(&self, note: &Note) {
        self.record(note);
    }

    /// Counts a note in, and gives whether to show it.
    fn record(&self, note: &Note) -> bool {
        let Ok(mut kinds) = self.kinds.lock() else { return true };
        for kind in kinds.iter_mut() {
            if discriminant(&kind.first) == discriminant(note) {
                // Each output of a build has the same words, and so the same notes on them.
                return kind.all.insert(note.clone()) && kind.all.len() <= MOST_ALIKE;
            }
        }
        kinds.push(NotesOfAKind { first: note.clone(), all: HashSet::from([note.clone()]) });
        true
    }
}

impl Progress for Reporter {
    fn begin(&self, phase: Phase, pages: u64) {
        self.bar.begin(phase, pages);
    }

    fn advance(&self) {
        self.bar.advance();
    }

    fn note(&self, note: Note) {
        if !self.record(&note) {
            return;
        }
        match &self.bar.drawn {
            Some(bar) => bar.suspend(|| tell(label(&note), &note)),
            None => tell(label(&note), &note),
        }
    }

    fn is_cancelled(&self) -> bool {
        is_interrupted()
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        // The bar would otherwise go only after these last lines were written across it.
        self.bar.clear();
        let Ok(kinds) = self.kinds.get_mut() else { return };
        for NotesOfAKind { first, all } in kinds {
            if all.len() > MOST_ALIKE {
                let more = all.len() - MOST_ALIKE;
                tell(label(first), format_args!("not shown: {more} more like \"{first}\""));
            }
        }
    }
}

fn label(note: &Note) -> &'static str {
    if note.is_remark() { "note" } else { "warning" }
}

/// The signal that asked the program to stop, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a first Ctrl-C or a hang-up only asks the work to stop, so that it can tidy up.
/// A second Ctrl-C ends the program at once.
pub(super) fn catch_signals() -> anyhow::Result<()> {
    register_handlers().context("cannot handle signals")
}

fn register_handlers() -> io::Result<()> {
    // Caught, this one makes a write past `ulimit -f` fail, where it would kill the program.
    flag::register(SIGXFSZ, Arc::default())?;
    for signal in [SIGINT, SIGTERM] {
        let came_before = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(signal, Arc::clone(&came_before))?;
        flag::register(signal, came_before)?;
        stop_on(signal)?;
    }
    // A dropped connection can send two, from the kernel and from the shell, so none ends it.
    if !is_under_nohup() {
        stop_on(SIGHUP)?;
    }
    Ok(())
}

fn stop_on(signal: i32) -> io::Result<()> {
    flag::register_usize(signal, Arc::clone(&SIGNAL), signal.unsigned_abs() as usize)?;
    Ok(())
}

/// Whether hang-ups are ignored, which a handler would undo. Only Linux tells that to safe code;
/// elsewhere a hang-up stops the work cleanly all the same.
fn is_under_nohup() -> bool {
    let Ok(status) = std::fs::read_to_string("/proc/self/status") else { return false };
    let Some(mask) = status.lines().find_map(|line| line.strip_prefix("SigIgn:")) else {
        return false;
    };
    u128::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & (1 << (SIGHUP - 1)) != 0)
}

/// In raw mode Ctrl-C is only a key; this gives it its usual meaning.
pub(super) fn interrupt() {
    SIGNAL.compare_exchange(0, SIGINT.unsigned_abs() as usize, Relaxed, Relaxed).ok();
}

pub(super) fn is_interrupted() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// Dies of the signal that was caught, if any, so that a calling script stops too.
pub(super) fn pass_on_signal() {
    if let Ok(signal @ 1..) = i32::try_from(SIGNAL.load(Relaxed)) {
        signal_hook::low_level::emulate_default_handler(signal).ok();
    }
}

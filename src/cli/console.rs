//! The standard streams, the progress bar and signals. Results go to standard output, and all else
//! to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use warren::site::{Note, Phase, Progress};

/// Work that is over sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_secs(1);

/// The signal that asked the program to stop, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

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

pub(super) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A number with its noun: `1 page`, `2 pages`.
pub(super) fn count(number: impl Into<u64>, noun: &str) -> String {
    match (number.into(), noun.strip_suffix("ory")) {
        (1, _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{number} {stem}ories"),
        (number, None) => format!("{number} {noun}s"),
    }
}

/// From now on, a first Ctrl-C only asks the work to stop, so that it can tidy up. A second ends
/// the program at once.
pub(super) fn catch_signals() -> anyhow::Result<()> {
    // Caught, this one makes a write past `ulimit -f` fail, where it would kill the program.
    flag::register(SIGXFSZ, Arc::default()).context("cannot handle signals")?;
    [SIGINT, SIGTERM].into_iter().try_for_each(stop_on)
}

pub(super) fn stop_on(signal: i32) -> anyhow::Result<()> {
    let came_before = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(signal, Arc::clone(&came_before))
        .and_then(|_| flag::register(signal, came_before))
        .and_then(|_| {
            flag::register_usize(signal, Arc::clone(&SIGNAL), signal.unsigned_abs() as usize)
        })
        .map(drop)
        .context("cannot handle signals")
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

/// Shows the library's notes, and on a terminal a bar once the work has taken a second.
pub(super) struct Reporter {
    bar: Option<ProgressBar>,
    started: Instant,
    is_shown: AtomicBool,
}

impl Reporter {
    pub(super) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg:10} [{wide_bar}] {human_pos}/{human_len} pages");
        let bar = style.ok().filter(|_| io::stderr().is_terminal());
        let bar = bar.map(|style| ProgressBar::hidden().with_style(style.progress_chars("=> ")));
        Self { bar, started: Instant::now(), is_shown: AtomicBool::new(false) }
    }
}

impl Progress for Reporter {
    fn begin(&self, phase: Phase, pages: u64) {
        if let Some(bar) = &self.bar {
            bar.set_position(0);
            bar.set_length(pages);
            bar.set_message(phase.to_string());
        }
    }

    fn advance(&self) {
        if let Some(bar) = &self.bar {
            if !self.is_shown.load(Relaxed)
                && self.started.elapsed() > QUIET_TIME
                && !self.is_shown.swap(true, Relaxed)
            {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
    }

    fn note(&self, note: Note) {
        let is_remark =
            matches!(note, Note::Waiting(_) | Note::SwapCompleted(_) | Note::MovedAside { .. });
        let show = || tell(if is_remark { "note" } else { "warning" }, &note);
        self.bar.as_ref().map_or_else(show, |bar| bar.suspend(show));
    }

    fn is_cancelled(&self) -> bool {
        is_interrupted()
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

//! The progress bar, and the library's notes.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use warren::site::{Note, Phase, Progress};

use super::{is_interrupted, tell};

/// Work that is over sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_secs(1);

/// Shows the library's notes, and on a terminal a bar once the work has taken a second.
pub(in crate::cli) struct Reporter {
    bar: Option<ProgressBar>,
    started: Instant,
    is_shown: AtomicBool,
    told: Mutex<HashSet<String>>,
}

impl Reporter {
    pub(in crate::cli) fn new() -> Self {
        Self {
            bar: hidden_bar(),
            started: Instant::now(),
            is_shown: AtomicBool::new(false),
            told: Mutex::default(),
        }
    }
}

/// A bar that is not drawn yet, or none where there is no terminal to draw it on.
fn hidden_bar() -> Option<ProgressBar> {
    if !io::stderr().is_terminal() {
        return None;
    }
    let style = ProgressStyle::with_template("{msg:10} [{wide_bar}] {human_pos}/{human_len} pages");
    Some(ProgressBar::hidden().with_style(style.ok()?.progress_chars("=> ")))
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
        // Each output of a build has the same words, and so the same notes on them.
        if self.told.lock().is_ok_and(|mut told| !told.insert(note.to_string())) {
            return;
        }
        let kind = if note.is_remark() { "note" } else { "warning" };
        match &self.bar {
            Some(bar) => bar.suspend(|| tell(kind, &note)),
            None => tell(kind, &note),
        }
    }

    fn is_cancelled(&self) -> bool {
        is_interrupted()
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

//! Under nohup every process of the tests ignores hang-ups, and a shell cannot undo that.

use std::process::Command;
use std::sync::LazyLock;

/// The words with which `sh` becomes a program that a hang-up reaches.
pub(crate) fn exec_heeding_hang_ups() -> &'static str {
    static WORDS: LazyLock<&str> = LazyLock::new(|| {
        for words in ["exec", "exec env --default-signal=HUP"] {
            let line = format!("{words} sh -c 'kill -HUP $$'");
            // A process that a signal ended has no status.
            if Command::new("sh").args(["-c", &line]).status().unwrap().code().is_none() {
                return words;
            }
        }
        panic!("hang-ups are ignored, and this `env` cannot undo that: run without nohup")
    });
    &WORDS
}

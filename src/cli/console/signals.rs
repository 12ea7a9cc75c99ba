//! Holds off the signals that would end the program, so that its work can tidy up first.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

/// The signal that asked the program to stop, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a first Ctrl-C or a hang-up only asks the work to stop, so that it can tidy up.
/// A second Ctrl-C ends the program at once.
pub(in crate::cli) fn catch_signals() -> anyhow::Result<()> {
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
pub(in crate::cli) fn interrupt() {
    SIGNAL.compare_exchange(0, SIGINT.unsigned_abs() as usize, Relaxed, Relaxed).ok();
}

pub(in crate::cli) fn is_interrupted() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// Dies of the signal that was caught, if any, so that a calling script stops too.
pub(in crate::cli) fn pass_on_signal() {
    if let Ok(signal @ 1..) = i32::try_from(SIGNAL.load(Relaxed)) {
        signal_hook::low_level::emulate_default_handler(signal).ok();
    }
}

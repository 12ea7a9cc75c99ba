//! No mode holds root back, so as root a test of modes must become someone else. Any other user
//! stays as they are.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::geteuid;

/// The id of both the user and the group.
const NOBODY: u32 = 65534;

pub(crate) fn run_as_nobody(command: &mut Command) {
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
}

pub(crate) fn give_to_nobody(path: &Path) {
    if geteuid().is_root() {
        std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}

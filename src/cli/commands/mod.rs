//! One file a command: its options, and what it does with them.

pub(super) mod build;
pub(super) mod daily;
pub(super) mod export;
pub(super) mod packaging;
pub(super) mod play;
pub(super) mod serve;
pub(super) mod show;
mod summary;
pub(super) mod verify;

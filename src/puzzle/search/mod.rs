//! The search for good puzzles: difficulty is measured by solving, and built by trial.
//!
//! All effort is counted and all sums are whole numbers, so a seed's puzzle is the same everywhere.
//! Any change to a goal, a weight or the order of draws breaks `snapshots/golden_puzzles.snap`.

mod climb;
mod drafter;
mod grade;
mod keys;
mod measures;
mod review;
mod scorer;

pub(super) use self::climb::{keep_walls, reshape};
pub(super) use self::grade::Grade;
pub(super) use self::keys::{carve_and_lock, lock};
pub use self::review::Review;
pub(super) use self::review::{Flaw, assess};

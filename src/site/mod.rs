//! A maze as a Gopher site: writing it, checking it, previewing it, and a daily archive of them.
//!
//! [`Site`] writes one, [`Walker`] proves that one is whole, [`Preview`] serves one, and [`Daily`]
//! keeps an archive.

mod about;
mod build;
mod content;
mod daily;
mod disk;
mod error;
mod facts;
mod layout;
mod marker;
mod names;
mod note;
mod operator_text;
mod options;
mod page;
mod parallel;
mod picture;
mod preview;
mod progress;
mod walk;
mod wording;

pub use self::build::{Outcome, Report, Site};
pub use self::daily::{Daily, DailyReport};
pub use self::error::{Error, Obstacle};
pub use self::marker::RSYNC_OPTIONS;
pub use self::note::Note;
pub use self::options::{Options, Stride, View};
pub use self::preview::Preview;
pub use self::progress::{Phase, Progress};
pub use self::walk::{Fault, Verdict, Walker};

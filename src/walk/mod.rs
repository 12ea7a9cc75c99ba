//! The walker: proves from the pages alone that a site is a whole game.
//!
//! It uses nothing of `site/`, whose mistakes it would repeat. For each level it reads every page
//! once (`crawl`), keeping a few bytes of it; rebuilds the board from what the pages said
//! (`chart`); and then holds every page against that board (`audit`).

mod audit;
mod chart;
mod crawl;
mod directory;
mod fault;
mod graph;
mod levels;
mod local;
pub(crate) mod marker;
mod problem;
mod reading;
mod remote;
mod rooms;
mod staged;
mod stepping;
mod verdict;

use std::io;
use std::path::PathBuf;

pub use self::fault::Fault;
use self::fault::Finding;
pub(crate) use self::local::check as check_directory;
use self::problem::{Problem, Quote};
pub(crate) use self::remote::check as check_url;
pub use self::verdict::Verdict;
use crate::gopher::Url;
use crate::progress::{Cancelled, Progress};
use crate::puzzle::Board;
use crate::store;

/// What the walker is told beforehand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Brief<'a> {
    /// The boards of the first levels, where they are known.
    pub(crate) boards: &'a [Board<'a>],
    /// The site has just been written in a private directory, so its rooms need not be listed.
    pub(crate) is_staged: bool,
    pub(crate) progress: &'a dyn Progress,
}

/// Why no walk was possible. What is wrong with a site that could be walked is a [`Fault`].
#[derive(Debug)]
pub(crate) enum Error {
    Store(store::Error),
    NoSite(PathBuf),
    NotASite { path: PathBuf, reason: String },
    Network { url: Url, source: io::Error },
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self::Store(error)
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::Store(cancelled.into())
    }
}

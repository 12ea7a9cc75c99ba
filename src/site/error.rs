//! Why work on a site stopped.

use std::path::PathBuf;
use std::{fmt, io};

use super::{Fault, Mismatch, Options};
use crate::Setting;
use crate::gopher::{Dialect, Selector, Url};
use crate::maze::{self, Size};
use crate::page::wording;
use crate::progress::Cancelled;
use crate::store::{self, Obstacle};

/// Why work on a site stopped. Each message names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A maze of more than [`Options::MAX_CELLS`].
    #[error(
        "a {0} maze has {cells} cells, and a site can have at most {most} pages, such as 2000x2000: \
         choose a smaller --size",
        cells = .0.area(),
        most = Options::MAX_CELLS
    )]
    TooLarge(Size),
    /// A port with no host.
    #[error("--port needs --host: a link cannot give the port alone")]
    PortWithoutHost,
    /// A selector limit that the base nearly fills.
    #[error(
        "--max-selector {limit} leaves no room for a waypoint and a move after --base {base}: \
         raise it to at least {needed}, or shorten the base"
    )]
    NoRoomForMoves {
        /// The base.
        base: Selector,
        /// The limit.
        limit: u32,
        /// The least limit that would do.
        needed: u32,
    },
    /// This option's text would make another page read like the exit's.
    #[error("{0} says \"{won}\", which only the exit's page may say: reword it", won = wording::WON)]
    ClaimsTheExit(&'static str),
    /// Options, rules or words that cannot go together on a page.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// More files and directories than the budget.
    #[error(
        "the site needs {needed} files and directories, and --max-files is {budget}: \
         choose a smaller --size, or raise the limit"
    )]
    OverBudget {
        /// Files plus directories.
        needed: u64,
        /// The budget.
        budget: u64,
    },
    /// Too little free space, or too few free inodes.
    #[error(
        "the site needs about {needed} {unit}, and the filesystem of {} has {free} free: \
         make room, or choose a smaller --size",
        path.display()
    )]
    NoSpace {
        /// The site's directory.
        path: PathBuf,
        /// What the new site takes beside the old.
        needed: u64,
        /// What there is.
        free: u64,
        /// `bytes` or `inodes`.
        unit: &'static str,
    },
    /// A place for a site that is not a directory.
    #[error("{} is not a directory: name one", .0.display())]
    NotADirectory(PathBuf),
    /// A site that is not there to check or to serve.
    #[error("there is no directory {}: run `warren build` first, or name a site's directory (or for verify, its gopher:// URL)", .0.display())]
    NoSite(PathBuf),
    /// Things that Warren did not write are in the way.
    #[error(
        "nothing was changed, because Warren replaces only what it wrote:{}\n\
         Choose another --out, move these yourself, or add --force to have what is in the way moved aside",
        list(.0)
    )]
    InTheWay(Vec<Obstacle>),
    /// A directory that Warren did not build.
    #[error("{} is not a Warren site: {reason}", path.display())]
    NotASite {
        /// The directory.
        path: PathBuf,
        /// What it lacks.
        reason: String,
    },
    /// A new site failed its own check, and was not published.
    #[error("the new site failed its check, so the old one was left in place:{}", list(.0))]
    Unsound(Vec<Fault>),
    /// An option that would give a daily maze away, or make every day the same.
    #[error("daily does not take {option}: {reason}; drop it")]
    NotForDaily {
        /// The option.
        option: &'static str,
        /// Why not.
        reason: &'static str,
    },
    /// A setting that not every day of a [rotation](super::Daily::rotate) can have.
    #[error("--rotate and {setting} cannot both hold: {reason}; drop one of them")]
    #[non_exhaustive]
    NotWithRotate {
        /// The setting.
        setting: Setting,
        /// Why not.
        reason: &'static str,
    },
    /// A secret with nothing in it.
    #[error("the secret is empty: fill its file with `head -c 32 /dev/urandom | base64`")]
    EmptySecret,
    /// A date that does not spell as `YYYY-MM-DD`.
    #[error("the date must be in the years 0000 to 9999")]
    DateOutOfRange,
    /// An archive whose published days were built for another place.
    #[error(
        "the days in {} are published for --base {base} and --dialect {dialect}, and stay as they are: \
         use those, or start a new archive in an empty --out",
        path.display()
    )]
    ArchiveDiffers {
        /// The archive.
        path: PathBuf,
        /// Its base.
        base: Selector,
        /// Its dialect.
        dialect: Dialect,
    },
    /// A day's maze could not be made.
    #[error(transparent)]
    Maze(#[from] maze::Error),
    /// A server that does not answer as it should.
    #[error("cannot fetch {url}; check the host and the port, and that the daemon runs")]
    Network {
        /// What was asked for.
        url: Url,
        /// What went wrong.
        source: io::Error,
    },
    /// The preview's port is taken or forbidden.
    #[error("cannot listen on 127.0.0.1:{port}; choose another --port")]
    Listen {
        /// The port.
        port: u16,
        /// What went wrong.
        source: io::Error,
    },
    /// The filesystem refused.
    #[error("cannot {action} {}", path.display())]
    Io {
        /// What was being done.
        action: &'static str,
        /// To what.
        path: PathBuf,
        /// What went wrong.
        source: io::Error,
    },
    /// A swap failed part way, and could not be undone.
    #[error(
        "{} is half swapped, and may not play until you run this again, which mends it",
        path.display()
    )]
    #[non_exhaustive]
    HalfSwapped {
        /// The site's directory.
        path: PathBuf,
        /// What stopped the swap.
        source: Box<Error>,
    },
    /// Two outputs of one build are the same directory, or one lies inside the other.
    #[error(
        "the outputs {} and {} overlap: give each a directory of its own, outside the others",
        outer.display(),
        inner.display()
    )]
    #[non_exhaustive]
    OutputsOverlap {
        /// One output.
        outer: PathBuf,
        /// The output that is the same, or lies inside it.
        inner: PathBuf,
    },
    /// No thread could be started.
    #[error("cannot start a thread; raise the limit on processes or memory")]
    Threads(#[source] io::Error),
    /// [`Progress::is_cancelled`](super::Progress::is_cancelled) said to stop.
    #[error("interrupted; the old site is as it was")]
    Cancelled,
}

impl Error {
    /// The settings that it concerns, the likeliest culprit first.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::TooLarge(_) => vec![Setting::Size],
            Self::PortWithoutHost => vec![Setting::Port],
            Self::NoRoomForMoves { .. } => vec![Setting::MaxSelector, Setting::Base],
            // Release 1 fixed these two variants' fields as the option's spelling.
            Self::ClaimsTheExit(option) | Self::NotForDaily { option, .. } => {
                let all = Setting::ALL.iter().copied();
                all.filter(|setting| setting.spelling() == *option).collect()
            }
            Self::NotWithRotate { setting, .. } => vec![*setting, Setting::Rotate],
            Self::Mismatch(mismatch) => mismatch.settings(),
            Self::Maze(error) => error.settings(),
            _ => Vec::new(),
        }
    }

    /// Whether the request was at fault, and not the machine, the network or a site under check.
    pub fn is_bad_input(&self) -> bool {
        !matches!(
            self,
            Self::NoSpace { .. }
                | Self::NotASite { .. }
                | Self::Unsound(_)
                | Self::Network { .. }
                | Self::Listen { .. }
                | Self::Io { .. }
                | Self::HalfSwapped { .. }
                | Self::Threads(_)
                | Self::Cancelled
        )
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::NoSpace { path, needed, free, unit } => {
                Self::NoSpace { path, needed, free, unit }
            }
            store::Error::OverBudget { needed, budget } => Self::OverBudget { needed, budget },
            store::Error::NotADirectory(path) => Self::NotADirectory(path),
            store::Error::Overlap(outer, inner) => Self::OutputsOverlap { outer, inner },
            store::Error::InTheWay(obstacles) => Self::InTheWay(obstacles),
            store::Error::Io { action, path, source } => Self::Io { action, path, source },
            store::Error::HalfSwapped { path, cause } => {
                Self::HalfSwapped { path, source: Box::new(Self::from(*cause)) }
            }
            store::Error::Threads(source) => Self::Threads(source),
            store::Error::Cancelled => Self::Cancelled,
        }
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The first few, a line each.
fn list(items: &[impl fmt::Display]) -> String {
    const SHOWN: usize = 10;
    let mut lines = vec![String::new()];
    lines.extend(items.iter().take(SHOWN).map(ToString::to_string));
    if items.len() > SHOWN {
        lines.push(format!("and {} more", items.len() - SHOWN));
    }
    lines.join("\n  ")
}

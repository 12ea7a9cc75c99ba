//! Why work on a site stopped. The store, the walker and the site all give this one error.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use jiff::civil::Date;

use crate::Setting;
use crate::gopher::{Selector, Url};
use crate::maze::{self, Cell, Size};
use crate::page::{Dialect, Facts, Plain, SiteFacts};
use crate::progress::Cancelled;
use crate::words::list;

/// Why work on a site stopped. Each message names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A maze of more than [`Options::MAX_CELLS`](crate::site::Options::MAX_CELLS).
    #[error(
        "a {0} maze has {cells} cells, and a site can have at most {most} pages, such as 2000x2000: \
         choose a smaller --size",
        cells = .0.area(),
        most = Facts::MAX_CELLS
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
    /// A view, a stride or a trail that a game cannot be played with.
    #[error("{game} and {} cannot both hold: {reason}; drop one of them", settings[0])]
    NotWithGame {
        /// The game, as it is asked for: `--rules ice`.
        game: String,
        /// What does not go with it, and what asks for it.
        settings: [Setting; 2],
        /// Why not.
        reason: &'static str,
    },
    /// Words for a cell that is not in the grid.
    #[error(
        "the room {cell} is outside the {size} maze: coordinates start at 0, and the largest is {}",
        size.last()
    )]
    RoomOutside {
        /// Its level, from 1.
        level: usize,
        /// The cell.
        cell: Cell,
        /// The grid.
        size: Size,
    },
    /// Words for a solid cell.
    #[error("the room {cell} is a solid cell, which has no page: choose a free one")]
    RoomSolid {
        /// Its level, from 1.
        level: usize,
        /// The cell.
        cell: Cell,
    },
    /// Words that would make a page read like one that ends a game or a level.
    #[error(
        "{setting} says \"{phrase}\", which only the page where that happens may say: reword it"
    )]
    ClaimsAnEnding {
        /// Its level, from 1.
        level: usize,
        /// The setting whose words they are.
        setting: Setting,
        /// The words.
        phrase: &'static str,
    },
    /// A link home that the dialect cannot have, and what it can.
    #[error("--home can be {0}")]
    UnfitHome(&'static str),
    /// A finish code or levels, with a maze that was read and no seed to key them.
    #[error(
        "finish codes and levels need a secret, and the walls of a maze that is read are there for \
         all to see: add --seed"
    )]
    NeedsSeed(Setting),
    /// A site in a dialect that this kind of preview does not serve.
    #[error("the site is in the {0} dialect, which this preview does not serve")]
    OtherPreview(Dialect),
    /// No level, or more than [`Level::MAX`](crate::site::Level::MAX).
    #[error("a site has 1 to {most} levels, not {0}", most = SiteFacts::MAX_LEVELS)]
    LevelCount(usize),
    /// Levels that together have more than [`Options::MAX_CELLS`](crate::site::Options::MAX_CELLS).
    #[error(
        "the levels have {0} cells in all, and a site can have at most {most}: make some smaller",
        most = Facts::MAX_CELLS
    )]
    TooManyCells(u32),
    /// Archives of one run that record different values of a setting which they must share.
    #[error(
        "these archives were last given different values of {0}: give {0} for all of them, or keep \
         them with separate commands"
    )]
    RecordsDiffer(Setting),
    /// An archive that has lost its marker, and with it the zone that says which answers may be told.
    #[error(
        "{} has lost its marker, so nothing says when its days end, and a code could be told too \
         early: give --zone NAME again, or UTC if it had none; and --keep, --rotate, --until, --answers \
         and --url if it had them",
        .0.display()
    )]
    ZoneLost(PathBuf),
    /// A time zone that has no IANA name to be recorded by, or whose recorded name is unknown.
    #[error("the time zone {0} is not known by name: give --zone with one, such as Europe/Berlin")]
    UnknownZone(String),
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
    /// A setting that would give a daily maze away, or make every day the same.
    #[error("daily does not take {setting}: {reason}; drop it")]
    NotForDaily {
        /// The setting.
        setting: Setting,
        /// Why not.
        reason: &'static str,
    },
    /// A setting that not every day of a [rotation](crate::site::Daily::rotate) can have.
    #[error(
        "--rotate and {setting} cannot both hold: {reason}; drop the second, or give --no-rotate"
    )]
    NotWithRotate {
        /// The setting.
        setting: Setting,
        /// Why not.
        reason: &'static str,
    },
    /// A secret with nothing in it.
    #[error("the secret is empty: fill its file with `openssl rand -base64 32`")]
    EmptySecret,
    /// A date that does not spell as `YYYY-MM-DD`.
    #[error("the date must be in the years 0000 to 9999")]
    DateOutOfRange,
    /// A day whose date is after the last.
    #[error(
        "{date} is after {until}, which the archive has been given as its last day: remove the day, or \
         set --until to a later date or to none"
    )]
    DayAfterTheEnd {
        /// The day's.
        date: Date,
        /// The last day.
        until: Date,
    },
    /// A last day before one that an archive has, by which its answers would be told too early.
    #[error(
        "{} is published, and the season's last day would be {last}: give a later --until, or take \
         that day down with `warren clean`",
        path.display()
    )]
    EndBeforeADay {
        /// The day's directory.
        path: PathBuf,
        /// The last day.
        last: Date,
    },
    /// Answers at the end of an archive that has none.
    #[error(
        "the answers are to be told at the end, which needs a last day: add --until, or to tell them \
         sooner, --answers next-day"
    )]
    NoLastDay,
    /// A date to come, in an archive that has days of its own or an end.
    #[error(
        "{0} has not come, and a season is never built ahead, since anyone could play that day \
         early: rehearse it with `warren serve --watch --date {0}`"
    )]
    BuiltAhead(Date),
    /// A date on which a season has no puzzle.
    #[error("there is no puzzle on {date}: {}", match next {
        Some(next) => format!("for the next, give --date {next}"),
        None => format!("the season has no more; to see its index then, use \
                         `warren serve --watch --date {date}`"),
    })]
    NoPuzzle {
        /// The date.
        date: Date,
        /// The first later one that has.
        next: Option<Date>,
    },
    /// Days were taken from the end of a season, so that its answers would be told at once.
    #[error(
        "the season was to last until {promised}, and without its last days it would be over, and tell \
         all its answers: put them back, or if that is meant, add --until {last}"
    )]
    EndsEarly {
        /// The last day that its index gives.
        promised: Date,
        /// The last of the days that are left.
        last: Date,
    },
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
    /// A site or an archive to upload lacks this top entry.
    #[error(
        "{} is missing, and an upload would remove it there too: run `warren build` or \
         `warren daily` again first",
        .0.display()
    )]
    Incomplete(PathBuf),
    /// A site or an archive to upload has been changed, and has these faults.
    #[error(
        "nothing was uploaded, because it would not play:{}\nBuild it again, or add --force to send it as it is",
        list(.0)
    )]
    Damaged(Vec<Fault>),
    /// An upload of a Gopher site that was given no base, over one that was.
    #[error(
        "the site in {remote} was built for --base {base}, and this one for /, so its links would \
         lead nowhere: build it with that base, or add --force if it has moved"
    )]
    BaseLost {
        /// Where it was to go.
        remote: String,
        /// That of the site that is there.
        base: Selector,
    },
    /// The rsync program is missing or unfit, or has failed.
    #[error("{0}")]
    Rsync(String),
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
    OutputsOverlap {
        /// One output.
        outer: PathBuf,
        /// The output that is the same, or lies inside it.
        inner: PathBuf,
    },
    /// No thread could be started.
    #[error("cannot start a thread; raise the limit on processes or memory")]
    Threads(#[source] io::Error),
    /// [`Progress::is_cancelled`](crate::site::Progress::is_cancelled) said to stop.
    #[error("interrupted; the old site is as it was")]
    Cancelled,
}

impl Error {
    /// The settings that it concerns, the likeliest culprit first.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::TooLarge(_) | Self::TooManyCells(_) => vec![Setting::Size],
            Self::PortWithoutHost => vec![Setting::Port],
            Self::OverBudget { .. } => vec![Setting::MaxFiles],
            Self::NoRoomForMoves { .. } => vec![Setting::MaxSelector, Setting::Base],
            Self::NotWithGame { settings, .. } => settings.to_vec(),
            Self::NotWithRotate { setting, .. } => vec![*setting, Setting::Rotate],
            Self::ClaimsAnEnding { setting, .. }
            | Self::NotForDaily { setting, .. }
            | Self::RecordsDiffer(setting)
            | Self::NeedsSeed(setting) => vec![*setting],
            Self::RoomOutside { .. } | Self::RoomSolid { .. } => vec![Setting::Rooms],
            Self::UnfitHome(_) => vec![Setting::Home, Setting::Dialect],
            Self::OtherPreview(_) => vec![Setting::Dialect],
            Self::LevelCount(_) => vec![Setting::Level],
            Self::ZoneLost(_) | Self::UnknownZone(_) => vec![Setting::Zone],
            Self::DayAfterTheEnd { .. } => vec![Setting::On],
            Self::EndBeforeADay { .. } => vec![Setting::Until],
            Self::NoLastDay => vec![Setting::Answers],
            Self::Maze(error) => error.settings(),
            _ => Vec::new(),
        }
    }

    /// The level, from 1, whose words are at fault.
    pub fn level(&self) -> Option<usize> {
        match self {
            Self::RoomOutside { level, .. }
            | Self::RoomSolid { level, .. }
            | Self::ClaimsAnEnding { level, .. } => Some(*level),
            _ => None,
        }
    }

    pub(crate) fn in_output(self, index: usize) -> OutputError {
        OutputError { output: Some(index), day: None, cause: self }
    }

    /// Whether the request was at fault, and not the machine, the network or a site under check.
    pub fn is_bad_input(&self) -> bool {
        !matches!(
            self,
            Self::NoSpace { .. }
                | Self::NotASite { .. }
                | Self::Unsound(_)
                | Self::Network { .. }
                | Self::Rsync(_)
                | Self::Listen { .. }
                | Self::Io { .. }
                | Self::HalfSwapped { .. }
                | Self::Threads(_)
                | Self::Cancelled
        )
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Why work on several outputs stopped.
#[derive(Debug, thiserror::Error)]
#[error("the outputs could not all be written")]
#[non_exhaustive]
pub struct OutputError {
    /// The index of the output that was refused, unless no one of them was.
    pub output: Option<usize>,
    /// The index of the [day](crate::site::Daily::days) that was refused, if one was.
    pub day: Option<usize>,
    /// What went wrong.
    #[source]
    pub cause: Error,
}

impl<E: Into<Error>> From<E> for OutputError {
    fn from(cause: E) -> Self {
        Self { output: None, day: None, cause: cause.into() }
    }
}

/// Gives an I/O error its action and its path.
pub(crate) trait IoContext<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error>;

    /// For hot loops: the path is made only if there is an error.
    fn doing_at(self, action: &'static str, path: impl FnOnce() -> PathBuf) -> Result<T, Error>;
}

impl<T, E: Into<io::Error>> IoContext<T> for Result<T, E> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.doing_at(action, || path.to_owned())
    }

    fn doing_at(self, action: &'static str, path: impl FnOnce() -> PathBuf) -> Result<T, Error> {
        self.map_err(|source| Error::Io { action, path: path(), source: source.into() })
    }
}

/// Something that stops a build unless it is forced.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Obstacle {
    /// The directory holds this, and has no marker.
    Unmarked(PathBuf),
    /// This marker is damaged, or is of a later format.
    Marker(PathBuf),
    /// This marker is of a site where an archive is to go, or the other way round.
    OtherKind(PathBuf),
    /// This lies among the rooms, or under a name that the site needs.
    Foreign(PathBuf),
    /// This top page was edited by hand.
    Edited(PathBuf),
    /// This day has not expired, and an upload would remove it or put another in its place.
    Published(PathBuf),
}

impl Obstacle {
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Unmarked(path)
            | Self::Marker(path)
            | Self::OtherKind(path)
            | Self::Foreign(path)
            | Self::Edited(path)
            | Self::Published(path) => path,
        }
    }

    /// The same obstacle, under another name.
    pub(crate) fn at(&self, path: PathBuf) -> Self {
        match self {
            Self::Unmarked(_) => Self::Unmarked(path),
            Self::Marker(_) => Self::Marker(path),
            Self::OtherKind(_) => Self::OtherKind(path),
            Self::Foreign(_) => Self::Foreign(path),
            Self::Edited(_) => Self::Edited(path),
            Self::Published(_) => Self::Published(path),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self {
            Self::Unmarked(_) => "is in a directory that has no .warren marker",
            Self::Marker(_) => "is damaged, or from a later release",
            Self::OtherKind(_) => {
                "shows that `build` and `daily` would share this directory; each needs its own"
            }
            Self::Foreign(_) => "was not written by Warren",
            Self::Edited(_) => "was edited by hand",
            Self::Published(_) => "is a published day that has not expired",
        };
        write!(f, "{} {reason}", self.path().display())
    }
}

/// One thing that is wrong with a site. Prints as `path: what is wrong`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    path: String,
    problem: String,
}

impl Fault {
    /// Either may quote a server, whose control characters must not reach a terminal.
    pub(crate) fn new(path: &str, problem: &impl fmt::Display) -> Self {
        let problem = Plain::line(problem.to_string()).into_string();
        Self { path: Plain::line(path).into_string(), problem }
    }

    /// The path or the URL of the file, the room or the page.
    pub fn path(&self) -> &str {
        &self.path
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.problem)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_dialect_or_number_of_levels_names_its_setting() {
        assert_eq!(Error::OtherPreview(Dialect::Html).settings(), [Setting::Dialect]);
        assert_eq!(Error::LevelCount(0).settings(), [Setting::Level]);
    }
}

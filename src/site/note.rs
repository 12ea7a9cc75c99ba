//! What an operator should know about work that goes on all the same.

use std::fmt;
use std::path::PathBuf;

use super::wording::PAGE_WIDTH;

/// A warning or a remark, told through [`Progress::note`](super::Progress::note).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Something is wider than some clients show.
    TooWide {
        /// The option that it came from.
        option: &'static str,
        /// Its width.
        columns: usize,
    },
    /// This option's text is not ASCII.
    NotAscii(&'static str),
    /// This option's text had control characters, which became spaces.
    ControlCharacters(&'static str),
    /// Some daemons cannot serve a selector of this many bytes.
    LongSelector(u32),
    /// This option's selector has a name that begins with a dot, which some daemons do not serve.
    DotName(&'static str),
    /// Another build holds this directory.
    Waiting(PathBuf),
    /// A build that was killed had left this directory half swapped, and that is now mended.
    SwapCompleted(PathBuf),
    /// Something foreign was in the way.
    MovedAside {
        /// Where it was.
        from: PathBuf,
        /// Where it is.
        to: PathBuf,
    },
    /// This staging directory could not be removed.
    StageLeft(PathBuf),
    /// This site directory's own mode may keep a daemon out. It is the user's, so it stays.
    PrivateDirectory(PathBuf),
    /// An expired day was kept, because it holds this foreign file.
    DayKept(PathBuf),
    /// This published day is damaged, and stays so.
    DayDamaged(PathBuf),
    /// This top page was edited by hand, which will stop the next build.
    Edited(PathBuf),
    /// The secret is short enough to guess.
    ShortSecret,
    /// A remote walk needs this many requests, which gophernicus will slow down.
    ManyRequests(u32),
    /// The pages link to this host, which is not the one that is being checked.
    OtherHost(String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooWide { option, columns } => {
                write!(f, "{option} makes lines {columns} columns wide; some clients show only {PAGE_WIDTH}")?;
                if *columns > 1000 { f.write_str(", and gophernicus breaks lines past 1,000") } else { Ok(()) }
            }
            Self::NotAscii(option) => {
                write!(f, "{option} is not ASCII; it is kept as UTF-8, which some clients garble")
            }
            Self::ControlCharacters(option) => write!(f, "control characters in {option} became spaces"),
            Self::LongSelector(bytes) => write!(
                f,
                "the longest selector has {bytes} bytes; mototli stops at 254, Motsognir at 512 and \
                 gophernicus near 990"
            ),
            Self::DotName(option) => write!(
                f,
                "{option} has a name that begins with a dot, which gophernicus does not serve: choose another"
            ),
            Self::Waiting(path) => write!(f, "waiting for another build in {}", path.display()),
            Self::SwapCompleted(path) => {
                write!(f, "completed a build in {} that was cut short", path.display())
            }
            Self::MovedAside { from, to } => write!(f, "moved {} aside to {}", from.display(), to.display()),
            Self::StageLeft(path) => write!(f, "could not remove {}; it is no part of the site", path.display()),
            Self::PrivateDirectory(path) => write!(
                f,
                "a daemon may refuse {0} for its mode; to serve it in place, run chmod 755 {0}",
                path.display()
            ),
            Self::DayKept(path) => {
                write!(f, "kept an expired day, because Warren did not write {}", path.display())
            }
            Self::DayDamaged(path) => write!(f, "{} is damaged: remove it, and run daily with that --date again", path.display()),
            Self::Edited(path) => write!(f, "{} was edited by hand, so a build here will need --force", path.display()),
            Self::ShortSecret => f.write_str(
                "the secret has under 16 characters, so one day's maze could give it away to a guesser",
            ),
            Self::ManyRequests(requests) => write!(
                f,
                "this takes {requests} requests; after 4,096, gophernicus slows an address to one a \
                 second unless it runs with -nm"
            ),
            Self::OtherHost(host) => write!(
                f,
                "the pages link to the host {host}, which was not visited: players must be able to reach it"
            ),
        }
    }
}

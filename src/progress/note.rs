//! What an operator should know about work that goes on all the same, and the words for it.

use std::fmt;
use std::path::PathBuf;

use jiff::civil::Date;

use crate::Setting;
use crate::maze::{Cell, Seed, Size};
use crate::words::{PAGE_WIDTH, count};

/// A warning or a remark, told through [`Progress::note`](super::Progress::note).
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// Something is wider than some clients show.
    TooWide {
        /// The setting that it came from.
        setting: Setting,
        /// Its width.
        columns: usize,
    },
    /// This setting's text is not ASCII.
    NotAscii(Setting),
    /// This setting's text had control characters, which became spaces.
    ControlCharacters(Setting),
    /// Some daemons cannot serve a selector of this many bytes.
    LongSelector(u32),
    /// This setting's selector has a name that begins with a dot, which some daemons do not serve.
    DotName(Setting),
    /// The base has a character that a URL must percent-encode, which some clients do not decode.
    EncodedBase,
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
    /// This is foreign and in the way, and only a dry run left it there.
    WouldMoveAside(PathBuf),
    /// This staging directory could not be removed.
    StageLeft(PathBuf),
    /// This site directory's own mode may keep a daemon out. It is the user's, so it stays.
    PrivateDirectory(PathBuf),
    /// An expired day was kept, because it holds this foreign file.
    DayKept(PathBuf),
    /// This published day is damaged or was built for another place, and stays so.
    DayDamaged(PathBuf),
    /// This top page was edited by hand, which will stop the next build.
    Edited(PathBuf),
    /// The secret is short enough to guess.
    ShortSecret,
    /// A remote walk needs this many requests, which gophernicus will slow down.
    ManyRequests(u32),
    /// The pages link to this host, which is not the one that is being checked.
    OtherHost(String),
    /// This text had a terminal's escape sequences, which were taken out.
    EscapesRemoved(Setting),
    /// This setting is for Gopher, and the site is in another dialect.
    OnlyForGopher(Setting),
    /// A room was given words, and its cell has no page.
    WordsWithoutPage {
        /// From 1.
        level: usize,
        /// The cell.
        cell: Cell,
    },
    /// There are more finds than dead ends with no words of their own, so the last are left out.
    SpareFinds {
        /// From 1.
        level: usize,
        /// How many were given.
        finds: usize,
        /// How many had a place.
        dead_ends: usize,
    },
    /// This setting shows anyone the way to the page with the finish code.
    CodeGivenAway(Setting),
    /// The words of this site are not all as they were written, though it plays.
    WordsChanged(PathBuf),
    /// This directory's filesystem has no locks, so builds do not wait for each other.
    NoLock(PathBuf),
    /// A page of the old site was not as Warren wrote it, and a copy was kept.
    PageKept {
        /// The page.
        from: PathBuf,
        /// The copy.
        to: PathBuf,
    },
    /// The old site may not be all as Warren wrote it, and no one page could be blamed. Its rooms
    /// were kept in this directory.
    RoomsKept(PathBuf),
    /// A rebuild or an upload changes a setting on which the old site's links or its daemon depend.
    SettingChanged {
        /// The site's directory.
        path: PathBuf,
        /// The setting.
        setting: Setting,
        /// The old site's value.
        old: String,
        /// The new site's.
        new: String,
    },
    /// A rebuild gives this site other rooms than it had.
    OtherMaze(PathBuf),
    /// A rebuild changes or removes a site's finish code.
    CodeChanged {
        /// The site's directory.
        path: PathBuf,
        /// The code that it had.
        old: String,
    },
    /// A site that does not fit would have far fewer files with the fork stride.
    ForksWouldHelp,
    /// An archive had lost its marker, and these days were found in it and listed again.
    DaysFound {
        /// The archive.
        path: PathBuf,
        /// How many.
        days: usize,
    },
    /// An archive had lost its marker, and this is named like a day but is none of its own.
    DayLeftOut(PathBuf),
    /// The pages show only a part of a board of this size, on which moves cannot be undone.
    BoardCut(Size),
    /// This URL is not where an archive of its dialect and base can be served.
    UrlElsewhere(String),
    /// A change of zone, end or time for answers took solutions off an archive.
    AnswersWithdrawn {
        /// The archive.
        path: PathBuf,
        /// The first day whose solution is gone.
        first: Date,
    },
    /// A rebuild puts another maze in a level, and the old one in no other.
    LevelReplaced {
        /// From 1.
        level: usize,
        /// The seed that the site's gives to a level of that number, if some level lacks such a pin.
        seed: Option<Seed>,
    },
}

impl Note {
    /// Whether it only says what was done, and so is not a warning.
    pub fn is_remark(&self) -> bool {
        matches!(
            self,
            Self::Waiting(_)
                | Self::SwapCompleted(_)
                | Self::MovedAside { .. }
                | Self::WouldMoveAside(_)
                | Self::SettingChanged { .. }
                | Self::OtherMaze(_)
                | Self::CodeChanged { .. }
                | Self::LevelReplaced { .. }
                | Self::ForksWouldHelp
                | Self::DaysFound { .. }
                | Self::EscapesRemoved(_)
        )
    }
}

impl fmt::Display for Note {
    #[expect(clippy::too_many_lines, reason = "it is a table, with an arm for each note")]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooWide { setting, columns } => {
                write!(f, "{setting} makes lines {columns} columns wide; some clients show only {PAGE_WIDTH}")?;
                if *columns > 1000 { f.write_str(", and gophernicus breaks lines past 1,000") } else { Ok(()) }
            }
            Self::NotAscii(setting) => {
                write!(f, "{setting} is not ASCII, and some clients garble other characters")
            }
            Self::ControlCharacters(setting) => write!(f, "control characters in {setting} became spaces"),
            Self::LongSelector(bytes) => write!(
                f,
                "the longest selector has {bytes} bytes; mototli stops at 254, Gophor at 253, Motsognir at 512 and \
                 gophernicus near 990; for those, lower --max-selector"
            ),
            Self::DotName(setting) => write!(
                f,
                "{setting} has a name that begins with a dot, which gophernicus does not serve: choose another"
            ),
            Self::EncodedBase => f.write_str(
                "--base has a space or a character that is not ASCII, so the site's URL will not open in sacc, \
                 bombadillo or offpunk, which do not decode %20 and the like: choose an ASCII base with no spaces",
            ),
            Self::Waiting(path) => write!(f, "waiting for another build in {}", path.display()),
            Self::SwapCompleted(path) => {
                write!(f, "completed a build in {} that was cut short", path.display())
            }
            Self::MovedAside { from, to } => write!(f, "moved {} aside to {}", from.display(), to.display()),
            Self::WouldMoveAside(path) => write!(f, "would move {} aside", path.display()),
            Self::StageLeft(path) => write!(f, "could not remove {}; it is no part of the site", path.display()),
            Self::PrivateDirectory(path) => write!(
                f,
                "the permissions of {0} may keep a daemon out; to serve it from there, run chmod 755 {0}",
                path.display()
            ),
            Self::DayKept(path) => {
                write!(f, "kept an expired day, because Warren did not write {}", path.display())
            }
            Self::DayDamaged(path) => write!(
                f,
                "{} is damaged, or was built for another base or dialect. To see what is wrong, run `warren verify` \
                 on the archive. To build the day again, run `warren clean --force` on it, which keeps your own \
                 files, and then `warren daily` with its --date",
                path.display()
            ),
            Self::Edited(path) => write!(f, "{} was edited by hand, so a build here will need --force", path.display()),
            Self::ShortSecret => f.write_str(
                "the secret has under 16 characters, so it could be guessed from one day's maze: use a longer one",
            ),
            Self::ManyRequests(requests) => write!(
                f,
                "this takes {requests} requests; after 4,096, gophernicus slows an address by a second \
                 a request, and by one more for each further 4,096, unless it runs with -nm"
            ),
            Self::EscapesRemoved(setting) => write!(
                f,
                "the escape sequences in {setting}, such as colours, were taken out: a page is plain text"
            ),
            Self::OnlyForGopher(setting) => {
                write!(f, "{setting} is left out: only Gopher's links name a server")
            }
            Self::WordsWithoutPage { level, cell } => write!(
                f,
                "the words of room {cell} in level {level} are left out: no move ends in that cell, so it has no page; \
                 `warren show --level {level} --annotate` marks the cells that have one"
            ),
            Self::SpareFinds { level, finds, dead_ends } => write!(
                f,
                "level {level} has more finds ({finds}) than free dead ends ({dead_ends}), so the last are left out"
            ),
            Self::CodeGivenAway(setting) => write!(
                f,
                "{setting} shows any player the way to the page with the finish code, so the code proves nothing"
            ),
            Self::WordsChanged(path) => write!(
                f,
                "{} plays, but is not byte for byte as it was built: some page was edited",
                path.display()
            ),
            Self::NoLock(path) => write!(
                f,
                "cannot lock {}, since its filesystem has no locks: run only one build there at a time",
                path.display()
            ),
            Self::PageKept { from, to } => write!(
                f,
                "{} was edited, and is replaced; a private copy is kept as {}",
                from.display(),
                to.display()
            ),
            Self::RoomsKept(path) => write!(
                f,
                "the old rooms may hold an edit of yours, so they are kept aside in {}, which is private",
                path.display()
            ),
            Self::SettingChanged { path, setting, old, new } => write!(
                f,
                "this changes the {} of {} from {old} to {new}; to keep it, give {setting} {old}",
                setting.name(),
                path.display()
            ),
            Self::OtherMaze(path) => write!(
                f,
                "this build changes the maze in {}, or its rooms' addresses, so bookmarks into the old one will break",
                path.display()
            ),
            Self::LevelReplaced { level, seed } => {
                write!(f, "this build replaces the maze of level {level}")?;
                let Some(seed) = seed else { return Ok(()) };
                write!(f, "; to keep the old maze, give the [[level]] that had it the line seed = {:?}", seed.as_str())
            }
            Self::CodeChanged { path, old } => write!(
                f,
                "this build drops the old finish code of {}; players who have finished hold that one, {old}",
                path.display()
            ),
            Self::ForksWouldHelp => f.write_str("with --stride fork, the site would need far fewer files"),
            Self::DaysFound { path, days } => write!(
                f,
                "{} had lost its marker, so the index is made again from the {} in it",
                path.display(),
                count(*days as u64, "day")
            ),
            Self::DayLeftOut(path) => write!(
                f,
                "{} is left out of the index, since it was not built for this archive's base and dialect",
                path.display()
            ),
            Self::BoardCut(size) => write!(
                f,
                "the window cuts the {size} board, and this puzzle is solved by looking at all of it: \
                 choose a smaller --size, or --window full"
            ),
            Self::AnswersWithdrawn { path, first } => write!(
                f,
                "{} no longer shows the solutions from {first} on, which players may have seen: \
                 this run's --zone, --until or --answers makes them due later",
                path.display()
            ),
            Self::UrlElsewhere(url) => write!(
                f,
                "the feed links to {url}, which does not match this archive's dialect and base: \
                 correct the url; each [[output]] can have its own"
            ),
            Self::OtherHost(host) => write!(
                f,
                "the pages link to the host {host}, which was not visited: players must be able to reach it"
            ),
        }
    }
}

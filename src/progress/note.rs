//! What an operator should know about work that goes on all the same.

use std::path::PathBuf;

use crate::Setting;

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
    /// This is foreign and in the way, and only a dry run left it there.
    WouldMoveAside(PathBuf),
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
    /// This text had a terminal's escape sequences, which were taken out.
    EscapesRemoved(Setting),
    /// This setting is for Gopher, and the site is in another dialect.
    OnlyForGopher(Setting),
    /// A room was given words, and its cell has no page.
    #[non_exhaustive]
    WordsWithoutPage {
        /// From 1.
        level: usize,
        /// The cell's column.
        x: u32,
        /// The cell's row.
        y: u32,
    },
    /// There are more finds than dead ends, so the last are left out.
    #[non_exhaustive]
    SpareFinds {
        /// From 1.
        level: usize,
        /// How many were given.
        finds: usize,
        /// How many had a place.
        dead_ends: usize,
    },
    /// A spoiler spells the address of the page with the finish code.
    CodeSpoilt,
    /// The heading of this page differs from the others'.
    Retitled(PathBuf),
    /// The words of this site are not all as they were written, though it plays.
    WordsChanged(PathBuf),
    /// This directory's filesystem has no locks, so builds do not wait for each other.
    NoLock(PathBuf),
    /// A page of the old site was not as Warren wrote it, and a copy was kept.
    #[non_exhaustive]
    PageKept {
        /// The page.
        from: PathBuf,
        /// The copy.
        to: PathBuf,
    },
    /// The old site was not all as Warren wrote it, and no one page could be blamed. Its rooms were
    /// kept in this directory.
    RoomsKept(PathBuf),
    /// A rebuild changes a setting on which the old site's links or its daemon depend.
    #[non_exhaustive]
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
    /// A site that does not fit would have far fewer files with the fork stride.
    ForksWouldHelp,
    /// An archive had lost its marker, and these days were found in it and listed again.
    #[non_exhaustive]
    DaysFound {
        /// The archive.
        path: PathBuf,
        /// How many.
        days: usize,
    },
    /// An archive had lost its marker, and this is named like a day but is none of its own.
    DayLeftOut(PathBuf),
}

impl Note {
    /// Whether it only tells what was done, and so is no warning.
    pub fn is_remark(&self) -> bool {
        matches!(
            self,
            Self::Waiting(_)
                | Self::SwapCompleted(_)
                | Self::MovedAside { .. }
                | Self::WouldMoveAside(_)
                | Self::SettingChanged { .. }
                | Self::OtherMaze(_)
                | Self::ForksWouldHelp
                | Self::DaysFound { .. }
                | Self::EscapesRemoved(_)
        )
    }
}

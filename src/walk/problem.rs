//! What can be wrong with a site, and where.

use std::fmt;

use crate::address::Address;
use crate::gopher::{Host, Selector};
use crate::maze::{Cell, Size};
use crate::page::{Base, Dialect, Target, Unreadable};
use crate::puzzle::{Hint, Move};
use crate::words::count;

const UPLOAD_AGAIN: &str = "the upload looks half-finished: upload again";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("is missing")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error(
        "has mode {0:03o}, which daemons refuse or would run: use 755 for a directory and 644 for a file, as `warren upload` does"
    )]
    Mode(u32),
    #[error("is no part of the site")]
    Stray,
    #[error("is not as it was written: it was cut short or edited")]
    Altered,
    #[error("has CRLF line ends, as some editors save it: save it with LF, or build again")]
    Crlf,
    #[error(
        "has spaces where its tabs were, as some editors save it: keep the tabs, or build again"
    )]
    TabsLost,
    #[error("does not have the same links and ending as the gophermap beside it")]
    DialectsDiffer,
    #[error("is not a whole page of this maze: {0}")]
    Malformed(&'static str),

    #[error("is a room that no link leads to")]
    Unlinked,
    #[error("lies outside the grid")]
    OutsideGrid,
    #[error("has a selector over the site's limit of {0} bytes")]
    SelectorTooLong(u32),
    #[error("is a second room for cell {0}")]
    SecondRoom(Cell),
    #[error("does not link back to {0}, the room that leads to it")]
    NoWayBack(Quote),
    #[error("its link \"back\" is missing, or does not lead towards the start")]
    WayBack,
    #[error("its {0} link is a shorter way to its room than that room's address")]
    ShortCut(Way),
    #[error("has a link to {0}, which is neither a move nor one of the links that end each page")]
    StrayLink(Quote),
    #[error("its {0} link leads to {1}, not to the room that way")]
    Bent(Way, Quote),
    #[error("its {0} link does not lead to the room that way")]
    Astray(Way),
    #[error("its {0} link has no link to match at the other end")]
    OneWay(Way),
    #[error("the label of its {0} link is wrong")]
    Label(Way),
    #[error("its Hint link is missing, is out of place, or does not lead into deep/")]
    HintLink,
    #[error("its Hint link leads to \"{0}\", which is wrong here")]
    WrongHint(Hint),
    #[error("its level was built to be done in {said} moves, and the fewest is {fewest}")]
    Target { said: u32, fewest: u32 },
    #[error("its links do not all name the same host and port as the start page's")]
    OtherServer,
    #[error("its link home differs from the start page's")]
    OtherHome,
    #[error("is a room, not the start page: verify the top of its site, {0}")]
    NotTheStart(Quote),
    #[error("its {0} link, or the lack of one, does not match the maze and its rules")]
    Offer(Way),
    #[error("is wrong about whether the player is caught, or by what")]
    Capture,
    #[error("its link down leads to {0}, which is not the start of a level")]
    NoWayDown(Quote),
    #[error("level {0} and any after it cannot be reached")]
    LevelMissing(usize),
    #[error("its picture does not show this maze from this room")]
    Picture,
    #[error("says that it is the exit, which is elsewhere")]
    FalseExit,
    #[error("says that it is the exit, and so does another page")]
    RivalExit,
    #[error("is the exit, and does not say so")]
    SilentExit,
    #[error("no page is the exit")]
    NoExit,
    #[error("the level has {}, and was built with {built}", count(*found, noun))]
    Count { noun: &'static str, found: u32, built: u32 },
    #[error("is not the start of the given maze, which is {size} with its entry at {entry}")]
    OtherMaze { size: Size, entry: Cell },
    #[error("is not the start of the given puzzle, which has other pieces")]
    OtherPieces,
    #[error(
        "was built for {0}, which is not this day's place in the archive: move it away, and run \
         daily with that day's --date and then without"
    )]
    Misplaced(Quote),

    #[error("does not describe a site that can be checked: {0}")]
    Facts(Unreadable),
    #[error(
        "was built for --base {built}, but is served at {served}: build again with --base {served}, and upload"
    )]
    WrongBase { built: Quote, served: Selector },
    #[error(
        "is a directory listing, because this daemon reads the other dialect: build again with --dialect {0}, and upload"
    )]
    WrongDialect(Dialect),
    #[error(
        "is a directory listing in place of a page. Either its page is missing, and {UPLOAD_AGAIN}; \
         or the daemon may not read it: chmod 644; or the selector is too long: lower --max-selector"
    )]
    Listing,
    #[error("is not served ({0}); {UPLOAD_AGAIN}, and check the modes")]
    NotServed(Quote),
    #[error(
        "there is no Warren site here ({0}): check the URL's path, that the upload went to that directory, and that the daemon may read it and enter every directory above (chmod a+x ~)"
    )]
    NoSite(Quote),
    #[error(
        "its links name port {linked}, not {port}: build again without --host and --port, or mend the daemon's setting"
    )]
    WrongPort { linked: u16, port: u16 },
    #[error(
        "its links arrive with no host and port, so clients such as lynx show none: this daemon \
         does not fill them in, so build again with --host {host} --port {port}, and upload"
    )]
    NoServer { host: Host, port: u16 },
    #[error(
        "is the index.gph file sent as if it were a gophermap, as mototli does when it finds both: \
         build again with --dialect gophermap, and upload"
    )]
    GphAsGophermap,
    #[error(
        "its links have a Gopher+ sign glued to their port, as mototli sends them, and clients that \
         ask in Gopher+ get a listing: run the daemon with --no-gopher-plus"
    )]
    GopherPlus,
    #[error("is not as the given directory has it, so the server has another build: upload again")]
    OtherBuild,
    #[error("pages here do not fit together, as when two builds are mixed; {UPLOAD_AGAIN}")]
    Mixed,
}

impl Problem {
    pub(super) const FOREIGN_LINE: Self =
        Self::Malformed("it has a line in a form that Warren does not write");

    /// Whether its message names a cause, so that none need be guessed.
    pub(super) fn gives_a_fix(&self) -> bool {
        matches!(
            self,
            Self::Listing
                | Self::NotServed(_)
                | Self::WrongDialect(_)
                | Self::Crlf
                | Self::TabsLost
                | Self::GphAsGophermap
                | Self::GopherPlus
                | Self::OtherBuild
        )
    }
}

/// A move as a message names its link: `east`, or `Wait`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Way(pub(super) Move);

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.direction() {
            Some(direction) => direction.fmt(f),
            None => f.write_str("Wait"),
        }
    }
}

/// The start of some text from a page or a server, which could be of any length.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Quote(String);

impl Quote {
    /// Room for the longest selector of a site with the default limit.
    const CHARACTERS: usize = 300;

    pub(super) fn new(text: &str) -> Self {
        match text.char_indices().nth(Self::CHARACTERS) {
            Some((end, _)) => Self(format!("{}...", &text[..end])),
            None => Self(text.to_owned()),
        }
    }

    /// Where a link of the site at this base leads.
    pub(super) fn of(target: &Target<'_>, base: &Base) -> Self {
        match target {
            Target::Inside(path) => Self::new(&[base.as_str(), path].concat()),
            Target::Outside(place) => Self::new(place),
        }
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A fault, placed within its site.
#[derive(Debug)]
pub(super) struct Finding {
    pub(super) address: Address,
    pub(super) culprit: Culprit,
    pub(super) problem: Problem,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Culprit {
    Directory,
    /// The room's page, in whichever file it is.
    Page,
    Entry(String),
}

impl Finding {
    pub(super) fn directory(address: Address, problem: Problem) -> Self {
        Self { address, culprit: Culprit::Directory, problem }
    }

    pub(super) fn page(address: Address, problem: Problem) -> Self {
        Self { address, culprit: Culprit::Page, problem }
    }

    pub(super) fn entry(address: &Address, name: &str, problem: Problem) -> Self {
        Self { address: address.clone(), culprit: Culprit::Entry(name.to_owned()), problem }
    }
}

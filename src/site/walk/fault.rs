//! What can be wrong with a site.

use std::fmt;

use crate::gopher::{Dialect, Line, Selector};
use crate::maze::{Cell, Direction, Size};
use crate::site::facts::Unreadable;
use crate::site::names::Address;

/// One thing that is wrong with a site. Prints as `path: what is wrong`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    path: Line,
    problem: Problem,
}

impl Fault {
    pub(super) fn new(path: &str, problem: Problem) -> Self {
        Self { path: Line::new(path.to_owned()), problem }
    }

    /// The path or the URL of the file, the room or the page.
    pub fn path(&self) -> &str {
        self.path.as_str()
    }

    pub(super) fn gives_a_fix(&self) -> bool {
        matches!(self.problem, Problem::Listing | Problem::NotServed(_) | Problem::WrongDialect(_))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A message may quote a server, whose control characters must not reach a terminal.
        write!(f, "{}: {}", self.path(), Line::new(self.problem.to_string()).as_str())
    }
}

/// A fault, placed within its site.
#[derive(Debug)]
pub(super) struct Finding {
    pub(super) address: Address,
    pub(super) part: Part,
    pub(super) problem: Problem,
}

#[derive(Debug)]
pub(super) enum Part {
    Directory,
    /// The room's page, in whichever file it is.
    Page,
    Entry(String),
}

impl Finding {
    pub(super) fn directory(address: Address, problem: Problem) -> Self {
        Self { address, part: Part::Directory, problem }
    }

    pub(super) fn page(address: Address, problem: Problem) -> Self {
        Self { address, part: Part::Page, problem }
    }

    pub(super) fn entry(address: &Address, name: &str, problem: Problem) -> Self {
        Self { address: address.clone(), part: Part::Entry(name.to_owned()), problem }
    }
}

const UPLOAD_AGAIN: &str = "the upload looks half-finished: run rsync again";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("is missing")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error(
        "has mode {0:03o}, which daemons refuse or would run: use 755 for a directory and 644 for a file, as the rsync command of `warren build` does"
    )]
    Mode(u32),
    #[error("is no part of the site")]
    Stray,
    #[error("is not as it was written: it was cut short or edited")]
    Altered,
    #[error("does not say the same as the gophermap beside it")]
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
    NoWayBack(Selector),
    #[error("its distance from the start, {0}, does not fit the rooms beside it")]
    Distance(u32),
    #[error("its {0} link leads to {1}, not to the room that way")]
    Bent(Direction, Selector),
    #[error("its {0} link does not lead to the room that way")]
    Astray(Direction),
    #[error("its {0} link has no link to match at the other end")]
    OneWay(Direction),
    #[error("the label of its {0} link is wrong")]
    Label(Direction),
    #[error("its links do not all name the same host and port")]
    OtherServer,
    #[error("its last links differ from the start page's")]
    OtherFooter,
    #[error(
        "is a room, not the start page: verify the address that its \"Start again\" link has, {0}"
    )]
    NotTheStart(Selector),
    #[error("its move to the {0} does not match the maze")]
    Move(Direction),
    #[error("its picture does not show this maze from this room")]
    Picture,
    #[error("says that it is the exit, which is elsewhere")]
    FalseExit,
    #[error("no page is the exit")]
    NoExit,
    #[error("the site has {found} rooms, and was built with {built}")]
    Count { found: u32, built: u32 },
    #[error("is not the start of the given maze, which is {size} with its entry at {entry}")]
    OtherMaze { size: Size, entry: Cell },

    #[error("does not describe a site that can be checked: {0}")]
    Facts(Unreadable),
    #[error(
        "was built for --base {built}, but is served at {served}: build again with --base {served}, and upload"
    )]
    WrongBase { built: Selector, served: Selector },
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
    NotServed(String),
    #[error(
        "there is no Warren site here ({0}): check the URL's path, that the upload went to that directory, and that the daemon may read it and enter every directory above (chmod a+x ~)"
    )]
    NoSite(String),
    #[error(
        "its links name port {linked}, not {port}: build again without --host and --port, or mend the daemon's setting"
    )]
    WrongPort { linked: u16, port: u16 },
    #[error("pages here do not fit together, as when two builds are mixed; {UPLOAD_AGAIN}")]
    Mixed,
}

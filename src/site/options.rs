//! What an operator can choose about a site.

use std::num::NonZeroU16;

use super::operator_text::OperatorText;
use super::{Error, names};
use crate::gopher::{Dialect, Host, Item, Kind, Line, Link, Selector, Server};
use crate::keyword::keyword_enum;
use crate::maze::{Cell, Grid, Size, Wall};

keyword_enum! {
    /// What a page shows of the maze.
    pub enum View {
        /// The map, with the player on it.
        #[default]
        Map = "map",
        /// The map of only what the player has seen.
        Fog = "fog",
        /// The corridor ahead, in perspective.
        FirstPerson = "first-person",
        /// A few sentences and no picture, for screen readers.
        Text = "text",
    }
}

impl View {
    pub(super) fn has_map(self) -> bool {
        matches!(self, Self::Map | Self::Fog)
    }
}

keyword_enum! {
    /// How far a link goes.
    pub enum Stride {
        /// One cell.
        #[default]
        Cell = "cell",
        /// Along the corridor to the next fork, dead end or end of the maze.
        Fork = "fork",
    }
}

impl Stride {
    /// The moves that the link through `first` stands for.
    pub(super) fn moves(
        self,
        grid: &Grid,
        ends: [Cell; 2],
        first: Wall,
    ) -> impl Iterator<Item = Wall> {
        grid.corridor(first, move |cell| self == Self::Cell || ends.contains(&cell))
    }
}

/// How a site is laid out, what its pages say, and how it is written.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Options {
    /// Where the daemon will serve the site. By default `/`.
    pub base: Selector,
    /// Which menu files to write.
    pub dialect: Dialect,
    /// The host for links. By default the daemon fills it in.
    pub host: Option<Host>,
    /// The port for links; it needs `host`. By default the daemon fills it in.
    pub port: Option<NonZeroU16>,
    /// The longest selector, in bytes; deeper rooms start again at a waypoint. By default 250.
    pub max_selector: u32,
    /// The most cells that a page draws, or `None` for all. By default 16x10.
    pub window: Option<Size>,
    /// What a page shows.
    pub view: View,
    /// Show the way that the player has come.
    pub trail: bool,
    /// How far a link goes.
    pub stride: Stride,
    /// The name at the top of each page. By default "The Warren".
    pub title: Option<String>,
    /// Lines of text or art for the top of the start page.
    pub banner: Option<String>,
    /// Prose for the exit's page.
    pub win_text: Option<String>,
    /// A menu that each page links back to.
    pub home: Option<Selector>,
    /// Put the solution in `about.txt`.
    pub spoiler: bool,
    /// Refuse a site of more files and directories than this.
    pub max_files: Option<u64>,
    /// Make every check and report every figure, but write nothing.
    pub dry_run: bool,
    /// Move aside what is in the way, where a build would otherwise be refused.
    pub force: bool,
    /// Walk the new site before it replaces the old one. By default true.
    pub verify: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base: Selector::default(),
            dialect: Dialect::default(),
            host: None,
            port: None,
            max_selector: 250,
            window: Some(Size::default()),
            view: View::default(),
            trail: false,
            stride: Stride::default(),
            title: None,
            banner: None,
            win_text: None,
            home: None,
            spoiler: false,
            max_files: None,
            dry_run: false,
            force: false,
            verify: true,
        }
    }
}

impl Options {
    /// The most cells that the maze of a site may have, and so the most pages.
    pub const MAX_CELLS: u32 = 4_000_000;

    /// Refuses what can be refused before a maze of this size is made.
    ///
    /// # Errors
    /// If the maze is too large for a site, or the options cannot all hold.
    pub fn check(&self, size: Size) -> Result<(), Error> {
        self.checked_text(size).map(drop)
    }

    /// Makes the [`check`](Self::check), and keeps the words that it had to prepare.
    pub(super) fn checked_text(&self, size: Size) -> Result<OperatorText, Error> {
        if size.area() > Self::MAX_CELLS {
            return Err(Error::TooLarge(size));
        }
        if self.port.is_some() && self.host.is_none() {
            return Err(Error::PortWithoutHost);
        }
        let base = self.base.to_directory();
        let needed =
            (base.as_str().len() + names::WAYPOINT_ADDRESS_LENGTH + names::MOVE_LENGTH) as u32;
        if self.max_selector < needed {
            return Err(Error::NoRoomForMoves { base, limit: self.max_selector, needed });
        }
        OperatorText::new(self)
    }

    /// A link to this site's own server.
    pub(super) fn link(&self, kind: Kind, label: impl Into<String>, selector: Selector) -> Item {
        let server =
            self.host.clone().map(|host| Server { host, port: self.port.map(NonZeroU16::get) });
        Item::Link(Link { kind, label: Line::new(label.into()), selector, server })
    }
}

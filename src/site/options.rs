//! What an operator can choose about a site.

use std::collections::HashMap;
use std::num::NonZeroU16;
use std::str::FromStr;

use super::{ArchiveUrl, Error, Home};
use crate::Setting;
use crate::draw::Style;
use crate::gopher::{Host, Selector};
use crate::maze::{self, Cell, Seed, Size};
use crate::page::{Dialect, Facts, Stride, Target, View, names};
use crate::puzzle::{Board, Game, Plan};

/// How a site is laid out, what its pages say, and how it is written.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Options {
    /// Where the daemon will serve the site. By default `/`.
    pub base: Selector,
    /// Which files the pages are.
    pub dialect: Dialect,
    /// The host for Gopher's links. By default the daemon fills it in.
    pub host: Option<Host>,
    /// The port for those links; it needs `host`. By default the daemon fills it in.
    pub port: Option<NonZeroU16>,
    /// The longest selector, in bytes; deeper rooms start again at a waypoint. By default 250.
    pub max_selector: u32,
    /// How a page is set out. By default compact.
    pub style: Style,
    /// The most cells that a page draws.
    pub window: WindowSize,
    /// What a page shows.
    pub view: View,
    /// Show the way that the player has come.
    pub trail: bool,
    /// How far a link goes.
    pub stride: Stride,
    /// The name at the top of each page. By default "The Warren".
    pub title: Option<String>,
    /// Lines of text or art for the start page.
    pub banner: Option<String>,
    /// Prose for the start page.
    pub intro: Option<String>,
    /// Prose for the pages of these cells.
    pub rooms: HashMap<Cell, String>,
    /// Prose for the dead ends, one each, deepest first.
    pub finds: Vec<String>,
    /// Prose for the exit's page.
    pub win_text: Option<String>,
    /// Where each page links back to.
    pub home: Option<Home>,
    /// Where a [daily archive](super::Daily) is served. With it, the archive has an Atom feed.
    pub url: Option<ArchiveUrl>,
    /// Put the solution in `about.txt`.
    pub spoiler: bool,
    /// Give each page a link to a hint.
    pub hints: bool,
    /// Put a [`FinishCode`](super::FinishCode) on the winning page.
    pub finish_code: bool,
    /// What keys the finish code and the levels' addresses. By default the first maze's seed; a
    /// maze that was read has none.
    pub seed: Option<Seed>,
    /// Refuse a site of more files and directories than this.
    pub max_files: Option<u64>,
    /// Make every check and report every figure, but write nothing.
    pub dry_run: bool,
    /// Move aside what is in the way, where a build would otherwise be refused.
    pub force: bool,
    /// Walk the new site before it replaces the old one. By default true.
    pub verify: bool,
    /// The site is a day of an archive, whose index lies just above it.
    pub(super) is_day: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base: Selector::default(),
            dialect: Dialect::default(),
            host: None,
            port: None,
            max_selector: 250,
            style: Style::Compact,
            window: WindowSize::default(),
            view: View::default(),
            trail: false,
            stride: Stride::default(),
            title: None,
            banner: None,
            intro: None,
            rooms: HashMap::new(),
            finds: Vec::new(),
            win_text: None,
            home: None,
            url: None,
            spoiler: false,
            hints: false,
            finish_code: false,
            seed: None,
            max_files: None,
            dry_run: false,
            force: false,
            verify: true,
            is_day: false,
        }
    }
}

impl Options {
    /// The most cells that the mazes of a site may have.
    pub const MAX_CELLS: u32 = Facts::MAX_CELLS;

    /// Refuses what can be refused before a maze of this size is made.
    ///
    /// # Errors
    /// If the maze is too large for a site, or the options cannot all hold.
    pub fn check(&self, size: Size) -> Result<(), Error> {
        if size.area() > Self::MAX_CELLS {
            return Err(Error::TooLarge(size));
        }
        self.check_links()
    }

    /// Refuses what can be refused before a plan's puzzle is searched for.
    ///
    /// # Errors
    /// If its moves cannot all be undone, and the view, the stride or the trail is not the default.
    pub fn check_plan(&self, plan: &Plan) -> Result<(), Error> {
        self.check_game(plan.game())
    }

    pub(super) fn check_game(&self, game: Game) -> Result<(), Error> {
        let (setting, reason) = if game.can_undo() {
            return Ok(());
        } else if self.view != View::Map {
            (Setting::View, "the puzzle is solved by looking at the whole map")
        } else if self.stride != Stride::Cell {
            (Setting::Stride, "each move of the puzzle is a choice")
        } else if self.trail {
            (Setting::Trail, "a page is reached in many ways, and cannot know which")
        } else {
            return Ok(());
        };
        let choice = game.setting();
        Err(Error::NotWithGame {
            game: choice.spelling,
            settings: [setting, choice.setting],
            reason,
        })
    }

    /// The cells that a board's pages draw. Where moves cannot be undone, the player plans on the
    /// whole map, and a page can scroll down but not across.
    pub(super) fn window_for(&self, board: &Board<'_>) -> Size {
        let size = board.grid.size();
        let has_columns = self.dialect == Dialect::Html || size.width() <= Size::default().width();
        match self.window {
            WindowSize::Usual if has_columns && !board.game.can_undo() => size,
            WindowSize::Usual => Size::default().within(size),
            WindowSize::Cells(window) => window.within(size),
            WindowSize::Full => size,
        }
    }

    /// Refuses what can be refused whatever the maze.
    ///
    /// # Errors
    /// If the host, the port, the link home or the base makes no sound links.
    pub fn check_links(&self) -> Result<(), Error> {
        if self.port.is_some() && self.host.is_none() {
            return Err(Error::PortWithoutHost);
        }
        if let Some(home) = &self.home {
            home.check(self.dialect)?;
        }
        let base = self.base.to_directory();
        let needed =
            (base.as_str().len() + names::WAYPOINT_ADDRESS_LENGTH + names::MOVE_LENGTH) as u32;
        if self.max_selector < needed {
            return Err(Error::NoRoomForMoves { base, limit: self.max_selector, needed });
        }
        Ok(())
    }

    /// Where the link home leads, if there is one.
    pub(super) fn home_target(&self) -> Option<Target<'static>> {
        if self.is_day && !self.dialect.is_gopher() {
            return Some(Target::inside("../"));
        }
        Some(Target::Outside(self.home.as_ref()?.target(self.dialect).into()))
    }
}

/// How much of a maze a page draws. It is read from `WxH` or `full`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum WindowSize {
    /// 16x10; but the whole board on ice, in a chase and with burrows, wherever a page has the
    /// columns for that.
    #[default]
    Usual,
    /// At most so many cells.
    Cells(Size),
    /// The whole maze.
    Full,
}

impl FromStr for WindowSize {
    type Err = maze::Error;

    fn from_str(text: &str) -> Result<Self, maze::Error> {
        if text.trim().eq_ignore_ascii_case("full") {
            return Ok(Self::Full);
        }
        Ok(Self::Cells(text.parse()?))
    }
}

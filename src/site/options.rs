//! What an operator can choose about a site.

use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::operator_text::OperatorText;
use super::{Error, Mismatch};
use crate::Setting;
use crate::draw::Style;
use crate::gopher::{Host, Selector};
use crate::maze::{Cell, Seed, Size};
use crate::page::{Dialect, Facts, Stride, Target, View, names};
use crate::puzzle::{Board, Game, Rules};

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
    pub style: Option<Style>,
    /// The most cells that a page draws, or `None` for all. By default 16x10, which gives way to the
    /// whole board on ice and in a chase, wherever a page has the columns for that.
    pub window: Option<Size>,
    /// Keep to `window` even if it is the default.
    pub fixed_window: bool,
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
    /// A menu that each page links back to.
    pub home: Option<Selector>,
    /// The same as a URL, for Gemini and HTML, where it outranks `home`.
    pub home_url: Option<HomeUrl>,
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
            style: None,
            window: Some(Size::default()),
            fixed_window: false,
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
            home_url: None,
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
        self.check_links()?;
        OperatorText::new(self, Style::Classic).map(drop)
    }

    /// Refuses what can be refused before a puzzle with these rules is searched for.
    ///
    /// # Errors
    /// If the rules are ice or chase, and the view, the stride or the trail is not the default.
    pub fn check_rules(&self, rules: Rules) -> Result<(), Error> {
        let game = Game { rules, ..Game::default() };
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
        Err(Mismatch::Rules { rules, setting, reason }.into())
    }

    /// The cells that a board's pages draw. Where moves cannot be undone, the player plans on the
    /// whole map, and a page can scroll down but not across.
    pub(super) fn window_for(&self, board: &Board<'_>) -> Size {
        let size = board.grid.size();
        let is_default = self.window == Some(Size::default()) && !self.fixed_window;
        let has_columns = self.dialect == Dialect::Html || size.width() <= Size::default().width();
        match self.window {
            Some(_) if is_default && has_columns && !board.game().can_undo() => size,
            Some(window) => window.within(size),
            None => size,
        }
    }

    pub(super) fn check_links(&self) -> Result<(), Error> {
        if self.port.is_some() && self.host.is_none() {
            return Err(Error::PortWithoutHost);
        }
        if self.dialect.is_gopher() && self.home_url.is_some() && self.home.is_none() {
            return Err(Mismatch::HomeUrlOnGopher.into());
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
        if self.dialect.is_gopher() {
            return Some(Target::Outside(self.home.as_ref()?.to_string().into()));
        }
        if self.is_day {
            return Some(Target::inside("../"));
        }
        let url = match &self.home_url {
            Some(url) => url.to_string(),
            None => HomeUrl::escaped(self.home.as_ref()?.as_str()),
        };
        Some(Target::Outside(url.into()))
    }
}

/// Any other scheme, such as `javascript`, could make a link do more than lead somewhere.
const SCHEMES: [&str; 4] = ["gopher", "gemini", "http", "https"];
/// What would end a link early in some dialect, or is not allowed in a URL.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\').add(b'{').add(b'}');
/// Gemini's limit on a request.
const MAX_BYTES: usize = 1024;

/// A `gopher`, `gemini`, `http` or `https` URL. Parsing escapes what a URL may not hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HomeUrl(String);

/// Text that is not a [`HomeUrl`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error(
    "write a gopher, gemini, http or https URL of at most {MAX_BYTES} bytes, such as \
     https://example.org/~ada/"
)]
pub struct HomeUrlError;

impl HomeUrl {
    fn escaped(text: &str) -> String {
        utf8_percent_encode(text, ESCAPED).to_string()
    }
}

impl FromStr for HomeUrl {
    type Err = HomeUrlError;

    fn from_str(text: &str) -> Result<Self, HomeUrlError> {
        let (scheme, rest) = text.trim().split_once("://").ok_or(HomeUrlError)?;
        let scheme = scheme.to_ascii_lowercase();
        let url = format!("{scheme}://{}", Self::escaped(rest));
        let has_host = !rest.is_empty() && !rest.starts_with('/');
        if SCHEMES.contains(&scheme.as_str()) && has_host && url.len() <= MAX_BYTES {
            Ok(Self(url))
        } else {
            Err(HomeUrlError)
        }
    }
}

impl fmt::Display for HomeUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

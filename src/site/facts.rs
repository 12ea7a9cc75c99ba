//! What the walker must be told of a site. None of it helps a player to skip a move.
//!
//! The marker carries these facts, and so does `about.txt`, since gophernicus serves no dotfile.

use std::collections::HashMap;
use std::str::FromStr;

use super::{Options, Stride, View};
use crate::gopher::{Dialect, Selector};
use crate::maze::{Cell, Size};

/// The version of the site format. Raise it when the walker could no longer read an older site.
pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Facts {
    /// Ends in a slash.
    pub(super) base: Selector,
    pub(super) dialect: Dialect,
    pub(super) size: Size,
    pub(super) entry: Cell,
    pub(super) pages: u32,
    pub(super) waypoints: u32,
    pub(super) max_selector: u32,
    pub(super) view: View,
    /// No larger than the maze.
    pub(super) window: Size,
    pub(super) trail: bool,
    pub(super) stride: Stride,
    /// Whether pages end with a link home.
    pub(super) home: bool,
    /// The lines of the operator's text on the exit's page.
    pub(super) win_lines: usize,
}

impl Facts {
    pub(super) fn lines(&self) -> Vec<String> {
        vec![
            format!("format {FORMAT}"),
            format!("base {}", self.base),
            format!("dialect {}", self.dialect),
            format!("size {}", self.size),
            format!("entry {}", self.entry),
            format!("pages {}", self.pages),
            format!("waypoints {}", self.waypoints),
            format!("max-selector {}", self.max_selector),
            format!("view {}", self.view),
            format!("window {}", self.window),
            format!("trail {}", self.trail),
            format!("stride {}", self.stride),
            format!("home {}", self.home),
            format!("win-lines {}", self.win_lines),
        ]
    }

    pub(super) fn read(fields: &Fields<'_>) -> Result<Self, Unreadable> {
        let size: Size = fields.get("size")?;
        let facts = Self {
            base: fields.get::<Selector>("base")?.to_directory(),
            dialect: fields.get("dialect")?,
            size,
            entry: fields.get("entry")?,
            pages: fields.get("pages")?,
            waypoints: fields.get("waypoints")?,
            max_selector: fields.get("max-selector")?,
            view: fields.get("view")?,
            window: fields.get::<Size>("window")?.within(size),
            trail: fields.get("trail")?,
            stride: fields.get("stride")?,
            home: fields.get("home")?,
            win_lines: fields.get::<u32>("win-lines")? as usize,
        };
        let checks = [
            ("size", size.area() <= Options::MAX_CELLS),
            ("entry", size.contains(facts.entry)),
            ("pages", (2..=size.area()).contains(&facts.pages)),
            ("waypoints", facts.waypoints < facts.pages),
        ];
        checks
            .into_iter()
            .find(|(_, holds)| !holds)
            .map_or(Ok(facts), |(key, _)| Err(Unreadable::Field(key)))
    }

    /// The directories below the top one.
    pub(super) fn directories(&self) -> u64 {
        u64::from(self.pages - 1) + u64::from(self.waypoints > 0)
    }

    /// The menu files, `about.txt` and the marker.
    pub(super) fn files(&self) -> u64 {
        (self.directories() + 1) * self.dialect.formats().len() as u64 + 2
    }

    /// What a quota counts: the files and the directories.
    pub(super) fn entries(&self) -> u64 {
        self.files() + self.directories()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("its `{0}` line is missing or wrong")]
    Field(&'static str),
    #[error("it has format {0}, and this release reads up to {FORMAT}: upgrade Warren")]
    Newer(u32),
}

/// Lines of `key value`, in a format version that this release reads.
pub(super) struct Fields<'a>(HashMap<&'a str, &'a str>);

impl<'a> Fields<'a> {
    pub(super) fn new(lines: impl Iterator<Item = &'a str>) -> Result<Self, Unreadable> {
        let fields = Self(lines.filter_map(|line| line.trim().split_once(' ')).collect());
        match fields.get("format")? {
            ..=FORMAT => Ok(fields),
            newer => Err(Unreadable::Newer(newer)),
        }
    }

    pub(super) fn get<T: FromStr>(&self, key: &'static str) -> Result<T, Unreadable> {
        self.0.get(key).and_then(|value| value.parse().ok()).ok_or(Unreadable::Field(key))
    }
}

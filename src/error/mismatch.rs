//! Options, rules and words that cannot go together on a page.

use crate::Setting;
use crate::maze::{Cell, Size};
use crate::page::{Dialect, Facts, SiteFacts};
use crate::puzzle::Rules;

/// Why a site's settings cannot all hold. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// A view, a stride or a trail that these rules cannot be played with.
    #[error("--rules {rules} and {setting} cannot both hold: {reason}; drop one of them")]
    #[non_exhaustive]
    Rules {
        /// The rules.
        rules: Rules,
        /// What does not go with them.
        setting: Setting,
        /// Why not.
        reason: &'static str,
    },
    /// Words for a cell that is not in the grid.
    #[error(
        "the room {cell} is outside the {size} maze: coordinates start at 0, and the largest is {}",
        size.last()
    )]
    #[non_exhaustive]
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
    #[non_exhaustive]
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
    #[non_exhaustive]
    ClaimsAnEnding {
        /// Its level, from 1.
        level: usize,
        /// The setting whose words they are.
        setting: Setting,
        /// The words.
        phrase: &'static str,
    },
    /// A link home that a Gopher menu cannot have.
    #[error(
        "--home can be a URL only in the gemini and html dialects: for Gopher give the selector, \
         such as /~ada for gopher://example.org/1/~ada"
    )]
    HomeUrlOnGopher,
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
    /// Archives of one run that record different time zones.
    #[error(
        "one archive's day begins at midnight in {0} and another's in {1}: give --zone, or keep \
         them with separate commands"
    )]
    TwoZones(String, String),
    /// A time zone that has no IANA name to be recorded by, or whose recorded name is unknown.
    #[error("the time zone {0} is not known by name: give --zone with one, such as Europe/Berlin")]
    UnknownZone(String),
}

impl Mismatch {
    /// The settings that it concerns, the likeliest culprit first.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::Rules { setting, .. } => vec![*setting, Setting::Rules],
            Self::RoomOutside { .. } | Self::RoomSolid { .. } => vec![Setting::Rooms],
            Self::ClaimsAnEnding { setting, .. } | Self::NeedsSeed(setting) => vec![*setting],
            Self::HomeUrlOnGopher => vec![Setting::Home, Setting::Dialect],
            Self::OtherPreview(_) => vec![Setting::Dialect],
            Self::LevelCount(_) => vec![Setting::Level],
            Self::TooManyCells(_) => vec![Setting::Size],
            Self::TwoZones(..) | Self::UnknownZone(_) => vec![Setting::Zone],
        }
    }
}

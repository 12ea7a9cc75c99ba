//! The things that a user can set, so that an error can say which of them it concerns.

use std::fmt;

macro_rules! settings {
    ($($variant:ident = $name:literal,)+) => {
        /// Something that a user can set. Prints as its option: `--min-steps`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Setting {
            /// Every setting.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its key in a project file, which is its long option without the dashes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// Its name in a message. The story can be set only in a project file.
            pub(crate) fn spelling(self) -> &'static str {
                if matches!(self, Self::Intro | Self::Rooms | Self::Finds) {
                    return self.name();
                }
                match self {
                    $(Self::$variant => concat!("--", $name),)+
                }
            }
        }
    };
}

settings! {
    Size = "size",
    Seed = "seed",
    Algorithm = "algorithm",
    Entry = "entry",
    Exit = "exit",
    Ends = "ends",
    Difficulty = "difficulty",
    MinSteps = "min-steps",
    Loops = "loops",
    Stamp = "stamp",
    Mask = "mask",
    Maze = "maze",
    Rules = "rules",
    Keys = "keys",
    Base = "base",
    Dialect = "dialect",
    Host = "host",
    Port = "port",
    MaxSelector = "max-selector",
    Style = "style",
    View = "view",
    Window = "window",
    Trail = "trail",
    Stride = "stride",
    Title = "title",
    Banner = "banner",
    WinText = "win-text",
    Home = "home",
    Spoiler = "spoiler",
    Intro = "intro",
    Rooms = "rooms",
    Finds = "finds",
    FinishCode = "finish-code",
    Rotate = "rotate",
    Level = "level",
    MaxFiles = "max-files",
    Hints = "hints",
    Zone = "zone",
    News = "news",
    Marks = "marks",
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

/// A setting as a message names it: with its value, where only some values are at fault.
#[derive(Debug)]
pub(crate) struct Choice {
    pub(crate) setting: Setting,
    pub(crate) spelling: String,
}

impl Setting {
    /// This setting with a value: `--ends longest`.
    pub(crate) fn set_to(self, value: impl fmt::Display) -> Choice {
        Choice { setting: self, spelling: format!("{self} {value}") }
    }
}

impl From<Setting> for Choice {
    fn from(setting: Setting) -> Self {
        Self { setting, spelling: setting.to_string() }
    }
}

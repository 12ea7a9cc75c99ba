//! The things that a user can set, so that an error can say which of them it concerns.
//! The table in `cli/settings` has a row for each, in this order.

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
        }
    };
}

settings! {
    Size = "size",
    Seed = "seed",
    Rules = "rules",
    Keys = "keys",
    With = "with",
    Difficulty = "difficulty",
    Algorithm = "algorithm",
    Entry = "entry",
    Exit = "exit",
    Ends = "ends",
    MinSteps = "min-steps",
    Loops = "loops",
    Stamp = "stamp",
    Mask = "mask",
    Maze = "maze",
    Marks = "marks",
    MazeFile = "maze-file",
    Out = "out",
    Base = "base",
    Dialect = "dialect",
    Host = "host",
    Port = "port",
    MaxSelector = "max-selector",
    MaxFiles = "max-files",
    Home = "home",
    Spoiler = "spoiler",
    FinishCode = "finish-code",
    Style = "style",
    View = "view",
    Window = "window",
    Trail = "trail",
    Stride = "stride",
    Hints = "hints",
    Title = "title",
    Banner = "banner",
    WinText = "win-text",
    Intro = "intro",
    Rooms = "rooms",
    Finds = "finds",
    DryRun = "dry-run",
    Force = "force",
    NoVerify = "no-verify",
    Json = "json",
    SecretFile = "secret-file",
    Zone = "zone",
    News = "news",
    Rotate = "rotate",
    Keep = "keep",
    Until = "until",
    Answers = "answers",
    Url = "url",
    On = "on",
    Date = "date",
    UploadTo = "upload-to",
    Level = "level",
    Count = "count",
    Config = "config",
    Project = "project",
    NoProject = "no-project",
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // These can be set only in a project file, and so have no options.
        let is_only_a_key = matches!(self, Self::Intro | Self::Rooms | Self::Finds | Self::On);
        write!(f, "{}{}", if is_only_a_key { "" } else { "--" }, self.name())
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

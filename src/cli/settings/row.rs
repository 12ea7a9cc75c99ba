//! What the table says of an option.

use std::num::{NonZeroU16, NonZeroU32};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use warren::Setting;
use warren::puzzle::Plan;
use warren::site::{Answers, On, Options, Remote, Until};

/// The typed values of the options, except those that name files.
#[derive(Debug, Default)]
pub(crate) struct Choices {
    pub(crate) plan: Plan,
    pub(crate) options: Options,
    pub(crate) date: Option<Date>,
    pub(crate) zone: Option<TimeZone>,
    pub(crate) keep: Option<NonZeroU32>,
    pub(crate) rotate: Option<bool>,
    pub(crate) until: Option<Until>,
    pub(crate) answers: Option<Answers>,
    pub(crate) on: Option<On>,
    pub(crate) remote: Option<Remote>,
    pub(crate) level: Option<NonZeroU16>,
    pub(crate) count: Option<NonZeroU16>,
}

impl Choices {
    /// How many puzzles a level has.
    pub(crate) fn puzzle_count(&self) -> usize {
        self.count.map_or(1, NonZeroU16::get).into()
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Row {
    pub(crate) setting: Setting,
    pub(crate) role: Role,
    pub(crate) kind: ValueKind,
    /// What help calls its value.
    pub(crate) placeholder: &'static str,
    pub(super) help: &'static str,
    /// What `--help` adds to that.
    pub(super) details: &'static str,
    pub(super) short: Option<char>,
    /// The switch that turns it off again, where a file has turned it on.
    pub(super) opposite: Option<&'static str>,
    /// Whether a file's value for it is left out when `--maze` brings in another maze.
    pub(super) is_for_its_maze: bool,
    /// Whether it is read even from a config with `PERFECT`, which is another program's.
    pub(crate) holds_with_perfect: bool,
}

/// What an option decides, and so where it may stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A level's maze, which is the same in every output.
    Maze,
    /// How many puzzles a level has. A day has one.
    Count,
    /// An output, which is the same for every level.
    Site,
    /// Every level of every output at once.
    Whole,
    /// The pages of a level, or of an output.
    Page,
    /// A level's words, which only a project can hold.
    Story,
    /// How one run goes. It makes no difference to the site.
    Run,
    /// A daily archive.
    Archive,
    /// An archive's feed, of which each output has its own.
    Feed,
    /// When a project's day is played.
    Day,
    /// Where an output is sent. It makes no difference to the site.
    Upload,
    /// Which day or level a command takes.
    Part,
    /// Which file of options is read.
    File,
}

impl Role {
    /// Whether it can be a key, at the top of a project.
    pub(crate) fn is_key(self) -> bool {
        !matches!(self, Self::Day | Self::Part | Self::File)
    }

    pub(crate) fn is_for_a_level(self) -> bool {
        matches!(self, Self::Maze | Self::Page | Self::Story)
    }

    pub(crate) fn is_for_an_output(self) -> bool {
        matches!(self, Self::Site | Self::Page | Self::Feed | Self::Upload)
    }

    /// Whether it is an option that decides what `build` writes.
    pub(crate) fn shapes_the_site(self) -> bool {
        matches!(self, Self::Maze | Self::Site | Self::Whole | Self::Page)
    }

    pub(super) fn heading(self) -> Option<&'static str> {
        match self {
            Self::Maze => Some("Maze"),
            Self::Site | Self::Whole => Some("Site"),
            Self::Page => Some("Pages"),
            Self::Run => Some("Writing"),
            Self::File => Some("Options from a file"),
            Self::Count
            | Self::Story
            | Self::Archive
            | Self::Feed
            | Self::Day
            | Self::Upload
            | Self::Part => None,
        }
    }
}

/// Reads a value into its place, or says what to write instead.
type Reader = fn(&mut Choices, &str) -> anyhow::Result<()>;

#[derive(Debug, Clone, Copy)]
pub(crate) enum ValueKind {
    /// With no function if it is not among the [`Choices`], and is read by `Layer::is_on`.
    Switch(Option<fn(&mut Choices, bool)>),
    Text(Form, Reader),
    /// A file that is read, and so is never saved over.
    Input,
    /// A file or a directory that is written.
    Output,
    Finds,
    Rooms,
}

/// How a value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// A whole number, which a project has without quotes.
    Number,
    /// A size or a cell.
    Figures,
    /// One word in any letter case. Help offers these.
    Word(&'static [&'static str]),
    /// Words with commas between. A project may have an array of them, and a command line may repeat
    /// the option.
    List(&'static [&'static str]),
    /// A date, for which a project needs no quotes, or a word in its place.
    Calendar,
    /// Text that is kept as it is written, such as a selector.
    Exact,
    /// The user's own text, which may even begin with a dash.
    Prose,
    /// The same, but often nothing but digits, for which a project needs no quotes.
    Label,
}

impl Row {
    /// A switch, unless [`Self::takes`] or [`Self::is`] gives it a value.
    pub(super) const fn new(setting: Setting, role: Role, help: &'static str) -> Self {
        Self {
            setting,
            role,
            kind: ValueKind::Switch(None),
            placeholder: "",
            help,
            details: "",
            short: None,
            opposite: None,
            is_for_its_maze: false,
            holds_with_perfect: true,
        }
    }

    pub(super) const fn takes(self, placeholder: &'static str, form: Form, read: Reader) -> Self {
        self.is(ValueKind::Text(form, read), placeholder)
    }

    pub(super) const fn is(self, kind: ValueKind, placeholder: &'static str) -> Self {
        Self { kind, placeholder, ..self }
    }

    pub(super) const fn sets(self, set: fn(&mut Choices, bool)) -> Self {
        Self { kind: ValueKind::Switch(Some(set)), ..self }
    }

    pub(super) const fn undone_by(self, opposite: &'static str) -> Self {
        Self { opposite: Some(opposite), ..self }
    }

    pub(super) const fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    pub(super) const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub(super) const fn for_its_maze(self) -> Self {
        Self { is_for_its_maze: true, ..self }
    }

    pub(super) const fn not_with_perfect(self) -> Self {
        Self { holds_with_perfect: false, ..self }
    }
}

//! A day is a level with a date: what is played on it, and the options of its pages.

use std::fmt;

use jiff::civil::{Date, Weekday};

use super::rotation::{self, DayPuzzle};
use crate::Setting;
use crate::maze::Seed;
use crate::puzzle::{Plan, Puzzle};
use crate::site::operator_text::OperatorText;
use crate::site::{Error, Options, OutputError, View, pages, story};

/// When a [`Day`] is played. Prints as `2027-12-01` or `Monday`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum On {
    /// On that date.
    Date(Date),
    /// Every week, but for a date that has a day of its own.
    Weekday(Weekday),
}

impl fmt::Display for On {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Date(date) => date.fmt(f),
            Self::Weekday(weekday) => write!(f, "{weekday:?}"),
        }
    }
}

/// The puzzle of a date or of a weekday, in place of the one that every other day has.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Day {
    /// When it is played.
    pub on: On,
    /// A seed in it pins the puzzle. The code and the secret addresses still come from the secret.
    pub plan: Plan,
    /// A puzzle that is made already, such as a drawn one, and so needs no search.
    pub drawn: Option<Puzzle>,
    /// For each archive, that archive's options with the day's own title, words and view. If there are
    /// none, it has the archive's.
    pub options: Vec<Options>,
}

impl Day {
    /// A day with this plan, and its archive's options.
    pub fn new(on: On, plan: Plan) -> Self {
        Self { on, plan, drawn: None, options: Vec::new() }
    }
}

/// What makes a day's puzzle again.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Replay {
    /// Which of the [days](super::Daily::days) it is, if any.
    pub day: Option<usize>,
    /// With its seed.
    pub plan: Plan,
    /// The view that it is played in.
    pub view: View,
}

/// All that decides what is played on one date.
#[derive(Debug)]
pub(super) struct Fixture<'a> {
    pub(super) date: Date,
    /// It comes from the secret, even where the plan's own is pinned.
    seed: Seed,
    plan: Plan,
    kind: Kind<'a>,
}

/// Where a date's puzzle comes from.
#[derive(Debug, Clone, Copy)]
pub(super) enum Kind<'a> {
    Day { index: usize, day: &'a Day },
    Rotation(DayPuzzle),
    Usual,
}

impl<'a> Fixture<'a> {
    pub(super) fn new(date: Date, seed: Seed, kind: Kind<'a>, usual: &Plan) -> Self {
        let mut plan = usual.clone();
        match kind {
            Kind::Day { day, .. } => plan.clone_from(&day.plan),
            Kind::Rotation(puzzle) => puzzle.set_plan(&mut plan),
            Kind::Usual => {}
        }
        plan.maze.seed.get_or_insert_with(|| seed.clone());
        Self { date, seed, plan, kind }
    }

    pub(super) fn day(&self) -> Option<usize> {
        if let Kind::Day { index, .. } = self.kind { Some(index) } else { None }
    }

    fn drawn(&self) -> Option<&'a Puzzle> {
        if let Kind::Day { day, .. } = self.kind { day.drawn.as_ref() } else { None }
    }

    /// `output` is the index of the archive at fault, if one is.
    pub(super) fn blame(&self, output: Option<usize>, cause: impl Into<Error>) -> OutputError {
        OutputError { output, day: self.day(), cause: cause.into() }
    }

    pub(super) fn make(&self) -> Result<Puzzle, OutputError> {
        match self.drawn() {
            Some(puzzle) => Ok(puzzle.clone()),
            None => self.plan.generate().map_err(|error| self.blame(None, error)),
        }
    }

    pub(super) fn replay(&self, view: View) -> Replay {
        Replay { day: self.day(), plan: self.plan.clone(), view }
    }

    /// What the index calls its puzzle, where the archive at this index has these options.
    pub(super) fn puzzle_name(&self, index: usize, archive: &Options) -> String {
        let game = self.drawn().map_or(self.plan.game(), |puzzle| puzzle.game);
        rotation::name(game, self.options(index, archive).view, self.plan.maze.difficulty)
    }

    /// `None` if it has only the archive's.
    pub(super) fn own_title(&self, index: usize, archive: &Options) -> Option<String> {
        let own = self.given_options(index, archive);
        let is_blank = own.title.as_ref().is_none_or(|title| title.trim().is_empty());
        if is_blank || own.title == archive.title {
            None
        } else {
            Some(OperatorText::title_of(own))
        }
    }

    fn given_options<'o>(&'o self, index: usize, archive: &'o Options) -> &'o Options {
        let Kind::Day { day, .. } = self.kind else { return archive };
        day.options.get(index).unwrap_or(archive)
    }

    /// A day lies below the archive's base, has its date in its title, and links back to the index.
    pub(super) fn options(&self, index: usize, archive: &Options) -> Options {
        let (given, base) = (self.given_options(index, archive), archive.base.to_directory());
        let title =
            self.own_title(index, archive).unwrap_or_else(|| OperatorText::title_of(archive));
        let mut options = Options {
            base: base.join(&self.date.to_string()),
            dialect: archive.dialect,
            title: Some(format!("{title}, {}", self.date)),
            home: Some(base.into()),
            seed: Some(self.seed.clone()),
            is_day: true,
            ..given.clone()
        };
        if let Kind::Rotation(puzzle) = self.kind {
            puzzle.set_options(&mut options);
        }
        options
    }

    /// Refuses all that can be known without a search.
    pub(super) fn check(&self, index: usize, archive: &Options) -> Result<(), Error> {
        let options = self.options(index, archive);
        if options.spoiler {
            let reason = "the archive tells the solutions itself, when their time has come";
            return Err(Error::NotForDaily { setting: Setting::Spoiler, reason });
        }
        let (game, shape) = if let Some(puzzle) = self.drawn() {
            options.check(puzzle.maze().size())?;
            (puzzle.game, puzzle.maze().shape())
        } else {
            self.plan.check()?;
            options.check(self.plan.final_size())?;
            (self.plan.game(), self.plan.shape()?)
        };
        options.check_game(game)?;
        let text = OperatorText::new(&options, options.style);
        pages::check_endings(&text, game, 1, true)?;
        story::check_rooms(&text, shape.size(), |cell| !shape.is_free(cell), 1)
    }
}

//! A puzzle of its own for each day of the week, and the names of puzzles.

use jiff::civil::Date;

use crate::Setting;
use crate::draw::Style;
use crate::maze::Difficulty;
use crate::puzzle::{Extra, Game, Plan, Rules};
use crate::site::{Error, Options, Stride, View};
use crate::words::and_list;

/// What a weekday plays.
#[derive(Debug, Clone, Copy)]
pub(super) enum DayPuzzle {
    Graded(Rules, Difficulty, &'static [Extra]),
    /// A maze in fog with two keys, walked from fork to fork.
    FoggyKeys,
}

/// From Monday. Its pieces are those that find room in any grid in which their rules do.
pub(super) const WEEK: [DayPuzzle; 7] = [
    DayPuzzle::Graded(Rules::Ice, Difficulty::Easy, &[]),
    DayPuzzle::Graded(Rules::Chase, Difficulty::Easy, &[]),
    DayPuzzle::FoggyKeys,
    DayPuzzle::Graded(Rules::Ice, Difficulty::Normal, &[Extra::Moss]),
    DayPuzzle::Graded(Rules::Chase, Difficulty::Normal, &[Extra::Burrows]),
    DayPuzzle::Graded(Rules::Ice, Difficulty::Fiendish, &[]),
    DayPuzzle::Graded(Rules::Chase, Difficulty::Fiendish, &[]),
];

impl DayPuzzle {
    pub(super) fn of(date: Date) -> Self {
        WEEK[usize::from(date.weekday().to_monday_zero_offset().unsigned_abs())]
    }

    pub(super) fn set_plan(self, plan: &mut Plan) {
        match self {
            Self::Graded(rules, difficulty, extras) => {
                (plan.rules, plan.with) = (rules, extras.iter().copied().collect());
                plan.maze.difficulty = Some(difficulty);
            }
            Self::FoggyKeys => plan.keys = 2,
        }
    }

    pub(super) fn set_options(self, options: &mut Options) {
        if matches!(self, Self::FoggyKeys) {
            options.view = View::Fog;
            options.stride = Stride::Fork;
        }
    }
}

/// Refuses the settings that the week decides, or that some of its days cannot have.
pub(super) fn check(plan: &Plan, options: &Options) -> Result<(), Error> {
    const CHOSEN: &str = "each weekday has its own";
    const UNFIT: &str = "ice and chase cannot have it";
    const UNSIZED: &str = "the days have grids of several sizes, unless you give --size";
    let recipe = &plan.maze;
    let is_unsized = recipe.size.is_none() && recipe.mask.is_none();
    let conflicts = [
        (Setting::Rules, plan.rules != Rules::Walk, CHOSEN),
        (Setting::Keys, plan.keys > 0, CHOSEN),
        (Setting::With, !plan.with.is_empty(), CHOSEN),
        (Setting::Difficulty, recipe.difficulty.is_some(), CHOSEN),
        (Setting::MinSteps, recipe.min_steps.is_some(), CHOSEN),
        (Setting::View, options.view != View::Map, CHOSEN),
        (Setting::Stride, options.stride != Stride::Cell, CHOSEN),
        (Setting::Style, options.style == Style::Classic, "the week is in the compact style"),
        (Setting::Trail, options.trail, UNFIT),
        (Setting::Algorithm, recipe.algorithm.is_some(), UNFIT),
        (Setting::Loops, recipe.loops > 0, UNFIT),
        (Setting::Ends, recipe.ends.is_some(), UNFIT),
        (Setting::Entry, is_unsized && recipe.entry.is_some(), UNSIZED),
        (Setting::Exit, is_unsized && recipe.exit.is_some(), UNSIZED),
        (Setting::Rooms, is_unsized && !options.rooms.is_empty(), UNSIZED),
    ];
    for (setting, is_set, reason) in conflicts {
        if is_set {
            return Err(Error::NotWithRotate { setting, reason });
        }
    }
    Ok(())
}

/// What the index calls a day's puzzle, such as `ice, easy`.
pub(super) fn name(game: Game, view: View, difficulty: Option<Difficulty>) -> String {
    let pieces = and_list(&game.pieces_in_words());
    let kind = match (game.rules, pieces.is_empty()) {
        (Rules::Walk, true) => return "maze".to_owned(),
        (Rules::Walk, false) if view == View::Fog => format!("fog with {pieces}"),
        (Rules::Walk, false) => pieces,
        (rules, true) => rules.to_string(),
        (rules, false) => format!("{rules} with {pieces}"),
    };
    match difficulty {
        Some(difficulty) => format!("{kind}, {difficulty}"),
        None => kind,
    }
}

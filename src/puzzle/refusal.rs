//! The plans that cannot be carried out, and what to say of each.

use super::{Note, Plan, Rules};
use crate::Setting;
use crate::maze::{Difficulty, Ends, Error, Size};
use crate::setting::Choice;
use crate::words::count;

/// Where a puzzle's walls come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Walls {
    Carved,
    Read,
}

/// The setting that makes the plan a puzzle.
fn puzzle_setting(plan: &Plan) -> Choice {
    match plan.rules {
        Rules::Walk => Setting::Keys.set_to(plan.keys),
        rules => Setting::Rules.set_to(rules),
    }
}

/// The setting to give up when there is no room for the pieces.
fn piece_setting(plan: &Plan) -> Choice {
    if plan.keys > 0 { Setting::Keys.set_to(plan.keys) } else { puzzle_setting(plan) }
}

pub(super) fn check_pairings(plan: &Plan) -> Result<(), Error> {
    let game = plan.game();
    if plan.keys > game.most_keys() {
        let most = game.most_keys();
        let reason = if game.can_undo() {
            format!("the keys are `a` to `e`, so ask for 1 to {most}")
        } else {
            format!("such a puzzle can have at most {most} keys, since each may double its pages")
        };
        let keys = Setting::Keys.set_to(plan.keys);
        return Err(Error::conflict(Setting::Rules.set_to(plan.rules), keys, reason));
    }
    if game.can_undo() {
        return Ok(());
    }
    let recipe = &plan.maze;
    let ends = recipe.ends.unwrap_or_default();
    let (setting, reason) = if recipe.algorithm.is_some() {
        (Setting::Algorithm.into(), "a search sets the puzzle's walls, not a carving algorithm")
    } else if recipe.loops > 0 {
        (Setting::Loops.into(), "each wall is a part of the puzzle, so none can be opened")
    } else if ends != Ends::Corners {
        (
            Setting::Ends.set_to(ends),
            "that route is for a plain walk, while --entry and --exit suit any rules",
        )
    } else {
        return Ok(());
    };
    Err(Error::conflict(puzzle_setting(plan), setting, reason))
}

pub(super) fn check_size(plan: &Plan, size: Size, walls: Walls) -> Result<(), Error> {
    let most_cells = plan.game().most_cells();
    if size.area() > most_cells {
        let side = most_cells.isqrt();
        let reason = format!(
            "such a puzzle can have at most {most_cells} cells, such as {side}x{side}, \
             and {size} has {}",
            size.area()
        );
        return Err(Error::conflict(puzzle_setting(plan), size_setting(plan, walls), reason));
    }
    let most_states = plan.game().most_states(size);
    match plan.maze.min_steps {
        Some(wanted) if wanted >= most_states => {
            let reason = format!(
                "a solution passes each page once, and at {size} there are at most {most_states}"
            );
            Err(Error::conflict(puzzle_setting(plan), Setting::MinSteps.set_to(wanted), reason))
        }
        _ => Ok(()),
    }
}

/// The setting that decided the size.
fn size_setting(plan: &Plan, walls: Walls) -> Choice {
    if walls == Walls::Read {
        Setting::Maze.into()
    } else if plan.maze.size.is_none() && plan.maze.mask.is_some() {
        Setting::Mask.into()
    } else {
        Setting::Size.set_to(plan.final_size())
    }
}

/// The search found nothing that can be won.
pub(super) fn no_room(plan: &Plan) -> Error {
    let reason = match plan.rules {
        Rules::Walk => "each key needs a dead end and each door a cell, so it takes a larger maze",
        Rules::Ice | Rules::Chase if plan.keys > 0 => {
            "no walls were found with which every key is needed, so it takes fewer keys, another seed, \
             or a shape that is neither cramped nor huge"
        }
        Rules::Ice => {
            "no walls were found that let a slide reach the exit, so it takes a wider shape"
        }
        Rules::Chase => "there is no room to get past a fox, so it takes a larger or wider shape",
    };
    let shape = if plan.maze.mask.is_some() {
        Setting::Mask.into()
    } else {
        size_setting(plan, Walls::Carved)
    };
    Error::conflict(piece_setting(plan), shape, reason)
}

/// The walls of a maze that was read allow no such puzzle.
pub(super) fn unplayable(plan: &Plan) -> Error {
    let lack = match plan.rules {
        Rules::Walk => format!(
            "no room was found for {} in dead ends, with doors that no loop leads round",
            count(plan.keys, "key")
        ),
        Rules::Ice | Rules::Chase if plan.keys > 0 => format!(
            "no places were found for {} so that it can be won, and only with every key",
            count(plan.keys, "key")
        ),
        Rules::Ice => "it cannot be won, since no slides lead to its exit".to_owned(),
        Rules::Chase => "it cannot be won, wherever the fox was tried".to_owned(),
    };
    let reason = format!("a maze that is read keeps its walls, and {lack}");
    Error::conflict(Setting::Maze, piece_setting(plan), reason)
}

/// The rules ask for a fox that is not drawn, or have no place for one that is.
pub(super) fn other_fox(plan: &Plan) -> Error {
    let reason = if plan.game().has_fox() {
        "drawn pieces stay as they are, and there is no fox `F` among them"
    } else {
        "its fox `F` makes it a chase"
    };
    Error::conflict(Setting::Maze, Setting::Rules.set_to(plan.rules), reason)
}

pub(super) fn other_keys(plan: &Plan, drawn: u8) -> Error {
    let reason = format!("drawn pieces stay as they are, and it has {}", count(drawn, "key"));
    Error::conflict(Setting::Maze, Setting::Keys.set_to(plan.keys), reason)
}

/// The figures of a plain maze's grade are not those of the puzzle on its walls.
pub(super) fn of_walls(mut error: Error) -> Error {
    if let Error::Conflict { reason, settings: [_, Setting::Difficulty], .. } = &mut error {
        reason.push_str(", if its doors are left out");
    }
    error
}

pub(super) fn too_short(wanted: u32, reached: u32) -> Error {
    lacking(Setting::MinSteps.into(), Note::FewMoves { wanted, reached })
}

pub(super) fn below_grade(difficulty: Difficulty, note: Note) -> Error {
    lacking(Setting::Difficulty.set_to(difficulty), note)
}

fn lacking(setting: Choice, note: Note) -> Error {
    let reason = format!("a maze that is read keeps its walls, and this one lacks {}", note.goal());
    Error::conflict(Setting::Maze, setting, reason)
}

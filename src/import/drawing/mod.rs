//! Reads a maze that is drawn in text.
//!
//! Each kind of drawing has a file, which finds it among the lines and traces its walls and marks into
//! a [`Sketch`]. What its letters mean, and so its ends and pieces, is then settled alike for all. A
//! spreadsheet's table and a picture are first written out as blocks.

mod blocks;
mod boxes;
mod census;
mod compact;
mod ends;
mod find;
mod letters;
mod posts;
mod proposal;
mod sketch;
mod table;
mod text;
mod tiles;
mod trial;
mod unknown_grid;

#[cfg(feature = "png")]
pub(super) use self::letters::SPACE;
use self::sketch::Sketch;
use self::trial::Trial;
use self::unknown_grid::UnknownGrid;
use super::{Drawn, ReadError};
use crate::maze::Marks;
use crate::puzzle::Plan;

/// Fails with [`ReadError::NoMaze`] if nothing in the text looks like a drawing.
pub(super) fn read(text: &str, plan: &Plan) -> Result<Drawn, ReadError> {
    let text = text::visible(text)?;
    let mut drawn = match find::sketch(&text, &plan.maze.marks) {
        Err(ReadError::NoMaze) => {
            let grid = UnknownGrid::find(&text, &plan.maze.marks).ok_or(ReadError::NoMaze)?;
            Err(letters::unknown(grid.stranger))
        }
        sketch => settle_either_way(sketch?, &text, plan),
    };
    if let Err(ReadError::Unmarked { marks, .. }) = &mut drawn {
        *marks = proposal::marks_that_win(&text, plan);
    }
    drawn
}

/// Among `0` and `1` the wall is mostly `1`, but not always.
fn settle_either_way(sketch: Sketch, text: &str, plan: &Plan) -> Result<Drawn, ReadError> {
    let Some(zero) = sketch.rival_wall() else { return ends::settle(sketch, plan) };
    sketch.census.check_known(&sketch.alphabet)?;
    match Trial::of(sketch, plan).or_opposite(|| try_wall(text, zero.symbol, plan)) {
        Some(trial) => trial.drawn,
        None => Err(ReadError::unmarked(zero.at, "this `0` could be floor, or a wall".to_owned())),
    }
}

/// Reads a picture's blocks, and if its dark ones make no sure maze, the blocks of its light ones.
#[cfg(feature = "png")]
pub(super) fn read_either(
    [dark, light]: [char; 2],
    blocks_with_wall: impl Fn(char) -> Option<String>,
    plan: &Plan,
) -> Result<Drawn, ReadError> {
    let trial = |wall| try_wall(&blocks_with_wall(wall)?, wall, plan);
    // Light walls are rare, so they are believed only of a maze that lacks no more than one sign.
    let opposite = || trial(light).filter(|light| light.signs + 1 >= trial::ALL_SIGNS);
    match trial(dark).ok_or(ReadError::NoBlocks)?.or_opposite(opposite) {
        Some(trial) => trial.drawn,
        None => Err(ReadError::UnclearPicture(format!(
            "either the dark blocks or the light ones could be the walls: name them with --marks, \
             where `{dark}` is dark and `{light}` is light"
        ))),
    }
}

fn try_wall(text: &str, wall: char, plan: &Plan) -> Option<Trial> {
    let marks = Marks { wall: wall.to_string(), ..plan.maze.marks.clone() };
    Some(Trial::of(find::sketch(text, &marks).ok()?, plan))
}

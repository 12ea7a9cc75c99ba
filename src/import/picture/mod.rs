//! Reads a PNG. For a mask each pixel is a cell. A maze is a picture of Warren's own, which says where
//! its cells lie, or else a grid of blocks, which is written out with a character for each.

mod bands;
mod blocks;
mod own;
mod pixels;

use self::blocks::{DARK, LIGHT, Shades};
use self::pixels::Png;
use super::{Drawn, ReadError, drawing};
use crate::maze::Mask;
use crate::puzzle::Plan;

impl Drawn {
    /// Reads a picture of Warren's, or one of dark and light blocks. Green marks the entry, and red
    /// the exit.
    ///
    /// # Errors
    /// If the file is damaged, shows no grid of blocks, could be another maze, or is a puzzle's.
    pub fn from_png(file: &[u8], plan: &Plan) -> Result<Self, ReadError> {
        if let Some(drawn) = own::read(Png::open(file)?)? {
            return Ok(drawn);
        }
        let pixels = Png::open(file)?.into_pixels()?;
        own::check_no_puzzle(&pixels)?;
        let shades = Shades::of(&pixels)?;
        drop(pixels);
        let drawn = match plan.maze.marks.wall.chars().next() {
            Some(wall) => drawing::read(&shades.as_blocks(wall).ok_or(ReadError::NoBlocks)?, plan),
            None => drawing::read_either([DARK, LIGHT], |wall| shades.as_blocks(wall), plan),
        };
        let are_ends_in_doubt = match &drawn {
            Ok(drawn) => drawn.lacks_an_end && plan.maze.ends.is_none(),
            Err(ReadError::Unmarked { .. } | ReadError::RivalEntries { .. }) => true,
            Err(ReadError::NoMaze) => return Err(ReadError::NoBlocks),
            Err(_) => false,
        };
        if are_ends_in_doubt && shades.has_marks {
            return Err(ReadError::UnclearPicture(
                "the picture has colours that do not show both ends: mark just one cell in green for \
                 the entry and one in red for the exit, or give --entry and --exit"
                    .to_owned(),
            ));
        }
        drawn
    }
}

impl Mask {
    /// Reads a PNG file of any colour type, a pixel a cell: dark is solid, and light or
    /// transparent is free.
    ///
    /// A recipe may scale it to any size. The maze is carved in the largest free piece, and
    /// [`Maze::notes`](crate::maze::Maze::notes) tells of any others.
    ///
    /// # Errors
    /// If the file is damaged, has no two light pixels that touch, or has more than
    /// [`Size::MAX_CELLS`](crate::maze::Size::MAX_CELLS) pixels. That many are refused before they
    /// are decoded.
    pub fn from_png(file: &[u8]) -> Result<Self, ReadError> {
        let pixels = Png::open(file)?.into_pixels()?;
        let mut mask = Self::from_fn(pixels.size, |cell| pixels.at(cell).is_dark());
        mask.is_picture = true;
        if pixels.size.cells().all(|cell| mask.ways(cell).is_empty()) {
            return Err(ReadError::DarkPicture);
        }
        Ok(mask)
    }
}

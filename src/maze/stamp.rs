//! Letters and digits as solid cells in the middle of a maze.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Deviation, Error, Mask, Size};

const HEIGHT: usize = 5;

/// Five rows for each line of characters. Holes are filled in a maze, so the outlines must differ.
const FONT: [(&str, [&str; HEIGHT]); 3] = [
    (
        "0123456789",
        [
            ".#. .#. ### ### #.. ### #.. ### ### ###",
            "#.# ##. ..# ..# #.. #.. #.. ..# #.# #.#",
            "#.# .#. ### ### ### ### ### ..# .#. ###",
            "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
            ".#. ### ### ### ..# ### ### ..# ### ..#",
        ],
    ),
    (
        "ABCDEFGHIJKLM",
        [
            ".#. ##. ### ##. ### ### #### #.# ### ..# #.# #.. #...#",
            "#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##",
            "### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#",
            "#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#",
            "#.# ##. ### ##. ### #.. #### #.# ### ### #.# ### #...#",
        ],
    ),
    (
        "NOPQRSTUVWXYZ ",
        [
            "#..# ### ### ###. ### .## ### #.# #.# #...# #.# #.# ### .",
            "##.# #.# #.# #.#. #.# #.. .#. #.# #.# #...# #.# #.# ..# .",
            "#.## #.# ### #.#. ##. .#. .#. #.# #.# #.#.# .#. ### .#. .",
            "#..# #.# #.. ###. #.# ..# .#. #.# #.# ##.## #.# .#. #.. .",
            "#..# ### #.. ..## #.# ##. .#. ### .#. #...# #.# .#. ### .",
        ],
    ),
];

/// Up to [`Stamp::MAX_LENGTH`] letters, digits and spaces, five cells high.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    text: String,
    /// The text with a free border one cell wide.
    shape: Mask,
}

impl Stamp {
    /// The most characters in a stamp.
    pub const MAX_LENGTH: usize = 200;

    /// The mask with this stamp in its middle, or why the stamp must be left out.
    pub(super) fn pressed_on(&self, mask: &Mask, ends: [Cell; 2]) -> Result<Mask, Deviation> {
        let (size, needs, stamp) = (mask.size(), self.shape.size(), self.text.clone());
        if size.within(needs) != needs {
            return Err(Deviation::StampDoesNotFit { stamp, needs });
        }
        let (left, top) =
            ((size.width() - needs.width()) / 2, (size.height() - needs.height()) / 2);
        let corner = Cell::new(left, top);
        if let Some(cell) = ends.into_iter().find(|&cell| self.covers(corner, cell)) {
            return Err(Deviation::StampCoversEnd { stamp, cell });
        }
        let pressed = Mask::from_fn(size, |cell| !mask.is_free(cell) || self.covers(corner, cell));
        // Its free border keeps a rectangle in one piece, but not a shape.
        if mask.has_solid_cells()
            && let Some(cell) = pressed.cut_off_from(ends[0])
        {
            return Err(Deviation::StampSplitsMask { stamp, cell });
        }
        Ok(pressed)
    }

    /// Whether the stamp makes a cell solid, when its own top left lies at `corner`.
    fn covers(&self, corner: Cell, cell: Cell) -> bool {
        // A cell above or left of the corner wraps round to one far outside the stamp.
        let own = Cell::new(cell.x.wrapping_sub(corner.x), cell.y.wrapping_sub(corner.y));
        self.shape.size().contains(own) && !self.shape.is_free(own)
    }
}

fn glyph(character: char) -> Option<[&'static str; HEIGHT]> {
    FONT.iter().find_map(|(characters, rows)| {
        let place = characters.find(character.to_ascii_uppercase())?;
        Some(rows.map(|row| row.split(' ').nth(place).unwrap_or_default()))
    })
}

impl FromStr for Stamp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.is_empty() || text.len() > Self::MAX_LENGTH {
            return Err(Error::StampLength);
        }
        let mut rows = [const { String::new() }; HEIGHT];
        for character in text.chars() {
            let glyph = glyph(character).ok_or(Error::StampCharacter(character))?;
            for (row, part) in rows.iter_mut().zip(glyph) {
                row.push('.');
                row.push_str(part);
            }
        }
        let size = Size::new(rows[0].len() as u32 + 1, HEIGHT as u32 + 2)?;
        let strokes = Mask::from_fn(size, |Cell { x, y }| {
            let row = if y == 0 { None } else { rows.get(y as usize - 1) };
            row.is_some_and(|row| row.as_bytes().get(x as usize) == Some(&b'#'))
        });
        // What cannot be reached from the border is a stroke or a hole, and both are solid.
        let outside = strokes.piece_at(Cell::new(0, 0));
        let shape = Mask::from_fn(size, |cell| !outside.reaches(cell));
        Ok(Self { text: text.to_owned(), shape })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

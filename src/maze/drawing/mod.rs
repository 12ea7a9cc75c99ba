//! Reads a maze that is drawn in text.
//!
//! Each kind of drawing has a file, which finds its [`Drawing`] among the lines and traces the walls
//! and marks into a [`Sketch`]. What its letters mean, and so its ends and pieces, is then settled alike
//! for all.

mod blocks;
mod compact;
mod letters;
mod posts;
mod sketch;
mod text;

pub(crate) use self::letters::Letter;
pub(super) use self::sketch::GivenEnds;
use self::sketch::Sketch;
use self::text::{Drawing, TextLine};
use super::{Drawn, ReadError};

/// A kind of drawing.
struct Notation {
    find: for<'a> fn(&'a [TextLine<'a>]) -> Option<Drawing<'a>>,
    trace: fn(&Drawing) -> Result<Sketch, ReadError>,
}

const NOTATIONS: [Notation; 3] = [
    Notation { find: posts::find, trace: posts::trace },
    Notation { find: compact::find, trace: compact::trace },
    Notation { find: blocks::find, trace: blocks::trace },
];

/// Gives `None` if nothing in the text looks like a drawing.
pub(super) fn read(text: &str, given: GivenEnds) -> Option<Result<Drawn, ReadError>> {
    let lines = TextLine::all(text);
    // A boxed or underlined title looks like a small drawing, so the tallest is the maze.
    let mut tallest: Option<(Drawing, &Notation)> = None;
    for notation in &NOTATIONS {
        if let Some(drawing) = (notation.find)(&lines)
            && tallest.as_ref().is_none_or(|(other, _)| drawing.lines.len() > other.lines.len())
        {
            tallest = Some((drawing, notation));
        }
    }
    let (drawing, notation) = tallest?;
    Some((notation.trace)(&drawing).and_then(|sketch| sketch::settle(sketch, given)))
}

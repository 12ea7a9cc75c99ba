//! A board as one line of SVG for a web page. It has shapes and classes alone, since the stylesheet
//! gives it its size and its colours.

mod corridor;
mod map;

pub(super) use self::corridor::corridor;
pub(super) use self::map::map;
use super::text::split;

/// With no stylesheet the drawing stays hidden, and the text shows.
const OPENING: &str = "<svg display=\"none\" aria-hidden=\"true\" viewBox=\"";
const PATH_END: &str = "\"></path>";
const USUAL_BYTES: usize = 2048;

/// All that can stand before a quoted value.
const BEFORE_VALUES: [&str; 9] = [
    "<svg display=",
    " aria-hidden=",
    " viewBox=",
    "><path class=",
    "></path><path class=",
    " data-steps=",
    " data-ends=",
    " transform=",
    " d=",
];

/// Whether a line has only a drawing's elements and attributes. With no board the walker cannot make
/// the drawing, and must find added markup even so.
pub(super) fn is_drawing(line: &str) -> bool {
    let Some(attributes) = line.strip_suffix("\"></path></svg>") else { return false };
    let mut pieces = split(attributes, b'"');
    while let Some(before) = pieces.next() {
        if !BEFORE_VALUES.contains(&before) || pieces.next().is_none() {
            return false;
        }
    }
    true
}

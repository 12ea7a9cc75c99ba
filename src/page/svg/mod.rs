//! A board as one line of SVG for a web page. It has shapes and classes alone, since the stylesheet
//! gives it its size and its colours.

mod corridor;
mod map;

pub(super) use self::corridor::corridor;
pub(super) use self::map::map;

/// With no stylesheet the drawing stays hidden, and the text shows.
const OPENING: &str = "<svg display=\"none\" aria-hidden=\"true\" viewBox=\"";
const PATH_END: &str = "\"></path>";
const USUAL_BYTES: usize = 2048;

/// All that can stand before a quoted value, the commonest first.
const BEFORE_VALUES: [&str; 9] = [
    " d=",
    "></path><path class=",
    "><path class=",
    "<svg display=",
    " aria-hidden=",
    " viewBox=",
    " data-steps=",
    " data-ends=",
    " transform=",
];

/// Whether a line has only a drawing's elements and attributes. With no board the walker cannot make
/// the drawing, and must find added markup even so.
pub(super) fn is_drawing(line: &str) -> bool {
    let Some(mut rest) = line.strip_suffix("></path></svg>") else { return false };
    while !rest.is_empty() {
        let opened = BEFORE_VALUES.iter().find_map(|before| rest.strip_prefix(before));
        let Some(value) = opened.and_then(|opened| opened.strip_prefix('"')) else { return false };
        let Some(end) = memchr::memchr(b'"', value.as_bytes()) else { return false };
        rest = &value[end + 1..];
    }
    true
}

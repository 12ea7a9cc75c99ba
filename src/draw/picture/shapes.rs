//! What a picture is made of. Lengths are in tenths of a cell.

pub(super) const CELL: u32 = 10;

/// A distance from the left and from the top.
pub(super) type Point = [u32; 2];

/// The colours, from back to front. They differ in lightness too, for printing in grey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Paper,
    Solid,
    Route,
    Wall,
    Start,
    Finish,
    Key,
    Door,
    Fox,
}

impl Ink {
    pub(super) const ALL: [Self; 9] = [
        Self::Paper,
        Self::Solid,
        Self::Route,
        Self::Wall,
        Self::Start,
        Self::Finish,
        Self::Key,
        Self::Door,
        Self::Fox,
    ];

    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Paper => [0xff, 0xff, 0xff],
            Self::Solid => [0x55, 0x5b, 0x66],
            Self::Route => [0xf2, 0xa5, 0x41],
            Self::Wall => [0x1b, 0x1e, 0x23],
            Self::Start => [0x1f, 0x9d, 0x55],
            Self::Finish => [0xb3, 0x1b, 0x2c],
            Self::Key => [0xfa, 0xd8, 0x4d],
            Self::Door => [0x2f, 0x5f, 0xb8],
            Self::Fox => [0xc2, 0x4e, 0x0c],
        }
    }
}

/// The part of its box that a shape fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    Box,
    Disc,
    /// Ears in the top corners, a quarter of the height deep, and a chin from halfway down.
    FoxHead,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub(super) ink: Ink,
    pub(super) outline: Outline,
    pub(super) left: u32,
    pub(super) top: u32,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Shape {
    /// The box from one point to another, grown by `pad` all round.
    pub(super) fn spanning(ink: Ink, [ax, ay]: Point, [bx, by]: Point, pad: u32) -> Self {
        let (left, top) = (ax.min(bx) - pad, ay.min(by) - pad);
        let (width, height) = (ax.abs_diff(bx) + 2 * pad, ay.abs_diff(by) + 2 * pad);
        Self { ink, outline: Outline::Box, left, top, width, height }
    }

    pub(super) fn around(ink: Ink, outline: Outline, centre: Point, radius: u32) -> Self {
        Self { outline, ..Self::spanning(ink, centre, centre, radius) }
    }
}

/// A line of text in a bold font of one width, so that its length is known without measuring.
#[derive(Debug, Clone)]
pub(super) struct Caption {
    pub(super) ink: Ink,
    pub(super) text: String,
    /// The middle of its baseline.
    pub(super) anchor: Point,
    pub(super) font_size: u32,
}

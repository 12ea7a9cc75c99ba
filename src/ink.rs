//! The colours and the outlines that a printed picture is made of.

/// The colours, in the order of a PNG's palette. They differ in lightness too, for printing in grey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Paper,
    Solid,
    Route,
    Wall,
    Start,
    Finish,
    Key,
    Door,
    Fox,
    Grid,
    Burrow,
    Moss,
}

impl Ink {
    /// A PNG's palette has room for sixteen.
    #[cfg(feature = "png")]
    pub(crate) const ALL: &[Self] = &[
        Self::Paper,
        Self::Solid,
        Self::Route,
        Self::Wall,
        Self::Start,
        Self::Finish,
        Self::Key,
        Self::Door,
        Self::Fox,
        Self::Grid,
        Self::Burrow,
        Self::Moss,
    ];

    pub(crate) fn rgb(self) -> [u8; 3] {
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
            Self::Grid => [0xc8, 0xcc, 0xd2],
            Self::Burrow => [0x4a, 0x2f, 0x1b],
            Self::Moss => [0xa9, 0xd1, 0x8e],
        }
    }
}

/// The part of its box that a shape fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outline {
    Box,
    Disc,
    /// Its corners, in [parts](Self::PARTS) of the box from the top left. They run clockwise, as a
    /// box is drawn, so that shapes which overlap leave no hole.
    Polygon(&'static [[u32; 2]]),
}

impl Outline {
    pub(crate) const PARTS: u32 = 12;
}

//! What a picture is made of: one list of shapes and one of captions, which every format writes down.

use crate::maze::Direction;

/// A cell's side, in a picture that is not set out on a sheet. On a sheet this length is a millimetre.
pub(super) const CELL: u32 = 100;

/// A distance from the left and from the top.
pub(super) type Point = [u32; 2];

/// The colours, in the order of a PNG's palette. They differ in lightness too, for printing in grey.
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
    Grid,
}

impl Ink {
    #[cfg(feature = "png")]
    pub(super) const ALL: [Self; 10] = [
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
            Self::Grid => [0xc8, 0xcc, 0xd2],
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
    /// A triangle with its tip in the middle of this side.
    Arrowhead(Direction),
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

    /// Its corners, clockwise as a box is drawn, so that shapes which overlap leave no hole. A disc
    /// has those of its box.
    pub(super) fn corners(self) -> Vec<Point> {
        let in_quarters: &[Point] = match self.outline {
            Outline::Box | Outline::Disc => &[[0, 0], [4, 0], [4, 4], [0, 4]],
            Outline::FoxHead => &[[0, 0], [1, 1], [3, 1], [4, 0], [4, 2], [2, 4], [0, 2]],
            Outline::Arrowhead(Direction::North) => &[[2, 0], [4, 4], [0, 4]],
            Outline::Arrowhead(Direction::East) => &[[4, 2], [0, 4], [0, 0]],
            Outline::Arrowhead(Direction::South) => &[[2, 4], [0, 0], [4, 0]],
            Outline::Arrowhead(Direction::West) => &[[0, 2], [4, 0], [4, 4]],
        };
        let mut corners = Vec::new();
        for [across, down] in in_quarters {
            corners.push([self.left + self.width * across / 4, self.top + self.height * down / 4]);
        }
        corners
    }
}

/// A line of text in a bold font of one width, so that its length is known without measuring.
#[derive(Debug, Clone)]
pub(super) struct Caption {
    pub(super) ink: Ink,
    pub(super) text: String,
    /// A point on its baseline.
    pub(super) anchor: Point,
    pub(super) align: Align,
    pub(super) font_size: u32,
}

/// The part of a caption that lies at its anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Start,
    Middle,
}

/// The width of so many letters.
pub(super) fn text_width(letters: usize, font_size: u32) -> u32 {
    letters as u32 * font_size * 3 / 5
}

/// A text in lines of a given width.
#[derive(Debug)]
pub(super) struct Paragraph {
    lines: Vec<String>,
    font_size: u32,
}

impl Paragraph {
    pub(super) fn new(text: &str, width: u32, font_size: u32) -> Self {
        let columns = width as usize * 5 / (font_size as usize * 3);
        let mut lines = Vec::new();
        if !text.is_empty() {
            lines.extend(textwrap::wrap(text, columns).into_iter().map(String::from));
        }
        Self { lines, font_size }
    }

    pub(super) fn height(&self) -> u32 {
        (self.lines.len() as u32).saturating_mul(self.line_height())
    }

    fn line_height(&self) -> u32 {
        self.font_size * 5 / 4
    }
}

/// A whole picture or sheet.
#[derive(Debug, Default)]
pub(super) struct Canvas {
    pub(super) extent: [u32; 2],
    /// From back to front.
    pub(super) shapes: Vec<Shape>,
    /// They lie on top of the shapes.
    pub(super) captions: Vec<Caption>,
}

impl Canvas {
    /// Writes a paragraph down from a point, and gives the depth at which it ends.
    pub(super) fn write(&mut self, paragraph: Paragraph, [x, top]: Point, align: Align) -> u32 {
        let (font_size, line_height) = (paragraph.font_size, paragraph.line_height());
        let mut depth = top;
        for text in paragraph.lines {
            let anchor = [x, depth.saturating_add(font_size)];
            self.captions.push(Caption { ink: Ink::Wall, text, anchor, align, font_size });
            depth = depth.saturating_add(line_height);
        }
        depth
    }
}

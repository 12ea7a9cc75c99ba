//! What a picture is made of: one list of shapes and one of captions, which every format writes down.

use crate::ink::{Ink, Outline};

/// A cell's side, in a picture that is not set out on a sheet.
pub(super) const CELL: u32 = 100;
/// On a sheet, the same length is a millimetre.
pub(super) const MM: u32 = CELL;

/// The width of each of the font's letters, in thousandths of its size.
pub(super) const LETTER_WIDTH: u32 = 602;

/// A distance from the left and from the top.
pub(super) type Point = [u32; 2];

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

    /// Where the corners of a polygon lie, if it fills this shape's box.
    pub(super) fn corners(self, polygon: &[Point]) -> Vec<Point> {
        let mut corners = Vec::new();
        for [across, down] in polygon {
            let (x, y) =
                (self.width * across / Outline::PARTS, self.height * down / Outline::PARTS);
            corners.push([self.left + x, self.top + y]);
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

impl Caption {
    /// How far it reaches to the left of its anchor.
    #[cfg(any(feature = "pdf", feature = "png"))]
    pub(super) fn overhang(&self) -> u32 {
        match self.align {
            Align::Start => 0,
            Align::Middle => text_width(self.text.chars().count(), self.font_size) / 2,
        }
    }
}

/// The part of a caption that lies at its anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Start,
    Middle,
}

/// The width of so many letters.
pub(super) fn text_width(letters: usize, font_size: u32) -> u32 {
    (letters as u64 * u64::from(font_size) * u64::from(LETTER_WIDTH) / 1000) as u32
}

/// A text in lines of a given width.
#[derive(Debug)]
pub(super) struct Paragraph {
    lines: Vec<String>,
    font_size: u32,
}

impl Paragraph {
    pub(super) fn new(text: &str, width: u32, font_size: u32) -> Self {
        let columns = width as usize * 1000 / (font_size as usize * LETTER_WIDTH as usize);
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
#[derive(Debug, Clone, Default)]
pub(super) struct Canvas {
    pub(super) extent: [u32; 2],
    /// No letter on a board is smaller. Only a booklet has such a limit.
    pub(super) least_font_size: u32,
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

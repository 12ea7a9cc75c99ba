//! Paints shapes as pixels.

use super::shapes::{CELL, Ink, Outline, Point, Shape};

pub(super) struct Raster {
    width: usize,
    height: usize,
    pixels_a_cell: usize,
    /// The pixel at the picture's top left, which on a page is inside the margins.
    origin: [usize; 2],
    /// Two pixels a byte, each an [`Ink`]; a row starts on a byte.
    bytes: Vec<u8>,
}

impl Raster {
    pub(super) fn new(
        [width, height]: [usize; 2],
        pixels_a_cell: usize,
        origin: [usize; 2],
    ) -> Self {
        let bytes = vec![Ink::Paper as u8; width.div_ceil(2) * height];
        Self { width, height, pixels_a_cell, origin, bytes }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A length in pixels.
    pub(super) fn scaled(&self, length: u32) -> usize {
        (u64::from(length) * self.pixels_a_cell as u64 / u64::from(CELL)) as usize
    }

    pub(super) fn pixel_at(&self, [x, y]: Point) -> [usize; 2] {
        [self.origin[0] + self.scaled(x), self.origin[1] + self.scaled(y)]
    }

    pub(super) fn paint(&mut self, shape: Shape) {
        let [left, top] = self.pixel_at([shape.left, shape.top]);
        let (width, height) = (self.scaled(shape.width), self.scaled(shape.height));
        for y in 0..height {
            for x in 0..width {
                if covers(shape.outline, width, x, y) {
                    self.set(left + x, top + y, shape.ink);
                }
            }
        }
    }

    /// Does nothing outside the raster.
    pub(super) fn set(&mut self, x: usize, y: usize, ink: Ink) {
        if x < self.width && y < self.height {
            let byte = &mut self.bytes[y * self.width.div_ceil(2) + x / 2];
            let shift = if x.is_multiple_of(2) { 4 } else { 0 };
            *byte = *byte & !(0xF << shift) | (ink as u8) << shift;
        }
    }
}

/// Whether an outline covers a pixel of its box. The box is square, unless it is all filled.
fn covers(outline: Outline, width: usize, x: usize, y: usize) -> bool {
    let from_side = x.min(width - 1 - x);
    match outline {
        Outline::Box => true,
        Outline::Disc => {
            // Doubled, so that the middle of a pixel is a whole number.
            let rise = (2 * y + 1).abs_diff(width);
            from_side >= (width - (width * width - rise * rise).isqrt()) / 2
        }
        Outline::FoxHead => y >= from_side.min(width / 4) && y <= width / 2 + from_side,
    }
}

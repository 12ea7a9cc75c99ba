//! The maze as pixels.

use std::io;

use super::shapes::{self, CELL, Ink, Shape};
use crate::maze::{Maze, Route};

/// Cells shrink from 100 pixels to keep the picture near this many, but never below 5.
const PIXEL_BUDGET: u64 = 32_000_000;
const PIXELS_A_METRE_AT_300_DPI: u32 = 11_811;

/// A PNG file of the maze at 300 dots an inch, with a route if one is given.
///
/// # Errors
/// If the encoder refuses the picture.
pub fn png(maze: &Maze, route: Option<&Route>) -> io::Result<Vec<u8>> {
    let mut raster = Raster::new(shapes::extent(maze));
    shapes::shapes(maze, route).for_each(|shape| raster.paint(shape));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, raster.width as u32, raster.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Four);
    encoder.set_palette(Ink::ALL.map(Ink::rgb).concat());
    encoder.set_filter(png::Filter::Up);
    let density = PIXELS_A_METRE_AT_300_DPI;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.pixels)?;
    writer.finish()?;
    Ok(file)
}

struct Raster {
    pixels_a_cell: u64,
    width: usize,
    height: usize,
    /// Two pixels a byte, each an [`Ink`]; a row starts on a byte.
    pixels: Vec<u8>,
}

impl Raster {
    fn new([width, height]: [u32; 2]) -> Self {
        let cells = u64::from(width / CELL) * u64::from(height / CELL);
        let pixels_a_cell = ((PIXEL_BUDGET / cells).isqrt().min(100) / 10 * 10).max(5);
        let mut raster = Self { pixels_a_cell, width: 0, height: 0, pixels: Vec::new() };
        (raster.width, raster.height) = (raster.scaled(width), raster.scaled(height));
        raster.pixels = vec![Ink::Paper as u8; raster.width.div_ceil(2) * raster.height];
        raster
    }

    fn scaled(&self, length: u32) -> usize {
        (u64::from(length) * self.pixels_a_cell / u64::from(CELL)) as usize
    }

    fn paint(&mut self, shape: Shape) {
        let (left, top) = (self.scaled(shape.left), self.scaled(shape.top));
        let (width, height) = (self.scaled(shape.width), self.scaled(shape.height));
        for row in 0..height {
            // Doubled, so that the middle of a pixel is a whole number.
            let rise = (2 * row + 1).abs_diff(height);
            let inset =
                if shape.round { (width - (width * width - rise * rise).isqrt()) / 2 } else { 0 };
            for x in left + inset..left + width - inset {
                let byte = &mut self.pixels[(top + row) * self.width.div_ceil(2) + x / 2];
                let shift = if x % 2 == 0 { 4 } else { 0 };
                *byte = *byte & !(0xF << shift) | (shape.ink as u8) << shift;
            }
        }
    }
}

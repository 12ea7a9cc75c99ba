//! Tells the dark pixels of a PNG from the light ones, for a mask or a maze.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::Mask;
use crate::maze::{Cell, CellMap, ReadError, Size};

impl Mask {
    /// Reads a PNG file of any colour type, a pixel a cell: dark is solid, and light or
    /// transparent is free.
    ///
    /// A recipe may scale it to any size. The maze is carved in the largest free piece, and
    /// [`Maze::notes`](crate::maze::Maze::notes) tells of any others.
    ///
    /// # Errors
    /// If the file is damaged, has no two light pixels that touch, or has more than [`Size::MAX_CELLS`] pixels.
    /// That many are refused before they are decoded.
    pub fn from_png(file: &[u8]) -> Result<Self, ReadError> {
        let pixels = Pixels::decode(file)?;
        let solid = CellMap::from_fn(pixels.size, |cell| pixels.is_dark(cell));
        let mask = Self { solid, is_picture: true };
        if pixels.size.cells().all(|cell| mask.ways(cell).is_empty()) {
            return Err(ReadError::DarkPicture);
        }
        Ok(mask)
    }
}

/// A picture, with each pixel named by a [`Cell`].
pub(in crate::maze) struct Pixels {
    pub(in crate::maze) size: Size,
    channels: usize,
    bytes: Vec<u8>,
}

impl Pixels {
    pub(in crate::maze) fn decode(file: &[u8]) -> Result<Self, ReadError> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(|error| broken(&error))?.size();
        let too_large = ReadError::TooManyPixels { width, height };
        let Ok(size) = Size::new(width, height) else { return Err(too_large) };

        let mut reader = decoder.read_info().map_err(|error| broken(&error))?;
        // The decoder would panic on these.
        if reader.info().color_type == ColorType::Indexed
            && let Some(palette) = &reader.info().palette
            && (!palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
        {
            let reason = "its palette is not a list of up to 256 colours".to_owned();
            return Err(ReadError::BrokenPicture { reason });
        }
        let channels = reader.output_color_type().0.samples();
        let mut bytes = vec![0; reader.output_buffer_size().ok_or(too_large)?];
        reader.next_frame(&mut bytes).map_err(|error| broken(&error))?;
        Ok(Self { size, channels, bytes })
    }

    fn at(&self, cell: Cell) -> &[u8] {
        &self.bytes[self.size.index(cell) * self.channels..][..self.channels]
    }

    /// Whether a pixel, laid on white paper, is nearer black than white.
    pub(in crate::maze) fn is_dark(&self, cell: Cell) -> bool {
        let (lightness, opacity) = match *self.at(cell) {
            [grey] => (u32::from(grey), u8::MAX),
            [grey, opacity] => (u32::from(grey), opacity),
            [red, green, blue] => (luma([red, green, blue]), u8::MAX),
            [red, green, blue, opacity] => (luma([red, green, blue]), opacity),
            _ => return false,
        };
        2 * (255 - lightness) * u32::from(opacity) > 255 * 255
    }

    /// Whether a pixel is far from any grey.
    pub(in crate::maze) fn is_colourful(&self, cell: Cell) -> bool {
        let [red, green, blue, ..] = *self.at(cell) else { return false };
        red.max(green).max(blue) - red.min(green).min(blue) >= 100
    }
}

fn broken(error: &DecodingError) -> ReadError {
    ReadError::BrokenPicture { reason: error.to_string().trim_end_matches('.').to_owned() }
}

/// How light a colour looks, from 0 to 255, by the weights of ITU-R BT.601.
fn luma(rgb: [u8; 3]) -> u32 {
    let [red, green, blue] = rgb.map(u32::from);
    (299 * red + 587 * green + 114 * blue) / 1000
}

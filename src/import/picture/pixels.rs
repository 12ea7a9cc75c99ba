//! Decodes a PNG of any colour type, and tells what each pixel looks like.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Reader, Transformations};

use crate::import::ReadError;
use crate::maze::{Cell, Size};

/// A file of which only the part before the pixels has been read.
pub(super) struct Png<'a>(Reader<Cursor<&'a [u8]>>);

impl<'a> Png<'a> {
    pub(super) fn open(file: &'a [u8]) -> Result<Self, ReadError> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(|error| broken(&error))?.size();
        let reader = match (decoder.read_info(), Size::new(width, height)) {
            (Ok(reader), _) => reader,
            (Err(error), Ok(_)) => return Err(broken(&error)),
            (Err(_), Err(_)) => return Err(ReadError::TooManyPixels { width, height }),
        };
        // The decoder would panic on these.
        if reader.info().color_type == ColorType::Indexed
            && let Some(palette) = &reader.info().palette
            && (!palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
        {
            let reason = "its palette is not a list of up to 256 colours".to_owned();
            return Err(ReadError::BrokenPicture { reason });
        }
        Ok(Self(reader))
    }

    /// What a text chunk says.
    pub(super) fn text(&self, keyword: &str) -> Option<&str> {
        let mut chunks = self.0.info().uncompressed_latin1_text.iter();
        Some(&chunks.find(|chunk| chunk.keyword == keyword)?.text)
    }

    /// The width and the height, if its rows come in order.
    pub(super) fn extent_in_rows(&self) -> Option<[u32; 2]> {
        let info = self.0.info();
        if info.interlaced { None } else { Some([info.width, info.height]) }
    }

    /// Decodes just one more row, so that a picture need not fit in memory.
    pub(super) fn next_row(&mut self) -> Result<Row<'_>, ReadError> {
        let channels = self.0.output_color_type().0.samples();
        let row = self.0.next_row().map_err(|error| broken(&error))?;
        Ok(Row { channels, bytes: row.map_or(&[], |row| row.data()) })
    }

    pub(super) fn into_pixels(mut self) -> Result<Pixels, ReadError> {
        let (width, height) = self.0.info().size();
        let too_large = ReadError::TooManyPixels { width, height };
        let Ok(size) = Size::new(width, height) else { return Err(too_large) };
        let channels = self.0.output_color_type().0.samples();
        let mut bytes = vec![0; self.0.output_buffer_size().ok_or(too_large)?];
        self.0.next_frame(&mut bytes).map_err(|error| broken(&error))?;
        Ok(Pixels { size, channels, bytes })
    }
}

fn broken(error: &DecodingError) -> ReadError {
    ReadError::BrokenPicture { reason: error.to_string().trim_end_matches('.').to_owned() }
}

pub(super) struct Row<'a> {
    channels: usize,
    bytes: &'a [u8],
}

impl Row<'_> {
    /// White past the end.
    pub(super) fn at(&self, x: usize) -> Pixel {
        match *self.bytes.get(x * self.channels..(x + 1) * self.channels).unwrap_or_default() {
            [grey] => Pixel { rgb: [grey; 3], opacity: u8::MAX },
            [grey, opacity] => Pixel { rgb: [grey; 3], opacity },
            [red, green, blue] => Pixel { rgb: [red, green, blue], opacity: u8::MAX },
            [red, green, blue, opacity] => Pixel { rgb: [red, green, blue], opacity },
            _ => Pixel { rgb: [u8::MAX; 3], opacity: u8::MAX },
        }
    }
}

/// A whole picture, with each pixel named by a [`Cell`].
pub(super) struct Pixels {
    pub(super) size: Size,
    channels: usize,
    bytes: Vec<u8>,
}

impl Pixels {
    pub(super) fn at(&self, cell: Cell) -> Pixel {
        Row { channels: self.channels, bytes: &self.bytes }.at(self.size.index(cell))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pixel {
    pub(super) rgb: [u8; 3],
    opacity: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    Grey,
    Green,
    Red,
    Other,
}

impl Pixel {
    /// Whether, laid on white paper, it is nearer black than white, by the weights of ITU-R BT.601.
    pub(super) fn is_dark(self) -> bool {
        let [red, green, blue] = self.rgb.map(u32::from);
        let lightness = (299 * red + 587 * green + 114 * blue) / 1000;
        2 * (255 - lightness) * u32::from(self.opacity) > 255 * 255
    }

    pub(super) fn hue(self) -> Hue {
        let [red, green, blue] = self.rgb.map(i32::from);
        let spread = red.max(green).max(blue) - red.min(green).min(blue);
        if spread * i32::from(self.opacity) < 60 * 255 {
            Hue::Grey
        } else if (green - red.max(blue)) * 3 > spread {
            Hue::Green
        } else if (red - green.max(blue)) * 3 > spread * 2 {
            Hue::Red
        } else {
            Hue::Other
        }
    }
}

//! The font that letters a PNG and a PDF. Its licence is in `LICENSE-FONT`.

use std::collections::BTreeSet;
use std::io;

use ab_glyph::{Font as _, FontRef};
use unicode_normalization::char::is_combining_mark;

use super::PictureError;

pub(super) struct Font {
    pub(super) face: FontRef<'static>,
}

impl Font {
    pub(super) fn load() -> Result<Self, PictureError> {
        let face = FontRef::try_from_slice(dejavu::sans_mono::bold());
        Ok(Self { face: face.map_err(io::Error::other)? })
    }

    /// Refuses a user's text if any of its letters cannot be shown. `place` says which text it is,
    /// and `puzzle` is any that it stands above.
    pub(super) fn check(
        &self,
        text: &str,
        place: &str,
        puzzle: Option<usize>,
    ) -> Result<(), PictureError> {
        let mut lacking = Vec::new();
        for letter in text.lines().flat_map(str::chars).collect::<BTreeSet<char>>() {
            if !self.can_show(letter) {
                lacking.push(format!("{letter:?}"));
            }
        }
        if lacking.is_empty() {
            return Ok(());
        }
        let (letters, place) = (lacking.join(", "), place.to_owned());
        Err(PictureError::MissingLetters { letters, place, puzzle })
    }

    /// Letters are set side by side, from the left. The font has loose accents and Arabic too, but
    /// those would come out wrong.
    fn can_show(&self, letter: char) -> bool {
        let is_arabic = matches!(letter, '\u{600}'..='\u{6ff}' | '\u{fb50}'..='\u{fefc}');
        self.face.glyph_id(letter).0 != 0 && !is_arabic && !is_combining_mark(letter)
    }

    /// Hands over each pixel of a letter, measured from the left end of its baseline.
    #[cfg(feature = "png")]
    #[expect(clippy::cast_precision_loss, reason = "no letter is a million pixels high")]
    pub(super) fn paint(&self, letter: char, size: usize, mut ink: impl FnMut([isize; 2])) {
        // A scale is the height of a line, and a size that of an em.
        let em = self.face.units_per_em().unwrap_or(1.0);
        let scale = size as f32 * self.face.height_unscaled() / em;
        let glyph = self.face.glyph_id(letter).with_scale(scale);
        // A space has no outline.
        let Some(outline) = self.face.outline_glyph(glyph) else { return };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if coverage >= 0.5 {
                ink([(corner.x + x as f32) as isize, (corner.y + y as f32) as isize]);
            }
        });
    }
}

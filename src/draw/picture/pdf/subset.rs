//! The font as a PDF holds it, cut down to the letters that are used.

use std::collections::BTreeMap;
use std::io;

use ab_glyph::Font as _;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use crate::draw::picture::PictureError;
use crate::draw::picture::font::Font;
use crate::draw::picture::shapes::{Canvas, LETTER_WIDTH};

/// It says that a letter's code is the number of its glyph, and follows no standard's order.
const OWN_ORDER: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Subset<'a> {
    font: &'a Font,
    glyphs: GlyphRemapper,
    /// Each letter's glyph in the subset.
    codes: BTreeMap<char, u16>,
}

impl<'a> Subset<'a> {
    pub(super) fn of(font: &'a Font, sheets: &[Canvas]) -> Self {
        let (mut glyphs, mut codes) = (GlyphRemapper::new(), BTreeMap::new());
        for caption in sheets.iter().flat_map(|sheet| &sheet.captions) {
            for letter in caption.text.chars() {
                codes.entry(letter).or_insert_with(|| glyphs.remap(font.face.glyph_id(letter).0));
            }
        }
        Self { font, glyphs, codes }
    }

    /// The bytes that show a caption's text.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        let codes = text.chars().filter_map(|letter| self.codes.get(&letter));
        codes.flat_map(|code| code.to_be_bytes()).collect()
    }

    /// Writes the font's objects, and gives the one that a page refers to.
    pub(super) fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref, PictureError> {
        let [font, glyphs, descriptor, program, meanings] = [(); 5].map(|()| next.bump());
        let file = subsetter::subset(self.font.face.font_data(), 0, &self.glyphs)
            .map_err(io::Error::other)?;
        let name = name_of(&file);
        let name = Name(name.as_bytes());
        let width = super::real(LETTER_WIDTH);

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(meanings);
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(OWN_ORDER)
            .font_descriptor(descriptor)
            .default_width(width)
            .cid_to_gid_map_predefined(Name(b"Identity"));

        // A reader needs these figures only to choose a stand-in, or to mark selected text.
        let face = &self.font.face;
        let scale = 1000.0 / face.units_per_em().unwrap_or(1000.0);
        let (ascent, descent) = (face.ascent_unscaled() * scale, face.descent_unscaled() * scale);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::FIXED_PITCH | FontFlags::SYMBOLIC)
            .bbox(Rect::new(0.0, descent, width, ascent))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(ascent)
            .stem_v(0.0)
            .font_file2(program);
        let length = i32::try_from(file.len()).map_err(io::Error::other)?;
        pdf.stream(program, &file).pair(Name(b"Length1"), length);

        // Without this, the text could not be searched or copied.
        let mut letters = UnicodeCmap::new(Name(b"Letters"), OWN_ORDER);
        for (&letter, &code) in &self.codes {
            letters.pair(code, letter);
        }
        pdf.cmap(meanings, &letters.finish());
        Ok(font)
    }
}

/// It begins with six capitals, which tell one subset from another when files are merged.
fn name_of(file: &[u8]) -> String {
    let mut name = String::new();
    for byte in &blake3::hash(file).as_bytes()[..6] {
        name.push(char::from(b'A' + byte % 26));
    }
    name + "+DejaVuSansMono-Bold"
}

//! The pages that a picture can be fitted to. Lengths are in tenths of a millimetre.

use crate::keyword::keyword_enum;

/// Wide enough for any printer, and for a hole punch.
pub(super) const PAGE_MARGIN: u32 = 150;

keyword_enum! {
    /// A size of page.
    pub enum Paper {
        /// 210 by 297 millimetres.
        #[default]
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    /// The page's width and height, on its side if the picture is wider than it is tall.
    pub(super) fn page_for(self, [width, height]: [u32; 2]) -> [u32; 2] {
        let [short, long] = match self {
            Self::A4 => [2100, 2970],
            Self::Letter => [2159, 2794],
        };
        if width > height { [long, short] } else { [short, long] }
    }
}

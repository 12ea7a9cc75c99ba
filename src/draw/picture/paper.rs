//! The sizes of paper, and its margins.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::PictureError;
use super::shapes::MM;

/// It is wide enough for any printer, and for a hole punch.
pub(super) const MARGIN: u32 = 15 * MM;

// A booklet's sheets have the same room, moved away from the binding and from the page's number.
#[cfg(feature = "pdf")]
pub(super) const OUTER_MARGIN: u32 = 11 * MM;
#[cfg(feature = "pdf")]
pub(super) const INNER_MARGIN: u32 = 2 * MARGIN - OUTER_MARGIN;
#[cfg(feature = "pdf")]
pub(super) const TOP_MARGIN: u32 = 12 * MM;

/// In millimetres: from a pocket book to A0.
const SIDES: RangeInclusive<f64> = 100.0..=1200.0;
const MILLIMETRES_A_UNIT: [(&str, f64); 3] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4)];

/// A size of page. One that has a name is turned on its side where that suits what is on it.
///
/// ```
/// use warren::draw::Paper;
///
/// assert_eq!("A5".parse::<Paper>()?, Paper::A5);
/// assert_eq!("6x9in".parse::<Paper>()?.to_string(), "152.4x228.6mm");
/// # Ok::<(), warren::draw::PictureError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 148 by 210 millimetres.
    A5,
    /// 8.5 by 11 inches.
    Letter,
    /// A size that was parsed. It is never turned, since a print service wants just what it asks for.
    #[non_exhaustive]
    Exact {
        /// In hundredths of a millimetre.
        width: u32,
        /// Likewise.
        height: u32,
    },
}

impl Paper {
    /// Those that have names.
    pub const ALL: &[Self] = &[Self::A4, Self::A5, Self::Letter];

    /// The name of each.
    pub const NAMES: &[&str] = &["a4", "a5", "letter"];

    /// The page's width and height, on its side if it may turn and this shape is wider than it is tall.
    pub(super) fn page_for(self, [across, down]: [u32; 2]) -> [u32; 2] {
        let [short, long] = match self {
            Self::A4 => [21_000, 29_700],
            Self::A5 => [14_800, 21_000],
            Self::Letter => [21_590, 27_940],
            Self::Exact { width, height } => return [width, height],
        };
        if across > down { [long, short] } else { [short, long] }
    }

    /// What lies within the margins of that page.
    pub(super) fn sheet_for(self, shape: [u32; 2]) -> [u32; 2] {
        self.page_for(shape).map(|length| length - 2 * MARGIN)
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = Self::ALL.iter().position(|paper| paper == self) {
            return f.write_str(Self::NAMES[index]);
        }
        let [width, height] = self.page_for([0, 0]).map(|side| f64::from(side) / f64::from(MM));
        write!(f, "{width}x{height}mm")
    }
}

impl FromStr for Paper {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let text = text.to_lowercase().replace(' ', "");
        let named = Self::ALL.iter().copied().find(|paper| paper.to_string() == text);
        named.or_else(|| exact(&text)).ok_or(PictureError::UnknownPaper)
    }
}

fn exact(text: &str) -> Option<Paper> {
    let (unit, scale) = MILLIMETRES_A_UNIT.into_iter().find(|(unit, _)| text.ends_with(unit))?;
    let (width, height) = text.split_once(['x', '×'])?;
    Some(Paper::Exact { width: side(width, unit, scale)?, height: side(height, unit, scale)? })
}

#[expect(clippy::cast_sign_loss, reason = "every side that is allowed is positive")]
fn side(text: &str, unit: &str, scale: f64) -> Option<u32> {
    let millimetres = text.trim_end_matches(unit).parse::<f64>().ok()? * scale;
    SIDES.contains(&millimetres).then(|| (millimetres * f64::from(MM)).round() as u32)
}

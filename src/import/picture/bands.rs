//! Cuts one side of a picture into blocks, from the places at which its walls begin and end.

use std::collections::BTreeSet;
use std::ops::Range;

/// The runs of equal columns in a picture, or of equal rows. There is at least one.
#[derive(Debug)]
pub(super) struct Bands(pub(super) Vec<Range<u32>>);

/// How wide the inner walls and the cells are, in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rhythm {
    wall: u32,
    cell: u32,
}

impl Rhythm {
    /// Those that the narrowest bands suggest. A wall is no wider than a cell.
    pub(super) fn likely(columns: &Bands, rows: &Bands) -> BTreeSet<Self> {
        let mut widths = Vec::new();
        for bands in [columns, rows] {
            let own: BTreeSet<u32> = bands.widths().collect();
            widths.extend(own.into_iter().take(4));
        }
        let mut rhythms = BTreeSet::new();
        for &wall in &widths {
            for &width in &widths {
                rhythms.extend([width, width.saturating_sub(wall)].map(|cell| Self { wall, cell }));
            }
        }
        rhythms.retain(|rhythm| rhythm.wall <= rhythm.cell);
        rhythms
    }
}

impl Bands {
    pub(super) fn of(length: u32, breadth: u32, is_wall: impl Fn(u32, u32) -> bool) -> Self {
        let (mut bands, mut start) = (Vec::new(), 0);
        for place in 1..length {
            if (0..breadth).any(|other| is_wall(place, other) != is_wall(place - 1, other)) {
                bands.push(start..place);
                start = place;
            }
        }
        bands.push(start..length);
        Self(bands)
    }

    pub(super) fn widths(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|band| band.end - band.start)
    }

    /// The first band and the last are left out, since an outer wall may have any width.
    pub(super) fn inner_widths(&self) -> impl Iterator<Item = u32> {
        self.widths().take(self.0.len() - 1).skip(1)
    }

    /// A block for each wall and each cell, if they take turns from one outer wall to the other.
    /// Neighbours may look alike, and then they are one band.
    pub(super) fn in_turns(&self, Rhythm { wall, cell }: Rhythm) -> Option<Vec<Range<u32>>> {
        let [first, .., last] = &self.0[..] else { return None };
        let period = wall + cell;
        // An outer wall is what is left of its band, without any cells and walls that are in it.
        let [left, right] = [first, last].map(|band| (band.end - band.start - 1) % period + 1);
        let (mut start, end) = (first.start + left, last.end - right);
        let is_in_line = |band: &Range<u32>| [0, cell].contains(&((band.start - start) % period));
        if left.max(right) > cell
            || (end - start) % period != cell
            || !self.0[1..].iter().all(is_in_line)
        {
            return None;
        }
        let mut blocks = Vec::new();
        blocks.push(first.start..start);
        while start < end {
            blocks.extend([start..start + cell, start + cell..start + period]);
            start += period;
        }
        blocks.last_mut()?.end = last.end;
        Some(blocks)
    }

    /// Blocks of one width, but for a first or a last that is thinner.
    pub(super) fn in_blocks(&self, width: u32) -> Option<Vec<Range<u32>>> {
        let mut blocks = Vec::new();
        for (band, index) in self.0.iter().zip(1..) {
            let (is_outer, own) = (index == 1 || index == self.0.len(), band.end - band.start);
            if is_outer && own < width {
                blocks.push(band.clone());
            } else if own.is_multiple_of(width) {
                blocks
                    .extend(band.clone().step_by(width as usize).map(|start| start..start + width));
            } else {
                return None;
            }
        }
        Some(blocks)
    }
}

/// The most pixels that divide every width. `None` if even the narrowest is several such blocks, as it
/// is where blocks were stretched to 7 or 8 pixels.
pub(super) fn common_block(widths: impl Iterator<Item = u32>) -> Option<u32> {
    let widths: BTreeSet<u32> = widths.collect();
    let narrowest = *widths.first()?;
    let divides_all = |block: &u32| widths.iter().all(|width| width.is_multiple_of(*block));
    [narrowest, narrowest.div_ceil(2)].into_iter().find(divides_all)
}

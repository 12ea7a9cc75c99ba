//! The sheets of answers: rows of small boards, each run of them under the rule of its game.

use super::{SMALL_TEXT_SIZE, new_sheet};
use crate::draw::picture::Picture;
use crate::draw::picture::composition::WALL_REACH;
use crate::draw::picture::shapes::MM;
use crate::draw::picture::sheet::{GUTTER, Panel, Sheet};
use crate::draw::picture::stage::Stage;
use crate::words::count;

/// A panel is at least so wide, for its heading's sake.
const LEAST_WIDTH: u32 = 48 * MM;

/// A panel for each stage of a picture's answer.
pub(super) fn panels<'a>(picture: &'a Picture<'a>, number: usize) -> Vec<Panel<'a>> {
    let mut panels = Vec::new();
    for stage in Stage::all_of(picture) {
        let heading = match stage.moves_before {
            0 => format!("Answer {number}: {}", count(picture.answer.len() as u64, "move")),
            before => format!("Answer {number}, from move {}", before + 1),
        };
        panels.push(Panel::of(stage, heading));
    }
    panels
}

/// They are as few as can be read, and the boards then grow into any room that is left.
pub(super) fn sheets<'a>(extent: [u32; 2], panels: &'a [Panel<'a>]) -> Vec<Sheet<'a>> {
    let mut best = sheets_at(100, extent, panels);
    for percent in [110, 125, 150, 200, 300] {
        let larger = sheets_at(percent, extent, panels);
        if larger.len() > best.len() {
            break;
        }
        best = larger;
    }
    best
}

/// `percent` is the size of the boards, where 100 is the least that can be read.
fn sheets_at<'a>(percent: u32, extent: [u32; 2], panels: &'a [Panel<'a>]) -> Vec<Sheet<'a>> {
    let mut sheets = Vec::new();
    let mut sheet = new_sheet(extent, SMALL_TEXT_SIZE);
    sheet.write_title("Answers");
    for run in panels.chunk_by(|panel, next| (panel.size, panel.game) == (next.size, next.game)) {
        let size = run[0].size;
        let side = run.iter().map(side_of_a_cell).max().unwrap_or_default() * percent / 100;
        let width = (side * size.width() + 2 * WALL_REACH).max(LEAST_WIDTH);
        let columns = ((extent[0] + GUTTER) / (width + GUTTER)).max(1);
        for row in run.chunks(columns as usize) {
            let mut longer = with_row(sheet.clone(), row, columns, side);
            if longer.depth > extent[1] && !sheet.slots.is_empty() {
                sheets.push(sheet);
                longer = with_row(new_sheet(extent, SMALL_TEXT_SIZE), row, columns, side);
            }
            sheet = longer;
        }
    }
    sheets.push(sheet);
    sheets
}

/// The least at which an answer can be read, or more for a board of few cells.
fn side_of_a_cell(panel: &Panel<'_>) -> u32 {
    let for_lines = if panel.game.is_plain() { 3 * MM / 2 } else { 4 * MM };
    let for_numbers = panel.stage.as_ref().map_or(0, |stage| stage.least_side(SMALL_TEXT_SIZE));
    let for_looks = (LEAST_WIDTH - 2 * WALL_REACH) / panel.size.width().max(panel.size.height());
    for_lines.max(for_numbers).max(for_looks)
}

/// A row that is too tall shrinks to fit. The sheet's depth then lies past its foot, to tell of that.
fn with_row<'a>(mut sheet: Sheet<'a>, row: &'a [Panel<'a>], columns: u32, side: u32) -> Sheet<'a> {
    if sheet.slots.last().is_none_or(|last| last.panel.game != row[0].game) {
        if !sheet.slots.is_empty() {
            sheet.depth += GUTTER;
        }
        sheet.write_rule(&row[0]);
        sheet.draw_legend(row);
    }
    let (top, width) = (sheet.depth + GUTTER / 2, sheet.column_width(columns));
    let side = side.min((width - 2 * WALL_REACH) / row[0].size.width());
    for (panel, column) in row.iter().zip(0..) {
        let height = sheet.text_of(panel, "", width).height() + side * panel.size.height();
        let room = height.min(sheet.canvas.extent[1].saturating_sub(top));
        sheet.place(panel, "", [column * (width + GUTTER), top], [width, room]);
        sheet.depth = sheet.depth.max(top + height);
    }
    sheet
}

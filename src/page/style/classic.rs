//! The classic page: banner, heading, a line for each move or wall, any words, and the picture.

use super::{
    Arrangement, Misread, Reader, add_banner, add_ending, add_heading, add_picture, add_text,
    add_way_down, move_item,
};
use crate::page::{Facts, Format, Item, Line, Page, wording};
use crate::puzzle::Move;

pub(super) struct Classic;

impl Arrangement for Classic {
    fn arrange<'a>(&self, page: &'a Page<'_>, facts: &Facts, items: &mut Vec<Item<'a>>) {
        add_banner(page, items);
        add_heading(page, items);
        add_way_down(page, facts, items);
        // Where the game has ended, a line for each wall would be untrue.
        if !page.moves.is_empty() {
            add_moves(page, facts, items);
        }
        items.push(Item::blank());
        let before = items.len();
        add_ending(page, facts, items);
        add_text(&page.picture.remarks, items);
        add_text(&page.words, items);
        if items.len() > before {
            items.push(Item::blank());
        }
        add_picture(&page.picture, items);
    }

    fn read<'a>(
        &self,
        above: &'a [Line<'_>],
        below: &'a [Line<'_>],
        reader: &mut Reader<'a, '_>,
    ) -> Result<(), Misread> {
        // A banner ends in a blank line, and a title has none.
        let title = above.iter().rposition(is_blank).map_or(0, |blank| blank + 1);
        reader.take_banner(&above[..title])?;
        reader.take_title(&above[title..])?;
        let rest = reader.take_moves(below)?;
        let rest = reader.take_ending(rest.get(1..).unwrap_or_default());
        match rest.split_last() {
            // Format 1 does not indent the win text, and has nothing else here.
            Some((_, words)) if reader.facts.format == Format::One => reader.take_words(words),
            _ => reader.take_remarks_and_words(rest),
        }
    }
}

/// Always the same lines in one order, so that the picture does not jump between pages.
fn add_moves<'a>(page: &'a Page<'_>, facts: &Facts, items: &mut Vec<Item<'a>>) {
    for &step in Move::ALL {
        let door = page.locked.iter().find(|door| Move::Go(door.side) == step);
        if let Some(link) = page.moves.iter().find(|link| link.label.step == step) {
            items.push(move_item(link));
        } else if let Some(&door) = door {
            items.push(Item::text(wording::locked(door)));
        } else if step != Move::Wait || facts.game.can_wait() {
            items.push(Item::text(wording::barred(step)));
        }
    }
}

fn is_blank(line: &Line<'_>) -> bool {
    line.as_text() == Some("")
}

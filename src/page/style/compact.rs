//! The compact page, whose moves and default map fit the first screen of a 24-line client.
//!
//! Only the win and the heading come before the moves, so no words can push them off that screen.

use super::{
    Arrangement, Misread, Reader, add_banner, add_ending, add_heading, add_picture, add_text,
    add_way_down, move_item,
};
use crate::page::{Facts, Item, Line, Page, wording};

pub(super) struct Compact;

impl Arrangement for Compact {
    fn arrange<'a>(&self, page: &'a Page<'_>, facts: &Facts, items: &mut Vec<Item<'a>>) {
        add_ending(page, facts, items);
        let ending_lines = items.len();
        add_heading(page, items);
        // Blank lines stand in for the moves that are not offered, so that the map stays in place.
        let most_moves = if facts.game.can_wait() { 5 } else { 4 };
        let picture_place = items.len() - ending_lines + most_moves;

        // Clients start on the first link, so with the way back last, Enter follows a corridor.
        add_way_down(page, facts, items);
        items.extend(page.moves.iter().filter(|link| !link.label.is_back()).map(move_item));
        items.extend(page.back().map(move_item));
        items.extend(page.locked.iter().map(|&door| Item::text(wording::locked(door))));

        let notes = [&page.banner, &page.picture.remarks, &page.words];
        if notes.iter().any(|part| !part.is_empty()) {
            items.push(Item::blank());
        }
        add_text(&page.picture.remarks, items);
        add_text(&page.words, items);
        // A banner may be tall, so it comes after what a player must read.
        add_banner(page, items);
        if page.banner.is_empty() && items.len() < picture_place {
            items.resize(picture_place, Item::blank());
        }
        add_picture(&page.picture, items);
    }

    fn read<'a>(
        &self,
        above: &'a [Line<'_>],
        below: &'a [Line<'_>],
        reader: &mut Reader<'a, '_>,
    ) -> Result<(), Misread> {
        let title = reader.take_ending(above);
        reader.take_title(title)?;
        let mut rest = reader.take_moves(below)?;
        if reader.is_first_page() {
            let banner =
                rest.len().checked_sub(reader.facts.banner_lines).ok_or(Misread::OutOfPlace)?;
            reader.take_banner(&rest[banner..])?;
            rest = &rest[..banner];
        }
        reader.take_remarks_and_words(rest)
    }
}

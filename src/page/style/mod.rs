//! Sets the parts of a page out in each style, and finds them again.

mod reader;

use self::reader::Reader;
use super::text::split_lines;
use super::{Ending, Facts, Format, Item, Line, Link, MoveLink, Page, PagePicture, Role, wording};
use crate::draw::Style;
use crate::puzzle::Move;
use crate::words::count;

/// Room for the items of a usual page, with its footer.
const USUAL_ITEMS: usize = 16;

/// Why some lines are not a page of a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misread {
    NoHeading,
    NoPicture,
    /// A link or a line stands where the style has none.
    OutOfPlace,
}

trait Arrangement {
    /// Adds all of a page but its footer to `items`.
    fn arrange<'a>(&self, page: &'a Page<'_>, facts: &Facts, items: &mut Vec<Item<'a>>);

    /// Gives the reader the lines above the heading's last and those between it and the picture,
    /// each as the part that it is.
    fn read<'a>(
        &self,
        above: &'a [Line<'_>],
        below: &'a [Line<'_>],
        reader: &mut Reader<'a, '_>,
    ) -> Result<(), Misread>;
}

fn arrangement(style: Style) -> &'static dyn Arrangement {
    match style {
        Style::Classic => &Classic,
        Style::Compact => &Compact,
    }
}

impl<'a> Page<'a> {
    /// All of it but the footer, in the level's style.
    pub(crate) fn items(&self, facts: &Facts) -> Vec<Item<'_>> {
        let mut items = Vec::with_capacity(USUAL_ITEMS);
        arrangement(facts.style).arrange(self, facts, &mut items);
        items
    }

    /// Finds the parts of a page in its lines, which end before the footer.
    pub(crate) fn read(lines: &'a [Line<'_>], facts: &Facts) -> Result<Self, Misread> {
        let mut reader = Reader::new(facts);
        let (above, heading, below) = reader.find_heading(lines)?;
        let below = reader.take_picture(below)?;
        arrangement(facts.style).read(above, below, &mut reader)?;
        Ok(reader.finish(heading))
    }
}

fn add_heading<'a>(page: &'a Page<'_>, items: &mut Vec<Item<'a>>) {
    items.extend(split_lines(&page.heading).map(Item::heading));
}

fn add_text<'a>(lines: &'a str, items: &mut Vec<Item<'a>>) {
    items.extend(split_lines(lines).map(Item::text));
}

fn add_banner<'a>(page: &'a Page<'_>, items: &mut Vec<Item<'a>>) {
    if !page.banner.is_empty() {
        items.push(Item::art(&page.banner, ""));
    }
}

fn add_ending(page: &Page<'_>, facts: &Facts, items: &mut Vec<Item<'_>>) {
    let victory = match &page.ending {
        Some(Ending::Won { .. }) => wording::WON,
        Some(Ending::Down(_)) => wording::LEVEL_WON,
        Some(Ending::Caught) => return items.push(Item::text(format!("{}.", wording::CAUGHT))),
        None => return,
    };
    // Few solve a puzzle in its fewest moves, and the page cannot know how many they took.
    let moves = count(page.depth, "move");
    items.push(Item::text(if facts.game.is_plain() {
        format!("{victory}, in {moves}!")
    } else {
        format!("{victory}! It can be done in {moves}.")
    }));
    if let Some(Ending::Won { code: Some(code) }) = &page.ending {
        items.push(Item::text([wording::FINISH_CODE, code].concat()));
    }
}

/// It comes before the moves, since clients start on the first link.
fn add_way_down<'a>(page: &'a Page<'_>, facts: &Facts, items: &mut Vec<Item<'a>>) {
    if let Some(Ending::Down(target)) = &page.ending {
        let label = format!("{}{}", wording::DOWN, facts.level.number + 1);
        items.push(Item::link(label, target.borrowed()));
    }
}

fn move_item<'a>(MoveLink { label, target }: &'a MoveLink<'_>) -> Item<'a> {
    let role = Role::Move(label.step);
    Item::Link(Link { role, label: label.to_text(), target: target.borrowed() })
}

fn add_picture<'a>(picture: &'a PagePicture, items: &mut Vec<Item<'a>>) {
    if !picture.art.is_empty() {
        items.push(Item::art(&picture.art, &picture.description));
    }
    add_text(&picture.caption, items);
}

/// Banner, heading, a line for each move or wall, any words, and the picture.
struct Classic;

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

/// Its moves and default map fit the first screen of a 24-line client. Only the win and the heading
/// come before the moves, so no words can push them off that screen.
struct Compact;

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

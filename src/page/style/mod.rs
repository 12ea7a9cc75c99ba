//! Sets the parts of a page out in a style, and finds them again. Each style is a file.

mod classic;
mod compact;
mod reader;

use self::reader::Reader;
use super::text::split_lines;
use super::{Ending, Facts, Item, Line, Link, MoveLink, Page, PagePicture, Role, wording};
use crate::draw::Style;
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
        Style::Classic => &classic::Classic,
        Style::Compact => &compact::Compact,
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

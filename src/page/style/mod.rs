//! Sets the parts of a page out in each style, and finds them again.

mod reader;

use self::reader::Reader;
use super::text::split_lines;
use super::{
    Ending, Facts, Footer, Format, Item, Line, MoveLink, Page, PagePicture, Role, lines_of, wording,
};
use crate::draw::Style;
use crate::maze::Direction;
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
    /// The lines between the heading and the picture of a page that has nothing to say.
    fn usual_lines(&self, facts: &Facts) -> usize;

    /// All that a page has above its picture.
    fn head<'a>(&self, page: &'a Page<'_>, facts: &Facts, footer: &'a Footer) -> Vec<Item<'a>>;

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
    /// All of it, in the level's style.
    pub(crate) fn items<'i>(&'i self, facts: &Facts, footer: &'i Footer) -> Vec<Item<'i>> {
        let mut items = self.head(facts, footer);
        let PagePicture { art, description, svg, caption, .. } = &self.picture;
        if !art.is_empty() {
            items.push(Item::art(art, description, svg));
        }
        add_text(caption, &mut items);
        // A hint that found no gap under the moves goes here.
        if let Some(hint) = hint_link(self)
            && !items.contains(&hint)
        {
            items.push(hint);
        }
        footer.add_to(&mut items);
        items
    }

    /// All that it has above its picture.
    pub(crate) fn head<'i>(&'i self, facts: &Facts, footer: &'i Footer) -> Vec<Item<'i>> {
        arrangement(facts.style).head(self, facts, footer)
    }

    /// The lines between the heading and the picture of a page that has nothing to say.
    pub(crate) fn usual_lines(facts: &Facts) -> usize {
        arrangement(facts.style).usual_lines(facts)
    }

    /// Finds the parts of a page in its lines, which end before the footer.
    pub(crate) fn read(
        lines: &'a [Line<'_>],
        facts: &Facts,
        is_first_page: bool,
    ) -> Result<Self, Misread> {
        let mut reader = Reader::new(facts, is_first_page);
        let lines = reader.take_hint(lines);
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
        items.push(Item::art(&page.banner, "", ""));
    }
}

fn add_ending(page: &Page<'_>, facts: &Facts, items: &mut Vec<Item<'_>>) {
    let victory = match &page.ending {
        Some(Ending::Won { .. }) => wording::WON,
        Some(Ending::Down(_)) => wording::LEVEL_WON,
        Some(Ending::Caught) => return items.push(Item::text(format!("{}.", wording::CAUGHT))),
        None => return,
    };
    // A page cannot know how many moves the player took, though earlier formats say so of a maze.
    let moves = count(facts.target.or(page.depth).unwrap_or_default(), "move");
    items.push(Item::text(if facts.game.is_plain() && facts.format < Format::Three {
        format!("{victory}, in {moves}!")
    } else {
        format!("{victory}! It can be done in {moves}.")
    }));
    if let Some(Ending::Won { code: Some(code) }) = &page.ending {
        items.push(Item::text([wording::FINISH_CODE, code].concat()));
    }
}

/// What follows a win comes before the moves, since clients start on the first link.
fn add_way_on<'a>(
    page: &'a Page<'_>,
    facts: &Facts,
    footer: &'a Footer,
    items: &mut Vec<Item<'a>>,
) {
    match &page.ending {
        Some(Ending::Down(target)) => {
            let label = format!("{}{}", wording::DOWN, facts.level.number + 1);
            items.push(Item::link_as(Role::Onward, label, target.borrowed()));
        }
        Some(Ending::Won { .. }) if facts.day => items.extend(footer.home_link(Role::Onward)),
        _ => {}
    }
}

fn move_item<'a>(MoveLink { label, target }: &'a MoveLink<'_>) -> Item<'a> {
    Item::link_as(Role::Move(label.step), label.to_text(), target.borrowed())
}

fn hint_link<'a>(page: &'a Page<'_>) -> Option<Item<'a>> {
    Some(Item::link(wording::HINT, page.hint.as_ref()?.borrowed()))
}

fn most_moves(facts: &Facts) -> usize {
    Direction::ALL.len() + usize::from(facts.game.can_wait())
}

/// From format 3 on, a page says why it has no link "Wait".
fn tells_of_stuck_fox(page: &Page<'_>, facts: &Facts) -> bool {
    facts.format >= Format::Three
        && facts.game.can_wait()
        && !page.moves.is_empty()
        && page.moves.iter().all(|link| link.label.step != Move::Wait)
}

/// An intro sets the scene and the rule says what to do in it, though format 2 has the rule first.
fn add_notes<'a>(page: &'a Page<'_>, facts: &Facts, items: &mut Vec<Item<'a>>) {
    if facts.format >= Format::Three {
        add_text(&page.words, items);
        add_text(&page.picture.remarks, items);
    } else {
        add_text(&page.picture.remarks, items);
        add_text(&page.words, items);
    }
}

/// Widens or closes the gap under the moves, so that the picture begins on the level's line.
///
/// A hint takes the gap's first line. There it is on a client's first screen, and comes after every
/// move for one who steps through the links. With no gap, it goes under the picture.
fn fill_gap<'a>(page: &'a Page<'_>, facts: &Facts, gap: usize, items: &mut Vec<Item<'a>>) {
    let lines = lines_of(items);
    let wanting = facts.head_lines.saturating_sub(lines);
    items.splice(gap..gap, std::iter::repeat_n(Item::blank(), wanting));
    if items.get(gap) != Some(&Item::blank()) {
        return;
    }
    // A banner needs the gap, since it could read like more of the moves.
    if lines == facts.head_lines + 1 && page.banner.is_empty() {
        items.remove(gap);
    } else if let Some(hint) = hint_link(page) {
        items[gap] = hint;
    }
}

/// Banner, heading, a line for each move or wall, any words, and the picture.
struct Classic;

impl Arrangement for Classic {
    fn usual_lines(&self, facts: &Facts) -> usize {
        most_moves(facts) + 1
    }

    fn head<'a>(&self, page: &'a Page<'_>, facts: &Facts, footer: &'a Footer) -> Vec<Item<'a>> {
        let mut items = Vec::with_capacity(USUAL_ITEMS);
        add_banner(page, &mut items);
        add_heading(page, &mut items);
        add_way_on(page, facts, footer, &mut items);
        // Where the game has ended, a line for each wall would be untrue.
        if !page.moves.is_empty() {
            add_moves(page, facts, &mut items);
        }
        let gap = items.len();
        items.push(Item::blank());
        add_ending(page, facts, &mut items);
        add_notes(page, facts, &mut items);
        if items.len() > gap + 1 {
            items.push(Item::blank());
        }
        fill_gap(page, facts, gap, &mut items);
        items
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
        let gap = rest.iter().take_while(|line| is_blank(line)).count();
        let rest = reader.take_ending(&rest[gap..]);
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
        } else if step == Move::Wait && tells_of_stuck_fox(page, facts) {
            items.push(Item::text(wording::STUCK));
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
    fn usual_lines(&self, facts: &Facts) -> usize {
        most_moves(facts)
    }

    fn head<'a>(&self, page: &'a Page<'_>, facts: &Facts, footer: &'a Footer) -> Vec<Item<'a>> {
        let mut items = Vec::with_capacity(USUAL_ITEMS);
        add_ending(page, facts, &mut items);
        add_heading(page, &mut items);
        // Clients start on the first link, so with the way back last, Enter follows a corridor.
        add_way_on(page, facts, footer, &mut items);
        items.extend(page.moves.iter().filter(|link| !link.label.is_back()).map(move_item));
        items.extend(page.back().map(move_item));
        items.extend(page.locked.iter().map(|&door| Item::text(wording::locked(door))));
        if tells_of_stuck_fox(page, facts) {
            items.push(Item::text(wording::STUCK));
        }

        let gap = items.len();
        let notes = [&page.banner, &page.picture.remarks, &page.words];
        if notes.iter().any(|part| !part.is_empty()) {
            items.push(Item::blank());
        }
        add_notes(page, facts, &mut items);
        // A banner may be tall, so it comes after what a player must read.
        add_banner(page, &mut items);
        if facts.format >= Format::Three {
            fill_gap(page, facts, gap, &mut items);
        } else if page.banner.is_empty() {
            // Format 2 only makes up for the moves that are not offered.
            let usual = page.heading.lines().count() + most_moves(facts);
            items.resize(items.len().max(usual), Item::blank());
        }
        items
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
        if reader.is_first_page {
            let banner =
                rest.len().checked_sub(reader.facts.banner_lines).ok_or(Misread::OutOfPlace)?;
            reader.take_banner(&rest[banner..])?;
            rest = &rest[..banner];
        }
        reader.take_remarks_and_words(rest)
    }
}

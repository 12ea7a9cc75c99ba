//! Sets the parts of a page out in each style.

use super::{
    Art, ArtRole, Ending, Facts, Frame, Item, LinkRole, LockedDoor, MoveLink, Page, PagePicture,
    Plain, TextRole, lines_of, wording,
};
use crate::draw::Style;
use crate::maze::Direction;
use crate::puzzle::Move;
use crate::words::count;

/// Room for the items of a usual page, with its footer.
const USUAL_ITEMS: usize = 16;

impl Page<'_> {
    /// All of it, in the level's style.
    pub(crate) fn items<'i>(&'i self, facts: &'i Facts, frame: &'i Frame) -> Vec<Item<'i>> {
        let mut items = self.head(facts, frame);
        let PagePicture { art, facing, description, svg, caption, .. } = &self.picture;
        if !art.is_empty() {
            let (lines, description) = (Plain::lines(art), Plain::line(description));
            let role = ArtRole::Board { facing: *facing };
            items.push(Item::Art(Art { role, lines, description, svg }));
        }
        items.extend(Item::lines_as(TextRole::Prose, caption));
        // A hint that found no gap under the moves goes here.
        if let Some(hint) = hint_link(self)
            && !items.contains(&hint)
        {
            items.push(hint);
        }
        frame.add_footer(facts.dialect, &mut items);
        items
    }

    /// All that it has above its picture.
    pub(crate) fn head<'i>(&'i self, facts: &'i Facts, frame: &'i Frame) -> Vec<Item<'i>> {
        let mut head = Head { page: self, facts, frame, items: Vec::with_capacity(USUAL_ITEMS) };
        match facts.style {
            Style::Classic => head.set_out_classic(),
            Style::Compact => head.set_out_compact(),
        }
        head.items
    }

    /// The lines between the heading and the picture of a page that has nothing to say.
    pub(crate) fn usual_lines(facts: &Facts) -> usize {
        let moves = Direction::ALL.len() + usize::from(facts.game.can_wait());
        match facts.style {
            Style::Classic => moves + 1,
            Style::Compact => moves,
        }
    }
}

/// What a page has above its picture, as far as that has been set out.
struct Head<'a> {
    page: &'a Page<'a>,
    facts: &'a Facts,
    frame: &'a Frame,
    items: Vec<Item<'a>>,
}

impl Head<'_> {
    /// The banner, the heading, a line for each move or wall, and any words.
    fn set_out_classic(&mut self) {
        let page = self.page;
        self.add_banner();
        self.items.extend_from_slice(&page.heading);
        self.add_way_on();
        for &step in Move::ALL {
            if let Some(link) = page.moves.iter().find(|link| link.label.step == step) {
                self.items.push(move_link(link));
            } else if let Some(&door) = page.locked.iter().find(|door| Move::Go(door.side) == step)
            {
                self.items.push(locked(door));
            } else {
                self.add_barred(step);
            }
        }
        let gap = self.items.len();
        self.items.push(Item::blank());
        self.add_ending();
        self.add_notes();
        if self.items.len() > gap + 1 {
            self.items.push(Item::blank());
        }
        self.fill_gap(gap);
    }

    /// The moves and the default map fit the first screen of a 24-line client. Only the win and the
    /// heading come before the moves, so no words can push them off that screen.
    fn set_out_compact(&mut self) {
        let page = self.page;
        self.add_ending();
        self.items.extend_from_slice(&page.heading);
        self.add_way_on();
        // Clients start on the first link, so with the way back last, Enter follows a corridor.
        self.items.extend(page.moves.iter().filter(|link| !link.label.is_back()).map(move_link));
        self.items.extend(page.moves.iter().filter(|link| link.label.is_back()).map(move_link));
        self.items.extend(page.locked.iter().copied().map(locked));
        if page.moves.iter().all(|link| link.label.step != Move::Wait) {
            self.add_barred(Move::Wait);
        }

        let gap = self.items.len();
        let PagePicture { rule, remarks, .. } = &page.picture;
        if [page.banner, rule, remarks, &page.words].iter().any(|part| !part.is_empty()) {
            self.items.push(Item::blank());
        }
        self.add_notes();
        // A banner may be tall, so it comes after what a player must read.
        self.add_banner();
        self.fill_gap(gap);
    }

    fn add_banner(&mut self) {
        if !self.page.banner.is_empty() {
            self.items.push(Item::figure(self.page.banner, ""));
        }
    }

    /// Says why a move has no link. Where the game has ended, no such reason would be true.
    fn add_barred(&mut self, step: Move) {
        if !self.page.moves.is_empty() && (step != Move::Wait || self.facts.game.can_wait()) {
            self.items.push(Item::text_as(TextRole::Barred(step), wording::barred(step)));
        }
    }

    fn add_ending(&mut self) {
        let victory = match &self.page.ending {
            Some(Ending::Won { .. }) => wording::WON,
            Some(Ending::Down(_)) => wording::LEVEL_WON,
            Some(Ending::Caught(words)) => {
                let capture = format!("{words}.");
                return self.items.push(Item::text_as(TextRole::Caught, capture));
            }
            None => return,
        };
        // A page cannot know how many moves the player took.
        let fewest_moves = self.frame.fewest_moves;
        let target = format!("It can be done in {}.", count(fewest_moves, "move"));
        let role = TextRole::Exit { level: self.facts.level, fewest_moves };
        self.items.push(Item::detailed(role, format!("{victory}!"), target));
        if let Some(Ending::Won { code: Some(code) }) = &self.page.ending {
            let line = [wording::FINISH_CODE, code].concat();
            self.items.push(Item::text_as(TextRole::Code(code), line));
        }
    }

    /// What follows a win comes before the moves, since clients start on the first link.
    fn add_way_on(&mut self) {
        match &self.page.ending {
            Some(Ending::Down(target)) => {
                let label = format!("{} to level {}", wording::DOWN, self.facts.level.number + 1);
                self.items.push(Item::link_as(LinkRole::Onward, label, target.borrowed()));
            }
            Some(Ending::Won { .. }) if self.frame.is_day => {
                self.items.extend(self.frame.home_link(LinkRole::Onward));
            }
            _ => {}
        }
    }

    /// An intro sets the scene, and the rule then says what to do in it.
    fn add_notes(&mut self) {
        self.items.extend(Item::lines_as(TextRole::Story, &self.page.words));
        self.items.extend(Item::lines_as(TextRole::Rule, &self.page.picture.rule));
        self.items.extend(Item::lines_as(TextRole::Prose, &self.page.picture.remarks));
    }

    /// Widens or closes the gap under the moves, so that the picture begins on the level's line.
    ///
    /// A hint takes the gap's first line. There it is on a client's first screen, and comes after
    /// every move for one who steps through the links. With no gap, it goes under the picture.
    fn fill_gap(&mut self, gap: usize) {
        let (lines, wanted) = (lines_of(&self.items), self.frame.head_lines);
        let blanks = std::iter::repeat_n(Item::blank(), wanted.saturating_sub(lines));
        self.items.splice(gap..gap, blanks);
        if !self.items.get(gap).is_some_and(Item::is_blank) {
            return;
        }
        // A banner needs the gap, since it could read like more of the moves.
        if lines == wanted + 1 && self.page.banner.is_empty() {
            self.items.remove(gap);
        } else if let Some(hint) = hint_link(self.page) {
            self.items[gap] = hint;
        }
    }
}

fn move_link<'a>(MoveLink { label, target }: &'a MoveLink<'_>) -> Item<'a> {
    Item::link_as(LinkRole::Move(*label), label.to_text(), target.borrowed())
}

fn locked<'a>(door: LockedDoor) -> Item<'a> {
    Item::text_as(TextRole::Barred(Move::Go(door.side)), wording::locked(door.side, door.key))
}

fn hint_link<'a>(page: &'a Page<'_>) -> Option<Item<'a>> {
    Some(Item::link_as(LinkRole::Hint, wording::HINT, page.hint.as_ref()?.borrowed()))
}

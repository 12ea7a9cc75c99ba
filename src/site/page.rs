//! The menus of a site.

use super::layout::Room;
use super::picture::{self, Artist};
use super::wording::{self, Label, Turn};
use super::{Site, Stride, names};
use crate::gopher::{Block, Item, Kind, Menu};
use crate::maze::Direction;

impl Site<'_> {
    pub(super) fn artist(&self) -> Artist<'_> {
        Artist::new(&self.facts, self.maze.grid(), self.maze.exit(), &self.layout.tree)
    }

    /// A room's page. The rooms that hang from it are added to `below`.
    pub(super) fn page(&self, artist: &Artist<'_>, room: &Room, below: &mut Vec<Room>) -> Menu {
        let mut menu = Menu::with_capacity(12);
        let depth = self.layout.depth(room.cell);
        if room.address.is_top() {
            menu.extend_from_slice(&self.text.banner);
        }
        self.text.heading(wording::distance(depth), &mut menu);
        self.add_moves(room, &mut menu, below);
        menu.push(Item::blank());
        if room.cell == self.maze.exit() {
            menu.push(Item::text(wording::won(depth)));
            menu.extend_from_slice(&self.text.win_text);
            menu.push(Item::blank());
        }
        menu.push(Item::Block(Block::new(artist.picture(room.cell))));
        self.add_footer(&mut menu);
        menu
    }

    /// The page of `deep/`, which is there so that no daemon lists the waypoints.
    pub(super) fn deep_page(&self) -> Menu {
        let mut menu = vec![Item::text("There is no short cut here."), Item::blank()];
        self.add_footer(&mut menu);
        menu
    }

    /// Always four lines in one order, so that the picture does not jump between pages.
    fn add_moves(&self, room: &Room, menu: &mut Menu, below: &mut Vec<Room>) {
        let back = self.layout.tree.back(room.cell);
        let facing = picture::facing(self.facts.view, back, self.maze.grid().passages(room.cell));
        let mut passages = self.layout.passages(room.cell).peekable();
        for direction in Direction::ALL {
            let Some(passage) = passages.next_if(|passage| passage.direction == direction) else {
                menu.push(Item::text(wording::wall(direction)));
                continue;
            };
            let moves = (self.facts.stride == Stride::Fork).then_some(passage.moves);
            let label = Label { direction, turn: Turn::of(direction, back, facing), moves };
            let next = self.layout.follow(room, passage);
            menu.push(self.options.link(
                Kind::Menu,
                label.to_string(),
                self.facts.base.join(next.address.as_str()),
            ));
            below.extend(passage.leads_down.then_some(next));
        }
    }

    fn add_footer(&self, menu: &mut Menu) {
        let (options, base) = (&self.options, &self.facts.base);
        menu.push(options.link(Kind::Menu, wording::START_AGAIN, base.clone()));
        menu.push(options.link(Kind::Document, wording::ABOUT, base.join(names::ABOUT)));
        menu.extend(options.home.clone().map(|home| options.link(Kind::Menu, wording::HOME, home)));
    }
}

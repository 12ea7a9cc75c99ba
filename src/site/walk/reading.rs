//! Takes one page apart, and checks what can be checked of it alone.

use std::hash::{DefaultHasher, Hasher};

use super::Problem;
use crate::gopher::{Item, Kind, Link};
use crate::maze::{Direction, Directions};
use crate::site::facts::Facts;
use crate::site::wording::{self, Label, Turn};
use crate::site::{Stride, names, picture};

#[derive(Debug)]
pub(super) struct Reading<'m> {
    pub(super) depth: u32,
    ways: [Option<Way<'m>>; 4],
    pub(super) is_exit: bool,
    /// All of it is text.
    picture: &'m [Item],
    /// The links that end it, which are the same on every page.
    pub(super) footer: &'m [Item],
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Way<'m> {
    pub(super) direction: Direction,
    pub(super) moves: u32,
    turn: Option<Turn>,
    pub(super) link: &'m Link,
}

/// A picture, small enough to keep for each of millions of rooms. It never leaves the process.
pub(super) fn digest(picture: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    hasher.write(picture.as_bytes());
    hasher.finish() as u32
}

/// The label of a page's first move, and its line. No text of the operator's can be a link.
pub(super) fn first_move(menu: &[Item]) -> Option<(usize, Label)> {
    let (line, link) =
        menu.iter().enumerate().find_map(|(line, item)| Some((line, item.as_link()?)))?;
    Some((line, Label::read(link.label.as_str())?))
}

/// The items before the links that end every page, and those links.
fn split_footer<'m>(menu: &'m [Item], facts: &Facts) -> Result<(&'m [Item], &'m [Item]), Problem> {
    let cut_short = || Problem::Malformed("it is cut short, or its last links are wrong");
    let length = menu.len().checked_sub(2 + usize::from(facts.home)).ok_or_else(cut_short)?;
    let (body, footer) = menu.split_at(length);
    let expected = [
        (Kind::Menu, wording::START_AGAIN, Some("")),
        (Kind::Document, wording::ABOUT, Some(names::ABOUT)),
        (Kind::Menu, wording::HOME, None),
    ];
    let fits = |(item, (kind, label, path)): (&Item, (Kind, &str, Option<&str>))| {
        item.as_link().is_some_and(|link| {
            let leads_right =
                path.is_none() || link.selector.as_str().strip_prefix(facts.base.as_str()) == path;
            link.kind == kind && link.label.as_str() == label && leads_right
        })
    };
    if !footer.iter().zip(expected).all(fits) {
        return Err(cut_short());
    }
    let mut servers = menu.iter().filter_map(Item::as_link).map(|link| link.server.as_ref());
    let server = servers.next().flatten();
    if servers.all(|other| other == server) {
        Ok((body, footer))
    } else {
        Err(Problem::OtherServer)
    }
}

impl<'m> Reading<'m> {
    pub(super) fn new(menu: &'m [Item], facts: &Facts) -> Result<Self, Problem> {
        let (body, footer) = split_footer(menu, facts)?;
        let no_moves = || Problem::Malformed("it lacks its heading or its four moves");
        let (line, label) = first_move(body).ok_or_else(no_moves)?;
        let (above, rest) =
            body.split_at(line.checked_sub(label.direction as usize).ok_or_else(no_moves)?);
        let (moves, below) = rest.split_at_checked(4).ok_or_else(no_moves)?;
        if !above.iter().chain(below).all(|item| item.as_text().is_some()) {
            return Err(Problem::Malformed("it has a line in a form that Warren does not write"));
        }
        let depth = above
            .last()
            .and_then(Item::as_text)
            .and_then(wording::read_distance)
            .ok_or_else(no_moves)?;
        if above.iter().filter_map(Item::as_text).any(|line| line.contains(wording::WON)) {
            return Err(Problem::FalseExit);
        }

        let mut ways = [None; 4];
        for (direction, item) in Direction::ALL.into_iter().zip(moves) {
            if item.as_text() != Some(wording::wall(direction)) {
                ways[direction as usize] =
                    Some(Way::read(direction, item, facts).ok_or(Problem::Label(direction))?);
            }
        }
        let text = |line: usize| below.get(line).and_then(Item::as_text);
        let is_exit = text(1).is_some_and(|line| line.contains(wording::WON));
        let blank = if is_exit { 2 + facts.win_lines } else { 0 };
        if text(0) != Some("")
            || text(blank) != Some("")
            || (is_exit && text(1) != Some(&wording::won(depth)))
        {
            return Err(Problem::Malformed(
                "the lines between its moves and its picture are wrong",
            ));
        }
        let reading = Self { depth, ways, is_exit, picture: &below[blank + 1..], footer };
        if picture::height(facts).is_some_and(|lines| lines != reading.picture.len()) {
            return Err(Problem::Picture);
        }
        reading.check_turns(facts).map(|()| reading)
    }

    pub(super) fn ways(&self) -> impl Iterator<Item = Way<'m>> {
        self.ways.into_iter().flatten()
    }

    pub(super) fn passages(&self) -> Directions {
        self.ways().map(|way| way.direction).collect()
    }

    pub(super) fn back(&self) -> Option<Way<'m>> {
        self.ways().find(Way::is_back)
    }

    pub(super) fn picture_lines(&self) -> impl Iterator<Item = &'m str> {
        self.picture.iter().filter_map(Item::as_text)
    }

    pub(super) fn picture_digest(&self) -> u32 {
        let mut picture =
            String::with_capacity(self.picture_lines().map(|line| line.len() + 1).sum());
        for line in self.picture_lines() {
            picture.push_str(line);
            picture.push('\n');
        }
        digest(&picture)
    }

    fn check_turns(&self, facts: &Facts) -> Result<(), Problem> {
        let back = self.back().map(|way| way.direction);
        let facing = picture::facing(facts.view, back, self.passages());
        let wrong = self.ways().find(|way| way.turn != Turn::of(way.direction, back, facing));
        wrong.map_or(Ok(()), |way| Err(Problem::Label(way.direction)))
    }
}

impl<'m> Way<'m> {
    pub(super) fn is_back(&self) -> bool {
        self.turn == Some(Turn::Back)
    }

    fn read(direction: Direction, item: &'m Item, facts: &Facts) -> Option<Self> {
        let link = item.as_link().filter(|link| link.kind == Kind::Menu)?;
        let label =
            Label::read(link.label.as_str()).filter(|label| label.direction == direction)?;
        let moves = match (facts.stride, label.moves) {
            (Stride::Cell, None) => 1,
            (Stride::Fork, Some(moves @ 1..)) => moves,
            _ => return None,
        };
        Some(Self { direction, moves, turn: label.turn, link })
    }
}

/// The page of `deep/` must not lead to a waypoint.
pub(super) fn check_deep_page(menu: &[Item], facts: &Facts) -> Result<(), Problem> {
    let (body, _) = split_footer(menu, facts)?;
    let is_plain = |item: &Item| item.as_text().is_some_and(|line| !line.contains(wording::WON));
    if body.iter().all(is_plain) {
        Ok(())
    } else {
        Err(Problem::Malformed("it should only lead back to the start"))
    }
}

//! What a page shows under its moves, in each view.
//!
//! A room's directory is the way that led to it, so a static page knows what the player has seen
//! and which way they face. The cost of a picture depends on the window alone.

use std::fmt::{self, Write};

use super::facts::Facts;
use super::wording::Position;
use super::{View, wording};
use crate::draw::fog::Seen;
use crate::draw::{Map, Mark, Window, first_person, prose};
use crate::maze::{Ancestry, Cell, Direction, Directions, Grid, Tree};

/// The last moves that a view without a map recalls as its trail.
const RECALLED_MOVES: usize = 8;

#[derive(Debug)]
pub(super) struct Artist<'a> {
    facts: &'a Facts,
    grid: &'a Grid,
    exit: Cell,
    /// The way to each room.
    tree: &'a Tree,
    /// Only for maps that show the way.
    ancestry: Option<Ancestry>,
}

/// The way that a first-person page faces: on from where the player came in, or at the start down
/// an open passage.
pub(super) fn facing(
    view: View,
    back: Option<Direction>,
    passages: Directions,
) -> Option<Direction> {
    back.map(Direction::opposite).or(passages.first()).filter(|_| view == View::FirstPerson)
}

/// Whether a picture depends on the way to its room, and not just on the maze.
pub(super) fn shows_the_way(facts: &Facts) -> bool {
    facts.view != View::Map || facts.trail
}

/// The lines of every picture, in the views where that is fixed.
pub(super) fn height(facts: &Facts) -> Option<usize> {
    match facts.view {
        View::Text => None,
        View::FirstPerson => Some(first_person::HEIGHT),
        _ => Some(2 * facts.window.height() as usize + 2 + usize::from(facts.window != facts.size)),
    }
}

impl<'a> Artist<'a> {
    pub(super) fn new(facts: &'a Facts, grid: &'a Grid, exit: Cell, tree: &'a Tree) -> Self {
        let ancestry = (facts.view.has_map() && shows_the_way(facts)).then(|| tree.ancestry());
        Self { facts, grid, exit, tree, ancestry }
    }

    /// Lines that each end in a line feed.
    pub(super) fn picture(&self, player: Cell) -> String {
        let back = self.tree.back(player);
        if let Some(facing) = facing(self.facts.view, back, self.grid.passages(player)) {
            let arrows = self.recalled(player).into_iter().map(|way| Mark::Arrow(way).symbol());
            let trail = Some(arrows.collect::<String>()).filter(|arrows| !arrows.is_empty());
            let caption = trail.map(|arrows| format!("Trail: {arrows}")).unwrap_or_default();
            return first_person::view(self.grid, player, facing, self.exit, &caption);
        }
        if self.facts.view == View::Text {
            let mut sentences = prose::sentences(self.grid, player, back, self.exit);
            let moves: Vec<String> =
                self.recalled(player).iter().map(ToString::to_string).collect();
            sentences.extend(
                (!moves.is_empty()).then(|| format!("Your last moves: {}.", moves.join(", "))),
            );
            return sentences
                .iter()
                .flat_map(|sentence| wording::wrap(sentence))
                .map(|line| line + "\n")
                .collect();
        }
        self.map(player)
    }

    fn recalled(&self, player: Cell) -> Vec<Direction> {
        let most = if self.facts.trail { RECALLED_MOVES } else { 0 };
        let mut moves: Vec<Direction> = self.tree.moves_before(player).take(most).collect();
        moves.reverse();
        moves
    }

    fn map(&self, player: Cell) -> String {
        let Facts { size, window, view, trail, .. } = *self.facts;
        let window = Window::around(size, player, window);
        let on_way =
            |cell| self.ancestry.as_ref().is_some_and(|ancestry| ancestry.leads_to(cell, player));
        let fog_lifts = view == View::Fog && player == self.exit;
        let seen = (view == View::Fog && !fog_lifts).then(|| Seen::new(self.grid, window, on_way));
        let mut map = Map::new(self.grid, window, seen.as_ref());
        let arrows = trail || fog_lifts;
        if arrows {
            let moves = window.cells().filter(|&cell| on_way(cell)).filter_map(|cell| {
                let way =
                    self.tree.children(cell).into_iter().find(|&way| on_way(cell.step(way)))?;
                Some((cell, Mark::Arrow(way)))
            });
            map.extend(moves);
        }
        map.extend([
            (self.tree.root(), Mark::Start),
            (self.exit, Mark::Finish),
            (player, Mark::Player),
        ]);

        let partial = window.size() != size;
        let legend = [
            (true, "@ you   s start"),
            (seen.as_ref().is_none_or(|seen| seen.contains(self.exit)), "   t finish"),
            (arrows, "   > your way"),
            (seen.is_some(), "   . unseen"),
            (partial, "   : cut edge"),
        ];
        let mut text = map.to_text();
        text.extend(legend.into_iter().filter_map(|(shown, part)| shown.then_some(part)));
        text.push('\n');
        if partial {
            // Writing to a string cannot fail.
            write!(text, "{}", Position(player)).ok();
            if view == View::Map && player != self.exit {
                write!(text, " The finish lies {}.", Bearing { from: player, to: self.exit }).ok();
            }
            text.push('\n');
        }
        text
    }
}

/// `3 east and 10 north`
struct Bearing {
    from: Cell,
    to: Cell,
}

impl fmt::Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes =
            [(self.from.x, self.to.x, Direction::West), (self.from.y, self.to.y, Direction::North)];
        let mut legs = axes.into_iter().filter(|(from, to, _)| from != to).zip(["", " and "]);
        legs.try_for_each(|((from, to, less), joint)| {
            write!(
                f,
                "{joint}{} {}",
                from.abs_diff(to),
                if to < from { less } else { less.opposite() }
            )
        })
    }
}

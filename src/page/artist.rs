//! Draws a state in each view.
//!
//! A room's directory is the way that led to it, so a static page knows what the player has seen
//! and which way they face. The cost of a picture depends on the window alone.

use super::caption::{self, Legend, Sentences};
use super::{Facts, PagePicture, View, wording};
use crate::draw::fog::Seen;
use crate::draw::{Map, Mark, Style, Trails, Window, first_person, prose};
use crate::maze::{Direction, Directions};
use crate::puzzle::{Board, Move, State, StateTree, Status};

/// The last moves that a view without a map recalls as its trail.
const RECALLED_MOVES: usize = 8;

#[derive(Debug)]
pub(crate) struct Artist<'a> {
    facts: &'a Facts,
    board: Board<'a>,
    /// The way to each state. A plain map needs none.
    tree: Option<&'a StateTree>,
    /// Only for maps that show the way.
    trails: Option<Trails<'a>>,
}

impl View {
    /// The way that a first-person page faces: on from where the player came in, or with no way
    /// back, down an open passage.
    pub(crate) fn facing(self, back: Option<Direction>, passages: Directions) -> Option<Direction> {
        if self != Self::FirstPerson {
            return None;
        }
        back.map(Direction::opposite).or(passages.first())
    }
}

impl<'a> Artist<'a> {
    pub(crate) fn new(facts: &'a Facts, board: Board<'a>, tree: Option<&'a StateTree>) -> Self {
        let needs_trails = facts.view.has_map() && facts.shows_the_way();
        Self { facts, board, tree, trails: tree.filter(|_| needs_trails).map(Trails::new) }
    }

    /// `back` is the way that the page's link "back" leads.
    pub(crate) fn picture(&self, state: State, back: Option<Direction>) -> PagePicture {
        let mut picture = PagePicture { remarks: self.remarks(state), ..PagePicture::default() };
        let mut sentences = Vec::new();
        let passages = self.board.grid.passages(state.player);
        if self.facts.view.has_map() {
            picture.art = self.map(state);
        } else if let Some(facing) = self.facts.view.facing(back, passages) {
            picture.art = first_person::view(&self.board, state, facing, &self.trail_arrows(state));
            sentences = prose::pieces(&self.board, state, facing, first_person::REACH);
        } else {
            sentences = self.surroundings(state);
            sentences.extend(self.trail_words(state));
        }
        let standing = self.standing(state);
        for sentence in sentences.iter().chain([&standing]).filter(|sentence| !sentence.is_empty())
        {
            self.facts.wrapping().add(sentence, &mut picture.caption);
        }
        if !self.facts.dialect.is_gopher() && !picture.art.is_empty() {
            picture.description = self.description(state);
        }
        picture
    }

    fn remarks(&self, state: State) -> String {
        let mut remarks = String::new();
        if let Some(key) = self.board.key_at(state.player) {
            self.facts.wrapping().add(&caption::key_taken(key), &mut remarks);
        } else if self.board.status(state) == Status::Lost {
            self.facts.wrapping().add(wording::UNDO, &mut remarks);
        } else if let Some(rule) = wording::rule(self.facts)
            && state == self.board.start()
        {
            self.facts.wrapping().add(rule, &mut remarks);
        }
        remarks
    }

    /// What the art cannot show of a state. The classic style says less, as format 1 has it.
    fn standing(&self, state: State) -> String {
        let Facts { view, style, keys, .. } = *self.facts;
        let mut sentences = Sentences::default();
        if keys > 0 {
            sentences.add_keys(state.held);
        }
        if self.facts.is_windowed() {
            sentences.add_player(state.player);
            if let Some(fox) = state.fox {
                sentences.add_fox(fox);
            }
        }
        let points =
            if view == View::Map { self.facts.is_windowed() } else { style != Style::Classic };
        if points {
            sentences.add_bearing(state.player, self.board.exit);
        }
        sentences.into_line()
    }

    fn map(&self, state: State) -> String {
        let Facts { size, window, view, style, .. } = *self.facts;
        let (grid, exit) = (self.board.grid, self.board.exit);
        let window = Window::around(size, state.player, window);
        let trail = self.trails.as_ref().map(|trails| trails.to(state));
        let fog_lifts = view == View::Fog && state.player == exit;
        let fog = trail.filter(|_| view == View::Fog && !fog_lifts);
        let seen = fog.map(|trail| Seen::new(grid, window, |cell| trail.passes(cell)));
        let arrows = trail.filter(|_| self.facts.trail || fog_lifts);

        let mut map = Map::new(grid, window, seen.as_ref()).with_style(style);
        if let Some(trail) = arrows {
            map.extend(
                window.cells().filter_map(|cell| Some((cell, Mark::Arrow(trail.way_out(cell)?)))),
            );
        }
        map.extend(Mark::of_state(&self.board, state));

        let mut text = map.to_text();
        let legend = Legend {
            finish: seen.as_ref().is_none_or(|seen| seen.contains(exit)),
            fox: state.fox.is_some(),
            keys: self.facts.keys > 0,
            arrows: arrows.is_some(),
            fog: seen.is_some(),
            cut: self.facts.is_windowed(),
        };
        legend.add_to(&mut text);
        text
    }

    /// The place, its passages and the pieces in sight, a sentence each.
    fn surroundings(&self, state: State) -> Vec<String> {
        let arrival = self.way_back(state).next();
        let mut sentences =
            prose::place(&self.board, state.player, arrival.map(Direction::opposite));
        for way in Direction::ALL {
            sentences.extend(prose::pieces(&self.board, state, way, prose::SIGHT));
        }
        sentences
    }

    /// The art in words. It gives away no more than the view does.
    fn description(&self, state: State) -> String {
        if self.facts.view != View::Map {
            return self.surroundings(state).join(" ");
        }
        let mut sentences = Sentences::default();
        let size = self.facts.size;
        sentences.add(format_args!("A map of {} by {} cells.", size.width(), size.height()));
        sentences.add_player(state.player);
        sentences.add_bearing(state.player, self.board.exit);
        for (cell, piece) in Mark::pieces(&self.board, state) {
            match piece {
                Mark::Key(key) => sentences.add(format_args!("Key {key} is at {cell}.")),
                Mark::Door(key) => {
                    sentences.add(format_args!("Door {} is at {cell}.", key.door_letter()));
                }
                _ => sentences.add_fox(cell),
            }
        }
        sentences.into_line()
    }

    /// The steps that led here, last first.
    fn way_back(&self, state: State) -> impl Iterator<Item = Direction> {
        let steps = self.tree.into_iter().flat_map(move |tree| tree.way_back(state));
        steps.filter_map(|(_, step): (State, Move)| step.direction())
    }

    fn recalled(&self, state: State) -> Vec<Direction> {
        let most = if self.facts.trail { RECALLED_MOVES } else { 0 };
        let mut steps: Vec<Direction> = self.way_back(state).take(most).collect();
        steps.reverse();
        steps
    }

    fn trail_arrows(&self, state: State) -> String {
        let arrows: String =
            self.recalled(state).iter().map(|&way| Mark::Arrow(way).symbol()).collect();
        if arrows.is_empty() { arrows } else { format!("Trail: {arrows}") }
    }

    fn trail_words(&self, state: State) -> Option<String> {
        let steps: Vec<String> = self.recalled(state).iter().map(ToString::to_string).collect();
        if steps.is_empty() {
            None
        } else {
            Some(format!("Your last moves: {}.", steps.join(", ")))
        }
    }
}

//! The picture on a page, with the words around it.
//!
//! A room's directory is the shortest way to it, so a static page knows what can be seen from that
//! way, and which way it faces. The cost of a picture depends on the window alone.

use std::borrow::Cow;

use super::drawing::{DrawingKey, Drawings, StateDrawing};
use super::text::with_margin;
use super::{Dialect, Facts, PagePicture, View, svg, wording};
use crate::draw::prose::Sentences;
use crate::draw::{Mark, Scene, Trails, first_person, prose};
use crate::maze::Direction;
use crate::puzzle::mark::Look;
use crate::puzzle::{Board, State, Status};
use crate::words::PAGE_WIDTH;

/// The last moves that a view without a map recalls as its trail.
const RECALLED_MOVES: usize = 8;

#[derive(Debug)]
pub(crate) struct PictureMaker<'a> {
    facts: &'a Facts,
    board: Board<'a>,
    /// The way to each state. A plain map needs none.
    trails: Option<&'a Trails>,
    /// Those of a build that is to be checked.
    drawn: Option<&'a Drawings>,
}

impl<'a> PictureMaker<'a> {
    pub(crate) fn new(
        facts: &'a Facts,
        board: Board<'a>,
        trails: Option<&'a Trails>,
        drawn: Option<&'a Drawings>,
    ) -> Self {
        Self { facts, board, trails, drawn }
    }

    /// The key of the drawing in a state's [`picture`](Self::picture).
    pub(crate) fn key(&self, state: State, back: Option<Direction>) -> DrawingKey {
        match self.drawn.and_then(|drawn| drawn.recall(state)) {
            Some(key) => key,
            None => self.draw(&self.scene(state), self.facing(state, back)).key(),
        }
    }

    /// `back` is the way that the page's link "back" leads.
    pub(crate) fn picture(&self, state: State, back: Option<Direction>) -> PagePicture {
        let (scene, facing) = (self.scene(state), self.facing(state, back));
        let drawing = self.draw(&scene, facing);
        if let Some(drawn) = self.drawn {
            drawn.remember(state, &drawing);
        }
        let StateDrawing { lines, svg } = drawing;
        let mut picture = PagePicture { facing, svg, ..self.above_art(state) };
        let Facts { view, dialect, .. } = *self.facts;
        if view == View::Text {
            self.add_to_caption(&prose::place(&scene), &mut picture);
            picture.caption += &lines;
            self.add_to_caption(&self.trail_words(state), &mut picture);
        } else if dialect.is_gopher() {
            // A menu has no place for a description.
            picture.art = with_margin(lines, self.facts.margin());
        } else {
            picture.art = lines;
            picture.description = prose::describe(&scene);
        }
        if view.has_map() {
            // A menu pads each line of its art, which would make a legend too wide.
            let text = if dialect.is_gopher() { &mut picture.caption } else { &mut picture.art };
            self.add_legend(&scene, text);
        } else if let Some(facing) = facing {
            for sentence in prose::pieces(&scene, facing, first_person::REACH) {
                self.add_to_caption(&sentence, &mut picture);
            }
            if self.facts.has_svg() {
                self.add_to_caption(&self.trail_words(state), &mut picture);
            }
        }
        self.add_to_caption(&self.standing(state), &mut picture);
        picture
    }

    fn draw(&self, scene: &Scene<'_>, facing: Option<Direction>) -> StateDrawing {
        let mut lines = String::new();
        if self.facts.view.has_map() {
            lines = scene.to_text(self.facts.style);
        } else if let Some(facing) = facing {
            lines = first_person::view(scene, facing, &self.trail_arrows(scene.state));
        } else {
            for sentence in prose::ways(scene) {
                self.facts.dialect.wrapping().add(&sentence, &mut lines);
            }
        }
        let svg = if !self.facts.has_svg() {
            String::new()
        } else if let Some(facing) = facing {
            svg::corridor(scene, facing)
        } else {
            svg::map(scene)
        };
        StateDrawing { lines, svg }
    }

    fn add_to_caption(&self, sentence: &str, picture: &mut PagePicture) {
        if !sentence.is_empty() {
            self.facts.dialect.wrapping().add(sentence, &mut picture.caption);
        }
    }

    /// The way that the player faces, in the view that has one.
    pub(crate) fn facing(&self, state: State, back: Option<Direction>) -> Option<Direction> {
        self.facts.view.facing(back, self.board.grid.passages(state.player))
    }

    /// The lines of the art on every page, unless the view has none.
    pub(crate) fn art_lines(&self) -> Option<usize> {
        let legend = 1;
        match self.facts.view {
            View::Map | View::Fog => {
                Some(self.facts.style.map_lines(self.facts.window.height()) + legend)
            }
            View::FirstPerson => Some(first_person::HEIGHT),
            View::Text => None,
        }
    }

    fn scene(&self, state: State) -> Scene<'_> {
        let Facts { view, window, trail, .. } = *self.facts;
        let scene = Scene::of(&self.board, state).within(window);
        let Some(trails) = self.trails else { return scene };
        scene.in_view(view, trails, trail)
    }

    /// A picture that has only what stands above its art.
    pub(crate) fn above_art(&self, state: State) -> PagePicture {
        let (mut rule, mut remarks) = (String::new(), String::new());
        let (dialect, status) = (self.facts.dialect, self.board.status(state));
        let (wrapping, taking_back) = (dialect.wrapping(), wording::taking_back(dialect));
        // Only a burrow can lead where there is no way on.
        let is_stranded = self.board.game.jumps()
            && status == Status::Playing
            && self.board.moves(state).next().is_none();
        if status == Status::Lost {
            // On the web the place is plain to see, and nothing numbers the cells.
            if dialect != Dialect::Html {
                wrapping.add(&wording::caught_at(state.player), &mut remarks);
            }
            wrapping.add(taking_back, &mut remarks);
        } else if is_stranded {
            wrapping.add(&format!("No move leads on from here. {taking_back}"), &mut remarks);
        } else if let Some(key) = self.board.key_at(state.player) {
            // This is true however often the player has been there.
            wrapping.add(&format!("Key {key} lay here, and you now hold it."), &mut remarks);
        } else if state == self.board.start() {
            for lesson in self.facts.game.lessons() {
                wrapping.add(lesson.in_brief, &mut rule);
            }
            // The web game has a button for the rule, which must have something to show.
            if rule.is_empty() && dialect == Dialect::Html {
                wrapping.add("Find the way to the finish.", &mut rule);
            }
        }
        PagePicture { rule, remarks, ..PagePicture::default() }
    }

    /// What the art cannot show of a state.
    fn standing(&self, state: State) -> String {
        let Facts { view, game, .. } = *self.facts;
        let mut sentences = Sentences::default();
        // The one winning page cannot know whether a spare key was fetched.
        if game.has_keys() && !(game.has_spare_key && self.board.status(state) == Status::Won) {
            sentences.add_keys(state.held);
        }
        if self.facts.is_windowed() {
            sentences.add_place(Mark::Player, state.player);
        }
        // Where a move cannot be undone, the player must know of every piece before making it.
        if !game.can_undo() {
            for (cell, mark) in Mark::pieces(&self.board, state) {
                if self.facts.is_windowed() {
                    sentences.add_place(mark, cell);
                } else if let Some(name) = mark.name().filter(|_| mark != Mark::Fox) {
                    if state.foxes.contains(cell) {
                        sentences.open(&name).push_str(" lies under the fox.");
                    } else if cell == state.player && self.board.catcher(state).is_none() {
                        sentences.open(&name).push_str(" lies under you.");
                    }
                }
            }
        }
        if view != View::Map || self.facts.is_windowed() {
            sentences.add_bearing(state.player, self.board.exit);
        }
        sentences.into_line()
    }

    fn add_legend(&self, scene: &Scene<'_>, text: &mut String) {
        let entries = self.legend(scene);
        let width = LEGEND.len() + entries.iter().map(|entry| 3 + entry.full.len()).sum::<usize>();
        let mut line_start = text.len();
        text.reserve(2 * PAGE_WIDTH);
        text.push_str(LEGEND);
        for LegendEntry { full, brief } in &entries {
            if width <= PAGE_WIDTH {
                text.extend(["   ", full]);
            } else if text.len() - line_start + 2 + brief.len() <= PAGE_WIDTH {
                text.extend(["  ", brief]);
            } else {
                line_start = text.len() + 1;
                text.extend(["\n", brief]);
            }
        }
        text.push('\n');
    }

    /// The symbols that a map can have, besides the player.
    fn legend(&self, scene: &Scene<'_>) -> Vec<LegendEntry> {
        let state = scene.state;
        let mut entries = Vec::with_capacity(4);
        entries.push(LegendEntry::new("s start", "s start"));
        if !scene.window.has_fog() || scene.shows(self.board.exit) {
            entries.push(LegendEntry::new("t finish", "t finish"));
        }
        // The first of each kind stands for them all.
        let mut kinds = Vec::new();
        for (_, piece) in Mark::pieces(&self.board, state).filter(|(_, it)| it.key().is_none()) {
            let Look { symbol, legend, .. } = piece.look();
            if !kinds.contains(&legend) {
                kinds.push(legend);
                let entry = format!("{symbol} {legend}");
                entries.push(LegendEntry::new(entry.clone(), entry));
            }
        }
        if let Some(key) = self.facts.game.keys().find(|&key| !state.held.contains(key)) {
            // One key that is still on the map stands for them all.
            let door = key.door_letter();
            let full = format!("key {key} opens door {door}");
            entries.push(LegendEntry::new(full, format!("key {key}  door {door}")));
        }
        // A page knows the shortest way to itself, but not where the player has been.
        if scene.has_trail() {
            entries.push(LegendEntry::new("> the way here", "> way"));
        }
        if scene.window.has_fog() {
            entries.push(LegendEntry::new(". fog", ". fog"));
        }
        if self.facts.is_windowed() {
            entries.push(LegendEntry::new(": cut edge", ": cut"));
        }
        entries
    }

    /// The last steps that led here, if the level shows a trail.
    fn recalled(&self, state: State) -> Vec<Direction> {
        let Some(trails) = self.trails.filter(|_| self.facts.trail) else { return Vec::new() };
        let way_back = trails.tree.way_back(state).filter_map(|(_, step)| step.direction());
        let mut steps: Vec<Direction> = way_back.take(RECALLED_MOVES).collect();
        steps.reverse();
        steps
    }

    fn trail_arrows(&self, state: State) -> String {
        let arrows: String =
            self.recalled(state).iter().map(|&way| Mark::Arrow(way).symbol()).collect();
        if arrows.is_empty() { arrows } else { format!("Trail: {arrows}") }
    }

    fn trail_words(&self, state: State) -> String {
        let steps: Vec<&str> = self.recalled(state).into_iter().map(Direction::name).collect();
        if steps.is_empty() {
            return String::new();
        }
        format!("The way here ends: {}.", steps.join(", "))
    }
}

/// Begins every legend. Scripts find the map on a page by it.
const LEGEND: &str = "@ you";

/// A symbol and what it means. The brief form is for a legend that would not fit the page.
#[derive(Debug)]
struct LegendEntry {
    full: Cow<'static, str>,
    brief: Cow<'static, str>,
}

impl LegendEntry {
    fn new(full: impl Into<Cow<'static, str>>, brief: impl Into<Cow<'static, str>>) -> Self {
        Self { full: full.into(), brief: brief.into() }
    }
}

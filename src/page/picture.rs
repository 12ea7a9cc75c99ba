//! The picture on a page, with the words around it: drawn for a state, and read back as one.
//!
//! A room's directory is the way that led to it, so a static page knows what the player has seen
//! and which way they face. The cost of a picture depends on the window alone.

use super::{Facts, PagePicture, View, wording};
use crate::draw::prose::Sentences;
use crate::draw::{DrawnMap, Mark, Scene, Style, Trails, first_person, prose};
use crate::maze::{Cell, Direction};
use crate::puzzle::{Board, Key, Move, State, Status};
use crate::words::PAGE_WIDTH;

/// The last moves that a view without a map recalls as its trail.
const RECALLED_MOVES: usize = 8;

#[derive(Debug)]
pub(crate) struct PictureMaker<'a> {
    facts: &'a Facts,
    board: Board<'a>,
    /// The way to each state. A plain map needs none.
    trails: Option<&'a Trails>,
}

impl<'a> PictureMaker<'a> {
    pub(crate) fn new(facts: &'a Facts, board: Board<'a>, trails: Option<&'a Trails>) -> Self {
        Self { facts, board, trails }
    }

    /// `back` is the way that the page's link "back" leads.
    pub(crate) fn picture(&self, state: State, back: Option<Direction>) -> PagePicture {
        let mut picture = PagePicture { remarks: self.remarks(state), ..PagePicture::default() };
        let scene = self.scene(state);
        let mut sentences = Vec::new();
        let passages = self.board.grid.passages(state.player);
        if self.facts.view.has_map() {
            picture.art = self.map(&scene, state);
        } else if let Some(facing) = self.facts.view.facing(back, passages) {
            picture.art = first_person::view(&scene, facing, &self.trail_arrows(state));
            sentences = prose::pieces(&scene, facing, first_person::REACH);
        } else {
            sentences = prose::surroundings(&scene);
            sentences.extend(self.trail_words(state));
        }
        let standing = self.standing(state);
        for sentence in sentences.iter().chain([&standing]).filter(|sentence| !sentence.is_empty())
        {
            self.facts.wrapping().add(sentence, &mut picture.caption);
        }
        if !picture.art.is_empty() {
            picture.description = self.facts.dialect.first_syntax().describe(&scene);
        }
        picture
    }

    fn scene(&self, state: State) -> Scene<'_> {
        let Facts { view, window, .. } = *self.facts;
        let mut scene = Scene::of(&self.board, state).within(window);
        if view != View::Map {
            scene.set_view(view, self.way_back(state).next().map(Direction::opposite));
        }
        if let Some(trails) = self.trails
            && view.has_map()
        {
            // At the exit the fog lifts, and shows the way that led there.
            let fog_lifts = view == View::Fog && state.player == self.board.exit;
            if view == View::Fog && !fog_lifts {
                scene.add_fog(trails.to(state));
            }
            if self.facts.trail || fog_lifts {
                scene.show_trail(trails.to(state));
            }
        }
        scene
    }

    fn remarks(&self, state: State) -> String {
        let mut remarks = String::new();
        if self.board.status(state) == Status::Lost {
            self.facts.wrapping().add(wording::UNDO, &mut remarks);
        } else if let Some(key) = self.board.key_at(state.player) {
            self.facts.wrapping().add(&key_taken(key), &mut remarks);
        } else if state == self.board.start() {
            for lesson in self.facts.game.lessons() {
                self.facts.wrapping().add(lesson.in_brief, &mut remarks);
            }
        }
        remarks
    }

    /// What the art cannot show of a state. The classic style says less, as format 1 has it.
    fn standing(&self, state: State) -> String {
        let Facts { view, style, game, .. } = *self.facts;
        let mut sentences = Sentences::default();
        if game.has_keys() {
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
                } else if let Mark::Key(key) = mark
                    && state.fox == Some(cell)
                {
                    sentences.add(format_args!("Key {key} lies under the fox."));
                }
            }
        }
        let points =
            if view == View::Map { self.facts.is_windowed() } else { style != Style::Classic };
        if points {
            sentences.add_bearing(state.player, self.board.exit);
        }
        sentences.into_line()
    }

    fn map(&self, scene: &Scene<'_>, state: State) -> String {
        let mut text = scene.to_text(self.facts.style);
        let legend = Legend {
            finish: !scene.has_fog() || scene.shows(self.board.exit),
            fox: state.fox.is_some(),
            keys: self.facts.game.has_keys(),
            arrows: scene.has_trail(),
            fog: scene.has_fog(),
            cut: self.facts.is_windowed(),
        };
        legend.add_to(&mut text);
        text
    }

    /// The steps that led here, last first.
    fn way_back(&self, state: State) -> impl Iterator<Item = Direction> {
        let steps = self.trails.into_iter().flat_map(move |trails| trails.tree.way_back(state));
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

/// Begins every legend, by which a reader finds the map on a page.
pub(super) const LEGEND: &str = "@ you";
const KEY_TAKEN: &str = " lay here, and you now hold it.";

/// Which symbols a map can have, besides the player and the start.
#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is an entry of its own")]
struct Legend {
    finish: bool,
    fox: bool,
    keys: bool,
    arrows: bool,
    fog: bool,
    cut: bool,
}

impl Legend {
    fn add_to(self, map: &mut String) {
        let entries = [
            (true, "s start", "s start"),
            (self.finish, "t finish", "t finish"),
            (self.fox, "F fox", "F fox"),
            (self.keys, "a key   A its door", "a key  A door"),
            (self.arrows, "> your way", "> way"),
            (self.fog, ". unseen", ". unseen"),
            (self.cut, ": cut edge", ": cut"),
        ];
        let shown = entries.iter().filter(|(is_shown, ..)| *is_shown);
        let width = LEGEND.len() + shown.clone().map(|(_, full, _)| 3 + full.len()).sum::<usize>();
        map.push_str(LEGEND);
        for &(_, full, brief) in shown {
            map.extend(if width <= PAGE_WIDTH { ["   ", full] } else { ["  ", brief] });
        }
        map.push('\n');
    }
}

/// The remark in a key's cell, which is true however often the player has been there.
fn key_taken(key: Key) -> String {
    format!("Key {key}{KEY_TAKEN}")
}

/// What a picture tells of its state.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PictureReader<'a> {
    picture: &'a PagePicture,
    facts: &'a Facts,
}

impl<'a> PictureReader<'a> {
    pub(crate) fn new(picture: &'a PagePicture, facts: &'a Facts) -> Self {
        Self { picture, facts }
    }

    pub(crate) fn map(self) -> Option<DrawnMap<'a>> {
        if !self.facts.view.has_map() {
            return None;
        }
        Some(DrawnMap::new(self.facts.style, &self.picture.art, self.facts.window.height()))
    }

    /// The state that it shows, with the player in this cell.
    pub(crate) fn state(self, player: Cell) -> State {
        let (game, mut state) = (self.facts.game, State::at(player));
        if game.has_fox() {
            state.fox = self.cell_of(Mark::Fox);
        }
        if game.has_keys() {
            let list = self.after(prose::HOLDING).unwrap_or_default();
            let words: Vec<&str> = list.split([' ', ',']).collect();
            state.held = game.keys().filter(|key| words.contains(&&*key.to_string())).collect();
        }
        state
    }

    /// The key whose cell this is.
    pub(crate) fn key_taken(self) -> Option<Key> {
        self.facts.game.keys().find(|&key| self.picture.remarks.starts_with(&key_taken(key)))
    }

    /// A whole map shows where a mark is. Under a window, the caption says.
    pub(crate) fn cell_of(self, mark: Mark) -> Option<Cell> {
        let cell = if self.facts.is_windowed() {
            self.after(&prose::place_opening(mark)?)?.parse().ok()?
        } else {
            self.map()?.find(mark.symbol())?
        };
        Some(cell).filter(|&cell| self.facts.size.contains(cell))
    }

    /// The rest of the caption's sentence that opens so.
    fn after(self, opening: &str) -> Option<String> {
        let caption = self.picture.caption.replace('\n', " ");
        Some(caption.split_once(opening)?.1.split_once('.')?.0.to_owned())
    }
}

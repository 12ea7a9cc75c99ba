//! The picture on a page, with the words around it: drawn for a state, and read back as one.
//!
//! A room's directory is the shortest way to it, so a static page knows what can be seen from that
//! way, and which way it faces. The cost of a picture depends on the window alone.

use std::borrow::Cow;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use twox_hash::XxHash3_64;

use super::{Facts, Format, PagePicture, View, svg, wording};
use crate::draw::prose::Sentences;
use crate::draw::{DrawnMap, Mark, Scene, Style, Trails, first_person, prose};
use crate::maze::{Cell, Direction};
use crate::puzzle::{Board, Key, Move, State, Status};
use crate::words::PAGE_WIDTH;

/// The last moves that a view without a map recalls as its trail.
const RECALLED_MOVES: usize = 8;

/// A picture, small enough to keep for each of millions of rooms. It never leaves the process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PictureKey(u32);

impl PictureKey {
    pub(crate) fn of(
        PagePicture { remarks, art, description, svg, caption }: &PagePicture,
    ) -> Self {
        let mut hash = 0_u64;
        for part in [remarks, art, description, svg, caption] {
            // The rotation makes it matter which part a text is in.
            hash = hash.rotate_left(7) ^ XxHash3_64::oneshot(part.as_bytes());
        }
        Self(hash as u32)
    }
}

#[derive(Debug)]
pub(crate) struct PictureMaker<'a> {
    facts: &'a Facts,
    board: Board<'a>,
    /// The way to each state. A plain map needs none.
    trails: Option<&'a Trails>,
    /// The key of each picture that it has drawn, by the number of its state, or else 0. It is
    /// empty until [`start_remembering`](Self::start_remembering).
    drawn: Vec<AtomicU32>,
}

impl<'a> PictureMaker<'a> {
    pub(crate) fn new(facts: &'a Facts, board: Board<'a>, trails: Option<&'a Trails>) -> Self {
        Self { facts, board, trails, drawn: Vec::new() }
    }

    /// Keeps a key of each picture that depends on its state alone, so that checking a page which
    /// has just been written need not draw it again.
    pub(crate) fn start_remembering(&mut self) {
        if let Some(trails) = self.trails
            && !self.facts.shows_the_way()
        {
            self.drawn.resize_with(trails.tree.numbering().len(), AtomicU32::default);
        }
    }

    /// Whether it gives each state the picture that a new maker with these arguments would.
    pub(crate) fn draws_as(&self, facts: &Facts, board: Board<'_>) -> bool {
        !facts.shows_the_way() && self.facts == facts && self.board == board
    }

    /// The key of a state's [`picture`](Self::picture).
    pub(crate) fn key(&self, state: State, back: Option<Direction>) -> PictureKey {
        match self.memory_of(state).map(|key| key.load(Relaxed)) {
            None | Some(0) => PictureKey::of(&self.picture(state, back)),
            Some(key) => PictureKey(key),
        }
    }

    fn memory_of(&self, state: State) -> Option<&AtomicU32> {
        self.drawn.get(self.trails?.tree.number(state)?)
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
        if self.facts.has_svg() {
            picture.svg = svg::map(&scene);
        }
        if let Some(memory) = self.memory_of(state) {
            memory.store(PictureKey::of(&picture).0, Relaxed);
        }
        picture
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

    /// Whether pages have the look and the words of formats 1 and 2.
    fn is_before_format_3(&self) -> bool {
        self.facts.format < Format::Three
    }

    fn scene(&self, state: State) -> Scene<'_> {
        let Facts { view, window, trail, .. } = *self.facts;
        let whole = if self.is_before_format_3() {
            Scene::as_released(&self.board, state)
        } else {
            Scene::of(&self.board, state)
        };
        let scene = whole.within(window);
        let Some(trails) = self.trails else { return scene };
        scene.in_view(view, trails, trail)
    }

    /// What stands above the art.
    pub(crate) fn remarks(&self, state: State) -> String {
        let (mut remarks, wrapping) = (String::new(), self.facts.wrapping());
        if self.board.status(state) == Status::Lost {
            if !self.is_before_format_3() {
                wrapping.add(&wording::caught_at(state.player), &mut remarks);
            }
            wrapping.add(wording::UNDO, &mut remarks);
        } else if let Some(key) = self.board.key_at(state.player) {
            wrapping.add(&key_taken(key), &mut remarks);
        } else if state == self.board.start() {
            let game = self.facts.game;
            if self.is_before_format_3() && game.has_keys() {
                wrapping.add(RULE_OF_KEYS_IN_FORMAT_2, &mut remarks);
            } else if self.is_before_format_3() && game.has_fox() {
                wrapping.add(RULE_OF_THE_FOX_IN_FORMAT_2, &mut remarks);
            } else {
                for lesson in game.lessons() {
                    wrapping.add(lesson.in_brief, &mut remarks);
                }
            }
        }
        remarks
    }

    /// What the art cannot show of a state. The classic style says less, as format 1 has it.
    fn standing(&self, state: State) -> String {
        let Facts { view, style, game, .. } = *self.facts;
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
                } else if let Mark::Key(key) = mark
                    && state.fox == Some(cell)
                {
                    sentences.open(&format!("Key {key} lies under the fox."));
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
        let entries = self.legend(scene, state);
        let width = LEGEND.len() + entries.iter().map(|entry| 3 + entry.full.len()).sum::<usize>();
        text.push_str(LEGEND);
        for LegendEntry { full, brief } in &entries {
            text.extend(if width <= PAGE_WIDTH { ["   ", full] } else { ["  ", brief] });
        }
        text.push('\n');
        text
    }

    /// The symbols that a map can have, besides the player.
    fn legend(&self, scene: &Scene<'_>, state: State) -> Vec<LegendEntry> {
        let mut entries = vec![LegendEntry::new("s start", "s start")];
        if !scene.has_fog() || scene.shows(self.board.exit) {
            entries.push(LegendEntry::new("t finish", "t finish"));
        }
        if state.fox.is_some() {
            entries.push(LegendEntry::new("F fox", "F fox"));
        }
        if self.is_before_format_3() && self.facts.game.has_keys() {
            entries.push(LegendEntry::new("a key   A its door", "a key  A door"));
        } else if let Some(key) = self.facts.game.keys().find(|&key| !state.held.contains(key)) {
            // One key that is still on the map stands for them all.
            let door = key.door_letter();
            let full = format!("key {key} opens door {door}");
            entries.push(LegendEntry::new(full, format!("key {key}  door {door}")));
        }
        // A page knows the shortest way to itself, but not where the player has been.
        let (way, fog) = if self.is_before_format_3() {
            ("> your way", ". unseen")
        } else {
            ("> the way here", ". fog")
        };
        if scene.has_trail() {
            entries.push(LegendEntry::new(way, "> way"));
        }
        if scene.has_fog() {
            entries.push(LegendEntry::new(fog, fog));
        }
        if self.facts.is_windowed() {
            entries.push(LegendEntry::new(": cut edge", ": cut"));
        }
        entries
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
        let steps: Vec<&str> = self.recalled(state).into_iter().map(Direction::name).collect();
        let opening =
            if self.is_before_format_3() { "Your last moves" } else { "The way here ends" };
        if steps.is_empty() { None } else { Some(format!("{opening}: {}.", steps.join(", "))) }
    }
}

/// Begins every legend, by which a reader finds the map on a page.
pub(super) const LEGEND: &str = "@ you";
const KEY_TAKEN: &str = " lay here, and you now hold it.";
/// That format has keys only on foot.
const RULE_OF_KEYS_IN_FORMAT_2: &str =
    "The way is locked. Walk onto key a to open door A, and so on.";
const RULE_OF_THE_FOX_IN_FORMAT_2: &str = "After you step or wait, the fox F takes two steps \
    towards you: east or west if it can, else north or south. Walls trap it.";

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
        let Facts { view, style, window, .. } = *self.facts;
        if !view.has_map() {
            return None;
        }
        Some(DrawnMap::new(style, &self.picture.art, window.height(), view == View::Fog))
    }

    /// The state that it shows, with the player in this cell.
    pub(crate) fn state(self, player: Cell) -> State {
        let (game, mut state) = (self.facts.game, State::at(player));
        if game.has_fox() {
            state.fox = self.cell_of(Mark::Fox);
        }
        if !game.has_keys() {
            return state;
        }
        if let Some(list) = self.after(prose::HOLDING) {
            let words: Vec<&str> = list.split([' ', ',']).collect();
            state.held = game.keys().filter(|key| words.contains(&&*key.to_string())).collect();
        } else if game.has_spare_key {
            // Only the winning page lists none, and its state has them all.
            state.held = game.keys().collect();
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

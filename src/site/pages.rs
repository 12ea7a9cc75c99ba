//! Puts together the page of each room of one level.

use std::sync::Arc;

use super::layout::{Addressing, Layout, Leg, Room};
use super::level::Rank;
use super::operator_text::{CleanTexts, OperatorText};
use super::page_writer::PageWriter;
use super::story::Story;
use super::{Error, FinishCode, Level, Options};
use crate::Setting;
use crate::address::Address;
use crate::draw::Mark;
use crate::maze::{Direction, Seed};
use crate::page::{
    Base, BuildId, Drawings, Ending, Facts, Format, Frame, Item, Label, Length, LevelNumber,
    LockedDoor, MoveLink, Page, PagePicture, PictureMaker, Stride, Target, Turn, Whole, lines_of,
    wording,
};
use crate::puzzle::{Game, State, Status};
use crate::words::PAGE_HEIGHT;

/// What the levels of a site have in common.
#[derive(Debug)]
pub(super) struct SharedByLevels<'a> {
    /// The first level's, which say where the site is served.
    pub(super) options: &'a Options,
    pub(super) seed: Option<&'a Seed>,
    pub(super) code: Option<&'a FinishCode>,
    pub(super) build: Option<BuildId>,
}

/// Where a level stands among the others.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    /// As players count it.
    pub(super) count: LevelNumber,
    pub(super) rank: Rank,
    /// The last has none.
    pub(super) next: Option<Rank>,
}

/// The costly work that has been done for a site and those before it, so that none is done twice.
#[derive(Debug, Clone, Default)]
pub(super) struct Cache<'a> {
    layouts: Vec<Arc<Layout<'a>>>,
    texts: CleanTexts,
}

#[derive(Debug)]
pub(super) struct LevelPages<'a> {
    pub(super) facts: Facts,
    pub(super) rank: Rank,
    pub(super) maze_seed: Option<&'a Seed>,
    pub(super) layout: Arc<Layout<'a>>,
    pub(super) text: OperatorText,
    pub(super) story: Story,
    pub(super) frame: Frame,
    pub(super) page_writer: PageWriter,
    /// The columns that every heading keeps after the title.
    heading_room: usize,
    /// What its exit announces.
    victory: Ending,
}

impl<'a> LevelPages<'a> {
    pub(super) fn new(
        level: &Level<'a>,
        Place { count, rank, next }: Place,
        shared: &SharedByLevels<'_>,
        cache: &mut Cache<'a>,
    ) -> Result<Self, Error> {
        let (board, site) = (level.board, shared.options);
        let own = &Options { dialect: site.dialect, ..level.options.clone() };
        own.check_game(board.game)?;
        let text = OperatorText::sharing(own, own.style, &mut cache.texts);
        check_endings(&text, board.game, rank.level, count.is_last())?;

        let base = Base::new(site.base.as_str());
        let start = rank.start(shared.seed);
        let limit = site.max_selector as usize - base.as_str().len();
        let key = rank.waypoint_key(shared.seed, level.maze);
        let addressing = Addressing { stride: own.stride, start: start.clone(), key, limit };
        let layout = Layout::shared(board, addressing, &mut cache.layouts);
        let story = Story::new(&text, &layout, rank.level)?;
        let victory = match next {
            Some(next) => Ending::Down(target(&next.start(shared.seed))),
            None => Ending::Won { code: shared.code.map(FinishCode::to_string) },
        };
        let frame = Frame {
            start,
            home: site.home_target(),
            is_day: site.is_day,
            fewest_moves: layout.fewest_moves(),
            head_lines: 0,
        };
        let facts = Facts {
            format: Format::LATEST,
            base,
            dialect: site.dialect,
            max_selector: site.max_selector,
            home: frame.home.is_some(),
            code: shared.code.is_some(),
            level: count,
            size: board.grid.size(),
            entry: board.entry,
            game: board.game,
            pages: layout.pages,
            waypoints: layout.waypoints,
            hints: if own.hints { layout.hint_pages().len() as u32 } else { 0 },
            target: if board.is_plain() { None } else { Some(frame.fewest_moves) },
            style: own.style,
            view: own.view,
            window: own.window_for(&board),
            trail: own.trail,
            stride: own.stride,
        };
        // Every heading is broken or none, so that the map stays in place.
        let heading_room = wording::whereabouts(&facts, layout.deepest.max(2)).len();
        let mut pages = Self {
            facts,
            rank,
            maze_seed: level.maze.seed(),
            layout,
            text,
            story,
            frame,
            page_writer: PageWriter::new(site, shared.build.map(Whole::Site)),
            heading_room,
            victory,
        };
        pages.frame.head_lines = pages.head_lines();
        Ok(pages)
    }

    /// The lines to keep above every picture, so that it stays in place: those of the tallest page
    /// whose picture is still on a client's first screen. A picture that is too tall for that screen
    /// anyway is kept clear of Warren's few words, but not of the operator's.
    fn head_lines(&self) -> usize {
        let pictures = self.pictures(None);
        let usual = self.heading(0).len()
            + self.text.long_title.lines().count()
            + Page::usual_lines(&self.facts);
        let Some(art) = pictures.art_lines() else { return usual };
        let caption = 1;
        let free_lines = PAGE_HEIGHT.saturating_sub(art + caption);
        let is_too_tall = usual > free_lines;

        // Where there is a line to spare, a hint follows the moves on every page.
        let mut most = if self.facts.hints > 0 && usual < free_lines { usual + 1 } else { usual };
        for room in self.rooms_with_notes() {
            // Drawing is most of a page's cost, and only what lies above the art counts here.
            let mut page =
                self.page_without_picture(&room, self.layout.back(room.state), &mut Vec::new());
            page.picture = pictures.above_art(room.state);
            if is_too_tall {
                page.banner = "";
                page.words.clear();
            }
            let lines = lines_of(&page.head(&self.facts, &self.frame));
            if is_too_tall {
                most = most.max(lines);
            } else if lines <= free_lines + 1 {
                // The page can do without the blank line under its moves.
                most = most.max(lines.min(free_lines));
            }
        }
        most
    }

    /// The rooms whose pages may need more lines above the picture than the others'.
    fn rooms_with_notes(&self) -> impl Iterator<Item = Room> {
        let board = &self.layout.board;
        let mut cells = vec![board.entry, board.exit];
        cells.extend(board.locks().map(|(_, lock)| lock.key));
        cells.extend(self.story.cells());
        cells.into_iter().flat_map(|cell| self.layout.rooms_for_words(cell))
    }

    fn pictures<'p>(&'p self, drawn: Option<&'p Drawings>) -> PictureMaker<'p> {
        PictureMaker::new(&self.facts, self.layout.board, Some(&self.layout.trails), drawn)
    }

    /// A room's page. The rooms that hang from it are added to `below`, and its drawing to `drawn`.
    pub(super) fn page(
        &self,
        room: &Room,
        drawn: Option<&Drawings>,
        below: &mut Vec<Room>,
    ) -> Page<'_> {
        let back = self.layout.back(room.state);
        let picture = self.pictures(drawn).picture(room.state, back);
        Page { picture, ..self.page_without_picture(room, back, below) }
    }

    fn page_without_picture(
        &self,
        room: &Room,
        back: Option<Direction>,
        below: &mut Vec<Room>,
    ) -> Page<'_> {
        let (state, board) = (room.state, &self.layout.board);
        let depth = self.layout.depth(state);
        let facing = self.pictures(None).facing(state, back);
        let mut moves = Vec::with_capacity(4);
        for leg in self.layout.legs(state) {
            let turn = Turn::of(leg.first, back, facing);
            let label = Label { step: leg.first, turn, length: self.length(state, leg) };
            let next = self.layout.follow(room, back, leg);
            if leg.leads_down {
                below.push(next.clone());
            }
            moves.push(MoveLink { label, target: Target::inside(next.address.into_string()) });
        }
        Page {
            banner: if depth == 0 { &self.text.banner } else { "" },
            heading: self.heading(depth),
            ending: self.ending(state),
            moves,
            locked: LockedDoor::around(board, state),
            words: self.words(state),
            picture: PagePicture::default(),
            hint: self.hint(state),
        }
    }

    /// All of a page, in the level's style.
    pub(super) fn items<'p>(&'p self, page: &'p Page<'_>) -> Vec<Item<'p>> {
        page.items(&self.facts, &self.frame)
    }

    fn ending(&self, state: State) -> Option<Ending> {
        let board = &self.layout.board;
        if board.status(state) == Status::Won {
            return Some(self.victory.clone());
        }
        Some(Ending::Caught(board.catcher(state)?.capture()?))
    }

    fn hint(&self, state: State) -> Option<Target<'static>> {
        if self.facts.hints == 0 {
            return None;
        }
        self.layout.hint_address(state).map(target)
    }

    fn heading(&self, depth: u32) -> Vec<Item<'_>> {
        let rest = wording::whereabouts(&self.facts, depth);
        let room = rest.len().max(self.heading_room);
        self.text.heading(rest, room)
    }

    fn length(&self, from: State, leg: Leg) -> Option<Length> {
        if self.facts.game.slides() {
            Some(Length::Slide(self.layout.board.play(from, leg.first)?.cells()))
        } else if self.facts.stride == Stride::Fork {
            Some(Length::Moves(leg.moves))
        } else {
            None
        }
    }

    fn words(&self, state: State) -> String {
        let status = self.layout.board.status(state);
        let mut words = self.text.long_title.to_string();
        if state == self.layout.board.start() {
            words += &self.text.intro;
        }
        if status == Status::Won {
            words += &self.text.win_text;
        }
        if status != Status::Lost {
            words += self.story.words_at(state.player);
        }
        words
    }
}

fn target(address: &Address) -> Target<'static> {
    Target::inside(address.as_str().to_owned())
}

/// Players and the walker know an ending by its words, so no other page may have them.
pub(super) fn check_endings(
    text: &OperatorText,
    game: Game,
    level: usize,
    is_last: bool,
) -> Result<(), Error> {
    let captures = game.catchers().filter_map(Mark::capture);
    for phrase in [wording::WON, wording::LEVEL_WON].into_iter().chain(captures) {
        let Some(setting) = text.setting_that_says(phrase) else { continue };
        let is_harmless = match phrase {
            wording::WON => is_last && setting == Setting::WinText,
            wording::LEVEL_WON => is_last,
            _ => false,
        };
        if !is_harmless {
            return Err(Error::ClaimsAnEnding { level, setting, phrase });
        }
    }
    Ok(())
}

//! A book of puzzles: a cover, chapters of sheets, and then the answers.

mod answers;

use super::font::Font;
use super::shapes::{Align, Canvas, MM, Paragraph, text_width};
use super::sheet::{Panel, Sheet, Slot, TEXT_SIZE, target_in_words};
use super::stage::Stage;
use super::{Paper, Picture, PictureError, clean_title, on_one_line, pdf};
use crate::keyword::keyword_enum;
use crate::maze::{Difficulty, Size};
use crate::puzzle::{Game, Plan};
use crate::words::{self, count};

keyword_enum! {
    /// How many puzzles share a sheet.
    pub enum PerPage {
        /// Each has its own.
        #[default]
        One = "1",
        /// Two.
        Two = "2",
        /// Four.
        Four = "4",
        /// Six.
        Six = "6",
    }
}

impl PerPage {
    fn count(self) -> usize {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::Four => 4,
            Self::Six => 6,
        }
    }
}

/// Shapes that stand a page upright, and turn it on its side.
const TALL: [u32; 2] = [1, 2];
const WIDE: [u32; 2] = [2, 1];

/// Seven points, the least that a print service takes.
const SMALL_TEXT_SIZE: u32 = 247 * MM / 100;

/// Numbered puzzles and their answers, to be written as a PDF.
///
/// ```
/// use warren::draw::{Booklet, PerPage, Picture};
/// use warren::puzzle::Board;
///
/// let maze = warren::maze::Recipe::seeded("acorn").generate()?;
/// let mut booklet = Booklet::default();
/// (booklet.title, booklet.per_page) = ("Friday".to_owned(), PerPage::Two);
/// booklet.add(Picture::of(Board::of(&maze)), "It is dark down here.");
/// assert!(booklet.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Booklet<'a> {
    /// Unless it is empty, it heads a lone sheet, or else is on a cover and at the foot of each sheet.
    pub title: String,
    /// The size of the sheets.
    pub paper: Paper,
    /// How many puzzles share a sheet. Answers share as many as they can.
    pub per_page: PerPage,
    /// Leaves the answers out.
    pub no_answers: bool,
    entries: Vec<Entry<'a>>,
    /// The title of a chapter that has no puzzle yet.
    next_chapter: Option<String>,
}

/// A puzzle, or the room for one.
#[derive(Debug, Clone)]
struct Entry<'a> {
    /// The title of the chapter that it begins.
    chapter: Option<String>,
    size: Size,
    game: Game,
    target: String,
    intro: String,
    /// With its answer.
    picture: Option<Picture<'a>>,
}

impl<'a> Booklet<'a> {
    /// Has the next puzzle begin a new sheet, under this title.
    pub fn begin_chapter(&mut self, title: &str) {
        self.next_chapter = Some(on_one_line(&words::without_escapes(title)));
    }

    /// Adds a puzzle, with any words to go above it. The picture's own title, paper and route are
    /// not used.
    pub fn add(&mut self, picture: Picture<'a>, intro: &str) {
        let (board, answer) = (picture.board, picture.board.solve());
        self.entries.push(Entry {
            chapter: self.next_chapter.take(),
            size: board.grid.size(),
            game: board.game,
            target: target_in_words(answer.len(), picture.grade),
            intro: clean_intro(intro),
            picture: Some(Picture { route: Some(board.route(&answer)), answer, ..picture }),
        });
    }

    /// Leaves empty the room that this plan's puzzle would take. A booklet of such rooms is refused
    /// for what the real one would be, and needs no search.
    pub fn add_room_for(&mut self, plan: &Plan, intro: &str) {
        self.entries.push(Entry {
            chapter: self.next_chapter.take(),
            size: plan.final_size(),
            game: plan.game(),
            // A heading may wrap, so this is as long as nearly any.
            target: target_in_words(100, plan.maze.difficulty.unwrap_or(Difficulty::Normal)),
            intro: clean_intro(intro),
            picture: None,
        });
    }

    /// A PDF file, which is the same each time.
    ///
    /// # Errors
    /// If a puzzle is too fine for its place, a title is too long, or the font lacks a letter.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PictureError> {
        let (font, title) = (Font::load()?, clean_title(&self.title)?);
        font.check(&title, "the title, which --title sets", None)?;
        let chapters = self.chapters(&font)?;
        let puzzle_sheets = self.puzzle_sheets(&chapters, &title, self.per_page);
        let extent = puzzle_sheets.first().ok_or(PictureError::NoPuzzles)?.canvas.extent;
        let mut slots = puzzle_sheets.iter().flat_map(|sheet| &sheet.slots).zip(1..);
        if let Some((slot, number)) = slots.find(|(slot, _)| !slot.fits()) {
            return Err(PictureError::TooFine { number, fix: self.fix(slot, &chapters, &title) });
        }

        let mut pages: Vec<Canvas> = puzzle_sheets.into_iter().map(Sheet::into_canvas).collect();
        if !self.no_answers {
            let panels = self.answer_panels();
            pages.extend(answers::sheets(extent, &panels).into_iter().map(Sheet::into_canvas));
        }
        let has_cover = !title.is_empty() && pages.len() > 1;
        for (page, number) in pages.iter_mut().zip(1 + usize::from(has_cover)..) {
            write_foot(page, number, if has_cover { &title } else { "" });
        }
        if has_cover {
            pages.insert(0, cover(extent, &title, self.entries.len()));
        }
        pdf::document(&title, &pages, &font)
    }

    /// Refuses words that cannot be printed.
    fn chapters(&self, font: &Font) -> Result<Vec<Chapter<'_>>, PictureError> {
        let (mut chapters, mut number) = (Vec::new(), 0);
        for entries in self.entries.chunk_by(|_, next| next.chapter.is_none()) {
            let title = entries[0].chapter.as_deref().unwrap_or_default();
            font.check(title, "the chapter's title", Some(number + 1))?;
            let mut panels = Vec::new();
            for Entry { size, game, target, intro, picture, .. } in entries {
                number += 1;
                font.check(intro, "the intro", Some(number))?;
                let (stage, heading) =
                    (picture.as_ref().map(Stage::unsolved), format!("Puzzle {number}: {target}"));
                panels.push(Panel { size: *size, game: *game, stage, heading, intro });
            }
            chapters.push(Chapter { title, panels });
        }
        Ok(chapters)
    }

    fn answer_panels(&self) -> Vec<Panel<'_>> {
        let mut panels = Vec::new();
        for (entry, number) in self.entries.iter().zip(1..) {
            if let Some(picture) = &entry.picture {
                panels.extend(answers::panels(picture, number));
            }
        }
        panels
    }

    /// All of them lie the same way: upright, unless the puzzles fit only on their side, or are then
    /// a fifth larger.
    fn puzzle_sheets<'c>(
        &self,
        chapters: &'c [Chapter<'c>],
        title: &str,
        per_page: PerPage,
    ) -> Vec<Sheet<'c>> {
        let is_lone_sheet =
            self.no_answers && chapters.len() == 1 && self.entries.len() <= per_page.count();
        let heading = if is_lone_sheet { title } else { "" };
        let [upright, turned] = [TALL, WIDE].map(|shape| {
            let extent = self.paper.sheet_for(shape);
            let sheets = chapters.iter().map(|chapter| chapter.sheets(extent, heading, per_page));
            sheets.flatten().collect::<Vec<_>>()
        });
        let is_better_turned = if all_fit(&turned) == all_fit(&upright) {
            5 * area(&turned) > 6 * area(&upright)
        } else {
            all_fit(&turned)
        };
        if is_better_turned { turned } else { upright }
    }

    /// Names the most puzzles a page at which all fit, and the size that would fit in this slot.
    fn fix(&self, slot: &Slot<'_>, chapters: &[Chapter<'_>], title: &str) -> String {
        let mut fixes = Vec::new();
        for &per_page in PerPage::ALL.iter().rev() {
            if per_page < self.per_page && all_fit(&self.puzzle_sheets(chapters, title, per_page)) {
                fixes.push(format!("use --per-page {per_page}"));
                break;
            }
        }
        // No size fits if words have filled the place.
        let [width, height] = slot.most_cells();
        let most = Size::new(width, height);
        if let Ok(most) = most {
            fixes.push(format!("make it at most {most} instead of {}", slot.panel.size));
        }
        if most.is_err() || !slot.panel.intro.is_empty() {
            fixes.push("shorten the words above it".to_owned());
        }
        fixes.push("use a larger --paper".to_owned());
        fixes.join(", or ")
    }
}

struct Chapter<'a> {
    /// Empty for the puzzles before the first title.
    title: &'a str,
    panels: Vec<Panel<'a>>,
}

impl Chapter<'_> {
    /// `heading` goes above the chapter's own title.
    fn sheets(&self, extent: [u32; 2], heading: &str, per_page: PerPage) -> Vec<Sheet<'_>> {
        let mut sheets = Vec::new();
        for panels in self.panels.chunks(per_page.count()) {
            let mut sheet = new_sheet(extent, TEXT_SIZE);
            if sheets.is_empty() {
                sheet.write_title(heading);
                sheet.write_title(self.title);
            }
            sheet.fill(panels);
            sheets.push(sheet);
        }
        sheets
    }
}

fn new_sheet<'a>(extent: [u32; 2], text_size: u32) -> Sheet<'a> {
    let mut sheet = Sheet::new(extent, text_size);
    sheet.canvas.least_font_size = SMALL_TEXT_SIZE;
    sheet
}

fn all_fit(sheets: &[Sheet<'_>]) -> bool {
    sheets.iter().all(Sheet::fits)
}

fn area(sheets: &[Sheet<'_>]) -> u64 {
    sheets.iter().map(Sheet::area).sum()
}

fn clean_intro(intro: &str) -> String {
    let intro = words::without_escapes(intro);
    words::lines(intro.trim()).map(on_one_line).collect::<Vec<_>>().join("\n")
}

fn cover(extent: [u32; 2], title: &str, puzzles: usize) -> Canvas {
    let [width, height] = extent;
    let mut canvas = Canvas { extent, ..Canvas::default() };
    // Twelve letters or more fit across, and a long title is smaller, so that it keeps to the page.
    let longest_word = title.split(' ').map(|word| word.chars().count()).max().unwrap_or_default();
    let letters_across = (title.chars().count() / 5).max(longest_word).clamp(12, 40) as u32;
    let font_size = width.min(height) * 3 / 2 / letters_across;
    let title = Paragraph::new(title, width, font_size);
    let top = height.saturating_sub(title.height()) / 3;
    let end = canvas.write(title, [width / 2, top], Align::Middle);
    let contents = Paragraph::new(&count(puzzles as u64, "puzzle"), width, 5 * MM);
    canvas.write(contents, [width / 2, end + 8 * MM], Align::Middle);
    canvas
}

/// Writes in the bottom margin: the page's number at its outer edge, and a title if it fits between.
fn write_foot(page: &mut Canvas, number: usize, title: &str) {
    let ([width, height], digits) = (page.extent, number.to_string());
    let top = height + 3 * MM;
    let left = if number % 2 == 1 { width - text_width(digits.len(), TEXT_SIZE) } else { 0 };
    if text_width(title.chars().count(), SMALL_TEXT_SIZE) + 20 * MM <= width {
        let middle = [width / 2, top + TEXT_SIZE - SMALL_TEXT_SIZE];
        page.write(Paragraph::new(title, width, SMALL_TEXT_SIZE), middle, Align::Middle);
    }
    page.write(Paragraph::new(&digits, width, TEXT_SIZE), [left, top], Align::Start);
}

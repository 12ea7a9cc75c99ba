//! `about.txt`: how to play, how it works, questions, and the facts for the remote walker.

mod guide;

use super::{Fields, Format, Item, SiteFacts, Unreadable, View, Wrapping, wording};
use crate::draw;
use crate::maze::Route;
use crate::puzzle::{Board, Move};
use crate::words::PAGE_WIDTH;

const FACTS_HEADING: &str = "TECHNICAL DETAILS, FOR WARREN VERIFY";

/// What the page answers to "What is the solution?"
#[derive(Debug)]
pub(crate) enum Answer<'a> {
    Nowhere,
    /// The site is a day of an archive, which shows it later.
    InTheArchive,
    /// One for each level.
    Here(Vec<Spoiler<'a>>),
}

#[derive(Debug)]
pub(crate) struct Spoiler<'a> {
    pub(crate) board: Board<'a>,
    pub(crate) moves: Vec<Move>,
    pub(crate) route: Route,
}

#[derive(Debug, PartialEq, Eq)]
enum Block {
    Heading(String),
    /// One paragraph.
    Prose(String),
    Question {
        asked: &'static str,
        answer: &'static str,
    },
    /// Lines that each end in a line feed.
    Art(String),
}

#[derive(Debug)]
pub(crate) struct About<'a> {
    title: String,
    facts: &'a SiteFacts,
    blocks: Vec<Block>,
}

impl<'a> About<'a> {
    pub(crate) fn new(title: &str, facts: &'a SiteFacts, answer: &Answer<'_>) -> Self {
        let mut blocks = guide::how_to_play(facts);
        blocks.push(Block::Heading("HOW IT WORKS".to_owned()));
        blocks.push(Block::Prose(guide::how_it_works(facts)));
        blocks.push(Block::Heading("FAQ".to_owned()));
        blocks.extend(guide::questions(facts));
        add_answer(facts, answer, &mut blocks);
        Self { title: format!("About {title}"), facts, blocks }
    }

    /// As plain text, with the facts at its end.
    pub(crate) fn to_text(&self) -> String {
        let is_format_1 = self.facts.first.format == Format::One;
        let wrapping = if is_format_1 { Wrapping::AtHyphens } else { Wrapping::AtSpaces };
        // Indented, so that no line of the operator's can be the dot that ends a reply.
        let indented = textwrap::Options::new(PAGE_WIDTH).subsequent_indent("  ");
        let mut text = textwrap::fill(&self.title, indented) + "\n";
        for block in &self.blocks {
            text.push('\n');
            match block {
                Block::Art(lines) => text.push_str(lines),
                Block::Heading(prose) | Block::Prose(prose) => wrapping.add(prose, &mut text),
                Block::Question { asked, answer } => {
                    wrapping.add(asked, &mut text);
                    wrapping.add(answer, &mut text);
                }
            }
        }
        text + "\n" + FACTS_HEADING + "\n\n" + &self.facts.lines().join("\n") + "\n"
    }

    /// As a page, for a dialect whose clients show plain text badly.
    pub(crate) fn to_items(&self) -> Vec<Item<'_>> {
        let mut items = vec![Item::heading(&self.title)];
        for block in &self.blocks {
            match block {
                Block::Heading(heading) => items.push(Item::heading(heading)),
                Block::Prose(prose) => items.push(Item::text(prose)),
                Block::Question { asked, answer } => {
                    items.extend([Item::heading(*asked), Item::text(*answer)]);
                }
                Block::Art(lines) => items.push(Item::art(lines, "")),
            }
        }
        items
    }
}

pub(crate) fn read_facts(about: &str) -> Result<SiteFacts, Unreadable> {
    let (_, facts) = about.rsplit_once(FACTS_HEADING).ok_or(Unreadable::Field("format"))?;
    SiteFacts::read(&Fields::new(facts.lines())?)
}

fn add_answer(facts: &SiteFacts, answer: &Answer<'_>, blocks: &mut Vec<Block>) {
    let words = match answer {
        Answer::Nowhere => "That is for you to find. It is written nowhere in these pages.",
        Answer::InTheArchive => {
            "That is for you to find. The archive shows it once its day is past."
        }
        Answer::Here(_) if facts.levels().any(|level| level.game.can_wait()) => {
            "Here it is, a letter for each move: N north, E east, S south, W west and Z wait."
        }
        Answer::Here(_) => {
            "Here it is, a letter for each move: N north, E east, S south and W west."
        }
    };
    blocks.push(Block::Question { asked: "What is the solution?", answer: words });
    let Answer::Here(spoilers) = answer else { return };
    for (level, spoiler) in facts.levels().zip(spoilers) {
        if level.level.of > 1 {
            blocks.push(Block::Prose(format!("Level {}:", level.level.number)));
        }
        blocks.push(Block::Art(wording::spell(&spoiler.moves).join("\n") + "\n"));
        if level.view != View::Text {
            blocks.push(Block::Art(draw::text_in(
                level.style,
                &spoiler.board,
                Some(&spoiler.route),
            )));
        }
    }
}

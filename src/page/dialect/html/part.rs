//! The elements that go round a page's items, by which the stylesheet and the script know them.
//!
//! Warren's lines are told by their words. The operator's cannot pass for them, being indented.

use crate::draw::first_person;
use crate::maze::Direction;
use crate::page::text::is_indented;
use crate::page::{Item, Link, Role, wording};
use crate::puzzle::Move;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// The items stand directly in the page.
    Loose,
    Moves,
    /// A past day's solution, which is folded away until it is asked for.
    Solution,
    Class(&'static str),
}

const STORY: Part = Part::Class("story");
const PAST_DAY: Part = Part::Class("past-day");

/// The words that announce an ending, its class, and what it adds to the tab's title.
const ENDINGS: [(&str, &str, &str); 3] = [
    (wording::WON, "ending won", "Solved! "),
    (wording::LEVEL_WON, "ending down", "Level done! "),
    (wording::CAUGHT, "ending caught", "Caught! "),
];

impl Part {
    /// The part that an item lies in, if it follows an item of this one.
    pub(super) fn next(self, item: &Item<'_>) -> Self {
        match item {
            Item::Heading(_) => Self::Loose,
            Item::Text(line) => self.of_text(line.as_str()),
            Item::Art { lines, description, svg } => {
                Self::Class(class_of_art(lines.as_str(), description.as_str(), svg))
            }
            Item::Link(link) => match link.role {
                Role::Move(_) => Self::Moves,
                Role::Onward => Self::Class("next"),
                Role::Today => Self::Class("today"),
                Role::Solved => PAST_DAY,
                Role::Page | Role::Document => match &*link.label {
                    wording::HINT => Self::Class("hint"),
                    wording::START_AGAIN => Self::Class("start"),
                    wording::ABOUT => Self::Class("about"),
                    _ => Self::Loose,
                },
            },
        }
    }

    /// That format has only the moves, with whatever lies between them.
    pub(super) fn in_format_2(items: &[Item<'_>], index: usize) -> Self {
        let is_move =
            |item: &Item<'_>| matches!(item, Item::Link(Link { role: Role::Move(_), .. }));
        let is_among_moves =
            items[..=index].iter().any(is_move) && items[index..].iter().any(is_move);
        if is_among_moves { Self::Moves } else { Self::Loose }
    }

    fn of_text(self, line: &str) -> Self {
        if is_indented(line) {
            if self == PAST_DAY || self == Self::Solution { Self::Solution } else { STORY }
        } else if line.is_empty() {
            if self == STORY { STORY } else { Self::Loose }
        } else if let Some((_, class, _)) =
            ENDINGS.iter().find(|(words, ..)| line.starts_with(words))
        {
            Self::Class(class)
        } else if line.starts_with(wording::FINISH_CODE) {
            Self::Class("code")
        } else if missing_move(line).is_some() {
            Self::Moves
        } else {
            Self::Loose
        }
    }

    pub(super) fn open(self, file: &mut String) {
        match self {
            Self::Loose => {}
            Self::Moves => file.push_str("<nav aria-label=\"Moves\">\n"),
            Self::Solution => {
                file.push_str("<details name=\"day\">\n<summary>Solution</summary>\n");
            }
            Self::Class(class) => file.extend(["<div class=\"", class, "\">\n"]),
        }
    }

    pub(super) fn close(self, file: &mut String) {
        file.push_str(match self {
            Self::Loose => "",
            Self::Moves => "</nav>\n",
            Self::Solution => "</details>\n",
            Self::Class(_) => "</div>\n",
        });
    }
}

/// What the tab's title has before the heading.
pub(super) fn news(items: &[Item<'_>]) -> &'static str {
    for item in items {
        for (words, _, news) in ENDINGS {
            if matches!(item, Item::Text(line) if line.as_str().starts_with(words)) {
                return news;
            }
        }
    }
    ""
}

/// The move that a line stands in place of.
pub(super) fn missing_move(line: &str) -> Option<Move> {
    wording::read_barred(line).or_else(|| Some(Move::Go(wording::read_locked(line)?.side)))
}

/// Only a room's picture has a description.
fn class_of_art(lines: &str, description: &str, svg: &str) -> &'static str {
    if !description.is_empty() {
        return match first_person::read_facing(lines) {
            None => "board",
            Some(Direction::North) => "board facing-north",
            Some(Direction::East) => "board facing-east",
            Some(Direction::South) => "board facing-south",
            Some(Direction::West) => "board facing-west",
        };
    }
    if !svg.is_empty() {
        "figure"
    } else if is_prose(lines) {
        "prose"
    } else {
        "art"
    }
}

/// Whether lines may be broken to fit the screen: they are mostly letters, and in no columns.
fn is_prose(lines: &str) -> bool {
    let letters = lines.chars().filter(|symbol| symbol.is_alphanumeric()).count();
    let has_columns = lines.lines().any(|line| line.trim_start().contains("   "));
    2 * letters > lines.chars().count() && !has_columns
}

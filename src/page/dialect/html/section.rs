//! The elements that go round a page's items, by which the stylesheet and the script know them.

use crate::page::{Art, ArtRole, Item, LevelNumber, LinkRole, TextRole};
use crate::words::Append;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section<'a> {
    /// The items stand directly in the page.
    Loose,
    Moves,
    /// A past day's solution, which is folded away until it is asked for.
    Solution,
    Exit {
        level: LevelNumber,
        fewest_moves: u32,
    },
    Caught,
    Code(&'a str),
    Class(&'static str),
}

impl<'a> Section<'a> {
    pub(super) fn of(item: &Item<'a>) -> Self {
        match item {
            Item::Text(text) => match text.role {
                TextRole::Prose | TextRole::Heading | TextRole::Hint(_) => Self::Loose,
                TextRole::Story => Self::Class("story"),
                TextRole::Rule => Self::Class("rule"),
                TextRole::Barred(_) => Self::Moves,
                TextRole::Exit { level, fewest_moves } => Self::Exit { level, fewest_moves },
                TextRole::Caught => Self::Caught,
                TextRole::Code(code) => Self::Code(code),
                TextRole::Solution => Self::Solution,
            },
            Item::Art(art) => Self::of_art(art),
            Item::Link(link) => match link.role {
                LinkRole::Move(_) => Self::Moves,
                LinkRole::Hint => Self::Class("hint"),
                LinkRole::Start => Self::Class("start"),
                LinkRole::About => Self::Class("about"),
                LinkRole::Onward => Self::Class("next"),
                LinkRole::NewestDay(_) => Self::Class("newest"),
                LinkRole::Solved => Self::Class("past-day"),
                LinkRole::EarlierDay(_) | LinkRole::Page | LinkRole::Document => Self::Loose,
            },
        }
    }

    fn of_art(art: &Art<'_>) -> Self {
        const FACING: [&str; 4] =
            ["board facing-north", "board facing-east", "board facing-south", "board facing-west"];
        match art.role {
            ArtRole::Board { facing: None } => Self::Class("board"),
            ArtRole::Board { facing: Some(way) } => Self::Class(FACING[way as usize]),
            ArtRole::Figure if art.svg.is_empty() => Self::Loose,
            ArtRole::Figure => Self::Class("figure"),
        }
    }

    /// What the tab's title has before the heading, if the page has this section.
    pub(super) fn news(self) -> Option<&'static str> {
        match self {
            Self::Exit { level, .. } if level.is_last() => Some("Solved! "),
            Self::Exit { .. } => Some("Level done! "),
            Self::Caught => Some("Caught! "),
            _ => None,
        }
    }

    pub(super) fn open(self, file: &mut String) {
        match self {
            Self::Loose => {}
            Self::Moves => file.push_str("<nav aria-label=\"Moves\">\n"),
            Self::Solution => {
                file.push_str("<details name=\"day\">\n<summary>Solution</summary>\n");
            }
            Self::Exit { level, fewest_moves } => {
                let class = if level.is_last() { "won" } else { "down" };
                file.words("<div class=\"ending ").words(class);
                file.words("\" data-level=\"").number(level.number as u32);
                file.words("\" data-target=\"").number(fewest_moves).words("\">\n");
            }
            Self::Caught => file.push_str("<div class=\"ending caught\">\n"),
            Self::Code(code) => file.extend(["<div class=\"code\" data-code=\"", code, "\">\n"]),
            Self::Class(class) => file.extend(["<div class=\"", class, "\">\n"]),
        }
    }

    pub(super) fn close(self, file: &mut String) {
        file.push_str(match self {
            Self::Loose => "",
            Self::Moves => "</nav>\n",
            Self::Solution => "</details>\n",
            Self::Exit { .. } | Self::Caught | Self::Code(_) | Self::Class(_) => "</div>\n",
        });
    }
}

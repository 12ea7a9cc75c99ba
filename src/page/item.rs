//! What stands between a style and a dialect: the items that are written, and the lines that are
//! read back.

use std::borrow::Cow;

use super::text::missing_run;
use super::{BuildId, Label, LevelNumber, Plain, Server, split_lines};
use crate::maze::Direction;
use crate::puzzle::{Hint, Move};

/// All text in an item is [`Plain`], so no words can become a directive in any dialect. Each item
/// has its role, so no dialect has to tell it from the words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Item<'a> {
    Text(Text<'a>),
    Art(Art<'a>),
    Link(Link<'a>),
}

impl<'a> Item<'a> {
    pub(crate) fn heading(line: impl Into<Cow<'a, str>>) -> Self {
        Self::text_as(TextRole::Heading, line)
    }

    pub(crate) fn text(line: impl Into<Cow<'a, str>>) -> Self {
        Self::text_as(TextRole::Prose, line)
    }

    pub(crate) fn blank() -> Self {
        Self::text("")
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.words.as_str().is_empty())
    }

    pub(crate) fn text_as(role: TextRole<'a>, line: impl Into<Cow<'a, str>>) -> Self {
        Self::detailed(role, line, "")
    }

    pub(crate) fn detailed(
        role: TextRole<'a>,
        words: impl Into<Cow<'a, str>>,
        detail: impl Into<Cow<'a, str>>,
    ) -> Self {
        Self::Text(Text { role, words: Plain::line(words), detail: Plain::line(detail) })
    }

    /// An item for each of these lines, which all end in a line feed.
    pub(crate) fn lines_as(role: TextRole<'a>, lines: &'a str) -> impl Iterator<Item = Self> {
        split_lines(lines).map(move |line| Self::text_as(role, line))
    }

    /// Each of the lines ends in a line feed.
    pub(crate) fn figure(lines: &'a str, svg: &'a str) -> Self {
        let (lines, description) = (Plain::lines(lines), Plain::line(""));
        Self::Art(Art { role: ArtRole::Figure, lines, description, svg })
    }

    /// A link to another page.
    pub(crate) fn link(label: impl Into<Cow<'a, str>>, target: Target<'a>) -> Self {
        Self::link_as(LinkRole::Page, label, target)
    }

    pub(crate) fn link_as(
        role: LinkRole,
        label: impl Into<Cow<'a, str>>,
        target: Target<'a>,
    ) -> Self {
        Self::Link(Link { role, label: label.into(), target })
    }
}

/// The lines that these items take on a Gopher client's screen.
pub(crate) fn lines_of(items: &[Item<'_>]) -> usize {
    let mut total = 0;
    for item in items {
        total += match item {
            Item::Art(art) => art.lines.as_str().lines().count(),
            Item::Text(_) | Item::Link(_) => 1,
        };
    }
    total
}

/// One line, or where a dialect wraps text itself, one paragraph.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Text<'a> {
    pub(crate) role: TextRole<'a>,
    pub(crate) words: Plain<'a>,
    /// What follows the words, if anything. A browser sets it smaller.
    pub(crate) detail: Plain<'a>,
}

impl Text<'_> {
    pub(crate) fn is_heading(&self) -> bool {
        matches!(self.role, TextRole::Heading | TextRole::Hint(_))
    }

    /// The words and the detail together.
    pub(crate) fn line(&self) -> Cow<'_, str> {
        let (words, detail) = (self.words.as_str(), self.detail.as_str());
        if detail.is_empty() {
            return words.into();
        }
        [words, if self.is_heading() { ": " } else { " " }, detail].concat().into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextRole<'a> {
    Prose,
    /// It names the page, or a part of it.
    Heading,
    /// It is the heading of this hint's page.
    Hint(Hint),
    /// It is the operator's.
    Story,
    /// It tells how the level is played.
    Rule,
    /// It stands in place of a move that is not offered.
    Barred(Move),
    /// It announces the exit of this level, which so many moves can reach.
    Exit {
        level: LevelNumber,
        fewest_moves: u32,
    },
    /// It announces a capture.
    Caught,
    /// It gives this finish code.
    Code(&'a str),
    /// It is a part of a past day's answer.
    Solution,
}

/// Lines whose spacing matters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Art<'a> {
    pub(crate) role: ArtRole,
    pub(crate) lines: Plain<'a>,
    /// The same in words for those who cannot see it, or empty.
    pub(crate) description: Plain<'a>,
    /// The same drawn for a browser, or empty. It is Warren's own markup, on one line.
    pub(crate) svg: &'a str,
}

impl Art<'_> {
    /// What a Gopher menu has at the end of one of its lines. The operator's art stays as it is.
    pub(super) fn padding(&self, line: &str) -> &'static str {
        if self.role == ArtRole::Figure { "" } else { missing_run(line) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ArtRole {
    /// A banner, or a drawing on the about page.
    Figure,
    /// A room's map, or its view ahead for a player who faces this way.
    Board { facing: Option<Direction> },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Link<'a> {
    pub(crate) role: LinkRole,
    /// Warren's own words, but for a day's title, which is [`Plain`] too.
    pub(crate) label: Cow<'a, str>,
    pub(crate) target: Target<'a>,
}

/// A link that is read is only a `Page` or a `Document`. Its label and its target tell the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkRole {
    /// It makes a move.
    Move(Label),
    /// It leads to the room's hint.
    Hint,
    /// It leads to the level's first page.
    Start,
    /// It leads to the about page.
    About,
    /// It is what a player does next, after a win.
    Onward,
    /// It leads to the day that an archive's index puts first.
    NewestDay(Option<BuildId>),
    /// It leads to one of the index's other days.
    EarlierDay(Option<BuildId>),
    /// It leads to a day whose solution follows it.
    Solved,
    /// It leads to any other page.
    Page,
    /// It leads to any other file that is not a page.
    Document,
}

/// Where a link leads. Each dialect spells that in its own way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target<'a> {
    /// The address of a directory, or the path of a file, from the top of the site.
    Inside(Cow<'a, str>),
    /// A selector from the server's root, or a URL.
    Outside(Cow<'a, str>),
}

impl<'a> Target<'a> {
    pub(crate) fn inside(path: impl Into<Cow<'a, str>>) -> Self {
        Self::Inside(path.into())
    }

    pub(crate) fn as_inside(&self) -> Option<&str> {
        match self {
            Self::Inside(path) => Some(path),
            Self::Outside(_) => None,
        }
    }

    pub(crate) fn borrowed(&self) -> Target<'_> {
        match self {
            Self::Inside(path) => Target::Inside(Cow::Borrowed(path)),
            Self::Outside(place) => Target::Outside(Cow::Borrowed(place)),
        }
    }

    pub(crate) fn into_owned(self) -> Target<'static> {
        match self {
            Self::Inside(path) => Target::Inside(path.into_owned().into()),
            Self::Outside(place) => Target::Outside(place.into_owned().into()),
        }
    }
}

/// Room for a page with a map of the default size.
const USUAL_LINES: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Line<'a> {
    Text(Cow<'a, str>),
    Link(Link<'a>),
    /// A line in none of the forms that Warren writes.
    Foreign(&'a str),
}

impl<'a> Line<'a> {
    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a line that has this margin of spaces. Some daemons trim its end, so this does too.
    pub(crate) fn after_margin(&self, margin: &str) -> Option<&str> {
        let (start, rest) = self.as_text()?.split_at_checked(margin.len())?;
        if start.trim_ascii().is_empty() { Some(rest.trim_ascii_end()) } else { None }
    }

    pub(crate) fn as_link(&self) -> Option<&Link<'a>> {
        match self {
            Self::Link(link) => Some(link),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ParsedFile<'a> {
    pub(crate) lines: Vec<Line<'a>>,
    /// The drawing of its board for a browser, or empty.
    pub(crate) svg: &'a str,
    /// The server that its first link names.
    pub(crate) server: Option<Server>,
    /// Whether some other link names another.
    pub(crate) has_two_servers: bool,
    has_link: bool,
}

impl<'a> ParsedFile<'a> {
    pub(super) fn new() -> Self {
        Self {
            lines: Vec::with_capacity(USUAL_LINES),
            svg: "",
            server: None,
            has_two_servers: false,
            has_link: false,
        }
    }

    pub(super) fn add_text(&mut self, text: impl Into<Cow<'a, str>>) {
        self.lines.push(Line::Text(text.into()));
    }

    pub(super) fn add_link(&mut self, link: Link<'a>, server: Option<Server>) {
        if self.has_link {
            self.has_two_servers |= server != self.server;
        } else {
            (self.has_link, self.server) = (true, server);
        }
        self.lines.push(Line::Link(link));
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = &Link<'a>> {
        self.lines.iter().filter_map(Line::as_link)
    }
}

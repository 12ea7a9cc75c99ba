//! What stands between a style and a dialect: the items that are written, and the lines that are
//! read back.

use std::borrow::Cow;

use super::Plain;
use crate::puzzle::Move;

/// All text in an item is [`Plain`], so no words can become a directive in any dialect.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Item<'a> {
    /// One line that names the page, or a part of it.
    Heading(Plain<'a>),
    /// One line, or where a dialect wraps text itself, one paragraph.
    Text(Plain<'a>),
    /// Lines whose spacing matters, and the same in words for those who cannot see them.
    Art {
        lines: Plain<'a>,
        description: Plain<'a>,
        /// The same drawn for a browser, or empty. It is Warren's own markup, on one line.
        svg: &'a str,
    },
    Link(Link<'a>),
}

impl<'a> Item<'a> {
    pub(crate) fn heading(line: impl Into<Cow<'a, str>>) -> Self {
        Self::Heading(Plain::line(line))
    }

    pub(crate) fn text(line: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(Plain::line(line))
    }

    pub(crate) fn blank() -> Self {
        Self::text("")
    }

    /// Each of the lines ends in a line feed.
    pub(crate) fn art(lines: &'a str, description: &'a str, svg: &'a str) -> Self {
        Self::Art { lines: Plain::lines(lines), description: Plain::line(description), svg }
    }

    /// A link to another page.
    pub(crate) fn link(label: impl Into<Cow<'a, str>>, target: Target<'a>) -> Self {
        Self::link_as(Role::Page, label, target)
    }

    pub(crate) fn link_as(role: Role, label: impl Into<Cow<'a, str>>, target: Target<'a>) -> Self {
        Self::Link(Link { role, label: label.into(), target })
    }
}

/// The lines that these items take on a Gopher client's screen.
pub(crate) fn lines_of(items: &[Item<'_>]) -> usize {
    let mut total = 0;
    for item in items {
        total += match item {
            Item::Art { lines, .. } => lines.as_str().lines().count(),
            Item::Heading(_) | Item::Text(_) | Item::Link(_) => 1,
        };
    }
    total
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Link<'a> {
    pub(crate) role: Role,
    /// Always Warren's own words: daemons disagree on how a gph label escapes `|`.
    pub(crate) label: Cow<'a, str>,
    pub(crate) target: Target<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It makes this move. A link that is read has the role `Page` instead; its label tells.
    Move(Move),
    /// It is what a player does next, after a win.
    Onward,
    /// It leads to the day that an archive's index puts first.
    Today,
    /// It leads to a day whose solution follows it.
    Solved,
    /// It leads to any other page.
    Page,
    /// It leads to a file that is not a page.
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

/// The server that Gopher links name, where the daemon does not fill it in. A port cannot be given
/// alone: gophernicus takes an empty host field for an empty host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Server {
    pub(crate) host: String,
    pub(crate) port: Option<u16>,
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
    /// The words for its last picture, in the dialects that have them.
    pub(crate) description: Cow<'a, str>,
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
            description: Cow::Borrowed(""),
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

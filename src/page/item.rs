//! What a style makes of a page, and a dialect turns into bytes.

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
    pub(crate) fn art(lines: &'a str, description: &'a str) -> Self {
        Self::Art { lines: Plain::lines(lines), description: Plain::line(description) }
    }

    /// A link to another page.
    pub(crate) fn link(label: impl Into<Cow<'a, str>>, target: Target<'a>) -> Self {
        Self::Link(Link { role: Role::Page, label: label.into(), target })
    }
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
    /// It leads to another page.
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

//! A file as a dialect reads it: lines and links, not yet told apart into the parts of a page.

use std::borrow::Cow;

use super::{Link, Server};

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
pub(crate) struct Sheet<'a> {
    pub(crate) lines: Vec<Line<'a>>,
    /// The words for its last picture, in the dialects that have them.
    pub(crate) description: Cow<'a, str>,
    /// The server that its first link names.
    pub(crate) server: Option<Server>,
    /// Whether some other link names another.
    pub(crate) has_two_servers: bool,
    has_link: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn new() -> Self {
        Self {
            lines: Vec::with_capacity(USUAL_LINES),
            description: Cow::Borrowed(""),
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

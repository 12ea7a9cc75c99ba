//! A menu as typed items. Only a dialect turns one into bytes, so no text can become a directive.

use super::{Host, Selector};

pub(crate) type Menu = Vec<Item>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Item {
    Text(Line),
    /// Many text lines at once, which saves a map an allocation for each. Never read back as one.
    Block(Block),
    Link(Link),
    /// A line that was read and is in none of the forms that Warren writes.
    Other(Line),
}

impl Item {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(Line::new(text.into()))
    }

    pub(crate) fn blank() -> Self {
        Self::text(String::new())
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(line) => Some(line.as_str()),
            _ => None,
        }
    }

    pub(crate) fn as_link(&self) -> Option<&Link> {
        match self {
            Self::Link(link) => Some(link),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) kind: Kind,
    /// Always the program's own words: daemons disagree on how a gph label escapes `|`.
    pub(crate) label: Line,
    pub(crate) selector: Selector,
    /// `None` leaves it to the daemon.
    pub(crate) server: Option<Server>,
}

/// The item types that Warren links to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Document,
    Menu,
}

impl Kind {
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Document => "0",
            Self::Menu => "1",
        }
    }

    /// The kind that a line starts with, and the rest of the line.
    pub(super) fn split(line: &str) -> Option<(Self, &str)> {
        [Self::Document, Self::Menu]
            .into_iter()
            .find_map(|kind| Some((kind, line.strip_prefix(kind.code())?)))
    }
}

/// A port cannot be given alone: gophernicus takes an empty host field for an empty host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Server {
    pub(crate) host: Host,
    pub(crate) port: Option<u16>,
}

/// One line of text, with no control character and no trailing space.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Line(String);

impl Line {
    /// Tabs become the spaces that an editor shows, and other control characters one space.
    pub(crate) fn new(mut text: String) -> Self {
        if !is_plain(&text, b' ') {
            let mut column = 0;
            let widen = |character: char| {
                let width = if character == '\t' { 8 - column % 8 } else { 1 };
                column += width;
                let breaks = character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
                std::iter::repeat_n(if breaks { ' ' } else { character }, width)
            };
            text = text.chars().flat_map(widen).collect();
        }
        text.truncate(text.trim_end().len());
        Self(text)
    }

    /// The text as a line, if it is one as it stands.
    pub(super) fn exactly(text: &str) -> Option<Self> {
        let line = Self::new(text.to_owned());
        (line.0 == text).then_some(line)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Lines of text, with no control character but the line feeds between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Block(String);

impl Block {
    pub(crate) fn new(text: String) -> Self {
        if is_plain(&text, b'\n') {
            return Self(text);
        }
        Self(
            text.lines().flat_map(|line| [Line::new(line.to_owned()).0, "\n".to_owned()]).collect(),
        )
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }
}

/// Whether the text is printable ASCII, `also` aside. A fold, unlike `all`, is vectorised.
fn is_plain(text: &str, also: u8) -> bool {
    text.bytes().fold(true, |plain, byte| plain & (matches!(byte, b' '..=b'~') || byte == also))
}

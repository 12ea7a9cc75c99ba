//! Text that is safe on a page, and how prose is broken into lines.

use std::borrow::Cow;

use textwrap::WordSplitter;

use crate::words::PAGE_WIDTH;

/// Sets the operator's words off from Warren's, so that a player cannot take one for the other.
const INDENT: &str = "  ";

/// What makes Lagrange take a line for a part of a drawing; see [`missing_run`].
pub(super) const RUN_OF_SPACES: &str = "   ";

/// Text with no control character, so that it cannot start a line or a field of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Plain<'a>(Cow<'a, str>);

impl<'a> Plain<'a> {
    /// One line with no trailing space. Tabs become the spaces that an editor shows, and other
    /// control characters one space.
    pub(crate) fn line(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        if is_printable(&text, b' ') && !text.ends_with(' ') {
            return Self(text);
        }
        let mut line = String::with_capacity(text.len());
        let mut column = 0;
        for character in text.chars() {
            let width = if character == '\t' { 8 - column % 8 } else { 1 };
            let breaks = character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
            line.extend(std::iter::repeat_n(if breaks { ' ' } else { character }, width));
            column += width;
        }
        line.truncate(line.trim_end().len());
        Self(line.into())
    }

    /// Lines that each end in a line feed. A map is checked in one pass this way.
    pub(crate) fn lines(text: &'a str) -> Self {
        if is_printable(text, b'\n') {
            return Self(text.into());
        }
        let mut block = String::with_capacity(text.len());
        for line in text.split_terminator('\n') {
            block.extend([Plain::line(line).as_str(), "\n"]);
        }
        Self(block.into())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn into_string(self) -> String {
        self.0.into_owned()
    }
}

/// Whether the text is printable ASCII, `also` aside. A fold, unlike `all`, is vectorised.
fn is_printable(text: &str, also: u8) -> bool {
    text.bytes().fold(true, |plain, byte| plain & (matches!(byte, b' '..=b'~') || byte == also))
}

/// The pieces between each separator and the next. For short ones `str::split` is slow to start.
pub(super) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    pieces(text, memchr::memchr_iter(separator, text.as_bytes()).chain([text.len()]))
}

/// The lines of a text, without their line feeds. On short lines this is several times as fast as
/// `str::lines`, and every page passes through it.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    pieces(text, memchr::memchr_iter(b'\n', text.as_bytes()))
}

/// The text up to each of these ends, at which a separator of one byte is left out.
fn pieces(text: &str, ends: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let mut start = 0;
    ends.map(move |end| {
        let piece = &text[start..end];
        start = end + 1;
        piece
    })
}

/// Where the lines of prose break.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Wrapping {
    /// At spaces alone, so that a URL stays whole.
    AtSpaces,
    /// Nowhere: Gemini clients and browsers fit a paragraph to the screen themselves.
    Never,
}

impl Wrapping {
    /// One paragraph as lines that fit a page.
    pub(crate) fn wrap(self, prose: &str) -> Vec<Cow<'_, str>> {
        self.wrap_to(prose, PAGE_WIDTH)
    }

    /// The same, leaving room to [`indent`] them.
    pub(crate) fn wrap_indented(self, prose: &str) -> Vec<Cow<'_, str>> {
        self.wrap_to(prose, PAGE_WIDTH - INDENT.len())
    }

    /// Adds one paragraph to lines that each end in a line feed.
    pub(crate) fn add(self, prose: &str, lines: &mut String) {
        lines.reserve(prose.len() + 1);
        if self.keeps_whole(prose, PAGE_WIDTH) {
            return lines.extend([prose, "\n"]);
        }
        for line in self.wrap(prose) {
            lines.extend([&line, "\n"]);
        }
    }

    fn keeps_whole(self, prose: &str, width: usize) -> bool {
        self == Self::Never || prose.len() <= width
    }

    fn wrap_to(self, prose: &str, width: usize) -> Vec<Cow<'_, str>> {
        if self.keeps_whole(prose, width) {
            return vec![prose.into()];
        }
        // Scripts without spaces must still be broken, so only a URL may overrun the page.
        let options = textwrap::Options::new(width)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(!prose.contains("://"));
        textwrap::wrap(prose, options)
    }
}

pub(crate) fn indent(line: &str) -> String {
    [INDENT, line].concat().trim_end().to_owned()
}

/// Sets a margin before each line of a drawing.
pub(super) fn with_margin(drawing: String, margin: &str) -> String {
    if margin.is_empty() {
        return drawing;
    }
    let mut padded = String::new();
    for line in split_lines(&drawing) {
        padded.extend([margin, line, "\n"]);
    }
    padded
}

/// Lagrange sets a Gopher menu's drawings in a smaller type than its prose, and sorts each line by
/// itself. This is what a line of a drawing needs at its end to have the run that Lagrange looks for.
pub(super) fn missing_run(line: &str) -> &'static str {
    if lacks_a_run(line) { RUN_OF_SPACES } else { "" }
}

fn lacks_a_run(line: &str) -> bool {
    for three in line.as_bytes().windows(3) {
        if three == RUN_OF_SPACES.as_bytes() || three.iter().all(|symbol| b"_-|".contains(symbol)) {
            return false;
        }
    }
    !line.is_empty()
}

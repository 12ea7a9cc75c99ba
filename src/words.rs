//! Small helpers for the text that people write and read.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

/// The columns that UMN gopher shows on an 80-column terminal; other clients show more.
pub(crate) const PAGE_WIDTH: usize = 67;

/// The lines of a page that lynx shows on the first screen of a 24-line terminal.
pub(crate) const PAGE_HEIGHT: usize = 18;

/// A number with its noun: `1 move`, `2 moves`, `3 directories`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match (number.into(), noun.strip_suffix("ory")) {
        (1, _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{number} {stem}ories"),
        (number, None) => format!("{number} {noun}s"),
    }
}

/// Appends the text that every page has. With `write!`, formatting would take most of the time.
pub(crate) trait Append {
    fn words(&mut self, words: &str) -> &mut Self;
    fn number(&mut self, number: u32) -> &mut Self;
}

impl Append for String {
    #[inline]
    fn words(&mut self, words: &str) -> &mut Self {
        self.push_str(words);
        self
    }

    #[inline]
    fn number(&mut self, number: u32) -> &mut Self {
        match char::from_digit(number, 10) {
            Some(digit) => self.push(digit),
            None => self.push_str(itoa::Buffer::new().format(number)),
        }
        self
    }
}

/// The first few items, each on a new line, and a count of the rest.
pub fn list(items: &[impl Display]) -> String {
    const SHOWN: usize = 10;
    let mut lines = vec![String::new()];
    lines.extend(items.iter().take(SHOWN).map(ToString::to_string));
    if items.len() > SHOWN {
        lines.push(format!("and {} more", items.len() - SHOWN));
    }
    lines.join("\n  ")
}

/// The known name that is the fewest typos away from a word, if that is at most `most_typos`.
/// The first wins a tie.
pub fn nearest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    most_typos: usize,
) -> Option<&'a str> {
    let typos = |name: &&str| strsim::damerau_levenshtein(word, name);
    known.into_iter().min_by_key(typos).filter(|name| typos(name) <= most_typos)
}

pub(crate) const ENTITIES: [(char, &str); 4] =
    [('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('&', "&amp;")];

/// Adds text with no control characters to HTML or XML, as the content of an element or an attribute.
pub(crate) fn write_escaped(text: &str, file: &mut String) {
    // Most text has nothing to escape, and a fold, unlike `any`, is vectorised.
    let is_special = |byte| matches!(byte, b'<' | b'>' | b'"' | b'&');
    if !text.bytes().fold(false, |found, byte| found | is_special(byte)) {
        return file.push_str(text);
    }
    for character in text.chars() {
        match ENTITIES.iter().find(|(special, _)| *special == character) {
            Some((_, entity)) => file.push_str(entity),
            None => file.push(character),
        }
    }
}

/// The same as a string. XML cannot hold the two noncharacters in any form.
pub(crate) fn for_xml(text: &str) -> String {
    let mut escaped = String::new();
    write_escaped(&text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"), &mut escaped);
    escaped
}

/// The lines of a text as any editor saves it: with or without a byte-order mark, and with LF,
/// CRLF or CR line ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}

/// `a`, `a and b`, or `a, b and c`.
pub fn and_list(items: &[impl AsRef<str>]) -> String {
    let mut list = String::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            list += if index + 1 == items.len() { " and " } else { ", " };
        }
        list += item.as_ref();
    }
    list
}

/// A word as it can be typed in a shell. shlex alone would also quote harmless words, such as
/// `--chmod=D755,F644`.
pub fn for_shell(word: &str) -> Cow<'_, str> {
    let is_plain =
        word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_=,./:@+".contains(&byte));
    if is_plain && !word.is_empty() {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or(word.into())
}

pub(crate) const ESCAPE: char = '\u{1b}';
/// Far wider than any art, so that a short sequence cannot ask for a huge line.
const LONGEST_SKIP: u16 = 255;

/// What a terminal would show of a text, without its colours. A sequence that is never closed
/// costs only the rest of its line.
pub(crate) fn without_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains(ESCAPE) {
        return Cow::Borrowed(text);
    }
    let mut shown = VisibleText(String::new());
    for line in text.split_inclusive(['\n', '\r']) {
        let words = line.trim_end_matches(['\n', '\r']);
        let mut parser = Parser::<DefaultCharAccumulator>::new();
        for byte in words.bytes() {
            parser.advance(&mut shown, byte);
        }
        shown.0 += &line[words.len()..];
    }
    Cow::Owned(shown.0)
}

struct VisibleText(String);

impl Perform for VisibleText {
    fn print(&mut self, character: char) {
        self.0.push(character);
    }

    fn execute(&mut self, control: u8) {
        self.0.push(char::from(control));
    }

    /// ANSI art draws its spaces by moving the cursor forward.
    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        if action == b'C' {
            let columns = parameters.iter().flatten().next().copied().unwrap_or(1);
            self.0.push_str(&" ".repeat(columns.clamp(1, LONGEST_SKIP).into()));
        }
    }
}

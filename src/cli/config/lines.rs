//! Splits a config's lines into keys and values.

use crate::cli::console::excerpt;
use crate::cli::failure::refuse;
use crate::cli::settings::{FileLine, KeyStyle};
use crate::cli::text_file::TextFile;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// One `KEY=VALUE`, without its quotes and its comment.
#[derive(Debug)]
pub(super) struct Pair<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a str,
    pub(super) place: FileLine,
}

pub(super) fn pairs(file: &TextFile) -> anyhow::Result<Vec<Pair<'_>>> {
    let mut pairs = Vec::new();
    for (text, line) in file.text.lines().zip(1..) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let halves = text.split_once('=');
        // A value is checked only if its key is used.
        file.check(halves.map_or(text, |(key, _)| key), line)?;
        let place = FileLine { file: file.path.clone(), line, style: KeyStyle::Config };
        match halves {
            Some((key, value)) if !key.is_empty() && uncommented(key) == key.trim() => {
                pairs.push(Pair { key: unquoted(key), value: unquoted(value), place });
            }
            _ => refuse!(
                "{place}: {} is not KEY=VALUE: add a key and `=`, or start the line with `#`",
                excerpt(text)
            ),
        }
    }
    Ok(pairs)
}

/// Quotes count only around a whole value, so an apostrophe in a title is just text.
fn unquoted(text: &str) -> &str {
    for (open, close) in QUOTES {
        let Some(inner) = text.trim_start().strip_prefix(open) else { continue };
        for (at, quote) in inner.match_indices(close) {
            let rest = inner[at + quote.len()..].trim_start();
            if rest.is_empty() || rest.starts_with('#') {
                return &inner[..at];
            }
        }
    }
    uncommented(text)
}

fn uncommented(text: &str) -> &str {
    for (at, _) in text.match_indices('#') {
        if text[..at].ends_with(char::is_whitespace) {
            return text[..at].trim();
        }
    }
    text.trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> TextFile {
        TextFile::decode(text.as_bytes(), "c".as_ref(), warren::Setting::Config)
    }

    #[test]
    fn values_lose_their_quotes_and_comments_and_nothing_else() {
        for (line, value) in [
            ("K = a b  ", "a b"),
            ("K=a # note", "a"),
            ("K= # note", ""),
            ("K=#1", "#1"),
            ("K=a#b", "a#b"),
            ("K=a=b", "a=b"),
            ("K=\"a # b\" # it's \"so\"", "a # b"),
            ("K=' a '", " a "),
            ("K=“a”", "a"),
            ("K=Ada's maze # Bo's", "Ada's maze"),
            ("K='Tis a maze", "'Tis a maze"),
        ] {
            let file = file(line);
            let pair = pairs(&file).unwrap().remove(0);
            assert_eq!((pair.key, pair.value), ("K", value), "{line}");
        }
    }

    #[test]
    fn a_line_needs_a_key_and_an_equals_sign_outside_its_comment() {
        for line in ["WIDTH 5", "=5", "[maze]", "WIDTH # =5"] {
            assert!(pairs(&file(line)).is_err(), "{line}");
        }
        assert!(pairs(&file("  # WIDTH=5")).unwrap().is_empty());
    }
}

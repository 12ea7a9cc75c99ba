//! The lines of a config: `KEY=VALUE`, comments and quotes.

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum ConfigLine<'a> {
    Blank,
    Pair {
        key: &'a str,
        value: &'a str,
    },
    /// It has no `=`, or nothing before it.
    Malformed,
}

pub(super) fn parse(line: &str) -> ConfigLine<'_> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if line.is_empty() || line.starts_with('#') {
        return ConfigLine::Blank;
    }
    match line.split_once('=') {
        Some((key, value)) if !key.is_empty() && uncommented(key) == key.trim() => {
            ConfigLine::Pair { key: unquoted(key), value: unquoted(value) }
        }
        _ => ConfigLine::Malformed,
    }
}

/// Quotes count only around a whole value, so an apostrophe in a title is just text.
fn unquoted(text: &str) -> &str {
    let quoted = QUOTES.into_iter().find_map(|(open, close)| {
        let inner = text.trim_start().strip_prefix(open)?;
        let ends_value = |&(at, quote): &(usize, &str)| {
            let rest = inner[at + quote.len()..].trim_start();
            rest.is_empty() || rest.starts_with('#')
        };
        inner.match_indices(close).find(ends_value).map(|(at, _)| &inner[..at])
    });
    quoted.unwrap_or_else(|| uncommented(text))
}

fn uncommented(text: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| text[..at].ends_with(char::is_whitespace);
    text.match_indices('#').find(starts_comment).map_or(text, |(at, _)| &text[..at]).trim()
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(parse(line), ConfigLine::Pair { key: "K", value }, "{line}");
        }
    }

    #[test]
    fn a_line_needs_a_key_and_an_equals_sign_outside_its_comment() {
        for line in ["WIDTH 5", "=5", "[maze]", "WIDTH # =5"] {
            assert_eq!(parse(line), ConfigLine::Malformed, "{line}");
        }
        assert_eq!(parse("  # WIDTH=5"), ConfigLine::Blank);
    }
}

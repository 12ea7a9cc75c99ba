//! Finds the lines and the links of a web page.
//!
//! Each element has a line of its own, so this needs no HTML parser: it has to understand only what
//! Warren writes.

use std::borrow::Cow;

use super::{HEAD, INDEX, SCRIPT, STYLESHEET};
use crate::address::Address;
use crate::page::dialect::relative;
use crate::page::text::split;
use crate::page::{Label, Line, Link, LinkRole, ParsedFile, Target, names, split_lines, svg};
use crate::words::ENTITIES;

/// How the lines begin that have no text and no link.
const FRAMEWORK: [&str; 10] = [
    "</",
    "<div class=",
    "<nav ",
    "<title>",
    "<body>",
    "<main>",
    "<main data-",
    "<details ",
    "<summary>",
    "<meta ",
];

pub(super) fn page<'a>(file: &'a str, address: &Address) -> ParsedFile<'a> {
    let mut parsed = ParsedFile::new();
    let mut is_in_art = false;
    for line in split_lines(file.strip_prefix(HEAD).unwrap_or(file)) {
        if line.starts_with("<pre") || line == "</pre>" {
            is_in_art = line != "</pre>";
        } else if is_in_art || line.is_empty() || begins_with_any(line, &["<p", "<h1", "<h2"]) {
            parsed.add_text(shown(line));
        } else if let Some(link) = read_link(line, address) {
            parsed.add_link(link, None);
        } else if line.starts_with("<svg ") && svg::is_drawing(line) {
            parsed.svg = line;
        } else if !begins_with_any(line, &FRAMEWORK) && !loads_a_shared_file(line, address) {
            parsed.lines.push(Line::Foreign(line));
        }
    }
    parsed
}

fn begins_with_any(line: &str, openings: &[&str]) -> bool {
    openings.iter().any(|opening| line.starts_with(opening))
}

fn loads_a_shared_file(line: &str, address: &Address) -> bool {
    let (url, file) = if line.starts_with("<link ") {
        (attribute(line, " href="), STYLESHEET)
    } else if line.starts_with("<script ") {
        (attribute(line, " src="), SCRIPT)
    } else {
        return false;
    };
    let Some(path) = url.and_then(|url| split(url, b'?').next()) else { return false };
    relative::read(path, address, INDEX) == Target::inside(file.name)
}

/// `None` unless the line is a link that does in a browser what its label says.
fn read_link<'a>(line: &'a str, address: &Address) -> Option<Link<'a>> {
    if !begins_with_any(line, &["<a class=", "<a href="]) {
        return None;
    }
    let (url, label) = (shown(attribute(line, " href=")?), shown(line));
    let target = relative::read(&url, address, INDEX);
    // From disk, a link to a directory gives a listing.
    let lacks_index = target.as_inside().is_some() && url.ends_with('/');
    // The keys and the pad go by a move's class.
    let class = if line.starts_with("<a class=") { attribute(line, " class=") } else { None };
    let has_right_class = class == Label::step_of(&label).map(names::room);
    if lacks_index || !has_right_class {
        return None;
    }
    Some(Link { role: LinkRole::Page, label, target })
}

/// The value of a tag's attribute, which is named with its `=`.
fn attribute<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    split(line, b'"').skip_while(|piece| !piece.ends_with(name)).nth(1)
}

/// What a browser shows of some markup: its text without the tags, and with the entities spelled out.
fn shown(mut markup: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed("");
    while !markup.is_empty() {
        if markup.starts_with('<') {
            markup = memchr::memchr(b'>', markup.as_bytes()).map_or("", |end| &markup[end + 1..]);
        } else if markup.starts_with('&') {
            let known = ENTITIES.into_iter().find(|(_, entity)| markup.starts_with(entity));
            let (symbol, entity) = known.unwrap_or(('&', "&"));
            text.to_mut().push(symbol);
            markup = &markup[entity.len()..];
        } else {
            let end = memchr::memchr2(b'&', b'<', markup.as_bytes()).unwrap_or(markup.len());
            // Most lines are one piece of text, which need not be copied.
            if text.is_empty() {
                text = markup[..end].into();
            } else {
                text.to_mut().push_str(&markup[..end]);
            }
            markup = &markup[end..];
        }
    }
    text
}

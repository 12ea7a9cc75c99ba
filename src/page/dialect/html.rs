//! `index.html`, with one stylesheet and one script for the whole site.
//!
//! Each element has a line of its own, so the reader needs no HTML parser: it has to understand
//! only what the writer writes.

mod part;

use std::borrow::Cow;

use textwrap::core::display_width;

use self::part::Part;
use super::{Place, SharedFile, Syntax, relative};
use crate::draw::{Scene, prose};
use crate::page::text::{split, split_lines};
use crate::page::{Format, Item, Link, ParsedFile, Role, Target, names, svg, wording};
use crate::words::Append;

/// Links name it, since a browser that opens a directory from disk would list it.
const INDEX: &str = "index.html";
const STYLESHEET: SharedFile =
    SharedFile { name: "warren.css", content: include_str!("html/warren.css") };
const SCRIPT: SharedFile =
    SharedFile { name: "warren.js", content: include_str!("html/warren.js") };

/// A page's address is its secret, so no link may pass it on as a referrer.
const HEAD: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
    <meta name=\"robots\" content=\"noindex, nofollow\">\n\
    <meta name=\"referrer\" content=\"no-referrer\">\n";
const ENTITIES: [(char, &str); 4] = [('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('&', "&amp;")];
/// On a phone a map's letters are small, so the stylesheet picks out the player's.
const MARKED_PLAYER: &str = "<b>@</b>";

#[derive(Debug)]
pub(super) struct Html;

impl Syntax for Html {
    fn page_name(&self) -> &'static str {
        INDEX
    }

    fn about_name(&self) -> &'static str {
        "about.html"
    }

    fn shared_files(&self) -> &'static [SharedFile] {
        &[STYLESHEET, SCRIPT]
    }

    fn write(&self, items: &[Item<'_>], place: Place<'_>, file: &mut String) {
        let title = items.iter().position(|item| matches!(item, Item::Heading(_)));
        write_head(items, title, place, file);
        let mut open = Part::Loose;
        for (index, item) in items.iter().enumerate() {
            let part = if place.format >= Format::Three {
                open.next(item)
            } else {
                Part::in_format_2(items, index)
            };
            if part != open {
                open.close(file);
                part.open(file);
                open = part;
            }
            match item {
                Item::Heading(line) if Some(index) == title => {
                    write_element("h1", line.as_str(), file);
                }
                Item::Heading(line) => write_element("h2", line.as_str(), file),
                Item::Text(line) => write_text(line.as_str(), place.format, file),
                Item::Art { lines, description, svg } => {
                    if !svg.is_empty() {
                        file.extend([svg, "\n"]);
                    }
                    write_art(lines.as_str(), description.as_str(), place.format, file);
                }
                Item::Link(link) => write_link(link, place, file),
            }
        }
        open.close(file);
        file.push_str("</main>\n</body>\n</html>\n");
    }

    fn describe(&self, scene: &Scene<'_>) -> String {
        prose::describe(scene)
    }

    fn read<'a>(&self, file: &'a str, place: Place<'_>) -> ParsedFile<'a> {
        let mut parsed = ParsedFile::new();
        let mut is_in_art = false;
        for line in split_lines(file.strip_prefix(HEAD).unwrap_or(file)) {
            if line.starts_with("<pre") || line == "</pre>" {
                is_in_art = line != "</pre>";
                if is_in_art {
                    parsed.description = unescaped(attribute(line, " aria-label="));
                }
            } else if is_in_art || line.is_empty() {
                parsed.add_text(unescaped(line));
            } else if line.starts_with("<svg ") && svg::is_map(line) {
                parsed.svg = line;
            } else if line.starts_with("<a ") {
                let url = unescaped(attribute(line, " href="));
                let target = relative::read(&url, place.address, INDEX);
                parsed.add_link(Link { role: Role::Page, label: content(line), target }, None);
            } else if ["<p", "<h1>", "<h2>"].iter().any(|tag| line.starts_with(tag)) {
                parsed.add_text(content(line));
            }
        }
        parsed
    }
}

fn write_head(items: &[Item<'_>], title: Option<usize>, place: Place<'_>, file: &mut String) {
    file.push_str(HEAD);
    if let Some(Item::Heading(title)) = title.map(|index| &items[index]) {
        let news = if place.format >= Format::Three { part::news(items) } else { "" };
        file.words("<title>").words(news);
        write_escaped(title.as_str(), file);
        file.push_str("</title>\n");
    }
    file.push_str("<link rel=\"stylesheet\" href=\"");
    relative::write(&Target::inside(STYLESHEET.name), place.address, INDEX, file);
    file.push_str("\">\n<script defer src=\"");
    relative::write(&Target::inside(SCRIPT.name), place.address, INDEX, file);
    file.push_str("\"></script>\n</head>\n<body>\n<main>\n");
}

fn write_element(tag: &str, text: &str, file: &mut String) {
    file.extend(["<", tag, ">"]);
    write_escaped(text, file);
    file.extend(["</", tag, ">\n"]);
}

/// A line that stands in place of a move takes that move's place in the compass.
fn write_text(line: &str, format: Format, file: &mut String) {
    if line.is_empty() {
        return file.push('\n');
    }
    let step =
        if format >= Format::Three { part::missing_move(line) } else { wording::read_barred(line) };
    match step {
        Some(step) => file.extend(["<p class=\"", names::room(step), "\">"]),
        None => file.push_str("<p>"),
    }
    write_escaped(line, file);
    file.push_str("</p>\n");
}

/// The stylesheet fits art to the screen, and is told its size for that. Art with no description
/// is the operator's banner, which may well be words, so a screen reader is left to read it.
fn write_art(lines: &str, description: &str, format: Format, file: &mut String) {
    let (mut columns, mut rows) = (0, 0);
    for line in split_lines(lines) {
        columns = columns.max(width(line, format));
        rows += 1;
    }
    file.words("<pre style=\"--columns:").number(columns as u32);
    file.words(";--rows:").number(rows).words("\"");
    if description.is_empty() {
        file.push_str(">\n");
        write_escaped(lines, file);
    } else {
        file.push_str(" role=\"img\" aria-label=\"");
        write_escaped(description, file);
        file.push_str("\">\n");
        for (index, piece) in split(lines, b'@').enumerate() {
            if index > 0 {
                file.push_str(MARKED_PLAYER);
            }
            write_escaped(piece, file);
        }
    }
    file.push_str("</pre>\n");
}

fn width(line: &str, format: Format) -> usize {
    if line.is_ascii() {
        line.len()
    } else if format < Format::Three {
        // That format takes a wide character for a narrow one.
        line.chars().count()
    } else {
        display_width(line)
    }
}

/// A move's class is the name of its room, by which the stylesheet and the script know it.
fn write_link(link: &Link<'_>, place: Place<'_>, file: &mut String) {
    file.push_str("<a ");
    if let Role::Move(step) = link.role {
        file.extend(["class=\"", names::room(step), "\" "]);
    }
    file.push_str("href=\"");
    match &link.target {
        Target::Outside(url) => write_escaped(url, file),
        inside @ Target::Inside(_) => relative::write(inside, place.address, INDEX, file),
    }
    file.push_str("\">");
    write_escaped(&link.label, file);
    file.push_str("</a>\n");
}

fn write_escaped(text: &str, file: &mut String) {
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

/// The text without its entities, and without the markup round the player.
fn unescaped(mut text: &str) -> Cow<'_, str> {
    let mut plain = String::new();
    while let Some(index) = memchr::memchr2(b'&', b'<', text.as_bytes()) {
        let (before, rest) = text.split_at(index);
        let mut spellings = ENTITIES.into_iter().chain([('@', MARKED_PLAYER)]);
        // What the writer never writes is left, and so the page will not be written back the same.
        let Some((symbol, spelling)) = spellings.find(|(_, known)| rest.starts_with(known)) else {
            break;
        };
        plain.push_str(before);
        plain.push(symbol);
        text = &rest[spelling.len()..];
    }
    if plain.is_empty() { text.into() } else { (plain + text).into() }
}

/// The value of a tag's attribute, which is named with its `=`; empty if there is none.
fn attribute<'a>(line: &'a str, name: &str) -> &'a str {
    let mut pieces = split(line, b'"').skip_while(|piece| !piece.ends_with(name));
    pieces.nth(1).unwrap_or_default()
}

/// The text between the two tags of a line.
fn content(line: &str) -> Cow<'_, str> {
    let rest = split(line, b'>').nth(1).unwrap_or_default();
    unescaped(split(rest, b'<').next().unwrap_or_default())
}

//! `index.html`, with one stylesheet and one script for the whole site.
//!
//! Each part of a page has its role as a class or a `data-` attribute, so the script reads no sentence.

mod figure;
mod read;
mod section;

use std::sync::LazyLock;

use textwrap::core::display_width;
use twox_hash::XxHash3_64;

use self::figure::Kind;
use self::section::Section;
use super::{Place, SharedFile, Syntax, relative};
use crate::page::text::split;
use crate::page::{
    Art, ArtRole, BuildId, Item, Link, LinkRole, ParsedFile, Target, Text, TextRole, Whole, names,
    split_lines,
};
use crate::puzzle::Hint;
use crate::words::{Append, write_escaped};

/// Links name it, since a browser that opens a directory from disk would list it.
const INDEX: &str = "index.html";
const STYLESHEET: SharedFile =
    SharedFile { name: "warren.css", content: include_str!("html/warren.css") };
/// A browser loads no module from disk, so the parts are one script with one scope.
const SCRIPT: SharedFile = SharedFile {
    name: "warren.js",
    content: concat!(
        include_str!("html/script/parts.js"),
        include_str!("html/script/addresses.js"),
        include_str!("html/script/loading.js"),
        include_str!("html/script/builds.js"),
        include_str!("html/script/memory.js"),
        include_str!("html/script/game.js"),
        include_str!("html/script/history.js"),
        include_str!("html/script/actions.js"),
        include_str!("html/script/showing.js"),
        include_str!("html/script/cards.js"),
        include_str!("html/script/result.js"),
        include_str!("html/script/archive.js"),
        include_str!("html/script/motion.js"),
        include_str!("html/script/input.js"),
        include_str!("html/script/start.js"),
    ),
};
/// It follows the names of those two, so that no browser gives a page another release's.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let hash = XxHash3_64::oneshot([STYLESHEET.content, SCRIPT.content].concat().as_bytes());
    format!("?{:04x}", hash as u16)
});

/// A page's address is its secret, so no link may pass it on as a referrer.
const HEAD: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
    <meta name=\"robots\" content=\"noindex, nofollow\">\n\
    <meta name=\"referrer\" content=\"no-referrer\">\n";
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
        write_head(items, place, file);
        let (mut open, mut heading_tag) = (Section::Loose, "h1");
        for item in items {
            let section = Section::of(item);
            if section != open {
                open.close(file);
                section.open(file);
                open = section;
            }
            match item {
                Item::Text(text) if text.is_heading() => {
                    write_text(heading_tag, text, file);
                    heading_tag = "h2";
                }
                Item::Text(text) => write_text("p", text, file),
                Item::Art(art) => write_art(art, file),
                Item::Link(link) => write_link(link, place, file),
            }
        }
        open.close(file);
        file.push_str("</main>\n</body>\n</html>\n");
    }

    fn read<'a>(&self, file: &'a str, place: Place<'_>) -> ParsedFile<'a> {
        read::page(file, place.address)
    }
}

fn write_head(items: &[Item<'_>], place: Place<'_>, file: &mut String) {
    file.push_str(HEAD);
    for item in items {
        if let Item::Text(heading) = item
            && heading.is_heading()
        {
            let news = items.iter().find_map(|item| Section::of(item).news());
            file.words("<title>").words(news.unwrap_or_default());
            write_escaped(&heading.line(), file);
            file.push_str("</title>\n");
            break;
        }
    }
    if place.address.is_top() && items.iter().any(is_link_to_the_feed) {
        file.extend([
            "<link rel=\"alternate\" type=\"application/atom+xml\" href=\"",
            names::FEED,
            "\">\n",
        ]);
    }
    file.push_str("<link rel=\"stylesheet\" href=\"");
    relative::write(&Target::inside(STYLESHEET.name), place.address, INDEX, file);
    file.extend([&VERSION, "\">\n<script defer src=\""]);
    relative::write(&Target::inside(SCRIPT.name), place.address, INDEX, file);
    file.extend([&VERSION, "\"></script>\n</head>\n<body>\n<main"]);
    match place.whole {
        Some(&Whole::Site(build)) => write_build(build, file),
        Some(Whole::Archive { zone }) => file.extend([" data-zone=\"", zone, "\""]),
        None => {}
    }
    file.push_str(">\n");
}

fn write_build(BuildId(number): BuildId, file: &mut String) {
    file.words(" data-build=\"").number(number).words("\"");
}

fn is_link_to_the_feed(item: &Item<'_>) -> bool {
    matches!(item, Item::Link(link) if link.target.as_inside() == Some(names::FEED))
}

fn write_text(tag: &str, text: &Text<'_>, file: &mut String) {
    if text.words.as_str().is_empty() {
        return file.push('\n');
    }
    file.extend(["<", tag]);
    match text.role {
        // A line that stands in place of a move takes that move's place in the compass.
        TextRole::Barred(step) => file.extend([" class=\"", names::room(step), "\""]),
        TextRole::Hint(Hint::Try(step)) => file.extend([" data-move=\"", names::room(step), "\""]),
        _ => {}
    }
    file.push('>');
    write_escaped(text.words.as_str(), file);
    if !text.detail.as_str().is_empty() {
        // The detail gets a line of its own, so the colon is only for text browsers and speech.
        file.push_str(if text.is_heading() { "<span class=\"unseen\">: </span>" } else { " " });
        file.push_str("<small>");
        write_escaped(text.detail.as_str(), file);
        file.push_str("</small>");
    }
    file.extend(["</", tag, ">\n"]);
}

fn write_art(art: &Art<'_>, file: &mut String) {
    let (lines, description) = (art.lines.as_str(), art.description.as_str());
    if !art.svg.is_empty() {
        file.extend([art.svg, "\n"]);
    }
    let is_banner = art.role == ArtRole::Figure && art.svg.is_empty();
    if is_banner {
        for part in figure::parts(lines) {
            let section = Section::Class(if part.kind == Kind::Prose { "prose" } else { "art" });
            section.open(file);
            write_lines(&part.lines, description, file);
            section.close(file);
        }
    } else {
        write_lines(lines, description, file);
    }
}

/// The stylesheet fits lines to the screen, and is told their size for that. Those with no description
/// are the operator's banner, which may well be words, so a screen reader is left to read them.
fn write_lines(lines: &str, description: &str, file: &mut String) {
    let (mut columns, mut rows) = (0, 0);
    let is_ascii = lines.is_ascii();
    for line in split_lines(lines) {
        columns = columns.max(if is_ascii { line.len() } else { display_width(line) });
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

/// A move's class is the name of its room, by which the stylesheet and the script know it.
fn write_link(link: &Link<'_>, place: Place<'_>, file: &mut String) {
    file.push_str("<a ");
    if let LinkRole::Move(label) = link.role {
        file.extend(["class=\"", names::room(label.step), "\" "]);
        if label.is_back() {
            file.push_str("data-back ");
        }
        if label.moves() > 1 {
            file.words("data-moves=\"").number(label.moves()).words("\" ");
        }
    }
    file.push_str("href=\"");
    match &link.target {
        Target::Outside(url) => write_escaped(url, file),
        inside @ Target::Inside(_) => relative::write(inside, place.address, INDEX, file),
    }
    file.push('"');
    if let LinkRole::NewestDay(Some(build)) | LinkRole::EarlierDay(Some(build)) = link.role {
        write_build(build, file);
    }
    file.push('>');
    write_escaped(&link.label, file);
    file.push_str("</a>\n");
}

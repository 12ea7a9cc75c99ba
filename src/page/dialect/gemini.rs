//! `index.gmi`: gemtext, in which the first characters of a line give its type.

use super::{Place, Syntax, relative};
use crate::page::{Art, Item, Line, Link, LinkRole, ParsedFile, split_lines};

const HEADING: &str = "# ";
const LINK: &str = "=> ";
const FENCE: &str = "```";
/// What a line of text must not begin with.
const LINE_TYPES: [&str; 5] = ["=>", FENCE, "#", "*", ">"];

#[derive(Debug)]
pub(super) struct Gemini;

impl Syntax for Gemini {
    fn page_name(&self) -> &'static str {
        "index.gmi"
    }

    fn write(&self, items: &[Item<'_>], place: Place<'_>, file: &mut String) {
        let mut has_heading = false;
        for item in items {
            match item {
                Item::Text(text) if text.is_heading() => {
                    // Feed readers take the first-level heading for the page's title.
                    let lower = if has_heading { "#" } else { "" };
                    file.extend([lower, HEADING, &text.line(), "\n"]);
                    has_heading = true;
                }
                Item::Text(text) => write_line(&text.line(), &LINE_TYPES, file),
                Item::Art(Art { lines, description, .. }) => {
                    file.extend([FENCE, description.as_str(), "\n"]);
                    for line in split_lines(lines.as_str()) {
                        write_line(line, &[FENCE], file);
                    }
                    file.extend([FENCE, "\n"]);
                }
                Item::Link(link) => {
                    file.push_str(LINK);
                    relative::write(&link.target, place.address, "", file);
                    file.extend([" ", &link.label, "\n"]);
                }
            }
        }
    }

    fn read<'a>(&self, file: &'a str, place: Place<'_>) -> ParsedFile<'a> {
        let mut parsed = ParsedFile::new();
        let mut is_in_art = false;
        for line in split_lines(file) {
            if line.starts_with(FENCE) {
                is_in_art = !is_in_art;
            } else if is_in_art {
                parsed.add_text(unescaped(line, &[FENCE]));
            } else if let Some((url, label)) =
                line.strip_prefix(LINK).and_then(|link| link.split_once(' '))
            {
                let target = relative::read(url, place.address, "");
                parsed.add_link(Link { role: LinkRole::Page, label: label.into(), target }, None);
            } else if line.starts_with(LINK.trim_end()) {
                parsed.lines.push(Line::Foreign(line));
            } else if let Some(heading) = line.trim_start_matches('#').strip_prefix(' ')
                && line.starts_with('#')
            {
                parsed.add_text(heading);
            } else {
                parsed.add_text(unescaped(line, &LINE_TYPES));
            }
        }
        parsed
    }
}

/// Gemtext has no escapes, but a leading space makes any line text. One that already has spaces
/// gets another too, so that the reader can tell which to take off.
fn write_line(line: &str, types: &[&str], file: &mut String) {
    if looks_typed(line, types) {
        file.push(' ');
    }
    file.push_str(line);
    file.push('\n');
}

fn unescaped<'a>(line: &'a str, types: &[&str]) -> &'a str {
    line.strip_prefix(' ').filter(|rest| looks_typed(rest, types)).unwrap_or(line)
}

fn looks_typed(line: &str, types: &[&str]) -> bool {
    let bare = line.trim_start_matches(' ');
    types.iter().any(|start| bare.starts_with(start))
}

//! `gophermap`. Each line has one form that every tested daemon serves unchanged; most others break
//! on some daemon, and `docs/formats.md` lists them.

use std::borrow::Cow;

use super::{Place, Syntax};
use crate::draw::Style;
use crate::page::text::{split, split_lines};
use crate::page::{Item, Line, Link, ParsedFile, Role, Server, Target};

/// Ends a text line. A bare line could be a directive, and pygopherd mishandles an empty or a fake
/// selector.
const TEXT_FIELDS: &str = "\t/\tnull.host\t1";
/// The same without the server, so that a map's lines fit an 80-column editor.
const SHORT_TEXT_FIELDS: &str = "\t/";

#[derive(Debug)]
pub(super) struct Gophermap;

impl Syntax for Gophermap {
    fn page_name(&self) -> &'static str {
        "gophermap"
    }

    fn write(&self, items: &[Item<'_>], place: Place<'_>, file: &mut String) {
        // A daemon that needs `--host` would not fill in a text line's server either.
        let is_short = place.style != Style::Classic && place.server.is_none();
        for item in items {
            match item {
                Item::Heading(line) | Item::Text(line) => write_text(line.as_str(), is_short, file),
                Item::Art { lines, .. } => {
                    for line in split_lines(lines.as_str()) {
                        write_text(line, is_short, file);
                    }
                }
                Item::Link(link) => {
                    file.extend([item_type(link.role), &link.label, "\t"]);
                    write_selector(&link.target, place, file);
                    if let Some(server) = place.server {
                        file.extend(["\t", &server.host]);
                        if let Some(port) = server.port {
                            file.extend(["\t", &port.to_string()]);
                        }
                    }
                    file.push('\n');
                }
            }
        }
    }

    fn read<'a>(&self, file: &'a str, place: Place<'_>) -> ParsedFile<'a> {
        let mut parsed = ParsedFile::new();
        for line in split_lines(file) {
            if let Some(text) = read_text(line) {
                parsed.add_text(text);
            } else if let Some((item_type, fields)) = line.split_at_checked(1)
                && let Some((link, server)) = read_link(item_type, split(fields, b'\t'), place)
            {
                parsed.add_link(link, server);
            } else {
                parsed.lines.push(Line::Foreign(line));
            }
        }
        parsed
    }
}

fn write_text(line: &str, is_short: bool, file: &mut String) {
    file.push('i');
    file.push_str(line);
    // Each is copied in place only where its length is a constant.
    if is_short {
        file.push_str(SHORT_TEXT_FIELDS);
    } else {
        file.push_str(TEXT_FIELDS);
    }
    file.push('\n');
}

fn read_text(line: &str) -> Option<&str> {
    let line = line.strip_prefix('i')?;
    line.strip_suffix(SHORT_TEXT_FIELDS).or_else(|| line.strip_suffix(TEXT_FIELDS))
}

pub(super) fn item_type(role: Role) -> &'static str {
    if role == Role::Document { "0" } else { "1" }
}

/// Selectors are absolute, because daemons disagree about relative ones.
pub(super) fn write_selector(target: &Target<'_>, place: Place<'_>, file: &mut String) {
    match target {
        Target::Inside(path) => file.extend([place.base.as_str(), path]),
        Target::Outside(selector) => file.push_str(selector),
    }
}

/// Reads a label and a selector, and a host and a port if they follow.
pub(super) fn read_link<'a>(
    item_type: &str,
    mut fields: impl Iterator<Item = &'a str>,
    place: Place<'_>,
) -> Option<(Link<'a>, Option<Server>)> {
    let role = match item_type {
        "0" => Role::Document,
        "1" => Role::Page,
        _ => return None,
    };
    let (label, selector) = (Cow::from(fields.next()?), fields.next()?);
    let target = match selector.strip_prefix(place.base.as_str()) {
        Some(path) => Target::inside(path),
        None => Target::Outside(selector.into()),
    };
    let host = fields.next();
    let port = fields.next().map(str::parse).transpose().ok()?;
    Some((Link { role, label, target }, host.map(|host| Server { host: host.to_owned(), port })))
}

//! `gophermap`. Each line has one form that every tested daemon serves unchanged; most others break
//! on some daemon, and `docs/formats.md` lists them.

use std::borrow::Cow;

use super::{Place, Syntax};
use crate::page::text::split;
use crate::page::{Item, Line, Link, LinkRole, ParsedFile, Server, Target, split_lines};

/// Ends a text line. A bare line could be a directive, and pygopherd mishandles an empty or a fake
/// selector. With no server, a map's lines fit an 80-column editor.
const TEXT_FIELDS: &str = "\t/";
/// A daemon that needs `--host` does not fill in a text line's server either. Some clients look
/// such a name up, so it is a reserved one, which no one can own.
const NO_SERVER: &str = "\tnone.invalid\t1";

#[derive(Debug)]
pub(super) struct Gophermap;

impl Syntax for Gophermap {
    fn page_name(&self) -> &'static str {
        "gophermap"
    }

    fn write(&self, items: &[Item<'_>], place: Place<'_>, file: &mut String) {
        for item in items {
            match item {
                Item::Text(text) => write_text(&text.line(), "", place, file),
                Item::Art(art) => {
                    for line in split_lines(art.lines.as_str()) {
                        write_text(line, art.padding(line), place, file);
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
        let mut rest = file;
        // Most lines are text with no server, and one search finds both the text's end and the line's.
        while let Some(end) = memchr::memchr2(b'\t', b'\n', rest.as_bytes()) {
            let (first_field, after) = rest.split_at(end);
            if let Some(text) = first_field.strip_prefix('i')
                && let Some(next) =
                    after.strip_prefix(TEXT_FIELDS).and_then(|it| it.strip_prefix('\n'))
            {
                parsed.add_text(text);
                rest = next;
                continue;
            }
            let Some(line) = split_lines(rest).next() else { break };
            rest = &rest[line.len() + 1..];
            if let Some(text) = read_text_with_server(line) {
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

fn write_text(line: &str, padding: &str, place: Place<'_>, file: &mut String) {
    file.push('i');
    file.push_str(line);
    if !padding.is_empty() {
        file.push_str(padding);
    }
    file.push_str(TEXT_FIELDS);
    if place.server.is_some() {
        file.push_str(NO_SERVER);
    }
    file.push('\n');
}

/// The text of a line that names a server. It leads nowhere, so any will do.
fn read_text_with_server(line: &str) -> Option<&str> {
    let (text, fields) = line.strip_prefix('i')?.split_once('\t')?;
    if fields.starts_with("/\t") { Some(text) } else { None }
}

pub(super) fn item_type(role: LinkRole) -> &'static str {
    if matches!(role, LinkRole::About | LinkRole::Document) { "0" } else { "1" }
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
        "0" => LinkRole::Document,
        "1" => LinkRole::Page,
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

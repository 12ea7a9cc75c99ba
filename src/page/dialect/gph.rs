//! `index.gph`, which geomyidae and phd read.

use super::gophermap::{item_type, read_link, write_selector};
use super::{Place, Syntax};
use crate::page::{Item, Line, Link, ParsedFile, Server, split_lines};

/// The daemon puts its own host and port in place of these words.
const OWN_HOST: &str = "server";
const OWN_PORT: &str = "port";

#[derive(Debug)]
pub(super) struct Gph;

impl Syntax for Gph {
    fn page_name(&self) -> &'static str {
        "index.gph"
    }

    fn write(&self, items: &[Item<'_>], place: Place<'_>, file: &mut String) {
        let host = place.server.map_or(OWN_HOST, |server| &server.host);
        let port = place.server.and_then(|server| server.port).map(|port| port.to_string());
        for item in items {
            match item {
                Item::Text(text) => write_text(&text.line(), "", file),
                Item::Art(art) => {
                    for line in split_lines(art.lines.as_str()) {
                        write_text(line, art.padding(line), file);
                    }
                }
                Item::Link(link) => {
                    file.extend(["[", item_type(link.role), "|"]);
                    write_label(&link.label, file);
                    file.push('|');
                    write_selector(&link.target, place, file);
                    file.extend(["|", host, "|", port.as_deref().unwrap_or(OWN_PORT), "]\n"]);
                }
            }
        }
    }

    fn read<'a>(&self, file: &'a str, place: Place<'_>) -> ParsedFile<'a> {
        let mut parsed = ParsedFile::new();
        for line in split_lines(file) {
            if line.is_empty() {
                parsed.add_text(line);
            } else if let Some(text) = line.strip_prefix(' ') {
                parsed.add_text(text);
            } else if let Some((link, server)) = read_bracketed(line, place) {
                parsed.add_link(link, server);
            } else {
                parsed.lines.push(Line::Foreign(line));
            }
        }
        parsed
    }
}

/// A bar would end the label, and daemons disagree on how to escape one.
fn write_label(label: &str, file: &mut String) {
    if label.contains('|') {
        file.push_str(&label.replace('|', "/"));
    } else {
        file.push_str(label);
    }
}

/// The space keeps a line from being read as a link or a directive.
fn write_text(line: &str, padding: &str, file: &mut String) {
    if !line.is_empty() {
        file.extend([" ", line, padding]);
    }
    file.push('\n');
}

fn read_bracketed<'a>(line: &'a str, place: Place<'_>) -> Option<(Link<'a>, Option<Server>)> {
    let (item_type, mut fields) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('|')?;
    if let Some((rest, OWN_PORT)) = fields.rsplit_once('|') {
        fields = match rest.rsplit_once('|') {
            Some((without_host, OWN_HOST)) => without_host,
            _ => rest,
        };
    }
    read_link(item_type, fields.split('|'), place)
}

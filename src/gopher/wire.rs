//! Menus and documents as they cross the network (RFC 1436).

use super::dialect::{TEXT_FIELDS, read_link};
use super::{Format, Item, Kind, Line, Menu, Server};

/// A menu as a daemon sends it, with every link pointing at `server`.
pub(super) fn write_menu(mut menu: Menu, server: &Server) -> String {
    for item in &mut menu {
        if let Item::Link(link) = item {
            link.server = Some(server.clone());
        }
    }
    let mut lines = String::new();
    Format::Gophermap.write(&menu, &mut lines);
    lines.replace('\n', "\r\n") + ".\r\n"
}

pub(super) fn write_error(message: &str) -> String {
    format!("3{message}{TEXT_FIELDS}\r\n.\r\n")
}

/// The items of a reply, or the daemon's complaint if it begins with one.
pub(crate) fn read_menu(reply: &str) -> Result<Menu, Line> {
    let first_field = |line: &str| line.split('\t').next().unwrap_or_default().to_owned();
    if let Some(complaint) = reply.lines().next().and_then(|line| line.strip_prefix('3')) {
        return Err(Line::new(first_field(complaint)));
    }
    let item = |line: &str| match line.strip_prefix('i') {
        Some(text) => Item::text(first_field(text)),
        None => Kind::split(line)
            .and_then(|(kind, rest)| read_link(kind, rest.split('\t')))
            .map_or_else(|| Item::Other(Line::new(line.to_owned())), Item::Link),
    };
    Ok(reply.lines().take_while(|&line| line != ".").map(item).collect())
}

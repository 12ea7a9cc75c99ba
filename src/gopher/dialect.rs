//! The two file formats that daemons read menus from.
//!
//! Each item has one form that every tested daemon serves unchanged. Most others break on some
//! daemon; `docs/formats.md` lists them.

use super::{Host, Item, Kind, Line, Link, Menu, Selector, Server};
use crate::keyword::keyword_enum;

keyword_enum! {
    /// Which menu files a site has.
    pub enum Dialect {
        /// `gophermap`, which most daemons read.
        #[default]
        Gophermap = "gophermap",
        /// `index.gph`, for geomyidae and phd.
        Gph = "gph",
        /// Both files in every directory.
        Both = "both",
    }
}

impl Dialect {
    pub(crate) fn formats(self) -> &'static [Format] {
        match self {
            Self::Gophermap => &[Format::Gophermap],
            Self::Gph => &[Format::Gph],
            Self::Both => &[Format::Gophermap, Format::Gph],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Gophermap,
    Gph,
}

/// Ends a gophermap's text line. A bare line could be a directive, and pygopherd mishandles an
/// empty or a fake selector.
pub(super) const TEXT_FIELDS: &str = "\t/\tnull.host\t1";

impl Format {
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Gophermap => "gophermap",
            Self::Gph => "index.gph",
        }
    }

    /// Replaces `file` with the menu in this format.
    pub(crate) fn write(self, menu: &[Item], file: &mut String) {
        file.clear();
        for item in menu {
            self.write_item(item, file);
            file.push('\n');
        }
    }

    pub(super) fn write_item(self, item: &Item, file: &mut String) {
        match (self, item) {
            (Self::Gophermap, Item::Text(line) | Item::Other(line)) => {
                file.extend(["i", line.as_str(), TEXT_FIELDS]);
            }
            (Self::Gophermap, Item::Link(Link { kind, label, selector, server })) => {
                file.extend([kind.code(), label.as_str(), "\t", selector.as_str()]);
                if let Some(Server { host, port }) = server {
                    file.extend(["\t", host.as_str()]);
                    file.extend(port.map(|port| format!("\t{port}")));
                }
            }
            (Self::Gph, Item::Text(line) | Item::Other(line)) => {
                if !line.as_str().is_empty() {
                    file.extend([" ", line.as_str()]);
                }
            }
            (Self::Gph, Item::Link(Link { kind, label, selector, server })) => {
                let host = server.as_ref().map_or("server", |server| server.host.as_str());
                let port =
                    server.as_ref().and_then(|server| server.port).map(|port| port.to_string());
                let port = port.as_deref().unwrap_or("port");
                file.extend(["[", kind.code(), "|", label.as_str(), "|", selector.as_str()]);
                file.extend(["|", host, "|", port, "]"]);
            }
        }
    }

    /// Reads what [`write`](Self::write) wrote. Any other line becomes [`Item::Other`].
    pub(crate) fn read(self, file: &str) -> Menu {
        let item = |line: &str| {
            self.read_item(line).unwrap_or_else(|| Item::Other(Line::new(line.to_owned())))
        };
        file.split_terminator('\n').map(item).collect()
    }

    fn read_item(self, line: &str) -> Option<Item> {
        let text = match self {
            Self::Gophermap => {
                line.strip_prefix('i').and_then(|rest| rest.strip_suffix(TEXT_FIELDS))
            }
            Self::Gph => line.strip_prefix(' ').or(line.is_empty().then_some(line)),
        };
        if let Some(text) = text {
            return Some(Item::text(text)).filter(|item| item.as_text() == Some(text));
        }
        let link = match self {
            Self::Gophermap => {
                let (kind, rest) = Kind::split(line)?;
                read_link(kind, rest.split('\t'))
            }
            Self::Gph => {
                let (kind, rest) = Kind::split(line.strip_prefix('[')?.strip_suffix(']')?)?;
                let rest = rest.strip_prefix('|').filter(|rest| rest.matches('|').count() == 3)?;
                let given = rest.strip_suffix("|server|port").or(rest.strip_suffix("|port"));
                read_link(kind, given.unwrap_or(rest).split('|'))
            }
        };
        link.map(Item::Link)
    }
}

/// Reads a label and a selector, and a host and a port if they follow.
pub(super) fn read_link<'a>(kind: Kind, mut fields: impl Iterator<Item = &'a str>) -> Option<Link> {
    let label = Line::new(fields.next()?.to_owned());
    let selector = Selector::as_read(fields.next()?);
    let host = fields.next().map(Host::as_read);
    let port = fields.next().map(|port| port.trim().parse()).transpose().ok()?;
    Some(Link { kind, label, selector, server: host.map(|host| Server { host, port }) })
}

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

    /// The format that stands for a page where one is enough.
    pub(crate) fn first_format(self) -> Format {
        self.formats()[0]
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

/// Room for a page with a map of the default size.
const USUAL_LINES: usize = 32;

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
            match item {
                Item::Text(line) | Item::Other(line) => self.write_text(line.as_str(), file),
                Item::Block(block) => block.lines().for_each(|line| self.write_text(line, file)),
                Item::Link(link) => self.write_link(link, file),
            }
        }
    }

    fn write_text(self, line: &str, file: &mut String) {
        match self {
            Self::Gophermap => {
                file.push('i');
                file.push_str(line);
                file.push_str(TEXT_FIELDS);
            }
            Self::Gph if line.is_empty() => {}
            Self::Gph => file.extend([" ", line]),
        }
        file.push('\n');
    }

    fn write_link(self, Link { kind, label, selector, server }: &Link, file: &mut String) {
        let host = server.as_ref().map(|server| server.host.as_str());
        let port = server.as_ref().and_then(|server| server.port).map(|port| port.to_string());
        match self {
            Self::Gophermap => {
                file.extend([kind.code(), label.as_str(), "\t", selector.as_str()]);
                file.extend(
                    host.into_iter().chain(port.as_deref()).flat_map(|field| ["\t", field]),
                );
            }
            Self::Gph => {
                file.extend(["[", kind.code(), "|", label.as_str(), "|", selector.as_str()]);
                file.extend([
                    "|",
                    host.unwrap_or("server"),
                    "|",
                    port.as_deref().unwrap_or("port"),
                    "]",
                ]);
            }
        }
        file.push('\n');
    }

    /// Reads what [`write`](Self::write) wrote. Any other line becomes [`Item::Other`].
    pub(crate) fn read(self, file: &str) -> Menu {
        let item = |line: &str| {
            self.read_item(line).unwrap_or_else(|| Item::Other(Line::new(line.to_owned())))
        };
        let mut menu = Menu::with_capacity(USUAL_LINES);
        menu.extend(file.split_terminator('\n').map(item));
        menu
    }

    fn read_item(self, line: &str) -> Option<Item> {
        let text = match self {
            Self::Gophermap => {
                line.strip_prefix('i').and_then(|rest| rest.strip_suffix(TEXT_FIELDS))
            }
            Self::Gph => line.strip_prefix(' ').or(line.is_empty().then_some(line)),
        };
        if let Some(text) = text {
            return Line::exactly(text).map(Item::Text);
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

//! Serves a built site to its operator, with no daemon installed.

mod web;

use std::path::{Path, PathBuf};

pub use self::web::WebPreview;
use super::Error;
use crate::address::Address;
use crate::gopher::wire::MenuLine;
use crate::gopher::{Host, Selector, Url, server, wire};
use crate::loopback::Listener;
use crate::page::names::Zone;
use crate::page::{Base, Line, Link, LinkRole, Place, Plain, Target};
use crate::store::{EntryKind, Marker, Owned, Root};

/// A site or an archive as it is at one moment. Each request opens it afresh, so a rebuild shows
/// at once.
struct ServedSite {
    root: Root,
    marker: Marker,
}

struct ServedFile {
    directory: Address,
    name: String,
    content: Vec<u8>,
}

impl ServedSite {
    fn open(directory: &Path) -> Result<Self, Error> {
        let marker = Marker::require(directory)?;
        Ok(Self { root: Root::open(directory)?, marker })
    }

    /// The file at a path from the top. A directory stands for its page. A client is told no more
    /// of a failure than that there is nothing to send.
    fn find(&self, path: &[&str]) -> Option<ServedFile> {
        if path.first().is_some_and(|&first| !self.marker.owned.contains_key(first)) {
            return None;
        }
        let dialect = self.marker.dialect();
        let mut cursor = self.root.cursor();
        let (mut directory, mut zone) = (Address::TOP, Zone::Top);
        let mut file_name = dialect.first_syntax().page_name();
        for (index, &name) in path.iter().enumerate() {
            let is_top_file = index == 0 && self.marker.owned.get(name) != Some(&Owned::Directory);
            if index + 1 == path.len() && (is_top_file || dialect.has_file(zone, name)) {
                file_name = name;
                break;
            }
            zone = zone.enter(name)?;
            directory.push(name);
            if cursor.kind_of(&directory).ok()? != EntryKind::Directory {
                return None;
            }
        }
        let mut content = Vec::new();
        cursor.list(&directory).ok()?.read(file_name, &mut content).ok()?;
        Some(ServedFile { directory, name: file_name.to_owned(), content })
    }
}

/// The names in a selector or in a URL's path.
fn names_in(path: &str) -> Vec<&str> {
    path.split('/').filter(|name| !name.is_empty()).collect()
}

/// A Gopher server on 127.0.0.1 for one site or daily archive, mounted at its own base.
///
/// It reads the directory afresh for each request, so a rebuild shows at once. It serves pages and
/// `about.txt` only: no listing, no dotfile, no symlink, and none of the user's other files.
#[derive(Debug)]
pub struct Preview {
    directory: PathBuf,
    base: Selector,
    listener: Listener,
}

impl Preview {
    /// Starts listening. Port 0 takes any free one.
    ///
    /// # Errors
    /// If the directory is not a site, or the port cannot be had; or with
    /// [`Error::OtherPreview`] if the site is not for Gopher.
    pub fn bind(directory: impl AsRef<Path>, port: u16) -> Result<Self, Error> {
        let directory = directory.as_ref().to_owned();
        let marker = ServedSite::open(&directory)?.marker;
        if !marker.dialect().is_gopher() {
            return Err(Error::OtherPreview(marker.dialect()));
        }
        let listener = Listener::bind(port).map_err(|source| Error::Listen { port, source })?;
        Ok(Self { directory, base: Selector::as_read(marker.base().as_str()), listener })
    }

    /// The address of the start page.
    pub fn url(&self) -> Url {
        let address = self.listener.address;
        let host = Host::as_read(&address.ip().to_string());
        Url { host, port: address.port(), selector: self.base.clone() }
    }

    /// Serves until the process ends.
    pub fn serve(&self) -> ! {
        self.listener.serve(|stream| server::exchange(stream, |selector| self.answer(selector)))
    }

    fn answer(&self, selector: &str) -> Option<Vec<u8>> {
        let served = ServedSite::open(&self.directory).ok()?;
        let (base, dialect) = (served.marker.base(), served.marker.dialect());
        let names = names_in(selector);
        let path = names.strip_prefix(&names_in(base.as_str())[..])?;
        let file = served.find(path).filter(|_| dialect.is_gopher())?;
        if dialect.syntaxes().iter().all(|syntax| syntax.page_name() != file.name) {
            return Some(file.content);
        }
        // A page is served as its directory's menu, and never by its own name.
        if path.last() == Some(&file.name.as_str()) {
            return None;
        }
        let text = String::from_utf8_lossy(&file.content);
        let place = Place::of(base, &file.directory);
        let mut reply = String::new();
        for line in &dialect.first_syntax().read(&text, place).lines {
            match line {
                Line::Link(link) => self.write_link(link, base, &mut reply),
                Line::Text(text) => write_text(text, &mut reply),
                Line::Foreign(text) => write_text(text, &mut reply),
            }
        }
        Some((reply + wire::END).into_bytes())
    }

    /// Whatever server the page names, the link leads back to this one.
    fn write_link(&self, link: &Link<'_>, base: &Base, reply: &mut String) {
        let selector = match &link.target {
            Target::Inside(path) => [base.as_str(), path].concat(),
            Target::Outside(selector) => selector.to_string(),
        };
        let Url { host, port, .. } = self.url();
        let line = MenuLine {
            item_type: if link.role == LinkRole::Document { wire::DOCUMENT } else { wire::MENU },
            text: &link.label,
            selector: &selector,
            host: host.as_str(),
            port: &port.to_string(),
        };
        line.write(reply);
    }
}

fn write_text(text: &str, reply: &mut String) {
    MenuLine::unlinked(wire::TEXT, Plain::line(text).as_str()).write(reply);
}

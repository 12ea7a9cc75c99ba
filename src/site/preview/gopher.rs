//! Serves a built site to its operator over Gopher.

use std::path::{Path, PathBuf};

use super::{ServedSite, names_in};
use crate::gopher::wire::MenuLine;
use crate::gopher::{Host, Selector, Url, server, wire};
use crate::loopback::Listener;
use crate::page::{Base, Line, Link, LinkRole, Place, Plain, Target};
use crate::site::Error;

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

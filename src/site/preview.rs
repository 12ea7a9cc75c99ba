//! Serves a built site to its operator, with no daemon installed.

use std::path::{Path, PathBuf};

use super::Error;
use super::disk::{EntryKind, Root};
use super::marker::Marker;
use super::names::{ABOUT, Address, Zone};
use crate::gopher::server::{Listener, Reply};
use crate::gopher::{Selector, Url};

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
    /// If the directory is not a site, or the port cannot be had.
    pub fn bind(directory: impl AsRef<Path>, port: u16) -> Result<Self, Error> {
        let directory = directory.as_ref().to_owned();
        if !directory.is_dir() {
            return Err(Error::NoSite(directory));
        }
        let marker = Marker::load(&directory)
            .map_err(|why| Error::NotASite { path: directory.clone(), reason: why.to_string() })?;
        let listener = Listener::bind(port).map_err(|source| Error::Listen { port, source })?;
        Ok(Self { directory, base: marker.base().clone(), listener })
    }

    /// The address of the start page.
    pub fn url(&self) -> Url {
        self.listener.url(self.base.clone())
    }

    /// Serves until the process ends.
    pub fn serve(&self) -> ! {
        self.listener.serve(|selector| self.answer(selector).unwrap_or(Reply::NotFound))
    }

    fn answer(&self, selector: &str) -> Option<Reply> {
        let marker = Marker::load(&self.directory).ok()?;
        let mut names = selector.split('/').filter(|name| !name.is_empty()).peekable();
        if !marker
            .base()
            .as_str()
            .split_terminator('/')
            .skip(1)
            .all(|name| names.next() == Some(name))
            || names.peek().is_some_and(|&first| !marker.owned.contains_key(first))
        {
            return None;
        }
        let root = Root::open(&self.directory).ok()?;
        let mut cursor = root.cursor();
        let (mut address, mut zone) = (Address::TOP, Zone::Top);
        let mut file = Vec::new();
        while let Some(name) = names.next() {
            if zone == Zone::Top && name == ABOUT && names.peek().is_none() {
                cursor.list(&address).ok()?.read(ABOUT, &mut file).ok()?;
                return Some(Reply::Document(file));
            }
            zone = zone.enter(name)?;
            address.push(name);
            if cursor.kind_of(&address).ok()? != EntryKind::Directory {
                return None;
            }
        }
        let format = marker.dialect().first_format();
        cursor.list(&address).ok()?.read(format.file_name(), &mut file).ok()?;
        Some(Reply::Menu(format.read(&String::from_utf8_lossy(&file))))
    }
}

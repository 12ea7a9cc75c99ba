//! What a directory remembers of the run that wrote it, so that a later run need not be told again.

use std::fmt::Display;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::Path;
use std::str::FromStr;

use super::{Dialect, Error, Options};
use crate::Setting;
use crate::address::Address;
use crate::error::IoContext;
use crate::gopher::{Host, Selector};
use crate::page::{Format, Place, Server, Unreadable};
use crate::store::{Marker, NoMarker, look};

/// The settings that a site or an archive was given, by its marker.
///
/// [`Daily`](super::Daily) takes the last three from there by itself. The others are for a caller
/// to put in its [`Options`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The selector that it was built to be served at, which ends in a slash.
    pub base: Selector,
    /// Which files its pages are.
    pub dialect: Dialect,
    /// The host that its links name.
    pub host: Option<Host>,
    /// The port that they name.
    pub port: Option<NonZeroU16>,
    /// The name of an archive's time zone.
    pub zone: Option<String>,
    /// How many days an archive keeps.
    pub keep: Option<NonZeroU32>,
    /// Whether each of its weekdays has a puzzle of its own.
    pub rotate: Option<bool>,
}

impl Record {
    /// `None` if the directory has no marker that can be used.
    ///
    /// # Errors
    /// If the filesystem refuses, or a setting in the marker was changed to one that cannot be.
    pub fn of(directory: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let directory = directory.as_ref();
        let Ok(marker) = Marker::load(directory)? else { return Ok(None) };
        let mut record = Self::read(&marker).map_err(|why| NoMarker::from(why).at(directory))?;
        if marker.format < Format::Four
            && let Some(Server { host, port }) = server_in_links(directory, &marker)?
        {
            record.host = host.parse().ok();
            record.port = port.and_then(NonZeroU16::new);
        }
        Ok(Some(record))
    }

    fn read(marker: &Marker) -> Result<Self, Unreadable> {
        Ok(Self {
            base: Selector::as_read(marker.base().as_str()),
            dialect: marker.dialect(),
            host: value(marker, Setting::Host)?,
            port: value(marker, Setting::Port)?,
            zone: value(marker, Setting::Zone)?,
            keep: value(marker, Setting::Keep)?,
            rotate: value(marker, Setting::Rotate)?,
        })
    }
}

/// The line of a marker that records a setting, if that was given.
pub(super) fn line(setting: Setting, given: Option<impl Display>) -> Option<String> {
    Some(format!("{} {}", setting.name(), given?))
}

/// The lines for the server that Gopher's links name.
pub(super) fn server_lines(options: &Options) -> Vec<String> {
    let mut lines = Vec::new();
    if options.dialect.is_gopher() {
        lines.extend(line(Setting::Host, options.host.as_ref()));
        lines.extend(line(Setting::Port, options.port));
    }
    lines
}

fn value<T: FromStr>(marker: &Marker, setting: Setting) -> Result<Option<T>, Unreadable> {
    let Some(text) = marker.line_after(&format!("{} ", setting.name())) else { return Ok(None) };
    text.parse().map(Some).or(Err(Unreadable::Field(setting.name())))
}

/// Before format 4, only the links tell of the server.
fn server_in_links(directory: &Path, marker: &Marker) -> Result<Option<Server>, Error> {
    let syntax = marker.dialect().first_syntax();
    let path = directory.join(syntax.page_name());
    if !look::at(&path)?.is_some_and(|found| found.is_file()) {
        return Ok(None);
    }
    let page = std::fs::read(&path).doing("read", &path)?;
    let (text, top) = (String::from_utf8_lossy(&page), Address::TOP);
    Ok(syntax.read(&text, Place::of(marker.base(), &top)).server)
}

//! What a directory remembers of the run that wrote it, so that a later run need not be told again.

use std::fmt::Display;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::Path;
use std::str::FromStr;

use jiff::civil::Date;

use super::{ArchiveUrl, Dialect, Error, Options};
use crate::Setting;
use crate::address::Address;
use crate::error::IoContext;
use crate::gopher::{Host, Selector};
use crate::keyword::keyword_enum;
use crate::page::{Base, Format, Place, Unreadable, about, names};
use crate::store::{Marker, NoMarker, Root, entries_in, look};

/// How many days an archive keeps if it was never told.
pub(super) const DEFAULT_KEEP: NonZeroU32 = NonZeroU32::MIN.saturating_add(6);

// The keys of the lines in an archive's marker that are no settings.
pub(super) const DEFAULT_KEEP_KEY: &str = "default-keep";
pub(super) const HAS_DAYS_KEY: &str = "has-days";
pub(super) const LAST_DATE_KEY: &str = "last-date";
pub(super) const AS_OF_KEY: &str = "as-of";
pub(super) const FEED_ID_KEY: &str = "feed-id";

keyword_enum! {
    /// When an archive tells a day's solution and code.
    pub enum Answers {
        /// Once that day is over.
        #[default]
        NextDay = "next-day",
        /// Once the last day is over.
        End = "end",
    }
}

/// The settings that a site or an archive was given, by its marker.
///
/// [`Daily`](super::Daily) takes those that are its own from there by itself. The others are for a
/// caller to put in its [`Options`].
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
    /// Its last day.
    pub until: Option<Date>,
    /// When it tells its answers.
    pub answers: Option<Answers>,
    /// Where it is served, if it has a feed.
    pub url: Option<ArchiveUrl>,
    /// Whether it was given [days](super::Daily::days). Those are secret, and so are not recorded.
    pub has_days: bool,
    /// How many days it keeps with no `keep` and no end. It may have more than is usual, from a time
    /// when it had an end or no record, and then loses none at once.
    pub(super) default_keep: NonZeroU32,
    /// Its last day, where that was not given but is the last of its days' dates.
    pub(super) last_of_its_dates: Option<Date>,
    /// The date that its index speaks for, where that is later than its newest day.
    pub(super) as_of: Option<Date>,
    /// The first URL that it had.
    pub(super) feed_id: Option<ArchiveUrl>,
}

impl Record {
    /// `None` if the directory has nothing of Warren's. If its marker is lost, its pages still tell
    /// where they are served.
    ///
    /// # Errors
    /// If the filesystem refuses, or a setting in the marker was changed to one that cannot be.
    pub fn of(directory: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let directory = directory.as_ref();
        let Ok(marker) = Marker::load(directory)? else { return Self::without_marker(directory) };
        let mut recorded = Self::read(&marker).map_err(|why| NoMarker::from(why).at(directory))?;
        let days = marker.directories().filter_map(names::day).count();
        if recorded.has_end() {
            recorded.default_keep = enough_for(days);
        }
        if marker.format < Format::Four {
            let record = Self::of_pages(directory, marker.base(), marker.dialect(), days)?;
            return Ok(Some(Self { zone: recorded.zone, ..record }));
        }
        Ok(Some(recorded))
    }

    pub(super) fn has_end(&self) -> bool {
        self.until.is_some() || self.last_of_its_dates.is_some()
    }

    /// A site's about page has its facts, and each day of an archive has a marker of its own.
    fn without_marker(directory: &Path) -> Result<Option<Self>, Error> {
        if !look::leads_to_directory(directory)? {
            return Ok(None);
        }
        if let Ok(facts) = about::read_facts(&top_file(directory, names::ABOUT)?) {
            return Self::of_pages(directory, &facts.first.base, facts.first.dialect, 0).map(Some);
        }
        let mut days = Vec::new();
        for entry in entries_in(directory)? {
            if let Some(day) = names::day(entry.name())
                && let Ok(marker) = Marker::load(&directory.join(entry.name()))?
                && let Some(base) = marker.base().as_str().strip_suffix(&format!("/{day}/"))
            {
                days.push((day, Base::new(base), marker));
            }
        }
        let Some((_, base, marker)) = days.iter().max_by_key(|(day, ..)| *day) else {
            return Ok(None);
        };
        let mut record = Self::of_pages(directory, base, marker.dialect(), days.len())?;
        let answers = value(marker, Setting::Answers.name());
        record.answers = answers.map_err(|why| NoMarker::from(why).at(directory))?;
        // It may have been told to hold its answers back after its newest day was built.
        let has_told = look::exists(&directory.join(marker.dialect().solutions_name()))?;
        if marker.format >= Format::Four && days.len() > 1 && !has_told {
            record.answers = Some(Answers::End);
        }
        Ok(Some(record))
    }

    /// For a directory that does not record it all. Its links name the server, and an archive of so many
    /// `days` loses none.
    fn of_pages(
        directory: &Path,
        base: &Base,
        dialect: Dialect,
        days: usize,
    ) -> Result<Self, Error> {
        let syntax = dialect.first_syntax();
        let (page, top) = (top_file(directory, syntax.page_name())?, Address::TOP);
        let server = syntax.read(&page, Place::of(base, &top)).server;
        Ok(Self {
            base: Selector::as_read(base.as_str()),
            dialect,
            host: server.as_ref().and_then(|server| server.host.parse().ok()),
            port: server.and_then(|server| NonZeroU16::new(server.port?)),
            zone: None,
            keep: None,
            rotate: None,
            until: None,
            answers: None,
            url: None,
            has_days: false,
            default_keep: enough_for(days),
            last_of_its_dates: None,
            as_of: None,
            feed_id: None,
        })
    }

    fn read(marker: &Marker) -> Result<Self, Unreadable> {
        Ok(Self {
            base: Selector::as_read(marker.base().as_str()),
            dialect: marker.dialect(),
            host: value(marker, Setting::Host.name())?,
            port: value(marker, Setting::Port.name())?,
            zone: value(marker, Setting::Zone.name())?,
            keep: value(marker, Setting::Keep.name())?,
            rotate: value(marker, Setting::Rotate.name())?,
            until: value(marker, Setting::Until.name())?,
            answers: value(marker, Setting::Answers.name())?,
            url: value(marker, Setting::Url.name())?,
            has_days: value(marker, HAS_DAYS_KEY)?.unwrap_or(false),
            default_keep: value(marker, DEFAULT_KEEP_KEY)?.unwrap_or(DEFAULT_KEEP),
            last_of_its_dates: value(marker, LAST_DATE_KEY)?,
            as_of: value(marker, AS_OF_KEY)?,
            feed_id: value(marker, FEED_ID_KEY)?,
        })
    }
}

fn enough_for(days: usize) -> NonZeroU32 {
    NonZeroU32::new(days as u32).map_or(DEFAULT_KEEP, |days| days.max(DEFAULT_KEEP))
}

/// The line of a marker that records a value, if there is one.
pub(super) fn line(key: &str, value: Option<impl Display>) -> Option<String> {
    Some(format!("{key} {}", value?))
}

/// The lines for the server that Gopher's links name.
pub(super) fn server_lines(options: &Options) -> Vec<String> {
    let mut lines = Vec::new();
    if options.dialect.is_gopher() {
        lines.extend(line(Setting::Host.name(), options.host.as_ref()));
        lines.extend(line(Setting::Port.name(), options.port));
    }
    lines
}

fn value<T: FromStr>(marker: &Marker, key: &'static str) -> Result<Option<T>, Unreadable> {
    let Some(text) = marker.line_after(&format!("{key} ")) else { return Ok(None) };
    text.parse().map(Some).or(Err(Unreadable::Field(key)))
}

/// Empty unless it is a plain file that Warren could have written.
fn top_file(directory: &Path, name: &str) -> Result<String, Error> {
    let (root, mut file) = (Root::open(directory)?, Vec::new());
    let mut cursor = root.cursor();
    let read = cursor.list(&Address::TOP).doing("read", directory)?.read(name, &mut file);
    if !read.as_ref().is_err_and(look::is_beyond_reading) {
        look::unless_absent(read).doing("read", &directory.join(name))?;
    }
    Ok(String::from_utf8_lossy(&file).into_owned())
}

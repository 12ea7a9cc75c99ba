//! Which day it is for an archive, which depends on its time zone.

use std::path::Path;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::Daily;
use crate::site::Error;
use crate::store::Marker;

/// Begins the line of an archive's marker that has the name of its zone.
const ZONE_LINE: &str = "zone ";

#[derive(Debug)]
pub(super) struct Calendar {
    /// The name of the zone, unless none was ever given and it is UTC.
    zone: Option<String>,
    /// By the clock, in that zone.
    pub(super) today: Date,
    /// The day that was asked for.
    pub(super) date: Date,
}

impl Calendar {
    /// The archives share their days, so one that is new takes the zone of the others.
    pub(super) fn new<'a>(
        daily: &Daily,
        archives: impl Iterator<Item = &'a Path>,
    ) -> Result<Self, Error> {
        let zone = if daily.zone.is_some() { daily.zone.clone() } else { shared_zone(archives)? };
        let name = match zone.as_ref().map(TimeZone::iana_name) {
            Some(None) => return Err(Error::UnknownZone("that was given".to_owned())),
            name => name.flatten().map(str::to_owned),
        };
        let today = zone.unwrap_or(TimeZone::UTC).to_datetime(daily.now).date();
        Ok(Self { zone: name, today, date: daily.date.unwrap_or(today) })
    }

    /// Whether a day is over both by the clock and as of the day that was asked for, so that its
    /// answer may be shown.
    pub(super) fn is_past(&self, day: Date) -> bool {
        day < self.today.min(self.date)
    }

    /// A day that was built further ahead than the one asked for is not on the index yet.
    pub(super) fn is_listed(&self, day: Date) -> bool {
        day <= self.today.max(self.date)
    }

    pub(super) fn zone_name(&self) -> &str {
        self.zone.as_deref().unwrap_or("UTC")
    }

    /// The line that records the zone in a marker, if one was ever given.
    pub(super) fn zone_line(&self) -> Option<String> {
        Some([ZONE_LINE, self.zone.as_ref()?].concat())
    }
}

/// The zone that these archives record.
fn shared_zone<'a>(archives: impl Iterator<Item = &'a Path>) -> Result<Option<TimeZone>, Error> {
    let mut shared: Option<String> = None;
    for directory in archives {
        let Some(recorded) = recorded_zone(directory)? else { continue };
        if let Some(earlier) = shared
            && earlier != recorded
        {
            return Err(Error::TwoZones(earlier, recorded));
        }
        shared = Some(recorded);
    }
    let Some(name) = shared else { return Ok(None) };
    match TimeZone::get(&name) {
        Ok(zone) => Ok(Some(zone)),
        Err(_) => Err(Error::UnknownZone(name.escape_debug().to_string())),
    }
}

pub(super) fn recorded_zone(directory: &Path) -> Result<Option<String>, Error> {
    let Ok(marker) = Marker::load(directory)? else { return Ok(None) };
    Ok(marker.line_after(ZONE_LINE).map(str::to_owned))
}

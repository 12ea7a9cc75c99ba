//! Which day it is for an archive, which depends on its time zone, and which days have expired.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::site::Error;

/// `Wednesday 2027-12-01`
pub(super) fn spelled(date: Date) -> String {
    date.strftime("%A %F").to_string()
}

#[derive(Debug)]
pub(in crate::site) struct Calendar {
    /// The name of the zone, unless none was ever given and it is UTC.
    pub(super) zone: Option<String>,
    /// By the clock, in that zone.
    pub(super) today: Date,
}

impl Calendar {
    pub(in crate::site) fn new(zone: Option<String>, now: Timestamp) -> Result<Self, Error> {
        let name = zone.as_deref().unwrap_or("UTC");
        let Ok(found) = TimeZone::get(name) else {
            return Err(Error::UnknownZone(name.escape_debug().to_string()));
        };
        Ok(Self { today: found.to_datetime(now).date(), zone })
    }

    pub(super) fn zone_name(&self) -> &str {
        self.zone.as_deref().unwrap_or("UTC")
    }

    pub(super) fn start_of(&self, day: Date) -> Result<Timestamp, Error> {
        let start = day.in_tz(self.zone_name()).or(Err(Error::DateOutOfRange))?;
        Ok(start.timestamp())
    }

    /// A day that was built ahead is not on the index until it has.
    pub(super) fn has_come(&self, day: Date) -> bool {
        day <= self.today
    }

    /// Those of an archive's days that are too old for it. Days that were built ahead do not count,
    /// or they would push out the past ones.
    pub(in crate::site) fn expired(&self, days: &BTreeSet<Date>, keep: NonZeroU32) -> Vec<Date> {
        days.range(..=self.today).rev().skip(keep.get() as usize).copied().collect()
    }
}

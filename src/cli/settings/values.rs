//! Parsers for option values, whose errors say what to write.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::bail;
use jiff::civil::Date;
use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use warren::internal::nearest;
use warren::maze::{self, Route, Seed, Stamp};
use warren::puzzle::Puzzle;
use warren::site::{On, Until};

use crate::cli::failure::refuse;

/// A whole number in a range.
pub(crate) fn whole<T: FromStr>(text: &str, range: RangeInclusive<u64>) -> anyhow::Result<T> {
    if let Ok(number) = text.trim().parse::<u64>()
        && range.contains(&number)
        && let Ok(value) = number.to_string().parse()
    {
        return Ok(value);
    }
    match *range.end() {
        u64::MAX => bail!("write a whole number from {}", range.start()),
        most => bail!("write a whole number from {} to {most}", range.start()),
    }
}

/// `None` asks for a fresh one.
pub(super) fn seed(text: &str) -> Option<Seed> {
    if is_one_of(&["", "random", "none"], text) { None } else { Some(text.into()) }
}

pub(super) fn stamp(text: &str) -> Result<Option<Stamp>, maze::Error> {
    if text.trim().is_empty() { Ok(None) } else { or_none(text, str::parse) }
}

/// A value, or the word that takes back one which a file or a record gives.
pub(super) fn or_none<T, E>(text: &str, parse: fn(&str) -> Result<T, E>) -> Result<Option<T>, E> {
    if is_one_of(&["none"], text) { Ok(None) } else { parse(text).map(Some) }
}

fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

pub(crate) fn home_directory() -> Option<PathBuf> {
    // With no HOME, `home_dir` loads the system's modules for user accounts, which can crash a program
    // that has glibc linked into it.
    let home = if cfg!(all(target_env = "gnu", target_feature = "crt-static")) {
        PathBuf::from(std::env::var_os("HOME")?)
    } else {
        std::env::home_dir()?
    };
    if home.is_absolute() { Some(home) } else { None }
}

/// Takes `~/` for the home directory. No shell expands that in a config or after `--out=`, and a
/// directory named `~` invites a dangerous `rm`.
pub(super) fn expand_home(path: PathBuf) -> anyhow::Result<PathBuf> {
    let Ok(rest) = path.strip_prefix("~") else { return Ok(path) };
    match home_directory() {
        Some(home) => Ok(home.join(rest)),
        None => refuse!(
            "~ stands for HOME, which is not set to a full path: set HOME, or write the path in full"
        ),
    }
}

pub(crate) const DATE_FIX: &str = "write a day of the calendar as YYYY-MM-DD, such as 2027-01-31";

pub(super) fn date(text: &str) -> anyhow::Result<Date> {
    match text.parse::<Date>() {
        Ok(date) if date.to_string() == text => Ok(date),
        _ => bail!(DATE_FIX),
    }
}

pub(super) fn until(text: &str) -> anyhow::Result<Until> {
    Ok(or_none(text, date)?.map_or(Until::Never, Until::Day))
}

pub(super) fn on(text: &str) -> anyhow::Result<On> {
    if let Ok(date) = date(text) {
        return Ok(On::Date(date));
    }
    match strtime::parse("%A", text.trim()).ok().and_then(|parsed| parsed.weekday()) {
        Some(weekday) => Ok(On::Weekday(weekday)),
        None => {
            bail!("write a date as YYYY-MM-DD, or a weekday's whole name, such as \"monday\"")
        }
    }
}

pub(super) fn zone(text: &str) -> anyhow::Result<TimeZone> {
    // The database also answers to `Etc/Unknown`, with a zone that has no name to record.
    if let Ok(zone) = TimeZone::get(text)
        && zone.iana_name().is_some()
    {
        return Ok(zone);
    }
    // The database's names for offsets have the opposite sign: `Etc/GMT+2` is two hours behind.
    if text.contains(char::is_numeric) {
        bail!(
            "write an IANA time zone, such as Europe/Berlin or America/Chicago: \
             an offset does not say when the clocks change"
        );
    }
    let mut names: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    names.retain(|name| !name.contains(char::is_numeric));
    let city = format!("/{}", text.to_lowercase().replace(' ', "_"));
    let mut meant =
        names.iter().map(String::as_str).find(|name| name.to_lowercase().ends_with(&city));
    // A short name such as PST is a slip away from zones that are hours from it.
    if meant.is_none() && text.contains('/') {
        meant = nearest(text, names.iter().map(String::as_str), 2);
    }
    match meant {
        Some(name) => bail!("no time zone has that name: did you mean {name}?"),
        None => bail!("write an IANA time zone, such as Europe/Berlin or America/Chicago"),
    }
}

/// A route that can be drawn on a maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum PathKind {
    Solution,
    Longest,
    Twistiest,
}

impl PathKind {
    pub(crate) fn of(self, puzzle: &Puzzle) -> Route {
        match self {
            Self::Solution => puzzle.route(),
            Self::Longest => puzzle.maze().longest(),
            Self::Twistiest => puzzle.maze().twistiest(),
        }
    }
}

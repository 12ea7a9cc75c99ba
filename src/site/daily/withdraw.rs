//! Takes one day out of an archive, as if it had expired.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::index;
use crate::error::IoContext;
use crate::page::names;
use crate::site::payload::{ArchiveUpdate, Days, Payload};
use crate::site::survey::DaySurvey;
use crate::site::{Error, Note, publish};
use crate::store::{Destination, Marker, Top, TopFile, look};

/// The archive that has a directory as one of its days, and which day that is.
pub(in crate::site) fn archive_of(directory: &Path) -> Result<Option<(PathBuf, Date)>, Error> {
    let path = look::resolve(directory)?;
    if let (Some(archive), Some(name)) = (path.parent(), path.file_name())
        && let Some(day) = names::day(&name.to_string_lossy())
        && let Ok(marker) = Marker::load(archive)?
        && marker.directories().any(|owned| owned == name)
    {
        return Ok(Some((archive.to_owned(), day)));
    }
    Ok(None)
}

/// A day that holds anything of the user's goes aside whole, so nothing is left under its name.
pub(in crate::site) fn withdraw(archive: &Destination<'_>, day: Date) -> Result<(), Error> {
    let payload_for = |_| Ok(Payload::Archive(Box::new(update(archive, day)?)));
    publish::publish(std::slice::from_ref(archive), payload_for).map_err(|error| error.cause)?;
    Ok(())
}

fn update<'a>(archive: &Destination<'_>, day: Date) -> Result<ArchiveUpdate<'a>, Error> {
    let mut days = Days::default();
    let path = archive.path.join(day.to_string());
    if look::is_directory(&path)? {
        let survey = DaySurvey::of(&path, archive.progress)?;
        if !archive.check_obstacles(survey.obstacles)?.is_empty() || survey.is_edited {
            days.edited.push(day);
            if archive.policy.dry_run {
                archive.progress.note(Note::WouldMoveAside(path));
            }
        }
    }
    let old = Marker::require(archive.path)?;
    let top = top_without(day, archive.path, &old)?;
    Ok(ArchiveUpdate {
        new_days: Vec::new(),
        days,
        marker: old.with_top(&top),
        top,
        orphans: Vec::new(),
        notes: Vec::new(),
        entries_kept: 0,
    })
}

fn top_without(day: Date, archive: &Path, marker: &Marker) -> Result<Top, Error> {
    let mut top = Top::default();
    for name in marker.directories().filter(|&name| names::day(name) != Some(day)) {
        top.directories.push(name.to_owned());
    }
    for name in marker.dialect().file_names() {
        let path = archive.join(name);
        if marker.owned.contains_key(name) && look::is_file(&path)? {
            let content = fs::read_to_string(&path).doing("read", &path)?;
            top.files.push(index::without_day(TopFile { name, content }, day, marker.dialect()));
        }
    }
    Ok(top)
}

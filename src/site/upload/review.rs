//! Judges a copy of what lies on the server by the rules of a rebuild: what changes, what is in the
//! way, and what must be kept.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use walkdir::WalkDir;

use super::claims::{CLAIMS, Claims};
use super::compare::{has_all_of, is_same_entry, is_uploaded};
use crate::error::IoContext;
use crate::page::names::{self, Zone};
use crate::site::daily::Calendar;
use crate::site::survey::{DaySurvey, OldSite};
use crate::site::{Error, Obstacle, Record};
use crate::store::{self, Destination, MARKER, Marker, Top, look};

#[derive(Debug)]
pub(super) struct Review<'a> {
    copy: &'a Destination<'a>,
    /// The directory that is to be uploaded, and its marker.
    source: &'a Destination<'a>,
    new: &'a Marker,
    /// Those of an upload that was cut short.
    claims: Option<&'a Claims>,
    changes: Changes,
}

/// What an upload would do on the server. The paths lie in the copy.
#[derive(Debug)]
pub(super) struct Changes {
    /// The server's marker, with any claims added. It owns nothing if the server has none.
    pub(super) old: Marker,
    /// The top entries that are not there as they are here.
    pub(super) names: BTreeSet<String>,
    pub(super) obstacles: Vec<Obstacle>,
    /// Pages that were edited there.
    pub(super) pages: Vec<PathBuf>,
    /// What may hold an edit, or may only be left over from an interrupted upload.
    pub(super) doubtful: Vec<PathBuf>,
    /// The user's files in expired days, because of which those days stay.
    pub(super) in_old_days: Vec<PathBuf>,
}

impl<'a> Review<'a> {
    pub(super) fn changes(
        copy: &'a Destination<'a>,
        source: &'a Destination<'a>,
        new: &'a Marker,
        claims: Option<&'a Claims>,
    ) -> Result<Changes, Error> {
        let (found, mut obstacles) = copy.inspect(new)?;
        // The top is judged below, once the claims are known.
        obstacles.retain(|obstacle| obstacle.path().ends_with(MARKER));
        let mut old = found.unwrap_or_else(|| new.with_digest(None).with_top(&Top::default()));
        let published = old.clone();
        if let Some(claims) = claims {
            claims.add_to(&mut old, copy.path)?;
        } else if look::exists(&copy.path.join(CLAIMS))? {
            obstacles.push(Obstacle::Foreign(copy.path.join(CLAIMS)));
        }
        obstacles.extend(copy.obstacles_at_the_top(&old, new)?);

        let mut all = BTreeSet::from([MARKER]);
        all.extend(old.owned.keys().chain(new.owned.keys()).map(String::as_str));
        let mut names = BTreeSet::new();
        for name in all {
            if !is_uploaded(&source.path.join(name), &copy.path.join(name))? {
                names.insert(name.to_owned());
            }
        }
        let changes = Changes {
            old,
            names,
            obstacles,
            pages: Vec::new(),
            doubtful: Vec::new(),
            in_old_days: Vec::new(),
        };
        let mut review = Self { copy, source, new, claims, changes };
        if new.facts().is_some() {
            review.look_at_rooms()?;
        } else {
            review.look_at_days(&published)?;
        }
        review.excuse_obstacles()?;
        review.spare_old_days();
        review.find_half_written_files()?;
        Ok(review.changes)
    }

    fn look_at_rooms(&mut self) -> Result<(), Error> {
        let old = self.changes.old.clone();
        let Some(site) = OldSite::new(self.copy.path, &old, self.copy.progress) else {
            return Ok(());
        };
        let survey = site.survey(site.tally()?);
        self.changes.obstacles.extend(survey.foreign.into_iter().map(Obstacle::Foreign));
        let mut rooms = Vec::new();
        for name in survey.edited.iter().filter(|&name| self.changes.names.contains(name)) {
            rooms.push(self.copy.path.join(name));
        }
        self.keep_edits(site, self.source.path, rooms)
    }

    /// Only the days that would be touched matter, as in a run of `daily`.
    fn look_at_days(&mut self, published: &Marker) -> Result<(), Error> {
        let expired = self.expired_days()?;
        let progress = self.copy.progress;
        for name in self.changes.names.clone() {
            let (path, twin) = (self.copy.path.join(&name), self.source.path.join(&name));
            if !self.changes.old.owned.contains_key(&name) || !look::is_directory(&path)? {
                continue;
            }
            let marker = Marker::load(&path)?.ok();
            let is_lost = if self.new.owned.contains_key(&name) {
                marker.is_some() && marker != Marker::load(&twin)?.ok()
            } else {
                !expired.contains(&name)
            };
            if is_lost && published.owned.contains_key(&name) {
                self.changes.obstacles.push(Obstacle::Published(path));
                continue;
            }
            let survey = DaySurvey::of(&path, progress)?;
            self.changes.obstacles.extend(survey.obstacles);
            if survey.is_edited
                && let Some(day) = marker.as_ref().and_then(|it| OldSite::new(&path, it, progress))
            {
                self.keep_edits(day, &twin, vec![path.clone()])?;
            }
        }
        Ok(())
    }

    /// The days that the archive here would drop, if it had those of the server too.
    fn expired_days(&self) -> Result<Vec<String>, Error> {
        let Some(here) = Record::of(self.source.path)? else { return Ok(Vec::new()) };
        // An archive that was begun anew does not know how many the one there was to keep.
        let there = Record::of(self.copy.path)?.unwrap_or_else(|| here.clone());
        let keep = match here.keep.or(there.keep) {
            Some(keep) => keep,
            None if here.has_end() || there.has_end() => return Ok(Vec::new()),
            None => here.default_keep.max(there.default_keep),
        };
        let all = self.changes.old.directories().chain(self.new.directories());
        let days = all.filter_map(names::day).collect();
        let expired = Calendar::new(here.zone, Timestamp::now())?.expired(&days, keep);
        Ok(expired.iter().map(ToString::to_string).collect())
    }

    /// Decides what to keep of `rooms` that may hold an edit. If `twin` is the same site, the edited pages
    /// can be told and only they are kept. Otherwise the rooms are kept whole, unless no page differs.
    fn keep_edits(
        &mut self,
        old: OldSite<'_>,
        twin: &Path,
        rooms: Vec<PathBuf>,
    ) -> Result<(), Error> {
        if !rooms.is_empty()
            && let Ok(new) = Marker::load(twin)?
            && let Some(pages) = old.edited_pages(twin)?
        {
            let is_same_site = new.digest.is_some() && new.digest == old.marker.digest;
            if pages.is_empty() || (is_same_site && self.claims.is_none()) {
                self.changes.pages.extend(pages);
                return Ok(());
            }
        }
        self.changes.doubtful.extend(rooms);
        Ok(())
    }

    /// Drops two kinds of obstacle: a file that the source has too, which is not lost; and what an
    /// interrupted upload can have left, which is still kept in case it is the user's.
    fn excuse_obstacles(&mut self) -> Result<(), Error> {
        for obstacle in std::mem::take(&mut self.changes.obstacles) {
            let path = obstacle.path();
            let inside = path.strip_prefix(self.copy.path).unwrap_or(path);
            if look::is_file(path)? && is_same_entry(path, &self.source.path.join(inside))? {
                continue;
            }
            if self.claims.is_some() && self.is_kept_already(inside)? {
                self.changes.doubtful.push(path.to_owned());
            } else if !matches!(obstacle, Obstacle::Published(_))
                && self.is_in_a_claimed_directory(inside)
                && let Some(files) = files_of_a_cut(path)?
            {
                self.changes.doubtful.extend(files);
            } else {
                self.changes.obstacles.push(obstacle);
            }
        }
        Ok(())
    }

    fn is_in_a_claimed_directory(&self, inside: &Path) -> bool {
        let Some(claims) = self.claims else { return false };
        claims.names().any(|name| inside.starts_with(name) && Zone::Top.enter(name).is_some())
    }

    /// Whether an earlier, forced upload has already saved all that is at this path on the server.
    fn is_kept_already(&self, inside: &Path) -> Result<bool, Error> {
        for aside in store::entries_in(self.source.path)?.into_iter().filter(store::is_aside) {
            let kept = self.source.path.join(aside.raw_name).join(inside);
            if has_all_of(&kept, &self.copy.path.join(inside))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As in a run of `daily`, an expired day that holds something of the user's stays, and stops nothing.
    fn spare_old_days(&mut self) {
        for obstacle in std::mem::take(&mut self.changes.obstacles) {
            if !matches!(obstacle, Obstacle::Published(_))
                && let Some(day) = self.old_day_around(obstacle.path())
            {
                let directory = self.copy.path.join(&day);
                self.changes.names.remove(&day);
                self.changes.doubtful.retain(|path| !path.starts_with(&directory));
                self.changes.in_old_days.push(obstacle.path().to_owned());
            } else {
                self.changes.obstacles.push(obstacle);
            }
        }
    }

    /// The day that holds this path, if that day is on the server and no longer here.
    fn old_day_around(&self, path: &Path) -> Option<String> {
        for name in self.changes.old.directories() {
            let is_old_day = names::day(name).is_some() && !self.new.owned.contains_key(name);
            if is_old_day && path.starts_with(self.copy.path.join(name)) {
                return Some(name.to_owned());
            }
        }
        None
    }

    /// An rsync that is killed leaves the file that it was writing, and that may be the claims themselves.
    /// Without claims, the marker's is told from a `.warren.backup` by its random letters.
    fn find_half_written_files(&mut self) -> Result<(), Error> {
        for entry in store::entries_in(self.copy.path)? {
            let name = entry.name();
            let is_random = name.contains(|letter: char| letter.is_ascii_uppercase());
            let is_ours = name.contains(CLAIMS) || (name.contains(MARKER) && is_random);
            if is_half_written(name) && (self.claims.is_some() || is_ours) {
                self.changes.names.insert(name.to_owned());
                self.changes.doubtful.push(self.copy.path.join(name));
            }
        }
        Ok(())
    }
}

/// rsync writes `NAME` as `.NAME.` and six letters or digits. Only rsync 2 doubles a first dot.
fn is_half_written(name: &str) -> bool {
    let Some((start, letters)) = name.rsplit_once('.') else { return false };
    let is_ours = |name| name == CLAIMS || store::could_write(Zone::Top, name);
    letters.len() == 6
        && letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && start.strip_prefix('.').is_some_and(|rest| is_ours(start) || is_ours(rest))
}

/// The files at or below a path, unless one has a name that no upload gives.
fn files_of_a_cut(path: &Path) -> Result<Option<Vec<PathBuf>>, Error> {
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_root_links(false) {
        let entry = entry.doing("read", path)?;
        let name = entry.file_name().to_string_lossy();
        let is_ours = store::could_write(Zone::Top, &name) || is_half_written(&name);
        if entry.file_type().is_file() && is_ours {
            files.push(entry.path().to_owned());
        } else if !entry.file_type().is_dir() {
            return Ok(None);
        }
    }
    Ok(Some(files))
}

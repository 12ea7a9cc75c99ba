//! Sends a site or an archive to a server, and loses nothing that is there: fetch, review, keep what is
//! the user's, and only then send.

mod claims;
mod compare;
mod remote;
mod review;
mod rsync;
mod source;
mod transfer;

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use self::claims::{CLAIMS, Claims};
pub use self::remote::{Remote, RemoteError};
use self::review::{Changes, Review};
pub use self::rsync::rsync_options;
use self::source::{check_is_apart, check_is_complete, check_plays, pages_in};
use self::transfer::{Filters, Transfer};
use super::changes::tell_settings;
use super::{Error, Note, Obstacle, Options, Outcome, Phase, Progress, publish};
use crate::error::IoContext;
use crate::gopher::Selector;
use crate::store::{self, Aside, Destination, MARKER, Marker, Owned};

/// What an upload did, or in a dry run would do.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct UploadReport {
    /// What happened to the destination as a whole.
    pub outcome: Outcome,
    /// The top entries that were missing there, or differed.
    pub sent: Vec<String>,
    /// The top entries of the last upload that this one lacks.
    pub removed: Vec<String>,
}

/// Sends the site or the archive in each directory to its remote, with the `rsync` program, and gives
/// the reports in that order. All are checked before any is changed.
///
/// What lies there under Warren's names is judged as a [build](super::Site::build) would judge it. What
/// that would keep aside goes into the directory here. Of the options, only `dry_run` and `force` count.
///
/// # Errors
/// If a directory is no site, something is in the way on a server, or rsync fails. After a failure or
/// a cancellation the site there may not play, until the next upload mends it.
pub fn upload(
    sites: &[(&Path, &Remote)],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<UploadReport>, Error> {
    let mut sources = Vec::new();
    for (directory, remote) in sites {
        Marker::require(directory)?;
        check_is_apart(directory, remote)?;
        sources.push(publish::destination(directory, options, progress)?);
    }
    rsync::check_installed()?;
    // A build must not swap the pages while they are sent.
    let _locks = store::lock_all(&store::lock_order(&sources)?)?;
    let mut uploads = Vec::new();
    for (source, (_, remote)) in sources.iter().zip(sites) {
        uploads.push(Upload::check(source, remote)?);
    }
    uploads.iter().map(Upload::run).collect()
}

/// One site or archive on its way to its server.
struct Upload<'a> {
    source: &'a Destination<'a>,
    new: Marker,
    pages: u64,
    transfer: Transfer<'a>,
    /// Whether the directory is there already.
    exists: bool,
    /// Whether the last upload to it was interrupted.
    was_cut: bool,
    changes: Changes,
}

impl<'a> Upload<'a> {
    /// Refuses what would lose anything there.
    fn check(source: &'a Destination<'a>, remote: &'a Remote) -> Result<Self, Error> {
        let Destination { path, policy, progress, .. } = *source;
        let new = Marker::require(path)?;
        check_is_complete(path, &new)?;
        let transfer = Transfer::new(remote, progress)?;
        let pages = pages_in(path, &new)?;
        progress.begin(Phase::Fetching, pages);
        let exists = fetch(&transfer, &new)?;

        let directory = transfer.copy();
        let copy = Destination::new(&directory, policy, progress)?;
        let claims = Claims::load(&directory)?;
        let changes = Review::changes(&copy, source, &new, claims.as_ref())?;
        let was_cut = claims.is_some();
        let upload = Self { source, new, pages, transfer, exists, was_cut, changes };
        let obstacles = upload.changes.obstacles.iter();
        copy.check_obstacles(obstacles.map(|it| it.at(upload.name_of(it.path()))).collect())?;
        if !policy.force {
            upload.check_base()?;
            check_plays(source, &upload.new, &upload.changes.names)?;
        }
        Ok(upload)
    }

    /// Refuses to replace a site that has a base by one that has none. A build in a new directory has no
    /// record of the old base, so that is most likely a slip.
    fn check_base(&self) -> Result<(), Error> {
        let (old, new) = (self.changes.old.base().as_str(), self.new.base().as_str());
        if new == "/" && old != new && self.new.dialect().is_gopher() {
            let remote = self.transfer.remote.to_string();
            return Err(Error::BaseLost { remote, base: Selector::as_read(old) });
        }
        Ok(())
    }

    /// Gives the notes that a rebuild of the site on the server would give.
    fn tell_changes(&self) {
        let (old, new, progress) = (&self.changes.old, &self.new, self.source.progress);
        let (bases, dialects) = ([old.base(), new.base()], [old.dialect(), new.dialect()]);
        tell_settings(&self.transfer.remote.join(""), bases, dialects, progress);
        for path in &self.changes.in_old_days {
            progress.note(Note::DayKept(self.name_of(path)));
        }
    }

    fn run(&self) -> Result<UploadReport, Error> {
        self.tell_changes();
        let names = self.changes.names.iter().cloned();
        let (sent, removed) =
            names.partition(|name| name == MARKER || self.new.owned.contains_key(name));
        let mut report = UploadReport { outcome: Outcome::Written, sent, removed };
        if self.changes.names.is_empty() && !self.was_cut {
            report.outcome = Outcome::Unchanged;
        } else if self.source.policy.dry_run {
            report.outcome = Outcome::DryRun;
            for path in self.to_keep() {
                self.source.progress.note(Note::WouldMoveAside(self.transfer.remote.join(path)));
            }
        } else {
            self.keep_aside()?;
            self.send(&report.sent, &report.removed)?;
        }
        Ok(report)
    }

    /// Rooms arrive before the pages that link to them, and old rooms leave after.
    fn send(&self, sent: &[String], removed: &[String]) -> Result<(), Error> {
        let Destination { path, progress, .. } = *self.source;
        let transfer = &self.transfer;
        let (mut directories, mut files) = (Vec::new(), Vec::new());
        for name in sent {
            match self.new.owned.get(name) {
                Some(Owned::Directory) => directories.push(path.join(name)),
                _ => files.push(path.join(name)),
            }
        }
        let mut cleared = BTreeSet::new();
        for kept in self.to_keep() {
            cleared.extend(kept.iter().next().map(|top| top.to_string_lossy().into_owned()));
        }
        let filters = Filters::new(&self.new, &cleared);

        progress.begin(Phase::Sending, self.pages);
        self.open_to_daemons()?;
        transfer.send_claims(&Claims::of(&self.changes.old, &self.new))?;
        if !directories.is_empty() {
            transfer.send_directories(&directories, &filters)?;
        }
        if !files.is_empty() {
            transfer.send_files(&files)?;
        }
        transfer.remove(removed, &filters)
    }

    /// Lets daemons read the destination, unless that could expose the user's own files in it.
    fn open_to_daemons(&self) -> Result<(), Error> {
        let (transfer, copy) = (&self.transfer, self.transfer.copy());
        if !self.exists {
            return transfer.make_servable();
        }
        let mode = copy.metadata().doing("look at", &copy)?.mode();
        if store::is_servable_directory(mode) {
            return Ok(());
        }
        // If its group or others may write in it, its mode was chosen on purpose.
        if mode & 0o022 == 0 && transfer.is_bare()? {
            return transfer.make_servable();
        }
        self.source.progress.note(Note::PrivateDirectory(transfer.remote.directory.clone()));
        Ok(())
    }

    /// Everything on the server that may be the user's work, as paths from the top.
    fn to_keep(&self) -> Vec<PathBuf> {
        let Changes { obstacles, pages, doubtful, .. } = &self.changes;
        let mut paths: BTreeSet<&Path> = obstacles.iter().map(Obstacle::path).collect();
        paths.extend(pages.iter().chain(doubtful).map(PathBuf::as_path));
        paths.into_iter().map(|path| self.inside(path).to_owned()).collect()
    }

    fn keep_aside(&self) -> Result<(), Error> {
        let (paths, progress) = (self.to_keep(), self.source.progress);
        if paths.is_empty() {
            return Ok(());
        }
        let aside = Aside::new(self.source.path).directory()?;
        self.transfer.keep(&paths, &aside)?;
        for path in self.changes.obstacles.iter().map(Obstacle::path) {
            let (from, to) = (self.name_of(path), aside.join(self.inside(path)));
            progress.note(Note::MovedAside { from, to });
        }
        for path in &self.changes.pages {
            let (from, to) = (self.name_of(path), aside.join(self.inside(path)));
            progress.note(Note::PageKept { from, to });
        }
        if !self.changes.doubtful.is_empty() {
            progress.note(Note::RoomsKept(aside));
        }
        Ok(())
    }

    /// Makes a path in the copy relative to the copy's top.
    fn inside<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.transfer.copy()).unwrap_or(path)
    }

    /// The place on the server that a path in the copy stands for.
    fn name_of(&self, path: &Path) -> PathBuf {
        self.transfer.remote.join(self.inside(path))
    }
}

/// Fetches the top entries that this upload or an earlier one owns. Any other, even a `w/`, is the
/// user's and may be large. Gives whether the destination exists.
fn fetch(transfer: &Transfer<'_>, new: &Marker) -> Result<bool, Error> {
    let mut needed: BTreeSet<String> = new.owned.keys().cloned().collect();
    // These patterns match the temporary files that an interrupted rsync leaves.
    for name in new.dialect().file_names() {
        needed.insert(format!(".{name}.??????"));
    }
    for name in [MARKER, CLAIMS] {
        needed.extend([name.to_owned(), format!("{name}.??????"), format!(".{name}.??????")]);
    }
    if !transfer.fetch(&needed)? {
        return Ok(false);
    }
    let mut earlier = BTreeSet::new();
    if let Ok(old) = Marker::load(&transfer.copy())? {
        earlier.extend(old.owned.into_keys());
    }
    if let Some(claims) = Claims::load(&transfer.copy())? {
        earlier.extend(claims.names().cloned());
    }
    earlier.retain(|name| !needed.contains(name));
    if earlier.is_empty() { Ok(true) } else { transfer.fetch(&earlier) }
}

//! The calls of rsync that an upload makes.
//!
//! Each has its own rules for what may be deleted, so no file on the server is ever obeyed. None sets
//! the mode of the destination itself, but for [`Transfer::make_servable`].

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Remote;
use super::claims::{CLAIMS, Claims};
use super::rsync::{self, MODES};
use crate::error::IoContext;
use crate::page::{Dialect, names};
use crate::site::{Error, Progress};
use crate::store::{MARKER, Marker, look};

/// Has rsync print the name of each entry that it changes.
const NAMES: &str = "--out-format=%n";

/// The way to one destination, and a private copy of what lies there.
#[derive(Debug)]
pub(super) struct Transfer<'a> {
    pub(super) remote: &'a Remote,
    scratch: TempDir,
    progress: &'a dyn Progress,
}

impl<'a> Transfer<'a> {
    pub(super) fn new(remote: &'a Remote, progress: &'a dyn Progress) -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("warren-").permissions(Permissions::from_mode(0o700));
        let scratch = builder.tempdir().doing("write in", &std::env::temp_dir())?;
        let transfer = Self { remote, scratch, progress };
        for directory in [transfer.copy(), transfer.empty()] {
            fs::create_dir(&directory).doing("create", &directory)?;
        }
        Ok(transfer)
    }

    pub(super) fn copy(&self) -> PathBuf {
        self.scratch.path().join("copy/")
    }

    fn empty(&self) -> PathBuf {
        self.scratch.path().join("empty/")
    }

    /// Adds the top entries that match these patterns to the copy, and gives whether there is such a
    /// directory at all. Symlinks and pipes come too, or they would look absent.
    pub(super) fn fetch(&self, patterns: &BTreeSet<String>) -> Result<bool, Error> {
        let mut options = words(&["-rltp", "--specials", "--chmod=Du+rwx,Fu+r,Fa-s", NAMES]);
        for pattern in patterns {
            options.push(format!("--include=/{pattern}"));
        }
        options.push("--exclude=/*".to_owned());
        let fetched = rsync::run(&options, &[self.remote.join(""), self.copy()], self.progress)?;
        // A missing directory fails just as an unreadable one does. To tell them apart, a dry run of
        // an upload shows whether rsync would create it.
        if matches!(fetched.status.code(), Some(1 | 3 | 12 | 23)) {
            let probe = self.call(&["-nid"], &[self.empty()])?;
            if probe.iter().any(|line| line.starts_with("cd+++")) {
                return Ok(false);
            }
        }
        fetched.printed(&format!("look at {}", self.remote))?;
        Ok(true)
    }

    /// Whether the destination holds nothing that a daemon would newly show.
    pub(super) fn is_bare(&self) -> Result<bool, Error> {
        let options = ["-d", "--list-only", &format!("--exclude=/{CLAIMS}")];
        let listing = rsync::run(&options, &[self.remote.join("")], self.progress)?;
        // The directory itself has the first line.
        Ok(listing.printed(&format!("look at {}", self.remote))?.len() == 1)
    }

    /// Makes the destination if it is missing, and gives it a mode that daemons serve.
    pub(super) fn make_servable(&self) -> Result<(), Error> {
        self.call(&["-dp", MODES], &[self.empty()])?;
        Ok(())
    }

    /// Copies these paths of the copy to the same places in a directory on this machine.
    pub(super) fn keep(&self, paths: &[PathBuf], directory: &Path) -> Result<(), Error> {
        let list = self.scratch.path().join("list");
        let names: Vec<&[u8]> = paths.iter().map(|path| path.as_os_str().as_bytes()).collect();
        fs::write(&list, names.join(&0)).doing("write", &list)?;
        let mut options =
            ["-rlt", "--specials", "--from0", "--files-from"].map(OsStr::new).to_vec();
        options.push(list.as_os_str());
        let kept = rsync::run(&options, &[self.copy(), absolute(directory)?], self.progress)?;
        kept.printed(&format!("keep a copy in {}", directory.display()))?;
        Ok(())
    }

    /// Sends the server's own marker back with the claims. If the account may not replace files, that
    /// fails before any harm is done.
    pub(super) fn send_claims(&self, claims: &Claims) -> Result<(), Error> {
        let (path, marker) = (self.scratch.path().join(CLAIMS), self.copy().join(MARKER));
        fs::write(&path, claims.to_string()).doing("write", &path)?;
        let mut files = vec![path];
        if look::is_file(&marker)? {
            files.push(marker);
        }
        self.send_files(&files)
    }

    pub(super) fn send_files(&self, files: &[PathBuf]) -> Result<(), Error> {
        let sent = self.call(&["-tp", "--ignore-times", "--force", MODES, NAMES], files)?;
        for name in files.iter().filter_map(|file| file.file_name()) {
            if !sent.iter().any(|line| name == line.as_str()) {
                return Err(Error::Rsync(format!(
                    "the server did not replace {}, as with `rrsync -no-overwrite`: the account must \
                     be able to replace files",
                    self.remote.join(name).display()
                )));
            }
        }
        Ok(())
    }

    /// Makes these top directories the same there as here.
    pub(super) fn send_directories(
        &self,
        paths: &[PathBuf],
        filters: &Filters,
    ) -> Result<(), Error> {
        // Two builds in one second can have pages of one size and time.
        let mut options = words(&["-rtp", "--checksum", "--delete", MODES, NAMES]);
        options.extend(filters.for_names(&[String::from("*")]));
        self.call(&options, paths)?;
        Ok(())
    }

    /// Removes these top entries, and the claims. rsync deletes in the reverse order of the names, so
    /// the claims go last.
    pub(super) fn remove(&self, names: &[String], filters: &Filters) -> Result<(), Error> {
        let mut options = words(&["-r", "--delete", &format!("--include=/{CLAIMS}")]);
        options.extend(filters.for_names(names));
        self.call(&options, &[self.empty()])?;
        Ok(())
    }

    fn call(
        &self,
        options: &[impl AsRef<OsStr>],
        sources: &[PathBuf],
    ) -> Result<Vec<String>, Error> {
        let mut places = Vec::new();
        for source in sources {
            places.push(absolute(source)?);
        }
        places.push(self.remote.join(""));
        rsync::run(options, &places, self.progress)?.printed(&format!("upload to {}", self.remote))
    }
}

/// What rsync may send and delete below the top.
#[derive(Debug)]
pub(super) struct Filters {
    /// Rules that let anything be deleted in top entries whose foreign files have been saved.
    cleared: Vec<String>,
    below: Vec<String>,
}

impl Filters {
    /// Only what the new marker's site can have is sent. Only what Warren writes, and debris, is deleted,
    /// except in the top entries that are `cleared`.
    pub(super) fn new(new: &Marker, cleared: &BTreeSet<String>) -> Self {
        let mut below = Marker::room_rules(new.dialect());
        if new.facts().is_none() {
            for name in new.dialect().top_files().into_iter().chain([MARKER, names::DEEP]) {
                below.push(format!("+ /*/{name}"));
            }
        }
        below.push(format!("R {MARKER}"));
        for dialect in Dialect::ALL {
            below.extend(dialect.file_names().iter().map(|name| format!("R {name}")));
        }
        Self { cleared: cleared.iter().map(|name| format!("R /{name}/**")).collect(), below }
    }

    /// As options, for a call that may touch these top entries and no others.
    fn for_names(&self, names: &[String]) -> Vec<String> {
        let mut rules: Vec<String> = names.iter().map(|name| format!("+ /{name}")).collect();
        rules.push("- /*".to_owned());
        rules.extend_from_slice(&self.cleared);
        rules.extend_from_slice(&self.below);
        rules.push("- *".to_owned());
        rules.iter().map(|rule| format!("--filter={rule}")).collect()
    }
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(ToString::to_string).collect()
}

/// rsync would take the start of a relative `a:b` for a host.
fn absolute(path: &Path) -> Result<PathBuf, Error> {
    std::path::absolute(path).doing("find", path)
}

//! The `.warren` file, which says that a directory is Warren's and which of its top entries are.
//!
//! It is written as an rsync filter file. rsync reads the new marker to choose what to send, and
//! the marker of the last upload to choose what it may delete, so it never touches the rest of
//! a hole.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

use super::{Digest, Doing, Error, Top, TopFile, look};

pub(crate) const MARKER: &str = ".warren";

/// Far above the marker of an archive of a hundred years.
const LARGEST: u64 = 16 << 20;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Marker {
    /// The caller's `key value` lines, `kind` among them.
    lines: Vec<String>,
    /// Of the files below the top. An archive has none, and nor has a site of release 1.
    pub(crate) digest: Option<Digest>,
    /// The top entries that Warren wrote, the marker aside.
    pub(crate) owned: BTreeMap<String, Owned>,
    /// The caller's rules for rsync below the top.
    rules: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owned {
    Directory,
    File(blake3::Hash),
}

impl Owned {
    pub(crate) fn file(content: &[u8]) -> Self {
        Self::File(blake3::hash(content))
    }
}

/// What a directory has under the marker's name.
#[derive(Debug)]
pub(crate) enum Found {
    Nothing,
    /// With the reason.
    Damaged(&'static str),
    Marker(Marker),
}

impl Marker {
    /// A set of one kind never replaces a set of another.
    pub(crate) fn new(kind: &str, mut lines: Vec<String>, top: &Top, rules: Vec<String>) -> Self {
        lines.insert(0, format!("kind {kind}"));
        let mut owned = BTreeMap::new();
        for name in &top.directories {
            owned.insert(name.clone(), Owned::Directory);
        }
        for TopFile { name, content } in &top.files {
            owned.insert((*name).to_owned(), Owned::file(content.as_bytes()));
        }
        Self { lines, digest: None, owned, rules }
    }

    pub(crate) fn load(directory: &Path) -> Result<Found, Error> {
        let path = directory.join(MARKER);
        let Some(found) = look::at(&path)? else { return Ok(Found::Nothing) };
        if !found.is_file() || found.len() > LARGEST {
            return Ok(Found::Damaged("it is not a small plain file"));
        }
        let Ok(text) = String::from_utf8(fs::read(&path).doing("read", &path)?) else {
            return Ok(Found::Damaged("it is not text"));
        };
        Ok(Self::read(&text).map_or_else(Found::Damaged, Found::Marker))
    }

    fn read(text: &str) -> Result<Self, &'static str> {
        let mut marker = Self::default();
        for line in text.lines().filter_map(|line| line.strip_prefix("# ")) {
            if let Some(entry) = line.strip_prefix("owns ") {
                let (name, owned) =
                    read_owned(entry).ok_or("its `owns` line is missing or wrong")?;
                marker.owned.insert(name.to_owned(), owned);
            } else if let Some(digest) = line.strip_prefix("digest ") {
                marker.digest = Some(digest.parse().map_err(|_| "its `digest` line is wrong")?);
            } else {
                marker.lines.push(line.to_owned());
            }
        }
        let rules = text.lines().skip_while(|&line| line != "- /*").skip(1);
        marker.rules = rules.map(str::to_owned).collect();
        Ok(marker)
    }

    /// The `key value` lines.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str)
    }

    pub(crate) fn kind(&self) -> Option<&str> {
        self.lines().find_map(|line| line.strip_prefix("kind "))
    }

    /// The names of the top directories.
    pub(crate) fn directories(&self) -> impl Iterator<Item = &str> {
        let directories = self.owned.iter().filter(|(_, owned)| **owned == Owned::Directory);
        directories.map(|(name, _)| name.as_str())
    }

    pub(super) fn with_digest(&self, digest: Option<Digest>) -> Self {
        Self { digest, ..self.clone() }
    }
}

/// Reads `NAME` or `NAME HASH`. A name is never a path, so it cannot lead out of the directory.
fn read_owned(entry: &str) -> Option<(&str, Owned)> {
    let (name, owned) = match entry.split_once(' ') {
        Some((name, hash)) => (name, Owned::File(hash.parse().ok()?)),
        None => (entry, Owned::Directory),
    };
    if name.is_empty() || name.starts_with('.') || name.contains('/') {
        return None;
    }
    Some((name, owned))
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "## Warren wrote this directory, and keeps its record here. Do not edit.")?;
        for line in &self.lines {
            writeln!(f, "# {line}")?;
        }
        if let Some(digest) = self.digest {
            writeln!(f, "# digest {digest}")?;
        }
        for (name, owned) in &self.owned {
            match owned {
                Owned::Directory => writeln!(f, "# owns {name}")?,
                Owned::File(hash) => writeln!(f, "# owns {name} {hash}")?,
            }
        }
        writeln!(f, "## What rsync may send and delete:\n+ /{MARKER}")?;
        for name in self.owned.keys() {
            writeln!(f, "+ /{name}")?;
        }
        writeln!(f, "- /*")?;
        for rule in &self.rules {
            writeln!(f, "{rule}")?;
        }
        Ok(())
    }
}

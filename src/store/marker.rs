//! The `.warren` file, which says that a directory is Warren's and which of its top entries are.
//!
//! It is written as an rsync filter file. rsync reads the new marker to choose what to send, and
//! the marker of the last upload to choose what it may delete, so it never touches the rest of
//! a hole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{Digest, Error, IoContext, Obstacle, look};
use crate::page::names::{DEEP, Zone};
use crate::page::{Base, Dialect, Fields, Format, SiteFacts, Unreadable, names};
use crate::puzzle::Move;

/// The name of the file.
pub const MARKER: &str = ".warren";

/// Far above the marker of an archive of a hundred years.
const LARGEST: u64 = 16 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Marker {
    pub(crate) kind: MarkerKind,
    pub(crate) format: Format,
    /// The lines of `key value`, from which the kind is read.
    lines: Vec<String>,
    /// Of the files below the top. An archive has none, and a site of format 1 may have none.
    pub(crate) digest: Option<Digest>,
    /// The top entries that Warren wrote, the marker aside.
    pub(crate) owned: BTreeMap<String, Owned>,
    /// The rules for rsync below the top.
    rules: Vec<String>,
}

/// What a marker is of. One kind never replaces the other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum MarkerKind {
    Site(SiteFacts),
    Archive { base: Base, dialect: Dialect },
}

/// The entries at the top of a site or an archive, which its marker records.
#[derive(Debug, Default)]
pub(crate) struct Top {
    pub(crate) files: Vec<TopFile>,
    pub(crate) directories: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct TopFile {
    pub(crate) name: &'static str,
    pub(crate) content: String,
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

    /// Reads `NAME` or `NAME HASH`. No line can claim a name that Warren does not write, and so none
    /// can lead out of the directory.
    pub(crate) fn read(entry: &str) -> Option<(&str, Self)> {
        match entry.split_once(' ') {
            Some((name, hash)) if name != MARKER && could_write(Zone::Top, name) => {
                Some((name, Self::File(hash.parse().ok()?)))
            }
            None if Zone::Top.enter(entry).is_some() => Some((entry, Self::Directory)),
            _ => None,
        }
    }

    pub(crate) fn spell(self, name: &str) -> String {
        match self {
            Self::Directory => name.to_owned(),
            Self::File(hash) => format!("{name} {hash}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoMarker {
    #[error("it has no {MARKER} marker; `warren build` makes one")]
    Missing,
    #[error("its {MARKER} marker cannot be used: {0}")]
    Damaged(&'static str),
    #[error("its {MARKER} marker cannot be used: {0}")]
    Unreadable(#[from] Unreadable),
}

impl NoMarker {
    pub(crate) fn at(&self, path: &Path) -> Error {
        Error::NotASite { path: path.to_owned(), reason: self.to_string() }
    }
}

impl Marker {
    /// `remarks` are more lines of `key value`, which are no facts that the walker needs.
    pub(crate) fn of_site(facts: &SiteFacts, remarks: Vec<String>, top: &Top) -> Self {
        let mut lines = vec!["kind site".to_owned()];
        lines.extend(facts.lines());
        lines.extend(remarks);
        Self::new(
            MarkerKind::Site(facts.clone()),
            lines,
            top,
            Self::room_rules(facts.first.dialect),
        )
    }

    /// The rules by which rsync sends and deletes rooms. Debris is never sent, but goes with its room.
    pub(crate) fn room_rules(dialect: Dialect) -> Vec<String> {
        let rooms: String = Move::ALL.iter().map(|&step| names::room(step)).collect();
        let mut rules = vec![format!("+ [{rooms}]/"), format!("+ {DEEP}/*/")];
        for syntax in dialect.syntaxes() {
            rules.push(format!("+ {}", syntax.page_name()));
        }
        for pattern in names::DEBRIS {
            rules.push(format!("R {pattern}"));
        }
        rules
    }

    pub(crate) fn of_archive(
        base: Base,
        dialect: Dialect,
        remarks: Vec<String>,
        top: &Top,
    ) -> Self {
        let mut lines = vec![
            "kind archive".to_owned(),
            format!("format {}", Format::LATEST),
            format!("base {base}"),
            format!("dialect {dialect}"),
        ];
        lines.extend(remarks);
        // What rsync does inside a day is up to that day's own marker.
        Self::new(MarkerKind::Archive { base, dialect }, lines, top, vec![format!("+ {MARKER}")])
    }

    fn new(kind: MarkerKind, lines: Vec<String>, top: &Top, rules: Vec<String>) -> Self {
        let owned = BTreeMap::new();
        Self { kind, format: Format::LATEST, lines, digest: None, owned, rules }.with_top(top)
    }

    /// The same marker, for other top entries.
    pub(crate) fn with_top(mut self, top: &Top) -> Self {
        self.owned.clear();
        for name in &top.directories {
            self.owned.insert(name.clone(), Owned::Directory);
        }
        for TopFile { name, content } in &top.files {
            self.owned.insert((*name).to_owned(), Owned::file(content.as_bytes()));
        }
        self
    }

    /// The outer error is the filesystem's, and says nothing of whether there is a marker.
    pub(crate) fn load(directory: &Path) -> Result<Result<Self, NoMarker>, Error> {
        Ok(Self::load_text(directory)?.and_then(|text| Self::read(&text)))
    }

    /// As [`load`](Self::load), for a caller who need not understand it.
    pub(crate) fn load_text(directory: &Path) -> Result<Result<String, NoMarker>, Error> {
        let path = directory.join(MARKER);
        let Some(found) = look::at(&path)? else { return Ok(Err(NoMarker::Missing)) };
        if !found.is_file() || found.len() > LARGEST {
            return Ok(Err(NoMarker::Damaged("it is not a small plain file")));
        }
        let file = fs::read(&path).doing("read", &path)?;
        Ok(String::from_utf8(file).or(Err(NoMarker::Damaged("it is not text"))))
    }

    /// What the text of a marker has before its digest's line, and after it.
    pub(crate) fn around_digest(text: &str) -> [&str; 2] {
        let Some((before, rest)) = text.split_once("# digest ") else { return [text, ""] };
        [before, rest.split_once('\n').map_or("", |(_, after)| after)]
    }

    /// The marker of a directory that the user says is a site or an archive.
    pub(crate) fn require(directory: &Path) -> Result<Self, Error> {
        if !look::leads_to_directory(directory)? {
            return Err(Error::NoSite(directory.to_owned()));
        }
        Self::load(directory)?.map_err(|why| why.at(directory))
    }

    fn read(text: &str) -> Result<Self, NoMarker> {
        let (mut lines, mut digest, mut owned) = (Vec::new(), None, BTreeMap::new());
        for line in text.lines().filter_map(|line| line.strip_prefix("# ")) {
            if let Some(entry) = line.strip_prefix("owns ") {
                let (name, kind) = Owned::read(entry).ok_or(Unreadable::Field("owns"))?;
                owned.insert(name.to_owned(), kind);
            } else if let Some(hash) = line.strip_prefix("digest ") {
                digest =
                    Some(hash.parse().or(Err(NoMarker::Damaged("its `digest` line is wrong")))?);
            } else {
                lines.push(line.to_owned());
            }
        }
        let fields = Fields::new(lines.iter().map(String::as_str))?;
        let kind = match fields.get::<String>("kind")?.as_str() {
            "site" => MarkerKind::Site(SiteFacts::read(&fields)?),
            "archive" => {
                MarkerKind::Archive { base: fields.get("base")?, dialect: fields.get("dialect")? }
            }
            _ => return Err(Unreadable::Field("kind").into()),
        };
        let rules = text.lines().skip_while(|&line| line != "- /*").skip(1);
        let rules = rules.map(str::to_owned).collect();
        Ok(Self { kind, format: fields.format, lines, digest, owned, rules })
    }

    /// The rest of the line that begins so.
    pub(crate) fn line_after(&self, opening: &str) -> Option<&str> {
        self.lines.iter().find_map(|line| line.strip_prefix(opening))
    }

    /// `None` for an archive.
    pub(crate) fn facts(&self) -> Option<&SiteFacts> {
        match &self.kind {
            MarkerKind::Site(facts) => Some(facts),
            MarkerKind::Archive { .. } => None,
        }
    }

    pub(super) fn is_of_same_kind(&self, other: &Self) -> bool {
        self.facts().is_some() == other.facts().is_some()
    }

    pub(crate) fn base(&self) -> &Base {
        match &self.kind {
            MarkerKind::Site(facts) => &facts.first.base,
            MarkerKind::Archive { base, .. } => base,
        }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        match &self.kind {
            MarkerKind::Site(facts) => facts.first.dialect,
            MarkerKind::Archive { dialect, .. } => *dialect,
        }
    }

    /// The names of the top directories.
    pub(crate) fn directories(&self) -> impl Iterator<Item = &str> {
        let directories = self.owned.iter().filter(|(_, owned)| **owned == Owned::Directory);
        directories.map(|(name, _)| name.as_str())
    }

    /// The names of the top files, its own aside.
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        let files = self.owned.iter().filter(|(_, owned)| **owned != Owned::Directory);
        files.map(|(name, _)| name.as_str())
    }

    pub(crate) fn with_digest(&self, digest: Option<Digest>) -> Self {
        Self { digest, ..self.clone() }
    }
}

/// Whether Warren writes a file of this name in such a directory, in any dialect.
pub(crate) fn could_write(zone: Zone, name: &str) -> bool {
    (zone == Zone::Top && name == MARKER)
        || Dialect::ALL.iter().any(|dialect| dialect.has_file(zone, name))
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
            writeln!(f, "# owns {}", owned.spell(name))?;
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

/// Whose a top entry is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ownership {
    Absent,
    Ours,
    Edited,
    Foreign,
}

impl Ownership {
    pub(crate) fn of(path: &Path, recorded: Option<&Owned>) -> Result<Self, Error> {
        let Some(found) = look::at(path)? else { return Ok(Self::Absent) };
        Ok(match recorded {
            Some(Owned::Directory) if found.is_dir() => Self::Ours,
            Some(&file @ Owned::File(_)) if found.is_file() => {
                if Owned::file(&std::fs::read(path).doing("read", path)?) == file {
                    Self::Ours
                } else {
                    Self::Edited
                }
            }
            _ => Self::Foreign,
        })
    }

    /// What such an entry is to one who would replace or remove it.
    pub(crate) fn obstacle(self, path: PathBuf) -> Option<Obstacle> {
        match self {
            Self::Absent | Self::Ours => None,
            Self::Edited => Some(Obstacle::Edited(path)),
            Self::Foreign => Some(Obstacle::Foreign(path)),
        }
    }
}

//! The note that an upload leaves on the server while it lasts. It lists all that Warren had there and
//! all that it is sending, so that after a cut the next upload knows both for Warren's.

use std::fmt;
use std::path::Path;

use crate::error::IoContext;
use crate::site::Error;
use crate::store::{Marker, Owned, Ownership, look};

pub(super) const CLAIMS: &str = ".warren-upload";

/// Top entries, as a marker owns them. A file may be there with its old hash and its new one.
#[derive(Debug)]
pub(super) struct Claims(Vec<(String, Owned)>);

impl Claims {
    pub(super) fn of(old: &Marker, new: &Marker) -> Self {
        Self(old.owned.clone().into_iter().chain(new.owned.clone()).collect())
    }

    /// `None` unless an upload to the directory was cut short.
    pub(super) fn load(directory: &Path) -> Result<Option<Self>, Error> {
        let path = directory.join(CLAIMS);
        if !look::is_file(&path)? {
            return Ok(None);
        }
        let file = std::fs::read(&path).doing("read", &path)?;
        let mut claims = Vec::new();
        for line in String::from_utf8_lossy(&file).lines() {
            let Some((name, owned)) = Owned::read(line) else { return Ok(None) };
            claims.push((name.to_owned(), owned));
        }
        Ok(Some(Self(claims)))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.iter().map(|(name, _)| name)
    }

    /// Adds to a directory's marker each claimed entry that the directory has unchanged.
    pub(super) fn add_to(&self, marker: &mut Marker, directory: &Path) -> Result<(), Error> {
        for (name, owned) in &self.0 {
            if Ownership::of(&directory.join(name), Some(owned))? == Ownership::Ours {
                marker.owned.insert(name.clone(), *owned);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Claims {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, owned) in &self.0 {
            writeln!(f, "{}", owned.spell(name))?;
        }
        Ok(())
    }
}

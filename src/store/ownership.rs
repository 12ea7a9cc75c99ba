//! Whose an entry at the top of a directory is, by its marker.

use std::path::Path;

use super::{Doing, Error, Owned, look};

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
}

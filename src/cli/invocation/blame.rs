//! Traces an error to the line of a file. A value may pass by itself and prove wrong only beside
//! the others, or once its maze is made.

use std::path::PathBuf;

use warren::site::{self, Mismatch};

use super::Invocation;
use crate::cli::args::{Arguments, FileLine};
use crate::cli::failure;
use crate::cli::project::{StoryKeys, Table};

/// One level's options and words, with where each came from.
#[derive(Debug, Clone)]
pub(super) struct Origin {
    pub(super) arguments: Arguments,
    pub(super) story: StoryKeys,
    /// The file that options were read from.
    pub(super) file: Option<PathBuf>,
    /// The level's number and its `[[level]]` line, in a site that has several.
    pub(super) level: Option<(usize, FileLine)>,
}

impl Origin {
    fn line_at_fault(&self, error: &anyhow::Error) -> Option<&FileLine> {
        for name in failure::options_at_fault(error) {
            let argument = self.arguments.get(name);
            let place = argument.and_then(|it| it.place.as_ref()).or(self.story.place_of(name));
            if place.is_some() {
                return place;
            }
        }
        None
    }

    /// For an error that is known to concern this level.
    pub(super) fn blame(&self, mut error: anyhow::Error) -> anyhow::Error {
        let mut place = self.line_at_fault(&error);
        if let Some((number, header)) = &self.level {
            error = error.context(format!("level {number}"));
            place = place.or(Some(header));
        }
        match place {
            Some(place) => error.context(place.clone()),
            None => error,
        }
    }
}

impl Invocation {
    pub(super) fn origin(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Origin> {
        let table = &self.layers.levels[level];
        let header = table.header.clone().filter(|_| self.layers.levels.len() > 1);
        Ok(Origin {
            arguments: self.layers.join(output, level)?,
            story: table.story.clone(),
            file: self.file.as_ref().map(|file| file.path().to_owned()),
            level: header.map(|header| (level + 1, header)),
        })
    }

    /// Adds the line to an error that has none yet.
    pub(in crate::cli) fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        if error.is::<FileLine>() {
            return error;
        }
        match self.line_at_fault(&error) {
            Some(place) => error.context(place),
            None => error,
        }
    }

    fn line_at_fault(&self, error: &anyhow::Error) -> Option<FileLine> {
        let level = match error.downcast_ref() {
            Some(site::Error::Mismatch(
                Mismatch::RoomOutside { level, cell, .. } | Mismatch::RoomSolid { level, cell, .. },
            )) => return self.layers.levels.get(level - 1)?.story.place_of_room(*cell).cloned(),
            Some(site::Error::Mismatch(Mismatch::ClaimsAnEnding { level, .. })) => level - 1,
            _ => 0,
        };
        let origin = self.origin(self.layers.outputs.first(), level).ok()?;
        origin.line_at_fault(error).cloned()
    }
}

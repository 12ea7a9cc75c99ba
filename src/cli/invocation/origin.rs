//! Traces an error to the line of a file. A value may pass by itself and prove wrong only beside
//! the others, or once its maze is made.

use std::rc::Rc;

use warren::site::{Error, Mismatch, Options};

use crate::cli::args::{Arguments, FileLine};
use crate::cli::failure;
use crate::cli::project::StoryKeys;

/// One level's options and words, with where each came from.
#[derive(Debug, Clone)]
pub(super) struct Origin {
    pub(super) arguments: Arguments,
    pub(super) story: Rc<StoryKeys>,
    /// The level's, from 1.
    pub(super) number: usize,
    /// Its `[[level]]` line, in a site that has several.
    pub(super) header: Option<FileLine>,
}

impl Origin {
    /// Adds the operator's words, but for the banner, which has to be read.
    pub(super) fn add_words_to(&self, options: &mut Options) {
        self.arguments.add_words_to(options);
        self.story.add_to(options);
    }

    fn line_at_fault(&self, error: &anyhow::Error) -> Option<&FileLine> {
        if let Some(Error::Mismatch(
            Mismatch::RoomOutside { cell, .. } | Mismatch::RoomSolid { cell, .. },
        )) = error.downcast_ref()
        {
            return self.story.place_of_room(*cell);
        }
        for name in failure::options_at_fault(error) {
            let argument = self.arguments.get(name);
            let place = argument.and_then(|it| it.place.as_ref()).or(self.story.place_of(name));
            if place.is_some() {
                return place;
            }
        }
        None
    }

    /// Adds the line that gave the option at fault, if a line did.
    pub(super) fn add_line(&self, error: anyhow::Error) -> anyhow::Error {
        match self.line_at_fault(&error) {
            Some(place) => error.context(place.clone()),
            None => error,
        }
    }

    /// For an error that is known to concern this level.
    pub(super) fn blame(&self, mut error: anyhow::Error) -> anyhow::Error {
        let mut place = self.line_at_fault(&error);
        if let Some(header) = &self.header {
            error = error.context(format!("level {}", self.number));
            place = place.or(Some(header));
        }
        match place {
            Some(place) => error.context(place.clone()),
            None => error,
        }
    }
}

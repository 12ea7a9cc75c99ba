//! Traces an error to the line of a file. A value may pass by itself and prove wrong only beside
//! the others, or once its maze is made.

use warren::Setting;
use warren::site::Error;

use crate::cli::failure::{self, BadInput};
use crate::cli::settings::{Argument, FileLine, Layer, Value};

/// One level's settings, with where each came from.
#[derive(Debug, Clone)]
pub(super) struct Origin {
    pub(super) settings: Layer,
    /// The level's, from 1.
    pub(super) number: usize,
    /// Its `[[level]]` line, in a site that has several; or its `[[day]]` line.
    pub(super) header: Option<FileLine>,
}

impl Origin {
    /// `level 2`, or `day 2027-12-20`.
    pub(super) fn name(&self) -> String {
        match self.settings.get(Setting::On).and_then(Argument::text) {
            Some(on) => format!("day {on}"),
            None => format!("level {}", self.number),
        }
    }

    /// Words of the library's about this level, with each setting spelled as the user writes it.
    pub(super) fn spell(&self, words: &str) -> String {
        let any_line = self.settings.iter().find_map(|argument| argument.place.as_ref());
        match any_line.or(self.header.as_ref()) {
            Some(line) => line.style.respell(words, &self.settings),
            None => words.to_owned(),
        }
    }

    fn line_at_fault(&self, error: &anyhow::Error) -> Option<&FileLine> {
        if let Some(Error::RoomOutside { cell, .. } | Error::RoomSolid { cell, .. }) =
            error.downcast_ref()
            && let Value::Rooms(rooms) = &self.settings.get(Setting::Rooms)?.value
        {
            return Some(&rooms.get(cell)?.place);
        }
        let mut settings = failure::settings_at_fault(error).into_iter();
        settings.find_map(|setting| self.settings.get(setting)?.place.as_ref())
    }

    /// Adds the line that gave the setting at fault, if a line did.
    pub(super) fn add_line(&self, error: anyhow::Error) -> anyhow::Error {
        self.at(self.line_at_fault(&error), error)
    }

    /// For an error that is known to concern this level.
    pub(super) fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        let Some(header) = &self.header else { return self.add_line(error) };
        let place = self.line_at_fault(&error).unwrap_or(header);
        self.at(Some(place), error.context(self.name()))
    }

    fn at(&self, place: Option<&FileLine>, mut error: anyhow::Error) -> anyhow::Error {
        let Some(place) = place else { return error };
        // Only the library's own words are respelled. The others may quote a path or a command.
        if failure::is_bad_input(&error) && !error.is::<BadInput>() {
            let mut parts: Vec<String> = error.chain().map(ToString::to_string).collect();
            if let Some(cause) = parts.last_mut() {
                *cause = self.spell(cause);
            }
            error = failure::bad_input(parts.join(": "));
        }
        error.context(place.clone())
    }
}

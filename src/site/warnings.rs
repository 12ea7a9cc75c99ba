//! What an operator is told of a site: what some clients and servers will not take.

use std::collections::HashSet;

use super::{Error, Home, Note, Site, Stride};
use crate::Setting;
use crate::draw::map_columns;
use crate::gopher::Selector;
use crate::maze::Size;
use crate::page::{Facts, View};
use crate::words::PAGE_WIDTH;

/// The longest selector that every known daemon serves.
const SAFE_SELECTOR: u32 = 253;

impl Site<'_> {
    /// Tells its [progress](Self::with_progress) each warning once, however many levels share it.
    /// A build does this itself.
    pub fn announce(&self) {
        let mut notes = Vec::new();
        for level in &self.levels {
            notes.extend(level.text.notes.iter().chain(&level.story.notes).cloned());
            if level.facts.is_windowed() && !level.facts.game.can_undo() {
                notes.push(Note::BoardCut(level.facts.size));
            }
        }
        if self.facts.hints() > 0 && self.options.finish_code {
            notes.push(Note::CodeGivenAway(Setting::Hints));
        }
        if self.options.spoiler && self.options.finish_code {
            notes.push(Note::CodeGivenAway(Setting::Spoiler));
        }
        if self.options.dialect.is_gopher() {
            self.add_gopher_notes(&mut notes);
        } else if self.options.host.is_some() {
            notes.push(Note::OnlyForGopher(Setting::Host));
        }
        let mut told = HashSet::new();
        for note in &notes {
            if told.insert(note) {
                self.progress.note(note.clone());
            }
        }
    }

    /// Tells of a way to make a site that did not fit smaller, if it has that way.
    pub(super) fn suggest_forks(&self, error: &Error) {
        let mut levels = self.facts.levels();
        if matches!(error, Error::OverBudget { .. } | Error::NoSpace { .. })
            && levels.any(|level| level.game.can_undo() && level.stride == Stride::Cell)
        {
            self.progress.note(Note::ForksWouldHelp);
        }
    }

    fn add_gopher_notes(&self, notes: &mut Vec<Note>) {
        for &Facts { view, window, size, .. } in self.facts.levels() {
            if view.has_map() {
                notes.extend(too_wide(Setting::Window, window));
            }
            if self.options.spoiler && view != View::Text {
                notes.extend(too_wide(Setting::Spoiler, size));
            }
        }
        if self.longest_selector() > SAFE_SELECTOR {
            notes.push(Note::LongSelector(self.longest_selector()));
        }
        let base = &self.options.base;
        if base.as_str().contains(' ') || !base.as_str().is_ascii() {
            notes.push(Note::EncodedBase);
        }
        if base.has_dot_name() {
            notes.push(Note::DotName(Setting::Base));
        }
        if self.options.home.as_ref().and_then(Home::path).is_some_and(Selector::has_dot_name) {
            notes.push(Note::DotName(Setting::Home));
        }
    }
}

fn too_wide(setting: Setting, map: Size) -> Option<Note> {
    let columns = map_columns(map);
    if columns > PAGE_WIDTH { Some(Note::TooWide { setting, columns }) } else { None }
}

//! A site as the store sees it: files to emit, a marker, and checks of the old site and the new.

use std::path::Path;

use super::content::Content;
use super::survey::OldSite;
use super::{Error, Note, Phase, Site, marker};
use crate::Setting;
use crate::page::{SiteFacts, Subject};
use crate::store::{Demand, Files, Marker, Sink, Survey, Totals};
use crate::walk::{self, Brief};

pub(super) struct SiteFiles<'a> {
    pub(super) site: &'a Site<'a>,
    content: Content<'a>,
    marker: Marker,
}

impl<'a> SiteFiles<'a> {
    /// `remark` is a line for the marker.
    pub(super) fn new(site: &'a Site<'a>, remark: Option<String>) -> Self {
        let content = Content::new(site);
        let marker = marker::of_site(&site.facts, remark, &content.top);
        Self { site, content, marker }
    }
}

impl Files for &SiteFiles<'_> {
    type Error = Error;

    fn marker(&self) -> &Marker {
        &self.marker
    }

    fn emit<S: Sink>(&self, phase: Phase, new_sink: impl Fn() -> S) -> Result<(), S::Error> {
        self.content.emit(phase, new_sink)
    }

    /// The blocks are judged from a sample: drawing every page twice would slow each build for a
    /// check that nearly always passes.
    fn demand(&self, block_size: u64) -> Result<Demand, Error> {
        let facts = &self.site.facts;
        let sample = Totals::of(block_size, |sink| self.content.emit_sample(sink))?;
        let rooms = sample.blocks * facts.directories() / sample.directories.max(1);
        let top = Totals::of(block_size, |sink| self.content.top.emit(sink))?;
        let marker = 1;
        Ok(Demand {
            blocks: rooms + top.blocks + marker,
            entries: facts.entries(),
            entries_kept: 0,
        })
    }

    fn has_nothing_more(&self, path: &Path) -> Result<bool, Error> {
        let Site { facts, progress, .. } = self.site;
        OldSite { path, marker: &self.marker, facts, progress: *progress }.has_nothing_more()
    }

    fn survey(&self, path: &Path, old: &Marker) -> Result<Survey, Error> {
        let Some(facts) = &facts_in(old) else { return Ok(Survey::default()) };
        OldSite { path, marker: old, facts, progress: self.site.progress }.survey()
    }

    fn tell_changes(&self, directory: &Path, old: &Marker, has_moved: bool) {
        let Some(old) = facts_in(old) else { return };
        let (old, new, progress) = (&old.first, &self.site.facts.first, self.site.progress);
        let settings = [
            (Setting::Base, old.base.to_string(), new.base.to_string()),
            (Setting::Dialect, old.dialect.to_string(), new.dialect.to_string()),
        ];
        for (setting, old, new) in settings {
            if old != new {
                progress.note(Note::SettingChanged {
                    path: directory.to_owned(),
                    setting,
                    old,
                    new,
                });
            }
        }
        if has_moved
            || (old.size, old.entry, old.game.rules) != (new.size, new.entry, new.game.rules)
        {
            progress.note(Note::OtherMaze(directory.to_owned()));
        }
    }

    fn check(&self, written: &Path) -> Result<(), Error> {
        let Site { levels, options, progress, .. } = self.site;
        if !options.verify {
            return Ok(());
        }
        let boards: Vec<_> = levels.iter().map(|level| level.layout.board).collect();
        let verdict = walk::check_directory(
            Brief { boards: &boards, is_staged: true, progress: *progress },
            written,
        )?;
        if verdict.faults.is_empty() { Ok(()) } else { Err(Error::Unsound(verdict.faults)) }
    }
}

fn facts_in(marker: &Marker) -> Option<SiteFacts> {
    match Subject::read(marker.lines()) {
        Ok(Subject::Site(facts)) => Some(facts),
        _ => None,
    }
}

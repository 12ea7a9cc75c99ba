//! One set of files on its way into its directory.

use super::aside::Aside;
use super::inspect::{Holds, OldSet, inspect};
use super::sink::Discard;
use super::stage::Stage;
use super::write::Writer;
use super::{Destination, Error, Files, Totals, edits, emit_marked};
use crate::progress::{Note, Phase};

/// What a build did to its directory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The new site is in place.
    Written,
    /// The directory already held exactly this, and was not touched.
    Unchanged,
    /// It was a dry run.
    DryRun,
}

/// A set of files, and what became of it.
#[derive(Debug)]
pub(crate) struct Published<F> {
    pub(crate) files: F,
    pub(crate) outcome: Outcome,
    pub(crate) totals: Totals,
}

pub(super) struct Job<'a, F> {
    pub(super) destination: &'a Destination<'a>,
    files: F,
    holds: Holds,
    totals: Totals,
    stage: Option<Stage<'a>>,
}

impl<'a, F: Files> Job<'a, F> {
    /// Refuses what would replace something foreign, or would not fit.
    pub(super) fn check(destination: &'a Destination<'a>, files: F) -> Result<Self, F::Error> {
        let demand = files.demand(destination.block_size())?;
        destination.check_budget(demand)?;
        let holds = inspect(destination, &files)?;
        if !matches!(holds, Holds::TheSame(_)) {
            destination.check_space(demand)?;
        }
        Ok(Self { destination, files, holds, totals: Totals::default(), stage: None })
    }

    /// Writes the files in a stage and has them checked, unless there is no need.
    pub(super) fn write(&mut self) -> Result<(), F::Error> {
        let block_size = self.destination.block_size();
        if let Holds::TheSame(totals) = self.holds {
            self.totals = totals;
        } else if self.destination.policy.dry_run {
            self.totals = emit_marked(&self.files, Phase::Measuring, block_size, || Discard)?;
        } else {
            let workspace = self.stage.insert(Stage::create(self.destination)?).workspace();
            let writer = Writer::create(&workspace)?;
            self.totals = emit_marked(&self.files, Phase::Writing, block_size, || writer.sink())?;
            self.files.check(&workspace)?;
        }
        if let Holds::Another(OldSet { marker, survey }) = &self.holds {
            let has_moved = survey.addresses.is_some_and(|old| old != self.totals.addresses);
            self.files.tell_changes(self.destination.path, marker, has_moved);
        }
        Ok(())
    }

    pub(super) fn swap(&self) -> Result<(), Error> {
        let Some(stage) = &self.stage else { return Ok(()) };
        let was_bare = self.destination.is_bare()?;
        let mut aside = Aside::new(self.destination.path);
        let mut notes = Vec::new();
        if let Holds::Another(old) = &self.holds {
            notes = self.rescue(old, stage, &mut aside)?;
        }
        stage.commit()?;
        stage.swap(&mut aside)?;
        for note in notes {
            self.destination.progress.note(note);
        }
        self.destination.open_to_daemons(was_bare);
        Ok(())
    }

    /// Saves all that is the user's below the old set's top, or has the swap do so. Gives what is to
    /// be told once it has.
    fn rescue(
        &self,
        old: &OldSet,
        stage: &Stage<'_>,
        aside: &mut Aside<'_>,
    ) -> Result<Vec<Note>, Error> {
        let Destination { path, progress, .. } = *self.destination;
        let mut kept_whole = old.survey.edited.as_slice();
        if self.is_built_again(old)
            && let Some(pages) = edits::find(self.destination, old, &stage.workspace())?
        {
            for page in &pages {
                aside.copy(page, progress)?;
            }
            kept_whole = &[];
        }
        stage.keep(kept_whole)?;
        let mut notes = Vec::new();
        for foreign in &old.survey.foreign {
            if kept_whole.iter().any(|name| foreign.starts_with(path.join(name))) {
                // It will go with its directory, to the same place as it would have alone.
                let inside = foreign.strip_prefix(path).unwrap_or(foreign);
                let to = aside.directory()?.join(inside);
                notes.push(Note::MovedAside { from: foreign.clone(), to });
            } else {
                aside.put(foreign, progress)?;
            }
        }
        Ok(notes)
    }

    /// Whether the old set began as these very files, so that any difference from them is an edit.
    fn is_built_again(&self, old: &OldSet) -> bool {
        if !F::IS_WHOLE {
            return false;
        }
        match old.marker.digest {
            Some(digest) => digest == self.totals.sum.digest() && !old.survey.edited.is_empty(),
            None => old.marker == *self.files.marker(),
        }
    }

    /// Clears the stage, whether or not its files were swapped in.
    pub(super) fn finish(self) -> Published<F> {
        let outcome = match self.stage {
            Some(stage) => {
                let directories = match self.holds {
                    Holds::Another(old) => old.survey.directories,
                    Holds::Nothing | Holds::TheSame(_) => 0,
                };
                stage.clear(directories);
                Outcome::Written
            }
            None if self.destination.policy.dry_run => Outcome::DryRun,
            None => Outcome::Unchanged,
        };
        Published { files: self.files, outcome, totals: self.totals }
    }
}

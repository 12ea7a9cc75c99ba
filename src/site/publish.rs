//! The way from a site to the disk, from top to bottom: lock and check every destination, write and
//! verify every stage, and only then swap.

use std::path::{Path, PathBuf};

use super::payload::Payload;
use super::survey::{OldSite, Survey};
use super::{Error, Note, Obstacle, Options, OutputError, Phase, Progress};
use crate::store::{
    self, Aside, Destination, MARKER, Marker, Policy, Sink, Stage, Totals, Writer, look,
};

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

/// The directory of a site or an archive, as the store takes it.
pub(super) fn destination<'a>(
    directory: &'a Path,
    options: &Options,
    progress: &'a dyn Progress,
) -> Result<Destination<'a>, Error> {
    let policy =
        Policy { dry_run: options.dry_run, force: options.force, max_entries: options.max_files };
    Destination::new(directory, policy, progress)
}

/// Publishes in each destination, and gives the finished jobs. `payload_for` gives what goes into the
/// one at an index. It is called while that directory is locked, so it may build on what is there.
pub(super) fn publish<'a>(
    destinations: &'a [Destination<'a>],
    mut payload_for: impl FnMut(usize) -> Result<Payload<'a>, Error>,
) -> Result<Vec<Job<'a>>, OutputError> {
    let order = store::lock_order(destinations)?;
    let mut missing = Vec::new();
    for destination in destinations {
        if !destination.policy.dry_run && !destination.exists()? {
            missing.push(destination);
        }
    }
    if !missing.is_empty() {
        // A build that is refused should create nothing, but only a directory that is there can be
        // locked. So the checks are made once before it is created, and again under its lock.
        let _locks = store::lock_all(&order)?;
        check_all(destinations, &mut payload_for)?;
        for destination in missing {
            destination.create()?;
        }
    }
    let _locks = store::lock_all(&order)?;
    let mut jobs = check_all(destinations, &mut payload_for)?;
    let result = write_and_swap(&mut jobs);
    for job in &mut jobs {
        job.clear();
    }
    result?;
    Ok(jobs)
}

fn check_all<'a>(
    destinations: &'a [Destination<'a>],
    mut payload_for: impl FnMut(usize) -> Result<Payload<'a>, Error>,
) -> Result<Vec<Job<'a>>, OutputError> {
    let mut jobs = Vec::new();
    for (index, destination) in destinations.iter().enumerate() {
        let job = payload_for(index).and_then(|payload| Job::check(destination, payload));
        jobs.push(job.map_err(|error| error.in_output(index))?);
    }
    Ok(jobs)
}

fn write_and_swap(jobs: &mut [Job<'_>]) -> Result<(), Error> {
    for job in &mut *jobs {
        job.write()?;
    }
    for job in &*jobs {
        job.destination.progress.go_on()?;
    }
    for job in jobs {
        job.swap()?;
    }
    Ok(())
}

/// One payload on its way into its directory.
pub(super) struct Job<'a> {
    pub(super) destination: &'a Destination<'a>,
    pub(super) payload: Payload<'a>,
    /// The marker of what it replaces, and what lies below that.
    old: Option<Marker>,
    survey: Survey,
    is_unchanged: bool,
    stage: Option<Stage<'a>>,
    /// Those of each of its sites, once they are known.
    pub(super) totals: Vec<Totals>,
}

impl<'a> Job<'a> {
    /// Refuses what would replace something foreign, or would not fit.
    fn check(destination: &'a Destination<'a>, payload: Payload<'a>) -> Result<Self, Error> {
        let demand = match &payload {
            Payload::Site(content) => content.demand(destination.block_size)?,
            Payload::Archive(update) => update.demand(destination.block_size)?,
        };
        store::check_budget(demand.entries + demand.entries_kept, destination.policy.max_entries)?;
        let (old, mut obstacles) = destination.inspect(payload.marker())?;
        let (survey, totals) = Default::default();
        let mut job =
            Self { destination, payload, old, survey, is_unchanged: false, stage: None, totals };
        job.look_below_the_top(obstacles.is_empty())?;
        obstacles.extend(job.survey.foreign.iter().cloned().map(Obstacle::Foreign));
        let obstacles = destination.check_obstacles(obstacles)?;
        if !obstacles.is_empty() && destination.policy.dry_run {
            for path in job.to_move_aside(&obstacles)? {
                destination.progress.note(Note::WouldMoveAside(path));
            }
        }
        if !job.is_unchanged {
            destination.check_space(demand)?;
        }
        Ok(job)
    }

    /// Finds that the directory holds the payload already, or else surveys what it holds.
    fn look_below_the_top(&mut self, top_is_clear: bool) -> Result<(), Error> {
        if let Payload::Archive(update) = &self.payload {
            self.survey.foreign.clone_from(&update.orphans);
        }
        let Some(old) = &self.old else { return Ok(()) };
        // The new marker has no digest until its pages have been made.
        let has_same_top = top_is_clear
            && old.with_digest(None) == *self.payload.marker()
            && self.destination.has_top_files(old)?;
        if let Payload::Archive(update) = &self.payload {
            // Only the days that expire are touched, and those have been surveyed.
            self.survey.edited = update.days.edited.iter().map(ToString::to_string).collect();
            self.is_unchanged = has_same_top && update.new_days.is_empty();
        } else if let (Payload::Site(content), Some(old_site)) = (&self.payload, self.old_site()) {
            let tally = old_site.tally()?;
            if has_same_top && tally.has_only_its_own(&old_site) {
                let totals = content.emit(Phase::Inspecting, None, self.destination.block_size)?;
                if totals.contents == tally.totals.contents {
                    (self.is_unchanged, self.totals) = (true, vec![totals]);
                    return Ok(());
                }
            }
            self.survey = old_site.survey(tally);
        }
        Ok(())
    }

    /// `None` if there is nothing to replace, or that is an archive.
    fn old_site(&self) -> Option<OldSite<'_>> {
        OldSite::new(self.destination.path, self.old.as_ref()?, self.destination.progress)
    }

    /// What forcing would move. Where there is no old marker, only the names that are needed go.
    fn to_move_aside(&self, obstacles: &[Obstacle]) -> Result<Vec<PathBuf>, Error> {
        if self.old.is_some() {
            return Ok(obstacles.iter().map(|obstacle| obstacle.path().to_owned()).collect());
        }
        let mut paths = self.survey.foreign.clone();
        for name in self.payload.marker().owned.keys().map(String::as_str).chain([MARKER]) {
            let stays = matches!(&self.payload, Payload::Archive(update) if update.leaves(name));
            let path = self.destination.path.join(name);
            if !stays && look::exists(&path)? {
                paths.push(path);
            }
        }
        Ok(paths)
    }

    /// Writes the payload in a stage and verifies it, unless there is no need.
    fn write(&mut self) -> Result<(), Error> {
        let Destination { path, policy, progress, block_size } = *self.destination;
        if self.is_unchanged {
            return Ok(());
        }
        if policy.dry_run {
            for (_, content) in self.payload.sites() {
                self.totals.push(content.emit(Phase::Measuring, None, block_size)?);
            }
        } else {
            let workspace = self.stage.insert(Stage::create(self.destination)?).workspace();
            self.write_in(&workspace)?;
        }
        if let (Payload::Site(content), Some(old), [totals]) =
            (&self.payload, self.old_site(), &self.totals[..])
        {
            let has_moved = self.survey.addresses.is_some_and(|old| old != totals.addresses);
            content.site.tell_changes(path, old.facts, has_moved)?;
            if let Some(old) = &self.survey.code
                && Some(old) != content.site.finish_code()
            {
                progress.note(Note::CodeChanged { path: path.to_owned(), old: old.to_string() });
            }
        }
        Ok(())
    }

    fn write_in(&mut self, directory: &Path) -> Result<(), Error> {
        let block_size = self.destination.block_size;
        if let Payload::Archive(update) = &self.payload {
            let writer = Writer::create(directory)?;
            let mut sink = Sink::new(Some(&writer), block_size);
            sink.top_files(&update.top)?;
            sink.marker(&update.marker)?;
        }
        for (date, content) in self.payload.sites() {
            let mut place = directory.to_owned();
            if let Some(date) = date {
                place.push(date.to_string());
            }
            self.totals.push(content.write(&place, block_size)?);
        }
        Ok(())
    }

    fn swap(&self) -> Result<(), Error> {
        let Some(stage) = &self.stage else { return Ok(()) };
        let was_bare = self.destination.is_bare()?;
        let mut aside = Aside::new(self.destination.path);
        let notes = self.rescue(stage, &mut aside)?;
        stage.commit()?;
        stage.swap(&mut aside)?;
        for note in notes {
            self.destination.progress.note(note);
        }
        self.destination.open_to_daemons(was_bare);
        Ok(())
    }

    /// Saves all that is the user's below the old top, or has the swap do so. Gives what is to be
    /// told once it has.
    fn rescue(&self, stage: &Stage<'_>, aside: &mut Aside<'_>) -> Result<Vec<Note>, Error> {
        let progress = self.destination.progress;
        let mut kept_whole = self.survey.edited.as_slice();
        if let Some(old) = self.old_site()
            && self.is_built_again(old.marker)
            && let Some(pages) = old.edited_pages(&stage.workspace())?
        {
            for page in &pages {
                aside.copy(page, progress)?;
            }
            kept_whole = &[];
        }
        stage.keep(kept_whole)?;
        aside.put_all(&self.survey.foreign, kept_whole, progress)
    }

    /// Whether the old site began as these very files, so that any difference from them is an edit.
    fn is_built_again(&self, old: &Marker) -> bool {
        let is_same = self.totals.iter().any(|totals| old.digest == Some(totals.contents.digest()));
        is_same && !self.survey.edited.is_empty()
    }

    /// Removes the stage, whether or not its files were swapped in.
    fn clear(&mut self) {
        if let Some(stage) = self.stage.take() {
            stage.clear(self.survey.directories);
        }
    }

    /// What it has done, once it is finished.
    pub(super) fn outcome(&self) -> Outcome {
        if self.destination.policy.dry_run {
            Outcome::DryRun
        } else if self.is_unchanged {
            Outcome::Unchanged
        } else {
            Outcome::Written
        }
    }
}

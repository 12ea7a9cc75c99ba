//! Takes a site or an archive down, by the rules by which a build replaces one.

use std::path::{Path, PathBuf};

use super::survey::{DaySurvey, OldSite, Survey};
use super::{Error, Note, Obstacle, Options, Progress, daily, publish};
use crate::store::{self, Aside, Destination, MARKER, Marker, NoMarker, Stage, look};

/// What [`clean`] took from a directory, or in a dry run would take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cleaned {
    /// The directory has no marker.
    Nothing,
    /// It was a day of an archive, which goes whole, and off that archive's index.
    Day,
    /// The entries of these names at its top.
    Entries(Vec<String>),
}

/// Takes down the site or the archive in each directory, or a day that is named alone. All are checked
/// before any is changed.
///
/// A site's directory stays, with your other files in it. Of the options, only `dry_run` and `force` count.
/// Rooms that may hold an edit are moved aside, and nothing foreign is deleted.
///
/// # Errors
/// If something foreign is in the way, a marker cannot be used, or the filesystem refuses.
pub fn clean(
    directories: &[PathBuf],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<Cleaned>, Error> {
    if let [directory] = directories
        && let Some((archive, day)) = daily::archive_of(directory)?
    {
        daily::withdraw(&publish::destination(&archive, options, progress)?, day)?;
        return Ok(vec![Cleaned::Day]);
    }
    let mut destinations = Vec::new();
    for directory in directories {
        destinations.push(publish::destination(directory, options, progress)?);
    }
    let _locks = store::lock_all(&store::lock_order(&destinations)?)?;
    let (mut removals, mut cleaned) = (Vec::new(), Vec::new());
    for destination in &destinations {
        if let Some(removal) = Removal::check(destination)? {
            cleaned.push(Cleaned::Entries(removal.names()?));
            removals.push(removal);
        } else {
            cleaned.push(Cleaned::Nothing);
        }
    }
    progress.go_on()?;
    if options.dry_run {
        for removal in &removals {
            removal.tell_dry_run();
        }
        return Ok(cleaned);
    }
    let mut stages = Vec::new();
    let result = take_all_down(&removals, &mut stages);
    for (stage, removal) in stages.into_iter().zip(&removals) {
        stage.clear(removal.survey.directories);
    }
    result?;
    Ok(cleaned)
}

/// Every stage is made first, so that one directory that cannot be written stops them all. The caller
/// clears the `stages`, even after a failure.
fn take_all_down<'a>(removals: &[Removal<'a>], stages: &mut Vec<Stage<'a>>) -> Result<(), Error> {
    for removal in removals {
        stages.push(Stage::create(removal.destination)?);
    }
    for (removal, stage) in removals.iter().zip(stages) {
        removal.take_down(stage)?;
    }
    Ok(())
}

/// One site or archive on its way out of its directory.
struct Removal<'a> {
    destination: &'a Destination<'a>,
    marker: Marker,
    /// All that is in the way, at the top or below it.
    obstacles: Vec<Obstacle>,
    survey: Survey,
}

impl<'a> Removal<'a> {
    /// Refuses what would take something foreign with it.
    fn check(destination: &'a Destination<'a>) -> Result<Option<Self>, Error> {
        let Destination { path, progress, .. } = *destination;
        let marker = match Marker::load(path)? {
            Ok(marker) => marker,
            Err(NoMarker::Missing) => return Ok(None),
            // Even force cannot help, since nothing else says what is Warren's.
            Err(why) => return Err(why.at(path)),
        };
        let (old, mut obstacles) = destination.inspect(&marker)?;
        let survey = if old.is_none() {
            // An interrupted build left it half swapped. Only a dry run sees this, as others repair it.
            Survey::default()
        } else if let Some(site) = OldSite::new(path, &marker, progress) {
            let survey = site.survey(site.tally()?);
            obstacles.extend(survey.foreign.iter().cloned().map(Obstacle::Foreign));
            survey
        } else {
            survey_days(path, &marker, &mut obstacles, progress)?
        };
        let obstacles = destination.check_obstacles(obstacles)?;
        Ok(Some(Self { destination, marker, obstacles, survey }))
    }

    /// What the marker lists, less what has gone already.
    fn names(&self) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        for name in self.marker.owned.keys().map(String::as_str).chain([MARKER]) {
            if look::exists(&self.destination.path.join(name))? {
                names.push(name.to_owned());
            }
        }
        Ok(names)
    }

    fn tell_dry_run(&self) {
        let Destination { path, progress, .. } = *self.destination;
        for obstacle in &self.obstacles {
            progress.note(Note::WouldMoveAside(obstacle.path().to_owned()));
        }
        for name in &self.survey.edited {
            progress.note(Note::WouldMoveAside(path.join(name)));
        }
    }

    fn take_down(&self, stage: &Stage<'_>) -> Result<(), Error> {
        let Destination { path, progress, .. } = *self.destination;
        let mut aside = Aside::new(path);
        let notes = aside.put_all(&self.survey.foreign, &self.survey.edited, progress)?;
        stage.take_down(&self.marker, &self.survey.edited, &mut aside)?;
        for note in notes {
            progress.note(note);
        }
        Ok(())
    }
}

/// Surveys an archive as if its days were a site's top rooms.
fn survey_days(
    archive: &Path,
    marker: &Marker,
    obstacles: &mut Vec<Obstacle>,
    progress: &dyn Progress,
) -> Result<Survey, Error> {
    let mut survey = Survey::default();
    for name in marker.directories() {
        if look::is_directory(&archive.join(name))? {
            let day = DaySurvey::of(&archive.join(name), progress)?;
            for obstacle in day.obstacles {
                survey.foreign.push(obstacle.path().to_owned());
                obstacles.push(obstacle);
            }
            survey.directories += day.directories;
            if day.is_edited {
                survey.edited.push(name.to_owned());
            }
        }
    }
    Ok(survey)
}

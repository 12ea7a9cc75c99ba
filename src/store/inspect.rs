//! Decides whether a set of files may replace what a directory holds.

use std::path::PathBuf;

use super::compare::{Comparer, Stop};
use super::stage::Stage;
use super::{
    Destination, Error, Files, Found, MARKER, Marker, Obstacle, Ownership, Root, Survey, Totals,
    emit_marked, look,
};
use crate::progress::{Note, Phase};

/// What a directory holds, for one who would publish a set of files in it.
#[derive(Debug)]
pub(super) enum Holds {
    /// No set of this kind.
    Nothing,
    /// These very files.
    TheSame(Totals),
    Another(OldSet),
}

#[derive(Debug)]
pub(super) struct OldSet {
    pub(super) marker: Marker,
    pub(super) survey: Survey,
}

/// Refuses a directory where publishing would replace something foreign, unless forced.
pub(super) fn inspect<F: Files>(
    destination: &Destination<'_>,
    files: &F,
) -> Result<Holds, F::Error> {
    for stage in Stage::left_in(destination)? {
        if stage.is_committed()? {
            // Only a dry run gets here, and half a swap tells nothing of who owns what.
            return Ok(Holds::Nothing);
        }
    }
    let marker_path = destination.path.join(MARKER);
    let (holds, mut obstacles) = match Marker::load(destination.path)? {
        Found::Nothing => (Holds::Nothing, unmarked(destination)?),
        Found::Marker(old) if destination.scheme.accepts(&old) => {
            if old.kind() == files.marker().kind() {
                inspect_old_set(destination, files, old)?
            } else {
                (Holds::Nothing, vec![Obstacle::OtherKind(marker_path)])
            }
        }
        Found::Marker(_) | Found::Damaged(_) => {
            (Holds::Nothing, vec![Obstacle::Marker(marker_path)])
        }
    };
    if obstacles.is_empty() {
        return Ok(holds);
    }
    obstacles.sort();
    obstacles.dedup();
    if !destination.policy.force {
        return Err(Error::InTheWay(obstacles).into());
    }
    if destination.policy.dry_run {
        for path in to_move_aside(destination, files, &holds, &obstacles)? {
            destination.progress.note(Note::WouldMoveAside(path));
        }
    }
    Ok(holds)
}

/// What forcing would move. Where there is no old set, only the names that the new one needs go.
fn to_move_aside(
    destination: &Destination<'_>,
    files: &impl Files,
    holds: &Holds,
    obstacles: &[Obstacle],
) -> Result<Vec<PathBuf>, Error> {
    if !matches!(holds, Holds::Nothing) {
        return Ok(obstacles.iter().map(|obstacle| obstacle.path().to_owned()).collect());
    }
    let mut paths = Vec::new();
    for name in files.marker().owned.keys().map(String::as_str).chain([MARKER]) {
        let path = destination.path.join(name);
        if !files.leaves(name) && look::exists(&path)? {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn inspect_old_set<F: Files>(
    destination: &Destination<'_>,
    files: &F,
    old: Marker,
) -> Result<(Holds, Vec<Obstacle>), F::Error> {
    let mut obstacles = at_the_top(destination, &old, files.marker())?;
    if obstacles.is_empty()
        && old.with_digest(None) == *files.marker()
        && files.has_nothing_more(destination.path)?
        && let Some(totals) = compare(destination, files)?
    {
        return Ok((Holds::TheSame(totals), obstacles));
    }
    let survey = files.survey(destination.path, &old)?;
    obstacles.extend(survey.foreign.iter().cloned().map(Obstacle::Foreign));
    Ok((Holds::Another(OldSet { marker: old, survey }), obstacles))
}

/// The files' totals, if the directory holds them all already.
fn compare(destination: &Destination<'_>, files: &impl Files) -> Result<Option<Totals>, Error> {
    let root = Root::open(destination.path)?;
    match emit_marked(files, Phase::Inspecting, destination.block_size(), || Comparer::new(&root)) {
        Ok(totals) => Ok(Some(totals)),
        Err(Stop::Differs) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// All that is to be seen in a directory with no marker.
fn unmarked(destination: &Destination<'_>) -> Result<Vec<Obstacle>, Error> {
    let mut obstacles = Vec::new();
    for entry in destination.entries()? {
        if !entry.name().starts_with('.') && !destination.is_litter(&entry) {
            obstacles.push(Obstacle::Unmarked(destination.path.join(entry.raw_name)));
        }
    }
    Ok(obstacles)
}

/// What is not Warren's under a name that either marker has.
fn at_the_top(
    destination: &Destination<'_>,
    old: &Marker,
    new: &Marker,
) -> Result<Vec<Obstacle>, Error> {
    let mut obstacles = Vec::new();
    for name in old.owned.keys().chain(new.owned.keys()) {
        let path = destination.path.join(name);
        obstacles.extend(Ownership::of(&path, old.owned.get(name))?.obstacle(path));
    }
    Ok(obstacles)
}

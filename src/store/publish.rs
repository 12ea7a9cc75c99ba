//! The one way to publish: check every destination, write every stage, and only then swap.

use std::path::PathBuf;

use super::job::{Job, Published};
use super::lock::DirectoryLock;
use super::stage::Stage;
use super::{Destination, Error, Files};

/// Publishes a set of files in each destination. `files_for` gives the set for the one at an index.
/// It is called while that directory is locked, so it may build on what is there.
pub(crate) fn publish<F: Files>(
    destinations: &[Destination<'_>],
    files_for: impl Fn(usize) -> Result<F, F::Error>,
) -> Result<Vec<Published<F>>, F::Error> {
    let order = lock_order(destinations)?;
    let mut missing = Vec::new();
    for destination in destinations {
        if !destination.policy.dry_run && !destination.exists()? {
            missing.push(destination);
        }
    }
    if !missing.is_empty() {
        // A build that is refused should create nothing, but only a directory that is there can be
        // locked. So the checks are made once before it is created, and again under its lock.
        let _locks = lock_all(&order)?;
        check_all(destinations, &files_for)?;
        for destination in missing {
            destination.create()?;
        }
    }
    let _locks = lock_all(&order)?;
    let mut jobs = check_all(destinations, &files_for)?;
    let result = write_and_swap(&mut jobs);
    let published = jobs.into_iter().map(Job::finish).collect();
    result.map(|()| published)
}

/// Refuses destinations that overlap. All builds lock in one order, so no two wait for each other.
fn lock_order<'o, 'a>(
    destinations: &'o [Destination<'a>],
) -> Result<Vec<&'o Destination<'a>>, Error> {
    if let [only] = destinations {
        return Ok(vec![only]);
    }
    let mut places: Vec<(PathBuf, &Destination<'_>)> = Vec::new();
    for destination in destinations {
        places.push((destination.real_path()?, destination));
    }
    places.sort_by(|a, b| a.0.cmp(&b.0));
    for ((above, outer), (below, inner)) in places.iter().zip(places.iter().skip(1)) {
        if below.starts_with(above) {
            return Err(Error::Overlap(outer.path.to_owned(), inner.path.to_owned()));
        }
    }
    Ok(places.into_iter().map(|(_, destination)| destination).collect())
}

fn lock_all(destinations: &[&Destination<'_>]) -> Result<Vec<DirectoryLock>, Error> {
    let mut locks = Vec::new();
    for destination in destinations {
        if !destination.policy.dry_run && destination.exists()? {
            locks.push(DirectoryLock::take(destination.path, destination.progress)?);
            for stage in Stage::left_in(destination)? {
                stage.recover()?;
            }
        }
    }
    Ok(locks)
}

fn check_all<'a, F: Files>(
    destinations: &'a [Destination<'a>],
    files_for: impl Fn(usize) -> Result<F, F::Error>,
) -> Result<Vec<Job<'a, F>>, F::Error> {
    let mut jobs = Vec::new();
    for (index, destination) in destinations.iter().enumerate() {
        jobs.push(Job::check(destination, files_for(index)?)?);
    }
    Ok(jobs)
}

fn write_and_swap<F: Files>(jobs: &mut [Job<'_, F>]) -> Result<(), F::Error> {
    for job in &mut *jobs {
        job.write()?;
    }
    for job in &*jobs {
        job.destination.progress.go_on().map_err(Error::from)?;
    }
    for job in jobs {
        job.swap()?;
    }
    Ok(())
}

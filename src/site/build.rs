//! Builds sites in their directories, and gives their figures.

use std::path::Path;

use super::content::Content;
use super::payload::Payload;
use super::publish::{self, Job, Outcome};
use super::{Error, OutputError, Site};
use crate::store;

/// The figures of a site.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What the build did.
    pub outcome: Outcome,
    /// Rooms, the start among them.
    pub pages: u32,
    /// Rooms whose address starts again under `deep/`.
    pub waypoints: u32,
    /// Plain files, the marker among them.
    pub files: u64,
    /// Directories below the top one.
    pub directories: u64,
    /// The files' sizes, added up.
    pub bytes: u64,
    /// Disk blocks: whole ones for each file, and one for each directory.
    pub blocks: u64,
    /// The bytes in a block of the directory's filesystem, up to 4,096.
    pub block_size: u64,
    /// The bytes of the longest selector.
    pub longest_selector: u32,
}

impl Site<'_> {
    /// Refuses, as a build would, a site of more files and directories than [`max_files`](super::Options::max_files).
    ///
    /// # Errors
    /// If it has more.
    pub fn check_budget(&self) -> Result<(), Error> {
        let checked = store::check_budget(self.facts.entries(), self.options.max_files);
        checked.inspect_err(|error| self.suggest_forks(error))
    }

    /// Writes the site into a directory that is new, has no visible entries, or is Warren's.
    ///
    /// The site is staged inside the directory, verified, and swapped in. Whatever goes wrong, the
    /// old site stays or the next build completes the swap, and nothing foreign is deleted.
    ///
    /// # Errors
    /// If something foreign is in the way, the site does not fit, or the filesystem refuses.
    pub fn build(&self, directory: impl AsRef<Path>) -> Result<Report, Error> {
        match Self::build_all(&[(self, directory.as_ref())]) {
            Ok(reports) => Ok(reports[0]),
            Err(error) => Err(error.cause),
        }
    }

    /// [Builds](Self::build) each site in its directory, and gives their reports in that order.
    /// All are written and verified before any replaces an old one.
    ///
    /// # Errors
    /// As for `build`, or if one directory is another or lies inside it.
    pub fn build_all(sites: &[(&Site<'_>, &Path)]) -> Result<Vec<Report>, OutputError> {
        let (mut destinations, mut contents) = (Vec::new(), Vec::new());
        for (site, directory) in sites {
            site.progress.go_on()?;
            site.announce();
            destinations.push(publish::destination(directory, &site.options, site.progress)?);
            contents.push(Content::new(site, Vec::new()));
        }
        let jobs = publish::publish(&destinations, |index| Ok(Payload::Site(&contents[index])));
        if let (Err(error), Some((site, _))) = (&jobs, sites.first()) {
            site.suggest_forks(&error.cause);
        }
        Ok(jobs?.iter().zip(sites).map(|(job, (site, _))| site.report(job, 0)).collect())
    }

    /// It is the job's site at this index.
    pub(super) fn report(&self, job: &Job<'_>, index: usize) -> Report {
        let (facts, totals) = (&self.facts, &job.totals[index]);
        Report {
            outcome: job.outcome(),
            pages: facts.pages(),
            waypoints: facts.waypoints(),
            files: facts.files(),
            directories: facts.directories(),
            bytes: totals.bytes,
            blocks: totals.blocks,
            block_size: job.destination.block_size,
            longest_selector: self.longest_selector(),
        }
    }
}

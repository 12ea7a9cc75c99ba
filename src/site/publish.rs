//! Hands sites to the store, which puts them in their directories.

use std::path::Path;

use super::files::SiteFiles;
use super::{Error, Note, Options, Progress, Site, Stride};
pub use crate::store::Outcome;
use crate::store::{self, Destination, Policy, Totals};
use crate::walk::marker::SiteScheme;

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
    /// The bytes in a block of the directory's filesystem.
    pub block_size: u64,
    /// The bytes of the longest selector.
    pub longest_selector: u32,
    /// The lines from the top of a page to the end of its picture, without the operator's words, in
    /// the tallest level that is classic and on Gopher. A 24-line lynx shows 18.
    pub classic_lines: Option<usize>,
}

impl Site<'_> {
    /// Writes the site into a directory that is new, has no visible entries, or is Warren's.
    ///
    /// The site is staged inside the directory, verified, and swapped in. Whatever goes wrong, the
    /// old site stays or the next build completes the swap, and nothing foreign is deleted.
    ///
    /// # Errors
    /// If something foreign is in the way, the site does not fit, or the filesystem refuses.
    pub fn build(&self, directory: impl AsRef<Path>) -> Result<Report, Error> {
        Ok(Self::build_all(&[(self, directory.as_ref())])?[0])
    }

    /// [Builds](Self::build) each site in its directory, and gives their reports in that order.
    /// All are written and verified before any replaces an old one.
    ///
    /// # Errors
    /// As for `build`, or if one directory is another or lies inside it.
    pub fn build_all(sites: &[(&Site<'_>, &Path)]) -> Result<Vec<Report>, Error> {
        let mut destinations = Vec::new();
        let mut files = Vec::new();
        for (site, directory) in sites {
            site.announce();
            destinations.push(destination(directory, &site.options, site.progress)?);
            files.push(SiteFiles::new(site, None));
        }
        let published = store::publish(&destinations, |index| Ok(&files[index]));
        if let (Err(error), Some((site, _))) = (&published, sites.first()) {
            site.suggest_forks(error);
        }
        let mut reports = Vec::new();
        for (published, destination) in published?.iter().zip(&destinations) {
            let site = published.files.site;
            reports.push(site.report(
                published.outcome,
                published.totals,
                destination.block_size(),
            ));
        }
        Ok(reports)
    }

    pub(super) fn report(&self, outcome: Outcome, totals: Totals, block_size: u64) -> Report {
        let facts = &self.facts;
        Report {
            outcome,
            pages: facts.pages(),
            waypoints: facts.waypoints(),
            files: facts.files(),
            directories: facts.directories(),
            bytes: totals.bytes,
            blocks: totals.blocks,
            block_size,
            longest_selector: self.longest_selector(),
            classic_lines: self.classic_lines(),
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
}

/// The directory of a site or an archive, as the store takes it.
pub(super) fn destination<'a>(
    directory: &'a Path,
    options: &Options,
    progress: &'a dyn Progress,
) -> Result<Destination<'a>, Error> {
    let policy =
        Policy { dry_run: options.dry_run, force: options.force, max_entries: options.max_files };
    Ok(Destination::new(directory, policy, &SiteScheme, progress)?)
}

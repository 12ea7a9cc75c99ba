//! A build, from a maze and its options to a published directory.

use std::path::Path;

use super::content::{Content, Discard, Totals};
use super::disk::{self, Comparer, Output, Space, Writer};
use super::facts::Facts;
use super::layout::Layout;
use super::operator_text::OperatorText;
use super::wording::PAGE_WIDTH;
use super::{Error, Note, Options, Phase, Progress, View, Walker, names};
use crate::maze::Maze;

/// The longest selector that every known daemon serves.
const SAFE_SELECTOR: u32 = 254;

/// A maze laid out as a Gopher site, ready to be written.
///
/// Memory grows with the cells, by some 40 bytes each while verifying. Each thread has at most
/// three files open, and there are no more threads than the limit on open files allows.
#[derive(Debug)]
pub struct Site<'a> {
    pub(super) maze: &'a Maze,
    pub(super) options: Options,
    pub(super) layout: Layout<'a>,
    pub(super) facts: Facts,
    pub(super) text: OperatorText,
    pub(super) progress: &'a dyn Progress,
}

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
}

impl<'a> Site<'a> {
    /// Lays a maze out.
    ///
    /// # Errors
    /// As for [`Options::check`].
    pub fn new(maze: &'a Maze, options: &Options) -> Result<Self, Error> {
        let text = options.checked_text(maze.size())?;
        let layout = Layout::new(maze, options);
        let facts = Facts {
            base: options.base.to_directory(),
            dialect: options.dialect,
            size: maze.size(),
            entry: maze.entry(),
            pages: layout.pages,
            waypoints: layout.waypoints,
            max_selector: options.max_selector,
            view: options.view,
            window: options.window.unwrap_or(maze.size()).within(maze.size()),
            trail: options.trail,
            stride: options.stride,
            home: options.home.is_some(),
            win_lines: text.win_text.len(),
        };
        Ok(Self { maze, options: options.clone(), layout, facts, text, progress: &() })
    }

    /// Tells `progress` of the work and of all warnings, and lets it cancel.
    #[must_use]
    pub fn with_progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Writes the site into a directory that is new, has no visible entries, or is Warren's.
    ///
    /// The site is staged inside the directory, verified, and swapped in. Whatever goes wrong, the
    /// old site stays or the next build completes the swap, and nothing foreign is deleted.
    ///
    /// # Errors
    /// If something foreign is in the way, the site does not fit, or the filesystem refuses.
    pub fn build(&self, directory: impl AsRef<Path>) -> Result<Report, Error> {
        let directory = directory.as_ref();
        self.announce();
        let entries = self.facts.entries();
        disk::check_budget(entries, &self.options)?;
        let space = Space::at(directory)?;
        let content = Content::new(self, space.block_size);
        let report = |outcome, totals| Ok(self.report(outcome, totals, space.block_size));
        let blocks = content.estimated_blocks()?;
        if !directory.exists() {
            space.check(blocks, entries)?;
        }

        let output = Output::open(directory, &self.options, self.progress)?;
        let old = output.inspect(&content.top.marker)?;
        if old.may_match
            && let Some(totals) = disk::if_unchanged(directory, |root| {
                content.emit(Phase::Inspecting, || Comparer::new(root))
            })?
        {
            return report(
                if self.options.dry_run { Outcome::DryRun } else { Outcome::Unchanged },
                totals,
            );
        }
        Space::at(directory)?.check(blocks, entries)?;
        if self.options.dry_run {
            return report(Outcome::DryRun, content.emit(Phase::Measuring, || Discard)?);
        }
        let totals = output.publish(&old, |stage| self.write(&content, stage))?;
        report(Outcome::Written, totals)
    }

    /// Writes and verifies the site in an empty staging directory.
    pub(super) fn write(&self, content: &Content<'_>, stage: &Path) -> Result<Totals, Error> {
        let target = Writer::open(stage)?;
        let totals = content.emit(Phase::Writing, || target.sink())?;
        if self.options.verify {
            let verdict = Walker::new()
                .against(self.maze)
                .with_progress(self.progress)
                .check_directory(stage)?;
            if !verdict.faults.is_empty() {
                return Err(Error::Unsound(verdict.faults));
            }
        }
        Ok(totals)
    }

    /// Warns of what some clients and daemons will not take.
    pub(super) fn announce(&self) {
        let drawn = [
            ("--window", self.facts.window, self.facts.view.has_map()),
            ("--spoiler", self.facts.size, self.options.spoiler && self.facts.view != View::Text),
        ];
        let too_wide = drawn.into_iter().filter_map(|(option, size, shown)| {
            let columns = 4 * size.width() as usize + 1;
            (shown && columns > PAGE_WIDTH).then_some(Note::TooWide { option, columns })
        });
        let too_long = Some(self.longest_selector())
            .filter(|&bytes| bytes > SAFE_SELECTOR)
            .map(Note::LongSelector);
        let selectors =
            [("--base", Some(&self.facts.base)), ("--home", self.options.home.as_ref())];
        let dot_names = selectors.into_iter().filter_map(|(option, selector)| {
            selector?.has_dot_name().then_some(Note::DotName(option))
        });
        self.text
            .notes
            .iter()
            .cloned()
            .chain(too_wide)
            .chain(too_long)
            .chain(dot_names)
            .for_each(|note| self.progress.note(note));
    }

    fn longest_selector(&self) -> u32 {
        (self.facts.base.as_str().len() + self.layout.longest.max(names::ABOUT.len())) as u32
    }

    pub(super) fn report(&self, outcome: Outcome, totals: Totals, block_size: u64) -> Report {
        Report {
            outcome,
            pages: self.facts.pages,
            waypoints: self.facts.waypoints,
            files: self.facts.files(),
            directories: self.facts.directories(),
            bytes: totals.bytes,
            blocks: totals.blocks,
            block_size,
            longest_selector: self.longest_selector(),
        }
    }
}

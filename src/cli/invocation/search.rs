//! Makes the puzzles of some levels on all cores. They are those that one core would make in turn.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::available_parallelism;

use anyhow::Context;
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use warren::Setting;
use warren::maze::{Error, Seed, Size};
use warren::puzzle::Puzzle;

use super::PuzzleSource;
use crate::cli::console::Bar;
use crate::cli::failure::{bad_option, refuse};

/// After so many repeats in a row, a level's options are taken to give no other puzzle.
const MOST_REPEATS: usize = 100;

/// How far a puzzle must differ from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unique {
    /// For a site, in which no level may depend on another.
    InItsLevel,
    /// For a book. A puzzle that a level is pinned to may still come twice.
    Throughout,
}

/// The puzzles of one level. There is at least one, and no two are the same.
#[derive(Debug)]
pub(crate) struct Series<'a> {
    pub(crate) source: &'a PuzzleSource,
    pub(crate) puzzles: Vec<Puzzle>,
}

impl<'a> Series<'a> {
    pub(crate) fn first(&self) -> &Puzzle {
        &self.puzzles[0]
    }

    /// The puzzles of a lone level.
    pub(crate) fn make(source: &'a PuzzleSource) -> anyhow::Result<Vec<Puzzle>> {
        let levels = Self::make_all(std::slice::from_ref(source), Unique::InItsLevel)?;
        Ok(levels.into_iter().flat_map(|level| level.puzzles).collect())
    }

    /// Also tells what had to be dropped from each puzzle.
    pub(crate) fn make_all(
        sources: &'a [PuzzleSource],
        unique: Unique,
    ) -> anyhow::Result<Vec<Self>> {
        check_cells(sources)?;
        let mut searches: Vec<Search<'_>> = sources.iter().map(Search::new).collect();
        let bar = Bar::new("puzzles");
        // Each round makes as many as are missing, so only a repeat calls for another.
        while searches.iter().any(|search| search.missing() > 0) {
            let mut trials = Vec::new();
            for (level, search) in searches.iter().enumerate() {
                for number in search.tried + 1..=search.tried + search.missing() {
                    trials.push(Trial { level, number });
                }
            }
            for (Trial { level, number }, made) in try_out(&trials, &searches, &bar)? {
                let source = &sources[level];
                let puzzle = searches[level].named(made).map_err(|error| source.blame(error))?;
                let is_pinned = source.is_pinned && number == 1;
                let is_repeat = if unique == Unique::Throughout && !is_pinned {
                    searches.iter().any(|search| search.has(&puzzle))
                } else {
                    searches[level].has(&puzzle)
                };
                searches[level].take(puzzle, is_repeat).map_err(|error| source.blame(error))?;
            }
        }
        drop(bar);

        let mut levels = Vec::new();
        for Search { source, puzzles, .. } in searches {
            for (puzzle, number) in puzzles.iter().zip(1..) {
                let which = which_maze(source, number).map(|which| which + ": ");
                source.tell_notes(&which.unwrap_or_default(), puzzle);
            }
            levels.push(Self { source, puzzles });
        }
        Ok(levels)
    }
}

/// All the mazes are in memory at once.
fn check_cells(sources: &[PuzzleSource]) -> anyhow::Result<()> {
    let cells: usize = sources.iter().map(|it| it.count * it.size().area() as usize).sum();
    if cells > Size::MAX_CELLS as usize {
        refuse!(
            "these mazes have over {} cells in all: ask for fewer, or for smaller ones",
            Size::MAX_CELLS
        );
    }
    Ok(())
}

/// One seed of one level. The levels are counted from 0, and the seeds of each from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trial {
    level: usize,
    number: usize,
}

/// What came of each trial, in order, at least as far as the first that failed.
fn try_out(
    trials: &[Trial],
    searches: &[Search<'_>],
    bar: &Bar,
) -> anyhow::Result<Vec<(Trial, Result<Puzzle, Error>)>> {
    bar.begin("searching", trials.len() as u64);
    let has_failed = AtomicBool::new(false);
    let run = |&trial: &Trial| {
        let made = searches[trial.level].generate(trial.number);
        has_failed.fetch_or(made.is_err(), Relaxed);
        bar.advance();
        (trial, made)
    };
    if let [only] = trials {
        return Ok(vec![run(only)]);
    }
    let threads = available_parallelism().map_or(1, NonZeroUsize::get).min(trials.len());
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    // Trials begin in order, so all those before one that fails are finished.
    let queue = trials.iter().take_while(|_| !has_failed.load(Relaxed));
    let mut outcomes: Vec<_> =
        pool.context("cannot start threads")?.install(|| queue.par_bridge().map(run).collect());
    outcomes.sort_by_key(|&(trial, _)| trial);
    Ok(outcomes)
}

/// A series that may still lack some of its puzzles.
struct Search<'a> {
    source: &'a PuzzleSource,
    puzzles: Vec<Puzzle>,
    /// That of the first puzzle, which decides the others'.
    seed: Seed,
    /// How many seeds it has taken, and how many of the last of them gave nothing new.
    tried: usize,
    repeats: usize,
}

impl<'a> Search<'a> {
    fn new(source: &'a PuzzleSource) -> Self {
        let seed = source.plan.maze.seed.clone().unwrap_or_else(Seed::fresh);
        Self {
            source,
            puzzles: Vec::from_iter(source.drawn().cloned()),
            seed,
            tried: 0,
            repeats: 0,
        }
    }

    fn missing(&self) -> usize {
        self.source.count - self.puzzles.len()
    }

    fn generate(&self, number: usize) -> Result<Puzzle, Error> {
        let mut plan = self.source.plan.clone();
        plan.maze.seed = Some(nth_seed(&self.seed, number));
        plan.generate()
    }

    /// Has an error say which of its puzzles could not be made.
    fn named(&self, made: Result<Puzzle, Error>) -> anyhow::Result<Puzzle> {
        match which_maze(self.source, self.puzzles.len() + 1) {
            Some(which) => made.context(which),
            None => Ok(made?),
        }
    }

    fn has(&self, puzzle: &Puzzle) -> bool {
        self.puzzles.iter().any(|own| own.board() == puzzle.board())
    }

    /// Takes what the next seed gave.
    fn take(&mut self, puzzle: Puzzle, is_repeat: bool) -> anyhow::Result<()> {
        self.tried += 1;
        if !is_repeat {
            self.puzzles.push(puzzle);
            self.repeats = 0;
            return Ok(());
        }
        self.repeats += 1;
        if self.repeats == MOST_REPEATS {
            let message = format!(
                "these options give too few different mazes: {} of the {} that are asked for, \
                 and only repeats in {MOST_REPEATS} more tries; ask for fewer, or for larger ones",
                self.puzzles.len(),
                self.source.count
            );
            return Err(bad_option(Setting::Count, message));
        }
        Ok(())
    }
}

/// What a message calls a level's puzzle. The first goes by the level's own name.
fn which_maze(source: &PuzzleSource, number: usize) -> Option<String> {
    (number > 1).then(|| format!("maze {number} of {}", source.count))
}

/// Each after the first is a hash, so that one which is published tells nothing of the first.
fn nth_seed(first: &Seed, number: usize) -> Seed {
    if number == 1 {
        return first.clone();
    }
    let key = blake3::derive_key("warren 3 candidate seed", first.as_str().as_bytes());
    // A count of 200, each with the most repeats, fits these two bytes.
    blake3::keyed_hash(&key, &(number as u16).to_le_bytes()).to_hex()[..20].into()
}

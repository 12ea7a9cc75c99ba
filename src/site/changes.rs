//! What an operator is told of the site that a build replaces.
//!
//! The marker is public, and so holds no hash of a level's maze. An old maze is known by its rooms
//! instead, since their nesting is its tree of shortest ways.

use std::collections::BTreeMap;
use std::path::Path;

use super::level::Rank;
use super::pages::LevelPages;
use super::{Dialect, Error, Level, Note, Progress, Site};
use crate::Setting;
use crate::address::Address;
use crate::maze::Seed;
use crate::page::{Base, Facts, SiteFacts, names};
use crate::store::look;

/// The longest address that is looked for. Two mazes differ long before, and any system takes it.
const LONGEST_COMPARED: usize = 250;

/// What a build does to the maze of an old level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stays,
    /// It is in the new site, with other addresses.
    Moves,
    Goes,
}

impl Site<'_> {
    /// Tells what it changes of the site in a directory, whose rooms may be known to have moved.
    pub(super) fn tell_changes(
        &self,
        directory: &Path,
        old: &SiteFacts,
        has_moved: bool,
    ) -> Result<(), Error> {
        let (was, is) = (&old.first, &self.facts.first);
        tell_settings(directory, [&was.base, &is.base], [was.dialect, is.dialect], self.progress);
        if !has_moved && old.levels().zip(self.facts.levels()).all(|(was, is)| is_alike(was, is)) {
            return Ok(());
        }
        let mut fates = BTreeMap::new();
        if self.levels.len() > 1
            && let Some(seed) = &self.seed
        {
            fates = self.fates(old, directory, seed)?;
            self.tell_replaced_levels(&fates, seed);
        }
        let all_stay = fates.values().filter(|&&fate| fate == Fate::Stays).count() == was.level.of;
        let only_adds_levels = self.levels.len() > was.level.of && all_stay;
        if !only_adds_levels {
            self.progress.note(Note::OtherMaze(directory.to_owned()));
        }
        Ok(())
    }

    /// Those of the old levels whose ranks are still in use.
    fn fates(
        &self,
        old: &SiteFacts,
        directory: &Path,
        seed: &Seed,
    ) -> Result<BTreeMap<Rank, Fate>, Error> {
        let (mut fates, mut rank) = (BTreeMap::new(), Rank::FIRST);
        for old in old.levels() {
            if let Some(new) = self.levels.iter().find(|new| new.rank == rank) {
                fates.insert(rank, self.fate(old, new, directory, seed)?);
            }
            // The facts do not say which puzzles share a level, but their addresses do.
            let sequel = rank.next(true).start(Some(seed));
            rank = rank.next(look::exists(&directory.join(sequel.as_str()))?);
        }
        Ok(fates)
    }

    /// A level's first puzzle speaks for the rest, since its seed decides them.
    fn tell_replaced_levels(&self, fates: &BTreeMap<Rank, Fate>, seed: &Seed) {
        // Where only drawings and pinned seeds have changed, no level has lost a maze to its number.
        let mut pin_would_help = false;
        for level in &self.levels {
            pin_would_help |= level.follows(seed) && fates.get(&level.rank) != Some(&Fate::Stays);
        }
        for (&Rank { level, puzzle }, &fate) in fates {
            if puzzle == 1 && fate == Fate::Goes {
                let seed = if pin_would_help { Some(Level::seed(seed, level)) } else { None };
                self.progress.note(Note::LevelReplaced { level, seed });
            }
        }
    }

    /// `new` is the level that now has the old one's rank.
    fn fate(
        &self,
        old: &Facts,
        new: &LevelPages<'_>,
        directory: &Path,
        seed: &Seed,
    ) -> Result<Fate, Error> {
        let start = new.rank.start(Some(seed));
        let has_other_seed = !look::exists(&directory.join(start.as_str()))?;
        // The old rooms cannot be found, or would be others even in the same maze.
        if has_other_seed || old.stride != new.facts.stride {
            let is_other = !is_alike(old, &new.facts) || (has_other_seed && new.follows(seed));
            return Ok(if is_other { Fate::Goes } else { Fate::Moves });
        }
        if has_rooms_of(new, old, directory, &start)? {
            return Ok(if old.waypoints == new.facts.waypoints {
                Fate::Stays
            } else {
                Fate::Moves
            });
        }
        for level in &self.levels {
            if has_rooms_of(level, old, directory, &start)? {
                return Ok(Fate::Moves);
            }
        }
        Ok(Fate::Goes)
    }
}

/// Tells of a change in where a directory's site is served, or how. Each pair has the old value first.
pub(super) fn tell_settings(
    directory: &Path,
    bases: [&Base; 2],
    dialects: [Dialect; 2],
    progress: &dyn Progress,
) {
    for (setting, [old, new]) in [
        (Setting::Base, bases.map(Base::to_string)),
        (Setting::Dialect, dialects.map(|dialect| dialect.to_string())),
    ] {
        if old != new {
            progress.note(Note::SettingChanged { path: directory.to_owned(), setting, old, new });
        }
    }
}

impl LevelPages<'_> {
    /// Whether its maze comes of the site's seed and its number, and so is not pinned.
    fn follows(&self, seed: &Seed) -> bool {
        self.maze_seed == Some(&Level::seed(seed, self.rank.level))
    }
}

fn is_alike(old: &Facts, new: &Facts) -> bool {
    (old.size, old.entry, old.game) == (new.size, new.entry, new.game)
}

/// Whether a level's rooms nest as those of an old one do, which begins at `start` in the directory.
fn has_rooms_of(
    level: &LevelPages<'_>,
    old: &Facts,
    directory: &Path,
    start: &Address,
) -> Result<bool, Error> {
    if !is_alike(old, &level.facts) || old.pages != level.facts.pages {
        return Ok(false);
    }
    // Past its own limit, the old site went on at waypoints.
    let longest = (old.max_selector as usize).saturating_sub(old.base.as_str().len());
    let mut pending = vec![(level.layout.board.start(), start.clone())];
    while let Some((state, address)) = pending.pop() {
        if address.as_str().len() > longest.min(LONGEST_COMPARED) {
            continue;
        }
        if !look::exists(&directory.join(address.as_str()))? {
            return Ok(false);
        }
        for leg in level.layout.legs(state).filter(|leg| leg.leads_down) {
            pending.push((leg.to, address.child(names::room(leg.first))));
        }
    }
    Ok(true)
}

//! What a destination already holds, and whether a build may replace it.

use std::os::unix::fs::MetadataExt;

use super::{
    Destination, Entry, Error, FILE_MODE, MARKER, Marker, NoMarker, Obstacle, Ownership, Stage,
    aside, entries_in, look, stage,
};

impl Destination<'_> {
    /// The marker of what `new` would replace, if the directory has one of its kind, and all that is
    /// in the way at the top.
    pub(crate) fn inspect(&self, new: &Marker) -> Result<(Option<Marker>, Vec<Obstacle>), Error> {
        for stage in Stage::left_in(self)? {
            if stage.is_committed()? {
                // Only a dry run gets here, and half a swap tells nothing of who owns what.
                return Ok((None, Vec::new()));
            }
        }
        let mut obstacles = Vec::new();
        match Marker::load(self.path)? {
            Ok(old) if old.is_of_same_kind(new) => {
                let obstacles = self.obstacles_at_the_top(&old, new)?;
                return Ok((Some(old), obstacles));
            }
            Ok(_) => obstacles.push(Obstacle::OtherKind(self.path.join(MARKER))),
            Err(NoMarker::Missing) => {
                for entry in entries_in(self.path)? {
                    if !entry.name().starts_with('.') && !is_litter(&entry) {
                        obstacles.push(Obstacle::Unmarked(self.path.join(entry.raw_name)));
                    }
                }
            }
            Err(_) => obstacles.push(Obstacle::Marker(self.path.join(MARKER))),
        }
        Ok((None, obstacles))
    }

    /// What is not as the `old` marker has it, under the names of either.
    pub(crate) fn obstacles_at_the_top(
        &self,
        old: &Marker,
        new: &Marker,
    ) -> Result<Vec<Obstacle>, Error> {
        let mut obstacles = Vec::new();
        for name in old.owned.keys().chain(new.owned.keys()) {
            let path = self.path.join(name);
            obstacles.extend(Ownership::of(&path, old.owned.get(name))?.obstacle(path));
        }
        Ok(obstacles)
    }

    /// Refuses these unless it is forced, and gives them in order, each once.
    pub(crate) fn check_obstacles(
        &self,
        mut obstacles: Vec<Obstacle>,
    ) -> Result<Vec<Obstacle>, Error> {
        obstacles.sort();
        obstacles.dedup();
        if !obstacles.is_empty() && !self.policy.force {
            return Err(Error::InTheWay(obstacles));
        }
        Ok(obstacles)
    }

    /// Whether the marker and each file that it owns are there, with the mode that Warren gives them.
    pub(crate) fn has_top_files(&self, marker: &Marker) -> Result<bool, Error> {
        for name in marker.files().chain([MARKER]) {
            if look::at(&self.path.join(name))?
                .is_none_or(|found| found.mode() & 0o777 != FILE_MODE)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether those files are also unedited, and no earlier build has left a stage to clear up.
    pub(crate) fn is_as_left(&self, marker: &Marker) -> Result<bool, Error> {
        for name in marker.files() {
            if Ownership::of(&self.path.join(name), marker.owned.get(name))? != Ownership::Ours {
                return Ok(false);
            }
        }
        Ok(self.has_top_files(marker)? && Stage::left_in(self)?.is_empty())
    }

    pub(crate) fn is_bare(&self) -> Result<bool, Error> {
        Ok(entries_in(self.path)?.iter().all(is_litter))
    }
}

/// What an empty directory may hold all the same: debris, what earlier builds left, git's
/// placeholders, and the `lost+found` of a mount point.
fn is_litter(entry: &Entry) -> bool {
    entry.is_debris()
        || stage::is_stage(entry)
        || aside::is_aside(entry)
        || matches!(entry.name(), ".gitignore" | ".gitkeep" | "lost+found")
}

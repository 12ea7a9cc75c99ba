//! Looks through an old site for what Warren did not write, before any of it is replaced.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use super::{Cursor, Listing, Root, is_real_directory};
use crate::gopher::{Dialect, Item, Link};
use crate::site::error::Doing;
use crate::site::facts::Facts;
use crate::site::marker::{Marker, Owned, Subject};
use crate::site::names::{self, Address, Zone};
use crate::site::wording::Label;
use crate::site::{Error, Obstacle, Phase, Progress, parallel, wording};

/// Whose a top entry is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ownership {
    Absent,
    Ours,
    Edited,
    Foreign,
}

impl Ownership {
    pub(super) fn of(path: &Path, recorded: Option<&Owned>) -> Result<Self, Error> {
        let found = match path.symlink_metadata() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Self::Absent),
            found => found.doing("look at", path)?,
        };
        Ok(match recorded {
            Some(Owned::Directory) if found.is_dir() => Self::Ours,
            Some(&file @ Owned::File(_)) if found.is_file() => {
                if Owned::file(&std::fs::read(path).doing("read", path)?) == file {
                    Self::Ours
                } else {
                    Self::Edited
                }
            }
            _ => Self::Foreign,
        })
    }

    pub(super) fn obstacle(self, path: PathBuf) -> Option<Obstacle> {
        match self {
            Self::Absent | Self::Ours => None,
            Self::Edited => Some(Obstacle::Edited(path)),
            Self::Foreign => Some(Obstacle::Foreign(path)),
        }
    }
}

/// How hard a survey looks. Names are enough unless someone has added or removed rooms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scrutiny {
    Names,
    /// A page must also read like ours.
    Pages,
    /// A room must also have its move on the page above.
    Links,
}

/// What lies below the top of a site.
#[derive(Debug, Default)]
pub(super) struct Survey {
    pub(super) foreign: Vec<PathBuf>,
    pub(super) directories: u64,
}

impl Survey {
    /// Looks through the site's own top directories.
    pub(super) fn of(
        path: &Path,
        marker: &Marker,
        facts: &Facts,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let survey = Self::run(path, marker, facts, Scrutiny::Names, progress)?;
        match survey.directories.cmp(&facts.directories()) {
            Ordering::Equal => Ok(survey),
            Ordering::Less => Self::run(path, marker, facts, Scrutiny::Pages, progress),
            Ordering::Greater => Self::run(path, marker, facts, Scrutiny::Links, progress),
        }
    }

    fn run(
        path: &Path,
        marker: &Marker,
        facts: &Facts,
        scrutiny: Scrutiny,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        progress.begin(Phase::Inspecting, facts.pages.into());
        let root = Root::open(path)?;
        let tops = marker.directories().filter(|name| is_real_directory(&path.join(name)));
        let tops = tops
            .filter_map(|name| Some((Address::TOP.child(name), Zone::Top.enter(name)?)))
            .collect();
        let workers = (0..parallel::threads()).map(|_| (root.cursor(), Self::default()));
        let workers =
            parallel::explore(tops, workers, |(cursor, survey), (address, zone), below| {
                progress.tick()?;
                survey.visit(cursor, &address, zone, facts.dialect, scrutiny, below)
            })?;
        let mut whole = Self::default();
        for (_, part) in workers {
            whole.foreign.extend(part.foreign);
            whole.directories += part.directories;
        }
        whole.foreign.sort();
        Ok(whole)
    }

    fn visit(
        &mut self,
        cursor: &mut Cursor<'_>,
        address: &Address,
        zone: Zone,
        dialect: Dialect,
        scrutiny: Scrutiny,
        below: &mut Vec<(Address, Zone)>,
    ) -> Result<(), Error> {
        let root = cursor.root();
        let listing = cursor.list(address).doing_at("read", || root.path_of(address, ""))?;
        self.directories += 1;
        for entry in &listing.entries {
            let mut is_ours = entry.belongs_in(zone, dialect);
            if let Some(inner) = zone.enter(entry.name()).filter(|_| is_ours) {
                let child = address.child(entry.name());
                is_ours = scrutiny < Scrutiny::Links
                    || zone != Zone::Room
                    || has_move(&listing, dialect, &child, entry.name());
                below.extend(is_ours.then_some((child, inner)));
            } else if scrutiny >= Scrutiny::Pages
                && zone == Zone::Room
                && is_ours
                && !entry.is_debris()
            {
                let mut page = Vec::new();
                is_ours = listing.read(entry.name(), &mut page).is_ok()
                    && (page.is_empty() || wording::has_heading(&page));
            }
            self.foreign.extend((!is_ours).then(|| root.path_of(address, &entry.raw_name)));
        }
        Ok(())
    }
}

fn has_move(room: &Listing<'_>, dialect: Dialect, child: &Address, name: &str) -> bool {
    let is_move = |link: &Link| {
        Label::read(link.label.as_str()).is_some_and(|label| names::room(label.direction) == name)
            && link.selector.as_str().ends_with(child.as_str())
    };
    let mut page = Vec::new();
    dialect.formats().iter().any(|format| {
        room.read(format.file_name(), &mut page).is_ok()
            && (format.read(&String::from_utf8_lossy(&page)).iter().filter_map(Item::as_link))
                .any(is_move)
    })
}

/// Everything in a day of an archive that Warren did not write there.
pub(in crate::site) fn foreign_in_day(
    day: &Path,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>, Error> {
    let marker = Marker::load(day);
    let Ok(marker @ Marker { subject: Subject::Site(facts), .. }) = &marker else {
        return Ok(vec![day.to_owned()]);
    };
    let mut foreign = Survey::of(day, marker, facts, progress)?.foreign;
    for entry in Root::open(day)?.cursor().list(&Address::TOP).doing("read", day)?.entries {
        let (name, path) = (entry.name(), day.join(&entry.raw_name));
        if name != names::MARKER
            && !entry.is_debris()
            && Ownership::of(&path, marker.owned.get(name))? != Ownership::Ours
        {
            foreign.push(path);
        }
    }
    Ok(foreign)
}

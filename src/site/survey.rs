//! Looks through an old site for what Warren did not write, before any of it is replaced.

use std::path::{Path, PathBuf};

use super::{Error, FinishCode, Obstacle, Phase, Progress};
use crate::address::Address;
use crate::error::IoContext;
use crate::page::SiteFacts;
use crate::page::names::Zone;
use crate::store::{
    Cursor, DIRECTORY_MODE, FILE_MODE, Listing, MARKER, Marker, Ownership, Root, Sum, Totals,
    entries_in, look, parallel,
};

/// A site on disk, and what its marker says of it.
#[derive(Clone, Copy)]
pub(super) struct OldSite<'a> {
    path: &'a Path,
    pub(super) marker: &'a Marker,
    pub(super) facts: &'a SiteFacts,
    progress: &'a dyn Progress,
}

/// What must be kept of an old site, below its top.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// What Warren did not write, in order.
    pub(super) foreign: Vec<PathBuf>,
    /// The top directories that may hold an edit, and so must not simply be deleted.
    pub(super) edited: Vec<String>,
    /// Of Warren's own directories, if they are all there.
    pub(super) addresses: Option<Sum>,
    pub(super) code: Option<FinishCode>,
    pub(super) directories: u64,
}

/// What must be kept of a day of an archive, whose whole directory is to go.
#[derive(Debug)]
pub(super) struct DaySurvey {
    pub(super) obstacles: Vec<Obstacle>,
    /// Whether its rooms may hold an edit.
    pub(super) is_edited: bool,
    pub(super) directories: u64,
}

impl DaySurvey {
    /// Without its own marker, none of it is known to be Warren's.
    pub(super) fn of(path: &Path, progress: &dyn Progress) -> Result<Self, Error> {
        let marker = Marker::load(path)?.ok();
        let Some(site) = marker.as_ref().and_then(|marker| OldSite::new(path, marker, progress))
        else {
            let obstacles = vec![Obstacle::Foreign(path.to_owned())];
            return Ok(Self { obstacles, is_edited: false, directories: 0 });
        };
        let Survey { foreign, edited, directories, .. } = site.survey(site.tally()?);
        let mut obstacles: Vec<Obstacle> = foreign.into_iter().map(Obstacle::Foreign).collect();
        obstacles.extend(site.obstacles_at_the_top()?);
        Ok(Self { obstacles, is_edited: !edited.is_empty(), directories })
    }
}

/// What one pass over an old site finds: it adds up what is Warren's, and lists what is not.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) totals: Totals,
    /// In order.
    foreign: Vec<PathBuf>,
    /// In order: the pages that have words, and differ from those that the pass was held against.
    edited: Vec<PathBuf>,
    /// Some page could not be read for its mode or its size, so it is not as Warren left it.
    has_shut_page: bool,
    has_other_mode: bool,
    code: Option<FinishCode>,
}

impl Tally {
    /// Whether the site has Warren's names and modes alone, and as many rooms as it should.
    pub(super) fn has_only_its_own(&self, site: &OldSite<'_>) -> bool {
        self.foreign.is_empty()
            && !self.has_shut_page
            && !self.has_other_mode
            && self.totals.directories == site.facts.directories()
    }
}

impl<'a> OldSite<'a> {
    /// `None` if the marker is an archive's.
    pub(super) fn new(
        path: &'a Path,
        marker: &'a Marker,
        progress: &'a dyn Progress,
    ) -> Option<Self> {
        Some(Self { path, marker, facts: marker.facts()?, progress })
    }

    /// Reads every page, on all cores.
    pub(super) fn tally(self) -> Result<Tally, Error> {
        self.pass(None)
    }

    /// Only a digest can show that no page was edited and no room added. It cannot show which was.
    pub(super) fn survey(self, tally: Tally) -> Survey {
        let Totals { directories, addresses, contents, .. } = tally.totals;
        let Tally { foreign, code, .. } = tally;
        let mut survey = Survey { foreign, code, directories, ..Survey::default() };
        if self.marker.digest != Some(contents.digest()) {
            survey.edited = self.marker.directories().map(str::to_owned).collect();
        }
        if directories == self.facts.directories() {
            survey.addresses = Some(addresses);
        }
        survey
    }

    /// The very pages that were edited, given the same site as it is built again in `staged`. `None`
    /// if one cannot be read, so that it can only be kept by moving its directory.
    pub(super) fn edited_pages(self, staged: &Path) -> Result<Option<Vec<PathBuf>>, Error> {
        // This comes after the last moment at which a build can be cancelled.
        let site = Self { progress: &(), ..self };
        let tally = site.pass(Some(&Root::open(staged)?))?;
        Ok(if tally.has_shut_page { None } else { Some(tally.edited) })
    }

    fn pass(self, staged: Option<&Root>) -> Result<Tally, Error> {
        self.progress.begin(Phase::Inspecting, self.facts.pages().into());
        let root = Root::open(self.path)?;
        // Reading two sites takes more open files than each of many threads may have.
        let threads = if staged.is_some() { 1 } else { parallel::threads() };
        let workers = (0..threads).map(|_| {
            let (pages, tally) = Default::default();
            (root.cursor(), Counter { site: self, staged: staged.map(Root::cursor), pages, tally })
        });
        let workers = parallel::explore(
            self.tops()?,
            workers,
            |(cursor, counter), (address, zone), below| {
                self.progress.tick()?;
                counter.visit(cursor, &address, zone, below)
            },
        )?;
        let mut whole = Tally::default();
        for (_, Counter { tally, .. }) in workers {
            whole.totals += tally.totals;
            whole.foreign.extend(tally.foreign);
            whole.edited.extend(tally.edited);
            whole.has_shut_page |= tally.has_shut_page;
            whole.has_other_mode |= tally.has_other_mode;
            whole.code = whole.code.or(tally.code);
        }
        whole.foreign.sort();
        whole.edited.sort();
        Ok(whole)
    }

    /// The entries at the top that Warren did not write, or that were edited since.
    fn obstacles_at_the_top(self) -> Result<Vec<Obstacle>, Error> {
        let mut obstacles = Vec::new();
        for entry in entries_in(self.path)? {
            let (name, path) = (entry.name(), self.path.join(&entry.raw_name));
            if name != MARKER && !entry.is_debris() {
                obstacles.extend(Ownership::of(&path, self.marker.owned.get(name))?.obstacle(path));
            }
        }
        Ok(obstacles)
    }

    /// Its own top directories that are still there.
    fn tops(self) -> Result<Vec<(Address, Zone)>, Error> {
        let mut tops = Vec::new();
        for name in self.marker.directories() {
            if let Some(zone) = Zone::Top.enter(name)
                && look::is_directory(&self.path.join(name))?
            {
                tops.push((Address::TOP.child(name), zone));
            }
        }
        Ok(tops)
    }
}

/// One thread's share of a pass.
struct Counter<'a> {
    site: OldSite<'a>,
    staged: Option<Cursor<'a>>,
    /// An old page and its staged twin. They are kept between rooms, to save allocating them.
    pages: [Vec<u8>; 2],
    tally: Tally,
}

impl Counter<'_> {
    fn visit(
        &mut self,
        cursor: &mut Cursor<'_>,
        address: &Address,
        zone: Zone,
        below: &mut Vec<(Address, Zone)>,
    ) -> Result<(), Error> {
        let root = cursor.root();
        let listing = cursor.list(address).doing_at("read", || root.path_of(address, ""))?;
        let mode = listing.mode().doing_at("read", || root.path_of(address, ""))?;
        self.tally.has_other_mode |= mode != DIRECTORY_MODE;
        self.tally.totals.add_directory(address);
        for entry in listing.entries.iter().filter(|entry| !entry.is_debris()) {
            let name = entry.name();
            if !entry.belongs_in(zone, self.site.facts.first.dialect) {
                self.tally.foreign.push(root.path_of(address, &entry.raw_name));
            } else if let Some(inner) = zone.enter(name) {
                below.push((address.child(name), inner));
            } else {
                self.read_page(root, &listing, address, name)?;
            }
        }
        Ok(())
    }

    fn read_page(
        &mut self,
        root: &Root,
        room: &Listing<'_>,
        address: &Address,
        name: &str,
    ) -> Result<(), Error> {
        let [page, twin] = &mut self.pages;
        let mode = match room.read(name, page) {
            Err(error) if look::is_beyond_reading(&error) => {
                self.tally.has_shut_page = true;
                return Ok(());
            }
            read => read.doing_at("read", || root.path_of(address, name))?,
        };
        self.tally.has_other_mode |= mode != FILE_MODE;
        self.tally.totals.contents.add(address, name, page);
        if self.site.facts.first.code && self.tally.code.is_none() {
            self.tally.code = FinishCode::on_page(page);
        }
        if let Some(staged) = &mut self.staged {
            let found = look::unless_absent(staged.read_back(address, name, twin))
                .doing_at("read", || staged.root().path_of(address, name))?;
            if !page.is_empty() && found != Some(page) {
                self.tally.edited.push(root.path_of(address, name));
            }
        }
        Ok(())
    }
}

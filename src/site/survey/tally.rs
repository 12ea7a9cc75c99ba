//! One pass over an old site, on all cores, which adds up what is Warren's and lists what is not.

use std::path::PathBuf;

use super::OldSite;
use crate::address::Address;
use crate::page::Dialect;
use crate::page::names::Zone;
use crate::site::{Error, Phase};
use crate::store::{Cursor, Doing, EntryKind, Marker, Root, Scheme, Sum, look, parallel};
use crate::walk::marker::SiteScheme;

/// How far a pass looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Names,
    Contents,
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    /// In order.
    pub(super) foreign: Vec<PathBuf>,
    pub(super) directories: u64,
    pub(super) addresses: Sum,
    contents: Sum,
    /// Some page could not be read for its mode or its size, so it is not as Warren left it.
    pub(super) has_shut_page: bool,
}

impl Tally {
    /// `added`, which is in order, is known to be foreign whatever its names.
    pub(super) fn of(site: OldSite<'_>, depth: Depth, added: &[PathBuf]) -> Result<Self, Error> {
        site.progress.begin(Phase::Inspecting, site.facts.pages().into());
        let root = Root::open(site.path)?;
        let dialect = site.facts.first.dialect;
        let counters = (0..parallel::threads()).map(|_| Counter {
            cursor: root.cursor(),
            dialect,
            depth,
            added,
            page: Vec::new(),
            tally: Self::default(),
        });
        let counters =
            parallel::explore(site.tops()?, counters, |counter, (address, zone), below| {
                site.progress.tick()?;
                counter.visit(&address, zone, below)
            })?;
        let mut whole = Self::default();
        for Counter { tally, .. } in counters {
            whole.foreign.extend(tally.foreign);
            whole.directories += tally.directories;
            whole.addresses += tally.addresses;
            whole.contents += tally.contents;
            whole.has_shut_page |= tally.has_shut_page;
        }
        whole.foreign.sort();
        Ok(whole)
    }

    /// Whether the marker has a digest, and the pages are those that it was made of.
    pub(super) fn matches(&self, marker: &Marker) -> bool {
        marker.digest == Some(self.contents.digest())
    }
}

/// One thread's share of a pass.
struct Counter<'a> {
    cursor: Cursor<'a>,
    dialect: Dialect,
    depth: Depth,
    added: &'a [PathBuf],
    /// Kept between pages, to save allocating it.
    page: Vec<u8>,
    tally: Tally,
}

impl Counter<'_> {
    fn visit(
        &mut self,
        address: &Address,
        zone: Zone,
        below: &mut Vec<(Address, Zone)>,
    ) -> Result<(), Error> {
        let root = self.cursor.root();
        let listing = self.cursor.list(address).doing_at("read", || root.path_of(address, ""))?;
        self.tally.directories += 1;
        self.tally.addresses.add_address(address);
        for entry in &listing.entries {
            let name = entry.name();
            let is_added = !self.added.is_empty()
                && self.added.binary_search(&root.path_of(address, name)).is_ok();
            match (entry.kind, zone.enter(name)) {
                (EntryKind::Directory, Some(inner)) if !is_added => {
                    below.push((address.child(name), inner));
                }
                (EntryKind::File, _) if !is_added && zone.has_file(name, self.dialect) => {
                    if self.depth == Depth::Names {
                        continue;
                    }
                    match listing.read(name, &mut self.page) {
                        Err(error) if look::is_beyond_reading(&error) => {
                            self.tally.has_shut_page = true;
                        }
                        read => {
                            read.doing_at("read", || root.path_of(address, name))?;
                            self.tally.contents.add(address, name, &self.page);
                        }
                    }
                }
                _ if SiteScheme.is_debris_entry(entry) => {}
                _ => self.tally.foreign.push(root.path_of(address, &entry.raw_name)),
            }
        }
        Ok(())
    }
}

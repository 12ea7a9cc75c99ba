//! Finds out what a directory holds, a site or an archive of them, and walks it.

use std::path::Path;

use super::directory::{Directory, Opened};
use super::levels::{self, Walked};
use super::problem::Part;
use super::{Error, Fault, Finding, Problem, Verdict, Walker};
use crate::address::Address;
use crate::error::IoContext;
use crate::page::names::{self, ABOUT};
use crate::page::{Dialect, SiteFacts, about, wording};
use crate::progress::Note;
use crate::puzzle::Move;
use crate::store::{self, EntryKind, Marker, NoMarker, Owned, Root, Sum, look, parallel};

pub(super) fn check(walker: &Walker<'_>, path: &Path) -> Result<Verdict, Error> {
    if !look::leads_to_directory(path)? {
        return Err(Error::NoSite(path.to_owned()));
    }
    let root = Root::open(path)?;
    let mut cursor = root.cursor();
    let address = Address::TOP;
    let listing = cursor.list(&address).doing("read", path)?;
    if !store::is_servable_directory(listing.mode().doing("read", path)?) {
        walker.progress.note(Note::PrivateDirectory(path.to_owned()));
    }
    let top =
        TopDirectory { walker, path, opened: Opened { root: &root, address: &address, listing } };
    match Marker::load(path)? {
        Ok(marker) => match marker.facts() {
            Some(facts) => top.check_site(facts, Some(&marker)),
            None => top.check_archive(&marker),
        },
        // A copy that left the dotfiles behind still plays, and its about page has the facts.
        Err(NoMarker::Missing) => match top.facts_in_about()? {
            Some(facts) => top.check_site(&facts, None),
            None => Err(NoMarker::Missing.at(path)),
        },
        Err(why) => Err(why.at(path)),
    }
}

/// The top directory of what is being checked.
struct TopDirectory<'a> {
    walker: &'a Walker<'a>,
    path: &'a Path,
    opened: Opened<'a>,
}

impl TopDirectory<'_> {
    fn facts_in_about(&self) -> Result<Option<SiteFacts>, Error> {
        let mut file = Vec::new();
        look::unless_absent(self.opened.listing.read(ABOUT, &mut file))
            .doing("read", &self.path.join(ABOUT))?;
        Ok(about::read_facts(&String::from_utf8_lossy(&file)).ok())
    }

    fn check_site(&self, facts: &SiteFacts, marker: Option<&Marker>) -> Result<Verdict, Error> {
        let (mut walked, sum) = self.walk(facts, marker)?;
        let top_is_edited = self.check_top_files(facts, marker, &mut walked.findings)?;

        let page_name = facts.first.dialect.first_syntax().page_name();
        for address in &walked.retitled {
            self.walker.progress.note(Note::Retitled(self.opened.root.path_of(address, page_name)));
        }
        let is_changed =
            marker.and_then(|marker| marker.digest).is_some_and(|built| built != sum.digest());
        if is_changed && walked.findings.is_empty() {
            if self.walker.is_staged() {
                walked.findings.push(Finding::directory(Address::TOP, Problem::Altered));
            } else if walked.retitled.is_empty() {
                self.walker.progress.note(Note::WordsChanged(self.path.to_owned()));
            }
        }
        let verdict = walked.into_verdict(|finding| self.locate(finding, page_name));
        Ok(Verdict { is_edited: is_changed || top_is_edited, ..verdict })
    }

    /// Gives the sum of the pages that were read, too.
    fn walk(&self, facts: &SiteFacts, marker: Option<&Marker>) -> Result<(Walked, Sum), Error> {
        let (root, dialect) = (self.opened.root, facts.first.dialect);
        let is_staged = self.walker.is_staged();
        let top_rooms = if is_staged { None } else { Some(self.top_rooms(dialect, marker)?) };
        let mut sources: Vec<Directory<'_>> = (0..parallel::threads())
            .map(|_| Directory::new(root, dialect, top_rooms.as_deref()))
            .collect();
        let mut walked = levels::walk(self.walker, facts, &mut sources)?;
        let mut sum = Sum::default();
        for source in sources {
            sum += source.sum;
            for unlinked in source.deep.into_iter().filter(|name| !walked.anchors.contains(name)) {
                walked.findings.push(Finding::directory(unlinked, Problem::Unlinked));
            }
        }
        // A stage's entries were all made alike, so the modes of those at the top stand for the rest.
        for entry in &self.opened.listing.entries {
            if is_staged && entry.kind == EntryKind::Directory {
                let address = Address::TOP.child(entry.name());
                Opened::at(&mut root.cursor(), &address, &mut walked.findings)?;
            }
        }
        Ok((walked, sum))
    }

    /// A directory at the top is the user's, even if named like a room, unless the marker owns it
    /// or it has a page of ours.
    fn top_rooms(&self, dialect: Dialect, marker: Option<&Marker>) -> Result<Vec<Move>, Error> {
        let mut rooms = Vec::new();
        for &step in Move::ALL {
            let name = names::room(step);
            if !self.opened.listing.has(name, EntryKind::Directory) {
                continue;
            }
            let page = self.path.join(name).join(dialect.first_syntax().page_name());
            if marker.is_some_and(|marker| marker.owned.contains_key(name)) || has_heading(&page)? {
                rooms.push(step);
            }
        }
        Ok(rooms)
    }

    /// An edit to these may be meant, so it is only a warning while the site still plays. Gives
    /// whether the first page has one.
    fn check_top_files(
        &self,
        facts: &SiteFacts,
        marker: Option<&Marker>,
        findings: &mut Vec<Finding>,
    ) -> Result<bool, Error> {
        let dialect = facts.first.dialect;
        let pages: Vec<&str> = dialect.syntaxes().iter().map(|syntax| syntax.page_name()).collect();
        let (mut file, mut is_edited) = (Vec::new(), false);
        for &name in names::top_files(dialect).iter().chain(&pages) {
            let Some(text) = self.opened.read_text(name, &mut file, findings)? else { continue };
            if name == ABOUT && about::read_facts(text).as_ref() != Ok(facts) {
                findings.push(Finding::entry(&Address::TOP, ABOUT, Problem::Altered));
            }
            let recorded = marker.and_then(|marker| marker.owned.get(name));
            if recorded.is_some_and(|&recorded| recorded != Owned::file(text.as_bytes())) {
                self.walker.progress.note(Note::Edited(self.path.join(name)));
                is_edited |= pages.contains(&name);
            }
        }
        Ok(is_edited)
    }

    fn check_archive(&self, marker: &Marker) -> Result<Verdict, Error> {
        let mut verdict = Verdict::default();
        let (mut findings, mut file) = (Vec::new(), Vec::new());
        for (name, &owned) in &marker.owned {
            if owned != Owned::Directory {
                let text = self.opened.read_text(name, &mut file, &mut findings)?;
                if text.is_some_and(|text| Owned::file(text.as_bytes()) != owned) {
                    findings.push(Finding::entry(&Address::TOP, name, Problem::Altered));
                }
                continue;
            }
            let address = Address::TOP.child(name);
            if Opened::at(&mut self.opened.root.cursor(), &address, &mut findings)?.is_none() {
                continue;
            }
            match check(&self.walker.for_a_day(), &self.path.join(name)) {
                Err(Error::NotASite { reason, .. }) => {
                    findings.push(Finding::entry(&Address::TOP, name, Problem::Unreadable(reason)));
                }
                day => verdict.absorb(day?),
            }
        }
        for finding in findings {
            verdict.faults.push(Fault::new(&self.locate(&finding, ""), &finding.problem));
        }
        Ok(verdict)
    }

    fn locate(&self, finding: &Finding, page_name: &str) -> String {
        let name = match &finding.part {
            Part::Directory => "",
            Part::Page => page_name,
            Part::Entry(name) => name,
        };
        self.opened.root.path_of(&finding.address, name).display().to_string()
    }
}

fn has_heading(page: &Path) -> Result<bool, Error> {
    if !look::at(page)?.is_some_and(|found| found.is_file()) {
        return Ok(false);
    }
    Ok(wording::has_heading(&std::fs::read(page).doing("read", page)?))
}

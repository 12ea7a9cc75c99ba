//! Finds out what a directory holds, a site or an archive of them, and walks it.

use std::path::Path;

use super::directory::{Directory, Opened};
use super::problem::Culprit;
use super::site::{self, Walked};
use super::{DayPlace, Error, Fault, Finding, Problem, Quote, Verdict, Walker};
use crate::address::Address;
use crate::error::IoContext;
use crate::page::names::{self, ABOUT};
use crate::page::{Base, Dialect, Facts, Place, SiteFacts, Target, about};
use crate::progress::Note;
use crate::puzzle::Move;
use crate::store::{self, EntryKind, MARKER, Marker, NoMarker, Owned, Root, look, parallel};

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
        // Without it, `daily` cannot tell what is Warren's in a day.
        Err(NoMarker::Missing) if walker.day.is_some() => {
            Ok(Verdict::failed(&path.join(MARKER).display().to_string(), &Problem::Missing))
        }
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

    /// The verdict on a day that was built for another place in its archive, or for none. Its links
    /// lead elsewhere, and its answer may be that of a day which is not over.
    fn misplaced(&self, built: &Base, built_dialect: Dialect) -> Option<Verdict> {
        let DayPlace { base, dialect } = self.walker.day?;
        if (built, built_dialect) == (base, dialect) {
            return None;
        }
        let problem =
            Problem::Misplaced(Quote::new(&format!("--base {built} --dialect {built_dialect}")));
        Some(Verdict::failed(&self.path.display().to_string(), &problem))
    }

    fn check_site(&self, facts: &SiteFacts, marker: Option<&Marker>) -> Result<Verdict, Error> {
        if let Some(verdict) = self.misplaced(&facts.first.base, facts.first.dialect) {
            return Ok(verdict);
        }
        let mut walked = self.walk(facts, marker)?;
        self.check_top_files(facts, marker, &mut walked)?;

        let recorded = marker.and_then(|marker| marker.digest);
        if recorded.is_some_and(|built| built != walked.sum.digest()) {
            walked.verdict.is_edited = true;
            if walked.findings.is_empty() && self.walker.is_staged() {
                walked.findings.push(Finding::directory(Address::TOP, Problem::Altered));
            } else if walked.findings.is_empty() {
                self.walker.progress.note(Note::WordsChanged(self.path.to_owned()));
            }
        }
        let page_name = facts.first.dialect.first_syntax().page_name();
        Ok(walked.into_verdict(|finding| self.locate(finding, page_name)))
    }

    fn walk(&self, facts: &SiteFacts, marker: Option<&Marker>) -> Result<Walked, Error> {
        let (root, first) = (self.opened.root, &facts.first);
        let is_staged = self.walker.is_staged();
        let top_rooms = if is_staged { None } else { Some(self.top_rooms(first, marker)?) };
        let mut sources: Vec<Directory<'_>> = (0..parallel::threads())
            .map(|_| Directory::new(root, first, top_rooms.as_deref()))
            .collect();
        let mut walked = site::walk(self.walker, facts, &mut sources)?;
        for source in sources {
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
        Ok(walked)
    }

    /// A directory at the top is the user's, even if named like a room, unless the marker owns it
    /// or it has a page of ours.
    fn top_rooms(&self, facts: &Facts, marker: Option<&Marker>) -> Result<Vec<Move>, Error> {
        let mut rooms = Vec::new();
        for &step in Move::ALL {
            let name = names::room(step);
            if !self.opened.listing.has(name, EntryKind::Directory) {
                continue;
            }
            let is_owned = marker.is_some_and(|marker| marker.owned.contains_key(name));
            if is_owned || self.has_our_page(&Address::TOP.child(name), facts)? {
                rooms.push(step);
            }
        }
        Ok(rooms)
    }

    /// Whether a directory has a page that links to this site's about page, as all of ours do.
    fn has_our_page(&self, address: &Address, facts: &Facts) -> Result<bool, Error> {
        let syntax = facts.dialect.first_syntax();
        let page = self.opened.root.path_of(address, syntax.page_name());
        if !look::is_file(&page)? {
            return Ok(false);
        }
        let file = std::fs::read(&page).doing("read", &page)?;
        let text = String::from_utf8_lossy(&file);
        let parsed = syntax.read(&text, Place::of(&facts.base, address));
        Ok(parsed.links().any(|link| link.target == Target::inside(syntax.about_name())))
    }

    /// An edit to these may be meant, so it is only a warning while the site still plays.
    fn check_top_files(
        &self,
        facts: &SiteFacts,
        marker: Option<&Marker>,
        Walked { verdict, findings, .. }: &mut Walked,
    ) -> Result<(), Error> {
        let dialect = facts.first.dialect;
        let pages: Vec<&str> = dialect.syntaxes().iter().map(|syntax| syntax.page_name()).collect();
        let mut file = Vec::new();
        for &name in dialect.top_files().iter().chain(&pages) {
            let Some(text) = self.opened.read_text(name, &mut file, findings)? else { continue };
            if name == ABOUT && about::read_facts(text).as_ref() != Ok(facts) {
                findings.push(Finding::entry(&Address::TOP, ABOUT, Problem::Altered));
                // The pages may be another site's than the marker, as after a copy that left it out.
                verdict.answer = None;
            }
            let recorded = marker.and_then(|marker| marker.owned.get(name));
            if recorded.is_some_and(|&recorded| recorded != Owned::file(text.as_bytes())) {
                self.walker.progress.note(Note::Edited(self.path.join(name)));
                verdict.is_edited |= pages.contains(&name);
            }
        }
        Ok(())
    }

    fn check_archive(&self, marker: &Marker) -> Result<Verdict, Error> {
        if let Some(verdict) = self.misplaced(marker.base(), marker.dialect()) {
            return Ok(verdict);
        }
        let mut verdict = Verdict { is_archive: true, ..Verdict::default() };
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
            let base = marker.base().of_day(name);
            match check(&self.walker.of_a_day(&base, marker.dialect()), &self.path.join(name)) {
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
        let name = match &finding.culprit {
            Culprit::Directory => "",
            Culprit::Page => page_name,
            Culprit::Entry(name) => name,
        };
        self.opened.root.path_of(&finding.address, name).display().to_string()
    }
}

//! Finds out what a directory holds, a site or an archive of them, and walks it.

use std::path::Path;

use super::directory::{Directory, open, read_file};
use super::fault::Part;
use super::{Fault, Finding, Problem, Verdict, Walker};
use crate::site::disk::{self, Listing, Root};
use crate::site::error::Doing;
use crate::site::facts::Facts;
use crate::site::marker::{Marker, NoMarker, Owned, Subject};
use crate::site::names::{ABOUT, Address};
use crate::site::{Error, Note, about, parallel};

pub(super) fn check(walker: &Walker<'_>, path: &Path) -> Result<Verdict, Error> {
    if !path.is_dir() {
        return Err(Error::NoSite(path.to_owned()));
    }
    let root = Root::open(path)?;
    let mut cursor = root.cursor();
    let top = cursor.list(&Address::TOP).doing("read", path)?;
    if !disk::is_servable_directory(top.mode().doing("read", path)?) {
        walker.progress.note(Note::PrivateDirectory(path.to_owned()));
    }
    let not_a_site =
        |why: NoMarker| Error::NotASite { path: path.to_owned(), reason: why.to_string() };
    match Marker::load(path) {
        Ok(Marker { subject: Subject::Site(facts), owned }) => {
            let mut file = Vec::new();
            let edited = owned.iter().filter(|&(name, owned)| {
                top.read(name, &mut file).is_ok() && Owned::file(&file) != *owned
            });
            edited.for_each(|(name, _)| walker.progress.note(Note::Edited(path.join(name))));
            check_site(walker, &root, &facts)
        }
        Ok(archive) => check_archive(walker, &root, &top, &archive),
        // A copy that left the dotfiles behind still plays, and its about page has the facts.
        Err(NoMarker::Missing) => {
            let about = read_file(&top, &Address::TOP, ABOUT, &mut Vec::new(), &mut Vec::new())
                .map(about::read_facts);
            let facts = about.and_then(Result::ok).ok_or_else(|| not_a_site(NoMarker::Missing))?;
            check_site(walker, &root, &facts)
        }
        Err(why) => Err(not_a_site(why)),
    }
}

fn check_site(walker: &Walker<'_>, root: &Root, facts: &Facts) -> Result<Verdict, Error> {
    let source = || Directory::new(root, facts);
    let locate =
        |finding: &Finding| locate(root, finding, facts.dialect.first_format().file_name());
    let sources = std::iter::repeat_with(source).take(parallel::threads());
    walker.walk(facts, sources, locate, |rooms, findings| source().check_deep(rooms, findings))
}

fn check_archive(
    walker: &Walker<'_>,
    root: &Root,
    top: &Listing<'_>,
    marker: &Marker,
) -> Result<Verdict, Error> {
    let mut verdict = Verdict::default();
    let mut findings = Vec::new();
    for (name, &owned) in &marker.owned {
        let entry = |problem| Finding::entry(&Address::TOP, name, problem);
        if owned != Owned::Directory {
            let found = read_file(top, &Address::TOP, name, &mut Vec::new(), &mut findings)
                .map(|text| Owned::file(text.as_bytes()));
            findings.extend(found.filter(|&found| found != owned).map(|_| entry(Problem::Altered)));
        } else if open(&mut root.cursor(), &Address::TOP.child(name), &mut findings).is_some() {
            match check(walker, &root.path_of(&Address::TOP, name)) {
                Err(Error::NotASite { reason, .. }) => {
                    findings.push(entry(Problem::Unreadable(reason)));
                }
                day => verdict.absorb(day?),
            }
        }
    }
    verdict.faults.extend(
        findings
            .into_iter()
            .map(|finding| Fault::new(&locate(root, &finding, ""), finding.problem)),
    );
    Ok(verdict)
}

fn locate(root: &Root, finding: &Finding, page_name: &str) -> String {
    let name = match &finding.part {
        Part::Directory => "",
        Part::Page => page_name,
        Part::Entry(name) => name,
    };
    root.path_of(&finding.address, name).display().to_string()
}

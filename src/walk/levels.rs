//! Walks the levels of a site in order, each from the link down at the exit of the one before.

use std::collections::HashSet;

use super::crawl::{self, BoardSource, Contents, Crawled, Source};
use super::problem::Part;
use super::reading::PageReader;
use super::rooms::RoomId;
use super::votes::Votes;
use super::{Error, Fault, Finding, Problem, Quote, Verdict, Walker, audit};
use crate::address::Address;
use crate::page::{Ending, Facts, Footer, SiteFacts, Target, names};
use crate::progress::Phase;
use crate::puzzle::{Hint, Move};

/// What the walk of one site found, before its places are spelled as paths or URLs.
#[derive(Debug, Default)]
pub(super) struct Walked {
    verdict: Verdict,
    pub(super) findings: Vec<Finding>,
    /// The levels' starts, the waypoints and the hints that were reached.
    pub(super) anchors: HashSet<Address>,
    /// The rooms whose title is unlike the others' in their level.
    pub(super) retitled: Vec<Address>,
}

/// There is a source for each thread, and at least one.
pub(super) fn walk<S: Source>(
    walker: &Walker<'_>,
    site: &SiteFacts,
    sources: &mut [S],
) -> Result<Walked, Error> {
    let mut walked = Walked::default();
    walker.progress.begin(Phase::Verifying, site.pages().into());
    let mut start = Address::TOP;
    for (index, facts) in site.levels().enumerate() {
        let board_source = match walker.boards().get(index) {
            Some(board) if (board.grid.size(), board.entry) != (facts.size, facts.entry) => {
                let problem = Problem::OtherMaze { size: board.grid.size(), entry: board.entry };
                walked.findings.push(Finding::page(start, problem));
                break;
            }
            Some(&board) => BoardSource::Given(board),
            None => BoardSource::Pages(Votes::new(facts.size)),
        };
        let mut crawled = crawl::crawl(facts, &start, &board_source, walker.progress, sources)?;
        let hints = read_hints(&mut crawled, facts, &start, &mut sources[0])?;
        let drawn_by = walker.drawn_by.get(index);
        walked.verdict.unchecked +=
            audit::audit(&mut crawled, facts, board_source, &hints, drawn_by)?;
        match walked.add_level(crawled, facts) {
            Some(next) => start = next,
            None => break,
        }
    }
    if site.has_deep() {
        check_deep_page(&site.first, &mut sources[0], &mut walked.findings)?;
    }
    Ok(walked)
}

impl Walked {
    /// Gives the start of the next level, if there is one and it can be found.
    fn add_level(&mut self, mut crawled: Crawled, facts: &Facts) -> Option<Address> {
        let rooms = &crawled.rooms;
        self.verdict.pages += u64::from(rooms.len());
        self.findings.append(&mut crawled.findings);
        self.anchors.extend(rooms.anchors().chain(crawled.hint_links.keys()).cloned());
        // If most pages differ from the first, it is the first that was changed.
        if crawled.retitled.len() > rooms.len() as usize / 2 {
            crawled.retitled = vec![RoomId::START];
        }
        self.retitled.extend(crawled.retitled.iter().map(|&id| rooms.address(id)));

        let exit = crawled.exits.first();
        if facts.level.number == 1 {
            self.verdict.solution = exit.and_then(|&(id, _)| rooms.links_to(id));
            self.verdict.fewest_moves = exit.map(|&(id, _)| rooms[id].depth);
        }
        match exit {
            Some((_, Ending::Won { code })) => self.verdict.finish_code.clone_from(code),
            Some((id, Ending::Down(target))) => {
                let next = target.as_inside().and_then(names::waypoint);
                if next.as_ref().is_some_and(|next| !self.anchors.contains(next)) {
                    return next;
                }
                let (Target::Inside(place) | Target::Outside(place)) = target;
                self.findings
                    .push(Finding::page(rooms.address(*id), Problem::NoWayDown(Quote::new(place))));
            }
            _ => {}
        }
        if !facts.level.is_last() {
            self.findings.push(Finding::directory(
                Address::TOP,
                Problem::LevelMissing(facts.level.number + 1),
            ));
        }
        None
    }

    /// `locate` spells a finding's place.
    pub(super) fn into_verdict(self, locate: impl Fn(&Finding) -> String) -> Verdict {
        let mut verdict = self.verdict;
        verdict.suspects = self.retitled;
        for finding in self.findings {
            let is_in_a_file = finding.part != Part::Directory;
            if is_in_a_file
                && !matches!(finding.problem, Problem::Missing | Problem::Mode(_) | Problem::Stray)
            {
                verdict.suspects.push(finding.address.clone());
            }
            verdict.faults.push(Fault::new(&locate(&finding), &finding.problem));
        }
        verdict.faults.sort_by(|a, b| a.path().cmp(b.path()));
        verdict.faults.dedup();
        verdict.suspects.sort_by(|a, b| a.as_str().cmp(b.as_str()));
        verdict.suspects.dedup();
        verdict
    }
}

/// Reads the pages that the links "Hint" lead to, and gives what each room's says.
fn read_hints(
    crawled: &mut Crawled,
    facts: &Facts,
    start: &Address,
    source: &mut impl Source,
) -> Result<Vec<Option<Hint>>, Error> {
    if facts.hints == 0 {
        return Ok(Vec::new());
    }
    let mut hints = vec![None; crawled.rooms.len() as usize];
    let reader = PageReader { facts, footer: &Footer::new(facts, start.clone(), None) };
    let findings = &mut crawled.findings;
    for (address, rooms) in &crawled.hint_links {
        let Contents { files, subrooms } = source.room(address, facts.style, findings)?;
        for &step in Move::ALL {
            if subrooms.is_some_and(|subrooms| subrooms.contains(step)) {
                findings.push(Finding::entry(address, names::room(step), Problem::Stray));
            }
        }
        let Some(files) = files else { continue };
        match reader.read_hint_page(files, address) {
            Ok((_, Some(twin))) => {
                findings.push(Finding::entry(address, twin, Problem::DialectsDiffer));
            }
            Ok((hint, None)) => {
                for room in rooms {
                    hints[room.0 as usize] = Some(hint);
                }
            }
            Err(problem) => findings.push(Finding::page(address.clone(), problem)),
        }
    }
    Ok(hints)
}

fn check_deep_page(
    facts: &Facts,
    source: &mut impl Source,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    let address = Address::TOP.child(names::DEEP);
    let Some(files) = source.room(&address, facts.style, findings)?.files else { return Ok(()) };
    let reader = PageReader { facts, footer: &Footer::new(facts, Address::TOP, None) };
    match reader.read_deep_page(files, &address) {
        Ok(None) => {}
        Ok(Some(twin)) => findings.push(Finding::entry(&address, twin, Problem::DialectsDiffer)),
        Err(problem) => findings.push(Finding::page(address, problem)),
    }
    Ok(())
}

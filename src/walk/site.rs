//! Walks the levels of a site in order, each from the link down at the exit of the one before.

use std::collections::HashSet;

use super::crawl::Source;
use super::graph::Graph;
use super::level::LevelWalk;
use super::{Error, Fault, Finding, Problem, Quote, Verdict, Walker};
use crate::address::Address;
use crate::page::{Ending, Facts, SiteFacts, names};
use crate::puzzle::{Board, Game};
use crate::store::Sum;

/// What the walk of one site found, before its places are spelled as paths or URLs.
#[derive(Debug, Default)]
pub(super) struct Walked {
    pub(super) verdict: Verdict,
    pub(super) findings: Vec<Finding>,
    /// The levels' starts, the waypoints and the hints that were reached.
    pub(super) anchors: HashSet<Address>,
    /// Of all the pages that were read.
    pub(super) sum: Sum,
}

/// There is a source for each thread, and at least one.
pub(super) fn walk<S: Source>(
    walker: &Walker<'_>,
    site: &SiteFacts,
    sources: &mut [S],
) -> Result<Walked, Error> {
    let mut walked = Walked::default();
    let mut start = Address::TOP;
    for (index, facts) in site.levels().enumerate() {
        let given = walker.boards.get(index).copied();
        if let Some(problem) = given.and_then(|board| misfit(&board, facts)) {
            walked.findings.push(Finding::page(start, problem));
            break;
        }
        let (has_deep, progress) = (index == 0 && site.has_deep(), walker.progress);
        let drawn = walker.drawn.get(index);
        let level =
            LevelWalk { facts, start: &start, drawn, has_deep, progress, sources }.walk(given)?;
        if index == 0 && walker.day.is_some() {
            walked.verdict.answer = level.answer();
        }
        match walked.add_level(level, facts) {
            Some(next) => start = next,
            None => break,
        }
    }
    Ok(walked)
}

/// Why a board cannot be that of a level, even before a page is read.
fn misfit(board: &Board<'_>, facts: &Facts) -> Option<Problem> {
    let pieces_of = |game: Game| (game.has_fox(), game.keys, game.with);
    if (board.grid.size(), board.entry) != (facts.size, facts.entry) {
        Some(Problem::OtherMaze { size: board.grid.size(), entry: board.entry })
    } else if board.game.has_pieces() && pieces_of(board.game) != pieces_of(facts.game) {
        Some(Problem::OtherPieces)
    } else {
        None
    }
}

impl Walked {
    /// Gives the start of the next level, if there is one and it can be found.
    fn add_level(&mut self, level: Graph, facts: &Facts) -> Option<Address> {
        let mut crawled = level.crawled;
        let (rooms, pages) = (&crawled.rooms, u64::from(crawled.rooms.len()));
        self.verdict.pages += pages;
        if !level.had_board {
            self.verdict.without_board += pages;
        }
        if !level.had_board || !facts.is_drawn_as_today() {
            self.verdict.unchecked += pages;
        }
        self.sum += crawled.sum;
        self.findings.append(&mut crawled.findings);
        self.anchors.extend(rooms.anchors().chain(crawled.hint_links.keys()).cloned());

        match crawled.exits.first() {
            Some((_, Ending::Won { code })) => {
                if let Some(answer) = &mut self.verdict.answer {
                    answer.code.clone_from(code);
                }
            }
            Some((id, Ending::Down(target))) => {
                let next = target.as_inside().and_then(names::waypoint);
                if next.as_ref().is_some_and(|next| !self.anchors.contains(next)) {
                    return next;
                }
                let problem = Problem::NoWayDown(Quote::of(target, &facts.base));
                self.findings.push(Finding::page(rooms.address(*id), problem));
            }
            _ => {}
        }
        if !facts.level.is_last() {
            let problem = Problem::LevelMissing(facts.level.number + 1);
            self.findings.push(Finding::directory(Address::TOP, problem));
        }
        None
    }

    /// `locate` spells a finding's place.
    pub(super) fn into_verdict(self, locate: impl Fn(&Finding) -> String) -> Verdict {
        let mut verdict = self.verdict;
        for finding in self.findings {
            verdict.faults.push(Fault::new(&locate(&finding), &finding.problem));
        }
        // Threads find faults in any order, and the same site should get the same report.
        verdict.faults.sort_by_cached_key(|fault| (fault.path().to_owned(), fault.to_string()));
        verdict.faults.dedup();
        verdict
    }
}

//! Proves all that can be proved of one level, on the best board that there is for it.

use std::collections::HashMap;

use super::crawl::{self, Crawled, Source};
use super::graph::Graph;
use super::reading::{PageFile, PageReader, Reading};
use super::referee::Referee;
use super::rooms::RoomId;
use super::{Error, Finding, Problem, board};
use crate::address::Address;
use crate::page::{Drawings, Facts, names};
use crate::progress::Progress;
use crate::puzzle::{Board, Hint};

pub(super) struct LevelWalk<'a, S> {
    pub(super) facts: &'a Facts,
    pub(super) start: &'a Address,
    /// What was drawn for it, if it has just been written.
    pub(super) drawn: Option<&'a Drawings>,
    /// Whether the page of `deep/` goes with this level.
    pub(super) has_deep: bool,
    pub(super) progress: &'a dyn Progress,
    /// One for each thread, and at least one.
    pub(super) sources: &'a mut [S],
}

impl<S: Source> LevelWalk<'_, S> {
    /// A board that is given has the level's size and entry, and all of its pieces or none.
    pub(super) fn walk(&mut self, given: Option<Board<'_>>) -> Result<Graph, Error> {
        let (facts, game) = (self.facts, self.facts.game);
        if let Some(given) = given
            && given.game.has_pieces() == game.has_pieces()
        {
            return self.prove(Some(Board { game, ..given }));
        }
        if board::is_on_first_page(facts) {
            return self.prove_by_first_page(given);
        }
        let mut graph = self.prove(None)?;
        if !graph.crawled.findings.is_empty() {
            return Ok(graph);
        }
        // The walls alone do not tell where a burrow leads.
        if let Some(walls) = given.filter(|_| !game.jumps()) {
            let checked = graph.check_walls(facts, &walls);
            graph.crawled.findings.extend(checked.err());
        } else if board::follows_from_links(facts) {
            match board::of_links(&graph, facts) {
                Ok(found) => {
                    // A million rooms are not to be kept twice.
                    drop(graph);
                    return self.prove(Some(found.board()));
                }
                Err(finding) => graph.crawled.findings.push(finding),
            }
        }
        Ok(graph)
    }

    /// If `walls` are given, the first page has to tell only of the pieces.
    fn prove_by_first_page(&mut self, walls: Option<Board<'_>>) -> Result<Graph, Error> {
        // The crawl will come here again, and tell of whatever is wrong.
        let contents = self.sources[0].room(self.start, &mut Vec::new())?;
        let found = contents.files.first().and_then(|file| board::of_first_page(file, self.facts));
        if let Some(found) = found {
            let mut board = found.board();
            if let Some(walls) = walls {
                (board.grid, board.exit) = (walls.grid, walls.exit);
            }
            let graph = self.prove(Some(board))?;
            if walls.is_some() || !is_mostly_blamed(&graph.crawled) {
                return Ok(graph);
            }
        }
        // The first page has no map, or one that the other pages do not bear out.
        let mut graph = self.prove(None)?;
        let crawled = &mut graph.crawled;
        if crawled.rooms[RoomId::START].is_sound {
            crawled.blame(RoomId::START, Problem::Picture);
        }
        Ok(graph)
    }

    fn prove(&mut self, board: Option<Board<'_>>) -> Result<Graph, Error> {
        let reader = PageReader::new(self.facts, self.start);
        let referee = board.map(|board| Referee::new(self.facts, board, self.drawn));
        let mut crawled = crawl::crawl(&reader, referee.as_ref(), self.progress, self.sources)?;
        let hints = self.read_hints(&reader, &mut crawled)?;
        if self.has_deep {
            self.read_notice(&Address::TOP.child(names::DEEP), &reader, &mut crawled)?;
        }
        Ok(Graph::prove(crawled, self.facts, referee.as_ref(), &hints))
    }

    /// Reads the pages that the links "Hint" lead to, and gives what each room's says.
    fn read_hints(
        &mut self,
        reader: &PageReader<'_>,
        crawled: &mut Crawled,
    ) -> Result<HashMap<RoomId, Hint>, Error> {
        let mut hints = HashMap::new();
        for (address, rooms) in crawled.hint_links.clone() {
            let Some(files) = self.read_notice(&address, reader, crawled)? else { continue };
            // A page may be two files, and then both must say the same.
            if let Some(hint) = files.first().and_then(hint_in)
                && files.iter().all(|file| hint_in(file) == Some(hint))
            {
                hints.extend(rooms.into_iter().map(|room| (room, hint)));
            } else {
                let problem = Problem::Malformed("a link \"Hint\" leads to it, and it gives none");
                crawled.findings.push(Finding::page(address, problem));
            }
        }
        Ok(hints)
    }

    /// Reads a page that is no room, and so must lead nowhere but back. Gives its files if it does.
    fn read_notice(
        &mut self,
        address: &Address,
        reader: &PageReader<'_>,
        crawled: &mut Crawled,
    ) -> Result<Option<Vec<PageFile<'_>>>, Error> {
        let findings = &mut crawled.findings;
        let contents = self.sources[0].room(address, findings)?;
        contents.add_to(&mut crawled.sum, address);
        for &step in contents.subrooms.iter().flatten() {
            findings.push(Finding::entry(address, names::room(step), Problem::Stray));
        }
        match reader.read(&contents.files, address, findings) {
            Some(reading) if reading == Reading::default() => return Ok(Some(contents.files)),
            Some(_) => {
                let problem = Problem::Malformed("it should only lead back to the start");
                findings.push(Finding::page(address.clone(), problem));
            }
            None => {}
        }
        Ok(None)
    }
}

/// Whether most of the rooms that could be played do not show the board that they were played on.
fn is_mostly_blamed(crawled: &Crawled) -> bool {
    let rooms = &crawled.rooms;
    let played = rooms.ids().filter(|&id| rooms.state(id).is_some()).count();
    let blamed = crawled.findings.iter().filter(|found| found.problem == Problem::Picture).count();
    2 * blamed > played
}

fn hint_in(file: &PageFile<'_>) -> Option<Hint> {
    let says = |hint: &Hint| file.texts().any(|line| line.starts_with(hint.phrase()));
    Hint::ALL.into_iter().find(says)
}

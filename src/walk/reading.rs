//! Reads one page as a script would, by its links and a few fixed phrases, and checks what can be
//! checked of it alone.

use std::sync::OnceLock;

use memchr::memmem::Finder;

use super::problem::Way;
use super::{Finding, Problem, Quote};
use crate::address::Address;
use crate::draw::Mark;
use crate::maze::Direction;
use crate::page::{
    Ending, Facts, Label, Length, Line, Link, LinkRole, MoveLink, ParsedFile, Place, Server,
    Stride, Syntax, Target, names, wording,
};
use crate::puzzle::Move;

/// One file of a page.
#[derive(Debug)]
pub(super) struct PageFile<'a> {
    pub(super) name: &'static str,
    pub(super) text: &'a str,
    pub(super) parsed: ParsedFile<'a>,
}

impl<'a> PageFile<'a> {
    pub(super) fn new(syntax: &dyn Syntax, text: &'a str, place: Place<'_>) -> Self {
        Self { name: syntax.page_name(), text, parsed: syntax.read(text, place) }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.parsed.lines.iter().filter_map(Line::as_text)
    }
}

/// What a player can do on a page, and what it announces.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Reading<'a> {
    /// In the order of [`Move::ALL`].
    pub(super) moves: Vec<MoveLink<'a>>,
    pub(super) ending: Option<Ending>,
    pub(super) hint: Option<Address>,
}

impl Reading<'_> {
    pub(super) fn link(&self, step: Move) -> Option<&MoveLink<'_>> {
        self.moves.iter().find(|link| link.label.step == step)
    }

    /// The link that leads towards the start.
    pub(super) fn back(&self) -> Option<&MoveLink<'_>> {
        self.moves.iter().find(|link| link.label.is_back())
    }

    /// The way that that link goes.
    pub(super) fn way_back(&self) -> Option<Direction> {
        self.back()?.label.step.direction()
    }
}

/// Where a page's links lead out of the site.
#[derive(Debug)]
struct WayOut {
    home: Option<Target<'static>>,
    server: Option<Server>,
}

/// Reads the pages of one level.
#[derive(Debug)]
pub(super) struct PageReader<'a> {
    pub(super) facts: &'a Facts,
    /// The level's first page.
    pub(super) start: &'a Address,
    /// Those of the first page that was read, which the others are held against. A twin may spell
    /// its server in another way, and so has its own.
    ways_out: [OnceLock<WayOut>; 2],
    win: Finder<'static>,
}

impl<'a> PageReader<'a> {
    pub(super) fn new(facts: &'a Facts, start: &'a Address) -> Self {
        Self { facts, start, ways_out: Default::default(), win: Finder::new(wording::WON) }
    }

    /// Reads a page from its file, and in the dialect `both` holds the twin against that. Adds to
    /// `findings` whatever keeps it from giving a reading.
    pub(super) fn read<'f>(
        &self,
        files: &'f [PageFile<'_>],
        address: &Address,
        findings: &mut Vec<Finding>,
    ) -> Option<Reading<'f>> {
        let (first, twins) = files.split_first()?;
        let reading = match self.read_file(first, &self.ways_out[0]) {
            Ok(reading) => reading,
            Err(problem) => {
                findings.push(Finding::page(address.clone(), problem));
                return None;
            }
        };
        for twin in twins {
            if self.read_file(twin, &self.ways_out[1]).as_ref() != Ok(&reading) {
                findings.push(Finding::entry(address, twin.name, Problem::DialectsDiffer));
            }
        }
        Some(reading)
    }

    fn read_file<'f>(
        &self,
        file: &'f PageFile<'_>,
        way_out: &OnceLock<WayOut>,
    ) -> Result<Reading<'f>, Problem> {
        check_lines(file)?;
        let mut reading = Reading { ending: self.announcement(file)?, ..Reading::default() };
        let mut others = Vec::new();
        for link in file.parsed.links() {
            if link.role == LinkRole::Document {
                others.push(link);
            } else if let Some(step) = Label::step_of(&link.label) {
                self.add_move(step, link, &mut reading)?;
            } else if link.label.starts_with(wording::DOWN) {
                if self.facts.level.is_last() || reading.ending.is_some() {
                    return Err(Problem::FalseExit);
                }
                reading.ending = Some(Ending::Down(link.target.clone().into_owned()));
            } else if link.label.starts_with(wording::HINT) && reading.hint.is_none() {
                let address = link.target.as_inside().and_then(names::waypoint);
                reading.hint = Some(address.ok_or(Problem::HintLink)?);
            } else {
                others.push(link);
            }
        }
        self.check_other_links(&others, &file.parsed, way_out)?;
        reading.moves.sort_unstable_by_key(|link| link.label.step);

        let is_playing = reading.ending.is_none() && !reading.moves.is_empty();
        if reading.hint.is_some() != (self.facts.hints > 0 && is_playing) {
            return Err(Problem::HintLink);
        }
        if matches!(reading.ending, Some(Ending::Caught(_))) && !reading.moves.is_empty() {
            return Err(Problem::Capture);
        }
        Ok(reading)
    }

    /// The win or the capture that its lines tell of. A build refuses words of the operator's that
    /// could pass for either.
    fn announcement(&self, file: &PageFile<'_>) -> Result<Option<Ending>, Problem> {
        // One search of the whole file spares nearly every page a search of each line.
        let has_win = self.win.find(file.text.as_bytes()).is_some()
            && file.texts().any(|line| line.contains(wording::WON));
        if !has_win {
            let mut captures = self.facts.game.catchers().filter_map(Mark::capture);
            let capture = captures.find(|words| file.texts().any(|line| line.starts_with(words)));
            return Ok(capture.map(Ending::Caught));
        }
        if !self.facts.level.is_last() {
            return Err(Problem::FalseExit);
        }
        if !self.facts.code {
            return Ok(Some(Ending::Won { code: None }));
        }
        let after_the_win = file.texts().skip_while(|line| !line.contains(wording::WON)).nth(1);
        match after_the_win.and_then(|line| line.strip_prefix(wording::FINISH_CODE)) {
            Some(code) => Ok(Some(Ending::Won { code: Some(code.to_owned()) })),
            None => Err(Problem::Malformed("it says that it is the exit, and has no finish code")),
        }
    }

    fn add_move<'f>(
        &self,
        step: Move,
        link: &'f Link<'_>,
        reading: &mut Reading<'f>,
    ) -> Result<(), Problem> {
        let Facts { game, stride, .. } = *self.facts;
        let label = Label::read(&link.label).ok_or(Problem::Label(Way(step)))?;
        let has_right_length = match label.length {
            Some(Length::Slide(cells)) => game.slides() && cells > 0,
            Some(Length::Moves(moves)) => stride == Stride::Fork && moves > 0,
            None => !game.slides() && stride == Stride::Cell,
        };
        let may_lead_back = game.can_undo() && reading.back().is_none();
        if !has_right_length || (label.is_back() && !may_lead_back) {
            return Err(Problem::Label(Way(step)));
        }
        if reading.link(step).is_some() || (step == Move::Wait && !game.can_wait()) {
            return Err(Problem::Offer(Way(step)));
        }
        reading.moves.push(MoveLink { label, target: link.target.borrowed() });
        Ok(())
    }

    /// The links to the start, to the about page and home may say anything, and are known by where
    /// they lead.
    fn check_other_links(
        &self,
        links: &[&Link<'_>],
        parsed: &ParsedFile<'_>,
        way_out: &OnceLock<WayOut>,
    ) -> Result<(), Problem> {
        let dialect = self.facts.dialect;
        let about = dialect.first_syntax().about_name();
        let (mut has_start, mut has_about, mut home) = (false, false, None);
        for link in links {
            let (path, is_document) = (link.target.as_inside(), link.role == LinkRole::Document);
            // Only on Gopher does a link say what kind of file it leads to.
            if path == Some(about) && is_document == dialect.is_gopher() {
                has_about = true;
            } else if path.is_some_and(|path| self.start.is(path)) && !is_document && !has_start {
                has_start = true;
            } else if self.facts.home && !is_document && home.is_none_or(|to| to == &link.target) {
                home = Some(&link.target);
            } else {
                return Err(Problem::StrayLink(Quote::of(&link.target, &self.facts.base)));
            }
        }
        if !has_start || !has_about || home.is_some() != self.facts.home {
            return Err(Problem::Malformed("it is cut short, or lacks one of its last links"));
        }
        let first = way_out.get_or_init(|| WayOut {
            home: home.cloned().map(Target::into_owned),
            server: parsed.server.clone(),
        });
        if parsed.has_two_servers || parsed.server != first.server {
            return Err(Problem::OtherServer);
        }
        if home == first.home.as_ref() { Ok(()) } else { Err(Problem::OtherHome) }
    }
}

/// An editor can spoil a page that it only saves, in two ways that have their own messages.
fn check_lines(file: &PageFile<'_>) -> Result<(), Problem> {
    if memchr::memchr(b'\r', file.text.as_bytes()).is_some() {
        return Err(Problem::Crlf);
    }
    for line in &file.parsed.lines {
        let Line::Foreign(line) = line else { continue };
        let lost_its_tab =
            line.starts_with(['i', '0', '1']) && !line.contains('\t') && line.contains(" /");
        return Err(if lost_its_tab { Problem::TabsLost } else { Problem::FOREIGN_LINE });
    }
    Ok(())
}

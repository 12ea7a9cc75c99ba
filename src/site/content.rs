//! Turns a site into directories and files, for a sink that writes, compares or only counts them.

use super::composer::Composer;
use super::layout::Room;
use super::{Phase, Site};
use crate::address::Address;
use crate::page::about::{About, Answer, Spoiler};
use crate::page::{Artist, Item, Target, names, wording};
use crate::store::{Sink, Top, TopFile, parallel};

/// A site's top, and the rooms that hang from it.
pub(super) struct Content<'a> {
    site: &'a Site<'a>,
    /// One for each level.
    artists: Vec<Artist<'a>>,
    pub(super) top: Top,
    /// The rooms one move from the first level's start.
    first_rooms: Vec<Room>,
}

impl<'a> Content<'a> {
    pub(super) fn new(site: &'a Site<'a>) -> Self {
        let artists: Vec<Artist<'a>> = site.levels.iter().map(Composer::artist).collect();
        let first = &site.levels[0];
        let mut first_rooms = Vec::new();
        let page = first.page(&artists[0], &first.layout.start(), &mut first_rooms);
        let mut top =
            Top { files: first.scribe.top_files(&first.items(&page)), directories: Vec::new() };
        top.files.extend(about_files(site));
        for room in &first_rooms {
            top.directories.push(room.address.as_str().trim_end_matches('/').to_owned());
        }
        if site.facts.has_deep() {
            top.directories.push(names::DEEP.to_owned());
        }
        Self { site, artists, top, first_rooms }
    }

    /// Sends everything but the marker to sinks, one for each thread.
    pub(super) fn emit<S: Sink>(
        &self,
        phase: Phase,
        new_sink: impl Fn() -> S,
    ) -> Result<(), S::Error> {
        let Site { facts, progress, levels, .. } = self.site;
        progress.begin(phase, facts.pages().into());
        self.top.emit(&mut new_sink())?;
        if facts.has_deep() {
            let mut items = vec![Item::text(wording::NO_SHORT_CUT), Item::blank()];
            levels[0].footer.add_to(&mut items);
            let deep = Address::TOP.child(names::DEEP);
            levels[0].scribe.emit(&items, &deep, &mut new_sink(), &mut String::new())?;
        }
        for (level, artist) in levels.iter().zip(&self.artists) {
            let is_first = level.facts.level.number == 1;
            let roots =
                if is_first { self.first_rooms.clone() } else { vec![level.layout.start()] };
            let workers = (0..parallel::threads()).map(|_| (new_sink(), String::new()));
            parallel::explore(roots, workers, |(sink, buffer), room, below| {
                progress.tick()?;
                let page = level.page(artist, &room, below);
                level.scribe.emit(&level.items(&page), &room.address, sink, buffer)
            })?;
        }
        Ok(())
    }

    /// Sends a few rooms from all over the site, by which the size of the whole can be judged.
    pub(super) fn emit_sample<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        for (level, artist) in self.site.levels.iter().zip(&self.artists) {
            // Each level has its share of the sample, and large maps make it smaller.
            let most = (1_000_000 / u64::from(level.facts.window.area())).min(200);
            let share = most * u64::from(level.facts.pages) / u64::from(self.site.facts.pages());
            for room in level.layout.sample(share.max(1) as usize) {
                let page = level.page(artist, &room, &mut Vec::new());
                level.scribe.emit(&level.items(&page), &room.address, sink, &mut String::new())?;
            }
        }
        Ok(())
    }
}

/// `about.txt`, and the same as a page if the dialect wants one.
fn about_files(site: &Site<'_>) -> Vec<TopFile> {
    let (first, syntax) = (&site.levels[0], site.options.dialect.first_syntax());
    let about = About::new(&first.text.title, &site.facts, &answer(site));
    let mut files = vec![TopFile { name: names::ABOUT, content: about.to_text() }];
    if syntax.about_name() != names::ABOUT {
        let mut items = about.to_items();
        items.push(Item::link(wording::TO_THE_START, Target::inside("")));
        files.push(TopFile { name: syntax.about_name(), content: first.scribe.document(&items) });
    }
    files
}

fn answer<'a>(site: &Site<'a>) -> Answer<'a> {
    if site.options.is_day {
        return Answer::InTheArchive;
    }
    if !site.options.spoiler {
        return Answer::Nowhere;
    }
    let mut spoilers = Vec::new();
    for Composer { layout, .. } in &site.levels {
        let moves = layout.tree.solution(&layout.board).unwrap_or_default();
        spoilers.push(Spoiler { board: layout.board, route: layout.board.route(&moves), moves });
    }
    Answer::Here(spoilers)
}

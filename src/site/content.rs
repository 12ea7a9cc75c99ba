//! Turns a site into directories and files, to be written or only counted.

use std::path::Path;
use std::sync::Arc;

use super::layout::Room;
use super::{Error, Phase, Site, Walker, record};
use crate::address::Address;
use crate::page::about::{About, Spoiler};
use crate::page::{Drawings, Item, LinkRole, Target, names, wording};
use crate::store::{Demand, Marker, Sink, Top, TopFile, Totals, Writer, parallel};

/// A site's top, and the rooms that hang from it.
pub(super) struct Content<'a> {
    pub(super) site: &'a Site<'a>,
    /// One for each level, if the site is to be checked.
    drawn: Vec<Drawings>,
    top: Top,
    /// Without a digest, which is known only once the files have been made.
    pub(super) marker: Marker,
    /// The rooms one move from the first level's start.
    first_rooms: Vec<Room>,
}

impl<'a> Content<'a> {
    /// `remarks` are lines for the marker.
    pub(super) fn new(site: &'a Site<'a>, remarks: Vec<String>) -> Self {
        let mut drawn = Vec::new();
        if site.options.verify && !site.options.dry_run {
            for level in &site.levels {
                drawn.push(Drawings::new(Arc::clone(&level.layout.trails)));
            }
        }
        let first = &site.levels[0];
        let mut first_rooms = Vec::new();
        let page = first.page(&first.layout.start(), drawn.first(), &mut first_rooms);
        let mut top = Top {
            files: first.page_writer.top_files(&first.items(&page)),
            directories: Vec::new(),
        };
        top.files.extend(about_files(site));
        for room in &first_rooms {
            top.directories.push(room.address.as_str().trim_end_matches('/').to_owned());
        }
        if site.facts.has_deep() {
            top.directories.push(names::DEEP.to_owned());
        }
        let remarks = [record::server_lines(&site.options), remarks].concat();
        let marker = Marker::of_site(&site.facts, remarks, &top);
        Self { site, drawn, top, marker, first_rooms }
    }

    /// Makes every file, on all cores, and the marker last. With no writer it only counts them.
    pub(super) fn emit(
        &self,
        phase: Phase,
        writer: Option<&Writer>,
        block_size: u64,
    ) -> Result<Totals, Error> {
        let Site { facts, progress, levels, .. } = self.site;
        progress.begin(phase, facts.pages().into());
        let mut whole = Sink::new(writer, block_size);
        whole.top_files(&self.top)?;
        if facts.has_deep() {
            self.emit_notices(&mut whole)?;
        }
        for (index, level) in levels.iter().enumerate() {
            let (is_first, drawn) = (index == 0, self.drawn.get(index));
            let roots =
                if is_first { self.first_rooms.clone() } else { vec![level.layout.start()] };
            let workers =
                (0..parallel::threads()).map(|_| (Sink::new(writer, block_size), String::new()));
            let workers = parallel::explore(roots, workers, |(sink, buffer), room, below| {
                progress.tick()?;
                let page = level.page(&room, drawn, below);
                level.page_writer.emit(&level.items(&page), &room.address, sink, buffer)
            })?;
            for (sink, _) in workers {
                whole.totals += sink.totals;
            }
        }
        whole.marker(&self.marker.with_digest(Some(whole.totals.contents.digest())))?;
        Ok(whole.totals)
    }

    /// The marker that the site has once it is written, with its digest.
    pub(super) fn whole_marker(&self, block_size: u64) -> Result<Marker, Error> {
        let totals = self.emit(Phase::Inspecting, None, block_size)?;
        Ok(self.marker.with_digest(Some(totals.contents.digest())))
    }

    /// Makes the pages that are no rooms: that of `deep/`, and each level's hints, which lie in it.
    fn emit_notices(&self, sink: &mut Sink<'_>) -> Result<(), Error> {
        let levels = &self.site.levels;
        let mut notices = vec![(&levels[0], Address::TOP.child(names::DEEP), wording::deep_page())];
        for level in levels.iter().filter(|level| level.facts.hints > 0) {
            for (&hint, address) in level.layout.hint_pages() {
                let items = wording::hint_page(hint, level.facts.dialect);
                notices.push((level, address.clone(), items));
            }
        }
        for (level, address, mut items) in notices {
            level.frame.add_footer(level.facts.dialect, &mut items);
            level.page_writer.emit(&items, &address, sink, &mut String::new())?;
        }
        Ok(())
    }

    /// The blocks are judged from a few rooms from all over the site: drawing every page twice would
    /// slow each build for a check that nearly always passes.
    pub(super) fn demand(&self, block_size: u64) -> Result<Demand, Error> {
        let facts = &self.site.facts;
        let (mut top, mut sample) = (Sink::new(None, block_size), Sink::new(None, block_size));
        top.top_files(&self.top)?;
        for level in &self.site.levels {
            // Each level has its share of the sample, and large maps make it smaller.
            let most = (1_000_000 / u64::from(level.facts.window.area())).min(200);
            let share = most * u64::from(level.facts.pages) / u64::from(facts.pages());
            for room in level.layout.sample(share.max(1) as usize) {
                self.site.progress.go_on()?;
                let page = level.page(&room, None, &mut Vec::new());
                level.page_writer.emit(
                    &level.items(&page),
                    &room.address,
                    &mut sample,
                    &mut String::new(),
                )?;
            }
        }
        let rooms = sample.totals.blocks * facts.directories() / sample.totals.directories.max(1);
        let marker = 1;
        Ok(Demand {
            blocks: rooms + top.totals.blocks + marker,
            entries: facts.entries(),
            entries_kept: 0,
        })
    }

    /// Writes the site in a new directory, and walks it unless the options say not to.
    pub(super) fn write(&self, directory: &Path, block_size: u64) -> Result<Totals, Error> {
        let Site { levels, options, progress, .. } = self.site;
        let totals = self.emit(Phase::Writing, Some(&Writer::create(directory)?), block_size)?;
        if !options.verify {
            return Ok(totals);
        }
        let boards: Vec<_> = levels.iter().map(|level| level.layout.board).collect();
        let walker = Walker::new().staged(&boards, &self.drawn).with_progress(*progress);
        let verdict = walker.check_directory(directory)?;
        if verdict.faults.is_empty() { Ok(totals) } else { Err(Error::Unsound(verdict.faults)) }
    }
}

/// `about.txt`, and the same as a page if the dialect wants one.
fn about_files(site: &Site<'_>) -> Vec<TopFile> {
    let (first, syntax) = (&site.levels[0], site.options.dialect.first_syntax());
    let about = About::new(&first.text.title, &site.facts, &answer(site));
    let mut files = vec![TopFile { name: names::ABOUT, content: about.to_text() }];
    if syntax.about_name() != names::ABOUT {
        let mut items = about.to_items();
        items.push(Item::link("To the start", Target::inside("")));
        items.extend(first.frame.home_link(LinkRole::Page));
        files.push(TopFile {
            name: syntax.about_name(),
            content: first.page_writer.document(&items),
        });
    }
    files
}

fn answer<'a>(site: &Site<'a>) -> Spoiler<'a> {
    if site.options.is_day {
        return Spoiler::InTheArchive;
    }
    if !site.options.spoiler {
        return Spoiler::Nowhere;
    }
    Spoiler::Here(site.levels.iter().map(|level| level.layout.board).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Recipe;
    use crate::site::Options;

    #[test]
    fn a_page_that_was_just_written_with_another_rooms_picture_is_named() {
        let maze = Recipe::seeded("acorn").generate().unwrap();
        let site = Site::new(&maze, &Options::default()).unwrap();
        let (content, directory) = (Content::new(&site, Vec::new()), tempfile::tempdir().unwrap());
        let stage = directory.path().join("stage");
        content.write(&stage, 4096).unwrap();

        let room = stage.join(content.first_rooms[0].address.as_str()).join("gophermap");
        let [start, page] =
            [&stage.join("gophermap"), &room].map(|path| std::fs::read_to_string(path).unwrap());
        let [start_map, own_map] = [&start, &page].map(|page| page.find("i ___").unwrap());
        std::fs::write(&room, [&page[..own_map], &start[start_map..]].concat()).unwrap();

        let boards = [site.levels[0].layout.board];
        let verdict = Walker::new().staged(&boards, &content.drawn).check_directory(&stage);
        let faults: Vec<String> = verdict.unwrap().faults.iter().map(ToString::to_string).collect();
        let problem = "its picture does not show this maze from this room";
        assert_eq!(faults, [format!("{}: {problem}", room.display())]);
    }
}

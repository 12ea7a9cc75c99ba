//! Turns a site into directories and files, for a sink that writes, compares or only counts them.

use super::layout::Room;
use super::marker::{Marker, Owned, Subject};
use super::names::{self, Address};
use super::{Error, Phase, Site, about, parallel};
use crate::gopher::{Dialect, Item};

/// Takes a site's entries. A directory comes before all that is in it.
pub(super) trait Sink: Send {
    type Error: Send + Sync + From<Error>;

    fn directory(&mut self, address: &Address) -> Result<(), Self::Error>;
    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), Self::Error>;
}

/// The sink of a dry run.
pub(super) struct Discard;

impl Sink for Discard {
    type Error = Error;

    fn directory(&mut self, _: &Address) -> Result<(), Error> {
        Ok(())
    }

    fn file(&mut self, _: &Address, _: &str, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }
}

/// The files at the top of a site or an archive, and the marker that records them.
#[derive(Debug)]
pub(super) struct Top {
    pub(super) marker: Marker,
    /// By name; the marker's own file is the last.
    pub(super) files: Vec<(&'static str, String)>,
}

impl Top {
    pub(super) fn new(
        subject: Subject,
        page: &[Item],
        about: Option<String>,
        directories: Vec<String>,
    ) -> Self {
        let owned = directories.into_iter().map(|name| (name, Owned::Directory)).collect();
        let mut marker = Marker { subject, owned };
        let mut files = Vec::from_iter(about.map(|about| (names::ABOUT, about)));
        for format in marker.dialect().formats() {
            let mut content = String::new();
            format.write(page, &mut content);
            files.push((format.file_name(), content));
        }
        marker.owned.extend(
            files
                .iter()
                .map(|(name, content)| ((*name).to_owned(), Owned::file(content.as_bytes()))),
        );
        files.push((names::MARKER, marker.to_string()));
        Self { marker, files }
    }

    pub(super) fn emit<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.files
            .iter()
            .try_for_each(|(name, content)| sink.file(&Address::TOP, name, content.as_bytes()))
    }
}

/// What a site takes up.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) bytes: u64,
    /// Whole blocks for each file, and one for each directory.
    pub(super) blocks: u64,
}

/// A sink, with the totals of what went into it.
struct Counted<S> {
    sink: S,
    block_size: u64,
    totals: Totals,
    /// Kept between pages, to save allocating it.
    buffer: String,
}

impl<S: Sink> Sink for Counted<S> {
    type Error = S::Error;

    fn directory(&mut self, address: &Address) -> Result<(), S::Error> {
        self.totals.blocks += 1;
        self.sink.directory(address)
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), S::Error> {
        self.totals.bytes += content.len() as u64;
        self.totals.blocks += (content.len() as u64).div_ceil(self.block_size);
        self.sink.file(directory, name, content)
    }
}

impl<S: Sink> Counted<S> {
    fn new(sink: S, block_size: u64) -> Self {
        Self { sink, block_size, totals: Totals::default(), buffer: String::new() }
    }

    fn room(&mut self, address: &Address, page: &[Item], dialect: Dialect) -> Result<(), S::Error> {
        self.directory(address)?;
        let mut buffer = std::mem::take(&mut self.buffer);
        for format in dialect.formats() {
            format.write(page, &mut buffer);
            self.file(address, format.file_name(), buffer.as_bytes())?;
        }
        self.buffer = buffer;
        Ok(())
    }
}

/// A site's top, and the rooms that hang from it.
pub(super) struct Content<'a> {
    site: &'a Site<'a>,
    artist: super::picture::Artist<'a>,
    pub(super) top: Top,
    first_rooms: Vec<Room>,
    block_size: u64,
}

impl<'a> Content<'a> {
    pub(super) fn new(site: &'a Site<'a>, block_size: u64) -> Self {
        let artist = site.artist();
        let mut first_rooms = Vec::new();
        let page = site.page(&artist, &site.layout.start(), &mut first_rooms);
        let rooms = first_rooms.iter().map(|room| room.address.as_str().trim_end_matches('/'));
        let directories =
            rooms.chain((site.facts.waypoints > 0).then_some(names::DEEP)).map(str::to_owned);
        let subject = Subject::Site(site.facts.clone());
        let top = Top::new(subject, &page, Some(about::write(site)), directories.collect());
        Self { site, artist, top, first_rooms, block_size }
    }

    /// Sends everything to sinks, one for each thread.
    pub(super) fn emit<S: Sink>(
        &self,
        phase: Phase,
        sink: impl Fn() -> S,
    ) -> Result<Totals, S::Error> {
        let Site { facts, progress, .. } = self.site;
        progress.begin(phase, facts.pages.into());
        let counted = || Counted::new(sink(), self.block_size);
        let mut first = counted();
        self.top.emit(&mut first)?;
        if facts.waypoints > 0 {
            first.room(&Address::TOP.child(names::DEEP), &self.site.deep_page(), facts.dialect)?;
        }
        let workers =
            std::iter::once(first).chain(std::iter::repeat_with(counted)).take(parallel::threads());
        let workers =
            parallel::explore(self.first_rooms.clone(), workers, |worker, room, below| {
                progress.tick()?;
                worker.room(
                    &room.address,
                    &self.site.page(&self.artist, &room, below),
                    facts.dialect,
                )
            })?;
        let sum =
            |part: fn(&Totals) -> u64| workers.iter().map(|worker| part(&worker.totals)).sum();
        Ok(Totals { bytes: sum(|totals| totals.bytes), blocks: sum(|totals| totals.blocks) })
    }

    /// The blocks that the site needs, judged from a sample: drawing every page twice would slow
    /// each build for a check that nearly always passes.
    pub(super) fn estimated_blocks(&self) -> Result<u64, Error> {
        let facts = &self.site.facts;
        let mut counted = Counted::new(Discard, self.block_size);
        let mut sampled = 0;
        for room in
            self.site.layout.sample((1_000_000 / facts.window.area() as usize).clamp(1, 200))
        {
            counted.room(
                &room.address,
                &self.site.page(&self.artist, &room, &mut Vec::new()),
                facts.dialect,
            )?;
            sampled += 1;
        }
        counted.totals.blocks = counted.totals.blocks * facts.directories() / sampled;
        self.top.emit(&mut counted)?;
        Ok(counted.totals.blocks)
    }
}

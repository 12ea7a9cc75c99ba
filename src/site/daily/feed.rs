//! An archive's Atom feed: an entry for each day, and no answer.

use jiff::Timestamp;

use super::calendar::{Calendar, spelled};
use super::listing::Listing;
use crate::page::names::FEED;
use crate::site::{ArchiveUrl, Error};
use crate::store::TopFile;
use crate::words::{count, for_xml};

pub(super) struct Feed<'a> {
    pub(super) url: &'a ArchiveUrl,
    /// The first URL that the archive had. Readers know each entry by it, so it outlasts a move.
    pub(super) id: &'a ArchiveUrl,
    pub(super) title: &'a str,
    pub(super) calendar: &'a Calendar,
}

impl Feed<'_> {
    /// The days are newest first. Each has a line to itself, as in an index, so it is as easily taken out.
    pub(super) fn file(&self, days: &[&Listing]) -> Result<TopFile, Error> {
        let [url, id] = [self.url, self.id].map(|url| for_xml(&url.to_string()));
        // No file has the time of its build, or each run would change it.
        let mut updated = Timestamp::UNIX_EPOCH;
        let mut entries = Vec::new();
        // A reader would show a day again if it came under another title.
        for day in days.iter().filter(|day| day.puzzle.is_some()) {
            let (date, midnight) = (day.date, self.calendar.start_of(day.date)?);
            updated = updated.max(midnight);
            let title = for_xml(&day.name_after(&spelled(date)));
            let summary = match &day.solution {
                Some(solution) => format!("It can be done in {}.", count(solution.moves, "move")),
                None => "Find the way out.".to_owned(),
            };
            entries.push(format!(
                "<entry><id>{id}{date}/</id><title>{title}</title><updated>{midnight}</updated>\
                 <link href=\"{url}{date}/\"/><summary>{summary}</summary></entry>\n"
            ));
        }
        let (title, own_url) = (for_xml(self.title), for_xml(&self.url.of_feed()));
        let content = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n\
             <feed xmlns=\"http://www.w3.org/2005/Atom\">\n\
             <id>{id}</id>\n\
             <title>{title}</title>\n\
             <author><name>{title}</name></author>\n\
             <updated>{updated}</updated>\n\
             <link href=\"{url}\"/>\n\
             <link rel=\"self\" href=\"{own_url}\"/>\n\
             {}</feed>\n",
            entries.concat()
        );
        Ok(TopFile { name: FEED, content })
    }
}

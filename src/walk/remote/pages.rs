//! Feeds the walker over the wire, with each reply turned back into the gophermap that it stands for.

use super::{Remote, Reply, diagnosis};
use crate::address::Address;
use crate::draw::Style;
use crate::page::{Facts, GOPHERMAP, Place, SiteFacts, wording};
use crate::walk::crawl::{Contents, Source};
use crate::walk::reading::PageFiles;
use crate::walk::{Error, Finding, Problem, Quote};

/// Far more than any map and banner that a client could show. It keeps a reply of millions of
/// short lines from taking many times its size in memory.
const MOST_LINES: usize = 50_000;

pub(super) struct Pages<'a, 'c> {
    remote: &'a mut Remote<'c>,
    site: &'a SiteFacts,
    /// Already fetched.
    start: Option<Reply>,
    gophermap: String,
}

impl<'a, 'c> Pages<'a, 'c> {
    pub(super) fn new(remote: &'a mut Remote<'c>, site: &'a SiteFacts, start: Reply) -> Self {
        Self { remote, site, start: Some(start), gophermap: String::new() }
    }

    fn rewrite(&mut self, reply: &Reply, address: &Address, style: Style) -> Result<(), Problem> {
        let Facts { base, home, .. } = &self.site.first;
        if let Some(complaint) = reply.complaint() {
            return Err(Problem::NotServed(Quote::new(complaint)));
        }
        let about = reply.lines().position(|line| line.is_link() && line.text == wording::ABOUT);
        let count = about.ok_or_else(|| diagnosis::of_non_page(reply))? + 1 + usize::from(*home);
        if count > MOST_LINES {
            return Err(Problem::Malformed("it has over 50,000 lines"));
        }
        let mut links = reply.lines().take(count).filter(|line| line.is_link());
        if links.clone().any(|link| link.selector.contains('\r')) {
            return Err(Problem::Crlf);
        }
        let server = links.next().map(|link| (link.host, link.port));
        if links.any(|link| Some((link.host, link.port)) != server) {
            return Err(Problem::OtherServer);
        }
        let items = reply.items(count).ok_or(Problem::FOREIGN_LINE)?;
        self.gophermap.clear();
        GOPHERMAP.write(&items, Place { base, address, server: None, style }, &mut self.gophermap);
        Ok(())
    }
}

impl Source for Pages<'_, '_> {
    fn room(
        &mut self,
        address: &Address,
        style: Style,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error> {
        let reply = match self.start.take_if(|_| address.is_top()) {
            Some(start) => start,
            None => self.remote.fetch(address.as_str())?,
        };
        if let Err(problem) = self.rewrite(&reply, address, style) {
            findings.push(Finding::page(address.clone(), problem));
            return Ok(Contents::default());
        }
        if let Some(build) = &self.remote.build
            && !build.has_page(address, &reply)?
        {
            findings.push(Finding::page(address.clone(), Problem::OtherBuild));
        }
        let files = PageFiles { syntax: GOPHERMAP, text: &self.gophermap, twin: None };
        Ok(Contents { files: Some(files), subrooms: None })
    }
}

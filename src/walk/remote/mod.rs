//! Walks a site or an archive through its Gopher daemon.

mod local_build;
mod reply;

use std::collections::HashMap;

use self::local_build::LocalBuild;
use self::reply::Reply;
use super::crawl::{Contents, Source};
use super::reading::PageFile;
use super::{Error, Finding, Problem, Quote, Verdict, Walker, site};
use crate::address::Address;
use crate::gopher::Url;
use crate::gopher::client::Client;
use crate::page::names::{ABOUT, FEED};
use crate::page::{Dialect, Facts, GOPHERMAP, Place, SiteFacts, Unreadable, about};
use crate::progress::Note;

/// gophernicus slows an address down after this many requests.
const UNTHROTTLED_REQUESTS: u32 = 4096;

/// One site or archive on a server.
struct Remote<'a> {
    client: &'a mut Client,
    url: Url,
    /// The build that it must match page for page, if one was given.
    build: Option<LocalBuild>,
}

pub(super) fn check(walker: &Walker<'_>, url: &Url) -> Result<Verdict, Error> {
    let build = walker.build.map(LocalBuild::open).transpose()?;
    let mut client = Client::new(url, walker.rate)
        .map_err(|source| Error::Network { url: url.clone(), source })?;
    let mut remote = Remote { client: &mut client, url: url.clone(), build };
    let front = remote.fetch("")?;
    if front.base().is_some() || !front.is_an_index() {
        remote.check_site(walker, front)
    } else {
        remote.check_archive(walker, &front)
    }
}

impl Remote<'_> {
    fn fetch(&mut self, path: &str) -> Result<Reply, Error> {
        let url = self.url.join(path);
        let text = self.client.fetch(&url.selector);
        Ok(Reply { text: text.map_err(|source| Error::Network { url, source })? })
    }

    fn failed(&self, path: &str, problem: &Problem) -> Verdict {
        Verdict::failed(&self.url.join(path).to_string(), problem)
    }

    fn check_archive(&mut self, walker: &Walker<'_>, index: &Reply) -> Result<Verdict, Error> {
        if let Some(build) = &self.build
            && !build.has_page(&Address::TOP, index)?
        {
            return Ok(self.failed("", &Problem::OtherBuild));
        }
        let mut verdict = Verdict { is_archive: true, ..Verdict::default() };
        for (day, link) in index.days() {
            let url = self.url.join(&format!("{day}/"));
            if link.selector != url.selector.as_str() {
                let built = Quote::new(link.selector.trim_end_matches('/').trim_end_matches(day));
                let served = self.url.selector.clone();
                return Ok(self.failed("", &Problem::WrongBase { built, served }));
            }
            let build = self.build.as_ref().map(|build| build.of_day(day));
            let mut remote = Remote { client: self.client, url, build };
            let start = remote.fetch("")?;
            if let Some(built) = start.base().filter(|&built| built != link.selector) {
                let problem = Problem::Misplaced(Quote::new(&format!("--base {built}")));
                verdict.absorb(remote.failed("", &problem));
            } else {
                verdict.absorb(remote.check_site(walker, start)?);
            }
        }
        for name in [Dialect::Gophermap.solutions_name(), FEED] {
            verdict.absorb(self.check_document(name, index)?);
        }
        Ok(verdict)
    }

    /// Holds an archive's page of solutions or its feed against the build, if the index links to it.
    fn check_document(&mut self, name: &str, index: &Reply) -> Result<Verdict, Error> {
        let selector = self.url.join(name).selector;
        if index.lines().all(|line| line.selector != selector.as_str()) {
            return Ok(Verdict::default());
        }
        let reply = self.fetch(name)?;
        Ok(match (reply.complaint(), &self.build) {
            // A title may begin with the digit that marks a daemon's error, but it has no tab.
            (Some(complaint), _) if reply.text.is_empty() || reply.text.contains('\t') => {
                self.failed(name, &Problem::NotServed(Quote::new(complaint)))
            }
            _ if name == FEED && !reply.text.contains("</feed>") => {
                self.failed(name, &Problem::Altered)
            }
            (_, Some(build)) if !build.has_document(name, &reply)? => {
                self.failed(name, &Problem::OtherBuild)
            }
            _ => Verdict::default(),
        })
    }

    fn check_site(&mut self, walker: &Walker<'_>, start: Reply) -> Result<Verdict, Error> {
        let about = self.fetch(ABOUT)?;
        let facts = about::read_facts(&about.text);
        if let Some(problem) =
            reply::start_problem(&start, &self.url, facts.is_ok(), walker.progress)
        {
            return Ok(self.failed("", &problem));
        }
        let facts = match self.usable(facts) {
            Ok(facts) => facts,
            Err(problem) => return Ok(self.failed(ABOUT, &problem)),
        };
        // There is no need to walk an upload whose top already shows that it is another.
        if let Some(build) = &self.build {
            if !build.has_page(&Address::TOP, &start)? {
                return Ok(self.failed("", &Problem::OtherBuild));
            } else if !build.has_document(ABOUT, &about)? {
                return Ok(self.failed(ABOUT, &Problem::OtherBuild));
            }
        }
        let requests = facts.pages().saturating_add(facts.hints() + 2);
        if requests > UNTHROTTLED_REQUESTS {
            walker.progress.note(Note::ManyRequests(requests));
        }

        let url = self.url.clone();
        let walked = site::walk(walker, &facts, &mut [Pages::new(self, &facts, start)])?;
        let has_a_fix = walked.findings.iter().any(|finding| finding.problem.gives_a_fix());
        let mut verdict =
            walked.into_verdict(|finding| url.join(finding.address.as_str()).to_string());
        // A build is verified before it is uploaded, so pages that disagree come from two builds.
        if walker.boards.is_empty() && !verdict.faults.is_empty() && !has_a_fix {
            verdict.absorb(self.failed("", &Problem::Mixed));
        }
        Ok(verdict)
    }

    fn usable(&self, facts: Result<SiteFacts, Unreadable>) -> Result<SiteFacts, Problem> {
        let facts = match facts {
            Ok(facts) => facts,
            Err(newer @ Unreadable::Newer(_)) => return Err(Problem::Facts(newer)),
            Err(_) => return Err(Problem::NotServed(Quote::new("it is missing or cut short"))),
        };
        let is_served_here = facts.first.base.as_str() == self.url.selector.as_str();
        if is_served_here && facts.first.dialect.is_gopher() {
            Ok(facts)
        } else {
            Err(Problem::Mixed)
        }
    }
}

/// Far more than any map and banner that a client could show. It keeps a reply of millions of
/// short lines from taking many times its size in memory.
const MOST_LINES: usize = 50_000;

/// Some pages are read twice, and so many bytes of replies are kept to spare the server that.
const MOST_BYTES_KEPT: usize = 16 << 20;

struct Pages<'a, 'c> {
    remote: &'a mut Remote<'c>,
    site: &'a SiteFacts,
    replies: HashMap<Address, Reply>,
    bytes_kept: usize,
    /// The last reply, as the file that it was served from.
    gophermap: String,
}

impl<'a, 'c> Pages<'a, 'c> {
    fn new(remote: &'a mut Remote<'c>, site: &'a SiteFacts, start: Reply) -> Self {
        let (bytes_kept, replies) = (start.text.len(), HashMap::from([(Address::TOP, start)]));
        Self { remote, site, replies, bytes_kept, gophermap: String::new() }
    }

    fn take_reply(&mut self, address: &Address) -> Result<Reply, Error> {
        let Some(reply) = self.replies.remove(address) else {
            return self.remote.fetch(address.as_str());
        };
        self.bytes_kept -= reply.text.len();
        Ok(reply)
    }

    fn keep_reply(&mut self, address: &Address, reply: Reply) {
        if self.bytes_kept + reply.text.len() <= MOST_BYTES_KEPT {
            self.bytes_kept += reply.text.len();
            self.replies.insert(address.clone(), reply);
        }
    }

    /// Takes off what the daemon added: the server on each line, and any footer.
    fn restore(&mut self, reply: &Reply, address: &Address) -> Result<(), Problem> {
        let Facts { base, home, .. } = &self.site.first;
        if let Some(complaint) = reply.complaint() {
            return Err(Problem::NotServed(Quote::new(complaint)));
        }
        let count = reply.page_lines(*home).ok_or_else(|| reply::why_no_page(reply))?;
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
        self.gophermap =
            reply.as_gophermap(count, Place::of(base, address)).ok_or(Problem::FOREIGN_LINE)?;
        Ok(())
    }
}

impl Source for Pages<'_, '_> {
    fn room(
        &mut self,
        address: &Address,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error> {
        let reply = self.take_reply(address)?;
        if let Err(problem) = self.restore(&reply, address) {
            findings.push(Finding::page(address.clone(), problem));
            return Ok(Contents::default());
        }
        if let Some(build) = &self.remote.build
            && !build.has_page(address, &reply)?
        {
            findings.push(Finding::page(address.clone(), Problem::OtherBuild));
        }
        self.keep_reply(address, reply);
        let place = Place::of(&self.site.first.base, address);
        let page = PageFile::new(GOPHERMAP, &self.gophermap, place);
        Ok(Contents { files: vec![page], subrooms: None })
    }
}

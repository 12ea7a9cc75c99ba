//! Walks a site or an archive through its Gopher daemon.

mod build;
mod diagnosis;
mod pages;
mod reply;

use self::build::Build;
use self::pages::Pages;
use self::reply::Reply;
use super::{Error, Problem, Quote, Verdict, Walker, levels};
use crate::address::Address;
use crate::gopher::Url;
use crate::gopher::client::Client;
use crate::page::names::{self, ABOUT};
use crate::page::{Dialect, SiteFacts, Unreadable, about, wording};
use crate::progress::Note;

/// gophernicus slows an address down after this many requests.
const UNTHROTTLED_REQUESTS: u32 = 4096;

/// One site or archive on a server.
struct Remote<'a> {
    client: &'a mut Client,
    url: Url,
    /// The directory whose very pages it must have.
    build: Option<Build>,
}

pub(super) fn check(walker: &Walker<'_>, url: &Url) -> Result<Verdict, Error> {
    let build = walker.build.map(Build::open).transpose()?;
    let mut client = Client::new(url, walker.rate)
        .map_err(|source| Error::Network { url: url.clone(), source })?;
    let mut remote = Remote { client: &mut client, url: url.clone(), build };
    let front = remote.fetch("")?;
    if front.link(wording::START_AGAIN).is_some() || front.days().next().is_none() {
        remote.check_site(walker, front)
    } else {
        remote.check_archive(walker, &front)
    }
}

impl Remote<'_> {
    fn fetch(&mut self, path: &str) -> Result<Reply, Error> {
        let url = self.url.join(path);
        self.client
            .fetch(&url.selector)
            .map(Reply::new)
            .map_err(|source| Error::Network { url, source })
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
        let mut verdict = Verdict::default();
        for (day, link) in index.days() {
            let url = self.url.join(&format!("{day}/"));
            if link.selector != url.selector.as_str() {
                let built = Quote::new(link.selector.trim_end_matches('/').trim_end_matches(day));
                return Ok(self
                    .failed("", &Problem::WrongBase { built, served: self.url.selector.clone() }));
            }
            let build = self.build.as_ref().map(|build| build.of_day(day));
            let mut remote = Remote { client: self.client, url, build };
            let start = remote.fetch("")?;
            verdict.absorb(remote.check_site(walker, start)?);
        }
        verdict.absorb(self.check_solutions(index)?);
        Ok(verdict)
    }

    /// Holds an archive's page of solutions against the build, if the index links to one.
    fn check_solutions(&mut self, index: &Reply) -> Result<Verdict, Error> {
        let name = names::solutions(Dialect::Gophermap);
        let selector = self.url.join(name).selector;
        if index.lines().all(|line| line.selector != selector.as_str()) {
            return Ok(Verdict::default());
        }
        let reply = self.fetch(name)?;
        Ok(match (reply.complaint(), &self.build) {
            // A title may begin with the digit that marks a daemon's error, but it has no tab.
            (Some(complaint), _) if reply.text().is_empty() || reply.text().contains('\t') => {
                self.failed(name, &Problem::NotServed(Quote::new(complaint)))
            }
            (_, Some(build)) if !build.has_document(name, &reply)? => {
                self.failed(name, &Problem::OtherBuild)
            }
            _ => Verdict::default(),
        })
    }

    fn check_site(&mut self, walker: &Walker<'_>, start: Reply) -> Result<Verdict, Error> {
        let about = self.fetch(ABOUT)?;
        let facts = about::read_facts(about.text());
        if let Some(problem) =
            diagnosis::of_start(&start, &self.url, facts.is_ok(), walker.progress)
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
        let requests = facts.pages().saturating_add(2);
        if requests > UNTHROTTLED_REQUESTS {
            walker.progress.note(Note::ManyRequests(requests));
        }

        let url = self.url.clone();
        let walked = levels::walk(walker, &facts, &mut [Pages::new(self, &facts, start)])?;
        let has_a_fix = walked.findings.iter().any(|finding| finding.problem.gives_a_fix());
        let mut verdict =
            walked.into_verdict(|finding| url.join(finding.address.as_str()).to_string());
        // A build is verified before it is uploaded, so pages that disagree come from two builds.
        if walker.boards().is_empty() && !verdict.faults.is_empty() && !has_a_fix {
            verdict.absorb(self.failed("", &Problem::Mixed));
        }
        Ok(verdict)
    }

    fn usable(&self, facts: Result<SiteFacts, Unreadable>) -> Result<SiteFacts, Problem> {
        match facts {
            Ok(facts)
                if facts.first.base.as_str() == self.url.selector.as_str()
                    && facts.first.dialect.is_gopher() =>
            {
                Ok(facts)
            }
            Ok(_) => Err(Problem::Mixed),
            Err(newer @ Unreadable::Newer(_)) => Err(Problem::Facts(newer)),
            Err(_) => Err(Problem::NotServed(Quote::new("it is missing or cut short"))),
        }
    }
}

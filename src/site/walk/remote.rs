//! Feeds the walker over the wire, and explains the usual mistakes of an upload.

use super::crawl::{Contents, Source};
use super::{Finding, Problem, Verdict, Walker, reading};
use crate::gopher::client::Client;
use crate::gopher::{Dialect, Item, Link, Menu, Selector, Url, wire};
use crate::site::facts::{Facts, Unreadable};
use crate::site::names::{self, ABOUT, Address, DEEP};
use crate::site::{Error, Note, about, wording};

/// gophernicus slows an address down after this many requests.
const UNTHROTTLED_REQUESTS: u32 = 4096;

pub(super) fn check(walker: &Walker<'_>, url: &Url) -> Result<Verdict, Error> {
    let mut client = Client::new(url, walker.rate)
        .map_err(|source| Error::Network { url: url.clone(), source })?;
    let mut server = Server { client: &mut client, url: url.clone() };
    let front = server.page(&Address::TOP)?;
    let days: Vec<(&str, &Link)> =
        front.iter().flatten().filter_map(Item::as_link).filter_map(day_of).collect();
    if days.is_empty() || start_link(&front).is_some() {
        return server.check_site(walker, front);
    }
    let mut verdict = Verdict::default();
    for (day, link) in days {
        let selector = url.selector.join(day).to_directory();
        if link.selector != selector {
            let built = Selector::as_read(
                link.selector.as_str().trim_end_matches('/').trim_end_matches(day),
            );
            return Ok(Verdict::failed(
                &url.to_string(),
                Problem::WrongBase { built, served: url.selector.clone() },
            ));
        }
        server.url.selector = selector;
        let start = server.page(&Address::TOP)?;
        verdict.absorb(server.check_site(walker, start)?);
    }
    Ok(verdict)
}

/// The day that a link of an archive's index leads to.
fn day_of(link: &Link) -> Option<(&str, &Link)> {
    let name = link.selector.as_str().trim_end_matches('/').rsplit('/').next()?;
    (names::day(name).is_some() && link.label.as_str().ends_with(&wording::day(name)))
        .then_some((name, link))
}

/// The link to the start, which every page of a site has and an archive's index does not.
fn start_link(reply: &Reply) -> Option<&Link> {
    let mut links = reply.iter().flatten().filter_map(Item::as_link);
    links.find(|link| link.label.as_str() == wording::START_AGAIN)
}

/// A menu, or the daemon's complaint.
type Reply = Result<Menu, String>;

struct Server<'a> {
    client: &'a mut Client,
    url: Url,
}

impl Server<'_> {
    fn fetch(&mut self, path: &str) -> Result<String, Error> {
        let url = self.url.join(path);
        self.client.fetch(&url.selector).map_err(|source| Error::Network { url, source })
    }

    fn page(&mut self, address: &Address) -> Result<Reply, Error> {
        Ok(match wire::read_menu(&self.fetch(address.as_str())?) {
            Ok(menu) if menu.is_empty() => Err("the reply is empty".to_owned()),
            Ok(menu) => Ok(menu),
            Err(complaint) => Err(complaint.as_str().to_owned()),
        })
    }

    fn check_site(&mut self, walker: &Walker<'_>, start: Reply) -> Result<Verdict, Error> {
        let about = about::read_facts(&self.fetch(ABOUT)?);
        let facts = match self.check_start(walker, &start, about) {
            Ok(facts) => facts,
            Err(verdict) => return Ok(verdict),
        };
        if facts.pages + 2 > UNTHROTTLED_REQUESTS {
            walker.progress.note(Note::ManyRequests(facts.pages + 2));
        }
        let mut findings = Vec::new();
        let mut source = Pages { server: self, facts: &facts, start: Some(start) };
        if facts.waypoints > 0 {
            let deep = Address::TOP.child(DEEP);
            let page = source.room(&deep, &mut findings)?.page;
            let problem = page.and_then(|page| reading::check_deep_page(&page, &facts).err());
            findings.extend(problem.map(|problem| Finding::page(deep, problem)));
        }
        let url = source.server.url.clone();
        let locate = |finding: &Finding| url.join(finding.address.as_str()).to_string();
        let mut verdict =
            walker.walk(&facts, [source], locate, |_, all| all.append(&mut findings))?;
        // A build is verified before it is uploaded, so pages that disagree come from two builds.
        if walker.maze.is_none()
            && !verdict.faults.is_empty()
            && !verdict.faults.iter().any(super::Fault::gives_a_fix)
        {
            verdict.absorb(Verdict::failed(&url.to_string(), Problem::Mixed));
        }
        Ok(verdict)
    }

    /// The site's facts, unless the start page shows that no walk could succeed.
    fn check_start(
        &self,
        walker: &Walker<'_>,
        start: &Reply,
        about: Result<Facts, Unreadable>,
    ) -> Result<Facts, Verdict> {
        let fail = |problem| Verdict::failed(&self.url.to_string(), problem);
        let Some(home) = start_link(start) else {
            return Err(fail(match start {
                Ok(menu) if about.is_ok() || lists_a_page_file(menu).is_some() => diagnose(menu),
                Err(complaint) if about.is_ok() => Problem::NotServed(complaint.clone()),
                Ok(_) => Problem::NoSite("the menu is another, or a directory listing".to_owned()),
                Err(complaint) => Problem::NoSite(complaint.clone()),
            }));
        };
        let mut headings =
            start.iter().flatten().filter_map(Item::as_text).filter_map(wording::read_distance);
        if home.selector != self.url.selector {
            if headings.next_back().is_some_and(|moves| moves > 0) {
                return Err(fail(Problem::NotTheStart(home.selector.clone())));
            }
            return Err(fail(Problem::WrongBase {
                built: home.selector.clone(),
                served: self.url.selector.clone(),
            }));
        }
        if let Some(server) = &home.server {
            if let Some(linked) = server.port.filter(|&port| port != self.url.port) {
                return Err(fail(Problem::WrongPort { linked, port: self.url.port }));
            }
            if !server.host.as_str().eq_ignore_ascii_case(self.url.host.as_str()) {
                walker
                    .progress
                    .note(Note::OtherHost(server.host.as_str().escape_debug().to_string()));
            }
        }
        let problem = match about {
            Ok(facts) if facts.base == self.url.selector => return Ok(facts),
            Ok(_) => Problem::Mixed,
            Err(newer @ Unreadable::Newer(_)) => Problem::Facts(newer),
            Err(_) => Problem::NotServed("it is missing or cut short".to_owned()),
        };
        Err(Verdict::failed(&self.url.join(ABOUT).to_string(), problem))
    }
}

/// The dialect of a page file that a daemon lists as a plain file, since it does not read it.
fn lists_a_page_file(menu: &Menu) -> Option<Dialect> {
    let names = |name: &str| {
        let selector = |item: &Item| match item {
            Item::Link(link) => link.selector.as_str().ends_with(&format!("/{name}")),
            Item::Other(line) => line.as_str().contains(&format!("/{name}")),
            Item::Text(_) | Item::Block(_) => false,
        };
        menu.iter().any(selector)
    };
    [Dialect::Gophermap, Dialect::Gph]
        .into_iter()
        .find(|dialect| names(dialect.first_format().file_name()))
}

/// Says what a menu without the last links of a page is.
fn diagnose(menu: &Menu) -> Problem {
    match lists_a_page_file(menu) {
        _ if reading::first_move(menu).is_some() => {
            Problem::NotServed("the page is cut short".to_owned())
        }
        Some(Dialect::Gph) => Problem::WrongDialect(Dialect::Gophermap),
        Some(_) => Problem::WrongDialect(Dialect::Gph),
        None => Problem::Listing,
    }
}

struct Pages<'a, 'c> {
    server: &'a mut Server<'c>,
    facts: &'a Facts,
    /// Already fetched.
    start: Option<Reply>,
}

impl Source for Pages<'_, '_> {
    fn room(&mut self, address: &Address, findings: &mut Vec<Finding>) -> Result<Contents, Error> {
        let reply = match self.start.take_if(|_| address.is_top()) {
            Some(start) => start,
            None => self.server.page(address)?,
        };
        let page = reply.map_err(Problem::NotServed).and_then(|menu| as_written(menu, self.facts));
        let page =
            page.map_err(|problem| findings.push(Finding::page(address.clone(), problem))).ok();
        Ok(Contents { page, subrooms: None })
    }
}

/// Takes off what daemons add: a footer, and the space that begins each text line of a gph file.
fn as_written(mut menu: Menu, facts: &Facts) -> Result<Menu, Problem> {
    let is_about =
        |item: &Item| item.as_link().is_some_and(|link| link.label.as_str() == wording::ABOUT);
    let about = menu.iter().position(is_about).ok_or_else(|| diagnose(&menu))?;
    menu.truncate(about + 1 + usize::from(facts.home));
    if menu.iter().filter_map(Item::as_text).all(|line| line.is_empty() || line.starts_with(' ')) {
        for item in &mut menu {
            if let Some(line) = item.as_text().and_then(|line| line.strip_prefix(' ')) {
                *item = Item::text(line);
            }
        }
    }
    Ok(menu)
}

//! What a daemon sent for one selector, and the usual mistakes of an upload that it shows.

use crate::gopher::wire::MenuLine;
use crate::gopher::{Url, wire};
use crate::page::names::ABOUT;
use crate::page::{Dialect, GOPHERMAP, Item, Label, LinkRole, Place, Target, names, wording};
use crate::progress::{Note, Progress};
use crate::walk::{Problem, Quote};

/// Its lines are read again whenever they are needed, so it takes no more memory than its text.
#[derive(Debug)]
pub(super) struct Reply {
    pub(super) text: String,
}

impl Reply {
    pub(super) fn lines(&self) -> impl Iterator<Item = MenuLine<'_>> + Clone {
        wire::read_menu(&self.text)
    }

    /// What the daemon said in place of a menu, if it sent none.
    pub(super) fn complaint(&self) -> Option<&str> {
        match self.lines().next() {
            None => Some("the reply is empty"),
            Some(first) if first.item_type == wire::ERROR => Some(first.text),
            Some(_) => None,
        }
    }

    /// Each link, with the number of lines before it.
    fn links(&self) -> impl Iterator<Item = (usize, MenuLine<'_>)> {
        self.lines().enumerate().filter(|(_, line)| line.is_link())
    }

    /// A page's link to the about page. It follows the link to a level's start, which tells it from
    /// the same file in a listing.
    fn about_link(&self) -> Option<(usize, MenuLine<'_>)> {
        for ((_, before), (index, link)) in self.links().zip(self.links().skip(1)) {
            if link.item_type == wire::DOCUMENT
                && let Some(base) = base_of(link)
                && let Some(start) = before.selector.trim_end().strip_prefix(base)
                && (start.is_empty() || names::waypoint(start).is_some())
            {
                return Some((index, link));
            }
        }
        None
    }

    /// The base that it was built for, if it is a page.
    pub(super) fn base(&self) -> Option<&str> {
        base_of(self.about_link()?.1)
    }

    /// How many lines are the page's, if it is one. What follows its last links may be the daemon's
    /// footer, but no daemon adds a move.
    pub(super) fn page_lines(&self, has_home: bool) -> Option<usize> {
        let (about, _) = self.about_link()?;
        let mut last = about;
        for (index, link) in self.links().skip_while(|&(index, _)| index <= about) {
            let is_home = has_home && last == about;
            if is_home || Label::step_of(link.text).is_some() {
                last = index;
            }
        }
        Some(last + 1)
    }

    /// Whether a reply that is known to be no page is an archive's index.
    pub(super) fn is_an_index(&self) -> bool {
        self.days().next().is_some()
            || self.lines().any(|line| line.text.trim_start().starts_with(wording::SEASON))
    }

    /// The links of an archive's index to its days, each with the day's name.
    pub(super) fn days(&self) -> impl Iterator<Item = (&str, MenuLine<'_>)> {
        self.lines().filter(|line| line.is_link()).filter_map(|link| {
            let name = link.selector.trim_end_matches('/').rsplit('/').next()?;
            names::day(name).filter(|_| link.text.contains(name))?;
            Some((name, link))
        })
    }

    /// The first so many lines as they were written, which leaves out any footer of the daemon's.
    /// `None` if one is of a type that Warren does not write.
    pub(super) fn as_gophermap(&self, count: usize, place: Place<'_>) -> Option<String> {
        let lines = self.lines().take(count);
        // Daemons pass on the space that begins each text line of a gph file.
        let mut texts = lines.clone().filter(|line| line.item_type == wire::TEXT);
        let margin =
            usize::from(texts.all(|line| line.text.is_empty() || line.text.starts_with(' ')));
        let mut items = Vec::new();
        for line in lines {
            let role = match line.item_type {
                wire::TEXT => {
                    items.push(Item::text(line.text.get(margin..).unwrap_or_default()));
                    continue;
                }
                wire::MENU => LinkRole::Page,
                wire::DOCUMENT => LinkRole::Document,
                _ => return None,
            };
            items.push(Item::link_as(role, line.text, Target::Outside(line.selector.into())));
        }
        let mut file = String::new();
        GOPHERMAP.write(&items, place, &mut file);
        Some(file)
    }
}

/// The base of the site whose about page a link leads to. A page with CRLF leaves its CR behind.
fn base_of(about: MenuLine<'_>) -> Option<&str> {
    about.selector.trim_end().strip_suffix(ABOUT)
}

/// Why no walk from this start page could succeed. `has_about` is whether `about.txt` lies beside it.
pub(super) fn start_problem(
    start: &Reply,
    url: &Url,
    has_about: bool,
    progress: &dyn Progress,
) -> Option<Problem> {
    let Some((_, about)) = start.about_link() else {
        return Some(match (start.complaint(), why_no_page(start)) {
            (Some(complaint), _) if has_about => Problem::NotServed(Quote::new(complaint)),
            (Some(complaint), _) => Problem::NoSite(Quote::new(complaint)),
            (None, Problem::Listing) if !has_about => {
                Problem::NoSite(Quote::new("it is some other menu, or a directory listing"))
            }
            (None, problem) => problem,
        });
    };
    if about.selector.contains('\r') {
        return Some(Problem::Crlf);
    }
    let (built, served) = (base_of(about)?, &url.selector);
    if built == served.as_str() {
        server_problem(about, url, progress)
    } else if !has_about && served.as_str().starts_with(built) {
        Some(Problem::NotTheStart(Quote::new(built)))
    } else {
        Some(Problem::WrongBase { built: Quote::new(built), served: served.clone() })
    }
}

/// What is wrong with the host and the port that a link names.
fn server_problem(link: MenuLine<'_>, url: &Url, progress: &dyn Progress) -> Option<Problem> {
    if link.port.ends_with('+') {
        return Some(Problem::GopherPlus);
    }
    let Some(linked) = link.port.parse().ok().filter(|_| !link.host.is_empty()) else {
        return Some(Problem::NoServer { host: url.host.clone(), port: url.port });
    };
    if linked != url.port {
        return Some(Problem::WrongPort { linked, port: url.port });
    }
    if !link.host.eq_ignore_ascii_case(url.host.as_str()) {
        let host = Quote::new(link.host).to_string();
        progress.note(Note::OtherHost(host.escape_debug().to_string()));
    }
    None
}

/// Says what a menu without the last links of a page is.
pub(super) fn why_no_page(reply: &Reply) -> Problem {
    if reply.text.contains(&format!("/{ABOUT}|")) {
        Problem::GphAsGophermap
    } else if reply.lines().any(|line| line.text.contains(" /") && line.text.contains(ABOUT)) {
        // Without its tab, a link's selector shows in its text.
        Problem::TabsLost
    } else if reply.lines().any(|line| line.is_link() && Label::read(line.text).is_some()) {
        Problem::NotServed(Quote::new("the page is cut short"))
    } else if lists_page_file(reply, Dialect::Gophermap) {
        Problem::WrongDialect(Dialect::Gph)
    } else if lists_page_file(reply, Dialect::Gph) {
        Problem::WrongDialect(Dialect::Gophermap)
    } else {
        Problem::Listing
    }
}

/// A daemon lists a page file as a plain file if it does not read that dialect.
fn lists_page_file(reply: &Reply, dialect: Dialect) -> bool {
    let ending = format!("/{}", dialect.first_syntax().page_name());
    reply.lines().any(|line| line.item_type != wire::TEXT && line.selector.ends_with(&ending))
}

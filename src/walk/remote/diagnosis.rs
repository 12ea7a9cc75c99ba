//! Explains the usual mistakes of an upload, from what the daemon sent.

use super::Reply;
use crate::gopher::Url;
use crate::gopher::wire::{self, MenuLine};
use crate::page::{Dialect, Label, wording};
use crate::progress::{Note, Progress};
use crate::walk::{Problem, Quote};

/// Why no walk from this start page could succeed. `has_about` is whether `about.txt` lies beside it.
pub(super) fn of_start(
    start: &Reply,
    url: &Url,
    has_about: bool,
    progress: &dyn Progress,
) -> Option<Problem> {
    let Some(again) = start.link(wording::START_AGAIN) else {
        return Some(match (start.complaint(), of_non_page(start)) {
            (Some(complaint), _) if has_about => Problem::NotServed(Quote::new(complaint)),
            (Some(complaint), _) => Problem::NoSite(Quote::new(complaint)),
            (None, Problem::Listing) if !has_about => {
                Problem::NoSite(Quote::new("the menu is another, or a directory listing"))
            }
            (None, problem) => problem,
        });
    };
    if again.selector.contains('\r') {
        return Some(Problem::Crlf);
    }
    if again.selector != url.selector.as_str() {
        let depth = start.lines().filter_map(|line| wording::read_depth(line.text)).last();
        let named = Quote::new(again.selector);
        return Some(match depth {
            Some(1..) => Problem::NotTheStart(named),
            _ => Problem::WrongBase { built: named, served: url.selector.clone() },
        });
    }
    of_server(again, url, progress)
}

/// What is wrong with the host and the port that a link names.
fn of_server(link: MenuLine<'_>, url: &Url, progress: &dyn Progress) -> Option<Problem> {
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
        progress
            .note(Note::OtherHost(Quote::new(link.host).to_string().escape_debug().to_string()));
    }
    None
}

/// Says what a menu without the last links of a page is.
pub(super) fn of_non_page(reply: &Reply) -> Problem {
    let text = reply.text();
    if text.contains(&format!("|{}|", wording::ABOUT)) {
        Problem::GphAsGophermap
    } else if text.contains(&format!("{} ", wording::START_AGAIN)) && text.contains(wording::ABOUT)
    {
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

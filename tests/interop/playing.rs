//! Plays over the wire with a client that shares no code with Warren, and with lynx.

use std::collections::HashSet;

use crate::common::links::label;
use crate::common::{Sandbox, Server, WON, solution};
use crate::daemon::{Daemon, upload};
use crate::require;

/// The selector of a page's link whose label begins so. It must lead back to this server.
fn link(server: &Server, page: &str, label: &str) -> Option<String> {
    let line = page
        .lines()
        .find(|line| line.strip_prefix('1').is_some_and(|line| line.starts_with(label)))?;
    let fields: Vec<&str> = line.split('\t').collect();
    assert_eq!(fields[2..4], ["127.0.0.1", &server.port.to_string()], "{line}");
    Some(fields[1].to_owned())
}

/// Follows every move, and from its far end the opposite one. Gives the pages by selector.
fn walk_forth_and_back(server: &Server, start: &str) -> Vec<(String, String)> {
    let mut seen = HashSet::from([start.to_owned()]);
    let mut pending = vec![(start.to_owned(), server.fetch(start))];
    let mut pages = Vec::new();
    while let Some((selector, page)) = pending.pop() {
        for (forth, back) in [('N', 'S'), ('E', 'W'), ('S', 'N'), ('W', 'E')] {
            let Some(next) = link(server, &page, label(forth)) else { continue };
            let next_page = server.fetch(&next);
            assert_eq!(
                link(server, &next_page, label(back)).as_ref(),
                Some(&selector),
                "{next_page}"
            );
            if seen.insert(next.clone()) {
                pending.push((next, next_page));
            }
        }
        pages.push((selector, page));
    }
    pages
}

/// The moves that lead to the nearest page with these words.
pub(crate) fn way_to(sandbox: &Sandbox, page_name: &str, words: &str) -> String {
    let path = sandbox.nearest_page(page_name, words);
    path.replace(page_name, "").replace('/', "").to_uppercase()
}

/// Gives the last page that lynx shows, having found each link in the one before.
pub(crate) fn follow_in_lynx(sandbox: &Sandbox, mut url: String, moves: &str) -> String {
    let dump = |url: &str| {
        sandbox
            .shell(&format!("{} -dump -width=100 '{url}'", require("lynx").display()))
            .succeeds()
            .stdout
    };
    for letter in moves.chars() {
        let page = dump(&url);
        assert!(!page.contains(WON));
        let before_label = page
            .split_once(&format!("]{}", label(letter)))
            .unwrap_or_else(|| panic!("no {letter}:\n{page}"))
            .0;
        let reference = format!("{}. ", before_label.rsplit('[').next().unwrap());
        url =
            page.lines().find_map(|line| line.trim().strip_prefix(&reference)).unwrap().to_owned();
    }
    dump(&url)
}

#[test]
fn every_link_leads_forth_and_back_at_the_root_and_under_a_base() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        for (place, options) in [("", ""), ("/games", "--loops 40 --max-selector 60")] {
            upload(
                &sandbox,
                &format!(
                    "build --seed acorn --dialect {} --base {place}/ {options}",
                    daemon.dialect()
                ),
                place,
            );
            let pages = walk_forth_and_back(&server, &format!("{place}/"));
            assert_eq!(
                (pages.len(), pages.iter().filter(|(_, page)| page.contains(WON)).count()),
                (160, 1),
                "{daemon:?}"
            );
            assert!(server.fetch(&format!("{place}/about.txt")).contains("HOW TO PLAY"));
        }
        assert!(server.fetch("/games/deep/").contains("no short cut"));
        assert_eq!(server.fetch("/phlog/first.txt").lines().next(), Some("mine"));
    }
}

#[test]
fn a_maze_over_600_moves_deep_plays_on_every_daemon() {
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        let report = upload(
            &sandbox,
            &format!(
                "build --seed acorn --size 36x36 --algorithm backtracker --min-steps 601 --dialect {}",
                daemon.dialect()
            ),
            "",
        );
        assert!(solution(&report).len() > 600);
        let last = solution(&report).chars().fold(server.fetch("/"), |page, letter| {
            server.fetch(&link(&server, &page, label(letter)).unwrap())
        });
        assert!(last.contains(WON), "{daemon:?}: {last}");
    }
}

#[test]
fn a_banner_of_directives_arrives_intact() {
    let lines = [
        "=echo ran",
        "*",
        ".",
        "# comment",
        "!title",
        "-hide",
        ":x=1",
        "~",
        "%",
        "[1|North|/x|server|port]",
        "1North",
        "  indented",
        "ttext",
    ];
    for daemon in Daemon::ALL {
        let sandbox = Sandbox::new();
        let server = daemon.start(&sandbox);
        sandbox.write("banner.txt", lines.join("\r\n"));
        upload(
            &sandbox,
            &format!(
                "build --seed acorn --size 3x3 --style classic --dialect {} --banner banner.txt",
                daemon.dialect()
            ),
            "",
        );
        let indent = if daemon == Daemon::Phd { "i " } else { "i" };
        let page = server.fetch("/");
        let arrived: Vec<&str> =
            page.lines().take(lines.len()).map(|line| line.split('\t').next().unwrap()).collect();
        assert_eq!(arrived, lines.map(|line| format!("{indent}{line}")), "{daemon:?}");
    }
}

#[test]
fn lynx_follows_the_solution_on_gophernicus_and_through_serve() {
    let sandbox = Sandbox::new();
    let report = upload(&sandbox, "build --seed acorn", "");
    for server in [Daemon::Gophernicus.start(&sandbox), sandbox.serve("out")] {
        assert!(follow_in_lynx(&sandbox, server.url("/"), solution(&report)).contains(WON));
    }
}

#[test]
fn serve_and_gophernicus_give_the_same_pages() {
    let sandbox = Sandbox::new();
    let gophernicus = Daemon::Gophernicus.start(&sandbox);
    upload(&sandbox, "build --seed acorn --base /m --view fog --max-selector 50", "/m");
    let preview = sandbox.serve("out");
    let preview_port = format!("\t{}\r", preview.port);
    let daemon_port = format!("\t{}\r", gophernicus.port);
    for (selector, page) in walk_forth_and_back(&preview, "/m/") {
        // Each server names its own port. gophernicus also names itself on lines of text, and puts a
        // ruled footer before the last dot.
        let page = page.replace(&preview_port, &daemon_port);
        let page = page.replace("\tnone.invalid\t1\r", &format!("\t127.0.0.1{daemon_port}"));
        let expected = format!("{}i____", page.trim_end_matches(".\r\n"));
        let served = gophernicus.fetch(&selector);
        assert!(served.starts_with(&expected), "{selector}:\n{served}");
    }
}

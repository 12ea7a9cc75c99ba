//! The same maze on Gemini and the web.

pub(crate) mod client;
mod preview;
mod web;
mod words;

use self::client::Shown;
use crate::common::links::room_behind;
use crate::common::{Change, Sandbox};
use crate::snapshot;

/// Each dialect, and the name of its pages.
const DIALECTS: [(&str, &str); 2] = [("gemini", "index.gmi"), ("html", "index.html")];

/// Between them they have every view, rule and stride.
const GAMES: [&str; 6] = [
    "--size 7x5 --loops 30 --trail --window 4x3",
    "--size 7x5 --view first-person --stride fork",
    "--size 7x5 --view text",
    "--size 7x5 --keys 2 --view fog",
    "--rules ice --difficulty easy",
    "--rules chase --difficulty easy",
];

#[test]
fn a_page_in_each_dialect() {
    let sandbox = Sandbox::new();
    sandbox.write("banner.txt", "```\n=> <b>@</b> & co\n");
    for (dialect, index) in DIALECTS {
        sandbox.build(&format!(
            "--seed acorn --size 4x3 --dialect {dialect} --out {dialect} --banner banner.txt \
             --title 'Ada & <Bo>' --home 'https://example.org/?a&b'"
        ));
        snapshot(&format!("dialect_{dialect}"), &sandbox.read(&format!("{dialect}/{index}")));
    }
}

/// A page as a player meets it.
#[derive(Debug, PartialEq, Eq)]
struct Room {
    words: String,
    /// The room that each link leads to, numbered in the order that they were found.
    leads_to: Vec<usize>,
}

/// Follows every link between rooms, and gives the rooms and their addresses.
fn explore(sandbox: &Sandbox, site: &str, index: &str) -> (Vec<Room>, Vec<String>) {
    let mut rooms = Vec::new();
    let mut addresses = vec![String::new()];
    while let Some(address) = addresses.get(rooms.len()).cloned() {
        let page = Shown::of(index, &sandbox.read(&format!("{site}/{address}{index}")));
        let mut leads_to = Vec::new();
        for (_, link) in page.links.iter().filter(|(label, _)| label != "About this maze") {
            let target = room_behind(&address, link);
            if !addresses.contains(&target) {
                addresses.push(target.clone());
            }
            leads_to.push(addresses.iter().position(|known| *known == target).unwrap());
        }
        // A hint's page goes on to name its own client's way back.
        let words = page.words().join(" ").split(", use ").next().unwrap().to_owned();
        rooms.push(Room { words: without_what_the_web_words_otherwise(&words), leads_to });
    }
    (rooms, addresses)
}

fn without_what_the_web_words_otherwise(words: &str) -> String {
    let words = words.replace(" Find the way to the finish.", "");
    let words = words.replace(" Take the move back, or start again.", "");
    let Some((before, capture)) = words.split_once(" It caught you at ") else { return words };
    [before, capture.split_once("take the move back.").unwrap().1].concat()
}

#[test]
fn the_rooms_and_their_addresses_are_those_on_gopher() {
    for game in GAMES {
        for style in ["classic", "compact"] {
            let sandbox = Sandbox::new();
            let options = format!("--seed a {game} --style {style} --hints");
            let report = sandbox.build(&options);
            let on_gopher = explore(&sandbox, "out", "gophermap");
            let rooms = on_gopher.1.iter().filter(|address| !address.starts_with("deep/"));
            assert_eq!(report["pages"], rooms.count());
            for (dialect, index) in DIALECTS {
                sandbox.build(&format!("{options} --dialect {dialect} --out {dialect}"));
                assert_eq!(explore(&sandbox, dialect, index), on_gopher, "{dialect} {options}");
            }
        }
    }
}

#[test]
fn levels_and_waypoints_have_the_same_rooms_and_every_directory_has_an_index() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "warren.toml",
        "seed = 'a'\nstyle = 'compact'\nfinish-code = true\n\
         [[level]]\nsize = '9x7'\nintro = 'Down you go.'\n[[level]]\nrules = 'chase'\n",
    );
    sandbox.build("");
    let (on_gopher, _) = explore(&sandbox, "out", "gophermap");
    for (dialect, index) in DIALECTS {
        let report =
            sandbox.build(&format!("--dialect {dialect} --out {dialect} --max-selector 30"));
        assert_ne!(report["waypoints"], 0);
        assert_eq!(explore(&sandbox, dialect, index).0, on_gopher, "{dialect}");

        let files = sandbox.files(dialect);
        for (path, content) in &files {
            let has_index = files.contains_key(&format!("{path}/{index}"));
            assert!(content.is_some() || has_index, "{dialect}/{path}");
        }
        // Some servers hand out dotfiles and the about page to anyone.
        let public = sandbox.read(&format!("{dialect}/.warren"))
            + &sandbox.read(&format!("{dialect}/about.txt"))
            + &sandbox.read(&format!("{dialect}/deep/{index}"));
        for path in sandbox.files(&format!("{dialect}/deep")).keys().filter(|path| *path != index) {
            assert!(!public.contains(path), "{path} is given away");
        }
    }
}

#[test]
fn home_is_a_path_or_a_url_of_four_schemes() {
    for (dialect, index) in DIALECTS {
        let sandbox = Sandbox::new();
        let build = format!("build --size 4x3 --dialect {dialect} --home");
        for (home, link) in [
            ("/~ada/", "/~ada/"),
            ("gopher://example.org/1/~ada", "gopher://example.org/1/~ada"),
            ("gemini://example.org", "gemini://example.org"),
            ("http://example.org/?a=1&b=2", "http://example.org/?a=1&b=2"),
            ("HTTPS://example.org/a b\n\"<é>", "https://example.org/a%20b%0A%22%3C%C3%A9%3E"),
        ] {
            sandbox.run(&format!("{build} '{home}'")).succeeds();
            let page = Shown::of(index, &sandbox.read(&format!("out/{index}")));
            assert_eq!(page.links.last().unwrap(), &("Leave the maze".into(), link.into()));
        }
        let built = sandbox.files("out");
        for home in
            ["javascript:go()", "javascript://a/", "data:text/html,a", "file://a/", "https://"]
        {
            sandbox
                .run(&format!("{build} '{home}'"))
                .exits(2)
                .says("gopher, gemini, http or https");
        }
        assert!(sandbox.files("out") == built);
    }
}

/// Each change is made to a fresh site, and `verify` must then fail and name the file.
fn assert_verify_finds(dialect: &str, changes: &[(Change, &str)]) {
    for (change, fault) in changes {
        let sandbox = Sandbox::new();
        sandbox.build(&format!("--seed a --size 6x4 --dialect {dialect}"));
        sandbox.run("verify out").succeeds().prints("24 pages");
        change(&sandbox);
        sandbox.run("verify out").exits(1).prints(fault);
    }
}

#[test]
fn verify_finds_each_harm_to_a_gemini_site() {
    const PAGE: &str = "out/e/index.gmi";
    assert_verify_finds(
        "gemini",
        &[
            (|site| site.edit(PAGE, "=> ../ West", "=> ./ West"), PAGE),
            (|site| site.edit(PAGE, "=> ../ West", "=> / West"), PAGE),
            (
                |site| site.edit(PAGE, "=> ../ Start", "=> gemini://example.org/\n=> ../ Start"),
                PAGE,
            ),
            (|site| site.edit(PAGE, "```\n", ""), PAGE),
            (|site| site.edit(PAGE, "@", "_"), PAGE),
            (|site| site.remove(PAGE), "out/e/index.gmi: is missing"),
        ],
    );
}

#[test]
fn verify_finds_each_harm_to_an_html_site() {
    const PAGE: &str = "out/e/index.html";
    assert_verify_finds(
        "html",
        &[
            (|site| site.edit(PAGE, "../index.html\">West", "index.html\">West"), PAGE),
            (|site| site.edit(PAGE, "../index.html\">West", "../\">West"), PAGE),
            (|site| site.edit(PAGE, "class=\"w\"", "class=\"n\""), PAGE),
            (|site| site.edit(PAGE, "<h1>", "<script>go()</script>\n<h1>"), PAGE),
            (|site| site.edit(PAGE, "<a class", "<a onclick=\"go()\" class"), PAGE),
            (|site| site.edit(PAGE, "../warren.js", "https://example.org/warren.js"), PAGE),
            (|site| site.edit(PAGE, "<b>@</b>", "_"), PAGE),
            (|site| site.edit(PAGE, "walls\" d=\"M0 0h6", "walls\" d=\"M0 0h5"), PAGE),
            (|site| site.edit(PAGE, "class=\"player\"", "class=\"fox\""), PAGE),
            (|site| site.remove("out/warren.css"), "out/warren.css: is missing"),
            (|site| site.remove("out/warren.js"), "out/warren.js: is missing"),
            (|site| site.remove("out/about.html"), "out/about.html: is missing"),
        ],
    );
}

#[test]
fn verify_with_such_a_url_says_what_to_run() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html");
    let server = sandbox.serve("out");
    for scheme in ["gemini", "http", "https"] {
        let url = format!("{scheme}://127.0.0.1:{}/", server.port);
        sandbox.run(&format!("verify {url}")).exits(2).says("run `warren verify DIR`");
    }
}

//! The walker names the place and the kind of each damage.

use crate::common::{Change, Sandbox, WON, address, solution};
use crate::snapshot;

/// ```text
/// +---+---+---+
/// | s         |
/// +   +   +---+
/// |   |     t |
/// +---+---+---+
/// ```
const SMALL: &str = "917\nEC7\n\n0,0\n2,1\n";

pub(super) fn small_site(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", SMALL);
    sandbox.build(&format!("--maze maze.txt {options}"));
    sandbox
}

fn swap(sandbox: &Sandbox, a: &str, b: &str) {
    let (first, second) = (sandbox.read(a), sandbox.read(b));
    sandbox.write(a, second);
    sandbox.write(b, first);
}

/// Makes the first edit in the classic style, and the second in the compact.
fn edit_in_style(site: &Sandbox, path: &str, classic: [&str; 2], compact: [&str; 2]) {
    let [old, new] = if site.read(path).contains("null.host") { classic } else { compact };
    site.edit(path, old, new);
}

const DAMAGES: [(&str, Change); 20] = [
    ("a room removed", |site| site.remove("out/e/e")),
    ("the exit removed", |site| site.remove("out/e/s")),
    ("a page removed", |site| site.remove("out/e/gophermap")),
    ("the about page removed", |site| site.remove("out/about.txt")),
    ("a page cut mid-line", |site| {
        site.write("out/e/gophermap", &site.read("out/e/gophermap")[..200]);
    }),
    ("a page cut at a line", |site| {
        site.edit("out/s/gophermap", "0About this maze\t/about.txt\n", "");
    }),
    ("two pages swapped", |site| swap(site, "out/s/gophermap", "out/e/e/gophermap")),
    ("a room behind a wall", |site| {
        site.write("out/s/e/gophermap", site.read("out/e/s/gophermap"));
    }),
    ("a room outside the grid", |site| site.write("out/n/gophermap", site.read("out/s/gophermap"))),
    ("a bent link", |site| site.edit("out/e/gophermap", "\t/e/e/", "\t/s/")),
    ("a bent way back", |site| site.edit("out/e/e/gophermap", "(back)\t/e/", "(back)\t/s/")),
    ("a link through a wall", |site| {
        let classic = ["i(wall to the east)\t/\tnull.host\t1", "1East\t/e/s/"];
        let compact = ["1North (back)\t/\ni\t/", "1East\t/e/s/\n1North (back)\t/"];
        edit_in_style(site, "out/s/gophermap", classic, compact);
    }),
    ("an erased wall", |site| {
        edit_in_style(
            site,
            "out/s/gophermap",
            ["+   +   +---+", "+   +   +   +"],
            ["___|", "   |"],
        );
    }),
    ("the player moved", |site| {
        edit_in_style(site, "out/e/gophermap", ["@     |", "    @ |"], ["@  ___|", "   _@_|"]);
    }),
    ("a second exit", |site| {
        let classic = format!("i\t/\tnull.host\t1\ni{WON}, in 1 move!\t/\tnull.host\t1\ni\t");
        let top = "iThe Warren: 1 move from the start\t/\n1North (back)\t/\n";
        let compact = [&format!("{top}i\t/\n"), &format!("i{WON}, in 1 move!\t/\n{top}")];
        edit_in_style(site, "out/s/gophermap", ["i\t", &classic], compact.map(String::as_str));
    }),
    ("a directive", |site| site.edit("out/s/gophermap", "1Start", "=date\n1Start")),
    ("a private page", |site| site.chmod("out/e/gophermap", 0o600)),
    ("an executable page", |site| site.chmod("out/gophermap", 0o755)),
    ("a writable room", |site| site.chmod("out/e/s", 0o777)),
    ("three at once", |site| {
        site.remove("out/e/e");
        site.write("out/e/notes.txt", "");
        edit_in_style(site, "out/s/gophermap", ["| @ |", "| @  "], ["|_@_|", "|_@__"]);
    }),
];

#[test]
fn each_kind_of_damage_is_named_alike_in_both_styles() {
    for style in ["classic", "compact"] {
        let reports = DAMAGES.map(|(name, damage)| {
            let sandbox = small_site(&format!("--style {style}"));
            damage(&sandbox);
            sandbox.run("verify out --maze maze.txt").exits(1);
            format!("{name}\n{}", sandbox.run("verify out").exits(1).stdout)
        });
        snapshot("walker_faults", &reports.join("\n"));
    }
}

/// Replaces the site with a maze that has a loop, and gives the style, which stays.
fn rebuild_with_a_loop(site: &Sandbox) -> &'static str {
    site.write("loop.txt", "917\nC47\n\n0,0\n2,1\n");
    let is_classic = site.read("out/gophermap").contains("null.host");
    let style = if is_classic { "classic" } else { "compact" };
    site.build(&format!("--maze loop.txt --style {style}"));
    style
}

#[test]
fn the_rarer_faults_are_named_in_both_styles() {
    let cases: [(&str, Change); 8] = [
        ("out/e/e/gophermap: its distance from the start, 3, does not fit", |site| {
            site.edit("out/e/e/gophermap", "2 moves", "3 moves");
        }),
        ("out: the site has 6 rooms, and was built with 5", |site| {
            site.remove("out/.warren");
            site.edit("out/about.txt", "pages 6", "pages 5");
        }),
        // The way from 1,1 west into 0,1, as if that cell had no room yet.
        ("is a second room for cell 0,1", |site| {
            let style = rebuild_with_a_loop(site);
            site.build(&format!("--maze loop.txt --style {style} --entry 1,1 -o other"));
            site.edit("out/e/s/gophermap", "West\t/s/", "West\t/e/s/w/");
            let page = site.read("other/w/gophermap").replace("1 move", "3 moves");
            site.write(
                "out/e/s/w/gophermap",
                page.replace("(back)\t/", "(back)\t/e/s/").replace("\t/n/w/", "\t/"),
            );
        }),
        ("out/s/gophermap: its east link does not lead to the room that way", |site| {
            rebuild_with_a_loop(site);
            site.edit("out/s/gophermap", "East\t/e/s/", "East\t/e/e/");
        }),
        ("out/e/gophermap: the label of its east link is wrong", |site| {
            site.edit("out/e/gophermap", "1East", "1East (left)");
        }),
        ("out/e/gophermap: has CRLF line ends", |site| {
            site.write("out/e/gophermap", site.read("out/e/gophermap").replace('\n', "\r\n"));
        }),
        ("out/e/gophermap: has spaces where its tabs were", |site| {
            site.write("out/e/gophermap", site.read("out/e/gophermap").replace('\t', "    "));
        }),
        ("out/e/gophermap: its links do not all name the same host", |site| {
            site.edit("out/e/gophermap", "\t/e/e/", "\t/e/e/\texample.org");
        }),
    ];
    for style in ["classic", "compact"] {
        for (fault, damage) in cases {
            let sandbox = small_site(&format!("--style {style}"));
            damage(&sandbox);
            sandbox.run("verify out").exits(1).prints(fault);
        }
    }
}

#[test]
fn changed_words_still_play_and_get_a_warning() {
    let sandbox = small_site("--win-text Hooray");
    assert_eq!(sandbox.run("verify out").succeeds().stderr, "");
    sandbox.edit("out/e/s/e/gophermap", "Hooray", "Hurrah");
    sandbox
        .run("verify out")
        .succeeds()
        .says("out plays, but is not byte for byte as it was built");
    sandbox.edit("out/s/gophermap", "The Warren", "My Warren");
    sandbox.run("verify out").succeeds().says("out/s/gophermap has another title");
}

/// The first page below the start, in the order of their paths, that has these words.
fn page_with(site: &Sandbox, words: &str) -> String {
    let mut paths = site.holding("out", words).into_iter();
    format!("out/{}", paths.find(|path| path.ends_with("/gophermap")).unwrap())
}

/// Takes a move's link out of a page, and leaves what the style has for a move that is not offered.
fn drop_link(site: &Sandbox, path: &str, name: &str, barred: &str) {
    let page = site.read(path);
    let link = page.lines().find(|line| line.starts_with(&format!("1{name}"))).unwrap();
    site.edit(path, link, &format!("i{barred}\t/\tnull.host\t1"));
}

#[test]
fn the_rules_are_replayed_on_every_link() {
    let cases: [(&str, &str, Change); 7] = [
        ("--rules chase", "link does not lead to the room that way", |site| {
            // A link to a page that it is not nested in goes to the start instead.
            let is_far = |room: &str, line: &str| {
                line.starts_with("1North") && !line.contains(room) && !line.ends_with("\t/")
            };
            for (path, _) in site.files("out") {
                let Some(room) = path.strip_suffix("/gophermap") else { continue };
                let path = format!("out/{path}");
                if let Some(link) = site.read(&path).lines().find(|line| is_far(room, line)) {
                    return site.edit(&path, link, "1North\t/");
                }
            }
        }),
        ("--rules chase", "its Wait link, or the lack of one", |site| {
            drop_link(site, &page_with(site, "1Wait\t"), "Wait", "(waiting changes nothing)");
        }),
        ("--rules ice", "its move to the west does not match", |site| {
            drop_link(site, &page_with(site, "1West"), "West", "(wall to the west)");
        }),
        (
            "--rules chase",
            "its pieces are not where the move that leads to it leaves them",
            |site| {
                let path = page_with(site, "3 moves from");
                let page = site.read(&path).replacen('F', " ", 1);
                site.write(&path, page.replacen(" t ", " F ", 1));
            },
        ),
        ("--keys 1", "its picture does not show this maze", |site| {
            let path = page_with(site, "3 moves from");
            site.write(&path, site.read(&path).replacen(" a ", "   ", 1).replacen(" t ", " a ", 1));
        }),
        ("--keys 2", "no page shows where key a lies, or where its door is", |site| {
            let path = page_with(site, "it wants key a");
            let page = site.read(&path);
            let locked = page.lines().find(|line| line.contains("locked door")).unwrap();
            let side = locked.split_once("to the ").unwrap().1.split(':').next().unwrap();
            let name = side[..1].to_uppercase() + &side[1..];
            site.edit(&path, locked, &format!("1{name}\t/"));
        }),
        ("--rules chase", "is wrong about whether the fox has caught", |site| {
            let caught = "iThe fox caught you.\t/\tnull.host\t1\n";
            site.edit(&page_with(site, "The fox caught you"), caught, "");
        }),
    ];
    for (options, fault, damage) in cases {
        let sandbox = Sandbox::new();
        sandbox.build(&format!("--seed acorn --style classic {options}"));
        sandbox.run("verify out").succeeds();
        damage(&sandbox);
        sandbox.run("verify out").exits(1).prints(fault);
    }
}

#[test]
fn a_broken_way_down_and_a_missing_level_are_faults_on_disk_and_over_the_wire() {
    /// Given the first exit's page and the second level's selector.
    type Damage = fn(&Sandbox, &str, &str);
    let cases: [(&str, Damage); 4] = [
        ("is missing", |site, _, level| site.remove(&format!("out{level}"))),
        ("which is not the start of a level", |site, exit, level| site.edit(exit, level, "/")),
        ("is a room that no link leads to", |site, exit, level| {
            site.edit(exit, level, "/deep/aaaaaaaaaaaaaaaa/");
        }),
        ("level 2 and any after it cannot be reached", |site, exit, level| {
            site.edit(exit, &format!("1Down to level 2\t{level}\n"), "");
        }),
    ];
    for (fault, damage) in cases {
        let sandbox = Sandbox::new();
        sandbox
            .write("warren.toml", "seed = 'a'\nsize = '6x4'\n[[level]]\n[[level]]\nview = 'fog'\n");
        let exit = format!("out/{}gophermap", address(solution(&sandbox.build(""))));
        let server = sandbox.serve("out");
        let over_the_wire = format!("verify {} --rate 9999", server.url("/"));
        sandbox.run(&over_the_wire).succeeds().prints("48 pages");
        let page = sandbox.read(&exit);
        damage(&sandbox, &exit, page.split_once("level 2\t").unwrap().1.lines().next().unwrap());
        sandbox.run("verify out").exits(1).prints(fault);
        sandbox.run(&over_the_wire).exits(1);
    }
}

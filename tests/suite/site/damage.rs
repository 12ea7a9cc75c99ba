//! The walker names the place and the kind of each damage.

use std::fs::File;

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

fn is_classic(site: &Sandbox) -> bool {
    site.read("out/.warren").contains("style classic")
}

/// Makes the first edit in the classic style, and the second in the compact.
fn edit_in_style(site: &Sandbox, path: &str, classic: [&str; 2], compact: [&str; 2]) {
    let [old, new] = if is_classic(site) { classic } else { compact };
    site.edit(path, old, new);
}

const DAMAGES: [(&str, Change); 21] = [
    ("a room removed", |site| site.remove("out/e/e")),
    ("the exit removed", |site| site.remove("out/e/s")),
    ("a page removed", |site| site.remove("out/e/gophermap")),
    ("the about page removed", |site| site.remove("out/about.txt")),
    ("a page cut mid-line", |site| {
        site.edit("out/e/gophermap", "out.txt\n", "");
    }),
    ("a page cut at a line", |site| {
        site.edit("out/s/gophermap", "0About this maze\t/about.txt\n", "");
    }),
    ("two pages swapped", |site| swap(site, "out/s/gophermap", "out/e/e/gophermap")),
    ("a room behind a wall", |site| {
        site.write("out/s/e/gophermap", site.read("out/e/s/gophermap"));
    }),
    ("a room outside the grid", |site| site.write("out/n/gophermap", site.read("out/s/gophermap"))),
    ("a link to a room outside the grid", |site| {
        site.write("out/n/gophermap", site.read("out/s/gophermap"));
        let classic = ["i(wall to the north)\t/", "1North\t/n/"];
        let compact = ["1East\t/e/\n1South\t/s/\ni\t/", "1North\t/n/\n1East\t/e/\n1South\t/s/"];
        edit_in_style(site, "out/gophermap", classic, compact);
    }),
    ("a bent link", |site| site.edit("out/e/gophermap", "\t/e/e/", "\t/s/")),
    ("a bent way back", |site| site.edit("out/e/e/gophermap", "(back)\t/e/", "(back)\t/s/")),
    ("a link through a wall", |site| {
        let classic = ["i(wall to the east)\t/", "1East\t/e/s/"];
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
        let classic = format!("i\t/\ni{WON}!\t/\ni\t");
        let top = "iThe Warren: 1 move from the start\t/\n1North (back)\t/\n";
        let win = format!("i{WON}! It can be done in 1 move.\t/\n");
        let compact = [&format!("{top}i\t/\n"), &format!("{win}{top}")];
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
    let style = if is_classic(site) { "classic" } else { "compact" };
    site.build(&format!("--maze loop.txt --style {style}"));
    style
}

#[test]
fn the_rarer_faults_are_named_in_both_styles() {
    let cases: [(&str, Change); 9] = [
        ("out/e/gophermap: its south link, or the lack of one, does not match", |site| {
            site.edit("out/e/gophermap", "1South\t/e/s/\n", "1South\t/e/s/\n1South\t/e/s/\n");
        }),
        ("out: the level has 6 rooms, and was built with 5", |site| {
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
        // The file is sparse, so it takes no room on the disk.
        ("out/e/gophermap: cannot be read: file too large", |site| {
            File::create(site.path("out/e/gophermap")).unwrap().set_len(129 << 20).unwrap();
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
fn a_way_home_that_differs_from_the_start_pages_is_named_in_both_styles() {
    for style in ["classic", "compact"] {
        let sandbox = small_site(&format!("--style {style} --home /"));
        sandbox.edit("out/e/gophermap", "the maze\t/", "the maze\t/elsewhere");
        let run = sandbox.run("verify out").exits(1);
        assert_eq!(run.stdout, "out/e/gophermap: its link home differs from the start page's\n");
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
}

/// The first page below the start, in the order of their paths, that has these words.
fn page_with(site: &Sandbox, words: &str) -> String {
    let mut paths = site.holding("out", words).into_iter();
    format!("out/{}", paths.find(|path| path.ends_with("/gophermap")).unwrap())
}

/// The first line of a page that begins so, with its line end.
fn line_of(site: &Sandbox, path: &str, start: &str) -> String {
    let page = site.read(path);
    page.split_inclusive('\n').find(|line| line.starts_with(start)).unwrap().to_owned()
}

/// Takes the first line that begins so out of the first page that has one.
fn drop_line(site: &Sandbox, start: &str) {
    let path = page_with(site, start);
    site.edit(&path, &line_of(site, &path, start), "");
}

#[test]
fn the_rules_are_replayed_on_every_link() {
    let cases: [(&str, &str, Change); 8] = [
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
        ("--rules chase", "its Wait link, or the lack of one", |site| drop_line(site, "1Wait\t")),
        ("--rules ice", "its west link, or the lack of one", |site| drop_line(site, "1West")),
        ("--rules ice", "the label of its east link is wrong", |site| {
            site.edit("out/gophermap", "East (slide ", "East (slide 1");
        }),
        ("--rules chase", "out/e/e/e/gophermap: its picture does not show", |site| {
            let path = "out/e/e/e/gophermap";
            site.edit(path, "F", ".");
            edit_in_style(site, path, [" t ", " F "], ["_t_", "_F_"]);
        }),
        ("--keys 1", "its picture does not show this maze", |site| {
            let path = page_with(site, "You hold no key");
            edit_in_style(site, &path, [" a ", "   "], ["_a_", "___"]);
            edit_in_style(site, &path, [" t ", " a "], ["_t_", "_a_"]);
        }),
        ("--rules chase", "is wrong about whether the player is caught", |site| {
            drop_line(site, "iThe fox caught you");
        }),
        ("--keys 1", "is the exit, and does not say so", |site| {
            drop_line(site, &format!("i{WON}"));
        }),
    ];
    for style in ["classic", "compact"] {
        for (options, fault, damage) in cases {
            let sandbox = Sandbox::new();
            sandbox.build(&format!("--seed acorn --style {style} {options}"));
            sandbox.run("verify out").succeeds();
            damage(&sandbox);
            sandbox.run("verify out").exits(1).prints(fault);
        }
    }
}

#[test]
fn a_link_through_a_locked_door_is_named() {
    for style in ["classic", "compact"] {
        // In this puzzle, one door lies to the west and the other to the north.
        for (key, way) in [('a', "West"), ('b', "North")] {
            let sandbox = Sandbox::new();
            sandbox.build(&format!("--seed acorn --keys 2 --style {style}"));
            let path = page_with(&sandbox, &format!("it wants key {key}"));
            sandbox.edit(
                &path,
                &line_of(&sandbox, &path, "i(locked door"),
                &format!("1{way}\t/\n"),
            );
            let fault = format!("{path}: its {} link, or the lack of one", way.to_lowercase());
            sandbox.run("verify out").exits(1).prints(&fault).says("out has 1 fault");
        }
    }
}

#[test]
fn a_lost_page_of_a_key_or_a_door_brings_no_blame_on_the_others() {
    for words in ["it wants key a", "Key b lay here"] {
        let sandbox = Sandbox::new();
        sandbox.build("--seed acorn --keys 2");
        let path = page_with(&sandbox, words);
        sandbox.remove(&path);
        let run = sandbox.run("verify out").exits(1).prints(&format!("{path}: is missing"));
        run.says("out has 1 fault");
    }
}

#[test]
fn a_wrong_map_on_the_first_page_brings_no_blame_on_the_others() {
    for (game, old, new) in [
        ("", "|___|   |", "|___|    "),
        ("", "|   |", "|___|"),
        ("", "@", " "),
        ("--keys 2", "_a_", "___"),
        ("--rules ice", "_t_|", "_._|"),
        ("--rules chase", "|_._|_.___.___._|", "|_._|_.___._|_._|"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.build(&format!("--seed acorn {game}"));
        sandbox.edit("out/gophermap", old, new);
        let run = sandbox.run("verify out").exits(1);
        assert_eq!(
            run.stdout,
            "out/gophermap: its picture does not show this maze from this room\n"
        );
    }
}

#[test]
fn a_maze_in_a_banner_is_not_taken_for_the_board() {
    for style in ["classic", "compact"] {
        let sandbox = Sandbox::new();
        let options = format!("--size 6x4 --style {style}");
        let other = sandbox.run(&format!("export --seed b {options} --format text")).succeeds();
        sandbox.write("banner.txt", other.stdout.replace('s', "@"));
        sandbox.build(&format!("--seed a {options} --banner banner.txt"));
        assert_eq!(sandbox.run("verify out").succeeds().prints("is whole").stderr, "");
    }
}

#[test]
fn a_broken_way_down_and_a_missing_level_are_faults_on_disk_and_over_the_wire() {
    /// Given the first exit's page and the second level's selector.
    type Damage = fn(&Sandbox, &str, &str);
    let no_way_down = "which is not the start of a level";
    let out_of_reach = "level 2 and any after it cannot be reached";
    // Each case has its fault on disk, and over the wire, where no directory can be listed.
    let cases: [(&str, &str, Damage); 4] = [
        ("is missing", "/: is not served", |site, _, level| site.remove(&format!("out{level}"))),
        (no_way_down, no_way_down, |site, exit, level| site.edit(exit, level, "/")),
        (
            "is a room that no link leads to",
            "/deep/aaaaaaaaaaaaaaaa/: is not served",
            |site, exit, level| {
                site.edit(exit, level, "/deep/aaaaaaaaaaaaaaaa/");
            },
        ),
        (out_of_reach, out_of_reach, |site, exit, level| {
            site.edit(exit, &format!("1Down to level 2\t{level}\n"), "");
        }),
    ];
    for (fault, remote_fault, damage) in cases {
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
        sandbox.run(&over_the_wire).exits(1).prints(remote_fault);
    }
}

//! What only a web page has: the drawn board, and the markup that its stylesheet goes by.

use std::collections::BTreeSet;

use crate::common::links::room_behind;
use crate::common::{SECRET, Sandbox};

const CELL: usize = 22;
const BLOCK: usize = 4096;

/// Across and down, in cells.
type Place = [usize; 2];

/// Each room's address, and its page.
fn rooms(sandbox: &Sandbox) -> Vec<(String, String)> {
    let mut rooms = Vec::new();
    for (path, content) in sandbox.files("out") {
        let page = String::from_utf8(content.unwrap_or_default()).unwrap();
        if let Some(address) = path.strip_suffix("index.html")
            && page.contains("<pre")
        {
            rooms.push((address.to_owned(), page));
        }
    }
    assert!(rooms.len() > 1);
    rooms
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

fn outline<'a>(page: &'a str, class: &str) -> Option<&'a str> {
    between(page.split_once(&format!("<path class=\"{class}\""))?.1, " d=\"", "\"")
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The cell that a piece is drawn in.
fn place_of(page: &str, class: &str) -> Option<Place> {
    let mut middle = numbers(outline(page, class)?);
    Some([middle.next()? / CELL, middle.next()? / CELL])
}

/// Each corner from which a line of this path runs one cell east (`h`) or south (`v`).
fn lines_of(page: &str, class: &str, way: char) -> BTreeSet<Place> {
    let mut corners = BTreeSet::new();
    for stroke in outline(page, class).unwrap_or_default().split('M').skip(1) {
        // The first line of a stroke is placed from the origin, and the others from the pen.
        let mut pen = [0, 0];
        for line in stroke.split('m').filter(|line| line.contains(way)) {
            let [x, y, length] = numbers(line).collect::<Vec<_>>()[..] else { panic!("{line}") };
            pen = [pen[0] + x, pen[1] + y];
            for _ in 0..length {
                corners.insert(pen);
                pen[usize::from(way == 'v')] += 1;
            }
        }
    }
    corners
}

/// The drawing in the characters of a classic map, with nothing at its corners.
fn as_text(page: &str) -> Vec<Vec<char>> {
    let floor = outline(page, "floor").or(outline(page, "floor slippery")).unwrap();
    let [left, top, width, height, _] = numbers(floor).collect::<Vec<_>>()[..] else { panic!() };
    let mut text = vec![vec![' '; 4 * width + 1]; 2 * height + 1];
    for [x, y] in lines_of(page, "walls", 'h') {
        text[2 * (y - top)][4 * (x - left) + 2] = '-';
    }
    for [x, y] in lines_of(page, "walls", 'v') {
        text[2 * (y - top) + 1][4 * (x - left)] = '|';
    }
    let mut marks = Vec::new();
    for (class, symbol) in [("fog", '.'), ("solid", '#')] {
        marks.extend(lines_of(page, class, 'h').into_iter().map(|cell| (cell, symbol)));
    }
    for (class, symbol) in [
        ("dot", 's'),
        ("finish", 't'),
        ("key-a", 'a'),
        ("door-a", 'A'),
        ("key-b", 'b'),
        ("door-b", 'B'),
        ("player", '@'),
        ("fox", 'F'),
    ] {
        marks.extend(place_of(page, class).map(|cell| (cell, symbol)));
    }
    for ([x, y], symbol) in marks {
        text[2 * (y - top) + 1][4 * (x - left) + 2] = symbol;
    }
    text
}

#[test]
fn the_drawing_shows_just_what_the_classic_map_does() {
    for game in [
        "--size 11x9 --stamp 42 --loops 30 --window 5x4",
        "--size 9x6 --keys 2 --view fog --window 6x4 --stride fork",
        "--rules ice --keys 2",
        "--rules chase --keys 1 --difficulty easy",
    ] {
        let sandbox = Sandbox::new();
        sandbox.build(&format!("--seed a --dialect html {game}"));
        sandbox.build(&format!("--seed a --dialect html {game} --style classic --out classic"));
        for (address, page) in rooms(&sandbox) {
            let classic = sandbox.read(&format!("classic/{address}index.html"));
            assert!(!classic.contains("<svg"));
            let map = classic.split_once("role=\"img\"").unwrap().1.replace("<b>@</b>", "@");
            let map = map.replace("&lt;", " ").replace("&gt;", " ").replace(['^', 'v', ':'], " ");
            // Where the drawing has a grid, the text has dots.
            let map = if page.contains("\"grid\"") { map.replace('.', " ") } else { map };
            for (y, (drawn, line)) in as_text(&page).iter().zip(map.lines().skip(1)).enumerate() {
                let columns = if y % 2 == 0 { (2..).step_by(4) } else { (0..).step_by(2) };
                for x in columns.take_while(|&x| x < drawn.len()) {
                    let written = line.chars().nth(x).unwrap_or(' ');
                    assert_eq!(drawn[x], written, "{game} {address}: {x},{y}\n{page}\n{classic}");
                }
            }
        }
    }
}

#[test]
fn a_page_gives_the_foxs_first_step_after_each_move() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html --rules chase");
    let mut corners = 0;
    for (address, page) in rooms(&sandbox) {
        for line in page.lines().filter_map(|line| line.strip_prefix("<a class=\"")) {
            let (side, link) = (&line[..1], between(line, "href=\"", "\"").unwrap());
            let next = sandbox.read(&format!("out/{}index.html", room_behind(&address, link)));
            let (Some([x, y]), Some(end)) = (place_of(&page, "fox"), place_of(&next, "fox")) else {
                continue;
            };
            let steps = between(&page, "data-steps=\"", "\"").unwrap();
            let first = steps.split(' ').find_map(|pair| pair.strip_prefix(side));
            let (middle, wall, way) = match first {
                Some("n") => ([x, y - 1], [x, y], 'h'),
                Some("s") => ([x, y + 1], [x, y + 1], 'h'),
                Some("w") => ([x - 1, y], [x, y], 'v'),
                Some("e") => ([x + 1, y], [x + 1, y], 'v'),
                _ => {
                    assert_eq!(end, [x, y], "{address} {side}");
                    continue;
                }
            };
            assert!(!lines_of(&page, "walls", way).contains(&wall), "{address} {side}");
            assert!(end[0].abs_diff(middle[0]) + end[1].abs_diff(middle[1]) <= 1);
            corners += usize::from(end[0] != x && end[1] != y);
        }
    }
    assert!(corners > 10, "{corners}");
}

#[test]
fn a_screen_reader_is_told_the_walls_round_the_player() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html --size 7x5 --loops 100");
    let mut counts = BTreeSet::new();
    for (address, page) in rooms(&sandbox) {
        let told = between(&page, ". There ", ".").unwrap();
        let ways = [("n", "north"), ("e", "east"), ("s", "south"), ("w", "west")];
        for (class, way) in ways {
            let is_open = page.contains(&format!("<a class=\"{class}\""));
            assert_ne!(told.contains(way), is_open, "{address}: {told}");
        }
        counts.insert(told.split(" to the ").next().unwrap().to_owned());
    }
    assert_eq!(Vec::from_iter(counts), ["are walls", "is a wall", "is no wall beside you"]);
}

#[test]
fn a_page_of_the_default_size_fits_one_block() {
    for game in [
        "",
        "--view fog --trail",
        "--view first-person",
        "--keys 2",
        "--rules ice --keys 3",
        "--rules chase --keys 3",
    ] {
        for seed in ["a", "b", "acorn"] {
            let sandbox = Sandbox::new();
            sandbox.build(&format!("--seed {seed} --dialect html {game}"));
            for (address, page) in rooms(&sandbox) {
                assert!(page.len() <= BLOCK, "{game} {seed} {address}: {}", page.len());
            }
        }
    }
}

#[test]
fn markup_in_a_drawing_is_a_fault_even_where_the_walls_are_not_all_known() {
    const PAGE: &str = "out/index.html";
    for (old, new) in [
        ("</svg>", "<script>go()</script></svg>"),
        ("<path class=\"walls\"", "<path onclick=\"go()\" class=\"walls\""),
        ("\"></path></svg>", "\" d=\"\"></path></svg>\"></path></svg>"),
        ("\"></path></svg>", ""),
    ] {
        let sandbox = Sandbox::new();
        sandbox.build("--seed a --dialect html --view fog --stride fork --loops 30 --window 3x3");
        sandbox.run("verify out").succeeds().says("tells too little");
        sandbox.edit(PAGE, old, new);
        sandbox.run("verify out").exits(1).prints(PAGE);
    }
}

#[test]
fn an_ending_is_in_the_title_and_an_operators_words_are_not_taken_for_one() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "warren.toml",
        "seed = 'a'\ndialect = 'html'\n[[level]]\nrules = 'chase'\n\
         [[level]]\nsize = '3x1'\nintro = 'The fox caught you once.'\n",
    );
    sandbox.build("");
    let mut titles = BTreeSet::new();
    for (address, page) in rooms(&sandbox) {
        let news = between(&page, "<title>", "The Warren").unwrap().to_owned();
        let class = between(&page, "<div class=\"ending ", "\"").unwrap_or_default().to_owned();
        if page.contains("once.") {
            assert!(page.contains("<div class=\"story\">\n<p>  The fox"), "{address}");
            assert_eq!(news, "");
        }
        titles.insert([class, news].join(" "));
    }
    assert_eq!(
        Vec::from_iter(titles),
        [" ", "caught Caught! ", "down Level done! ", "won Solved! "]
    );
}

#[test]
fn each_part_that_the_script_needs_has_its_role_in_the_markup() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "D3\nD6\n\n0,0\n0,1\n");
    let options = "--seed a --stride fork --hints --finish-code --view first-person";
    let report = sandbox.build(&format!("--maze maze.txt --dialect html {options}"));
    let code = format!("<div class=\"code\" data-code={}>", report["finish_code"]);
    let exit = sandbox.read("out/e/index.html");
    for markup in [
        "<div class=\"ending won\" data-level=\"1\" data-target=\"3\">",
        "<a class=\"e\" data-back data-moves=\"3\" href=",
        "<div class=\"board facing-west\">",
        &code,
    ] {
        assert!(exit.contains(markup), "no {markup} in {exit}");
    }
    assert_eq!(sandbox.holding("out", "<h1 data-move=\"e\">").len(), 1);
}

#[test]
fn each_part_of_a_banner_is_measured_by_its_width_and_prose_is_told_from_art() {
    const PROSE: &str = "Welcome, stranger. Mind your head on the way down.";
    const CAT: &str = "/\\_/\\\n(o.o)";
    for (banner, parts) in [
        (PROSE, "prose 50"),
        ("ようこそ、うさぎの迷路へ", "prose 24"),
        ("+----------+\n| ようこそ |\n+----------+", "art 12"),
        ("+-------------------+\n| Welcome, stranger |\n+-------------------+", "art 21"),
        ("Welcome, stranger.   Mind your  head.", "prose 37"),
        ("MMMM  MMMM  AAAA\nMM MMMM MM AAAA", "art 16"),
        ("MMM   MMM\nM M   M M", "art 9"),
        (&format!("{CAT}\n\n{CAT}\ncat"), "art 5"),
        (&format!("{CAT} Mind your head on the way"), "art 31"),
        (&format!("{CAT}\n\n{PROSE}\n\n\n{CAT}"), "art 5, prose 50, art 5"),
        (&format!("{CAT}\n{PROSE}\nBye."), "art 5, prose 50"),
        (&format!("{PROSE}\n* Eat nothing\n\nBye."), "prose 50"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("banner.txt", banner);
        sandbox.build("--size 3x2 --dialect html --banner banner.txt");
        let mut found = Vec::new();
        for element in sandbox.read("out/index.html").split("<div class=\"") {
            if let Some((class, rest)) = element.split_once("\">\n<pre style=\"--columns:") {
                found.push(format!("{class} {}", numbers(rest).next().unwrap()));
            }
        }
        assert_eq!(found.join(", "), parts, "{banner}");
    }
}

/// The one build that every page of `out` names.
fn build_of(sandbox: &Sandbox) -> String {
    let mut builds = BTreeSet::new();
    for path in sandbox.holding("out", "<!DOCTYPE html>") {
        let page = sandbox.read(&format!("out/{path}"));
        builds.insert(between(&page, "<main data-build=\"", "\"").unwrap().to_owned());
    }
    assert_eq!(builds.len(), 1);
    builds.pop_first().unwrap()
}

#[test]
fn every_page_names_its_build_which_changes_with_the_game_but_not_with_its_words() {
    let sandbox = Sandbox::new();
    let build = |top: &str, last_level: &str| {
        let levels = format!("[[level]]\nsize = '4x3'\n[[level]]\nsize = '5x4'\n{last_level}");
        sandbox.write("warren.toml", format!("dialect = 'html'\n{top}\n{levels}"));
        sandbox.build("");
        build_of(&sandbox)
    };
    let first = build("seed = 'a'", "");
    assert_eq!(build("seed = 'a'\ntitle = 'Cellar'\nhome = '/'", "intro = 'Dark.'"), first);
    let mut builds = BTreeSet::from([first]);
    for (top, last_level) in [
        ("seed = 'b'", ""),
        ("seed = 'a'\nmax-selector = 30", ""),
        ("seed = 'a'", "keys = 1"),
        ("seed = 'a'", "seed = 'c'"),
        ("seed = 'a'", "stride = 'fork'"),
        ("seed = 'a'", "view = 'fog'"),
        ("seed = 'a'", "hints = true"),
    ] {
        assert!(builds.insert(build(top, last_level)), "{top} {last_level}");
    }
}

#[test]
fn the_view_ahead_shows_just_the_walls_and_the_pieces_that_its_text_does() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html --view first-person --keys 2 --size 8x6 --loops 30");
    let mut seen = BTreeSet::new();
    for (address, page) in rooms(&sandbox) {
        let text = between(&page, "role=\"img\"", "</pre>").unwrap();
        // The text's middle line has colons in each slice whose wall is solid.
        let middle = format!("{:48}", text.lines().nth(5).unwrap());
        let mut walls = Vec::new();
        for (column, near) in [(0, 120), (7, 88), (12, 56), (16, 40), (19, 28)] {
            for (column, x) in [(column, -near), (47 - column, near)] {
                if middle.as_bytes()[column] == b':' {
                    walls.push(format!("M{x}-"));
                }
            }
        }
        let shapes = outline(&page, "side-wall").unwrap_or_default().split_terminator('z');
        assert_eq!(shapes.clone().count(), walls.len(), "{address}");
        assert!(shapes.zip(&walls).all(|(shape, wall)| shape.starts_with(wall)), "{address}");

        // Of two far signs on one line of the text, the nearer covers the other.
        for (sign, class) in [("[EXIT]", "finish"), ("[KEY a]", "key-a"), ("[DOOR B]", "door-b")] {
            let is_drawn = outline(&page, class).is_some();
            assert!(is_drawn || !text.contains(sign), "{address}: {sign}");
            assert!(!is_drawn || text.contains('['), "{address}: {class}");
            seen.extend(is_drawn.then_some(class));
        }
        assert_eq!(outline(&page, "bars door-b").is_some(), outline(&page, "door-b").is_some());
    }
    assert_eq!(seen.len(), 3);

    sandbox.build("--seed a --dialect html --view first-person --size 8x6");
    sandbox.edit("out/index.html", "side-wall\" d=\"M", "side-wall\" d=\"M1");
    sandbox.run("verify out").exits(1).prints("out/index.html");
}

#[test]
fn the_about_page_and_a_capture_say_only_what_is_true_on_the_web() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --dialect html --view text");
    assert!(!sandbox.read("out/about.html").contains("swipe"));

    sandbox.build("--seed a --dialect html --rules chase --hints");
    let about = sandbox.read("out/about.html");
    assert!(about.contains("swipe") && !about.contains("go back") && !about.contains("3,1"));
    assert!(!sandbox.holding("out", "The fox caught you").is_empty());
    assert_eq!(sandbox.holding("out", "caught you at"), [""; 0]);

    sandbox.write("secret", SECRET);
    sandbox.run("daily --dialect html --secret-file secret --date 2020-01-01 -o days").succeeds();
    let way_back = "<a href=\"../index.html\">Back to all the puzzles</a>";
    assert!(sandbox.read("days/2020-01-01/about.html").contains(way_back));
}

//! The compact style, which is the default: the whole maze on one screen.

use warren::site::{Stride, View};

use super::shown;
use crate::common::{Sandbox, WON, address, solution};
use crate::snapshot;

/// What lynx shows of a menu at 80x24.
const FIRST_SCREEN: usize = 18;

/// Each page but that of `deep/`, as a client shows it.
fn pages(sandbox: &Sandbox) -> Vec<String> {
    let mut paths: Vec<String> = sandbox.files("out").into_keys().collect();
    paths.retain(|path| path.ends_with("gophermap") && path != "deep/gophermap");
    paths.iter().map(|path| shown(&sandbox.read(&format!("out/{path}")))).collect()
}

#[test]
fn a_page_is_exactly_as_the_manual_has_it() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "913\nEC6\n\n0,0\n2,1\n");
    sandbox.build("--maze maze.txt");
    let lines = [
        "iThe Warren: 1 move from the start\t/",
        "1East\t/e/e/",
        "1South\t/e/s/",
        "1West (back)\t/",
        "i\t/",
        "i ___________\t/",
        "i| s   @     |\t/",
        "i|___|_____t_|\t/",
        "i@ you   s start   t finish\t/",
        "1Start again\t/",
        "0About this maze\t/about.txt\n",
    ];
    assert_eq!(sandbox.read("out/e/gophermap"), lines.join("\n"));
    assert!(sandbox.read("out/.warren").contains("# format 4\n"));

    sandbox.build("--maze maze.txt --host example.org");
    assert!(sandbox.read("out/e/gophermap").contains("\ni ___________\t/\tnone.invalid\t1\n"));
}

#[test]
fn a_page_of_each_view() {
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("map", "--size 11x7 --stamp 42 --trail"),
        ("window", "--size 8x5 --window 4x3"),
        ("fog", "--size 8x5 --view fog"),
        ("fog_window", "--size 8x5 --view fog --trail --window 4x3"),
        ("first_person", "--size 8x5 --view first-person --trail"),
        ("text", "--size 8x5 --view text --trail"),
    ] {
        let report = sandbox.build(&format!("--seed acorn {options}"));
        let moves = solution(&report);
        let pages = [0, 7, moves.len()].map(|depth| {
            shown(&sandbox.read(&format!("out/{}gophermap", address(&moves[..depth]))))
        });
        snapshot(&format!("compact_{name}"), &pages.join("\n"));
    }
}

#[test]
fn the_moves_the_map_and_its_legend_are_on_the_first_screen_and_the_map_stays_in_place() {
    let sandbox = Sandbox::new();
    for options in [
        "",
        "--loops 100 --trail",
        "--size 24x14 --view fog --trail --stride fork",
        "--keys 3 --size 20x12 --view fog --trail",
        "--title 'A title that fits beside only one digit, so'",
    ] {
        sandbox.build(&format!("--seed screen {options}"));
        let mut places = Vec::new();
        for page in pages(&sandbox) {
            assert!(
                page.lines().all(|line| line.split(" -> ").next().unwrap().len() <= 67),
                "{page}"
            );
            let legend = page.lines().position(|line| line.starts_with("@ you")).unwrap();
            assert!(legend < FIRST_SCREEN, "{page}");
            places.push(legend);
        }
        places.dedup();
        assert_eq!(places.len(), 1, "{options}");
    }
}

#[test]
fn no_words_push_the_moves_off_the_first_screen() {
    let sandbox = Sandbox::new();
    sandbox.write("banner.txt", "art\n".repeat(30));
    let long = "word ".repeat(300);
    sandbox.build(&format!("--banner banner.txt --title '{long}' --win-text '{long}'"));
    for page in pages(&sandbox) {
        let is_move =
            |line: &str| ["North", "East", "South", "West"].iter().any(|way| line.starts_with(way));
        assert!(!page.lines().skip(6).any(is_move), "{page}");
        assert!(!page.contains(WON) || page.starts_with(WON), "{page}");
    }
}

#[test]
fn a_banner_pushes_neither_the_rule_nor_the_intro_off_the_first_screen() {
    let sandbox = Sandbox::new();
    sandbox.write("banner.txt", "art\n".repeat(14));
    sandbox.write(
        "warren.toml",
        "seed = 'a'\nrules = 'ice'\nbanner = 'banner.txt'\nintro = 'Read me.'\n",
    );
    sandbox.build("");
    let page = shown(&sandbox.read("out/gophermap"));
    let screen = page.lines().take(FIRST_SCREEN).collect::<Vec<_>>().join("\n");
    assert!(
        screen.contains("Read me.\nThe floor is ice") && screen.contains("you.\nart\n"),
        "{page}"
    );
}

#[test]
fn the_ways_onward_come_first_in_compass_order_and_the_way_back_last() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed order --loops 30");
    for page in pages(&sandbox) {
        let mut links: Vec<&str> = page.lines().filter(|line| line.contains(" -> ")).collect();
        links.truncate(links.len() - 2);
        let is_start = page.contains(": 0 moves");
        assert_eq!(links.pop_if(|last| last.contains("(back)")).is_none(), is_start, "{page}");
        assert!(links.is_sorted_by_key(|link| "NESW".find(&link[..1])), "{page}");
    }
}

#[test]
fn it_has_the_classic_addresses_in_fewer_bytes_and_fits_an_editor() {
    let sandbox = Sandbox::new();
    let classic = sandbox.build("--seed acorn --style classic -o classic");
    let compact = sandbox.build("--seed acorn");
    assert!(3 * compact["bytes"].as_u64().unwrap() <= 2 * classic["bytes"].as_u64().unwrap());
    for path in sandbox.files("out").into_keys().filter(|path| path.ends_with("gophermap")) {
        for line in
            sandbox.read(&format!("out/{path}")).lines().filter(|line| line.starts_with('i'))
        {
            let (text, selector) = line.split_once('\t').unwrap();
            assert!((text.len() / 8 + 1) * 8 + selector.len() <= 80, "{line}");
        }
    }
    for &view in View::ALL {
        for &stride in Stride::ALL {
            let options = format!(
                "--seed a --size 9x7 --loops 40 --max-selector 30 --view {view} --stride {stride}"
            );
            sandbox.build(&format!("{options} --style classic -o classic"));
            sandbox.build(&options);
            assert!(sandbox.files("out").keys().eq(sandbox.files("classic").keys()));
        }
    }
}

#[test]
fn wrapping_keeps_a_url_whole() {
    let sandbox = Sandbox::new();
    let short = "gopher://example.org/1/~ada/a-guest-book";
    let long = format!("https://example.org/{}", "very-long-".repeat(9));
    let text = format!("Now that you are out, go and tell everyone at {short} or at {long} today.");
    let report = sandbox.build(&format!("--win-text '{text}'"));
    let exit = sandbox.read(&format!("out/{}gophermap", address(solution(&report))));
    assert!(exit.contains(short) && exit.contains(&long), "{exit}");
}

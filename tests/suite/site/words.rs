//! The operator's words stay text.

use proptest::prelude::*;
use warren::maze::Recipe;
use warren::site::{Dialect, Options, Site};

use super::shown;
use crate::common::{Sandbox, WON, address, solution};
use crate::{seeded, snapshot};

#[test]
fn words_take_their_places() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "banner.txt",
        "\u{feff}=/bin/date\r\n*\r\n.\r\n#\ttab\r\n\r\n[1|North|/x|server|port]\r\n\r\n",
    );
    let report = sandbox.build(
        "--seed acorn --size 4x3 --style classic --dialect both --banner banner.txt --home /~ada --spoiler \
         --title 'A title that is much too long to share its line with the count of moves, and wraps' \
         --win-text '.\nWell done! Now sign the guest book, and tell nobody which way you went, not even your cat.'",
    );
    snapshot("words_start", &sandbox.read("out/gophermap"));
    snapshot("words_start_gph", &sandbox.read("out/index.gph"));
    snapshot(
        "words_exit",
        &shown(&sandbox.read(&format!("out/{}gophermap", address(solution(&report))))),
    );
    let about = sandbox.read("out/about.txt");
    let solved =
        sandbox.run("export --seed acorn --size 4x3 --format text --path").succeeds().stdout;
    let (first, rest) = solution(&report).split_at(5);
    assert!(about.contains(&format!("  {first} {rest}\n\n{solved}")), "{about}");
}

#[test]
fn a_selector_that_reads_like_the_win_is_not_taken_for_one() {
    let sandbox = Sandbox::new();
    sandbox.build(&format!("--size 4x3 --base '/{WON}'"));
    sandbox.run("verify out").succeeds().prints("is whole");
}

#[test]
fn what_clients_may_garble_is_kept_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("banner.txt", format!("{}\nbell\u{7}\n", "=".repeat(2000)));
    let run =
        sandbox.run("build --banner banner.txt --title Höhle --size 17x2 --window full").succeeds();
    run.says("--banner makes lines 2000 columns")
        .says("control characters in --banner")
        .says("--title is not ASCII")
        .says("--window makes lines 69 columns");
    let page = sandbox.read("out/gophermap");
    assert_eq!(page.matches('=').count(), 2000);
    assert!(page.contains("Höhle") && page.lines().all(|line| line.len() < 1000));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_text_forges_a_line(words in prop::array::uniform3("([=*.#\\[|1i \t\r\n\0\u{1b}\u{85}é]|North|\\(wall to the north\\)| moves from the start){0,30}")) {
        let mut recipe = Recipe::seeded("words");
        recipe.size = "2x1".parse().ok();
        let mut options = Options::default();
        options.dialect = Dialect::Both;
        [options.title, options.banner, options.win_text] = words.map(Some);
        let sandbox = Sandbox::new();
        Site::new(&recipe.generate().unwrap(), &options).unwrap().build(sandbox.path("")).unwrap();
        for room in ["", "e/"] {
            let (gophermap, gph) = (sandbox.read(&format!("{room}gophermap")), sandbox.read(&format!("{room}index.gph")));
            let is_text = |line: &&str| line.starts_with('i') && line.split_once('\t').is_some_and(|(_, rest)| rest == "/");
            prop_assert_eq!(gophermap.lines().filter(|line| !is_text(line)).count(), 3);
            prop_assert_eq!(gph.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')).count(), 3);
            prop_assert!(gph.chars().all(|symbol| symbol == '\n' || !symbol.is_control()));
            prop_assert_eq!(gph.contains(WON), room == "e/");
        }
        prop_assert!(sandbox.read("about.txt").lines().all(|line| line != "."));
    }
}

#[test]
fn escape_sequences_go_whole_and_the_art_keeps_its_shape() {
    let sandbox = Sandbox::new();
    let lines = [
        (" \u{1b}[1;32m/\\\u{1b}[0m", " /\\"),
        ("\u{1b}[38;2;255;0;128mé\u{1b}[39m\u{1b}[?25h\tx", "é       x"),
        ("\u{1b}]8;;https://example.org\u{1b}\\link\u{1b}]8;;\u{7}", "link"),
        ("a\u{1b}[3Cb\u{1b}(Bc", "a   bc"),
        ("cut \u{1b}]0;never closed", "cut"),
        ("the next line stays", "the next line stays"),
    ];
    sandbox.write("banner.txt", lines.map(|(typed, _)| typed).join("\n"));
    sandbox
        .run("build --style classic --banner banner.txt")
        .succeeds()
        .says("the escape sequences in --banner");
    let page = shown(&sandbox.read("out/gophermap"));
    assert_eq!(page.lines().take(lines.len()).collect::<Vec<_>>(), lines.map(|(_, shown)| shown));
}

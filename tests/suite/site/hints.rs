//! The pages of hints: where they lie, and that the walker proves them. The simulator holds what they
//! say against each game, in `puzzle/sites.rs`.

use super::shown;
use crate::common::links::MOVES;
use crate::common::{Sandbox, address, solution};

const CHASE: &str = "--seed acorn --rules chase --difficulty easy --hints";

fn chase() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.build(CHASE);
    sandbox
}

/// The selector of the page that says this.
fn selector_of(sandbox: &Sandbox, words: &str) -> String {
    format!("/{}", sandbox.holding("out", words)[0].trim_end_matches("gophermap"))
}

/// The selector that a room's link "Hint" has.
fn hint_of(sandbox: &Sandbox, room: &str) -> String {
    let page = sandbox.read(&format!("out/{room}gophermap"));
    page.lines().find_map(|line| line.strip_prefix("1Hint\t")).unwrap().to_owned()
}

#[test]
fn nothing_public_tells_which_page_says_what() {
    let sandbox = chase();
    let public =
        ["out/.warren", "out/about.txt", "out/deep/gophermap"].map(|path| sandbox.read(path));
    sandbox.build(&format!("{CHASE} --seed other -o other"));
    let mut names: Vec<String> = sandbox.files("out/deep").into_keys().collect();
    names.retain(|name| !name.ends_with("gophermap"));
    assert_eq!(names.len(), 6);
    for name in names {
        assert!(
            !public.concat().contains(&name) && !sandbox.path("other/deep").join(&name).exists()
        );
    }
    let page =
        |words| shown(&sandbox.read(&format!("out{}gophermap", selector_of(&sandbox, words))));
    crate::snapshot("hint_pages", &(page("Try waiting") + "\n" + &page("no way to win")));
}

#[test]
fn hints_move_no_address() {
    let sandbox = Sandbox::new();
    sandbox.build("--seed a --size 6x4 -o plain");
    let report = sandbox.build("--seed a --size 6x4 --hints");
    let mut files = sandbox.files("out");
    let directories = files.values().filter(|content| content.is_none()).count();
    assert_eq!(report["directories"], directories);
    assert_eq!(report["files"], files.len() - directories);
    files.retain(|path, _| !path.starts_with("deep"));
    assert!(files.keys().eq(sandbox.files("plain").keys()));

    let server = sandbox.serve("out");
    sandbox.run(&format!("verify {} --rate 9999 --same-as out", server.url("/"))).succeeds();
    assert_eq!(
        sandbox.run("build --seed a --size 6x4").succeeds().stderr.matches("aside").count(),
        0
    );
    assert_eq!(sandbox.files("out"), sandbox.files("plain"));
}

#[test]
fn a_hint_comes_after_the_moves_and_on_the_first_screen_unless_they_fill_it() {
    let sandbox = Sandbox::new();
    for game in ["--keys 2", "--keys 2 --style classic", "--rules ice --keys 1", "--rules chase"] {
        sandbox.build(&format!("--seed acorn --hints {game}"));
        let mut legends = Vec::new();
        for path in sandbox.holding("out", "1Hint\t") {
            let page = shown(&sandbox.read(&format!("out/{path}")));
            let line_of = |start: &str| page.lines().position(|line| line.starts_with(start));
            let moves: Vec<usize> = MOVES.iter().filter_map(|(_, name)| line_of(name)).collect();
            let hint = line_of("Hint").unwrap();
            assert!(moves.iter().all(|&line| line < hint), "{page}");
            let is_full = !page.lines().any(str::is_empty) && !game.contains("classic");
            assert!(hint < 18 || is_full, "{page}");
            legends.push(line_of("@ you"));
        }
        legends.dedup();
        assert_eq!(legends.len(), 1, "{game}");
    }
}

#[test]
fn a_level_can_have_hints_of_its_own_and_a_finish_code_then_gets_a_warning() {
    let sandbox = Sandbox::new();
    let levels = "[[level]]\n[[level]]\nhints = true\n[[level]]\n";
    sandbox.write("warren.toml", format!("seed = 'a'\nsize = '4x3'\nfinish-code = true\n{levels}"));
    sandbox.run("build").succeeds().says("warning: --hints shows any player the way");
    let hinted = sandbox.holding("out", "1Hint\t");
    assert_eq!(hinted.len(), 11);
    assert!(
        hinted.iter().all(|path| sandbox.read(&format!("out/{path}")).contains("level 2 of 3"))
    );
    assert!(!sandbox.run("build --no-hints").succeeds().stderr.contains("--hints"));
    assert_eq!(sandbox.holding("out", "1Hint\t"), [""; 0]);
}

#[test]
fn the_walker_names_a_room_whose_hint_is_wrong_and_no_other() {
    let sandbox = Sandbox::new();
    let report = sandbox.build(CHASE);
    // Elsewhere two moves may be as good as each other, and then either is right.
    let last_room = address(&solution(&report)[..solution(&report).len() - 1]);
    let (right, no_way) = (hint_of(&sandbox, &last_room), selector_of(&sandbox, "no way to win"));
    let doomed = sandbox.holding("out", &format!("1Hint\t{no_way}")).remove(0);
    let mut cases = vec![(doomed, no_way.clone(), right.clone())];
    for words in ["Try North", "Try East", "Try South", "Try West", "Try waiting", "no way to win"]
    {
        cases.push((format!("{last_room}gophermap"), right.clone(), selector_of(&sandbox, words)));
    }
    cases.retain(|(_, old, new)| old != new);
    assert_eq!(cases.len(), 6);
    for (page, old, new) in cases {
        let path = format!("out/{page}");
        sandbox.edit(&path, &old, &new);
        let run =
            sandbox.run("verify out").exits(1).prints(&format!("{path}: its Hint link leads"));
        assert_eq!(run.stdout.lines().count(), 1, "{}", run.stdout);
        sandbox.edit(&path, &new, &old);
    }
}

#[test]
fn the_walker_finds_a_hint_that_is_missing_edited_or_out_of_place() {
    type Damage = fn(&Sandbox, &str);
    let cases: [(Damage, &str); 6] = [
        (|site, hint| site.remove(&format!("out{hint}")), "is missing"),
        (|site, hint| site.edit(&format!("out{hint}gophermap"), "Try", "Avoid"), "gives none"),
        (
            |site, hint| site.edit(&format!("out{hint}gophermap"), "1Start", "1East\t/e/\n1Start"),
            "its Hint link is",
        ),
        (|site, hint| site.write(&format!("out{hint}n/gophermap"), "\n"), "is no part of the site"),
        (
            |site, hint| site.edit("out/gophermap", &format!("1Hint\t{hint}\n"), "i\t/\n"),
            "its Hint link is",
        ),
        (|site, hint| site.edit("out/gophermap", hint, "/e/"), "its Hint link is"),
    ];
    for (damage, fault) in cases {
        let sandbox = chase();
        damage(&sandbox, &hint_of(&sandbox, ""));
        sandbox.run("verify out").exits(1).prints(fault);
    }
}

#[test]
fn the_walker_proves_the_target() {
    let sandbox = Sandbox::new();
    let moves = sandbox.build("--seed a --keys 1 --size 8x5 --max-selector 30")["moves"].clone();
    for path in ["out/.warren", "out/about.txt"] {
        sandbox.edit(path, &format!("target {moves}"), "target 9");
    }
    sandbox.run("verify out").exits(1).prints(&format!("in 9 moves, and the fewest is {moves}"));
}

#[test]
fn a_room_added_among_hints_is_kept_aside_and_the_hints_are_not() {
    let sandbox = chase();
    sandbox.write("out/deep/aaaaaaaaaaaaaaaa/gophermap", "iMine\n");
    let run = sandbox.run(&format!("build {CHASE}")).succeeds().says("deep/aaaaaaaaaaaaaaaa");
    assert_eq!(run.stderr.matches("is kept as").count(), 1, "{}", run.stderr);
}

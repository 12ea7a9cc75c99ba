//! How HTML sites look in Chromium, and whether they are valid.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Run, SECRET, Sandbox, WON, solution};
use crate::require;
use crate::webdriver::{Browser, file_url};

/// A small phone under its browser's bars, and a large one on its side.
const SCREENS: [[u32; 2]; 2] = [[375, 553], [844, 390]];

/// Lists what is wrong with a page, and where its board and its buttons are.
const MEASURE: &str = "
    document.querySelector('dialog')?.remove();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (element) => element.getBoundingClientRect();
    const ink = (element) => {
        const text = document.createRange();
        text.selectNodeContents(element);
        return text.getBoundingClientRect();
    };
    const overlap = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
        && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const isOnScreen = (a) => a.top >= 0 && a.left >= 0
        && a.right <= innerWidth + 1 && a.bottom <= innerHeight + 1;
    const faults = [];
    const check = (holds, fault, element) => holds || faults.push(fault + ': ' + element.outerHTML);

    const isEnding = all('.ending').length > 0;
    const board = document.querySelector('.board :is(.floor, .ceiling, pre)');
    const buttons = all('nav :is(a, button), .hint a, .next > *, .sharing button');
    const words = all('main > :is(p, a), :is(.story, .rule, .code, .ending) p, :is(.art, .prose) pre');
    check(document.documentElement.scrollWidth <= screen.width, 'scrolls sideways', document.head);
    // With no script, a first page has its words above the board.
    const mayScroll = matchMedia('(scripting: none)').matches && all('.rule').length > 0;
    if (board && !mayScroll) check(isOnScreen(box(board)), 'is off the screen', board);
    for (const button of buttons) {
        // That is the least that WCAG's strictest level allows a finger.
        check(Math.min(box(button).width, box(button).height) >= 44, 'is small', button);
        check(isEnding || mayScroll || !board || isOnScreen(box(button)), 'is off the screen', button);
        for (const other of [board ?? [], words, buttons].flat().filter((it) => it != button)) {
            check(!overlap(box(button), box(other)), 'lies under ' + button.innerText, other);
        }
    }
    for (const element of all('nav > *, main > p, .ending, :is(.art, .prose) pre, .story p')) {
        const [outer, inner] = [box(element), ink(element)];
        const fits = inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 3;
        check(fits || inner.width == 0, 'spills', element);
    }
    const places = {};
    if (mayScroll) return { faults, places };
    if (board?.matches('.floor, .ceiling')) places.board = box(board);
    for (const link of isEnding || all('[class*=facing]').length ? [] : all('nav a')) {
        places[link.className] = box(link);
    }
    return { faults, places: JSON.parse(JSON.stringify(places), (_, value) =>
        typeof value == 'number' ? Math.round(value) : value) };";

/// Builds a site of each kind, and gives some pages of each, with every sort of ending.
fn sites(sandbox: &Sandbox) -> Vec<Vec<String>> {
    sandbox.write("art.txt", format!("{}\n", "#".repeat(60)).repeat(9));
    sandbox.write(
        "prose.txt",
        "/\\_/\\\n(o.o)\n\n".to_owned() + &"Mind your head on the way down. ".repeat(5),
    );
    sandbox.write("wide.txt", format!("|{}|", "迷路  、 ".repeat(5)));
    let word = "Llanfair".repeat(20);
    let mut sites = Vec::new();
    for (site, options) in [
        ("maze", &*format!("--banner art.txt --win-text {word} --spoiler --finish-code")),
        ("chase", "--rules chase --hints --banner prose.txt"),
        ("ice", "--rules ice --keys 1 --banner wide.txt"),
        ("keys", "--keys 2 --view fog --stride fork --size 20x12"),
        ("first-person", "--view first-person --stride fork --keys 1"),
        ("text", "--view text"),
        ("classic", "--style classic --keys 1"),
    ] {
        sandbox.build(&format!("--dialect html --seed a --out {site} {options}"));
        let mut pages = vec!["index.html".to_owned(), "about.html".to_owned()];
        for words in
            [WON, "The fox caught you", "is stuck", "(locked door", "Try ", ">Wait<", ">East<"]
        {
            let holding = sandbox.holding(site, words);
            pages.extend(holding.into_iter().find(|path| path.ends_with("index.html")));
        }
        sites.push(pages.iter().map(|page| format!("{site}/{page}")).collect());
    }
    sandbox.write("secret", SECRET);
    for day in ["2020-01-06", "2020-01-07", "2020-01-08"] {
        let daily = "daily --rotate --finish-code --secret-file secret --dialect html -o days";
        sandbox
            .run(&format!("{daily} --until 2020-01-09 --url https://example.org --date {day}"))
            .succeeds();
    }
    sites.push(vec!["days/index.html".to_owned(), "days/solutions.html".to_owned()]);
    sites
}

fn assert_nothing_is_hidden_or_moves(font_size: u32, has_scripts: bool) {
    let sandbox = Sandbox::new();
    let sites = sites(&sandbox);
    let browser = Browser::chromium(&sandbox);
    browser.set_scripts(has_scripts);
    browser.devtools("Page.setFontSizes", &json!({ "fontSizes": { "standard": font_size } }));
    let mut measured = Vec::new();
    for screen in SCREENS {
        browser.set_screen(screen);
        for pages in &sites {
            let mut places: BTreeMap<String, Value> = BTreeMap::new();
            for page in pages {
                browser.open(&file_url(&sandbox, page));
                let found = browser.evaluate(MEASURE);
                assert_eq!(found["faults"], json!([]), "{screen:?} {page}");
                for (name, place) in found["places"].as_object().unwrap() {
                    let first = places.entry(name.clone()).or_insert_with(|| place.clone());
                    assert_eq!(place, first, "{screen:?} {page}: {name}");
                }
            }
            measured.extend(places.into_keys());
        }
    }
    measured.sort();
    measured.dedup();
    assert_eq!(measured, ["board", "e", "n", "s", "w", "z"]);
    let root_size = browser.evaluate("return getComputedStyle(document.body).fontSize");
    assert_eq!(root_size, format!("{font_size}px"));
}

#[test]
fn nothing_is_hidden_and_the_board_and_the_buttons_stay_in_place() {
    assert_nothing_is_hidden_or_moves(16, true);
}

#[test]
fn the_same_holds_with_text_at_twice_the_size() {
    assert_nothing_is_hidden_or_moves(32, true);
}

#[test]
fn the_same_holds_with_scripts_off() {
    assert_nothing_is_hidden_or_moves(16, false);
}

#[test]
fn a_banner_of_prose_and_a_days_solution_can_be_read_on_a_phone() {
    let sandbox = Sandbox::new();
    sites(&sandbox);
    let browser = Browser::chromium(&sandbox);
    browser.set_screen(SCREENS[0]);
    for (page, selector) in
        [("chase/index.html", ".prose pre"), ("days/solutions.html", "details p")]
    {
        browser.open(&file_url(&sandbox, page));
        let size = format!(
            "return parseInt(getComputedStyle(document.querySelector('{selector}')).fontSize)"
        );
        assert!(browser.evaluate(&size).as_u64().unwrap() >= 16, "{page}");
    }
    let shown = "return [...document.querySelectorAll('details')].map((day) => day.open)";
    assert_eq!(browser.evaluate(shown), json!([false, false]));
    browser.evaluate("for (const day of document.querySelectorAll('summary')) day.click()");
    assert_eq!(browser.evaluate(shown), json!([false, true]));
}

#[test]
fn a_new_player_meets_the_story_and_the_rule_before_the_first_move_and_can_see_them_again() {
    let sandbox = Sandbox::new();
    let story = "The fox has your scent, and it has not eaten for three days. ".repeat(3);
    let level = format!("[[level]]\nrules = 'chase'\nintro = '{story}'\n");
    sandbox.write("warren.toml", format!("seed = 'a'\ndialect = 'html'\n{level}{level}"));
    let report = sandbox.build("");
    let moves = solution(&report);
    let browser = Browser::chromium(&sandbox);
    browser.set_screen(SCREENS[0]);
    let wait_for_words = |within: &str| {
        browser.wait_for(&format!(
            "['.story', '.rule'].every((part) => document.querySelector('{within} ' + part)\
             ?.getBoundingClientRect().bottom <= innerHeight)"
        ));
    };
    browser.open(&file_url(&sandbox, "out/index.html"));
    wait_for_words("dialog[open]");
    browser.press(&format!("{0}\n{0}", &moves[..1]));
    browser.click("Rules");
    wait_for_words("dialog[open]");
    browser.click("Back to the game");
    browser.wait_for_text(".count", "1 move");
    browser.press(&format!("{}\n", &moves[1..]));
    browser.wait_for_text("dialog[open]", "level 2 of 2");
    wait_for_words("dialog[open]");

    browser.set_scripts(false);
    browser.open(&file_url(&sandbox, "out/index.html"));
    wait_for_words("main");
}

#[test]
fn pages_are_valid() {
    let sandbox = Sandbox::new();
    let mut vnu = Command::new(require("vnu"));
    vnu.current_dir(sandbox.path("")).arg("--Werror").args(sites(&sandbox).concat());
    Run::of(vnu).succeeds();
}

#[test]
fn the_pieces_differ_and_stand_out_in_light_and_dark() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --seed a --rules chase --keys 3");
    let browser = Browser::chromium(&sandbox);
    browser.open(&file_url(&sandbox, "out/index.html"));
    let looks = "
        const style = (selector) => getComputedStyle(document.querySelector(selector));
        const green = (colour) => colour.split(',')[1];
        const pieces = ['.player', '.finish', '.fox', '.key-a', '.key-b', '.key-c', '.floor'];
        return {
            colours: new Set(pieces.map((piece) => style(piece).fill)).size,
            pairs: [...'abc'].every((key) => style('.key-' + key).fill == style('.door-' + key).fill),
            text: green(style('body').backgroundColor) - green(style('body').color),
            walls: green(style('.floor').fill) - green(style('.walls').stroke),
        };";
    for (scheme, contrast) in [("light", 150..=255), ("dark", -255..=-150)] {
        browser.set_preference("prefers-color-scheme", scheme);
        let found = browser.evaluate(looks);
        assert!(found["colours"] == 7 && found["pairs"] == true, "{scheme}: {found}");
        for part in ["text", "walls"] {
            assert!(contrast.contains(&found[part].as_i64().unwrap()), "{scheme}: {found}");
        }
    }
}

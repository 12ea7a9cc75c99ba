//! Keys, the focus and fingers in the web game.

use serde_json::json;

use crate::common::{Sandbox, WON, solution};
use crate::playing::way_to;
use crate::webdriver::{Browser, file_url, in_both_browsers};

const CHASE: &str = "--dialect html --seed a --rules chase --difficulty easy --hints";

in_both_browsers!(letters_work_on_each_layout_of_keyboard);
fn letters_work_on_each_layout_of_keyboard(begin: fn(&Sandbox) -> Browser) {
    const ENGLISH: &str = "wdsazur";
    let sandbox = Sandbox::new();
    let report = sandbox.build(CHASE);
    let moves = solution(&report);
    assert!("NESWZ".chars().all(|letter| moves.contains(letter)), "{moves}");
    let browser = begin(&sandbox);
    // Each has what it types for those letters, and what an English keyboard has in their places.
    for (layout, letters, places) in [
        ("English", ENGLISH, ENGLISH),
        ("with Caps Lock", "WDSAZUR", ENGLISH),
        ("Russian", "цвыфягк", ENGLISH),
        ("Greek", "ςδσαζθρ", ENGLISH),
        ("French", ENGLISH, "zdsqwur"),
    ] {
        let press = |actions: &str| {
            for action in actions.chars() {
                let index = "NESWZur".find(action).unwrap();
                let code = format!("Key{}", places[index..=index].to_uppercase());
                let key = json!({ "key": letters.chars().nth(index), "code": code });
                browser.evaluate(&format!("dispatchEvent(new KeyboardEvent('keydown', {key}))"));
            }
        };
        browser.open(&file_url(&sandbox, &format!("out/index.html?{layout}")));
        press(&format!("{}r{}u{}", &moves[..2], &moves[..3], &moves[2..]));
        browser.wait_for_text(".ending", "Perfect!");
    }
}

/// Puts the focus on a button, as Tab would.
fn tab_to(browser: &Browser, selector: &str) {
    browser.press("\t");
    browser.evaluate(&format!("document.querySelector('{selector}').focus()"));
}

#[test]
fn enter_makes_no_move_that_was_not_chosen_and_leaves_a_result_alone() {
    let sandbox = Sandbox::new();
    let report = sandbox.build(CHASE);
    let moves = solution(&report);
    let browser = Browser::chromium(&sandbox);
    let url = file_url(&sandbox, "out/index.html");
    let wait_for_focus = |selector: &str| {
        browser.wait_for(&format!("document.activeElement.matches('{selector}')"));
    };

    browser.open(&url);
    tab_to(&browser, ".hint a");
    browser.press(&format!("\n{}", &moves[..1]));
    browser.wait_for_text(".count", "1 move");
    wait_for_focus(".hint a");

    let stuck = way_to(&sandbox, "index.html", "is stuck");
    browser.open(&url);
    browser.press(&stuck[..stuck.len() - 1]);
    browser.wait_for("!isBusy");
    tab_to(&browser, "nav a.z");
    browser.press(&stuck[stuck.len() - 1..]);
    wait_for_focus("main");

    let capture = way_to(&sandbox, "index.html", "The fox caught you");
    browser.open(&url);
    tab_to(&browser, "nav a");
    browser.press(&format!("{capture}\n\n\n"));
    browser.wait_for("!isBusy");
    browser.wait_for_text(".count", &format!("{} move", capture.len() - 1));
    wait_for_focus("main");

    browser.open(&url);
    tab_to(&browser, ".undo");
    browser.press(&format!("{moves}\n\n"));
    browser.wait_for("!isBusy");
    browser.wait_for_text(".ending", WON);
}

in_both_browsers!(undo_goes_back_further_than_the_browser_does_and_forward_is_one_move);
fn undo_goes_back_further_than_the_browser_does_and_forward_is_one_move(
    begin: fn(&Sandbox) -> Browser,
) {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 3x1");
    let browser = begin(&sandbox);
    let wait_for_count = |count: &str| {
        browser.wait_for(&format!("document.querySelector('.count').textContent == '{count}'"));
    };
    browser.open(&file_url(&sandbox, "out/index.html"));
    browser.press(&"EW".repeat(31));
    wait_for_count("62 moves");
    browser.press(&"u".repeat(60));
    wait_for_count("2 moves");
    browser.navigate("forward");
    wait_for_count("3 moves");
    browser.navigate("back");
    wait_for_count("2 moves");
}

#[test]
fn a_tap_soon_after_a_quick_swipe_is_not_lost() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 9x1");
    let browser = Browser::chromium(&sandbox);
    browser.set_screen([375, 553]);
    browser.devtools("Emulation.setTouchEmulationEnabled", &json!({ "enabled": true }));
    browser.open(&file_url(&sandbox, "out/index.html"));
    let east = "const { x, y } = document.querySelector('nav .e').getBoundingClientRect();
        return [x + 30, y + 20].map(Math.round)";
    let east = serde_json::from_value(browser.evaluate(east)).unwrap();
    for swipes in 1..=3 {
        browser.swipe([40, 150], [340, 150], Some(east));
        browser.wait_for_text(".count", &format!("{} moves", 2 * swipes));
    }
}

/// Holds the right arrow down, as a keyboard repeats it.
const HOLD: &str = "
    const press = (repeat) => dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', repeat }));
    press(false);
    window.repeats = 0;
    setInterval(() => press(++repeats > 0), 30);";

#[test]
fn a_held_key_walks_a_corridor_but_takes_one_step_in_a_chase() {
    let sandbox = Sandbox::new();
    let browser = Browser::chromium(&sandbox);
    sandbox.build("--dialect html --size 5x1");
    browser.open(&file_url(&sandbox, "out/index.html"));
    browser.evaluate(HOLD);
    browser.wait_for_text(".ending", WON);

    sandbox.build("--dialect html --seed acorn --rules chase");
    assert!(sandbox.path("out/e/e").exists());
    browser.open(&file_url(&sandbox, "out/index.html"));
    browser.evaluate(HOLD);
    browser.wait_for("repeats > 60");
    browser.wait_for_text(".count", "1 move");
}

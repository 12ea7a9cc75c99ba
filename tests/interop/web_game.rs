//! HTML sites played in Chromium and WebKit.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::common::links::label;
use crate::common::{Sandbox, WON, address, solution};
use crate::playing::way_to;
use crate::slow_host;
use crate::webdriver::{Browser, file_url, in_both_browsers};

const CHASE: &str = "--dialect html --seed a --rules chase --difficulty easy";

/// The first page of `out` on a slow host, and on disk.
fn start_urls(sandbox: &Sandbox) -> [String; 2] {
    let host = slow_host::serve(sandbox.path("out")).unwrap();
    [host + "index.html", file_url(sandbox, "out/index.html")]
}

/// Waits until the address and the board are those of the room that these moves lead to.
#[track_caller]
fn wait_for_room(browser: &Browser, sandbox: &Sandbox, moves: &str) {
    let path = format!("{}index.html", address(moves));
    let page = sandbox.read(&format!("out/{path}"));
    let description = page.split("aria-label=\"").last().unwrap().split('"').next().unwrap();
    browser.wait_for(&format!(
        "(location.hash.slice(1) || location.pathname).replace(/.*\\/out\\//, '/') == '/{path}' \
         && document.querySelector('[role=img]').getAttribute('aria-label') == '{description}'"
    ));
}

in_both_browsers!(quick_keys_win_a_chase_on_a_slow_host_and_from_disk);
fn quick_keys_win_a_chase_on_a_slow_host_and_from_disk(start: fn(&Sandbox) -> Browser) {
    let sandbox = Sandbox::new();
    let report = sandbox.build(CHASE);
    let moves = solution(&report);
    assert!(moves.contains('Z'));
    let browser = start(&sandbox);
    for url in start_urls(&sandbox) {
        browser.open(&url);
        browser.press(moves);
        wait_for_room(&browser, &sandbox, moves);
        let score = format!("{WON}! {0} moves; it can be done in {0}.", moves.len());
        browser.wait_for_text(".ending", &score);
    }
}

#[test]
fn clicks_win_with_scripts_off_and_on() {
    for options in [CHASE, "--dialect html --seed a --size 6x4 --max-selector 30"] {
        let sandbox = Sandbox::new();
        let report = sandbox.build(options);
        let server = sandbox.serve("out");
        let browser = Browser::chromium(&sandbox);
        let urls =
            [format!("http://127.0.0.1:{}/", server.port), file_url(&sandbox, "out/index.html")];
        for has_scripts in [false, true] {
            browser.set_scripts(has_scripts);
            for url in &urls {
                browser.open(url);
                for letter in solution(&report).chars() {
                    let before = browser.evaluate("return location.href");
                    browser.click(label(letter));
                    browser.wait_for(&format!("location.href != {before}"));
                }
                browser.wait_for_text(".ending", WON);
                let is_scripted = browser.evaluate("return !!document.querySelector('button')");
                assert_eq!(is_scripted, has_scripts);
            }
        }
    }
}

#[test]
fn the_address_and_the_count_stay_true_through_undo_back_reload_and_restart() {
    let sandbox = Sandbox::new();
    let report = sandbox.build(CHASE);
    let moves = solution(&report);
    let browser = Browser::chromium(&sandbox);
    let wait_for_move = |made: usize| {
        wait_for_room(&browser, &sandbox, &moves[..made]);
        browser.wait_for_text(".count", &format!("{made} move"));
    };
    for url in start_urls(&sandbox) {
        browser.open(&url);
        // Nothing can be undone at first, and an undo waits its turn among the moves.
        browser.press(&format!("u{}u\u{8}{}", &moves[..5], &moves[3..6]));
        wait_for_move(6);
        for (button, made) in [("back", 5), ("refresh", 5), ("back", 4), ("forward", 5)] {
            browser.navigate(button);
            wait_for_move(made);
        }
        browser.click("About this maze");
        browser.wait_for_text("h1", "About");
        browser.click("Back to the game");
        wait_for_move(5);
        browser.click("Undo");
        wait_for_move(4);
        let bookmark = browser.evaluate("return location.href");
        browser.press("r");
        wait_for_move(0);

        // A game that is taken up halfway claims no score.
        browser.open(bookmark.as_str().unwrap());
        browser.press(&moves[4..]);
        browser.wait_for_text(".ending", &format!("{WON}! It can be done in"));
    }
}

#[test]
fn a_page_that_fails_to_load_costs_nothing_and_a_host_that_refuses_the_script_still_plays() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 3x1");
    let finish = sandbox.read("out/e/e/index.html");
    sandbox.remove("out/e/e/index.html");
    let browser = Browser::chromium(&sandbox);
    let [url, _] = start_urls(&sandbox);
    browser.open(&url);
    browser.press("EEW");
    browser.wait_for_text(".status", "did not load");
    wait_for_room(&browser, &sandbox, "E");
    sandbox.write("out/e/e/index.html", finish);
    browser.press("E");
    browser.wait_for_text(".ending", "2 moves; it can be done in 2.");

    let policy = "<head><meta http-equiv=Content-Security-Policy content=\"connect-src 'none'\">";
    for page in sandbox.holding("out", "<head>") {
        sandbox.edit(&format!("out/{page}"), "<head>", policy);
    }
    browser.open(&url);
    for (key, moves) in [("E", "1 move"), ("W", "2 moves"), ("u", "1 move")] {
        browser.press(key);
        browser.wait_for_text(".count", moves);
    }
    browser.click("Rules");
    browser.wait_for_text("h1", "About");
}

/// Keeps the frames of each piece's last motion, as distances from where it ends.
const RECORD: &str = "
    window.motions = {};
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const cells = (frame) => (frame.match(/-?[\\d.]+/g) ?? []).map((units) => units / 22);
        motions[this.classList[0]] = frames.transform?.map(cells);
        return animate.call(this, frames, timing);
    };";

#[test]
fn the_pieces_go_round_corners_and_a_wall_is_answered_with_or_without_motion() {
    let sandbox = Sandbox::new();
    let browser = Browser::chromium(&sandbox);
    let play = |moves: &str| {
        browser.open(&file_url(&sandbox, "out/index.html"));
        browser.evaluate(RECORD);
        browser.press(moves);
    };
    // The fox has a wall to its west, so it goes north and then west.
    sandbox.build("--dialect html --seed acorn --rules chase");
    play("E");
    wait_for_room(&browser, &sandbox, "E");
    let motions = json!({ "player": [[-1, 0], [0, 0]], "fox": [[1, 1], [1, 0], [0, 0]] });
    assert_eq!(browser.evaluate("return motions"), motions);

    sandbox.write("bend.txt", "D3\nD6\n\n0,0\n0,1\n");
    sandbox.build("--dialect html --maze bend.txt --stride fork");
    play("E");
    browser.wait_for_text(".ending", "3 moves; it can be done in 3.");
    assert_eq!(
        browser.evaluate("return motions.player"),
        json!([[0, -1], [1, -1], [1, 0], [0, 0]])
    );
    play("N");
    browser.wait_for_text(".status", "Wall to the north.");
    assert_eq!(browser.evaluate("return Object.keys(motions)"), json!(["player"]));

    browser.set_preference("prefers-reduced-motion", "reduce");
    play("NE");
    browser.wait_for_text(".ending", WON);
    assert_eq!(browser.evaluate("return motions"), json!({}));
}

/// Stops every motion at a share of its time, and gives the cell in which each of some pieces then shows.
const PLACES: &str = "
    window.places = (selector, share) => {
        for (const motion of document.getAnimations()) {
            motion.pause();
            motion.currentTime = motion.effect.getComputedTiming().endTime * share;
        }
        const floor = document.querySelector('.floor').getBoundingClientRect();
        return [...document.querySelectorAll(selector)].map((piece) => {
            const { x, width } = piece.getBoundingClientRect();
            return Math.floor((x + width / 2 - floor.x) / floor.height);
        }).sort((a, b) => a - b);
    };
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const motion = animate.call(this, frames, timing);
        motion.pause();
        return motion;
    };";

in_both_browsers!(a_slide_stops_on_moss_a_snare_shuts_a_burrow_has_two_ends_and_foxes_meet);
fn a_slide_stops_on_moss_a_snare_shuts_a_burrow_has_two_ends_and_foxes_meet(
    start: fn(&Sandbox) -> Browser,
) {
    let sandbox = Sandbox::new();
    let browser = start(&sandbox);
    let play = |row: &str, rules: &str, key: &str| {
        let roof = "_".repeat(row.len() - 2);
        sandbox.write("m.txt", format!(" {roof}\n{row}\n"));
        sandbox.build(&format!("--dialect html --maze m.txt --rules {rules} --no-project"));
        browser.open(&file_url(&sandbox, "out/index.html"));
        browser.evaluate(PLACES);
        browser.press(key);
        wait_for_room(&browser, &sandbox, key);
    };
    let places = |selector: &str, share: f64| {
        browser.evaluate(&format!("return places('{selector}', {share})"))
    };
    play("|_t___s_______%_____|", "ice", "E");
    assert_eq!([places(".player", 0.0), places(".player", 0.99)], [json!([1]), json!([3])]);

    // The player goes in at one end, and is never seen between that and the other.
    play("|_t___s___1___________1_|", "walk", "E");
    let way = [0.0, 0.3, 0.55, 0.65, 0.99].map(|share| places(".player", share)[0].clone());
    assert_eq!(json!(way), json!([1, 2, 2, 5, 5]));

    play("|_t___s_______!_|", "ice", "E");
    let height = |share: f64| {
        places(".shut", share);
        let script = "return document.querySelector('.shut').getBoundingClientRect().height";
        browser.evaluate(script).as_f64().unwrap()
    };
    assert!(height(0.0) > 1.5 * height(0.99));

    // Two foxes run, each from its own cell, and become one at the door.
    play("|_t___s___A___F___F_|_a_|", "chase", "Z");
    assert_eq!([places(".fox", 0.0), places(".fox", 0.99)], [json!([3, 4]), json!([3, 3])]);
}

#[test]
fn a_swipe_moves_a_hint_shows_beside_the_board_and_a_door_says_what_it_wants() {
    let sandbox = Sandbox::new();
    let report = sandbox.build("--dialect html --seed a --size 7x5 --keys 1 --hints");
    let browser = Browser::chromium(&sandbox);
    browser.set_screen([375, 553]);
    browser.open(&file_url(&sandbox, "out/index.html"));
    let first = &solution(&report)[..1];
    browser.evaluate("document.querySelector('dialog')?.close()");
    browser.click("Hint");
    browser.wait_for_text(".status", &format!("Try {}", label(first.parse().unwrap())));
    browser.swipe([150, 120], if first == "E" { [250, 130] } else { [160, 220] }, None);
    wait_for_room(&browser, &sandbox, first);

    let way = way_to(&sandbox, "index.html", "(locked door");
    browser.press(&format!("r{way}"));
    wait_for_room(&browser, &sandbox, &way);
    let side = browser.evaluate("return document.querySelector('nav p:not(:empty)').className");
    browser.press(&side.as_str().unwrap().to_uppercase());
    browser.wait_for_text(".status", "it wants key a.");
}

#[test]
fn in_first_person_each_button_and_arrow_goes_the_way_that_it_points() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --seed a --size 6x4 --view first-person");
    let browser = Browser::chromium(&sandbox);
    let buttons = "
        const middle = (element) => {
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        };
        // Restart is in the pad's top right corner, and Undo in its top left.
        const [[left, top], [right]] = ['.undo', '.restart'].map((it) => middle(document.querySelector(it)));
        return [...document.querySelectorAll('nav a')].map((link) => {
            const [x, y] = middle(link);
            const arrow = x < left + 9 ? 'W' : x > right - 9 ? 'E' : y < top + 9 ? 'N' : 'S';
            return [link.text, arrow, link.href.split('/out/')[1]];
        });";
    let mut links = 0;
    for page in sandbox.holding("out", "board facing-") {
        if sandbox.read(&format!("out/{page}")).contains(WON) {
            continue;
        }
        let url = file_url(&sandbox, &format!("out/{page}"));
        browser.open(&url);
        let found: Vec<[String; 3]> = serde_json::from_value(browser.evaluate(buttons)).unwrap();
        for [text, arrow, target] in found {
            let turn = match &*arrow {
                "N" => "(ahead)",
                "E" => "(right)",
                "W" => "(left)",
                _ => "(back)",
            };
            assert!(text.ends_with(turn), "{page}: {text} is at {arrow}");
            browser.open(&url);
            browser.press(&arrow);
            browser.wait_for(&format!("location.hash == '#/{target}'"));
            links += 1;
        }
    }
    assert!(links > 40, "{links}");
}

/// Gives what a button puts on the clipboard.
fn copied_by(browser: &Browser, button: &str) -> String {
    browser.evaluate(
        "window.copied = ''; navigator.clipboard.writeText = async (text) => { copied = text }",
    );
    browser.click(button);
    browser.wait_for("copied");
    browser.evaluate("return copied").as_str().unwrap().to_owned()
}

#[test]
fn enter_undoes_a_capture_and_goes_down_and_a_result_covers_every_level() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "warren.toml",
        "seed = 'a'\ndialect = 'html'\ntitle = 'Cellar: two'\nfinish-code = true\n\
         [[level]]\nrules = 'chase'\ndifficulty = 'easy'\n[[level]]\nsize = '3x1'\n",
    );
    let report = sandbox.build("");
    let browser = Browser::chromium(&sandbox);
    let [url, _] = start_urls(&sandbox);
    browser.open(&url);
    let capture = way_to(&sandbox, "index.html", "The fox caught you");
    browser.press(&capture);
    browser.wait_for("document.title.startsWith('Caught!')");
    browser.press("\n");
    wait_for_room(&browser, &sandbox, &capture[..capture.len() - 1]);

    // An arrow too many does not walk off the finish.
    browser.press(&format!("r{}\nEWEEW", solution(&report)));
    browser.wait_for_text(".scores", "Perfect!Level 2: 4 moves; it can be done in 2.");
    assert_eq!(copied_by(&browser, "Copy finish code"), report["finish_code"]);
    let first = solution(&report).len();
    let score = format!("{} moves; it can be done in {}.", first + 4, first + 2);
    assert_eq!(
        copied_by(&browser, "Copy result"),
        format!("Cellar: two, all 2 levels: {score}\n{url}")
    );
    assert_eq!(browser.evaluate("return document.body.innerText.includes('Start again')"), false);
    browser.click("Play again from level 1");
    browser.wait_for_text("h1", "level 1 of 2");
    browser.wait_for_text(".count", "0 moves");
}

#[test]
fn no_undo_restart_or_reload_gives_a_hint_back() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 4x1 --hints");
    let browser = Browser::chromium(&sandbox);
    browser.open(&file_url(&sandbox, "out/index.html"));
    browser.press("E??E?u");
    browser.wait_for("!isBusy");
    browser.navigate("back");
    browser.wait_for_text(".count", "0 moves");
    browser.navigate("refresh");
    browser.press("\nrEEE");
    browser.wait_for_text(".ending", WON);
    // A path on disk would tell of the player's machine.
    let result = "The Warren: 3 moves and 2 hints; it can be done in 3.";
    assert_eq!(copied_by(&browser, "Copy result"), result);
    browser.click("Play again");
    browser.press("EEE");
    browser.wait_for_text(".ending", "3 moves; it can be done in 3. Perfect!");
}

#[test]
fn a_result_can_be_copied_in_another_sites_frame() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 2x1");
    let [url, _] = start_urls(&sandbox);
    let frame = format!("<iframe src='{url}' width=375 height=553></iframe>");
    sandbox.write("framed.html", frame);
    let browser = Browser::chromium(&sandbox);
    browser.devtools("Emulation.setTouchEmulationEnabled", &json!({ "enabled": true }));
    browser.open(&file_url(&sandbox, "framed.html"));
    browser.enter_frame();
    browser.click("East");
    browser.wait_for_text(".ending", WON);
    browser.click("Copy result");
    browser.wait_for_text(".sharing button", "Copied");
    let shown = browser.evaluate("return document.querySelector('textarea').value");
    assert_eq!(shown, format!("The Warren: 1 move; it can be done in 1. Perfect!\n{url}"));
}

/// Chromium connects before it needs to, and takes whatever it then finds for its answer.
#[test]
fn the_preview_sends_nothing_on_a_connection_that_lies_idle() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html");
    let server = sandbox.serve("out");
    let mut idle: Vec<TcpStream> =
        (0..100).map(|_| TcpStream::connect(("127.0.0.1", server.port)).unwrap()).collect();
    idle[0].set_read_timeout(Some(Duration::from_secs(32))).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    for index in [99, 0] {
        let mut reply = [0; 12];
        idle[index].set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        idle[index].write_all(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n").unwrap();
        idle[index].read_exact(&mut reply).unwrap();
        assert_eq!(&reply, b"HTTP/1.1 200");
    }
}

//! HTML sites in Chromium.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::common::links::label;
use crate::common::{Sandbox, WON, solution, wait_until};

const PHONE_WIDTH: u32 = 390;
/// The least that Apple's guidelines and WCAG's strictest level allow a finger.
const TAP_SIZE: f64 = 44.0;

/// WebDriver's code for a move's key.
fn key(letter: char) -> char {
    match letter {
        'N' => '\u{e013}',
        'E' => '\u{e014}',
        'S' => '\u{e015}',
        'W' => '\u{e012}',
        'Z' => 'z',
        _ => panic!("{letter} is not a move"),
    }
}

fn click_move(chromium: &Chromium, letter: char) {
    chromium.click(label(letter));
}

fn press_move(chromium: &Chromium, letter: char) {
    chromium.press(key(letter));
}

fn win(chromium: &Chromium, url: &str, moves: &str, make_move: fn(&Chromium, char)) {
    chromium.open(url);
    for letter in moves.chars() {
        let before = chromium.loaded_url().unwrap();
        make_move(chromium, letter);
        wait_until(&format!("{letter} leads on from {before}"), || {
            chromium.loaded_url().is_some_and(|url| url != before)
        });
    }
    let text = chromium.evaluate("return document.body.innerText");
    assert!(text.as_str().unwrap().starts_with(WON), "{url}: {text}");
}

fn file_url(sandbox: &Sandbox, path: &str) -> String {
    format!("file://{}", sandbox.path(path).display())
}

/// Wins by keys, and by clicks with scripts off, both over HTTP and from disk.
fn win_in_every_way(sandbox: &Sandbox, moves: &str) {
    let server = sandbox.serve("out");
    let chromium = Chromium::start(sandbox);
    let urls = [format!("http://127.0.0.1:{}/", server.port), file_url(sandbox, "out/index.html")];
    for url in &urls {
        win(&chromium, url, moves, press_move);
    }
    chromium.emulate("setScriptExecutionDisabled", &json!({ "value": true }));
    for url in &urls {
        win(&chromium, url, moves, click_move);
    }
}

#[test]
fn a_maze_with_waypoints_is_won() {
    let sandbox = Sandbox::new();
    let report = sandbox.build("--dialect html --seed a --size 6x4 --max-selector 30");
    assert!("NESW".chars().all(|letter| solution(&report).contains(letter)));
    assert!(!sandbox.files("out/deep").is_empty());
    win_in_every_way(&sandbox, solution(&report));
}

#[test]
fn a_chase_is_won() {
    let sandbox = Sandbox::new();
    let report = sandbox.build("--dialect html --seed a --rules chase --difficulty easy");
    assert!(solution(&report).contains('Z'));
    win_in_every_way(&sandbox, solution(&report));
}

/// Measures a page. To be in sight, a point must be on the screen with nothing lying over it.
const MEASURE: &str = "
    const all = (selector) => [...document.querySelectorAll(selector)];
    const isInSight = (element) => {
        const box = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
    };
    const page = {
        width: Math.max(innerWidth, document.documentElement.scrollWidth),
        spilt: all('h1, p, pre, a').filter((element) => {
            const text = document.createRange();
            text.selectNodeContents(element);
            const [box, ink] = [element.getBoundingClientRect(), text.getBoundingClientRect()];
            return ink.right > Math.min(box.right, innerWidth) + 1;
        }).map((element) => element.outerHTML),
        isMapInSight: all('[role=img]').every(isInSight),
    };
    scrollTo(0, document.body.scrollHeight);
    page.isEndInSight = isInSight(document.querySelector('main').lastElementChild);
    page.moves = all('nav a').map((link) => ({
        name: link.innerText.split(' ')[0],
        box: link.getBoundingClientRect().toJSON(),
        isInSight: isInSight(link),
    }));
    return page;";

fn act_as_a_phone(chromium: &Chromium) {
    let phone =
        json!({ "width": PHONE_WIDTH, "height": 664, "deviceScaleFactor": 1, "mobile": true });
    chromium.emulate("setDeviceMetricsOverride", &phone);
}

/// Checks a page's layout, and that each move is where `places` has it from earlier pages.
fn assert_fits_a_phone(chromium: &Chromium, url: &str, places: &mut BTreeMap<String, Value>) {
    chromium.open(url);
    let page = chromium.evaluate(MEASURE);
    assert_eq!(page["width"], PHONE_WIDTH, "{url}");
    assert_eq!(page["spilt"], json!([]), "{url}");
    assert_eq!(page["isEndInSight"], true, "{url}");
    // The operator's words may push the map down, and the rest of the page may not.
    assert!(page["isMapInSight"] == true || url.contains("/wordy/"), "{url}");
    for link in page["moves"].as_array().unwrap() {
        let place = &link["box"];
        let side = f64::min(place["width"].as_f64().unwrap(), place["height"].as_f64().unwrap());
        assert!(side >= TAP_SIZE && link["isInSight"] == true, "{url}: {link}");
        let first_place = places.entry(link["name"].to_string()).or_insert_with(|| place.clone());
        assert_eq!(place, first_place, "{url}");
    }
}

#[test]
fn pages_fit_a_phone_and_the_moves_stay_in_place() {
    let sandbox = Sandbox::new();
    let chromium = Chromium::start(&sandbox);
    act_as_a_phone(&chromium);
    sandbox.write("banner.txt", format!("{}\n", "#".repeat(100)).repeat(30));
    let word = "Llanfair".repeat(20);
    let wordy = format!("--banner banner.txt --title {word} --win-text {word} --spoiler");

    let mut places = BTreeMap::new();
    for (site, options) in [
        ("maze", ""),
        ("chase", "--rules chase"),
        ("ice", "--rules ice"),
        ("keys", "--keys 2 --view fog --stride fork"),
        ("first-person", "--view first-person --stride fork"),
        ("text", "--view text"),
        ("classic", "--style classic"),
        ("wordy", &wordy),
    ] {
        sandbox.build(&format!("--dialect html --seed a --out {site} {options}"));
        let mut pages: Vec<String> = sandbox.files(site).into_keys().collect();
        pages.retain(|path| path.ends_with("/index.html"));
        let some_rooms = pages.iter().step_by(pages.len().div_ceil(5)).map(String::as_str);
        for page in some_rooms.chain(["index.html", "about.html"]) {
            let url = file_url(&sandbox, &format!("{site}/{page}"));
            assert_fits_a_phone(&chromium, &url, &mut places);
        }
    }
    assert_eq!(places.len(), 5, "{places:?}");
}

#[test]
fn the_map_stays_in_place_from_the_start_to_a_capture() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --seed acorn --rules chase --hints");
    let chromium = Chromium::start(&sandbox);
    act_as_a_phone(&chromium);
    let mut tops = Vec::new();
    for words in ["Walls trap it", "is stuck", "The fox caught you"] {
        let pages = sandbox.holding("out", words);
        let page = pages.iter().find(|path| path.ends_with("index.html")).unwrap();
        chromium.open(&file_url(&sandbox, &format!("out/{page}")));
        tops.push(chromium.evaluate("return document.querySelector('pre').offsetTop"));
    }
    assert!(tops[0].is_number() && tops.iter().all(|top| *top == tops[0]), "{tops:?}");
}

#[test]
fn pages_follow_the_light_or_dark_preference() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html");
    let chromium = Chromium::start(&sandbox);
    chromium.open(&file_url(&sandbox, "out/index.html"));
    let paper_minus_ink = "
        const green = (colour) => colour.split(',')[1];
        const style = getComputedStyle(document.body);
        return green(style.backgroundColor) - green(style.color);";
    for (scheme, contrast) in [("light", 150..=255), ("dark", -255..=-150)] {
        let preference = json!({ "name": "prefers-color-scheme", "value": scheme });
        chromium.emulate("setEmulatedMedia", &json!({ "features": [preference] }));
        let found = chromium.evaluate(paper_minus_ink).as_i64().unwrap();
        assert!(contrast.contains(&found), "{scheme}: {found}");
    }
}

/// Chromium connects before it needs to, and takes whatever it then finds for its answer.
#[test]
fn the_preview_sends_nothing_on_a_connection_that_lies_idle() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html");
    let server = sandbox.serve("out");
    let mut idle: Vec<TcpStream> =
        (0..130).map(|_| TcpStream::connect(("127.0.0.1", server.port)).unwrap()).collect();
    idle[0].set_read_timeout(Some(Duration::from_secs(32))).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    for index in [129, 0] {
        let mut reply = [0; 12];
        idle[index].set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        idle[index].write_all(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n").unwrap();
        idle[index].read_exact(&mut reply).unwrap();
        assert_eq!(&reply, b"HTTP/1.1 200");
    }
}

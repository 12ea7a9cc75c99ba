//! A player who comes back to an HTML site, with one browser's cache and storage.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::common::{SECRET, Sandbox, Server, WON, solution, wait_until};
use crate::playing::way_to;
use crate::require;
use crate::starter::{start, start_on_own_port};
use crate::webdriver::{Browser, file_url, in_both_browsers, start_display};

const DUNGEON: &str = "seed = 'a'\ndialect = 'html'\nhints = true\n\
    [[level]]\nsize = '3x1'\n[[level]]\nsize = '4x1'\n[[level]]\nsize = '5x1'\n";
const DAILY: &str = "daily --size 3x1 --secret-file secret --dialect html --zone Asia/Tokyo";

/// Python's server of the sandbox, which lets a browser keep a file for a tenth of its age.
struct CachingHost<'a> {
    sandbox: &'a Sandbox,
    server: Option<Server>,
    port: u16,
}

impl<'a> CachingHost<'a> {
    fn start(sandbox: &'a Sandbox) -> Self {
        let a_year_ago = SystemTime::now() - Duration::from_secs(365 * 24 * 60 * 60);
        for path in sandbox.files("out").keys() {
            File::open(sandbox.path("out").join(path)).unwrap().set_modified(a_year_ago).unwrap();
        }
        let server = start(sandbox, Self::command);
        Self { sandbox, port: server.port, server: Some(server) }
    }

    fn command(port: u16) -> Command {
        let mut python = Command::new(require("python3"));
        python.args(["-m", "http.server", "--bind", "127.0.0.1", &port.to_string()]);
        python
    }

    fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }

    fn cut(&mut self) {
        self.server = None;
    }

    fn mend(&mut self) {
        self.server =
            Some(start_on_own_port(self.sandbox, || (Self::command(self.port), self.port)));
    }
}

/// Waits until the board is that of a page on disk.
#[track_caller]
fn wait_for_board(browser: &Browser, sandbox: &Sandbox, path: &str) {
    let page = sandbox.read(path);
    let walls = page.split("\"walls\" d=\"").nth(1).unwrap().split('"').next().unwrap();
    browser.wait_for(&format!("document.querySelector('.walls')?.getAttribute('d') == '{walls}'"));
}

in_both_browsers!(a_rebuild_never_shows_the_old_maze);
fn a_rebuild_never_shows_the_old_maze(begin: fn(&Sandbox) -> Browser) {
    let sandbox = Sandbox::new();
    let rebuild =
        |options: &str| solution(&sandbox.build(&format!("--dialect html {options}"))).to_owned();
    let mut moves = rebuild("--seed a");
    let (host, preview) = (CachingHost::start(&sandbox), sandbox.serve("out"));
    let browser = begin(&sandbox);
    let play_three = |moves: &str| {
        wait_for_board(&browser, &sandbox, "out/index.html");
        browser.press(&moves[..3]);
        browser.wait_for_text(".count", "3 moves");
    };
    let preview = format!("http://127.0.0.1:{}/", preview.port);
    for (round, url) in
        [host.url("out/"), preview, file_url(&sandbox, "out/index.html")].iter().enumerate()
    {
        browser.open(url);
        play_three(&moves);

        // The tab was closed.
        browser.close_tab();
        moves = rebuild(&format!("--seed b{round}"));
        browser.return_to(url);
        wait_for_board(&browser, &sandbox, "out/index.html");
        browser.wait_for_text("dialog[open]", "has gone");
        browser.press("\n");
        play_three(&moves);

        // It is open, and the player restarts or plays on.
        for keys in ["r", "on"] {
            let old = std::mem::replace(&mut moves, rebuild(&format!("--seed {keys}{round}")));
            browser.press(if keys == "r" { keys } else { &old[3..9] });
            browser.wait_for_text(".gone", "A new maze has taken its place.");
            browser.click("Play the new maze");
            play_three(&moves);
        }

        // New words cost no game.
        rebuild(&format!("--seed on{round} --title Mended"));
        browser.navigate("refresh");
        browser.wait_for_text("h1", "Mended");
        browser.wait_for_text(".count", "3 moves");
        assert_eq!(browser.evaluate("return document.querySelector('dialog[open]')"), Value::Null);
    }
}

#[test]
fn a_room_of_another_build_is_not_shown_while_an_upload_is_under_way() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 4x1 --seed a");
    sandbox.build("--dialect html --size 3x1 --seed b --out new");
    sandbox.write("out/e/e/index.html", sandbox.read("new/e/e/index.html"));
    let (host, browser) = (CachingHost::start(&sandbox), Browser::chromium(&sandbox));
    browser.open(&host.url("out/"));
    browser.press("EE");
    browser.wait_for_text(".status", "did not load");
    browser.wait_for_text(".count", "1 move");
}

in_both_browsers!(a_game_goes_on_with_its_count_and_its_undo);
fn a_game_goes_on_with_its_count_and_its_undo(begin: fn(&Sandbox) -> Browser) {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", DUNGEON);
    sandbox.build("");
    std::os::unix::fs::symlink("out", sandbox.path("~ada")).unwrap();
    let host = CachingHost::start(&sandbox);
    let mut browser = begin(&sandbox);
    browser.open(&host.url("~ada/"));
    browser.press("EE\n?EEE\nEEWE");
    browser.wait_for_text("h1", "level 3 of 3, 2 moves");
    browser.wait_for_text(".count", "4 moves");
    let bookmark = browser.evaluate("return location.href");

    browser = browser.reopened(&sandbox);
    browser.return_to(&host.url("%7Eada/"));
    browser.wait_for_text("dialog[open]", "in level 3, after 4 moves");
    browser.wait_for_text("dialog .levels", "Level 1Level 2Level 3");
    browser.press("\n");
    browser.wait_for_text(".count", "4 moves");
    browser.press("uuEE");
    browser.wait_for_text("h1", "level 3 of 3, 4 moves");
    browser.wait_for_text(".ending", "In all, 9 moves and 1 hint; it can be done in 9.");

    browser.close_tab();
    browser.return_to(bookmark.as_str().unwrap());
    browser.wait_for_text(".count", "2 moves");
    browser.press("u");
    browser.wait_for_text(".count", "1 move");
    browser.press("i");
    browser.click("Level 2");
    browser.wait_for_text("h1", "level 2 of 3, 0 moves");
}

#[test]
fn no_back_or_stray_move_costs_the_game_and_no_way_round_gives_a_hint_back() {
    let sandbox = Sandbox::new();
    sandbox.write("warren.toml", DUNGEON);
    sandbox.build("");
    let (host, browser) = (CachingHost::start(&sandbox), Browser::chromium(&sandbox));
    let return_to_the_game = || {
        browser.return_to(&host.url("out/"));
        browser.wait_for_text("dialog[open]", "in level 2, after 2 moves");
    };
    browser.open(&host.url("out/"));
    browser.press("EE\n?E?E");
    for moves in ["2 moves", "1 move"] {
        browser.wait_for_text(".count", moves);
        browser.navigate("back");
    }
    return_to_the_game();
    browser.return_to(&host.url("out/e/"));
    browser.press("W");
    browser.wait_for_text("h1", "0 moves from");
    return_to_the_game();
    browser.press("\u{1b}");
    browser.wait_for_text(".count", "2 moves");
    browser.navigate("back");
    return_to_the_game();

    browser.click("Level 2");
    browser.press("?EEE");
    browser.wait_for_text(".ending", "3 moves and 2 hints");
}

#[test]
fn a_tab_of_the_old_maze_leaves_the_game_in_the_new_one_alone() {
    let sandbox = Sandbox::new();
    sandbox.build("--dialect html --size 4x1");
    let (host, browser) = (CachingHost::start(&sandbox), Browser::chromium(&sandbox));
    browser.open(&host.url("out/"));
    browser.press("EE");
    browser.wait_for_text(".count", "2 moves");
    // A frame stands in for the other tab, so that this one does not ask the host on a return.
    sandbox.build("--dialect html --size 5x1");
    browser.evaluate("document.body.insertAdjacentHTML('beforeend', '<iframe src=/out/?new>')");
    browser.wait_for("!localStorage.length && frames[0].document.querySelector('dialog[open]')");
    assert_eq!(browser.evaluate("return document.activeElement.tagName"), "BODY");
    browser.evaluate("frames[0].document.querySelector('nav .e').click()");
    browser.wait_for("localStorage.length");
    browser.press("ur");
    browser.wait_for_text(".gone", "A new maze");
    browser.press("\n");
    browser.wait_for_text("dialog[open]", "after 1 move");
}

/// Plays a move in a frame, or goes on with a game, and tells the address in its query what it has seen.
const PLAYER: &str = r#"<!DOCTYPE html><iframe src="out/" width="900" height="600"></iframe><script>
const pause = () => new Promise((resolve) => setTimeout(resolve, 3000));
onload = async () => {
  await pause();
  const find = (selector) => frames[0].document.querySelector(selector);
  const card = find("dialog[open] h2")?.textContent;
  (find("dialog[open] button") ?? find("nav a")).click();
  await pause();
  const seen = `${card}, ${find(".count").textContent}, ${find("h1").firstChild.textContent}`;
  fetch(`http://${location.search.slice(1)}/${seen}`, { mode: "no-cors" });
};
</script>"#;

/// A WebKit that is driven keeps nothing on disk, so this starts one as a player would.
#[test]
fn webkit_goes_on_after_it_is_closed_and_shows_no_old_maze_from_its_cache() {
    let sandbox = Sandbox::new();
    sandbox.write("player.html", PLAYER);
    sandbox.build("--dialect html --seed a --title Old");
    let (host, (_display, display)) = (CachingHost::start(&sandbox), start_display());
    let visit = |seen: &str| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let address = listener.local_addr().unwrap();
        // Debian keeps it with the libraries, where the driver finds it.
        let script = "exec /usr/lib/*/webkit2gtk-4.*/MiniBrowser \"$0\"";
        let mut webkit = Command::new("sh");
        webkit.args(["-c", script, &host.url(&format!("player.html?{address}"))]);
        webkit.env("HOME", sandbox.path("")).env("DISPLAY", &display).stderr(Stdio::null());
        let _webkit = Server { child: webkit.spawn().unwrap(), port: 0 };
        let mut request = String::new();
        wait_until("WebKit has played", || {
            let Ok((stream, _)) = listener.accept() else { return false };
            BufReader::new(stream).read_line(&mut request).unwrap() > 0
        });
        assert_eq!(request.replace("%20", " "), format!("GET /{seen} HTTP/1.1\r\n"));
    };
    visit("undefined, 1 move, Old");
    visit("Welcome back, 1 move, Old");
    sandbox.build("--dialect html --seed b --title New");
    visit("The maze that you were playing has gone, 0 moves, New");
}

/// Sets the page's clock to a time in Tokyo, and has the player come back to its tab.
fn return_at(browser: &Browser, time: &str) {
    let time: Timestamp = format!("2020-01-{time}+09").parse().unwrap();
    browser.evaluate(&format!(
        "Date.now = () => {}; dispatchEvent(new Event('focus'))",
        time.as_millisecond()
    ));
}

#[track_caller]
fn wait_for_marks(browser: &Browser, won: u32, streak: u32) {
    browser.wait_for(&format!(
        "document.querySelectorAll('.was-won').length == {won} \
         && (document.querySelector('.streak')?.textContent.match(/\\d+/) ?? 0) == {streak}"
    ));
}

in_both_browsers!(an_archive_is_true_across_midnight);
fn an_archive_is_true_across_midnight(begin: fn(&Sandbox) -> Browser) {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    let publish =
        |day: u32| sandbox.run(&format!("{DAILY} --keep 3 --date 2020-01-0{day}")).succeeds();
    publish(1);
    let (host, browser) = (CachingHost::start(&sandbox), begin(&sandbox));
    let visit_index = |time: &str, newest: u32| {
        browser.return_to(&host.url("out/"));
        return_at(&browser, time);
        browser.wait_for_text(".newest", &format!("2020-01-0{newest}"));
    };
    let win = |day: u32, time: &str, streak: u32| {
        browser.return_to(&host.url(&format!("out/2020-01-0{day}/")));
        return_at(&browser, time);
        browser.press("EE");
        browser.wait_for_text(".ending", WON);
        wait_for_marks(&browser, 0, streak);
    };

    // By UTC, this is the day before.
    win(1, "01T00:10", 1);
    visit_index("01T23:59", 1);
    browser.wait_for_text(".newest", "Today: Wednesday");
    return_at(&browser, "02T00:01");
    browser.wait_for("!document.querySelector('main').textContent.includes('Today')");
    wait_for_marks(&browser, 1, 1);
    publish(2);
    visit_index("02T00:05", 2);
    browser.wait_for_text(".newest", "Today: Thursday");

    // A visit to the index loses nothing.
    browser.click("Today");
    browser.wait_for_text(".count", "0 moves");
    browser.press("E");
    browser.click("Back to all");
    browser.wait_for("document.querySelector('.newest .was-begun')");
    browser.click("Thursday");
    browser.wait_for_text("dialog[open]", "1 move");
    return_at(&browser, "02T12:00");
    browser.press("\n");
    browser.press("E");
    wait_for_marks(&browser, 0, 2);

    // The third has no puzzle, and the first expires on the fifth.
    publish(4);
    win(4, "04T23:00", 3);
    publish(5);
    win(5, "05T01:00", 4);
    visit_index("05T02:00", 5);
    wait_for_marks(&browser, 3, 4);

    // A day that is won late is marked, but mends no streak.
    publish(6);
    publish(7);
    win(7, "07T09:00", 1);
    win(6, "07T10:00", 1);
    visit_index("07T11:00", 7);
    wait_for_marks(&browser, 3, 1);

    // The browser still has the first day's page.
    browser.return_to(&host.url("out/2020-01-05/"));
    publish(8);
    return_at(&browser, "08T09:00");
    browser.wait_for_text(".gone", "no longer has this day");
    browser.click("See the newest puzzle");
    browser.wait_for_text(".newest", "2020-01-08");

    sandbox.remove("out");
    sandbox.write("secret", "the secret of another archive");
    publish(7);
    visit_index("07T12:00", 7);
    wait_for_marks(&browser, 0, 0);
}

in_both_browsers!(a_cut_network_is_told_on_each_kind_of_page_and_costs_nothing);
fn a_cut_network_is_told_on_each_kind_of_page_and_costs_nothing(begin: fn(&Sandbox) -> Browser) {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.write("levels.toml", DUNGEON);
    sandbox.build("--project levels.toml -o levels");
    sandbox.build("--dialect html --seed a --rules chase --difficulty easy");
    sandbox.run(&format!("{DAILY} --date 2020-01-01 -o days")).succeeds();
    let capture = way_to(&sandbox, "index.html", "The fox caught you");
    let (mut host, browser) = (CachingHost::start(&sandbox), begin(&sandbox));

    // Each has its first page, the keys to the page that is tried, a button, and what that leads to.
    for (first, keys, button, [selector, words]) in [
        ("levels/", "E", "Undo", [".count", "0 moves"]),
        ("levels/", "E", "East", [".ending", "2 moves"]),
        ("levels/", "E", "Restart", [".count", "0 moves"]),
        ("levels/", "E", "Hint", [".status", "Try East"]),
        ("levels/", "E", "Rules", ["dialog[open]", "Find the way"]),
        ("levels/", "E", "About this maze", ["h1", "About"]),
        ("levels/", "EE", "Down to level 2", ["h1", "level 2"]),
        ("levels/", "EE\nEEE\nEEEE", "Play again", ["h1", "level 1"]),
        ("levels/about.html", "", "To the start", ["h1", "level 1"]),
        ("out/", &capture, "Undo", ["nav", "Restart"]),
        ("days/", "", "Wednesday", [".count", "0 moves"]),
        ("days/2020-01-01/", "EE", "Back to all", [".newest", "Wednesday"]),
    ] {
        browser.open(&host.url(first));
        browser.press(keys);
        browser.wait_for("!isBusy");
        browser.navigate("refresh");
        host.cut();
        // This leaves it as it would be had the network gone just as the page came.
        browser.evaluate("pages.clear()");
        let before = browser.evaluate("return [location.href, document.title]");
        browser.click(button);
        browser.wait_for_text(".status", "did not load");
        assert_eq!(browser.evaluate("return [location.href, document.title]"), before, "{button}");
        host.mend();
        browser.click(button);
        browser.wait_for_text(selector, words);
    }

    browser.open(&host.url("levels/"));
    browser.press("EWE");
    browser.wait_for_text(".count", "3 moves");
    host.cut();
    browser.evaluate("pages.clear()");
    browser.navigate("back");
    browser.wait_for_text(".status", "did not load");
    host.mend();
    browser.press("u");
    browser.wait_for_text(".count", "2 moves");
}

#[test]
fn all_but_remembering_works_when_storage_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.run(&format!("{DAILY} --date 2020-01-01 --hints")).succeeds();
    let (host, browser) = (CachingHost::start(&sandbox), Browser::chromium(&sandbox));
    let refuse = "Object.defineProperty(window, 'localStorage', { get() { throw Error('no') } })";
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", &json!({ "source": refuse }));
    browser.open(&host.url("out/2020-01-01/"));
    browser.press("EWE?");
    browser.wait_for_text(".status", "Try East");
    browser.navigate("refresh");
    browser.press("uEE");
    browser.wait_for_text(".ending", "4 moves and 1 hint");
    browser.click("Back to all");
    browser.wait_for_text(".newest", "2020-01-01");
    wait_for_marks(&browser, 0, 0);
}

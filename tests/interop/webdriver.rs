//! Drives Chromium or WebKit through its driver, which speaks WebDriver: JSON over HTTP.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{Run, Sandbox, Server, wait_until};
use crate::curl::curl;
use crate::require;
use crate::starter::start;

/// Most of them keep Chromium from calling home.
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --no-proxy-server \
    --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage";
/// The key under which WebDriver gives an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Makes two tests of a function that takes the way to start a browser.
macro_rules! in_both_browsers {
    ($test:ident) => {
        mod $test {
            #[test]
            fn in_chromium() {
                super::$test(super::Browser::chromium);
            }

            #[test]
            fn in_webkit() {
                super::$test(super::Browser::webkit);
            }
        }
    };
}
pub(crate) use in_both_browsers;

pub(crate) struct Browser {
    driver: Server,
    /// The path of the session's commands.
    session: String,
    /// The X server, for a browser that cannot do without one.
    display: Option<Server>,
}

impl Browser {
    pub(crate) fn chromium(sandbox: &Sandbox) -> Self {
        let driver = start(sandbox, |port| {
            let mut driver = Command::new(require("chromedriver"));
            driver.arg(format!("--port={port}"));
            driver
        });
        let profile = format!("--user-data-dir={}", sandbox.path("profile").display());
        let mut flags: Vec<&str> = FLAGS.split(' ').collect();
        flags.push(&profile);
        // Chromium will not start as root with its sandbox on.
        if rustix::process::geteuid().is_root() {
            flags.push("--no-sandbox");
        }
        let options =
            json!({ "goog:chromeOptions": { "binary": require("chromium"), "args": flags } });
        Self::begin(driver, None, &options)
    }

    pub(crate) fn webkit(sandbox: &Sandbox) -> Self {
        let (display, name) = start_display();
        let driver = start(sandbox, |port| {
            let mut driver = Command::new(require("WebKitWebDriver"));
            driver.args(["--host=127.0.0.1", &format!("--port={port}")]);
            driver.env("DISPLAY", name);
            driver
        });
        Self::begin(driver, Some(display), &json!({}))
    }

    fn begin(driver: Server, display: Option<Server>, options: &Value) -> Self {
        let mut browser = Self { driver, session: "/session".into(), display };
        let session = browser.post("", &json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    /// As a new player would.
    pub(crate) fn open(&self, url: &str) {
        self.evaluate("try { localStorage.clear() } catch {}");
        self.return_to(url);
    }

    /// Leaves a new tab in its place.
    pub(crate) fn close_tab(&self) {
        let tab = self.post("/window/new", &json!({ "type": "tab" }));
        let mut close = curl(self.driver.port, &format!("{}/window", self.session));
        close.args(["--request", "DELETE"]);
        Run::of(close).succeeds();
        self.post("/window", &json!({ "handle": tab["handle"] }));
    }

    /// Closes the browser, and starts it again with the same profile. A WebKit that is driven keeps
    /// nothing on disk, so there only the tab is closed.
    pub(crate) fn reopened(self, sandbox: &Sandbox) -> Self {
        if self.display.is_some() {
            self.close_tab();
            return self;
        }
        drop(self);
        Self::chromium(sandbox)
    }

    pub(crate) fn return_to(&self, url: &str) {
        // Otherwise an address that differs only after its # would load nothing.
        self.post("/url", &json!({ "url": "about:blank" }));
        self.post("/url", &json!({ "url": url }));
    }

    /// All that follows goes to the page's first frame.
    pub(crate) fn enter_frame(&self) {
        self.post("/frame", &json!({ "id": 0 }));
    }

    /// Presses the browser's own button: `back`, `forward` or `refresh`.
    pub(crate) fn navigate(&self, button: &str) {
        self.post(&format!("/{button}"), &json!({}));
    }

    /// Clicks the link or the button whose text begins so.
    pub(crate) fn click(&self, words: &str) {
        // While a card is open, nothing behind it can be pressed.
        let within = "(//dialog[@open] | //main[not(//dialog[@open])])";
        let path = format!("{within}//*[self::a or self::button][starts-with(., '{words}')]");
        self.wait_for("!document.querySelector('.turned')?.getAnimations().length");
        let found = self.post("/element", &json!({ "using": "xpath", "value": path }));
        self.post(&format!("/element/{}/click", found[ELEMENT].as_str().unwrap()), &json!({}));
    }

    /// Presses keys 20 ms apart. A move's letter stands for its arrow, and a line feed for Enter.
    pub(crate) fn press(&self, keys: &str) {
        let mut strokes = Vec::new();
        for letter in keys.chars() {
            let key = match letter {
                'N' => '\u{e013}',
                'E' => '\u{e014}',
                'S' => '\u{e015}',
                'W' => '\u{e012}',
                '\n' => '\u{e006}',
                '\u{8}' => '\u{e003}',
                '\u{1b}' => '\u{e00c}',
                '\t' => '\u{e004}',
                _ => letter.to_ascii_lowercase(),
            };
            strokes.push(json!({ "type": "keyDown", "value": key }));
            strokes.push(json!({ "type": "keyUp", "value": key }));
            strokes.push(json!({ "type": "pause", "duration": 20 }));
        }
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes });
        self.post("/actions", &json!({ "actions": [keyboard] }));
    }

    /// Draws a finger quickly from one point of the screen to another, and may then tap a third.
    pub(crate) fn swipe(&self, from: [u32; 2], to: [u32; 2], tap: Option<[u32; 2]>) {
        let reach =
            |[x, y]: [u32; 2]| json!({ "type": "pointerMove", "x": x, "y": y, "duration": 0 });
        let [down, up] = ["pointerDown", "pointerUp"].map(|it| json!({ "type": it, "button": 0 }));
        let mut strokes = vec![reach(from), down.clone()];
        for step in 1..=4 {
            strokes.push(reach([0, 1].map(|axis| (from[axis] * (4 - step) + to[axis] * step) / 4)));
        }
        strokes.push(up.clone());
        if let Some(point) = tap {
            strokes.extend([json!({ "type": "pause", "duration": 200 }), reach(point), down, up]);
        }
        let touch = json!({ "pointerType": "touch" });
        let finger =
            json!({ "type": "pointer", "id": "finger", "parameters": touch, "actions": strokes });
        self.post("/actions", &json!({ "actions": [finger] }));
    }

    /// Runs the body of a function in the page, and gives what it returns.
    pub(crate) fn evaluate(&self, script: &str) -> Value {
        self.post("/execute/sync", &json!({ "script": script, "args": [] }))
    }

    /// Waits until an expression holds. Between two pages the driver may answer with an error.
    #[track_caller]
    pub(crate) fn wait_for(&self, expression: &str) {
        let script = format!("return document.readyState == 'complete' && Boolean({expression})");
        let request = json!({ "script": script, "args": [] });
        wait_until(expression, || self.send("/execute/sync", &request) == true);
    }

    #[track_caller]
    pub(crate) fn wait_for_text(&self, selector: &str, text: &str) {
        let element = format!("document.querySelector('{selector}')");
        self.wait_for(&format!("{element}?.textContent.includes({})", json!(text)));
    }

    /// Sends Chromium a command of the DevTools protocol.
    pub(crate) fn devtools(&self, command: &str, parameters: &Value) {
        self.post("/goog/cdp/execute", &json!({ "cmd": command, "params": parameters }));
    }

    /// Has Chromium act as a phone with a screen of this size.
    pub(crate) fn set_screen(&self, [width, height]: [u32; 2]) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", &screen);
    }

    pub(crate) fn set_preference(&self, name: &str, value: &str) {
        let features = json!({ "features": [{ "name": name, "value": value }] });
        self.devtools("Emulation.setEmulatedMedia", &features);
    }

    pub(crate) fn set_scripts(&self, are_on: bool) {
        self.devtools("Emulation.setScriptExecutionDisabled", &json!({ "value": !are_on }));
    }

    fn post(&self, path: &str, body: &Value) -> Value {
        let answer = self.send(path, body);
        assert!(answer.get("error").is_none(), "{path} {body}: {answer}");
        answer
    }

    fn send(&self, path: &str, body: &Value) -> Value {
        Run::of(self.request(path, body)).succeeds().json()["value"].take()
    }

    fn request(&self, path: &str, body: &Value) -> Command {
        let mut curl = curl(self.driver.port, &format!("{}{path}", self.session));
        curl.args(["--header", "Content-Type: application/json", "--data", &body.to_string()]);
        curl
    }
}

/// An X server, and its name.
pub(crate) fn start_display() -> (Server, String) {
    let mut xvfb = Command::new(require("Xvfb"));
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp"]).stderr(Stdio::null());
    let mut display = Server { child: xvfb.stdout(Stdio::piped()).spawn().unwrap(), port: 0 };
    let number = BufReader::new(display.child.stdout.take().unwrap()).lines().next();
    (display, format!(":{}", number.unwrap().unwrap()))
}

pub(crate) fn file_url(sandbox: &Sandbox, path: &str) -> String {
    format!("file://{}", sandbox.path(path).display())
}

impl Drop for Browser {
    /// The browser would outlive its driver, unless the session is ended first.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let script = "return [location.href, document.body.innerText]";
            let request = json!({ "script": script, "args": [] });
            let page = self.request("/execute/sync", &request).output().map(|reply| reply.stdout);
            eprintln!("The browser shows {}", String::from_utf8_lossy(&page.unwrap_or_default()));
        }
        curl(self.driver.port, &self.session).args(["--request", "DELETE"]).output().ok();
    }
}

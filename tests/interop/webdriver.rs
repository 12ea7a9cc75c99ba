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

pub(crate) struct Browser {
    driver: Server,
    /// The path of the session's commands.
    session: String,
    /// The X server, for a browser that cannot do without one.
    _display: Option<Server>,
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
        let mut xvfb = Command::new(require("Xvfb"));
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp"]).stderr(Stdio::null());
        let mut display = Server { child: xvfb.stdout(Stdio::piped()).spawn().unwrap(), port: 0 };
        let number = BufReader::new(display.child.stdout.take().unwrap()).lines().next();
        let driver = start(sandbox, |port| {
            let mut driver = Command::new(require("WebKitWebDriver"));
            driver.args(["--host=127.0.0.1", &format!("--port={port}")]);
            driver.env("DISPLAY", format!(":{}", number.unwrap().unwrap()));
            driver
        });
        Self::begin(driver, Some(display), &json!({}))
    }

    fn begin(driver: Server, display: Option<Server>, options: &Value) -> Self {
        let mut browser = Self { driver, session: "/session".into(), _display: display };
        let session = browser.post("", &json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    pub(crate) fn open(&self, url: &str) {
        // Otherwise an address that differs only after its # would load nothing.
        self.post("/url", &json!({ "url": "about:blank" }));
        self.post("/url", &json!({ "url": url }));
    }

    /// Presses the browser's own button: `back`, `forward` or `refresh`.
    pub(crate) fn navigate(&self, button: &str) {
        self.post(&format!("/{button}"), &json!({}));
    }

    /// Clicks the link or the button whose text begins so.
    pub(crate) fn click(&self, words: &str) {
        let path = format!("//*[self::a or self::button][starts-with(., '{words}')]");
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
                _ => letter.to_ascii_lowercase(),
            };
            strokes.push(json!({ "type": "keyDown", "value": key }));
            strokes.push(json!({ "type": "keyUp", "value": key }));
            strokes.push(json!({ "type": "pause", "duration": 20 }));
        }
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes });
        self.post("/actions", &json!({ "actions": [keyboard] }));
    }

    /// Draws a finger from one point of the screen to another.
    pub(crate) fn swipe(&self, from: [u32; 2], to: [u32; 2]) {
        let strokes = json!([
            { "type": "pointerMove", "x": from[0], "y": from[1] },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerMove", "x": to[0], "y": to[1], "duration": 50 },
            { "type": "pointerUp", "button": 0 },
        ]);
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
        let mut curl = curl(self.driver.port, &format!("{}{path}", self.session));
        curl.args(["--header", "Content-Type: application/json", "--data", &body.to_string()]);
        Run::of(curl).succeeds().json()["value"].take()
    }
}

pub(crate) fn file_url(sandbox: &Sandbox, path: &str) -> String {
    format!("file://{}", sandbox.path(path).display())
}

impl Drop for Browser {
    /// The browser would outlive its driver, unless the session is ended first.
    fn drop(&mut self) {
        curl(self.driver.port, &self.session).args(["--request", "DELETE"]).output().ok();
    }
}

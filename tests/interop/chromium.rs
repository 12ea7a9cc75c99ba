//! Drives headless Chromium through chromedriver, which speaks WebDriver: JSON over HTTP.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Run, Sandbox, Server};
use crate::curl::curl;
use crate::require;
use crate::starter::start;

/// Most of them keep it from calling home.
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --no-proxy-server \
    --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage";
/// The key under which WebDriver gives an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

pub(crate) struct Chromium {
    driver: Server,
    /// The path of the session's commands.
    session: String,
}

impl Chromium {
    pub(crate) fn start(sandbox: &Sandbox) -> Self {
        let driver = start(sandbox, |port| {
            let mut driver = Command::new(require("chromedriver"));
            driver.arg(format!("--port={port}"));
            driver
        });
        let mut chromium = Self { driver, session: "/session".into() };

        let profile = format!("--user-data-dir={}", sandbox.path("profile").display());
        let mut flags: Vec<&str> = FLAGS.split(' ').collect();
        flags.push(&profile);
        // Chromium will not start as root with its sandbox on.
        if rustix::process::geteuid().is_root() {
            flags.push("--no-sandbox");
        }
        let options =
            json!({ "goog:chromeOptions": { "binary": require("chromium"), "args": flags } });
        let session = chromium.post("", &json!({ "capabilities": { "alwaysMatch": options } }));
        chromium.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        chromium
    }

    pub(crate) fn open(&self, url: &str) {
        self.post("/url", &json!({ "url": url }));
    }

    /// Clicks the link whose text has these words.
    pub(crate) fn click(&self, words: &str) {
        let link = self.post("/element", &json!({ "using": "partial link text", "value": words }));
        self.post(&format!("/element/{}/click", link[ELEMENT].as_str().unwrap()), &json!({}));
    }

    pub(crate) fn press(&self, key: char) {
        let strokes =
            json!([{ "type": "keyDown", "value": key }, { "type": "keyUp", "value": key }]);
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes });
        self.post("/actions", &json!({ "actions": [keyboard] }));
    }

    /// Runs the body of a function in the page, and gives what it returns.
    pub(crate) fn evaluate(&self, script: &str) -> Value {
        self.post("/execute/sync", &json!({ "script": script, "args": [] }))
    }

    /// The page's address, once it has loaded. While a key's link is being followed the driver may
    /// answer with an error, and then there is none.
    pub(crate) fn loaded_url(&self) -> Option<String> {
        let script = "return document.readyState == 'complete' && location.href";
        let answer = self.send("/execute/sync", &json!({ "script": script, "args": [] }));
        answer.as_str().map(str::to_owned)
    }

    /// Sends a command of the DevTools protocol's Emulation domain.
    pub(crate) fn emulate(&self, command: &str, parameters: &Value) {
        let command = format!("Emulation.{command}");
        self.post("/goog/cdp/execute", &json!({ "cmd": command, "params": parameters }));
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

impl Drop for Chromium {
    /// The browser would outlive its driver, unless the session is ended first.
    fn drop(&mut self) {
        curl(self.driver.port, &self.session).args(["--request", "DELETE"]).output().ok();
    }
}

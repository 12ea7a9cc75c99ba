//! How soon a move shows in Chromium, on a slow host.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::measure::{self, Table};
use crate::{Result, slow_host};

const FLAGS: &str = "--headless --disable-gpu --no-first-run --no-proxy-server \
    --disable-background-networking --disable-component-update --enable-logging=stderr";

/// Plays MOVES in a frame, with time between them for the neighbours to come. A move has been
/// painted once two frames have begun since its page was put in.
const PLAYER: &str = r#"<!DOCTYPE html><iframe src="site/index.html" width="700" height="500"></iframe>
<script>
const KEYS = { N: "ArrowUp", E: "ArrowRight", S: "ArrowDown", W: "ArrowLeft", Z: "z" };
onload = async () => {
  const [game, times] = [frames[0], []];
  for (const letter of "MOVES") {
    await new Promise((resolve) => setTimeout(resolve, 700));
    const [before, start] = [game.document.querySelector("main"), performance.now()];
    game.dispatchEvent(new KeyboardEvent("keydown", { key: KEYS[letter] }));
    do await new Promise(requestAnimationFrame);
    while (before.isConnected && performance.now() - start < 5000);
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  console.log(`times [${game.document.title.startsWith("Solved") ? times : ""}]`);
};
</script>"#;

pub(crate) fn moves(table: &mut Table) -> Result {
    let scratch = tempfile::tempdir()?;
    let mut build = Command::new(env!("CARGO_BIN_EXE_warren"));
    build.args("build --no-project --seed bench --rules chase --dialect html --json -o".split(' '));
    let report: serde_json::Value =
        serde_json::from_slice(&build.arg(scratch.path().join("site")).output()?.stdout)?;
    let solution = report["solution"].as_str().ok_or("the build reported no solution")?;
    std::fs::write(scratch.path().join("player.html"), PLAYER.replace("MOVES", solution))?;

    let mut chromium = Command::new("chromium");
    chromium.args(FLAGS.split(' '));
    chromium.arg(format!("--user-data-dir={}", scratch.path().join("profile").display()));
    // Chromium will not start as root with its sandbox on.
    if rustix::process::geteuid().is_root() {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(slow_host::serve(scratch.path().to_owned())? + "player.html");
    let mut browser =
        chromium.stderr(Stdio::piped()).spawn().map_err(|error| format!("chromium: {error}"))?;
    let times = logged_times(browser.stderr.take().ok_or("chromium has no log")?);
    browser.kill()?;
    browser.wait()?;

    let times = times?;
    let slowest = times.iter().copied().reduce(f64::max).ok_or("the chase was not won")?;
    Table::figure("from a key to its move on the screen, median", measure::median(times), "ms");
    table.at_most("the slowest move of the game", slowest, "ms", 100.0);
    Ok(())
}

fn logged_times(log: impl std::io::Read) -> Result<Vec<f64>> {
    for line in BufReader::new(log).lines() {
        if let Some((_, rest)) = line?.split_once("\"times ") {
            return Ok(serde_json::from_str(rest.split('"').next().unwrap_or_default())?);
        }
    }
    Err("chromium ended before the game did".into())
}

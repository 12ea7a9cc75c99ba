//! `make interop`: real servers, rsync, lynx, browsers and tmux, all on the loopback interface.
#![expect(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod cleaning;
#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "the other suite uses the rest")]
mod common;
mod crawl;
mod curl;
mod daemon;
mod diagnoses;
mod faults;
mod feeds;
mod gemini;
mod nginx;
mod one_screen;
mod plain_rsync;
mod playing;
mod printing;
mod puzzles;
#[path = "../../benches/targets/slow_host.rs"]
mod slow_host;
mod starter;
mod terminal;
mod tmux;
mod uploads;
mod web_game;
mod web_input;
mod web_layout;
mod web_return;
mod webdriver;

/// Fails the test, with the command that installs the program, if that is missing.
fn require(program: &str) -> std::path::PathBuf {
    let path = std::env::var("PATH").unwrap() + ":/usr/sbin";
    std::env::split_paths(&path)
        .map(|directory| directory.join(program))
        .find(|path| path.is_file())
        .unwrap_or_else(|| match program {
            "phd" | "agate" => panic!("{program} is missing: cargo install --locked {program}"),
            "rrsync" => panic!("rrsync is missing: apt-get install rsync"),
            "chromedriver" => panic!("chromedriver is missing: apt-get install chromium-driver"),
            "WebKitWebDriver" => panic!("{program} is missing: apt-get install webkit2gtk-driver"),
            "sfeed_update" => panic!("{program} is missing: apt-get install sfeed"),
            "xmllint" => panic!("{program} is missing: apt-get install libxml2-utils"),
            "Xvfb" => panic!("Xvfb is missing: apt-get install xvfb"),
            "pdffonts" | "pdftotext" | "pdftoppm" => {
                panic!("{program} is missing: apt-get install poppler-utils")
            }
            "vnu" => panic!("vnu is missing: npm install --global vnu-jar"),
            "mototli" | "smolserve" | "jetforce" => {
                panic!("{program} is missing: pip install {program}")
            }
            _ => panic!("{program} is missing: apt-get install {program}"),
        })
}

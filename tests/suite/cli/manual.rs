//! The README and the manual say what the program does.

use std::path::Path;

use super::{COMMANDS, options_of};
use crate::common::{Run, SECRET, Sandbox};
use crate::site::shown;

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// What lies inside each fence of this language.
fn blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_readmes_commands_run() {
    let sandbox = Sandbox::new();
    let (readme, makefile) = (read("README.md"), read("Makefile"));
    let mut ran = 0;
    for line in blocks(&readme, "sh").concat().lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["warren", "play", ..] => drop(sandbox.shell(line).says("needs a terminal")),
            ["warren", ..] => {
                sandbox.shell(line).succeeds();
                ran += 1;
            }
            ["make", target, ..] => assert!(makefile.contains(&format!("\n{target}:")), "{line}"),
            _ => panic!("no test knows the README's `{line}`"),
        }
    }
    assert!(ran >= 3);
}

/// Runs a command of the guide, and gives what it prints. A command that needs rsync or never ends
/// gives nothing, and `make interop` runs those.
fn run_from_guide(sandbox: &Sandbox, line: &str, seed: &str) -> Option<String> {
    let words = shlex::split(line).unwrap();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // The first build has a fresh seed, and the guide shows the one that it got.
        ["warren", "build"] if !sandbox.path("warren.toml").exists() => {
            Some(sandbox.run(&format!("build --seed {seed}")).succeeds().stdout)
        }
        ["warren", "serve"] => {
            assert!(sandbox.serve("").fetch("/").contains("The Warren"));
            None
        }
        // With no rsync to run, it gets as far as to say so.
        ["warren", "upload", ..] => {
            let mut upload = sandbox.command(line.trim_start_matches("warren "));
            upload.env("PATH", "/none");
            Run::of(upload).exits(1).says("rsync, which is not installed");
            None
        }
        ["warren", "verify", ..] => {
            let server = sandbox.serve("");
            let here = format!("127.0.0.1:{}", server.port);
            let run = sandbox.shell(&format!("{} --rate 9999", line.replace("example.org", &here)));
            Some(run.succeeds().stdout.replace(&here, "example.org"))
        }
        ["warren", "build" | "init", ..] => Some(sandbox.shell(line).succeeds().stdout),
        _ => panic!("no test knows the guide's `{line}`"),
    }
}

/// The guide shows each command after `$ `, and then its output, with `...` for lines left out.
#[test]
fn the_guide_runs_in_order_and_prints_what_it_shows() {
    let (sandbox, guide) = (Sandbox::new(), read("docs/guide.md"));
    assert!(blocks(&guide, "sh")[0].starts_with("cargo install --locked --path .\n"));
    assert!(read(".ci/run").contains("cargo install --locked"));
    let seed = guide.split_once("--seed ").unwrap().1.split_once(' ').unwrap().0;

    let steps: Vec<&str> = guide.split("\n## ").skip(1).collect();
    assert_eq!(steps.len(), 5);
    for step in steps {
        for keys in blocks(step, "toml") {
            sandbox.write("warren.toml", sandbox.read("warren.toml") + keys);
        }
        for exchange in blocks(step, "console").concat().split("$ ").skip(1) {
            let (line, output) = exchange.split_once('\n').unwrap();
            let Some(printed) = run_from_guide(&sandbox, line, seed) else { continue };
            for part in output.split("...\n") {
                assert!(printed.contains(part), "`{line}` printed:\n{printed}\nand not:\n{part}");
            }
        }
    }
    let first_page = sandbox.read("out/gophermap");
    assert!(first_page.contains("The Cellar") && first_page.contains("The trapdoor shuts"));
}

#[test]
fn the_plain_rsync_command_is_the_one_that_scripts_get() {
    let sandbox = Sandbox::new();
    let mut build = sandbox.command("build --size 2x1 --json");
    build.env("PATH", "/none");
    let manual = read("docs/deploying.md").replace("\\\n        ", "");
    assert!(manual.contains(Run::of(build).succeeds().json()["rsync"].as_str().unwrap()));
}

/// Each page is introduced by a comment that gives its options and its room.
#[test]
fn the_pages_shown_are_real() {
    let sandbox = Sandbox::new();
    let manual = read("README.md") + &read("docs/playing.md");
    let samples: Vec<&str> = manual.split("<!-- page: ").skip(1).collect();
    assert!(samples.len() >= 5);
    assert!(samples[0].starts_with("--seed acorn at /"), "the README shows the default page");
    for sample in samples {
        let (options, room) = sample.split_once(" -->").unwrap().0.split_once(" at /").unwrap();
        sandbox.build(&format!("--base / {options}"));
        assert_eq!(
            blocks(sample, "text")[0],
            shown(&sandbox.read(&format!("out/{room}gophermap")))
        );
    }
}

#[test]
fn the_drawn_puzzle_is_the_examples_and_is_solved_as_shown() {
    let (sandbox, manual) = (Sandbox::new(), read("docs/authoring.md"));
    let [drawing, findings] = blocks(&manual, "text")[..] else { panic!("{manual}") };
    assert_eq!(drawing, read("docs/example/earth.txt"));
    sandbox.write("earth.txt", drawing);
    sandbox.run("show --maze earth.txt").succeeds().prints(findings);
    sandbox.write("warren.toml", blocks(&manual, "toml")[0]);
    assert_eq!(sandbox.build("")["levels"][1]["rules"], "ice");
}

#[test]
fn the_worked_season_runs_from_its_cron_line() {
    let (sandbox, manual) = (Sandbox::new(), read("docs/daily.md"));
    // In the past, so that the line has all of it to publish whenever this runs.
    let manual = manual.replace("\n   ", "\n").replace("2027-", "2021-");
    let [preparation, rehearsal] = blocks(&manual, "sh")[..] else { panic!("{manual}") };
    let secret = preparation.replace("openssl rand -base64 32", &format!("echo {SECRET}"));
    sandbox.shell(&secret).succeeds();
    sandbox.write("presents/warren.toml", blocks(&manual, "toml")[0]);
    sandbox.write("presents/pond.txt", read("docs/example/pond.txt"));
    let [list, show, _watch] = rehearsal.lines().collect::<Vec<_>>()[..] else { panic!() };
    let listed = sandbox.shell(&format!("cd presents && {list}")).succeeds().stdout;
    sandbox.shell(&format!("cd presents && {show}")).succeeds().prints("7x5 ice");
    assert!(!sandbox.path("public_gopher").exists());

    let (_, line) = blocks(&manual, "crontab")[0].split_once("$HOME/.local/bin/").unwrap();
    sandbox.shell(line).succeeds();
    sandbox.run("verify public_gopher/presents").succeeds().prints("is whole");
    let told = sandbox.read("public_gopher/presents/solutions.txt");
    let codes: Vec<&str> =
        told.lines().filter_map(|it| it.strip_prefix("  finish code ")).collect();
    assert!(codes.len() == 3 && codes.iter().all(|code| listed.contains(code)), "{listed}{told}");
}

#[test]
fn every_option_is_in_the_manual() {
    let (sandbox, manual) = (Sandbox::new(), read("docs/options.md"));
    for command in COMMANDS {
        for option in options_of(&sandbox, command) {
            let is_described =
                [" ", "`"].iter().any(|end| manual.contains(&format!("`{option}{end}")));
            assert!(is_described, "docs/options.md lacks {command} {option}");
        }
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_page_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = vec![root.join("README.md")];
    pages.extend(root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    let mut links = 0;
    for page in pages {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split_once(')').unwrap().0;
            if link.contains("://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            // A link may lead to a picture.
            let bytes =
                std::fs::read(target).unwrap_or_else(|_| panic!("{link} in {}", page.display()));
            let text = String::from_utf8_lossy(&bytes);
            let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
            let mut anchors = headings.map(|heading| {
                heading
                    .trim_start_matches('#')
                    .trim()
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', ',', '\''], "")
            });
            assert!(
                anchor.is_empty() || anchors.any(|known| known == anchor),
                "{link} in {}",
                page.display()
            );
            links += 1;
        }
    }
    assert!(links > 20);
}

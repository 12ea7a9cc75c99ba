//! The tests that need only Rust: of the library, and of the binary.
#![expect(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod architecture;
mod cli;
#[path = "../common/mod.rs"]
mod common;
mod maze;
mod oracle;
mod puzzle;
mod site;

use proptest::test_runner::{Config, RngSeed};

/// Compares with `snapshots/NAME.snap`.
#[track_caller]
fn snapshot(name: &str, text: &str) {
    // A web page names the version of its stylesheet and script, which each edit of those changes.
    let text = match text.split_once("warren.css?") {
        Some((_, rest)) => text.replace(&format!("?{}", &rest[..4]), "?VERSION"),
        None => text.to_owned(),
    };
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

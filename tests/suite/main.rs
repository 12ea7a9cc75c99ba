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
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

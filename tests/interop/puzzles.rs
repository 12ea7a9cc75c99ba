//! lynx plays each kind of puzzle on a real daemon.

use crate::common::{Sandbox, WON, solution};
use crate::daemon::{Daemon, upload};
use crate::playing::{follow_in_lynx, way_to};

const CAUGHT: &str = "The fox caught you";

#[test]
fn lynx_wins_each_kind_of_puzzle() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    for (name, options) in [
        ("ice", "--rules ice"),
        ("chase", "--rules chase"),
        ("keys", "--keys 2 --view fog"),
        ("ice-keys", "--rules ice --keys 2"),
        ("chase-keys", "--rules chase --keys 1"),
        ("burrows", "--with burrows --keys 1"),
        ("ice-extras", "--rules ice --with moss,snares,burrows --difficulty fiendish"),
        ("chase-extras", "--rules chase --with snares,burrows,two-foxes"),
    ] {
        let command = format!("build --seed acorn {options} --out {name} --base /{name}");
        let report = upload(&sandbox, &command, &format!("/{name}"));
        let last = follow_in_lynx(&sandbox, server.url(&format!("/{name}/")), solution(&report));
        assert!(last.contains(WON), "{last}");
    }
}

#[test]
fn lynx_can_be_caught_and_then_has_no_moves() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    upload(&sandbox, "build --seed acorn --rules chase", "");
    let moves = way_to(&sandbox, "gophermap", CAUGHT);
    let last = follow_in_lynx(&sandbox, server.url("/"), &moves);
    assert!(last.contains(CAUGHT) && last.contains("]Start again"), "{last}");
    for label in ["]North", "]East", "]South", "]West", "]Wait"] {
        assert!(!last.contains(label), "{last}");
    }
}

#[test]
fn lynx_plays_the_example_from_its_first_page_to_its_code() {
    let sandbox = Sandbox::new();
    let server = Daemon::Gophernicus.start(&sandbox);
    sandbox.write("warren.toml", include_str!("../../docs/example/warren.toml"));
    sandbox.write("earth.txt", include_str!("../../docs/example/earth.txt"));
    let report = upload(&sandbox, "build --out out --base /bakery", "/bakery");
    let mut moves = Vec::new();
    for level in report["levels"].as_array().unwrap() {
        moves.push(solution(level));
    }
    assert_eq!(moves.len(), 4);
    let last = follow_in_lynx(&sandbox, server.url("/bakery/"), &moves.join("D"));
    assert!(last.contains(WON) && last.contains(report["finish_code"].as_str().unwrap()), "{last}");
}

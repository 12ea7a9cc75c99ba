//! Lagrange sets each line of a Gopher menu in one of two sizes, and a map must not mix them.

use crate::common::Sandbox;

/// Of the runs that make it take a line for a drawing, these are the two that a map can have.
fn is_set_as_a_drawing(line: &str) -> bool {
    let draws = |run: &[u8]| run.iter().all(|symbol| b"_-|".contains(symbol));
    line.contains("   ") || line.as_bytes().windows(3).any(draws)
}

/// The lines of every map and view ahead in `out`, which are those with walls.
fn drawn_lines(sandbox: &Sandbox) -> Vec<String> {
    let mut lines = Vec::new();
    for path in sandbox.files("out").into_keys().filter(|path| path.ends_with("gophermap")) {
        for line in sandbox.read(&format!("out/{path}")).lines() {
            let text = line[1..].split('\t').next().unwrap();
            if line.starts_with('i') && text.contains(['|', '_', '+']) {
                lines.push(text.to_owned());
            }
        }
    }
    assert!(!lines.is_empty());
    lines
}

#[test]
fn every_line_of_a_map_is_set_as_a_drawing() {
    let sandbox = Sandbox::new();
    for style in ["classic", "compact"] {
        for game in [
            "--rules chase",
            "--rules ice --keys 2",
            "--rules ice --size 16x10",
            "--size 1x5",
            "--size 3x9 --trail",
            "--size 11x7 --stamp 42 --trail --window 3x3",
            "--size 8x5 --view fog --window 2x2",
            "--size 8x5 --view first-person --keys 1",
        ] {
            sandbox.build(&format!("--seed acorn --style {style} {game}"));
            for line in drawn_lines(&sandbox) {
                assert!(is_set_as_a_drawing(&line), "{style} {game}: {line:?}");
                assert!(line.trim_end().len() <= 67, "{style} {game}: {line:?}");
            }
        }
    }
}

#[test]
fn a_map_with_dots_is_so_even_where_a_daemon_trims_the_ends_of_lines() {
    let sandbox = Sandbox::new();
    for game in ["--rules chase", "--rules ice", "--rules chase --size 15x4 --difficulty raw"] {
        sandbox.build(&format!("--seed acorn {game}"));
        assert!(drawn_lines(&sandbox).iter().all(|line| is_set_as_a_drawing(line.trim_end())));
    }
}

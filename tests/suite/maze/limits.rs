//! Inputs and outputs that are too large, which are refused before they fill the memory.

use warren::maze::{Maze, ReadError};

use crate::common::Sandbox;

#[test]
fn a_text_with_too_many_lines_characters_or_letters_is_refused() {
    for text in [
        "#\n".repeat(1_000_001),
        "1,".repeat(500_001),
        "\u{1b}[255C".repeat(4000),
        ("\t".repeat(100_000) + "#\n").repeat(170),
    ] {
        assert_eq!(Maze::from_text(&text), Err(ReadError::TooMuchText));
    }
    let exits = format!("#{}#\n", "E".repeat(400)).repeat(300);
    let refusal = Maze::from_text(&exits).unwrap_err();
    assert!(refusal.to_string().contains("at most 100000 ends and pieces"), "{refusal}");
}

#[test]
fn what_would_not_fit_in_memory_is_refused_before_a_maze_is_made() {
    let sandbox = Sandbox::new();
    for (command, limit) in [
        ("export --size 5000x5000 --format svg --path", "at most 4000000 cells"),
        ("export --size 25000000x1 --format png", "at most 1000000 cells wide"),
        ("show --size 5000x5000 --annotate", "at most 4000000 cells"),
    ] {
        sandbox.run(command).exits(2).says(limit);
    }
}

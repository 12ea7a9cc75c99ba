//! Stamps and masks.

use proptest::prelude::*;
use warren::maze::{
    Algorithm, Cell, Deviation, Difficulty, Error, Mask, Maze, Recipe, Stamp, TextPosition,
};

use crate::oracle::{assert_valid, recipe};
use crate::{seeded, snapshot};

const HEART: &str = "#...#...#\n.........\n....#....\n#.......#\n##.....##\n####.####\n";

/// The solid cells, as a mask would draw them.
pub(super) fn solids(maze: &Maze) -> String {
    let row = |y| {
        (0..maze.size().width())
            .map(move |x| if maze.grid().is_solid(Cell::new(x, y)) { '#' } else { '.' })
    };
    (0..maze.size().height()).flat_map(|y| row(y).chain(['\n'])).collect()
}

fn stamped(text: &str, size: &str) -> Recipe {
    let mut recipe = recipe(size, 1, Algorithm::Prim, Difficulty::Raw);
    recipe.stamp = Some(text.parse().unwrap());
    recipe
}

#[test]
fn the_42_is_as_drawn_and_centred() {
    let rows = [
        ".........",
        ".#...###.",
        ".#.....#.",
        ".###.###.",
        "...#.#...",
        "...#.###.",
        ".........\n",
    ];
    assert_eq!(solids(&stamped("42", "9x7").generate().unwrap()), rows.join("\n"));
}

#[test]
fn every_character_has_its_own_shape_with_no_enclosed_hole() {
    let lines = [("0123456789", "41x7"), ("ABCDEFGHIJKLM", "56x7"), ("nopqrstuvwxyz", "57x7")].map(
        |(text, size)| {
            let maze = stamped(text, size).generate().unwrap();
            assert_eq!((assert_valid(&maze), maze.notes()), (0, &[][..]));
            solids(&maze)
        },
    );
    snapshot("stamp_font", &lines.concat());
    let shapes: std::collections::HashSet<String> = ('0'..='9')
        .chain('A'..='Z')
        .map(|text| solids(&stamped(&text.to_string(), "7x7").generate().unwrap()))
        .collect();
    assert_eq!(shapes.len(), 36);
}

#[test]
fn a_stamp_that_cannot_stand_is_left_out_with_a_note() {
    let note = |recipe: Recipe| recipe.generate().unwrap().notes().to_vec();
    assert!(matches!(note(stamped("42", "8x7"))[..], [Deviation::StampDoesNotFit { .. }]));
    let mut covered = stamped("42", "9x7");
    covered.entry = Some(Cell::new(1, 1));
    assert!(matches!(note(covered)[..], [Deviation::StampCoversEnd { .. }]));
    let mut split = stamped("I", "7x7");
    split.mask = "#######\n.......\n.......\n.......\n.......\n.......\n#######".parse().ok();
    assert!(matches!(note(split)[..], [Deviation::StampSplitsMask { .. }]));
}

#[test]
fn every_algorithm_and_difficulty_fills_a_mask_and_a_stamp() {
    for &algorithm in Algorithm::ALL {
        for (&difficulty, seed) in crate::oracle::UP_TO_HARD.iter().cycle().zip(0..12) {
            let mut recipe = recipe("20x12", seed, algorithm, difficulty);
            recipe.stamp = "80".parse().ok();
            assert_eq!(assert_valid(&recipe.generate().unwrap()), 0);

            (recipe.size, recipe.stamp, recipe.mask) = (None, None, HEART.parse().ok());
            let maze = recipe.generate().unwrap();
            assert_eq!((assert_valid(&maze), solids(&maze).as_str()), (0, HEART));
            assert_eq!((maze.entry(), maze.exit()), (Cell::new(1, 0), Cell::new(4, 5)));
        }
    }
}

#[test]
fn a_mask_stretches_but_does_not_shrink() {
    let mut recipe = recipe("4x4", 1, Algorithm::Prim, Difficulty::Raw);
    recipe.mask = "#.\n..".parse().ok();
    assert_eq!(solids(&recipe.generate().unwrap()), "##..\n##..\n....\n....\n");
    recipe.size = "4x1".parse().ok();
    assert!(matches!(recipe.generate(), Err(Error::MaskTooLarge { .. })));
}

#[test]
fn a_shape_with_one_maze_gets_it_from_a_random_walk_too() {
    // So long a corridor would use up the walk's budget, with a note.
    let lanes = format!("{0}.\n{1}.\n.{0}\n.{1}\n", ".".repeat(300), "#".repeat(300)).repeat(50);
    let mazes = [Algorithm::Prim, Algorithm::Wilson, Algorithm::AldousBroder].map(|algorithm| {
        let mut recipe = recipe("301x200", 1, algorithm, Difficulty::Raw);
        recipe.mask = Some(lanes.parse().unwrap());
        recipe.generate().unwrap()
    });
    assert!(mazes.iter().all(|maze| *maze == mazes[0] && maze.notes().is_empty()));
}

#[test]
fn an_x_is_solid_too() {
    assert_eq!(HEART.replace('#', "X").parse::<Mask>().unwrap(), HEART.parse().unwrap());
}

#[test]
fn a_bad_mask_is_refused_at_its_place() {
    let refusal = |text: &str| text.parse::<Mask>().unwrap_err();
    assert_eq!(
        refusal("..#.\n..#."),
        Error::MaskInPieces { cell: Cell::new(3, 0), first: Cell::new(0, 0) }
    );
    assert_eq!(refusal("...\n.."), Error::RaggedRow { line: 2, found: 2, width: 3 });
    assert!(matches!(
        refusal("..\n.o"),
        Error::Symbol { at: TextPosition { line: 2, column: 2, .. }, found: 'o', .. }
    ));
    assert_eq!([refusal(""), refusal("#.#")], [Error::EmptyMask, Error::EmptyMask]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_mask_or_stamp_is_refused_or_carved(mask in "([#.]{4}[\r\n ]\n?){0,5}|\\PC{0,20}", stamp in "[A-Z0-9 ]{0,2}|\\PC{0,3}") {
        let mut recipe = recipe("12x10", 1, Algorithm::Division, Difficulty::Easy);
        (recipe.mask, recipe.stamp) = (mask.parse().ok(), stamp.parse::<Stamp>().ok());
        match recipe.generate() {
            Ok(maze) => prop_assert_eq!(assert_valid(&maze), 0),
            Err(error) => prop_assert!(matches!(error, Error::MaskTooLarge { .. }), "{error}"),
        }
    }
}

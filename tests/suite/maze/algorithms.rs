//! Each algorithm makes a perfect maze, of its own kind, and the same one for ever.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;
use warren::maze::{Algorithm, Difficulty, Ends, Recipe};

use crate::oracle::{assert_valid, cells, recipe, ways};
use crate::{seeded, snapshot};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_maze_is_valid_perfect_and_solved_in_the_fewest_moves(
        width in 1..14_u32,
        height in 2..14_u32,
        seed in "\\PC{0,8}",
        algorithm in select(Algorithm::ALL),
        difficulty in select(crate::oracle::UP_TO_HARD),
    ) {
        let maze = recipe(&format!("{width}x{height}"), seed, algorithm, difficulty).generate().unwrap();
        prop_assert_eq!(assert_valid(&maze), 0);
        prop_assert_eq!(cells(&maze).len() as u32, width * height);
    }
}

#[test]
fn corridors_and_the_smallest_square_are_right() {
    for &algorithm in Algorithm::ALL {
        for (size, moves) in
            [("1x2", 1), ("2x1", 1), ("2x2", 2), ("1x9", 8), ("9x1", 8), ("100000x1", 99_999)]
        {
            let maze = recipe(size, 1, algorithm, Difficulty::Raw).generate().unwrap();
            let stats = maze.stats();
            assert_eq!(
                (stats.moves, stats.cells, stats.loops),
                (moves, maze.size().area(), 0),
                "{algorithm} {size}"
            );
            assert_eq!(maze.notes(), []);
        }
    }
}

/// The shares were measured with Daedalus, and Kruskal's with a plain implementation. Growing-tree
/// has no outside figure: it must lie well between the two algorithms that it mixes.
#[test]
fn each_algorithm_has_its_known_share_of_dead_ends() {
    for (name, percent, tolerance) in [
        ("backtracker", 10.0, 0.4),
        ("hunt-and-kill", 10.2, 0.4),
        ("growing-tree", 22.0, 5.0),
        ("division", 23.2, 0.4),
        ("binary-tree", 25.0, 0.4),
        ("sidewinder", 27.7, 0.4),
        ("wilson", 29.3, 0.4),
        ("aldous-broder", 29.3, 0.4),
        ("eller", 30.0, 0.7),
        ("kruskal", 30.6, 0.4),
        ("prim", 35.4, 0.4),
    ] {
        let dead_ends = |seed| {
            let maze =
                recipe("100x100", seed, name.parse().unwrap(), Difficulty::Raw).generate().unwrap();
            cells(&maze).into_iter().filter(|&cell| ways(&maze, cell).len() == 1).count() as u32
        };
        let share = f64::from((0..10).map(dead_ends).sum::<u32>()) / 1000.0;
        println!("{name}: {share:.1}%");
        assert!((share - percent).abs() < tolerance, "{name} has {share}% dead ends");
    }
}

/// A 3x3 grid has 192 spanning trees. With 191 degrees of freedom, chance passes 257 once in 1,000.
#[test]
fn the_random_walks_are_uniform_over_spanning_trees_and_prim_is_not() {
    let chi_squared = |algorithm| {
        let mut counts: HashMap<String, f64> = HashMap::new();
        for seed in 0..192 * 50 {
            *counts
                .entry(recipe("3x3", seed, algorithm, Difficulty::Raw).generate().unwrap().to_hex())
                .or_default() += 1.0;
        }
        let unseen = f64::from(192 - counts.len() as u32);
        counts.values().map(|count| (count - 50.0).powi(2) / 50.0).sum::<f64>() + unseen * 50.0
    };
    assert!(chi_squared(Algorithm::Wilson) < 257.0);
    assert!(chi_squared(Algorithm::AldousBroder) < 257.0);
    assert!(chi_squared(Algorithm::Prim) > 257.0);
}

#[test]
fn a_carving_plays_from_a_blank_grid_to_the_same_maze() {
    for &algorithm in Algorithm::ALL {
        let mut recipe = recipe("12x9", "carving", algorithm, Difficulty::Hard);
        (recipe.loops, recipe.stamp) = (30, "42".parse().ok());
        let (maze, mut carving) = recipe.carving().unwrap();
        assert_eq!(maze, recipe.generate().unwrap());
        let is_blank = maze.size().cells().all(|cell| carving.grid().is_solid(cell));
        assert_eq!(is_blank, algorithm != Algorithm::Division, "only division starts open");
        while carving.step().is_some() {}
        assert_eq!(carving.grid(), maze.grid(), "{algorithm}");
    }
}

/// These are a promise. If one changes, mend the code and not the snapshot.
#[test]
fn a_seed_gives_the_same_maze_in_every_release() {
    type Change = fn(&mut Recipe);
    let line = |name: String, recipe: &Recipe| {
        format!(
            "{name}: {}\n",
            recipe.generate().unwrap().to_hex().split_whitespace().collect::<Vec<_>>().join(" ")
        )
    };
    let mut goldens = String::new();
    for &algorithm in Algorithm::ALL {
        for &difficulty in crate::oracle::UP_TO_HARD {
            goldens += &line(
                format!("{algorithm} {difficulty}"),
                &recipe("9x7", "golden", algorithm, difficulty),
            );
        }
    }
    let changes: [(&str, Change); 8] = [
        ("default", |_| ()),
        ("min-steps", |recipe| recipe.min_steps = Some(150)),
        ("loops", |recipe| recipe.loops = 50),
        ("hard loops", |recipe| (recipe.loops, recipe.difficulty) = (100, Some(Difficulty::Hard))),
        ("stamp", |recipe| recipe.stamp = "42".parse().ok()),
        ("mask", |recipe| {
            (recipe.mask, recipe.size) = ("#..\n.#.\n...".parse().ok(), "9x9".parse().ok());
        }),
        ("longest", |recipe| recipe.ends = Some(Ends::Longest)),
        ("twistiest", |recipe| recipe.ends = Some(Ends::Twistiest)),
    ];
    for (name, change) in changes {
        let mut recipe = Recipe::seeded("göld ✓");
        change(&mut recipe);
        goldens += &line(name.to_owned(), &recipe);
    }
    snapshot("golden_mazes", &goldens);
}

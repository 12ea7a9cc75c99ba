//! The longest and the twistiest route, against all pairs.

use proptest::prelude::*;
use proptest::sample::select;
use warren::maze::{Algorithm, Difficulty, Direction, Ends};

use crate::oracle::{cells, recipe, routes};
use crate::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_pair_of_cells_has_a_longer_or_twistier_route(
        width in 1..7_u32, height in 2..7_u32, seed: u32, algorithm in select(Algorithm::ALL),
    ) {
        let maze = recipe(&format!("{width}x{height}"), seed, algorithm, Difficulty::Raw).generate().unwrap();
        let all: Vec<Vec<Direction>> = cells(&maze).into_iter().flat_map(|from| routes(&maze, from, None).into_values()).collect();
        let turns = |moves: &Vec<Direction>| moves.windows(2).filter(|pair| pair[0] != pair[1]).count() as u32;
        prop_assert_eq!(Some(maze.longest().moves().len()), all.iter().map(Vec::len).max());
        prop_assert_eq!(Some(maze.twistiest().turns()), all.iter().map(turns).max());
        for route in [maze.longest(), maze.twistiest()] {
            prop_assert_eq!(route.moves(), &routes(&maze, route.start(), None)[&route.end()]);
        }
    }

    #[test]
    fn ends_make_that_route_the_solution_with_or_without_loops(seed: u32, loops in select(&[0, 40][..])) {
        let mut recipe = recipe("9x7", seed, Algorithm::Kruskal, Difficulty::Raw);
        (recipe.ends, recipe.loops) = (Some(Ends::Longest), loops);
        let maze = recipe.generate().unwrap();
        prop_assert_eq!(maze.solve(), maze.longest());
        recipe.ends = Some(Ends::Twistiest);
        let maze = recipe.generate().unwrap();
        prop_assert_eq!(maze.solve(), maze.twistiest());
        (recipe.difficulty, recipe.min_steps, recipe.loops) = (None, Some(36), 0);
        let maze = recipe.generate().unwrap();
        prop_assert!(maze.solve() == maze.twistiest() && maze.stats().moves >= 36);
    }
}

//! Loops take their share of the dead ends, and leave the difficulty standing.

use proptest::prelude::*;
use proptest::sample::select;
use warren::maze::{Algorithm, Deviation, Difficulty};
use warren::puzzle::Plan;

use crate::oracle::{assert_hard_enough, assert_valid, recipe};
use crate::seeded;

#[test]
fn a_corridor_says_that_it_has_no_room_for_a_loop() {
    let mut recipe = recipe("9x1", 1, Algorithm::Prim, Difficulty::Raw);
    recipe.loops = 50;
    assert_eq!(recipe.generate().unwrap().notes(), [Deviation::NoLoops]);
}

#[test]
fn loops_open_in_every_part_of_a_maze_that_only_burrows_join() {
    let side_by_side = "\
+---+---+---+---+
| s   1 | 1     |
+   +---+---+   +
|       |     t |
+---+---+---+---+";
    let far_apart = "\
+---+---+---+---+---+
| s   1 |###| 1     |
+   +---+---+---+   +
|       |###|     t |
+---+---+---+---+---+";
    for drawing in [side_by_side, far_apart] {
        for percent in [1, 50, 100] {
            let mut plan = Plan::default();
            plan.maze.loops = percent;
            let puzzle = plan.read(drawing).unwrap();
            let opened = 4 - puzzle.maze().stats().dead_ends;
            assert!(opened * 100 >= 4 * u32::from(percent), "{percent}\n{drawing}");
            assert_eq!(puzzle.maze().notes(), [], "{percent}\n{drawing}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_share_is_opened_or_a_note_says_why_not(
        seed: u32,
        percent in 1..=100_u8,
        algorithm in select(Algorithm::ALL),
        (difficulty, fewest) in select(&[(Difficulty::Raw, 0), (Difficulty::Easy, 0), (Difficulty::Normal, 42), (Difficulty::Hard, 72)][..]),
    ) {
        let mut recipe = recipe("16x10", seed, algorithm, difficulty);
        let before = recipe.generate().unwrap().stats();
        recipe.loops = percent;
        let maze = recipe.generate().unwrap();
        let after = maze.stats();
        prop_assert_eq!(assert_valid(&maze), after.loops as usize);
        if difficulty != Difficulty::Raw {
            assert_hard_enough(&maze, fewest);
        }
        prop_assert!(difficulty != Difficulty::Hard || after.deep_forks >= before.deep_forks);

        let (share, opened) = ((before.dead_ends * u32::from(percent)).div_ceil(100), before.dead_ends - after.dead_ends);
        match maze.notes() {
            // The last wall may lie between two dead ends.
            [] => prop_assert!((share..=share + 1).contains(&opened)),
            notes => prop_assert_eq!(notes, [Deviation::FewLoops { wanted: share, opened }]),
        }
    }

    #[test]
    fn all_loops_give_what_a_maze_ing_asks_of_an_imperfect_maze(width in 3..20_u32, height in 2..20_u32, seed: u32) {
        let mut recipe = recipe(&format!("{width}x{height}"), seed, Algorithm::Backtracker, Difficulty::Raw);
        recipe.loops = 100;
        let maze = recipe.generate().unwrap();
        prop_assert!(assert_valid(&maze) >= 2);
        prop_assert!(maze.stats().dead_ends <= 2);
    }
}

//! What each grade of ice and the chase promises, as the simulator finds it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use warren::maze::{Cell, Difficulty};
use warren::puzzle::{MissedGoal, Puzzle, Rules};

use super::simulator::Game;
use super::{CAVE, GRADES, letters, mixed, plan, sized};
use crate::oracle;

/// The moves that it takes to reach the exit with no fox about.
fn shortest_walk(game: &Game) -> usize {
    let game = game.on_foot();
    let wins = game.explore().into_iter().filter(|(position, _)| game.is_won(position));
    wins.map(|(_, reach)| reach.moves).min().unwrap()
}

/// Whether any way of always moving nearer the exit wins. Where no move is nearer, the player
/// takes any that leaves them nearest and uncaught.
fn greed_wins(game: &Game, distance: impl Fn(Cell) -> usize) -> bool {
    let mut seen = HashSet::new();
    let mut pending = vec![game.start()];
    while let Some(position) = pending.pop() {
        if game.is_won(&position) {
            return true;
        }
        let mut choices: Vec<_> = game.moves(&position).into_iter().map(|(_, next)| next).collect();
        choices.retain(|next| !next.is_caught());
        let nearest = choices.iter().map(|next| distance(next.player)).min();
        for next in choices {
            let is_nearer = distance(next.player) < distance(position.player);
            if (is_nearer || Some(distance(next.player)) == nearest) && seen.insert(next.clone()) {
                pending.push(next);
            }
        }
    }
    false
}

/// Checks all that a grade promises, given its bands, and that the puzzle's own figures are true.
#[track_caller]
pub(super) fn assert_graded(
    puzzle: &Puzzle,
    grade: Difficulty,
    band: &RangeInclusive<usize>,
    pages: usize,
) {
    let game = Game::of(puzzle);
    let name = format!("{} {grade}, seed {}", game.rules, puzzle.maze().seed().unwrap());
    let distances = game.maze.distances();
    let (win, states) = (game.win().unwrap(), game.explore().len());
    let positions = game.replay(&letters(puzzle));
    let turns = || positions.windows(2).map(|pair| (&pair[0], &pair[1]));
    let away = turns().filter(|(from, to)| distances[&to.player] > distances[&from.player]).count();

    assert_eq!(puzzle.notes(), [], "{name}");
    assert_eq!(distances.len(), oracle::cells(puzzle.maze()).len(), "{name}: cells are cut off");
    assert!(game.is_won(&positions[win.moves]), "{name}: not a shortest solution");
    assert!(band.contains(&win.moves) && states <= pages, "{name}: {win:?}, {states} states");
    let figures = puzzle.figures();
    assert_eq!(
        [figures.moves, figures.states, figures.moves_away, figures.unwinnable],
        [win.moves, states, away, game.unwinnable()].map(|figure| figure as u32),
        "{name}"
    );
    for (key, _) in puzzle.board().locks() {
        assert!(game.without(key.letter()).win().is_none(), "{name}: key {key} is not needed");
    }
    if game.rules == Rules::Ice {
        assert_eq!(win.ways, 1, "{name}");
        let snared = game.explore().keys().filter(|position| position.is_caught()).count();
        assert!(
            figures.unwinnable as usize == snared || !game.keys().is_empty(),
            "{name}: there are traps"
        );
    } else {
        assert!(win.moves > shortest_walk(&game), "{name}: a shortest walk wins");
    }
    if grade == Difficulty::Easy {
        return;
    }
    let exit = game.maze.exit;
    let as_the_crow_flies =
        |cell: Cell| (cell.x.abs_diff(exit.x) + cell.y.abs_diff(exit.y)) as usize;
    assert!(away * 4 >= win.moves, "{name}: {away} moves away");
    assert!(!greed_wins(&game, |cell| distances[&cell]), "{name}");
    assert!(!greed_wins(&game, as_the_crow_flies), "{name}");
    if game.rules == Rules::Chase {
        let fox_turns =
            turns().filter(|(from, to)| !to.foxes.is_empty() && to.foxes != from.foxes).count();
        assert!(fox_turns * 3 >= win.moves, "{name}: the fox moves {fox_turns} times");
    }
}

/// Whether the first move is a choice, and the last trick comes within so many moves of the end.
fn is_pleasant(puzzle: &Puzzle, longest_walk_home: usize) -> bool {
    let game = Game::of(puzzle);
    let distances = game.maze.distances();
    let mut first_moves = game.moves(&game.start());
    first_moves.retain(|(letter, next)| *letter != 'Z' && !next.is_caught());
    let positions = game.replay(&letters(puzzle));
    let last_moves = positions.windows(2).rev();
    let walk_home =
        last_moves.take_while(|pair| distances[&pair[1].player] < distances[&pair[0].player]);
    first_moves.len() >= 2 && walk_home.count() <= longest_walk_home
}

fn assert_holds_on_200_seeds(rules: Rules, grade: Difficulty, band: RangeInclusive<usize>) {
    let (pages, longest_walk_home) = if grade == Difficulty::Hard { (480, 9) } else { (240, 5) };
    let cells = if rules == Rules::Ice { 12 * 8 } else { 8 * 6 };
    let (mut walls, mut pleasant) = (HashSet::new(), 0);
    for seed in 0..200 {
        let puzzle = plan(rules, grade, seed).generate().unwrap();
        assert_graded(&puzzle, grade, &band, pages);
        assert_eq!(oracle::cells(puzzle.maze()).len(), cells);
        assert!(walls.insert(puzzle.maze().to_hex()), "seed {seed} repeats a puzzle");
        pleasant += usize::from(is_pleasant(&puzzle, longest_walk_home));
    }
    assert!(pleasant >= 190, "only {pleasant} open with a choice and end with a trick");
}

#[test]
fn easy_ice_holds_on_200_seeds() {
    assert_holds_on_200_seeds(Rules::Ice, Difficulty::Easy, 8..=12);
}

#[test]
fn normal_ice_holds_on_200_seeds() {
    assert_holds_on_200_seeds(Rules::Ice, Difficulty::Normal, 16..=22);
}

#[test]
fn hard_ice_holds_on_200_seeds() {
    assert_holds_on_200_seeds(Rules::Ice, Difficulty::Hard, 28..=usize::MAX);
}

#[test]
fn an_easy_chase_holds_on_200_seeds() {
    assert_holds_on_200_seeds(Rules::Chase, Difficulty::Easy, 14..=22);
}

#[test]
fn a_normal_chase_holds_on_200_seeds() {
    assert_holds_on_200_seeds(Rules::Chase, Difficulty::Normal, 26..=38);
}

#[test]
fn a_hard_chase_holds_on_200_seeds() {
    assert_holds_on_200_seeds(Rules::Chase, Difficulty::Hard, 48..=usize::MAX);
}

/// Whether the solution makes use of a door while it is locked, to stop a slide or the fox.
fn has_helping_door(puzzle: &Puzzle) -> bool {
    let (game, solution) = (Game::of(puzzle), letters(puzzle));
    let positions = game.replay(&solution);
    for (key, _) in puzzle.board().locks() {
        let unlocked = game.without(key.door_letter());
        for turn in positions.windows(2) {
            if !unlocked.moves(&turn[0]).iter().any(|(_, next)| *next == turn[1]) {
                return true;
            }
        }
    }
    false
}

fn assert_holds_with_keys(rules: Rules, keys: u8, seeds: usize) {
    let bands = match rules {
        Rules::Ice => [8..=12, 16..=22, 28..=usize::MAX],
        _ => [14..=22, 26..=38, 48..=usize::MAX],
    };
    let mut helped = 0;
    for (grade, band) in GRADES.into_iter().zip(bands) {
        let pages = (usize::from(keys) + 1) * if grade == Difficulty::Hard { 480 } else { 240 };
        for seed in 0..seeds {
            let puzzle = mixed(rules, keys, grade, seed).generate().unwrap();
            assert_eq!(puzzle.board().locks().count(), usize::from(keys));
            assert_graded(&puzzle, grade, &band, pages);
            helped += usize::from(has_helping_door(&puzzle));
        }
    }
    assert!(helped * 10 >= 3 * seeds * 9, "a locked door helps in only {helped}");
}

#[test]
fn every_grade_holds_on_ice_with_keys() {
    for keys in 1..=3 {
        assert_holds_with_keys(Rules::Ice, keys, 100);
    }
}

/// These searches are the slowest, so the benchmark has the 100 seeds.
#[test]
fn every_grade_holds_in_a_chase_with_keys() {
    for keys in 1..=3 {
        assert_holds_with_keys(Rules::Chase, keys, 20);
    }
}

#[test]
fn greed_wins_some_easy_ice_so_the_greedy_player_is_no_straw_man() {
    let wins = (0..40).filter(|seed| {
        let game = Game::of(&plan(Rules::Ice, Difficulty::Easy, seed).generate().unwrap());
        let distances = game.maze.distances();
        greed_wins(&game, |cell| distances[&cell])
    });
    assert!(wins.count() > 0);
}

#[test]
fn the_bands_scale_with_the_size() {
    for (rules, size, grade, band, pages) in [
        (Rules::Ice, "7x5", Difficulty::Normal, 8..=12, 35),
        (Rules::Ice, "25x25", Difficulty::Easy, 18..=32, 625),
        (Rules::Ice, "25x25", Difficulty::Hard, 63..=usize::MAX, 625),
        (Rules::Chase, "6x5", Difficulty::Normal, 19..=28, 240),
        (Rules::Chase, "12x10", Difficulty::Normal, 39..=63, 600),
    ] {
        let puzzle = sized(plan(rules, grade, "acorn"), size).generate().unwrap();
        assert_graded(&puzzle, grade, &band, pages);
    }
}

#[test]
fn min_steps_replaces_the_band() {
    for (rules, grade, moves) in [
        (Rules::Ice, Difficulty::Easy, 25),
        (Rules::Ice, Difficulty::Hard, 10),
        (Rules::Chase, Difficulty::Normal, 44),
    ] {
        let mut plan = plan(rules, grade, "acorn");
        plan.maze.min_steps = Some(moves as u32);
        assert_graded(&plan.generate().unwrap(), grade, &(moves..=moves * 2), 480);
    }
}

#[test]
fn grades_hold_in_a_mask_round_a_stamp_and_between_given_ends() {
    for rules in [Rules::Ice, Rules::Chase] {
        for (grade, keys) in GRADES.into_iter().zip([0; 3]).chain([(Difficulty::Normal, 2)]) {
            let mut plan = mixed(rules, keys, grade, "acorn");
            plan.maze.mask = Some(CAVE.parse().unwrap());
            (plan.maze.entry, plan.maze.exit) = (Some(Cell::new(5, 2)), Some(Cell::new(1, 6)));
            let puzzle = plan.generate().unwrap();
            assert_graded(&puzzle, grade, &(6..=usize::MAX), 480 * (usize::from(keys) + 1));
            let maze = puzzle.maze();
            assert_eq!((Some(maze.entry()), Some(maze.exit())), (plan.maze.entry, plan.maze.exit));
            for (cell, symbol) in maze.size().cells().zip(CAVE.replace('\n', "").chars()) {
                assert_eq!(maze.grid().is_solid(cell), symbol == '#');
            }
        }
        let mut plan = sized(plan(rules, Difficulty::Normal, "acorn"), "11x9");
        plan.maze.stamp = Some("7".parse().unwrap());
        let puzzle = plan.generate().unwrap();
        assert_graded(&puzzle, Difficulty::Normal, &(16..=usize::MAX), 495);
        assert_eq!(oracle::cells(puzzle.maze()), oracle::cells(&plan.maze.generate().unwrap()));
        assert!(oracle::cells(puzzle.maze()).len() < 99);
    }
}

#[test]
fn raw_asks_only_that_the_puzzle_can_be_won() {
    for rules in [Rules::Ice, Rules::Chase] {
        let mut shortest = usize::MAX;
        for seed in 0..30 {
            let puzzle = plan(rules, Difficulty::Raw, seed).generate().unwrap();
            assert_eq!(puzzle.notes(), []);
            shortest = shortest.min(Game::of(&puzzle).win().unwrap().moves);
        }
        assert!(shortest < if rules == Rules::Ice { 8 } else { 14 });
    }
}

#[test]
fn even_a_raw_puzzle_needs_every_key() {
    for rules in [Rules::Ice, Rules::Chase] {
        for seed in 0..10 {
            let game = Game::of(&mixed(rules, 3, Difficulty::Raw, seed).generate().unwrap());
            assert!(game.win().is_some());
            assert!(['a', 'b', 'c'].iter().all(|&key| game.without(key).win().is_none()));
        }
    }
}

#[test]
fn a_small_grid_gets_its_best_puzzle_and_a_note() {
    let corridor = sized(plan(Rules::Ice, Difficulty::Hard, "acorn"), "9x1").generate().unwrap();
    assert_eq!(letters(&corridor), "E");
    assert!(matches!(
        corridor.notes(),
        [
            MissedGoal::FewMoves { wanted: 12, reached: 1, .. },
            MissedGoal::FewMovesAway,
            MissedGoal::GreedWins
        ]
    ));
    assert!(
        corridor.notes()[0]
            .to_string()
            .ends_with("dropped a solution of at least 12 moves (it has 1)")
    );

    let closet = sized(plan(Rules::Chase, Difficulty::Hard, "acorn"), "3x3").generate().unwrap();
    assert!(Game::of(&closet).win().is_some() && !closet.notes().is_empty());
}

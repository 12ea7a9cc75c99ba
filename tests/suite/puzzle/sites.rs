//! Every link of a puzzle's site, against the simulator.

use std::collections::{HashMap, HashSet, VecDeque};

use proptest::prelude::*;
use proptest::sample::select;
use warren::maze::{Cell, Difficulty};
use warren::puzzle::{Hint, Move, Plan, Puzzle, Rules};
use warren::site::{Dialect, Options, Site, Stride, Style, View};

use super::simulator::{Game, Position};
use super::{CAVE, GRADES, UP_TO_HARD, letters, mixed, plan, sized, with_keys};
use crate::common::links::{MOVES, room_behind};
use crate::common::{self, Sandbox, WON};

#[derive(Debug)]
struct Link {
    letter: char,
    label: String,
    address: String,
}

/// The label and the target of each link of a page.
fn raw_links(page: &str, dialect: Dialect) -> Vec<(&str, &str)> {
    let mut links = Vec::new();
    for line in page.lines() {
        let fields: Vec<&str> = line.split(['\t', '|']).collect();
        match dialect {
            Dialect::Gophermap if line.starts_with('1') => links.push((&fields[0][1..], fields[1])),
            Dialect::Gph if line.starts_with("[1|") => links.push((fields[1], fields[2])),
            Dialect::Gemini if line.starts_with("=> ") => {
                let (target, label) = line[3..].split_once(' ').unwrap();
                links.push((label, target));
            }
            Dialect::Html => {
                for anchor in line.split("href=\"").skip(1) {
                    let label = anchor.split(['>', '<']).nth(1).unwrap();
                    links.push((label, anchor.split('"').next().unwrap()));
                }
            }
            _ => {}
        }
    }
    links
}

fn moves_on(page: &str, address: &str, dialect: Dialect) -> Vec<Link> {
    let mut links = Vec::new();
    for (label, target) in raw_links(page, dialect) {
        if let Some(&(letter, _)) = MOVES.iter().find(|(_, name)| label.starts_with(name)) {
            let address = room_behind(address, target);
            links.push(Link { letter, label: label.to_owned(), address });
        }
    }
    links
}

/// Where a link should lead, and in how many moves. By forks it runs on along a corridor, to a
/// fork, a dead end, an end of the maze, a key's cell or a locked door.
fn far_end(game: &Game, from: &Position, letter: char, stride: Stride) -> (Position, usize) {
    let (mut behind, mut position, mut moves) = (from.player, game.play(from, letter).unwrap(), 1);
    while stride != Stride::Cell
        && game.maze.ways(position.player).len() == 2
        && ![game.maze.entry, game.maze.exit].contains(&position.player)
        && !game.letters.get(&position.player).is_some_and(char::is_ascii_lowercase)
    {
        let mut onward = game.moves(&position).into_iter().map(|(_, next)| next);
        let Some(next) = onward.find(|next| next.player != behind) else { break };
        (behind, position, moves) = (position.player, next, moves + 1);
    }
    (position, moves)
}

/// What a label should say of its length.
fn length(game: &Game, from: Cell, to: Cell, moves: usize) -> String {
    match (game.rules, moves) {
        (Rules::Ice, _) => format!("slide {} cell", from.x.abs_diff(to.x) + from.y.abs_diff(to.y)),
        (_, 1) => String::new(),
        _ => format!("{moves} moves"),
    }
}

/// Builds the site, and plays every link of it beside the simulator. Gives each position's address.
pub(super) fn assert_agrees(puzzle: &Puzzle, options: &Options) -> HashMap<Position, String> {
    let directory = tempfile::tempdir().unwrap();
    let report = Site::of_puzzle(puzzle, options).unwrap().build(&directory).unwrap();
    let files = common::files(directory.path());
    let file_name = match options.dialect {
        Dialect::Gophermap => "gophermap",
        Dialect::Gph => "index.gph",
        Dialect::Gemini => "index.gmi",
        _ => "index.html",
    };
    let read = |address: &str| {
        String::from_utf8(files[&format!("{address}{file_name}")].clone().unwrap()).unwrap()
    };
    let game = Game::of(puzzle);
    let target = format!("can be done in {} move", game.win().unwrap().moves);
    let mut addresses = HashMap::from([(game.start(), String::new())]);
    let mut queue = VecDeque::from([game.start()]);
    while let Some(position) = queue.pop_front() {
        let address = addresses[&position].clone();
        let page = read(&address);
        assert!(puzzle.board().is_plain() || page.contains(&target), "{page}");
        let has_moves = !game.moves(&position).is_empty();
        let is_stuck = !position.foxes.is_empty() && game.play(&position, 'Z').is_none();
        assert_eq!(page.contains("fox is stuck"), is_stuck && has_moves, "{page}");
        let is_over = game.is_won(&position) || position.is_caught();
        assert_eq!(page.contains("No move leads on"), !has_moves && !is_over, "{page}");
        assert_eq!(page.contains(WON), game.is_won(&position), "{position:?}\n{page}");
        for (catcher, words) in [('F', "The fox caught you"), ('!', "A snare caught you")] {
            let is_caught = position.caught_by == Some(catcher);
            assert_eq!(page.contains(words), is_caught, "{position:?}\n{page}");
        }

        let mut links = moves_on(&page, &address, options.dialect);
        links.sort_by_key(|link| MOVES.iter().position(|&(letter, _)| letter == link.letter));
        let offered: String = links.iter().map(|link| link.letter).collect();
        let allowed: String = game.moves(&position).iter().map(|(letter, _)| letter).collect();
        assert_eq!(offered, allowed, "{position:?}\n{page}");
        for link in links {
            let (next, moves) = far_end(&game, &position, link.letter, options.stride);
            let (_, entered) = game.play_in_full(&position, link.letter).unwrap();
            let reached = entered.last().copied().unwrap_or(position.player);
            assert!(link.label.contains(&length(&game, position.player, reached, moves)), "{page}");
            let known = addresses.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                link.address.clone()
            });
            assert_eq!(link.address, *known, "a position has two addresses:\n{page}");
        }
    }

    // Each page is of one position, and no page is left over.
    let mut reached: Vec<&str> = addresses.values().map(String::as_str).collect();
    let mut pages: Vec<&str> =
        files.keys().filter_map(|path| path.strip_suffix(file_name)).collect();
    let hint_pages = check_hints(&game, &addresses, options, read);
    pages.retain(|&address| address != "deep/" && !hint_pages.contains(address));
    reached.sort_unstable();
    pages.sort_unstable();
    assert_eq!(reached, pages);
    assert_eq!(report.pages as usize, pages.len());
    addresses
}

/// Follows the hints from every page: they win in the fewest moves, or say that nothing can. Gives the
/// addresses of their pages.
fn check_hints(
    game: &Game,
    addresses: &HashMap<Position, String>,
    options: &Options,
    read: impl Fn(&str) -> String,
) -> HashSet<String> {
    let to_win = game.moves_to_win();
    let mut hint_pages = HashSet::new();
    for (position, address) in addresses {
        let page = read(address);
        let link =
            raw_links(&page, options.dialect).into_iter().find(|(label, _)| *label == "Hint");
        let is_playing = !game.is_won(position) && !game.moves(position).is_empty();
        assert_eq!(link.is_some(), options.hints && is_playing, "{page}");
        let Some((_, target)) = link else { continue };
        let hint_address = room_behind(address, target);
        let hint = read(&hint_address);
        hint_pages.insert(hint_address);

        let says = |name: &str| hint.contains(&format!("Try {name}.").replace("Wait", "waiting"));
        if let Some(&(letter, _)) = MOVES.iter().find(|(_, name)| says(name)) {
            // Each hint gains as many moves as its link has, so together they win in the fewest.
            let (next, moves) = far_end(game, position, letter, options.stride);
            assert_eq!(to_win[&next] + moves, to_win[position], "{page}{hint}");
        } else {
            assert!(hint.contains("There is no way to win from here"), "{hint}");
            assert!(!to_win.contains_key(position), "{page}");
        }
    }
    assert!(hint_pages.len() <= 6);
    hint_pages
}

fn shaped(plan: Plan, (width, height): (u32, u32), is_masked: bool) -> Plan {
    if !is_masked {
        return sized(plan, &format!("{width}x{height}"));
    }
    let mut plan = plan;
    plan.maze.mask = Some(CAVE.parse().unwrap());
    plan
}

/// Any style and dialect, with a small window or none, and with waypoints and hints or without.
pub(super) fn any_options() -> impl Strategy<Value = Options> {
    let dialects = [Dialect::Gophermap, Dialect::Gph, Dialect::Gemini, Dialect::Html];
    let choices =
        (select(Style::ALL), select(dialects.to_vec()), select(vec![30, 250]), any::<bool>());
    let has_hints = prop::bool::weighted(0.75);
    (choices, has_hints).prop_map(|((style, dialect, max_selector, has_window), has_hints)| {
        let mut options = Options::default();
        options.hints = has_hints;
        (options.style, options.dialect, options.max_selector) = (style, dialect, max_selector);
        options.window = if has_window { "5x4" } else { "full" }.parse().unwrap();
        options
    })
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn every_link_of_ice_and_the_chase_is_a_move_of_the_game(
        rules in select(&[Rules::Ice, Rules::Chase][..]),
        (grade, seed) in (select(UP_TO_HARD), any::<u32>()),
        (size, is_masked) in ((5..11u32, 4..8u32), prop::bool::weighted(0.25)),
        options in any_options(),
    ) {
        let puzzle = shaped(plan(rules, grade, seed), size, is_masked).generate().unwrap();
        assert_agrees(&puzzle, &options);
    }

    #[test]
    fn every_link_with_keys_on_ice_and_in_the_chase_is_a_move_of_the_game(
        (rules, keys) in (select(&[Rules::Ice, Rules::Chase][..]), 1..=3u8),
        (grade, seed) in (select(UP_TO_HARD), any::<u32>()),
        (size, is_masked) in ((6..10u32, 5..7u32), prop::bool::weighted(0.25)),
        options in any_options(),
    ) {
        let puzzle = shaped(mixed(rules, keys, grade, seed), size, is_masked).generate().unwrap();
        assert_agrees(&puzzle, &options);
    }

    #[test]
    fn every_link_among_keys_and_doors_is_a_move_of_the_game(
        (keys, grade, seed) in (0..=5u8, select(UP_TO_HARD), any::<u32>()),
        (size, is_masked) in ((6..12u32, 5..9u32), prop::bool::weighted(0.25)),
        (loops, view, stride) in (select(&[0, 50u8][..]), select(View::ALL), select(Stride::ALL)),
        mut options in any_options(),
    ) {
        let mut plan = shaped(with_keys(keys, grade, seed), size, is_masked);
        plan.maze.loops = loops;
        (options.view, options.stride) = (view, stride);
        assert_agrees(&plan.generate().unwrap(), &options);
    }
}

#[test]
fn the_winning_address_spells_a_shortest_solution() {
    let mut options = Options::default();
    options.max_selector = 500;
    for grade in GRADES {
        for plan in [
            plan(Rules::Ice, grade, 1),
            plan(Rules::Chase, grade, 1),
            with_keys(2, grade, 1),
            mixed(Rules::Ice, 2, grade, 1),
            mixed(Rules::Chase, 1, grade, 1),
        ] {
            let puzzle = plan.generate().unwrap();
            let solution = letters(&puzzle);
            let win = Game::of(&puzzle).replay(&solution).pop().unwrap();
            assert_eq!(assert_agrees(&puzzle, &options)[&win], common::address(&solution));
        }
    }
}

#[test]
fn a_boards_own_hint_begins_a_shortest_way_from_every_state() {
    for plan in [mixed(Rules::Ice, 1, Difficulty::Easy, 1), plan(Rules::Chase, Difficulty::Easy, 1)]
    {
        let puzzle = plan.generate().unwrap();
        let (board, game) = (puzzle.board(), Game::of(&puzzle));
        let to_win = game.moves_to_win();
        let (mut pending, mut seen) = (vec![(board.start(), game.start())], HashSet::new());
        while let Some((state, position)) = pending.pop() {
            let after = |step: Move| game.play(&position, step.letter()).unwrap();
            match board.hint(state) {
                Some(Hint::Try(step)) => assert_eq!(to_win[&after(step)] + 1, to_win[&position]),
                Some(Hint::NoWay) => assert!(!to_win.contains_key(&position)),
                None => assert!(game.is_won(&position) || position.is_caught()),
            }
            for (step, next) in board.moves(state) {
                if seen.insert(next) {
                    pending.push((next, after(step)));
                }
            }
        }
    }
}

/// A link of a site, and where it would lead if door A were not there.
struct DoorLink {
    from: Position,
    link: Link,
    to: Position,
    through_the_door: Position,
}

/// Builds a sound site in `out`, and gives its addresses and each link that door A has a say in.
fn door_links(
    puzzle: &Puzzle,
    options: &Options,
    sandbox: &Sandbox,
) -> (HashMap<Position, String>, Vec<DoorLink>) {
    let (game, addresses) = (Game::of(puzzle), assert_agrees(puzzle, options));
    Site::of_puzzle(puzzle, options).unwrap().build(sandbox.path("out")).unwrap();
    sandbox.run("verify out").succeeds();
    let mut links = Vec::new();
    for (from, address) in &addresses {
        let page = sandbox.read(&format!("out/{address}gophermap"));
        for link in moves_on(&page, address, Dialect::Gophermap) {
            let to = game.play(from, link.letter).unwrap();
            let through_the_door = game.without('A').play(from, link.letter).unwrap();
            if to != through_the_door {
                links.push(DoorLink { from: from.clone(), link, to, through_the_door });
            }
        }
    }
    (addresses, links)
}

/// The walker finds this fault in the page while it is edited so.
fn assert_named(sandbox: &Sandbox, address: &str, [old, new]: [&str; 2], fault: &str) {
    let path = format!("out/{address}gophermap");
    let page = sandbox.read(&path);
    sandbox.edit(&path, old, new);
    sandbox.run("verify out").exits(1).prints(&format!("{path}: {fault}"));
    sandbox.write(&path, page);
}

#[test]
fn the_walker_fails_on_a_slide_through_a_locked_door() {
    let mut tried = 0;
    for seed in 0..8 {
        let puzzle = mixed(Rules::Ice, 1, Difficulty::Easy, seed).generate().unwrap();
        let (game, sandbox) = (Game::of(&puzzle), Sandbox::new());
        let (addresses, links) = door_links(&puzzle, &Options::default(), &sandbox);
        for DoorLink { from, link, to, through_the_door } in links {
            let Some(beyond) = addresses.get(&through_the_door) else { continue };
            // A link that passes by its own subdirectory is named without a thought of the rules.
            if link.address.starts_with(&addresses[&from]) {
                continue;
            }
            let [short, long] =
                [to, through_the_door].map(|end| length(&game, from.player, end.player, 1));
            let old = format!("{}\t/{}\n", link.label, link.address);
            let new = format!(
                "{}\t/{beyond}\n",
                link.label.replace("cells", "cell").replace(&short, &(long + "s"))
            );
            let way = link.label.split(' ').next().unwrap().to_lowercase();
            let fault = format!("its {way} link does not lead to the room that way");
            assert_named(&sandbox, &addresses[&from], [&old, &new], &fault);
            tried += 1;
        }
    }
    assert!(tried > 0);
}

#[test]
fn the_walker_fails_on_a_fox_behind_a_locked_door() {
    let puzzle = mixed(Rules::Chase, 1, Difficulty::Easy, "acorn").generate().unwrap();
    let sandbox = Sandbox::new();
    let (addresses, mut links) = door_links(&puzzle, &Options::default(), &sandbox);
    links.retain(|door| {
        let is_nested = door.link.address.len() == addresses[&door.from].len() + 2
            && door.link.address.starts_with(&addresses[&door.from]);
        is_nested && !door.through_the_door.is_caught()
    });
    assert!(!links.is_empty());
    for DoorLink { link, to, through_the_door, .. } in links {
        let page = sandbox.read(&format!("out/{}gophermap", link.address));
        let [held, free] = [to, through_the_door].map(|end| *end.foxes.first().unwrap());
        let moved = with_symbol(&with_symbol(&page, held, "."), free, "F");
        let fault = "its picture does not show this maze from this room";
        assert_named(&sandbox, &link.address, [&page, &moved], fault);
    }
}

/// A compact page with this in the middle of a cell of its map.
fn with_symbol(page: &str, cell: Cell, symbol: &str) -> String {
    let (row, _) = page.match_indices("i   |").nth(cell.y as usize).unwrap();
    let middle = row + "i   | ".len() + 4 * cell.x as usize;
    [&page[..middle], symbol, &page[middle + 1..]].concat()
}

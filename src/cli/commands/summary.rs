//! The parts of a report that `build` and `daily` share.

use indicatif::HumanBytes;
use warren::internal::{PAGE_HEIGHT, count};
use warren::maze::Maze;
use warren::puzzle::{Board, Figures, Puzzle, Rules};
use warren::site::Report;

pub(super) fn figures(puzzle: &Puzzle, report: &Report) -> String {
    puzzle_rows(puzzle) + &site_rows(report)
}

pub(super) fn puzzle_rows(puzzle: &Puzzle) -> String {
    if puzzle.board().is_plain() {
        return maze_rows(puzzle.maze());
    }
    let figures = puzzle.figures();
    row("rules", &rules(&puzzle.board(), figures)) + &row("solution", &solution(figures))
}

/// One of several levels, on one line.
pub(super) fn level_row(number: usize, puzzle: &Puzzle) -> String {
    let figures = puzzle.figures();
    let (size, rules) = (puzzle.maze().size(), rules(&puzzle.board(), figures));
    row(&format!("level {number}"), &format!("{size} {rules}; {}", solution(figures)))
}

fn rules(board: &Board<'_>, figures: Figures) -> String {
    let (rules, keys) = (board.rules(), board.locks().count() as u64);
    let mut parts = Vec::new();
    if keys > 0 {
        parts.push(count(keys, "key"));
    }
    if rules == Rules::Chase || figures.unwinnable > 0 {
        parts.push(format!("{} that cannot win", count(figures.unwinnable, "page")));
    }
    if parts.is_empty() {
        rules.to_string()
    } else {
        format!("{rules}, with {}", parts.join(" and "))
    }
}

fn solution(figures: Figures) -> String {
    match figures.moves_away {
        0 => count(figures.moves, "move"),
        away => format!("{}, {away} of them away from the exit", count(figures.moves, "move")),
    }
}

fn maze_rows(maze: &Maze) -> String {
    let stats = maze.stats();
    let solution = counts([(stats.moves, "move"), (stats.turns, "turn"), (stats.forks, "fork")]);
    let cells =
        counts([(stats.cells, "cell"), (stats.dead_ends, "dead end"), (stats.loops, "loop")]);
    let effort = stats.effort.map(|effort| format!(", effort {effort}")).unwrap_or_default();
    row("solution", &format!("{solution} ({} deep)", stats.deep_forks))
        + &row("maze", &format!("{cells}{effort}"))
}

pub(super) fn site_rows(report: &Report) -> String {
    let entries = counts([
        (report.pages.into(), "page"),
        (report.files, "file"),
        (report.directories, "directory"),
    ]);
    let blocks = count(report.blocks, "disk block");
    let on_disk = HumanBytes(report.blocks * report.block_size);
    let waypoints = match report.waypoints {
        0 => String::new(),
        waypoints => format!(", with {}", count(waypoints, "waypoint")),
    };
    row("site", &entries)
        + &row("size", &format!("{} bytes, in {blocks} ({on_disk})", report.bytes))
        + &row("longest selector", &format!("{} bytes{waypoints}", report.longest_selector))
        + &height_row(report)
}

/// Says so if players of a classic site would have to scroll.
fn height_row(report: &Report) -> String {
    let Some(lines) = report.classic_lines.filter(|&lines| lines > PAGE_HEIGHT) else {
        return String::new();
    };
    let height = format!("{lines} lines, and a 24-line client shows {PAGE_HEIGHT}");
    row("height", &format!("{height}: try --style compact"))
}

pub(super) fn row(name: &str, value: &str) -> String {
    format!("  {name:18}{value}\n")
}

fn counts<T: Into<u64>, const N: usize>(counts: [(T, &str); N]) -> String {
    counts.map(|(number, noun)| count(number, noun)).join(", ")
}

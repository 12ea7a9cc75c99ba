//! A puzzle's and a site's figures in words, for the commands that report them.

use indicatif::HumanBytes;
use warren::internal::{and_list, count};
use warren::maze::{Difficulty, Maze, Stats};
use warren::puzzle::{Board, Figures, PieceRole, Puzzle, Role, Rules};
use warren::site::{Outcome, Report};

use crate::cli::invocation::{Output, Series, memory};
use crate::cli::settings::Layer;
use crate::cli::{console, json};

/// An output, with the figures of the site that was built for it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Built<'a> {
    pub(super) output: &'a Output,
    pub(super) report: Report,
}

/// The directories of some outputs: `a`, `a and b`, `a, b and c`.
pub(super) fn places<'a>(outputs: impl Iterator<Item = &'a Output>) -> String {
    and_list(&outputs.map(|it| it.directory.to_string_lossy()).collect::<Vec<_>>())
}

/// A dry run is made for its figures, so it reports more of them than a build does.
fn is_dry_run(sites: &[Built<'_>]) -> bool {
    sites.iter().any(|site| site.report.outcome == Outcome::DryRun)
}

/// What a report tells of the one puzzle of these sites.
pub(super) fn built_puzzle_rows(puzzle: &Puzzle, sites: &[Built<'_>]) -> String {
    if puzzle.board().is_plain() && !is_dry_run(sites) {
        return row("solution", &count(puzzle.solve().len() as u64, "move"));
    }
    puzzle_rows(puzzle)
}

/// The rows of a lone puzzle, or a row for each of several. `level 2.3` is the third of the second level.
pub(super) fn levels_rows(levels: &[Series<'_>]) -> String {
    if let [Series { puzzles, .. }] = levels
        && let [only] = &puzzles[..]
    {
        return puzzle_rows(only);
    }
    let mut rows = String::new();
    for Series { source, puzzles } in levels {
        for (puzzle, place) in puzzles.iter().zip(1..) {
            let place = if puzzles.len() > 1 { format!(".{place}") } else { String::new() };
            rows += &level_rows(&format!("level {}{place}", source.number()), puzzle);
        }
    }
    rows
}

fn level_rows(name: &str, puzzle: &Puzzle) -> String {
    let figures = puzzle.figures();
    let game = format!("{} {}", puzzle.maze().size(), rules(&puzzle.board(), figures));
    let solution = solution(figures);
    let together = row(name, &format!("{game}; {solution}"));
    // A terminal would break a longer line in the middle of a word.
    let fits = together.trim_end().len() <= 80;
    let rows = if fits { together } else { row(name, &game) + &row("", &solution) };
    rows + &review_rows(puzzle)
}

fn puzzle_rows(puzzle: &Puzzle) -> String {
    if puzzle.board().is_plain() {
        return maze_rows(puzzle.maze());
    }
    let figures = puzzle.figures();
    row("rules", &rules(&puzzle.board(), figures))
        + &row("solution", &solution(figures))
        + &review_rows(puzzle)
}

/// The figures by which one maze is chosen over another, in lines that fit a terminal.
pub(super) fn figures(puzzle: &Puzzle) -> String {
    let (maze, board) = (puzzle.maze(), puzzle.board());
    let name = format!("{} {}", maze.size(), board.rules());
    if board.is_plain() {
        let stats = maze.stats();
        let effort = match stats.effort {
            Some(effort) => format!("effort {effort}"),
            None => count(stats.loops, "loop"),
        };
        return format!(
            "{name}: {}, {}, {effort}",
            route(&stats),
            count(stats.dead_ends, "dead end")
        );
    }
    let Figures { moves, moves_away, unwinnable, false_steps, .. } = puzzle.figures();
    let mut line = format!("{name}: {}, {moves_away} away from the exit", count(moves, "move"));
    if unwinnable > 0 {
        line = format!("{line}, {} that cannot win", count(unwinnable, "page"));
    }
    format!("{line}\nA player who only tries makes {}.", count(false_steps, "false step"))
}

/// The line that gives a level this maze, unless it was read.
pub(super) fn seed_line(maze: &Maze) -> Option<String> {
    Some(format!("seed = {}", toml::Value::from(maze.seed()?.as_str())))
}

/// What the solver finds of a puzzle that was read, a sentence a line. `wanted` is the difficulty that
/// was asked for.
pub(super) fn review(puzzle: &Puzzle, wanted: Option<Difficulty>) -> Vec<String> {
    let Some(review) = json::review_if_read(puzzle) else { return Vec::new() };
    let mut lines = vec![match review.shortest_solutions {
        1 => "The shortest solution is the only one of its length.".to_owned(),
        u32::MAX => "There are billions of shortest solutions.".to_owned(),
        several => format!("There are {several} shortest solutions."),
    }];
    lines.push(format!("Its grade is {}.", review.grade));
    if let Some(grade) = wanted.or(review.next_grade) {
        for lack in puzzle.lacks(grade, None) {
            lines.push(format!("For {grade} it lacks {lack}."));
        }
    }
    lines.extend(puzzle.roles().into_iter().map(role));
    lines
}

fn role(PieceRole { cell, mark, role, .. }: PieceRole) -> String {
    let verdict = match role {
        Role::Needed { moves_without: None } => "needed".to_owned(),
        Role::Needed { moves_without: Some(moves) } => {
            format!("needed: without it, a win takes {}", count(moves, "move"))
        }
        Role::Trap => "a trap: it is not needed, and to meet it can lose the game".to_owned(),
        Role::Idle => "idle: it is not needed for the fewest moves".to_owned(),
    };
    format!("{} is {verdict}.", mark.name_at(cell))
}

fn review_rows(puzzle: &Puzzle) -> String {
    review(puzzle, None).iter().map(|line| row("", line)).collect()
}

fn rules(board: &Board<'_>, figures: Figures) -> String {
    let (rules, mut parts) = (board.rules(), board.pieces_in_words());
    if rules == Rules::Chase || figures.unwinnable > 0 {
        parts.push(format!("{} that cannot win", count(figures.unwinnable, "page")));
    }
    if parts.is_empty() { rules.to_string() } else { format!("{rules}, with {}", and_list(&parts)) }
}

fn solution(figures: Figures) -> String {
    let mut words = count(figures.moves, "move");
    if figures.moves_away > 0 {
        words = format!("{words}, {} of them away from the exit", figures.moves_away);
    }
    if figures.false_steps > 0 {
        words = format!("{words}; {}", count(figures.false_steps, "false step"));
    }
    words
}

fn maze_rows(maze: &Maze) -> String {
    let stats = maze.stats();
    let cells =
        counts([(stats.cells, "cell"), (stats.dead_ends, "dead end"), (stats.loops, "loop")]);
    let effort = stats.effort.map(|effort| format!(", effort {effort}")).unwrap_or_default();
    row("solution", &route(&stats)) + &row("maze", &format!("{cells}{effort}"))
}

fn route(stats: &Stats) -> String {
    let route = counts([(stats.moves, "move"), (stats.turns, "turn"), (stats.forks, "fork")]);
    format!("{route} ({} deep)", stats.deep_forks)
}

/// What the sites would take, if they were not written.
pub(super) fn dry_run_rows(sites: &[Built<'_>]) -> String {
    let mut rows = String::new();
    if !is_dry_run(sites) {
        return rows;
    }
    for Built { output, report } in sites {
        let name =
            if sites.len() == 1 { "site".into() } else { output.directory.to_string_lossy() };
        let entries = counts([
            (report.pages.into(), "page"),
            (report.files, "file"),
            (report.directories, "directory"),
        ]);
        let on_disk = HumanBytes(report.blocks * report.block_size);
        let blocks = count(report.blocks, "disk block");
        let waypoints = match report.waypoints {
            0 => String::new(),
            waypoints => format!(", with {}", count(waypoints, "waypoint")),
        };
        rows += &row(&name, &entries);
        rows += &row("size", &format!("{} bytes, in {blocks} ({on_disk})", report.bytes));
        rows += &row("longest selector", &format!("{} bytes{waypoints}", report.longest_selector));
    }
    rows
}

/// Tells which settings an output has taken from its directory, and how to change them.
pub(super) fn recalled_lines(output: &Output, recalled: &Layer) -> String {
    let (mut kept, mut changes) = (Vec::new(), Vec::new());
    for argument in recalled.iter() {
        kept.extend(argument.words());
        changes.push(memory::way_to_change(argument));
    }
    if kept.is_empty() {
        return String::new();
    }
    let (place, kept) = (output.directory.display(), console::command_line(kept));
    format!(
        "Kept from the last run in {place}: {kept}\n  To change that, give {}.\n",
        changes.join(", or ")
    )
}

pub(super) fn row(name: &str, value: &str) -> String {
    format!("  {name:16}  {value}\n")
}

fn counts<T: Into<u64>, const N: usize>(counts: [(T, &str); N]) -> String {
    counts.map(|(number, noun)| count(number, noun)).join(", ")
}

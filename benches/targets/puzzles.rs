//! The worst time that the search for a puzzle takes, and what a booklet adds to it.

use std::process::{Command, Stdio};

use warren::maze::Difficulty;
use warren::puzzle::{Plan, Rules};

use crate::Result;
use crate::measure::{Table, race, run, seconds, user_seconds, warren};

const GRADES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
const GAMES: [(&str, Rules, u8); 9] = [
    ("ice", Rules::Ice, 0),
    ("chase", Rules::Chase, 0),
    ("five keys", Rules::Walk, 5),
    ("ice, one key", Rules::Ice, 1),
    ("ice, two keys", Rules::Ice, 2),
    ("ice, three keys", Rules::Ice, 3),
    ("chase, one key", Rules::Chase, 1),
    ("chase, two keys", Rules::Chase, 2),
    ("chase, three keys", Rules::Chase, 3),
];

pub(crate) fn search(table: &mut Table) -> Result {
    for (name, rules, keys) in GAMES {
        // A chase with keys misses its grades at 25x25, which docs/puzzles.md gives as a limit.
        let large = if rules == Rules::Chase && keys > 0 { "14x14" } else { "25x25" };
        for (size, seeds, limit) in [(None, 100, 1.0), (Some(large), 6, 10.0)] {
            let mut plan = Plan::default();
            (plan.rules, plan.keys) = (rules, keys);
            plan.maze.size = size.map(str::parse).transpose()?;
            let name = format!("{name} at {}, {seeds} seeds a grade", plan.final_size());
            let (worst, below_grade) = worst_of(plan, &GRADES, seeds)?;
            table.at_most(&format!("{name}: worst"), worst, "s", limit);
            table.at_most(&format!("{name}: below grade"), below_grade.into(), "", 0.0);
        }
    }
    Ok(())
}

/// At the default size. A fiendish puzzle that misses its floor is below its grade.
pub(crate) fn extras(table: &mut Table) -> Result {
    for (rules, with) in [
        (Rules::Ice, "none"),
        (Rules::Ice, "moss"),
        (Rules::Ice, "snares"),
        (Rules::Ice, "burrows"),
        (Rules::Chase, "none"),
        (Rules::Chase, "snares"),
        (Rules::Chase, "burrows"),
        (Rules::Chase, "two-foxes"),
    ] {
        let mut plan = Plan::default();
        (plan.rules, plan.with) = (rules, with.parse()?);
        for (name, grades, limit) in
            [("easy to hard", &GRADES[..], 1.0), ("fiendish", &[Difficulty::Fiendish], 3.0)]
        {
            let name = format!("{rules} with {with}, {name}, 100 seeds");
            let (worst, below_grade) = worst_of(plan.clone(), grades, 100)?;
            table.at_most(&format!("{name}: worst"), worst, "s", limit);
            table.at_most(&format!("{name}: below grade"), below_grade.into(), "", 0.0);
        }
    }
    Ok(())
}

fn export(options: &str) -> Command {
    let mut export = warren(&format!("export --no-project --seed 1 {options}"));
    export.stderr(Stdio::null());
    export
}

/// A text export makes the same puzzles, and takes no time to draw them.
pub(crate) fn booklet(table: &mut Table) -> Result {
    for rules in ["ice", "chase"] {
        let [text, pdf] = race(9, |contender| {
            let format = ["text", "pdf"][contender];
            seconds(|| run(&mut export(&format!("--count 100 --rules {rules} --format {format}"))))
        })?;
        Table::figure(&format!("100 puzzles, {rules}: as a PDF"), pdf, "s");
        table.at_most(&format!("100 puzzles, {rules}: PDF / text"), pdf / text, "x", 1.2);
    }
    Ok(())
}

/// The floor is the work of the searches alone, shared evenly between two cores.
pub(crate) fn hard_chases(table: &mut Table) -> Result {
    let options = "--count 200 --rules chase --difficulty hard --format";
    let cores = if std::thread::available_parallelism()?.get() > 1 { 2.0 } else { 1.0 };
    let [searches, booklet] = race(3, |contender| match contender {
        0 => user_seconds(&mut export(&format!("{options} text"))),
        _ => seconds(|| run(&mut export(&format!("{options} pdf")))),
    })?;
    Table::figure("200 hard chases as a booklet", booklet, "s");
    table.at_most("the same against its floor", booklet / (searches / cores), "x", 1.25);
    Ok(())
}

/// The seconds of the slowest search, and how many puzzles lack a part of their grade.
fn worst_of(mut plan: Plan, grades: &[Difficulty], seeds: u32) -> Result<(f64, u32)> {
    let (mut worst, mut below_grade) = (0.0_f64, 0);
    for &grade in grades {
        for seed in 0..seeds {
            (plan.maze.difficulty, plan.maze.seed) = (Some(grade), Some(seed.to_string().into()));
            worst = worst.max(seconds(|| {
                below_grade += u32::from(!plan.generate()?.notes().is_empty());
                Ok(())
            })?);
        }
    }
    Ok((worst, below_grade))
}

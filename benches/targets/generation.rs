//! Carving beside the fastest other crates, and the time that difficulty takes.

use std::hint::black_box;
use std::process::Command;

use rand_08::SeedableRng;
use warren::maze::{Algorithm, Difficulty, Recipe};

use crate::Result;
use crate::measure::{self, Table, seconds};

/// The argument that makes the benchmark carve one maze and print its own peak memory.
pub(crate) const ALONE: &str = "carve-alone";

fn recipe(size: &str, seed: u32, algorithm: Algorithm) -> Result<Recipe> {
    let mut recipe = Recipe::seeded(seed.to_string());
    recipe.size = Some(size.parse()?);
    recipe.algorithm = Some(algorithm);
    Ok(recipe)
}

fn carve(algorithm: Algorithm) -> Result {
    let mut recipe = recipe("1000x1000", 1, algorithm)?;
    recipe.difficulty = Some(Difficulty::Raw);
    black_box(recipe.generate()?);
    Ok(())
}

/// Its walls are tiles too, so 2001 tiles are 1000 cells. It gets rand's fastest generator.
fn irrgarten() -> Result {
    black_box(
        irrgarten::Maze::new(2001, 2001)?.generate(&mut rand_08::rngs::SmallRng::seed_from_u64(1)),
    );
    Ok(())
}

pub(crate) fn alone(algorithm: &str) -> Result {
    carve(algorithm.parse()?)?;
    println!("{}", measure::resident_peak("self").ok_or("no /proc to read memory from")?);
    Ok(())
}

pub(crate) fn against_peers(table: &mut Table) -> Result {
    let [backtracker, irrgarten, prim, amaze] = measure::race(15, |contender| {
        seconds(|| match contender {
            0 => carve(Algorithm::Backtracker),
            1 => irrgarten(),
            2 => carve(Algorithm::Prim),
            _ => {
                black_box(amaze::generators::Prim4::new_from_seed(1).generate(1000, 1000));
                Ok(())
            }
        })
    })?;
    for (algorithm, ours, peer, theirs, target) in [
        (Algorithm::Backtracker, backtracker, "irrgarten 0.1.1", irrgarten, 3.0),
        (Algorithm::Prim, prim, "amaze 0.4.1", amaze, 4.0),
    ] {
        Table::figure(&format!("{algorithm}, 1000x1000, raw"), ours * 1000.0, "ms");
        Table::figure(peer, theirs * 1000.0, "ms");
        table.at_least(&format!("{algorithm} speed against {peer}"), theirs / ours, "x", target);
        let printed =
            Command::new(std::env::current_exe()?).args([ALONE, algorithm.name()]).output()?.stdout;
        table.at_most(
            &format!("{algorithm} peak memory, whole process"),
            String::from_utf8(printed)?.trim().parse()?,
            "MiB",
            8.0,
        );
    }
    Ok(())
}

/// Each figure is the worst of all algorithms and seeds.
pub(crate) fn difficulty(table: &mut Table) -> Result {
    let cases = [
        ("16x10", Difficulty::Normal, Some(120), 200, 1.0),
        ("25x25", Difficulty::Normal, Some(400), 100, 1.0),
        ("100x100", Difficulty::Normal, Some(5000), 20, 1.0),
        ("1000x1000", Difficulty::Normal, None, 2, 5.0),
        ("1000x1000", Difficulty::Hard, None, 2, 5.0),
    ];
    for (size, difficulty, min_steps, seeds, target) in cases {
        let mut worst = 0.0_f64;
        for &algorithm in Algorithm::ALL {
            for seed in 0..seeds {
                let mut recipe = recipe(size, seed, algorithm)?;
                (recipe.difficulty, recipe.min_steps) = (Some(difficulty), min_steps);
                worst = worst.max(seconds(|| match recipe.generate()?.notes() {
                    [] => Ok(()),
                    [note, ..] => Err(format!("{recipe:?}: {note}").into()),
                })?);
            }
        }
        let goal = min_steps.map_or(difficulty.to_string(), |moves| format!("{moves} moves"));
        table.at_most(&format!("{goal} at {size}, worst of {seeds} seeds"), worst, "s", target);
    }
    narrow_shapes(table)
}

/// Shapes in which a search or a walk can spend its whole budget.
fn narrow_shapes(table: &mut Table) -> Result {
    let mut strip = recipe("3x333333", 1, Algorithm::Prim)?;
    strip.difficulty = Some(Difficulty::Hard);
    table.at_most("hard at 3x333333", time_to_generate(&strip)?, "s", 5.0);
    for (lane, target) in [(1, 1.0), (2, 20.0)] {
        let mut recipe = recipe("901x901", 1, Algorithm::Wilson)?;
        recipe.mask = Some(serpentine(901, lane).parse()?);
        let name = format!("wilson in a 901x901 serpentine, {lane} wide");
        table.at_most(&name, time_to_generate(&recipe)?, "s", target);
    }
    Ok(())
}

fn time_to_generate(recipe: &Recipe) -> Result<f64> {
    seconds(|| {
        black_box(recipe.generate()?);
        Ok(())
    })
}

/// A square mask of one lane that winds from side to side.
fn serpentine(side: usize, lane: usize) -> String {
    let (bend, divider) = (".".repeat(lane), "#".repeat(side - lane));
    let mut rows = Vec::new();
    for y in 0..side {
        rows.push(match y % (2 * lane + 2) {
            place if place == lane => format!("{divider}{bend}"),
            place if place == 2 * lane + 1 => format!("{bend}{divider}"),
            _ => ".".repeat(side),
        });
    }
    rows.join("\n")
}

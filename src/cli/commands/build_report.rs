//! What a run of `build` did, in words or as JSON.

use serde_json::Value;
use warren::internal::count;
use warren::maze::Seed;
use warren::puzzle::Puzzle;
use warren::site::{FinishCode, Outcome};

use super::advice;
use super::summary::{self, Built, row};
use crate::cli::invocation::{Output, Series};
use crate::cli::{console, json};

#[derive(Debug)]
pub(super) struct BuildReport<'a> {
    pub(super) levels: &'a [Series<'a>],
    /// One for each output.
    pub(super) built: Vec<Built<'a>>,
    pub(super) seed: Option<&'a Seed>,
    pub(super) finish_code: Option<FinishCode>,
}

impl BuildReport<'_> {
    pub(super) fn written(&self) -> Vec<&Output> {
        let written = self.built.iter().filter(|built| built.report.outcome == Outcome::Written);
        written.map(|built| built.output).collect()
    }

    fn puzzles(&self) -> Vec<&Puzzle> {
        self.levels.iter().flat_map(|level| &level.puzzles).collect()
    }

    /// The keys at the top describe the first level and the first output.
    pub(super) fn json(&self, command: Option<&str>) -> String {
        let levels: Vec<Value> = self.puzzles().into_iter().map(json::puzzle).collect();
        let outputs: Vec<Value> = self.built.iter().map(output_json).collect();
        let mut object = levels[0].clone();
        json::add(&mut object, outputs[0].clone());
        if self.levels[0].first().maze().seed().is_none() {
            object["seed"] = self.seed.map_or("", Seed::as_str).into();
        }
        object["command"] = command.into();
        object["finish_code"] = self.finish_code.as_ref().map(FinishCode::as_str).into();
        object["levels"] = levels.into();
        object["outputs"] = outputs.into();
        format!("{object}\n")
    }

    /// An output that has not changed gets a line, and the others share a headline and figures.
    pub(super) fn text(&self) -> String {
        let what = match &self.puzzles()[..] {
            [only] => format!("{} maze", only.maze().size()),
            levels => format!("maze of {} levels", levels.len()),
        };
        let mut text = String::new();
        let mut changed = Vec::new();
        for &built in &self.built {
            if built.report.outcome == Outcome::Unchanged {
                let place = built.output.directory.display();
                text = format!("{text}Nothing to change: {place} already holds this {what}.\n");
            } else {
                changed.push(built);
            }
        }
        // Building again is how an operator looks the code up, to check a player's claim.
        let code = self.finish_code.as_ref().map(|code| row("finish code", code.as_str()));
        let code = code.unwrap_or_default();
        let Some(Built { output: Output { options, .. }, report }) = changed.first() else {
            return text + &code;
        };
        let places = summary::places(changed.iter().map(|built| built.output));
        let pages = count(report.pages, "page");
        let headline = if options.dry_run {
            format!("Dry run: wrote nothing. The {what} would take this in {places}:\n")
        } else if options.verify {
            format!("Built and verified the {what} in {places}: {pages}.\n")
        } else {
            format!("Built the {what} in {places}: {pages}.\n")
        };
        text += &headline;
        if let Some(seed) = self.seed {
            text += &row("seed", &console::printable(seed.as_str()));
        }
        let rows = match self.puzzles()[..] {
            [only] => summary::built_puzzle_rows(only, &changed),
            _ => summary::levels_rows(self.levels),
        };
        text + &code + &rows + &summary::dry_run_rows(&changed)
    }
}

fn output_json(built: &Built<'_>) -> Value {
    let Output { directory, options, .. } = built.output;
    let mut object = json::site(&built.report);
    object["outcome"] = json::outcome(built.report.outcome).into();
    object["out"] = directory.to_string_lossy().into();
    object["dialect"] = options.dialect.name().into();
    object["rsync"] = advice::rsync(directory).into();
    object
}

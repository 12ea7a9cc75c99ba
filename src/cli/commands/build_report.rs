//! What `build` prints, as text or as JSON.

use serde_json::{Value, json};
use warren::maze::Seed;
use warren::puzzle::Puzzle;
use warren::site::{FinishCode, Outcome, Report};

use super::summary::{self, row};
use crate::cli::invocation::Output;
use crate::cli::json::{self, Object};
use crate::cli::{console, upload};

#[derive(Debug)]
pub(super) struct BuildReport<'a> {
    /// A puzzle for each level.
    pub(super) puzzles: &'a [Puzzle],
    /// One for each output.
    pub(super) built: Vec<Built<'a>>,
    pub(super) seed: Option<&'a Seed>,
    pub(super) finish_code: Option<FinishCode>,
    /// The command that builds the same again.
    pub(super) command: String,
}

#[derive(Debug)]
pub(super) struct Built<'a> {
    pub(super) output: &'a Output,
    pub(super) report: Report,
}

impl BuildReport<'_> {
    /// The keys at the top describe the first level and the first output.
    pub(super) fn json(&self) -> String {
        let levels: Vec<Value> = self.puzzles.iter().map(json::puzzle).collect();
        let outputs: Vec<Value> = self.built.iter().map(Built::json).collect();
        let mut object = Object::default().with(levels[0].clone()).with(outputs[0].clone());
        if self.puzzles[0].maze().seed().is_none() {
            object = object.with(json!({ "seed": self.seed.map_or("", Seed::as_str) }));
        }
        let rest = json!({
            "command": self.command,
            "finish_code": self.finish_code.as_ref().map(FinishCode::as_str),
            "levels": levels,
            "outputs": outputs,
        });
        object.with(rest).into_line()
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for (index, built) in self.built.iter().enumerate() {
            text += &self.headline(built);
            if index == 0 {
                text += &self.game_rows();
            }
            text += &summary::site_rows(&built.report);
        }
        text = format!("{text}\nBuild the same site again:\n  {}\n", self.command);
        for Built { output, .. } in &self.built {
            if output.options.dry_run {
                break;
            }
            if self.built.len() > 1 {
                text.push('\n');
            }
            text += &upload::next_steps(&output.directory, &output.options);
        }
        text
    }

    fn headline(&self, built: &Built<'_>) -> String {
        let place = built.output.directory.display();
        let what = match self.puzzles {
            [only] => format!("{} maze", only.maze().size()),
            levels => format!("maze of {} levels", levels.len()),
        };
        match built.report.outcome {
            Outcome::DryRun => {
                format!("Dry run: wrote nothing. The {what} would take this in {place}:\n")
            }
            Outcome::Unchanged => {
                format!("Nothing to change: {place} already holds this {what}.\n")
            }
            _ if built.output.options.verify => {
                format!("Built and verified the {what} in {place}.\n")
            }
            _ => format!("Built the {what} in {place}.\n"),
        }
    }

    /// The rows that are the same for every output.
    fn game_rows(&self) -> String {
        let mut rows = String::new();
        if let Some(seed) = self.seed {
            rows += &row("seed", &console::printable(seed.as_str()));
        }
        if let Some(code) = &self.finish_code {
            rows += &row("finish code", code.as_str());
        }
        if let [only] = self.puzzles {
            return rows + &summary::puzzle_rows(only);
        }
        for (puzzle, number) in self.puzzles.iter().zip(1..) {
            rows += &summary::level_row(number, puzzle);
        }
        rows
    }
}

impl Built<'_> {
    fn json(&self) -> Value {
        let Output { directory, options, .. } = self.output;
        let rest = json!({
            "outcome": json::outcome(self.report.outcome),
            "out": directory.to_string_lossy(),
            "dialect": options.dialect.name(),
            "rsync": upload::rsync(directory),
        });
        Object::default().with(json::site(&self.report)).with(rest).into()
    }
}

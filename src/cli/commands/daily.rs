//! `warren daily`

use std::path::Path;

use warren::Setting;
use warren::site::{DailyReport, NewDay, Options, Until};

use super::{advice, daily_report, summary};
use crate::cli::console::{self, Reporter};
use crate::cli::failure::{bad_option, refuse};
use crate::cli::invocation::{DailyRun, Invocation, Output, memory};

/// Build today's maze into an archive with an index, for cron
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

const EXAMPLES: &str = "\
The secret decides each maze, so only a project's [[day]] can have a seed or a drawing.

Examples:
  (umask 077; openssl rand -base64 32 > ~/.warren-secret)
  warren daily --secret-file ~/.warren-secret --base '/~ada/daily' --out ~/public_gopher/daily
  warren daily --secret-file ~/.warren-secret --rotate --finish-code --dialect gemini
  warren daily --project ~/advent/warren.toml";

pub(super) fn run(invocation: &Invocation) -> anyhow::Result<()> {
    let settings = &invocation.settings;
    let outputs = invocation.outputs()?;
    let mut recalled = Vec::new();
    for output in &outputs {
        check_keeps_its_days(invocation, output)?;
        let mut layer = output.recalled.clone();
        if let Some(record) = &output.record {
            layer.overlay(&memory::recall_for_daily(record, settings))?;
        }
        recalled.push(layer);
    }
    let rotates = recalled.iter().chain([settings]).any(|layer| layer.is_on(Setting::Rotate));
    if rotates && settings.has(Setting::MazeFile) {
        let message = "--rotate and --maze-file cannot both hold: a hex file holds no rules and no \
                       pieces; drop --maze-file, or give --no-rotate";
        return Err(bad_option(Setting::MazeFile, invocation.spell(message)?));
    }
    let run = invocation.daily_run(settings, &outputs)?;

    console::catch_signals()?;
    let reports = build(&run, &outputs)?;
    let new_days = new_days(&reports);
    if !outputs[0].options.dry_run {
        for NewDay { day, puzzle, .. } in &new_days {
            run.source(*day).save(puzzle)?;
        }
    }
    if new_days.is_empty() && settings.has(Setting::MazeFile) {
        console::note("no day was built, so no maze file is saved");
    }
    let play =
        reports[0].replay.as_ref().map(|replay| invocation.play_command(replay)).transpose()?;
    if settings.is_on(Setting::Json) {
        return console::print(daily_report::json(&reports, &outputs, play.as_deref()));
    }
    let mut text = daily_report::text(&reports, &outputs);
    for (output, recalled) in outputs.iter().zip(&recalled) {
        text += &summary::recalled_lines(output, recalled);
    }
    if let Some(play) = play {
        text = format!("{text}Play this day's puzzle here; keep its seed to yourself:\n  {play}\n");
    }
    // The later days come from cron, and need no advice.
    let mut new: Vec<&Output> = outputs.iter().collect();
    new.retain(|output| output.record.is_none() && !output.options.dry_run);
    console::print(text + &advice::next_steps(&new))
}

/// Refuses to go on with a season's archive when its project is not given.
fn check_keeps_its_days(invocation: &Invocation, output: &Output) -> anyhow::Result<()> {
    let has_days = output.record.as_ref().is_some_and(|record| record.has_days);
    let drops_them = invocation.settings.choices()?.until == Some(Until::Never);
    if has_days && invocation.project_file().is_none() && !drops_them {
        refuse!(
            "{} was built from a project's days, and this run would publish other puzzles: name \
             the project with --project, or give --until none to go on without it",
            output.directory.display()
        );
    }
    Ok(())
}

/// Writes a private archive as it would be on the date, and gives a line for each of its days.
pub(super) fn preview(invocation: &Invocation, output: Output) -> anyhow::Result<String> {
    let outputs = [output];
    let mut run = invocation.daily_run(&invocation.settings_for_a_rehearsal()?, &outputs)?;
    run.daily.is_rehearsal = true;
    Ok(build(&run, &outputs)?.iter().map(daily_report::day_lines).collect())
}

/// Also tells how each new day was read, and what it had to drop.
fn build(run: &DailyRun, outputs: &[Output]) -> anyhow::Result<Vec<DailyReport>> {
    let archives: Vec<(&Options, &Path)> =
        outputs.iter().map(|output| (&output.options, &*output.directory)).collect();
    // The progress bar goes with the reporter, and is gone after this line.
    let reports = run.daily.build(&run.source(None).plan, &archives, &Reporter::new());
    let reports = reports.map_err(|error| Output::blame_one_of(outputs, error))?;
    for NewDay { day, puzzle, .. } in new_days(&reports) {
        run.source(*day).tell_reading();
        run.source(*day).tell_notes("", puzzle);
    }
    Ok(reports)
}

/// Each day that was built in any archive, once, and oldest first.
fn new_days(reports: &[DailyReport]) -> Vec<&NewDay> {
    let mut days = Vec::new();
    for report in reports {
        days.extend(report.new_days());
    }
    days.sort_by_key(|day| day.date);
    days.dedup_by_key(|day| day.date);
    days
}

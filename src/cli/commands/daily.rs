//! `warren daily`

use std::num::NonZeroU32;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::civil::Date;
use warren::site::{Daily, Options};

use super::daily_report;
use crate::cli::args::values::{path, whole};
use crate::cli::console::{self, Reporter};
use crate::cli::failure::refuse;
use crate::cli::invocation::Invocation;
use crate::cli::paths;
use crate::cli::text_file::{self, Kind};

/// Build today's maze into an archive with an index, for cron
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file of any text, which decides every day's maze; keep it private
    #[arg(long, value_name = "FILE", value_parser = path())]
    secret_file: PathBuf,

    /// The day to build [default: today in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<Date>,

    /// Give each weekday its own puzzle: ice, chase or keys, harder towards Sunday
    #[arg(long)]
    rotate: bool,

    /// How many of the newest days to keep, besides any built ahead
    #[arg(long, value_name = "N", default_value_t = Daily::DEFAULT_KEEP, value_parser = whole::<NonZeroU32>(1..=u32::MAX.into()))]
    keep: NonZeroU32,
}

const EXAMPLES: &str = "\
The secret decides each maze, so --seed, --maze and --spoiler are refused.

Examples:
  (umask 077; head -c 32 /dev/urandom | base64 > ~/.warren-secret)
  warren daily --secret-file ~/.warren-secret --base '/~ada/daily' --out ~/public_gopher/daily
  warren daily --secret-file ~/.warren-secret --rotate --finish-code --dialect gemini";

fn date(text: &str) -> Result<Date, &'static str> {
    let date = text.parse::<Date>().ok().filter(|date| date.to_string() == text);
    date.ok_or("write a day of the calendar as YYYY-MM-DD, such as 2027-01-31")
}

pub(super) fn run(args: &Args, invocation: &Invocation) -> anyhow::Result<()> {
    if invocation.sets("maze") {
        refuse!("daily does not take --maze: each day's maze comes from the secret; drop it");
    }
    if args.rotate && invocation.sets("maze-file") {
        refuse!(
            "--rotate and --maze-file cannot both hold: a hex file holds no rules and no pieces; \
             drop one of them"
        );
    }
    let outputs = invocation.outputs()?;
    let source = invocation.level()?;
    let mut archives: Vec<(&Options, &Path)> = Vec::new();
    for output in &outputs {
        paths::check_outside_site(&args.secret_file, "the secret file", &output.directory)?;
        archives.push((&output.options, &output.directory));
    }
    let mut daily = read_secret(&args.secret_file)?;
    (daily.date, daily.keep, daily.rotate) = (args.date, args.keep, args.rotate);

    console::catch_signals()?;
    let reports = daily.build_all(&source.plan(), &archives, &Reporter::new())?;
    if let Some(puzzle) = reports.iter().find_map(|report| report.puzzle.as_ref()) {
        console::tell_notes(puzzle);
        if !outputs[0].options.dry_run {
            source.save(puzzle)?;
        }
    } else if invocation.sets("maze-file") {
        console::note("the day was already published, so no maze file is saved");
    }
    console::print(if invocation.wants_json() {
        daily_report::json(&reports, &outputs)
    } else {
        daily_report::text(&reports, &outputs)
    })
}

fn read_secret(file: &Path) -> anyhow::Result<Daily> {
    let secret = text_file::read(file, Kind::Secret)?;
    let daily = Daily::new(&secret).with_context(|| file.display().to_string())?;
    if paths::look(file)?.is_some_and(|found| found.is_file() && found.mode() & 0o004 != 0) {
        console::warn(format_args!("other users can read {}; chmod 600 it", file.display()));
    }
    Ok(daily)
}

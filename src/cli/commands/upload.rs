//! `warren upload`

use std::path::{Path, PathBuf};

use anyhow::bail;
use warren::internal::list;
use warren::site::{self, Error, Obstacle, Outcome, Record, Remote, UploadReport};

use super::advice;
use super::summary::row;
use crate::cli::console::{self, Reporter};
use crate::cli::failure::refuse;
use crate::cli::files;
use crate::cli::invocation::Invocation;
use crate::cli::settings::Layer;
use crate::cli::settings::command_line::path;

/// Send a site or a daily archive to a server with rsync, and lose nothing that is there
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive [default: the project's outputs, or out]
    #[arg(value_name = "DIR", value_parser = path())]
    directory: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  warren upload --to ada@example.org:public_gopher/maze
  warren upload web --to /var/www/maze --dry-run
  warren upload    with upload-to in warren.toml";

/// A directory, and where it goes.
struct Upload {
    directory: PathBuf,
    remote: Remote,
}

pub(super) fn run(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    let (uploads, settings) = match (&args.directory, typed.remote()?) {
        (Some(directory), Some(remote)) => {
            (vec![Upload { directory: directory.clone(), remote }], typed.clone())
        }
        (directory, _) => {
            let invocation = Invocation::read(typed)?;
            (uploads_of(&invocation, directory.as_deref())?, invocation.settings)
        }
    };
    let options = settings.choices()?.options;
    let sites: Vec<(&Path, &Remote)> =
        uploads.iter().map(|it| (&*it.directory, &it.remote)).collect();

    console::catch_signals()?;
    let reports = match site::upload(&sites, &options, &Reporter::new()) {
        Err(Error::InTheWay(mut obstacles)) => {
            // Under the marker of another kind of site every file looks foreign, so only that is listed.
            if obstacles.iter().any(|it| matches!(it, Obstacle::OtherKind(_))) {
                obstacles.retain(|it| matches!(it, Obstacle::OtherKind(_)));
            }
            let fix = fix_for(&obstacles, &uploads[0].directory)?;
            refuse!("nothing was uploaded, because these would be lost:{}\n{fix}", list(&obstacles))
        }
        Err(Error::Cancelled) => {
            bail!("interrupted; upload again to complete the copy on the server")
        }
        reports => reports?,
    };
    let mut text = String::new();
    for (upload, report) in uploads.iter().zip(&reports) {
        text += &describe(upload, report)?;
    }
    console::print(text)
}

/// The outputs that have a destination, or the one of them that is named.
fn uploads_of(invocation: &Invocation, only: Option<&Path>) -> anyhow::Result<Vec<Upload>> {
    let mut uploads: Vec<Upload> = Vec::new();
    let mut left_out = Vec::new();
    for (index, directory) in invocation.directories.iter().enumerate() {
        if let Some(only) = only
            && files::resolve(only)? != files::resolve(directory)?
        {
            continue;
        }
        let Some(remote) = invocation.settings_of_output(index)?.remote()? else {
            left_out.push(directory);
            continue;
        };
        if let Some(path) = remote.local_path() {
            invocation.check_secrets(Some(path))?;
        }
        for first in &uploads {
            if is_same_place(&first.remote, &remote)? {
                refuse!(
                    "{} and {} would both go to {remote}: name one of them, or give each [[output]] \
                     its own upload-to",
                    first.directory.display(),
                    directory.display()
                );
            }
        }
        uploads.push(Upload { directory: directory.clone(), remote });
    }
    if uploads.is_empty() {
        refuse!(
            "there is no destination: add --to USER@HOST:DIRECTORY, or give the project's output an upload-to"
        );
    }
    for directory in left_out {
        console::note(format_args!(
            "{} has no upload-to, so it is not uploaded",
            directory.display()
        ));
    }
    Ok(uploads)
}

fn is_same_place(a: &Remote, b: &Remote) -> anyhow::Result<bool> {
    match (a.local_path(), b.local_path()) {
        (Some(a), Some(b)) => Ok(files::resolve(a)? == files::resolve(b)?),
        _ => Ok(a == b),
    }
}

fn fix_for(obstacles: &[Obstacle], directory: &Path) -> anyhow::Result<String> {
    let force = "add --force to have these replaced, with a copy kept here";
    if obstacles.iter().all(|it| matches!(it, Obstacle::Published(_))) {
        return Ok(format!("If you took these days down, or built them again, {force}"));
    }
    let is_in_a_hole =
        obstacles.iter().any(|it| matches!(it, Obstacle::Foreign(path) if is_a_front_page(path)));
    if is_in_a_hole
        && let Some(record) = Record::of(directory)?
        && record.dialect.is_gopher()
        && let Some(base) = advice::base_below_the_top(&record.base)
    {
        return Ok(format!("Build with {base}, and upload to that subdirectory; or {force}"));
    }
    Ok(format!("Choose another directory, move these yourself, or {force}"))
}

fn is_a_front_page(path: &Path) -> bool {
    path.ends_with("gophermap") || path.ends_with("index.gph")
}

fn describe(upload: &Upload, report: &UploadReport) -> anyhow::Result<String> {
    let Upload { directory, remote } = upload;
    let place = directory.display();
    let mut text = match report.outcome {
        Outcome::Unchanged => format!("Nothing to change: {remote} already has all of {place}.\n"),
        Outcome::DryRun => {
            format!("Dry run: sent nothing. {place} would change this in {remote}:\n")
        }
        _ => format!("Uploaded {place} to {remote}.\n"),
    };
    for (name, entries) in [("sent", &report.sent), ("removed", &report.removed)] {
        if !entries.is_empty() {
            text += &row(name, &entries.join(", "));
        }
    }
    if report.outcome != Outcome::DryRun
        && let Some(record) = Record::of(directory)?
    {
        text += &advice::check_upload(directory, &record, remote.host());
    }
    Ok(text)
}

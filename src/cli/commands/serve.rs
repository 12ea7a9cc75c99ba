//! `warren serve`

use std::fs::Permissions;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::gopher::Dialect;
use warren::site::{Error, Mismatch, Preview, WebPreview};

use super::watch::Watcher;
use crate::cli::args::values::{Keyword, whole};
use crate::cli::args::{CommandLine, ProjectChoice};
use crate::cli::failure::refuse;
use crate::cli::invocation::Invocation;
use crate::cli::{console, project, shell};

/// Preview a site on 127.0.0.1, with no daemon installed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive [default: out]
    #[arg(value_name = "DIR")]
    directory: Option<PathBuf>,

    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7070, value_parser = whole::<u16>(0..=u16::MAX.into()))]
    port: u16,

    /// Preview the project from a private build, made again whenever a file of it changes
    #[arg(long, conflicts_with = "directory")]
    watch: bool,

    /// With --watch, the dialect to build [default: the first output's]
    #[arg(long, value_name = "NAME", requires = "watch")]
    #[arg(value_parser = Keyword { all: Dialect::ALL, name: Dialect::name })]
    dialect: Option<Dialect>,
}

const EXAMPLES: &str = "\
Examples:
  warren serve
  warren serve --watch --dialect html
  warren serve ~/public_gopher/maze --port 7071";

pub(super) fn run(args: &Args, typed: &CommandLine) -> anyhow::Result<()> {
    if args.watch {
        return watch(args, typed);
    }
    let directory = match &args.directory {
        Some(directory) => directory.clone(),
        None => Invocation::read(typed)?.site_directories().swap_remove(0),
    };
    Server::start(&directory, &directory, args.port)?.run()
}

/// The outputs may be live, so the site is built in a directory that goes when this ends.
fn watch(args: &Args, typed: &CommandLine) -> anyhow::Result<()> {
    let project_file = match &typed.project {
        ProjectChoice::Named(path) => path,
        ProjectChoice::Found if project::is_here()? => Path::new(project::FILE_NAME),
        _ => refuse!("--watch previews a project: make one with `warren init`, or give --project"),
    };
    console::catch_signals()?;
    let private = tempfile::Builder::new()
        .prefix("warren-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir()
        .context("cannot make a temporary directory: set TMPDIR to one that you can write in")?;
    let site = private.path().join("site");
    let mut watcher = Watcher::new(project_file, &site, args.dialect);
    let rows = watcher.build()?.unwrap_or_default();
    let server = Server::start(&site, project_file, args.port)?;
    console::print(format!(
        "\nIt is built again whenever you save. No output is touched.\n{rows}"
    ))?;
    std::thread::Builder::new().spawn(move || {
        if let Err(error) = server.run() {
            console::tell("error", format_args!("{error:#}"));
        }
    })?;
    watcher.run()?;
    // Dying of the signal runs no destructor, so the directory must go first.
    drop(private);
    console::pass_on_signal();
    Ok(())
}

#[derive(Debug)]
enum Server {
    Gopher(Preview),
    Web(WebPreview),
    /// The user has been told which program to run.
    Elsewhere,
}

impl Server {
    /// Listens for a site's clients, and says how to reach it. `name` is what the user calls it.
    fn start(directory: &Path, name: &Path, port: u16) -> anyhow::Result<Self> {
        match Preview::bind(directory, port) {
            Ok(preview) => {
                let url = preview.url().to_string();
                announce(name, &url, &format!("Play it with:\n  {}", shell::line(["lynx", &url])))?;
                Ok(Self::Gopher(preview))
            }
            Err(Error::Mismatch(Mismatch::OtherPreview(Dialect::Html))) => {
                let preview = WebPreview::start(directory, port)?;
                announce(name, &preview.url(), "Open that in a browser.")?;
                Ok(Self::Web(preview))
            }
            Err(Error::Mismatch(Mismatch::OtherPreview(Dialect::Gemini))) => {
                suggest_agate(directory, port)?;
                Ok(Self::Elsewhere)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Gopher(preview) => preview.serve(),
            Self::Web(preview) => Ok(preview.wait()?),
            Self::Elsewhere => Ok(()),
        }
    }
}

fn announce(name: &Path, url: &str, advice: &str) -> anyhow::Result<()> {
    console::print(format!("Serving {} at {url}\n{advice}\nCtrl-C stops.\n", name.display()))
}

/// Gemini needs TLS and a certificate, which is a real server's job. The certificate's key must lie
/// outside the site.
fn suggest_agate(directory: &Path, mut port: u16) -> anyhow::Result<()> {
    if port == 0 {
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
        port = free.context("cannot find a free port: choose one with --port")?.port();
    }
    let address = format!("127.0.0.1:{port}");
    let content = format!("--content={}", directory.display());
    let agate = shell::line(["agate", "--addr", &address, "--hostname", "localhost", &content]);
    console::print(format!(
        "{} is a Gemini site, which needs a server with TLS. Preview it with agate:\n  \
         cargo install --locked agate\n  {agate} --certs ~/.agate-certificates\n\
         Then open gemini://localhost:{port}/ in a client such as amfora.\n",
        directory.display()
    ))
}

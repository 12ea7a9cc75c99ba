//! `warren serve`

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use warren::gopher::Url;
use warren::site::{Dialect, Error, Preview, Record, WebPreview};

use super::watch::{self, Watcher};
use crate::cli::failure::refuse;
use crate::cli::invocation::Invocation;
use crate::cli::settings::Layer;
use crate::cli::settings::command_line::Offering;
use crate::cli::settings::values::whole;
use crate::cli::{console, project};

/// Preview a site on 127.0.0.1, with no daemon installed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive [default: out]
    #[arg(value_name = "DIR")]
    directory: Option<PathBuf>,

    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7070, value_parser = |text: &str| whole::<u16>(text, 0..=u16::MAX.into()))]
    port: u16,

    /// Preview the project from a private build, made again whenever a file of it changes
    #[arg(long, conflicts_with = "directory")]
    watch: bool,

    /// With --watch, the dialect to build [default: the first output's]
    #[arg(long, value_name = "NAME", requires = "watch")]
    #[arg(value_parser = Offering(Dialect::NAMES, Dialect::from_str))]
    dialect: Option<Dialect>,
}

const EXAMPLES: &str = "\
Examples:
  warren serve
  warren serve --watch --dialect html
  warren serve --watch --date 2027-12-25
  warren serve ~/public_gopher/maze --port 7071";

pub(super) fn run(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    if args.watch {
        return watch(args, typed);
    }
    let directory = match &args.directory {
        Some(directory) => directory.clone(),
        None => Invocation::read(typed)?.directories.swap_remove(0),
    };
    if let Some(server) = Server::bind(&directory, &directory, args.port)? {
        server.run();
    }
    Ok(())
}

fn watch(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    let Some(project_file) = &project::chosen(typed)? else {
        refuse!("--watch previews a project: make one with `warren init`, or give --project");
    };
    console::catch_signals()?;
    let private = watch::private_directory()?;
    let site = private.path().join("site");
    let mut watcher = Watcher::new(project_file, typed, &site, args.dialect);
    let rows = watcher.build()?.unwrap_or_default();
    let mut servers = Servers::default();
    servers.start(&site, project_file, args.port)?;
    let mut served = Record::of(&site)?;
    console::print(format!(
        "\nIt is built again whenever you save. No output is touched.\n{rows}"
    ))?;
    while watcher.follow()? {
        let built = Record::of(&site)?;
        if let (Some(old), Some(new)) = (&served, &built) {
            match servers.url_of(new) {
                Some(url) if servers.url_of(old).as_ref() != Some(&url) => {
                    console::print(format!("It has moved to {url}\n"))?;
                }
                // It needs another kind of server, and the first one keeps its port.
                None if old.dialect != new.dialect => {
                    servers.start(&site, project_file, 0)?;
                }
                _ => {}
            }
        }
        served = built;
    }
    // Dying of the signal runs no destructor, so the directory must go first.
    drop(private);
    console::pass_on_signal();
    Ok(())
}

/// Where the servers listen that `--watch` has started so far.
#[derive(Debug, Default)]
struct Servers {
    gopher: Option<Url>,
    web: Option<String>,
}

impl Servers {
    /// Each runs on a thread of its own, until the program ends.
    fn start(&mut self, directory: &Path, name: &Path, port: u16) -> anyhow::Result<()> {
        let Some(server) = Server::bind(directory, name, port)? else { return Ok(()) };
        match &server {
            Server::Gopher(preview) => self.gopher = Some(preview.url()),
            Server::Web(preview) => self.web = Some(preview.url()),
        }
        std::thread::Builder::new().spawn(move || server.run())?;
        Ok(())
    }

    /// `None` if none of them serves the site's dialect.
    fn url_of(&self, site: &Record) -> Option<String> {
        if site.dialect.is_gopher() {
            return Some(self.gopher.as_ref()?.at(&site.base).to_string());
        }
        if site.dialect == Dialect::Html { self.web.clone() } else { None }
    }
}

#[derive(Debug)]
enum Server {
    Gopher(Preview),
    Web(WebPreview),
}

impl Server {
    /// Listens for a site's clients, and says how to reach it. `name` is what the user calls it.
    /// For Gemini it only says which program to run.
    fn bind(directory: &Path, name: &Path, port: u16) -> anyhow::Result<Option<Self>> {
        match Preview::bind(directory, port) {
            Ok(preview) => {
                let url = preview.url().to_string();
                let lynx = console::command_line(["lynx", &url]);
                announce(name, &url, &format!("Play it with:\n  {lynx}"))?;
                Ok(Some(Self::Gopher(preview)))
            }
            Err(Error::OtherPreview(Dialect::Html)) => {
                let preview = WebPreview::bind(directory, port)?;
                announce(name, &preview.url(), "Open that in a browser.")?;
                Ok(Some(Self::Web(preview)))
            }
            Err(Error::OtherPreview(Dialect::Gemini)) => {
                suggest_agate(directory, port)?;
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn run(self) {
        match self {
            Self::Gopher(preview) => preview.serve(),
            Self::Web(preview) => preview.serve(),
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
    let agate =
        console::command_line(["agate", "--addr", &address, "--hostname", "localhost", &content]);
    console::print(format!(
        "{} is a Gemini site, which needs a server with TLS. Preview it with agate:\n  \
         cargo install --locked agate\n  {agate} --certs ~/.agate-certificates\n\
         Then open gemini://localhost:{port}/ in a client such as amfora.\n",
        directory.display()
    ))
}

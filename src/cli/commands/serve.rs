//! `warren serve`

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::gopher::Dialect;
use warren::site::{Error, Mismatch, Preview, WebPreview};

use crate::cli::args::CommandLine;
use crate::cli::args::values::whole;
use crate::cli::invocation::Invocation;
use crate::cli::{console, shell};

/// Preview a built site on 127.0.0.1, with no daemon installed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive [default: out]
    #[arg(value_name = "DIR")]
    directory: Option<PathBuf>,

    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7070, value_parser = whole::<u16>(0..=u16::MAX.into()))]
    port: u16,
}

const EXAMPLES: &str = "\
Examples:
  warren serve
  warren serve ~/public_gopher/maze --port 7071";

pub(super) fn run(args: &Args, typed: &CommandLine) -> anyhow::Result<()> {
    let directory = match &args.directory {
        Some(directory) => directory.clone(),
        None => Invocation::read(typed)?.site_directories().swap_remove(0),
    };
    match Preview::bind(&directory, args.port) {
        Ok(preview) => {
            let url = preview.url().to_string();
            announce(
                &directory,
                &url,
                &format!("Play it with:\n  {}", shell::line(["lynx", &url])),
            )?;
            preview.serve()
        }
        Err(Error::Mismatch(Mismatch::OtherPreview(Dialect::Html))) => {
            let preview = WebPreview::start(&directory, args.port)?;
            announce(&directory, &preview.url(), "Open that in a browser.")?;
            Ok(preview.wait()?)
        }
        Err(Error::Mismatch(Mismatch::OtherPreview(Dialect::Gemini))) => {
            suggest_agate(&directory, args.port)
        }
        Err(error) => Err(error.into()),
    }
}

fn announce(directory: &Path, url: &str, advice: &str) -> anyhow::Result<()> {
    console::print(format!("Serving {} at {url}\n{advice}\nCtrl-C stops.\n", directory.display()))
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

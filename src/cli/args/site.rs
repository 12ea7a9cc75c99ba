//! The options that shape a site.

use std::num::NonZeroU16;
use std::path::PathBuf;

use warren::draw::Style;
use warren::gopher::{Dialect, Host, Selector};
use warren::maze::Size;
use warren::site::{Options, Stride, View};

use super::Home;
use super::values::{Keyword, Optional, path, unless, whole};

const SITE: &str = "Site";
const PAGES: &str = "Pages";
const WRITING: &str = "Writing";

#[derive(Debug, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct SiteArgs {
    /// The site's directory
    #[arg(short, long, value_name = "DIR", default_value = "out", help_heading = SITE, value_parser = path())]
    pub(crate) out: PathBuf,

    /// Where the daemon will serve it, such as /~ada/maze
    #[arg(long, value_name = "SELECTOR", default_value = "/", help_heading = SITE)]
    base: Selector,

    /// The files to write
    #[arg(
        long_help = "The files to write: for Gopher (gph is for geomyidae and phd), Gemini or the web"
    )]
    #[arg(long, value_name = "NAME", default_value_t, help_heading = SITE)]
    #[arg(value_parser = Keyword(Dialect::ALL, Dialect::name))]
    dialect: Dialect,

    /// The host for links, if the daemon does not fill it in
    #[arg(long, help_heading = SITE)]
    host: Option<Host>,

    /// The port for links; needs --host
    #[arg(long, help_heading = SITE, value_parser = whole::<NonZeroU16>(1..=u16::MAX.into()))]
    port: Option<NonZeroU16>,

    /// The longest selector; deeper rooms start again at a waypoint
    #[arg(long, value_name = "BYTES", default_value_t = Options::default().max_selector, help_heading = SITE)]
    #[arg(value_parser = whole::<u32>(1..=u32::MAX.into()))]
    max_selector: u32,

    /// What a page shows
    #[arg(long, value_name = "NAME", default_value_t, help_heading = PAGES)]
    #[arg(value_parser = Keyword(View::ALL, View::name))]
    view: View,

    /// The most cells that a page draws, or `full` [default: 16x10; all of ice or a chase that fits]
    #[arg(long, value_name = "WxH", help_heading = PAGES, value_parser = unless::<Size>(&["full"]))]
    window: Option<Optional<Size>>,

    /// Draw the way from the start
    #[arg(long, help_heading = PAGES)]
    trail: bool,

    /// How far a link goes: one cell, or to the next fork
    #[arg(long, value_name = "NAME", default_value_t, help_heading = PAGES)]
    #[arg(value_parser = Keyword(Stride::ALL, Stride::name))]
    stride: Stride,

    // This and the win text are only defined here. `Arguments::add_words_to` reads them.
    /// The name on each page [default: The Warren]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PAGES)]
    title: Option<String>,

    /// Text or art for the start page
    #[arg(long, value_name = "FILE", help_heading = PAGES, value_parser = path())]
    pub(crate) banner: Option<PathBuf>,

    /// Words for the exit's page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PAGES)]
    win_text: Option<String>,

    /// Link each page back to this menu of your hole; a URL in gemini and html
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    pub(crate) home: Option<Home>,

    /// Give each page a link that tells the next move, or that the game cannot be won
    #[arg(long, help_heading = PAGES)]
    hints: bool,

    /// Put a code on the winning page, as proof of finishing
    #[arg(long, help_heading = PAGES)]
    finish_code: bool,

    /// Put the moves and the solved map on the about page
    #[arg(long, help_heading = PAGES)]
    spoiler: bool,

    /// Refuse a site of more files plus directories than this
    #[arg(long, value_name = "N", help_heading = WRITING, value_parser = whole::<u64>(0..=u64::MAX))]
    max_files: Option<u64>,

    /// Report the figures, and write nothing
    #[arg(long, help_heading = WRITING)]
    dry_run: bool,

    /// Move aside what is in the way; nothing foreign is deleted
    #[arg(long, help_heading = WRITING)]
    force: bool,

    /// Do not walk the new site before publishing it
    #[arg(long, help_heading = WRITING)]
    no_verify: bool,

    /// Print the report as JSON
    #[arg(long, help_heading = WRITING)]
    json: bool,

    // A report's `command` follows this order, and has had the style last since release 2.
    /// How a map is drawn; compact fits a 24-line screen
    #[arg(
        long_help = "How a map is drawn; compact fits a 24-line screen [default: compact; show, export and play draw a plain maze in classic]"
    )]
    #[arg(long, value_name = "NAME", help_heading = PAGES, display_order = 0)]
    #[arg(value_parser = Keyword(Style::ALL, Style::name))]
    style: Option<Style>,
}

impl SiteArgs {
    /// The options for a site, without the operator's words.
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.base = self.base.clone();
        options.dialect = self.dialect;
        options.host.clone_from(&self.host);
        options.port = self.port;
        options.max_selector = self.max_selector;
        options.style = self.style;
        options.view = self.view;
        if let Some(Optional(window)) = self.window {
            (options.window, options.fixed_window) = (window, true);
        }
        options.trail = self.trail;
        options.stride = self.stride;
        match self.home.clone() {
            Some(Home::Path(path) | Home::PathWithScheme(path)) => options.home = Some(path),
            Some(Home::Url(url)) => options.home_url = Some(url),
            None => {}
        }
        options.hints = self.hints;
        options.finish_code = self.finish_code;
        options.spoiler = self.spoiler;
        options.max_files = self.max_files;
        options.dry_run = self.dry_run;
        options.force = self.force;
        options.verify = !self.no_verify;
        options
    }
}

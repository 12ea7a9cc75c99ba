//! What a report tells the user to do next: the preview, the upload, its check and the link.

use std::path::Path;

use warren::gopher::Selector;
use warren::site::{Dialect, Options, Record, rsync_options};

use crate::cli::console;
use crate::cli::invocation::Output;

/// The plain command that uploads the site in `out`, for scripts.
pub(super) fn rsync(out: &Path) -> String {
    let source = format!("{}/", console::plain_path(out).trim_end_matches('/'));
    let mut words = vec!["rsync"];
    words.extend(rsync_options());
    words.extend([&source, "USER@HOST:DIRECTORY/"]);
    console::command_line(words)
}

/// The end of a report, for the outputs that were written.
pub(super) fn next_steps(outputs: &[&Output]) -> String {
    let mut lines = Vec::new();
    if let Some(first) = outputs.iter().find(|output| output.record.is_none()) {
        let out = console::plain_path(&first.directory);
        lines.push(format!("To try it: {}", console::command_line(["warren", "serve", &out])));
    }
    for output in outputs {
        let out = console::plain_path(&output.directory);
        let mut upload = vec!["warren", "upload", &out];
        if !output.has_destination() {
            upload.extend(["--to", "USER@HOST:DIRECTORY"]);
        }
        lines.push(format!("To put it on a server: {}", console::command_line(upload)));
        // The other dialects have relative links, so their place does not matter to the site.
        if output.options.dialect.is_gopher() {
            lines.extend(where_to_serve(output));
        }
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Says nothing if the last build had the same base.
fn where_to_serve(output: &Output) -> Option<String> {
    let base = format!("{}/", output.options.base.as_str().trim_end_matches('/'));
    if output.record.as_ref().is_some_and(|record| record.base.as_str() == base) {
        return None;
    }
    Some(match base_below_the_top(&output.options.base) {
        Some(better) => format!(
            "It must be served at {base}, as your hole's front page. If you have one already,\n\
             build again with {better}."
        ),
        None => {
            format!("It must be served at {base}. {}", link_from_a_menu(&base, &output.options))
        }
    })
}

/// The line for the user's own menu. It is not indented, so that it can be copied as it is.
fn link_from_a_menu(base: &str, options: &Options) -> String {
    const LABEL: &str = "Get lost in my maze";
    let host = options.host.as_ref().map(ToString::to_string);
    let port = options.port.map(|port| port.to_string());
    if options.dialect == Dialect::Gph {
        let (host, port) = (host.as_deref().unwrap_or("server"), port.as_deref().unwrap_or("port"));
        return format!(
            "To link to it, add this to your own index.gph:\n[1|{LABEL}|{base}|{host}|{port}]"
        );
    }
    let mut fields = vec![base.to_owned()];
    fields.extend(host);
    fields.extend(port);
    let fields = fields.join("\t");
    format!(
        "To link to it, add this to your own gophermap,\nwith a tab after the words:\n1{LABEL}\t{fields}"
    )
}

/// The option that would give a site a directory of its own, if its base is the top of a hole.
pub(super) fn base_below_the_top(base: &Selector) -> Option<String> {
    let names: Vec<&str> = base.as_str().split('/').filter(|name| !name.is_empty()).collect();
    match names[..] {
        [] => Some("--base '/~USER/maze' or --base /maze".to_owned()),
        ["users", user] => Some(format!("--base /users/{user}/maze")),
        [user] if user.starts_with('~') => Some(format!("--base '/{user}/maze'")),
        _ => None,
    }
}

/// The command that checks an upload. Only Gopher can be walked by its URL.
pub(super) fn check_upload(directory: &Path, record: &Record, server: Option<&str>) -> String {
    if !record.dialect.is_gopher() {
        return "To check it, run `warren verify DIRECTORY` on the server.\n".to_owned();
    }
    let host = match record.host.as_ref().map(ToString::to_string) {
        Some(address) if address.contains(':') => format!("[{address}]"),
        Some(name) => name,
        None => server.unwrap_or("HOST").to_owned(),
    };
    let port = record.port.map(|port| format!(":{port}")).unwrap_or_default();
    let (url, out) =
        (format!("gopher://{host}{port}/1{}", record.base), console::plain_path(directory));
    let verify = console::command_line(["warren", "verify", &url, "--same-as", &out]);
    format!("To check it there: {verify}\n")
}

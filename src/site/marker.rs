//! What a site or an archive says in its marker.

use crate::page::names::{self, DEEP};
use crate::page::{Base, Dialect, Format, SiteFacts};
use crate::puzzle::Move;
use crate::store::{MARKER, Marker, Top};

/// The options with which rsync uploads a site or an archive and deletes only its old rooms.
///
/// `--checksum` is there because two builds in one second can have pages of one size and time.
pub const RSYNC_OPTIONS: &[&str] = &[
    "-rtp",
    "--checksum",
    "--chmod=D755,F644",
    "--delete",
    "--filter=dir-merge .warren",
    "--exclude=*",
];

/// `remark` is one more line of `key value`, which is no fact that the walker needs.
pub(super) fn of_site(facts: &SiteFacts, remark: Option<String>, top: &Top) -> Marker {
    let is_format_1 = facts.first.format == Format::One;
    let moves = Move::ALL.iter().filter(|&&step| step != Move::Wait || !is_format_1);
    let rooms: String = moves.map(|&step| names::room(step)).collect();
    let mut rules = vec![format!("+ [{rooms}]/"), format!("+ /{DEEP}/*/")];
    for syntax in facts.first.dialect.syntaxes() {
        rules.push(format!("+ {}", syntax.page_name()));
    }
    rules.push("## Never sent, but deleted with its room:".to_owned());
    let more: &[&str] = if is_format_1 { &[] } else { &names::MORE_DEBRIS };
    for pattern in names::DEBRIS.iter().chain(more) {
        rules.push(format!("R {pattern}"));
    }
    let mut lines = facts.lines();
    lines.extend(remark);
    Marker::new("site", lines, top, rules)
}

pub(super) fn of_archive(base: &Base, dialect: Dialect, format: Format, top: &Top) -> Marker {
    let lines =
        vec![format!("format {format}"), format!("base {base}"), format!("dialect {dialect}")];
    // What rsync does inside a day is up to that day's own marker.
    Marker::new("archive", lines, top, vec![format!("+ {MARKER}")])
}

//! Reads the mazes, masks and banners that options name.

use std::path::Path;

use anyhow::Context;
use warren::maze::{Mask, Maze, Recipe};

use super::failure::BadOption;
use super::text_file::{self, Kind};
use super::{console, shell};

const PNG: &[u8] = b"\x89PNG";

/// How files begin that people try in place of text.
const SIGNATURES: [(&[u8], &str); 5] = [
    (PNG, "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
];

/// A hex maze or a drawing. The recipe's ends stand in for those that a drawing lacks.
pub(super) fn maze(path: &Path, recipe: &Recipe) -> anyhow::Result<Maze> {
    let bytes = text_file::read_bytes(path, Kind::Maze)?;
    let text = text_file::decode(&bytes).text;
    let maze = recipe.read(&text);
    if maze.is_err()
        && let Some(found) = binary_kind(&bytes, &text)
    {
        let fix = "give a hex maze, or a maze drawn in text";
        return Err(not_text(path, Kind::Maze, found, fix));
    }
    maze.with_context(|| path.display().to_string())
}

/// A mask in text, or a PNG.
pub(super) fn mask(path: &Path) -> anyhow::Result<Mask> {
    let bytes = text_file::read_bytes(path, Kind::Mask)?;
    if bytes.starts_with(PNG) {
        return Mask::from_png(&bytes).with_context(|| path.display().to_string());
    }
    let text = text_file::decode(&bytes).text;
    let mask = text.parse::<Mask>();
    if mask.is_err()
        && let Some(found) = binary_kind(&bytes, &text)
    {
        let fix = "save it as a PNG, or draw the mask in text with `#` and `.`";
        return Err(not_text(path, Kind::Mask, found, fix));
    }
    mask.with_context(|| path.display().to_string())
}

/// A banner's text. ANSI art ends at Ctrl-Z, and what follows is a record about it.
pub(super) fn banner(path: &Path) -> anyhow::Result<String> {
    let bytes = text_file::read_bytes(path, Kind::Banner)?;
    if let Some(found) = signature(&bytes) {
        return Err(not_text(path, Kind::Banner, found, "give a file of text, or of ASCII art"));
    }
    let decoded = text_file::decode_until_ctrl_z(&bytes);
    if decoded.has_windows_1252 {
        let convert =
            shell::line(["iconv", "-f", "cp437", "-t", "utf-8", &shell::plain_path(path)]);
        console::warn(format_args!(
            "{} is not UTF-8, so it was read as Windows-1252 (Latin-1). If it is DOS or ANSI art, \
             convert it first:\n  {convert} > banner-utf8.txt",
            path.display()
        ));
    }
    Ok(decoded.text)
}

fn signature(bytes: &[u8]) -> Option<&'static str> {
    SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, name)| name)
}

fn binary_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
    match signature(bytes) {
        None if text.contains('\0') => Some("a binary file"),
        known => known,
    }
}

fn not_text(path: &Path, kind: Kind, found: &str, fix: &str) -> anyhow::Error {
    let message =
        format!("{} is {found}, which cannot be a {}: {fix}", path.display(), kind.name());
    BadOption { option: kind.name(), message }.into()
}

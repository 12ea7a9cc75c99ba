//! Reads the files that options name, however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use warren::draw::Map;
use warren::internal::Drawn;
use warren::maze::Mask;
use warren::puzzle::{Plan, Puzzle, ReadError};

use super::console;
use super::failure::bad_option;

const PNG: &[u8] = b"\x89PNG";

/// How files begin that people try in place of text.
const SIGNATURES: [(&[u8], &str); 5] = [
    (PNG, "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
];

/// A puzzle from a file.
#[derive(Debug)]
pub(super) struct ReadPuzzle {
    pub(super) puzzle: Puzzle,
    /// What a drawing was taken for. Whoever uses the puzzle has to tell it.
    pub(super) reading: Option<String>,
}

/// A hex maze, a drawing or a PNG, made into the plan's puzzle.
pub(super) fn puzzle(path: &Path, plan: &Plan) -> anyhow::Result<ReadPuzzle> {
    let file = path.display().to_string();
    let drawn = drawn(path, plan)?;
    let reading = drawn.reading.as_ref().map(|reading| format!("read {file} as {reading}"));
    let error = match plan.adopt(drawn) {
        Ok(puzzle) => return Ok(ReadPuzzle { puzzle, reading }),
        Err(error) => error,
    };
    // The fault may lie in how it was read.
    if let Some(reading) = reading {
        console::note(reading);
    }
    let message = match error {
        ReadError::Maze(error) => return Err(error).context(file),
        ReadError::Unwinnable { reason, grid, marks, .. } => {
            let mut map = Map::whole(&grid);
            map.extend(marks);
            format!("{file}: {reason}\n{}o where a move can end", map.to_text_with_rulers())
        }
        error => format!("{file}: {error}"),
    };
    Err(bad_option("maze", message))
}

fn drawn(path: &Path, plan: &Plan) -> anyhow::Result<Drawn> {
    let bytes = read_bytes(path, "maze")?;
    if bytes.starts_with(PNG) {
        return Drawn::from_png(&bytes, &plan.maze).with_context(|| path.display().to_string());
    }
    let text = decode(&bytes);
    let drawn = Drawn::from_text(&text, &plan.maze);
    if drawn.is_err()
        && let Some(found) = binary_kind(&bytes, &text)
    {
        let fix = "give a hex maze, a maze drawn in text, or a PNG";
        return Err(not_text(path, "maze", found, fix));
    }
    drawn.with_context(|| path.display().to_string())
}

/// A mask in text, or a PNG.
pub(super) fn mask(path: &Path) -> anyhow::Result<Mask> {
    let bytes = read_bytes(path, "mask")?;
    if bytes.starts_with(PNG) {
        return Mask::from_png(&bytes).with_context(|| path.display().to_string());
    }
    let text = decode(&bytes);
    let mask = text.parse::<Mask>();
    if mask.is_err()
        && let Some(found) = binary_kind(&bytes, &text)
    {
        let fix = "save it as a PNG, or draw the mask in text with `#` and `.`";
        return Err(not_text(path, "mask", found, fix));
    }
    mask.with_context(|| path.display().to_string())
}

/// A banner's text. ANSI art ends at Ctrl-Z, and what follows is a record about it.
pub(super) fn banner(path: &Path) -> anyhow::Result<String> {
    let bytes = read_bytes(path, "banner")?;
    if let Some(found) = signed_kind(&bytes) {
        return Err(not_text(path, "banner", found, "give a file of text, or of ASCII art"));
    }
    // The record may be binary, so it must not decide how the text is read.
    let before = bytes.split(|&byte| byte == CTRL_Z).next().unwrap_or_default();
    if utf16(before).is_some() {
        // Here that byte can be half of another character.
        return Ok(decode(&bytes).split(char::from(CTRL_Z)).next().unwrap_or_default().to_owned());
    }
    if str::from_utf8(before).is_err() {
        let convert = console::command_line([
            "iconv",
            "-f",
            "cp437",
            "-t",
            "utf-8",
            &console::plain_path(path),
        ]);
        console::warn(format_args!(
            "{} is not UTF-8, so it was read as Windows-1252 (Latin-1). If it is DOS or ANSI art, \
             convert it first:\n  {convert} > banner-utf8.txt",
            path.display()
        ));
    }
    Ok(decode(before))
}

/// The news for an archive's index.
pub(super) fn news(path: &Path) -> anyhow::Result<String> {
    let bytes = read_bytes(path, "news")?;
    let text = decode(&bytes);
    match binary_kind(&bytes, &text) {
        Some(found) => Err(not_text(path, "news", found, "give a file of plain text")),
        None => Ok(text),
    }
}

/// What a file is, if it begins with one of the [`SIGNATURES`].
fn signed_kind(bytes: &[u8]) -> Option<&'static str> {
    SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, name)| name)
}

fn binary_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
    match signed_kind(bytes) {
        None if text.contains('\0') => Some("a binary file"),
        known => known,
    }
}

fn not_text(path: &Path, option: &'static str, found: &str, fix: &str) -> anyhow::Error {
    let article = if option == "news" { "the" } else { "a" };
    bad_option(
        option,
        format!("{} is {found}, which cannot be {article} {option}: {fix}", path.display()),
    )
}

/// It ends a DOS file.
const CTRL_Z: u8 = 0x1a;

/// The text of the file that an option names, with LF line ends.
pub(super) fn read(path: &Path, option: &'static str) -> anyhow::Result<String> {
    Ok(decode(&read_bytes(path, option)?))
}

fn read_bytes(path: &Path, option: &'static str) -> anyhow::Result<Vec<u8>> {
    // The largest maze takes 75 MB as a corridor: a digit, a line end and a move for each cell.
    let most_mib: u64 = if matches!(option, "maze" | "mask") { 128 } else { 1 };
    let limit = most_mib << 20;
    let mut bytes = Vec::new();
    if let Err(error) =
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    {
        let or =
            if option == "secret" { ", or make one as `warren daily --help` shows" } else { "" };
        let problem = format!("cannot read the {option} file {}: {error}", path.display());
        return Err(bad_option(option, format!("{problem}; check its path{or}")));
    }
    if bytes.len() as u64 > limit {
        let message = format!(
            "{} is over {most_mib} MiB, the limit for a {option} file; is it the right file?",
            path.display()
        );
        return Err(bad_option(option, message));
    }
    Ok(bytes)
}

/// Gives text with LF line ends.
fn decode(bytes: &[u8]) -> String {
    let body = &bytes[Encoding::for_bom(bytes).map_or(0, |(_, mark)| mark)..];
    let mut text = String::new();
    if let Some(utf16) = utf16(bytes) {
        text += &utf16.decode_without_bom_handling(body).0;
    } else {
        // Line by line, so that one Latin-1 comment does not change how a UTF-8 seed reads.
        for line in body.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            match str::from_utf8(line) {
                Ok(line) => text += line,
                Err(_) => text += &WINDOWS_1252.decode_without_bom_handling(line).0,
            }
        }
    }
    text.trim_end_matches(char::from(CTRL_Z)).replace("\r\n", "\n").replace('\r', "\n")
}

fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match Encoding::for_bom(bytes) {
        Some((marked, _)) if marked.is_ascii_compatible() => None,
        Some((marked, _)) => Some(marked),
        // Mostly ASCII text in UTF-16 has a zero in every other byte.
        None if zeros_in_every_other(bytes, 1) > bytes.len() / 4 => Some(UTF_16LE),
        None if zeros_in_every_other(bytes, 0) > bytes.len() / 4 => Some(UTF_16BE),
        None => None,
    }
}

fn zeros_in_every_other(bytes: &[u8], first: usize) -> usize {
    bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count()
}

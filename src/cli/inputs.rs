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

use super::failure::BadOption;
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
    Err(BadOption { option: Kind::Maze.name(), message }.into())
}

fn drawn(path: &Path, plan: &Plan) -> anyhow::Result<Drawn> {
    let bytes = read_bytes(path, Kind::Maze)?;
    if bytes.starts_with(PNG) {
        return Drawn::from_png(&bytes, &plan.maze).with_context(|| path.display().to_string());
    }
    let text = decode(&bytes).text;
    let drawn = Drawn::from_text(&text, &plan.maze);
    if drawn.is_err()
        && let Some(found) = binary_kind(&bytes, &text)
    {
        let fix = "give a hex maze, a maze drawn in text, or a PNG";
        return Err(not_text(path, Kind::Maze, found, fix));
    }
    drawn.with_context(|| path.display().to_string())
}

/// A mask in text, or a PNG.
pub(super) fn mask(path: &Path) -> anyhow::Result<Mask> {
    let bytes = read_bytes(path, Kind::Mask)?;
    if bytes.starts_with(PNG) {
        return Mask::from_png(&bytes).with_context(|| path.display().to_string());
    }
    let text = decode(&bytes).text;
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
    let bytes = read_bytes(path, Kind::Banner)?;
    if let Some(found) = shared(&bytes) {
        return Err(not_text(path, Kind::Banner, found, "give a file of text, or of ASCII art"));
    }
    let decoded = decode_until_ctrl_z(&bytes);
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

/// The news for an archive's index.
pub(super) fn news(path: &Path) -> anyhow::Result<String> {
    let bytes = read_bytes(path, Kind::News)?;
    let text = decode(&bytes).text;
    match binary_kind(&bytes, &text) {
        Some(found) => Err(not_text(path, Kind::News, found, "give a file of plain text")),
        None => Ok(text),
    }
}

fn shared(bytes: &[u8]) -> Option<&'static str> {
    SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, name)| name)
}

fn binary_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
    match shared(bytes) {
        None if text.contains('\0') => Some("a binary file"),
        known => known,
    }
}

fn not_text(path: &Path, kind: Kind, found: &str, fix: &str) -> anyhow::Error {
    let article = if matches!(kind, Kind::News) { "the" } else { "a" };
    let message =
        format!("{} is {found}, which cannot be {article} {}: {fix}", path.display(), kind.name());
    BadOption { option: kind.name(), message }.into()
}

/// It ends a DOS file.
const CTRL_Z: u8 = 0x1a;

/// What a file is for, which sets how large it may be.
#[derive(Debug, Clone, Copy)]
pub(super) enum Kind {
    Config,
    Project,
    Mask,
    Maze,
    Banner,
    News,
    Secret,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::Project => "project",
            Self::Mask => "mask",
            Self::Maze => "maze",
            Self::Banner => "banner",
            Self::News => "news",
            Self::Secret => "secret",
        }
    }

    /// The largest maze takes 75 MB as a corridor: a digit, a line end and a move for each cell.
    fn most_mib(self) -> u64 {
        match self {
            Self::Config | Self::Project | Self::Banner | Self::News | Self::Secret => 1,
            Self::Mask | Self::Maze => 128,
        }
    }
}

/// The file's text, with LF line ends.
pub(super) fn read(path: &Path, kind: Kind) -> anyhow::Result<String> {
    Ok(decode(&read_bytes(path, kind)?).text)
}

fn read_bytes(path: &Path, kind: Kind) -> anyhow::Result<Vec<u8>> {
    let (name, limit) = (kind.name(), kind.most_mib() << 20);
    let fix = match kind {
        Kind::Secret => "check its path, or make one as `warren daily --help` shows",
        _ => "check its path",
    };
    let mut bytes = Vec::new();
    if let Err(error) =
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    {
        let message = format!("cannot read the {name} file {}: {error}; {fix}", path.display());
        return Err(BadOption { option: name, message }.into());
    }
    if bytes.len() as u64 > limit {
        let message = format!(
            "{} is over {} MiB, the limit for a {name} file; is it the right file?",
            path.display(),
            kind.most_mib()
        );
        return Err(BadOption { option: name, message }.into());
    }
    Ok(bytes)
}

#[derive(Debug)]
struct Decoded {
    /// With LF line ends.
    text: String,
    /// Whether some line was not UTF-8, and was read as that instead.
    has_windows_1252: bool,
}

fn decode(bytes: &[u8]) -> Decoded {
    let body = &bytes[Encoding::for_bom(bytes).map_or(0, |(_, mark)| mark)..];
    let mut text = String::new();
    let mut has_windows_1252 = false;
    if let Some(utf16) = utf16(bytes) {
        text += &utf16.decode_without_bom_handling(body).0;
    } else {
        // Line by line, so that one Latin-1 comment does not change how a UTF-8 seed reads.
        for line in body.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            if let Ok(line) = std::str::from_utf8(line) {
                text += line;
            } else {
                text += &WINDOWS_1252.decode_without_bom_handling(line).0;
                has_windows_1252 = true;
            }
        }
    }
    let text = text.trim_end_matches(char::from(CTRL_Z)).replace("\r\n", "\n").replace('\r', "\n");
    Decoded { text, has_windows_1252 }
}

/// What follows Ctrl-Z may be binary, so it must not decide how the text is read.
fn decode_until_ctrl_z(bytes: &[u8]) -> Decoded {
    let before = bytes.split(|&byte| byte == CTRL_Z).next().unwrap_or_default();
    // In UTF-16 that byte can be half of another character.
    let mut decoded = decode(if utf16(before).is_some() { bytes } else { before });
    if let Some(end) = decoded.text.find(char::from(CTRL_Z)) {
        decoded.text.truncate(end);
    }
    decoded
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

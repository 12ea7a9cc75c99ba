//! Reads the files that options name, however they were saved.

use std::path::Path;

use anyhow::Context;
use warren::Setting;
use warren::draw::Map;
use warren::internal::Drawn;
use warren::maze::{Marks, Mask};
use warren::puzzle::{Plan, Puzzle, ReadError, Rules};

use super::console;
use super::failure::bad_option;
use super::text_file::{TextFile, noun, read_bytes};

pub(super) const PNG: &[u8] = b"\x89PNG";
pub(super) const PDF: &[u8] = b"%PDF-";

/// The first bytes of files that people give by mistake where text is wanted.
const SIGNATURES: [(&[u8], &str); 5] = [
    (PNG, "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (PDF, "a PDF document"),
];

/// A puzzle from a file.
#[derive(Debug)]
pub(super) struct ReadPuzzle {
    pub(super) puzzle: Puzzle,
    /// A note on how a drawing was understood, which the caller has to show.
    pub(super) reading: Option<String>,
}

/// What a puzzle is read for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Use,
    /// A puzzle that misses its difficulty is accepted, so that its author can be told why.
    Review,
}

/// A hex maze, a drawing or a PNG, made into the plan's puzzle.
pub(super) fn puzzle(path: &Path, plan: &Plan, purpose: Purpose) -> anyhow::Result<ReadPuzzle> {
    let mut drawn = MazeFile::load(path)?.drawn(plan)?;
    drawn.is_for_review = purpose == Purpose::Review;
    adopt(path, drawn, plan)
}

/// Each puzzle that a file can be, for a site whose rules are not yet known. There is at least one.
pub(super) fn puzzles_by_any_rules(path: &Path, marks: Marks) -> anyhow::Result<Vec<ReadPuzzle>> {
    // This plan places no pieces.
    let mut plan = Plan::default();
    plan.maze.marks = marks;
    let file = MazeFile::load(path)?;
    let on_foot = file.drawn(&plan)?;
    let (has_gaps, reading_on_foot) = (on_foot.has_gaps, reading(path, &on_foot));
    let mut puzzles = Vec::new();
    if let Ok(puzzle) = plan.adopt(on_foot) {
        puzzles.push(ReadPuzzle { puzzle, reading: reading_on_foot });
    }
    if has_gaps {
        // The chase finds every way out that ice does, and the fox besides.
        puzzles.extend(file.read_as(&plan, Rules::Chase, Rules::Walk));
    }
    // What can be won on ice can be won on foot, unless it has pieces that need the ice.
    if puzzles.is_empty() {
        puzzles.extend(file.read_as(&plan, Rules::Ice, Rules::Ice));
    }
    if puzzles.is_empty() {
        // This fails, with the reason why it is no puzzle.
        puzzles.push(adopt(path, file.drawn(&plan)?, &plan)?);
    }
    Ok(puzzles)
}

fn reading(path: &Path, drawn: &Drawn) -> Option<String> {
    drawn.reading.as_ref().map(|reading| format!("read {} as {reading}", path.display()))
}

fn adopt(path: &Path, drawn: Drawn, plan: &Plan) -> anyhow::Result<ReadPuzzle> {
    let (file, reading) = (path.display().to_string(), reading(path, &drawn));
    let error = match plan.adopt(drawn) {
        Ok(puzzle) => return Ok(ReadPuzzle { puzzle, reading }),
        Err(error) => error,
    };
    // The fault may lie in how it was read.
    if let Some(reading) = reading {
        console::note(reading);
    }
    let ReadError::Unwinnable { reason, grid, marks } = error else {
        return Err(error).context(file);
    };
    let mut map = Map::whole(&grid);
    map.extend(marks);
    let message = format!("{file}: {reason}\n{}o where a move can end", map.to_text_with_rulers());
    Err(bad_option(Setting::Maze, message))
}

/// The file of `--maze`, which is read only once since it may be a pipe.
struct MazeFile<'a> {
    path: &'a Path,
    content: Content,
}

enum Content {
    Png(Vec<u8>),
    Text(TextFile),
}

impl<'a> MazeFile<'a> {
    fn load(path: &'a Path) -> anyhow::Result<Self> {
        let bytes = read_bytes(path, Setting::Maze)?;
        if bytes.starts_with(PNG) {
            return Ok(Self { path, content: Content::Png(bytes) });
        }
        Ok(Self { path, content: Content::Text(decode(&bytes, path, Setting::Maze)?) })
    }

    fn drawn(&self, plan: &Plan) -> anyhow::Result<Drawn> {
        let drawn = match &self.content {
            Content::Png(bytes) => Drawn::from_png(bytes, plan),
            Content::Text(file) => Drawn::from_text(&file.text, plan),
        };
        // Bytes that are not text do no harm in a title, so they are blamed only if the reading fails.
        if let (Err(_), Content::Text(file)) = (&drawn, &self.content) {
            check_all(file, Setting::Maze)?;
        }
        drawn.with_context(|| self.path.display().to_string())
    }

    /// The puzzle that it is when it is read by some rules and played by others, if it is one.
    fn read_as(&self, plan: &Plan, rules: Rules, played_as: Rules) -> Option<ReadPuzzle> {
        let mut plan = plan.clone();
        plan.rules = rules;
        let drawn = self.drawn(&plan).ok()?;
        let reading = reading(self.path, &drawn);
        plan.rules = played_as;
        Some(ReadPuzzle { puzzle: plan.adopt(drawn).ok()?, reading })
    }
}

/// A mask in text, or a PNG.
pub(super) fn mask(path: &Path) -> anyhow::Result<Mask> {
    let bytes = read_bytes(path, Setting::Mask)?;
    if bytes.starts_with(PNG) {
        return Mask::from_png(&bytes).with_context(|| path.display().to_string());
    }
    let file = decode(&bytes, path, Setting::Mask)?;
    check_all(&file, Setting::Mask)?;
    file.text.parse::<Mask>().with_context(|| path.display().to_string())
}

/// A banner or the news, all of which goes on a page.
pub(super) fn words(path: &Path, setting: Setting) -> anyhow::Result<String> {
    let file = text(path, setting)?;
    check_all(&file, setting)?;
    Ok(file.text)
}

/// A secret may be any bytes. One that is text is the same however it was saved.
pub(super) fn secret(path: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes = read_bytes(path, Setting::SecretFile)?;
    let file = TextFile::decode(&bytes, path, Setting::SecretFile);
    Ok(if file.is_all_text() { file.text.into_bytes() } else { bytes })
}

pub(super) fn text(path: &Path, setting: Setting) -> anyhow::Result<TextFile> {
    decode(&read_bytes(path, setting)?, path, setting)
}

fn check_all(file: &TextFile, setting: Setting) -> anyhow::Result<()> {
    file.check(&file.text, 1).map_err(|error| bad_option(setting, error.message))
}

/// Refuses a picture or a document.
fn decode(bytes: &[u8], path: &Path, setting: Setting) -> anyhow::Result<TextFile> {
    let Some((_, found)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) else {
        return Ok(TextFile::decode(bytes, path, setting));
    };
    let fix = match setting {
        Setting::Maze => "give a hex maze, a maze drawn in text, or a PNG",
        Setting::Mask => "save it as a PNG, or draw the mask in text with `#` and `.`",
        _ => "give a file of plain text",
    };
    let (name, noun) = (path.display(), noun(setting));
    Err(bad_option(setting, format!("{name} is {found}, which cannot be a {noun} file: {fix}")))
}

//! Tells a banner's prose, which is wrapped to fit the screen, from its art, which shrinks.

use textwrap::core::display_width;

use crate::page::split_lines;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Prose,
    Art,
}

/// Lines of one kind, which each end in a line feed.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) kind: Kind,
    pub(super) lines: String,
}

/// Paragraphs of art that follow each other are one part, so that they shrink alike.
pub(super) fn parts(figure: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let lines: Vec<&str> = split_lines(figure).collect();
    // A paragraph keeps the blank lines that follow it.
    for paragraph in lines.chunk_by(|above, below| !above.is_empty() || below.is_empty()) {
        let drawn = paragraph.iter().filter(|line| is_drawn(line));
        let Some(art_width) = drawn.map(|line| display_width(line)).max() else {
            add(Kind::Prose, paragraph, &mut parts);
            continue;
        };
        // Words that touch a drawing belong to it, unless they would make it shrink.
        for run in paragraph.chunk_by(|above, below| is_sentence(above) == is_sentence(below)) {
            let is_wider = |line: &&str| is_sentence(line) && display_width(line) > art_width;
            add(if run.iter().any(is_wider) { Kind::Prose } else { Kind::Art }, run, &mut parts);
        }
    }
    parts
}

fn add(kind: Kind, lines: &[&str], parts: &mut Vec<Part>) {
    let text = lines.join("\n") + "\n";
    match parts.last_mut() {
        Some(last) if last.kind == kind || text.trim().is_empty() => last.lines += &text,
        _ => parts.push(Part { kind, lines: text }),
    }
}

/// Whether it is set in columns, or is not mostly letters.
fn is_drawn(line: &str) -> bool {
    let line = line.trim_start();
    let letters = line.chars().filter(|symbol| symbol.is_alphanumeric()).count();
    !line.is_empty() && (2 * letters <= line.chars().count() || has_columns(line))
}

/// Prose may have a wide gap after a sentence, and one more space by mistake.
fn has_columns(line: &str) -> bool {
    let (mut spare_spaces, mut last_word) = (0, "");
    for word in line.split(' ') {
        if !word.is_empty() {
            last_word = word;
        } else if !last_word.ends_with(['.', '!', '?']) {
            spare_spaces += 1;
        }
    }
    spare_spaces > 1
}

fn is_sentence(line: &str) -> bool {
    !is_drawn(line) && line.trim_start().starts_with(char::is_alphanumeric)
}

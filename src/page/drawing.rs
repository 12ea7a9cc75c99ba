//! The part of a page's picture that shows its state, and how the walker finds it on a page.

use std::hash::Hasher;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHasher;

use super::{ParsedFile, split_lines};
use crate::draw::Trails;
use crate::puzzle::State;

/// The rest of a picture is only words.
#[derive(Debug)]
pub(super) struct StateDrawing {
    /// A map without its legend, the view ahead, or in the text view what lies each way.
    pub(super) lines: String,
    /// The board drawn for a browser, or empty.
    pub(super) svg: String,
}

impl StateDrawing {
    pub(super) fn key(&self) -> DrawingKey {
        let mut key = DrawingKey(hash(&self.svg));
        for line in split_lines(&self.lines) {
            key = key.with(hash(line));
        }
        key
    }
}

/// A drawing, small enough to keep for each of millions of rooms. It never leaves the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DrawingKey(u32);

impl DrawingKey {
    /// The odd factor makes the order of the lines matter, and loses no bit.
    fn with(self, line_hash: u32) -> Self {
        Self(self.0.wrapping_mul(0x9e37_79b1) ^ line_hash)
    }

    /// Whether a file has the drawing's lines one after another, each after this margin.
    pub(crate) fn is_in(self, file: &ParsedFile<'_>, margin: &str) -> bool {
        let mut hashes = Vec::with_capacity(file.lines.len());
        for line in &file.lines {
            hashes.push(line.after_margin(margin).map(hash));
        }
        let before_lines = Self(hash(file.svg));
        for first in 0..hashes.len() {
            let mut key = before_lines;
            for line_hash in hashes[first..].iter().map_while(|&line_hash| line_hash) {
                key = key.with(line_hash);
                if key == self {
                    return true;
                }
            }
        }
        false
    }
}

fn hash(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

/// What a build has drawn for each state of a level, so that its check need not draw it again.
#[derive(Debug)]
pub(crate) struct Drawings {
    pub(crate) trails: Arc<Trails>,
    /// By a state's number, and 0 for one that has not been drawn.
    keys: Vec<AtomicU32>,
}

impl Drawings {
    pub(crate) fn new(trails: Arc<Trails>) -> Self {
        let mut keys = Vec::new();
        keys.resize_with(trails.tree.numbering().len(), AtomicU32::default);
        Self { trails, keys }
    }

    pub(super) fn remember(&self, state: State, drawing: &StateDrawing) {
        if let Some(number) = self.trails.tree.number(state) {
            self.keys[number].store(drawing.key().0, Relaxed);
        }
    }

    pub(super) fn recall(&self, state: State) -> Option<DrawingKey> {
        match self.keys[self.trails.tree.number(state)?].load(Relaxed) {
            0 => None,
            key => Some(DrawingKey(key)),
        }
    }
}

//! The facts of a whole site, as lines of `key value`.
//!
//! The marker carries them, and so does `about.txt`, since gophernicus serves no dotfile.

use super::{Facts, Fields, Format, LevelNumber, Unreadable};
use crate::draw::Style;
use crate::maze::Size;
use crate::puzzle::Game;

/// The facts of each level, of which there is at least one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SiteFacts {
    pub(crate) first: Facts,
    pub(crate) later: Vec<Facts>,
}

impl SiteFacts {
    pub(crate) const MAX_LEVELS: usize = 50;

    pub(crate) fn levels(&self) -> impl Iterator<Item = &Facts> {
        std::iter::once(&self.first).chain(&self.later)
    }

    pub(crate) fn pages(&self) -> u32 {
        self.levels().fold(0, |pages, level| pages.saturating_add(level.pages))
    }

    pub(crate) fn waypoints(&self) -> u32 {
        self.levels().fold(0, |waypoints, level| waypoints.saturating_add(level.waypoints))
    }

    /// Whether anything lies under `deep/`.
    pub(crate) fn has_deep(&self) -> bool {
        self.waypoints() > 0 || !self.later.is_empty()
    }

    /// The directories below the top one.
    pub(crate) fn directories(&self) -> u64 {
        u64::from(self.pages() - 1) + u64::from(self.has_deep())
    }

    /// The pages' files, the other files at the top, and the marker.
    pub(crate) fn files(&self) -> u64 {
        let dialect = self.first.dialect;
        let beside_pages = super::names::top_files(dialect).len() + 1;
        (self.directories() + 1) * dialect.syntaxes().len() as u64 + beside_pages as u64
    }

    /// What a quota counts: the files and the directories.
    pub(crate) fn entries(&self) -> u64 {
        self.files() + self.directories()
    }

    /// Format 1 fixed the order of its lines, which is why a level's are not all together.
    pub(crate) fn lines(&self) -> Vec<String> {
        let first = &self.first;
        let mut lines = vec![
            format!("format {}", first.format),
            format!("base {}", first.base),
            format!("dialect {}", first.dialect),
        ];
        for facts in self.levels() {
            let prefix = prefix(facts.level.number);
            lines.extend(level_lines(facts).iter().map(|line| format!("{prefix}{line}")));
        }
        lines
    }

    pub(crate) fn read(fields: &Fields<'_>) -> Result<Self, Unreadable> {
        let of = if fields.format == Format::One { 1 } else { fields.get("levels")? };
        if !(1..=Self::MAX_LEVELS).contains(&of) {
            return Err(Unreadable::Field("levels"));
        }
        let mut facts =
            Self { first: read_level(fields, LevelNumber { number: 1, of })?, later: Vec::new() };
        for number in 2..=of {
            facts.later.push(read_level(fields, LevelNumber { number, of })?);
        }
        Ok(facts)
    }
}

/// What the keys of a level begin with.
fn prefix(level: usize) -> String {
    if level == 1 { String::new() } else { format!("level-{level}-") }
}

fn level_lines(facts: &Facts) -> Vec<String> {
    let is_first = facts.level.number == 1;
    let mut lines = vec![
        format!("size {}", facts.size),
        format!("entry {}", facts.entry),
        format!("pages {}", facts.pages),
        format!("waypoints {}", facts.waypoints),
    ];
    if is_first {
        lines.push(format!("max-selector {}", facts.max_selector));
    }
    lines.extend([
        format!("view {}", facts.view),
        format!("window {}", facts.window),
        format!("trail {}", facts.trail),
        format!("stride {}", facts.stride),
    ]);
    if is_first {
        lines.push(format!("home {}", facts.home));
    }
    lines.push(format!("win-lines {}", facts.win_lines));
    if facts.format == Format::One {
        return lines;
    }
    lines.extend([
        format!("style {}", facts.style),
        format!("rules {}", facts.game.rules),
        format!("keys {}", facts.game.keys),
        format!("banner-lines {}", facts.banner_lines),
        format!("words {}", facts.words),
    ]);
    if is_first {
        lines.extend([format!("code {}", facts.code), format!("levels {}", facts.level.of)]);
    }
    lines
}

fn read_level(fields: &Fields<'_>, level: LevelNumber) -> Result<Facts, Unreadable> {
    let own = &prefix(level.number);
    let size: Size = fields.get_after(own, "size")?;
    let mut facts = Facts {
        format: fields.format,
        base: fields.get("base")?,
        dialect: fields.get("dialect")?,
        max_selector: fields.get("max-selector")?,
        home: fields.get("home")?,
        code: false,
        level,
        size,
        entry: fields.get_after(own, "entry")?,
        game: Game::default(),
        pages: fields.get_after(own, "pages")?,
        waypoints: fields.get_after(own, "waypoints")?,
        style: Style::Classic,
        view: fields.get_after(own, "view")?,
        window: fields.get_after::<Size>(own, "window")?.within(size),
        trail: fields.get_after(own, "trail")?,
        stride: fields.get_after(own, "stride")?,
        win_lines: fields.get_after(own, "win-lines")?,
        banner_lines: 0,
        words: false,
    };
    if fields.format >= Format::Two {
        facts.code = fields.get("code")?;
        facts.style = fields.get_after(own, "style")?;
        facts.game.rules = fields.get_after(own, "rules")?;
        facts.game.keys = fields.get_after(own, "keys")?;
        facts.banner_lines = fields.get_after(own, "banner-lines")?;
        facts.words = fields.get_after(own, "words")?;
    }
    match facts.impossible_field() {
        Some(key) => Err(Unreadable::Field(key)),
        None => Ok(facts),
    }
}

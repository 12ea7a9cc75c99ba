//! What the walker must be told of a site, as lines of `key value`. None of it helps a player to
//! skip a move. The marker carries them, and so does `about.txt`, since gophernicus serves no dotfile.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use super::{Dialect, Stride, View, Wrapping};
use crate::draw::Style;
use crate::maze::{Cell, Size};
use crate::puzzle::{Game, Hint};

/// The version of a site's format. A command of release 1 still writes format 1, and any other the
/// latest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Format {
    /// A plain maze in the classic style, on Gopher.
    One = 1,
    /// Adds styles, rules, keys, levels, the story, finish codes, Gemini and HTML. It is only read.
    Two = 2,
    /// Has all that in other words, and adds keys on ice and in the chase, and hints.
    Three = 3,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u32).fmt(f)
    }
}

/// The selector that a site is served at. It begins and ends with a slash.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Base(String);

impl Base {
    pub(crate) fn new(selector: &str) -> Self {
        Self(format!("{}/", selector.trim_end_matches('/')))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Base {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        if !text.starts_with('/') || text.contains(char::is_control) {
            return Err(Unreadable::Field("base"));
        }
        Ok(Self::new(text))
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A level's place among a site's, from 1. A site without levels is level 1 of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LevelNumber {
    pub(crate) number: usize,
    pub(crate) of: usize,
}

impl LevelNumber {
    pub(crate) fn is_last(self) -> bool {
        self.number == self.of
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(crate) struct Facts {
    // These are the same for every level of a site.
    pub(crate) format: Format,
    pub(crate) base: Base,
    pub(crate) dialect: Dialect,
    pub(crate) max_selector: u32,
    /// Whether pages end with a link home.
    pub(crate) home: bool,
    /// Whether the last exit has a finish code.
    pub(crate) code: bool,
    /// Whether the pages say that the link home leads to an archive's other days.
    pub(crate) day: bool,

    pub(crate) level: LevelNumber,
    pub(crate) size: Size,
    pub(crate) entry: Cell,
    pub(crate) game: Game,
    pub(crate) pages: u32,
    pub(crate) waypoints: u32,
    /// The pages that the links "Hint" share, or 0 if there are no such links.
    pub(crate) hints: u32,
    /// The fewest moves that win, where the headings give that and not the distance from the start.
    pub(crate) target: Option<u32>,
    pub(crate) style: Style,
    pub(crate) view: View,
    /// No larger than the maze.
    pub(crate) window: Size,
    pub(crate) trail: bool,
    pub(crate) stride: Stride,
    /// The lines of the operator's text on the exit's page.
    pub(crate) win_lines: usize,
    /// Those of the banner, where the style needs telling; otherwise 0.
    pub(crate) banner_lines: usize,
    /// Whether any other page may have words of the operator's.
    pub(crate) words: bool,
    /// The lines that a page has above its picture, unless it needs more. Before format 3 it is 0.
    pub(crate) head_lines: usize,
}

impl Facts {
    /// The most cells that a level may have.
    pub(crate) const MAX_CELLS: u32 = 4_000_000;
    /// Far more than a title can take, so that a damaged marker cannot ask for pages without end.
    const MAX_HEAD_LINES: usize = 100_000;

    pub(crate) fn wrapping(&self) -> Wrapping {
        Wrapping::of(self.format, self.dialect)
    }

    /// Whether a picture depends on the way to its room, and not just on its state.
    pub(crate) fn shows_the_way(&self) -> bool {
        self.view != View::Map || self.trail
    }

    /// Whether a browser is shown the map as a drawing, and not as text.
    pub(crate) fn has_svg(&self) -> bool {
        self.dialect == Dialect::Html
            && self.format >= Format::Three
            && self.style == Style::Compact
            && self.view.has_map()
    }

    /// Whether the map shows only part of the maze.
    pub(crate) fn is_windowed(&self) -> bool {
        self.view.has_map() && self.window != self.size
    }

    /// The first field whose value no build could have written.
    fn impossible_field(&self) -> Option<&'static str> {
        let most_cells = Self::MAX_CELLS.min(self.game.most_cells());
        let checks = [
            ("size", self.size.area() <= most_cells),
            ("entry", self.size.contains(self.entry)),
            ("keys", self.game.keys <= self.game.most_keys()),
            ("pages", (2..=self.game.most_states(self.size)).contains(&self.pages)),
            ("waypoints", self.waypoints < self.pages),
            ("hints", self.hints as usize <= Hint::ALL.len()),
            ("head-lines", self.head_lines <= Self::MAX_HEAD_LINES),
        ];
        checks.into_iter().find(|(_, holds)| !holds).map(|(key, _)| key)
    }
}

impl Wrapping {
    pub(crate) fn of(format: Format, dialect: Dialect) -> Self {
        match format {
            _ if !dialect.is_gopher() => Self::Never,
            Format::One => Self::AtHyphens,
            Format::Two | Format::Three => Self::AtSpaces,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("its `{0}` line is missing or wrong")]
    Field(&'static str),
    #[error("it has format {0}, and this release reads up to {latest}: upgrade Warren", latest = Format::Three)]
    Newer(u32),
}

/// Lines of `key value`, in a format that this release reads.
#[derive(Debug)]
pub(crate) struct Fields<'a> {
    pub(crate) format: Format,
    values: HashMap<&'a str, &'a str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(lines: impl Iterator<Item = &'a str>) -> Result<Self, Unreadable> {
        let values = lines.filter_map(|line| line.trim().split_once(' ')).collect();
        let mut fields = Self { format: Format::One, values };
        fields.format = match fields.get("format")? {
            ..=1 => Format::One,
            2 => Format::Two,
            3 => Format::Three,
            newer => return Err(Unreadable::Newer(newer)),
        };
        Ok(fields)
    }

    pub(crate) fn get<T: FromStr>(&self, key: &'static str) -> Result<T, Unreadable> {
        self.get_after("", key)
    }

    /// The value of a key that has a prefix.
    fn get_after<T: FromStr>(&self, prefix: &str, key: &'static str) -> Result<T, Unreadable> {
        let value = self.values.get([prefix, key].concat().as_str());
        value.and_then(|value| value.parse().ok()).ok_or(Unreadable::Field(key))
    }
}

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

    pub(crate) fn hints(&self) -> u32 {
        self.levels().map(|level| level.hints).sum()
    }

    /// Whether anything lies under `deep/`.
    pub(crate) fn has_deep(&self) -> bool {
        self.waypoints() > 0 || self.hints() > 0 || !self.later.is_empty()
    }

    /// The directories below the top one.
    pub(crate) fn directories(&self) -> u64 {
        u64::from(self.pages() - 1) + u64::from(self.hints()) + u64::from(self.has_deep())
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
        format!("head-lines {}", facts.head_lines),
        format!("hints {}", facts.hints),
    ]);
    // Players can read these lines, so this one does not say that a key is a decoy.
    if facts.game.has_keys() {
        lines.push(format!("exit-lists-keys {}", !facts.game.has_spare_key));
    }
    lines.extend(facts.target.map(|moves| format!("target {moves}")));
    if is_first {
        lines.extend([
            format!("code {}", facts.code),
            format!("day {}", facts.day),
            format!("levels {}", facts.level.of),
        ]);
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
        day: false,
        level,
        size,
        entry: fields.get_after(own, "entry")?,
        game: Game::default(),
        pages: fields.get_after(own, "pages")?,
        waypoints: fields.get_after(own, "waypoints")?,
        hints: 0,
        target: None,
        style: Style::Classic,
        view: fields.get_after(own, "view")?,
        window: fields.get_after::<Size>(own, "window")?.within(size),
        trail: fields.get_after(own, "trail")?,
        stride: fields.get_after(own, "stride")?,
        win_lines: fields.get_after(own, "win-lines")?,
        banner_lines: 0,
        words: false,
        head_lines: 0,
    };
    if fields.format >= Format::Two {
        facts.code = fields.get("code")?;
        facts.style = fields.get_after(own, "style")?;
        facts.game.rules = fields.get_after(own, "rules")?;
        facts.game.keys = fields.get_after(own, "keys")?;
        facts.banner_lines = fields.get_after(own, "banner-lines")?;
        facts.words = fields.get_after(own, "words")?;
    }
    if fields.format >= Format::Three {
        facts.day = fields.get("day")?;
        facts.hints = fields.get_after(own, "hints")?;
        facts.head_lines = fields.get_after(own, "head-lines")?;
        if facts.game.has_keys() {
            facts.game.has_spare_key = !fields.get_after::<bool>(own, "exit-lists-keys")?;
        }
        if !facts.game.is_plain() {
            facts.target = Some(fields.get_after(own, "target")?);
        }
    }
    match facts.impossible_field() {
        Some(key) => Err(Unreadable::Field(key)),
        None => Ok(facts),
    }
}

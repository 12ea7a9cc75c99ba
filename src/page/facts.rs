//! What the walker must be told of a site, as pairs of `key value`. None of it helps a player to
//! skip a move. The marker carries them, and so does `about.txt`, since gophernicus serves no dotfile.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use super::text::RUN_OF_SPACES;
use super::{Base, Dialect, LevelNumber, Stride, View};
use crate::draw::{Style, map_columns};
use crate::maze::{Cell, Size};
use crate::puzzle::{Game, Hint};
use crate::words::PAGE_WIDTH;

/// The version of a site's format. `docs/formats.md` tells them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Format {
    One = 1,
    Two = 2,
    Three = 3,
    Four = 4,
}

impl Format {
    /// The one that Warren writes. The others are only read.
    pub(crate) const LATEST: Self = Self::Four;
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u32).fmt(f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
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

    pub(crate) level: LevelNumber,
    pub(crate) size: Size,
    pub(crate) entry: Cell,
    pub(crate) game: Game,
    pub(crate) pages: u32,
    pub(crate) waypoints: u32,
    /// The pages that the links "Hint" share, or 0 if there are no such links.
    pub(crate) hints: u32,
    /// The fewest moves that win a puzzle. A plain maze keeps them to itself.
    pub(crate) target: Option<u32>,
    pub(crate) style: Style,
    pub(crate) view: View,
    /// No larger than the maze.
    pub(crate) window: Size,
    pub(crate) trail: bool,
    pub(crate) stride: Stride,
}

impl Facts {
    /// The most cells that a level may have.
    pub(crate) const MAX_CELLS: u32 = 4_000_000;

    /// Whether its pictures are those that Warren would draw now. Format 2 drew pieces otherwise.
    pub(crate) fn is_drawn_as_today(&self) -> bool {
        self.format >= Format::Three || self.game.is_plain()
    }

    /// Whether a picture depends on the way to its room, and not just on its state.
    pub(crate) fn shows_the_way(&self) -> bool {
        self.view != View::Map || self.trail
    }

    /// Whether a browser is shown the board as a drawing, and not as text.
    pub(crate) fn has_svg(&self) -> bool {
        let is_drawn = match self.view {
            View::Map | View::Fog => self.format >= Format::Three && self.style == Style::Compact,
            View::FirstPerson => self.format >= Format::Four,
            View::Text => false,
        };
        is_drawn && self.dialect == Dialect::Html
    }

    /// What stands before each line of a map. In a map with dots many lines lack the run by which
    /// Lagrange knows a drawing, and only a run at a line's start gets through every daemon.
    pub(crate) fn margin(&self) -> &'static str {
        let has_dots = !self.game.is_on_foot();
        let has_room = map_columns(self.window) + RUN_OF_SPACES.len() <= PAGE_WIDTH;
        if self.format >= Format::Four && self.dialect.is_gopher() && has_dots && has_room {
            RUN_OF_SPACES
        } else {
            ""
        }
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
            ("with", self.game.misfit().is_none()),
            ("pages", (2..=self.game.most_states(self.size)).contains(&self.pages)),
            ("waypoints", self.waypoints < self.pages),
            ("hints", self.hints as usize <= Hint::ALL.len()),
            ("view", self.game.can_undo() || !self.shows_the_way()),
        ];
        checks.into_iter().find(|(_, holds)| !holds).map(|(key, _)| key)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("its `{0}` line is missing or wrong")]
    Field(&'static str),
    #[error("it has format {0}, and this release reads up to {latest}: upgrade Warren", latest = Format::LATEST)]
    Newer(u32),
}

/// Parts the pairs on one line.
const COMMA: &str = ", ";

/// Pairs of `key value`, in a format that this release reads. Those after `level 2` are that
/// level's, and earlier formats spell the same as `level-2-key value`.
#[derive(Debug)]
pub(crate) struct Fields<'a> {
    pub(crate) format: Format,
    values: HashMap<String, &'a str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(lines: impl Iterator<Item = &'a str>) -> Result<Self, Unreadable> {
        let mut fields = Self { format: Format::LATEST, values: HashMap::new() };
        let mut level = 1;
        for line in lines.map(str::trim) {
            // A base may hold a comma, so it has its line to itself.
            let most = if line.starts_with("base ") { 1 } else { usize::MAX };
            for (key, value) in line.splitn(most, COMMA).filter_map(|pair| pair.split_once(' ')) {
                if key == "level" {
                    level = value.parse().or(Err(Unreadable::Field("level")))?;
                }
                fields.values.insert(key_in(level, key), value);
            }
        }
        fields.format = match fields.get("format")? {
            ..=1 => Format::One,
            2 => Format::Two,
            3 => Format::Three,
            4 => Format::Four,
            newer => return Err(Unreadable::Newer(newer)),
        };
        Ok(fields)
    }

    pub(crate) fn get<T: FromStr>(&self, key: &'static str) -> Result<T, Unreadable> {
        self.required(1, key)
    }

    fn required<T: FromStr>(&self, level: usize, key: &'static str) -> Result<T, Unreadable> {
        self.optional(level, key)?.ok_or(Unreadable::Field(key))
    }

    fn or_default<T: FromStr + Default>(
        &self,
        level: usize,
        key: &'static str,
    ) -> Result<T, Unreadable> {
        Ok(self.optional(level, key)?.unwrap_or_default())
    }

    fn optional<T: FromStr>(
        &self,
        level: usize,
        key: &'static str,
    ) -> Result<Option<T>, Unreadable> {
        let Some(value) = self.values.get(&key_in(level, key)) else { return Ok(None) };
        value.parse().map(Some).or(Err(Unreadable::Field(key)))
    }
}

fn key_in(level: usize, key: &str) -> String {
    if level == 1 { key.to_owned() } else { format!("level-{level}-{key}") }
}

/// Pairs that are being written, as many to a line as fit a page.
#[derive(Debug, Default)]
struct Pairs {
    lines: Vec<String>,
}

impl Pairs {
    fn begin_line(&mut self, key: &str, value: impl fmt::Display) {
        self.lines.push(format!("{key} {value}"));
    }

    fn add(&mut self, key: &str, value: impl fmt::Display) {
        let pair = format!("{COMMA}{key} {value}");
        match self.lines.last_mut() {
            Some(line) if line.len() + pair.len() <= PAGE_WIDTH => line.push_str(&pair),
            _ => self.begin_line(key, value),
        }
    }

    /// Players see these lines, so what goes without saying is left out.
    fn add_unless_default<T: fmt::Display + Default + PartialEq>(&mut self, key: &str, value: T) {
        if value != T::default() {
            self.add(key, value);
        }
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
        let beside_pages = dialect.top_files().len() + 1;
        (self.directories() + 1) * dialect.syntaxes().len() as u64 + beside_pages as u64
    }

    /// What a quota counts: the files and the directories.
    pub(crate) fn entries(&self) -> u64 {
        self.files() + self.directories()
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let (first, mut pairs) = (&self.first, Pairs::default());
        pairs.begin_line("format", first.format);
        pairs.begin_line("base", &first.base);
        pairs.begin_line("dialect", first.dialect);
        pairs.add("max-selector", first.max_selector);
        pairs.add_unless_default("home", first.home);
        pairs.add_unless_default("code", first.code);
        pairs.add("levels", first.level.of);
        for facts in self.levels() {
            write_level(facts, &mut pairs);
        }
        pairs.lines
    }

    pub(crate) fn read(fields: &Fields<'_>) -> Result<Self, Unreadable> {
        let of = fields.optional(1, "levels")?.unwrap_or(1);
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

fn write_level(facts: &Facts, pairs: &mut Pairs) {
    pairs.begin_line("level", facts.level.number);
    pairs.add("size", facts.size);
    pairs.add("entry", facts.entry);
    pairs.add("pages", facts.pages);
    pairs.add("style", facts.style);
    pairs.add_unless_default("waypoints", facts.waypoints);
    pairs.add_unless_default("hints", facts.hints);
    pairs.add_unless_default("view", facts.view);
    if facts.window != facts.size {
        pairs.add("window", facts.window);
    }
    pairs.add_unless_default("trail", facts.trail);
    pairs.add_unless_default("stride", facts.stride);
    pairs.add_unless_default("rules", facts.game.rules);
    pairs.add_unless_default("with", facts.game.with);
    if facts.game.has_keys() {
        pairs.add("keys", facts.game.keys);
        // Players can read this, so it does not say that a key is a decoy.
        pairs.add("exit-lists-keys", !facts.game.has_spare_key);
    }
    if let Some(moves) = facts.target {
        pairs.add("target", moves);
    }
}

/// What a format lacks has its default, as what is left out does.
fn read_level(fields: &Fields<'_>, level: LevelNumber) -> Result<Facts, Unreadable> {
    let own = level.number;
    let size: Size = fields.required(own, "size")?;
    let facts = Facts {
        format: fields.format,
        base: fields.get("base")?,
        dialect: fields.get("dialect")?,
        max_selector: fields.get("max-selector")?,
        home: fields.or_default(1, "home")?,
        code: fields.or_default(1, "code")?,
        level,
        size,
        entry: fields.required(own, "entry")?,
        game: Game {
            rules: fields.or_default(own, "rules")?,
            keys: fields.or_default(own, "keys")?,
            with: fields.or_default(own, "with")?,
            has_spare_key: fields.optional(own, "exit-lists-keys")? == Some(false),
        },
        pages: fields.required(own, "pages")?,
        waypoints: fields.or_default(own, "waypoints")?,
        hints: fields.or_default(own, "hints")?,
        target: fields.optional(own, "target")?,
        style: fields.optional(own, "style")?.unwrap_or(Style::Classic),
        view: fields.or_default(own, "view")?,
        window: fields.optional(own, "window")?.unwrap_or(size).within(size),
        trail: fields.or_default(own, "trail")?,
        stride: fields.or_default(own, "stride")?,
    };
    match facts.impossible_field() {
        Some(key) => Err(Unreadable::Field(key)),
        None => Ok(facts),
    }
}

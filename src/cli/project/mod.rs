//! Reads `warren.toml`: options for the whole site, then its levels or its days, and its outputs.

mod document;
mod value;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use toml::de::DeValue;
use warren::Setting;
use warren::internal::nearest;
use warren::site::{Level, On};

use self::document::{Document, KeyValue, header_fix};
use super::console::excerpt;
use super::failure::refuse;
use super::inputs;
use super::settings::{Argument, FileLine, Layer, ROWS, Role, Row, name_of_key, row_named};

/// The file that commands look for in the working directory.
pub(super) const FILE_NAME: &str = "warren.toml";

const MOST_OUTPUTS: usize = 16;
/// A leap year, and the weekdays.
const MOST_DAYS: usize = 366 + 7;

/// Whether the working directory has a project file that this user could open. In one that may not
/// be searched, as `sudo -u` often leaves, no file can be opened, and commands work without one.
pub(super) fn is_here() -> anyhow::Result<bool> {
    match fs::symlink_metadata(FILE_NAME) {
        Ok(_) => Ok(true),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {
            Ok(false)
        }
        Err(error) => Err(error).with_context(|| format!("cannot look for {FILE_NAME}")),
    }
}

/// The project file that a command means, if any.
pub(super) fn chosen(typed: &Layer) -> anyhow::Result<Option<PathBuf>> {
    if typed.has(Setting::Project) || typed.has(Setting::NoProject) || typed.has(Setting::Config) {
        return Ok(typed.path(Setting::Project));
    }
    Ok(is_here()?.then(|| FILE_NAME.into()))
}

#[derive(Debug, Default)]
pub(super) struct Project {
    pub(super) file: PathBuf,
    pub(super) top: Layer,
    pub(super) levels: Vec<Table>,
    pub(super) days: Vec<Table>,
    pub(super) outputs: Vec<Table>,
}

/// The keys of one level, day or output.
#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    /// The line of its `[[level]]`, `[[day]]` or `[[output]]`.
    pub(super) header: Option<FileLine>,
    pub(super) settings: Layer,
}

impl Project {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let file = inputs::text(path, Setting::Project)?;
        let document = Document::new(&file);
        let root = document.parse()?;
        let mut project = Self { file: path.to_owned(), ..Self::default() };
        for entry in document.entries(&root) {
            match entry.key {
                "level" => project.levels = tables(&entry, Scope::Level, Level::MAX)?,
                "day" => project.days = tables(&entry, Scope::Day, MOST_DAYS)?,
                "output" => project.outputs = tables(&entry, Scope::Output, MOST_OUTPUTS)?,
                _ => project.top.insert(Scope::Top.read(entry)?),
            }
        }
        if let Some(words) = project.top.iter().find(|argument| argument.role() == Role::Story)
            && !project.levels.is_empty()
        {
            let fix = "in a file with levels, words belong to one: move them under a [[level]]";
            refuse!("{}", words.with_place(fix));
        }
        project.check_days()?;
        Ok(project)
    }

    fn check_days(&self) -> anyhow::Result<()> {
        if let Some(Table { header: Some(header), .. }) = self.levels.first()
            && !self.days.is_empty()
        {
            refuse!(
                "{header}: a project cannot have levels beside days, since a day is one puzzle: \
                 make this a [[day]], or move the levels to a project of their own"
            );
        }
        let mut taken: Vec<(On, &FileLine)> = Vec::new();
        for Table { header, settings } in &self.days {
            let Some(header) = header else { continue };
            let place = settings.get(Setting::On).and_then(|on| on.place.as_ref());
            let (Some(on), Some(place)) = (settings.choices()?.on, place) else {
                refuse!(
                    "{header}: this day does not say when it is: add a line such as \
                     on = 2027-12-24, or on = \"monday\""
                );
            };
            if let Some((_, first)) = taken.iter().find(|(other, _)| *other == on) {
                refuse!("{place}: {on} has a day already, on line {}: keep one", first.line);
            }
            taken.push((on, place));
        }
        Ok(())
    }
}

/// Reads every `[[level]]`, every `[[day]]`, or every `[[output]]`.
fn tables(entry: &KeyValue<'_>, scope: Scope, most: usize) -> anyhow::Result<Vec<Table>> {
    let KeyValue { key, place, value, .. } = entry;
    let fix = header_fix(key);
    let DeValue::Array(_) = value else { refuse!("{place}: {fix}") };
    let mut tables = Vec::new();
    for table in entry.parts() {
        let header = &table.place;
        let DeValue::Table(_) = table.value else { refuse!("{header}: {fix}") };
        if tables.len() == most {
            refuse!(
                "{header}: a project can have at most {most} {key}s: remove those from here on"
            );
        }
        let mut settings = Layer::default();
        for entry in table.parts() {
            settings.insert(scope.read(entry)?);
        }
        tables.push(Table { header: Some(table.place), settings });
    }
    Ok(tables)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    Top,
    Level,
    Day,
    Output,
}

impl Scope {
    /// Refuses a key that is unknown, or that belongs elsewhere.
    fn read(self, entry: KeyValue<'_>) -> anyhow::Result<Argument> {
        let KeyValue { key, place, .. } = &entry;
        let Some(row) = row_named(key).filter(|row| row.role.is_key() || row.role == Role::Day)
        else {
            refuse!("{place}: unknown key {}: {}", excerpt(key), self.fix_for_unknown(key));
        };
        if row.role == Role::Day && self != Self::Day {
            refuse!("{place}: {key} says when a day is played: move it under a [[day]]");
        }
        if row.role == Role::Count && self == Self::Day {
            refuse!("{place}: a day is one puzzle: remove {key}");
        }
        if !self.takes(row.role) {
            let (each, table) = match self {
                Self::Level => ("level", "level"),
                Self::Day => ("day", "day"),
                Self::Top | Self::Output => ("output", "level"),
            };
            refuse!(
                "{place}: {key} is the same for every {each}: \
                 move it to the top of the file, above the first [[{table}]] or [[output]]"
            );
        }
        let value = value::read(&entry, row)?;
        Ok(Argument { setting: row.setting, value, place: Some(entry.place) })
    }

    fn takes(self, role: Role) -> bool {
        match self {
            Self::Top => role.is_key(),
            Self::Level => role.is_for_a_level() || role == Role::Count,
            Self::Day => role.is_for_a_level() || role == Role::Day,
            Self::Output => role.is_for_an_output(),
        }
    }

    fn fix_for_unknown(self, key: &str) -> String {
        let tidied = name_of_key(key);
        match tidied.as_str() {
            "width" | "height" if self.takes(Role::Maze) => {
                return "write size = \"WIDTHxHEIGHT\"".to_owned();
            }
            "name" => return "did you mean title?".to_owned(),
            "date" | "weekday" | "when" if self == Self::Day => {
                return "did you mean on?".to_owned();
            }
            "day" | "days" if self == Self::Top => return "did you mean [[day]]?".to_owned(),
            _ => {}
        }
        if self == Self::Top
            && let Some(name) = nearest(&tidied, ["level", "output"], 2)
        {
            return format!("did you mean [[{name}]]?");
        }
        // Of equals, one that may stand here comes first.
        let mut rows: Vec<&Row> = ROWS.iter().collect();
        rows.sort_by_key(|row| (!self.takes(row.role), row.setting.name()));
        let near = nearest(&tidied, rows.iter().map(|row| row.setting.name()), 2);
        match near.and_then(row_named) {
            Some(row) if self.takes(row.role) => format!("did you mean {}?", row.setting.name()),
            Some(row)
                if matches!(row.role, Role::Part | Role::File) && row.setting.name() == tidied =>
            {
                format!("give {} on the command line", row.setting)
            }
            _ => self.keys_in_words().to_owned(),
        }
    }

    fn keys_in_words(self) -> &'static str {
        match self {
            Self::Top => {
                "the keys are the options of `warren build` and `warren daily`, and upload-to, count, intro, rooms and finds"
            }
            Self::Level => {
                "a level's keys are the options under Maze and Pages in `warren build --help`, \
                 and count, intro, rooms and finds"
            }
            Self::Day => {
                "a day's keys are on, the options under Maze and Pages in `warren daily --help`, \
                 and intro, rooms and finds"
            }
            Self::Output => {
                "an output's keys are the options under Site and Pages in `warren build --help`, \
                 and url and upload-to"
            }
        }
    }
}

//! Reads `warren.toml`: options for the whole site, then its levels and its outputs.

mod document;
mod scope;
mod story;
mod template;
mod value;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use toml::de::{DeTable, DeValue};
use warren::site::Level;

use self::document::{Document, KeyValue, header_fix};
use self::scope::Scope;
pub(super) use self::story::StoryKeys;
pub(super) use self::template::template;
use super::args::{Arguments, FileLine};
use super::failure::refuse;
use super::text_file::{self, Kind};

/// The file that commands look for in the working directory.
pub(super) const FILE_NAME: &str = "warren.toml";

const MOST_OUTPUTS: usize = 16;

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

#[derive(Debug)]
pub(super) struct Project {
    pub(super) file: PathBuf,
    pub(super) top: Table,
    pub(super) levels: Vec<Table>,
    pub(super) outputs: Vec<Table>,
}

/// The keys at the top of the file, or those of one level or one output.
#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    /// The line of its `[[level]]` or `[[output]]`.
    pub(super) header: Option<FileLine>,
    pub(super) arguments: Arguments,
    pub(super) story: StoryKeys,
}

impl Project {
    pub(super) fn read(file: &Path) -> anyhow::Result<Self> {
        Self::parse(&text_file::read(file, Kind::Project)?, file)
    }

    pub(super) fn parse(text: &str, file: &Path) -> anyhow::Result<Self> {
        let document = Document::new(text, file);
        let root = document.parse()?;
        let mut project = Self {
            file: file.to_owned(),
            top: Table::default(),
            levels: Vec::new(),
            outputs: Vec::new(),
        };
        for entry in document.entries(&root) {
            match entry.key {
                "level" => project.levels = tables(&document, &entry, Scope::Level, Level::MAX)?,
                "output" => {
                    project.outputs = tables(&document, &entry, Scope::Output, MOST_OUTPUTS)?;
                }
                _ => project.top.read(&document, &entry, Scope::Top)?,
            }
        }
        if let Some(place) = project.top.story.first_place()
            && !project.levels.is_empty()
        {
            refuse!(
                "{place}: in a file with levels, words belong to one: move them under a [[level]]"
            );
        }
        Ok(project)
    }

    /// The directory that the file's paths start from.
    pub(super) fn directory(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }
}

/// Reads every `[[level]]`, or every `[[output]]`.
fn tables(
    document: &Document<'_>,
    entry: &KeyValue<'_>,
    scope: Scope,
    most: usize,
) -> anyhow::Result<Vec<Table>> {
    let KeyValue { key, place, value } = entry;
    let fix = header_fix(key);
    let DeValue::Array(items) = value else { refuse!("{place}: {fix}") };
    let mut tables = Vec::new();
    for item in items {
        let header = document.place(item.span().start);
        let DeValue::Table(keys) = item.get_ref() else { refuse!("{header}: {fix}") };
        if tables.len() == most {
            refuse!(
                "{header}: a project can have at most {most} {key}s: remove those from here on"
            );
        }
        tables.push(Table::of(document, keys, scope, header)?);
    }
    Ok(tables)
}

impl Table {
    fn of(
        document: &Document<'_>,
        keys: &DeTable<'_>,
        scope: Scope,
        header: FileLine,
    ) -> anyhow::Result<Self> {
        let mut table = Self { header: Some(header), ..Self::default() };
        for entry in document.entries(keys) {
            table.read(document, &entry, scope)?;
        }
        Ok(table)
    }

    fn read(
        &mut self,
        document: &Document<'_>,
        entry: &KeyValue<'_>,
        scope: Scope,
    ) -> anyhow::Result<()> {
        scope.admit(entry)?;
        if StoryKeys::KEYS.contains(&entry.key) {
            return self.story.read(document, entry);
        }
        self.arguments.set(value::argument(entry)?);
        Ok(())
    }
}

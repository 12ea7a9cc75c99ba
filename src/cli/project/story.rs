//! The operator's words for one level: `intro`, `rooms` and `finds`.

use std::collections::HashMap;

use toml::de::DeValue;
use warren::maze::Cell;
use warren::site::Options;

use super::document::{KeyValue, describe};
use crate::cli::args::FileLine;
use crate::cli::console::excerpt;
use crate::cli::failure::refuse;

#[derive(Debug, Clone, Default)]
pub(crate) struct StoryKeys {
    intro: Option<String>,
    rooms: HashMap<Cell, (String, FileLine)>,
    finds: Vec<String>,
    /// Each of its keys that the file has, with its line.
    places: Vec<(String, FileLine)>,
}

impl StoryKeys {
    pub(super) const KEYS: [&str; 3] = ["intro", "rooms", "finds"];

    /// Reads one of the [`KEYS`](Self::KEYS).
    pub(super) fn read(&mut self, entry: &KeyValue<'_>) -> anyhow::Result<()> {
        let KeyValue { key, value, place, document } = entry;
        match (*key, value) {
            ("intro", DeValue::String(text)) => self.intro = Some(text.to_string()),
            ("finds", DeValue::Array(finds)) => {
                for find in finds {
                    let place = document.place(find.span().start);
                    self.finds.push(words("a find", find.get_ref(), &place)?);
                }
            }
            ("rooms", DeValue::Table(rooms)) => {
                for room in document.entries(rooms) {
                    self.read_room(room)?;
                }
            }
            _ => refuse!("{place}: {key} cannot be {}: write {}", describe(value), example(key)),
        }
        self.places.push(((*key).to_owned(), place.clone()));
        Ok(())
    }

    fn read_room(&mut self, room: KeyValue<'_>) -> anyhow::Result<()> {
        let KeyValue { key, value, place, .. } = room;
        let cell = match key.parse::<Cell>() {
            Ok(cell) => cell,
            // Below a line `[level.rooms]`, every key is taken for a room.
            Err(fix) => refuse!("{place}: a room cannot be {}: {fix}", excerpt(key)),
        };
        if let Some((_, first)) = self.rooms.get(&cell) {
            refuse!("{place}: the room {cell} has words on line {} too: keep one", first.line);
        }
        self.rooms.insert(cell, (words("a room's words", value, &place)?, place));
        Ok(())
    }

    pub(crate) fn add_to(&self, options: &mut Options) {
        options.intro.clone_from(&self.intro);
        options.rooms = self.rooms.iter().map(|(&cell, (text, _))| (cell, text.clone())).collect();
        options.finds.clone_from(&self.finds);
    }

    pub(super) fn first_place(&self) -> Option<&FileLine> {
        self.places.first().map(|(_, place)| place)
    }

    pub(crate) fn place_of(&self, key: &str) -> Option<&FileLine> {
        self.places.iter().find(|(name, _)| name == key).map(|(_, place)| place)
    }

    pub(crate) fn place_of_room(&self, cell: Cell) -> Option<&FileLine> {
        self.rooms.get(&cell).map(|(_, place)| place)
    }
}

fn words(what: &str, value: &DeValue<'_>, place: &FileLine) -> anyhow::Result<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        _ => refuse!("{place}: {what} cannot be {}: write text in quotes", describe(value)),
    }
}

fn example(key: &str) -> &'static str {
    match key {
        "intro" => r#"intro = "The trapdoor shuts above you.""#,
        "finds" => r#"finds = ["A bent coin.", "Old bones."]"#,
        _ => r#"rooms = { "3,1" = "A cold draught." }"#,
    }
}

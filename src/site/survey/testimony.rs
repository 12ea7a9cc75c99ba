//! What a room's page, however it was edited, still says of the room's place in the site.

use std::io;

use crate::address::Address;
use crate::maze::Direction;
use crate::page::{Facts, Label, Line, Place, Sheet, names, wording};
use crate::puzzle::Move;
use crate::store::{Listing, look};

#[derive(Debug, Default)]
pub(super) struct Testimony {
    /// The name of its file, or `None` if the page is missing or empty.
    pub(super) file: Option<&'static str>,
    /// The distance from the start, by its heading.
    pub(super) depth: Option<u32>,
    /// Each move's label and target.
    moves: Vec<(Label, String)>,
    /// The waypoints and levels that any link leads to.
    pub(super) waypoints: Vec<Address>,
}

impl Testimony {
    pub(super) fn read(room: &Listing<'_>, address: &Address, facts: &Facts) -> io::Result<Self> {
        let mut bytes = Vec::new();
        for syntax in facts.dialect.syntaxes() {
            match look::unless_absent(room.read(syntax.page_name(), &mut bytes)) {
                Ok(Some(_)) if !bytes.is_empty() => {}
                Err(error) if !look::is_beyond_reading(&error) => return Err(error),
                _ => continue,
            }
            let text = String::from_utf8_lossy(&bytes);
            let place = Place { base: &facts.base, address, server: None, style: facts.style };
            return Ok(Self::of(&syntax.read(&text, place), syntax.page_name()));
        }
        Ok(Self::default())
    }

    fn of(sheet: &Sheet<'_>, file: &'static str) -> Self {
        let depth = sheet.lines.iter().filter_map(Line::as_text).find_map(wording::read_depth);
        let mut testimony = Self { file: Some(file), depth, ..Self::default() };
        for link in sheet.links() {
            let Some(target) = link.target.as_inside() else { continue };
            testimony.waypoints.extend(names::waypoint(target));
            if let Some(label) = Label::read(&link.label) {
                testimony.moves.push((label, target.to_owned()));
            }
        }
        testimony
    }

    /// Whether it still has moves, so that the lack of one means something.
    pub(super) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The label of this move, if it leads into the subdirectory that is named for it.
    pub(super) fn way_down(&self, address: &Address, step: Move) -> Option<Label> {
        let child = address.child(names::room(step));
        let found =
            self.moves.iter().find(|(label, to)| label.step == step && to == child.as_str());
        found.map(|(label, _)| *label)
    }

    /// Whether its way back is not the way by which a player came. A copy of another room has that
    /// room's.
    pub(super) fn has_wrong_way_back(&self, address: &Address, came_by: Move) -> bool {
        let Some((label, to)) = self.moves.iter().find(|(label, _)| label.is_back()) else {
            return false;
        };
        // A link of several moves follows a corridor, which may bend.
        let is_turned = label.moves() == 1
            && label.step.direction() != came_by.direction().map(Direction::opposite);
        is_turned || to != address.parent()
    }
}

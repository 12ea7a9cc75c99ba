//! Puts a project's levels in a booklet, for `warren export`.

use warren::draw::{Booklet, Picture, PictureError};

use crate::cli::console;
use crate::cli::failure::refuse;
use crate::cli::invocation::{Invocation, PuzzleSource};

/// The levels that a booklet does not give away by showing their maps. There is at least one.
pub(super) fn levels(invocation: &Invocation) -> anyhow::Result<Vec<PuzzleSource>> {
    let mut levels = Vec::new();
    for source in invocation.levels()? {
        let number = source.number();
        match invocation.hiding_view(&source)? {
            Some(view) => console::note(format_args!(
                "level {number} is left out, since its view is {view}, and paper would show its \
                 whole map; --level {number} prints it"
            )),
            None => levels.push(source),
        }
    }
    if levels.is_empty() {
        refuse!("every level hides its map, so none is left to print: name one with --level");
    }
    Ok(levels)
}

/// Refuses, before any search, all that does not depend on what the search finds.
pub(super) fn rehearse(
    booklet: Booklet<'_>,
    levels: &[PuzzleSource],
    invocation: &Invocation,
) -> anyhow::Result<()> {
    for level in levels {
        level.check_plan().map_err(|error| level.blame(error.into()))?;
    }
    print(booklet, levels, Vec::new(), invocation)?;
    Ok(())
}

/// The pictures are those of the levels' puzzles, in order. A puzzle that has none is only given its room.
pub(super) fn print<'a>(
    mut booklet: Booklet<'a>,
    levels: &[PuzzleSource],
    pictures: Vec<Picture<'a>>,
    invocation: &Invocation,
) -> anyhow::Result<Vec<u8>> {
    let mut pictures = pictures.into_iter();
    // A booklet's errors name a puzzle, and the user has to mend its level.
    let mut level_of_each = Vec::new();
    for level in levels {
        if let Some(title) = invocation.title_of(level) {
            booklet.begin_chapter(&title);
        }
        let mut intro = level.options()?.intro;
        for _ in 0..level.count {
            let intro = intro.take().unwrap_or_default();
            match pictures.next() {
                Some(picture) => booklet.add(picture, &intro),
                None => booklet.add_room_for(&level.plan_for_more(), &intro),
            }
            level_of_each.push(level);
        }
    }
    booklet.to_pdf().map_err(|error| match error {
        PictureError::TooFine { number, .. }
        | PictureError::MissingLetters { puzzle: Some(number), .. } => {
            level_of_each[number - 1].blame(error.into())
        }
        _ => error.into(),
    })
}

//! Takes one page apart, and checks what can be checked of it alone.

use super::Problem;
use super::problem::Way;
use crate::address::Address;
use crate::page::{
    Ending, Facts, Footer, Format, Item, Length, Line, Misread, MoveLink, Page, ParsedFile, Place,
    Server, Stride, Syntax, Turn, wording,
};
use crate::puzzle::Hint;

/// A page's file, and its twin in the dialect `both`.
#[derive(Debug, Clone, Copy)]
pub(super) struct PageFiles<'a> {
    pub(super) syntax: &'static dyn Syntax,
    pub(super) text: &'a str,
    pub(super) twin: Option<(&'static dyn Syntax, &'a str)>,
}

impl<'a> PageFiles<'a> {
    /// Of a dialect's files, those that could be read. A twin stands in for a page that could not.
    pub(super) fn of(texts: [Option<(&'static dyn Syntax, &'a str)>; 2]) -> Option<Self> {
        let mut texts = texts.into_iter().flatten();
        let (syntax, text) = texts.next()?;
        Some(Self { syntax, text, twin: texts.next() })
    }
}

/// What all the pages of a level must share.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct SharedParts {
    footer: Footer,
    server: Option<Server>,
}

/// Reads the pages of one level.
#[derive(Debug, Clone, Copy)]
pub(super) struct PageReader<'a> {
    pub(super) facts: &'a Facts,
    /// With no link home, since only the pages know where that leads.
    pub(super) footer: &'a Footer,
}

#[derive(Debug)]
pub(super) struct Reading<'a> {
    pub(super) page: Page<'a>,
    /// The bytes of its heading that are the operator's title.
    pub(super) title_length: usize,
    pub(super) shared: SharedParts,
    /// The name of a twin that does not say the same.
    pub(super) wrong_twin: Option<&'static str>,
}

impl PageReader<'_> {
    pub(super) fn parsed<'t>(self, files: PageFiles<'t>, address: &Address) -> ParsedFile<'t> {
        files.syntax.read(files.text, self.place(address, None))
    }

    /// The buffer is kept between pages, to save allocating it.
    pub(super) fn read<'s>(
        self,
        parsed: &'s ParsedFile<'_>,
        files: PageFiles<'_>,
        address: &Address,
        buffer: &mut String,
    ) -> Result<Reading<'s>, Problem> {
        let (body, shared) = self.split_footer(parsed, files)?;
        let is_first_page = address == self.footer.start();
        let mut page =
            Page::read(body, self.facts, is_first_page).map_err(|misread| match misread {
                Misread::NoHeading => Problem::Malformed("it lacks its heading"),
                Misread::NoPicture => Problem::Picture,
                Misread::OutOfPlace => OUT_OF_FORM,
            })?;
        if !page.picture.art.is_empty() {
            page.picture.description = parsed.description.to_string();
        }
        if self.facts.has_svg() {
            parsed.svg.clone_into(&mut page.picture.svg);
        }
        let title = title(&page, self.facts);
        let title_length =
            title.ok_or(Problem::Malformed("its heading is not one of this level"))?.len();
        self.check_parts(&page)?;
        let wrong_twin = self.check_form(
            &page.items(self.facts, &shared.footer),
            &shared,
            files,
            address,
            buffer,
        )?;
        Ok(Reading { page, title_length, shared, wrong_twin })
    }

    /// The page of `deep/` must lead nowhere but back. Gives the name of a twin that differs.
    pub(super) fn read_deep_page(
        self,
        files: PageFiles<'_>,
        address: &Address,
    ) -> Result<Option<&'static str>, Problem> {
        let parsed = self.parsed(files, address);
        let (body, shared) = self.split_footer(&parsed, files)?;
        let mut items = Vec::new();
        for line in body {
            let text = line.as_text().filter(|text| !text.contains(wording::WON));
            let text = text.ok_or(Problem::Malformed("it should only lead back to the start"))?;
            // Before format 3 this page had no heading.
            let is_heading = items.is_empty() && self.facts.format >= Format::Three;
            items.push(if is_heading { Item::heading(text) } else { Item::text(text) });
        }
        shared.footer.add_to(&mut items);
        self.check_form(&items, &shared, files, address, &mut String::new())
    }

    /// Gives what a hint's page says, and the name of a twin that differs.
    pub(super) fn read_hint_page(
        self,
        files: PageFiles<'_>,
        address: &Address,
    ) -> Result<(Hint, Option<&'static str>), Problem> {
        let parsed = self.parsed(files, address);
        let (body, shared) = self.split_footer(&parsed, files)?;
        let hint = body.first().and_then(Line::as_text).and_then(wording::read_hint);
        let hint =
            hint.ok_or(Problem::Malformed("a link \"Hint\" leads to it, and it gives none"))?;
        let mut items = wording::hint_page(hint, self.facts.dialect);
        shared.footer.add_to(&mut items);
        Ok((hint, self.check_form(&items, &shared, files, address, &mut String::new())?))
    }

    fn place<'p>(&'p self, address: &'p Address, server: Option<&'p Server>) -> Place<'p> {
        let Facts { ref base, style, format, .. } = *self.facts;
        Place { base, address, server, style, format }
    }

    fn split_footer<'s, 't>(
        self,
        parsed: &'s ParsedFile<'t>,
        files: PageFiles<'_>,
    ) -> Result<(&'s [Line<'t>], SharedParts), Problem> {
        let Some((body, home)) = self.footer.split_off(&parsed.lines, self.facts.home) else {
            return Err(editors_mark(files.text)
                .unwrap_or(Problem::Malformed("it is cut short, or its end was edited")));
        };
        if body.iter().any(|line| matches!(line, Line::Foreign(_))) {
            return Err(editors_mark(files.text).unwrap_or(Problem::FOREIGN_LINE));
        }
        if parsed.has_two_servers {
            return Err(Problem::OtherServer);
        }
        Ok((
            body,
            SharedParts { footer: self.footer.with_home(home), server: parsed.server.clone() },
        ))
    }

    /// Writes the page again, and wants the same bytes. Gives the name of a twin that differs.
    fn check_form(
        self,
        items: &[Item<'_>],
        shared: &SharedParts,
        files: PageFiles<'_>,
        address: &Address,
        buffer: &mut String,
    ) -> Result<Option<&'static str>, Problem> {
        let place = self.place(address, shared.server.as_ref());
        let mut is_written_as = |syntax: &dyn Syntax, text: &str| {
            buffer.clear();
            syntax.write(items, place, buffer);
            buffer == text
        };
        if !is_written_as(files.syntax, files.text) {
            return Err(editors_mark(files.text).unwrap_or(OUT_OF_FORM));
        }
        let wrong_twin = files.twin.filter(|&(syntax, text)| !is_written_as(syntax, text));
        Ok(wrong_twin.map(|(syntax, _)| syntax.page_name()))
    }

    fn check_parts(self, page: &Page<'_>) -> Result<(), Problem> {
        let facts = self.facts;
        let is_exit = matches!(page.ending, Some(Ending::Won { .. } | Ending::Down(_)));
        let is_last_exit = matches!(page.ending, Some(Ending::Won { .. }));
        let others_words = if is_last_exit { "" } else { &page.words };
        if [&page.banner, &page.heading, others_words]
            .iter()
            .any(|text| text.contains(wording::WON))
            || (is_exit && is_last_exit != facts.level.is_last())
        {
            return Err(Problem::FalseExit);
        }
        if facts.code && matches!(page.ending, Some(Ending::Won { code: None })) {
            return Err(Problem::Malformed("it lacks its finish code"));
        }
        let wants_hint = facts.hints > 0 && page.ending.is_none() && !page.moves.is_empty();
        if page.hint.is_some() != wants_hint || (wants_hint && page.hint_address().is_none()) {
            return Err(Problem::HintLink);
        }
        let win_lines = if is_exit { facts.win_lines } else { 0 };
        if !facts.words && page.words.lines().count() != win_lines {
            return Err(Problem::Malformed(
                "the lines between its moves and its picture are wrong",
            ));
        }
        let back = page.way_back();
        let facing = facts.view.facing(back, page.passages());
        for MoveLink { label, .. } in &page.moves {
            let has_right_length = match label.length {
                Some(Length::Slide(cells)) => facts.game.slides() && cells > 0,
                Some(Length::Moves(moves)) => facts.stride == Stride::Fork && moves > 0,
                None => !facts.game.slides() && facts.stride == Stride::Cell,
            };
            if !has_right_length
                || label.turn != Turn::of(label.step, back, facing)
                || (label.is_back() && !facts.game.can_undo())
            {
                return Err(Problem::Label(Way(label.step)));
            }
        }
        Ok(())
    }
}

const OUT_OF_FORM: Problem =
    Problem::Malformed("its lines are not in the order and form that Warren writes");

/// The operator's title, if the rest of the heading is right for this level.
fn title<'p>(page: &'p Page<'_>, facts: &Facts) -> Option<&'p str> {
    let whereabouts = wording::whereabouts(facts, page.depth.unwrap_or_default());
    let before = page.heading.trim_end().strip_suffix(&whereabouts)?;
    if before.is_empty() {
        Some(before)
    } else {
        before.strip_suffix(": ").or(before.strip_suffix('\n'))
    }
}

/// The two ways in which an editor spoils a page that it only saves.
fn editors_mark(text: &str) -> Option<Problem> {
    let lost_its_tab = |line: &str| {
        let about = line.strip_prefix('0').and_then(|link| link.strip_prefix(wording::ABOUT));
        about.is_some_and(|rest| rest.starts_with(' '))
            || (line.starts_with('i') && !line.contains('\t') && line.contains(" /"))
    };
    if text.contains("\r\n") {
        Some(Problem::Crlf)
    } else if text.lines().any(lost_its_tab) {
        Some(Problem::TabsLost)
    } else {
        None
    }
}

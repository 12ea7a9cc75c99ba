//! Gathers the parts of a page from its lines, in whatever order a style has them.

use super::Misread;
use crate::draw::{first_person, prose};
use crate::page::picture::LEGEND;
use crate::page::text::is_indented;
use crate::page::{Ending, Facts, Label, Line, MoveLink, Page, View, wording};

pub(super) struct Reader<'a, 'f> {
    pub(super) facts: &'f Facts,
    /// Whether this is its level's first page, which alone has the banner.
    pub(super) is_first_page: bool,
    page: Page<'a>,
}

impl<'a, 'f> Reader<'a, 'f> {
    pub(super) fn new(facts: &'f Facts, is_first_page: bool) -> Self {
        Self { facts, is_first_page, page: Page::default() }
    }

    /// Takes the link to a hint off the end, if it is there, and gives the lines before it.
    pub(super) fn take_hint<'l>(&mut self, lines: &'a [Line<'l>]) -> &'a [Line<'l>] {
        match lines.split_last() {
            Some((Line::Link(link), rest)) if link.label == wording::HINT => {
                self.page.hint = Some(link.target.borrowed());
                rest
            }
            _ => lines,
        }
    }

    /// The lines above the heading's last, that line, and those below it.
    ///
    /// A banner or a title could read like a heading, but both come before the real one.
    pub(super) fn find_heading<'l>(
        &mut self,
        lines: &'a [Line<'l>],
    ) -> Result<(&'a [Line<'l>], &'a str, &'a [Line<'l>]), Misread> {
        let first_link = lines.iter().position(|line| line.as_link().is_some());
        for (index, line) in lines[..first_link.unwrap_or(lines.len())].iter().enumerate().rev() {
            if let Some(text) = line.as_text().filter(|text| !is_indented(text))
                && wording::is_heading(text)
            {
                self.page.depth = wording::read_depth(text);
                return Ok((&lines[..index], text, &lines[index + 1..]));
            }
        }
        Err(Misread::NoHeading)
    }

    /// Takes the art and the caption off the end, and gives the lines before them.
    ///
    /// It looks from the end for a line that only a picture has, since the operator's words, which
    /// could imitate one, come first.
    pub(super) fn take_picture<'l>(
        &mut self,
        lines: &'a [Line<'l>],
    ) -> Result<&'a [Line<'l>], Misread> {
        let last = |is_wanted: fn(&str) -> bool| {
            lines.iter().rposition(|line| line.as_text().is_some_and(is_wanted))
        };
        let art = match self.facts.view {
            View::Map | View::Fog => last(|line| line.starts_with(LEGEND)).and_then(|legend| {
                let map_lines = self.facts.style.map_lines(self.facts.window.height());
                Some(legend.checked_sub(map_lines)?..legend + 1)
            }),
            View::FirstPerson => last(|line| line.contains(first_person::FACING))
                .map(|first| first..first + first_person::HEIGHT),
            View::Text => last(|line| line.starts_with(prose::OPENING)).map(|first| first..first),
        };
        let art = art.filter(|art| art.end <= lines.len()).ok_or(Misread::NoPicture)?;
        if lines[art.end..].iter().any(|line| line.as_text() == Some("")) {
            return Err(Misread::NoPicture);
        }
        self.page.picture.art = joined(&lines[art.clone()])?;
        self.page.picture.caption = joined(&lines[art.end..])?;
        Ok(&lines[..art.start])
    }

    pub(super) fn take_banner(&mut self, lines: &[Line<'_>]) -> Result<(), Misread> {
        self.page.banner = joined(lines)?;
        Ok(())
    }

    /// Takes the lines of the heading before its last.
    pub(super) fn take_title(&mut self, lines: &[Line<'_>]) -> Result<(), Misread> {
        self.page.heading = joined(lines)?;
        Ok(())
    }

    /// Takes the links and what stands in place of links, and gives the lines after them.
    pub(super) fn take_moves<'l>(
        &mut self,
        mut lines: &'a [Line<'l>],
    ) -> Result<&'a [Line<'l>], Misread> {
        while let Some((line, rest)) = lines.split_first() {
            match line {
                Line::Link(link) if link.label.starts_with(wording::DOWN) => {
                    self.page.ending = Some(Ending::Down(link.target.borrowed()));
                }
                // It comes last, and what follows it may be a banner.
                Line::Link(link) if link.label == wording::HINT => {
                    (self.page.hint, lines) = (Some(link.target.borrowed()), rest);
                    break;
                }
                // It follows from the win and the footer, as writing the page again will show.
                Line::Link(link) if link.label == wording::ALL_DAYS => {}
                Line::Link(link) => {
                    let label = Label::read(&link.label).ok_or(Misread::OutOfPlace)?;
                    self.page.moves.push(MoveLink { label, target: link.target.borrowed() });
                }
                Line::Text(text) if wording::read_barred(text).is_some() => {}
                _ => match line.as_text().and_then(wording::read_locked) {
                    Some(door) => self.page.locked.push(door),
                    None => break,
                },
            }
            lines = rest;
        }
        // A move that is there twice goes, so that the page no longer writes back the same.
        self.page.moves.sort_by_key(|link| link.label.step);
        self.page.moves.dedup_by_key(|link| link.label.step);
        self.page.locked.sort();
        Ok(lines)
    }

    /// Takes the lines that announce a win or a capture, if they come first, and gives the rest.
    pub(super) fn take_ending<'l>(&mut self, lines: &'a [Line<'l>]) -> &'a [Line<'l>] {
        let text = |index: usize| lines.get(index).and_then(Line::as_text).unwrap_or_default();
        if text(0).starts_with(wording::WON) {
            let code = text(1).strip_prefix(wording::FINISH_CODE).filter(|_| self.facts.code);
            self.page.ending = Some(Ending::Won { code: code.map(str::to_owned) });
            &lines[1 + usize::from(code.is_some())..]
        } else if self.facts.game.can_lose() && text(0).starts_with(wording::CAUGHT) {
            self.page.ending = Some(Ending::Caught);
            &lines[1..]
        } else if !self.facts.level.is_last() && text(0).starts_with(wording::LEVEL_WON) {
            // The link down is what counts, and it is among the moves.
            &lines[1..]
        } else {
            lines
        }
    }

    pub(super) fn take_words(&mut self, lines: &[Line<'_>]) -> Result<(), Misread> {
        self.page.words = joined(lines)?;
        Ok(())
    }

    /// The operator's words are indented, and Warren's remarks are not. Blank lines around the words
    /// are the style's.
    pub(super) fn take_remarks_and_words(&mut self, lines: &[Line<'_>]) -> Result<(), Misread> {
        for line in lines {
            let text = line.as_text().ok_or(Misread::OutOfPlace)?;
            if is_indented(text) || (text.is_empty() && !self.page.words.is_empty()) {
                self.page.words.extend([text, "\n"]);
            } else if !text.is_empty() {
                self.page.picture.remarks.extend([text, "\n"]);
            }
        }
        while self.page.words.ends_with("\n\n") {
            self.page.words.pop();
        }
        Ok(())
    }

    pub(super) fn finish(mut self, last_heading_line: &str) -> Page<'a> {
        self.page.heading.extend([last_heading_line, "\n"]);
        self.page
    }
}

/// Lines of text as one part of a page.
fn joined(lines: &[Line<'_>]) -> Result<String, Misread> {
    let bytes = lines.iter().filter_map(Line::as_text).map(|text| text.len() + 1).sum();
    let mut part = String::with_capacity(bytes);
    for line in lines {
        part.push_str(line.as_text().ok_or(Misread::OutOfPlace)?);
        part.push('\n');
    }
    Ok(part)
}

//! The line `rules: ice`, by which a file says how its maze is played.

use super::ReadError;
use crate::maze::{Error, TextPosition};
use crate::puzzle::{Plan, Rules};
use crate::{Setting, words};

#[derive(Debug, Clone, Copy)]
pub(super) struct RulesLine {
    pub(super) rules: Rules,
    pub(super) at: TextPosition,
}

impl RulesLine {
    pub(super) fn find(text: &str) -> Result<Option<Self>, ReadError> {
        let mut first: Option<Self> = None;
        for (line, number) in words::lines(text).zip(1..) {
            let Some(found) = Self::of(line, number)? else { continue };
            let earlier = first.get_or_insert(found);
            if earlier.rules != found.rules {
                let fault =
                    format!("line {} gives other rules: keep one of the two", earlier.at.line);
                return Err(ReadError::misdrawn(found.at, fault));
            }
        }
        Ok(first)
    }

    /// `None` for any other line, and for one such as `Rules: find the way out`.
    pub(super) fn of(line: &str, number: usize) -> Result<Option<Self>, ReadError> {
        const KEY: &str = "rules";
        let Some((key, rest)) = line.trim_start_matches(is_padding).split_at_checked(KEY.len())
        else {
            return Ok(None);
        };
        if !key.eq_ignore_ascii_case(KEY) {
            return Ok(None);
        }
        let Some(value) = rest.trim_start().strip_prefix([':', '=']) else { return Ok(None) };
        let mut words = value.split(is_padding).filter(|word| !word.is_empty());
        let Some(first) = words.next() else { return Ok(None) };
        let at = TextPosition { line: number, column: 1 };
        match (first.parse::<Rules>(), words.next()) {
            (Ok(rules), None) => Ok(Some(Self { rules, at })),
            (Err(_), Some(_)) => Ok(None),
            // `Rules: walk to the exit` is prose, and asks for no more than the default.
            (Ok(rules), Some(_)) if rules == Plan::default().rules => Ok(None),
            (Err(unknown), None) => {
                Err(ReadError::misdrawn(at, format!("these rules are not known: {unknown}")))
            }
            (Ok(rules), Some(_)) => Err(ReadError::misdrawn(
                at,
                format!("write just `rules: {rules}`, or delete the line"),
            )),
        }
    }

    /// The plan with these rules, unless it asks for others.
    pub(super) fn apply(self, plan: &Plan) -> Result<Plan, Error> {
        if plan.rules == self.rules || plan.game().is_on_foot() {
            return Ok(Plan { rules: self.rules, ..plan.clone() });
        }
        let reason = format!("line {} says `rules: {}`", self.at.line, self.rules);
        Err(Error::conflict(Setting::Maze, Setting::Rules.set_to(plan.rules), reason))
    }
}

/// A spreadsheet quotes the line, and fills it up with empty cells.
fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || "\"',;".contains(symbol)
}

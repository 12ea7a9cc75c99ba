//! Rows of the table as options of a command, and what was typed as a [`Layer`].

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use warren::Setting;

use super::layer::{Layer, Value};
use super::row::{Form, Row, ValueKind};
use super::values::expand_home;
use crate::cli::failure::refuse;

/// The option of a row.
pub(crate) fn option(row: &Row) -> Arg {
    let (setting, name) = (row.setting, row.setting.name());
    let mut option = Arg::new(name).long(name).short(row.short);
    option = option.help(row.help).help_heading(row.role.heading());
    if !row.details.is_empty() {
        option = option.long_help(format!("{} {}", row.help, row.details));
    }
    let parser = OsStringValueParser::new().try_map(move |given| Value::parse(setting, given));
    option = match row.kind {
        ValueKind::Switch(_) => return option.action(ArgAction::SetTrue),
        ValueKind::Text(Form::Word(names @ [_, ..]), _) => {
            option.value_parser(Offering(names, parser))
        }
        ValueKind::Text(Form::List(names), _) => {
            option.value_parser(Offering(names, parser)).action(ArgAction::Append)
        }
        ValueKind::Text(form, _) => option
            .value_parser(parser)
            .allow_negative_numbers(form == Form::Number)
            .allow_hyphen_values(matches!(form, Form::Figures | Form::Prose | Form::Label)),
        _ => option.value_parser(parser).value_hint(ValueHint::AnyPath),
    };
    option.value_name(row.placeholder)
}

/// The hidden option that turns a row's switch off again, if it has one.
pub(crate) fn opposite(row: &Row) -> Option<Arg> {
    let off = Arg::new(row.opposite?).long(row.opposite).action(ArgAction::SetTrue);
    Some(off.overrides_with(row.setting.name()).hide(true))
}

/// What was typed for the rows that a command has.
pub(crate) fn read(rows: &[&Row], matches: &ArgMatches) -> anyhow::Result<Layer> {
    let mut typed = Layer::default();
    for row in rows {
        if let Some(value) = value_of(row, matches)? {
            typed.set(row.setting, value);
        }
    }
    for rival in [Setting::Config, Setting::NoProject] {
        if typed.has(rival) && typed.has(Setting::Project) {
            refuse!("{rival} and --project cannot both hold: drop one of them");
        }
    }
    Ok(typed)
}

fn value_of(row: &Row, matches: &ArgMatches) -> anyhow::Result<Option<Value>> {
    let name = row.setting.name();
    Ok(match row.kind {
        ValueKind::Switch(_) if matches.get_flag(name) => Some(Value::Switch(true)),
        ValueKind::Switch(_) => {
            row.opposite.is_some_and(|off| matches.get_flag(off)).then_some(Value::Switch(false))
        }
        ValueKind::Text(Form::List(_), _) => {
            let Some(lists) = matches.get_raw(name) else { return Ok(None) };
            match Value::parse(row.setting, lists.collect::<Vec<_>>().join(OsStr::new(","))) {
                Ok(value) => Some(value),
                Err(fix) => refuse!("{}: {fix}", row.setting),
            }
        }
        _ => matches.get_one::<Value>(name).cloned(),
    })
}

/// The parser for a path that is not in the table, since only one command has it.
pub(crate) fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(expand_home)
}

/// A parser with the names that help and completions offer. It may take other spellings too.
#[derive(Clone)]
pub(crate) struct Offering<P>(pub(crate) &'static [&'static str], pub(crate) P);

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        option: Option<&Arg>,
        given: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.1.parse_ref(command, option, given)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

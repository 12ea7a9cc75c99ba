//! Parsers for option values, whose errors say what to write.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use warren::UnknownKeyword;
use warren::gopher::Selector;
use warren::site::HomeUrl;

/// A whole number in a range.
pub(crate) fn whole<T>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr,
{
    move |text| {
        if let Ok(number) = text.trim().parse::<u64>()
            && range.contains(&number)
            && let Ok(value) = number.to_string().parse()
        {
            return Ok(value);
        }
        Err(match *range.end() {
            u64::MAX => format!("write a whole number from {}", range.start()),
            most => format!("write a whole number from {} to {most}", range.start()),
        })
    }
}

/// A path, with `~/` for the home directory. No shell expands that in a config or after `--out=`,
/// and a directory named `~` invites a dangerous `rm`.
pub(crate) fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(expand_home)
}

pub(super) fn expand_home(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

/// One of the library's keywords: its `ALL` and its `name`. Help and completions list the names;
/// the library reads them.
#[derive(Clone)]
pub(crate) struct Keyword<T: 'static>(pub(crate) &'static [T], pub(crate) fn(T) -> &'static str);

impl<T> TypedValueParser for Keyword<T>
where
    T: FromStr<Err = UnknownKeyword> + Copy + Send + Sync,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let Self(all, name) = self;
        Some(Box::new(all.iter().map(|&value| PossibleValue::new(name(value)))))
    }
}

/// A value that one word, such as `none`, turns off.
#[derive(Debug, Clone)]
pub(super) struct Optional<T>(pub(super) Option<T>);

pub(super) fn unless<T: FromStr>(
    words: &'static [&str],
) -> impl Fn(&str) -> Result<Optional<T>, T::Err> + Clone {
    move |text| {
        if is_one_of(words, text) {
            return Ok(Optional(None));
        }
        Ok(Optional(Some(text.parse()?)))
    }
}

pub(super) fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

#[derive(Debug, Clone)]
pub(crate) enum Home {
    Path(Selector),
    /// It begins like `mailto:` or `javascript:`. Only on Gopher is that a selector like any other.
    PathWithScheme(Selector),
    Url(HomeUrl),
}

impl FromStr for Home {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let selector = match text.parse::<Selector>() {
            Ok(selector) => selector,
            Err(_) if has_scheme(text) => {
                return text.parse::<HomeUrl>().map(Self::Url).map_err(|error| error.to_string());
            }
            Err(error) => return Err(error.to_string()),
        };
        Ok(if has_scheme(text) { Self::PathWithScheme(selector) } else { Self::Path(selector) })
    }
}

fn has_scheme(text: &str) -> bool {
    text.split_once(':').is_some_and(|(before, _)| !before.contains('/'))
}

//! The value of `--home`.

use std::str::FromStr;

use warren::gopher::Selector;
use warren::site::HomeUrl;

#[derive(Debug, Clone)]
pub(in crate::cli) enum Home {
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

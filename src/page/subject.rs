//! What a marker is of: a site, or a daily archive of them.

use super::{Base, Dialect, Fields, SiteFacts, Unreadable};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Subject {
    Site(SiteFacts),
    Archive { base: Base, dialect: Dialect },
}

impl Subject {
    /// Reads a marker's lines of `key value`.
    pub(crate) fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Self, Unreadable> {
        let fields = Fields::new(lines)?;
        match fields.get::<String>("kind")?.as_str() {
            "site" => Ok(Self::Site(SiteFacts::read(&fields)?)),
            "archive" => {
                Ok(Self::Archive { base: fields.get("base")?, dialect: fields.get("dialect")? })
            }
            _ => Err(Unreadable::Field("kind")),
        }
    }

    pub(crate) fn base(&self) -> &Base {
        match self {
            Self::Site(facts) => &facts.first.base,
            Self::Archive { base, .. } => base,
        }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        match self {
            Self::Site(facts) => facts.first.dialect,
            Self::Archive { dialect, .. } => *dialect,
        }
    }
}

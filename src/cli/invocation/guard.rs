//! Keeps a saved file from replacing an input, and from giving a maze away unnoticed.

use std::path::{Path, PathBuf};

use warren::internal::MARKER;

use crate::cli::args::Argument;
use crate::cli::failure::refuse;
use crate::cli::paths::{self, look};
use crate::cli::{console, project};

/// It tells files apart by what they are, since a link gives one many names.
#[derive(Debug, Clone)]
pub(in crate::cli) struct Guard {
    /// The options that name a file which must stay.
    pub(super) files: Vec<Argument>,
    /// The outputs' directories, which may not be built yet.
    pub(super) sites: Vec<PathBuf>,
}

impl Guard {
    /// Refuses to replace any of its files, or any project file. Other files are replaced, as
    /// released scripts expect.
    pub(super) fn check(&self, path: &Path) -> anyhow::Result<()> {
        if look(path)?.is_none() {
            return Ok(());
        }
        if is_a_project(path)? {
            refuse!(
                "{} is a project file, so it is not replaced: choose another name",
                path.display()
            );
        }
        for argument in &self.files {
            if let Some(file) = argument.path()
                && paths::is_same(path, &file)?
            {
                let user = match &argument.place {
                    Some(place) => format!("{place} names as its {}", argument.name),
                    None => "this command also uses".to_owned(),
                };
                refuse!(
                    "saving to {} would replace {}, which {user}: choose another name",
                    path.display(),
                    file.display()
                );
            }
        }
        Ok(())
    }

    /// Warns if a file that holds this secret would lie in a site.
    pub(in crate::cli) fn warn_if_served(&self, path: &Path, secret: &str) -> anyhow::Result<()> {
        if let Some(site) = self.site_around(path)? {
            console::warn(format_args!(
                "{} holds {secret}, and lies inside the site {}, where players could fetch it: \
                 move it outside",
                path.display(),
                site.display()
            ));
        }
        Ok(())
    }

    fn site_around(&self, path: &Path) -> anyhow::Result<Option<PathBuf>> {
        for site in &self.sites {
            if paths::is_inside(path, site)? {
                return Ok(Some(site.clone()));
            }
        }
        for directory in paths::resolve(path)?.ancestors().skip(1) {
            if look(&directory.join(MARKER))?.is_some_and(|found| found.is_file()) {
                return Ok(Some(directory.to_owned()));
            }
        }
        Ok(None)
    }
}

/// Such a file may have a seed's only copy, whether or not this command reads it.
fn is_a_project(path: &Path) -> anyhow::Result<bool> {
    let name = Path::new(project::FILE_NAME);
    Ok(path.ends_with(name)
        || paths::resolve(path)?.ends_with(name)
        || (project::is_here()? && paths::is_same(path, name)?))
}

//! Keeps a saved file from replacing an input, and from giving a maze away unnoticed.

use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::internal::MARKER;

use crate::cli::failure::refuse;
use crate::cli::files::{self, look};
use crate::cli::settings::Argument;
use crate::cli::{console, project};

/// It tells files apart by what they are, since a link gives one many names.
#[derive(Debug, Clone)]
pub(crate) struct Guard {
    /// The options that name a file which must stay.
    pub(super) files: Vec<Argument>,
    /// The outputs' directories, which may not be built yet.
    pub(super) sites: Vec<PathBuf>,
}

impl Guard {
    /// Refuses to replace any of its files, a project file or a marker.
    pub(super) fn check(&self, path: &Path) -> anyhow::Result<()> {
        if !files::would_be_replaced(path)? {
            return Ok(());
        }
        if is_named(path, MARKER)? {
            refuse!(
                "{} is a site's marker, so it is not replaced: choose another name",
                path.display()
            );
        }
        if is_a_project(path)? {
            refuse!(
                "{} is a project file, so it is not replaced: choose another name",
                path.display()
            );
        }
        for argument in &self.files {
            if let Some(file) = argument.path()
                && files::is_same(path, &file)?
            {
                let user = match &argument.place {
                    Some(place) => format!("{place} names as its {}", argument.setting.name()),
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
    pub(crate) fn warn_if_served(&self, path: &Path, secret: &str) {
        let file = path.display();
        match self.site_around(path) {
            Ok(None) => {}
            Ok(Some(site)) => console::warn(format_args!(
                "{file} holds {secret}, and lies inside the site {}, where players could fetch it: \
                 move it outside",
                site.display()
            )),
            Err(error) => console::warn(format_args!(
                "{file} holds {secret}, and may lie inside a site: {error:#}"
            )),
        }
    }

    fn site_around(&self, path: &Path) -> anyhow::Result<Option<PathBuf>> {
        for site in &self.sites {
            if files::is_inside(path, site)? {
                return Ok(Some(site.clone()));
            }
        }
        for directory in files::resolve(path)?.ancestors().skip(1) {
            if look(&directory.join(MARKER))?.is_some_and(|found| found.is_file()) {
                return Ok(Some(directory.to_owned()));
            }
        }
        Ok(None)
    }
}

/// Whether a file that exists has this name, or is reached through a symlink that has.
fn is_named(path: &Path, name: &str) -> anyhow::Result<bool> {
    let mut path = path.to_owned();
    while !path.ends_with(name) {
        let failure = || format!("cannot look at {}", path.display());
        if !path.symlink_metadata().with_context(failure)?.is_symlink() {
            return Ok(false);
        }
        path = path.with_file_name(path.read_link().with_context(failure)?);
    }
    Ok(true)
}

/// Such a file may have a seed's only copy, whether or not this command reads it.
fn is_a_project(path: &Path) -> anyhow::Result<bool> {
    let is_linked_here =
        project::is_here()? && files::is_same(path, Path::new(project::FILE_NAME))?;
    Ok(is_linked_here || is_named(path, project::FILE_NAME)?)
}

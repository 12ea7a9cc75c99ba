//! Keeps a saved file from replacing an input, and every secret out of every site.

use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::Setting;
use warren::internal::MARKER;

use crate::cli::failure::{bad_option, is_bad_input, refuse};
use crate::cli::files::{self, look};
use crate::cli::project;
use crate::cli::settings::{Argument, name_of_key};
use crate::cli::text_file::noun;

/// Files are compared by device and inode, since links can give one file many names.
#[derive(Debug, Clone)]
pub(crate) struct Guard {
    /// The options that name a file which must stay, from every source.
    pub(super) files: Vec<Argument>,
    /// The outputs' directories, which may not be built yet.
    pub(super) sites: Vec<PathBuf>,
    /// Whether the file of `--config` has a seed.
    pub(super) config_has_seed: bool,
}

impl Guard {
    /// Refuses to replace any of its files, a project file or a marker.
    pub(super) fn check(&self, path: &Path) -> anyhow::Result<()> {
        if !files::would_be_replaced(path)? {
            return Ok(());
        }
        let name = path.display();
        if is_named(path, MARKER)? {
            refuse!("{name} is a site's marker, so it is not replaced: choose another name");
        }
        if is_a_project(path)? {
            refuse!("{name} is a project file, so it is not replaced: choose another name");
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
                    "saving to {name} would replace {}, which {user}: choose another name",
                    file.display()
                );
            }
        }
        Ok(())
    }

    /// Refuses to write a site while a secret lies in any, or would be shown on a page.
    pub(super) fn check_secrets(&self) -> anyhow::Result<()> {
        for secret in self.files.iter().filter(|argument| self.is_secret(argument.setting)) {
            if let Some(path) = secret.path() {
                self.check_outside_sites(&path, &format!("the {} file", noun(secret.setting)))?;
            }
        }
        for words in &self.files {
            if matches!(words.setting, Setting::Banner | Setting::News)
                && let Some(path) = words.path()
                && let Some(secret) = self.secret_in(&path)?
            {
                let (path, noun) = (path.display(), noun(words.setting));
                let message = format!(
                    "{path} holds {secret}, which a page would show as its {noun}: choose another"
                );
                return Err(bad_option(words.setting, message));
            }
        }
        Ok(())
    }

    /// Refuses a file in any site, whether or not this command writes that. `what` goes before its name.
    pub(crate) fn check_outside_sites(&self, path: &Path, what: &str) -> anyhow::Result<()> {
        if let Some(site) = self.site_around(path)? {
            refuse!(
                "{what} {} lies inside the site {}, where players could fetch it: keep it outside",
                path.display(),
                site.display()
            );
        }
        Ok(())
    }

    /// Whether the file of a setting gives a maze or its solution away.
    fn is_secret(&self, setting: Setting) -> bool {
        match setting {
            Setting::Project | Setting::SecretFile | Setting::Maze | Setting::MazeFile => true,
            Setting::Config => self.config_has_seed,
            _ => false,
        }
    }

    /// The secret that a banner or the news would show, if any. A pipe is skipped, since reading it here
    /// would leave nothing for the page.
    fn secret_in(&self, path: &Path) -> anyhow::Result<Option<String>> {
        let Some(words) = files::content(path)? else { return Ok(None) };
        // A maze file that is also the banner is refused as a file that would be replaced.
        for secret in &self.files {
            if self.is_secret(secret.setting)
                && secret.setting != Setting::MazeFile
                && let Some(file) = secret.path()
                && files::content(&file)?.is_some_and(|secret| gives_away(&words, &secret))
            {
                return Ok(Some(format!("the {} file", noun(secret.setting))));
            }
        }
        for line in words.lines() {
            if let Some((key, _)) = line.split_once('=')
                && name_of_key(key.trim()) == Setting::Seed.name()
            {
                return Ok(Some("a seed".to_owned()));
            }
        }
        Ok(None)
    }

    fn site_around(&self, path: &Path) -> anyhow::Result<Option<PathBuf>> {
        // A daemon serves a file that lies in a site, and one that a symlink there leads to.
        let mut places = vec![files::resolve(path)?];
        if let (Some(directory), Some(name)) = (path.parent(), path.file_name()) {
            places.push(files::resolve(directory)?.join(name));
        }
        for site in &self.sites {
            match files::resolve(site) {
                Ok(root) if places.iter().any(|place| place.starts_with(&root)) => {
                    return Ok(Some(site.clone()));
                }
                // This user can build nothing there, and a site that is built has its marker.
                Err(error) if !is_bad_input(&error) => return Err(error),
                _ => {}
            }
        }
        for directory in places.iter().flat_map(|place| place.ancestors().skip(1)) {
            if look(&directory.join(MARKER))?.is_some_and(|found| found.is_file()) {
                return Ok(Some(directory.to_owned()));
            }
        }
        Ok(None)
    }
}

/// A short secret may be an ordinary word, and counts only if it is all that there is.
fn gives_away(words: &str, secret: &str) -> bool {
    const LONG: usize = 16;
    let (words, secret) = (words.trim(), secret.trim());
    !secret.is_empty() && (words == secret || (secret.len() >= LONG && words.contains(secret)))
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

/// A project file may hold the only copy of a seed, whether or not this command reads it.
fn is_a_project(path: &Path) -> anyhow::Result<bool> {
    let is_linked_here =
        project::is_here()? && files::is_same(path, Path::new(project::FILE_NAME))?;
    Ok(is_linked_here || is_named(path, project::FILE_NAME)?)
}

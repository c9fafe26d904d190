//! Writing a site over the one before it, which must answer until the new one does.
//!
//! Everything is first written to a staging folder, so a full disk changes nothing. Then renames, which need no room,
//! move in the build's folder and after it the files that name it. Each of those works with either build, and the old
//! build goes last. Whatever a killed run leaves behind, the next one removes.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::blocked;
use super::stale::{self, is_ours};
use crate::pipeline::Built;
use crate::site::pages::{FOLDER, SITEMAP};
use crate::site::scripts::Scripts;
use crate::site::{Build, CONTENTS, MANIFEST, NOTICES, NamedBytes, PAGE, Site, listed_files, stamp};
use crate::system::{self, Entry};

const STAGING: &str = ".papersift-staging";
/// Version 0.1 left this in the folder, where it could not lock the folder itself.
const OLD_LOCK: &str = ".papersift-lock";

/// Writes the site, if the build has one, and adds to its report. `on_wait` is called if another build has the folder.
pub fn publish(built: &mut Built, out: &Path, on_wait: &dyn Fn()) -> Result<()> {
    let Ok(site) = built.site() else { return Ok(()) };
    make_folder(out)?;
    let _lock = system::lock(out, on_wait).with_context(|| format!("cannot lock the folder {}", out.display()))?;
    built.warn(stale::edited_pages(site, out));
    let Ok(site) = built.site() else { return Ok(()) };
    let top = replaceable(site, out)?;
    let staging = out.join(STAGING);
    let moved_in = stage(site, &staging).and_then(|()| move_in(site, &top, &staging, out));
    let _ = remove_staging(&staging);
    moved_in?;
    let failure = remove_leftovers(site, out).err();
    let warning = failure.map(|error| format!("cannot remove an older build from {}: {error}", out.display()));
    built.report.warnings.extend(warning);
    built.mark_written(out.to_string_lossy().into());
    Ok(())
}

fn make_folder(folder: &Path) -> Result<()> {
    system::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// The site's top files that may be written. It works without the ready page or the sitemap, but not without the others.
fn replaceable<'a>(site: &'a Site, out: &Path) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    let folder = out.join(FOLDER);
    if has_pages(site) && system::own_entry(&folder).is_ok_and(|found| found != Entry::Folder) {
        bail!(
            "{} is in the way of the pages' folder. Move it away, or choose another folder for --out",
            folder.display()
        );
    }
    for (name, _) in &site.top {
        let path = out.join(name);
        if system::own_entry(&path).is_err() || is_ours(out, name) {
            names.push(name.as_str());
        } else if ![PAGE, SITEMAP].contains(&name.as_str()) || site.build.is_none() {
            let whose = "was not written by papersift, or has been changed since";
            bail!("{} {whose}. Move it away, or choose another folder for --out", path.display());
        }
    }
    Ok(names)
}

fn has_pages(site: &Site) -> bool {
    site.top.iter().any(|(name, _)| name == SITEMAP)
}

fn stage(site: &Site, staging: &Path) -> Result<()> {
    let write_all = |folder: &Path, files: &[NamedBytes]| {
        make_folder(folder)?;
        files.par_iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            system::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
        })
    };
    remove_staging(staging).with_context(|| format!("cannot remove {}", staging.display()))?;
    if has_pages(site) {
        make_folder(&staging.join(FOLDER))?;
    }
    write_all(staging, &site.top)?;
    site.build.iter().try_for_each(|build| write_all(&staging.join(&build.id), &build.files))
}

fn move_in(site: &Site, top: &[&str], staging: &Path, out: &Path) -> Result<()> {
    let rename = |name: &Path| {
        let path = out.join(name);
        blocked::rename(&staging.join(name), &path).map_err(|error| {
            let hint = if blocked::is_blocked(&error) { ", which another program may have open" } else { "" };
            anyhow::Error::new(error).context(format!("cannot write {}{hint}", path.display()))
        })
    };
    if let Some(Build { id, files }) = &site.build {
        let folder = Path::new(id);
        if system::exists(&out.join(folder)) {
            // The same build again. Its files may be damaged or half removed, and visitors may be reading them.
            files.iter().try_for_each(|(name, _)| rename(&folder.join(name)))?;
        } else {
            rename(folder)?;
        }
    }
    if has_pages(site) {
        make_folder(&out.join(FOLDER))?;
    }
    top.iter().try_for_each(|name| rename(Path::new(name)))
}

fn remove_leftovers(site: &Site, out: &Path) -> io::Result<()> {
    remove_pages(site, out)?;
    let names = [MANIFEST, NOTICES].into_iter().chain(Scripts::ALL.list().into_iter().map(|(name, _)| name));
    let is_stale = |name: &&str| site.top.iter().all(|(current, _)| current != name) && is_ours(out, name);
    names.filter(is_stale).try_for_each(|name| remove_file(&out.join(name)))?;
    for path in system::list(out)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_current = site.build.as_ref().is_some_and(|build| build.id == name);
        if stamp::is_hash(&name) && !is_current && system::own_entry(&path)? == Entry::Folder {
            remove_build(&path, &name)?;
        } else if name == OLD_LOCK {
            remove_file(&path)?;
        }
    }
    Ok(())
}

/// Removes the pages that papersift wrote and the site does not have.
fn remove_pages(site: &Site, out: &Path) -> io::Result<()> {
    let stale: Vec<_> = stale::pages(site, out).into_iter().filter(|name| is_ours(out, name)).collect();
    stale.iter().try_for_each(|name| remove_file(&out.join(name)))?;
    if !stale.is_empty() {
        // This fails, as it should, unless the folder is empty.
        let _ = system::remove_dir(out.join(FOLDER));
    }
    Ok(())
}

/// Removes what the folder's own list names, and the list last, so that a later run can finish the job.
fn remove_build(folder: &Path, id: &str) -> io::Result<()> {
    let contents = folder.join(CONTENTS);
    if let Some(names) = system::read(&contents).ok().and_then(|contents| listed_files(&contents, id)) {
        names.iter().try_for_each(|name| remove_file(&folder.join(name)))?;
        remove_file(&contents)?;
    }
    // This fails, as it should, if someone keeps a file of their own there.
    let _ = system::remove_dir(folder);
    Ok(())
}

fn remove_file(path: &Path) -> io::Result<()> {
    unless_absent(blocked::retry(|| system::remove_file(path)))
}

fn remove_staging(staging: &Path) -> io::Result<()> {
    unless_absent(blocked::retry(|| system::remove_dir_all(staging)))
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

//! Reading a built site back from the disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::format::{VERSION, bundle};
use crate::site::{CONTENTS, ENGINE, MANIFEST, Manifest, PAGE, WORKER, listed_files, offline, page, stamp};
use crate::system;
use crate::{Engine, Error, Step};

const REBUILD: &str = "build the site again";

/// A built site, opened for searching.
pub struct Published {
    engine: Engine,
    wasm_bytes: usize,
    /// The site's folder, or a single-file site's page.
    path: PathBuf,
    /// A single-file site has none.
    manifest: Option<Manifest>,
}

impl Published {
    /// Runs `job` on the site at `path`, and again if a build replaced the site meanwhile.
    pub fn read<T>(path: &Path, job: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        loop {
            let before = system::read(&path.join(MANIFEST)).ok();
            let outcome = Self::open(path).and_then(|mut site| job(&mut site));
            if outcome.is_ok() || system::read(&path.join(MANIFEST)).ok() == before {
                return outcome;
            }
        }
    }

    fn open(path: &Path) -> Result<Self> {
        let manifest = system::exists(&path.join(MANIFEST)).then(|| read_manifest(&path.join(MANIFEST))).transpose()?;
        let (file, wasm) = match &manifest {
            Some(manifest) => {
                let file = path.join(&manifest.build).join(ENGINE);
                let wasm = read(&file)?;
                (file, wasm)
            }
            None => read_single_file(path)?,
        };
        let engine = bundle::section(&wasm).and_then(Engine::open).with_context(|| file.display().to_string())?;
        Ok(Self { engine, wasm_bytes: wasm.len(), path: path.to_owned(), manifest })
    }

    pub fn layout(&self) -> &str {
        self.manifest.as_ref().map_or("single-file", |manifest| &manifest.layout)
    }

    /// What the JavaScript API gives as `index.info`.
    pub fn info(&self) -> Result<Value> {
        Ok(serde_json::from_str(self.engine.info())?)
    }

    /// Makes a call, and reads the parts that it needs.
    pub fn ask<T>(&mut self, call: impl Fn(&mut Engine) -> Result<Step<T>, Error>) -> Result<T> {
        loop {
            let names = match call(&mut self.engine)? {
                Step::Done(answer) => return Ok(answer),
                Step::Needs(names) => names,
            };
            for name in names {
                self.engine.load(&name, &read(&self.build_folder().join(&name))?)?;
            }
        }
    }

    /// Checks every part, and returns how many files and bytes the engine and the index take.
    pub fn verify(&mut self) -> Result<(usize, usize)> {
        // Opening has checked the parts in the engine's file.
        let (mut files, mut bytes) = (1, self.wasm_bytes);
        let Some(manifest) = &self.manifest else { return Ok((files, bytes)) };
        let folder = self.build_folder();
        let contents = folder.join(CONTENTS);
        let names = listed_files(&read(&contents)?, &manifest.build);
        let names = names.with_context(|| format!("{} is damaged; {REBUILD}", contents.display()))?;
        for name in
            names.iter().filter(|name| ![ENGINE, WORKER].contains(&name.as_str()) && !offline::is_offline_file(name))
        {
            let path = folder.join(name);
            let part = read(&path)?;
            if name.ends_with(".wasm") {
                ensure!(bundle::is_whole(&part), "{} is damaged; {REBUILD}", path.display());
            } else {
                self.engine.load(name, &part).with_context(|| path.display().to_string())?;
            }
            (files, bytes) = (files + 1, bytes + part.len());
        }
        if let Some([first, last]) = self.engine.foreign_parts() {
            let parts = if first == last { first } else { format!("one of {first} to {last}") };
            bail!("{}: {parts} is from another build; {REBUILD}, or upload the whole folder", folder.display());
        }
        Ok((files, bytes))
    }

    fn build_folder(&self) -> PathBuf {
        self.path.join(self.manifest.as_ref().map_or("", |manifest| &manifest.build))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    system::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    let damaged = || format!("{} is damaged; {REBUILD}", path.display());
    let json: Value = serde_json::from_slice(&read(path)?).with_context(damaged)?;
    // A later format may have changed every other field.
    if let Some(format) = json["format"].as_u64().filter(|&format| format > u64::from(VERSION)) {
        bail!(
            "{}: the site has format {format}, which is newer than this papersift's {VERSION}. \
             Update papersift, or {REBUILD} with this one",
            path.display()
        );
    }
    let manifest: Manifest = serde_json::from_value(json).with_context(damaged)?;
    ensure!(stamp::is_hash(&manifest.build), damaged());
    Ok(manifest)
}

fn read_single_file(path: &Path) -> Result<(PathBuf, Vec<u8>)> {
    system::entry(path).with_context(|| format!("cannot read {}", path.display()))?;
    let file = if system::is_dir(path) { path.join(PAGE) } else { path.to_owned() };
    let wasm =
        system::read(&file).ok().and_then(|page| page::wasm_of(str::from_utf8(&page).ok()?)).with_context(|| {
            format!("{} is not a papersift site. Give the folder that `papersift build --out` wrote", path.display())
        })?;
    Ok((file, wasm))
}

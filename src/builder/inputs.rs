//! The files and the settings that JavaScript gives: paths on its disk, or bytes in its memory.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use crate::input::Fault;
use crate::pipeline::{Entries, Error, SETTINGS, Settings, Source};
use crate::{disk, system};

#[wasm_bindgen]
extern "C" {
    /// A file has `bytes`, a folder has `files`, and a path or a pattern has neither.
    #[derive(Clone)]
    pub type Given;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Given) -> String;
    #[wasm_bindgen(method, getter, js_name = isPath)]
    fn is_path(this: &Given) -> bool;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Given) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn files(this: &Given) -> Option<Vec<Given>>;
}

#[derive(Clone)]
struct InMemory {
    path: String,
    given: Given,
}

/// The name that `given` goes by: its own, or with a number if that is taken.
fn distinct_name(given: &Given, taken: &mut HashSet<String>) -> String {
    let name = given.name().replace('\\', "/");
    let extension = Path::new(name.trim_end_matches(".gz")).extension().map_or(0, |ending| ending.len() + 1);
    let (stem, ending) = name.split_at(name.trim_end_matches(".gz").len() - extension);
    let copies = (2..).map(|copy| format!("{stem} ({copy}){ending}"));
    [name.clone()].into_iter().chain(copies).find(|name| taken.insert(name.clone())).unwrap_or_default()
}

impl InMemory {
    fn children(&self) -> Vec<(String, Self)> {
        let mut taken = HashSet::new();
        let child = |given: Given| {
            let name = distinct_name(&given, &mut taken);
            (name.clone(), Self { path: format!("{}/{name}", self.path), given })
        };
        self.given.files().unwrap_or_default().into_iter().map(child).collect()
    }

    /// Itself or what is below it.
    fn find(&self, path: &Path) -> Option<Self> {
        match path.strip_prefix(&self.path).ok()?.as_os_str().is_empty() {
            true => Some(self.clone()),
            false => self.children().iter().find_map(|(_, child)| child.find(path)),
        }
    }
}

impl Source for InMemory {
    fn name(&self) -> String {
        self.path.clone()
    }

    fn identity(&self) -> String {
        format!("memory:{}", self.path)
    }

    fn is_file(&self) -> bool {
        !self.is_folder()
    }

    fn is_folder(&self) -> bool {
        self.given.files().is_some()
    }

    fn bytes(&self) -> Result<Vec<u8>, Fault> {
        self.given.bytes().ok_or_else(|| Fault::new("it is a folder"))
    }

    fn entries(&self) -> Result<Entries, Fault> {
        Ok(self.children().into_iter().map(|(name, child)| (name, Box::new(child) as _)).collect())
    }
}

/// All that a call is given to read.
#[derive(Default)]
pub struct Inputs {
    pub sources: Vec<Box<dyn Source>>,
    /// The sources that are on the disk.
    pub paths: Vec<PathBuf>,
    in_memory: Vec<InMemory>,
}

impl Inputs {
    pub fn new(given: Vec<Given>) -> Result<Self, Error> {
        let mut inputs = Self::default();
        let mut taken = given.iter().filter(|given| given.is_path()).map(Given::name).collect();
        for given in given {
            if given.is_path() {
                let paths = disk::expand(&[system::path(given.name().into())])?;
                inputs.sources.extend(paths.iter().map(disk::source));
                inputs.paths.extend(paths);
            } else {
                let file = InMemory { path: distinct_name(&given, &mut taken), given };
                inputs.sources.push(Box::new(file.clone()));
                inputs.in_memory.push(file);
            }
        }
        Ok(inputs)
    }

    fn find(&self, path: &Path) -> Option<InMemory> {
        self.in_memory.iter().find_map(|file| file.find(path))
    }

    /// Those that are `given`, or else those that the command would find.
    pub fn settings(&self, given: Option<Given>) -> Result<Settings, Error> {
        let first = PathBuf::from(self.sources[0].name());
        let own = [first.join(SETTINGS), first.with_file_name(SETTINGS)].iter().find_map(|path| self.find(path));
        let file = match given {
            Some(given) if given.is_path() => return disk::read_settings(&system::path(given.name().into())),
            // They take the place of a folder's own settings, so that the file of synonyms is still beside them.
            Some(given) => InMemory { path: own.map_or_else(|| SETTINGS.into(), |own| own.path), given },
            None => match (own, disk::find_settings(None, &[first])) {
                (Some(own), _) => own,
                (None, Some(path)) => return disk::read_settings(&path),
                (None, None) => return Ok(Settings::default()),
            },
        };
        Settings::read(&file, |name| {
            let path = Path::new(&file.path).with_file_name(name);
            self.find(&path).map_or_else(|| disk::source(path), |file| Box::new(file))
        })
    }
}

//! Files and folders, wherever they are kept, and what each of them is read as.

mod folder;
mod website;

use crate::config::InputConfig;
use crate::input::{Fault, InputError, Reader, Reading, site};
use folder::Folder;

/// What a folder holds, each with its own name.
pub type Entries = Vec<(String, Box<dyn Source>)>;

/// A file or a folder. A file's bytes are asked for only if it may be a list, and one file at a time.
pub trait Source {
    /// Its path, for messages. The extension hints at the format.
    fn name(&self) -> String;
    /// The same for every name that leads to it.
    fn identity(&self) -> String;
    fn is_file(&self) -> bool;
    fn is_folder(&self) -> bool;
    fn bytes(&self) -> Result<Vec<u8>, Fault>;
    fn entries(&self) -> Result<Entries, Fault>;
}

fn load(file: &dyn Source) -> Result<Vec<u8>, InputError> {
    file.bytes().map_err(|fault| fault.in_file(&file.name()))
}

/// Reads files and folders into one collection. Those that are among `settings`, by their identities, are passed over.
pub fn read(
    sources: &[Box<dyn Source>],
    config: &InputConfig,
    settings: &[String],
    on_source: &dyn Fn(usize),
) -> Result<Reading, InputError> {
    let is_input = |source: &dyn Source| settings.is_empty() || !settings.contains(&source.identity());
    let is_page = |source: &&dyn Source| site::may_be_page(&source.name()) && source.is_file() && is_input(*source);
    let mut reader = Reader::new(config);
    let are_site =
        website::add_named(&Vec::from_iter(sources.iter().map(Box::as_ref).filter(is_page)), config, &mut reader)?;
    for (done, source) in sources.iter().map(Box::as_ref).enumerate().filter(|(_, source)| is_input(*source)) {
        on_source(done);
        if source.is_folder() {
            let mut folder = Folder::of(source)?;
            folder.files.retain(|file| is_input(&*file.source));
            add_folder(source, folder, config, &mut reader)?;
        } else if !are_site || !is_page(&source) {
            reader.add(&source.name(), load(source)?)?;
        }
    }
    reader.finish()
}

fn add_folder(
    source: &dyn Source,
    mut folder: Folder,
    config: &InputConfig,
    reader: &mut Reader,
) -> Result<(), InputError> {
    if !website::add_folder(source, &mut folder, config, reader)? && folder.files.iter().all(|file| file.is_companion) {
        return Err(Fault::new("the folder holds no file of a known format").in_file(&source.name()));
    }
    for file in folder.files {
        match file.is_companion {
            true => reader.ignore(file.source.name()),
            false => reader.add_found(&file.source.name(), load(&*file.source)?)?,
        }
    }
    folder.ignored.into_iter().for_each(|name| reader.ignore(name));
    Ok(())
}

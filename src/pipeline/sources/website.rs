//! Whether some files are a site's own pages, and which of the files beside them still count.

use super::folder::{File, Folder};
use super::{Source, load};
use crate::config::InputConfig;
use crate::input::site::{self, Generator, Page};
use crate::input::{self, Fault, InputError, Reader};

/// So many files vote on what all of them are.
const VOTERS: usize = 15;
/// Folders of a theme's templates and files, and of what is not published yet.
const MACHINERY: [&str; 17] = [
    "_layouts",
    "_includes",
    "_sass",
    "layouts",
    "themes",
    "archetypes",
    "overrides",
    "vendor",
    "drafts",
    "assets",
    "_static",
    "_sources",
    "_next",
    "page-data",
    "pagefind",
    "site_libs",
    "venv",
];
/// Where generators write, beside their sources.
const OUTPUTS: [&str; 5] = ["_site", "public", "site", "build", "dist"];
/// How the names of feeds, sitemaps and the indexes of other searches begin.
const REPEATS: [&str; 10] = ["index", "feed", "rss", "atom", "sitemap", "search", "manifest", "llms", "humans", "lunr"];

fn text_of(file: &dyn Source, config: &InputConfig) -> Result<String, Fault> {
    Ok(input::decode(&file.bytes()?, config.encoding.as_deref())?.text.replace("\r\n", "\n"))
}

fn are_pages(files: &[&dyn Source], is_found: bool, config: &InputConfig) -> bool {
    let is_page = |file: &dyn Source| {
        text_of(file, config).is_ok_and(|text| site::is_page(&file.name(), &text, is_found, config))
    };
    let voters = Vec::from_iter(files.iter().step_by(files.len().div_ceil(VOTERS).max(1)));
    let is_list = config.pattern.is_some() || config.titles.is_some() || config.format.is_some();
    let has_majority = || voters.iter().filter(|file| is_page(***file)).nth(voters.len() / 2).is_some();
    config.site.unwrap_or_else(|| !is_list && files.len() > 1 && has_majority()) && !files.is_empty()
}

/// Each file has its path from the folder's own name on. A paper's page is read as it is anywhere else.
fn add_pages<'a>(
    folder: &str,
    files: impl Iterator<Item = (&'a dyn Source, String)>,
    generator: &Generator,
    config: &InputConfig,
    reader: &mut Reader,
) -> Result<(), InputError> {
    let mut pages = Vec::new();
    for (file, path) in files {
        let name = file.name();
        match text_of(file, config).and_then(|text| Page::read(&name, &path, &text, generator)) {
            Ok(page) if site::is_about_paper(&page.members) && page.withheld().is_none() => {
                reader.add_found(&name, load(file)?)?
            }
            Ok(page) => pages.push(page),
            Err(fault) => reader.pass_over(&name, fault)?,
        }
    }
    reader.add_site(folder, pages, generator)
}

/// Reads files that were named one by one as a site, if they are one. Its root is the folder that they share.
pub fn add_named(files: &[&dyn Source], config: &InputConfig, reader: &mut Reader) -> Result<bool, InputError> {
    if !are_pages(files, false, config) {
        return Ok(false);
    }
    let names = Vec::from_iter(files.iter().map(|file| format!("./{}", file.name().replace('\\', "/"))));
    let mut folders = names[0].rmatch_indices('/').map(|(end, _)| &names[0][..=end]);
    let shared = folders.find(|folder| names.iter().all(|name| name.starts_with(folder))).unwrap_or_default();
    let folder = shared.trim_end_matches('/');
    let start = folder.rfind('/').map_or(0, |at| at + 1);
    let files = files.iter().zip(&names).map(|(file, name)| (*file, name[start..].to_owned()));
    add_pages(folder.strip_prefix("./").unwrap_or(folder), files, &Generator::of(|_| None), config, reader)
        .map(|()| true)
}

/// Reads a folder's pages if it is a site, and leaves only the files in it that are still to be read.
pub fn add_folder(
    source: &dyn Source,
    folder: &mut Folder,
    config: &InputConfig,
    reader: &mut Reader,
) -> Result<bool, InputError> {
    let is_output = |file: &File| file.path.split_once('/').is_some_and(|(first, _)| OUTPUTS.contains(&first));
    let is_source = |file: &File| site::may_be_page(&file.path) && !site::is_html(&file.path);
    let has_sources = folder.files.iter().any(|file| is_source(file) && !file.is_companion && !is_output(file));
    let is_spare = |file: &File| {
        let name = file.path.rsplit('/').next().unwrap_or_default().to_lowercase();
        file.path.split('/').any(|step| MACHINERY.contains(&step))
            || has_sources && is_output(file) && !is_source(file)
            || match site::may_be_page(&name) {
                // A repository's own README, and what other pages include.
                true => {
                    is_source(file)
                        && (file.is_companion && !file.path.contains('/') || name.starts_with('_'))
                        && !name.starts_with("_index")
                }
                false => file.is_companion || REPEATS.iter().any(|start| name.starts_with(start)),
            }
    };
    let (pages, lists): (Vec<_>, Vec<_>) =
        folder.files.iter().filter(|file| !is_spare(file)).partition(|file| site::may_be_page(&file.path));
    if !are_pages(&Vec::from_iter(pages.iter().map(|file| &*file.source)), true, config) {
        return Ok(false);
    }
    let papers: usize = lists.iter().map(|file| papers_in(file, config)).sum();
    if papers >= pages.len() && config.site.is_none() {
        return Ok(false);
    }
    let settings = |name: &str| text_of(&*folder.files.iter().find(|file| file.path == name)?.source, config).ok();
    // Hugo's addresses begin below `content`, whichever folder in it is given.
    let whole = source.identity().replace('\\', "/");
    let steps = Vec::from_iter(whole.trim_end_matches('/').rsplit(['/', ':']).take(2));
    let own = if steps.get(1) == Some(&"content") { format!("content/{}", steps[0]) } else { steps[0].to_owned() };
    let files = pages.iter().map(|file| (&*file.source, format!("{own}/{}", file.path)));
    add_pages(&source.name(), files, &Generator::of(settings), config, reader)?;
    let spare =
        Vec::from_iter(folder.files.iter().map(|file| is_spare(file) || papers == 0 && !site::may_be_page(&file.path)));
    for (file, is_spare) in std::mem::take(&mut folder.files).into_iter().zip(spare) {
        match is_spare {
            true if input::is_in_rejected_path(&file.path) => folder.files.push(file),
            true => folder.ignored.push(file.source.name()),
            false => folder.files.extend((!site::may_be_page(&file.path)).then_some(file)),
        }
    }
    Ok(true)
}

/// How many papers a file beside the pages lists. Deeper down, a site has data of all kinds, so they need authors.
fn papers_in(file: &File, config: &InputConfig) -> usize {
    let mut trial = Reader::new(config);
    let reading = load(&*file.source).and_then(|bytes| trial.add(&file.path, bytes)).and_then(|()| trial.finish());
    let papers = reading.map(|reading| reading.collection.papers).unwrap_or_default();
    let with_authors = papers.iter().filter(|paper| !paper.authors.is_empty()).count();
    if with_authors * 2 > papers.len() || !file.path.contains('/') && papers.len() > 1 { papers.len() } else { 0 }
}

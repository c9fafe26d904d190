//! A site: the files that a host serves.
//!
//! ```text
//! papersift.json                 names the current build
//! papersift.js, widget.js, ...   the scripts that pages import
//! index.html                     the ready page
//! papersift-notices.txt          the licences of what the site contains; no page asks for it
//! papers/, sitemap.xml           the pages that need no script, if they are asked for
//! BUILD/                         named by a hash of its content, and so never changed
//!   engine.wasm                  the engine, with the head of the index or with all of it
//!   extras.wasm, ...             its deferred modules, unless it holds them
//!   worker.js
//!   contents.txt                 lists this folder
//!   offline.json, all0.bin, ...  with --offline: the files to save, and the small parts again in a few packs
//!   ...                          the other parts of a split index
//! ```

pub mod byline;
pub mod engines;
pub mod first_screen;
pub mod offline;
pub mod page;
pub mod pages;
pub mod programme;
pub mod scripts;
pub mod stamp;
pub mod wording;

use serde::{Deserialize, Serialize};

use self::engines::{engine_for, modules_for, with_modules};
use self::page::Preview;
use self::pages::Pages;
use self::scripts::Scripts;
use crate::engine::deferred;
use crate::format::part::Kind;
use crate::format::{Part, VERSION, bundle};
use crate::index::Index;

pub const PAGE: &str = "index.html";
pub const MANIFEST: &str = "papersift.json";
pub const NOTICES: &str = "papersift-notices.txt";
pub const ENGINE: &str = "engine.wasm";
pub const WORKER: &str = "worker.js";
pub const CONTENTS: &str = "contents.txt";

const NOTICES_TEXT: &str = include_str!("../../notices/site.txt");
const WORKER_JS: &str = include_str!(concat!(env!("PAPERSIFT_PKG"), "/worker.js"));

/// The files of a site besides the parts of a split index, their packs and the static pages: the scripts, the ready
/// page, the manifest, the notices, and those in the build's folder.
pub fn fixed_files(scripts: Scripts) -> usize {
    scripts.list().len() + 6 + if scripts.joined { 0 } else { deferred::FILES.len() } + usize::from(scripts.offline)
}

/// An index, and what its ready page says of it.
pub struct Compiled {
    pub index: Index,
    pub name: Option<String>,
    pub lang: Option<String>,
    pub pages: Pages,
    /// As [`first_screen::rows`] gives them.
    pub rows: String,
    pub noun: Option<String>,
    pub has_programme: bool,
}

impl Compiled {
    pub fn preview(&self) -> Preview {
        let engine = with_modules(engine_for(&self.index), &modules_for(&self.index));
        let wasm = bundle::attach(&engine, &whole(self.index.parts.clone()));
        let heading = self.name.clone().unwrap_or_else(|| page::DEFAULT_NAME.into());
        Preview { heading, lang: self.lang.clone().unwrap_or_else(|| "en".into()), wasm, worker: WORKER_JS }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(any(feature = "cli", feature = "builder"), derive(clap::ValueEnum))]
pub enum Layout {
    /// embedded for a small collection, else split
    #[default]
    Auto,
    /// the whole index inside the .wasm: one request
    Embedded,
    /// many small files, of which a search fetches a few
    Split,
}

/// `papersift.json`.
#[derive(Serialize, Deserialize, PartialEq)]
pub struct Manifest {
    format: u32,
    pub build: String,
    pub layout: String,
}

pub type NamedBytes = (String, Vec<u8>);

/// A site in memory.
pub struct Site {
    /// The folder named by its content, which a single-file site lacks.
    pub build: Option<Build>,
    /// The files with fixed names, stamped, in the order to publish them in.
    pub top: Vec<NamedBytes>,
}

pub struct Build {
    pub id: String,
    pub files: Vec<NamedBytes>,
}

impl Site {
    pub fn new(compiled: Compiled, layout: Layout, scripts: Scripts) -> Self {
        let Compiled { index, name, lang, pages, rows, noun, has_programme } = compiled;
        // Where one request is asked for, only the module of `similar` waits for its first use.
        let is_held = |(file, _): &_| {
            scripts.joined || layout == Layout::Embedded && *file != deferred::file::<deferred::Similar>()
        };
        let (held, modules): (Vec<_>, Vec<_>) = modules_for(&index).into_iter().partition(is_held);
        let engine = with_modules(engine_for(&index), &held);
        let embedded = layout == Layout::Embedded || layout == Layout::Auto && index.is_small();
        let mut parts = if embedded { whole(index.parts) } else { index.parts };
        // The parts that a search seldom reads come with the engine only where one file is asked for.
        let is_apart = |part: &mut Part| !embedded || layout == Layout::Auto && part.is_seldom_read();
        let apart: Vec<_> = parts.extract_if(1.., is_apart).collect();
        let layout = if embedded { "embedded" } else { "split" };

        let code = scripts.list().into_iter().map(|(_, script)| script.as_bytes());
        let code = code.chain([WORKER_JS.as_bytes(), &engine]).chain(modules.iter().map(|&(_, code)| code));
        let id = stamp::hash(
            [index.id.as_bytes(), layout.as_bytes(), &apart.len().to_le_bytes()[..4]].into_iter().chain(code),
        );

        let mut files = vec![(ENGINE.into(), bundle::attach(&engine, &parts)), (WORKER.into(), WORKER_JS.into())];
        files.extend(modules.into_iter().map(|(file, code)| (file.into(), code.into())));
        files.extend(apart.into_iter().map(|part| (part.name, part.bytes)));

        let script = |(name, script): (&str, &str)| {
            stamp::stamped(name, &scripts::naming(&script.replace("__PAPERSIFT_BUILD__", &id), noun.as_deref()))
        };
        let mut top: Vec<_> = scripts.list().into_iter().map(script).collect();
        let ready = page::ready(name.as_deref(), lang.as_deref(), &id, &pages, &rows);
        top.push(stamp::stamped(PAGE, &scripts.preloaded_by(&ready, has_programme)));
        let mut manifest = serde_json::json!(Manifest { format: VERSION, build: id.clone(), layout: layout.into() });
        top.insert(0, stamp::stamped(MANIFEST, &manifest.to_string()));
        if scripts.offline {
            let (added, bytes) = offline::files(&id, &files, &top);
            files.extend(added);
            manifest["offline"] = serde_json::json!({"bytes": bytes});
            top[0] = stamp::stamped(MANIFEST, &manifest.to_string());
        }
        top.insert(1, stamp::stamped(NOTICES, NOTICES_TEXT));
        // The ready page links to the others, so it goes last.
        top.splice(top.len() - 1..top.len() - 1, pages.files);

        let contents: String = files.iter().map(|(name, _)| format!("{name}\n")).collect();
        files.insert(0, stamp::stamped(CONTENTS, &format!("{id}\n{contents}")));
        Self { build: Some(Build { id, files }), top }
    }

    pub fn single_file(compiled: &Compiled) -> Self {
        let page = scripts::held_by(&page::single(&compiled.preview()), compiled.has_programme);
        Self { build: None, top: vec![stamp::stamped(PAGE, &scripts::naming(&page, compiled.noun.as_deref()))] }
    }

    /// Every file, by its path in the site.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        let built = self.build.iter().flat_map(|build| {
            build.files.iter().map(|(name, bytes)| (format!("{}/{name}", build.id), bytes.as_slice()))
        });
        built.chain(self.top.iter().map(|(name, bytes)| (name.clone(), bytes.as_slice())))
    }
}

/// The parts that an index needs where all of them arrive at once. The title blocks only stand in for records.
pub fn whole(mut parts: Vec<Part>) -> Vec<Part> {
    parts.retain(|part| !part.is_of(Kind::Titles));
    parts
}

/// The files that the `contents.txt` of build `id` lists, or nothing if papersift did not write it for that build.
pub fn listed_files(contents: &[u8], id: &str) -> Option<Vec<String>> {
    let mut lines = str::from_utf8(stamp::content(CONTENTS, contents)?).ok()?.lines();
    let is_plain_name = |name: &&str| name.split('.').all(|word| word.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    (lines.next()? == id).then(|| lines.filter(is_plain_name).map(String::from).collect())
}

//! The pipeline as JavaScript sees it. `www/build/builder.js` is its only caller, and makes an instance for each call.
//!
//! A call throws JSON text with a `code`, a `message`, and perhaps a `file` that has no titles, with its `columns`.

mod inputs;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use crate::input::InputError;
use crate::pipeline::{self, DEFAULT_MAX_FILES, Options, Reading, Usage, folder_address, message};
use crate::site::Layout;
use crate::system::{self, Host};
use crate::{disk, index, input};
use inputs::{Given, Inputs};

#[wasm_bindgen]
extern "C" {
    pub type Panics;
    #[wasm_bindgen(method)]
    fn push(this: &Panics, message: &str);

    /// Gets what a build makes.
    pub type Receiver;
    #[wasm_bindgen(method)]
    fn progress(this: &Receiver, stage: &str, done: usize, total: usize);
    #[wasm_bindgen(method)]
    fn reading(this: &Receiver, json: &str);
    #[wasm_bindgen(method)]
    fn preview(this: &Receiver, page: &[u8], heading: &str, lang: &str, wasm: &[u8], worker: &str);
    #[wasm_bindgen(method)]
    fn file(this: &Receiver, name: &str, bytes: &[u8]);
}

/// A panic ends in a trap, which has no message. So the message goes to `panics` first.
#[wasm_bindgen]
pub fn start(host: Option<Host>, panics: Panics) {
    host.into_iter().for_each(system::attach);
    std::panic::set_hook(Box::new(move |panic| panics.push(&panic.to_string())));
}

/// The options of `build`, but for its input and its callbacks.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Call {
    layout: Option<String>,
    max_files: Option<usize>,
    single_file: bool,
    map: bool,
    pages: bool,
    base_url: Option<String>,
    strict: bool,
    preview: bool,
    out: Option<String>,
    model: Option<String>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Call {
    fn options(&self) -> Result<Options, Usage> {
        // A misspelt `config` would otherwise publish what it was meant to drop.
        if let Some(name) = self.unknown.keys().next() {
            return Err(Usage(format!("build has no option \"{name}\"")));
        }
        if self.pages != self.base_url.is_some() {
            return Err(Usage("pages and baseUrl need each other".into()));
        }
        let layout = self.layout.as_deref().unwrap_or("auto");
        let wrong = |_| Usage(format!("the layout '{layout}' is none of auto, embedded and split"));
        let (layout, max_files) = (Layout::from_str(layout, false).map_err(wrong)?, self.max_files);
        let pages_at = self.base_url.as_deref().map(folder_address).transpose()?;
        let (&Self { single_file, map, strict, preview, .. }, max_files) =
            (self, max_files.unwrap_or(DEFAULT_MAX_FILES));
        Options { layout, single_file, max_files, pages_at, map, strict, preview, ..Options::default() }.checked()
    }
}

fn reading_of(inputs: &Inputs, settings: Option<Given>, on_source: &dyn Fn(usize)) -> Result<Reading> {
    let mut settings = inputs.settings(settings)?;
    settings.warn_of_no_model();
    Ok(pipeline::read(&inputs.sources, settings, on_source)?)
}

/// As `Reading` in `www/build/types.d.ts`.
fn describe(reading: &Reading) -> String {
    let report = &reading.input.report;
    let mut description = report.verdicts();
    let rest = [("name", json!(reading.name())), ("report", json!(report)), ("toml", json!(reading.settings.text))];
    let texts = [("text", json!(report.to_string())), ("sections", json!(report.sections()))];
    rest.into_iter().chain(texts).for_each(|(name, value)| description[name] = value);
    description.to_string()
}

/// The first step of [`build`] alone.
#[wasm_bindgen]
pub fn read(files: Vec<Given>, settings: Option<Given>) -> Result<String, String> {
    thrown(|| Ok(describe(&reading_of(&Inputs::new(files)?, settings, &|_| ())?)))
}

/// Returns the report, as `--json` prints it.
#[wasm_bindgen]
pub fn build(files: Vec<Given>, settings: Option<Given>, call: &str, receiver: &Receiver) -> Result<String, String> {
    thrown(|| {
        let call: Call = serde_json::from_str(call).map_err(|error| Usage(format!("an option has an {error}")))?;
        let (options, out) = (call.options()?, call.out.map(|out| system::path(out.into())));
        if call.model.is_some() {
            return Err(system::needs_native("--model"));
        }
        let inputs = Inputs::new(files)?;
        let mut reading =
            reading_of(&inputs, settings, &|done| receiver.progress("reading", done, inputs.sources.len()))?;
        reading.input.report.warnings.extend(out.iter().flat_map(|out| disk::hazards(out, &inputs.paths, &options)));
        receiver.reading(&describe(&reading));
        let mut built = pipeline::build(reading, &options, |collection, options| {
            receiver.progress("indexing", 0, 0);
            anyhow::Ok(index::build(collection, &options)?)
        })?;
        if let Some(out) = out.filter(|_| built.site().is_ok()) {
            receiver.progress("writing", 0, 0);
            disk::publish(&mut built, &out, &|| ())?;
        }
        built.site()?.files().for_each(|(name, bytes)| receiver.file(&name, bytes));
        if let Some((preview, page)) = &built.preview {
            receiver.preview(page, &preview.heading, &preview.lang, &preview.wasm, preview.worker);
        }
        Ok(serde_json::to_string(&built.report)?)
    })
}

/// As `Piece` in `www/build/types.d.ts`. Pieces need no offsets, which JavaScript and Rust count differently.
#[derive(Deserialize)]
struct Piece {
    text: String,
    name: Option<String>,
}

#[wasm_bindgen(js_name = patternOf)]
pub fn pattern_of(pieces: &str) -> Result<String, String> {
    thrown(|| {
        let pieces: Vec<Piece> = serde_json::from_str(pieces)?;
        let (mut entry, mut marks) = (String::new(), Vec::new());
        for Piece { text, name } in &pieces {
            marks.extend(name.as_deref().map(|name| (entry.len()..entry.len() + text.len(), name)));
            entry += text;
        }
        input::pattern_of(&entry, &marks).map_err(|fault| anyhow::anyhow!(fault.cause))
    })
}

#[wasm_bindgen(js_name = toToml)]
pub fn to_toml(json: &str) -> Result<String, String> {
    thrown(|| toml::to_string(&serde_json::from_str::<Value>(json)?).context("the settings"))
}

fn thrown(call: impl FnOnce() -> Result<String>) -> Result<String, String> {
    call().map_err(|error| {
        let code = if error.is::<Usage>() { "usage" } else { "input" };
        let mut failure = json!({"code": code, "message": message::explain(&error)});
        if let Some(pipeline::Error::Input(InputError::NoList { place, columns, .. })) = error.downcast_ref()
            && !columns.is_empty()
        {
            failure["columns"] = json!(columns);
            failure["file"] = json!(place);
        }
        failure.to_string()
    })
}

//! The command as JavaScript sees it. `www/build/builder.js` is its only caller, and makes an instance for each call.
//!
//! A call throws JSON text with a `code`, a `message`, and perhaps the `columns` of a file that has no titles.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::cli::build::{Job, Observer};
use crate::cli::compile::Input;
use crate::cli::system::{self, Host};
use crate::cli::{self, console};
use crate::input::InputError;
use crate::site::{Compiled, Site};

#[wasm_bindgen]
extern "C" {
    pub type Panics;
    #[wasm_bindgen(method)]
    fn push(this: &Panics, message: &str);

    /// Gets what a build makes.
    pub type Receiver;
    #[wasm_bindgen(method)]
    fn reading(this: &Receiver, json: &str);
    #[wasm_bindgen(method, getter, js_name = wantsPreview)]
    fn wants_preview(this: &Receiver) -> bool;
    #[wasm_bindgen(method)]
    fn preview(this: &Receiver, page: &[u8]);
    #[wasm_bindgen(method)]
    fn file(this: &Receiver, name: &str, bytes: &[u8]);
}

/// A panic ends in a trap, which has no message. So the message goes to `panics` first.
#[wasm_bindgen]
pub fn start(host: Host, panics: Panics) {
    system::attach(host);
    std::panic::set_hook(Box::new(move |panic| panics.push(&panic.to_string())));
}

/// The command. Returns its exit code.
#[wasm_bindgen]
pub fn run(args: Vec<String>) -> u8 {
    cli::run_with(["papersift".to_owned()].into_iter().chain(args))
}

/// The flags of `papersift build`, of which `--out` may be left out.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Call {
    #[arg(long, value_parser = cli::path_parser())]
    out: Option<PathBuf>,
    #[command(flatten)]
    job: Job,
}

/// A `Reading`, as JSON.
fn describe(input: &Input) -> String {
    let report = input.report.as_ref().expect("there are files");
    let (name, text, columns, toml) = (input.name(), report.to_string(), report.columns(), &input.settings.text);
    json!({"name": name, "report": report, "text": text, "columns": columns, "toml": toml}).to_string()
}

impl Observer for Receiver {
    fn read(&self, input: &Input) {
        self.reading(&describe(input));
    }

    fn indexed(&self, compiled: &Compiled) {
        if self.wants_preview() {
            Site::single_file(compiled).files().for_each(|(_, page)| self.preview(page));
        }
    }
}

/// The first step of [`build`] alone.
#[wasm_bindgen]
pub fn read(args: Vec<String>) -> Result<String, String> {
    thrown(|| Ok(describe(&Call::try_parse_from(args)?.job.read()?.0)))
}

/// Returns the report, as `--json` prints it.
#[wasm_bindgen]
pub fn build(args: Vec<String>, receiver: &Receiver) -> Result<String, String> {
    thrown(|| {
        let Call { out, job } = Call::try_parse_from(args)?;
        let built = job.run(out.as_deref(), receiver)?;
        built.site()?.files().for_each(|(name, bytes)| receiver.file(&name, bytes));
        Ok(built.report.to_string())
    })
}

#[wasm_bindgen(js_name = toToml)]
pub fn to_toml(json: &str) -> Result<String, String> {
    thrown(|| toml::to_string(&serde_json::from_str::<Value>(json)?).context("the settings"))
}

fn thrown(call: impl FnOnce() -> Result<String>) -> Result<String, String> {
    call().map_err(|error| {
        let mut failure = json!({"code": "input", "message": console::explain(&error)});
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            // What follows the first paragraph is advice for a terminal.
            let text = usage.to_string();
            let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ").trim_end();
            failure = json!({"code": "usage", "message": message});
        } else if let Some(InputError::NoList { columns, .. }) = error.downcast_ref()
            && !columns.is_empty()
        {
            failure["columns"] = json!(columns);
        }
        failure.to_string()
    })
}

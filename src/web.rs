//! The engine as JavaScript sees it. `www/client/worker.js` is its only caller, besides the tinysearch adapter.
//!
//! A call returns its answer as JSON text, or an array of the names of the parts that it needs. It throws an array of
//! an error code and a message.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{RequestCache, RequestInit, WorkerGlobalScope};

use crate::engine::{self, Step};
use crate::error::Error;
use crate::query::highlight::Highlighter;
use crate::query::plan::Plan;
use crate::query::request::{Filter, Request, Sort};
use crate::query::{fields, json, papers};

/// The standard allocator is 3 kB larger, gzipped.
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Values only leave through serde. Reading them that way would bring 11 kB of float formatting, for its error messages.
fn strings(texts: &[String]) -> JsValue {
    serde_wasm_bindgen::to_value(texts).unwrap_or_default()
}

/// Each filter is its field and values in `texts`, and its number of values, minimum and maximum (or NaN) in `numbers`.
fn filters(texts: Vec<String>, numbers: &[f64]) -> Vec<Filter> {
    let mut texts = texts.into_iter();
    let bound = |number: f64| Some(number).filter(|number| !number.is_nan());
    let filter = |&[count, min, max]: &[f64; 3]| Filter {
        field: texts.next().unwrap_or_default(),
        values: texts.by_ref().take(count as usize).collect(),
        min: bound(min),
        max: bound(max),
    };
    numbers.as_chunks().0.iter().map(filter).collect()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Damaged { .. } => "damaged",
            Error::Format { .. } => "format",
            Error::UnknownField { .. } | Error::Invalid(_) => "request",
        };
        strings(&[code.to_string(), error.message()])
    }
}

fn reply<T>(step: Result<Step<T>, Error>, json: impl FnOnce(T) -> String) -> Result<JsValue, JsValue> {
    Ok(match step? {
        Step::Done(value) => json(value).into(),
        Step::Needs(names) => strings(&names),
    })
}

#[wasm_bindgen]
pub struct Engine(engine::Engine);

#[wasm_bindgen]
impl Engine {
    /// Opens the module's own `papersift` section.
    #[wasm_bindgen(constructor)]
    pub fn new(section: &[u8]) -> Result<Engine, JsValue> {
        Ok(Self(engine::Engine::open(section)?))
    }

    pub fn info(&self) -> JsValue {
        self.0.info().into()
    }

    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.0.load(name, bytes)?)
    }

    #[allow(clippy::too_many_arguments, reason = "plain arguments cross from JavaScript for the least code and time")]
    pub fn search(
        &mut self,
        query: String,
        limit: u32,
        offset: u32,
        correct: bool,
        filter_texts: Vec<String>,
        filter_numbers: &[f64],
        facets: Vec<String>,
        sort: Option<String>,
        descending: bool,
        within: Option<Vec<u32>>,
        points: bool,
    ) -> Result<JsValue, JsValue> {
        let (filters, sort) = (filters(filter_texts, filter_numbers), sort.map(|by| Sort { by, descending }));
        let request = Request { query, limit, offset, correct, filters, facets, sort, within, points };
        reply(self.0.search(&request), |answer| answer.to_json())
    }

    /// With a query, the papers come with its marks.
    pub fn get(&mut self, ids: Vec<String>, query: Option<String>) -> Result<JsValue, JsValue> {
        let step = self.0.run(|store| {
            let plan = query.as_ref().map(|query| Plan::new(store, query, true)).transpose()?;
            let papers = papers::get(store, &ids)?;
            Ok(json::papers(&papers, plan.map(|plan| Highlighter::new(store.head.analyser, &plan.passages))))
        });
        reply(step, |json| json)
    }

    pub fn similar(&mut self, ids: Vec<String>, limit: u32, offset: u32) -> Result<JsValue, JsValue> {
        reply(self.0.similar(&ids, limit, offset), |answer| answer.to_json())
    }

    /// `null` if the index has no map.
    pub fn map(&mut self, colour: Option<String>) -> Result<JsValue, JsValue> {
        let step = self.0.run(|store| {
            let map = store.map();
            let colour = colour.map(|field| fields::column(store, &field)).transpose()?.flatten();
            store.ready()?;
            Ok(map.map_or("null".to_string(), |map| json::map(&map, colour.as_deref())))
        });
        reply(step, |json| json)
    }
}

/// Requests a part. Its address changes with its content, so any cached copy will do, unless one has proved bad.
#[wasm_bindgen(js_name = fetchPart)]
pub fn fetch_part(
    #[wasm_bindgen(unchecked_param_type = "typeof globalThis")] scope: &WorkerGlobalScope,
    url: &str,
    afresh: bool,
) -> Promise {
    let options = RequestInit::new();
    options.set_cache(if afresh { RequestCache::Reload } else { RequestCache::ForceCache });
    scope.fetch_with_str_and_init(url, &options)
}

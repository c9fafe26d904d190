//! The engine as JavaScript sees it. `www/client/worker.js` is its only caller, besides the tinysearch adapter.
//!
//! A call returns its answer as JSON text, or an array of the names of the parts that it needs. It throws an array of
//! an error code and a message.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{RequestCache, RequestInit, WorkerGlobalScope};

use crate::engine::{self, Step};
use crate::error::Error;
use crate::query::highlight::Highlighter;
use crate::query::plan::Plan;
use crate::query::request::{Filter, Request, Sort};
use crate::query::{fields, json, papers};

/// A filter as `[field, values, min, max]`. Tuples keep field names and their matching code out of the module.
type FilterTuple = (String, Vec<String>, Option<f64>, Option<f64>);

fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> JsValue {
    let array = Array::new();
    for text in texts {
        array.push(&text.into());
    }
    array.into()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Damaged { .. } => "damaged",
            Error::Format { .. } => "format",
            Error::UnknownField { .. } | Error::Invalid(_) => "request",
        };
        strings([code, &error.message()])
    }
}

fn reply<T>(step: Result<Step<T>, Error>, json: impl FnOnce(T) -> String) -> Result<JsValue, JsValue> {
    Ok(match step? {
        Step::Done(value) => json(value).into(),
        Step::Needs(names) => strings(names.iter().map(String::as_str)),
    })
}

fn read<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    serde_wasm_bindgen::from_value(value).map_err(|_| strings(["request", "an argument has the wrong type"]))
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

    /// `filters` is an array of `[field, values, min, max]`, and `facets` one of field names.
    #[allow(clippy::too_many_arguments, reason = "plain arguments cross from JavaScript for the least code and time")]
    pub fn search(
        &mut self,
        query: String,
        limit: u32,
        offset: u32,
        correct: bool,
        filters: JsValue,
        facets: JsValue,
        sort: Option<String>,
        descending: bool,
        within: Option<Vec<u32>>,
        points: bool,
    ) -> Result<JsValue, JsValue> {
        let filter = |(field, values, min, max): FilterTuple| Filter { field, values, min, max };
        let filters = read::<Vec<FilterTuple>>(filters)?.into_iter().map(filter).collect();
        let (facets, sort) = (read(facets)?, sort.map(|by| Sort { by, descending }));
        let request = Request { query, limit, offset, correct, filters, facets, sort, within, points };
        reply(self.0.search(&request), |answer| answer.to_json())
    }

    /// With a query, the papers come with its marks.
    pub fn get(&mut self, ids: JsValue, query: Option<String>) -> Result<JsValue, JsValue> {
        let ids: Vec<String> = read(ids)?;
        let step = self.0.run(|store| {
            let plan = query.as_ref().map(|query| Plan::new(store, query, true)).transpose()?;
            let papers = papers::get(store, &ids)?;
            Ok(json::papers(&papers, plan.map(|plan| Highlighter::new(store.head.analyser, &plan.passages))))
        });
        reply(step, |json| json)
    }

    pub fn similar(&mut self, ids: JsValue, limit: u32, offset: u32) -> Result<JsValue, JsValue> {
        reply(self.0.similar(&read::<Vec<String>>(ids)?, limit, offset), |answer| answer.to_json())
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

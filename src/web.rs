//! The engine as JavaScript sees it. `www/client/worker.js` is its only caller, besides the tinysearch adapter.
//!
//! A call returns its answer as JSON text, or an array of the names of the parts that it needs. It throws an array of
//! an error code and a message.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{RequestCache, RequestInit, WorkerGlobalScope};

use crate::engine::json;
use crate::engine::request::{Filter, Request, Sort};
use crate::engine::{self, Step};
use crate::error::Error;

/// The standard allocator is 3 kB larger, gzipped.
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Values only leave through serde. Reading them that way would bring 11 kB of float formatting, for its error messages.
fn strings(texts: &[String]) -> JsValue {
    serde_wasm_bindgen::to_value(texts).unwrap_or_default()
}

#[wasm_bindgen]
extern "C" {
    /// `www/client/request.js` makes it.
    pub type JsRequest;
    #[wasm_bindgen(method, getter)]
    fn query(this: &JsRequest) -> String;
    #[wasm_bindgen(method, getter)]
    fn limit(this: &JsRequest) -> u32;
    #[wasm_bindgen(method, getter)]
    fn offset(this: &JsRequest) -> u32;
    #[wasm_bindgen(method, getter)]
    fn correct(this: &JsRequest) -> bool;
    #[wasm_bindgen(method, getter)]
    fn facets(this: &JsRequest) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    fn sort(this: &JsRequest) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn descending(this: &JsRequest) -> bool;
    #[wasm_bindgen(method, getter)]
    fn within(this: &JsRequest) -> Option<Vec<u32>>;
    #[wasm_bindgen(method, getter)]
    fn points(this: &JsRequest) -> bool;
    #[wasm_bindgen(method, js_name = nextFilter)]
    fn next_filter(this: &JsRequest) -> Option<JsFilter>;

    type JsFilter;
    #[wasm_bindgen(method, getter)]
    fn field(this: &JsFilter) -> String;
    #[wasm_bindgen(method, getter)]
    fn values(this: &JsFilter) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    fn min(this: &JsFilter) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn max(this: &JsFilter) -> Option<f64>;
}

impl From<&JsRequest> for Request {
    fn from(js: &JsRequest) -> Self {
        let filter = |js: JsFilter| Filter { field: js.field(), values: js.values(), min: js.min(), max: js.max() };
        Self {
            query: js.query(),
            limit: js.limit(),
            offset: js.offset(),
            correct: js.correct(),
            filters: std::iter::from_fn(|| js.next_filter()).map(filter).collect(),
            facets: js.facets(),
            sort: js.sort().map(|by| Sort { by, descending: js.descending() }),
            within: js.within(),
            points: js.points(),
        }
    }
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

    pub fn search(&mut self, request: &JsRequest) -> Result<JsValue, JsValue> {
        reply(self.0.search(&request.into()), |answer| answer.to_json())
    }

    /// With a query, the papers come with its marks.
    pub fn get(&mut self, ids: Vec<String>, query: Option<String>) -> Result<JsValue, JsValue> {
        let papers = self.0.get_marked(&ids, query.as_deref().unwrap_or_default());
        reply(papers, |papers| json::papers(&papers, query.is_some()))
    }

    pub fn similar(&mut self, ids: Vec<String>, limit: u32, offset: u32) -> Result<JsValue, JsValue> {
        reply(self.0.similar(&ids, limit, offset), |answer| answer.to_json())
    }

    /// `null` if the index has no map.
    pub fn map(&mut self, colour: Option<String>) -> Result<JsValue, JsValue> {
        let colours = match colour.map(|field| self.0.colours(&field)).transpose()? {
            Some(Step::Needs(names)) => return Ok(strings(&names)),
            Some(Step::Done(colours)) => Some(colours),
            None => None,
        };
        reply(self.0.map(), |map| map.map_or("null".to_string(), |map| json::map(&map, colours.as_ref())))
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

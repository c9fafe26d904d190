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
    #[wasm_bindgen(method, getter, js_name = wantsPreview)]
    fn wants_preview(this: &JsRequest) -> bool;
    #[wasm_bindgen(method)]
    fn preview(this: &JsRequest, json: &str);
    #[wasm_bindgen(method, js_name = nextFilter)]
    fn next_filter(this: &JsRequest, excludes: bool) -> Option<JsFilter>;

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

#[wasm_bindgen(raw_module = "papersift-stemmer")]
extern "C" {
    fn stem(word: &str) -> String;
}

impl From<&JsRequest> for Request {
    fn from(js: &JsRequest) -> Self {
        let filter = |js: JsFilter| Filter { field: js.field(), values: js.values(), min: js.min(), max: js.max() };
        let filters = |excludes| std::iter::from_fn(|| js.next_filter(excludes)).map(filter).collect();
        Self {
            query: js.query(),
            limit: js.limit(),
            offset: js.offset(),
            correct: js.correct(),
            filters: filters(false),
            exclusions: filters(true),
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
    pub fn new(section: &[u8], has_stemmer: bool) -> Result<Engine, JsValue> {
        let mut engine = engine::Engine::open(section)?;
        if has_stemmer {
            engine.set_stemmer(stem);
        }
        Ok(Self(engine))
    }

    pub fn info(&self) -> JsValue {
        self.0.info().into()
    }

    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.0.load(name, bytes)?)
    }

    pub fn search(&mut self, request: &JsRequest) -> Result<JsValue, JsValue> {
        let mut ranking = match self.0.rank(&request.into())? {
            Step::Done(ranking) => ranking,
            Step::Needs(names) => return Ok(strings(&names)),
        };
        let step = self.0.hydrate(&mut ranking);
        if let Ok(Step::Needs(_)) = step
            && request.wants_preview()
            && let Some(preview) = self.0.preview(&mut ranking)
        {
            request.preview(&preview.to_json());
        }
        reply(step, |answer| answer.to_json())
    }

    pub fn size(&self, name: &str) -> usize {
        self.0.part_size(name)
    }

    /// The parts to fetch ahead after a query, or without one all that are missing.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn ahead(&mut self, query: Option<String>) -> JsValue {
        strings(&match query {
            Some(query) => self.0.likely_parts(&query),
            None => self.0.missing_parts(),
        })
    }

    /// With a query, the papers come with its marks.
    pub fn get(&mut self, ids: Vec<String>, query: Option<String>) -> Result<JsValue, JsValue> {
        let papers = self.0.get_marked(&ids, query.as_deref().unwrap_or_default());
        reply(papers, |papers| json::papers(&papers, query.is_some()))
    }

    pub fn references(&mut self, ids: Vec<String>) -> Result<JsValue, JsValue> {
        reply(self.0.references(&ids), |json| json)
    }

    pub fn similar(&mut self, ids: Vec<String>, request: &JsRequest) -> Result<JsValue, JsValue> {
        reply(self.0.similar_with(&ids, &request.into()), |answer| answer.to_json())
    }

    pub fn suggest(&mut self, text: &str, limit: u32) -> Result<JsValue, JsValue> {
        reply(self.0.suggest(text, limit), |completions| json::completions(&completions))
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
    #[wasm_bindgen(unchecked_param_type = "RequestInit")] options: &RequestInit,
) -> Promise {
    options.set_cache(if afresh { RequestCache::Reload } else { RequestCache::ForceCache });
    scope.fetch_with_str_and_init(url, options)
}

//! The engine as JavaScript sees it. `www/client/worker.js` is its only caller, besides the tinysearch adapter.
//!
//! A call returns its answer as JSON text, or an array of the names of the parts that it needs. It throws an array of
//! an error code and a message.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{RequestCache, RequestInit, WorkerGlobalScope};

use crate::engine::deferred::{Extras, Similar, Suggest};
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
    /// Lists are read one text at a time, which takes less code than arrays do.
    #[wasm_bindgen(method, js_name = nextText)]
    fn next_text(this: &JsRequest, list: u8) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn sort(this: &JsRequest) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn descending(this: &JsRequest) -> bool;
    #[wasm_bindgen(method, getter)]
    fn within(this: &JsRequest) -> Option<Vec<u32>>;
    #[wasm_bindgen(method, getter, js_name = hasAmong)]
    fn has_among(this: &JsRequest) -> bool;
    #[wasm_bindgen(method, getter)]
    fn points(this: &JsRequest) -> bool;
    #[wasm_bindgen(method, getter)]
    fn colour(this: &JsRequest) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn marks(this: &JsRequest) -> bool;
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
    fn min(this: &JsFilter) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn max(this: &JsFilter) -> Option<f64>;
}

#[wasm_bindgen(raw_module = "papersift-stemmer")]
extern "C" {
    fn stem(word: &str) -> String;
}

/// The lists of a request: its facets, its ids, the values of the filter that was read last, and three of its options.
const FACETS: u8 = 0;
const IDS: u8 = 1;
const VALUES: u8 = 2;
const AMONG: u8 = 3;
const TEXTS: u8 = 4;
const UNLIKE: u8 = 5;

fn texts(js: &JsRequest, list: u8) -> Vec<String> {
    let mut texts = Vec::new();
    while let Some(text) = js.next_text(list) {
        texts.push(text);
    }
    texts
}

impl From<&JsRequest> for Request {
    fn from(js: &JsRequest) -> Self {
        let filter = |filter: JsFilter| Filter {
            field: filter.field(),
            values: texts(js, VALUES),
            min: filter.min(),
            max: filter.max(),
        };
        let filters = |excludes| {
            let mut filters = Vec::new();
            while let Some(next) = js.next_filter(excludes) {
                filters.push(filter(next));
            }
            filters
        };
        Self {
            query: js.query(),
            limit: js.limit(),
            offset: js.offset(),
            correct: js.correct(),
            filters: filters(false),
            exclusions: filters(true),
            facets: texts(js, FACETS),
            sort: js.sort().map(|by| Sort { by, descending: js.descending() }),
            within: js.within(),
            points: js.points(),
            among: js.has_among().then(|| texts(js, AMONG)),
            texts: texts(js, TEXTS),
            unlike: texts(js, UNLIKE),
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

fn as_json<T>(step: Step<T>, json: impl FnOnce(T) -> String) -> Step<String> {
    match step {
        Step::Done(value) => Step::Done(json(value)),
        Step::Needs(names) => Step::Needs(names),
    }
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
        engine.defer_modules();
        Ok(Self(engine))
    }

    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.0.load(name, bytes)?)
    }

    /// Makes the call of that name in `index`. Any other name is a search.
    pub fn call(&mut self, method: &str, js: &JsRequest) -> Result<JsValue, JsValue> {
        Ok(match self.step(method, js)? {
            Step::Done(json) => json.into(),
            Step::Needs(names) => strings(&names),
        })
    }

    fn step(&mut self, method: &str, js: &JsRequest) -> Result<Step<String>, Error> {
        let (engine, request, ids) = (&mut self.0, Request::from(js), texts(js, IDS));
        match method {
            "identify" => {
                engine.deferred::<Similar>(|engine| Ok(as_json(engine.identify(&ids)?, |ids| json::ids(&ids))))
            }
            "similar" => engine.deferred::<Similar>(|engine| {
                Ok(as_json(engine.similar_with(&ids, &request)?, |found| found.to_json()))
            }),
            "suggest" => engine.deferred::<Suggest>(|engine| {
                Ok(as_json(engine.suggest_with(&request)?, |found| json::completions(&found)))
            }),
            "references" => engine.deferred::<Extras>(|engine| engine.references(&ids)),
            "map" => engine.deferred::<Extras>(|engine| engine.map_json(js.colour().as_deref())),
            "get" => Ok(as_json(engine.get_marked(&ids, &request.query)?, |papers| json::papers(&papers, js.marks()))),
            _ => {
                let mut ranking = match engine.rank(&request)? {
                    Step::Done(ranking) => ranking,
                    Step::Needs(names) => return Ok(Step::Needs(names)),
                };
                let step = engine.hydrate(&mut ranking)?;
                if matches!(step, Step::Needs(_))
                    && js.wants_preview()
                    && let Some(hits) = engine.titles(&mut ranking)
                {
                    js.preview(&json::preview(&ranking.answer, &hits));
                }
                Ok(as_json(step, |answer| answer.to_json()))
            }
        }
    }

    /// Says that a module which a call has asked for is linked now.
    pub fn linked(&mut self, file: &str) {
        self.0.mark_linked(file);
    }

    pub fn info(&self) -> JsValue {
        self.0.info().into()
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

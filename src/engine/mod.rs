//! The search engine: synchronous, and free of I/O. A call gives its answer, or names the parts that it still needs.

pub mod answer;
#[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page defers whole calls"))]
pub mod deferred;
mod highlight;
#[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page asks for papers and maps as JSON"))]
pub mod json;
mod prefetch;
mod query;
pub mod request;
mod search;
mod similar;
mod store;

pub use self::search::Ranking;

use self::answer::{Answer, Colours, Completion, MarkedPaper, Preview, PreviewHit, StoredPaper};
use self::request::Request;
use self::search::score::Accumulator;
use self::search::{fields, papers, suggest};
use self::similar::Library;
use self::store::{Halt, Store};
use crate::error::Error;
use crate::format::map::Map;
use crate::format::part::Kind;

/// How far a call got.
#[derive(Clone, Debug, PartialEq)]
pub enum Step<T> {
    Done(T),
    /// [`Engine::load`] these parts, and ask again.
    Needs(Vec<String>),
}

/// One open index. Its answers depend on the index and the request alone, never on which parts are loaded.
pub struct Engine {
    store: Store,
    accumulators: Vec<Accumulator>,
    library: Option<Box<Library>>,
}

impl Engine {
    /// Opens the `papersift` section of a site's `engine.wasm`: the head, and any parts embedded with it.
    pub fn open(section: &[u8]) -> Result<Self, Error> {
        let store = Store::open(section)?;
        Ok(Self { accumulators: vec![Accumulator::default(); store.head.papers as usize], store, library: None })
    }

    /// The collection's name, size and fields, as the JSON of `index.info`.
    pub fn info(&self) -> &str {
        &self.store.head.info
    }

    /// Verifies and keeps a part that a call has asked for.
    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.store.load(name, bytes)
    }

    /// Takes the deferred modules that this index can need for absent, until each is linked.
    #[cfg(feature = "web")]
    pub(crate) fn defer_modules(&mut self) {
        let has_vocabulary = self.store.head.layout(Kind::Vocabulary).blocks > 0;
        let needless = u8::from(!has_vocabulary) << <deferred::Vocabulary as deferred::Module>::NUMBER;
        self.store.modules.unlinked = !needless;
    }

    #[cfg(feature = "web")]
    pub(crate) fn mark_linked(&mut self, file: &str) {
        let number = deferred::FILES.iter().position(|known| *known == file);
        self.store.modules.unlinked &= !number.map_or(0, |number| 1 << number);
    }

    /// Makes a call whose code is in a deferred module.
    #[cfg(feature = "web")]
    #[inline(always)]
    pub(crate) fn deferred<M: deferred::Module>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<Step<String>, Error>,
    ) -> Result<Step<String>, Error> {
        match self.store.code::<M>() {
            Ok(code) => code.run(|| call(self)),
            Err(_) => Ok(Step::Needs(self.store.take_missing())),
        }
    }

    /// With all parts loaded: the first and the last part of a kind that is not as this index's build wrote it.
    #[cfg(any(feature = "cli", feature = "builder"))]
    pub(crate) fn foreign_parts(&self) -> Option<[String; 2]> {
        self.store.foreign_parts()
    }

    /// [`Engine::rank`] and then [`Engine::hydrate`].
    pub fn search(&mut self, request: &Request) -> Result<Step<Answer>, Error> {
        match self.rank(request)? {
            Step::Done(mut ranking) => self.hydrate(&mut ranking),
            Step::Needs(names) => Ok(Step::Needs(names)),
        }
    }

    /// Finds one page's papers. It reads no record, except a few for prose.
    pub fn rank(&mut self, request: &Request) -> Result<Step<Ranking>, Error> {
        let result = search::rank(&mut self.store, &mut self.accumulators, request);
        self.run(|_| result)
    }

    /// Reads the records of a ranking and cuts their snippets. The answer takes the ranking's content, and leaves it
    /// empty.
    pub fn hydrate(&mut self, ranking: &mut Ranking) -> Result<Step<Answer>, Error> {
        self.run(|store| search::hydrate(store, ranking))
    }

    /// The titles of a ranking, if they are known without another part.
    pub fn preview(&mut self, ranking: &mut Ranking) -> Option<Preview> {
        Some(Preview { hits: self.titles(ranking)?, answer: ranking.answer.clone() })
    }

    pub(crate) fn titles(&mut self, ranking: &mut Ranking) -> Option<Vec<PreviewHit>> {
        let hits = search::titles(&mut self.store, ranking);
        self.store.take_missing();
        hits
    }

    /// The missing parts that the next keys after `query` will probably need, the most urgent first.
    pub fn likely_parts(&mut self, query: &str) -> Vec<String> {
        prefetch::likely(&mut self.store, query);
        self.store.take_missing()
    }

    /// About how many bytes a part has: the mean of its kind.
    pub fn part_size(&self, name: &str) -> usize {
        Kind::parse(name).map_or(0, |(kind, _)| self.store.head.layout(kind).part_size)
    }

    /// All parts that are still missing.
    pub fn missing_parts(&mut self) -> Vec<String> {
        prefetch::all(&mut self.store);
        self.store.take_missing()
    }

    /// Whole papers in the order asked, with `None` for an unknown id.
    pub fn get(&mut self, ids: &[String]) -> Result<Step<Vec<Option<StoredPaper>>>, Error> {
        self.run(|store| papers::get(store, ids))
    }

    /// As [`Engine::get`], with the words of `query` marked.
    pub fn get_marked(&mut self, ids: &[String], query: &str) -> Result<Step<Vec<Option<MarkedPaper>>>, Error> {
        self.run(|store| papers::get_marked(store, ids, query))
    }

    /// A JSON array with each paper's bibliographic record as a CSL item, or `null` where there is none.
    pub fn references(&mut self, ids: &[String]) -> Result<Step<String>, Error> {
        self.run(|store| papers::references(store, ids))
    }

    /// The papers most like the given ones. Unknown ids are ignored.
    pub fn similar(&mut self, ids: &[String], limit: u32, offset: u32) -> Result<Step<Answer>, Error> {
        self.similar_with(ids, &Request { limit, offset, ..Request::new("") })
    }

    /// As [`Engine::similar`], with all of `request` but its query and its order.
    pub fn similar_with(&mut self, ids: &[String], request: &Request) -> Result<Step<Answer>, Error> {
        let result = similar::rank(&mut self.store, &mut self.library, ids, request);
        self.run(|_| result)
    }

    /// For each whole title, DOI, arXiv id or address, the id of the paper that has it.
    pub fn identify(&mut self, texts: &[String]) -> Result<Step<Vec<Option<String>>>, Error> {
        self.run(|store| papers::identify(store, texts))
    }

    /// Authors, keywords and facet values that begin as `text` ends, those that give the most papers first.
    pub fn suggest(&mut self, text: &str, limit: u32) -> Result<Step<Vec<Completion>>, Error> {
        self.suggest_with(&Request { limit, ..Request::new(text) })
    }

    /// As [`Engine::suggest`], counting under the filters of `request`.
    pub fn suggest_with(&mut self, request: &Request) -> Result<Step<Vec<Completion>>, Error> {
        let result = suggest::suggest(&mut self.store, &mut self.accumulators, request);
        self.run(|_| result)
    }

    /// Gives an engine that has no stemmer for the index's language one.
    #[cfg(feature = "web")]
    pub(crate) fn set_stemmer(&mut self, stemmer: crate::analysis::Stemmer) {
        if let Some(analyser) = std::sync::Arc::get_mut(&mut self.store.head.analyser) {
            analyser.stemmer = Some(stemmer);
        }
    }

    /// The map, if the index was built with one.
    pub fn map(&mut self) -> Result<Step<Option<Map>>, Error> {
        self.run(|store| {
            let map = store.map().unwrap_or_default();
            store.ready().map(|()| map.as_deref().cloned())
        })
    }

    /// The map as `index.map` gives it in the page, coloured by a field.
    #[cfg(feature = "web")]
    pub(crate) fn map_json(&mut self, field: Option<&str>) -> Result<Step<String>, Error> {
        self.run(|store| {
            let map = store.map().unwrap_or_default();
            let colours = field.map(|field| fields::colours(store, field)).transpose()?;
            store.ready().map(|()| json::map(map.as_deref(), colours.as_ref()))
        })
    }

    /// Each paper's first value of `field`, to colour the map by.
    pub fn colours(&mut self, field: &str) -> Result<Step<Colours>, Error> {
        self.run(|store| fields::colours(store, field))
    }

    /// Searches, and gets each part that is needed from `fetch`.
    pub fn search_with<E: From<Error>>(
        &mut self,
        request: &Request,
        mut fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<Answer, E> {
        loop {
            match self.search(request)? {
                Step::Done(answer) => return Ok(answer),
                Step::Needs(names) => {
                    for name in names {
                        self.load(&name, &fetch(&name)?)?;
                    }
                }
            }
        }
    }

    fn run<T>(&mut self, call: impl FnOnce(&mut Store) -> Result<T, Halt>) -> Result<Step<T>, Error> {
        let result = call(&mut self.store);
        let missing = self.store.take_missing();
        match result {
            Err(Halt::Missing) => Ok(Step::Needs(missing)),
            Err(Halt::Failed(error)) => Err(error),
            Ok(value) => {
                self.store.finish();
                Ok(Step::Done(value))
            }
        }
    }
}

//! The search engine: synchronous, and free of I/O. A call gives its answer, or names the parts that it still needs.

use crate::error::Error;
use crate::format::map::Map;
use crate::format::store::{Halt, Store};
use crate::query::answer::{Answer, StoredPaper};
use crate::query::request::Request;
use crate::query::score::Tally;
use crate::query::{papers, search};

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
    tallies: Vec<Tally>,
}

impl Engine {
    /// Opens the `papersift` section of a site's `engine.wasm`: the head, and any parts embedded with it.
    pub fn open(section: &[u8]) -> Result<Self, Error> {
        let store = Store::open(section.to_vec())?;
        Ok(Self { tallies: vec![Tally::default(); store.head.papers as usize], store })
    }

    /// The collection's name, size and fields, as the JSON of `index.info`.
    pub fn info(&self) -> &str {
        &self.store.head.info
    }

    /// Verifies and keeps a part that a call has asked for.
    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.store.load(name, bytes)
    }

    pub fn search(&mut self, request: &Request) -> Result<Step<Answer>, Error> {
        let result = search::search(&mut self.store, &mut self.tallies, request);
        self.run(|_| result)
    }

    /// Whole papers in the order asked, with `None` for an unknown id.
    pub fn get(&mut self, ids: &[String]) -> Result<Step<Vec<Option<StoredPaper>>>, Error> {
        self.run(|store| papers::get(store, ids))
    }

    /// The papers most like the given ones. Unknown ids are ignored.
    pub fn similar(&mut self, ids: &[String], limit: u32, offset: u32) -> Result<Step<Answer>, Error> {
        self.run(|store| papers::similar(store, ids, limit, offset))
    }

    /// The map, if the index was built with one.
    pub fn map(&mut self) -> Result<Step<Option<Map>>, Error> {
        self.run(|store| {
            let map = store.map();
            store.ready().map(|()| map.as_deref().cloned())
        })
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

    pub(crate) fn run<T>(&mut self, call: impl FnOnce(&mut Store) -> Result<T, Halt>) -> Result<Step<T>, Error> {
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

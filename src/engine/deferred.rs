//! Code that a page fetches only when a request needs it, as it fetches a part.
//!
//! `scripts/split-engine.js` moves each function that is reached only through [`Code::run`] out of `engine.wasm` and
//! into its module's file. A closure that is passed as `dyn` stays behind, with all that it calls. Natively, all code
//! is there from the start.

use std::hint::black_box;
use std::marker::PhantomData;

/// The modules' files, by their numbers.
pub const FILES: [&str; 5] = ["extras.wasm", "fields.wasm", "suggest.wasm", "similar.wasm", "vocabulary.wasm"];

/// A module. Its type has the name of its file.
pub trait Module {
    const NUMBER: usize;
}

/// Syntax, prose, corrections, people, identifiers, the causes of an empty answer, references and the map.
pub struct Extras;
/// Filters, sorting and facets.
pub struct Fields;
pub struct Suggest;
/// `similar` and `identify`.
pub struct Similar;
/// Query expansion, on a site that was built with a model.
pub struct Vocabulary;

impl Module for Extras {
    const NUMBER: usize = 0;
}
impl Module for Fields {
    const NUMBER: usize = 1;
}
impl Module for Suggest {
    const NUMBER: usize = 2;
}
impl Module for Similar {
    const NUMBER: usize = 3;
}
impl Module for Vocabulary {
    const NUMBER: usize = 4;
}

#[cfg(feature = "build")]
pub const fn file<M: Module>() -> &'static str {
    FILES[M::NUMBER]
}

/// Which modules are not linked yet, and which of those a request has asked for. Each is a bit.
#[derive(Default)]
pub struct Modules {
    pub unlinked: u8,
    pub missing: u8,
}

impl Modules {
    /// A module's code, if it is linked. If not, it is noted as missing.
    pub fn get<M: Module>(&mut self) -> Option<Code<M>> {
        let bit = self.unlinked & 1 << M::NUMBER;
        self.missing |= bit;
        (bit == 0).then_some(Code(PhantomData))
    }
}

/// Proof that a module is linked.
pub struct Code<M>(PhantomData<M>);

impl<M> Code<M> {
    /// The call goes through the function table, whose slot stays empty until the module is linked.
    #[inline(always)]
    pub fn run<T, F: FnOnce() -> T>(self, work: F) -> T {
        black_box(entry::<M, T, F> as fn(F, PhantomData<M>) -> T)(work, self.0)
    }
}

/// The script finds these by their names.
fn entry<M, T, F: FnOnce() -> T>(work: F, _: PhantomData<M>) -> T {
    work()
}

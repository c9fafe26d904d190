//! Any text is a query that gets an answer.
#![no_main]

use papersift::{Engine, Request, Step};
use papersift_fuzz::{INDEX, check_marks};
use std::cell::RefCell;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::open(&INDEX.bundle()).expect("a sound index opens"));
}

libfuzzer_sys::fuzz_target!(|query: &str| {
    let mut request = Request::new(query);
    request.limit = 2;
    request.facets.push("area".into());
    let Ok(Step::Done(answer)) = ENGINE.with_borrow_mut(|engine| engine.search(&request)) else {
        panic!("no answer from a whole index");
    };
    check_marks(&answer);
});

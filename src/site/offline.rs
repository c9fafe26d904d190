//! What `--offline` adds to a site, so that a browser can save it in few requests.
//!
//! A search wants thousands of small files, and saving wants a few large ones. So the small parts are published a
//! second time, end to end, in packs. The inventory lists the files to save, and `www/offline/copies.js` reads it.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::{NamedBytes, stamp};
use crate::engine::deferred;

const INVENTORY: &str = "offline.json";
/// No kind of part has the letter `a`.
const PACK: &str = "all";
/// The most requests for the files of a build's folder. With the scripts, that is under 100.
const MOST_REQUESTS: usize = 72;
const MOST_PACKS: usize = 24;
/// A failed request loses at most about this much, unless the index is too large for that.
const PACK_BYTES: usize = 1 << 20;
/// A build's files that are no parts: the engine, its modules and the worker.
const MOST_OTHERS: usize = 2 + deferred::FILES.len();

pub fn is_offline_file(name: &str) -> bool {
    name == INVENTORY || name.starts_with(PACK)
}

/// How many parts an index may have, if they and their packs may be `room` files.
pub fn parts_within(room: usize) -> usize {
    room.saturating_sub(MOST_PACKS).max(room.min(MOST_REQUESTS - MOST_OTHERS))
}

/// The packs and the inventory for a build's folder, and how many bytes a reader saves.
pub fn files(build: &str, built: &[NamedBytes], top: &[NamedBytes]) -> (Vec<NamedBytes>, usize) {
    let (whole, packed) = divide(built);
    let total: usize = packed.iter().map(|(_, bytes)| bytes.len()).sum();
    let mut packs: Vec<(NamedBytes, Vec<Value>)> = Vec::new();
    for (name, bytes) in packed {
        if packs.last().is_none_or(|((_, pack), _)| pack.len() > PACK_BYTES.max(total / MOST_PACKS)) {
            packs.push(((format!("{PACK}{}.bin", packs.len()), Vec::new()), Vec::new()));
        }
        if let Some(((_, pack), parts)) = packs.last_mut() {
            pack.extend(bytes);
            parts.push(json!([name, bytes.len()]));
        }
    }

    let entry = |(name, bytes): &NamedBytes, parts: &[Value]| {
        let (name, hash) = (format!("{build}/{name}"), stamp::hash([&bytes[..]]));
        json!({"name": name, "bytes": bytes.len(), "hash": hash, "parts": parts})
    };
    let entries: Vec<_> = (top.iter().map(|(name, bytes)| json!({"name": name, "bytes": bytes.len()})))
        .chain(whole.iter().map(|file| entry(file, &[])))
        .chain(packs.iter().map(|(pack, parts)| entry(pack, parts)))
        .collect();
    let inventory = (INVENTORY.into(), json!({"build": build, "files": entries}).to_string().into_bytes());
    let bytes = built.iter().chain(top).chain([&inventory]).map(|(_, bytes)| bytes.len()).sum();
    (packs.into_iter().map(|(pack, _)| pack).chain([inventory]).collect(), bytes)
}

/// The files that are saved as they are, and those to pack. The largest are not packed, as that spares the most room;
/// nor are the engine's code and the worker, which need their media types.
fn divide(built: &[NamedBytes]) -> (Vec<&NamedBytes>, Vec<&NamedBytes>) {
    let mut order: Vec<_> = (0..built.len()).collect();
    order.sort_by_key(|&at| {
        (![".wasm", ".js"].iter().any(|end| built[at].0.ends_with(end)), Reverse(built[at].1.len()))
    });
    let mut packed =
        order.split_off(if built.len() > MOST_REQUESTS { MOST_REQUESTS - MOST_PACKS } else { built.len() });
    // In the order of the index, parts that are read together share a pack.
    packed.sort_unstable();
    let files = |places: Vec<usize>| places.into_iter().map(|at| &built[at]).collect();
    (files(order), files(packed))
}

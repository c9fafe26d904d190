//! `www/pkg` is committed, so that site owners need no wasm toolchain. This keeps it from falling behind its sources.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

/// `scripts/build-engine` writes the list, as `sha256sum` prints it. A new source file changes a listed one, too.
#[test]
fn the_committed_engine_and_scripts_were_built_from_these_sources() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let list = fs::read_to_string(root.join("www/pkg/sources.sha256")).unwrap();
    let sources: Vec<(&str, &str)> = list.lines().map(|line| line.split_once("  ").unwrap()).collect();
    assert!(sources.iter().any(|&(_, file)| file == "Cargo.lock"));
    let hash = |file| {
        let text = fs::read_to_string(root.join(file)).unwrap_or_default().replace("\r\n", "\n");
        Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let changed: Vec<&str> =
        sources.iter().filter(|&&(recorded, file)| hash(file) != recorded).map(|&(_, file)| file).collect();
    assert!(changed.is_empty(), "www/pkg is older than {changed:?}; run scripts/build-engine");
}

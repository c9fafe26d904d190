//! What the fuzz targets share.

use std::collections::HashSet;
use std::sync::LazyLock;

use papersift::{Answer, BuildOptions, Config, Index, build, unstable};

/// A small index with every kind of part.
pub static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut collection = unstable::sample();
    collection.papers.truncate(12);
    let mut options = BuildOptions::default();
    options.map = true;
    build(&collection, &options).expect("the sample builds")
});

/// Reads `bytes` as a file of `format`. It may be refused, but any papers must be fit to publish.
pub fn read_as(format: &str, bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("room for the input");
    let mut config = Config::default();
    config.input.format = Some(format.into());
    let Ok((collection, report)) = unstable::read(&[file.path().into()], &config.input) else { return };
    assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'));
    let mut ids = HashSet::new();
    for paper in &collection.papers {
        assert!(!paper.id.is_empty() && ids.insert(&paper.id), "the id {:?} is empty or taken", paper.id);
        assert!(!paper.title.is_empty() && !paper.title.contains(char::is_control), "bad title {:?}", paper.title);
    }
}

/// Every mark must lie inside its text, on character boundaries.
pub fn check_marks(answer: &Answer) {
    for hit in &answer.hits {
        let units: Vec<u16> = hit.snippet.text.encode_utf16().collect();
        for &[start, end] in &hit.snippet.marks {
            assert!(String::from_utf16(&units[start as usize..end as usize]).is_ok());
        }
    }
}

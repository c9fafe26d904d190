use crate::support::{assert_says, gzip, read, refusal};
use serde_json::json;

const MIB: usize = 1 << 20;

#[test]
fn a_huge_file_is_refused_before_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 30).unwrap();
    let error = papersift::unstable::read(&[file.path().into()], &papersift::Config::default().input).unwrap_err();
    assert_says(&error.to_string(), &["limit of 2 GiB"]);
}

#[test]
fn a_huge_field_or_word_is_refused_with_its_place_only_if_it_is_published() {
    let line = |text: String| format!("{{\"title\":\"A\"}}\n{}", json!({"title": "B", "abstract": text}));
    assert_says(&refusal("a.jsonl", line("x ".repeat(MIB))), &["line 2", "\"abstract\"", "1 MiB"]);
    assert_says(&refusal("a.jsonl", line("x".repeat(20_000))), &["line 2", "a word longer"]);
    let record = json!({"title": "A", "review": "x".repeat(17 * MIB)});
    assert_eq!(read("a.jsonl", format!("{record}\n{{}}")).titles(), ["A"]);
}

#[test]
fn empty_rows_and_columns_do_not_count() {
    let padding = ",".repeat(16_382);
    assert_eq!(read("a.csv", format!("title,year{padding}\nA,2020{padding}\n")).fields(), json!({"year": 2020}));
    assert_eq!(read("a.csv", format!("title,year\nA,2020\n{}", ",\n".repeat(1_048_574))).titles(), ["A"]);
}

#[test]
fn deep_nesting_is_refused() {
    assert_says(&refusal("a.json", "[".repeat(100_000)), &["nested", "127"]);
    assert_says(&refusal("a.xml", "<feed>".repeat(100_000)), &["nested", "127"]);
}

#[test]
fn too_many_papers_or_columns_are_refused() {
    assert_says(&refusal("a.jsonl", "{}\n".repeat(1_000_001)), &["1,000,000 papers"]);
    assert_says(&refusal("a.csv", format!("title{}\nA", ",x".repeat(2000))), &["2,000 columns"]);
}

#[test]
fn data_that_expands_without_bound_is_refused() {
    let member = {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        std::io::Write::write_all(&mut encoder, &vec![b' '; MIB]).unwrap();
        encoder.finish().unwrap()
    };
    assert_says(&refusal("a.gz", member.repeat(130)), &["expands beyond the limit of 128 MiB"]);
    let doubling: String = (0..40).map(|n| format!("@string{{s{} = s{n} # s{n}}}\n", n + 1)).collect();
    assert_says(&refusal("a.bib", doubling), &["expand beyond the limit"]);
}

#[test]
fn gzip_that_is_cut_short_is_refused() {
    let packed = gzip(b"title\nTides\nBees\n");
    assert_says(&refusal("a.csv.gz", &packed[..packed.len() - 6]), &["a.csv.gz", "cut short"]);
}

use serde_json::json;

use crate::support::Site;

#[test]
fn an_identifier_finds_its_paper_however_it_was_copied() {
    let mut site = Site::of(json!([
        { "title": "Lanterns", "fields": { "doi": "10.5555/S0140-6736(24)17" } },
        { "title": "Kites", "url": "https://arxiv.org/abs/2401.00017v3", "fields": { "links": ["https://arxiv.org/abs/2401.00018"] } },
        { "id": "Hk2aImxAb", "title": "Ferns", "fields": { "pdf": "https://example.org/ferns/main.pdf" } },
        { "title": "Strings", "fields": { "eprint": "hep-th/9901001", "pmid": 31452104 } },
        { "title": "Tides 2401", "url": "https://doi.org/10.5555/2401.00019" },
    ]));
    let cases = [
        ("10.5555/s0140-6736(24)17", "a"),
        ("doi: 10.5555/S0140-6736(24)17.", "a"),
        ("https://publisher.example/doi/full/10.5555%2FS0140-6736(24)17?from=feed", "a"),
        ("2401.00017", "b"),
        (" arXiv:2401.00017v1 ", "b"),
        ("http://arxiv.org/pdf/2401.00017v2.pdf", "b"),
        ("10.48550/arXiv.2401.00017", "b"),
        ("Hk2aImxAb", "Hk2aImxAb"),
        ("https://openreview.net/forum?id=Hk2aImxAb&noteId=x", "Hk2aImxAb"),
        ("www.example.org/ferns/main.pdf#page=2", "Hk2aImxAb"),
        ("arxiv.org/abs/hep-th/9901001v2", "d"),
        ("31452104", "d"),
        ("10.5555/2401.00019", "e"),
        ("2401.00017 hep-th/9901001", "bd"),
    ];
    for (query, id) in cases {
        let answer = site.search(query);
        assert_eq!((site.order(query).as_str(), answer.corrections.len()), (id, 0), "{query}");
    }
    site.assert_all(&[("2401.00018", ""), ("2401.00019", "")]);
    assert!(
        site.order("A. Writer, Tides of the sea and of the air, in Letters, 2024. arXiv:2401.00017").starts_with('b')
    );
}

#[test]
fn a_facet_value_is_held_but_adds_no_score() {
    let mut site = Site::of(json!([
        { "title": "Adversarial lanterns", "fields": { "venue": "NeurIPS", "year": 2018, "decision": "Oral", "rating": 7 } },
        { "title": "Adversarial kites", "fields": { "venue": "ICML", "year": 2018, "area": "adversarial robustness" } },
        { "title": "Ferns", "fields": { "venue": "NeurIPS", "year": 2021, "area": "adversarial robustness" } },
    ]));
    site.assert_all(&[
        ("neurips 2018 adversarial", "a"),
        ("2018 -oral", "b"),
        ("ferns neuri", "c"),
        ("lanterns 7", ""),
    ]);
    let scores: Vec<u32> = site.search("adversarial ").hits.iter().map(|hit| hit.score).collect();
    assert!(scores[0] == scores[1] && scores[1] > 0 && scores[2] == 0, "{scores:?}");
}

//! Real models against the first numbers of their vectors from sentence-transformers 5.3.0.
//!
//! `scripts/test` runs the first when the hub is in reach.

use super::*;

fn assert_matches(model: &str, expected: &[[f32; 4]]) {
    let texts = [
        "Sparse attention makes long documents cheap to read.".to_owned(),
        "Naïve Bayes für Großstädte: 图神经网络 predict [MASK] (ΟΔΟΣ, x² ≤ 3.5%)\u{AD}\u{200B} 🦀!".to_owned(),
        "Rivers carry silt to the sea, and deltas grow. ".repeat(60),
    ];
    // Empty caches, since a cached model would hide a fault in the downloader, and a cached vector any other.
    let caches = TempDir::new().unwrap();
    let variable =
        |name: &str| if name == "HF_HUB_CACHE" { Some(caches.path().display().to_string()) } else { variable(name) };
    let hub = Hub::from_variables(&variable, caches.path());
    let vectors =
        Model::load_with(model, hub, caches.path()).unwrap().embed(&texts[..expected.len()], &|_, _| ()).unwrap();
    for (vector, expected) in vectors.iter().zip(expected) {
        let is_close = vector.iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 2e-5);
        assert!(is_close, "{:?} is not {expected:?}", &vector[..4]);
    }
}

#[test]
#[ignore = "needs the hub, and downloads 91 MB"]
fn minilm_from_the_hub_gives_its_reference_vectors() {
    assert_matches(
        "sentence-transformers/all-MiniLM-L6-v2",
        &[
            [0.03397, 0.047, 0.0173, 0.05616],
            [-0.01924, 0.03652, 0.08532, -0.00055],
            [-0.03575, 0.02624, -0.00256, -0.05467],
        ],
    );
}

#[test]
#[ignore = "needs the hub, and downloads 440 MB"]
fn mpnet_from_the_hub_gives_its_reference_vectors() {
    assert_matches(
        "sentence-transformers/all-mpnet-base-v2",
        &[[-0.0298, 0.01158, 0.00579, 0.02309], [-0.04102, 0.05964, -0.00456, -0.00022]],
    );
}

#[test]
#[ignore = "needs the hub, and downloads 480 MB"]
fn multilingual_minilm_from_the_hub_gives_its_reference_vectors() {
    assert_matches(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        &[[-0.01838, 0.03671, -0.01112, -0.0009], [-0.0355, -0.00163, -0.01093, -0.0079]],
    );
}

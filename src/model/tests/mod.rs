//! A tiny model with random weights stands in wherever the real ones' numbers do not matter.

mod download;
mod folder;
mod reference;

use std::fs;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;
use tempfile::TempDir;

use super::*;

const WIDTH: usize = 8;
const VOCABULARY: [&str; 9] = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "river", "##s", "delta", "cafe", "!"];

fn tiny_weights(seed: u64) -> Vec<u8> {
    let mut shapes = Vec::new();
    for (table, rows) in [("word", VOCABULARY.len()), ("position", 16), ("token_type", 2)] {
        shapes.push((format!("embeddings.{table}_embeddings.weight"), vec![rows, WIDTH]));
    }
    let attention = ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"];
    let rest = ["intermediate.dense", "output.dense", "output.LayerNorm"].map(String::from);
    let block = attention.map(|name| format!("attention.{name}")).into_iter().chain(rest);
    for layer in block.map(|name| format!("encoder.layer.0.{name}")).chain(["embeddings.LayerNorm".into()]) {
        shapes.push((format!("{layer}.weight"), vec![WIDTH; if layer.ends_with("Norm") { 1 } else { 2 }]));
        shapes.push((format!("{layer}.bias"), vec![WIDTH]));
    }
    let mut random = fastrand::Rng::with_seed(seed);
    let mut numbers = |count| (0..count).flat_map(|_| (random.f32() - 0.5).to_le_bytes()).collect::<Vec<u8>>();
    let data: Vec<_> = shapes.iter().map(|(_, shape)| numbers(shape.iter().product::<usize>())).collect();
    let views = shapes.into_iter().zip(&data);
    let views = views.map(|((name, shape), data)| (name, TensorView::new(Dtype::F32, shape, data).unwrap()));
    safetensors::serialize(views, None).unwrap()
}

/// A temporary folder with the tiny model in `model/`, and room for both caches.
struct Scene(TempDir);

impl Scene {
    fn new() -> Self {
        let scene = Self(TempDir::new().unwrap());
        let config = json!({
            "model_type": "bert", "hidden_size": WIDTH, "intermediate_size": WIDTH, "num_attention_heads": 2,
            "num_hidden_layers": 1, "max_position_embeddings": 16, "vocab_size": VOCABULARY.len(),
        });
        scene.write("config.json", config.to_string());
        scene.write("vocab.txt", VOCABULARY.join("\n"));
        scene.write("model.safetensors", tiny_weights(1));
        scene
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path("model").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The vectors and how many of them were computed, or the error's message.
    fn run(&self, model: &str, variables: &[(&str, &str)], texts: &[&str]) -> Result<(Vec<Vec<f32>>, usize), String> {
        let variable = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        let texts: Vec<String> = texts.iter().map(|&text| text.into()).collect();
        let computed = Mutex::new(0);
        let hub = Hub::from_variables(&variable, self.0.path());
        let vectors = Model::load_with(model, hub, &self.path("vectors"))
            .and_then(|model| model.embed(&texts, &|done, _| *computed.lock().unwrap() = done));
        Ok((vectors.map_err(|error| error.to_string())?, computed.into_inner().unwrap()))
    }

    fn embed(&self, texts: &[&str]) -> Result<(Vec<Vec<f32>>, usize), String> {
        self.run(self.path("model").to_str().unwrap(), &[("HF_HUB_OFFLINE", "1")], texts)
    }
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(outcome: Result<T, String>, words: &str) {
    let message = outcome.unwrap_err();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_paper_stands_for_its_title_and_abstract_but_not_for_a_derived_title() {
    let text = |title: &str, title_derived, body: &str| {
        text_of(&Paper { title: title.into(), title_derived, abstract_text: body.into(), ..Paper::default() })
    };
    assert_eq!(text("Deltas", false, "They grow."), "Deltas. They grow.");
    assert_eq!(text("Why deltas?", false, "They grow."), "Why deltas? They grow.");
    assert_eq!(text("They grow", true, "They grow."), "They grow.");
    assert_eq!(text("Deltas", false, ""), "Deltas");
}

#[test]
fn a_text_has_the_same_vector_in_a_batch_as_alone() {
    let texts = ["rivers", "delta cafe !", "river delta"];
    let (together, _) = Scene::new().embed(&texts).unwrap();
    for (text, vector) in texts.into_iter().zip(together) {
        let alone = Scene::new().embed(&[text]).unwrap().0.remove(0);
        assert!(alone.iter().zip(vector).all(|(one, other)| (one - other).abs() < 1e-5), "{text}");
    }
}

#[test]
fn only_a_multilingual_model_serves_other_languages_and_chinese_unasked() {
    let multilingual: Vec<_> = ('一'..).take(2000).map(|piece| (piece.to_string(), false)).collect();
    let served = |pieces: &[(String, bool)], named: Option<&[&str]>| {
        let named: Option<Vec<String>> = named.map(|codes| codes.iter().map(|&code| code.into()).collect());
        words::languages(pieces, "en", named.as_deref()).map_err(|error| error.to_string())
    };
    assert!(served(&[], None).unwrap().iter().all(|code| code == "en"));
    assert!(served(&multilingual, None).unwrap().contains(&"zh".into()));
    assert_eq!(served(&multilingual, Some(&["de-AT"])).unwrap(), ["de", "en"]);
    assert_fails(served(&[], Some(&["zh"])), "takes a multilingual --model");
    assert_fails(served(&multilingual, Some(&["German"])), "has \"German\". Give some of: en");
}

#[test]
fn a_language_brings_the_whole_words_of_its_script() {
    let pieces = [("Herz", true), ("schlag", false), ("er", true), ("сердце", true)];
    let lists = words::lists(&pieces.map(|(piece, begins)| (piece.into(), begins)), &["de".into()]);
    assert_eq!(Vec::from_iter(lists.foreign.iter().map(|word| word.text.as_str())), ["Herz"]);
    assert!(words::lists(&[], &["zh".into()]).foreign.iter().any(|word| word.text == "冻土"));
}

#[test]
fn the_nearest_are_found_across_blocks_of_columns() {
    let mut random = fastrand::Rng::with_seed(1);
    let vectors: Vec<Vec<f32>> = (0..2500).map(|_| (0..WIDTH).map(|_| random.f32() - 0.5).collect()).collect();
    let columns: Vec<&[f32]> = vectors.iter().map(Vec::as_slice).collect();
    let biases: Vec<f32> = (0..2500).map(|_| random.f32()).collect();
    for (row, found) in columns.iter().zip(nearest::nearest(&columns[..3], &columns, &biases, 20)) {
        let sum = |at: usize| biases[at] + row.iter().zip(columns[at]).map(|(one, other)| one * other).sum::<f32>();
        let mut expected: Vec<usize> = (0..2500).collect();
        expected.sort_by(|&one, &other| sum(other).total_cmp(&sum(one)));
        assert_eq!(Vec::from_iter(found.iter().map(|&(at, _)| at as usize)), expected[..20]);
    }
}

#[test]
fn the_word_lists_are_embedded_once_for_all_collections() {
    let scene = Scene::new();
    let hub = Hub::from_variables(&|_| None, scene.0.path());
    let model = Model::load_with(scene.path("model").to_str().unwrap(), hub, &scene.path("vectors")).unwrap();
    let embedded = |title: &str| {
        let papers = vec![Paper { id: "a".into(), title: title.into(), ..Paper::default() }];
        let (collection, count) = (crate::Collection { name: None, papers }, Mutex::new(0));
        let note = |_: &str, done, total| *count.lock().unwrap() += if done == total { total } else { 0 };
        build(&model, &collection, Default::default(), &note).unwrap();
        count.into_inner().unwrap()
    };
    assert!(embedded("River delta") > 20_000);
    assert_eq!(embedded("Zyxxy"), 2, "the paper and its term");
}

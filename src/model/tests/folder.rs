//! Models in a folder, and the cache of their vectors.

use super::*;

fn pool_by(scene: &Scene, config: serde_json::Value) {
    let modules = json!([{ "path": "", "type": "models.Transformer" }, { "path": "pool", "type": "models.Pooling" }]);
    scene.write("modules.json", modules.to_string());
    scene.write("pool/config.json", config.to_string());
}

#[test]
fn vectors_have_length_one_and_ignore_case_and_accents_where_the_model_does() {
    let (vectors, _) = Scene::new().embed(&["CAFÉ rivers!", "cafe rivers !", "delta", ""]).unwrap();
    assert_eq!(vectors[0], vectors[1]);
    assert_ne!(vectors[0], vectors[2]);
    assert!(vectors.iter().all(|vector| (vector.iter().map(|x| x * x).sum::<f32>() - 1.0).abs() < 1e-5));
}

#[test]
fn text_is_cut_at_the_models_own_length() {
    let scene = Scene::new();
    let (vectors, _) = scene.embed(&[&"river ".repeat(14), &"river ".repeat(500), &"river ".repeat(13)]).unwrap();
    assert!(vectors[0] == vectors[1] && vectors[0] != vectors[2]);
    scene.write("sentence_bert_config.json", r#"{"max_seq_length": 4}"#);
    let (vectors, _) = scene.embed(&["river delta", "river delta cafe", "river cafe"]).unwrap();
    assert!(vectors[0] == vectors[1] && vectors[0] != vectors[2]);
}

#[test]
fn pooling_is_the_models_own_in_either_notation() {
    let scene = Scene::new();
    let pooled = |config| {
        pool_by(&scene, config);
        scene.embed(&["river delta"]).map(|(vectors, _)| vectors)
    };
    let plain = scene.embed(&["river delta"]).unwrap().0;
    assert_eq!(pooled(json!({ "pooling_mode_mean_tokens": true, "pooling_mode_cls_token": false })).unwrap(), plain);
    let first = pooled(json!({ "pooling_mode_cls_token": true })).unwrap();
    assert_ne!(first, plain);
    assert_eq!(pooled(json!({ "pooling_mode": "cls" })).unwrap(), first);
    assert_fails(pooled(json!({ "pooling_mode_lasttoken": true })), "lasttoken");
}

/// The vector of a text after a dense layer with these settings, whose `linear` is zero and has a bias of 0.5.
fn through_dense(scene: &Scene, outputs: usize, mut config: serde_json::Value) -> Result<Vec<f32>, String> {
    let bytes = |numbers: Vec<f32>| numbers.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<u8>>();
    let (zeros, halves) = (bytes(vec![0.0; outputs * WIDTH]), bytes(vec![0.5; outputs]));
    // It gives the input's components from the second on.
    let shift = bytes((0..outputs * WIDTH).map(|at| f32::from(at % WIDTH == at / WIDTH + 1)).collect());
    let view = |shape: &[usize], data| TensorView::new(Dtype::F32, shape.into(), data).unwrap();
    let tensors = [
        ("linear.weight", view(&[outputs, WIDTH], &zeros)),
        ("linear.bias", view(&[outputs], &halves)),
        ("residual.weight", view(&[outputs, WIDTH], &shift)),
    ];
    config["out_features"] = outputs.into();
    config["activation_function"] = "torch.nn.modules.activation.Tanh".into();
    scene.write("dense/config.json", config.to_string());
    scene.write("dense/model.safetensors", safetensors::serialize(tensors, None).unwrap());
    scene.write("modules.json", r#"[{"path": "dense", "type": "models.Dense"}]"#);
    Ok(scene.embed(&["river delta"])?.0.remove(0))
}

#[test]
fn a_dense_layer_adds_its_input_after_the_activation_if_it_uses_a_residual() {
    let scene = Scene::new();
    let assert_parallel = |got: Result<Vec<f32>, String>, expected: &[f32]| {
        let (got, length) = (got.unwrap(), expected.iter().map(|x| x * x).sum::<f32>().sqrt());
        assert_eq!(got.len(), expected.len());
        assert!(got.iter().zip(expected).all(|(got, x)| (got - x / length).abs() < 1e-4), "{got:?}, {expected:?}");
    };
    let plain = scene.embed(&["river delta"]).unwrap().0.remove(0);
    let unbiased = json!({ "use_residual": true, "bias": false });
    assert_parallel(through_dense(&scene, WIDTH, json!({})), &[1.0; WIDTH]);
    assert_parallel(through_dense(&scene, WIDTH, unbiased.clone()), &plain);
    assert_parallel(through_dense(&scene, 3, unbiased), &plain[1..4]);

    // The bias moves every component alike, so the differences between them are still the input's.
    let steps = |vector: &[f32]| vector.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>();
    let biased = steps(&through_dense(&scene, WIDTH, json!({ "use_residual": true })).unwrap());
    let length = biased.iter().map(|x| x * x).sum::<f32>().sqrt();
    assert_parallel(Ok(biased.iter().map(|x| x / length).collect()), &steps(&plain));
    assert_fails(through_dense(&scene, 3, json!({ "module_input_name": "token_embeddings" })), "token_embeddings");
}

#[test]
fn a_rebuild_pays_only_for_new_texts_until_the_model_changes() {
    let scene = Scene::new();
    let (first, computed) = scene.embed(&["river", "delta", "river"]).unwrap();
    assert_eq!(computed, 2);
    let (second, computed) = scene.embed(&["cafe", "delta", "river"]).unwrap();
    assert_eq!((&second[1..], computed), (&first[1..], 1));
    scene.write("model.safetensors", tiny_weights(2));
    assert_eq!(scene.embed(&["cafe", "delta", "river"]).unwrap().1, 3);
}

#[test]
fn a_torn_or_damaged_cache_costs_only_the_records_concerned() {
    let scene = Scene::new();
    let texts = ["river", "delta", "cafe", "rivers"];
    let (vectors, _) = scene.embed(&texts).unwrap();
    let path = fs::read_dir(scene.path("vectors")).unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&path).unwrap();
    bytes[20] ^= 1;
    fs::write(&path, &bytes[..bytes.len() - 5]).unwrap();
    assert_eq!(scene.embed(&texts).unwrap(), (vectors.clone(), 2));
    assert_eq!(scene.embed(&texts).unwrap(), (vectors, 0));
}

#[test]
fn a_cache_that_cannot_be_written_does_not_stop_the_build() {
    let scene = Scene::new();
    fs::write(scene.path("vectors"), "a file in the folder's place").unwrap();
    assert_eq!(scene.embed(&["river"]).unwrap().0[0].len(), WIDTH);
}

#[test]
fn a_broken_or_unsupported_model_is_refused_with_the_reason() {
    let config = fs::read_to_string(Scene::new().path("model/config.json")).unwrap();
    for (file, content, words) in [
        ("config.json", r#"{"model_type": "t5"}"#, r#"the architecture "t5" is not supported"#),
        ("config.json", "{", "config.json is damaged"),
        ("config.json", &config.replace(":16", ":32"), "has the shape [16, 8]"),
        ("config.json", &config.replace("heads\":2", "heads\":0"), "attention heads"),
        ("model.safetensors", "version https://git-lfs.example/spec", "Git LFS pointer"),
        ("model.safetensors", "", "model.safetensors is damaged"),
        (
            "tokenizer.json",
            r#"{"model": {"type": "BPE", "vocab": {}, "merges": []}}"#,
            r#""BPE" tokenizer is not supported"#,
        ),
        ("vocab.txt", "river", r#"lacks "[CLS]""#),
        ("vocab.txt", &format!("{}\nmore", VOCABULARY.join("\n")), "more tokens"),
        ("sentence_bert_config.json", r#"{"max_seq_length": 0}"#, "no room for text"),
        ("modules.json", r#"[{"path": "1", "type": "models.LSTM"}]"#, r#"the module "LSTM""#),
        ("modules.json", r#"[{"path": "../x", "type": "models.Pooling"}]"#, "outside the model"),
    ] {
        let scene = Scene::new();
        scene.write(file, content);
        assert_fails(scene.embed(&["river"]), words);
    }
    let scene = Scene::new();
    fs::remove_file(scene.path("model/model.safetensors")).unwrap();
    assert_fails(scene.embed(&["river"]), "it has no model.safetensors");
    assert_fails(scene.run("./no/such/folder", &[("HF_HUB_OFFLINE", "1")], &[]), "neither a folder nor a name");
}

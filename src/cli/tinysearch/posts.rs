//! tinysearch's posts, as papers.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Map, Value};
use tinysearch::SearchSchema;

use crate::cli::console::{self, count};
use crate::input::readable;
use crate::paper::{Collection, Paper};

type Post = Map<String, Value>;

pub fn read(file: &Path) -> Result<Collection> {
    let folder = file.parent().unwrap_or(Path::new(""));
    let schema = SearchSchema::load_from_file(folder)
        .map_err(|cause| anyhow!("{}: {cause}", folder.join("tinysearch.toml").display()))?;
    let json = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let posts: Vec<Post> = serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .with_context(|| format!("{} is not a JSON array of posts", file.display()))?;
    for field in schema.indexed_fields.iter().chain(&schema.metadata_fields).chain([&schema.url_field]) {
        if !posts.is_empty() && !posts.iter().any(|post| post.contains_key(field)) {
            console::warn(format_args!("no post has the field \"{field}\"; tinysearch.toml names the fields"));
        }
    }

    let mut papers: Vec<Paper> = Vec::new();
    let mut places = HashMap::new();
    for post in &posts {
        let paper = paper(post, &schema, papers.len());
        let result = (paper.title.clone(), paper.url.clone(), paper.fields.clone());
        let place = *places.entry(result).or_insert(papers.len());
        match papers.get_mut(place) {
            Some(twin) => twin.abstract_text = format!("{}\n{}", twin.abstract_text, paper.abstract_text),
            None => papers.push(paper),
        }
    }
    if papers.len() < posts.len() {
        let merged = count(posts.len() - papers.len(), "post");
        console::note(format_args!("Merged {merged} into others with the same title, URL and metadata."));
    }
    Ok(Collection { name: None, papers })
}

/// The title, URL and metadata stay exactly as tinysearch returns them. Like it, this searches the metadata too.
fn paper(post: &Post, schema: &SearchSchema, number: usize) -> Paper {
    let joined = |fields: &[String], separator| {
        let values = fields.iter().filter_map(|field| post.get(field)).map(text).filter(|text| !text.is_empty());
        values.collect::<Vec<_>>().join(separator)
    };
    let url = post.get(&schema.url_field).map(text).unwrap_or_default();
    let title = schema.indexed_fields.first().and_then(|field| post.get(field)).map_or_else(|| url.clone(), text);
    let body = readable(&joined(schema.indexed_fields.get(1..).unwrap_or_default(), "\n\n"));
    let meta = joined(&schema.metadata_fields, " ").trim().to_owned();
    Paper {
        id: number.to_string(),
        title,
        abstract_text: format!("{body}\n{meta}").trim().to_owned(),
        url: Some(url),
        fields: (!meta.is_empty()).then(|| ("meta".to_owned(), meta.into())).into_iter().collect(),
        ..Paper::default()
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        Value::Null | Value::Object(_) => String::new(),
    }
}

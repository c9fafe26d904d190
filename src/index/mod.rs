//! Papers to named byte parts. All of papersift's judgement is exercised here, once, and ends up as impacts.
//!
//! The same papers and settings give the same bytes on any number of threads.

mod corpus;
pub mod display;
pub mod english;
pub mod language_model;
mod map;
pub mod people;
mod ranking;
mod scripts;
mod vocabulary;
mod write;

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;
pub use write::parts::Index;

use self::corpus::Corpus;
use self::language_model::LanguageModel;
use self::people::People;
use self::ranking::{Analysis, knn_graph};
use self::write::cells::{self, Cells};
use self::write::columns::{self, FieldColumn};
use self::write::parts::{self, Blocks};
use self::write::{dictionary, identifiers, keywords, library, names, records, references, term_blocks, titles};
use crate::analysis::{Analyser, languages};
use crate::config::{Config, DisplayConfig, Synonyms};
use crate::error::Error;
use crate::format::head::Head;
use crate::format::part::Kind;
use crate::format::{MOST_PAPERS, VERSION};
use crate::paper::{Collection, CslItem, Paper};

/// How to build. Start from the default and set the fields that differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    pub config: Config,
    /// A model's vector for each paper, to be distilled into the ranking.
    pub embeddings: Option<Vec<Vec<f32>>>,
    /// Lay out a map of the collection.
    pub map: bool,
    /// Pack the index into at most this many parts besides its head. The answers stay the same.
    pub max_parts: Option<usize>,
    /// Each paper's bibliographic record, for [`Engine::references`](crate::Engine::references), or none at all.
    pub references: Vec<CslItem>,
    /// What `info` says of the site around the index: its static pages, its programme, its copy for offline use.
    pub(crate) site: serde_json::Map<String, serde_json::Value>,
}

/// Compiles a collection.
pub fn build(collection: &Collection, options: &BuildOptions) -> Result<Index, Error> {
    build_with(collection, options, None)
}

/// Compiles a collection, and asks the model that gave `options.embeddings` about words too.
pub fn build_with(
    collection: &Collection,
    options: &BuildOptions,
    model: Option<&dyn LanguageModel>,
) -> Result<Index, Error> {
    let (mut collection, mut display) = (Cow::Borrowed(collection), options.config.display.clone());
    display::apply(&mut collection, &mut display)?;
    let (papers, config) = (&collection.papers[..], &options.config);
    check(papers, options)?;
    let synonyms = match &config.search.synonyms {
        Synonyms::Groups(groups) => groups,
        Synonyms::File(file) => return Err(Error::Invalid(format!("the synonyms in {file:?} have not been read"))),
    };
    let analyser = Arc::new(analyser(papers, config, synonyms)?);
    let people = People::of(papers, &options.references, config)?;
    display.bold = people.bold();
    let cells = Cells { papers, keywords: keywords::spellings(&analyser, papers), people: &people };
    let columns = columns::columns(&cells, &references::dates(&options.references), config.search.facets.as_deref())?;
    let searched = searched_fields(&columns, config);
    let facets = |doc: usize| {
        let values =
            searched.iter().flat_map(|field| cells.of(doc, field).into_iter().map(move |(value, _)| (field, value)));
        let words = values.filter(|(field, value)| {
            !identifiers::is_identifier(field, value) && !matches!(&**value, "true" | "false")
        });
        let mut kinds = [Vec::new(), Vec::new()];
        words.for_each(|(field, value)| kinds[usize::from(columns::is_subject(field))].push(value.into_owned()));
        kinds
    };
    let analysis = Analysis::of(Corpus::new(papers, analyser.clone(), &facets));
    let graph = knn_graph(&analysis, options.embeddings.as_deref(), model)?;
    let general_words = model.map(|model| vocabulary::entries(&analysis.corpus, &graph, model));

    let record_blocks = || {
        let dictionary = dictionary::train(papers);
        let blocks = records::blocks(papers, &graph.neighbours);
        (Blocks::of(Kind::Records, blocks, &dictionary), dictionary)
    };
    let (mut kinds, (record_blocks, dictionary)) =
        rayon::join(|| term_blocks(papers, &analysis, &graph, synonyms), record_blocks);
    kinds.push(Blocks::of_table(Kind::Names, names::entries(&analyser, &cells, &columns)));
    let info = info(&collection, options, &display, &columns);
    let (mut names, mut bodies): (Vec<_>, Vec<_>) =
        columns.into_iter().map(|column| (column.info.name, column.body)).unzip();
    names.push("title".to_string());
    bodies.push(columns::title_order(papers));
    let map = options.map.then(|| map::lay_out(papers, &graph.vectors, &graph.neighbours).write());
    kinds.extend([
        Blocks::of_table(Kind::Ids, records::id_entries(papers)),
        Blocks::of_table(Kind::Identifiers, identifiers::entries(papers)),
        Blocks::of_table(Kind::WholeTitles, library::title_entries(&analyser, papers)),
        record_blocks,
        Blocks::of(Kind::Column, bodies, &[]),
        Blocks::of(Kind::Map, Vec::from_iter(map), &[]),
        Blocks::of(Kind::Titles, titles::blocks(papers), &[]),
        Blocks::of(Kind::References, references::blocks(papers, &options.references), &[]),
        Blocks::of_table(Kind::Vocabulary, general_words.transpose()?.unwrap_or_default()),
    ]);
    let head = Head {
        version: VERSION,
        papers: papers.len() as u32,
        analyser,
        records_per_block: records::per_block(papers.len()) as u32,
        columns: names,
        info,
        absent_scripts: scripts::absent(&cells),
        dictionary,
        ..Head::default()
    };
    parts::seal(head, kinds, options.max_parts)
}

fn analyser(papers: &[Paper], config: &Config, synonyms: &[Vec<String>]) -> Result<Analyser, Error> {
    let mut characters = FxHashSet::default();
    let mut note = |text: &str| characters.extend(text.chars().filter(|c| !c.is_ascii()));
    synonyms.iter().flatten().for_each(|entry| note(entry));
    for paper in papers {
        [&paper.title, &paper.abstract_text]
            .into_iter()
            .chain(&paper.authors)
            .chain(&paper.keywords)
            .for_each(|text| note(text));
        paper.fields.keys().flat_map(|field| cells::values(paper, field)).for_each(|value| note(&value));
    }
    languages::analyser(&config.search.language, config.search.stemming, |c| characters.contains(&c))
        .map_err(Error::Invalid)
}

/// The fields whose values a plain query finds: those with a column, and the prose that a result shows.
fn searched_fields(columns: &[FieldColumn], config: &Config) -> Vec<String> {
    let has_column = |field: &String| columns.iter().any(|column| column.info.name == *field);
    let shown = config.display.fields.iter().flatten().cloned().chain(["tldr".to_string()]);
    let searched = columns.iter().filter(|column| column.info.is_searched()).map(|column| column.info.name.clone());
    searched.chain(shown.filter(|field| !has_column(field))).collect()
}

fn check(papers: &[Paper], options: &BuildOptions) -> Result<(), Error> {
    let mut ids = FxHashSet::default();
    let fits = |all: &[Vec<f32>]| {
        all.len() == papers.len()
            && all.iter().all(|one| one.len() == all[0].len() && one.iter().all(|value| value.is_finite()))
    };
    let cause = if papers.is_empty() {
        "there are no papers to index".to_string()
    } else if papers.len() > MOST_PAPERS as usize {
        format!("there are {} papers, and an index holds at most {MOST_PAPERS}", papers.len())
    } else if let Some(paper) = papers.iter().find(|paper| !ids.insert(&paper.id)) {
        format!("two papers have the id {:?}", paper.id)
    } else if ![0, papers.len()].contains(&options.references.len()) {
        "the references must be one for each paper".to_string()
    } else if !options.embeddings.as_deref().is_none_or(fits) {
        "the embeddings must be one vector of finite numbers for each paper, all of one length".to_string()
    } else {
        return Ok(());
    };
    Err(Error::Invalid(cause))
}

/// The JSON of `index.info`.
fn info(collection: &Collection, options: &BuildOptions, display: &DisplayConfig, columns: &[FieldColumn]) -> String {
    let mut info = serde_json::json!({
        "name": options.config.name.as_ref().or(collection.name.as_ref()),
        "papers": collection.papers.len(),
        "format": VERSION,
        "map": options.map,
        "display": display,
        "fields": columns.iter().map(|column| &column.info).collect::<Vec<_>>(),
    });
    if !options.references.iter().all(CslItem::is_empty) {
        info["references"] = true.into();
    }
    options.site.iter().for_each(|(key, value)| info[key] = value.clone());
    info.to_string()
}

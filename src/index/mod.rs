//! Papers to named byte parts. All of papersift's judgement is exercised here, once, and ends up as impacts.
//!
//! The same papers and settings give the same bytes on any number of threads.

mod corpus;
mod map;
mod ranking;
mod write;

use rustc_hash::FxHashSet;
pub use write::parts::Index;

use self::corpus::Corpus;
use self::corpus::acronyms::Acronyms;
use self::corpus::compounds::Compounds;
use self::ranking::bm25::Lengths;
use self::ranking::{knn_graph, rows};
use self::write::columns::{self, FieldColumn};
use self::write::parts::{self, Unsealed};
use self::write::{dictionary, records, term_parts};
use crate::analysis::Analyser;
use crate::config::Config;
use crate::error::Error;
use crate::format::head::Head;
use crate::format::part::Kind;
use crate::format::{MOST_PAPERS, VERSION};
use crate::paper::{Collection, Paper};

/// How to build. Start from the default and set the fields that differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    pub config: Config,
    /// A model's vector for each paper, to be distilled into the ranking.
    pub embeddings: Option<Vec<Vec<f32>>>,
    /// Lay out a map of the collection.
    pub map: bool,
}

/// Compiles a collection.
pub fn build(collection: &Collection, options: &BuildOptions) -> Result<Index, Error> {
    let (papers, config) = (&collection.papers[..], &options.config);
    check(papers, options.embeddings.as_deref())?;
    let analyser = Analyser { stemming: config.search.stemming };
    let (columns, mut corpus) =
        rayon::join(|| columns::columns(papers, config.search.facets.as_deref()), || Corpus::new(papers, analyser));
    let columns = columns?;
    let compounds = Compounds::find(&mut corpus);
    let (acronyms, lengths) = (Acronyms::find(&corpus), Lengths::of(&corpus));
    let graph =
        knn_graph(&corpus, &rows::rows(&corpus, &lengths, &compounds, &acronyms), options.embeddings.as_deref());

    let record_parts = || {
        let blocks = records::blocks(papers, &corpus, &graph.vectors, &graph.neighbours);
        let dictionary = dictionary::train(&blocks);
        (Unsealed::of(Kind::Records, blocks, &dictionary, |block| vec![block]), dictionary)
    };
    let ((mut directories, mut parts), (record_parts, dictionary)) =
        rayon::join(|| term_parts(&corpus, &lengths, &acronyms, &graph), record_parts);
    let (ids, id_parts) = Unsealed::of_table(Kind::Ids, records::id_entries(papers));
    directories.push(ids);
    let info = info(collection, options, &columns);
    let (mut names, mut bodies): (Vec<_>, Vec<_>) =
        columns.into_iter().map(|column| (column.info.name, column.body)).unzip();
    names.push("title".to_string());
    bodies.push(columns::title_order(papers));
    let map = options.map.then(|| map::lay_out(papers, &graph.vectors, &graph.neighbours));
    parts.extend([
        id_parts,
        record_parts,
        Unsealed::of(Kind::Column, bodies, &[], |body| body),
        Unsealed::of(Kind::Map, Vec::from_iter(map), &[], |map| map.write()),
    ]);
    let head = Head {
        salt: 0,
        papers: papers.len() as u32,
        analyser,
        records_per_block: records::per_block(papers.len()) as u32,
        has_map: options.map,
        columns: names,
        info,
        directories,
        dictionary,
    };
    Ok(parts::seal(&head, parts))
}

fn check(papers: &[Paper], embeddings: Option<&[Vec<f32>]>) -> Result<(), Error> {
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
    } else if !embeddings.is_none_or(fits) {
        "the embeddings must be one vector of finite numbers for each paper, all of one length".to_string()
    } else {
        return Ok(());
    };
    Err(Error::Invalid(cause))
}

/// The JSON of `index.info`.
fn info(collection: &Collection, options: &BuildOptions, columns: &[FieldColumn]) -> String {
    let info = serde_json::json!({
        "name": options.config.name.as_ref().or(collection.name.as_ref()),
        "papers": collection.papers.len(),
        "format": VERSION,
        "map": options.map,
        "display": options.config.display,
        "fields": columns.iter().map(|column| &column.info).collect::<Vec<_>>(),
    });
    info.to_string()
}

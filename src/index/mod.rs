//! Papers to named byte parts. All of papersift's judgement is exercised here, once, and ends up as impacts.
//!
//! The same papers and settings give the same bytes on any number of threads.

mod acronyms;
mod bm25;
mod columns;
mod compounds;
mod corpus;
mod dictionary;
mod distil;
mod lexicon;
mod map;
mod neighbours;
mod pairs;
mod parts;
mod prefixes;
mod records;
mod rows;
mod smoothing;
mod spelling;
mod vectors;

pub use parts::Index;
use rustc_hash::FxHashSet;

use self::acronyms::Acronyms;
use self::bm25::Lengths;
use self::columns::FieldColumn;
use self::compounds::Compounds;
use self::corpus::Corpus;
use self::distil::Affinity;
use self::neighbours::{Neighbours, Vector};
use self::parts::Unsealed;
use self::smoothing::Smoothed;
use self::spelling::Vocabulary;
use crate::analysis::Analyser;
use crate::config::Config;
use crate::error::Error;
use crate::format::head::Head;
use crate::format::part::Kind;
use crate::format::table::Directory;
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

/// What is learned from comparing the papers with each other.
struct Kinship {
    doc_freqs: Vec<u32>,
    vectors: Vec<Vector>,
    neighbours: Vec<Neighbours>,
    smoothed: Smoothed,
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
    let kinship = relate(&corpus, &rows::rows(&corpus, &lengths, &compounds, &acronyms), options.embeddings.as_deref());

    let record_parts = || {
        let blocks = records::blocks(papers, &corpus, &kinship.vectors, &kinship.neighbours);
        let dictionary = dictionary::train(&blocks);
        (Unsealed::of(Kind::Records, blocks, &dictionary, |block| vec![block]), dictionary)
    };
    let ((mut directories, mut parts), (record_parts, dictionary)) =
        rayon::join(|| term_parts(&corpus, &lengths, &acronyms, &kinship), record_parts);
    let (ids, id_parts) = Unsealed::of_table(Kind::Ids, records::id_entries(papers));
    directories.push(ids);
    let info = info(collection, options, &columns);
    let (mut names, mut bodies): (Vec<_>, Vec<_>) =
        columns.into_iter().map(|column| (column.info.name, column.body)).unzip();
    names.push("title".to_string());
    bodies.push(columns::title_order(papers));
    let map = options.map.then(|| map::lay_out(papers, &kinship.vectors, &kinship.neighbours));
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

fn relate(corpus: &Corpus, rows: &[rows::Row], embeddings: Option<&[Vec<f32>]>) -> Kinship {
    let terms = corpus.terms.list.len();
    let doc_freqs = rows::doc_freqs(rows, terms);
    let vectors = neighbours::tf_idf(rows, &doc_freqs);
    let embeddings = embeddings.map(vectors::centred);
    let neighbours = neighbours::find(&vectors, terms, embeddings.as_deref());
    let affinity = embeddings.as_ref().map(|embeddings| Affinity::fit(&vectors, terms, embeddings));
    let smoothed = smoothing::smooth(rows, &doc_freqs, &neighbours, affinity.as_ref());
    Kinship { doc_freqs, vectors, neighbours, smoothed }
}

/// The tables of words, pairs, prefixes and positions, with their directories in that order, and the spelling list.
fn term_parts(
    corpus: &Corpus,
    lengths: &Lengths,
    acronyms: &Acronyms,
    kinship: &Kinship,
) -> (Vec<Directory>, Vec<Unsealed>) {
    let Kinship { doc_freqs, smoothed, .. } = kinship;
    let [mut word_entries, mut pair_entries] = pairs::titles(corpus);
    pair_entries.append(&mut pairs::entries(corpus, lengths, acronyms, doc_freqs));
    let pairs = Unsealed::of_table(Kind::Pairs, pair_entries);

    let word_tables = || {
        let mut listings = lexicon::listings(corpus, smoothed, acronyms);
        let vocabulary = Vocabulary::of(corpus);
        vocabulary.note_alternatives(doc_freqs, &mut listings);
        word_entries.append(&mut lexicon::entries(corpus, &listings));
        let (directory, mut shards) = parts::cut(Kind::Words, word_entries);
        lexicon::add_signposts(corpus, &directory, &mut shards);
        let prefixes = Unsealed::of_table(Kind::Prefixes, prefixes::entries(corpus, &listings, doc_freqs, &directory));
        let spelling = Unsealed::of(Kind::Spelling, vocabulary.parts().into(), &[], |body| body);
        ((directory, Unsealed::of_shards(Kind::Words, shards)), prefixes, spelling)
    };
    let ((words, prefixes, spelling), positions) =
        rayon::join(word_tables, || Unsealed::of_table(Kind::Positions, lexicon::positions(corpus, smoothed)));
    let (directories, mut parts): (Vec<_>, Vec<_>) = [words, pairs, prefixes, positions].into_iter().unzip();
    parts.push(spelling);
    (directories, parts)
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

//! Which papers say a word, by reading them all. It shares no code with the engine, and has no stemmer: it spells out a
//! word's inflections and looks for those.

use std::collections::{BTreeSet, HashMap, HashSet};

use papersift::Paper;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// British and American endings, and those of Latin and Greek nouns in both numbers.
const ALIKE: &str = "ise:ize yse:yze isation:ization iser:izer our:or tre:ter logue:log imum:ima trum:tra rium:ria \
    erion:eria enon:ena sis:ses rix:rices dex:dices tex:tices pus:pora";

/// As `docs/ranking.md` has it: one paper's name for a common phrase is not that phrase's name.
const MOST_PAPERS_PER_DEFINITION: usize = 25;

pub struct Scan {
    /// Each paper's runs of words that no punctuation interrupts.
    papers: Vec<Vec<Vec<String>>>,
    vocabulary: HashSet<String>,
    /// Each acronym that papers define, with the meaning that most of them give it, and how many do.
    meanings: HashMap<String, (Vec<String>, usize)>,
    word: Regex,
}

pub fn texts(paper: &Paper) -> impl Iterator<Item = &str> {
    let own = [&paper.title, &paper.abstract_text].into_iter().chain(&paper.keywords).chain(&paper.authors);
    own.map(String::as_str)
}

impl Scan {
    pub fn new(papers: &[Paper]) -> Self {
        let word = Regex::new(r"\p{L}{3,}|[\p{L}\d]+(?:\.\d+)*").unwrap();
        let pause = Regex::new(r"['’]s\b|[,;:?!()\[\]/—“”\x22]|\.(?:\s|$)| - ").unwrap();
        let mut scan = Self { papers: Vec::new(), vocabulary: HashSet::new(), meanings: HashMap::new(), word };
        for paper in papers {
            let runs = texts(paper).flat_map(|text| pause.split(text)).map(|run| scan.words(run)).collect();
            scan.papers.push(runs);
        }
        scan.vocabulary = scan.papers.iter().flatten().flatten().cloned().collect();
        scan.meanings = scan.definitions(papers);
        scan
    }

    fn words(&self, text: &str) -> Vec<String> {
        let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect();
        self.word.find_iter(&plain).map(|word| word.as_str().to_string()).collect()
    }

    /// "Graph Neural Networks (GNNs)": the fewest words before the bracket whose initials the acronym has, in order.
    fn definitions(&self, papers: &[Paper]) -> HashMap<String, (Vec<String>, usize)> {
        let defined = Regex::new(r"([\w\s–-]+) \(([A-Z][A-Za-z]*[A-Z])s?\)").unwrap();
        let mut all: HashMap<String, Vec<Vec<String>>> = HashMap::new();
        for found in papers.iter().flat_map(texts).flat_map(|text| defined.captures_iter(text)) {
            let (mut before, short) = (self.words(&found[1]), found[2].to_lowercase());
            let Some(last) = before.last_mut() else { continue };
            *last = last.strip_suffix('s').filter(|root| !root.ends_with(['s', 'i'])).unwrap_or(last).to_string();
            let spells = |words: &&[String]| {
                let mut letters = words.iter().flat_map(|word| word.chars());
                let initials =
                    words.iter().filter(|word| word.len() > 3 && !short.contains(word.chars().next().unwrap()));
                words[0].starts_with(&short[..1])
                    && initials.count() == 0
                    && short.chars().all(|c| letters.any(|own| own == c))
            };
            let has_initials =
                |words: &&[String]| words.iter().filter_map(|word| word.chars().next()).eq(short.chars());
            let ends = || (2..=before.len().min(short.len() + 2)).map(|count| &before[before.len() - count..]);
            if let Some(long) = ends().find(has_initials).or_else(|| ends().find(spells)) {
                all.entry(short).or_default().push(long.to_vec());
            }
        }
        let agreed = |(short, longs): (String, Vec<Vec<String>>)| {
            let count = |long: &Vec<String>| longs.iter().filter(|other| other.concat() == long.concat()).count();
            longs.iter().find(|long| 2 * count(long) > longs.len()).map(|long| (short, (long.clone(), count(long))))
        };
        all.into_iter().filter_map(agreed).collect()
    }

    /// The word in every inflection and spelling.
    fn inflections(&self, word: &str) -> HashSet<String> {
        let respelt = |word: &str| {
            let endings = ALIKE
                .split_whitespace()
                .filter_map(|pair| pair.split_once(':'))
                .flat_map(|(one, other)| [(one, other), (other, one)]);
            let others = endings
                .filter_map(|(from, to)| Some(word.strip_suffix(from).filter(|root| root.len() > 1)?.to_string() + to));
            others.filter(|other| other.len() > 4).chain([word.to_string()]).collect::<Vec<_>>()
        };
        let shortened = (1..=4).filter_map(|cut| word.get(..word.len().checked_sub(cut)?));
        let bases = shortened.flat_map(|root| ["", "e", "y"].map(|ending| [root, ending].concat()));
        let is_base = |base: &String| base.len() > 2 && inflect(base).iter().any(|own| own == word);
        // "used" is of "use", and "united" of "unite": the longest base that is a word.
        let mut bases: Vec<String> = bases.filter(is_base).collect();
        if let Some(longest) =
            bases.iter().filter(|base| *base != word && self.vocabulary.contains(*base)).max_by_key(|base| base.len())
        {
            bases = vec![longest.clone()];
        }
        bases.push(word.to_string());
        bases.iter().flat_map(|base| respelt(base)).flat_map(|base| inflect(&base)).collect()
    }

    /// The papers that have these words in a row, or closed up into fewer, or one word split in two.
    fn saying(&self, words: &[String], is_acronym: bool) -> BTreeSet<u32> {
        let forms = |word: &str| match is_acronym {
            true => [word.to_string(), format!("{word}s")].into(),
            false => self.inflections(word),
        };
        let (each, closed): (Vec<HashSet<String>>, _) =
            (words.iter().map(|word| forms(word)).collect(), forms(&words.concat()));
        let splits: Vec<(&str, &str)> = closed
            .iter()
            .flat_map(|whole| (2..whole.len().saturating_sub(2)).filter_map(|at| whole.split_at_checked(at)))
            .filter(|(left, right)| {
                self.vocabulary.contains(*left)
                    && self.vocabulary.contains(*right)
                    && !is_acronym
                    && (left.len() > 2 || ["co", "re"].contains(left))
            })
            .collect();
        let says = |run: &Vec<String>| {
            run.windows(each.len()).any(|own| own.iter().zip(&each).all(|(word, forms)| forms.contains(word)))
                || (each.len() > 1 && run.iter().any(|word| closed.contains(word)))
                || splits.iter().any(|split| run.windows(2).any(|two| (&*two[0], &*two[1]) == *split))
        };
        self.papers.iter().zip(0..).filter(|(runs, _)| runs.iter().any(says)).map(|(_, doc)| doc).collect()
    }

    /// The papers that write the query, and those with the papers that have its acronym or its long form instead.
    pub fn papers(&self, query: &str) -> [BTreeSet<u32>; 2] {
        let is_acronym = self.words(query).len() == 1 && query.chars().filter(char::is_ascii_uppercase).count() > 1;
        let words = self.words(query.strip_suffix('s').filter(|_| is_acronym).unwrap_or(query));
        let written = self.saying(&words, is_acronym);
        let mut meant = written.clone();
        for (short, (long, definitions)) in &self.meanings {
            let mut add = |mut papers: BTreeSet<u32>| {
                if papers.len() <= definitions * MOST_PAPERS_PER_DEFINITION {
                    meant.append(&mut papers);
                }
            };
            if matches!(&words[..], [only] if only == short) {
                add(self.saying(long, false));
            } else if words.len() > 1
                && long.windows(words.len()).any(|own| {
                    own.iter().zip(&words).all(|(own, word)| own == word || word.strip_suffix('s') == Some(own))
                })
            {
                add(self.saying(std::slice::from_ref(short), true));
            }
        }
        [written, meant]
    }
}

/// A word with its regular endings.
fn inflect(base: &str) -> Vec<String> {
    let (root, last) = base.split_at(base.floor_char_boundary(base.len().saturating_sub(1)));
    let endings = match last {
        "e" => "e es ed ing".to_string(),
        "y" => "y ys yed ying ies ied".to_string(),
        "s" | "x" | "h" | "o" | "z" => format!(
            "{last} {last}es {last}ed {last}ing {}",
            if "ho".contains(last) { format!("{last}s") } else { last.to_string() }
        ),
        _ => format!("{last} {last}s {last}ed {last}ing {last}{last}ed {last}{last}ing"),
    };
    endings.split(' ').map(|ending| [root, ending].concat()).collect()
}

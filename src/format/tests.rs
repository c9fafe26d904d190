use fastrand::Rng;

use super::bytes::{Reader, Write};
use super::column::{self, Column};
use super::head::Head;
use super::part::{self, Kind};
use super::positions::{self, BODY, Place, Positions};
use super::postings::{self, Posting, Postings};
use super::record::{self, Record};
use super::spelling::{self, Spelling};
use super::table::{self, Directory, Entry, Shard};

fn text(random: &mut Rng) -> String {
    (0..random.usize(1..8)).map(|_| ['a', 'b', 'é', 'è', '学'][random.usize(..5)]).collect()
}

fn sorted_texts(random: &mut Rng) -> Vec<String> {
    let mut texts: Vec<String> = (0..random.usize(1..200)).map(|_| text(random)).collect();
    texts.sort();
    texts.dedup();
    texts
}

fn bytes(random: &mut Rng, most: usize) -> Vec<u8> {
    (0..random.usize(..most)).map(|_| if random.bool() { random.u8(..4) } else { random.u8(..) }).collect()
}

fn seeds() -> impl Iterator<Item = Rng> {
    (0..200).map(Rng::with_seed)
}

#[test]
fn numbers_of_every_size_round_trip() {
    let numbers: Vec<u32> = (0..32).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([u32::MAX]).collect();
    let mut out = Vec::new();
    out.numbers(&numbers);
    assert_eq!(Reader(&out).numbers(), Some(numbers));
}

#[test]
fn sparse_and_dense_postings_round_trip() {
    for mut random in seeds() {
        let (widest, mut doc) = ([2, 6, 300, 70_000][random.usize(..4)], 0);
        let mut next = |_| {
            doc += random.u32(1..widest);
            (doc - 1, Posting::new(random.u8(..32), random.bool(), random.bool()))
        };
        let list: Vec<_> = (0..150).map(&mut next).collect();
        let [docs, postings] = postings::write(&list);
        let mut read = Vec::new();
        Postings { docs: &docs, postings: &postings }.for_each(|doc, posting| read.push((doc as u32, posting)));
        assert_eq!(read, list);
    }
}

#[test]
fn positions_round_trip_in_and_outside_the_title() {
    let papers: [(bool, &[u32]); 4] =
        [(true, &[2, 300, BODY + 1]), (false, &[BODY, BODY + 900]), (true, &[]), (false, &[BODY + 4])];
    let place = |&position: &u32| Place { position, form: (position % 16) as u8, flags: (position % 7) as u8 };
    let papers = papers.map(|(in_title, positions)| (in_title, Vec::from_iter(positions.iter().map(place))));
    let mut entry = Entry::default();
    papers.iter().for_each(|(in_title, places)| positions::write(&mut entry, *in_title, places));
    let mut positions = Positions(entry.columns.each_ref().map(|column| Reader(column)));
    for (in_title, places) in papers {
        let mut read = Vec::new();
        positions.next(Posting::new(1, in_title, true), &mut |place| read.push(place)).unwrap();
        assert_eq!(read, places);
    }
}

#[test]
fn forms_round_trip_for_the_postings_that_are_variants() {
    use super::forms::{self, Forms, Inflection};
    let words = [(0, 0), (15, 15), (1, 0)].map(|(form, lexeme)| Inflection { form, lexeme });
    let entry = forms::write("term", &words, &[0x8001, 0x8000, 2]);
    let mut forms = Forms::read(&entry.columns[0]);
    assert_eq!(([0, 1, 2].map(|at| forms.inflection(at)), forms.of_lexeme(0)), (words, 3));
    let postings = [(true, true), (true, false), (false, true)];
    let read = postings.map(|(in_title, variant)| forms.next(Posting::new(1, in_title, true).as_variant(variant)));
    assert_eq!(read, [[0x8001, 0x8000], [1, 1], [2, 0]]);
}

#[test]
fn every_key_of_a_table_is_found_in_the_shard_that_the_directory_names() {
    for mut random in seeds() {
        let keys = sorted_texts(&mut random);
        let entries: Vec<Entry> =
            keys.into_iter().map(|key| Entry { key, columns: [0; 3].map(|_| bytes(&mut random, 9)) }).collect();
        let (directory, shards) = Directory::cut(entries.clone(), random.usize(1..300));
        let mut written = Vec::new();
        directory.write(&mut written);
        let directory = Directory::read(&mut Reader(&written)).unwrap();
        let shards: Vec<Shard> =
            shards.iter().map(|shard| Shard::read(table::write(shard).concat()).unwrap()).collect();
        let wide = directory.wide_prefixes();
        for entry in entries {
            let number = directory.shard_of(&entry.key);
            let at = shards[number].find(&entry.key).unwrap();
            assert_eq!([0, 1, 2].map(|column| shards[number].column(at, column).to_vec()), entry.columns);
            for prefix in (1..=entry.key.len()).filter_map(|end| entry.key.get(..end)) {
                assert!(directory.shards_of(prefix).contains(&number));
                assert_eq!(directory.is_wide(prefix), wide.contains(&prefix));
            }
        }
    }
}

#[test]
fn records_columns_and_spellings_round_trip() {
    for mut random in seeds() {
        let words = sorted_texts(&mut random);
        let records = vec![
            Record {
                title: text(&mut random),
                authors: words.clone(),
                neighbours: vec![7, 900],
                ..Record::default()
            };
            2
        ];
        assert_eq!(record::read(&record::write(&records)), Some(records));

        let papers: Vec<Vec<u32>> =
            (0..20).map(|_| (0..random.usize(..3)).map(|_| random.u32(..200)).collect()).collect();
        let column = Column::read(&column::write(&["-1.5"], &[-1.5], &papers).concat()).unwrap();
        assert_eq!((0..20).map(|doc| column.of(doc).to_vec()).collect::<Vec<_>>(), papers);
        assert_eq!(column.numbers, [-1.5]);

        let list: Vec<(&str, u8)> = words.iter().map(|word| (word.as_str(), 3)).collect();
        let mut word = String::new();
        let spelling = Spelling::read(&spelling::write(&list).concat()).unwrap();
        let read = spelling.words().map(|(shared, added, _)| {
            word = [&word[..shared], added].concat();
            word.clone()
        });
        assert_eq!(read.collect::<Vec<_>>(), words);
    }
}

#[test]
fn a_part_opens_only_whole_and_under_its_own_seed() {
    for mut random in seeds() {
        let blocks = [0; 3].map(|_| bytes(&mut random, 300));
        let mut sealed = part::seal(5, &part::join(&blocks));
        let content = part::unseal(5, &sealed).unwrap();
        assert_eq!([0, 1, 2].map(|at| part::block(content, at, at == 2).unwrap().to_vec()), blocks);
        assert_eq!(part::unseal(6, &sealed), None);
        let at = random.usize(..sealed.len());
        assert_eq!(part::unseal(5, &sealed[..at]), None);
        sealed[at] ^= random.u8(1..);
        assert_eq!(part::unseal(5, &sealed), None);
    }
}

/// Noise makes stored blocks, short texts fixed codes, and long runs the longest matches.
#[test]
fn whatever_zlib_compresses_inflates_to_the_same_bytes() {
    for mut random in seeds() {
        let dictionary = bytes(&mut random, 3000);
        let sections: Vec<Vec<u8>> = (0..4)
            .map(|_| match random.u8(..5) {
                0 => (0..random.usize(..2000)).map(|_| random.u8(..)).collect(),
                1 => vec![random.u8(..); random.usize(..40_000)],
                2 => dictionary[random.usize(..=dictionary.len())..].to_vec(),
                3 => text(&mut random).into_bytes(),
                _ => bytes(&mut random, 5000),
            })
            .collect();
        let mut block = part::compress(&sections, &dictionary);
        assert_eq!(part::inflate(&block, &dictionary), Some(sections.concat()));
        let at = random.usize(..block.len());
        block[at] ^= random.u8(1..);
        part::inflate(&block, &dictionary);
    }
}

#[test]
fn a_block_that_claims_a_huge_body_is_refused_before_it_is_allocated() {
    let mut claim = Vec::new();
    claim.number(u32::MAX);
    assert_eq!(part::inflate(&claim, &[]), None);
}

#[test]
fn a_head_passes_over_sections_and_fields_that_a_later_version_adds() {
    let head = Head { papers: 7, records_per_block: 2, dictionary: b"text".into(), ..Head::default() };
    let mut sections = head.write();
    sections.insert(1, [&b"Z\x03new"[..], b"m\x05\x01\x01\x00\x00\x2A"].concat());
    let read = Head::read(super::VERSION, &Head::seal(0, &part::compress(&sections, &[]))).unwrap();
    assert_eq!((read.papers, read.layout(Kind::Map).blocks, read.dictionary), (7, 1, head.dictionary));
}

#[test]
fn readers_refuse_most_noise_and_survive_all_of_it() {
    let mut refused = 0;
    for mut random in (0..5000).map(Rng::with_seed) {
        let noise = bytes(&mut random, 60);
        Postings { docs: &noise, postings: &noise }.for_each(|_, _| ());
        Spelling::read(&noise).map(|spelling| spelling.words().count());
        Column::read(&noise).map(|column| column.of(1).len());
        super::map::Map::read(&noise);
        record::read(&noise);
        super::titles::Titles::read(&noise).map(|titles| titles.title(&titles, 1));
        refused += usize::from(Shard::read(noise).map(|shard| shard.find("a")).is_none());
    }
    assert!(refused > 4000);
}

#[test]
fn part_names_round_trip() {
    for kind in Kind::ALL {
        assert_eq!(Kind::parse(&Head::default().part_name(kind, 120)), Some((kind, 120)));
    }
    assert_eq!(Kind::parse("head"), None);
}

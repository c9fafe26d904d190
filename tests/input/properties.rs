//! Seeded tests of what must hold for any input. The fuzzers in `tests/fuzz` search further from the same seeds.

use crate::support::try_read;
use fastrand::Rng;
use papersift::unstable::readable;
use std::collections::HashSet;

/// Pieces of `seed`, cut at any character and joined at random.
fn shuffled(seed: &str, random: &mut Rng) -> String {
    let characters: Vec<_> = seed.chars().collect();
    let pieces = (0..random.usize(1..12)).map(|_| {
        let start = if random.bool() { 0 } else { random.usize(..characters.len()) };
        characters[start..].iter().take(random.usize(1..150)).collect::<String>()
    });
    pieces.collect()
}

#[test]
fn any_markup_becomes_one_line_of_bounded_length() {
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let source = shuffled(include_str!("../fuzz/seeds/tex"), &mut random);
        let text = readable(&source);
        assert!(text.len() <= source.len() * 4 && !text.contains(char::is_control), "{source:?} gave {text:?}");
    }
}

#[test]
fn long_runs_of_unclosed_markup_neither_overflow_the_stack_nor_grow() {
    for opener in
        ["{", r"\textbf{", r"\frac", r"\sqrt[", r"\hat", "^{", "$", "$_", "*a ", "`", "<sup>", "[", "\\", "http://"]
    {
        let source = format!("{}x{}</sup>", opener.repeat(20_000), "}".repeat(10_000));
        assert!(readable(&source).len() < source.len() * 2, "{opener}");
    }
}

#[test]
fn words_between_markup_are_never_lost() {
    let marks =
        ["$", "$$", "{", "}", "*", "**", "_", "`", "<", ">", "[", "]", r"\emph", r"\mine", r"\(", "&", "~", "\\\\"];
    let mut random = Rng::with_seed(2);
    for _ in 0..2000 {
        let source: String = (0..8).map(|n| format!("{} word{n} ", random.choice(marks).unwrap())).collect();
        let text = readable(&source);
        assert!((0..8).all(|n| text.contains(&format!("word{n}"))), "{source:?} gave {text:?}");
    }
}

#[test]
fn any_file_is_refused_or_gives_papers_with_titles_and_distinct_ids() {
    let seeds = [
        ("ris", include_str!("../fuzz/seeds/ris")),
        ("txt", include_str!("../fuzz/seeds/list")),
        ("bib", "@misc{é, title={A {b}} # s, author=\"Lee, A and {B}\", crossref={é}}\n@string(s = {x})\n% @c{\n"),
        ("csv", "title,authors,year,url\n\"A, é\",\"Lee, A.\",\"1,5\",www.a.org\nB; \"c\"\t|--|--|\n"),
        ("json", "{\"title\":\"é\",\"authors\":[{\"name\":\"A\"}],\"content\":{\"title\":{\"value\":NaN}}}\n"),
        ("md", include_str!("files/awesome-styles.md")),
        ("md", include_str!("files/awesome-tables.md")),
        ("md", "---\ntitle: é\nauthors: [A]\n---\n\n## Abstract\n\nWater."),
        ("txt", include_str!("files/labels-bare.txt")),
        ("yml", "- title: é\n  authors: &a [A]\n  papers: *a\n"),
        ("html", "<meta name=citation_title content='é'><!-- <script>"),
        ("xml", "<feed><entry><title>é &amp; <sup>2</sup></title><link href=\"a\"/></entry></feed>"),
    ];
    let mut random = Rng::with_seed(3);
    for (format, seed) in seeds {
        let mut accepted = 0;
        for _ in 0..100 {
            let source = shuffled(seed, &mut random);
            let Ok(list) = try_read(&[("a", source.as_bytes())], &format!("input.format = '{format}'")) else {
                continue;
            };
            assert_eq!(list.ids().into_iter().collect::<HashSet<_>>().len(), list.papers.len(), "{source:?}");
            assert!(list.papers.iter().all(|paper| !paper.title.is_empty() && !paper.id.is_empty()), "{source:?}");
            accepted += 1;
        }
        assert!(accepted > 0, "no {format} file was accepted");
    }
}

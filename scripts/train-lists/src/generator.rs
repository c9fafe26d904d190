//! Expands the rules in `grammar/` into a list whose every character has its label. `grammar/README.md` has the syntax.

use crate::corpus::{Corpus, Paper};
use fastrand::Rng;
use rustc_hash::FxHashMap;
use std::path::Path;

/// How often an entry strays from a habit of its list.
const STRAYING: f32 = 0.03;

/// What a character belongs to.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mark {
    /// The number of its entry, or 0.
    pub entry: u32,
    pub part: char,
    /// Tells a name from the next.
    span: u32,
}

pub struct List {
    pub text: String,
    /// One for each byte.
    pub marks: Vec<Mark>,
}

/// Each rule's text for each flag. A rule of several lines is kept as one choice.
type Rules = FxHashMap<String, FxHashMap<String, String>>;

pub struct Grammar(Rules);

impl Grammar {
    pub fn read(folder: &Path) -> std::io::Result<Self> {
        let mut rules = Rules::default();
        for name in ["parts", "entries", "lists"] {
            let source = std::fs::read_to_string(folder.join(name).with_extension("txt"))?;
            let lines: Vec<_> = source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
            for rule in lines.chunk_by(|_, next| next.starts_with(' ')) {
                let (name, text) = rule[0].split_once(':').unwrap_or_else(|| panic!("no rule: {}", rule[0]));
                let choices: Vec<_> = rule[1..].iter().map(|line| line.trim()).collect();
                let text = if choices.is_empty() {
                    text.trim().into()
                } else {
                    format!("{{{}{}}}", text.trim(), choices.join("|"))
                };
                let (name, flag) = name.split_once('@').unwrap_or((name, ""));
                assert!(
                    rules.entry(name.into()).or_default().insert(flag.into(), text).is_none(),
                    "{name} is defined twice"
                );
            }
        }
        Ok(Self(rules))
    }

    pub fn generate(&self, rule: &str, corpus: &Corpus, seed: u64) -> List {
        let mut random = Rng::with_seed(seed);
        let papers = &corpus.fields[if random.bool() { 0 } else { random.usize(..corpus.fields.len()) }];
        let (flags, habits, out) = Default::default();
        let mut writer = Writer {
            rules: &self.0,
            corpus,
            papers,
            random,
            flags,
            habits,
            out,
            mark: Mark::default(),
            spans: 0,
            count: 0,
        };
        writer.call(rule, "");
        let marks = writer.out.iter().flat_map(|&(c, mark)| std::iter::repeat_n(mark, c.len_utf8())).collect();
        List { text: writer.out.iter().map(|(c, _)| c).collect(), marks }
    }
}

/// The parts of a text between the `separator`s that are outside braces.
fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let (mut depth, mut start) = (0, 0);
    let ends = text.bytes().enumerate().filter(move |&(_, byte)| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0 && byte == separator
    });
    ends.map(|(at, _)| at).chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

fn range(text: &str) -> Option<std::ops::RangeInclusive<usize>> {
    let (low, high) = text.split_once('-')?;
    Some(low.parse().ok()?..=high.parse().ok()?)
}

struct Writer<'a> {
    rules: &'a Rules,
    corpus: &'a Corpus,
    papers: &'a [Paper],
    random: Rng,
    flags: Vec<String>,
    /// The draw of each choice that is made once for a list.
    habits: FxHashMap<String, f32>,
    out: Vec<(char, Mark)>,
    mark: Mark,
    spans: u32,
    count: usize,
}

impl<'a> Writer<'a> {
    fn write(&mut self, text: &str) {
        self.out.extend(text.chars().map(|c| (c, self.mark)));
    }

    fn expand(&mut self, mut text: &str) {
        while let Some(first) = text.chars().next() {
            let mut length = first.len_utf8();
            match first {
                '{' => {
                    let inside = split(text, b'}').next().unwrap_or(text);
                    length = inside.len() + 1;
                    self.braces(&inside[1..]);
                }
                '\\' => {
                    length = 2;
                    let escapes = [("n", "\n"), ("t", "\t"), ("s", " "), ("p", "|"), ("l", "{"), ("r", "}"), ("e", "")];
                    self.write(
                        escapes.iter().find(|(name, _)| *name == &text[1..2]).map_or(&text[1..2], |escape| escape.1),
                    );
                }
                // Few people put a full stop after another.
                '.' if self
                    .out
                    .iter()
                    .rev()
                    .find(|(c, _)| !"*_\"”".contains(*c))
                    .is_some_and(|(c, _)| ".?!".contains(*c))
                    && self.random.f32() < 0.9 => {}
                _ => self.write(&text[..length]),
            }
            text = &text[length..];
        }
    }

    fn braces(&mut self, whole: &str) {
        let text = whole.trim_start_matches('=');
        let mut draw = self.random.f32();
        if whole.starts_with("==") || whole.starts_with('=') && self.random.f32() >= STRAYING {
            draw = *self.habits.entry(whole.to_owned()).or_insert(draw);
        }
        let number_before = |text, sign| {
            str::split_once(text, sign).and_then(|(number, rest)| Some((number.parse::<f32>().ok()?, rest)))
        };
        let choices: Vec<_> = split(text, b'|').collect();
        if choices.len() > 1 {
            let choices = choices.into_iter().map(|choice| number_before(choice, '*').unwrap_or((1.0, choice)));
            let choices: Vec<_> = choices.collect();
            let mut rest = draw * choices.iter().map(|choice| choice.0).sum::<f32>();
            let chosen = choices.iter().find(|choice| {
                rest -= choice.0;
                rest < 0.0
            });
            self.expand(chosen.unwrap_or(&choices[0]).1);
        } else if let Some((percent, text)) = number_before(text, '%') {
            self.expand(if draw * 100.0 < percent { text } else { "" });
        } else {
            let (name, argument) = text.split_once(':').unwrap_or((text, ""));
            self.call(name, argument);
        }
    }

    fn call(&mut self, name: &str, argument: &str) {
        let rules = self.rules;
        let flags = || self.flags.iter().rev().map(String::as_str).chain([""]);
        if let Some(rule) = rules.get(name).and_then(|variants| flags().find_map(|flag| variants.get(flag))) {
            if argument.is_empty() { self.expand(rule) } else { self.expand(&rule.replace("{$}", argument)) }
        } else if let Some(flag) = name.strip_prefix('+') {
            self.flags.push(flag.to_owned());
            if !argument.is_empty() {
                self.expand(argument);
                self.flags.pop();
            }
        } else if let Some(numbers) = name.strip_prefix('#').and_then(range) {
            let number = self.random.usize(numbers);
            self.write(&number.to_string());
        } else if let Some(times) = range(name) {
            (0..self.random.usize(times)).for_each(|_| self.expand(argument));
        } else if let &[part @ b'A'..=b'Z'] = name.as_bytes() {
            let outer = self.mark;
            self.spans += 1;
            self.mark = Mark {
                entry: if part == b'E' { self.spans } else { outer.entry },
                part: part.into(),
                span: self.spans,
            };
            self.expand(argument);
            self.mark = outer;
        } else if argument.is_empty() {
            let text = self.filler(name);
            self.write(&text);
        } else {
            let start = self.out.len();
            self.expand(argument);
            self.change(name, start);
        }
    }

    fn pick<T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.random.usize(..items.len())]
    }

    /// Some long words that follow each other in a title.
    fn words(&mut self, most: usize) -> String {
        let title = &self.pick(self.papers).title;
        let words: Vec<_> = title.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3).collect();
        let start = self.random.usize(..=words.len().saturating_sub(most));
        let words = &words[start..words.len().min(start + self.random.usize(1..=most))];
        if words.is_empty() { self.words(most) } else { words.join(" ").to_lowercase() }
    }

    fn filler(&mut self, name: &str) -> String {
        match name {
            "real-title" => self.pick(self.papers).title.clone(),
            "real-sentence" => {
                let paper = self.pick(self.papers);
                self.pick(&paper.sentences).clone()
            }
            "first-sentence" => self.pick(self.papers).sentences[0].clone(),
            "real-given" => self.pick(&self.corpus.people).0.clone(),
            "real-family" => {
                // Most people of such a corpus share a few short names.
                let names = [(); 2].map(|()| &self.pick(&self.corpus.people).1);
                names[usize::from(names[1].len() > names[0].len())].clone()
            }
            "word" => self.words(1),
            "words" => self.words(3),
            "odd" => {
                let [start, end] = [(); 2].map(|()| self.words(1).chars().collect::<Vec<_>>());
                start.iter().take(self.random.usize(2..6)).chain(&end[end.len() / 2..]).collect()
            }
            "letter" => self.random.uppercase().into(),
            "hanzi" => self.random.char('\u{4e00}'..'\u{9fa0}').into(),
            "count" => {
                self.count += 1;
                self.count.to_string()
            }
            "new-habits" => {
                let mut names: Vec<_> = self.habits.keys().filter(|name| !name.starts_with("==")).cloned().collect();
                names.sort();
                names.iter().filter(|_| self.random.f32() < 0.4).for_each(|name| _ = self.habits.remove(name));
                String::new()
            }
            _ => panic!("no rule is called {name}"),
        }
    }

    /// Changes what has been written since `start`.
    fn change(&mut self, name: &str, start: usize) {
        let written = self.out.split_off(start);
        if name == "wrapped" {
            return self.wrap(written);
        }
        for (index, word) in written.split_inclusive(|(c, _)| *c == ' ').enumerate() {
            let text: String = word.iter().map(|(c, _)| c).collect();
            let capital =
                |text: &str| text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect();
            let is_plain = !text.chars().skip(1).any(char::is_uppercase);
            let changed = match name {
                "upper" => text.to_uppercase(),
                "lower" => text.to_lowercase(),
                "capitals" => capital(&text),
                "title-case" if index == 0 || text.trim().len() > 3 && text != "with " => capital(&text),
                "sentence-case" | "first-capital" if index == 0 => capital(&text),
                "sentence-case" if is_plain && self.random.f32() < 0.93 => text.to_lowercase(),
                "oddly" if text.len() > 5 && text.ends_with(' ') && self.random.f32() < 0.3 => {
                    let odd = self.filler("odd") + " ";
                    if text.starts_with(char::is_uppercase) { capital(&odd) } else { odd }
                }
                "cyrillic" => text
                    .chars()
                    .map(|c| if c.is_ascii_alphabetic() { char::from_u32(c as u32 + 0x3cf).unwrap_or(c) } else { c })
                    .collect(),
                "title-case" | "sentence-case" | "first-capital" | "oddly" => text,
                _ => panic!("no rule is called {name}"),
            };
            self.out.extend(changed.chars().map(|c| (c, word[0].1)));
        }
    }

    /// Breaks lines at spaces, as an editor does.
    fn wrap(&mut self, written: Vec<(char, Mark)>) {
        let draw = *self.habits.entry("==width".into()).or_insert(self.random.f32());
        let (width, indent) = (62 + (draw * 48.0) as usize, [0, 0, 0, 2, 3, 4][(draw * 6000.0) as usize % 6]);
        for line in written.split_inclusive(|(c, _)| *c == '\n') {
            let mut column = 0;
            for word in line.split_inclusive(|(c, _)| *c == ' ') {
                if column > 10 && column + word.len() > width {
                    self.write(&format!("\n{}", " ".repeat(indent)));
                    column = indent;
                }
                self.out.extend(word);
                column += word.len();
            }
        }
    }
}

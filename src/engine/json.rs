//! Answers as JSON, for the page and for `papersift search --json` alike.
//!
//! One string is the cheapest thing to carry from the worker to the page, and `serde_json` would add a third to the
//! WebAssembly module.

use super::answer::{
    Answer, Binding, Colours, Completion, Correction, Facet, Hit, MarkedPaper, Marks, Match, Near, Preview, PreviewHit,
    StoredPaper,
};
use crate::format::bytes::push_number;
use crate::format::map::Map;

#[derive(Default)]
struct Json(String);

impl Json {
    #[inline(never)]
    #[cfg_attr(optimize_attribute, optimize(speed))]
    fn raw(&mut self, json: &str) -> &mut Self {
        self.0.push_str(json);
        self
    }

    fn number(&mut self, number: u32) -> &mut Self {
        push_number(&mut self.0, number);
        self
    }

    fn boolean(&mut self, value: bool) -> &mut Self {
        self.raw(if value { "true" } else { "false" })
    }

    #[cfg_attr(optimize_attribute, optimize(speed))]
    fn text(&mut self, mut text: &str) -> &mut Self {
        self.raw("\"");
        while let Some(at) = text.bytes().position(|byte| (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
            let byte = text.as_bytes()[at];
            self.raw(&text[..at]).raw("\\u00");
            self.0.extend([byte >> 4, byte & 15].map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
            text = &text[at + 1..];
        }
        self.raw(text).raw("\"")
    }

    /// Writes `count` items between commas.
    #[inline(never)]
    fn each(&mut self, count: usize, item: &mut dyn FnMut(&mut Self, usize) -> &mut Self) -> &mut Self {
        for at in 0..count {
            item(self.raw(if at > 0 { "," } else { "" }), at);
        }
        self
    }

    fn list<T>(&mut self, items: &[T], mut item: impl for<'a> FnMut(&'a mut Self, &T) -> &'a mut Self) -> &mut Self {
        self.raw("[").each(items.len(), &mut |json, at| item(json, &items[at])).raw("]")
    }

    fn texts(&mut self, texts: &[String]) -> &mut Self {
        self.list(texts, |json, text| json.text(text))
    }

    fn numbers(&mut self, numbers: &[u32]) -> &mut Self {
        self.list(numbers, |json, &number| json.number(number))
    }

    fn marks(&mut self, marks: &Marks) -> &mut Self {
        self.list(marks, |json, mark| json.numbers(mark))
    }

    /// Opens an object with what hits and whole papers have in common.
    fn paper(&mut self, StoredPaper(paper): &StoredPaper) -> &mut Self {
        self.raw("{\"id\":").text(&paper.id).raw(",\"title\":").text(&paper.title);
        self.raw(",\"titleDerived\":").boolean(paper.title_derived).raw(",\"url\":");
        if paper.url.is_empty() {
            self.raw("null")
        } else {
            self.text(&paper.url)
        };
        self.raw(",\"authors\":").texts(&paper.authors).raw(",\"keywords\":").texts(&paper.keywords);
        self.raw(",\"fields\":").raw(&paper.fields)
    }

    fn matched(&mut self, matched: Match, title_marks: &Marks) -> &mut Self {
        self.raw(",\"match\":").text(match matched {
            Match::All => "all",
            Match::Some => "some",
            Match::Related => "related",
        });
        self.raw(",\"titleMarks\":").marks(title_marks)
    }

    fn hit(&mut self, hit: &Hit) -> &mut Self {
        self.paper(&hit.paper).raw(",\"score\":").number(hit.score).matched(hit.matched, &hit.title_marks);
        if !hit.keyword_marks.is_empty() {
            self.raw(",\"keywordMarks\":").list(&hit.keyword_marks, Self::marks);
        }
        if let Some(shared) = &hit.shared {
            self.raw(",\"shared\":").texts(shared).raw(",\"near\":").list(&hit.near, |json, near| match near {
                Near::Paper(id) => json.text(id),
                Near::Text(place) => json.number(*place),
            });
        }
        self.raw(",\"snippet\":{\"text\":")
            .text(&hit.snippet.text)
            .raw(",\"marks\":")
            .marks(&hit.snippet.marks)
            .raw("}}")
    }

    fn correction(&mut self, correction: &Correction) -> &mut Self {
        self.raw("{\"from\":").text(&correction.from).raw(",\"to\":").text(&correction.to).raw("}")
    }

    /// Opens an object.
    fn binding(&mut self, binding: &Binding) -> &mut Self {
        let kind = ["phrase", "exclusion", "field", "unknown", "word", "absent", "script"][binding.kind as usize];
        self.raw("{\"text\":").text(&binding.text).raw(",\"kind\":").text(kind)
    }

    fn facet(&mut self, facet: &Facet) -> &mut Self {
        self.text(&facet.field).raw(":").list(&facet.counts, |json, (value, count)| {
            json.raw("{\"value\":");
            if facet.numeric {
                json.raw(value)
            } else {
                json.text(value)
            };
            json.raw(",\"count\":").number(*count).raw("}")
        })
    }
}

impl Answer {
    /// The answer as `index.search` gives it in the page.
    pub fn to_json(&self) -> String {
        let mut json = self.up_to_hits();
        json.list(&self.hits, Json::hit).raw("}");
        json.0
    }

    fn up_to_hits(&self) -> Json {
        let mut json = Json(String::with_capacity(8192));
        json.raw("{\"total\":").number(self.total).raw(",\"more\":").boolean(self.more);
        json.raw(",\"corrections\":").list(&self.corrections, Json::correction);
        if !self.suggestions.is_empty() {
            json.raw(",\"suggestions\":").list(&self.suggestions, Json::correction);
        }
        if !self.expansions.is_empty() {
            json.raw(",\"expansions\":").list(&self.expansions, Json::correction);
        }
        if let Some(relevant) = self.relevant {
            json.raw(",\"prose\":true,\"relevant\":").number(relevant);
        }
        if !self.unknown_fields.is_empty() {
            json.raw(",\"unknownFields\":").texts(&self.unknown_fields);
        }
        if !self.omitted.is_empty() {
            json.raw(",\"omitted\":").text(&self.omitted);
        }
        if !self.clauses.is_empty() {
            json.raw(",\"clauses\":").list(&self.clauses, |json, clause| json.binding(clause).raw("}"));
        }
        if !self.causes.is_empty() {
            json.raw(",\"causes\":").list(&self.causes, |json, cause| {
                json.binding(cause).raw(",\"start\":").number(cause.start).raw(",\"end\":").number(cause.end);
                json.raw(",\"instead\":").text(&cause.instead).raw("}")
            });
        }
        if let Some(points) = &self.points {
            json.raw(",\"points\":").numbers(points);
        }
        json.raw(",\"facets\":{").each(self.facets.len(), &mut |json, at| json.facet(&self.facets[at]));
        json.raw("},\"hits\":");
        json
    }
}

impl Preview {
    /// The preview as `onPreview` gets it in the page.
    pub fn to_json(&self) -> String {
        preview(&self.answer, &self.hits)
    }
}

pub fn preview(answer: &Answer, hits: &[PreviewHit]) -> String {
    let mut json = answer.up_to_hits();
    json.list(hits, |json, hit| {
        json.raw("{\"title\":").text(&hit.title).raw(",\"titleDerived\":").boolean(hit.title_derived);
        json.matched(hit.matched, &hit.title_marks).raw("}")
    });
    json.raw("}");
    json.0
}

/// Whole papers, with their marks if there was a query.
pub fn papers(papers: &[Option<MarkedPaper>], with_marks: bool) -> String {
    let mut json = Json::default();
    json.list(papers, |json, marked| {
        let Some(MarkedPaper { paper, title_marks, abstract_marks }) = marked else { return json.raw("null") };
        json.paper(paper).raw(",\"abstract\":").text(&paper.0.abstract_text);
        if with_marks {
            json.raw(",\"titleMarks\":").marks(title_marks).raw(",\"abstractMarks\":").marks(abstract_marks);
        }
        json.raw("}")
    });
    json.0
}

pub fn ids(ids: &[Option<String>]) -> String {
    let mut json = Json::default();
    json.list(ids, |json, id| match id {
        Some(id) => json.text(id),
        None => json.raw("null"),
    });
    json.0
}

pub fn completions(completions: &[Completion]) -> String {
    let mut json = Json::default();
    json.list(completions, |json, Completion { field, value, count, start, rest, query }| {
        json.raw("{\"field\":")
            .text(field)
            .raw(",\"value\":")
            .text(value)
            .raw(",\"rest\":")
            .text(rest)
            .raw(",\"query\":")
            .text(query);
        json.raw(",\"count\":").number(*count).raw(",\"start\":").number(*start).raw("}")
    });
    json.0
}

/// The map, with each paper's first value of the field that colours it.
pub fn map(map: Option<&Map>, colour: Option<&Colours>) -> String {
    let Some(map) = map else { return "null".into() };
    let mut json = Json::default();
    json.raw("{\"x\":").numbers(&map.x).raw(",\"y\":").numbers(&map.y);
    json.raw(",\"labels\":").list(&map.labels, |json, label| {
        json.raw("{\"text\":").text(&label.text).raw(",\"x\":").number(label.x).raw(",\"y\":").number(label.y);
        json.raw(",\"level\":").number(label.level).raw(",\"size\":").number(label.size).raw("}")
    });
    json.raw(",\"colour\":");
    if let Some(colours) = colour {
        json.raw("{\"values\":").texts(colours.values()).raw(",\"of\":[");
        json.each(map.x.len(), &mut |json, doc| match colours.of(doc as u32) {
            Some(ordinal) => json.number(ordinal),
            None => json.raw("-1"),
        });
        json.raw("]}}");
    } else {
        json.raw("null}");
    }
    json.0
}

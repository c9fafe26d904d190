//! A title for a paper that has none: the system that its abstract introduces and what that is, else its claim.

mod phrases;

use crate::input::words::{self, listed};
use phrases::{bigrams, clipped, clipped_hard, most_repeated, sentences};
use regex::Regex;
use std::sync::LazyLock;

/// A title is cut at a clause within this many characters.
const LONGEST: usize = 125;
/// An abstract has said what it offers by then.
const SEARCHED_BYTES: usize = 3000;

const SUBJECT: &str = "(?:we|this (?:paper|work|study|article|thesis))";
const OFFERING: &str = "propos|introduc|present|develop|design|describ|releas|provid|build|construct|creat|contribut";

fn pattern(source: &str) -> Regex {
    Regex::new(source).unwrap()
}

/// What comes before the thing that a paper offers.
static OFFER: LazyLock<Regex> = LazyLock::new(|| {
    let subject = format!(r"(?:(?i-u:\b(?:{SUBJECT} (?:[a-z]+ )??|by ))|(?-u:\b)[Ww]e [^,;]+? and )");
    pattern(&format!(r"{subject}(?:{OFFERING})(?:e|es|s|ed|ing)? (?:in this (?:work|paper) )?"))
});
/// The same in the passive: "To this end, a method is proposed that".
static PASSIVE_OFFER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"^(?:(?:To|In|For|Here|Thus|Therefore)[^,]*, )?(.+?) (?:is|are) (?:{OFFERING})ed( .*|$)"))
});
/// What comes before a finding or a subject.
static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
    let verbs = "show|prove|find|demonstrate|establish|argue|reveal|report|study|studies|investigate|analy[sz]e|\
        explore|examine|consider|characteri[sz]e|revisit|focus (?:[a-z]+ )?on|survey|review|evaluate|compare|derive|give";
    let subject = format!("(?:{SUBJECT}|(?:our|the|these) (?:results|findings))");
    pattern(&format!(r"(?i-u:\b{subject} (?:[a-z]+ )??(?:{verbs})s? (?:that )?)"))
});
/// A name and what it is: "NAME, a method that", "Long Name (LN): the first".
static APPOSITION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:the )?([^,:;—]+?)(?:, |: | ?— ?| [–-] |,? which is )((?:an?|the|one of) .+)"));
/// What it is and its name: "a method, called NAME, that", "a method, NAME, that".
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let called = r"(?:,? \(?(?:which we call|called|named|dubbed|termed|namely|coined|referred to as),? |, )";
    pattern(&format!(r"^(an? [^,]+?){called}([A-Z][^ ,()]*(?: [A-Z(][^ ,]*)*)\)?,?(.*)"))
});

pub fn derive(abstract_text: &str) -> String {
    let text = &abstract_text[..abstract_text.floor_char_boundary(SEARCHED_BYTES)];
    let sentences = sentences(text);
    let offers: Vec<_> =
        sentences.iter().filter_map(|sentence| offer(sentence)).filter(|offer| is_specific(offer)).collect();
    let system = offers.iter().take(2).find_map(|offer| named_system(offer));
    if let Some(title) = system.or_else(|| unannounced_system(&sentences).filter(|_| offers.is_empty())) {
        return title;
    }
    if let Some(title) = offers.first().and_then(|offer| abbreviated_system(offer, &sentences)) {
        return title;
    }
    let claims = sentences.iter().filter_map(|sentence| Some(&sentence[CLAIM.find(sentence)?.end()..]));
    let mut statements = offers.iter().map(String::as_str).chain(claims.filter(|claim| is_specific(claim)));
    match (statements.next(), sentences.first()) {
        (Some(statement), Some(first)) => under_topic(statement, first, text),
        (None, Some(first)) => capitalised(&clipped(without_label(first), LONGEST)),
        (_, None) => clipped_hard(text, LONGEST),
    }
}

/// What a sentence says that the paper offers.
fn offer(sentence: &str) -> Option<String> {
    match OFFER.find(sentence) {
        Some(lead) => Some(sentence[lead.end()..].to_owned()),
        None => PASSIVE_OFFER.captures(sentence).map(|found| format!("{}{}", &found[1], &found[2])),
    }
}

/// Whether a phrase can be understood without the sentences before it.
fn is_specific(phrase: &str) -> bool {
    let first = phrase.split(' ').next().unwrap_or_default().to_lowercase();
    phrase.split(' ').count() > 2 && !listed("this these it them they our its to such both", &first)
}

/// "A faster alternative that" says too little alone, so the abstract's subject goes first if it is missing.
fn under_topic(statement: &str, first_sentence: &str, abstract_text: &str) -> String {
    // A claim may have its verb late, so it is better a little long than cut in the middle.
    let mut title = clipped(statement, LONGEST);
    if title.ends_with('…') {
        title = clipped(statement, LONGEST * 5 / 4);
    }
    let is_missing = |topic: &String| !topic.to_lowercase().split(' ').any(|word| title.to_lowercase().contains(word));
    // A very short title takes even a term of the first sentence: one in capitals, or one whose noun comes up again.
    let is_term = |pair: &String| {
        let noun = pair.rsplit(' ').next().unwrap_or_default();
        noun.starts_with(char::is_uppercase) || abstract_text.matches(noun).count() > 1
    };
    let opening =
        || bigrams(first_sentence).into_iter().next().filter(|pair| title.len() < LONGEST * 3 / 5 && is_term(pair));
    let rivals = || {
        let found = words::pattern!(r"(?:Existing|Current|Previous) ([a-z-]+ [a-z-]+) (?:methods|approaches)")
            .captures(abstract_text);
        found.filter(|_| title.contains(" alternative")).map(|found| found[1].to_owned())
    };
    let needs_object = title.rsplit(' ').next().is_some_and(|last| listed("aspect aspects side part role", last));
    match rivals().or_else(|| most_repeated(bigrams(abstract_text))).or_else(opening).filter(is_missing) {
        Some(topic) if needs_object => capitalised(&format!("{title} of {topic}")),
        Some(topic) => labelled(&capitalised(&topic), statement),
        None => capitalised(&title),
    }
}

/// "NAME: what it is", if `offer` names something.
fn named_system(offer: &str) -> Option<String> {
    if let Some(found) = APPOSITION.captures(offer).filter(|found| is_name(&found[1])) {
        return Some(labelled(&found[1], &found[2]));
    }
    let found = NAMED.captures(offer).filter(|found| found[1].len() < 100 && is_name(&found[2]))?;
    let name = if found[2].contains('(') { &found[2] } else { found[2].trim_end_matches(')') };
    Some(labelled(name, &format!("{}{}", &found[1], &found[3])))
}

/// "Long Name (LN)" alone says little. What it is or does may follow in a clause, or in a later sentence.
fn abbreviated_system(offer: &str, sentences: &[&str]) -> Option<String> {
    let named = words::pattern!(
        r"^(?:the )?((?:[^ ,()]+ ){1,5}\(([A-Z][^ ()]+)\)(?: [a-z]+$)?)(?:[^,]{0,40},)?(?: which (?:is )?(.+))?$"
    );
    let found = named.captures(offer).filter(|found| !found[1].starts_with("a ") && !found[1].starts_with("an "))?;
    let definition = |sentence: &&str| {
        let (before, after) = sentence.split_once(" is a")?;
        before.rsplit(' ').take(2).any(|word| word == &found[2]).then(|| format!("a{after}"))
    };
    let description =
        found.get(3).map(|clause| clause.as_str().to_owned()).or_else(|| sentences.iter().find_map(definition))?;
    Some(labelled(&capitalised(&found[1]), &description))
}

/// An abstract may simply start to speak of its system: "NAME learns to".
fn unannounced_system(sentences: &[&str]) -> Option<String> {
    sentences.iter().enumerate().skip(1).find_map(|(index, sentence)| {
        let (name, rest) = sentence.split_once(' ')?;
        let is_coined = name.chars().skip(1).any(char::is_uppercase) && rest.starts_with(char::is_lowercase);
        let is_new = || !sentences[..index].iter().any(|earlier| earlier.contains(name));
        let recurs = || sentences[index + 1..].iter().any(|later| later.contains(name));
        (is_coined && is_new() && recurs()).then(|| clipped(sentence, LONGEST))
    })
}

fn is_name(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').collect();
    let capitals = words.iter().filter(|word| word.contains(char::is_uppercase)).count();
    let is_named = words.len() <= 3 || text.ends_with(')') || capitals * 3 >= words.len() * 2;
    is_named && text.len() < 100 && !listed("a an", &words[0].to_lowercase())
}

fn labelled(name: &str, description: &str) -> String {
    // Of a long name and its short form, the short one leaves more room to say what it is.
    let name = match name.strip_suffix(')').and_then(|name| name.split_once(" (")) {
        Some((long, short)) if name.len() > 45 => std::cmp::min_by_key(long, short, |form| form.len()),
        _ => name,
    };
    format!("{name}: {}", capitalised(&clipped(description, (LONGEST + 10).saturating_sub(name.len()).max(80))))
}

/// Drops the "BACKGROUND:" of a structured abstract.
fn without_label(sentence: &str) -> &str {
    let labels = "abstract background introduction objective objectives purpose aim aims context motivation summary";
    match sentence.split_once(": ") {
        Some((label, rest)) if listed(labels, &label.to_lowercase()) => rest,
        _ => sentence,
    }
}

/// Leaves names such as "mRNA" as they are.
fn capitalised(text: &str) -> String {
    let first = text.split([' ', '-']).next().unwrap_or_default();
    let is_plain_word = first.chars().all(|c| c.is_ascii_lowercase() || c == ',');
    text.char_indices().map(|(at, c)| if at == 0 && is_plain_word { c.to_ascii_uppercase() } else { c }).collect()
}

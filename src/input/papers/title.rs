//! A title for a paper that has none: the system that its abstract introduces and what that is, else its claim.

use crate::input::table::listed;
use regex::Regex;
use std::sync::LazyLock;

/// A title is cut at a clause near this many characters.
const LONGEST: usize = 120;
/// An abstract has said what it offers by then.
const SEARCHED_BYTES: usize = 3000;

const ABBREVIATIONS: &str = "al e.g i.e vs etc cf fig eq dr no approx resp w.r.t i.i.d";
/// A phrase can end before one of these.
const CLAUSE_WORDS: &str = "that which where whereby while when by through via using without with within under from \
    and but while enabling allowing achieving yielding across based designed guided such rather than as";
/// A title cannot end with one of these.
const OPEN_WORDS: &str = "a an the of in on at to for into over between is are be can its their both or not \
    that which by with and from as than such via using based";
/// Words that praise and do not describe.
const PRAISE: &str = "novel new";

fn pattern(source: &str) -> Regex {
    Regex::new(source).unwrap()
}

/// What comes before the thing that a paper offers.
static OFFER: LazyLock<Regex> = LazyLock::new(|| {
    let verbs =
        "propos|introduc|present|develop|design|describ|releas|provid|build|construct|creat|contribut|deriv|giv";
    pattern(&format!(
        r"(?i-u:\b(?:{SUBJECT} (?:[a-z]+ ){{0,1}}?|by )(?:{verbs})(?:e|es|s|ed|ing)? )(?:in this (?:work|paper) )?"
    ))
});
/// What comes before a finding or a subject.
static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
    let verbs = "show|prove|find|demonstrate|establish|argue|reveal|report|study|studies|investigate|analy[sz]e|explore|\
        examine|consider|characteri[sz]e|revisit|focus (?:[a-z]+ )?on|survey|review|evaluate|compare";
    pattern(&format!(r"(?i-u:\b{SUBJECT} (?:[a-z]+ ){{0,1}}?(?:{verbs})s? (?:that )?)"))
});
const SUBJECT: &str = "(?:we|this (?:paper|work|study|article|thesis))";
/// A name and what it is: "NAME, a method that", "Long Name (LN): the first".
static APPOSITION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:the )?([^,:;—]{2,90}?)(?:, |: | ?— ?| [–-] |, which is )((?:an?|the|one of) .+)"));
/// What it is and its name: "a method, called NAME, that", "a method, NAME, that".
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let called = "(?:,? \\(?(?:which we call|called|named|dubbed|termed|namely|coined|referred to as),? |, )";
    pattern(&format!(r"^(an? [^,]{{3,100}}?){called}([A-Z][^ ,()]*(?: [A-Z(][^ ,]*){{0,6}})\)?(?:,|$)?(.*)"))
});

pub fn derive(abstract_text: &str) -> String {
    let sentences = sentences(&abstract_text[..abstract_text.floor_char_boundary(SEARCHED_BYTES)]);
    let after = |lead: &Regex| -> Vec<&str> {
        let rests = sentences.iter().filter_map(|sentence| Some(&sentence[lead.find(sentence)?.end()..]));
        rests.filter(|rest| rest.contains(' ')).collect()
    };
    let offers = after(&OFFER);
    let is_specific =
        |rest: &&&str| !listed("this these it them our its to", rest.split(' ').next().unwrap_or_default());
    let title = (offers.iter().take(2).find_map(|offer| named_system(offer)))
        .or_else(|| unannounced_system(&sentences).filter(|_| offers.is_empty()))
        .or_else(|| offers.iter().find(is_specific).map(|offer| clipped(offer, LONGEST)))
        .or_else(|| after(&CLAIM).iter().find(is_specific).map(|claim| clipped(claim, LONGEST)))
        .filter(|title| title.contains(' '))
        .or_else(|| sentences.first().map(|first| clipped(without_label(first), LONGEST)));
    title
        .filter(|title| !title.is_empty())
        .map_or_else(|| clipped_hard(abstract_text, LONGEST), |title| capitalised(&title))
}

/// Sentences without their final stops.
fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, stop) in text.match_indices(['.', '?', '!', '。', '？', '！']) {
        let word = text[start..at].rsplit([' ', '(']).next().unwrap_or_default();
        let is_short_form = word.len() == 1 || listed(ABBREVIATIONS, &word.to_lowercase());
        let end = at + stop.len();
        if !stop.is_ascii()
            || (end == text.len() || text[end..].starts_with(' ')) && !(is_short_form && end < text.len())
        {
            sentences.push(text[start..if stop == "?" { end } else { at }].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| sentence.chars().nth(2).is_some());
    sentences
}

/// "NAME: what it is", if `offer` names something.
fn named_system(offer: &str) -> Option<String> {
    if let Some(found) = APPOSITION.captures(offer).filter(|found| is_name(&found[1])) {
        return Some(labelled(&found[1], &found[2]));
    }
    if let Some(found) = NAMED.captures(offer) {
        return Some(labelled(found[2].trim_end_matches(')'), &format!("{}{}", &found[1], &found[3])));
    }
    // "the Long Name (LN) that", or "NAME for".
    let offer = offer.strip_prefix("the ").unwrap_or(offer);
    let (long, rest) = offer.split_once(" (")?;
    let (short, _) = rest.split_once(')')?;
    let is_defined = long.split(' ').count() <= 7 && is_coined(short) && !short.contains(' ');
    let spells_it = long.chars().next()?.eq_ignore_ascii_case(&short.chars().next()?);
    (is_defined && spells_it).then(|| clipped(offer, LONGEST))
}

/// An abstract may simply start to speak of its system: "NAME learns to".
fn unannounced_system(sentences: &[&str]) -> Option<String> {
    sentences.iter().enumerate().skip(1).find_map(|(index, sentence)| {
        let (name, rest) = sentence.split_once(' ')?;
        let is_new = !sentences[..index].iter().any(|earlier| earlier.contains(name));
        let recurs = sentences[index + 1..].iter().any(|later| later.contains(name));
        (is_coined(name) && is_new && recurs && rest.starts_with(char::is_lowercase))
            .then(|| clipped(sentence, LONGEST))
    })
}

/// Whether a word has a capital or a digit after its first letter, as made-up names do.
fn is_coined(word: &str) -> bool {
    word.chars().skip(1).any(|c| c.is_uppercase() || c.is_numeric())
}

fn is_name(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').collect();
    let capitals = words.iter().filter(|word| word.contains(char::is_uppercase)).count();
    !listed("a an", words[0]) && (words.len() <= 3 || text.ends_with(')') || capitals * 3 >= words.len() * 2)
}

fn labelled(name: &str, description: &str) -> String {
    // Of a long name and its short form, the short one leaves more room to say what it is.
    let name = match name.strip_suffix(')').and_then(|name| name.split_once(" (")) {
        Some((long, short)) if name.len() > 45 => std::cmp::min_by_key(long, short, |form| form.len()),
        _ => name,
    };
    format!("{name}: {}", capitalised(&clipped(description, LONGEST.saturating_sub(name.len()).max(70))))
}

/// Drops the "BACKGROUND:" of a structured abstract.
fn without_label(sentence: &str) -> &str {
    let labels = "abstract background introduction objective objectives purpose aim aims context motivation summary";
    match sentence.split_once(": ") {
        Some((label, rest)) if listed(labels, &label.to_lowercase()) => rest,
        _ => sentence,
    }
}

/// The start of `text` that reads as a whole phrase and has at most `room` characters.
fn clipped(text: &str, room: usize) -> String {
    let words = without_padding(text);
    let (mut length, mut depth) = (0, 0);
    // The best place to stop so far, and how good it is.
    let mut best = (0, 0);
    for (index, word) in words.iter().enumerate() {
        length += word.chars().count() + 1;
        if length > room + 1 {
            break;
        }
        depth += word.matches('(').count() as isize - word.matches(')').count() as isize;
        let next = words.get(index + 1).copied().unwrap_or_default();
        let is_open = depth > 0 || listed(OPEN_WORDS, word.trim_end_matches([',', ':', ';']));
        let starts_clause = listed(CLAUSE_WORDS, next) || next.ends_with("ing") || listed("a an the we it", next);
        let ends_clause =
            word.ends_with([';', ':']) || word.ends_with(',') && starts_clause && next != "and" || next == "—";
        if !is_open && (next.is_empty() || ends_clause && index >= 4) {
            best = (index + 1, usize::MAX);
            break;
        }
        let worth = match next {
            _ if is_open => continue,
            "that" | "which" | "where" | "while" | "when" | "by" | "through" | "via" | "using" => length + 45,
            "and" | "but" | "as" | "than" | "for" | "in" | "to" | "on" | "into" => length + 5,
            _ if listed(CLAUSE_WORDS, next) => length + 30,
            _ => continue,
        };
        if worth > best.1 && index >= 3 {
            best = (index + 1, worth);
        }
    }
    match best.0 {
        0 => clipped_hard(&words.join(" "), room),
        count => words[..count].join(" ").trim_end_matches([',', ';', ':']).to_owned(),
    }
}

/// The words of `text`, without the praise that follows its article.
fn without_padding(text: &str) -> Vec<&str> {
    let mut words: Vec<_> = text.split(' ').collect();
    if words.len() > 3
        && listed("a an", words[0])
        && listed(PRAISE, words[1].trim_end_matches(','))
        && !listed("and yet", words[2])
    {
        words.remove(1);
        let sounds_like_vowel =
            words[1].starts_with(['a', 'e', 'i', 'o']) || words[1].starts_with("un") && !words[1].starts_with("uni");
        // How a letter is spoken cannot be told from an acronym, which does well without an article.
        match words[1].starts_with(char::is_lowercase) {
            true => words[0] = if sounds_like_vowel { "an" } else { "a" },
            false => drop(words.remove(0)),
        }
    }
    words
}

/// For text in which no phrase ends soon enough.
fn clipped_hard(text: &str, room: usize) -> String {
    // Scripts without spaces say as much in fewer characters, and take more bytes for each.
    let end = text.floor_char_boundary(room);
    if end == text.len() {
        return text.to_owned();
    }
    let end = text[..end].rfind([' ', '，']).filter(|&gap| gap > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end_matches([',', ';', ':']))
}

/// Leaves names such as "mRNA" as they are.
fn capitalised(text: &str) -> String {
    let first = text.split([' ', '-']).next().unwrap_or_default();
    let is_plain_word = first.chars().all(|c| c.is_ascii_lowercase() || c == ',');
    text.char_indices().map(|(at, c)| if at == 0 && is_plain_word { c.to_ascii_uppercase() } else { c }).collect()
}

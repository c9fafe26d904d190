//! DOIs, arXiv ids, OpenReview ids and addresses, each in one form however it was copied.

use super::{find, is_in_word};

/// Row numbers and other short ids would be met by chance.
const SHORTEST_BARE: usize = 6;

fn after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.get(find(text, mark)? + mark.len()..)
}

fn before<'a>(text: &'a str, ends: &[u8]) -> &'a str {
    text.get(..text.bytes().position(|byte| ends.contains(&byte)).unwrap_or(text.len())).unwrap_or(text)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether a word may be an id that no registry gave: it has a digit, or capitals as no word has them.
pub fn may_be_bare(word: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.bytes().skip(1).filter(test).count();
    word.len() >= SHORTEST_BARE
        && (has(u8::is_ascii_digit) > 0
            || (word.len() >= 9 && has(u8::is_ascii_uppercase) > 1 && has(u8::is_ascii_lowercase) > 1))
}

/// Whether a text has a sign that every identifier of a known shape has one of.
pub fn may_be_shaped(text: &str) -> bool {
    text.bytes().any(|byte| b"./%=".contains(&byte))
}

/// The one form of `word`, and whether it is an identifier or an address by its shape alone.
pub fn normalise(word: &str) -> (String, bool) {
    let mut text = word.trim_matches(|c| !is_in_word(c)).to_ascii_lowercase();
    while let Some(at) = find(&text, "%2f") {
        text = [&text[..at], "/", &text[at + 3..]].concat();
    }
    let address = after(&text, "://").unwrap_or(&text);
    let address = before(address.strip_prefix("www.").unwrap_or(address), b"#");
    let host = before(address, b"/");
    let is_address = find(host, ".").is_some() && (host.len() < address.len() || address.len() < text.len());
    let path = before(address, b"?");
    let path = path.strip_suffix(".pdf").unwrap_or(path);
    let openreview = after(address, "id=").filter(|_| find(host, "openreview").is_some()).map(|id| before(id, b"&"));
    let shaped = arxiv(path).or(doi(path)).or(doi(address)).or(openreview).or(is_address.then_some(address));
    (shaped.unwrap_or(&text).to_string(), shaped.is_some())
}

/// `2401.00017` or `hep-th/9901001` at the end of `path`, without a version.
fn arxiv(path: &str) -> Option<&str> {
    let is_arxiv = find(path, "arxiv").is_some();
    let starts = |at: &usize| *at == 0 || b"/:.".contains(&path.as_bytes()[at - 1]);
    (0..path.len()).filter(starts).find_map(|at| {
        let rest = path.get(at..)?;
        let id = before(rest, b"v");
        let is_new = digits(id) == 4
            && id
                .get(4..)?
                .strip_prefix('.')
                .is_some_and(|number| (4..=5).contains(&digits(number)) && digits(number) == number.len());
        let is_old = id.len() == 7 && digits(id) == 7 && at > 0 && path.as_bytes()[at - 1] == b'/';
        let is_whole = rest.get(id.len() + 1..).is_none_or(|version| digits(version) == version.len());
        // A DOI's own suffix may look like an id, and the old numbers repeat in each archive.
        if !is_whole || (!is_arxiv && doi(path).is_some()) {
            None
        } else if is_old {
            let archive =
                path.as_bytes()[..at - 1].iter().rposition(|byte| b"/:.".contains(byte)).map_or(0, |end| end + 1);
            path.get(archive..at + 7).filter(|_| is_arxiv || archive == 0)
        } else {
            is_new.then_some(id)
        }
    })
}

fn doi(text: &str) -> Option<&str> {
    let doi = text.get(find(text, "10.")?..)?;
    let registrant = digits(&doi[3..]);
    (registrant >= 4 && doi[3 + registrant..].starts_with('/')).then_some(doi)
}

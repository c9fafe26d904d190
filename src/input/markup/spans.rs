//! Where the groups, formulas and addresses of a text end.

/// The offsets of each `{` and its `}`, in order. Found in one pass, so that unclosed braces cost no searches.
pub fn brace_pairs(text: &str) -> Vec<(usize, usize)> {
    let (mut pairs, mut open) = (Vec::new(), Vec::new());
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' if !escaped => open.push(at),
            b'}' if !escaped => pairs.extend(open.pop().map(|start| (start, at))),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    pairs.sort_unstable();
    pairs
}

/// The length of the formula at the start of `rest`, which follows a `$`. `None` if that `$` is money or alone.
pub fn formula(rest: &str) -> Option<usize> {
    let end = rest.match_indices('$').map(|(at, _)| at).find(|&at| !rest[..at].ends_with('\\'))?;
    let content = &rest[..end];
    let has_command = content.split('\\').skip(1).any(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
    let is_bare = !has_command && !content.contains(['^', '_', '{', '=']);
    let is_digit = |c: char| c.is_ascii_digit();
    if is_bare && content.starts_with(is_digit) && rest[end + 1..].starts_with(is_digit) {
        return None;
    }
    let is_loose = content.starts_with(' ') || content.ends_with([' ', '(']) || content.starts_with(is_digit);
    let most_words = match (is_loose, is_bare) {
        (true, true) => 0,
        (true, false) => 2,
        (false, true) => 6,
        (false, false) => usize::MAX,
    };
    let is_price = is_bare && content.starts_with(is_digit) && content.ends_with(", ");
    (!is_price && prose_words(content) <= most_words).then_some(end)
}

/// How many words stand alone and outside all braces, as few do in a formula.
fn prose_words(content: &str) -> usize {
    let mut depth = 0;
    let mut is_prose = |token: &&str| {
        let outside = depth <= 0;
        depth += token.matches('{').count() as isize - token.matches('}').count() as isize;
        let word = token.trim_end_matches([',', '.', ';']);
        outside && word.len() > 1 && word.chars().all(char::is_alphabetic)
    };
    content.split(' ').filter(&mut is_prose).count()
}

/// The length of the web address that `rest` continues, in which nothing is markup.
pub fn address(rest: &str) -> usize {
    let ends = |(at, c): &(usize, char)| match c {
        '\\' => !rest[at + 1..].starts_with(['_', '%', '#', '&', '~']),
        _ => " {}$`<>]".contains(*c),
    };
    let end = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
    rest[..end].trim_end_matches(['*', '_', '.', ',', ')', '\\']).len()
}

//! Plain text as TeX that BibTeX reads and pdfLaTeX prints.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::symbols;

/// Only TeX's reserved signs are changed.
pub fn escaped(text: &str) -> String {
    let sign = |c: char| match symbols::reserved(c) {
        Some(command) => format!("{{\\{command}}}"),
        None if "&%$#_".contains(c) => format!("\\{c}"),
        None => c.to_string(),
    };
    text.chars().map(sign).collect()
}

/// What pdfLaTeX takes as UTF-8 in any document stays so, since it is easier to read.
pub fn text(text: &str) -> String {
    let is_taken = |c: char| "–—‘’“”…".contains(c) || ('À'..='ÿ').contains(&c) && !"ÐðÞþ×÷".contains(c);
    encoded(text, &is_taken)
}

/// BibTeX makes initials and labels of bytes, and would cut "Å" in half.
pub fn name(name: &str) -> String {
    encoded(&name.replace('’', "'"), &|_| false)
}

/// Text with words in another script is left to a document that is set up for it.
fn encoded(text: &str, is_taken: &dyn Fn(char) -> bool) -> String {
    let is_greek = |c: char| ('\u{370}'..'\u{400}').contains(&c);
    let is_latin = text.is_ascii() || text.split(|c| !is_greek(c)).all(|run| run.chars().count() < 4);
    is_latin.then(|| signs(text, is_taken)).flatten().unwrap_or_else(|| escaped(text))
}

fn signs(text: &str, is_taken: &dyn Fn(char) -> bool) -> Option<String> {
    let (mut tex, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let script = script(first);
        let goes_on = |c: char| if script.is_some() { self::script(c) == script } else { is_combining_mark(c) };
        let end = rest.char_indices().skip(1).find(|&(_, c)| !goes_on(c)).map_or(rest.len(), |(at, _)| at);
        let piece;
        (piece, rest) = rest.split_at(end);
        tex += &match script {
            Some(command) => format!("\\{command}{{{}}}", signs(&piece.nfkc().collect::<String>(), is_taken)?),
            None if piece.chars().all(|c| c.is_ascii() || is_taken(c)) => escaped(piece),
            None => accented(piece).or_else(|| sign(first, is_taken))?,
        };
    }
    Some(tex)
}

/// The command that raises or lowers the letter which `c` is a small form of.
fn script(c: char) -> Option<&'static str> {
    let command = match c {
        '₀'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ' => "textsubscript",
        '¹' | '²' | '³' | 'ª' | 'º' | '⁰'..='ⁿ' | 'ʰ'..='ʸ' | 'ˠ'..='ˤ' | 'ᴬ'..='ᵡ' | 'ᶛ'..='ᶿ' => {
            "textsuperscript"
        }
        _ => return None,
    };
    c.nfkc().ne([c]).then_some(command)
}

/// A Latin letter with its marks. TeX can put a mark below an accented letter, but none above one with a mark below.
fn accented(letter: &str) -> Option<String> {
    let mut parts = letter.nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;
    let mut accents: Vec<_> = parts.filter_map(symbols::accent).collect();
    accents.sort_by_key(|&(_, is_below)| is_below);
    let apply = |inner: String, (command, _): (&str, bool)| {
        let needs_braces = inner.len() > 1 || command.starts_with(char::is_alphabetic);
        if needs_braces { format!("\\{command}{{{inner}}}") } else { format!("\\{command}{inner}") }
    };
    Some(format!("{{{}}}", accents.into_iter().fold(base.into(), apply)))
}

/// `None` for a letter of another script. A sign that TeX lacks is named by its number, and a picture is left out.
fn sign(c: char, is_taken: &dyn Fn(char) -> bool) -> Option<String> {
    let plainer = || c.nfkc().collect::<String>();
    match c {
        _ if c.is_ascii() => Some(escaped(&c.to_string())),
        _ if let Some(tex) = symbols::spelling(c) => Some(tex),
        'ℂ' | 'ℍ' | 'ℕ' | 'ℙ' | 'ℚ' | 'ℝ' | 'ℤ' | '𝔸'..='𝕐' => {
            Some(format!("{{$\\mathbb{{{}}}$}}", plainer()))
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' => Some(String::new()),
        '\u{2600}'..='\u{27bf}' | '\u{2b50}' | '\u{1f000}'..='\u{1faff}' => Some(String::new()),
        _ if c.nfkc().ne([c]) => signs(&plainer(), is_taken),
        _ if c.is_alphabetic() => None,
        _ => Some(format!("[U+{:04X}]", u32::from(c))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_become_commands_that_every_document_has() {
        assert_eq!(
            text("ℓₚ ≠ x⁻² at 5°"),
            r"{$\ell$}\textsubscript{p} {$\neq$} x\textsuperscript{{$-$}2} at 5{$^\circ$}"
        );
        assert_eq!(text("Test‑time\u{200b}：ﬁne 🚀 µ ⊠"), r"Test-time:fine  {$\mu$} [U+22A0]");
        assert_eq!(text("Gödel’s 50% in ℝ"), r"Gödel’s 50\% in {$\mathbb{R}$}");
    }

    #[test]
    fn each_letter_of_a_name_is_one_group() {
        assert_eq!(name("Åsa Öz"), r#"{\r{A}}sa {\"O}z"#);
        assert_eq!(name("Nguyễn Đức Việt Hải"), r"Nguy{\~{\^e}}n {\DJ}{\'{\horn{u}}}c Vi{\d{\^e}}t H{\h{a}}i");
    }

    #[test]
    fn words_of_another_script_stay_as_they_are() {
        for words in ["深度学习：α", "Θεωρία", "Жуков"] {
            assert_eq!(text(words), words);
        }
    }
}

//! The owner's own TeX in a title. It goes into a reader's document, so it is kept only if all of it is known to typeset
//! and to do nothing else: neither a private macro nor `\input` passes.

use super::{symbols, tex};

/// Commands whose argument is text, also in a formula.
const TEXT_STYLES: &str = "emph textbf textit textsc texttt textrm textsf textsl textup textnormal mbox text \
    textsuperscript textsubscript";
/// With those of `symbols`, the other commands that may stand anywhere, in text alone, and in a formula alone.
const ANYWHERE: &str = "underline it bf rm sf tt dots ldots quad dag ddag & % $ # _ , /";
const IN_TEXT: &str = "em sc sl itshape bfseries scshape TeX LaTeX aa AA textendash textemdash textquoteright \
    textquoteleft textquotedblleft textquotedblright textquotesingle textdegree textmu texttimes - @";
const IN_FORMULAS: &str = "mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol bm operatorname cal frac \
    sqrt hat widehat tilde widetilde bar overline vec dot ddot check left right le ge ne to gets not bot prime lbrace \
    rbrace vert log ln exp sin cos tan tanh min max inf sup lim det dim gcd bmod ; : ! |";

fn listed(list: &str, command: &str) -> bool {
    list.split(' ').any(|entry| entry == command)
}

/// In braces, which keep the capitals of names and acronyms from a style that lowers them. To BibTeX, a group that begins
/// with a command is one accented letter, and is not protected.
pub fn protected(tex: &str) -> String {
    format!("{{{}{tex}}}", if tex.starts_with('\\') { "{}" } else { "" })
}

/// The title as it was written, if that is safe. `plain` is what readers see of it. With `is_bibtex`, its own braces
/// say which capitals count.
pub fn own(source: &str, plain: &str, is_bibtex: bool) -> Option<String> {
    // A sign that readers see was not meant as TeX, unless it was escaped.
    let is_literal = |sign| plain.matches(sign).count() > source.matches(&format!("\\{sign}")).count();
    if ['$', '{', '~'].into_iter().any(is_literal) {
        return None;
    }
    let mut reader = Reader { rest: source, tex: String::new(), groups: Vec::new(), is_math: false, is_exposed: false };
    while !reader.rest.is_empty() {
        reader.step()?;
    }
    let Reader { tex, groups, is_math, is_exposed, .. } = reader;
    (groups.is_empty() && !is_math).then(|| if is_bibtex && !is_exposed { tex } else { protected(&tex) })
}

struct Reader<'a> {
    rest: &'a str,
    tex: String,
    /// For each open brace, whether there is a formula outside it and inside it.
    groups: Vec<(bool, bool)>,
    is_math: bool,
    /// A capital of a formula or a command stands outside braces, where a style would lower it.
    is_exposed: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// `None` at anything that may not compile.
    fn step(&mut self) -> Option<()> {
        let length = self.rest.find(|c| r"\{}$^_~&%#<>|*".contains(c)).unwrap_or(self.rest.len());
        if length > 0 {
            let words = self.take(length);
            self.is_exposed |= self.is_math && self.groups.is_empty() && words.contains(char::is_uppercase);
            self.tex += &tex::text(words);
            return (words.is_ascii() || !self.is_math).then_some(());
        }
        let sign = self.take(1);
        match sign {
            "\\" => return self.command(),
            "{" => self.groups.push((self.is_math, self.is_math)),
            "}" => self.is_math = self.groups.pop().filter(|&(_, inside)| inside == self.is_math)?.0,
            "$" if !self.rest.starts_with('$') => self.toggle()?,
            "~" => {}
            "^" | "_" if self.is_math && !self.rest.starts_with(['$', '}', '^', '_']) => {}
            "<" | ">" | "|" | "*" if self.is_math => {}
            _ => return None,
        }
        self.tex += sign;
        Some(())
    }

    /// A formula cannot end inside a group that it opened.
    fn toggle(&mut self) -> Option<()> {
        self.is_math = !self.is_math;
        self.groups.last().is_none_or(|&(_, inside)| !inside).then_some(())
    }

    fn command(&mut self) -> Option<()> {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name = self.take(letters.max(self.rest.chars().next()?.len_utf8()));
        self.is_exposed |= self.groups.is_empty() && name.contains(char::is_uppercase);
        let takes_group = (listed(TEXT_STYLES, name) || name == "ensuremath") && self.rest.starts_with('{');
        let is_known = match name {
            // BibTeX would count these braces.
            "{" | "}" if self.is_math => {
                self.tex += if name == "{" { r"\lbrace " } else { r"\rbrace " };
                return Some(());
            }
            "(" | ")" => self.is_math == (name == ")") && self.toggle().is_some(),
            _ if takes_group || name == " " || listed(ANYWHERE, name) => true,
            _ if self.is_math => listed(IN_FORMULAS, name) || symbols::is_for_formulas(name),
            _ => listed(IN_TEXT, name) || symbols::is_for_text(name),
        };
        self.tex.extend(["\\", name]);
        if takes_group {
            self.groups.push((self.is_math, name == "ensuremath"));
            self.is_math = name == "ensuremath";
            let brace = self.take(1);
            self.tex += brace;
        }
        is_known.then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tex_that_only_typesets_is_kept_as_it_was_written() {
        for title in [r"The {$\ell_p$} Norm of {BERT}", r#"G\"{o}del on $x^{2}\text{-$n$}$ in \emph{E. coli} \& Co"#] {
            assert_eq!(own(title, "", true).as_deref(), Some(title));
        }
    }

    #[test]
    fn braces_are_added_where_a_style_would_change_the_meaning() {
        assert_eq!(own(r"An $\Omega(n)$ Bound", "", true).unwrap(), r"{An $\Omega(n)$ Bound}");
        assert_eq!(
            own(r"\emph{A} $\{0\}$ ₂", "", false).unwrap(),
            r"{{}\emph{A} $\lbrace 0\rbrace $ \textsubscript{2}}"
        );
    }

    #[test]
    fn anything_else_is_refused() {
        let unknown = [r"\input{notes}", r"\ours{} Wins", r"$\csname x\endcsname$", r"^^5cinput", r"$^^5cinput$"];
        let broken = [r"\alpha", "a_b", "$x", "${x$}", "{x", "x}", "50% {A}", r"$\'e$", "$x^$", "$$x$$", "$α$", "x\\"];
        for title in unknown.into_iter().chain(broken) {
            assert_eq!(own(title, "", true), None, "{title}");
        }
        assert_eq!(own(r"From $5 to $9 \& Back", "From $5 to $9 & Back", false), None);
    }
}

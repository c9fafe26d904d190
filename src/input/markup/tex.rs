//! TeX to plain text. Nothing is an error: what is not understood keeps its words.

use super::markdown::shield;
use super::spans;
use super::symbols::{self, Script, bracketed};
use crate::input::words::{list, listed};

/// Deeper groups are copied as they are, which bounds both the stack and the copying of nested results.
const MAX_DEPTH: usize = 32;

/// What a pair of braces that follows no command means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Braces {
    /// In an abstract, `{cat, dog}` is more often a set than a group.
    #[default]
    MayBeText,
    /// In BibTeX, braces only ever group.
    Group,
}

pub fn to_text(text: &str, braces: Braces) -> String {
    let pairs = if text.contains('{') { spans::brace_pairs(text) } else { Vec::new() };
    Reader { text, pairs: &pairs, braces, at: 0, end: text.len(), math: false, depth: 0 }.read()
}

/// Reads `text[at..end]`. Every part of a text is read by a copy of this with a narrower range.
#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    pairs: &'a [(usize, usize)],
    braces: Braces,
    at: usize,
    end: usize,
    math: bool,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    /// Takes `length` bytes as a part of their own.
    fn part(&mut self, length: usize) -> Self {
        let part = Self { end: self.at + length, depth: self.depth + 1, ..*self };
        self.at += length;
        part
    }

    /// Takes the group in braces that comes next, if one does.
    fn group(&mut self) -> Option<Self> {
        let index = self.pairs.binary_search_by_key(&self.at, |pair| pair.0).ok()?;
        let close = Some(self.pairs[index].1).filter(|&close| close < self.end)?;
        self.at += 1;
        let group = self.part(close - self.at);
        self.at += 1;
        Some(group)
    }

    /// Takes the short option in square brackets that comes next, if one does.
    fn option(&mut self) -> Option<Self> {
        let length = self.rest().strip_prefix('[')?.bytes().take(40).position(|byte| byte == b']')?;
        self.at += 1;
        let option = self.part(length);
        self.at += 1;
        Some(option)
    }

    /// Reads a command's argument: a group, another command or one character.
    fn argument(&mut self, math: bool) -> String {
        self.eat(" ");
        if let Some(group) = self.group() {
            return Self { math, ..group }.read();
        }
        let mut out = String::new();
        if self.depth < MAX_DEPTH && self.eat("\\") {
            let mut inner = Self { math, depth: self.depth + 1, ..*self };
            inner.command(&mut out);
            self.at = inner.at;
        } else if let Some(c) = self.rest().chars().next().filter(|c| !"$\\{".contains(*c)) {
            out.push_str(self.take(c.len_utf8()));
        }
        out
    }

    fn read(mut self) -> String {
        if self.depth > MAX_DEPTH {
            return self.rest().to_owned();
        }
        let mut out = String::with_capacity(self.rest().len());
        let is_special = |b| matches!(b, b'\\' | b'$' | b'{' | b'^' | b'_' | b'*' | b'~' | b'`' | b'-' | b':');
        while let Some(plain) = self.rest().bytes().position(is_special) {
            out.push_str(self.take(plain));
            self.special(&mut out);
        }
        out + self.rest()
    }

    fn special(&mut self, out: &mut String) {
        if let Some(group) = self.group() {
            return self.bare_group(group, out);
        }
        let sign = self.take(1);
        let rest = self.rest();
        match sign {
            "\\" => self.command(out),
            "$" => self.dollar(out),
            "^" | "_" if !rest.is_empty() && (self.math || rest.starts_with('{')) => {
                let script = if sign == "^" { Script::Super } else { Script::Sub };
                out.push_str(&shield(&symbols::scripted(&self.argument(true), script)));
            }
            "*" if self.math => out.push_str(&shield(sign)),
            "~" if self.math && !out.is_empty() || is_tie(out, rest) => out.push(' '),
            "`" => self.backtick(out),
            "-" if !self.math && rest.starts_with('-') => self.dashes(out),
            ":" if rest.starts_with("//") && (out.ends_with("http") || out.ends_with("https")) => {
                out.push(':');
                out.push_str(&verbatim(self.take(spans::address(rest))));
            }
            ":" if rest.starts_with('\\') && !self.math && ends_with_drive_letter(out) => {
                out.push(':');
                out.push_str(self.take(rest.find(' ').unwrap_or(rest.len())));
            }
            _ => out.push_str(sign),
        }
    }

    fn bare_group(&self, group: Self, out: &mut String) {
        let content = group.rest();
        let protects_case = content.starts_with(char::is_uppercase) && content.chars().all(char::is_alphanumeric);
        let is_tex = self.math
            || self.depth > 0
            || self.braces == Braces::Group
            || protects_case
            || content.contains([' ', '%', '×'])
                && !content.contains([',', ':', '|', '"'])
                && !out.ends_with(char::is_alphanumeric);
        if is_tex || content.starts_with(['\\', '$']) || content.starts_with("http") || content == "," {
            out.push_str(&group.read());
        } else {
            out.push_str(&format!("{{{}}}", Self { depth: 1, ..group }.read()));
        }
    }

    fn dollar(&mut self, out: &mut String) {
        let doubled = self.rest().starts_with('$');
        let Some(length) = spans::formula(&self.rest()[usize::from(doubled)..]) else {
            return out.push('$');
        };
        self.at += usize::from(doubled);
        out.push_str(&Self { math: true, ..self.part(length) }.read());
        self.at += 1;
        if doubled {
            self.eat("$");
        }
    }

    /// TeX's opening quotes, or Markdown's code.
    fn backtick(&mut self, out: &mut String) {
        let doubled = self.eat("`");
        let rest = self.rest();
        let Some(length) = rest.find(['`', '\'', '"', '”']) else {
            return out.push_str(if doubled { "``" } else { "`" });
        };
        let closer = ["''", "``", "\"", "”"].into_iter().find(|closer| rest[length..].starts_with(closer));
        match closer {
            Some(closer) if doubled => {
                out.push_str(&format!("“{}”", self.part(length).read()));
                self.eat(closer);
            }
            _ if doubled => out.push('“'),
            _ if rest[length..].starts_with('`') && length > 0 => {
                out.push_str(&shield(self.take(length)));
                self.at += 1;
            }
            _ if rest[length..].starts_with('\'') => {
                out.push_str(&format!("‘{}’", self.part(length).read()));
                self.at += 1;
            }
            _ => out.push('`'),
        }
    }

    fn dashes(&mut self, out: &mut String) {
        let more = self.take(self.rest().bytes().take_while(|&byte| byte == b'-').count());
        let is_flag = (out.is_empty() || out.ends_with(' ')) && self.rest().starts_with(char::is_alphabetic);
        match more.len() {
            1 if !is_flag && !self.rest().starts_with('>') && !out.ends_with(['<', '!']) => out.push('–'),
            2 => out.push('—'),
            _ => out.extend(["-", more]),
        }
    }

    /// Reads what follows a backslash.
    fn command(&mut self, out: &mut String) {
        let letters = self.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
        if letters == 0 {
            return self.escape(out);
        }
        let name = self.take(letters);
        if let Some(mark) = symbols::accent(name).filter(|_| self.rest().starts_with(['{', ' ', '\\', '='])) {
            out.push_str(&symbols::accented(&self.argument(self.math), mark));
        } else if let Some(letter) = symbols::letter(name).filter(|_| !self.math) {
            out.push_str(letter);
            let _ = self.eat("{}") || self.eat(" ");
        } else if let Some(symbol) = symbols::symbol(name) {
            // In `n\ge 1` the space only ends the name.
            let is_tight = self.math && !out.ends_with(' ') && !symbol.starts_with(char::is_alphabetic);
            out.push_str(&shield(symbol));
            let _ = self.eat("{}") || is_tight && self.eat(" ");
        } else if let Some(text) = self.known(name) {
            out.push_str(&text);
        } else {
            self.unknown(name, out);
        }
    }

    /// Reads a backslash's one character that is no letter.
    fn escape(&mut self, out: &mut String) {
        let Some(c) = self.rest().chars().next() else { return out.push('\\') };
        let sign = self.take(c.len_utf8());
        let rest = self.rest();
        let has_base = rest.starts_with(|c: char| c.is_alphabetic() || "{\\".contains(c)) && !rest.starts_with("{}");
        if let Some(mark) = symbols::accent(sign).filter(|_| has_base) {
            return out.push_str(&symbols::accented(&self.argument(self.math), mark));
        }
        match c {
            // Authors double the backslash to get it past Markdown.
            '\\' if rest.starts_with(['%', '{', '}', '_', '&', '#', '(', ')']) || starts_with_command(rest) => {
                self.at -= 1;
            }
            '\\' | ' ' | ',' | ';' | ':' => out.push(' '),
            '!' | '-' | '/' | '@' => {}
            '(' | '[' => self.math = true,
            ')' | ']' => self.math = false,
            '|' => out.push('‖'),
            _ => {
                out.push_str(&shield(sign));
                self.eat("{}");
            }
        }
    }

    /// The text of a command that is neither a symbol nor an accent.
    fn known(&mut self, name: &str) -> Option<String> {
        Some(match name {
            "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac" | "cfrac" => {
                format!("{}/{}", bracketed(&self.argument(true)), bracketed(&self.argument(true)))
            }
            "binom" | "tbinom" => format!("C({}, {})", self.argument(true), self.argument(true)),
            "sqrt" => {
                let degree = self.option().map(|degree| symbols::scripted(&degree.read(), Script::Super));
                let radicand = self.argument(true);
                let is_product = radicand.chars().filter(|c| c.is_alphabetic()).count() > 1;
                let radicand = if is_product { format!("({})", radicand.trim()) } else { bracketed(&radicand) };
                format!("{}√{radicand}", degree.unwrap_or_default())
            }
            "mathbb" | "mathbbm" | "mathds" | "Bbb" => symbols::blackboard(&self.argument(true)),
            "textsuperscript" => shield(&symbols::scripted(&self.argument(false), Script::Super)),
            "textsubscript" => shield(&symbols::scripted(&self.argument(false), Script::Sub)),
            "url" | "nolinkurl" | "path" | "doi" => verbatim(self.group()?.rest()),
            "href" => {
                let address = verbatim(self.group()?.rest());
                let label = self.group().map(Self::read).unwrap_or_default();
                if address.contains(label.trim()) { address } else { format!("{label} ({address})") }
            }
            "textcolor" | "colorbox" | "hyperlink" | "foreignlanguage" => {
                self.option();
                self.group()?;
                self.argument(self.math)
            }
            "footnote" | "thanks" => format!(" ({})", self.argument(false).trim()),
            "enquote" | "say" => format!("“{}”", self.argument(false)),
            "SI" | "qty" => format!("{} {}", self.argument(true), self.argument(true)),
            // Small capitals spell an acronym where the word cannot be spoken or has no capital.
            "textsc" => match self.argument(false) {
                word if word.len() < 6
                    && (!word.contains(['a', 'e', 'i', 'o', 'u', 'y', 'A', 'E', 'I', 'O', 'U'])
                        || !word.contains(char::is_uppercase)) =>
                {
                    word.to_uppercase()
                }
                words => words,
            },
            "etal" => "et al.".into(),
            "left" | "right" | "mleft" | "mright" => {
                self.eat(".");
                String::new()
            }
            "operatorname" => {
                self.eat("*");
                self.argument(true)
            }
            _ if name.starts_with("cite") => {
                while self.option().is_some() {}
                format!("[{}]", verbatim(self.group()?.rest()))
            }
            _ if listed(list("tex-text-styles"), name) => self.argument(false),
            _ if listed(list("tex-math-styles"), name) => self.argument(true),
            _ if listed(list("tex-gaps"), name) => " ".into(),
            _ if listed(list("tex-switches"), name) => {
                self.eat(" ");
                String::new()
            }
            _ if listed(list("tex-settings"), name) => {
                self.option();
                self.group()?;
                String::new()
            }
            _ => return None,
        })
    }

    /// An operator such as `\log`, or an author's own macro: most often a system's name, or a style around words.
    fn unknown(&mut self, name: &str, out: &mut String) {
        if out.ends_with(char::is_alphanumeric) {
            out.push(' ');
        }
        let Some(group) = self.group().filter(|group| !group.rest().is_empty()) else {
            // `\nWe` is a line break that was escaped once too often.
            let after_break = name.strip_prefix('n').filter(|word| word.starts_with(char::is_uppercase) && !self.math);
            out.extend(after_break.map_or(["", name], |word| [" ", word]));
            if self.math && self.rest().starts_with('\\') && starts_with_command(&self.rest()[1..]) {
                out.push(' ');
            }
            return;
        };
        if self.math {
            let argument = group.read();
            let is_enclosed = argument.starts_with('(');
            out.push_str(&if is_enclosed { format!("{name}{argument}") } else { format!("{name}({argument})") });
            return;
        }
        out.push_str(&group.read());
        while let Some(group) = self.group() {
            out.extend([" ", &group.read()]);
        }
    }
}

fn starts_with_command(rest: &str) -> bool {
    let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let is_symbol = name.len() > 2 && symbols::symbol(name).is_some();
    is_symbol
        || [list("tex-text-styles"), list("tex-math-styles"), "frac sqrt mathbb url log"]
            .iter()
            .any(|list| listed(list, name))
}

/// Whether a `~` is the space of `Fig.~3`, and not the "about" of `~3` or the range of `3~5`.
fn is_tie(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_alphabetic() || ".,)".contains(c)) && !after.starts_with([' ', '~'])
        || before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(char::is_alphabetic)
}

fn ends_with_drive_letter(text: &str) -> bool {
    let mut last = text.chars().rev();
    last.next().is_some_and(|c| c.is_ascii_uppercase()) && !last.next().is_some_and(char::is_alphanumeric)
}

/// An address or key, in which only TeX's escapes are markup.
fn verbatim(text: &str) -> String {
    shield(&text.replace('\\', ""))
}

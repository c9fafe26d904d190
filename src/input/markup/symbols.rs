//! The Unicode for TeX's symbols, accents and scripts.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Pairs of a command and its text.
const SYMBOLS: &str = "\
    alpha α beta β gamma γ delta δ epsilon ε varepsilon ε eps ε zeta ζ eta η theta θ vartheta θ iota ι kappa κ \
    varkappa κ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ρ sigma σ varsigma ς tau τ upsilon υ phi φ \
    varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω \
    times × cdot · cdotp · div ÷ pm ± mp ∓ ast * star ⋆ circ ∘ bullet • oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ cup ∪ cap ∩ \
    bigcup ⋃ bigcap ⋂ vee ∨ lor ∨ wedge ∧ land ∧ neg ¬ lnot ¬ setminus ∖ sum ∑ prod ∏ int ∫ iint ∬ oint ∮ partial ∂ \
    nabla ∇ infty ∞ ell ℓ hbar ℏ hslash ℏ Re ℜ Im ℑ aleph ℵ emptyset ∅ varnothing ∅ forall ∀ exists ∃ top ⊤ \
    intercal ⊤ bot ⊥ perp ⊥ parallel ∥ angle ∠ prime ′ dagger † dag † ddagger ‡ ddag ‡ sharp ♯ flat ♭ natural ♮ \
    diamond ⋄ square □ Box □ triangle △ checkmark ✓ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > \
    ll ≪ gg ≫ sim ∼ thicksim ∼ simeq ≃ approx ≈ thickapprox ≈ cong ≅ equiv ≡ propto ∝ asymp ≍ lesssim ≲ gtrsim ≳ \
    lessapprox ⪅ gtrapprox ⪆ doteq ≐ triangleq ≜ coloneqq ≔ prec ≺ succ ≻ preceq ⪯ succeq ⪰ preccurlyeq ≼ in ∈ \
    notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ subsetneq ⊊ models ⊨ vdash ⊢ to → rightarrow → \
    longrightarrow → xrightarrow → leftarrow ← gets ← longleftarrow ← leftrightarrow ↔ longleftrightarrow ↔ \
    Rightarrow ⇒ Longrightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ mapsto ↦ uparrow ↑ downarrow ↓ \
    nearrow ↗ searrow ↘ rightleftharpoons ⇌ leftrightarrows ⇆ rightleftarrows ⇄ hookrightarrow ↪ leadsto ⇝ langle ⟨ \
    rangle ⟩ lceil ⌈ rceil ⌉ lfloor ⌊ rfloor ⌋ lbrace { rbrace } lbrack [ rbrack ] vert | lvert | rvert | mid | \
    Vert ‖ lVert ‖ rVert ‖ backslash \\ colon : over / dots … ldots … cdots ⋯ dotsc … ellipsis … degree ° \
    asciitilde ~ asciicircum ^ tildelow ~ endash – emdash — underscore _ less < greater > bar | quoteleft ‘ \
    quoteright ’ quotedblleft “ quotedblright ” quotesingle ' quotedbl \" dollar $ percent % perthousand ‰ \
    trademark ™ registered ® copyright © pounds £ sterling £ euro € yen ¥ section § S § P ¶ minus − onehalf ½ \
    periodcentered · asteriskcentered * celsius °C micro μ slash / braceleft { braceright } exclamdown ¡ \
    questiondown ¿ guillemotleft « guillemotright » item • R ℝ reals ℝ ie i.e. eg e.g. etc etc. vs vs. wrt w.r.t.";

/// Commands for letters. They stand inside words, so the space that ends their name is no gap.
const LETTERS: &str = "ss ß o ø O Ø l ł L Ł ae æ AE Æ oe œ OE Œ aa å AA Å i ı j ȷ dj đ DJ Đ dh ð DH Ð th þ TH Þ ng ŋ";

/// Pairs of a command and its combining mark.
const ACCENTS: &str = "\
    ` \u{300} ' \u{301} ^ \u{302} ~ \u{303} = \u{304} u \u{306} . \u{307} \" \u{308} r \u{30a} H \u{30b} v \u{30c} \
    d \u{323} c \u{327} k \u{328} b \u{331} grave \u{300} acute \u{301} hat \u{302} widehat \u{302} tilde \u{303} \
    widetilde \u{303} Tilde \u{303} bar \u{304} overline \u{304} breve \u{306} dot \u{307} ddot \u{308} \
    mathring \u{30a} check \u{30c} vec \u{20d7} not \u{338}";

type Lookup = LazyLock<FxHashMap<&'static str, &'static str>>;

fn pairs(list: &'static str) -> FxHashMap<&'static str, &'static str> {
    let words: Vec<_> = list.split(' ').collect();
    words.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
}

/// Also finds the variants `\textmu`, `\upmu` and `\varOmega`.
pub fn symbol(command: &str) -> Option<&'static str> {
    static TABLE: Lookup = LazyLock::new(|| pairs(SYMBOLS));
    ["", "text", "up", "var"].iter().find_map(|prefix| TABLE.get(command.strip_prefix(prefix)?).copied())
}

pub fn letter(command: &str) -> Option<&'static str> {
    static TABLE: Lookup = LazyLock::new(|| pairs(LETTERS));
    TABLE.get(command).copied()
}

pub fn accent(command: &str) -> Option<&'static str> {
    static TABLE: Lookup = LazyLock::new(|| pairs(ACCENTS));
    TABLE.get(command).copied()
}

/// `text` with a combining mark on its first character.
pub fn accented(text: &str, mark: &str) -> String {
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return String::new() };
    // TeX puts accents on a dotless i, and Unicode on the usual one.
    let base = if first == 'ı' { 'i' } else { first };
    std::iter::once(base).chain(mark.chars()).nfc().chain(characters).collect()
}

/// The double-struck form of the usual number sets. Others would need fonts that few readers have.
pub fn blackboard(text: &str) -> String {
    mapped(text, "CHNPQRZ", "ℂℍℕℙℚℝℤ").filter(|_| text.len() == 1).unwrap_or_else(|| text.to_owned())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Super,
    Sub,
}

/// `text` raised or lowered: in Unicode's small forms if it has them all, else after a `^` or `_`.
pub fn scripted(text: &str, script: Script) -> String {
    let text = text.trim();
    let (sign, from, to) = match script {
        Script::Super => (
            '^',
            "0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤∘*⋆′'†®™",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°**′'†®™",
        ),
        Script::Sub => ('_', "0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
    };
    // A word in small letters is hard to read, and a search would see it glued to its base.
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
    mapped(text, from, to).filter(|_| !has_word).unwrap_or_else(|| format!("{sign}{}", bracketed(text)))
}

fn mapped(text: &str, from: &str, to: &str) -> Option<String> {
    text.chars().map(|c| to.chars().nth(from.chars().position(|other| other == c)?)).collect()
}

/// `text` as one term of a formula: in brackets unless it is one already.
pub fn bracketed(text: &str) -> String {
    let text = text.trim();
    let is_enclosed = text.starts_with('(') && text.find(')') == Some(text.len() - 1);
    if is_enclosed || !text.contains([' ', '+', '-', '−', '/', '·', '×', ',', '=', '±']) {
        text.to_owned()
    } else {
        format!("({text})")
    }
}

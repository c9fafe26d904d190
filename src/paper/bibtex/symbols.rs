//! TeX's commands for Unicode's signs, and stand-ins for those that a document may lack.

/// Each entry is a sign and its command, for formulas.
const MATHEMATICS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa \
    λlambda μmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma \
    ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ℓell ℏhbar ℜRe ℑIm ℵaleph ×times ·cdot ⋅cdot \
    ÷div ±pm ∓mp ∗ast ⋆star ★star ∘circ •bullet ⊕oplus ⊖ominus ⊗otimes ⊙odot ∪cup ∩cap ⋃bigcup ⋂bigcap ∨vee ∧wedge ¬neg \
    ∖setminus ∑sum ∏prod ∫int ∮oint ∂partial ∇nabla √surd ∞infty ∅emptyset ∀forall ∃exists ⊤top ⊥perp ∥parallel ‖Vert \
    ∣mid ∠angle †dagger ‡ddagger ♯sharp ♭flat ♮natural ⋄diamond △triangle ≤leq ⩽leq ≥geq ⩾geq ≠neq ≪ll ≫gg ∼sim ≃simeq \
    ≈approx ≅cong ≡equiv ∝propto ≍asymp ≐doteq ≺prec ≻succ ⪯preceq ⪰succeq ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq \
    ⊇supseteq ⊨models ⊢vdash →rightarrow ⟶longrightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow \
    ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow ↗nearrow ↘searrow ⇌rightleftharpoons ↪hookrightarrow ⟨langle ⟩rangle \
    ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor ⋯cdots ≲lesssim ≳gtrsim";
/// The same, for text.
const TEXT: &str = "ÆAE æae ØO øo ŒOE œoe ŁL łl ßss ıi ȷj ĐDJ đdj ÐDH ðdh ÞTH þth ŊNG ŋng §S ¶P £pounds €texteuro \
    ¥textyen ©copyright ®textregistered ™texttrademark ‰textperthousand ¡textexclamdown ¿textquestiondown \
    «guillemotleft »guillemotright „quotedblbase";
/// BibTeX counts braces even after a backslash, so they too are written as commands.
const RESERVED: &str =
    r"\textbackslash {textbraceleft }textbraceright ~textasciitilde ^textasciicircum <textless >textgreater |textbar";
/// Signs for which there is a way, but no command.
const SPELT: &str =
    r"−{$-$} °{$^\circ$} ′{$'$} ″{$''$} ‐- ‑- ‒-- ―--- ⁄/ ʼ' ʻ` ´' ‚, οo ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX";
/// The combining marks that stand on a letter or beside it. `\h` and `\horn` are vntex's.
const ABOVE: &str = "\u{300}` \u{301}' \u{302}^ \u{303}~ \u{304}= \u{306}u \u{307}. \u{308}\" \u{309}h \u{30a}r \u{30b}H \u{30c}v \u{31b}horn";
const BELOW: &str = "\u{323}d \u{326}textcommabelow \u{327}c \u{328}k \u{331}b";

/// What LaTeX has only with a package or another font encoding, and what to do without. Neither form replaces a
/// definition that the document has.
const STAND_INS: [(&str, &str); 22] = [
    (
        "h",
        r"\providecommand{\h}[1]{\leavevmode\vbox{\offinterlineskip\halign{\hfil##\hfil\cr\tiny?\cr\noalign{\kern.1ex}#1\cr}}}",
    ),
    ("horn", r"\providecommand{\horn}[1]{#1\kern-.1em\raise-.2ex\hbox{'}\kern-.1em}"),
    ("k", r"\ProvideTextCommand{\k}{OT1}[1]{\c{#1}}"),
    ("DJ", r"\ProvideTextCommand{\DJ}{OT1}{\leavevmode\rlap{\raise.3ex\hbox{-}}D}"),
    ("dj", r"\ProvideTextCommand{\dj}{OT1}{\leavevmode\rlap{\kern.25em\raise.8ex\hbox{-}}d}"),
    ("DH", r"\ProvideTextCommand{\DH}{OT1}{\leavevmode\rlap{\raise.3ex\hbox{-}}D}"),
    ("dh", r"\ProvideTextCommand{\dh}{OT1}{d}"),
    ("TH", r"\ProvideTextCommand{\TH}{OT1}{Th}"),
    ("th", r"\ProvideTextCommand{\th}{OT1}{th}"),
    ("NG", r"\ProvideTextCommand{\NG}{OT1}{Ng}"),
    ("ng", r"\ProvideTextCommand{\ng}{OT1}{ng}"),
    ("guillemotleft", r"\ProvideTextCommand{\guillemotleft}{OT1}{$\ll$}"),
    ("guillemotright", r"\ProvideTextCommand{\guillemotright}{OT1}{$\gg$}"),
    ("quotedblbase", r"\ProvideTextCommand{\quotedblbase}{OT1}{,,}"),
    ("lesssim", r"\providecommand{\lesssim}{\mathrel{\mathop<\limits_\sim}}"),
    ("gtrsim", r"\providecommand{\gtrsim}{\mathrel{\mathop>\limits_\sim}}"),
    ("text", r"\providecommand{\text}[1]{\mbox{#1}}"),
    ("operatorname", r"\providecommand{\operatorname}[1]{\mathop{\mathrm{#1}}\nolimits}"),
    ("mathbb", r"\providecommand{\mathbb}[1]{\mathbf{#1}}"),
    ("mathfrak", r"\providecommand{\mathfrak}[1]{\mathbf{#1}}"),
    ("boldsymbol", r"\providecommand{\boldsymbol}[1]{#1}"),
    ("bm", r"\providecommand{\bm}[1]{#1}"),
];

fn look_up(table: &'static str, sign: char) -> Option<&'static str> {
    table.split(' ').find_map(|entry| entry.strip_prefix(sign))
}

fn has_command(table: &str, command: &str) -> bool {
    table.split(' ').any(|entry| entry.chars().skip(1).eq(command.chars()))
}

pub fn reserved(sign: char) -> Option<&'static str> {
    look_up(RESERVED, sign)
}

/// The TeX that prints a sign, in text.
pub fn spelling(sign: char) -> Option<String> {
    let formula = || look_up(MATHEMATICS, sign).map(|command| format!("{{$\\{command}$}}"));
    let text = look_up(TEXT, sign).map(|command| format!("{{\\{command}}}"));
    text.or_else(formula).or_else(|| look_up(SPELT, sign).map(String::from))
}

/// The command for a combining mark, and whether it stands below its letter.
pub fn accent(mark: char) -> Option<(&'static str, bool)> {
    look_up(ABOVE, mark).map(|command| (command, false)).or_else(|| Some((look_up(BELOW, mark)?, true)))
}

pub fn is_for_formulas(command: &str) -> bool {
    has_command(MATHEMATICS, command)
}

pub fn is_for_text(command: &str) -> bool {
    [TEXT, RESERVED, ABOVE, BELOW].iter().any(|table| has_command(table, command))
}

/// The definitions that some TeX needs, to compile in a document with no package.
pub fn stand_ins(tex: &str) -> impl Iterator<Item = &'static str> {
    let commands = || tex.split('\\').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
    STAND_INS.into_iter().filter(move |(name, _)| commands().any(|used| used == *name)).map(|(_, code)| code)
}

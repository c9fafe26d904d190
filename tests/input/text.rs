use papersift::unstable::readable;

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases.iter().map(|&(source, text)| (readable(source), text)).filter(|(a, b)| a != b).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn tex_styles_escapes_and_accents_become_their_text() {
    assert_reads(&[
        (r"$\textbf{K²-Net}$ and \textsc{Gnn}s", "K²-Net and GNNs"),
        (r"\textbf{Q}uick {\em fox} \emph{a \textit{b}}", "Quick fox a b"),
        (r"76.1\% of H\&E, 5\\% of a\_b, \$3", "76.1% of H&E, 5% of a_b, $3"),
        (r"$\textasciitilde$28, 3~5, ~7, Fig.~2", "~28, 3~5, ~7, Fig. 2"),
        (
            r#"Schr\"odinger, Erd\H{o}s, \c{c}a, na\"{\i}ve, {\L}ukasz, Stra\ss e"#,
            "Schrödinger, Erdős, ça, naïve, Łukasz, Straße",
        ),
        ("``quoted'' 1--2 a---b --flag", "“quoted” 1–2 a—b --flag"),
        (r"\textcolor{red}{hot} \cite{key}", "hot [key]"),
    ]);
}

#[test]
fn formulas_become_unicode() {
    assert_reads(&[
        (r"K$^2$, $512^3$, CO$_2$, $10^{-6}$, $90^\circ$", "K², 512³, CO₂, 10⁻⁶, 90°"),
        (r"$\frac{1}{n+1}$ $\frac12$ $\sqrt{T}$ $\sqrt[3]{a+b}$", "1/(n+1) 1/2 √T ³√(a+b)"),
        (r"$\beta$-mixing in \(\mathbb{R}^d\), $\tilde{\mathcal{O}}(n\log n)$", "β-mixing in ℝᵈ, Õ(n log n)"),
        (r"$n^{1/2}$ $L_{\text{total}}$ $$x \le y$$", "n^(1/2) L_total x ≤ y"),
        (r"$a^*$ and $b^*$, $2\times$", "a* and b*, 2×"),
    ]);
}

#[test]
fn addresses_keep_every_character() {
    assert_reads(&[
        (r"\url{https://example.org/~a/b\_c--d}.", "https://example.org/~a/b_c--d."),
        (r"\href{https://example.org}{our page}", "our page (https://example.org)"),
        (
            "[code](https://example.org/_a_) **https://example.org/x**",
            "code (https://example.org/_a_) https://example.org/x",
        ),
    ]);
}

#[test]
fn markdown_emphasis_is_dropped() {
    assert_reads(&[
        ("**SE-Diff** is *fast*, _small_ and `a_b`", "SE-Diff is fast, small and a_b"),
        ("***Mo**del* of **S**parse **A* search**", "Model of Sparse A* search"),
    ]);
}

#[test]
fn entities_and_formatting_tags_are_resolved() {
    assert_reads(&[
        ("R&amp;D &lt;b&gt; &#955; &eacute;", "R&D <b> λ é"),
        ("<jats:title>Abstract</jats:title><jats:p>H<jats:sub>2</jats:sub>O in <i>vivo</i></jats:p>", "H₂O in vivo"),
        ("<p>One.</p><p>Two.<br/>Three.</p>", "One. Two. Three."),
    ]);
}

#[test]
fn what_only_looks_like_markup_stays() {
    let texts = [
        "<think> and </think>, a<b and c>d, x < y",
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "costs $5 and saves $10, or $5-$10, from US$ 3",
        "a lone $ sign",
        "A* and D* search, 2*3*4, snake_case_name, __init__",
        "the set {cat, dog} and {name}",
        r"C:\Users\ann & AT&T",
    ];
    assert_reads(&texts.map(|text| (text, text)));
}

#[test]
fn unknown_commands_and_unclosed_groups_lose_no_words() {
    assert_reads(&[
        (r"\ours{} beats \fancy{two words}{more}", "ours beats two words more"),
        (r"\textbf{never closed", "{never closed"),
        (r"costs $5 but $\alpha$ is free", "costs $5 but α is free"),
    ]);
}

#[test]
fn text_becomes_one_line_without_control_characters() {
    assert_reads(&[(" a\r\n\tb\u{0}c \u{1b}[31mred\u{1b}[0m\u{9b} ", "a b c red")]);
}

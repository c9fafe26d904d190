use papersift::BindingKind;

use crate::support::Site;

fn site() -> Site {
    Site::titled(&[
        "Pruning of lattices",
        "Quantization of lattices",
        "Pruning of orchards",
        "Growth of lattices in SE(3)",
        "OR scheduling for harbours",
    ])
}

#[test]
fn capitals_and_parentheses_make_a_boolean_query_that_binds_every_hit() {
    let cases = [
        ("(pruning OR quantization) AND lattices", "ab"),
        ("lattices AND (pruning|quantization)", "ab"),
        ("pruning AND lattices", "a"),
        ("pruning AND NOT lattices", "c"),
        ("pruning OR quantization AND lattices", "ab"),
        ("(pruning AND orchards) OR (growth AND SE(3))", "cd"),
        ("pruning orchards OR growth lattices", "cd"),
        ("lattices AND NOT (growth OR quantization)", "a"),
        ("title:(orchards OR harbours)", "ce"),
        ("((orchards OR (growth))", "cd"),
        ("-(lattices) -harbours", "c"),
    ];
    let mut site = site();
    for (query, expected) in cases {
        let mut hits: Vec<char> = site.order(query).chars().collect();
        hits.sort_unstable();
        assert_eq!(String::from_iter(hits), expected, "{query}");
    }
    site.assert_all(&cases);
}

#[test]
fn an_operator_without_an_operand_is_no_error() {
    let deep = format!("{}orchards OR harbours", "(".repeat(3000));
    site().assert_all(&[
        ("orchards AND", "c"),
        ("OR orchards NOT", "c"),
        (") orchards () OR", "c"),
        ("OR ", "e"),
        (&deep, "ce"),
    ]);
}

#[test]
fn a_star_or_an_unknown_word_matches_as_a_prefix_anywhere() {
    let mut site =
        Site::titled(&["Optimal kites", "Optimizers for kites", "Optical kites", "Reinforcement learning for tides"]);
    site.assert_all(&[
        ("optim* kites", "ab"),
        ("kites -optim*", "c"),
        ("title:opti* kites", "abc"),
        ("\"reinforcement lear*\"", "d"),
        ("reinf learn tid", "d"),
        ("kites -opti", "abc"),
    ]);
}

#[test]
fn filler_and_stop_words_are_not_required() {
    let mut site =
        Site::titled(&["Graph pruning", "Papers about kites", "Graph colouring", "Work of adhesion", "Adhesion"]);
    site.assert_all(&[
        ("papers about graph pruning", "a"),
        ("find me work on graph pruning", "a"),
        ("I'm looking for recent papers related to graph pruning", "a"),
        ("are there any articles on the pruning of a graph?", "a"),
        ("graph pruning papers", "a"),
        ("work of adhesion", "d"),
        ("papers about", "b"),
    ]);
}

#[test]
fn a_pasted_title_comes_first_whatever_it_holds() {
    let titles = [
        "To prune OR NOT to prune",
        "Bounds in the -norm",
        "Title:free learning | a \"survey\"",
        "Research on kites",
        "Why not trust kites and norms",
    ];
    let decoys =
        ["Prune and prune", "Bounds in the bounds", "Free learning survey", "Kites kites", "Why kites, why norms"];
    let mut site = Site::titled(&[titles, decoys].concat());
    for (title, id) in titles.into_iter().zip('a'..) {
        for text in [title.to_string(), title.to_uppercase(), title.replace('"', "”")] {
            assert!(site.order(&text).starts_with(id), "{text}");
        }
    }
    assert!(!site.order("research on -kites").contains('d'));
}

#[test]
fn an_empty_answer_names_the_syntax_that_bound_it() {
    let answer = site().search("lattices \"of harbours\" NOT growth title:x colour:red");
    let clauses: Vec<_> = answer.clauses.iter().map(|clause| (clause.text.as_str(), clause.kind)).collect();
    let expected = [
        ("\"of harbours\"", BindingKind::Phrase),
        ("NOT growth", BindingKind::Exclusion),
        ("title:x", BindingKind::Field),
    ];
    assert_eq!((clauses, answer.unknown_fields), (expected.into(), vec!["colour".to_string()]));
}

#[test]
fn any_mix_of_syntax_gets_an_answer_from_both_layouts() {
    let pieces = [
        "(", ")", "\"", "-", "|", " ", " ", " OR ", " AND ", " NOT ", "*", "title:", "author:", "pruning", "of",
        "学习", "10.1234/", ".", ",",
    ];
    let (mut site, mut random, mut hits) = (site(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..400 {
        let query: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        hits += site.search(&query).hits.len();
        site.embedded.suggest(&query, 3).unwrap();
        site.split.likely_parts(&query);
    }
    assert!(hits > 100);
}

#[test]
fn each_cause_comes_with_the_edit_that_lifts_it() {
    let query = "  title:𝒳 AND \"of harbours\" colour:red AND NOT growth";
    let units: Vec<u16> = query.encode_utf16().collect();
    let text = |units: &[u16]| String::from_utf16(units).unwrap();
    let lifted = |cause: &papersift::Binding| {
        let edited = text(&units[..cause.start as usize]) + &cause.instead + &text(&units[cause.end as usize..]);
        edited.trim().to_string()
    };
    let expected = [
        "title:𝒳 AND \"of harbours\" red AND NOT growth",
        "\"of harbours\" colour:red AND NOT growth",
        "title:𝒳 AND of harbours colour:red AND NOT growth",
        "title:𝒳 AND \"of harbours\" colour:red",
    ];
    assert_eq!(Vec::from_iter(site().search(query).causes.iter().map(lifted)), expected);
}

#[test]
fn the_words_of_a_long_or_ask_for_their_parts_together() {
    let mut site = Site::with(&papersift::unstable::sample(), &papersift::BuildOptions::default());
    let words = ('a'..='z').flat_map(|letter| ["ozolam", "umabix", "ravirt"].map(|end| format!("{letter}{end}")));
    let request = papersift::Request::new(&words.collect::<Vec<_>>().join(" OR "));
    let rounds = site.call(|engine| engine.search(&request)).1;
    assert!(rounds.len() <= 5, "{rounds:?}");
}

#[test]
fn a_query_past_the_limit_says_what_was_left_out() {
    let mut site = Site::titled(&["Owls", "Moles"]);
    let answer = site.search(&format!(" {}moles OR crows", "owls OR ".repeat(180)));
    assert_eq!((answer.total, &*answer.omitted), (1, "moles OR crows"));
    assert_eq!(site.search(&format!("{}Moles dig.", "Owls fly. ".repeat(600))).omitted, "Moles dig.");
    let words = Vec::from_iter(
        (0..180u8).map(|at| format!("owl{}{}k", char::from(b'a' + at / 26), char::from(b'a' + at % 26))),
    );
    assert_eq!(site.search(&format!("Moles, and {}.", words.join(" "))).omitted, "moles");
    assert_eq!(site.search(" owls OR moles ").omitted, "");
}

use papersift::{BuildOptions, build};
use serde_json::json;

use crate::support::{Site, collection, titled};

fn site(language: &str, titles: &[&str]) -> Site {
    Site::configured(&format!("language = {language:?}"), titled(titles))
}

#[test]
fn a_language_brings_its_stemmer_whether_or_not_accents_are_typed() {
    let cases = [
        ("de", "Untersuchungen an alten Häusern", "Untersuchung des Haus "),
        ("fr", "Les activités utilisées des journaux nationaux", "activite utilisé journal national "),
        ("es", "Las informaciones de los niños", "información niño "),
        ("pt-BR", "Avaliações das crianças", "avaliacao criança "),
        ("it", "Le reti neurali", "rete neurale "),
        ("nl", "De oude boeken", "boek "),
        ("sv", "Flickorna och böckerna", "flicka "),
        ("ru", "Нейронные сети", "нейронный сетей "),
    ];
    for (language, title, query) in cases {
        let mut site = site(language, &[title, "Zzz"]);
        assert_eq!((site.all(query).as_str(), site.search(query).corrections.len()), ("a", 0), "{language}");
    }
}

#[test]
fn french_elision_is_no_part_of_a_word() {
    site("fr", &["L’apprentissage", "Un apprentissage", "Des ponts"])
        .assert_all(&[("apprentissage", "ab"), ("d'apprentissages", "ab")]);
}

#[test]
fn a_german_compound_holds_its_parts_and_is_found_by_them() {
    let titles =
        ["Regenwasserspeicher im Garten", "Ein Speicher für Regenwasser", "Forschungsspeicher", "Wasser und Regen"];
    let mut site = site("de", &titles);
    site.assert_all(&[("Speicher ", "abc"), ("Wasser ", "abd"), ("Forschung ", "c"), ("Gartenwasser ", "a")]);
    assert_eq!(site.marked("Speicher ", "a"), ["Regenwasserspeicher"]);
}

#[test]
fn an_unknown_language_is_refused_with_the_known_ones() {
    let mut options = BuildOptions::default();
    options.config.search.language = "german".into();
    let error = build(&collection(json!([{}])), &options).unwrap_err().to_string();
    assert!(error.contains("\"german\"") && error.contains(" de "), "{error}");
}

#[test]
fn every_way_to_write_a_character_finds_the_others_and_is_marked_whole() {
    let spellings: [&[&str]; 6] = [
        &["강화", "\u{1100}\u{1161}\u{11BC}\u{1112}\u{116A}"],
        &["データパス", "ﾃﾞｰﾀﾊﾟｽ", "テ\u{3099}ータハ\u{309A}ス"],
        &["أنظمة", "انظمه", "ا\u{654}نـظمة", "\u{FE83}\u{FEE7}\u{FEC8}\u{FEE4}\u{FE94}"],
        &["机器学习", "機器學習"],
        &["\u{95B}मीन", "ज\u{93C}मीन"],
        &["Nguyễn", "Nguye\u{302}\u{303}n"],
    ];
    for written in spellings.into_iter().flat_map(|all| all.iter().map(move |one| (one, all))) {
        let mut site = Site::titled(&[written.0, "テータハス"]);
        for query in written.1 {
            assert_eq!(
                (site.all(query), site.marked(query, "a").concat()),
                ("a".into(), written.0.to_string()),
                "{query}"
            );
        }
    }
}

#[test]
fn an_exact_chinese_title_comes_first() {
    let papers = json!([{ "title": "深度学习的深度学习", "abstract": "深度学习，深度学习。" }, { "title": "深度学习", "abstract": "一篇很长的文章" }]);
    assert_eq!(Site::of(papers).order("深度学习"), "ba");
}

#[test]
fn without_stemming_british_spellings_stay_apart() {
    Site::configured("stemming = false", titled(&["Colour", "Color"]))
        .assert_all(&[("\"colour\"", "a"), ("\"color\"", "b")]);
}

#[test]
fn a_query_in_a_script_that_no_paper_is_written_in_has_that_for_its_cause() {
    use papersift::BindingKind::{AbsentWord, Script};
    let mut site = Site::titled(&["Owls of the northern forests and their name in China, 鸮", "Совы"]);
    let mut kinds = |query| Vec::from_iter(site.search(query).causes.iter().map(|cause| cause.kind));
    for query in ["蛋白质", "बाघ", "ذئب", "我想找一些关于蛋白质折叠和分子动力学模拟的论文"]
    {
        assert_eq!(kinds(query), [Script], "{query}");
    }
    for query in ["кроты", "zzyzx", "ξ"] {
        assert_eq!(kinds(query), [AbsentWord], "{query}");
    }
}

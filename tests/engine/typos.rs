use papersift::Request;

use crate::support::Site;

fn corrected(site: &mut Site, query: &str) -> Vec<String> {
    site.search(query).corrections.iter().map(|correction| format!("{}>{}", correction.from, correction.to)).collect()
}

#[test]
fn one_edit_is_allowed_from_five_letters_and_two_from_nine() {
    let mut site = Site::titled(&["Glacier calibration", "Tide maps"]);
    for query in ["glacer", "glaicer", "blacier", "glcier", "glacierr", "kalibraton", "calbiratoin"] {
        assert_eq!(site.all(query), "a", "{query}");
    }
    for query in ["tyde", "glacxxr", "kalybraton"] {
        assert_eq!(site.order(query), "", "{query}");
    }
    assert_eq!(corrected(&mut site, "glacer kalibraton"), ["glacer>glacier", "kalibraton>calibration"]);
    assert_eq!(site.marked("glacer", "a"), ["Glacier"]);
}

#[test]
fn a_half_typed_last_word_is_corrected_too() {
    let mut site = Site::titled(&["Glacier calibration", "Tide maps"]);
    assert_eq!(corrected(&mut site, "glacier claibr"), ["claibr>calibration"]);
    assert_eq!(site.all("claibr glacier"), "");
}

#[test]
fn corrections_can_be_turned_off_and_never_touch_quotes_or_exclusions() {
    let mut site = Site::titled(&["Glacier maps"]);
    let mut request = Request::new("glacer");
    request.correct = false;
    assert_eq!(site.ask(&request).hits.len(), 0);
    assert_eq!(site.order("\"glacer\""), "");
    assert_eq!(site.all("maps -glacer"), "a");
}

#[test]
fn a_rare_known_word_keeps_its_own_hits_first_and_gains_one_twenty_times_as_frequent() {
    let site =
        |copies| Site::titled(&[vec!["Notes that mention a gradeint in passing"], vec!["Gradient"; copies]].concat());
    let (mut rare, mut common) = (site(19), site(20));
    assert_eq!(rare.all("gradeint"), "a");
    assert_eq!(corrected(&mut common, "gradeint"), ["gradeint>gradient"]);
    assert_eq!(common.search("gradeint").total, 21);
    assert!(common.order("gradeint").starts_with('a'));
}

#[test]
fn a_real_word_is_never_replaced_and_its_lookalike_is_only_suggested() {
    let mut site = Site::titled(&[vec!["We train small networks"; 30], vec!["Networks that drain"]].concat());
    for query in ["brain", "grain ", "brains", "smell", "trail"] {
        assert_eq!((site.order(query), corrected(&mut site, query)), Default::default(), "{query}");
    }
    let answer = site.search("brain networks");
    assert_eq!((answer.total, answer.suggestions[0].to.as_str()), (0, "train"));
    assert_eq!((site.search("drain").total, site.search("trian").total), (1, 30));
}

#[test]
fn a_typo_is_corrected_across_inflections() {
    let mut site = Site::titled(&["Folding proteins", "A glacier", "Folding chairs"]);
    site.assert_all(&[("protien folding", "a"), ("glaicers ", "b"), ("flodings chair", "c")]);
}

#[test]
fn a_typo_that_the_stemmer_forgives_is_reported_and_an_inflection_is_not() {
    let mut site = Site::titled(&["Reinforcement of optimization", "Tokenizer"]);
    assert_eq!(corrected(&mut site, "reinforcment"), ["reinforcment>reinforcement"]);
    assert_eq!(corrected(&mut site, "reinforcements optimisation tokenizers reinforceme"), [""; 0]);
}

#[test]
fn a_rare_name_or_acronym_gains_no_alternative() {
    let mut papers = vec![serde_json::json!({ "title": "Refiner hours" }); 20];
    papers.push(serde_json::json!({ "abstract": "We thank Reiner for the HSURs." }));
    Site::of(papers.into()).assert_all(&[("Reiner ", "u"), ("HSURs", "u")]);
}

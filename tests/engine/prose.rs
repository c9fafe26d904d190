use serde_json::json;

use crate::support::Site;

fn site() -> Site {
    Site::titled(&[
        "A world model for sparse planning in long robot tasks",
        "Model the world for sparse planning in long robot tasks",
        "A benchmark of a world model for sparse planning in long robot tasks",
        "Robot kites",
    ])
}

#[test]
fn typed_syntax_binds_at_any_length() {
    let answer = site().search("\"world model\" for sparse planning in long robot tasks -benchmark");
    assert_eq!((answer.total, answer.hits.len(), answer.prose), (1, 1, false));
}

#[test]
fn a_long_list_of_keywords_is_still_a_typed_query() {
    let answer = site().search("world model sparse planning long robot tasks");
    assert_eq!((answer.total, answer.prose), (3, false));
}

#[test]
fn in_pasted_prose_only_a_scope_binds() {
    let text = "We study a \"world model\" of robots. It has NOT been tried -benchmark or not- on kites.";
    let answer = site().search(text);
    assert_eq!((answer.total, answer.prose), (4, true));
    assert_eq!(site().order(&format!("title:kites {text}")), "d");
    assert_eq!(site().search(&format!("-title:kites {text}")).total, 3);
}

fn surveys() -> Site {
    Site::of(json!([
        { "title": "Lichen surveys", "abstract": "We count lichen in towns." },
        { "title": "Basalt surveys", "abstract": "We count basalt in towns." },
        { "title": "About me", "abstract": "I am like that." },
    ]))
}

#[test]
fn a_word_that_prose_repeats_is_its_subject() {
    let request =
        |one, other| format!("I am writing about {one}. Anything like {one} that is covered by {other} would help me.");
    assert_eq!(surveys().order(&request("basalt", "lichen")), "ba");
    assert_eq!(surveys().order(&request("lichen", "basalt")), "ab");
}

#[test]
fn the_end_of_a_long_text_counts_as_its_beginning_does() {
    let padding: String = (0..400).map(|number| format!("zq{number}x ")).collect();
    assert_eq!(surveys().order(&format!("{padding} and then basalt, only basalt.")), "b");
}

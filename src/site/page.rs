//! The ready page, made from the top-level `index.html`.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_quoted_attribute as escape;

use super::pages::{self, Pages};

const TEMPLATE: &str = include_str!("../../index.html");
const SINGLE_JS: &str = include_str!(concat!(env!("PAPERSIFT_PKG"), "/single.js"));
pub const DEFAULT_NAME: &str = "Paper search";
const WIDGET_TAG: &str =
    r#"<script type="module" src="widget.js" onerror="import(location.pathname + '/widget.js')"></script>"#;
/// The data blocks that `www/single.js` reads.
const WASM_TAG: &str = r#"<script type="application/octet-stream" id="papersift-wasm">"#;
const WORKER_TAG: &str = r#"<script type="application/octet-stream" id="papersift-worker">"#;

/// The page of a site whose files lie beside it.
pub fn ready(name: Option<&str>, lang: Option<&str>, build: &str, pages: &Pages) -> String {
    let mut template = TEMPLATE.replace("{{build}}", build);
    if !pages.files.is_empty() {
        let link = format!(r#" <a href="{}">The list of all papers</a> does not.</noscript>"#, pages::list_path());
        template = template.replacen("</noscript>", &link, 1);
    }
    if pages.spans_years {
        let triage = if pages.are_cited { r#"triage="off" "# } else { "" };
        template =
            template.replacen("<paper-explorer ", &format!(r#"<paper-explorer sort="-year" group="year" {triage}"#), 1);
    }
    fill(&template, name, lang)
}

/// All that the explorer needs to run with no request.
pub struct Preview {
    pub heading: String,
    pub lang: String,
    /// The engine, with the whole index.
    pub wasm: Vec<u8>,
    pub worker: &'static str,
}

/// A page that holds the whole site.
pub fn single(Preview { heading, lang, wasm, worker }: &Preview) -> String {
    let names_a_file =
        |line: &&str| ["preload\"", "prefetch\"", "disk.js", "<!--"].iter().any(|sign| line.contains(sign));
    let template: String = TEMPLATE.split_inclusive('\n').filter(|line| !names_a_file(line)).collect();
    let (wasm, worker) = (BASE64_STANDARD.encode(wasm), BASE64_STANDARD.encode(worker));
    let inline = format!(
        "{WASM_TAG}{wasm}</script>\n{WORKER_TAG}{worker}</script>\n<script type=\"module\">{SINGLE_JS}</script>"
    );
    fill(&template, Some(heading), Some(lang)).replacen(WIDGET_TAG, &inline, 1)
}

/// The engine and index in a page that [`single`] made.
pub fn wasm_of(page: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(page.split_once(WASM_TAG)?.1.split_once('<')?.0).ok()
}

/// The name goes in last, so that nothing in it is taken for a placeholder.
fn fill(template: &str, name: Option<&str>, lang: Option<&str>) -> String {
    template
        .replacen(r#"<html lang="en">"#, &format!(r#"<html lang="{}">"#, escape(lang.unwrap_or("en"))), 1)
        .replace(DEFAULT_NAME, &escape(name.unwrap_or(DEFAULT_NAME)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inline_script_holds_nothing_that_would_move_its_end() {
        let script = SINGLE_JS.to_lowercase();
        assert!(!script.contains("</script") && !script.contains("<!--"));
    }
}

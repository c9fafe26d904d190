//! The ready page, made from the top-level `index.html`.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_quoted_attribute as escape;

use super::NOTICES_TEXT;
use super::pages::Pages;
use super::wording::Wording;

const TEMPLATE: &str = include_str!("../../index.html");
const SINGLE_JS: &str = include_str!(concat!(env!("PAPERSIFT_PKG"), "/single.js"));
pub const DEFAULT_NAME: &str = "Paper search";
const WIDGET_TAG: &str =
    r#"<script type="module" src="widget.js" onerror="import(location.pathname + '/widget.js')"></script>"#;
/// Marks the element that holds the rows.
pub const FIRST_SCREEN: &str = r#"slot="first""#;
const ROWS: &str = "{{rows}}";
/// The data blocks that `www/single.js` reads.
const WASM_TAG: &str = r#"<script type="application/octet-stream" id="papersift-wasm">"#;
const WORKER_TAG: &str = r#"<script type="application/octet-stream" id="papersift-worker">"#;

/// The page of a site whose files lie beside it.
pub fn ready(name: Option<&str>, lang: Option<&str>, build: &str, pages: &Pages, rows: &str) -> String {
    let mut template = TEMPLATE.replace("{{build}}", build);
    if pages.spans_years {
        let triage = if pages.are_cited { r#"triage="auto" "# } else { "" };
        template =
            template.replacen("<paper-explorer ", &format!(r#"<paper-explorer sort="-year" group="year" {triage}"#), 1);
    }
    let (before, after) = template.split_once(ROWS).unwrap_or((&template, ""));
    [before, after].map(|part| fill(part, name, lang, pages.fallback.as_deref())).join(rows)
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
    let is_needless =
        |line: &&str| ["preload\"", "prefetch\"", "disk.js", "<!--", ROWS].iter().any(|sign| line.contains(sign));
    let template: String = TEMPLATE.split_inclusive('\n').filter(|line| !is_needless(line)).collect();
    let (wasm, worker) = (BASE64_STANDARD.encode(wasm), BASE64_STANDARD.encode(worker));
    let inline = format!(
        "{WASM_TAG}{wasm}</script>\n{WORKER_TAG}{worker}</script>\n<script type=\"module\">{SINGLE_JS}</script>\n\
         <script type=\"text/plain\" id=\"papersift-notices\">\n{NOTICES_TEXT}</script>"
    );
    fill(&template, Some(heading), Some(lang), None).replacen(WIDGET_TAG, &inline, 1)
}

/// The engine and index in a page that [`single`] made.
pub fn wasm_of(page: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(page.split_once(WASM_TAG)?.1.split_once('<')?.0).ok()
}

/// The owner's texts go in last, so that nothing in them is taken for a placeholder.
fn fill(template: &str, name: Option<&str>, lang: Option<&str>, fallback: Option<&str>) -> String {
    let named = |part: &str| {
        part.replacen(r#"<html lang="en">"#, &format!(r#"<html lang="{}">"#, escape(lang.unwrap_or("en"))), 1)
            .replace(DEFAULT_NAME, &escape(name.unwrap_or(DEFAULT_NAME)))
    };
    let parts: Vec<_> = template.split(Wording::of(None).needs_script).map(named).collect();
    parts.join(fallback.unwrap_or(Wording::of(lang).needs_script))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inline_script_and_notices_hold_nothing_that_would_move_their_ends() {
        let script = [SINGLE_JS, NOTICES_TEXT].concat().to_lowercase();
        assert!(!script.contains("</script") && !script.contains("<!--"));
    }
}

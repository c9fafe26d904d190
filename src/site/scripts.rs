//! The scripts of a site. `build.rs` embeds every bundle, so a new one needs no line here.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

type Script = (&'static str, &'static str);

/// Names and texts.
const BUNDLES: &[Script] = include!(concat!(env!("OUT_DIR"), "/scripts.rs"));

const WIDGET: &str = "widget.js";
const EXPLORER: &str = "explorer.js";
const PROGRAMME: &str = "programme.js";
/// `widget.js` with the bundles that load on first use inside it.
const WHOLE_WIDGET: &str = "widget-whole.js";
/// The bundles that a page names.
const ENTRIES: [&str; 3] = ["papersift.js", WIDGET, "disk.js"];
/// The bundles that are no top file of a site under their own names.
const ELSEWHERE: [&str; 5] = ["worker.js", "single.js", "tinysearch.js", "builder.js", WHOLE_WIDGET];
const OFFLINE: [&str; 2] = ["offline.js", "offline-worker.js"];
/// A single-file page has the explorer in its own script, and no use for the others.
const NOT_BESIDE_SINGLE: [&str; 4] = [EXPLORER, "library.js", "template.js", "dialog.js"];

/// Which scripts a site has.
#[derive(Clone, Copy)]
pub struct Scripts {
    pub offline: bool,
    /// All that a page may need is in `widget.js`, as `--max-files` leaves no room for more.
    pub joined: bool,
}

impl Scripts {
    pub const ALL: Self = Self { offline: true, joined: false };

    /// Each comes after those that it imports, which is the order to publish them in.
    pub fn list(self) -> Vec<Script> {
        let is_wanted = |name: &&str| match OFFLINE.contains(name) {
            true => self.offline,
            false => ENTRIES.contains(name) || !self.joined && !ELSEWHERE.contains(name),
        };
        let whole = BUNDLES.iter().find(|(name, _)| self.joined && *name == WHOLE_WIDGET);
        let chosen = |&(name, text): &Script| (name, whole.filter(|_| name == WIDGET).map_or(text, |whole| whole.1));
        let mut scripts: Vec<_> = BUNDLES.iter().filter(|(name, _)| is_wanted(name)).map(chosen).collect();
        scripts.sort_by_key(|(name, _)| [EXPLORER, WIDGET].iter().position(|importer| importer == name));
        scripts
    }

    /// The ready page, fetching early the bundles that it is sure to need.
    pub fn preloaded_by(self, page: &str, has_programme: bool) -> String {
        let link = |name| format!(r#"<link rel="modulepreload" href="{name}">"#);
        let names = [EXPLORER].into_iter().chain(has_programme.then_some(PROGRAMME)).filter(|_| !self.joined);
        page.replacen(&link(EXPLORER), &names.map(link).collect::<String>(), 1)
    }
}

/// A script that knows what the site's things are called, before it has opened the index.
pub fn naming(script: &str, noun: Option<&str>) -> String {
    noun.map_or_else(|| script.into(), |noun| script.replace(r#""__PAPERSIFT_NOUN__""#, &json!(noun).to_string()))
}

/// A single-file page, with the bundles that load on first use in an import map.
pub fn held_by(page: &str, has_programme: bool) -> String {
    /// What would end the address, or the element.
    const SPECIAL: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');
    // No address can be relative to a `data:` one.
    let by_name = |script: &str| script.replace(r#"import("./"#, r#"import("papersift/"#);
    let is_used =
        |name| !ENTRIES.contains(&name) && !NOT_BESIDE_SINGLE.contains(&name) && (has_programme || name != PROGRAMME);
    let entry = |(name, script): Script| {
        let address = format!("data:text/javascript,{}", utf8_percent_encode(&by_name(script), SPECIAL));
        (format!("papersift/{name}"), Value::from(address))
    };
    let scripts = Scripts { offline: false, joined: false }.list();
    let imports: Map<_, _> = scripts.into_iter().filter(|(name, _)| is_used(name)).map(entry).collect();
    let map = json!({"imports": imports});
    by_name(page).replacen("<script ", &format!("<script type=\"importmap\">{map}</script>\n<script "), 1)
}

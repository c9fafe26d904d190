//! Where a site serves its pages. Addresses start at the host's root, so that they work from every page.

use crate::input::formats::yaml;
use crate::input::table::Values;
use crate::input::values::{dates, lists};
use crate::input::words::{listed, pattern};
use serde_json::Value;
use url::{Position, Url};

/// Stands in for the site's own host.
const HOST: &str = "host.invalid";

/// `address` as it is meant on the page at `page`.
pub fn resolve(page: &str, address: &str) -> Option<String> {
    let url = Url::parse(&format!("https://{HOST}")).ok()?.join(page).ok()?.join(address.trim()).ok()?;
    let from = if url.host_str() == Some(HOST) { Position::BeforePath } else { Position::BeforeScheme };
    listed("http https", url.scheme()).then(|| url[from..].to_owned())
}

/// Of a file that is served as it is. `path` starts in the site's folder.
pub fn of_file(path: &str) -> String {
    let path = format!("/{path}").replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    let folder = ["/index.html", "/index.htm"].iter().find_map(|index| path.strip_suffix(index));
    resolve("", &folder.map_or(path.clone(), |folder| format!("{folder}/"))).unwrap_or(path)
}

/// The path of the address that a built page gives as its own.
pub fn canonical(tags: &Values) -> Option<String> {
    let address = ["canonical", "og:url"].iter().find_map(|name| tags.get(*name)?.as_str())?;
    let address = Some(address).filter(|address| address.starts_with('/') || address.starts_with("http"))?;
    Some(Url::parse(&format!("https://{HOST}")).ok()?.join(address).ok()?.path().to_owned())
}

/// What a generator makes of the names of Markdown files.
#[derive(Default)]
pub struct Generator {
    /// The path below which the site is served.
    pub base: String,
    /// Jekyll's pattern for posts, if the site is Jekyll's.
    permalink: Option<String>,
    /// The folder that becomes the site's root.
    root: &'static str,
}

impl Generator {
    /// `settings` gives the text of a file at the top of the site.
    pub fn of(settings: impl Fn(&str) -> Option<String>) -> Self {
        let jekyll = settings("_config.yml").and_then(|text| yaml::documents(&text).ok()?.into_iter().next());
        let setting = |name: &str| Some(jekyll.as_ref()?[name].as_str().unwrap_or_default().to_owned());
        Self {
            base: setting("baseurl").unwrap_or_default(),
            permalink: setting("permalink"),
            root: if settings("mkdocs.yml").is_some() { "/docs/" } else { "/content/" },
        }
    }

    /// `path` starts with the name of the site's folder.
    pub fn address(&self, path: &str, matter: &Values) -> String {
        let whole = format!("/{}", path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        let below = whole.split_once(self.root).or(whole[1..].split_once('/')).map_or("", |(_, below)| below);
        let (folder, name) = below.rsplit_once('/').unwrap_or(("", below));
        let slug = matter.get("slug").and_then(Value::as_str);
        let address = match pattern!(r"^([0-9]{4}-[0-9]{1,2}-[0-9]{1,2})-(.+)").captures(name) {
            Some(post) if whole.contains("/_posts/") => self.of_post(&post[1], slug.unwrap_or(&post[2]), matter),
            _ if listed("index _index readme", &name.to_lowercase()) => match slug {
                Some(slug) => format!("{}/{slug}/", folder.rsplit_once('/').map_or("", |(above, _)| above)),
                None => format!("{folder}/"),
            },
            _ if self.permalink.as_ref().is_some_and(|it| it != "pretty" && !it.ends_with('/')) => {
                format!("{}/{name}.html", folder.trim_start_matches('_'))
            }
            _ => format!("{}/{}/", folder.trim_start_matches('_'), slug.unwrap_or(name)),
        };
        // Hugo writes addresses in lower case.
        let is_hugo = whole.contains("/content/");
        let address = if is_hugo { address.to_lowercase().replace(' ', "-") } else { address };
        of_file(pattern!("/+").replace_all(&address, "/").trim_start_matches('/'))
    }

    fn of_post(&self, named_date: &str, title: &str, matter: &Values) -> String {
        let pattern = match self.permalink.as_deref().unwrap_or_default() {
            "pretty" => "/:categories/:year/:month/:day/:title/",
            "none" => "/:categories/:title.html",
            own if own.contains(':') => own,
            _ => "/:categories/:year/:month/:day/:title.html",
        };
        let text = |name: &str| matter.get(name).cloned().map(lists::text);
        let date = text("date").and_then(|date| dates::parts(&date)).or_else(|| dates::parts(named_date));
        let part = |at: usize| date.as_ref().and_then(|date| date.get(at).copied()).unwrap_or(1);
        let value = |found: &regex::Captures| match &found[1] {
            "categories" => {
                text("categories").or(text("category")).unwrap_or_default().to_lowercase().replace(' ', "/")
            }
            "year" => part(0).to_string(),
            "month" => format!("{:02}", part(1)),
            "day" => format!("{:02}", part(2)),
            "i_month" => part(1).to_string(),
            "i_day" => part(2).to_string(),
            "output_ext" => ".html".into(),
            _ => title.replace(' ', "-"),
        };
        pattern!(":([a-z]+(?:_[a-z]+)?)").replace_all(pattern, value).into_owned()
    }
}

//! The words of the pages and bylines that a build writes, in the languages that the elements have.

pub struct Wording {
    pub publications: &'static str,
    /// For one paper and for many, as [`DisplayConfig::nouns`](crate::config::DisplayConfig::nouns) has them.
    pub nouns: (&'static str, &'static str),
    pub count: fn(usize, (&str, &str)) -> String,
    pub search: &'static str,
    pub open_in_search: &'static str,
    pub needs_script: &'static str,
    pub site: &'static str,
    pub years: &'static str,
    pub pages: &'static str,
    pub page: &'static str,
    /// Follows the site's name, with `{}` for the number.
    pub later_page: &'static str,
    pub abstract_heading: &'static str,
    pub cite: &'static str,
    pub and_others: &'static str,
    /// After one name, and after several.
    pub edited: [&'static str; 2],
    /// The translations of what the input and the build call things in English.
    terms: &'static [(&'static str, &'static str)],
}

const ENGLISH: Wording = Wording {
    publications: "Publications",
    nouns: ("paper", "papers"),
    count: |count, (one, many)| format!("{count} {}", if count == 1 { one } else { many }),
    search: "Search",
    open_in_search: "Open in search",
    needs_script: "This search runs in your browser, and needs JavaScript.",
    site: "Site",
    years: "Years",
    pages: "Pages",
    page: "Page",
    later_page: ", page {}",
    abstract_heading: "Abstract",
    cite: "Cite",
    and_others: " et al.",
    edited: [" (ed.)", " (eds.)"],
    terms: &[],
};

const CHINESE: Wording = Wording {
    publications: "论文列表",
    nouns: ("篇", "论文"),
    count: |count, (measure, noun)| format!("{count} {}{noun}", if measure == noun { "篇" } else { measure }),
    search: "搜索",
    open_in_search: "在搜索中打开",
    needs_script: "搜索在你的浏览器中运行，需要启用 JavaScript。",
    site: "站点",
    years: "年份",
    pages: "分页",
    page: "页码",
    later_page: "，第 {} 页",
    abstract_heading: "摘要",
    cite: "引用",
    and_others: " 等",
    edited: ["（编）"; 2],
    terms: &[
        ("In press", "即将发表"),
        ("Submitted", "已投稿"),
        ("In preparation", "撰写中"),
        ("Undated", "未注明年份"),
        ("Preprint", "预印本"),
        ("Technical report", "技术报告"),
        ("Thesis", "学位论文"),
        ("PhD thesis", "博士学位论文"),
        ("Master's thesis", "硕士学位论文"),
        ("Journal article", "期刊论文"),
        ("Conference paper", "会议论文"),
        ("Book", "图书"),
        ("Book chapter", "图书章节"),
        ("Report", "报告"),
        ("Other", "其他"),
        ("Type", "类型"),
        ("Area", "领域"),
        ("Decision", "录用类型"),
        ("Rating", "评分"),
        ("Session", "场次"),
        ("Venue", "会议或期刊"),
        ("Year", "年份"),
        ("Editors", "编者"),
        ("Series", "丛书"),
        ("Edition", "版次"),
        ("Publisher", "出版者"),
        ("Code", "代码"),
        ("Slides", "幻灯片"),
        ("Video", "视频"),
    ],
};

impl Wording {
    /// English, for a language that has none of its own.
    pub fn of(lang: Option<&str>) -> &'static Self {
        let language = lang.unwrap_or_default().split(['-', '_']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("zh") { &CHINESE } else { &ENGLISH }
    }

    pub fn translation(&self, term: &str) -> Option<&'static str> {
        self.terms.iter().find(|(english, _)| *english == term).map(|(_, own)| *own)
    }

    pub fn term<'a>(&self, term: &'a str) -> &'a str {
        self.translation(term).unwrap_or(term)
    }
}

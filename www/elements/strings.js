// The strings that both elements use, and the choice of language.

import { renamed } from "./nouns.js";

/** @import { Strings, Translate } from "../common/types.js" */

/** @type {Strings} */
export const COMMON = {
  en: {
    number: "{n}",
    search: "Search papers",
    results: "Results",
    count: "{n} papers",
    countOne: "1 paper",
    none: "No papers found",
    noneExact: "No exact matches",
    corrected: "Showing results for {query}",
    expanded: "No paper says {from}. Showing {to}",
    some: "Matching some of the words",
    related: "Related by topic",
    loading: "Searching…",
    opening: "Opening…",
    prose: "Long text: ranked by relevance alone",
    didYouMean: "Did you mean {query}?",
    suggestions: "Suggestions",
    suggestionsHint: "Suggestions follow the field. Press Tab to reach them.",
    back: "Back to results",
    error: "Something went wrong",
    "error.network": "Could not load. Check your connection",
    "error.damaged": "The download was damaged",
    stale: "Still showing results for “{query}”",
    details: "Details",
    retry: "Try again",
    "field.url": "Paper",
    "field.pdf": "PDF",
    "field.doi": "DOI",
  },
  zh: {
    number: "{n}",
    search: "搜索论文",
    results: "搜索结果",
    count: "{n} 篇论文",
    none: "未找到论文",
    noneExact: "没有完全匹配的论文",
    corrected: "已显示 {query} 的结果",
    expanded: "没有论文提到 {from}，已显示 {to} 的结果",
    some: "匹配部分关键词",
    related: "主题相关",
    loading: "正在搜索…",
    opening: "正在打开…",
    prose: "长文本：仅按相关度排序",
    didYouMean: "你是不是要找 {query}？",
    suggestions: "搜索建议",
    suggestionsHint: "搜索框后有建议，按 Tab 键选择。",
    back: "返回结果",
    error: "出错了",
    "error.network": "无法加载，请检查网络连接",
    "error.damaged": "下载的数据已损坏",
    stale: "仍显示“{query}”的结果",
    details: "详情",
    retry: "重试",
    "field.url": "论文",
    "field.pdf": "PDF",
    "field.doi": "DOI",
    "field.type": "类型",
    "field.area": "领域",
    "field.authors": "作者",
    "field.decision": "录用类型",
    "field.keywords": "关键词",
    "field.rating": "评分",
    "field.session": "场次",
    "field.venue": "会议或期刊",
    "field.year": "年份",
  },
};

/**
 * The `lang` in force at an element, also from outside the shadow trees that hold it.
 * @param {Element | undefined} element
 * @returns {string}
 */
function languageOf(element) {
  if (!element) return "en";
  const outside = /** @type {ShadowRoot} */ (element.getRootNode()).host;
  return element.closest("[lang]")?.getAttribute("lang") ?? languageOf(outside);
}

/**
 * Looks strings up in the page's overrides, then in the built-in tables. With `n` of 1, a key's
 * `…One` form is preferred; a key that nothing defines gives the empty string.
 * @param {Element} host
 * @param {Record<string, string>} overrides
 * @param {Strings[]} tables
 * @param {() => string} noun the site's word for its things, which may be learnt later
 * @returns {Translate}
 */
export function translator(host, overrides, tables, noun) {
  const language = /^zh\b/i.test(languageOf(host)) ? "zh" : "en";
  const layers = [overrides, ...[COMMON, ...tables].map((table) => table[language])];
  const numbers = new Intl.NumberFormat(language);

  /** @type {Translate} */
  const t = (key, values = {}) => {
    const texts = layers.map((layer) => (values.n === 1 && layer[key + "One"]) || layer[key]);
    const text = texts.find((text) => typeof text === "string") ?? "";
    return (text === texts[0] ? text : renamed(text, overrides.noun ?? noun())).replace(/\{(\w+)\}/g, (whole, name) => {
      const value = values[name] ?? whole;
      return typeof value === "number" ? numbers.format(value) : value;
    });
  };
  t.field = (name) => t("field." + name) || name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return t;
}

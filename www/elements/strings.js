// The strings that both elements use, and the choice of language.

/** @import { Strings, Translate } from "../common/types.js" */

/** @type {Strings} */
const COMMON = {
  en: {
    search: "Search papers",
    results: "Results",
    count: "{n} papers",
    countOne: "1 paper",
    none: "No papers found",
    noneExact: "No exact matches",
    corrected: "Showing results for {query}",
    some: "Matching some of the words",
    related: "Related by topic",
    loading: "Searching…",
    back: "Back to results",
    error: "Something went wrong",
    retry: "Try again",
    "field.url": "Paper",
    "field.pdf": "PDF",
  },
  zh: {
    search: "搜索论文",
    results: "搜索结果",
    count: "{n} 篇论文",
    none: "未找到论文",
    noneExact: "没有完全匹配的论文",
    corrected: "已显示 {query} 的结果",
    some: "匹配部分关键词",
    related: "主题相关",
    loading: "正在搜索…",
    back: "返回结果",
    error: "出错了",
    "error.network": "无法加载，请检查网络连接",
    "error.damaged": "下载的数据已损坏",
    retry: "重试",
    "field.url": "论文",
    "field.pdf": "PDF",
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
 * @returns {Translate}
 */
export function translator(host, overrides, tables) {
  const language = /^zh\b/i.test(languageOf(host)) ? "zh" : "en";
  const layers = [overrides, ...[COMMON, ...tables].map((table) => table[language])];
  const numbers = new Intl.NumberFormat(language);

  /** @type {Translate} */
  const t = (key, values = {}) => {
    const texts = layers.map((layer) => (values.n === 1 && layer[key + "One"]) || layer[key]);
    return (texts.find((text) => typeof text === "string") ?? "").replace(/\{(\w+)\}/g, (whole, name) => {
      const value = values[name] ?? whole;
      return typeof value === "number" ? numbers.format(value) : value;
    });
  };
  t.field = (name) => t("field." + name) || name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return t;
}

// The strings of the causes of an empty answer, and of "See all".

/** @type {import("../common/types.js").Strings} */
export const STRINGS = {
  en: {
    "cause.phrase": "Nothing matches with the exact phrase {text}.",
    "cause.exclusion": "Nothing is left after the exclusion {text}.",
    "cause.field": "Nothing matches with {text}.",
    "cause.unknown": "There is no field called “{name}”.",
    "cause.absent": "No paper says {text}.",
    "cause.script": "No paper here uses the script that {text} is written in. Try the language of the papers.",
    "cause.apart": "No paper has all of the words.",
    "lift.phrase": "Remove the quotes",
    "lift.exclusion": "Remove the exclusion",
    "lift.field": "Search without it",
    "lift.unknown": "Search without “{name}:”",
    lifted: "{action} ({count})",
    seeAll: "See all {n} results",
    seeMore: "See all results",
    seeAllOne: "See the result",
  },
  zh: {
    "cause.phrase": "没有论文匹配完整短语 {text}。",
    "cause.exclusion": "排除条件 {text} 去掉了所有结果。",
    "cause.field": "没有论文符合 {text}。",
    "cause.unknown": "没有名为“{name}”的字段。",
    "cause.absent": "没有论文提到 {text}。",
    "cause.script": "没有论文使用 {text} 这种文字，请改用论文所用的语言搜索。",
    "cause.apart": "没有论文匹配全部关键词。",
    "lift.phrase": "去掉引号",
    "lift.exclusion": "取消排除",
    "lift.field": "去掉此条件",
    "lift.unknown": "去掉“{name}:”",
    lifted: "{action}（{count}）",
    seeAll: "查看全部 {n} 条结果",
    seeMore: "查看全部结果",
  },
};

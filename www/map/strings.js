// The map's interface strings.

/** @type {import("../common/types.js").Strings} */
export const STRINGS = {
  en: {
    mapHint: "Map of the papers, with similar ones close together. Arrow keys move it; plus and minus zoom.",
    colourBy: "Colour by",
    region: "Region",
    wholeMap: "All regions",
    other: "Other",
    noValue: "No value",
    selectArea: "Select an area",
    selectVisible: "List what is in view",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    zoomReset: "Show the whole map",
  },
  zh: {
    mapHint: "论文地图，相似的论文彼此靠近。方向键移动，加号和减号缩放。",
    colourBy: "着色依据",
    region: "区域",
    wholeMap: "全部区域",
    other: "其他",
    noValue: "无数值",
    selectArea: "框选区域",
    selectVisible: "列出视野内的论文",
    zoomIn: "放大",
    zoomOut: "缩小",
    zoomReset: "显示整张地图",
  },
};

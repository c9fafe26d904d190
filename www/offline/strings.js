// The interface strings of saving for offline use.

/** @type {import("../common/types.js").Strings} */
export const STRINGS = {
  en: {
    saveOffline: "Save for offline",
    megabytes: "{n} MB",
    savingOffline: "Saving",
    cancelOffline: "Cancel",
    savedOffline: "Saved for offline",
    openSaved: "Open the saved page",
    removeOffline: "Remove",
    removedOffline: "The saved copy is removed",
    newerBuild: "There is a newer version than your saved copy.",
    updateOffline: "Update",
    "offline.network": "Could not save: the connection failed. Try again, and it goes on where it stopped.",
    "offline.changing":
      "Could not save: a file is missing or damaged. The site may be being updated, so try again soon.",
    "offline.full": "Could not save: this browser’s storage is full. Free some space, and try again.",
    "offline.denied": "Could not save: this browser refuses the storage that it needs, as in some private windows.",
    "offline.insecure": "Could not save: browsers allow that only on an https:// address.",
    "offline.taken": "Could not save: this address has an offline service of its own.",
  },
  zh: {
    saveOffline: "保存以供离线使用",
    megabytes: "{n} MB",
    savingOffline: "正在保存",
    cancelOffline: "取消",
    savedOffline: "已保存，可离线使用",
    openSaved: "打开已保存的页面",
    removeOffline: "删除",
    removedOffline: "已删除离线副本",
    newerBuild: "网站已有比离线副本更新的版本。",
    updateOffline: "更新",
    "offline.network": "无法保存：网络连接中断。重试即可从中断处继续。",
    "offline.changing": "无法保存：有文件缺失或损坏。网站可能正在更新，请稍后重试。",
    "offline.full": "无法保存：浏览器存储空间已满。请清理空间后重试。",
    "offline.denied": "无法保存：浏览器拒绝提供所需的存储，部分无痕窗口会如此。",
    "offline.insecure": "无法保存：浏览器仅允许 https:// 网址离线使用。",
    "offline.taken": "无法保存：此网址已有自己的离线服务。",
  },
};

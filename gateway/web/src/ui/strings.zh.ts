export default {
  unknownError: "请求失败（{code}）。",
  unexpectedError: "出错了，请刷新页面。",
  copyFailed: "浏览器无法复制，请选中文字手动复制。",
  copied: "已复制",
  close: "关闭",
  cancel: "取消",
  loading: "加载中…",
  retry: "重试",
};

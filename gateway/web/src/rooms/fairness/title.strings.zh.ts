export default {
  title: "公平发牌",
  loadFailed: "此页面无法验证发牌，请刷新重试。",
};

export default {
  "language.title": "语言",
  "language.current": "语言：{name}",
  "language.note": "中文和俄文由语言模型翻译，可能有误。",
};

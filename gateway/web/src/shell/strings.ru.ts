export default {
  "language.title": "Язык",
  "language.current": "Язык: {name}",
  "language.note": "Переводы на китайский и русский сделаны языковой моделью и могут содержать ошибки.",
};

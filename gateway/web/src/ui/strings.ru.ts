export default {
  unknownError: "Запрос не выполнен ({code}).",
  unexpectedError: "Что-то пошло не так. Обновите страницу.",
  copyFailed: "Браузер не смог скопировать. Выделите текст и скопируйте сами.",
  copied: "Скопировано",
  close: "Закрыть",
  cancel: "Отмена",
  loading: "Загрузка…",
  retry: "Повторить",
};

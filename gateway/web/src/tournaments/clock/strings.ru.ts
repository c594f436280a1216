export default {
  title: "Таймер турнира",
  lobby: "Лобби турнира",
  offline: "Нет связи с сервером",
  ante: "Анте большого блайнда {amount, number}",
  nextLevel: "Далее: {blinds}",
};

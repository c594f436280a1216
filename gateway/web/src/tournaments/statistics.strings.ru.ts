export default {
  playersLeft: "В игре",
  entrants: "Участники",
  reentryCount:
    "{count, plural, one {# повторный вход} few {# повторных входа} many {# повторных входов} other {# повторных входа}}",
  startStack: "Начальный стек",
  averageStack: "Средний стек",
  bigBlindCount: "{count, number} ББ",
  nextBreak: "До перерыва",
  prizePool: "Призовой фонд",
  paidPlaces:
    "{count, plural, one {# призовое место} few {# призовых места} many {# призовых мест} other {# призовых места}}",
  duration: "Длительность",
};

export default {
  seconds: "{count, number} с",
  minutes: "{count, number} мин",
  stack: "{amount} {count, plural, one {фишка} few {фишки} many {фишек} other {фишки}}",
  buyInRange: "бай-ин {min}–{max}",
  blinds: "блайнды {blinds}",
  actionTimeout: "{duration} на ход",
  rebuys: "ребаи",
  blindLevel: "рост раз в {duration}",
  houseRules:
    "{count, plural, one {# особое правило} few {# особых правила} many {# особых правил} other {# особого правила}}",
};

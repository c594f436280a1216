export default {
  "error.bot_not_found": "В вашем аккаунте нет такого бота.",
  "error.table_not_found": "Такого стола нет.",
  "error.match_not_found": "Такого матча нет.",
  "error.too_many_bots":
    "В аккаунте может быть максимум {limit, plural, one {# бот} few {# бота} many {# ботов} other {# бота}}. Сначала удалите одного.",
  "error.too_many_tables":
    "Аккаунт может открыть максимум {limit, plural, one {# стол} few {# стола} many {# столов} other {# стола}}. Сначала закройте один.",
  "error.lab_full":
    "В лаборатории уже {limit, plural, one {# стол} few {# стола} many {# столов} other {# стола}}, это предел. Займите свободное место.",
  "error.seat_taken": "Это место занято.",
  "error.bot_seated": "Этот бот уже за столом. Сначала освободите его место.",
  "error.account_seated": "За этим столом уже сидит другой ваш бот.",
  "error.match_in_progress": "За столом идёт матч. Сначала остановите его.",
  "error.seat_empty": "Для матча нужны два бота.",
  "error.bot_disconnected": "Оба бота должны быть подключены.",
  "error.conflict": "Состояние стола только что изменилось. Повторите.",
  "error.gone": "Раздачи этого матча больше не хранятся, остался только результат.",
  "field.name": "Имя",
  "field.strategy": "Стратегия",
  "field.hands": "Число раздач",
};

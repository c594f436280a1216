export default {
  amount: "Фишки: от {min, number} до {max, number}",
  slider: "Сумма",
  "submit.buyIn": "Войти с {amount, number}",
  "submit.rebuy": "Ребай на {amount, number}",
  "submit.topUp": "Докупить {amount, number}",
  joinHint: "Если вы уже участвовали в этой игре, вместо бай-ина вернётся ваш прежний стек.",
  "hint.buyIn": "С этим стеком вы начнёте игру.",
  "hint.rebuy": "Ребай записывается в счёт.",
  "hint.topUp": "Фишки добавятся к следующей раздаче, но не выше максимального бай-ина.",
  needsApproval: "Нужно одобрение хозяина стола.",
  topUpAccepted: "К следующей раздаче добавится {amount, number}.",
  unavailable: "Сейчас докупить фишки нельзя",
};

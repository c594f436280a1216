export default {
  pageTitle: "Домашняя игра · Felt",
  tableTitle: "Стол {roomCode} · Felt",
  turnTitle: "● Ваш ход · Felt",
  turnAnnouncement:
    "Ваш ход. {callAmount, plural, =0 {Можно сделать чек} one {Колл: #} few {Колл: #} many {Колл: #} other {Колл: #}}. В банке {pot, number}. Ваши карты: {cards}.",
  timeWarning:
    "{count, plural, one {Осталась # секунда} few {Осталось # секунды} many {Осталось # секунд} other {Осталось # секунды}}.",
  turnOver: "Этот ход уже завершён.",
  storageUnavailable: "Сервер пока не может сохранить игру. Ничего не потеряно, игра продолжится сама.",
  inviteAgain: "Прежний стол закрыт, поэтому пригласите остальных заново.",
  seatChanged: "Вы пересели на место {seat, number}.",
  seatReleased: "Пока вас не было, ваше место за столом {roomCode} освободили.",
  seatTransferred: "Ваше место перенесено на другое устройство.",
  tableFull: "За столом {roomCode} нет мест. Попробуйте, когда кто-нибудь уйдёт.",
  tableClosed: "Стол закрыт.",
  removed: "Хозяин удалил вас из-за стола {roomCode}. Вернуться можно с его разрешения.",
  spectatorsTurnedOff: "Хозяин стола отключил просмотр для зрителей.",
  joinDeclined: "Хозяин стола отклонил ваш запрос на место.",
  chipsApproved: "Хозяин стола одобрил покупку фишек.",
  chipsDeclined: "Хозяин стола отклонил покупку фишек.",
};

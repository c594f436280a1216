export default {
  messages: "Сообщения",
  noMessages: "Сообщений пока нет.",
  message: "Сообщение",
  send: "Отправить",
  reactions: "Быстрые реакции",
  mute: "Заглушить",
  muteLabel: "Заглушить: {name}",
  unmute: "Разрешить писать: {name}",
  muted: "Хозяин стола запретил вам писать в чат.",
  chatOff: "Хозяин стола отключил чат.",
  readOnly: "Чтобы писать в чат, займите место.",
  rateLimited:
    "Слишком много сообщений. Повторите через {seconds, plural, one {# секунду} few {# секунды} many {# секунд} other {# секунды}}.",
};

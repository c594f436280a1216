export default {
  messages: "消息",
  noMessages: "还没有消息。",
  message: "输入消息",
  send: "发送",
  reactions: "快捷表情",
  mute: "禁言",
  muteLabel: "禁言 {name}",
  unmute: "解除禁言：{name}",
  muted: "你已被房主禁言。",
  chatOff: "房主已关闭聊天。",
  readOnly: "入座后才能发言。",
  rateLimited: "发言太频繁，请 {seconds, number} 秒后再试。",
};

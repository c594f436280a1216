export default {
  linkCaption:
    "请在另一台设备上打开。链接 {minutes, number} 分钟内有效，只能用一次。打开它的人会得到你的座位并看到你的牌，请勿外传。",
  expired: "链接已过期",
  newLink: "生成新链接",
  title: "在此设备上继续",
  explanation: "你将在这里以 {name} 的身份继续牌桌 {roomCode} 的牌局，另一台设备将退出登录。",
  confirm: "把座位转到这里",
  confirmWithLoss: "仍然转到这里",
  cancel: "取消",
  sameDevice: "此链接用于你的另一台设备。当前浏览器已经拥有该座位。",
  backToTable: "返回牌桌",
  invalidLink: "链接已过期或已被使用。请在拥有座位的设备上重新生成。",
  guestLosesSeat: "此浏览器正以游客 {name} 的身份坐在牌桌 {roomCode}。继续将失去该座位和筹码。",
  guestLosesHands: "此浏览器当前是游客 {name}。继续将无法再查看该游客的历史手牌。",
  accountLosesSeat: "此浏览器将退出账号 {name}，该账号在牌桌 {roomCode} 有座位。",
  accountSignsOut: "此浏览器将退出账号 {name}。",
};

export default {
  warning: "你正以游客身份坐在牌桌 {roomCode}。继续操作将失去该座位和筹码；注册账号则可以保留。",
};

export default {
  title: "锦标赛时钟",
  lobby: "锦标赛大厅",
  offline: "与服务器的连接已断开",
  ante: "大盲前注 {amount, number}",
  nextLevel: "下一级：{blinds}",
};

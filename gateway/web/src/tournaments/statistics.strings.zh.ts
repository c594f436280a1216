export default {
  playersLeft: "剩余玩家",
  entrants: "参赛人数",
  reentryCount: "{count, number} 次重新参赛",
  startStack: "起始筹码",
  averageStack: "平均筹码",
  bigBlindCount: "{count, number} 个大盲",
  nextBreak: "距下次休息",
  prizePool: "奖池",
  paidPlaces: "前 {count, number} 名有奖",
  duration: "时长",
};

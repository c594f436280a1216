export default {
  seconds: "{count, number} 秒",
  minutes: "{count, number} 分钟",
  stack: "{amount} {count, plural, other {筹码}}",
  buyInRange: "买入 {min}–{max}",
  blinds: "盲注 {blinds}",
  actionTimeout: "行动时间 {duration}",
  rebuys: "可重新买入",
  blindLevel: "每 {duration}涨盲",
  houseRules: "{count, number} 项特殊规则",
};

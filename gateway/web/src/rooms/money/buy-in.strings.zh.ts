export default {
  amount: "筹码（{min, number} 至 {max, number}）",
  slider: "数量",
  "submit.buyIn": "买入 {amount, number}",
  "submit.rebuy": "重新买入 {amount, number}",
  "submit.topUp": "补充 {amount, number}",
  joinHint: "如果你已参加过本局，将取回原有筹码，不会重新买入。",
  "hint.buyIn": "你将以这些筹码开始牌局。",
  "hint.rebuy": "重新买入会记入账单。",
  "hint.topUp": "筹码在下一手到账，总额不超过最大买入。",
  needsApproval: "需要房主同意。",
  topUpAccepted: "下一手将补充 {amount, number}。",
  unavailable: "现在不能再买入筹码",
};

export default {
  earlierGames: "以前的牌局",
  gameAt: "牌桌 {roomCode} 的牌局",
  finalStandings: "最终排名",
  olderHandsNote: "更早的手牌在菜单的“历史手牌”中。",
  loadErrorNote: "无法加载之前的手牌。请试试菜单中的“历史手牌”。",
};

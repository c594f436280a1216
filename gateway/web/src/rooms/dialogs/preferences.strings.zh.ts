export default {
  fourColours: "四色牌",
  sound: "轮到你时响铃",
  soundWhenMuted: "静音模式下也响铃",
  soundWhenMutedHint: "这会暂停手机正在播放的音乐。",
  vibration: "轮到你时振动",
  keepAwake: "保持屏幕常亮",
  shortcuts: "键盘快捷键",
  shortcutsHint: "F 弃牌，C 过牌或跟注，R 加注。M、H、P、A 分别选择最小、半池、满池和全下；↑ 和 ↓ 调整金额。",
};

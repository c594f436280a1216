import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  empty: "No hands to replay",
  table: "Replay",
  log: "Replay log",
  step: "Step",
  previousHand: "Previous hand",
  nextHand: "Next hand",
  toStart: "To the start",
  toEnd: "To the end",
  stepBack: "Step back",
  stepForward: "Step forward",
  pause: "Pause",
  play: "Play",
  speed: "Speed {speed, number}×",
});

import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  placeholderName: "Spectator",
  controls: "Your controls",
  watching: "You are watching",
  awaitingApproval: "Waiting for the host’s approval",
  hasSeat: "You cannot play your seat while you watch.",
  takeSeat: "Take a seat",
  backToSeat: "Back to your seat",
  noFreeSeat: "No free seat",
  cancelRequest: "Cancel request",
  standings: "Standings",
  tvView: "TV view",
  exitTvView: "Exit TV view",
  scanToPlay: "Scan to play",
  reconnecting: "Reconnecting…",
  "state.lobby": "The game has not started yet.",
  "state.paused": "The game is paused.",
  "state.awaitingPlayers": "Waiting for players.",
  "state.awaitingRebuy": "Waiting for a rebuy.",
  "state.ended": "The game is over.",
});

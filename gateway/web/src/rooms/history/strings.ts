import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  earlierGames: "Earlier games",
  gameAt: "Game at {roomCode}",
  finalStandings: "Final standings",
  olderHandsNote: "Older hands are under Past hands, in the menu.",
  loadErrorNote: "Earlier hands could not be loaded. Try Past hands, in the menu.",
});

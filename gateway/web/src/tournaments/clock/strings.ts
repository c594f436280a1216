import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  title: "Tournament clock",
  lobby: "Tournament lobby",
  offline: "No connection to the server",
  ante: "Big blind ante {amount, number}",
  nextLevel: "Next: {blinds}",
});

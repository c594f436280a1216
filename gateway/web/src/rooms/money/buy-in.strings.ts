import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  amount: "Chips, from {min, number} to {max, number}",
  slider: "Amount",
  "submit.buyIn": "Buy in for {amount, number}",
  "submit.rebuy": "Rebuy {amount, number}",
  "submit.topUp": "Add {amount, number}",
  joinHint: "If you have already played in this game, you get your old stack back instead.",
  "hint.buyIn": "You start the game with this stack.",
  "hint.rebuy": "A rebuy goes on the ledger.",
  "hint.topUp": "The chips are added for the next hand, up to the maximum buy-in.",
  needsApproval: "The host must approve it.",
  topUpAccepted: "Adding {amount, number} for the next hand.",
  unavailable: "You cannot buy more chips now",
});

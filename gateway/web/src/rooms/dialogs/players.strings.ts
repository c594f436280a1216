import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  host: "Host",
  actingHost: "Acting host",
  leaving: "Leaving",
  makeHost: "Make host",
  makeHostLabel: "Make host: {name}",
  remove: "Remove",
  removeLabel: "Remove {name}",
  "add.baseline": "Add Baseline",
  "add.montecarlo": "Add Monte Carlo",
  "add.solver": "Add Solver",
  botsHint:
    "Baseline follows simple rules. Monte Carlo weighs its chances against the price. Solver is the strongest, trained by self-play.",
  removeTitle: "Remove {name}?",
  removeAndEnd: "Remove and end game",
  removeBot: "Remove bot",
  removePlayer: "Remove player",
  botConsequence: "The bot loses its seat.",
  playerConsequence: "They lose their seat, and cannot return until you let them back.",
  chipsStay: "The chips stay on the ledger.",
  removed: "Removed",
  readmit: "Let back",
  readmitLabel: "Let back: {name}",
  readmitted: "{name} can join again.",
});

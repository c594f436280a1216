import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  "error.tournament_not_found": "No tournament has that code.",
  "error.not_director": "Only the tournament’s director can do that.",
  "error.not_entrant": "That player is not in the tournament.",
  "error.entrant_removed": "The director removed you from this tournament.",
  "error.registration_closed": "Registration has closed.",
  "error.tournament_full": "The tournament has no room for that many entrants.",
  "error.no_reentry": "You have no re-entry left.",
  "error.too_few_entrants": "A tournament needs at least two entrants.",
  "error.wrong_tournament_state": "That is no longer possible in this tournament.",
  "error.no_split": "The prizes cannot be split now.",
  "error.too_many_tournaments": "Too many tournaments are open. Finish or cancel one first.",
  "error.too_many_tables": "The server cannot open that many tables.",
  "field.name": "The name",
});

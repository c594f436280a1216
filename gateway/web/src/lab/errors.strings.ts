import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  "error.bot_not_found": "Your account has no such bot.",
  "error.table_not_found": "There is no such table.",
  "error.match_not_found": "There is no such match.",
  "error.too_many_bots":
    "An account may have at most {limit, plural, one {# bot} other {# bots}}. Delete one first.",
  "error.too_many_tables":
    "An account may open at most {limit, plural, one {# table} other {# tables}}. Close one first.",
  "error.lab_full":
    "The lab has its limit of {limit, plural, one {# table} other {# tables}}. Take a free seat at one of them.",
  "error.seat_taken": "That seat is taken.",
  "error.bot_seated": "That bot already has a seat. Release it first.",
  "error.account_seated": "Another bot of your account is at this table.",
  "error.match_in_progress": "A match is in play at the table. Stop it first.",
  "error.seat_empty": "A match needs two bots.",
  "error.bot_disconnected": "Both bots must be connected.",
  "error.conflict": "The table changed at the same moment. Try again.",
  "error.gone": "This match’s hands are no longer kept. Its result is.",
  "field.name": "The name",
  "field.strategy": "The strategy",
  "field.hands": "The number of hands",
});

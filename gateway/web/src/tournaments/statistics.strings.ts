import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  playersLeft: "Players left",
  entrants: "Entrants",
  reentryCount: "{count, plural, one {# re-entry} other {# re-entries}}",
  startStack: "Starting stack",
  averageStack: "Average stack",
  bigBlindCount: "{count, plural, one {# big blind} other {# big blinds}}",
  nextBreak: "Next break",
  prizePool: "Prize pool",
  paidPlaces: "{count, plural, one {# place} other {# places}} paid",
  duration: "Duration",
});

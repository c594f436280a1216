import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  signUp: "Create an account",
  signIn: "I have one",
  hand: "Hand",
  handNumber: "Hand {number, number}",
  handCount: "{count, plural, one {# hand} other {# hands}}",
  "chart.label": "Chips won by {name}, hand by hand",
  "chart.start": "Chips from hand {first, number} on, for {name}",
  "chart.oneHand": "Hand {first, number}: {net} for {name}",
  "chart.handRange": "Hands {first, number}–{last, number}: {net} for {name}",
  interval: "95% interval: {low} to {high} bb/100",
  notFound: "Not found",
  noPage: "There is no page at this address",
  home: "Home",
  retrying: "Trying again…",
  showMore: "Show more",
  versus: "vs",
  justNow: "just now",
});

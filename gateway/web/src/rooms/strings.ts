import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  pageTitle: "Home game · Felt",
  tableTitle: "Table {roomCode} · Felt",
  turnTitle: "● Your turn · Felt",
  turnAnnouncement:
    "Your turn. {callAmount, plural, =0 {You may check} one {# to call} other {# to call}}. The pot is {pot, number}. You hold {cards}.",
  timeWarning: "{count, plural, one {# second} other {# seconds}} left.",
  turnOver: "That turn has already passed.",
  storageUnavailable:
    "The server cannot save the game just now. Nothing is lost, and play resumes by itself.",
  inviteAgain: "The old table had closed, so invite the others again.",
  seatChanged: "You moved to seat {seat, number}.",
  seatReleased: "Your seat at table {roomCode} was given up while you were away.",
  seatTransferred: "Your seat has moved to your other device.",
  tableFull: "Table {roomCode} is full. Try again when someone leaves.",
  tableClosed: "The table was closed.",
  removed: "The host removed you from table {roomCode}. You can return once the host lets you back.",
  spectatorsTurnedOff: "The host has turned spectators off.",
  joinDeclined: "The host declined your request for a seat.",
  chipsApproved: "The host approved your chips.",
  chipsDeclined: "The host declined your request for chips.",
});

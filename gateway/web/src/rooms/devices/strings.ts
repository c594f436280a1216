import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  linkCaption:
    "Open this on your other device. It works once, within {minutes, plural, one {# minute} other {# minutes}}. Whoever opens it gets your seat and sees your cards, so keep it private.",
  expired: "The link has expired",
  newLink: "Create a new link",
  title: "Continue on this device",
  explanation: "You will play here as {name} at table {roomCode}. The other device will be signed out.",
  confirm: "Move my seat here",
  confirmWithLoss: "Move my seat here anyway",
  cancel: "Cancel",
  sameDevice: "This link is for your other device. You already have the seat in this browser.",
  backToTable: "Back to the table",
  invalidLink:
    "This link has expired or was already used. Create a new one on the device that has your seat.",
  guestLosesSeat:
    "This browser has a seat at table {roomCode} as the guest {name}. If you continue, that seat and its chips are lost.",
  guestLosesHands: "This browser is the guest {name}. If you continue, that guest’s past hands are lost.",
  accountLosesSeat:
    "This browser will be signed out of the account {name}, which has a seat at table {roomCode}.",
  accountSignsOut: "This browser will be signed out of the account {name}.",
});

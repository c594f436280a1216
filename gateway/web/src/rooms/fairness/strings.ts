import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  "status.pending": "No hand checked yet",
  "status.verified": "Verified",
  "status.unverified": "Not verified",
  "status.failed": "Check failed",
  mark: "Fair deal: {status}",
  hand: "Hand {handNumber}",
  handAtTable: "Hand {handNumber} at table {roomCode}",
  "banner.verified": "Hand {handNumber} is verified.",
  "banner.unverified": "Hand {handNumber} is not verified.",
  "banner.failed": "Hand {handNumber} failed the fairness check.",
  withheld:
    "{names} did not finish the shuffle. A lost connection does that, but it is also a way to choose between two deals.",
  seat: "Seat {seat, number}",
  "unverified.notCommitted": "The deck was shuffled without this page, which had just joined or was offline.",
  "unverified.otherDevice":
    "Your part of the shuffle did not come from this page. That happens once after you change device or tab.",
  "unverified.lateSecret":
    "The server dealt without your part of the shuffle. A slow connection does that; be wary if it keeps happening.",
  "unverified.notObserved": "This page was offline for the whole hand, so it saw no cards to compare.",
  "unverified.noProof": "The server has not supplied the proof. This page will ask again.",
  "failed.invalidProof": "The server’s proof is false: it does not match the sealed deck.",
  "failed.wrongCard": "You were shown a card that the shuffle did not put there: {card}.",
  "failed.repeatedCard": "The same card was dealt twice: {card}.",
  "failed.wrongSeats": "The server changed who was dealt in after it had sealed the deck.",
  "failed.secondDeck": "The server used a second deck for the same hand.",
  "failed.reusedSecret":
    "The server reused your random number from an earlier hand, so it knew the order in advance.",
  "failed.droppedSecret": "The server received your part of the shuffle in time, and dealt without it.",
  "failed.skipped": "The server sealed a deck for this hand and never dealt it.",
  "failed.void": "The server cancelled this hand after the deal, or has no record of it.",
  alarmTitle: "This deal failed its check",
  alarmAdvice:
    "The server is faulty or someone has tampered with it. Stop playing, tell the others, and save the evidence before you settle up.",
  saveEvidence: "Save the evidence",
  acknowledge: "I understand",
  details: "Details",
  dismiss: "Dismiss",
  method:
    "Before each hand the server seals a deck. Each player’s device then adds a random number that reshuffles it. Afterwards, your device checks every card you saw.",
  provedTitle: "What “verified” proves",
  proved:
    "Nobody, not even the host, chose the cards or changed them during the hand. Folded cards stay secret.",
  notProvedTitle: "What it does not prove",
  notProved:
    "The server sees every card, so whoever runs it could look. This page comes from that server too. For an independent check, download a hand and run <code>felt verify</code> on it.",
  summary: "Verified on this device: {verifiedCount, number} of {handCount, number}",
  download: "Download the proof of hand {handNumber}",
});

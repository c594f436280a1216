import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  all: "All",
  allHands: "All hands",
  downloadHand: "Download as PHH",
  downloadAll: "Download all (PHH)",
  downloadPokerStars: "Download for trackers (PokerStars)",
  auditing: "Auditing…",
  notAudited: "Not audited: {error}",
  auditPassed: "Audit passed",
  auditFailed: "Audit failed in {file}, step {seq, number}: {details}",
  auditHint: "The server deals the hand again from its seed and compares every step.",
  emptyTitle: "No hands yet",
  emptyText: "A hand you were dealt appears here once it has ended.",
  showOlder: "Show older hands",
  hand: "Hand",
  void: "Void: all chips went back",
  damaged: "Its record is damaged",
});

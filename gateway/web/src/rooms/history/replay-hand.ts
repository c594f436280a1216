import type { Step } from "../../hand/steps";
import type { ReplayHand } from "../../replay/frames";
import type { HandEventPage, PastHand } from "../../wire/hands";
import { buildActionStep, buildForcedBetSteps, buildSettlementSteps, formatHandTitle } from "../match/steps";

type HandEvent = HandEventPage["events"][number];

/** Converts a journal hand and its `events` to a ReplayHand. */
export function buildReplayHand(hand: PastHand, events: HandEvent[]): ReplayHand {
  const seats = hand.participants.map(({ seatId, displayName, isBot, stack, holeCards }) => ({
    id: seatId,
    name: displayName,
    isBot,
    stack,
    cards: holeCards ?? [null, null],
  }));
  const isAction = ({ eventType }: HandEvent) => eventType === "actionApplied" || eventType === "autoAction";
  const isStreet = ({ eventType }: HandEvent) => eventType === "streetAdvanced";
  const bettingEnd = events.findLastIndex(isAction) + 1;

  const betting = events.slice(0, bettingEnd).flatMap((event): Step[] => {
    const { seatId = 0, action = "fold", amount = 0, allIn = false, reason, after, sidePots } = event;
    if (isAction(event)) return [buildActionStep({ seatId, action, amount, allIn, reason })];
    return isStreet(event)
      ? [{ kind: "board", cards: after.community, pots: sidePots.map((pot) => pot.amount) }]
      : [];
  });
  const runOut = events
    .slice(bettingEnd)
    .filter(isStreet)
    .map((event) => event.after.community);

  return {
    key: hand.handId,
    title: formatHandTitle(hand),
    buttonSeat: hand.buttonSeatId,
    seats,
    steps: [
      ...buildForcedBetSteps(hand, seats),
      ...betting,
      ...buildSettlementSteps(runOut, hand.settlement ?? { potsDistributed: [] }),
    ],
  };
}

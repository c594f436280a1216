import { formatHandNumber } from "../dash/format";
import { buildHeadsUpAward } from "../hand/heads-up";
import type { ActionStep, Step } from "../hand/steps";
import type { ReplayHand } from "../replay/frames";
import { formatChips } from "../ui/format";
import type { Act, Deal, Event, Payout } from "../wire/arena-match";
import { formatAutoReason } from "./format";

const SEATS = [0, 1] as const;

/** Converts a match's `events` to replayer hands. Both seats' hole cards are visible from the deal. */
export function buildReplayHands(events: Event[], names: [string, string]): ReplayHand[] {
  const hands: ReplayHand[] = [];
  for (const event of events) {
    // `Event` has optional fields for all event types; those of `event.type` are always set.
    if (event.type === "deal") hands.push(buildHandFromDeal(event.hand, event as Deal, names));
    else hands.at(-1)?.steps.push(convertEventToStep(event));
  }
  return hands;
}

function buildHandFromDeal(handNumber: number, deal: Deal, names: [string, string]): ReplayHand {
  const [smallBlindSeat, bigBlindSeat] = deal.button === 0 ? SEATS : ([1, 0] as const);
  return {
    key: String(handNumber),
    title: `${formatHandNumber(handNumber)} · ${formatChips(deal.smallBlind)}/${formatChips(deal.bigBlind)}`,
    buttonSeat: deal.button,
    seats: SEATS.map((id) => ({ id, name: names[id], stack: deal.stacks[id], cards: deal.cards[id] })),
    steps: [
      { kind: "post", seat: smallBlindSeat, blind: "small", to: deal.posted[smallBlindSeat] },
      { kind: "post", seat: bigBlindSeat, blind: "big", to: deal.posted[bigBlindSeat] },
    ],
  };
}

function convertEventToStep(event: Event): Step {
  if (event.type === "board") return { kind: "board", cards: event.board ?? [] };
  if (event.type === "action") {
    const { seat, action, to, allIn, autoReason, speech } = event as Act;
    const auto = autoReason && formatAutoReason(autoReason);
    return { kind: "action", seat, action: action as ActionStep["action"], to, allIn, auto, speech };
  }
  const { winner, pot, showing, bestFive } = event as Payout;
  const shown = showing?.map((_, seat) => ({ seat, bestFive: bestFive?.[seat] }));
  return { ...buildHeadsUpAward(pot, winner), shown };
}

import { formatHandNumber } from "../dash/format";
import { buildHeadsUpAward } from "../hand/heads-up";
import type { Step } from "../hand/steps";
import type { ReplayHand } from "../replay/frames";
import { type LiveHand, type MatchReport, type PlayedHand, StartStack } from "../wire/lab";
import { t } from "./strings";

const BOARD_SIZES: Record<string, number> = { flop: 3, turn: 4, river: 5 };

const buildHandKey = (match: MatchReport, hand: { hand: number }) => `${match.matchId} ${hand.hand}`;

/** Converts a finished or live lab hand to a ReplayHand. */
export function buildReplayHand(match: MatchReport, hand: PlayedHand | LiveHand): ReplayHand {
  const steps: Step[] = [];
  let dealtCardCount = 0;
  let bets = [0, 0];
  // Each seat's contribution on previous streets, which is equal for both seats.
  let previousStreetsTotal = 0;
  const dealBoardCards = (size: number) => {
    while (dealtCardCount < size) {
      dealtCardCount = Math.max(3, dealtCardCount + 1);
      steps.push({ kind: "board", cards: hand.board.slice(0, dealtCardCount) });
      previousStreetsTotal += Math.max(...bets);
      bets = [0, 0];
    }
  };

  for (const { street, seat, kind, amount, timeout } of hand.history) {
    dealBoardCards(BOARD_SIZES[street] ?? 0);
    // For "raise_to", `amount` is the street total; for other kinds it is the increment.
    const to = kind === "raise_to" ? amount : (bets[seat] ?? 0) + amount;
    bets[seat] = to;
    if (kind === "small_blind" || kind === "big_blind") {
      steps.push({ kind: "post", seat, to, blind: kind === "small_blind" ? "small" : "big" });
    } else {
      const action = kind === "raise_to" ? "raise" : kind;
      steps.push({
        kind: "action",
        seat,
        action,
        to,
        allIn: previousStreetsTotal + to === StartStack,
        auto: timeout ? t("timeout") : undefined,
      });
    }
  }

  const finishedHand = "net" in hand ? hand : undefined;
  if (finishedHand?.reveals.length) steps.push({ kind: "reveal", hands: finishedHand.reveals });
  dealBoardCards(hand.board.length);
  if (finishedHand) {
    const winner = finishedHand.net.findIndex((net) => net > 0);
    steps.push({
      ...buildHeadsUpAward(finishedHand.pot, winner < 0 ? null : winner),
      shown: finishedHand.reveals,
    });
  }
  const seats = match.bots.map(({ name }, id) => ({
    id,
    name,
    isBot: true,
    stack: StartStack,
    cards: finishedHand?.own?.seat === id ? finishedHand.own.cards : [null, null],
  }));
  return {
    key: buildHandKey(match, hand),
    title: formatHandNumber(hand.hand),
    buttonSeat: hand.button,
    seats,
    steps,
  };
}

import type { ActionStep, AwardStep, BoardStep, PostStep, SeatAmount, Step } from "../../hand/steps";
import type { SeatView } from "../../table/view";
import type * as wire from "../../wire/rooms";
import type { GameEvent } from "../net/messages";
import { t } from "./strings";

/** The fields that `handStarted` and a stored hand have in common. */
type Deal = Omit<wire.HandStarted, "deckSeedHash" | "secrets"> & { deadSmallBlind?: boolean };

export const formatHandTitle = ({ handNumber, smallBlind, bigBlind }: Deal): string =>
  t("handTitle", { number: handNumber, smallBlind, bigBlind });

const convertSeatAmount = ({ seatId, amount }: wire.SeatAmount): SeatAmount => ({ seat: seatId, amount });

export const getAnte = (deal: Deal, seatId: number): number =>
  deal.antes?.find((ante) => ante.seatId === seatId)?.amount ?? 0;

/**
 * Returns the steps for the antes, dead positions, blinds, entry posts and straddle of `deal`. `seats` have their
 * stacks from before the deal, which cap each post.
 */
export function buildForcedBetSteps(deal: Deal, seats: SeatView[]): Step[] {
  const antes: Step[] = deal.antes
    ? [{ kind: "ante", antes: deal.antes.map(convertSeatAmount), isBombPot: deal.bombPot }]
    : [];
  if (deal.bombPot) return antes;

  const findSeat = (seatId: number) => seats.find((seat) => seat.id === seatId);
  const totals = new Map<number, number>();
  const buildPostSteps = (blind: PostStep["blind"], seatId: number, amount: number): Step[] => {
    const available = (findSeat(seatId)?.stack ?? 0) - getAnte(deal, seatId);
    const to = Math.min((totals.get(seatId) ?? 0) + amount, available);
    totals.set(seatId, to);
    return to > 0 ? [{ kind: "post", blind, seat: seatId, to }] : [];
  };
  const buttonSeat = findSeat(deal.buttonSeatId);
  return [
    ...(!buttonSeat || buttonSeat.dimmed ? [{ kind: "dead", position: "button" } as const] : []),
    ...antes,
    ...(deal.smallBlindSeatId === null || deal.deadSmallBlind
      ? [{ kind: "dead", position: "smallBlind" } as const]
      : buildPostSteps("small", deal.smallBlindSeatId, deal.smallBlind)),
    ...buildPostSteps("big", deal.bigBlindSeatId, deal.bigBlind),
    ...(deal.posts ?? []).flatMap(({ seatId, amount }) => buildPostSteps("entry", seatId, amount)),
    ...(deal.straddle ? buildPostSteps("straddle", deal.straddle.seatId, deal.straddle.amount) : []),
  ];
}

export function buildActionStep({ seatId, action, amount, allIn, reason }: wire.ActionApplied): ActionStep {
  // Events report an all-in as "call" or "raise"; "allin" is handled only because ActionName includes it.
  const actionName = action === "allin" ? "raise" : action;
  return {
    kind: "action",
    seat: seatId,
    action: actionName,
    to: amount,
    allIn,
    auto: reason && t(`auto.${reason}`),
  };
}

/** The fields that the `showdown` and `settlement` events and a stored hand's settlement have in common. */
interface HandResult
  extends Pick<wire.Settlement, "potsDistributed" | "boards">,
    Pick<wire.Showdown, "equities"> {
  reveals?: (Pick<wire.Reveal, "seatId" | "cards"> & Partial<wire.Reveal>)[];
}

const BOARD_SIZES: Record<string, number> = { preflop: 0, flop: 3, turn: 4, river: 5 };

/**
 * Returns the steps after the last action: the reveal, then the remaining streets and the award of each board.
 * `runOut` holds the first board after each of those streets.
 */
export function buildSettlementSteps(runOut: string[][], result: HandResult): Step[] {
  const { potsDistributed, boards, reveals = [] } = result;
  const sizes = runOut.map((cards) => cards.length);
  const [firstSize = 0] = sizes;
  const sizeAtAllIn = firstSize > 3 ? firstSize - 1 : 0;

  const findEquities = (boardIndex: number, size: number) =>
    result.equities
      ?.find(({ board, street }) => board === boardIndex && BOARD_SIZES[street] === size)
      ?.seats.map(({ seatId, equity }) => ({ seat: seatId, equity }));
  const buildBoardStep = (cards: string[], boardIndex: number): BoardStep => ({
    kind: "board",
    cards,
    boardIndex,
    equities: findEquities(boardIndex, cards.length),
  });
  const buildAwardStep = (boardIndex?: number): AwardStep => ({
    kind: "award",
    boardIndex,
    pots: potsDistributed
      .filter(({ board }) => board === boardIndex)
      .map(({ amount, winners }) => ({ amount, winners: winners.map(convertSeatAmount) })),
    shown: reveals.map((shown) => ({
      seat: shown.seatId,
      bestFive: boardIndex ? shown.secondBestFive : shown.bestFive,
    })),
  });

  const pots: number[] = [];
  for (const [index, { amount, pot = index }] of potsDistributed.entries())
    pots[pot] = (pots[pot] ?? 0) + amount;
  const hands = reveals.map(({ seatId, cards }) => ({ seat: seatId, cards }));
  const secondBoard = boards?.[1];
  // When betting is complete, hole cards are revealed before the board is run out.
  const steps: Step[] =
    hands.length > 0
      ? [
          {
            kind: "reveal",
            hands,
            pots,
            equities: findEquities(0, sizeAtAllIn),
            isRunTwice: Boolean(secondBoard),
          },
        ]
      : [];
  steps.push(...runOut.map((cards) => buildBoardStep(cards, 0)));
  if (!secondBoard) return [...steps, buildAwardStep()];
  const secondRunOut = [sizeAtAllIn, ...sizes].map((size) => buildBoardStep(secondBoard.slice(0, size), 1));
  return [...steps, buildAwardStep(0), ...secondRunOut, buildAwardStep(1)];
}

/** Converts `events`, which must belong to one hand, to steps. */
export function convertEventsToSteps(events: GameEvent[]): Step[] {
  const steps: Step[] = [];
  let boards: string[][] = [];
  let showdown: wire.Showdown | undefined;
  const dealBoards = () => steps.push(...boards.splice(0).map((cards): Step => ({ kind: "board", cards })));

  for (const event of events) {
    if (event.eventType === "actionApplied" || event.eventType === "autoAction") {
      dealBoards();
      steps.push(buildActionStep(event.payload));
    } else if (event.eventType === "streetAdvanced") {
      boards.push(event.payload.community);
    } else if (event.eventType === "showdown") {
      showdown = event.payload;
    } else if (event.eventType === "settlement") {
      steps.push(...buildSettlementSteps(boards, { ...showdown, ...event.payload }));
      boards = [];
    } else if (event.eventType === "cardsShown") {
      steps.push({ kind: "show", seat: event.payload.seatId, cards: event.payload.cards });
    }
  }
  dealBoards();
  return steps;
}

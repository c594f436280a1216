// The reducer that applies a Step to a TableView. It contains no game rules: all amounts come from the server.
import { formatHandCategory } from "../i18n/hand-names";
import type { SeatView, TableView, Tag } from "../table/view";
import type {
  ActionStep,
  AnteStep,
  AwardStep,
  BoardStep,
  Equities,
  RevealStep,
  ShowStep,
  Step,
} from "./steps";
import { t } from "./strings";
import { findShownHand, listWinners } from "./winners";

export const ALL_IN: Tag = { text: t("tag.allIn"), tone: "warn" };
export const FOLDED: Tag = { text: t("tag.fold") };

export function applyStep(view: TableView, step: Step): TableView {
  switch (step.kind) {
    case "ante":
      return applyAntes(view, step);
    case "post":
      return commitChips(view, step.seat, step.to, { tag: { text: t(`tag.${step.blind}`) } });
    case "dead":
      return view;
    case "action": {
      const change = { tag: buildActionTag(view, step), speech: step.speech };
      return commitChips(
        view,
        step.seat,
        step.to,
        step.action === "fold" ? { ...change, ...buildFoldedState(view, step.seat) } : change,
      );
    }
    case "board":
      return applyBoard(collectBets(view, step.pots), step);
    case "reveal":
      return applyReveal(collectBets(view, step.pots), step);
    case "award":
      return applyAward(collectBets(view), step);
    case "show":
      return applyShow(view, step);
  }
}

/**
 * Returns the action's display name: "bet" if no seat has bet on this street, otherwise "raise". Other actions are
 * unchanged.
 */
export function resolveActionName(view: TableView, { action }: ActionStep): ActionStep["action"] {
  if (action !== "raise" && action !== "bet") return action;
  return view.seats.some((seat) => seat.bet) ? "raise" : "bet";
}

function buildActionTag(view: TableView, step: ActionStep): Tag {
  const actionName = resolveActionName(view, step);
  if (step.auto) return { text: t(`autoTag.${step.allIn ? "allIn" : actionName}`), tone: "warn" };
  if (step.allIn) return ALL_IN;
  const text = t(`tag.${actionName}`);
  return actionName === "bet" || actionName === "raise" ? { text, tone: "strong" } : { text };
}

/** Dims seat `id` and removes its face-down cards. Face-up cards remain. */
function buildFoldedState(view: TableView, id: number): Partial<SeatView> {
  const cards = view.seats.find((seat) => seat.id === id)?.cards;
  return { dimmed: true, cards: cards?.filter((card) => card !== null) };
}

function updateSeats(view: TableView, change: (seat: SeatView) => Partial<SeatView>): TableView {
  return { ...view, seats: view.seats.map((seat) => ({ ...seat, ...change(seat) })) };
}

function commitChips(view: TableView, id: number, to: number, change: Partial<SeatView>): TableView {
  const added = Math.max(0, to - (view.seats.find((seat) => seat.id === id)?.bet ?? 0));
  return updateSeats({ ...view, pot: view.pot + added }, (seat) =>
    seat.id === id ? { ...change, stack: seat.stack - added, bet: (seat.bet ?? 0) + added } : {},
  );
}

/** Ends a street: returns the uncalled part of the highest bet and moves the remaining bets into the pot. */
function collectBets(view: TableView, pots?: number[]): TableView {
  const [highestBet = 0, secondHighestBet = 0] = view.seats
    .map((seat) => seat.bet ?? 0)
    .sort((a, b) => b - a);
  const uncalled = highestBet - secondHighestBet;
  const collected = {
    ...view,
    pot: view.pot - uncalled,
    pots: pots?.map((amount) => ({ amount })) ?? view.pots,
  };
  return updateSeats(collected, (seat) => {
    const stack = seat.stack + (seat.bet === highestBet ? uncalled : 0);
    if (seat.dimmed) return { stack, bet: 0 };
    return { stack, bet: 0, tag: stack === 0 ? ALL_IN : undefined };
  });
}

function applyAntes(view: TableView, { antes, isBombPot }: AnteStep): TableView {
  const pot = antes.reduce((sum, ante) => sum + ante.amount, view.pot);
  return updateSeats({ ...view, pot, isBombPot }, ({ id, stack }) => {
    const amount = antes.find((ante) => ante.seat === id)?.amount;
    return amount ? { stack: stack - amount, tag: amount === stack ? ALL_IN : { text: t("tag.ante") } } : {};
  });
}

const setEquities = (view: TableView, equities?: Equities): TableView =>
  updateSeats(view, ({ id }) => ({ equity: equities?.find(({ seat }) => seat === id)?.equity }));

function applyBoard(view: TableView, { cards, boardIndex, equities }: BoardStep): TableView {
  const boards = boardIndex ? { secondBoard: cards } : { board: cards };
  return setEquities({ ...view, ...boards, highlight: undefined }, equities);
}

function applyReveal(view: TableView, { hands, equities, isRunTwice }: RevealStep): TableView {
  const secondBoard = isRunTwice ? view.board : undefined;
  return updateSeats(setEquities({ ...view, secondBoard }, equities), ({ id }) => {
    const cards = hands.find((hand) => hand.seat === id)?.cards;
    return cards ? { cards, shownCards: cards } : {};
  });
}

function applyShow(view: TableView, step: ShowStep): TableView {
  return updateSeats(view, ({ id, cards = [], shownCards = [] }) => {
    if (id !== step.seat) return {};
    const [first = null, second = null] = new Set([...cards, ...step.cards].filter((card) => card !== null));
    return {
      cards: [first, second],
      shownCards: [...shownCards, ...step.cards],
      tag: { text: t("tag.shows"), tone: "good" },
    };
  });
}

function applyAward(view: TableView, award: AwardStep): TableView {
  const { boardIndex } = award;
  const winners = listWinners(view, award);
  const board = (boardIndex ? view.secondBoard : view.board) ?? [];
  // Board cards are highlighted only for the main pot's winners; for a side pot's winner, only the hole cards are.
  const highlight = winners.flatMap(({ seat, bestFive = [] }) =>
    award.pots[0]?.winners.some((winner) => winner.seat === seat)
      ? bestFive
      : bestFive.filter((card) => !board.includes(card)),
  );
  const boardHighlights = [...(view.boardHighlights ?? []), highlight];
  const pots = [...((boardIndex && view.pots) || []), ...award.pots.map((pot) => ({ ...pot, boardIndex }))];
  // After the first of two boards, the second board's halves remain in the pot.
  const pot = boardIndex === 0 ? winners.reduce((rest, winner) => rest - winner.amount, view.pot) : 0;
  return updateSeats({ ...view, pot, pots, boardHighlights, highlight: boardHighlights.flat() }, (seat) => {
    const wonAmount = winners.find((winner) => winner.seat === seat.id)?.amount ?? 0;
    const hand = findShownHand(view, award, seat.id);
    return {
      stack: seat.stack + wonAmount,
      equity: undefined,
      tag: hand ? { text: formatHandCategory(hand.cards), tone: wonAmount ? "strong" : undefined } : seat.tag,
    };
  });
}

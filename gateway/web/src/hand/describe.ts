// Converts steps to text for the hand log and for screen readers.
import { formatHandName } from "../i18n/hand-names";
import { formatCardName } from "../table/cards";
import { formatEquity } from "../table/equity";
import { formatBoardName, formatPotName, getSeatName } from "../table/names";
import type { TableView } from "../table/view";
import { isolateBidi } from "../ui/format";
import { resolveActionName } from "./apply-step";
import type { ActionStep, AnteStep, AwardStep, BoardStep, Equities, Step } from "./steps";
import { t } from "./strings";
import { findShownHand } from "./winners";

export interface LogLine {
  text: string;
  cards?: string[];
  kind?: "heading" | "street" | "win" | "auto" | "speech" | "note";
}

const formatName = (view: TableView, seat: number) => isolateBidi(getSeatName(view, seat));

/** Returns the log lines for `step`. `view` is the table state before the step. */
export function describeStep(view: TableView, step: Step): LogLine[] {
  const describeShownCards = ({ seat, cards }: { seat: number; cards: string[] }): LogLine => ({
    text: t("shows", { name: formatName(view, seat) }),
    cards,
  });
  switch (step.kind) {
    case "ante":
      return describeAntes(view, step);
    case "post":
      return [{ text: t(`post.${step.blind}`, { name: formatName(view, step.seat), amount: step.to }) }];
    case "dead":
      return [{ text: t(`dead.${step.position}`), kind: "note" }];
    case "action":
      return describeAction(view, step);
    case "board":
      return describeBoard(view, step);
    case "reveal":
      return [
        ...step.hands.map(describeShownCards),
        ...(step.isRunTwice ? [buildNote(t("runTwice")), buildBoardHeading(0)] : []),
        ...describeEquities(view, step.equities),
      ];
    case "award":
      return describeAward(view, step);
    case "show":
      return [describeShownCards(step)];
  }
}

const buildNote = (text: string): LogLine => ({ text, kind: "note" });
const buildBoardHeading = (boardIndex: number): LogLine => ({
  text: formatBoardName(boardIndex),
  kind: "street",
});

/** Returns log lines that summarise `view`, for use after a gap in the events. */
export function buildResyncLines(view: TableView): LogLine[] {
  if (view.pot === 0) return [buildNote(t("resume"))];
  const seatLines = view.seats.flatMap(({ name, stack, bet = 0, dimmed }): LogLine[] => {
    if (dimmed) return [];
    const values = { name: isolateBidi(name), amount: bet };
    return [{ text: t(stack === 0 ? "isAllIn" : bet ? "hasBet" : "isInHand", values) }];
  });
  return [
    buildNote(t("resumeWithPot", { amount: view.pot })),
    ...(view.board.length > 0 ? describeBoard(view, { kind: "board", cards: view.board }) : []),
    ...seatLines,
  ];
}

/** Returns one line if all seats posted the same ante, and otherwise one line for each ante. */
function describeAntes(view: TableView, { antes, isBombPot }: AnteStep): LogLine[] {
  const amount = antes[0]?.amount ?? 0;
  const areEqual = antes.length > 1 && antes.every((ante) => ante.amount === amount);
  const texts = areEqual
    ? [t("equalAntes", { amount, total: amount * antes.length })]
    : antes.map((ante) => t("ante", { name: formatName(view, ante.seat), amount: ante.amount }));
  return [...(isBombPot ? [buildNote(t("bombPot"))] : []), ...texts.map((text) => ({ text }))];
}

function describeAction(view: TableView, step: ActionStep): LogLine[] {
  const previousBet = view.seats.find((seat) => seat.id === step.seat)?.bet ?? 0;
  const amount = step.action === "call" ? step.to - previousBet : step.to;
  let action = t(`action.${resolveActionName(view, step)}`, { name: formatName(view, step.seat), amount });
  if (step.allIn) action = t("allInAction", { action });
  const line: LogLine = step.auto
    ? { text: t("autoAction", { action, reason: step.auto }), kind: "auto" }
    : { text: action };
  return step.speech
    ? [line, { text: t("speech", { text: isolateBidi(step.speech) }), kind: "speech" }]
    : [line];
}

function describeBoard(view: TableView, { cards, boardIndex, equities }: BoardStep): LogLine[] {
  const startsSecondBoard = boardIndex === 1 && cards.length === view.secondBoard?.length;
  return [
    startsSecondBoard
      ? buildBoardHeading(1)
      : { text: t.find(`street.${cards.length}`) ?? "", cards, kind: "street" },
    // On the river the award states the result.
    ...(cards.length < 5 ? describeEquities(view, equities) : []),
  ];
}

function describeEquities(view: TableView, equities?: Equities): LogLine[] {
  const list = equities?.map(({ seat, equity }) => `${formatName(view, seat)} ${formatEquity(equity)}`);
  return list ? [buildNote(t("equities", { list: list.join(" · ") }))] : [];
}

function describeAward(view: TableView, award: AwardStep): LogLine[] {
  const potCount = award.pots.length;
  return award.pots.flatMap((pot, index) =>
    pot.winners.map(({ seat, amount }): LogLine => {
      const name = formatName(view, seat);
      if (pot.amount === 0) return { text: t("blindReturned", { name }), kind: "win" };
      const hand = findShownHand(view, award, seat);
      let win = t("wins", { name, amount });
      if (potCount > 1) win = t("winWithSource", { win, source: formatPotName(index, potCount) });
      if (hand) win = t("winWithHand", { win, hand: formatHandName(hand.cards) });
      return { text: win, cards: hand?.bestFive, kind: "win" };
    }),
  );
}

/** Formats a log line with its card names, for screen readers. */
export const formatAccessibleText = ({ text, cards = [] }: LogLine): string =>
  [text, ...cards.map(formatCardName)].join(", ");

import { InlineCards } from "../../table/Card";
import { formatHandNumber, formatWinRate } from "../format";
import { translateActions } from "./actions";
import { t } from "./strings";
import type { WorstHand } from "./types";

/** Lists the largest losses. Each expands to its cards and actions. */
export function WorstHands({ hands }: { hands: WorstHand[] }) {
  if (hands.length === 0) return null;
  return (
    <div class="stack tight">
      <h3>{t("worstHands")}</h3>
      {hands.map(({ hand, bigBlinds, position, cards, opponentCards, board, actions }) => (
        <details key={hand} class="report-hand small">
          <summary>
            {formatHandNumber(hand)} <InlineCards cards={cards} />{" "}
            <span class="bad">{t("bigBlinds", { amount: formatWinRate(bigBlinds) })}</span>
          </summary>
          <p>{t.find(`subset.${position}`)}</p>
          {board.length > 0 && <p>{t.rich("board", { cards: () => <InlineCards cards={board} /> })}</p>}
          {opponentCards.length > 0 && (
            <p>{t.rich("opponentCards", { cards: () => <InlineCards cards={opponentCards} /> })}</p>
          )}
          {actions.map((line) => (
            <p key={line}>{translateActions(line)}</p>
          ))}
        </details>
      ))}
    </div>
  );
}

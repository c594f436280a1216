import type { Winner } from "../../hand/winners";
import { InlineCards } from "../../table/Card";
import { formatBoardName, getSeatName } from "../../table/names";
import type { TableView } from "../../table/view";
import { joinClasses } from "../../ui/classes";
import { t } from "./strings";
import "./result.css";

/** The dock's limit. The table and the log list all winners. */
const MAX_VISIBLE_WINNERS = 3;

/** Returns at most MAX_VISIBLE_WINNERS of `winners`, with at least one for each board. */
function selectVisibleWinners(winners: Winner[]): Winner[] {
  const firstBoardWinners = winners
    .filter((winner) => winner.boardIndex === 0)
    .slice(0, MAX_VISIBLE_WINNERS - 1);
  return [...firstBoardWinners, ...winners.filter((winner) => winner.boardIndex !== 0)].slice(
    0,
    MAX_VISIBLE_WINNERS,
  );
}

/** Lists the hand's winners with their amounts and best five cards. */
export function Result({ winners, table }: { winners: Winner[]; table: TableView }) {
  return (
    <ul class={joinClasses("result plain", winners.length > 1 && "several")} aria-label={t("winners")}>
      {selectVisibleWinners(winners).map(({ seat, amount, boardIndex, handName, bestFive }) => (
        <li key={`${boardIndex}/${seat}`}>
          <strong>
            {t.rich(amount > 0 ? "wins" : "blindReturned", {
              amount,
              name: () => <bdi class="clip">{getSeatName(table, seat)}</bdi>,
              rest: (children) => <span>{children}</span>,
            })}
          </strong>
          <span class="muted clip">
            {boardIndex !== undefined && `${formatBoardName(boardIndex)} · `}
            {handName ?? t("othersFolded")}
          </span>
          {bestFive && <InlineCards cards={bestFive} />}
        </li>
      ))}
    </ul>
  );
}

import { joinClasses } from "../ui/classes";
import { formatChips, formatList, formatShortChips } from "../ui/format";
import { Chip } from "./Chips";
import { formatLabelChips } from "./compact-chips";
import { buildPositionStyle, type Geometry } from "./geometry";
import { formatBoardName, formatPotName, getSeatName } from "./names";
import { t } from "./strings";
import type { PotView, TableView } from "./view";

interface PotLabel extends PotView {
  name: string;
  shortName: string;
}

/** Returns one label for each pot, or, once a hand that is run twice is being paid, one for each paid board. */
function listPotLabels(pots: PotView[]): PotLabel[] {
  if (pots[0]?.boardIndex === undefined) {
    return pots.map((pot, index) => ({
      ...pot,
      name: formatPotName(index, pots.length),
      shortName: t(pots.length === 1 ? "pot" : index === 0 ? "mainPotShort" : "sidePotShort"),
    }));
  }
  return [...new Set(pots.map((pot) => pot.boardIndex ?? 0))].map((boardIndex) => {
    const halves = pots.filter((pot) => pot.boardIndex === boardIndex);
    const name = formatBoardName(boardIndex);
    const amount = halves.reduce((sum, pot) => sum + pot.amount, 0);
    return { name, shortName: name, amount, winners: halves.flatMap((pot) => pot.winners ?? []) };
  });
}

/** Renders the total above the board, and each pot with its winners below it. */
export function Pots({ view, geometry }: { view: TableView; geometry: Geometry }) {
  const labels = listPotLabels(view.pots ?? []).filter((pot) => pot.amount > 0);
  const isPaid = labels.some((pot) => pot.winners);
  const isByBoard = view.pots?.[0]?.boardIndex !== undefined;
  const perRow = isByBoard ? 2 : Math.ceil(labels.length / 2);
  // With three pots per row, the pot names are hidden to fit the winners' names. The order identifies each pot.
  const isCompact = isPaid && perRow > 2;

  return (
    <>
      {view.pot > 0 && (
        <p
          class={joinClasses("piece total", view.isBombPot && "bomb")}
          style={buildPositionStyle(geometry.pot)}
          title={formatChips(view.pot)}
        >
          <Chip amount={view.pot} />
          <span>{t(view.isBombPot ? "bombPot" : "pot")}</span> <b>{formatShortChips(view.pot)}</b>
        </p>
      )}
      {(isPaid || labels.length > 1) && (
        <ul
          class={joinClasses("piece pots plain", isByBoard && "by-board")}
          aria-label={t("pots")}
          style={{ ...buildPositionStyle(geometry.pots), "--per-row": perRow }}
        >
          {labels.map(({ name, shortName, amount, winners }, index) => (
            <li key={index} title={`${name}: ${formatChips(amount)}`}>
              <span class={isCompact ? "sr-only" : undefined}>{shortName}</span>{" "}
              <b>{formatLabelChips(amount)}</b>
              {winners && (
                <bdi class="clip">
                  <span class="sr-only">{t("wonBy")} </span>
                  {formatList(
                    [...new Set(winners.map(({ seat }) => seat))].map((id) => getSeatName(view, id)),
                  )}
                </bdi>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

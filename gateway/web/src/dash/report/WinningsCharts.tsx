import { formatSigned, getSignClass } from "../../ui/format";
import { formatHandCount } from "../format";
import { t } from "./strings";
import type { Report, Winnings } from "./types";

const SPLITS = ["byPosition", "byStreet", "byShowdown"] as const;

/** Charts the big blinds won in each split of the hands, on a shared scale. Each split sums to the total. */
export function WinningsCharts({ report }: { report: Report }) {
  const allAmounts = SPLITS.flatMap((split) => Object.values(report[split]).map((part) => part.bigBlinds));
  const axisLimit = Math.max(1, ...allAmounts.map(Math.abs));
  return (
    <div class="stack tight">
      <h3>{t("winnings")}</h3>
      <p class="small muted">
        {t("winningsNote", { total: formatSigned(Math.round(report.total.bigBlinds)) })}
      </p>
      <table class="report-chart">
        {SPLITS.map((split) => (
          <tbody key={split}>
            <tr>
              <th class="eyebrow" colSpan={3} scope="rowgroup">
                {t(`split.${split}`)}
              </th>
            </tr>
            {Object.entries(report[split]).map(([name, winnings]) => (
              <WinningsRow key={name} name={name} winnings={winnings} axisLimit={axisLimit} />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function WinningsRow({ name, winnings, axisLimit }: { name: string; winnings: Winnings; axisLimit: number }) {
  const bigBlinds = Math.round(winnings.bigBlinds);
  const width = (50 * Math.abs(bigBlinds)) / axisLimit;
  return (
    <tr>
      <th scope="row">
        {t.find(`subset.${name}`)} <span class="muted">{formatHandCount(winnings.hands)}</span>
      </th>
      <td class={getSignClass(bigBlinds)}>
        <div class="report-track signed">
          <span style={{ left: `${bigBlinds < 0 ? 50 - width : 50}%`, width: `${width}%` }} />
        </div>
      </td>
      <td class={getSignClass(bigBlinds)}>{formatSigned(bigBlinds)}</td>
    </tr>
  );
}

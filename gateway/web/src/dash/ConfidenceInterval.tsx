import { joinClasses } from "../ui/classes";
import { formatWinRate } from "./format";
import { t } from "./strings";
import "./chart.css";

/** Plots a win rate's 95% confidence interval. It is coloured only if `bounds` excludes zero. */
export function ConfidenceInterval({
  value,
  bounds: [low, high],
}: {
  value: number;
  bounds: [number, number];
}) {
  const axisLimit = 1.15 * Math.max(Math.abs(low), Math.abs(high), 1);
  const toPercent = (point: number) => 50 + (50 * point) / axisLimit;
  return (
    <div class="stack tight">
      <div class={joinClasses("interval", low > 0 && "good", high < 0 && "bad")} aria-hidden="true">
        <span style={{ left: `${toPercent(low)}%`, right: `${100 - toPercent(high)}%` }} />
        <i style={{ left: `${toPercent(value)}%` }} />
      </div>
      <p class="small muted">{t("interval", { low: formatWinRate(low), high: formatWinRate(high) })}</p>
    </div>
  );
}

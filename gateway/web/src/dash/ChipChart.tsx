import { Slider } from "../ui/fields";
import { formatSigned, isolateBidi } from "../ui/format";
import { Chart } from "./Chart";
import { t } from "./strings";

interface ChipChartProps {
  name: string;
  /** The player's net chips in each hand. */
  netChips: number[];
  /** The hand number of `netChips[0]` in the match. */
  firstHand?: number;
  hand: number;
  goToHand: (hand: number) => void;
}

/** Plots one player's cumulative net chips. The cursor is at `hand`, and selecting a point calls `goToHand`. */
export function ChipChart({ name, netChips, firstHand = 1, hand, goToHand }: ChipChartProps) {
  const totals = [0];
  for (const net of netChips) totals.push((totals.at(-1) ?? 0) + net);
  const formatCaption = (handCount: number) => {
    const values = { first: firstHand, name: isolateBidi(name), net: formatSigned(totals[handCount] ?? 0) };
    if (handCount === 0) return t("chart.start", values);
    return handCount === 1
      ? t("chart.oneHand", values)
      : t("chart.handRange", { ...values, last: firstHand + handCount - 1 });
  };
  return (
    <div>
      <Chart
        label={t("chart.label", { name })}
        values={totals}
        baseline={0}
        height={104}
        cursor={hand}
        formatCaption={formatCaption}
        onSelect={(index) => goToHand(Math.min(index, netChips.length - 1))}
      />
      {netChips.length > 1 && (
        <Slider
          label={t("hand")}
          value={hand}
          max={netChips.length - 1}
          valueText={t("handNumber", { number: firstHand + hand })}
          onChange={goToHand}
        />
      )}
    </div>
  );
}

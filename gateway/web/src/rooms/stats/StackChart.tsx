import { useState } from "preact/hooks";
import { Chart } from "../../dash/Chart";
import { Button } from "../../ui/Button";
import { formatChips, formatSigned } from "../../ui/format";
import type { HandStatistics } from "../../wire/hands";
import { t } from "./strings";
import type { ChartSample, ChartSeries } from "./types";

type Metric = keyof ChartSample;

const METRICS: Metric[] = ["stack", "net", "allInEquityNet"];
const COLORS = [
  "#e6c170",
  "#6cb6ff",
  "#f58fc0",
  "#7ddc9a",
  "#ff9d5c",
  "#b79cff",
  "#5fd9d2",
  "#f07068",
  "#c3d95a",
];

const getColor = (index: number) => COLORS[index % COLORS.length] ?? "";

/** Returns `metric` before the first hand, and then at each point of the chart. It is 0 until the player joins. */
function listValues({ firstIndex, startStack, samples }: ChartSeries, metric: Metric): number[] {
  const startValue = metric === "stack" ? startStack : 0;
  return [...Array<number>(firstIndex).fill(0), startValue, ...samples.map((sample) => sample[metric])];
}

/** Plots one metric for every player and highlights one player, initially `userId`. */
export function StackChart({
  statistics,
  userId,
  isRoom,
}: {
  statistics: HandStatistics;
  userId: string;
  isRoom: boolean;
}) {
  // Stacks in different rooms are unrelated.
  const metrics = METRICS.filter((metric) => isRoom || metric !== "stack");
  const [metric, setMetric] = useState<Metric>(isRoom ? "stack" : "net");
  const [selectedUserId, setSelectedUserId] = useState(userId);
  const { points, series } = statistics.chart;
  const selected = series.find((one) => one.userId === selectedUserId) ?? series[0];
  if (!selected) return null;
  const values = listValues(selected, metric);

  const formatCaption = (index: number) => {
    const amount = Math.round(values[index] ?? 0);
    const value = metric === "stack" ? formatChips(amount) : formatSigned(amount);
    const point = points[index - 1];
    return point ? t("afterHands", { count: point.handCount, value }) : t("atStart", { value });
  };

  return (
    <div class="stack tight">
      <fieldset class="row small" aria-label={t("chartMetric")}>
        {metrics.map((one) => (
          <Button key={one} small aria-pressed={one === metric} onClick={() => setMetric(one)}>
            {t(`metric.${one}`)}
          </Button>
        ))}
      </fieldset>
      <Chart
        label={t(`metric.${metric}`)}
        height={190}
        values={values}
        baseline={metric === "stack" ? selected.startStack : 0}
        comparisonLines={series.flatMap((one, index) =>
          one === selected ? [] : { values: listValues(one, metric), color: getColor(index) },
        )}
        formatCaption={formatCaption}
      />
      {series.length > 1 && (
        <fieldset class="row small statistics-legend" aria-label={t("players")}>
          {series.map((one, index) => (
            <Button
              key={one.userId}
              small
              tone="quiet"
              aria-pressed={one === selected}
              onClick={() => setSelectedUserId(one.userId)}
            >
              <i style={{ background: one === selected ? "var(--ink)" : getColor(index) }} />
              <bdi class="clip">
                {statistics.players.find((player) => player.userId === one.userId)?.displayName}
              </bdi>
            </Button>
          ))}
        </fieldset>
      )}
    </div>
  );
}

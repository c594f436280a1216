import { ConfidenceInterval } from "../dash/ConfidenceInterval";
import { Panel, Stat, Stats } from "../dash/components";
import { formatWinRate } from "../dash/format";
import type { Player } from "../wire/arena";
import { t } from "./strings";

export const formatBenchmark = (benchmark: Player["benchmark"]): string =>
  benchmark ? formatWinRate(benchmark.bbPer100) : "–";

/** The player's win rate against the solver. Renders nothing before the first published version. */
export function BenchmarkPanel({ player: { benchmark, codeVersion } }: { player: Player }) {
  if (codeVersion === 0) return null;
  return (
    <Panel title={t("benchmark.title")}>
      {benchmark && (
        <>
          <Stats>
            <Stat
              label={t("benchmark.winRate")}
              note={t("benchmark.sample", { version: benchmark.version, count: benchmark.hands })}
            >
              {formatBenchmark(benchmark)}
            </Stat>
          </Stats>
          <ConfidenceInterval value={benchmark.bbPer100} bounds={benchmark.ci95} />
        </>
      )}
      {benchmark?.version !== codeVersion && (
        <p class="small">{t("benchmark.pending", { version: codeVersion })}</p>
      )}
      <p class="small muted">{t("benchmark.method")}</p>
    </Panel>
  );
}

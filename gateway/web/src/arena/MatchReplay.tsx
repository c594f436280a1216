import { useMemo } from "preact/hooks";
import { ChipChart } from "../dash/ChipChart";
import { Replayer } from "../replay/Replayer";
import type { Replay } from "../wire/arena-match";
import { buildReplayHands } from "./replay-hands";
import { t } from "./strings";

/** The replayer with a chart of seat 0's net chips. */
export function MatchReplay({ replay, names }: { replay: Replay; names: [string, string] }) {
  const hands = useMemo(() => buildReplayHands(replay.events, names), [replay]);
  const netChips = useMemo(
    () => replay.events.flatMap((event) => (event.net ? [event.net[0]] : [])),
    [replay],
  );
  return (
    <Replayer
      hands={hands}
      heroSeat={0}
      renderChart={(hand, goToHand) => (
        <ChipChart name={names[0]} netChips={netChips} hand={hand} goToHand={goToHand} />
      )}
    />
  );
}

/** A strategy's printed output in a collapsed `<details>`. Renders nothing if `lines` is empty. */
export function PrintedLines({ lines }: { lines: string[] }) {
  return lines.length === 0 ? null : (
    <details class="more">
      <summary>{t("match.printedLines", { count: lines.length })}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <pre class="prints" tabIndex={0}>
        {lines.join("\n")}
      </pre>
    </details>
  );
}

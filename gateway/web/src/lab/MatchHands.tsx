import { useMemo, useRef } from "preact/hooks";
import { ChipChart } from "../dash/ChipChart";
import { StaleNotice } from "../dash/components";
import { usePoll } from "../dash/usePoll";
import { Replayer } from "../replay/Replayer";
import { Await, Empty } from "../ui/states";
import type { MatchReport, PlayedHand } from "../wire/lab";
import { fetchHands, REFRESH_MS } from "./api";
import { buildReplayHand } from "./replay-hand";
import { t } from "./strings";

export const REPLAYER_HAND_LIMIT = 200;

interface MatchHandsProps {
  match: MatchReport;
  /** The number of the first hand to load. To change it, remount the component. */
  firstNumber: number;
}

/** The replayer for up to REPLAYER_HAND_LIMIT hands. It appends hands as they finish, and keeps its position. */
export function MatchHands({ match, firstNumber }: MatchHandsProps) {
  const expectedCount = useRef(0);
  expectedCount.current = Math.min(REPLAYER_HAND_LIMIT, match.handsPlayed - firstNumber + 1);
  const cache = useRef<PlayedHand[]>([]);
  const page = usePoll(match.matchId, REFRESH_MS, async () => {
    const loaded = cache.current;
    const missingCount = expectedCount.current - loaded.length;
    if (missingCount > 0) {
      const hands = [
        ...loaded,
        ...(await fetchHands(match.matchId, firstNumber + loaded.length, missingCount)),
      ];
      if (hands.length > cache.current.length) cache.current = hands;
    }
    return cache.current;
  });
  return (
    <>
      <StaleNotice reason={page.staleReason} />
      <Await value={page}>
        {(hands) => <HandsReplayer match={match} firstNumber={firstNumber} hands={hands} />}
      </Await>
    </>
  );
}

function HandsReplayer({ match, firstNumber, hands }: MatchHandsProps & { hands: PlayedHand[] }) {
  const replayHands = useMemo(() => hands.map((hand) => buildReplayHand(match, hand)), [hands]);
  if (hands.length === 0)
    return match.endedAt && match.handsPlayed === 0 ? (
      <Empty title={t("match.noHands")} />
    ) : (
      <Empty title={t("match.noHandsYet")}>{t("match.noHandsHint")}</Empty>
    );
  const heroSeat = (hands[0]?.own?.seat ?? Number(match.bots[0].house)) === 1 ? 1 : 0;
  return (
    <Replayer
      hands={replayHands}
      heroSeat={heroSeat}
      renderChart={(hand, goToHand) => (
        <ChipChart
          name={match.bots[heroSeat].name}
          netChips={hands.map(({ net }) => net[heroSeat])}
          firstHand={firstNumber}
          hand={hand}
          goToHand={goToHand}
        />
      )}
    />
  );
}

import { useEffect, useRef, useState } from "preact/hooks";
import { callApi } from "../../shell/api";
import { Await, Empty } from "../../ui/states";
import { useLoad } from "../../ui/useLoad";
import type { HandStatistics, PastHand } from "../../wire/hands";
import { HandReview } from "../history/HandReview";
import { BiggestPots } from "./BiggestPots";
import { Definitions, PlayerList } from "./PlayerList";
import { StackChart } from "./StackChart";
import { t } from "./strings";
import "./stats.css";

interface StatisticsProps {
  userId: string;
  /**
   * Undefined for the user's hands in all rooms. Hands after `maxHandNumber` are excluded, because the server
   * counts an all-in before its run-out animation has finished.
   */
  room?: { id: string; maxHandNumber: number };
}

export function Statistics({ userId, room }: StatisticsProps) {
  const path = room
    ? `/api/poker/room/${room.id}/stats?before=${room.maxHandNumber + 1}`
    : "/api/poker/stats";
  // The key omits `maxHandNumber`, so that the current data stays visible during a reload.
  const statistics = useLoad(room?.id ?? userId, () => callApi<HandStatistics>("GET", path));
  const loadedPath = useRef(path);
  useEffect(() => {
    if (loadedPath.current !== path) statistics.reload();
    loadedPath.current = path;
  }, [path]);
  const [selectedHandId, setSelectedHandId] = useState<string>();

  if (selectedHandId)
    return <PotReplay handId={selectedHandId} userId={userId} onBack={() => setSelectedHandId(undefined)} />;
  return (
    <Await value={statistics}>
      {(data) =>
        data.handCount === 0 ? (
          <Empty title={t("emptyTitle")}>{t("emptyText")}</Empty>
        ) : (
          <div class="statistics stack">
            <StackChart statistics={data} userId={userId} isRoom={room !== undefined} />
            <PlayerList players={data.players} />
            <Definitions />
            <BiggestPots
              pots={data.biggestPots}
              userId={userId}
              isRoom={room !== undefined}
              onSelect={setSelectedHandId}
            />
          </div>
        )
      }
    </Await>
  );
}

function PotReplay({ handId, userId, onBack }: { handId: string; userId: string; onBack: () => void }) {
  const hand = useLoad(handId, () => callApi<PastHand>("GET", `/api/poker/hand/${handId}`));
  return (
    <Await value={hand}>
      {(data) => <HandReview hand={data} userId={userId} backLabel={t("back")} onBack={onBack} />}
    </Await>
  );
}

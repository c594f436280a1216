import { useState } from "preact/hooks";
import { createLazyComponent } from "../../rooms/create-lazy-component";
import { PastHands } from "../../rooms/history/LazyPastHands";
import { findRecentGame } from "../../rooms/history/recent";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import type { RoomReference } from "../../wire/rooms";
import { t } from "./strings";

const Statistics = createLazyComponent(async () => (await import("../../rooms/stats/Statistics")).Statistics);

/** Above any real hand number, so that the statistics include every hand. */
const MAX_HAND_NUMBER = 1_000_000_000;

/** Opens the hands and statistics of each of `rooms`, which are in the order of their table numbers. */
export function PlayedTables({ rooms, userId }: { rooms: RoomReference[]; userId: string }) {
  const [selection, setSelection] = useState<{ roomId: string; title: string; isStatistics: boolean }>();
  return (
    <>
      <p class="muted small">{t("handsText")}</p>
      <div class="rows">
        {rooms.map(({ roomId }, index) => {
          const title = t("table", { number: index + 1 });
          return (
            <div key={roomId} class="line">
              <span class="line-main">
                <b>{title}</b>
                {findRecentGame(roomId, userId) && <span class="good small">{t("playedHere")}</span>}
              </span>
              {[false, true].map((isStatistics) => (
                <Button
                  key={String(isStatistics)}
                  small
                  onClick={() => setSelection({ roomId, title, isStatistics })}
                >
                  {t(isStatistics ? "statistics" : "pastHands")}
                </Button>
              ))}
            </div>
          );
        })}
      </div>
      {selection && (
        <Dialog title={selection.title} onClose={() => setSelection(undefined)}>
          {selection.isStatistics ? (
            <Statistics userId={userId} room={{ id: selection.roomId, maxHandNumber: MAX_HAND_NUMBER }} />
          ) : (
            <PastHands roomId={selection.roomId} userId={userId} />
          )}
        </Dialog>
      )}
    </>
  );
}

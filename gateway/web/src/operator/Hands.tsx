import { useState } from "preact/hooks";
import { Panel, RelativeTime } from "../dash/components";
import { formatHandNumber } from "../dash/format";
import { FormPanel } from "../dash/forms";
import { PagedList } from "../dash/PagedList";
import { renderCode } from "../i18n/tags";
import { Replayer } from "../replay/Replayer";
import { fetchAllEvents } from "../rooms/history/events";
import { AuditStatus } from "../rooms/history/HandReview";
import { buildReplayHand } from "../rooms/history/replay-hand";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { formatError } from "../ui/errors";
import { Field } from "../ui/fields";
import { isolateBidi } from "../ui/format";
import { showToast } from "../ui/messages";
import { saveFile } from "../ui/save-file";
import { Await, Empty } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import type { PastHand, PastHandPage } from "../wire/hands";
import { adminToken, callAdminApi, fetchAdminText } from "./admin";
import { t } from "./strings";
import { KickForm } from "./UserAdmin";

/** Returns the fragment for a hand's id, or for a room's id, code or invitation link. */
function buildLookupHash(query: string): string {
  const id = query.match(/[?&]room=(\w+)/)?.[1] ?? query.trim();
  return `#hands/${id.startsWith("h_") ? "hand" : "room"}/${encodeURIComponent(id)}`;
}

/** Shows the hand or room that `kind` and `id` select, and the lookup form. */
export function Hands({ kind, id }: { kind?: string; id?: string }) {
  const lookUpQuery = (getField: (name: string) => string) =>
    location.assign(buildLookupHash(getField("query")));
  return (
    <>
      {id && kind === "room" && <RoomHands id={id} />}
      {id && kind === "hand" && <Hand path={`/api/poker/hand/${id}`} />}
      <FormPanel title={t("hands.lookUp")} submit={t("hands.lookUp")} onSubmit={lookUpQuery}>
        <Field
          label={t("hands.query")}
          name="query"
          autocomplete="off"
          autocapitalize="none"
          hint={t("hands.queryHint")}
          required
        />
      </FormPanel>
    </>
  );
}

function RoomHands({ id }: { id: string }) {
  const loadPage = async (cursor: string) => {
    const { hands, nextCursor } = await callAdminApi<PastHandPage>(
      "GET",
      `/api/poker/room/${id}/hands${cursor && `?cursor=${cursor}`}`,
    );
    return { items: hands, next: nextCursor };
  };
  return (
    <Panel title={t("hands.roomTitle")}>
      <PagedList resetKey={id} loadPage={loadPage} empty={<Empty title={t("hands.empty")} />}>
        {(hand: PastHand) => (
          <a key={hand.handId} class="line" href={`#hands/hand/${hand.handId}`}>
            <span class="line-main">
              <b>{formatHandNumber(hand.handNumber)}</b>
              <span class="small muted clip">
                {hand.participants.map((player) => isolateBidi(player.displayName)).join(", ")}
              </span>
            </span>
            {(hand.void || hand.damaged) && (
              <span class="badge bad">{hand.void ? t("hands.void") : t("hands.damaged")}</span>
            )}
            <span class="small muted">
              <RelativeTime time={hand.endedAt} />
            </span>
          </a>
        )}
      </PagedList>
    </Panel>
  );
}

/** Fetches `path` and saves it as `name`. A link cannot send the Authorization header. */
async function downloadFile(path: string, name: string) {
  saveFile(name, await fetchAdminText(path));
}

function Hand({ path }: { path: string }) {
  const [kickUserId, setKickUserId] = useState<string>();
  const loadedHand = useLoad(path, async () => {
    const hand = await callAdminApi<PastHand>("GET", path);
    return {
      hand,
      replay: hand.settlement ? [buildReplayHand(hand, await fetchAllEvents(path, adminToken.value))] : [],
    };
  });
  return (
    <Await value={loadedHand}>
      {({ hand, replay }) => (
        <Panel
          title={t("hands.handTitle", { number: hand.handNumber, roomCode: hand.roomCode })}
          actions={
            <div class="row">
              <AuditStatus path={path} bearer={adminToken.value} />
              <Button
                small
                icon="download"
                onClick={() =>
                  downloadFile(`${path}/phh`, `${hand.handId}.phh`).catch((error) =>
                    showToast(formatError(error)),
                  )
                }
              >
                PHH
              </Button>
            </div>
          }
        >
          <Replayer key={path} hands={replay} />
          <div class="rows">
            {hand.participants.map(({ seatId, displayName, userId, isBot }) => (
              <div key={seatId} class="line">
                <span class="line-main">
                  <bdi class="clip">{displayName}</bdi>
                  <code class="muted">{userId}</code>
                </span>
                {!isBot && (
                  <Button
                    small
                    tone="danger"
                    aria-label={t("kick.named", { name: displayName })}
                    onClick={() => setKickUserId(userId)}
                  >
                    {t("kick.action")}
                  </Button>
                )}
              </div>
            ))}
          </div>
          <p class="small muted wrap">
            {t.rich("hands.identifiers", { id: hand.handId, seed: hand.deckSeed ?? "", code: renderCode })}
          </p>
          {kickUserId && (
            <Dialog title={t("kick.title")} onClose={() => setKickUserId(undefined)}>
              <KickForm userId={kickUserId} onDone={() => setKickUserId(undefined)} />
            </Dialog>
          )}
        </Panel>
      )}
    </Await>
  );
}

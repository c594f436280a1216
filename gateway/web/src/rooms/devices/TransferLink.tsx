import { callApi } from "../../shell/api";
import { Button } from "../../ui/Button";
import { Await, Empty } from "../../ui/states";
import { useLoad } from "../../ui/useLoad";
import { useNow } from "../../ui/useNow";
import { transferExpiresAt } from "../client";
import { SharedLink } from "../dialogs/SharedLink";
import { buildPublicUrl } from "../public-url";
import type { Room } from "../room";
import { TRANSFER_HASH_PREFIX } from "../room-url";
import { t } from "./strings";

async function createTransferToken(): Promise<string> {
  const { token, expiresInMs } = await callApi<{ token: string; expiresInMs: number }>(
    "POST",
    "/api/auth/transfer",
  );
  transferExpiresAt.value = Date.now() + expiresInMs;
  return token;
}

/** Creates and displays a single-use link that moves this guest, and so its seat, to another device. */
export function TransferLink({ room }: { room: Room }) {
  const result = useLoad(room.id, createTransferToken);
  const remainingMs = transferExpiresAt.value - useNow(1000);
  return (
    <Await value={result}>
      {(token) =>
        remainingMs > 0 ? (
          <SharedLink
            url={buildPublicUrl(`${TRANSFER_HASH_PREFIX}${token}&room=${room.snapshot.value.roomCode}`)}
          >
            {t("linkCaption", { minutes: Math.max(1, Math.round(remainingMs / 60_000)) })}
          </SharedLink>
        ) : (
          <Empty title={t("expired")}>
            <Button onClick={result.reload}>{t("newLink")}</Button>
          </Empty>
        )
      }
    </Await>
  );
}

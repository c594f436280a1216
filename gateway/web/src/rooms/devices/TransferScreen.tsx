import { ApiError, callApi } from "../../shell/api";
import { authenticateUser, type User, user } from "../../shell/session";
import { Form } from "../../ui/Form";
import { isolateBidi } from "../../ui/format";
import { Await } from "../../ui/states";
import { useLoad } from "../../ui/useLoad";
import { session, socket } from "../client";
import { targetRoomCode } from "../room-url";
import { needsNickname } from "../spectators/anonymous";
import { t } from "./strings";

const HTTP_GONE = 410;

function throwTranslatedError(error: unknown): never {
  throw error instanceof ApiError && error.status === HTTP_GONE ? new Error(t("invalidLink")) : error;
}

/** Describes what this browser loses when its session is replaced, if anything. */
function describeLoss(): string | undefined {
  if (!user.value || needsNickname.value) return undefined;
  const name = isolateBidi(user.value.displayName);
  const roomCode = session.value?.roomCode;
  if (!user.value.guest)
    return roomCode ? t("accountLosesSeat", { name, roomCode }) : t("accountSignsOut", { name });
  return roomCode ? t("guestLosesSeat", { name, roomCode }) : t("guestLosesHands", { name });
}

/** Asks for confirmation, and then redeems the transfer token in the URL fragment `hash`. */
export function TransferScreen({ hash }: { hash: string }) {
  const parameters = new URLSearchParams(hash.slice(1));
  const [body, roomCode] = [{ token: parameters.get("transfer") ?? "" }, parameters.get("room") ?? ""];
  const preview = useLoad(hash, () =>
    callApi<{ user: User }>("POST", "/api/auth/transfer/preview", { body }).catch(throwTranslatedError),
  );

  async function redeemToken() {
    await authenticateUser("transfer/redeem", body).catch(throwTranslatedError);
    // This replaces the URL, and so removes the token from it.
    targetRoomCode.value = roomCode;
  }

  // The warning depends on `session.roomCode`, which arrives when the socket opens.
  const isSessionKnown = user.value !== undefined && socket.connectionState.value !== "connecting";
  const loss = describeLoss();
  return (
    <>
      <h1>{t("title")}</h1>
      <Await value={isSessionKnown ? preview : { reload: preview.reload }}>
        {({ user: guest }) =>
          guest.id === user.value?.id ? (
            <>
              <p class="muted">{t("sameDevice")}</p>
              <a class="button primary" href={`?room=${encodeURIComponent(roomCode)}`}>
                {t("backToTable")}
              </a>
            </>
          ) : (
            <Form submit={t(loss ? "confirmWithLoss" : "confirm")} onSubmit={redeemToken}>
              <p class="muted">{t("explanation", { name: isolateBidi(guest.displayName), roomCode })}</p>
              {loss && (
                <p class="panel bad" role="alert">
                  {loss}
                </p>
              )}
            </Form>
          )
        }
      </Await>
      <a class="button quiet" href="/texas-holdem/">
        {t("cancel")}
      </a>
    </>
  );
}

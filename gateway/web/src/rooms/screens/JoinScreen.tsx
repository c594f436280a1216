import { useLayoutEffect, useRef } from "preact/hooks";
import { Card } from "../../table/Card";
import { Button } from "../../ui/Button";
import { Form } from "../../ui/Form";
import { Field } from "../../ui/fields";
import { useHash } from "../../ui/useHash";
import { createRoom, exitReason, joinRoom, retryOffer, session, watchRoom } from "../client";
import { RecentGames } from "../history/EarlierGames";
import { targetRoomCode } from "../room-url";
import { needsNickname } from "../spectators/anonymous";
import { WaitForBigBlindToggle } from "./join-fields";
import { ensureNickname, NicknameField } from "./nickname";
import { t } from "./strings";
import "./join-screen.css";

type GetField = (name: string) => string;

/** The form to create a room, join or watch one by code, or enter a nickname for an invitation link. */
export function JoinScreen() {
  const root = useRef<HTMLDivElement>(null);
  const hasCodeField = useHash() === "#join";
  const invitationCode = targetRoomCode.value;
  const mode = invitationCode ? "invited" : hasCodeField ? "join" : "create";
  const seatedRoomCode = session.value?.roomCode;
  const retry = retryOffer.value;
  useLayoutEffect(() => root.current?.querySelector("input")?.focus(), [hasCodeField]);

  async function submitForm(getField: GetField) {
    await ensureNickname(getField);
    // For an invitation, the new session's socket joins `targetRoomCode`.
    if (mode !== "invited") await (mode === "join" ? joinRoom(getField("code")) : createRoom());
  }

  /** The nickname is optional for a spectator, so only the code is validated. */
  function watchTable() {
    const findInput = (name: string) => root.current?.querySelector<HTMLInputElement>(`[name=${name}]`);
    const codeInput = findInput("code");
    if (codeInput?.reportValidity() === false) return;
    void watchRoom(codeInput?.value ?? invitationCode, findInput("nickname")?.value.trim());
  }

  return (
    <div class="stack" ref={root}>
      <div class="fan" aria-hidden="true">
        <Card card="As" />
        <Card card="Kh" />
      </div>
      <h1>{retry ? t("table", { roomCode: retry.roomCode }) : t(`title.${mode}`)}</h1>
      {!retry && <p class="muted">{t(`introduction.${mode}`, { roomCode: invitationCode })}</p>}
      {exitReason.value && (
        <p class="panel bad" role="alert">
          {exitReason.value}
        </p>
      )}
      {retry && (
        <Form
          submit={t(retry.cause === "spectators" ? "submit.invited" : "tryAgain")}
          onSubmit={(getField) => ensureNickname(getField).then(() => joinRoom(retry.roomCode))}
        >
          {needsNickname.value && <NicknameField />}
        </Form>
      )}
      {retry?.cause === "full" && <Button onClick={() => watchRoom(retry.roomCode)}>{t("watch")}</Button>}
      {seatedRoomCode && (
        <Form
          submit={t("backToSeat", { roomCode: seatedRoomCode })}
          onSubmit={() => joinRoom(seatedRoomCode)}
        />
      )}
      {!(retry && needsNickname.value) && (
        <Form
          key={hasCodeField}
          submit={t(`submit.${mode}`)}
          secondary={Boolean(seatedRoomCode || retry)}
          onSubmit={submitForm}
        >
          {needsNickname.value && <NicknameField />}
          {mode === "join" && (
            <Field
              label={t("tableCode")}
              name="code"
              autocomplete="off"
              autocapitalize="characters"
              required
            />
          )}
          {mode !== "create" && <WaitForBigBlindToggle />}
        </Form>
      )}
      {mode !== "create" && !retry && <Button onClick={watchTable}>{t("watch")}</Button>}
      {mode !== "invited" && (
        <>
          <a class="button quiet" href={hasCodeField ? "#new" : "#join"} onClick={clearRetryOffer}>
            {t(hasCodeField ? "switchToCreate" : "switchToJoin")}
          </a>
          <RecentGames />
        </>
      )}
    </div>
  );
}

function clearRetryOffer(): void {
  retryOffer.value = undefined;
  exitReason.value = "";
}

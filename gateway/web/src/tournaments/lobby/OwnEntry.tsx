import type { ComponentChildren } from "preact";
import { ensureNickname, NicknameField } from "../../rooms/screens/nickname";
import { needsNickname } from "../../rooms/spectators/anonymous";
import { Form } from "../../ui/Form";
import type { CommandSender, TournamentState } from "../api";
import { isOver } from "../blind-clock";
import { CommandButton } from "../CommandButton";
import { describeOutcome, formatReentryLabel } from "../describe";
import { buildSeatPath } from "../links";
import { t } from "./strings";

function EntryStatus({
  title,
  text,
  children,
}: {
  title: string;
  text?: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="own-entry">
      <div class="stack tight">
        <h2>{title}</h2>
        {text && <p class="muted">{text}</p>}
      </div>
      {children}
    </div>
  );
}

/** The user's status in the tournament, with the next step: register, take the seat or re-enter. */
export function OwnEntry({
  state: { tournament, me },
  sendCommand,
}: {
  state: TournamentState;
  sendCommand: CommandSender;
}) {
  const { buyIn } = tournament.settings;
  if (!me) {
    if (!tournament.registrationOpen) return null;
    return (
      <EntryStatus
        title={t(tournament.state === "registering" ? "registrationOpen" : "lateRegistrationOpen")}
        text={buyIn ? t("buyInText", { amount: buyIn }) : t("noBuyInText")}
      >
        <Form
          submit={t("register")}
          onSubmit={(getField) => ensureNickname(getField).then(() => sendCommand("register"))}
        >
          {needsNickname.value && <NicknameField />}
        </Form>
      </EntryStatus>
    );
  }
  if (tournament.state === "registering") {
    return (
      <EntryStatus title={t("registered")} text={t("registeredText")}>
        <CommandButton onSend={() => sendCommand("unregister")}>{t("unregister")}</CommandButton>
      </EntryStatus>
    );
  }
  if (me.playing && !me.removed && !isOver(tournament)) {
    return (
      <EntryStatus
        title={t("playing", { rank: me.rank, count: tournament.playersLeft })}
        text={me.tableNumber ? t("seatText", { table: me.tableNumber }) : t("awaitingSeat")}
      >
        {me.roomCode && (
          <a class="button primary" href={buildSeatPath(me.roomCode)}>
            {t("takeSeat")}
          </a>
        )}
      </EntryStatus>
    );
  }
  return (
    <EntryStatus {...describeOutcome(tournament, me)}>
      {me.canReenter && (
        <CommandButton tone="primary" onSend={() => sendCommand("register")}>
          {formatReentryLabel(tournament)}
        </CommandButton>
      )}
    </EntryStatus>
  );
}

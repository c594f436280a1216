import type { TournamentState } from "../../tournaments/api";
import { isOver, useBlindClock } from "../../tournaments/blind-clock";
import { describeState, formatLevelName } from "../../tournaments/describe";
import { formatCountdown } from "../../ui/format";
import { createDialogOpener } from "../dialogs/open";
import type { Room } from "../room";
import { getTournamentState, useTournamentPoll } from "./state";
import { t } from "./strings";

/** One line above the table with the level, its countdown and the player's rank. It also polls the tournament. */
export function StatusBar({ room }: { room: Room }) {
  useTournamentPoll(room);
  const state = getTournamentState(room);
  // Bots always agree, so their agreement is not a proposal. All players fit in the fetched rows when a split is possible.
  const isSplitProposed = state?.tournament.split?.some(
    ({ userId, agreed }) =>
      agreed && state.tournament.entrants.some((entrant) => entrant.userId === userId && !entrant.isBot),
  );
  return (
    <button type="button" title={t("details")} onClick={createDialogOpener("tournament")}>
      {isSplitProposed ? (
        <b>{t("splitProposed")}</b>
      ) : (
        <span class="muted">{t("table", { number: room.tournament.value?.tableNumber ?? 0 })}</span>
      )}
      {state && <Progress state={state} />}
    </button>
  );
}

function Progress({ state }: { state: TournamentState }) {
  const { tournament, me } = state;
  const { remainingMs } = useBlindClock(state);
  if (isOver(tournament)) return <b>{describeState(tournament)}</b>;
  const count = tournament.playersLeft;
  return (
    <>
      <span>
        {formatLevelName(tournament)} · {formatCountdown(remainingMs)}
      </span>
      <b>{me?.playing ? t("rank", { rank: me.rank, count }) : t("playersLeft", { count })}</b>
    </>
  );
}

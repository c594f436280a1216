import type { ClockView } from "../../table/view";
import type { Status } from "../../wire/rooms";
import type { MatchViewState } from "./view-state";

const getActorUserId = ({ table, userIds }: MatchViewState) => userIds[table?.actorSeat ?? -1];

/** Returns the clock of `viewState.table` with the actor's time bank from the ledger. Bots use no time bank. */
export function buildClockView(viewState: MatchViewState): ClockView | undefined {
  const clock = viewState.table?.clock;
  const row = viewState.status?.ledger.find(({ userId }) => userId === getActorUserId(viewState));
  if (!clock || !row?.timeBankMs || row.isBot) return clock;
  return { ...clock, timeBankMs: row.timeBankMs, totalMs: clock.isTimeBank ? row.timeBankMs : clock.totalMs };
}

/**
 * Returns the status after the turn in `viewState` has ended. If that turn used the time bank, the actor keeps its
 * remaining time. The server sends no `game.status` for this until the hand ends.
 */
export function chargeTimeBank(viewState: MatchViewState): Status | undefined {
  const { status, table } = viewState;
  if (!status || !table?.clock?.isTimeBank) return status;
  const timeBankMs = Math.max(0, table.clock.endsAt - Date.now());
  const ledger = status.ledger.map((row) =>
    row.userId === getActorUserId(viewState) ? { ...row, timeBankMs } : row,
  );
  return { ...status, ledger };
}

import { useState } from "preact/hooks";
import { MoreButton, SegmentedControl } from "../../dash/components";
import { formatChips, isolateBidi } from "../../ui/format";
import { Empty } from "../../ui/states";
import type { EntrantView } from "../../wire/tournament";
import type { CommandSender, TournamentState } from "../api";
import { isOver } from "../blind-clock";
import { buildSeatPath, buildWatchPath } from "../links";
import { Levels, Payouts, Standings } from "../lists";
import { EntrantDialog, ManageButton } from "./DirectorControls";
import { PlayedTables } from "./PlayedTables";
import { t } from "./strings";

type Tab = "standings" | "tables" | "blinds" | "payouts" | "hands";

const LIMIT_GROWTH_FACTOR = 4;

interface DetailsProps {
  state: TournamentState;
  /** The most items that are fetched of each list. */
  limit: number;
  /** Receives undefined to restore the initial limit. */
  onLimitChange: (limit?: number) => void;
  /** Undefined unless the user directs a tournament that is not over. */
  sendDirectorCommand?: CommandSender;
}

/** The tournament's lists, one at a time. */
export function Details({ state, limit, onLimitChange, sendDirectorCommand }: DetailsProps) {
  const { tournament, me } = state;
  const [selectedTab, setSelectedTab] = useState<Tab>("standings");
  const [managedEntrant, setManagedEntrant] = useState<EntrantView>();
  const isAvailable: Record<Tab, boolean> = {
    standings: true,
    tables: tournament.tableCount > 0 && !isOver(tournament),
    blinds: true,
    payouts: tournament.prizePool > 0 && tournament.state !== "cancelled",
    hands: me !== undefined && tournament.rooms.length > 0,
  };
  const tabs = (Object.keys(isAvailable) as Tab[]).filter((name) => isAvailable[name]);
  const tab = isAvailable[selectedTab] ? selectedTab : "standings";
  const hasMore = {
    standings: tournament.entrants.length < tournament.entrantCount,
    tables: tournament.tables.length < tournament.tableCount,
    blinds: false,
    payouts: tournament.payouts.length < tournament.paidPlaces || tournament.transfers.length >= limit,
    hands: tournament.rooms.length >= limit,
  }[tab];

  return (
    <div class="panel stack">
      <SegmentedControl
        label={t("details")}
        options={tabs.map((name) => [name, t(`tab.${name}`)] as const)}
        value={tab}
        onChange={(name) => {
          setSelectedTab(name);
          onLimitChange();
        }}
      />
      {tab === "standings" &&
        (tournament.entrantCount === 0 ? (
          <Empty title={t("noEntrants")} />
        ) : (
          <Standings
            state={state}
            showsTables
            renderAction={
              sendDirectorCommand &&
              ((entrant) => <ManageButton entrant={entrant} onClick={() => setManagedEntrant(entrant)} />)
            }
          />
        ))}
      {tab === "tables" && <Tables state={state} />}
      {tab === "blinds" && <Levels view={tournament} />}
      {tab === "payouts" && (
        <>
          {tournament.wasSplit ? <p class="muted">{t("splitPayouts")}</p> : <Payouts view={tournament} />}
          <Transfers state={state} />
        </>
      )}
      {tab === "hands" && me && <PlayedTables rooms={tournament.rooms} userId={me.userId} />}
      {hasMore && <MoreButton onClick={() => onLimitChange(LIMIT_GROWTH_FACTOR * limit)} />}
      {managedEntrant && sendDirectorCommand && (
        <EntrantDialog
          view={tournament}
          sendCommand={sendDirectorCommand}
          entrant={managedEntrant}
          onClose={() => setManagedEntrant(undefined)}
        />
      )}
    </div>
  );
}

/** An entrant who is playing gets no link to other tables, because the table page would return to the seat. */
function Tables({ state: { tournament, me } }: { state: TournamentState }) {
  const canWatch = tournament.settings.spectators && !me?.playing;
  return (
    <div class="rows">
      {tournament.tables.map(({ number, roomCode, playerCount }) => (
        <div key={number} class="line">
          <span class="line-main">
            <b>{t("table", { number })}</b>
            <span class="muted small">{t("playerCount", { count: playerCount })}</span>
          </span>
          {roomCode === me?.roomCode && (
            <a class="button small" href={buildSeatPath(roomCode)}>
              {t("yourTable")}
            </a>
          )}
          {canWatch && (
            <a class="button small" href={buildWatchPath(roomCode)} aria-label={t("watchTable", { number })}>
              {t("watch")}
            </a>
          )}
        </div>
      ))}
    </div>
  );
}

function Transfers({ state: { tournament, me } }: { state: TournamentState }) {
  if (tournament.transfers.length === 0) return null;
  return (
    <>
      <h2>{t("settleUp")}</h2>
      <table class="data tournament-list" aria-label={t("settleUp")}>
        <tbody>
          {tournament.transfers.map(({ fromUserId, fromName, toUserId, toName, amount }) => (
            <tr
              key={`${fromUserId} ${toUserId}`}
              aria-current={fromUserId === me?.userId || toUserId === me?.userId || undefined}
            >
              <th scope="row" class="wrap">
                {t("transfer", { from: isolateBidi(fromName), to: isolateBidi(toName) })}
              </th>
              <td class="number">{formatChips(amount)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

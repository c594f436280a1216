import { PageHead, Panel, PendingPage, StaleNotice } from "../dash/components";
import { HandLog } from "../hand/HandLog";
import { Table } from "../table/Table";
import { Empty, Loading } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import { type ChangedTable, type Snapshot, StartStack } from "../wire/lab";
import { callLabApi, LAB_BACK_LINK, useOwnBots } from "./api";
import { isSampled } from "./playback";
import { formatMatchState, Score } from "./Score";
import { formatTableName, Seats, TableStatus } from "./Seats";
import { usePlayback, useSnapshot } from "./spectate";
import { t } from "./strings";

export function TablePage({ id }: { id: string }) {
  // The WebSocket API does not expose the status of a failed handshake, so the table is first fetched over HTTP.
  const loadedTable = useLoad(id, () => callLabApi<ChangedTable>("GET", `tables/${id}`));
  return loadedTable.data ? (
    <Spectator {...loadedTable.data} />
  ) : (
    <PendingPage title={t("table.title")} back={LAB_BACK_LINK} value={loadedTable} />
  );
}

function Spectator({ table }: ChangedTable) {
  const { snapshot, connectionState } = useSnapshot(table.id);
  const ownBots = useOwnBots();
  const match = snapshot?.match;
  return (
    <>
      <PageHead
        title={formatTableName(table)}
        back={LAB_BACK_LINK}
        actions={snapshot && connectionState === "open" && <TableStatus table={snapshot.table} />}
      />
      <StaleNotice reason={connectionState === "lost" ? t("table.connectionLost") : undefined} />
      {connectionState === "closed" && <Empty title={t("table.closed")} />}
      {connectionState !== "closed" && !snapshot && <Loading />}
      {connectionState !== "closed" && snapshot && (
        <div class="split">
          <LiveTable snapshot={snapshot} />
          <div class="stack">
            {match && (
              <Panel
                title={t("result")}
                actions={
                  <a class="button small" href={`/lab/matches/${match.matchId}`}>
                    {t("table.allHands")}
                  </a>
                }
              >
                <Score match={match} />
              </Panel>
            )}
            <Panel title={t("seats.title")}>
              <Seats table={snapshot.table} bots={ownBots.data?.bots ?? []} onChange={ownBots.reload} />
            </Panel>
          </div>
        </div>
      )}
    </>
  );
}

function LiveTable({ snapshot }: { snapshot: Snapshot }) {
  const frame = usePlayback(snapshot);
  const { table, match } = snapshot;
  const seats = table.seats.map(({ seat, name, connected }) => ({
    id: seat,
    name: name ?? t("seats.free"),
    isBot: true,
    stack: name ? StartStack : 0,
    dimmed: !connected,
  }));
  const heroSeat = table.seats[0].house ? 1 : 0;
  return (
    <div class="stack tight">
      <div class="lab-cloth">
        {frame ? (
          <Table view={{ ...frame.view, heroSeat }} />
        ) : (
          <Table view={{ handKey: "idle", seats, heroSeat, board: [], pot: 0 }}>
            <p>{match ? formatMatchState(match) : t("table.noMatch")}</p>
          </Table>
        )}
      </div>
      {frame && isSampled(match) && <p class="small muted">{t("table.sampleNote")}</p>}
      <div class="lab-log">
        <HandLog lines={frame?.log ?? []} />
      </div>
    </div>
  );
}

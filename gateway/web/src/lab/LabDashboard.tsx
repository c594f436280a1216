import { useState } from "preact/hooks";
import { AccountOnly } from "../dash/AccountOnly";
import { MoreButton, PageHead, Panel, RelativeTime, StaleNotice, Versus } from "../dash/components";
import { formatHandCount, formatWinRate } from "../dash/format";
import { FormDialog } from "../dash/forms";
import { PagedList } from "../dash/PagedList";
import { usePoll } from "../dash/usePoll";
import { user } from "../shell/session";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Await, Empty } from "../ui/states";
import type { MatchReport, ReportPage, Table, TableList } from "../wire/lab";
import { callLabApi, REFRESH_MS, useOwnBots } from "./api";
import { Bots } from "./Bots";
import { formatMatchState } from "./Score";
import { formatTableName, Seats, TableStatus } from "./Seats";
import { t } from "./strings";

const TABLE_PAGE_SIZE = 8;

export function LabDashboard() {
  const ownBots = useOwnBots();
  const tableList = usePoll(`${user.value?.id}`, REFRESH_MS, () => callLabApi<TableList>("GET", "tables"));
  const [visibleCount, setVisibleCount] = useState(TABLE_PAGE_SIZE);
  const [isCreating, setCreating] = useState(false);
  const bots = ownBots.data?.bots ?? [];
  const reloadAll = () => {
    ownBots.reload();
    tableList.reload();
  };
  const getPinPriority = (table: Table) =>
    Number(table.fixed || table.mine || bots.some((bot) => bot.tableId === table.id));
  const tables = tableList.data?.tables.toSorted((a, b) => getPinPriority(b) - getPinPriority(a)) ?? [];
  const visibleTables = tables.slice(0, Math.max(visibleCount, tables.filter(getPinPriority).length));

  async function createTable(getField: (name: string) => string) {
    await callLabApi("POST", "tables", { opponent: getField("opponent") });
    setCreating(false);
    reloadAll();
  }

  return (
    <>
      <PageHead
        title={t("title")}
        actions={
          <>
            <a class="button" href="/bot-starter.zip" download="bot-starter.zip">
              <Icon name="download" /> {t("starterBots")}
            </a>
            <a class="button" href="/bot-contract.json">
              <Icon name="code" /> {t("protocol")}
            </a>
          </>
        }
      >
        {t("intro")}
      </PageHead>
      <StaleNotice reason={tableList.staleReason} />
      <div class="split cabinet">
        <Panel title={t("bots.title")}>
          <AccountOnly reason={t("bots.signInReason")}>
            <Await value={ownBots}>{(data) => <Bots {...data} onChange={reloadAll} />}</Await>
          </AccountOnly>
        </Panel>
        <div class="stack">
          <Panel
            title={t("tables.title")}
            actions={
              bots.length > 0 && (
                <Button small icon="plus" onClick={() => setCreating(true)}>
                  {t("tables.open")}
                </Button>
              )
            }
          >
            <Await value={tableList}>
              {() => (
                <div class="columns">
                  {visibleTables.map((table) => (
                    <section key={table.id} class="lab-table stack tight" aria-label={formatTableName(table)}>
                      <div class="row spread">
                        <h3>{formatTableName(table)}</h3>
                        <TableStatus table={table} />
                      </div>
                      <Seats table={table} bots={bots} onChange={reloadAll} hasWatchLink />
                    </section>
                  ))}
                </div>
              )}
            </Await>
            {tables.length > visibleTables.length && (
              <MoreButton onClick={() => setVisibleCount(visibleTables.length + 3 * TABLE_PAGE_SIZE)} />
            )}
          </Panel>
          <Panel title={t("matches.title")}>
            <Matches
              version={visibleTables
                .filter(getPinPriority)
                .map((table) => `${table.matchId} ${table.state}`)
                .join()}
            />
          </Panel>
        </div>
      </div>
      {isCreating && (
        <FormDialog
          title={t("tables.open")}
          onClose={() => setCreating(false)}
          submit={t("tables.openSubmit")}
          onSubmit={createTable}
        >
          <Select
            label={t("tables.opponent")}
            name="opponent"
            options={[
              ["baseline", t("tables.baseline")],
              ["montecarlo", t("tables.monteCarlo")],
              ["solver", t("tables.solver")],
              ["open", t("tables.otherBot")],
            ]}
          />
        </FormDialog>
      )}
    </>
  );
}

/** Lists recent matches, and reloads when `version` changes. */
function Matches({ version }: { version: string }) {
  const loadPage = async (cursor: string) => {
    const { matches, nextCursor } = await callLabApi<ReportPage>(
      "GET",
      `matches?limit=10${cursor && `&cursor=${cursor}`}`,
    );
    return { items: matches, next: nextCursor };
  };
  return (
    <PagedList
      resetKey={version}
      loadPage={loadPage}
      empty={<Empty title={t("matches.empty")}>{t("matches.emptyHint")}</Empty>}
    >
      {(match: MatchReport) => {
        const [leaderSeat, trailingSeat] = match.net[1] > 0 ? ([1, 0] as const) : ([0, 1] as const);
        return (
          <a key={match.matchId} class="line" href={`/lab/matches/${match.matchId}`}>
            <span class="line-main">
              <Versus names={[match.bots[leaderSeat].name, match.bots[trailingSeat].name]} />
              <span class="small muted clip">
                {match.endedAt ? formatHandCount(match.handsPlayed) : formatMatchState(match)} ·{" "}
                <RelativeTime time={match.startedAt} />
              </span>
            </span>
            <span class="line-end">
              <b class={match.verdicts[leaderSeat] === "better" ? "good" : undefined}>
                {formatWinRate(match.bbPer100[leaderSeat])}
              </b>
              <span class="small muted">bb/100</span>
            </span>
          </a>
        );
      }}
    </PagedList>
  );
}

import { useState } from "preact/hooks";
import { AccountOnly } from "../dash/AccountOnly";
import { PageHead, Panel, SegmentedControl } from "../dash/components";
import { callApi } from "../shell/api";
import { Icon } from "../ui/Icon";
import { Await } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import type { ArenaInfo } from "../wire/arena";
import { Leaderboard } from "./Leaderboard";
import { buildPlayerPath } from "./links";
import { Matches } from "./Matches";
import { OwnPlayers } from "./OwnPlayers";
import { t } from "./strings";

const SORT_ORDERS = [
  ["recent", t("matches.latest")],
  ["excitement", t("matches.mostExciting")],
] as const;

export function ArenaHome() {
  const [order, setOrder] = useState<"recent" | "excitement">("recent");
  const info = useLoad("info", () => callApi<ArenaInfo>("GET", "/api/arena"));
  return (
    <>
      <PageHead
        title={t("title")}
        actions={
          <a class="button" href="/agent-guide">
            <Icon name="log" /> {t("guide")}
          </a>
        }
      >
        {t("intro")}
      </PageHead>
      <div class="arena-front">
        <Panel title={t("own.title")}>
          <AccountOnly reason={t("own.signInReason")}>
            <OwnPlayers />
          </AccountOnly>
        </Panel>
        <div class="stack">
          <Leaderboard />
          <Panel
            title={t("matches.title")}
            actions={
              <SegmentedControl
                label={t("matches.order")}
                options={SORT_ORDERS}
                value={order}
                onChange={setOrder}
              />
            }
          >
            <Matches path={`/api/arena/matches?sort=${order}&`} />
          </Panel>
        </div>
        <Panel title={t("trainingBots")}>
          <Await value={info}>
            {({ trainingBots }) => (
              <div class="rows">
                {trainingBots.map((bot) => (
                  <a key={bot.id} class="line" href={buildPlayerPath(bot.urlId)}>
                    <span class="line-main">
                      <b>{bot.name}</b>
                      <span class="small muted">{t.find(`trainingBot.${bot.id}`)}</span>
                    </span>
                    <Icon name="forward" />
                  </a>
                ))}
              </div>
            )}
          </Await>
        </Panel>
      </div>
    </>
  );
}

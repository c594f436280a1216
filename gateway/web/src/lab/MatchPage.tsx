import { useState } from "preact/hooks";
import { PageHead, Panel, PendingPage, RelativeTime, StaleNotice, Versus } from "../dash/components";
import { formatVersus } from "../dash/format";
import { usePoll } from "../dash/usePoll";
import { user } from "../shell/session";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import type { MatchResult } from "../wire/lab";
import { callLabApi, LAB_BACK_LINK, REFRESH_MS } from "./api";
import { DownloadButton } from "./DownloadButton";
import { MatchHands, REPLAYER_HAND_LIMIT } from "./MatchHands";
import { ReportPanel } from "./ReportPanel";
import { Score } from "./Score";
import { t } from "./strings";

export function MatchPage({ id }: { id: string }) {
  const report = usePoll(`${id} ${user.value?.id}`, REFRESH_MS, () =>
    callLabApi<MatchResult>("GET", `matches/${id}`),
  );
  const [replayStart, setReplayStart] = useState({ hand: 1, request: 0 });
  const match = report.data;
  if (!match) return <PendingPage title={t("match.title")} back={LAB_BACK_LINK} value={report} />;
  const names: [string, string] = [match.bots[0].name, match.bots[1].name];
  const nextNumber = replayStart.hand + REPLAYER_HAND_LIMIT;
  const goToHand = (hand: number) => {
    setReplayStart({ hand, request: replayStart.request + 1 });
    scrollTo(0, 0);
  };

  return (
    <>
      <PageHead title={formatVersus(names)} heading={<Versus names={names} />} back={LAB_BACK_LINK}>
        <p class="small">
          {t.rich("match.started", { time: () => <RelativeTime time={match.startedAt} /> })}{" "}
          {!match.endedAt && <a href={`/lab/tables/${match.tableId}`}>{t("match.watchLive")}</a>}
        </p>
      </PageHead>
      <StaleNotice reason={report.staleReason} />
      <MatchHands
        key={`${replayStart.request} ${user.value?.id}`}
        match={match}
        firstNumber={replayStart.hand}
      />
      {match.handsPlayed >= nextNumber && (
        <Button small icon="forward" onClick={() => goToHand(nextNumber)}>
          {t("match.continue", { number: nextNumber })}
        </Button>
      )}
      <div class="columns">
        <Panel title={t("result")}>
          <Score match={match} />
        </Panel>
        <Panel title={t("hands")} actions={<DownloadButton match={match} />}>
          <Form
            submit={t("match.replayFrom")}
            secondary
            onSubmit={(getField) => goToHand(Number(getField("hand")))}
          >
            <Field
              label={t("match.goToHand")}
              name="hand"
              type="number"
              min={1}
              max={Math.max(1, match.handsPlayed)}
              hint={t("match.replayerHint", { count: REPLAYER_HAND_LIMIT })}
              required
            />
          </Form>
        </Panel>
      </div>
      <ReportPanel match={match} />
    </>
  );
}

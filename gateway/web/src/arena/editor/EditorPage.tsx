import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { AccountOnly } from "../../dash/AccountOnly";
import { PageHead, Panel, StaleNotice, Status } from "../../dash/components";
import { PlayReport } from "../../dash/report/PlayReport";
import { renderKbd } from "../../i18n/tags";
import { user } from "../../shell/session";
import { Button } from "../../ui/Button";
import { Await } from "../../ui/states";
import { useLoad } from "../../ui/useLoad";
import type { AgentContext } from "../../wire/arena";
import { fetchAgentContext } from "../agent";
import { ARENA_BACK_LINK, buildPlayerPath } from "../links";
import { MatchReplay } from "../MatchReplay";
import type { CodeEditor, createEditor } from "./codemirror";
import { History } from "./History";
import { Jobs } from "./Jobs";
import { OutcomePanel } from "./Outcome";
import { STARTER_CODE } from "./starter";
import { t } from "./strings";
import { useDraft } from "./useDraft";
import { useJobs } from "./useJobs";
import { useLiveVersion } from "./useLiveVersion";
import "./editor.css";

export function EditorPage({ urlId }: { urlId: string }) {
  const context = useLoad(`${user.value?.id} ${user.value?.guest}`, async () =>
    user.value?.guest === false ? fetchAgentContext(urlId) : undefined,
  );
  const library = useLoad("codemirror", () => import("./codemirror"));
  const name = context.data?.player.name;
  return (
    <>
      <PageHead title={t("title")} back={name ? [buildPlayerPath(urlId), name] : ARENA_BACK_LINK} />
      <AccountOnly reason={t("signInReason")}>
        <Await value={context}>
          {(loaded) => (
            <Await value={library}>
              {({ createEditor }) => loaded && <StrategyEditor initial={loaded} create={createEditor} />}
            </Await>
          )}
        </Await>
      </AccountOnly>
    </>
  );
}

function StrategyEditor({ initial, create }: { initial: AgentContext; create: typeof createEditor }) {
  const { urlId } = initial.player;
  const { live, updateLive, refreshLive, refreshError } = useLiveVersion(initial);
  const liveCode = live?.code ?? STARTER_CODE;
  const { code, setCode, isEdited, isSaved, drafts, otherDrafts, removeDraft } = useDraft(urlId, liveCode);
  const [isHistoryOpen, setHistoryOpen] = useState(false);
  const hostRef = useRef<HTMLDivElement>(null);
  const sidebarRef = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor | undefined>(undefined);
  useLayoutEffect(() => {
    const submitSimulation = () =>
      sidebarRef.current?.querySelector<HTMLFormElement>("[data-job=simulate] form")?.requestSubmit();
    if (hostRef.current) editor.current = create(hostRef.current, code, setCode, submitSimulation);
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => editor.current?.replaceCode(code), [liveCode]);
  const showLine = (line: number) => editor.current?.showLine(line);
  const jobs = useJobs(code, showLine);
  const evaluation = jobs.results.evaluate?.outcome;
  const simulation = jobs.results.simulate?.outcome;

  return (
    <>
      <StaleNotice reason={refreshError} />
      <div class="split">
        <section class="stack tight" aria-label={t("code")}>
          <div class="row spread">
            <Status tone={live && !isEdited ? "good" : "warn"}>
              {live
                ? t(isEdited ? "status.draft" : "status.live", { version: live.version })
                : t("status.unpublished")}
            </Status>
            <div class="row">
              <Button small tone="quiet" onClick={() => editor.current?.undo()}>
                {t("undo")}
              </Button>
              <Button small icon="history" onClick={() => setHistoryOpen(true)}>
                {t("versions")}
              </Button>
            </div>
          </div>
          <div class="code" ref={hostRef} />
          {!isSaved && (
            <p class="small bad" role="alert">
              {t("draftNotSaved")}
            </p>
          )}
          <p class="small muted">
            {otherDrafts.length > 0 ? t("otherDrafts", { count: otherDrafts.length }) : t("draftsNote")}{" "}
            {t.rich("guideNote", {
              a: (children) => (
                <a href="/agent-guide" target="_blank" rel="noopener">
                  {children}
                </a>
              ),
            })}{" "}
            <span class="roomy-only">{t.rich("shortcuts", { kbd: renderKbd })}</span>
          </p>
        </section>
        <div class="stack" ref={sidebarRef}>
          <Jobs
            context={initial}
            code={code}
            liveVersion={live?.version ?? 0}
            isEdited={isEdited}
            jobs={jobs}
            refreshLive={refreshLive}
            onPublished={(version) => updateLive({ version, code })}
          />
          {Object.entries(jobs.results).map(
            ([name, { outcome, code: testedCode }]) =>
              outcome && (
                <div key={name} hidden={name !== jobs.selected}>
                  <OutcomePanel
                    key={outcome}
                    outcome={outcome}
                    isOutdated={testedCode !== code}
                    showLine={showLine}
                  />
                </div>
              ),
          )}
        </div>
      </div>
      {jobs.selected === "simulate" && simulation?.kind === "simulation" && simulation.report.replay && (
        <Panel title={t("practiceMatch")}>
          <MatchReplay
            key={simulation}
            replay={simulation.report.replay}
            names={[initial.player.name, simulation.opponent]}
          />
        </Panel>
      )}
      {jobs.selected === "evaluate" && evaluation?.kind === "evaluation" && evaluation.evaluation.report && (
        <PlayReport report={evaluation.evaluation.report} />
      )}
      {isHistoryOpen && (
        <History
          urlId={urlId}
          drafts={otherDrafts}
          onLoadDraft={(draft) => {
            drafts.selectDraft(draft);
            editor.current?.replaceCode(draft.code);
          }}
          onDeleteDraft={removeDraft}
          onLoad={(versionCode) => editor.current?.replaceCode(versionCode)}
          onClose={() => setHistoryOpen(false)}
        />
      )}
    </>
  );
}

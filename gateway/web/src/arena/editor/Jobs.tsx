import { useState } from "preact/hooks";
import { SegmentedControl } from "../../dash/components";
import { user } from "../../shell/session";
import { Button } from "../../ui/Button";
import { Form } from "../../ui/Form";
import { Field, Select } from "../../ui/fields";
import { formatChips } from "../../ui/format";
import type { AgentContext, Challenge, Player, Published, Simulation } from "../../wire/arena";
import { DefaultEvaluationHands, type Evaluation, MaxEvaluationHands } from "../../wire/arena-match";
import { callAgentApi } from "../agent";
import { StructureSelect } from "../StructureSelect";
import { OpponentSearch } from "./OpponentSearch";
import { t } from "./strings";
import type { JobName, useJobs } from "./useJobs";

const JOBS = [
  ["simulate", t("jobs.simulate")],
  ["evaluate", t("jobs.evaluate")],
  ["publish", t("jobs.publish")],
  ["challenge", t("jobs.challenge")],
] as const;
const HAND_COUNT_OPTIONS = [2000, DefaultEvaluationHands, MaxEvaluationHands];
/** Sentinel values of the opponent field, which otherwise holds a player ID. */
const [LIVE, RANDOM] = ["(live)", "(random)"];

type Option = [value: string, label: string];

interface JobsProps {
  context: AgentContext;
  code: string;
  /** 0 if no version has been published. */
  liveVersion: number;
  isEdited: boolean;
  jobs: ReturnType<typeof useJobs>;
  /** Reads the live version's number from the server. */
  refreshLive: () => Promise<number>;
  onPublished: (version: number) => void;
}

const scrollIntoView = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "nearest" });
};

/** The simulate, evaluate, publish and challenge forms. Hidden forms stay mounted to preserve their field values. */
export function Jobs({ context, code, liveVersion, isEdited, jobs, refreshLive, onPublished }: JobsProps) {
  const { player, structures, trainingBots } = context;
  const { selected: job, results, selectJob, createHandler } = jobs;
  const [isSearching, setSearching] = useState(false);
  // Each search result is a new object, so choosing the same player again also resets the opponent fields.
  const [searchResult, setSearchResult] = useState<{ player: Player }>();
  const foundPlayer = searchResult?.player;
  const [publishCount, setPublishCount] = useState(0);

  const opponents = trainingBots.map((bot): Option => [bot.urlId, bot.name]);
  if (foundPlayer && !foundPlayer.isBot) opponents.push([foundPlayer.urlId, foundPlayer.name]);
  const liveOptions: Option[] = liveVersion
    ? [[LIVE, t("jobs.ownLiveVersion", { version: liveVersion })]]
    : [];
  const findOpponentName = (id: string) =>
    [...opponents, ...liveOptions].find(([value]) => value === id)?.[1] ?? id;
  const renderOpponentField = (options: Option[]) => (
    <div class="opponent">
      <Select
        key={searchResult}
        label={t("jobs.opponent")}
        name="opponent"
        options={options}
        defaultValue={foundPlayer?.urlId}
      />
      <Button
        icon="search"
        class="square"
        aria-label={t("jobs.findOpponent")}
        onClick={() => setSearching(true)}
      />
    </div>
  );

  const renderError = (name: JobName) =>
    name === job &&
    results[name]?.error && (
      <p class="bad" role="alert" ref={scrollIntoView}>
        {results[name].error}
      </p>
    );

  /** Throws if the server's live version differs from `liveVersion`. */
  async function checkLiveVersion() {
    const version = await refreshLive();
    if (version !== liveVersion)
      throw new Error(t("jobs.liveVersionChanged", { version, previous: liveVersion }));
  }

  const handleSimulate = createHandler("simulate", async (getField) => {
    const body = {
      code,
      opponentId: getField("opponent"),
      structureId: getField("structure"),
      seed: getField("seed"),
    };
    const report = await callAgentApi<Simulation>(player.urlId, "simulate", body);
    return { kind: "simulation", report, opponent: findOpponentName(body.opponentId) };
  });
  const handleEvaluate = createHandler("evaluate", async (getField) => {
    const opponent = getField("opponent");
    const baselineVersion = getField("baseline") === LIVE ? liveVersion : undefined;
    if (baselineVersion || opponent === LIVE) await checkLiveVersion();
    const opponentParams = opponent === LIVE ? { opponentVersion: liveVersion } : { opponentId: opponent };
    const body = {
      code,
      ...opponentParams,
      baselineVersion,
      structureId: getField("structure"),
      hands: Number(getField("hands")),
    };
    const evaluation = await callAgentApi<Evaluation>(player.urlId, "evaluate", body);
    return {
      kind: "evaluation",
      evaluation,
      baselineVersion,
      opponent: opponent === LIVE ? `v${liveVersion}` : findOpponentName(opponent),
    };
  });
  const handlePublish = createHandler("publish", async (getField) => {
    const body = { code, submittedBy: getField("author"), notes: getField("notes") };
    const { version } = await callAgentApi<Published>(player.urlId, "code", body);
    onPublished(version);
    setPublishCount((count) => count + 1);
    return { kind: "publication", version };
  });
  const handleChallenge = createHandler("challenge", async (getField) => {
    await checkLiveVersion();
    const opponent = getField("opponent");
    const opponentParams = opponent === RANDOM ? { randomOpponent: true } : { opponentPlayerId: opponent };
    const report = await callAgentApi<Challenge>(player.urlId, "challenge", {
      ...opponentParams,
      structureId: getField("structure"),
    });
    return { kind: "challenge", report, opponent: report.match.defender.name };
  });

  return (
    <section class="panel stack" aria-label={t("jobs.region")}>
      <SegmentedControl label={t("jobs.label")} options={JOBS} value={job} onChange={selectJob} />
      <div data-job="simulate" hidden={job !== "simulate"}>
        <Form submit={t("jobs.simulateSubmit")} onSubmit={handleSimulate}>
          {renderOpponentField(opponents)}
          <div class="pair">
            <StructureSelect structures={structures} />
            <Field
              label={t("jobs.seed")}
              name="seed"
              placeholder={t("jobs.randomSeed")}
              maxLength={200}
              autocomplete="off"
            />
          </div>
          {renderError("simulate")}
        </Form>
      </div>
      <div hidden={job !== "evaluate"}>
        <Form submit={t("jobs.evaluateSubmit")} onSubmit={handleEvaluate}>
          <p class="small muted">{t("jobs.evaluateNote")}</p>
          {renderOpponentField([...opponents, ...liveOptions])}
          <StructureSelect structures={structures} />
          <div class="pair">
            <Select
              label={t("handCount")}
              name="hands"
              defaultValue={DefaultEvaluationHands}
              options={HAND_COUNT_OPTIONS.map((hands) => [hands, formatChips(hands)])}
            />
            <Select
              label={t("jobs.baseline")}
              name="baseline"
              options={[
                ["", t("jobs.noBaseline")],
                ...liveOptions.map((): Option => [LIVE, t("jobs.liveVersion", { version: liveVersion })]),
              ]}
            />
          </div>
          {renderError("evaluate")}
        </Form>
      </div>
      <div hidden={job !== "publish"}>
        <Form submit={t("jobs.publishSubmit")} onSubmit={handlePublish}>
          <Field
            label={t("jobs.author")}
            name="author"
            defaultValue={user.value?.displayName}
            maxLength={100}
            hint={t("jobs.authorHint")}
            required
          />
          <Field
            key={publishCount}
            label={t("jobs.notes")}
            name="notes"
            maxLength={4000}
            hint={t("jobs.notesHint")}
            autocomplete="off"
          />
          {renderError("publish")}
        </Form>
      </div>
      <div hidden={job !== "challenge"}>
        {liveVersion === 0 ? (
          <p class="muted">{t("jobs.publishFirst")}</p>
        ) : (
          <Form submit={t("jobs.challengeSubmit")} onSubmit={handleChallenge}>
            <p class="small muted">
              {t(isEdited ? "jobs.livePlaysNotDraft" : "jobs.livePlays", { version: liveVersion })}
            </p>
            {renderOpponentField([[RANDOM, t("jobs.randomOpponent")], ...opponents])}
            <StructureSelect structures={structures} />
            {renderError("challenge")}
          </Form>
        )}
      </div>
      {isSearching && (
        <OpponentSearch
          excludedUrlId={player.urlId}
          onSelect={(selected) => setSearchResult({ player: selected })}
          onClose={() => setSearching(false)}
        />
      )}
    </section>
  );
}
